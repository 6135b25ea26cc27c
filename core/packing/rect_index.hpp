// Finds the rects near a place without looking at all of them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "warren/geometry.hpp"

namespace warren::packing {

/// The plane is cut into bands of columns and bands of rows, and each band has a bit for each rect that
/// touches it. Bands that lie far apart share their bits.
class RectIndex {
 public:
  /// Adds or moves the rect with a number, which counts from 0.
  void put(int number, Rect rect) {
    if (number >= std::ssize(spans_)) {
      spans_.resize(number + 1);
      groups_.resize(number / group_size + 1);
    }
    const Spans now = spans_of(rect);
    if (now == spans_[number]) return;
    flip(number, spans_[number]);
    flip(number, spans_[number] = now);
  }

  /// Calls `visit` with the number of each rect that overlaps `area`, and of some others, in rising order.
  template <class Visit>
  void for_each_near(Rect area, Visit visit) const {
    const Spans spans = spans_of(area);
    for (int first = 0; const Group& group : groups_) {
      std::uint64_t found = in_any(group.columns, spans.columns);
      if (found != 0) found &= in_any(group.rows, spans.rows);
      for (; found != 0; found &= found - 1) visit(first + std::countr_zero(found));
      first += group_size;
    }
  }

 private:
  static constexpr int group_size = 64;
  static constexpr unsigned band_count = 128;
  static constexpr unsigned band_width = 8;  ///< in tiles

  using Bands = std::array<std::uint64_t, band_count>;
  struct Group {
    Bands columns{};
    Bands rows{};
  };
  struct Span {
    unsigned first = 0;
    unsigned count = 0;
    friend bool operator==(Span, Span) = default;
  };
  struct Spans {
    Span columns;
    Span rows;
    friend bool operator==(const Spans&, const Spans&) = default;
  };

  static Span span_of(int from, int length) {
    const auto start = static_cast<unsigned>(from);
    const unsigned tiles = start % band_width + static_cast<unsigned>(length);
    return {start / band_width, std::min(band_count, (tiles + band_width - 1) / band_width)};
  }
  static Spans spans_of(Rect rect) { return {span_of(rect.x, rect.w), span_of(rect.y, rect.h)}; }

  static std::uint64_t in_any(const Bands& bands, Span span) {
    std::uint64_t found = 0;
    for (unsigned band = span.first; band != span.first + span.count; ++band)
      found |= bands[band % band_count];
    return found;
  }

  void flip(int number, const Spans& spans) {
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(number % group_size);
    const auto flip_in = [bit](Bands& bands, Span span) {
      for (unsigned i = 0; i < span.count; ++i) bands[(span.first + i) % band_count] ^= bit;
    };
    flip_in(groups_[number / group_size].columns, spans.columns);
    flip_in(groups_[number / group_size].rows, spans.rows);
  }

  std::vector<Group> groups_;  ///< of `group_size` rects each
  std::vector<Spans> spans_;   ///< by rect
};

}  // namespace warren::packing
