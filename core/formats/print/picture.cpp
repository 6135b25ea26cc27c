#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/formats/art/art.hpp"
#include "core/formats/print/key_type.hpp"
#include "core/formats/print/legend.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/model/plan.hpp"

// PNG and SVG: the map between its title and its key, on one sheet.

namespace warren {
namespace {

/// With more rooms than this, an entry for each would make the key far taller than the map.
constexpr int most_rooms_in_full = 100;

/// Parts of a sheet that lie one below the other. Lengths are in ems.
class TextStack {
 public:
  void add(double gap, double height, Drawing draw) {
    if (height <= 0) return;
    parts_.emplace_back(height_ + gap, std::move(draw));
    height_ += gap + height;
  }
  void add(double gap, Galley galley) {
    const double height = galley.height();
    add(gap, height, [galley = std::move(galley), height](Pen& pen) { galley.fill(&pen, 0, height); });
  }

  [[nodiscard]] double height() const { return height_; }
  void draw(Pen& pen) const {
    for (const auto& part : parts_) pen.within({0, part.first}, 1, [&] { part.second(pen); });
  }

 private:
  std::vector<std::pair<double, Drawing>> parts_;
  double height_ = 0;
};

/// Lengths are in tiles, and the map lies on whole ones.
class Sheet {
 public:
  explicit Sheet(const ExportInput& input)
      : map_(input),
        extent_(map_.extent()),
        letter_(std::max(0.55, extent_.w / 72.0)),
        margin_(input.options.bare ? 0 : whole(2 * letter_)),
        width_(input.options.bare ? extent_.w : std::max(extent_.w, 16 + extent_.w % 2)) {
    if (!input.options.bare) set_type(input);
    top_ = margin_ + (above_.height() > 0 ? whole((above_.height() + 0.6) * letter_) : 0);
    size_ = {width_ + 2 * margin_, top_ + extent_.h + whole(below_.height() * letter_) + margin_};
    tile_ = input.options.format == Format::svg
                ? (input.options.tile_size > 0 ? input.options.tile_size : usual_tile)
                : pixels_a_tile(input.options.tile_size, usual_tile, size_);
  }

  [[nodiscard]] Point pixels() const { return size_ * tile_; }

  /// In pixels.
  void draw(Pen& pen) const {
    pen.rect(box_of({0, 0, pixels().x, pixels().y})).fill(white);
    const auto at = [&](double x, double y, double scale, const std::function<void()>& part) {
      pen.within({x * tile_, y * tile_}, scale * tile_, [&] { pen.in_book_face(part); });
    };
    at(margin_, margin_, letter_, [&] { above_.draw(pen); });
    at(margin_ + (width_ - extent_.w) / 2.0, top_, 1, [&] { map_.draw(pen, extent_); });
    at(margin_, top_ + extent_.h, letter_, [&] { below_.draw(pen); });
  }

 private:
  static constexpr int usual_tile = 40;
  static int whole(double tiles) { return static_cast<int>(std::ceil(tiles)); }

  void set_type(const ExportInput& input) {
    const Key key = write_key({&input, 1}, count_rooms(input.layout) > most_rooms_in_full);
    Pen pen;
    const KeyType type(pen, width_ / letter_, input.progress);
    above_.add(0, type.title(key));
    above_.add(0.3, type.introduction(key));
    above_.add(key.introduction.empty() ? 0 : 1.4, type.heading(key.floors[0]));
    const Legend legend(pen, input, width_ / letter_);
    below_.add(0.6, legend.height(), [legend](Pen& on) { legend.draw(on); });
    below_.add(1.4, type.entries(key.floors[0]));
    below_.add(2, type.bestiary_heading(key));
    below_.add(0.5, type.bestiary(key));
  }

  MapDrawing map_;
  Rect extent_;
  double letter_;
  int margin_;
  int width_;
  TextStack above_;
  TextStack below_;
  int top_ = 0;
  Point size_;
  int tile_ = 0;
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
