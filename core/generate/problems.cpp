// A level's problems: those of its map, and where it falls short of its recipe.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/analyze/brief.hpp"
#include "core/analyze/keys.hpp"
#include "core/analyze/problems.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/furnish/catalog.hpp"
#include "core/furnish/floorspace.hpp"
#include "core/generate/generator.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/pipeline.hpp"
#include "core/model/story.hpp"
#include "core/params/roles.hpp"
#include "core/params/values.hpp"
#include "core/stock/spending.hpp"
#include "warren/error.hpp"

namespace warren {
namespace {

void check_flow(const Layout& layout, Problems& problems) {
  const Recipe& recipe = *layout.recipe;
  if (recipe.flow.nodes.empty()) return;
  for (const FlowProblem& fault : flow_problems(recipe.flow, recipe.templates)) {
    if (fault.severity == Severity::error)
      problems.push_back(
          {"broken_flow", Severity::warning, "The map does not follow its flow yet. " + fault.message});
    if (fault.of_some_seeds && !has_item(problems, "trap", &Problem::code))
      problems.push_back({"flow_trap", Severity::warning, fault.message});
  }
  if (lags_behind_flow(layout) && !has_item(problems, "broken_flow", &Problem::code))
    problems.push_back({"broken_flow", Severity::warning,
                        "The map does not follow its flow yet, since no layout was found."});
}

void check_rules(const Layout& layout, Problems& problems) {
  std::vector<Rule> rules = rules_of(layout.recipe->params);
  drop_needless_exit(rules, layout.recipe->place);
  // Such a rule is switched off. Rooms may still get its role from a pin, a card or `secret_rooms`.
  std::erase_if(rules, [](const Rule& rule) { return rule.chance.millionths == 0; });
  append_all(problems, broken_rules(layout, RoomGraph(layout), rules));
}

void check_wishes(const Layout& layout, const Params& params, Problems& problems) {
  const Metrics metrics = measure(layout);
  const auto twins = metrics.locks == 0 ? 0 : static_cast<int>(twin_locks(layout).size());
  const auto small = static_cast<int>(std::ranges::count_if(layout.doors, [&](const Door& door) {
    return std::ranges::find_first_of(door.needs, layout.used_up) != door.needs.end();
  }));
  const bool is_mission = layout.recipe->generator == mission_generator().name;
  const auto secrets = static_cast<int>(std::ranges::count_if(layout.doors, is_secret<Door>));
  const auto rewards = static_cast<int>(std::ranges::count(layout.rooms, role::treasure, &Room::role));
  // A floor plan's secret rooms come on top of its rooms.
  const int extra_rooms =
      std::min(value_or(params, "secret_rooms", 0),
               static_cast<int>(std::ranges::count(layout.rooms, role::secret, &Room::role)));
  for (const auto& [key, have, noun] : {std::tuple("rooms", metrics.rooms - extra_rooms, "rooms"),
                                        {"loops", metrics.loops, "loops"},
                                        {"locks", metrics.locks, "locks"},
                                        {"secrets", secrets, "secrets"},
                                        {"rewards", rewards, "side rewards"},
                                        {"small_keys", small, "small keys"},
                                        {"locked_loops", twins, "locks on loops"}}) {
    const int asked = value_or(params, key, 0);
    if (have >= asked) continue;
    const std::string_view wish = key;
    const char* advice = "";
    if (wish == "loops" && params.contains("corridor_length"))
      advice = " More loops fit with more rooms, or if corridors may be longer.";
    if (is_mission && wish != "rooms")
      advice = " More fit with more rooms, or with more obstacles and patterns.";
    if (wish == "small_keys")
      advice = " A lock takes one only where no order of play can waste it. Raise Locks.";
    if (wish == "locked_loops")
      advice = " Each needs a lock with near rooms on its two sides. Raise Rooms, or reroll.";
    add_warning(problems, "wish_not_met", {}, "The map has {} of {} {} asked for.{}", have, asked, noun,
                advice);
  }
}

void check_theme(const Layout& layout, Problems& problems) try {
  if (theme_for(layout.recipe->furnishing, layout.recipe->params) == nullptr) return;
  std::vector<Id> large;
  for (const Room& room : layout.rooms) {
    if (room.kind == RoomKind::room && !room.keeps_purpose && !can_be_furnished(room.rects))
      large.push_back(room.id);
  }
  if (const auto count = std::ssize(large); count > 0) {
    add_warning(problems, "too_large_to_furnish", {std::move(large)},
                "The theme leaves {} bare, since it furnishes none of more than {} tiles a side.",
                counted(count, "room"), limits::footprint);
  }
} catch (const Error& error) {
  add_warning(problems, "unknown_theme", {}, "{}", error.what());
}

/// A generation meets the brief, but later changes need not.
void check_brief(const Layout& layout, Problems& problems) try {
  const std::vector<Condition> brief = parse_brief(value_or(layout.recipe->params, brief_key, std::string()));
  if (brief.empty()) return;
  const Figures figures = figures_of(layout, figures_of_play(brief));
  for (const Condition& condition : brief) {
    if (condition.holds(figures)) continue;
    const auto value = condition.value_in(figures);
    add_warning(problems, "brief_not_met", {},
                "The brief asks for {}, and the map now has {}. A reroll meets it again.", condition.text(),
                value ? std::to_string(*value) : "none");
  }
} catch (const Error& error) {
  add_warning(problems, "brief_not_met", {}, "The brief cannot be read. {}", error.what());
}

}  // namespace

std::vector<Problem> find_problems(const Layout& layout) {
  Problems problems = map_problems(layout);
  if (layout.recipe) {
    append_all(problems, furnishing_problems(
                             layout, transformed(all_purposes(layout.recipe->furnishing), &Purpose::name)));
    append_all(problems, stock_problems(layout));
    check_flow(layout, problems);
    check_rules(layout, problems);
    check_brief(layout, problems);
    check_theme(layout, problems);
    check_wishes(layout, layout.recipe->params, problems);
  }
  if (!has_item(layout.rooms, role::boss, &Room::role))
    add_warning(problems, "no_boss", {}, "No room has the role boss.");
  std::ranges::stable_sort(problems, {}, &Problem::severity);
  return problems;
}

}  // namespace warren
