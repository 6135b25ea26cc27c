// How markers other than furniture look, and the symbols of roles. `core/model/marker_kinds.hpp` has what
// each does.
#include <algorithm>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/looks/drawn_icons.hpp"
#include "core/looks/furniture.hpp"
#include "core/looks/furniture_builder.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/print_marks.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

struct MarkerLooks {
  std::string_view name;
  Badge badge;
  std::vector<MarkerBox> boxes;
};

const MarkerLooks& looks_of(std::string_view kind) {
  // clang-format off
  static const std::vector<MarkerLooks> all{
      {"key", {icon::key, rgb(0xEBB915)},
       {{0.025F, 0.025F, 0.35F, 0.7F}, {0.09F, 0.035F, 0.7F, 0.86F}, {0.08F, 0.02F, 0.38F, 0.46F}}},
      {"item", {icon::gem, rgb(0x1CA3D1)}, {{0.2F, 0.2F, 0, 0.35F, 0.5F}, {0.11F, 0.11F, 0.5F, 0.72F}}},
      {"lever", {icon::lever, rgb(0xD8404A)},
       {{0.22F, 0.14F, 0, 0.16F, 0.6F}, {0.025F, 0.025F, 0.16F, 0.7F, 0.4F}, {0.06F, 0.06F, 0.7F, 0.82F}}},
      {"chest", {icon::chest, rgb(0xF0842E)}, {{0.34F, 0.24F, 0, 0.3F, 0.45F}, {0.36F, 0.26F, 0.3F, 0.46F, 0.15F}}},
      {"enemy", {icon::skull, rgb(0xE5484D)},
       {{0.13F, 0.09F, 0, 0.35F, 0.4F}, {0.22F, 0.12F, 0.35F, 0.75F, 0.1F}, {0.1F, 0.1F, 0.77F, 0.97F}}},
      {"light", {icon::torch, rgb(0xEBB915)}},
      {"note", {icon::note, rgb(0x4690F0)}},
      {"rock", {icon::cube, rgb(0x7D7668)}, {{0.46F, 0.44F, 0, 0.36F, 0.1F}, {0.3F, 0.33F, 0.36F, 0.58F}}},
      {"pit", {icon::block, rgb(0x33363F)}, {{0.5F, 0.5F, 0, 0.02F, 0.85F}}},
      {"water", {icon::drop, rgb(0x6FB4E8)}, {{0.5F, 0.5F, 0, 0.02F}}},
      {"trap", {icon::trap, rgb(0xC2378A)}},
      {"enemy slot", {icon::skull, rgb(0xE5484D)}},
      {"trap slot", {icon::trap, rgb(0xC2378A)}},
      {"treasure slot", {icon::chest, rgb(0xF0842E)}},
  };
  // clang-format on
  static const MarkerLooks none{};
  const auto found = std::ranges::find(all, drawn_as(kind), &MarkerLooks::name);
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
  } else {
    on.polygon(
        corners({{-0.12, -0.45}, {0.33, -0.33}, {0.47, 0.14}, {0.16, 0.45}, {-0.35, 0.35}, {-0.46, -0.12}}),
        ink ? inked(rgb(0xD4D4D6)) : Paint{color});
  }
}

/// A kind with no drawing: a neutral shape with the kind's name, or its initial where that is all that fits.
void draw_unknown(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre) {
  const std::string name = capitalized(std::string(first_bytes(marker.kind, 16)));
  const auto legible = [&](double size) { return size >= 8 * on.pixel(); };
  const double fitting = std::min(0.45, (marker.size.x - 0.3) / (0.6 * static_cast<double>(name.size())));
  if (fitting >= 0.25 && legible(fitting) && marker.size != Point{1, 1})
    return on.text(centre, name, {fitting, black});
  if (on.pixel() > 0) {
    on.badge(centre, badge, badge_radius(marker, on.pixel()));
  } else {
    // The ring tells an initial from the letter of a door.
    on.circle(centre, 0.4, style.ink ? inked(white) : Paint{badge.color});
    on.text(centre, badge.icon, {0.5, style.ink ? black : white, Face::bold});
  }
  if (legible(0.28)) on.text({centre.x, centre.y + 0.64}, name, {0.28, style.palette.ink});
}

/// The dashed outline of a badge, large enough to show around the stock that stands on it. Paper has no
/// slots.
void draw_slot(Surface& on, Badge badge, PointF centre, double radius) {
  constexpr int dashes = 8;
  if (on.pixel() == 0) return;
  const double reach = radius + 2 * on.pixel();
  for (int dash = 0; dash < dashes; ++dash) {
    on.line(toward(1.0 * dash / dashes, reach, centre), toward((dash + 0.6) / dashes, reach, centre),
            faded(badge.color, 0.8F), std::max(0.05, on.pixel()));
  }
  if (on.pixel() < 0.1)
    paint_icon(on, centre, badge.icon, radius * 1.15, {mixed(badge.color, white, 0.5F), white});
}

}  // namespace

Badge usual_marker_badge(std::string_view kind) {
  return has_parts(kind) ? Badge{"", furniture_color(kind)} : looks_of(lowercase(kind)).badge;
}

std::vector<MarkerBox> boxes_of(const Marker& marker) {
  if (is_slot(marker)) return {};
  if (const auto& own = looks_of(marker.kind).boxes; !own.empty()) return own;
  return {marker.blocks ? MarkerBox{0.44F, 0.44F, 0, 0.8F} : MarkerBox{0.16F, 0.16F, 0, 0.45F}};
}

void draw_marker_symbol(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre) {
  const double pixels = on.pixel() > 0 ? 1 / on.pixel() : 100;
  if (!stands_out(marker))
    badge.color = faded(badge.color, static_cast<float>(std::clamp((pixels - 2) / 3, 0.0, 1.0)));
  if (badge.color >> 24U == 0 || *badge.icon == 0) return;
  if (is_slot(marker)) return draw_slot(on, badge, centre, badge_radius(marker, on.pixel()));
  if (on.pixel() == 0 && draw_print_mark(on, style, marker, badge, centre)) return;
  if (is_terrain(marker)) {
    const RectF box = marker_box(marker, centre);
    return for_each_tile({0, 0, marker.size.x, marker.size.y}, [&](Point p) {
      draw_terrain(on, style.ink, marker.kind, {box.x + p.x + 0.5, box.y + p.y + 0.5}, badge.color);
    });
  }
  if (on.pixel() == 0 && is_drawn_icon(badge.icon)) {
    const Color ink = style.ink ? black : mixed(badge.color, rgb(0), 0.35F);
    return paint_icon(on, centre, badge.icon, 0.84, {ink, white, true});
  }
  if (std::string_view(badge.icon).size() == 1) return draw_unknown(on, style, marker, badge, centre);
  if (style.ink) return paint_icon(on, centre, badge.icon, 0.68, {black, white, true});
  on.badge(centre, badge, badge_radius(marker, on.pixel()));
}

RectF marker_box(const Marker& marker, PointF centre) {
  return {centre.x - marker.size.x / 2.0, centre.y - marker.size.y / 2.0, 1.0 * marker.size.x,
          1.0 * marker.size.y};
}

double badge_radius(const Marker& marker, double pixel) {
  if (is_terrain(marker)) return 0.5;
  const double least = stands_out(marker) ? (pixel <= 1.0 / 4 ? 8 : 3) : pixel <= 1.0 / 7 ? 5.4 : 0;
  return std::max(0.46, least * pixel);
}

void draw_role_symbol(Surface& on, const Style& style, Badge badge, PointF centre, double size) {
  paint_icon(on, centre, badge.icon, size,
             {style.ink ? black : mixed(badge.color, rgb(0), 0.4F), white, true});
}

}  // namespace warren
