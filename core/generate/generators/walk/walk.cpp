#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/lattice/cell_trails.hpp"
#include "core/generate/lattice/cells.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Moves without finding a free cell, for each room there is, after which the point counts as shut in.
/// An unhindered point is out of a full disc of n rooms after some n / 3 moves.
constexpr int moves_per_room = 400;
constexpr int moves_before_a_long_walk = 50;

void join_new_room(Cells& cells, Point cell, int came_from, bool all) {
  bool joined = cells.connect(cell, came_from);
  // The cell behind may hold a pin that takes no door; then any other neighbour will do.
  for (int side = 0; side < 4; ++side) {
    if (side != came_from && (all || !joined)) joined = cells.connect(cell, side) || joined;
  }
}

/// Gives the trails' rooms the doors that the walk would have given them. Returns the cells from which the
/// point may set out.
std::vector<Point> settle_trails(Draft& draft, Cells& cells, bool all_doors) {
  std::vector<Point> places;
  const RoomGraph graph(draft.plan());
  const std::vector<int> away = graph.rooms_away(graph.start());
  const auto& patch = draft.pins().patch;
  const Rect near = patch ? inflated(cells_under(cells.lattice(), patch->area), 1)
                          : cells_under(cells.lattice(), floor_bounds(draft.plan()));
  for_each_tile(near, [&](Point cell) {
    const Id room = cells.room(cell);
    if (room == 0 || draft.reserved(room) || away[index_of(draft.plan().rooms, room)] < 0) return;
    places.push_back(cell);
    for (int side = 0; all_doors && !draft.kept(room) && side < 4; ++side) cells.connect(cell, side);
  });
  return places;
}

std::optional<Setback> walk(Draft& draft) {
  Random random = draft.stream("grow");
  const bool all_doors = value_of<std::string>(draft.params(), "doors") == "all";
  const int rooms = count_rooms(draft.pins()) + draft.rooms_to_grow(value_of<int>(draft.params(), "rooms"));
  draft.expect(2 * rooms);
  Cells cells(draft, reachable_cells(lattice_of(draft.params()), draft.pins()));
  const auto start = cells.begin(rooms, 125);
  if (!start) return no_cell_for_start();

  Point point = *start;
  if (auto setback = lay_trails(draft, cells, rooms, 0)) return setback;
  const std::vector<Point> outsets =
      draft.keeps_rooms() ? settle_trails(draft, cells, all_doors) : std::vector<Point>();
  const auto open = [&](int side) {
    const Point cell = point + directions[side];
    if (cells.free(cell)) return cells.may_grow(cell, opposite(side));
    return cells.room(cell) != 0 && !draft.reserved(cells.room(cell));
  };
  for (int made = count_rooms(draft.plan()), moves = 0; made < rooms;) {
    if (++moves > moves_per_room * static_cast<int>(draft.plan().rooms.size())) {
      return Setback{Cause::growth_stopped,
                     fmt::format("the point was shut in after {}", counted(made, "room"))};
    }
    // Short walks from all along the trails make those as thick as the rest. Once the cells near the trails
    // are taken, only a long walk finds a free one.
    if (!outsets.empty() && moves < moves_before_a_long_walk && random.below(5) == 0)
      point = random.pick(outsets);
    int side = random.below(4);
    if (!open(side)) side = opposite(side);
    if (!open(side)) continue;
    point = point + directions[side];
    if (!cells.free(point)) {
      draft.report_idle([&] {
        return Step{StepKind::move,
                    fmt::format("The point moves {}, across {}", direction_names[side],
                                draft.mention(cells.room(point))),
                    {cells.floor(point)}};
      });
      continue;
    }
    const Id id = cells.add_room({point});
    join_new_room(cells, point, opposite(side), all_doors);
    ++made;
    moves = 0;
    draft.report([&] {
      return step_at({cells.floor(point)}, "The point moves {} to a free cell: room {}",
                     direction_names[side], draft.label(id));
    });
  }
  cells.bridge_gaps();
  return std::nullopt;
}

std::optional<Setback> join_all_neighbours(Draft& draft) {
  Cells cells(draft, reachable_cells(lattice_of(draft.params()), draft.pins()));
  for_each_tile(cells_under(cells.lattice(), floor_bounds(draft.plan())), [&](Point cell) {
    for (const int side : {1, 2}) {
      const Id here = cells.room(cell);
      const Id there = cells.room(cell + directions[side]);
      if (here != 0 && !draft.in_hand()->parted.contains(std::minmax(here, there))) cells.connect(cell, side);
    }
  });
  cells.bridge_gaps();
  return std::nullopt;
}

bool nudge_doors(Nudge& nudge) {
  if (!nudge.changes("doors")) return true;
  if (nudge.wanted<std::string>("doors") == "tree") {
    remove_loops(nudge, limits::id);
  } else {
    nudge.hold_all();
    if (std::optional<Plan> joined = nudge.run({Stage::loops, join_all_neighbours}, 0))
      nudge.set_map(std::move(*joined));
  }
  return true;
}

/// `nudge_rules` then chooses the boss anew.
bool nudge_boss(Nudge& nudge) {
  if (!nudge.changes("boss")) return true;
  for (const Room& room : nudge.before().rooms) {
    if (room.role == role::boss && !room.pinned && index_of(nudge.map().rooms, room.id) >= 0)
      take_role(nudge, room.id);
  }
  return true;
}

Passes prepare_walk(Context& context) {
  const Params& params = context.params;
  const Lattice lattice = checked_lattice(context);
  const int rooms = value_of<int>(params, "rooms");
  const Rect cells = reachable_cells(lattice, {});
  if (rooms > cells.w * cells.h) {
    fail_with(code::impossible_recipe,
              "{} rooms do not fit the limit of {} tiles a side, which holds {} such cells. Lower {}, {}, {} "
              "or the gaps.",
              rooms, limits::side, cells.w * cells.h, key_of("rooms"), key_of("cell_width"),
              key_of("cell_height"));
  }

  context.lattice = lattice;
  const BossChoice boss =
      value_of<std::string>(params, "boss") == "last" ? BossChoice::last : BossChoice::farthest;
  context.add_default_rule({.role = std::string(role::boss), .required = false});
  return {{Stage::grow, walk}, join_pass(),         roles_pass(context, rooms, key_of("rooms"), boss),
          locks_pass(),        lock_variety_pass(), verify_pass()};
}

std::vector<Param> declare_walk() {
  std::vector<Param> params;
  add_group(
      params, "Rooms",
      {nudging(number_param("rooms", "Rooms", "How many rooms the point leaves behind.", 14,
                            {.limits = {1, limits::lattice_rooms}, .slider_max = 60})),
       nudging(choice_param(
           "doors", "Doors between rooms",
           "all: every two neighbours get a door. tree: a room is joined only to the cell the point came "
           "from.",
           {"all", "tree"}, 1)),
       nudging(choice_param(
           "boss", "Boss room",
           "last: the last room made is the boss. farthest: the room farthest from the start is.",
           {"last", "farthest"}, 1))});
  add_group(params, "Cells", lattice_params(9, 7));
  return with_shared_params(std::move(params),
                            {"boss.min_distance=2", "treasure.dead_end=on", "treasure.required=off",
                             "shop.dead_end=on", "shop.required=off"});
}

}  // namespace

const Generator& walk_generator() {
  static const Generator generator{
      "walk",
      "Random walk",
      "A wandering point leaves a room in every free cell that it reaches.",
      declare_walk(),
      {
          {"default", "A branching floor with the boss at its far end."},
          {"classic",
           "Six rooms, a door between all neighbours, and the boss in the last room.",
           {"rooms=6", "doors=all", "boss=last", "rules=none"}},
          {"bridged",
           "Cells set apart and joined by short corridors.",
           {"gap_x=3", "gap_y=2", "cell_width=7", "cell_height=5", "doors=all", "rooms=18"}},
          {"sprawl",
           "A large floor of small rooms, with locks.",
           {"rooms=60", "cell_width=5", "cell_height=5", "locks=3", "rules.boss.min_distance=8"}},
          furnished_preset(20, {}),
          templates_preset(45, {}),
      },
      prepare_walk,
      {nudge_rooms, nudge_doors, nudge_boss, nudge_rules, nudge_locks},
      {"rooms", "locks", "doors", "cell_width", "cell_height"}};
  return generator;
}

}  // namespace warren
