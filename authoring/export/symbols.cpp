#include "authoring/export/symbols.hpp"

#include "authoring/looks/icons.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr double thin_line = 0.07;

void draw_badge(Pen& pen, const Style& style, Badge badge, PointF centre) {
  if (!style.ink) pen.circle(centre, 0.44).fill(badge.color);
  pen.text(centre, badge.icon, {style.ink ? 0.68 : 0.54, style.ink ? black : white, Face::icons});
}

void draw_terrain(Pen& pen, const Style& style, const Marker& marker, PointF at) {
  const Color color = marker_badge(marker).color;
  const auto finish = [&](Color inked) {
    style.ink ? pen.fill_and_stroke(inked, black, thin_line) : pen.fill(color);
  };
  if (marker.kind == "water") {
    pen.rect({at.x - 0.5, at.y - 0.5, 1, 1}).fill(style.ink ? faded(black, 0.1F) : color);
    for (const double y : {-0.18, 0.2})
      pen.line({at.x - 0.3 - y / 2, at.y + y}, {at.x + 0.2 - y / 2, at.y + y});
    pen.stroke(style.ink ? faded(black, 0.5F) : faded(white, 0.6F), 0.04, true);
  } else if (marker.kind == "pit") {
    pen.rect({at.x - 0.42, at.y - 0.42, 0.84, 0.84});
    finish(rgb(0x55555A));
  } else if (marker.kind == "pillar") {
    pen.circle(at, 0.28);
    finish(white);
  } else {
    std::vector<PointF> corners{{-0.1, -0.38}, {0.28, -0.28}, {0.4, 0.12},
                                {0.14, 0.38},  {-0.3, 0.3},   {-0.39, -0.1}};
    for (PointF& corner : corners) corner = {at.x + corner.x, at.y + corner.y};
    pen.polygon(corners);
    finish(rgb(0xD4D4D6));
  }
}

/// Centred on the origin, with its first room below it.
void draw_doorway(Pen& pen, const Style& style, DoorKind kind, int span, Id key) {
  const Palette& palette = style.palette;
  const double half = span / 2.0;
  const auto jambs = [&] {
    if (style.ink) pen.rect({-half, -0.12, 0.18, 0.24}).rect({half - 0.18, -0.12, 0.18, 0.24}).fill(black);
  };
  const auto leaf = [&](Color inked, Color coloured) {
    jambs();
    if (!style.ink) return pen.rect({-half, -0.3, 2 * half, 0.6}).fill(coloured);
    pen.rect({0.16 - half, -0.19, 2 * half - 0.32, 0.38}).fill_and_stroke(inked, black, thin_line);
  };
  switch (kind) {
    case DoorKind::open:
      break;
    case DoorKind::door:
      return leaf(white, palette.door);
    case DoorKind::locked:
      leaf(black, key_color(key));
      return pen.circle({}, 0.1).fill(white);
    case DoorKind::secret:
      if (style.ink) {
        pen.line({-half, 0}, {half, 0}).stroke(black, wall_line);
        return pen.circle({}, 0.34).fill(white);
      }
      return pen.rect({-half, -0.5, 2 * half, 1}).fill(mixed(palette.wall, secret_color, 0.8F));
    case DoorKind::exit:
      for (int step = 0; step < 4; ++step) {
        const double reach = half - 0.08 - 0.09 * step;
        pen.line({-reach, 0.42 - 0.24 * step}, {reach, 0.42 - 0.24 * step});
      }
      return pen.stroke(palette.ink, thin_line);
    case DoorKind::barred:
      for (int bar = 0; bar < 3 * span; ++bar) pen.circle({-half + (bar + 0.5) / 3, 0}, 0.09);
      return pen.fill(palette.ink);
    case DoorKind::sealed:
      pen.rect({0.16 - half, 0.12, 2 * half - 0.32, 0.38});
      return style.ink ? pen.fill_and_stroke(rgb(0xA8A8AC), black, thin_line)
                       : pen.fill(mixed(palette.wall, palette.door, 0.45F));
  }
}

}  // namespace

void draw_door_symbol(Pen& pen, const Style& style, const Door& door, PointF centre, int side) {
  pen.within(centre, 1, [&] { draw_doorway(pen, style, door.kind, door.span, door.key); }, side);
  if (door.kind == DoorKind::secret) pen.text(centre, "S", {0.72, style.ink ? black : white, Face::bold});
  if (door.kind == DoorKind::locked && !style.ink)
    draw_badge(pen, style, {icon::lock, key_color(door.key)}, centre);
}

void draw_marker_symbol(Pen& pen, const Style& style, const Marker& marker, PointF centre) {
  if (marker.kind == "water" || marker.kind == "pit" || marker.kind == "pillar" || marker.kind == "rock")
    return draw_terrain(pen, style, marker, centre);
  draw_badge(pen, style, marker_badge(marker), centre);
}

void draw_role_symbol(Pen& pen, const Style& style, Badge badge, PointF centre, double size) {
  pen.text(centre, badge.icon, {size, style.ink ? black : mixed(badge.color, rgb(0), 0.4F), Face::icons});
}

}  // namespace warren
