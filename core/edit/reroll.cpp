#include "core/edit/reroll.hpp"

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/limits.hpp"
#include "core/edit/parts.hpp"
#include "core/generate/pins/pins.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/things.hpp"
#include "warren/generate.hpp"

namespace warren {

std::vector<Id> rooms_within(const Layout& layout, Rect area) {
  std::vector<Id> rooms;
  for (const Room& room : layout.rooms) {
    if (!room.pinned && area.contains(bounds(room.rects))) rooms.push_back(room.id);
  }
  return rooms;
}

bool has_same_rooms(const Layout& a, const Layout& b) {
  return std::ranges::equal(a.rooms, b.rooms, [&](const Room& one, const Room& other) {
    return shifted(bounds(one.rects), b.origin - a.origin) == bounds(other.rects);
  });
}

Pins joined_pins(Pins keep, const Layout& level) {
  std::vector<Id> others = pinned_rooms(level);
  std::erase_if(others, [&](Id id) {
    return std::ranges::count(keep.rooms, find_item(level.rooms, id)->rects, &Room::rects) > 0;
  });
  Pins more = reaching({excerpt(level, others)}, level);
  const auto after = [](Id first) { return [first](Id& id) { id += id == 0 ? 0 : first - 1; }; };
  const auto renumber_room = after(next_id(keep.rooms));
  const auto renumber_door = after(next_id(keep.doors));
  const auto renumber_marker = after(next_id(keep.markers));
  for (Room& room : more.rooms) {
    renumber_room(room.id);
    if (std::ranges::count(keep.rooms, room.number, &Room::number) > 0) room.number = 0;
    keep.rooms.push_back(room);
  }
  for (Door& door : more.doors) {
    renumber_door(door.id);
    if (door.to.floor.empty()) renumber_door(door.to.door);
    std::ranges::for_each(door.rooms, renumber_room);
    keep.doors.push_back(door);
  }
  for (Marker& marker : more.markers) {
    renumber_marker(marker.id);
    keep.markers.push_back(marker);
  }
  for (PinAccess& access : more.reach) {
    renumber_room(access.room);
    keep.reach.push_back(access);
  }
  for (const std::string& thing : more.used_up) set_listed(keep.used_up, thing);
  for (const std::string& thing : more.brought) add_thing(keep.brought, thing);
  if (!level.no_build.empty()) keep.no_build = united(keep.no_build, level.no_build);
  return keep;
}

Layout reroll_part(const Layout& layout, const std::vector<Id>& rooms, Rect area, int variation,
                   Progress* progress) {
  if (!layout.recipe) fail("This map has no generator to reroll it with.");
  const RoomGraph graph(layout);
  const auto replaced = [&](int node) {
    return !layout.rooms[node].pinned && std::ranges::binary_search(rooms, layout.rooms[node].id);
  };
  std::vector<Id> kept;
  Patch patch{intersection(area, {area.x, area.y, limits::side, limits::side}), 0, variation};
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = layout.rooms[node];
    const auto links = graph.links(node);
    // A corridor between a replaced room and one other place would be left as a stub.
    const bool way_in = !graph.is_room(node) && !room.pinned && links.size() <= 2 &&
                        std::ranges::any_of(links, replaced, &RoomGraph::Link::node);
    if (!replaced(node) && !way_in) kept.push_back(room.id);
    if (replaced(node) && graph.is_room(node)) ++patch.rooms;
  }
  if (patch.rooms == 0) fail("There is no room to reroll there. Pinned rooms stay; release them first.");
  Recipe recipe = *layout.recipe;
  replace_pins(recipe, reaching({excerpt(layout, kept), patch}, layout));
  recipe.keep.no_build = layout.no_build;
  try {
    return with_generated(layout, generate(recipe, {progress}));
  } catch (const Error& error) {
    if (error.code() == code::bad_pins) refuse_by_number(layout, recipe);
    throw;
  }
}

}  // namespace warren
