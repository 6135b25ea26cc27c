// Markers that take several tiles, or that face some way.
#pragma once

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/marker_kinds.hpp"

namespace warren {

/// The marker in a new footprint, after a turn or a mirroring. `turn` gives where a direction then points.
template <class TurnDirection>
Marker carried_to(Marker marker, Rect footprint, TurnDirection turn) {
  marker.at = corner(footprint);
  marker.size = {footprint.w, footprint.h};
  marker.offset = turn(marker.offset);
  const Point front = directions[front_side(marker.facing)];
  if (turn(front) != front && (marker.facing != Facing::none || marker_facts(marker.kind).has_front))
    marker.facing =
        facing_to(static_cast<int>(std::ranges::find(directions, turn(front)) - directions.begin()));
  return marker;
}

/// Whether a marker of a kind, at its usual size, changes when it is turned.
constexpr bool can_turn(std::string_view kind) {
  const MarkerFacts facts = marker_facts(kind);
  return facts.has_front || facts.size.x != facts.size.y;
}

/// Whether a marker keeps furniture off its tiles. A key or an enemy does not.
inline bool takes_floor(const Marker& marker) {
  const MarkerFacts facts = marker_facts(marker.kind);
  return facts.furniture || facts.blocks_sight || marker.size != Point{1, 1};
}

/// Whether two markers want the same floor. Things may stand on a rug, and a bridge may lie over water.
inline bool collide(const Marker& a, const Marker& b) {
  return overlap(a.footprint(), b.footprint()) && marker_facts(a.kind).flat == marker_facts(b.kind).flat;
}

/// Whether all of a footprint is the floor of one room.
inline bool stands_on(const Shape& floor, Rect footprint) {
  return all_tiles(footprint, [&](Point tile) { return contains(floor, tile); });
}

}  // namespace warren
