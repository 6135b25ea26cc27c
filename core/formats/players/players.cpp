#include "core/formats/players/players.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/citations.hpp"
#include "core/floors/stairs.hpp"
#include "core/furnish/catalog.hpp"
#include "core/looks/looks.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "warren/tiles.hpp"

namespace warren {
namespace {

/// Copies only what players may be told, so that a member which is new to `Layout` or `Room` stays out.
Layout told_to_players(const Layout& layout) {
  const auto told = [](const Details& details) {
    return Details{.name = details.name, .properties = details.properties};
  };
  Layout shown;
  shown.lattice = layout.lattice;
  shown.origin = layout.origin;
  shown.name = layout.name;
  shown.labels = filtered(layout.labels, &Label::visible);
  // The recipe stays out, so a tileset that comes from its theme has to be named.
  if (layout.tileset || tileset_of(layout) != own_tileset()) shown.tileset = tileset_of(layout);
  for (const Room& room : layout.rooms) {
    shown.rooms.push_back(
        {room.id, room.kind, room.rects, room.role, false, told(room.details), "", room.number});
    shown.rooms.back().shape = room.shape;
    shown.rooms.back().purpose = room.purpose;
  }
  for (Door door : layout.doors) {
    // Locks go, because their keys are markers, which players are not given.
    if (needs_key(door.kind)) door.kind = DoorKind::door;
    door.needs.clear();
    door.details = told(door.details);
    shown.doors.push_back(std::move(door));
  }
  return shown;
}

/// The kinds that are not on show go too, since each kind takes a colour away from the others.
void show_visible_markers(const Layout& from, Layout& shown) {
  std::set<const MarkerKind*> kinds;
  for (const Marker& marker : from.markers) {
    if (players_see(marker)) kinds.insert(find_kind(from, shown.markers.emplace_back(marker).kind));
  }
  std::ranges::copy_if(from.marker_kinds, std::back_inserter(shown.marker_kinds),
                       [&](const MarkerKind& kind) { return kinds.contains(&kind); });
}

/// Swaps fixed numbers so that the hidden rooms have the highest.
Layout with_hidden_numbered_last(Layout layout, const std::set<Id>& hidden) {
  std::vector<Room*> rooms;
  std::vector<int> numbers;
  for (Room& room : layout.rooms) {
    if (room.kind == RoomKind::room && room.number > 0) numbers.push_back(rooms.emplace_back(&room)->number);
  }
  std::ranges::sort(numbers);
  std::ranges::stable_sort(
      rooms, {}, [&](const Room* room) { return std::pair(hidden.contains(room->id), room->number); });
  for (std::size_t i = 0; i < rooms.size(); ++i) rooms[i]->number = numbers[i];
  return layout;
}

}  // namespace

Layout for_players(const Layout& layout, const std::set<Id>& hidden) {
  const Layout known = without_secrets(with_hidden_numbered_last(layout, hidden), hidden);
  Layout shown = told_to_players(known);
  for (const Marker& marker : known.markers) {
    const bool furnishes = is_furniture(marker.kind) || is_terrain(marker) || marker.rule == purpose_rule;
    if (!furnishes || !players_see(marker)) continue;
    // Numbered anew, since a gap would tell of a marker that was left out.
    shown.markers.push_back({.id = next_id(shown.markers),
                             .kind = marker.kind,
                             .at = marker.at,
                             .blocks = marker.blocks,
                             .offset = marker.offset,
                             .size = marker.size,
                             .facing = marker.facing});
  }
  return shown;
}

Layout for_players_picture(const Layout& layout, const std::set<Id>& hidden, bool names) {
  const Layout known = without_secrets(with_hidden_numbered_last(layout, hidden), hidden);
  Layout shown = without_hints(told_to_players(known));
  show_visible_markers(known, shown);
  for (Marker& marker : shown.markers) {
    marker.details = {.name = names ? marker.details.name : ""};
    marker.gives.clear();
  }
  if (names) return shown;
  shown.name.clear();
  for (Room& room : shown.rooms) room.details.name.clear();
  for (Door& door : shown.doors) door.details.name.clear();
  return shown;
}

Layout for_table_picture(const Layout& layout) {
  Layout shown = for_players_picture(layout, {}, false);
  // Stairs to another floor keep their link, or they would be drawn as an entrance.
  for (Door& door : shown.doors) door.to = door.to.floor.empty() ? StairsEnd() : door.to;
  return shown;
}

Layout without_hints(Layout layout) {
  for (Room& room : layout.rooms) {
    room.role.clear();
    room.purpose.clear();
  }
  for (Door& door : layout.doors) door.one_way = door.shortcut = door.arrival_only = false;
  return layout;
}

Project floors_for_players(Project project, const std::set<int>& secret_floors) {
  project.recipe.reset();
  project.ramps.clear();
  project.unknown.clear();
  project.introduction.clear();
  for (int floor = project.size() - 1; floor >= 0; --floor) {
    if (secret_floors.contains(floor)) project.floors.erase(project.floors.begin() + floor);
  }
  for (int floor = 0; floor < project.size(); ++floor) {
    project.floors[floor].overrides = {};
    change_floor(project, floor, [&](Layout& layout) {
      for (Door& door : layout.doors) {
        if (!door.to.floor.empty() && !far_end(project, floor, door)) door.to = {};
      }
    });
  }
  return project;
}

Project with_ids_in_a_row(Project project) {
  const Project old = project;
  for (int floor = 0; floor < project.size(); ++floor) {
    project.floors[floor].id = std::to_string(floor + 1);
    change_floor(project, floor, [&](Layout& layout) {
      for (Door& door : layout.doors) {
        for (Id& room : door.rooms) room = index_of(old[floor].rooms, room) + 1;
        const int other = door.to.floor.empty() ? floor : floor_index(old, door.to.floor);
        if (other >= 0)
          door.to = {index_of(old[other].doors, door.to.door) + 1,
                     other == floor ? "" : std::to_string(other + 1)};
      }
      const auto count_off = [](auto& items) {
        for (Id id = 0; auto& item : items) item.id = ++id;
      };
      count_off(layout.rooms);
      count_off(layout.doors);
    });
  }
  return project;
}

Edit number_for_print(const Layout& layout, const std::set<Id>& hidden, bool outward,
                      const std::set<std::int64_t>& cited) {
  Edit edit{outward ? number_outward(layout).layout : layout};
  const Layout before = edit.layout;
  const RoomNumbers old(before);
  edit.layout = with_hidden_numbered_last(before, hidden);
  Layout known = without_secrets(before, hidden);
  if (outward) known = number_outward(std::move(known)).layout;
  const RoomNumbers among_known(known);

  std::set<int> taken;
  std::vector<Room*> counted;
  for (Room& room : edit.layout.rooms) {
    if (room.kind == RoomKind::room && (outward || room.number <= 0 || !taken.insert(room.number).second))
      counted.push_back(&room);
  }
  std::ranges::stable_sort(counted, {}, [&](const Room* room) {
    return hidden.contains(room->id) ? std::pair(1, old[room->id]) : std::pair(0, among_known[room->id]);
  });
  for (int number = 1; Room * room : counted) {
    while (taken.contains(number)) ++number;
    room->number = number++;
  }
  const RoomNumbers shown(layout);
  bool moved = false;
  for (const Room& room : edit.layout.rooms) {
    if (room.kind != RoomKind::room || room.number == shown[room.id]) continue;
    moved = true;
    if (!cited.contains(shown[room.id])) continue;
    if (outward) return {edit.layout, {}, outdated_citations(layout, edit.layout, cited)};
    edit = {layout,
            {},
            fmt::format("A note names room {}, so the master's map keeps the editor's numbers. Some differ "
                        "from the players' map, which shows no gap where a hidden room is. To match them, "
                        "give the hidden rooms the last numbers.",
                        shown[room.id])};
    fix_numbers(edit.layout);
    return edit;
  }
  if (moved && !outward)
    edit.caveat =
        "Some rooms have other numbers than in the editor, so that the players' map shows no gap where "
        "a hidden room is.";
  return edit;
}

}  // namespace warren
