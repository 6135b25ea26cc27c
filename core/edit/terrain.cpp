#include "core/edit/terrain.hpp"

#include <algorithm>
#include <utility>

#include "core/edit/parts.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"

namespace warren {
namespace {

/// A pillar is terrain that stands on the ground.
bool is_ground(std::string_view kind) {
  return kind != "pillar" && marker_facts(kind).terrain;
}

/// For each of some tiles that is floor, the id of its room.
Grid rooms_under(const Plan& plan, const Shape& tiles) {
  const Rect box = intersection(bounds(tiles), floor_bounds(plan));
  if (box.empty()) fail("Terrain lies on the floor of a room or a corridor.");
  Grid owners(box);
  for (const Room& room : plan.rooms) {
    for (const Rect r : room.rects) owners.fill(intersection(r, box), room.id);
  }
  for (const Rect r : subtracted({box}, tiles)) owners.fill(r, 0);
  return owners;
}

/// Removes the markers on `owners` that pass a test, and protects their rooms as `protect_marker` does.
template <class Test>
std::size_t remove_markers_on(Plan& plan, const Grid& owners, Test goes) {
  return std::erase_if(plan.markers, [&](const Marker& marker) {
    Room* room = find_item(plan.rooms, owners[marker.at]);
    if (room == nullptr || !goes(marker)) return false;
    room->pinned = true;
    room->keeps_contents = room->keeps_contents || !marker.rule.empty();
    return true;
  });
}

}  // namespace

Edit paint_terrain(Layout layout, const Shape& tiles, std::string_view kind, bool blocks) {
  Grid owners = rooms_under(layout, tiles);
  const auto is_vacant = [&](Point tile) { return owners[tile] == 0; };
  if (all_tiles(owners.box(), is_vacant)) fail("Terrain lies on the floor of a room or a corridor.");
  for (const Marker& marker : layout.markers) {
    const bool same = marker.kind == kind && marker.blocks == blocks;
    const bool stays = same || !is_ground(marker.kind) || marker.details != Details{};
    // Water may be painted under a bridge.
    if (stays && overlap(marker.footprint(), owners.box()) && !marker_facts(marker.kind).flat)
      owners.fill(intersection(marker.footprint(), owners.box()), 0);
  }
  std::vector<Point> painted;
  for_each_tile(owners.box(), [&](Point tile) {
    if (!is_vacant(tile)) painted.push_back(tile);
  });
  if (painted.empty()) fail("These tiles have that terrain already, or something stands on them.");
  if (std::ssize(painted) > most_painted_tiles)
    fail("That is {} tiles, and one stroke paints at most {}.", painted.size(), most_painted_tiles);

  Id id = next_id(layout.markers);
  remove_markers_on(layout, owners, [](const Marker& marker) { return is_ground(marker.kind); });
  layout.markers.reserve(layout.markers.size() + painted.size());
  for (const Point tile : painted) {
    layout.markers.push_back({.id = id++, .kind = std::string(kind), .at = tile, .blocks = blocks});
    pin(layout, owners[tile]);
  }
  return {std::move(layout)};
}

Edit erase_terrain(Layout layout, const Shape& tiles, std::string_view kind) {
  const auto goes = [&](const Marker& marker) {
    return is_ground(kind) ? is_ground(marker.kind) : marker.kind == kind;
  };
  if (remove_markers_on(layout, rooms_under(layout, tiles), goes) == 0)
    fail("There is no {} here to erase.", is_ground(kind) ? "water, pit or rubble" : kind);
  return {std::move(layout)};
}

Shape fill_area(const Plan& plan, Point tile) {
  const Room* room = room_at(plan, tile);
  if (room == nullptr) return {};
  const Rect box = bounds(room->rects);
  std::string_view ground;
  for (const Marker& marker : plan.markers) {
    if (marker.at == tile && is_ground(marker.kind)) ground = marker.kind;
  }
  Grid alike(box);
  for (const Rect r : room->rects) alike.fill(r, ground.empty() ? unnumbered_tile : 0);
  for (const Marker& marker : plan.markers) {
    if (!box.contains(marker.at)) continue;
    if (ground.empty() ? is_ground(marker.kind) : marker.kind == ground)
      alike.set(marker.at, ground.empty() ? 0 : unnumbered_tile);
  }
  // Another room may lie within this room's box.
  for (const Rect r : subtracted({box}, room->rects)) alike.fill(r, 0);
  flood(alike, tile, 1);
  Shape rows;
  for_each_tile(box, [&](Point p) {
    if (alike[p] != 1) return;
    if (alike[p - Point{1, 0}] != 1) rows.push_back({p.x, p.y, 0, 1});
    ++rows.back().w;
  });
  return normalized(rows);
}

}  // namespace warren
