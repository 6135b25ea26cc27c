// How each kind of marker looks, and the symbols of roles. `core/model/marker_kinds.hpp` has what each does.
#include <algorithm>
#include <array>
#include <vector>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// The symbols that print has in place of the window's icons. Each is drawn within a square from -1 to 1.
class Glyph {
 public:
  Glyph(Surface& on, PointF centre, double size, Color ink)
      : on_(on), centre_(centre), half_(size / 2), ink_(ink) {}

  void skull() const {
    disc({0, -0.2}, 0.72, ink_);
    box({-0.42, 0.2}, {0.42, 0.88}, ink_);
    for (const double x : {-1.0, 1.0}) {
      on_.circle(at({0.3 * x, -0.12}), 0.23 * half_, {white});
      on_.line(at({0.16 * x, 0.56}), at({0.16 * x, 0.96}), white, 0.1 * half_);
    }
  }
  void chest() const {
    shape({{-0.9, -0.15}, {-0.7, -0.62}, {0.7, -0.62}, {0.9, -0.15}}, white);
    box({-0.9, -0.15}, {0.9, 0.68}, white);
    box({-0.14, -0.3}, {0.14, 0.22}, ink_);
  }
  void brazier() const {
    shape({{0.1, -0.95}, {0.42, -0.25}, {0.25, 0.12}, {-0.28, 0.12}, {-0.42, -0.3}}, white);
    shape({{-0.68, 0.12}, {0.68, 0.12}, {0.36, 0.52}, {-0.36, 0.52}}, ink_);
    for (const double x : {-1.0, 1.0}) line({0.2 * x, 0.5}, {0.45 * x, 0.95});
  }
  void scales() const {
    line({0, -0.85}, {0, 0.8});
    line({-0.4, 0.8}, {0.4, 0.8});
    line({-0.65, -0.6}, {0.65, -0.6});
    for (const double x : {-0.62, 0.62}) shape({{x, -0.55}, {x + 0.3, 0.25}, {x - 0.3, 0.25}}, white);
  }
  void crown() const {
    box({-0.75, 0.15}, {0.75, 0.62}, ink_);
    for (const double x : {-0.5, 0.0, 0.5})
      shape({{1.7 * x, x == 0 ? -0.75 : -0.55}, {x + 0.25, 0.15}, {x - 0.25, 0.15}}, ink_);
  }
  void altar() const {
    box({-0.95, -0.55}, {0.95, 0.55}, white);
    box({-0.2, -0.55}, {0.2, 0.55}, ink_);
    for (const double x : {-0.58, 0.58}) on_.circle(at({x, 0}), 0.13 * half_, {ink_});
  }
  void statue() const {
    disc({}, 0.85, white);
    shape({{0, -0.55}, {0.48, 0.3}, {-0.48, 0.3}}, ink_);
    shape({{-0.48, -0.3}, {0.48, -0.3}, {0, 0.55}}, ink_);
  }
  void well() const {
    disc({}, 0.9, white);
    disc({}, 0.45, ink_);
  }
  void coffin() const {
    shape({{-0.25, -0.98}, {0.25, -0.98}, {0.52, -0.45}, {0.28, 0.98}, {-0.28, 0.98}, {-0.52, -0.45}}, white);
    line({0, -0.6}, {0, 0.3});
    line({-0.22, -0.32}, {0.22, -0.32});
  }
  void trap() const {
    box({-0.8, -0.8}, {0.8, 0.8}, white);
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
};

using Drawn = void (Glyph::*)() const;

/// Null for an icon that print shows as it is.
Drawn glyph_for(std::string_view icon) {
  static constexpr std::array<Named<Drawn>, 5> all{{{icon::bug, &Glyph::skull},
                                                    {icon::chest, &Glyph::chest},
                                                    {icon::bulb, &Glyph::brazier},
                                                    {icon::basket, &Glyph::scales},
                                                    {icon::bolt, &Glyph::crown}}};
  const auto found = std::ranges::find(all, icon, &Named<Drawn>::first);
  return found != all.end() ? found->second : nullptr;
}

struct MarkerLooks {
  std::string_view name;
  Badge badge;
  std::vector<MarkerBox> boxes;
  Drawn in_print = nullptr;  ///< in place of the icon
};

const MarkerLooks& looks_of(std::string_view kind) {
  // clang-format off
  static const std::vector<MarkerLooks> all{
      {"key", {icon::key, rgb(0xEBB915)},
       {{0.025F, 0.025F, 0.35F, 0.7F}, {0.09F, 0.035F, 0.7F, 0.86F}, {0.08F, 0.02F, 0.38F, 0.46F}}},
      {"chest", {icon::chest, rgb(0xF0842E)}, {{0.34F, 0.24F, 0, 0.3F, 0.45F}, {0.36F, 0.26F, 0.3F, 0.46F, 0.15F}}},
      {"enemy", {icon::bug, rgb(0xE5484D)},
       {{0.13F, 0.09F, 0, 0.35F, 0.4F}, {0.22F, 0.12F, 0.35F, 0.75F, 0.1F}, {0.1F, 0.1F, 0.77F, 0.97F}}},
      {"light", {icon::bulb, rgb(0xEBB915)}},
      {"note", {icon::note, rgb(0x4690F0)}},
      {"rock", {icon::cube, rgb(0x7D7668)}, {{0.46F, 0.44F, 0, 0.36F, 0.1F}, {0.3F, 0.33F, 0.36F, 0.58F}}},
      {"pit", {icon::block, rgb(0x33363F)}, {{0.5F, 0.5F, 0, 0.02F, 0.85F}}},
      {"water", {icon::drop, rgb(0x6FB4E8)}, {{0.5F, 0.5F, 0, 0.02F}}},
      {"pillar", {icon::dot, rgb(0x646E85)}, {{0.44F, 0.44F, 0, 0.2F, 0.1F}, {0.32F, 0.32F, 0.2F, 0}}},
      {.name = "altar", .in_print = &Glyph::altar},
      {.name = "brazier", .in_print = &Glyph::brazier},
      {.name = "coffin", .in_print = &Glyph::coffin},
      {.name = "fountain", .in_print = &Glyph::well},
      {.name = "sarcophagus", .in_print = &Glyph::coffin},
      {.name = "statue", .in_print = &Glyph::statue},
      {.name = "tomb", .in_print = &Glyph::coffin},
      {.name = "trap", .in_print = &Glyph::trap},
      {.name = "well", .in_print = &Glyph::well},
  };
  // clang-format on
  static const MarkerLooks none{};
  const auto found = std::ranges::find(all, kind, &MarkerLooks::name);
  return found != all.end() ? *found : none;
}

void draw_terrain(Surface& on, bool ink, std::string_view kind, PointF at, Color color) {
  const auto corners = [&](std::vector<PointF> offsets) {
    for (PointF& corner : offsets) corner = {at.x + corner.x, at.y + corner.y};
    return offsets;
  };
  if (kind == "pit" && ink) {
    on.polygon(corners({{-0.42, -0.42}, {0.42, -0.42}, {0.42, 0.42}, {-0.42, 0.42}}), inked(rgb(0x55555A)));
  } else if (kind == "pit" || kind == "water") {
    on.fill_box({at.x - 0.5, at.y - 0.5, 1, 1}, ink ? faded(black, 0.1F) : color);
    for (const double y : {-0.18, 0.2}) {
      if (ink)
        on.line({at.x - 0.3 - y / 2, at.y + y}, {at.x + 0.2 - y / 2, at.y + y}, faded(black, 0.5F), 0.04);
    }
  } else if (kind == "pillar") {
    on.circle(at, ink ? 0.28 : 0.44, ink ? inked(white) : Paint{color});
  } else {
    on.polygon(
        corners({{-0.12, -0.45}, {0.33, -0.33}, {0.47, 0.14}, {0.16, 0.45}, {-0.35, 0.35}, {-0.46, -0.12}}),
        ink ? inked(rgb(0xD4D4D6)) : Paint{color});
  }
}

}  // namespace

Badge usual_marker_badge(std::string_view kind) {
  return looks_of(kind).badge;
}

std::vector<MarkerBox> boxes_of(const Marker& marker) {
  if (const auto& own = looks_of(marker.kind).boxes; !own.empty()) return own;
  return {marker.blocks ? MarkerBox{0.44F, 0.44F, 0, 0.8F} : MarkerBox{0.16F, 0.16F, 0, 0.45F}};
}

void draw_marker_symbol(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre) {
  const bool key = marker.kind == key_marker;
  const double pixels = on.pixel() > 0 ? 1 / on.pixel() : 100;

  if (!key) badge.color = faded(badge.color, static_cast<float>(std::clamp((pixels - 2) / 3, 0.0, 1.0)));
  if (badge.color >> 24U == 0) return;
  if (is_terrain(marker)) return draw_terrain(on, style.ink, marker.kind, centre, badge.color);
  if (on.pixel() == 0) {
    const Color ink = style.ink ? black : mixed(badge.color, rgb(0), 0.35F);
    if (const Drawn own = looks_of(lowercase(marker.kind)).in_print)
      return (Glyph(on, centre, 0.9, ink).*own)();
    if (const Drawn drawn = glyph_for(badge.icon)) return (Glyph(on, centre, 0.78, ink).*drawn)();
  }
  if (style.ink) return on.text(centre, badge.icon, {0.68, black, Face::icons});
  const double least = key ? (pixels >= 4 ? 8 : 3) : pixels >= 7 ? 5.4 : 0;
  on.badge(centre, badge, std::max(0.46, least * on.pixel()));
}

void draw_role_symbol(Surface& on, const Style& style, Badge badge, PointF centre, double size) {
  const Color ink = style.ink ? black : mixed(badge.color, rgb(0), 0.4F);
  if (const Drawn drawn = on.pixel() == 0 ? glyph_for(badge.icon) : nullptr)
    return (Glyph(on, centre, size, ink).*drawn)();
  on.text(centre, badge.icon, {size, ink, Face::icons});
}

}  // namespace warren
