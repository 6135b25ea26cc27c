// Rotating and mirroring the selection where it lies.
#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/footprints.hpp"
#include "core/templates/placed.hpp"
#include "core/templates/spots.hpp"

namespace warren {
namespace {

const char* participle_of(Turn turn) {
  return turn.mirrored ? "mirrored" : "rotated";
}

/// Whether a turn within `box` would put each marker where one like it stands now.
bool markers_are_symmetric(const std::vector<Marker>& markers, Rect box, Turn turn) {
  const auto looks = [&](Turn how) {
    std::set<std::tuple<std::array<int, 7>, std::string_view, std::string_view, bool>> all;
    for (const Marker& marker : markers) {
      const Marker to =
          carried_to(marker, turned_within(marker.footprint(), box, how), [&](Point p) { return how.of(p); });
      all.emplace(
          std::array{to.at.x, to.at.y, to.size.x, to.size.y, to.offset.x, to.offset.y, front_side(to.facing)},
          marker.kind, marker.details.name, marker.blocks);
    }
    return all;
  };
  return looks(turn) == looks(Turn::none);
}

/// The same for rooms, with their door spots, the doors that they carry and their markers.
bool rooms_are_symmetric(const Layout& part, Turn turn) {
  const Rect box = floor_bounds(part);
  const auto symmetric = [&](const Shape& shape) {
    return normalized(shape) ==
           normalized(transformed(shape, [&](Rect r) { return turned_within(r, box, turn); }));
  };
  const auto room_stays = [&](const Room& room) {
    return symmetric(room.rects) && symmetric(transformed(room.spots, tile_rect));
  };
  const auto door_stays = [&](const Door& door) { return symmetric({door_tiles(part, door)}); };
  return std::ranges::all_of(part.rooms, room_stays) && std::ranges::all_of(part.doors, door_stays) &&
         markers_are_symmetric(part.markers, box, turn);
}

/// The steps aside, shortest first, after which the turned `part` of a layout touches no other room.
/// The corridors that lead to it do not count, since they are routed anew.
std::vector<Point> steps_to_free_space(const Plan& plan, const Plan& part, Turn turn) {
  constexpr int longest_step = 12;
  const Rect box = floor_bounds(part);
  std::set<Id> yielding;
  for (const Door& door : plan.doors) {
    for (const Id id : door.rooms) {
      const Room* room = find_item(plan.rooms, id);
      if (room != nullptr && room->kind == RoomKind::corridor && index_of(part.rooms, beyond(door, id)) >= 0)
        yielding.insert(id);
    }
  }
  Shape floor;
  for (const Room& room : part.rooms) {
    for (const Rect r : room.rects) floor.push_back(inflated(turned_within(r, box, turn), 1));
  }
  const int reach = std::min(longest_step, std::max(box.w, box.h) / 2 + 1);
  const Rect near = inflated(bounds(floor), reach);
  Shape others;
  for (const Room& room : plan.rooms) {
    if (index_of(part.rooms, room.id) < 0 && !yielding.contains(room.id) && overlap(room.rects, near))
      append_all(others, room.rects);
  }
  std::vector<Point> steps;
  for_each_tile(inflated(tile_rect({}), reach), [&](Point step) {
    if (step != Point{} &&
        std::ranges::none_of(floor, [&](Rect r) { return overlap(others, shifted(r, step)); }))
      steps.push_back(step);
  });
  std::ranges::stable_sort(steps, {}, [](Point step) { return manhattan(step, {}); });
  return steps;
}

Edit turn_rooms(const Layout& layout, const Selection& items, Turn turn) {
  constexpr std::size_t most_tries = 12;
  const Layout part = copy_items(layout, items);
  const std::string subject =
      items.rooms.size() == 1 ? capitalized(mention(layout, items.rooms[0])) : "The selection";
  const auto is_painted = [&](const Room& room) {
    const Template* original = template_of(layout, room);
    return original != nullptr && original->painting && room.placed;
  };
  if (std::ranges::none_of(part.rooms, is_painted) && rooms_are_symmetric(part, turn)) {
    fail_with(code::looks_the_same, "{} looks the same when {}. Doors stay with the rooms that they lead to.",
              subject, participle_of(turn));
  }
  std::optional<Edit> with_losses;
  std::string obstacle;
  std::vector<Point> steps = steps_to_free_space(layout, part, turn);
  steps.insert(steps.begin(), Point{});
  steps.resize(std::min(steps.size(), most_tries));
  for (const Point step : steps) {
    try {
      Edit made = move_items(layout, items, step, turn);
      const bool whole = made.caveat.empty();
      if (step != Point{}) {
        made.caveat = trimmed(fmt::format("{} had to move by {} to fit. {}", subject,
                                          counted(manhattan(step, {}), "tile"), made.caveat));
      }
      if (whole) return made;
      if (!with_losses) with_losses = std::move(made);
    } catch (const Error& error) {
      if (obstacle.empty()) obstacle = error.what();
    }
  }
  if (with_losses) return std::move(*with_losses);
  fail_with(code::room_in_the_way, "{} has no space to be {}. {} You can also turn it while you drag it.",
            subject, participle_of(turn), obstacle);
}

/// A door lies along its wall, so all that can turn is the direction of a one-way door.
Edit reverse_doors(Layout layout, const std::vector<Id>& doors) {
  bool any = false;
  for (const Id id : doors) {
    const Door door = item_or_fail(layout.doors, id);
    if (!door.one_way || door.rooms[1] == 0) continue;
    const Id from = door.rooms[1];
    const auto reverse = door.shortcut ? set_shortcut : set_one_way;
    layout = reverse(std::move(layout), id, from).layout;
    any = true;
  }
  if (!any) {
    fail_with(
        code::looks_the_same,
        "A door lies along its wall, and only a one-way door can be turned round. Drag a door to move it.");
  }
  return {std::move(layout)};
}

}  // namespace

Rect turned_within(Rect r, Rect box, Turn turn) {
  const bool half = turn.quarters >= 2;
  if (turn.mirrored != half) r.x = box.x + box.right() - r.right();
  if (half) r.y = box.y + box.bottom() - r.bottom();
  if (turn.quarters % 2 == 0) return r;
  const int excess = (box.w - box.h) / 2;
  return {box.x + excess + box.bottom() - r.bottom(), box.y - excess + r.x - box.x, r.h, r.w};
}

Edit turn_items(Layout layout, const Selection& items, Turn turn) {
  if (!items.rooms.empty()) return turn_rooms(layout, items, turn);
  if (items.empty())
    fail("Nothing is selected. Click the room, markers or door to be {}.", participle_of(turn));
  if (items.markers.empty()) return reverse_doors(std::move(layout), items.doors);
  const Selection markers{.markers = items.markers};
  if (markers_are_symmetric(copy_items(layout, markers).markers, selection_bounds(layout, markers), turn)) {
    fail_with(code::looks_the_same, "{} the same when {}.",
              items.markers.size() == 1 ? "This marker looks" : "These markers look", participle_of(turn));
  }
  if (items.markers.size() > 1) return move_items(std::move(layout), markers, {}, turn);
  // One piece turns where it stands, and gives way to a wall or a neighbour.
  Marker& marker = item_or_fail(layout.markers, items.markers[0]);
  const Rect box = turned_within(marker.footprint(), marker.footprint(), turn);
  const auto fitted = with_space(layout, carried_to(marker, {marker.at.x, marker.at.y, box.w, box.h},
                                                    [&](Point p) { return turn.of(p); }));
  if (!fitted)
    fail("The {} has no space to be {}. You can also turn it while you drag it.", marker.kind,
         participle_of(turn));
  marker = *fitted;
  adopt_marker(layout, marker);
  return {std::move(layout)};
}

}  // namespace warren
