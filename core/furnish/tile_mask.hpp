// A set of a room's tiles with a word for each row, so that a whole row is tested at once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/base/limits.hpp"
#include "warren/geometry.hpp"

namespace warren {

/// Tiles count from (0,0). No tile outside the mask's size is ever in the set.
class TileMask {
 public:
  using Row = std::uint64_t;

  explicit TileMask(Point size) : size_(size) { std::fill_n(rows_.begin(), size.y, 0); }
  TileMask(const TileMask& other) : size_(other.size_) {
    std::copy_n(other.rows_.begin(), size_.y, rows_.begin());
  }
  TileMask& operator=(const TileMask& other) {
    if (this == &other) return *this;
    size_ = other.size_;
    std::copy_n(other.rows_.begin(), size_.y, rows_.begin());
    return *this;
  }

  [[nodiscard]] Row row(int y) const { return y >= 0 && y < size_.y ? rows_[y] : 0; }
  [[nodiscard]] bool has(Point p) const { return p.x >= 0 && p.x < size_.x && (row(p.y) >> p.x & 1U) != 0; }
  [[nodiscard]] bool has_all(Rect r) const;
  [[nodiscard]] bool has_all(const TileMask& other) const;
  [[nodiscard]] int count() const;
  /// The tile at a place in reading order, which is below `count`.
  [[nodiscard]] Point tile(int place) const;

  void add(Rect r);
  void remove(Rect r);
  void remove(Point p) {
    if (has(p)) rows_[p.y] ^= Row{1} << p.x;
  }
  TileMask& operator&=(const TileMask& other);
  TileMask& operator|=(const TileMask& other);
  TileMask& operator-=(const TileMask& other);

  /// The tiles that have no tile of the set at one side.
  [[nodiscard]] TileMask rim(int side) const;
  [[nodiscard]] TileMask moved(Point by) const;
  /// Those tiles whose mirror image is in the set too. Columns x and `sum` - x are each other's images.
  [[nodiscard]] TileMask paired(int sum) const;
  /// The tiles that have a tile of the set at one of their sides.
  [[nodiscard]] TileMask neighbours() const;
  /// The top left tiles of the squares of some side that lie within the set.
  [[nodiscard]] TileMask squares(int side) const;
  /// The tiles of the squares of some side whose top left tiles these are.
  [[nodiscard]] TileMask swept(int side) const;
  /// The tiles that can be walked to from one of them.
  [[nodiscard]] TileMask joined_to(Point start) const;
  /// The largest rect within the set. With `centred`, the largest that lies evenly about the middle column.
  [[nodiscard]] Rect largest_rect(bool centred) const;

  template <class Visit>
  void for_each(Visit visit) const {
    for (int y = 0; y < size_.y; ++y) {
      for (Row left = rows_[y]; left != 0; left &= left - 1) visit(Point{std::countr_zero(left), y});
    }
  }

 private:
  /// Each row is `row_at(y)`.
  template <class RowAt>
  TileMask(Point size, RowAt row_at) : size_(size) {
    for (int y = 0; y < size.y; ++y) rows_[y] = row_at(y);
  }
  [[nodiscard]] Row columns(int first, int count) const;

  Point size_;
  std::array<Row, limits::footprint> rows_;  ///< most rooms need few, and the others are never set or read
};

}  // namespace warren
