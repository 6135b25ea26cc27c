// More locks and fewer.
#include <algorithm>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/nudges/regrowth.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// The locks of locked rules count toward `locks`.
int locks_asked(int locks, const std::vector<Rule>& rules, std::uint64_t seed) {
  int by_rules = 0;
  for (const Rule& rule : rules) by_rules += rule.locked ? rule.count_for(seed) : 0;
  return std::max(locks, by_rules);
}

std::ptrdiff_t count_keys_missing(const Plan& plan) {
  return std::ssize(things_lacking(plan.doors, plan));
}

/// The locks that `locks` counts, which leaves out second ways past them.
int count_first_locks(const Plan& plan) {
  return count_locks(plan) - static_cast<int>(twin_locks(plan).size());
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
  // Keys are named in the order in which the locks were made.
  std::ranges::stable_sort(locks, std::greater{}, [](const Door& lock) {
    return lock.needs.empty() ? -1 : key_number(lock.needs[0]);
  });
  for (std::size_t i = 0; i < locks.size() && count_first_locks(nudge.map()) > down_to; ++i) {
    Plan plan = nudge.map();
    unlock(plan, locks[i].id);
    if (nudge.is_no_worse(plan)) nudge.set_map(std::move(plan));
  }
}

/// Takes a plan that has new keys, and moves those to where a wide body can get to them.
void set_map_with_keys(Nudge& nudge, Plan plan) {
  std::vector<Id> homes;
  for (const Marker& marker : plan.markers) {
    const Room* home = index_of(nudge.map().markers, marker.id) < 0 ? room_at(plan, marker.at) : nullptr;
    if (home != nullptr && nudge.context().passage > 1) homes.push_back(home->id);
  }
  nudge.set_map(std::move(plan));
  if (homes.empty()) return;
  std::ranges::sort(homes);
  nudge.hold_all_but(homes);
  if (std::optional<Plan> reached = nudge.run(within_reach_pass(), 0)) nudge.set_map(std::move(*reached));
}

/// Adds locks and keys outside the pinned rooms, and only then in them. Returns false if a key finds no room.
bool add_locks(Nudge& nudge, int up_to) {
  constexpr int attempts = 4;
  const auto is_done = [&] {
    return count_first_locks(nudge.map()) >= up_to &&
           count_keys_missing(nudge.map()) <= count_keys_missing(nudge.before()) &&
           count_rooms_unlocked(nudge.map(), nudge.context().rules) == 0;
  };
  for (const bool among_pins : {false, true}) {
    among_pins ? nudge.hold_nothing() : nudge.hold_pins();
    for (int attempt = 1; attempt <= attempts; ++attempt) {
      std::optional<Plan> locked = nudge.run({Stage::locks}, up_to - count_first_locks(nudge.map()), attempt);
      if (!locked || !nudge.is_no_worse(*locked)) continue;
      set_map_with_keys(nudge, std::move(*locked));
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
  const Things needs = find_item(plan.doors, door)->needs;
  find_item(plan.doors, door)->needs.clear();
  find_item(plan.doors, door)->kind = plain_kind(plan, *find_item(plan.doors, door));
  // A second way past the lock now lies within one zone.
  const std::vector<int> zone = RoomGraph(plan).parts(true);
  for (Door& twin : plan.doors) {
    if (needs.empty() || twin.needs != needs || !is_passage(twin) ||
        zone[index_of(plan.rooms, twin.rooms[0])] != zone[index_of(plan.rooms, twin.rooms[1])])
      continue;
    twin.needs.clear();
    twin.kind = plain_kind(plan, twin);
  }
  remove_idle_keys(plan, needs);
}

void remove_idle_keys(Plan& plan, const Things& things) {
  for (const std::string& thing : things) {
    if (std::ranges::any_of(plan.doors, [&](const Door& door) { return has_item(door.needs, thing); }))
      continue;
    std::erase_if(plan.markers, [&](const Marker& marker) {
      if (marker.gives != thing || !is_generated_key(marker)) return false;
      // A lock on another floor may need it. Choosing that need has pinned the room.
      const Room* home = room_at(plan, marker.at);
      return home == nullptr || !home->pinned;
    });
  }
}

namespace {

int count_locks_owed(Nudge& nudge) {
  const int asked = locks_asked(nudge.wanted<int>("locks"), nudge.context().rules, nudge.seed());
  return count_owed(nudge, asked - count_first_locks(nudge.before()), count_first_locks,
                    [&](const Params& params) {
                      return locks_asked(value_or(params, "locks", 0), rules_of(params), nudge.seed());
                    });
}

/// Whether the map is to get back small keys or locks on loops.
bool is_owed_variety(const Nudge& nudge) {
  const auto is_owed = [&](std::string_view key, const auto& count) {
    const auto asked = [&](const Params& params) { return value_or(params, key, 0); };
    const int wanted = asked(nudge.wanted());
    return wanted > 0 && count_owed(nudge, wanted - count(nudge.before()), count, asked) > 0;
  };
  // A story does not tell what was used up, so small keys are known by their name.
  const Things one_small_key{marked(small_key, mark_of(nudge.map()))};
  const auto small_locks = [&](const Plan& plan) {
    return static_cast<int>(std::ranges::count(plan.doors, one_small_key, &Door::needs));
  };
  const auto twins = [](const Plan& plan) { return static_cast<int>(twin_locks(plan).size()); };
  return is_owed("small_keys", small_locks) || is_owed("locked_loops", twins);
}

bool change_locks(Nudge& nudge, int owed) {
  const std::vector<Rule>& rules = nudge.context().rules;
  const int before = count_first_locks(nudge.before());
  const int asked = locks_asked(nudge.wanted<int>("locks"), rules, nudge.seed());
  const int change =
      count_change(before, locks_asked(nudge.had<int>("locks"), nudge.old_rules(), nudge.seed()), asked);
  const int target = before + change;
  if (change < 0) {
    remove_locks(nudge, target);
    if (const int left = count_first_locks(nudge.map()); left > target)
      nudge.remark(fmt::format("The map keeps {}, which pins or room rules hold.", counted(left, "lock")));
  }
  const int least = std::min(target + owed, asked);
  if (count_first_locks(nudge.map()) >= least &&
      count_keys_missing(nudge.map()) <= count_keys_missing(nudge.before()) &&
      count_rooms_unlocked(nudge.map(), rules) <= count_rooms_unlocked(nudge.before(), nudge.old_rules()))
    return true;
  if (!add_locks(nudge, least)) return false;
  if (const int made = count_first_locks(nudge.map()); made < std::min(target, asked))
    nudge.remark(fmt::format("Only {} of {} locks found a door with no way round it.", made, least));
  return true;
}

/// Gives each lock that takes a generated small key a key of its own again, which `change_locks` then lays.
void undo_small_keys(Nudge& nudge) {
  Plan plan = nudge.map();
  const std::string name = marked(small_key, mark_of(nudge.map()));
  const std::vector<int> zone = RoomGraph(plan).parts(true);
  KeyNames names(plan, mark_of(nudge.map()));
  std::map<std::pair<int, int>, std::string> own;  // by the zones that a lock joins
  for (Door& door : plan.doors) {
    if (door.needs != Things{name} || !nudge.may_undo(door)) continue;
    std::string& key = own[std::minmax(zone[index_of(plan.rooms, door.rooms[0])],
                                       zone[index_of(plan.rooms, door.rooms[1])])];
    door.needs = {key = key.empty() ? names.next() : key};
  }
  remove_idle_keys(plan, {name});
  if (!things_named(plan).contains(name)) set_listed(plan.used_up, name, false);
  nudge.set_map(std::move(plan));
}

void remove_locked_loops(Nudge& nudge, int down_to) {
  for (std::vector<Id> twins = twin_locks(nudge.map()); std::ssize(twins) > down_to; twins.pop_back()) {
    Plan plan = nudge.map();
    if (!nudge.may_undo(*find_item(plan.doors, twins.back()))) continue;
    remove_parts(plan, {}, {twins.back()});
    if (nudge.is_no_worse(plan)) nudge.set_map(std::move(plan));
  }
}

/// Runs the pass for small keys and locks on loops: first only to dig, and then only for the keys.
void add_variety(Nudge& nudge) {
  for (const bool digs : {true, false}) {
    digs ? nudge.hold_all() : nudge.hold_pins();
    std::optional<Plan> plan =
        digs ? nudge.run({Stage::small_keys, Stage::shapes}, 1) : nudge.run({Stage::small_keys}, 0);
    if (plan && nudge.is_no_worse(*plan)) set_map_with_keys(nudge, std::move(*plan));
  }
}

}  // namespace

bool nudge_locks(Nudge& nudge) {
  const int small_keys = nudge.wanted<int>("small_keys");
  const int loops = value_or(nudge.wanted(), "locked_loops", 0);
  const int owed = count_locks_owed(nudge);
  const bool changes = nudge.changes("locks") || nudge.changes("small_keys") ||
                       nudge.changes("locked_loops") || owed > 0 || is_owed_variety(nudge);
  // Small keys are proved safe together, so a change to one has them all laid anew.
  const bool anew = nudge.had<int>("small_keys") > 0 &&
                    (changes || count_keys_missing(nudge.map()) > count_keys_missing(nudge.before()));
  if (anew) undo_small_keys(nudge);
  if (loops < value_or(nudge.had(), "locked_loops", 0)) remove_locked_loops(nudge, loops);
  if (!change_locks(nudge, owed)) return false;
  if ((changes || anew) && small_keys + loops > 0) add_variety(nudge);
  return true;
}

}  // namespace warren
