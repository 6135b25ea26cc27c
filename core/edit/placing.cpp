#include "core/edit/placing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <optional>
#include <utility>

#include "core/base/limits.hpp"
#include "core/edit/parts.hpp"
#include "core/model/footprints.hpp"

namespace warren {
namespace {

Marker centred_on(Marker marker, Point tile) {
  marker.at = tile - Point{(marker.size.x - 1) / 2, (marker.size.y - 1) / 2};
  return marker;
}

Marker turned_about(const Marker& marker, Rect box, Turn turn) {
  return carried_to(marker, turned_within(marker.footprint(), box, turn),
                    [&](Point p) { return turn.of(p); });
}

Marker facing_that_way(Marker marker, Facing facing) {
  marker.size = size_facing(size_facing(marker.size, marker.facing), facing);
  marker.facing = facing;
  return marker;
}

/// A thing with a front grows along that alone, and turns if the stroke runs the other way.
Marker stretched_over(Marker marker, Point from, Point to) {
  Rect box = spanning(from, clamped(to, inflated(tile_rect(from), limits::footprint - 1)));
  if (marker_facts(marker.kind).has_front) {
    const int side = front_side(marker.facing);
    const bool across = box.w >= box.h;
    if (across != (side % 2 == 0)) marker.facing = facing_to(across ? 2 : 1);
    box = across ? Rect{box.x, from.y, box.w, 1} : Rect{from.x, box.y, 1, box.h};
  }
  marker.at = corner(box);
  marker.size = {box.w, box.h};
  return marker;
}

std::vector<Marker> row_of(const Marker& sample, Point from, Point to, int gap) {
  const Point way = to - from;
  const bool across = std::abs(way.x) >= std::abs(way.y);
  const int length = across ? way.x : way.y;
  const int pitch = (across ? sample.size.x : sample.size.y) + gap;
  const Point step = (across ? Point{1, 0} : Point{0, 1}) * (length < 0 ? -pitch : pitch);
  std::vector<Marker> row;
  for (int i = 0; i <= std::abs(length) / pitch; ++i) row.push_back(centred_on(sample, from + step * i));
  return row;
}

/// An eighth of the ring is worked out, and the rest mirrors that.
std::vector<Marker> ring_of(const Marker& sample, Point centre, Point to, int gap) {
  const double radius = std::round(std::hypot(to.x - centre.x, to.y - centre.y));
  if (radius == 0) return {centred_on(sample, centre)};
  const Marker north = sample.facing == Facing::none ? sample : facing_that_way(sample, Facing::south);
  const int in_a_quarter =
      std::max(1, static_cast<int>(std::numbers::pi / 2 * radius / (north.size.x + gap)));
  std::vector<Marker> ring;
  for (int i = 0; 2 * i <= in_a_quarter; ++i) {
    const double angle = std::numbers::pi / 2 * i / in_a_quarter;
    const Point out{static_cast<int>(std::lrint(radius * std::sin(angle))),
                    -static_cast<int>(std::lrint(radius * std::cos(angle)))};
    const Marker first = centred_on(north, centre + out);
    for (int way = 0; way < 8; ++way) {
      // On an axis the mirrored ones are the same, and on a diagonal those that are turned by a quarter.
      if ((i == 0 && way >= 4) || (2 * i == in_a_quarter && way % 2 == 1)) continue;
      ring.push_back(turned_about(first, tile_rect(centre), {way % 4, way >= 4}));
    }
  }
  return ring;
}

void add_twins(std::vector<Marker>& markers, const Plan& plan, Turn mirror) {
  for (std::size_t i = 0, count = markers.size(); i < count; ++i) {
    const Room* room = room_at(plan, markers[i].at);
    if (room == nullptr) continue;
    Marker twin = turned_about(markers[i], bounds(room->rects), mirror);
    if (!collide(twin, markers[i])) markers.push_back(std::move(twin));
  }
}

Edit reshape_marker(Layout layout, const Marker& changed) {
  Marker& marker = item_or_fail(layout.markers, changed.id);
  if (marker == changed) return {std::move(layout)};
  const std::optional<Marker> fitted = with_space(layout, changed);
  if (!fitted)
    fail("There is no space here for the {} to take {}×{} tiles.", changed.kind, changed.size.x,
         changed.size.y);
  marker = *fitted;
  adopt_marker(layout, marker);
  return {std::move(layout)};
}

}  // namespace

Marker usual_marker(const std::string& kind, Facing facing, bool blocks) {
  const MarkerFacts facts = marker_facts(kind);
  return {.kind = kind,
          .blocks = blocks,
          .size = size_facing(facts.size, facing),
          .facing = facts.has_front ? facing : Facing::none};
}

std::vector<Marker> arranged(const Plan& plan, const Marker& sample, const std::vector<Point>& stroke,
                             const Placing& placing) {
  const Point from = stroke.front();
  const Point to = stroke.back();
  std::vector<Marker> markers;
  if (placing.arrangement == Arrangement::row) {
    markers = row_of(sample, from, to, placing.gap);
  } else if (placing.arrangement == Arrangement::ring) {
    markers = ring_of(sample, from, to, placing.gap);
  } else if (marker_facts(sample.kind).stretches && from != to) {
    markers = {stretched_over(sample, from, to)};
  } else {
    for (const Point tile : stroke) markers.push_back(centred_on(sample, tile));
  }
  if (placing.mirrored_x) add_twins(markers, plan, Turn::mirror_x);
  if (placing.mirrored_y) add_twins(markers, plan, Turn::mirror_y);
  return markers;
}

Edit set_marker_size(Layout layout, Id marker, Point size) {
  if (!Rect{1, 1, limits::footprint, limits::footprint}.contains(size))
    fail("A marker is from 1 to {} tiles a side, not {}×{}.", limits::footprint, size.x, size.y);
  Marker changed = item_or_fail(layout.markers, marker);
  changed.size = size;
  return reshape_marker(std::move(layout), changed);
}

Edit set_marker_facing(Layout layout, Id marker, Facing facing) {
  const Marker changed = facing_that_way(item_or_fail(layout.markers, marker), facing);
  return reshape_marker(std::move(layout), changed);
}

}  // namespace warren
