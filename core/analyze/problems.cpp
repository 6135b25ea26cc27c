#include "core/analyze/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/analyze/geometry.hpp"
#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

template <class Test>
std::vector<Id> rooms_where(const Plan& plan, Test test) {
  std::vector<Id> ids;
  for (std::size_t node = 0; node < plan.rooms.size(); ++node) {
    if (test(plan.rooms[node], node)) ids.push_back(plan.rooms[node].id);
  }
  return ids;
}

void check_reach(const Plan& plan, const RoomGraph& graph, const std::vector<int>& homes,
                 std::vector<int> arrivals, Problems& problems) {
  auto starts = rooms_where(plan, [](const Room& room, std::size_t) { return room.role == role::start; });
  if (starts.empty()) {
    add_error(problems, "no_start", {}, "No room has the role start.");
    return;
  }
  if (starts.size() > 1) {
    add_error(problems, "many_starts", {starts}, "{} rooms have the role start; a level has one.",
              starts.size());
  }
  arrivals.push_back(graph.start());
  const UnlockOrder unlocked = unlock_order(plan, graph, homes, {.from = std::move(arrivals)});
  auto cut_off = rooms_where(plan, [&](const Room&, std::size_t node) { return unlocked.wave[node] < 0; });
  if (!cut_off.empty()) {
    const std::string others = cut_off.size() == 1 ? "" : fmt::format(" and {} more", cut_off.size() - 1);
    add_error(problems, "unreachable", {cut_off}, "{}{} cannot be reached from the start.",
              capitalized(mention(plan, cut_off[0])), others);
  }
  append_all(problems, lock_problems(plan, graph, homes, unlocked));
  const RoomNumbers numbers(plan);
  for (int node : find_traps(plan, graph, homes)) {
    // A corridor is named by the room that it leads to.
    const auto links = graph.links(node);
    if (!graph.is_room(node) && links.size() == 2) node = links[links[0].only_in ? 1 : 0].node;
    add_error(problems, "trap", {{plan.rooms[node].id}},
              "A player who takes the one-way door into {} may be unable to finish the level.",
              numbers.mention(plan.rooms[node].id));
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

std::vector<Problem> map_problems(const Layout& layout, const std::vector<int>& arrivals) {
  require_within_limits(layout);
  Problems problems = geometry_problems(layout);
  if (!has_item(problems, "overlap", &Problem::code)) {
    append_all(problems, narrow_places(layout, passage_width(layout)));
    append_all(problems, goals_out_of_reach(layout, passage_width(layout)));
  }
  const RoomGraph graph(layout);
  check_reach(layout, graph, marker_nodes(layout), arrivals, problems);
  check_stairs(layout, problems);
  check_pins(layout, problems);
  return problems;
}

}  // namespace warren
