#include "core/looks/symbols.hpp"

#include <algorithm>
#include <array>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/model/plan.hpp"
#include "core/model/tile_grid.hpp"

namespace warren {
namespace {

/// The tiles of one kind of ground.
class Area {
 public:
  void add(Point tile) {
    tiles_.set(tile, 1);
    list_.push_back(tile_rect(tile));
  }
  [[nodiscard]] bool has(Point tile) const { return tiles_[tile] != 0; }
  [[nodiscard]] const Shape& tiles() const { return list_; }

  [[nodiscard]] std::vector<Curve> shores() const {
    return transformed(outlines(list_, [&](Point p) { return has(p); }),
                       [](const Loop& loop) { return roughened(edges_of(loop), {}); });
  }

 private:
  Grid tiles_;
  Shape list_;
};

/// Water runs on through a doorway that has it on both sides, or that says so.
void flood_doorways(Area& water, const Plan& plan, const std::vector<int>& doors) {
  for (const int place : doors) {
    const Door& door = plan.doors[place];
    if (is_secret(door) || is_sealed(door.kind)) continue;
    const bool wet = has_flag(door.details, "water");
    const Point out = directions[side_of(plan, door)];
    for_each_tile(door_tiles(plan, door), [&](Point p) {
      if (wet || (water.has(p + out) && water.has(p - out))) water.add(p);
    });
  }
}

void draw_ripples(Surface& on, const Area& water, Color color) {
  constexpr double width = 0.035;
  std::vector<Curve> ripples;
  for (const Rect tile : water.tiles()) {
    Random dice = tile_dice(corner(tile));
    if (dice.below(5) > 1) continue;
    const double x = tile.x + 0.2 + dice.below(10) / 100.0;
    const double y = tile.y + 0.35 + dice.below(30) / 100.0;
    const auto at = [&](int i) { return PointF{x + 0.13 * i, y + (i % 2 == 0 ? 0.04 : -0.04)}; };
    if (on.pixel() == 0) ripples.push_back(transformed(std::array{0, 1, 2, 3, 4, 3, 2, 1}, at));
    for (int i = 0; on.pixel() > 0 && i < 4; ++i) on.line(at(i), at(i + 1), color, width);
  }
  // On paper all are one path, there and back, since a PDF repeats the walls' clip for each stroke.
  on.trace(ripples, color, width);
}

void draw_stones(Surface& on, const Area& rubble, Paint paint) {
  for (const Rect tile : rubble.tiles()) {
    Random dice = tile_dice(corner(tile));
    for (const PointF at : {PointF{0.3, 0.33}, PointF{0.72, 0.42}, PointF{0.46, 0.73}}) {
      const double size = 0.1 + dice.below(12) / 100.0;
      Curve corners{{-0.4, -1}, {0.8, -0.6}, {1, 0.4}, {0, 1}, {-1, 0.3}};
      for (PointF& point : corners) {
        const double reach = size * (0.75 + dice.below(50) / 100.0);
        point = {tile.x + at.x + point.x * reach, tile.y + at.y + point.y * reach};
      }
      on.polygon(corners, paint);
    }
  }
}

}  // namespace

std::vector<int> draw_terrain_areas(Surface& on, const Style& style, const Badges& badges, const Plan& plan,
                                    const std::vector<int>& markers, const std::vector<int>& doors) {
  Area water;
  Area pits;
  Area rocks;
  for (const int place : markers) {
    const Marker& marker = plan.markers[place];
    if (!is_terrain(marker) || has_body(marker)) continue;
    Area& area = marker.kind == "water" ? water : marker.kind == "pit" ? pits : rocks;
    for_each_tile(marker.footprint(), [&](Point tile) { area.add(tile); });
  }
  flood_doorways(water, plan, doors);
  // A rock by itself is a boulder.
  Area rubble;
  for (const Rect tile : rocks.tiles()) {
    if (std::ranges::any_of(directions, [&](Point step) { return rocks.has(corner(tile) + step); }))
      rubble.add(corner(tile));
  }
  const bool fine = on.pixel() < 0.1;
  const auto draw = [&](const Area& area, const char* kind, Color in_ink, float strength) {
    const Color color = badges.marker({.kind = kind}).color;
    const std::vector<Curve> shores = area.shores();
    on.area(shores, style.ink ? in_ink : faded(color, strength), nullptr);
    on.trace(shores, style.ink ? black : mixed(color, rgb(0), 0.3F), style.ink ? 0.05 : 0.07);
    return color;
  };
  const Color blue = draw(water, "water", faded(black, 0.12F), 0.85F);
  if (fine) draw_ripples(on, water, style.ink ? faded(black, 0.6F) : mixed(blue, white, 0.6F));
  draw(pits, "pit", rgb(0x55555A), 1);
  const Color stone = draw(rubble, "rock", rgb(0xEEEEF0), fine ? 0.4F : 1);
  if (fine) draw_stones(on, rubble, style.ink ? Paint{white, black, 0.04} : Paint{stone});

  std::vector<int> left = markers;
  std::erase_if(left, [&](int place) {
    const Marker& marker = plan.markers[place];
    return marker.kind == "water" || marker.kind == "pit" || (marker.kind == "rock" && rubble.has(marker.at));
  });
  return left;
}

}  // namespace warren
