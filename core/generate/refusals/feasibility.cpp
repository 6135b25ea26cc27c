#include "core/generate/refusals/refusals.hpp"

#include <algorithm>

#include "core/analyze/geometry.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

void require_plain_start(const Generator& about, const Params& params) {
  for (const Param& column : find_param(about.params, rules_key)->columns) {
    const auto cell = params.find(cell_key(rules_key, role::start, column.key));
    if (cell == params.end()) return;
    if (column.effect != Effect::looks && cell->second != column.initial) {
      fail_with(
          code::impossible_recipe,
          "{} cannot be set: there is one start, where growth begins, and its rule only says how it looks.",
          key_of(cell->first));
    }
  }
}

void require_possible_place(const Rule& rule, int rooms, const std::string& rooms_name) {
  if (rule.max_distance != 0 && rule.min_distance > rule.max_distance) {
    fail_with(code::impossible_recipe, "{} ({}) is above {} ({}).", rule_key(rule, "min_distance"),
              rule.min_distance, rule_key(rule, "max_distance"), rule.max_distance);
  }
  if (rule.min_distance >= rooms) {
    fail_with(code::impossible_recipe,
              "{} is {}, but among {} none is more than {} from the start. Lower it, or raise {}.",
              rule_key(rule, "min_distance"), rule.min_distance, counted(rooms, "room"), rooms - 1,
              rooms_name);
  }
  if (rule.role == role::boss && rule.path == BossPath::off)
    fail_with(code::impossible_recipe, "{} cannot be off: the path to the boss ends at the boss.",
              rule_key(rule, "path"));
}

/// The way to the boss leads through a room, so that room has two ways in.
void require_way_through(const Rule& rule, const Pins& keep) {
  if (rule.path != BossPath::on || rule.role == role::boss || !(rule.dead_end || rule.role == role::secret))
    return;
  // Among pins, the way may lead through secret doors, which do not count against a dead end.
  const bool secret_way =
      room_with_role(keep, role::boss) != nullptr && room_with_role(keep, role::secret) != nullptr;
  if (secret_way || room_with_role(keep, rule.role) != nullptr) return;
  fail_with(code::impossible_recipe,
            "{} has one way in, so the path to the boss cannot lead through it. Set {} to any{}.",
            rule.role == role::secret ? "A secret room" : "A dead end", rule_key(rule, "path"),
            rule.role == role::secret ? "" : ", or turn off " + rule_key(rule, "dead_end"));
}

}  // namespace

void require_usable_pins(const Pins& keep) {
  if (keep.rooms.empty()) return;
  require_within_limits(keep);
  if (const auto starts = std::ranges::count(keep.rooms, role::start, &Room::role); starts > 1)
    fail_with(code::bad_pins, "{} pinned rooms have the role start, and a level has one.", starts);
  if (const std::vector<Problem> faults = geometry_problems(keep); !faults.empty()) {
    fail_with(code::bad_pins, "{} {}", faults[0].message,
              keep.patch ? "Mend that before rerolling a part."
                         : "Rerolls keep that as it is, so mend it or release the pin.");
  }
}

void require_possible_rules(const Context& context, int most_rooms, const std::string& rooms_name) {
  const Pins& keep = context.recipe.keep;
  const int rooms = std::max(most_rooms, count_rooms(keep) + (keep.patch ? keep.patch->rooms : 0) + 1 -
                                             (room_with_role(keep, role::start) != nullptr ? 1 : 0));
  require_plain_start(context.generator, context.params);
  int roles = 1;
  std::vector<std::string> counts;
  for (const Rule& rule : context.rules) {
    if (!rule.required || rule.count == 0 || rule.chance.millionths == 0) continue;
    require_possible_place(rule, rooms, rooms_name);
    if (rule.chance.millionths < Chance::certain) continue;
    require_way_through(rule, keep);
    roles += rule.count;
    counts.push_back(rule_key(rule, "count"));
  }
  if (roles > rooms) {
    fail_with(code::impossible_recipe,
              "The start and the room rules need {} rooms, but {} is {}. Raise it, or lower {}.", roles,
              rooms_name, rooms, joined(counts, " or "));
  }
  if (const int locks = value_of<int>(context.params, "locks"); locks >= rooms) {
    fail_with(code::impossible_recipe, "{} is {}, but {} can have at most {}. Lower it, or raise {}.",
              key_of("locks"), locks, counted(rooms, "room"), rooms - 1, rooms_name);
  }
}

}  // namespace warren
