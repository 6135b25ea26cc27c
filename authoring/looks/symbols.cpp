#include "authoring/looks/symbols.hpp"

#include <algorithm>

#include "authoring/looks/glyphs.hpp"
#include "authoring/looks/icons.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr double thin_line = 0.07;

Paint inked(Color inside) {
  return {inside, black, thin_line};
}

/// Draws a door as if its wall ran from left to right through the origin, with its first room below.
class DoorSymbol {
 public:
  DoorSymbol(Surface& on, const Door& door, PointF centre, int side)
      : on_(on), door_(door), centre_(centre), side_(side), half_(door.span / 2.0) {}

  void in_ink() const {
    switch (door_.kind) {
      case DoorKind::open:
        return;
      case DoorKind::door:
        inked_leaf(white);
        if (has_flag(door_.details, "barred")) on_.line(at(0.1 - half_, 0), at(half_ - 0.1, 0), black, 0.1);
        return;
      case DoorKind::locked:
        inked_leaf(black);
        return on_.circle(centre_, 0.1, {white});
      case DoorKind::secret:
        on_.line(at(-half_, 0), at(half_, 0), black, wall_line);
        on_.circle(centre_, 0.34, {white});
        return on_.text(centre_, "S", {0.72, black, Face::bold});
      case DoorKind::exit:
        return steps(black);
      case DoorKind::barred:
        return bars(black);
      case DoorKind::sealed:
        return plank(0.12, 0.5, rgb(0xA8A8AC));
    }
  }

  void in_colour(const Palette& palette) const {
    const double pixels = on_.pixel() > 0 ? 1 / on_.pixel() : 100;

    switch (door_.kind) {
      case DoorKind::open:
        return;
      case DoorKind::door:
        return band(pixels >= 10 ? 0.3 : 0.5, palette.door);
      case DoorKind::locked:
        band(0.5, key_color(door_.key));
        if (pixels >= 5)
          on_.badge(centre_, {icon::lock, key_color(door_.key)}, std::max(0.55, 8 * on_.pixel()));
        return;
      case DoorKind::secret:
        band(0.5, mixed(palette.wall, secret_color, 0.8F));
        if (pixels >= 9) on_.text(centre_, "S", {0.85, white, Face::bold});
        return;
      case DoorKind::exit:
        return steps(palette.ink);
      case DoorKind::barred:
        return bars(palette.ink);
      case DoorKind::sealed:
        return band(0.2, mixed(palette.wall, palette.door, 0.45F));
    }
  }

  /// An arrowhead that points the way through.
  void arrow(Paint paint) const {
    const double size = std::max(1.0, 11 * on_.pixel());
    on_.polygon({at(0, -0.62 * size), at(0.42 * size, 0.3 * size), at(-0.42 * size, 0.3 * size)}, paint);
  }

 private:
  [[nodiscard]] PointF at(double along, double across) const {
    const Point right = directions[(side_ + 1) % 4];
    const Point down = turned(right);
    return {centre_.x + along * right.x + across * down.x, centre_.y + along * right.y + across * down.y};
  }

  void box(PointF a, PointF b, Color color) const {
    on_.fill_box({std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)}, color);
  }

  void band(double reach, Color color) const { box(at(-half_, -reach), at(half_, reach), color); }

  void plank(double from, double to, Color color) const {
    const double end = half_ - 0.16;
    on_.polygon({at(-end, from), at(end, from), at(end, to), at(-end, to)}, inked(color));
  }

  void inked_leaf(Color color) const {
    for (const double end : {-1.0, 1.0}) box(at(end * half_, -0.12), at(end * (half_ - 0.18), 0.12), black);
    plank(-0.19, 0.19, color);
  }

  /// Treads get shorter as they go down.
  void steps(Color color) const {
    const int treads = on_.pixel() < 0.04 ? 6 : 4;
    for (int step = 0; step < treads; ++step) {
      const double depth = (step + 0.5) / treads;
      const double reach = half_ * (0.95 - 0.7 * (door_.flight == Flight::up ? 1 - depth : depth));
      on_.line(at(-reach, 0.5 - 0.92 * depth), at(reach, 0.5 - 0.92 * depth), color, thin_line);
    }
  }

  void bars(Color color) const {
    for (int bar = 0; bar < 3 * door_.span; ++bar)
      on_.circle(at(-half_ + (bar + 0.5) / 3, 0), std::max(0.1, on_.pixel()), {color});
  }

  Surface& on_;
  const Door& door_;
  PointF centre_;
  int side_;
  double half_;
};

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

void draw_door_symbol(Surface& on, const Style& style, const Door& door, PointF centre, int side) {
  const DoorSymbol symbol(on, door, centre, side);
  style.ink ? symbol.in_ink() : symbol.in_colour(style.palette);
  // A lock or a secret door has its own sign there, so the arrow stands beyond it.
  const bool beyond = door.kind == DoorKind::locked || door.kind == DoorKind::secret;
  const PointF tip = beyond ? PointF{centre.x + directions[side].x, centre.y + directions[side].y} : centre;
  if (door.one_way && on.pixel() < 0.3)
    DoorSymbol(on, door, tip, side)
        .arrow(style.ink ? Paint{black, white, thin_line} : Paint{white, black, 1.5 * thin_line});
}

void draw_marker_symbol(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre) {
  const bool key = marker.kind == key_marker;
  const double pixels = on.pixel() > 0 ? 1 / on.pixel() : 100;

  if (!key) badge.color = faded(badge.color, static_cast<float>(std::clamp((pixels - 2) / 3, 0.0, 1.0)));
  if (badge.color >> 24U == 0) return;
  if (is_terrain(marker)) return draw_terrain(on, style.ink, marker.kind, centre, badge.color);
  if (on.pixel() == 0) {
    const Color ink = style.ink ? black : mixed(badge.color, rgb(0), 0.35F);
    if (draw_furniture(on, marker.kind, centre, ink, white) ||
        draw_glyph(on, badge.icon, centre, 0.78, ink, white))
      return;
  }
  if (style.ink) return on.text(centre, badge.icon, {0.68, black, Face::icons});
  const double least = key ? (pixels >= 4 ? 8 : 3) : pixels >= 7 ? 5.4 : 0;
  on.badge(centre, badge, std::max(0.46, least * on.pixel()));
}

void draw_role_symbol(Surface& on, const Style& style, Badge badge, PointF centre, double size) {
  const Color ink = style.ink ? black : mixed(badge.color, rgb(0), 0.4F);
  if (on.pixel() > 0 || !draw_glyph(on, badge.icon, centre, size, ink, white))
    on.text(centre, badge.icon, {size, ink, Face::icons});
}

}  // namespace warren
