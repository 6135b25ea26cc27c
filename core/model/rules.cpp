#include "core/model/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

Param distance_column(const char* key, const char* label, const std::string& help) {
  return number_param(key, label, help + " It counts rooms entered; corridors and secret doors are ignored.",
                      0, {.limits = {0, limits::lattice_rooms}, .slider_max = 15, .zero_means = "any"});
}

Param looks_column(const char* key, const char* label, const char* help, std::vector<std::string> choices) {
  Param column = choice_param(key, label, help, std::move(choices));
  column.effect = Effect::looks;
  return column;
}

}  // namespace

Param rules_param(std::vector<std::string> initial_cells) {
  Param rules = table_param(
      rules_key, "Room rules",
      "Which rooms get a role such as boss, treasure, shop, secret, exit or one of your own.",
      {number_param("count", "Count", "How many rooms get this role. Pinned rooms that have it count.", 1,
                    {.limits = {0, limits::lattice_rooms}, .slider_max = 8}),
       chance_param("chance", "Chance", "The share of seeds that have this role at all.", 100),
       distance_column("min_distance", "At least", "The least distance from the start."),
       distance_column("max_distance", "At most", "The greatest distance from the start; 0 is no limit."),
       toggle_param("dead_end", "Dead end only", "Only a room with one way in gets the role.", false),
       choice_param("path", "Boss path",
                    "Whether the room lies on a shortest way from the start to the boss, or off them all.",
                    {"any", "on", "off"}),
       toggle_param("locked", "Locked",
                    "The room lies behind a lock with a key of its own, which counts toward the locks.",
                    false),
       toggle_param("required", "Required", "On: start over when no room fits. Off: go without the role.",
                    true),
       looks_column("color", "Colour", "How rooms with this role are tinted on the map.",
                    {"auto", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey"}),
       looks_column("icon", "Icon", "How rooms with this role are marked on the map.",
                    {"auto", "flag", "bolt", "gem", "basket", "eye", "stairs", "star", "heart", "book",
                     "flask", "fire", "shield", "paw", "puzzle", "bed", "leaf"})});
  rules.initial_cells = std::move(initial_cells);
  for (Param& column : rules.columns) column.effect = std::max(column.effect, Effect::nudge);
  return nudging(std::move(rules));
}

int Rule::count_for(std::uint64_t seed) const {
  // The same in every attempt, or restarts would favour the seeds that go without the role.
  return Random(seed, "chance of " + role, 0).happens(chance) ? count : 0;
}

bool Rule::names(std::string_view room_role) const {
  return has_twin ? room_role == role : same_word(room_role, role);
}

std::vector<Rule> rules_of(const Params& params) {
  std::vector<Rule> rules;
  for (std::string& row : table_rows(params, rules_key)) {
    if (row == role::start) continue;
    const auto cell = [&](std::string_view name, const auto& fallback) {
      return value_or(params, cell_key(rules_key, row, name), fallback);
    };
    Rule rule;
    rule.count = cell("count", rule.count);
    rule.chance = cell("chance", rule.chance);
    rule.min_distance = cell("min_distance", rule.min_distance);
    rule.max_distance = cell("max_distance", rule.max_distance);
    rule.dead_end = cell("dead_end", rule.dead_end);
    rule.locked = cell("locked", rule.locked);
    rule.required = cell("required", rule.required);
    const std::string path = cell("path", std::string());
    if (path == "on") rule.path = BossPath::on;
    if (path == "off") rule.path = BossPath::off;
    rule.role = std::move(row);
    rules.push_back(std::move(rule));
  }
  for (Rule& rule : rules)
    rule.has_twin =
        std::ranges::count_if(rules, [&](const Rule& other) { return same_word(other.role, rule.role); }) > 1;
  sort_rules(rules);
  return rules;
}

void sort_rules(std::vector<Rule>& rules) {
  std::ranges::sort(rules, {}, [](const Rule& rule) {
    return std::pair(std::ranges::find(role::built_in, rule.role) - role::built_in.begin(),
                     std::string_view(rule.role));
  });
}

const Rule* rule_for(const std::vector<Rule>& rules, std::string_view role) {
  return first_where(rules, [&](const Rule& rule) { return rule.names(role); });
}

std::string rule_key(const Rule& rule, std::string_view column) {
  return key_of(fmt::format("{}.{}{}{}", rules_key, rule.role, column.empty() ? "" : ".", column));
}

std::string place_text(const Rule& rule) {
  std::vector<std::string> parts;
  if (rule.min_distance > 0 && rule.max_distance > 0) {
    parts.push_back(fmt::format("{} to {} rooms from the start", rule.min_distance, rule.max_distance));
  } else if (rule.min_distance > 0) {
    parts.push_back(fmt::format("at least {} from the start", counted(rule.min_distance, "room")));
  } else if (rule.max_distance > 0) {
    parts.push_back(fmt::format("at most {} from the start", counted(rule.max_distance, "room")));
  }
  if (rule.dead_end) parts.emplace_back("in a dead end");
  if (rule.path != BossPath::any) {
    parts.push_back(fmt::format("{} the path to the boss", rule.path == BossPath::on ? "on" : "off"));
  }
  if (rule.locked) parts.emplace_back("behind a lock");
  return joined(parts);
}

}  // namespace warren
