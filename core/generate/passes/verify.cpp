#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/geometry.hpp"
#include "core/analyze/keys.hpp"
#include "core/analyze/level_puzzle.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

Setback setback_from(Cause cause, Problem problem, const std::string& role = {}) {
  problem.message.pop_back();
  problem.message[0] = lowercase(problem.message)[0];
  return {cause, problem.message, role};
}

std::optional<Setback> verify(Draft& draft) {
  if (draft.keeps_rooms()) {
    require_within_limits(draft.plan());
    if (ways_round_locks(draft.plan()) > ways_round_locks(draft.pins()))
      return Setback{Cause::lock_bypassed, "a new way led round a pinned lock"};
  }
  if (auto setback = verify_widths(draft)) return setback;

  if (std::ranges::none_of(draft.context().rules, &Rule::required)) return std::nullopt;
  const RoomGraph graph(draft.plan());
  if (count_broken_rules(draft.plan(), RuleTester(graph), draft.context().rules) == 0) return std::nullopt;
  for (const Rule& rule : draft.context().rules) {
    if (!rule.required || rule.chance.millionths == 0) continue;
    for (Problem& problem : broken_rules(draft.plan(), graph, {rule})) {
      if (problem.rooms.empty() || !draft.outranks_rules(problem.rooms[0]))
        return setback_from(Cause::rule_broken, std::move(problem), rule.role);
    }
  }
  return std::nullopt;
}

std::optional<Setback> prove(Draft& draft) {
  // If the pins themselves hold a trap, no attempt can help. The level is then given, and Problems names the
  // trap.
  constexpr int attempts_around_pins = 20;
  const Plan& plan = draft.plan();
  const bool order_is_free = plan.used_up.empty() && std::ranges::none_of(plan.doors, is_one_way<Door>);
  const bool pins_prevail =
      draft.keeps_rooms() && draft.attempt() >= std::min(attempts_around_pins, draft.context().attempts);
  if (order_is_free || pins_prevail || judge(floor_puzzle(plan)) == Verdict::safe) return std::nullopt;
  return Setback{Cause::no_room_for_key, "a player could have got stuck"};
}

// A wide body cannot get to keys and chests in the niches of a template drawn for narrower passages.

/// The nearest free tile where a fixture is within reach, and cuts off nothing that was.
std::optional<Point> tile_within_reach(const Interior& room, std::size_t moved, int width) {
  const Clearance before(room, width);
  std::vector<Point> tiles;
  for_each_tile(bounds(room.floor), [&](Point p) {
    const bool at_a_door =
        std::ranges::any_of(room.thresholds, [&](const Threshold& door) { return door.tiles.contains(p); });
    if (contains(room.floor, p) && before.covers(p) && !at_a_door &&
        !has_item(room.fixtures, p, &Fixture::at))
      tiles.push_back(p);
  });
  std::ranges::stable_sort(tiles, {}, [&](Point p) { return manhattan(p, room.fixtures[moved].at); });
  Interior changed = room;
  for (const Point tile : tiles) {
    changed.fixtures[moved].at = tile;
    const Clearance after(changed, width);
    const auto cut_off = [&](Fixture other) { return before.reaches(other) && !after.reaches(other); };
    if (after.passable() && std::ranges::none_of(changed.fixtures, cut_off) &&
        WalkableFloor(changed).unblocked())
      return tile;
  }
  return std::nullopt;
}

std::optional<Setback> bring_goals_within_reach(Draft& draft) {
  const Plan& plan = draft.plan();
  if (draft.passage() == 1 || std::ranges::none_of(plan.markers, is_goal)) return std::nullopt;
  const std::vector<int> homes = marker_nodes(plan);
  std::vector<Interior> rooms = interiors(plan);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] < 0 || !is_goal(plan.markers[i])) continue;
    const Room& home = plan.rooms[homes[i]];
    Interior& room = rooms[homes[i]];
    Marker marker = plan.markers[i];
    const bool kept = draft.kept(home.id) && index_of(draft.pins().markers, marker.id) >= 0;
    if (kept || Clearance(room, draft.passage()).reaches(fixture_of(marker))) continue;
    const auto fixture =
        std::ranges::find_if(room.fixtures, [&](Fixture each) { return each.goal && each.at == marker.at; });
    const std::optional<Point> tile =
        tile_within_reach(room, fixture - room.fixtures.begin(), draft.passage());
    if (!tile)
      return Setback{Cause::too_narrow, fmt::format("a {} in {} was out of a wide body's reach", marker.kind,
                                                    draft.mention(home.id))};
    marker.at = fixture->at = *tile;
    draft.put(marker);
    draft.report([&] {
      return step_at({tile_rect(marker.at)}, "A {} moves to where a wide body can get to it", marker.kind);
    });
  }
  return std::nullopt;
}

}  // namespace

std::optional<Setback> verify_widths(Draft& draft) {
  if (draft.passage() == 1) return std::nullopt;
  // What is pinned stays as it is, however narrow, and a door into a pinned corridor can be no wider.
  const auto is_kept_corridor = [&](Id id) {
    const Room* room = find_item(draft.pins().rooms, id);
    return room != nullptr && room->kind == RoomKind::corridor;
  };
  Plan plan = draft.plan();
  std::erase_if(plan.doors, [&](const Door& door) {
    return door.span < draft.passage() && std::ranges::any_of(door.rooms, is_kept_corridor);
  });
  for (Problem& problem : narrow_places(plan, draft.passage())) {
    if (!std::ranges::all_of(problem.rooms, [&](Id room) { return draft.kept(room); }))
      return setback_from(Cause::too_narrow, std::move(problem));
  }
  return std::nullopt;
}

Pass verify_pass() {
  return {Stage::checks, verify};
}

Pass proof_pass() {
  return {Stage::contents, prove};
}

Pass within_reach_pass() {
  return {Stage::contents, bring_goals_within_reach};
}

}  // namespace warren
