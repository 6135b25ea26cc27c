#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/geometry/curve.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/looks.hpp"

namespace warren {

struct RectF {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  [[nodiscard]] PointF centre() const { return {x + w / 2, y + h / 2}; }
  [[nodiscard]] Curve corners() const { return {{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}; }
};

inline RectF box_of(Rect r) {
  return {static_cast<double>(r.x), static_cast<double>(r.y), static_cast<double>(r.w),
          static_cast<double>(r.h)};
}

inline RectF box_around(PointF centre, double radius) {
  return {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

inline double shared_area(RectF a, RectF b) {
  return std::max(0.0, std::min(a.x + a.w, b.x + b.w) - std::max(a.x, b.x)) *
         std::max(0.0, std::min(a.y + a.h, b.y + b.h) - std::max(a.y, b.y));
}

enum class Face { plain, bold, italic, icons };

struct Lettering {
  double size;
  Color color;
  Face face = Face::plain;
};

inline constexpr Color white = rgb(0xFFFFFF);
inline constexpr Color black = rgb(0x16161A);

/// A colour of 0 is left out.
struct Paint {
  Color inside = 0;
  Color edge = 0;
  double edge_width = 0;
};

/// What a map is painted on: the screen, paper or a picture. Lengths are in tiles. A surface that is too
/// coarse for details need only fill.
class Surface {
 public:
  Surface() = default;
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  virtual ~Surface() = default;

  /// The length of a pixel, for what must not get too small to see. It is 0 on paper.
  [[nodiscard]] virtual double pixel() const { return 0; }
  virtual void fill_box(RectF box, Color color) = 0;
  /// Fills with no seams between the rects.
  virtual void fill(const Shape& tiles, Color color) {
    for (const Rect r : tiles) fill_box(box_of(r), color);
  }
  /// Fills the inside of some curves. `slices` are the curves' slices, if the caller has them at hand.
  virtual void area(const std::vector<Curve>& /*curves*/, Color /*color*/,
                    const std::vector<std::array<PointF, 4>>* /*slices*/) {}
  /// Draws along closed curves, with round bends.
  virtual void trace(const std::vector<Curve>& /*curves*/, Color /*color*/, double /*width*/) {}
  /// The polygon is convex, and its corners go clockwise.
  virtual void polygon(const std::vector<PointF>& /*corners*/, Paint /*paint*/) {}
  virtual void circle(PointF /*centre*/, double /*radius*/, Paint /*paint*/) {}
  virtual void line(PointF /*from*/, PointF /*to*/, Color /*color*/, double /*width*/) {}
  virtual void text(PointF /*centre*/, std::string_view /*text*/, Lettering /*lettering*/) {}
  /// A white icon on a disc.
  virtual void badge(PointF /*centre*/, Badge /*badge*/, double /*radius*/) {}
};

}  // namespace warren
