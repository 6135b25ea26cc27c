// Pixel art on one tile of a sheet.
#pragma once

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/looks/color.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {

class Pixels {
 public:
  Pixels(Image& sheet, Rect box) : sheet_(sheet), box_(box) {}

  [[nodiscard]] Rect all() const { return {0, 0, box_.w, box_.h}; }
  /// What is drawn from now on has x and y swapped.
  void transpose() { transposed_ = true; }

  [[nodiscard]] Color at(Point p) const { return all().contains(p) ? sheet_.pixels[place(p)] : 0; }
  void set(Point p, Color color) {
    if (all().contains(p)) sheet_.pixels[place(p)] = color;
  }
  void fill(Rect r, Color color) {
    for_each_tile(r, [&](Point p) { set(p, color); });
  }
  /// Toward white, or for less than 0 toward a cold black.
  void light(Rect r, float by) {
    for_each_tile(r, [&](Point p) { set(p, mixed(at(p), rgb(by > 0 ? 0xFFF8E8 : 0x0E0C18), std::abs(by))); });
  }

  /// How many pixels lie between `p` and the nearest neighbour that a mask lacks; the tile's size for none.
  [[nodiscard]] int depth(Point p, int mask) const {
    int least = box_.w;
    for (int place = 0; place < 8; ++place) {
      const Point to = mask_neighbours[place];
      const auto gap = [&](int toward, int from) {
        return toward == 0 ? 0 : toward < 0 ? from : box_.w - 1 - from;
      };
      if (!has_neighbour(mask, place)) least = std::min(least, std::max(gap(to.x, p.x), gap(to.y, p.y)));
    }
    return least;
  }

 private:
  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(box_.y + (transposed_ ? p.x : p.y)) * sheet_.width + box_.x +
           (transposed_ ? p.y : p.x);
  }

  Image& sheet_;
  Rect box_;
  bool transposed_ = false;
};

/// A mask of sides with all its corners, for `depth`.
inline constexpr int with_corners(int mask) {
  return mask | 0xAA;
}

/// One of Warren's own markers or signs, on a clear tile of 16 pixels.
void draw_sprite(Pixels& tile, std::string_view kind);
/// A piece of furniture that faces south, on a clear block of such tiles.
void draw_furniture_pixels(Pixels& block, std::string_view kind, Point size, int variant);

}  // namespace warren
