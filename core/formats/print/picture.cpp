#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/formats/art/art.hpp"
#include "core/formats/print/key.hpp"
#include "core/formats/print/map_drawing.hpp"

// PNG and SVG: the map between its title and its key, on one sheet.

namespace warren {
namespace {

/// Lengths are in tiles, and the map lies on whole ones.
class Sheet {
 public:
  explicit Sheet(const ExportInput& input)
      : map_(input),
        extent_(map_.extent()),
        letter_(std::max(0.5, extent_.w / 80.0)),
        margin_(input.options.bare ? 0 : whole(2 * letter_)),
        width_(input.options.bare ? extent_.w : std::max(extent_.w, 16 + extent_.w % 2)),
        key_(input, width_ / letter_),
        top_(margin_ + whole(key_.heading_height() * letter_)),
        size_{width_ + 2 * margin_,
              top_ + extent_.h + whole((key_.legend_height() + key_.notes_height(0)) * letter_) + margin_},
        tile_(input.options.format == Format::svg
                  ? (input.options.tile_size > 0 ? input.options.tile_size : usual_tile)
                  : pixels_a_tile(input.options.tile_size, usual_tile, size_)) {}

  [[nodiscard]] Point pixels() const { return size_ * tile_; }

  /// In pixels.
  void draw(Pen& pen) const {
    pen.rect(box_of({0, 0, pixels().x, pixels().y})).fill(white);
    const auto at = [&](double x, double y, double scale, const std::function<void()>& part) {
      pen.within({x * tile_, y * tile_}, scale * tile_, part);
    };
    at(margin_, margin_, letter_, [&] { key_.draw_heading(pen); });
    at(margin_ + (width_ - extent_.w) / 2.0, top_, 1, [&] { map_.draw(pen, extent_); });
    at(margin_, top_ + extent_.h, letter_, [&] { key_.draw_legend(pen); });
    at(margin_, top_ + extent_.h + key_.legend_height() * letter_, letter_,
       [&] { key_.draw_notes(&pen, 0, key_.notes_height(0)); });
  }

 private:
  static constexpr int usual_tile = 40;
  static int whole(double tiles) { return static_cast<int>(std::ceil(tiles)); }

  MapDrawing map_;
  Rect extent_;
  double letter_;
  int margin_;
  int width_;
  Key key_;
  int top_;
  Point size_;
  int tile_;
};

}  // namespace

std::string picture_file(const ExportInput& input) {
  const Sheet sheet(input);
  const Drawing draw = [&](Pen& pen) { sheet.draw(pen); };
  if (input.options.format == Format::svg) return svg_of(sheet.pixels(), draw);
  return png_bytes(image_of(sheet.pixels(), draw));
}

Preview picture_preview(const ExportInput& input, Point size) {
  const Sheet sheet(input);
  const Point pixels = sheet.pixels();
  return {fitted_image(pixels.x, pixels.y, size, [&](Pen& pen) { sheet.draw(pen); }),
          fmt::format("{} × {} pixels", pixels.x, pixels.y)};
}

}  // namespace warren
