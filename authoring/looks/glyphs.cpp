#include "authoring/looks/glyphs.hpp"

#include <algorithm>
#include <array>

#include "authoring/looks/icons.hpp"
#include "core/base/text.hpp"

namespace warren {
namespace {

/// Draws within a square from -1 to 1.
class Glyph {
 public:
  Glyph(Surface& on, PointF centre, double size, Color ink, Color ground)
      : on_(on), centre_(centre), half_(size / 2), ink_(ink), ground_(ground) {}

  void skull() const {
    disc({0, -0.2}, 0.72, ink_);
    box({-0.42, 0.2}, {0.42, 0.88}, ink_);
    for (const double x : {-1.0, 1.0}) {
      on_.circle(at({0.3 * x, -0.12}), 0.23 * half_, {ground_});
      on_.line(at({0.16 * x, 0.56}), at({0.16 * x, 0.96}), ground_, 0.1 * half_);
    }
  }
  void chest() const {
    shape({{-0.9, -0.15}, {-0.7, -0.62}, {0.7, -0.62}, {0.9, -0.15}}, ground_);
    box({-0.9, -0.15}, {0.9, 0.68}, ground_);
    box({-0.14, -0.3}, {0.14, 0.22}, ink_);
  }
  void brazier() const {
    shape({{0.1, -0.95}, {0.42, -0.25}, {0.25, 0.12}, {-0.28, 0.12}, {-0.42, -0.3}}, ground_);
    shape({{-0.68, 0.12}, {0.68, 0.12}, {0.36, 0.52}, {-0.36, 0.52}}, ink_);
    for (const double x : {-1.0, 1.0}) line({0.2 * x, 0.5}, {0.45 * x, 0.95});
  }
  void scales() const {
    line({0, -0.85}, {0, 0.8});
    line({-0.4, 0.8}, {0.4, 0.8});
    line({-0.65, -0.6}, {0.65, -0.6});
    for (const double x : {-0.62, 0.62}) shape({{x, -0.55}, {x + 0.3, 0.25}, {x - 0.3, 0.25}}, ground_);
  }
  void crown() const {
    box({-0.75, 0.15}, {0.75, 0.62}, ink_);
    for (const double x : {-0.5, 0.0, 0.5})
      shape({{1.7 * x, x == 0 ? -0.75 : -0.55}, {x + 0.25, 0.15}, {x - 0.25, 0.15}}, ink_);
  }
  void altar() const {
    box({-0.95, -0.55}, {0.95, 0.55}, ground_);
    box({-0.2, -0.55}, {0.2, 0.55}, ink_);
    for (const double x : {-0.58, 0.58}) on_.circle(at({x, 0}), 0.13 * half_, {ink_});
  }
  void statue() const {
    disc({}, 0.85, ground_);
    shape({{0, -0.55}, {0.48, 0.3}, {-0.48, 0.3}}, ink_);
    shape({{-0.48, -0.3}, {0.48, -0.3}, {0, 0.55}}, ink_);
  }
  void well() const {
    disc({}, 0.9, ground_);
    disc({}, 0.45, ink_);
  }
  void coffin() const {
    shape({{-0.25, -0.98}, {0.25, -0.98}, {0.52, -0.45}, {0.28, 0.98}, {-0.28, 0.98}, {-0.52, -0.45}},
          ground_);
    line({0, -0.6}, {0, 0.3});
    line({-0.22, -0.32}, {0.22, -0.32});
  }
  void trap() const {
    box({-0.8, -0.8}, {0.8, 0.8}, ground_);
    for (const double x : {-0.8, 0.8}) line({x, -0.8}, {-x, 0.8});
  }

 private:
  [[nodiscard]] PointF at(PointF p) const { return {centre_.x + p.x * half_, centre_.y + p.y * half_}; }
  [[nodiscard]] double stroke() const { return 0.15 * half_; }
  void line(PointF from, PointF to) const { on_.line(at(from), at(to), ink_, stroke()); }
  void disc(PointF centre, double radius, Color inside) const {
    on_.circle(at(centre), radius * half_, {inside, ink_, stroke()});
  }
  void shape(std::vector<PointF> corners, Color inside) const {
    for (PointF& corner : corners) corner = at(corner);
    on_.polygon(corners, {inside, ink_, stroke()});
  }
  void box(PointF a, PointF b, Color inside) const { shape({a, {b.x, a.y}, b, {a.x, b.y}}, inside); }

  Surface& on_;
  PointF centre_;
  double half_;
  Color ink_;
  Color ground_;
};

using Drawn = Named<void (Glyph::*)() const>;

bool draw_one_of(std::span<const Drawn> all, std::string_view name, const Glyph& glyph) {
  const auto found = std::ranges::find(all, name, &Drawn::first);
  if (found != all.end()) (glyph.*found->second)();
  return found != all.end();
}

}  // namespace

bool draw_glyph(Surface& on, std::string_view icon, PointF centre, double size, Color ink, Color ground) {
  constexpr std::array<Drawn, 5> all{{{icon::bug, &Glyph::skull},
                                      {icon::chest, &Glyph::chest},
                                      {icon::bulb, &Glyph::brazier},
                                      {icon::basket, &Glyph::scales},
                                      {icon::bolt, &Glyph::crown}}};
  return draw_one_of(all, icon, {on, centre, size, ink, ground});
}

bool draw_furniture(Surface& on, std::string_view kind, PointF centre, Color ink, Color ground) {
  constexpr std::array<Drawn, 9> all{{{"altar", &Glyph::altar},
                                      {"brazier", &Glyph::brazier},
                                      {"coffin", &Glyph::coffin},
                                      {"fountain", &Glyph::well},
                                      {"sarcophagus", &Glyph::coffin},
                                      {"statue", &Glyph::statue},
                                      {"tomb", &Glyph::coffin},
                                      {"trap", &Glyph::trap},
                                      {"well", &Glyph::well}}};
  return draw_one_of(all, lowercase(kind), {on, centre, 0.9, ink, ground});
}

}  // namespace warren
