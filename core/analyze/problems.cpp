#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/analyze/furnishing.hpp"
#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/analyze/standing.hpp"
#include "core/model/fail.hpp"
#include "core/model/plan.hpp"
#include "core/model/shape.hpp"
#include "core/model/text.hpp"
#include "core/model/tile_map.hpp"
#include "core/model/values.hpp"
#include "warren/check.hpp"

namespace warren {
namespace {

using Problems = std::vector<Problem>;

void check_rooms(const Plan& plan, const TileMap& tiles, Problems& problems) {
  std::set<Id> overlapping;
  for (const auto& [first, second, at] : tiles.overlaps()) {
    overlapping.insert({first, second});
    problems.push_back(
        {"overlap",
         Severity::error,
         fmt::format("{} overlaps {}.", capitalized(mention(plan, second)), mention(plan, first)),
         {first, second},
         at});
  }
  for (const Room& room : plan.rooms) {
    if (room.rects.size() != 1 && pieces(room.rects).size() != 1) {
      problems.push_back({"room_in_pieces",
                          Severity::error,
                          fmt::format("The floor of {} is not one piece.", mention(room)),
                          {room.id}});
    }
    if (overlapping.contains(room.id)) continue;
    std::set<Id> touched;
    for (const Rect r : normalized(room.rects)) {
      for (const int side : {1, 2}) {
        for_each_tile(shifted(edge(r, side), directions[side]), [&](Point p) {
          const Id other = tiles.room(p);
          if (other == 0 || other == room.id || !touched.insert(other).second) return;
          problems.push_back(
              {"no_wall",
               Severity::error,
               fmt::format("There is no wall between {} and {}.", mention(room), mention(plan, other)),
               {room.id, other},
               p});
        });
      }
    }
  }
}

void check_doors_and_markers(const Plan& plan, const TileMap& tiles, Problems& problems) {
  for (const Door& door : plan.doors) {
    const auto fault = door_fault(plan, tiles, door);
    if (!fault) continue;
    std::vector<Id> rooms{door.rooms[0]};
    if (door.rooms[1] != 0) rooms.push_back(door.rooms[1]);
    problems.push_back({"bad_door", Severity::error,
                        fmt::format("Door {} at ({}, {}) {}.", door.id, door.at.x, door.at.y, *fault),
                        std::move(rooms), door.at});
  }
  for (const Marker& marker : plan.markers) {
    if (tiles.room(marker.at) != 0) continue;
    problems.push_back(
        {"marker_off_floor",
         Severity::error,
         fmt::format("Marker {} at ({}, {}) is not on any floor.", marker.id, marker.at.x, marker.at.y),
         {},
         marker.at});
  }
}

template <class Test>
std::vector<Id> rooms_where(const Plan& plan, Test test) {
  std::vector<Id> ids;
  for (std::size_t node = 0; node < plan.rooms.size(); ++node) {
    if (test(plan.rooms[node], node)) ids.push_back(plan.rooms[node].id);
  }
  return ids;
}

void check_reach(const Plan& plan, const RoomGraph& graph, const std::vector<int>& homes,
                 Problems& problems) {
  auto starts = rooms_where(plan, [](const Room& room, std::size_t) { return room.role == role::start; });
  if (starts.empty()) {
    problems.push_back({"no_start", Severity::error, "No room has the role start."});
    return;
  }
  if (starts.size() > 1) {
    problems.push_back({"many_starts", Severity::error,
                        fmt::format("{} rooms have the role start; a level has one.", starts.size()),
                        starts});
  }
  const Playthrough play = play_through(plan, graph, homes);
  auto cut_off = rooms_where(plan, [&](const Room&, std::size_t node) { return play.wave[node] < 0; });
  if (!cut_off.empty()) {
    const std::string others = cut_off.size() == 1 ? "" : fmt::format(" and {} more", cut_off.size() - 1);
    problems.push_back({"unreachable", Severity::error,
                        fmt::format("{}{} cannot be reached from the start.",
                                    capitalized(mention(plan, cut_off[0])), others),
                        cut_off});
  }
  std::ranges::move(lock_problems(plan, graph, homes, play), std::back_inserter(problems));
}

void check_rules(const Layout& layout, const RoomGraph& graph, Problems& problems) {
  for (Problem& problem : broken_rules(layout, graph, rules_of(layout.recipe->params))) {
    problem.message = without_marks(problem.message);
    problems.push_back(std::move(problem));
  }
}

void check_wishes(const Layout& layout, const Params& params, Problems& problems) {
  const Metrics metrics = measure(layout);
  const auto wish = [&](const char* key, int have) {
    const int asked = value_or(params, key, 0);
    if (have >= asked) return;
    problems.push_back({"wish_not_met", Severity::warning,
                        fmt::format("The layout has {} of {} {} asked for.", have, asked, key)});
  };
  wish("rooms", metrics.rooms);
  wish("loops", metrics.loops);
  wish("locks", metrics.locks);
}

void check_pins(const Layout& layout, Problems& problems) {
  for (const Room& room : layout.rooms) {
    if (!room.pinned) continue;
    const auto report = [&](const char* code, const char* where) {
      problems.push_back({code,
                          Severity::warning,
                          fmt::format("Pinned {} lies {}. Rerolls keep it there.", mention(room), where),
                          {room.id}});
    };
    if (layout.bounds && !inflated(*layout.bounds, -1).contains(bounds(room.rects))) {
      report("pin_outside_map", "outside the map");
    } else if (layout.lattice && room.kind == RoomKind::room && !on_lattice(*layout.lattice, room)) {
      report("pin_off_lattice", "off the lattice of cells");
    }
  }
}

}  // namespace

std::vector<Problem> find_problems(const Layout& layout) {
  Problems problems;
  require_within_limits(layout);
  const TileMap tiles(layout);
  const RoomGraph graph(layout);
  check_rooms(layout, tiles, problems);
  const bool floors_sound = problems.empty();
  check_doors_and_markers(layout, tiles, problems);
  const std::vector<int> homes = marker_nodes(layout);
  check_reach(layout, graph, homes, problems);
  // Rooms in a heap would each cost a walk over the whole map.
  if (floors_sound) std::ranges::move(furnishing_problems(layout, homes), std::back_inserter(problems));
  if (layout.recipe) {
    check_rules(layout, graph, problems);
    check_wishes(layout, layout.recipe->params, problems);
  }
  check_pins(layout, problems);
  if (graph.bosses().empty())
    problems.push_back({"no_boss", Severity::warning, "No room has the role boss."});
  std::ranges::stable_sort(problems, {}, &Problem::severity);
  return problems;
}

}  // namespace warren
