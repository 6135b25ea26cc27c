// Room rules that have changed, or that a nudge has broken.
#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/nudges/regrowth.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// The rooms that have a rule's role, in order.
std::vector<Id> holders_of(const Plan& plan, const Rule& rule) {
  std::vector<Id> rooms;
  for (const Room& room : plan.rooms) {
    if (rule.names(room.role)) rooms.push_back(room.id);
  }
  return rooms;
}

/// The unpinned rooms that have a rule's role and do not fit the rule.
std::vector<Id> misfits_of(const Plan& plan, const RuleTester& tester, const Rule& rule) {
  return filtered(holders_of(plan, rule), [&](Id room) {
    const int node = index_of(plan.rooms, room);
    return !plan.rooms[node].pinned && tester.rooms_away()[node] != RoomGraph::unreached &&
           !tester.fits(rule, node);
  });
}

/// How far a plan is from meeting each rule.
std::vector<int> shortfalls(const Plan& plan, const std::vector<Rule>& rules, std::uint64_t seed) {
  const RoomGraph graph(plan);
  const RuleTester tester(graph);
  return transformed(rules, [&](const Rule& rule) {
    const auto misfits = static_cast<int>(misfits_of(plan, tester, rule).size());
    return std::max(misfits,
                    rule.count_for(seed) - static_cast<int>(holders_of(plan, rule).size()) + misfits);
  });
}

/// The doors on the way into a room, through any corridors that lead only there.
std::vector<Id> doors_into(const Plan& plan, Id room) {
  const RoomGraph graph(plan);
  std::vector<Id> doors;
  for (RoomGraph::Link way : graph.links(index_of(plan.rooms, room))) {
    for (doors.push_back(plan.doors[way.door].id);
         !graph.is_room(way.node) && graph.links(way.node).size() == 2;
         doors.push_back(plan.doors[way.door].id)) {
      const auto links = graph.links(way.node);
      way = links[0].door == way.door ? links[1] : links[0];
    }
  }
  return doors;
}

void take_back_surplus(Nudge& nudge, const Rule& old) {
  const Rule* rule = rule_for(nudge.context().rules, old.role);
  const std::vector<Id> holders = holders_of(nudge.map(), old);
  int surplus = -count_change(static_cast<int>(holders.size()), old.count_for(nudge.seed()),
                              rule != nullptr ? rule->count_for(nudge.seed()) : 0);
  for (const Id room : std::views::reverse(holders)) {
    if (surplus <= 0 || find_item(nudge.map().rooms, room)->pinned) continue;
    take_role(nudge, room);
    --surplus;
  }
  if (surplus > 0) nudge.remark(fmt::format("A pinned room keeps the role {}.", old.role));
}

/// Runs the generator's pass for one rule, and returns how many rooms the rule still lacks.
int give_out(Nudge& nudge, const Rule& rule) {
  const std::vector<Rule> all = std::exchange(nudge.context().rules, {rule});
  nudge.hold_pins();
  std::optional<Plan> plan = nudge.run({Stage::roles}, 0);
  nudge.context().rules = all;
  if (plan) {
    // A key may not lie behind a secret door or with the boss. `nudge_locks` lays it again.
    for (const Id room : holders_of(*plan, rule)) {
      const Room& now = *find_item(plan->rooms, room);
      if (rule.names(find_item(nudge.map().rooms, room)->role) ||
          (now.role != role::boss && now.role != role::secret))
        continue;
      std::erase_if(plan->markers, [&](const Marker& marker) {
        return contains(now.rects, marker.at) && is_generated_key(marker) &&
               std::ranges::any_of(plan->doors,
                                   [&](const Door& door) { return has_item(door.needs, marker.gives); });
      });
    }
    nudge.set_map(std::move(*plan));
  }
  return rule.count_for(nudge.seed()) - static_cast<int>(holders_of(nudge.map(), rule).size());
}

/// Grows one room that fits a rule, or else comes nearest to its least distance.
bool grow_toward(Nudge& nudge, const Rule& rule) {
  if (rule.path == BossPath::on && rule.role != role::boss) return false;
  const RoomGraph graph(nudge.map());
  const std::vector<int> away = graph.rooms_away(graph.start());
  std::map<int, std::vector<Id>> by_rooms_lacking;
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.is_room(node) && away[node] >= 0 && (rule.max_distance == 0 || away[node] < rule.max_distance))
      by_rooms_lacking[std::max(0, rule.min_distance - away[node] - 1)].push_back(nudge.map().rooms[node].id);
  }
  return std::ranges::any_of(by_rooms_lacking,
                             [&](const auto& entry) { return add_rooms(nudge, 1, entry.second) > 0; });
}

bool meet(Nudge& nudge, const Rule& rule) {
  const RoomGraph graph(nudge.map());
  for (const Id room : misfits_of(nudge.map(), RuleTester(graph), rule)) take_role(nudge, room);
  const int most_rooms = rule.count + 2 * rule.min_distance + 2;
  int grown = 0;
  for (; give_out(nudge, rule) > 0; ++grown) {
    if (!rule.required) {
      nudge.remark(fmt::format("No{} room fits the rule for {}, which is not required.",
                               holders_of(nudge.map(), rule).empty() ? "" : " other", rule.role));
      return true;
    }
    if (grown == most_rooms || !grow_toward(nudge, rule)) return false;
  }
  if (grown > 0)
    nudge.remark(fmt::format("No room fitted the rule for {}, so the map has gained {}.", rule.role,
                             counted(grown, "room")));
  return true;
}

/// Says which room has taken the place of one that had a role.
void remark_on_moves(Nudge& nudge, const Rule& rule) {
  const std::vector<Id> had = holders_of(nudge.before(), rule);
  const std::vector<Id> now = holders_of(nudge.map(), rule);
  const Id* from = first_where(had, [&](Id room) { return !has_item(now, room); });
  const Id* to = first_where(now, [&](Id room) { return !has_item(had, room); });
  if (from != nullptr && to != nullptr)
    nudge.remark(fmt::format("The role {} has moved from {} to {}.", rule.role,
                             mention(nudge.before(), *from), nudge.mention(*to)));
}

/// Moves a boss that fewer rooms had pulled in, if a farther room now fits its rule.
void move_boss_out(Nudge& nudge, const Rule& rule) {
  const std::vector<Id> bosses = holders_of(nudge.map(), rule);
  if (bosses.size() != 1 || find_item(nudge.map().rooms, bosses[0])->pinned || !has_outgrown_its_boss(nudge))
    return;
  Plan as_it_was = nudge.map();
  Rule one = rule;
  one.count = 1;
  take_role(nudge, bosses[0]);
  give_out(nudge, one);
  if (boss_rooms_away(nudge.map()) > boss_rooms_away(as_it_was)) {
    remark_on_moves(nudge, rule);
  } else {
    nudge.set_map(std::move(as_it_was));
  }
}

/// Gives out a role again that an earlier nudge found no room for.
void give_back(Nudge& nudge, Rule rule) {
  const auto holders = [&](const Plan& plan) { return static_cast<int>(holders_of(plan, rule).size()); };
  const auto asked = [&](const Params& params) {
    const std::vector<Rule> rules = rules_of(params);
    const Rule* then = rule_for(rules, rule.role);
    return then != nullptr ? then->count_for(nudge.seed()) : 0;
  };
  const int had = holders(nudge.before());
  const int owed = count_owed(nudge, rule.count_for(nudge.seed()) - had, holders, asked);
  if (owed == 0 || holders(nudge.map()) >= had + owed) return;
  rule.count = had + owed;
  give_out(nudge, rule);
}

}  // namespace

void take_role(Nudge& nudge, Id room) {
  Plan plan = nudge.map();
  const std::string had = std::exchange(find_item(plan.rooms, room)->role, "");
  const Rule* rule = rule_for(nudge.old_rules(), had);
  const bool had_lock = had == role::boss || (rule != nullptr && rule->locked);
  const bool dead_end = RoomGraph(plan).dead_end(index_of(plan.rooms, room));
  for (const Id id : doors_into(plan, room)) {
    Door& door = *find_item(plan.doors, id);
    if (!dead_end || !nudge.may_undo(door)) continue;
    if (had == role::secret && hides(door.kind)) door.kind = plain_kind(plan, door);
    if (had_lock && needs_key(door.kind)) unlock(plan, id);
  }
  // The way down follows the boss or the exit. The floor gets it again once the nudge is done.
  std::erase_if(plan.doors, [&](const Door& door) {
    const bool came_with_role = door.flight == Flight::down
                                    ? had == role::boss || had == role::exit
                                    : had == role::exit && door.flight == Flight::none && door.to.door == 0;
    return door.kind == DoorKind::exit && door.rooms[0] == room && door.details == Details{} &&
           came_with_role;
  });
  nudge.set_map(std::move(plan));
}

bool nudge_rules(Nudge& nudge) {
  const std::vector<Rule> rules = nudge.context().rules;
  for (const Rule& old : nudge.old_rules()) {
    if (!has_item(rules, old)) take_back_surplus(nudge, old);
  }
  if (const Rule* boss = rule_for(rules, role::boss)) move_boss_out(nudge, *boss);
  std::vector<int> now = shortfalls(nudge.map(), rules, nudge.seed());
  if (std::ranges::all_of(now, [](int lacking) { return lacking <= 0; })) return true;
  const std::vector<int> before = shortfalls(nudge.before(), rules, nudge.seed());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    // A rule that was broken before is the designer's business, unless it has changed.
    if (now[i] <= (has_item(nudge.old_rules(), rules[i]) ? before[i] : 0)) continue;
    if (!meet(nudge, rules[i])) return false;
    remark_on_moves(nudge, rules[i]);
    now = shortfalls(nudge.map(), rules, nudge.seed());
  }
  for (const Rule& rule : rules) give_back(nudge, rule);
  return true;
}

}  // namespace warren
