#include "core/generate/generators/flow/template_forms.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

struct SpotDoor {
  Rect tiles;
  Doorway spot;
};

/// How far a door lies behind the wall of a box.
int depth_in(Rect box, const SpotDoor& door) {
  return manhattan(corner(door.tiles), clamped(corner(door.tiles), ahead(box, door.spot.side)));
}

}  // namespace

TemplateForm template_form(const Stamp& stamp, int width, std::vector<std::string>& types) {
  constexpr int most_types = 64;
  std::vector<SpotDoor> doors;
  for (const Doorway& spot : stamp.spots) {
    const SpotDoor door{wall_span(spot.at, spot.side, width), spot};
    const auto is_floor = [&](Point p) { return contains(stamp.floor, p); };
    if (width > 1 && !(on_spots(stamp.spots, door.tiles) &&
                       all_tiles(ahead(door.tiles, opposite(spot.side), width), is_floor)))
      continue;
    if (const int depth = depth_in(stamp.extent, door); depth > 0) {
      // A lead keeps a wall from the floor, and from leads that run across it.
      const Rect lead = ahead(door.tiles, spot.side, depth + 2);
      const Rect walled = inflated(lead, 1);
      const auto crosses = [&](const SpotDoor& other) {
        return other.spot.side != spot.side &&
               overlap(walled, ahead(other.tiles, other.spot.side, depth_in(stamp.extent, other) + 2));
      };
      if (overlap(stamp.floor, walled) || std::ranges::any_of(doors, crosses)) continue;
    }
    doors.push_back(door);
  }
  // A lead needs a tile of floor between its two doors.
  Rect box = stamp.extent;
  for (const SpotDoor& door : doors) {
    if (depth_in(box, door) == 1) box = enclosing(box, ahead(box, door.spot.side, 2));
  }
  std::vector<packing::Slot> slots;
  for (const auto& [tiles, spot] : doors) {
    const SpotRule rule = rule_at(stamp, spot.at);
    if (!has_item(types, rule.type)) types.push_back(rule.type);
    slots.push_back({spot.side, spot.side % 2 == 0 ? tiles.x - box.x : tiles.y - box.y,
                     rule.way != SpotWay::out, rule.way != SpotWay::in,
                     std::min(place_with(types, rule.type), most_types - 1)});
  }
  return {box, {{box.w, box.h}, std::move(slots)}};
}

int door_capacity(const packing::Form& form, int width, bool (*counts)(const packing::Slot&)) {
  int doors = 0;
  const packing::Slot* last = nullptr;
  for (const packing::Slot& slot : form.slots) {
    if (!counts(slot) ||
        (last != nullptr && last->side == slot.side && std::abs(last->offset - slot.offset) <= width))
      continue;
    last = &slot;
    ++doors;
  }
  return doors;
}

Rect door_in_floor(const Shape& floor, Rect box, Rect door) {
  const int side = door.y < box.y ? 0 : door.x >= box.right() ? 1 : door.y >= box.bottom() ? 2 : 3;
  while (overlap(box, ahead(door, opposite(side))) && !overlap(floor, ahead(door, opposite(side))))
    door = ahead(door, opposite(side));
  return door;
}

}  // namespace warren
