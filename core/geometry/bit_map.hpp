#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// One bit a tile, so that testing a room costs one word a row. Rects must lie within it.
///
/// Words are stored in strips, top to bottom. A strip is 64 tiles wide and begins 32 after the one before,
/// so a rect of ordinary size lies within one, and is tested with no branch for the processor to guess.
class BitMap {
 public:
  explicit BitMap(Rect box)
      : origin_{box.x, box.y},
        height_(box.h),
        words_(static_cast<std::size_t>(box.w / stride + 3) * box.h + rows_set) {}

  [[nodiscard]] bool at(Point p) const { return (words_[place(p.x, p.y)] >> offset(p.x) & 1U) != 0; }

  [[nodiscard, gnu::always_inline]] bool any(Rect r) const {
    if (r.w <= stride && r.h <= rows) [[likely]]
      return any_in_block(r);
    for (int y = r.y; y < r.bottom(); y += rows) {
      for (int x = r.x; x < r.right(); x += stride) {
        if (any_in_block({x, y, std::min(stride, r.right() - x), std::min(rows, r.bottom() - y)}))
          return true;
      }
    }
    return false;
  }

  void set(Rect r) {
    for (int y = r.y; y < r.bottom(); y += rows_set) {
      for (int x = r.x; x < r.right(); x += stride)
        set_block({x, y, std::min(stride, r.right() - x), std::min(rows_set, r.bottom() - y)});
    }
  }

 private:
  static constexpr int stride = 32;
  static constexpr int rows = 8;
  static constexpr int rows_set = rows + 2;  ///< a room is set with its walls

  /// `count` is from 1 to 64.
  static constexpr std::uint64_t low_bits(int count) { return ~std::uint64_t{0} >> (64 - count); }
  [[nodiscard]] unsigned offset(int x) const { return static_cast<unsigned>(x - origin_.x) % stride; }
  [[nodiscard]] std::size_t place(int x, int y) const {
    return (static_cast<unsigned>(x - origin_.x) / stride + 1) * height_ + (y - origin_.y);
  }

  /// Rows past the last one repeat it.
  template <int... Row>
  [[gnu::always_inline]] static std::uint64_t or_of_rows(const std::uint64_t* top, int count,
                                                         std::integer_sequence<int, Row...> /*rows*/) {
    return (top[Row < count ? Row : count - 1] | ...);
  }

  [[nodiscard, gnu::always_inline]] bool any_in_block(Rect r) const {
    const std::uint64_t* const top = &words_[place(r.x, r.y)];
    const std::uint64_t seen = or_of_rows(top, r.h, std::make_integer_sequence<int, rows>());
    return (seen >> offset(r.x) & low_bits(r.w)) != 0;
  }

  /// Sets a block in its own strip and in both neighbours. Spare strips and rows keep the writes in range.
  void set_block(Rect r) {
    const std::uint64_t bits = low_bits(r.w) << offset(r.x);
    std::uint64_t* const own = &words_[place(r.x, r.y)];
    std::uint64_t* const before = own - height_;
    std::uint64_t* const after = own + height_;
    for (int row = 0; row < rows_set; ++row) {
      const std::uint64_t mask = bits & -static_cast<std::uint64_t>(row < r.h);
      before[row] |= mask << stride;
      own[row] |= mask;
      after[row] |= mask >> stride;
    }
  }

  Point origin_;
  std::size_t height_;
  std::vector<std::uint64_t> words_;
};

}  // namespace warren
