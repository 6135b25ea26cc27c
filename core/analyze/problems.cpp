#include "core/analyze/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/analyze/geometry.hpp"
#include "core/analyze/numbers.hpp"
#include "core/analyze/play_problems.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

void check_start(const Plan& plan, Problems& problems) {
  const std::vector<Id> starts =
      transformed(filtered(plan.rooms, [](const Room& room) { return room.role == role::start; }), &Room::id);
  if (starts.empty()) add_error(problems, "no_start", {}, "No room has the role start.");
  if (starts.size() > 1) {
    add_error(problems, "many_starts", {starts}, "{} rooms have the role start; a level has one.",
              starts.size());
  }
}

void check_stairs(const Layout& layout, Problems& problems) {
  const RoomNumbers numbers(layout);
  for (const Door& door : layout.doors) {
    if (door.to.door == 0 || !door.to.floor.empty()) continue;
    const Door* other = other_end(layout, door);
    if (other == nullptr) {
      add_error(problems, "stairs_lead_nowhere", {{door.rooms[0]}, door.at},
                "The stairs in {} are linked to stairs that do not lead back.",
                numbers.mention(door.rooms[0]));
      continue;
    }
    const std::string& here = find_item(layout.rooms, door.rooms[0])->node;
    const std::string& there = find_item(layout.rooms, other->rooms[0])->node;
    const auto forced = [&](const FlowEdge& edge) {
      return edge.from == here && edge.to == there && edge.kind != DoorKind::exit;
    };
    if (layout.recipe && std::ranges::any_of(layout.recipe->flow.edges, forced)) {
      add_warning(problems, "flow_not_planar", {{door.rooms[0], other->rooms[0]}, door.at},
                  "The flow cannot lie flat, so its edge from {} to {} is a pair of stairs.",
                  numbers.mention(door.rooms[0]), numbers.mention(other->rooms[0]));
    }
  }
}

void check_pins(const Layout& layout, Problems& problems) {
  const RoomNumbers numbers(layout);
  for (const Room& room : layout.rooms) {
    if (!room.pinned) continue;
    const auto report = [&](const char* code, const char* where) {
      add_warning(problems, code, {{room.id}}, "Pinned {} lies {}. Rerolls keep it there.",
                  numbers.mention(room.id), where);
    };
    if (layout.bounds && !inflated(*layout.bounds, -1).contains(bounds(room.rects))) {
      report("pin_outside_map", "outside the map");
    } else if (layout.lattice && room.kind == RoomKind::room && !on_lattice(*layout.lattice, room)) {
      report("pin_off_lattice", "off the grid that the other rooms lie on");
    }
  }
}

}  // namespace

std::vector<Problem> map_problems(const Layout& layout) {
  require_within_limits(layout);
  Problems problems = geometry_problems(layout);
  if (!has_item(problems, "overlap", &Problem::code)) {
    append_all(problems, narrow_places(layout, passage_width(layout)));
    append_all(problems, goals_out_of_reach(layout, passage_width(layout)));
  }
  check_start(layout, problems);
  const LevelPuzzle::Floor floor{.plan = &layout, .recipe = layout.recipe ? &*layout.recipe : nullptr};
  for (FloorProblem& found : play_problems(puzzle_of({floor}, descends(layout))))
    problems.push_back(std::move(found.problem));
  check_stairs(layout, problems);
  check_pins(layout, problems);
  return problems;
}

}  // namespace warren
