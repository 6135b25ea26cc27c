#include "core/looks/drawn_icons.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/looks/icons.hpp"

namespace warren {
namespace {

/// Each icon is drawn within a square from -1 to 1.
class Glyph {
 public:
  Glyph(Surface& on, PointF centre, double size, IconInk colors)
      : on_(on),
        centre_(centre),
        half_(size / 2),
        solid_{colors.ink},
        hole_{colors.paper},
        body_(colors.outlined ? Paint{colors.paper, colors.ink, 0.15 * half_} : solid_),
        detail_(colors.outlined ? solid_ : hole_) {}

  void cave() const {
    shape({{-1, 0.8}, {-0.8, -0.1}, {-0.45, -0.62}, {0.1, -0.88}, {0.72, -0.35}, {1, 0.8}}, body_);
    shape({{-0.48, 0.86}, {-0.4, 0.2}, {-0.1, -0.2}, {0.28, -0.05}, {0.5, 0.86}}, detail_);
  }
  void chest() const {
    shape({{-0.9, -0.15}, {-0.7, -0.68}, {0.7, -0.68}, {0.9, -0.15}}, body_);
    box({-0.9, -0.15}, {0.9, 0.68}, body_);
    line({-0.9, -0.15}, {0.9, -0.15}, detail_);
    box({-0.16, -0.3}, {0.16, 0.28}, detail_);
  }
  void crown() const {
    box({-0.75, 0.1}, {0.75, 0.68}, solid_);
    for (const double x : {-0.45, 0.0, 0.45})
      shape({{2.1 * x, x == 0 ? -0.8 : -0.6}, {x + 0.3, 0.2}, {x - 0.3, 0.2}}, solid_);
  }
  void lever() const {
    shape({{-0.1, 0.4}, {0.38, -0.55}, {0.58, -0.45}, {0.15, 0.5}}, solid_);
    shape({{0.5, -0.95}, {0.8, -0.8}, {0.8, -0.45}, {0.5, -0.3}, {0.2, -0.45}, {0.2, -0.8}}, solid_);
    shape({{-0.45, 0.3}, {0.45, 0.3}, {0.8, 0.85}, {-0.8, 0.85}}, body_);
  }
  void scales() const {
    line({0, -0.85}, {0, 0.8}, solid_);
    line({-0.4, 0.8}, {0.4, 0.8}, solid_);
    line({-0.65, -0.6}, {0.65, -0.6}, solid_);
    for (const double x : {-0.62, 0.62}) shape({{x, -0.55}, {x + 0.36, 0.3}, {x - 0.36, 0.3}}, body_);
  }
  void skull() const {
    disc({0, -0.18}, 0.78, solid_);
    box({-0.45, 0.2}, {0.45, 0.92}, solid_);
    for (const double x : {-1.0, 1.0}) {
      disc({0.33 * x, -0.1}, 0.24, hole_);
      box({0.17 * x - 0.05, 0.58}, {0.17 * x + 0.05, 0.94}, hole_);
    }
  }
  void torch() const {
    shape({{0.12, -1}, {0.48, -0.35}, {0.28, -0.02}, {-0.3, -0.02}, {-0.48, -0.4}}, body_);
    shape({{-0.3, 0.14}, {0.3, 0.14}, {0.1, 1}, {-0.1, 1}}, solid_);
  }
  void trap() const {
    box({-0.92, 0.42}, {0.92, 0.7}, solid_);
    for (const double x : {-0.6, 0.0, 0.6}) shape({{x, -0.8}, {x + 0.28, 0.45}, {x - 0.28, 0.45}}, solid_);
  }

 private:
  [[nodiscard]] PointF at(PointF p) const { return {centre_.x + p.x * half_, centre_.y + p.y * half_}; }
  void line(PointF from, PointF to, Paint paint) const {
    on_.line(at(from), at(to), paint.inside, 0.15 * half_);
  }
  void disc(PointF centre, double radius, Paint paint) const {
    on_.circle(at(centre), radius * half_, paint);
  }
  void shape(std::vector<PointF> corners, Paint paint) const {
    for (PointF& corner : corners) corner = at(corner);
    on_.polygon(corners, paint);
  }
  void box(PointF a, PointF b, Paint paint) const { shape({a, {b.x, a.y}, b, {a.x, b.y}}, paint); }

  Surface& on_;
  PointF centre_;
  double half_;
  Paint solid_;
  Paint hole_;    ///< in a solid part
  Paint body_;    ///< a part that is either outlined or filled
  Paint detail_;  ///< on a body
};

using Drawing = void (Glyph::*)() const;

/// Null for an icon of the font.
Drawing drawing_of(std::string_view icon) {
  static constexpr auto all = std::to_array<Named<Drawing>>({
      {icon::cave, &Glyph::cave},
      {icon::chest, &Glyph::chest},
      {icon::crown, &Glyph::crown},
      {icon::scales, &Glyph::scales},
      {icon::skull, &Glyph::skull},
      {icon::torch, &Glyph::torch},
      {icon::trap, &Glyph::trap},
      {icon::lever, &Glyph::lever},
  });
  const auto found = std::ranges::find(all, icon, &Named<Drawing>::first);
  return found != all.end() ? found->second : nullptr;
}

}  // namespace

bool is_drawn_icon(std::string_view icon) {
  return drawing_of(icon) != nullptr;
}

void paint_icon(Surface& on, PointF centre, std::string_view icon, double size, IconInk ink) {
  if (const Drawing drawing = drawing_of(icon)) return (Glyph(on, centre, size, ink).*drawing)();
  on.text(centre, icon, {size, ink.ink, Face::icons});
}

}  // namespace warren
