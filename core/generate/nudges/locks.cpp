// More locks and fewer.
#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// The locks of locked rules count toward `locks`.
int locks_asked(int locks, const std::vector<Rule>& rules, std::uint64_t seed) {
  int by_rules = 0;
  for (const Rule& rule : rules) by_rules += rule.locked ? rule.count_for(seed) : 0;
  return std::max(locks, by_rules);
}

int count_keys_missing(const Plan& plan) {
  return static_cast<int>(std::ranges::count_if(
      plan.doors, [&](const Door& door) { return door.key != 0 && index_of(plan.markers, door.key) < 0; }));
}

/// How many rooms with a locked rule's role lie before every lock.
int count_rooms_unlocked(const Plan& plan, const std::vector<Rule>& rules) {
  if (std::ranges::none_of(rules, &Rule::locked)) return 0;
  const RoomGraph graph(plan);
  const std::vector<int> zone = graph.parts(true);
  int count = 0;
  for (int node = 0; graph.start() >= 0 && node < graph.size(); ++node) {
    const Rule* rule = rule_for(rules, plan.rooms[node].role);
    count += rule != nullptr && rule->locked && zone[node] == zone[graph.start()] ? 1 : 0;
  }
  return count;
}

void remove_locks(Nudge& nudge, int down_to) {
  std::vector<Door> locks = filtered(
      nudge.map().doors, [&](const Door& door) { return needs_key(door.kind) && nudge.may_undo(door); });
  // Keys are numbered in the order in which the locks were made.
  std::ranges::stable_sort(locks, std::greater{}, &Door::key);
  for (std::size_t i = 0; i < locks.size() && count_locks(nudge.map()) > down_to; ++i) {
    Plan plan = nudge.map();
    unlock(plan, locks[i].id);
    if (nudge.is_no_worse(plan)) nudge.set_map(std::move(plan));
  }
}

/// Adds locks and keys outside the pinned rooms, and only then in them. Returns false if a key finds no room.
bool add_locks(Nudge& nudge, int up_to) {
  constexpr int attempts = 4;
  const auto is_done = [&] {
    return count_locks(nudge.map()) >= up_to && count_keys_missing(nudge.map()) == 0 &&
           count_rooms_unlocked(nudge.map(), nudge.context().rules) == 0;
  };
  for (const bool among_pins : {false, true}) {
    among_pins ? nudge.hold_nothing() : nudge.hold_pins();
    for (int attempt = 1; attempt <= attempts; ++attempt) {
      std::optional<Plan> locked = nudge.run({Stage::locks}, up_to - count_locks(nudge.map()), attempt);
      if (!locked || !nudge.is_no_worse(*locked)) continue;
      const std::vector<Marker> had = nudge.map().markers;
      nudge.set_map(std::move(*locked));
      // A wide body must be able to get to the new keys.
      std::vector<Id> homes;
      for (const Marker& marker : nudge.map().markers) {
        const Room* home = index_of(had, marker.id) < 0 ? room_at(nudge.map(), marker.at) : nullptr;
        if (home != nullptr && nudge.context().passage > 1) homes.push_back(home->id);
      }
      if (homes.empty()) break;
      std::ranges::sort(homes);
      nudge.hold_all_but(homes);
      if (std::optional<Plan> reached = nudge.run(within_reach_pass(), 0)) nudge.set_map(std::move(*reached));
      break;
    }
    if (is_done()) break;
  }
  return count_keys_missing(nudge.map()) <= count_keys_missing(nudge.before());
}

}  // namespace

DoorKind plain_kind(const Plan& plan, const Door& door) {
  const auto both = [&](auto test) {
    return std::ranges::all_of(door.rooms,
                               [&](Id id) { return id != 0 && test(*find_item(plan.rooms, id)); });
  };
  return both([](const Room& room) { return room.kind == RoomKind::corridor; }) ||
                 both([](const Room& room) { return room.shape == RoomShape::cave; })
             ? DoorKind::open
             : DoorKind::door;
}

void unlock(Plan& plan, Id door) {
  Door& lock = *find_item(plan.doors, door);
  lock.kind = plain_kind(plan, lock);
  const Id key = std::exchange(lock.key, 0);
  if (has_item(plan.doors, key, &Door::key)) return;
  std::erase_if(plan.markers,
                [&](const Marker& marker) { return marker.id == key && is_generated_key(marker); });
}

bool nudge_locks(Nudge& nudge) {
  const std::vector<Rule>& rules = nudge.context().rules;
  const int before = count_locks(nudge.before());
  const int asked = locks_asked(nudge.wanted<int>("locks"), rules, nudge.seed());
  const int change =
      count_change(before, locks_asked(nudge.had<int>("locks"), nudge.old_rules(), nudge.seed()), asked);
  const int target = before + change;
  if (change < 0) {
    remove_locks(nudge, target);
    if (const int left = count_locks(nudge.map()); left > target)
      nudge.remark(fmt::format("The map keeps {}, which pins or room rules hold.", counted(left, "lock")));
  }
  const int least = std::min(target, asked);
  if (count_locks(nudge.map()) >= least &&
      count_keys_missing(nudge.map()) <= count_keys_missing(nudge.before()) &&
      count_rooms_unlocked(nudge.map(), rules) <= count_rooms_unlocked(nudge.before(), nudge.old_rules()))
    return true;
  if (!add_locks(nudge, least)) return false;
  if (const int made = count_locks(nudge.map()); made < least)
    nudge.remark(fmt::format("Only {} of {} locks found a door with no way round it.", made, least));
  return true;
}

}  // namespace warren
