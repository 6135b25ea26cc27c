#include "authoring/looks/symbols.hpp"

#include <algorithm>

#include "authoring/looks/glyphs.hpp"
#include "authoring/looks/icons.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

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
