#include "core/looks/map_painter.hpp"

#include <algorithm>

#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Whole pixels with no blending. Whatever is filled gets at least one.
class Pixels : public Surface {
 public:
  Pixels(Rect tiles, double scale) : tiles_(tiles), scale_(scale) {
    image.width = std::max(1, static_cast<int>(tiles.w * scale));
    image.height = std::max(1, static_cast<int>(tiles.h * scale));
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  }

  [[nodiscard]] double pixel() const override { return 1 / scale_; }

  void fill_box(RectF box, Color color) override {
    if (color == 0) return;
    const auto to_pixels = [&](double x, double y) {
      return Point{static_cast<int>((x - tiles_.x) * scale_), static_cast<int>((y - tiles_.y) * scale_)};
    };
    const Point from = to_pixels(box.x, box.y);
    const Point size = to_pixels(box.x + box.w, box.y + box.h) - from;
    const Rect r = intersection({from.x, from.y, std::max(1, size.x), std::max(1, size.y)},
                                {0, 0, image.width, image.height});
    for (int y = r.y; y < r.bottom() && r.w > 0; ++y)
      std::fill_n(&image.pixels[y * image.width + r.x], r.w, color);
  }

  Image image;

 private:
  Rect tiles_;
  double scale_;
};

Image picture_of(const Layout& layout, const MapLooks& looks, Rect box, double scale,
                 MapPainter::Layer last) {
  Pixels pixels(box, scale);
  Places all = places_in(layout, box);
  all.markers.clear();
  MapPainter(layout, all, looks, pixels).paint(MapPainter::Layer::ground, last);
  return std::move(pixels.image);
}

}  // namespace

Image tile_picture(const Layout& layout, const MapLooks& looks) {
  return picture_of(layout, looks, inflated(floor_bounds(layout), 1), 1, MapPainter::Layer::locks);
}

Image thumbnail(const Layout& layout, Palette palette, Point size) {
  palette.corridor = mixed(palette.corridor, palette.wall, 0.4F);
  palette.wall = 0;
  const Badges badges(layout);
  const auto floor = [&](int place) {
    const Room& room = layout.rooms[place];
    return room.role.empty() ? badges.floor(room, palette) : badges.role(room.role).color;
  };
  const Rect box = inflated(floor_bounds(layout), 1);
  return picture_of(layout, {{false, palette}, badges, false, floor}, box,
                    std::min(1.0 * size.x / box.w, 1.0 * size.y / box.h), MapPainter::Layer::ground);
}

}  // namespace warren
