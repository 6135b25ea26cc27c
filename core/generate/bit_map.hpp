#pragma once

#include <cstdint>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// One bit a tile, from (0,0), so that testing a room costs one word a row. Rects must lie within it.
class BitMap {
 public:
  BitMap(int width, int height)
      : height_(height), words_(static_cast<std::size_t>(width / 64 + 1) * height) {}

  [[nodiscard]] bool any(Rect r) const {
    return for_each_strip(r, [&](std::size_t top, std::uint64_t mask) {
      std::uint64_t seen = 0;
      for (int row = 0; row < r.h; ++row) seen |= words_[top + row];
      return (seen & mask) != 0;
    });
  }

  void set(Rect r) {
    for_each_strip(r, [&](std::size_t top, std::uint64_t mask) {
      for (int row = 0; row < r.h; ++row) words_[top + row] |= mask;
      return false;
    });
  }

 private:
  /// Words are stored in strips 64 tiles wide, top to bottom, so the rows of a room lie side by side.
  template <class Visit>
  bool for_each_strip(Rect r, Visit visit) const {  // NOLINT(modernize-use-nodiscard)
    const auto first = static_cast<unsigned>(r.x);
    const auto last = static_cast<unsigned>(r.right() - 1);
    std::uint64_t mask = ~std::uint64_t{0} << first % 64;
    for (std::size_t strip = first / 64; strip < last / 64; ++strip) {
      if (visit(strip * height_ + r.y, mask)) return true;
      mask = ~std::uint64_t{0};
    }
    return visit(std::size_t{last / 64} * height_ + r.y, mask & ~std::uint64_t{0} >> (63 - last % 64));
  }

  int height_;
  std::vector<std::uint64_t> words_;
};

}  // namespace warren
