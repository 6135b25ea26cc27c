#pragma once

#include "authoring/export/pen.hpp"

namespace warren {

/// Paints with a pen whose unit is a tile.
class Paper : public Surface {
 public:
  explicit Paper(Pen& pen) : pen_(pen) {}

  void fill_box(RectF box, Color color) override { pen_.rect(box).fill(color); }
  void fill(const Shape& tiles, Color color) override {
    for (const Rect r : tiles) pen_.rect(box_of(r));
    pen_.fill(color);
  }
  void area(const std::vector<Curve>& curves, Color color,
            const std::vector<std::array<PointF, 4>>* /*slices*/) override {
    pen_.curves(curves).fill(color);
  }
  void trace(const std::vector<Curve>& curves, Color color, double width) override {
    pen_.curves(curves).stroke(color, width, true);
  }
  void polygon(const std::vector<PointF>& corners, Paint paint) override {
    pen_.polygon(corners).paint(paint);
  }
  void circle(PointF centre, double radius, Paint paint) override {
    pen_.circle(centre, radius).paint(paint);
  }
  void line(PointF from, PointF to, Color color, double width) override {
    pen_.line(from, to).stroke(color, width);
  }
  void text(PointF centre, std::string_view text, Lettering lettering) override {
    pen_.text(centre, text, lettering);
  }
  void badge(PointF centre, Badge badge, double radius) override {
    circle(centre, radius, {badge.color});
    text(centre, badge.icon, {1.2 * radius, white, Face::icons});
  }

 private:
  Pen& pen_;
};

}  // namespace warren
