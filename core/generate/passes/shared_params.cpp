#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pipeline.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"

namespace warren {

namespace {

Param theme_param() {
  std::vector<std::string> names = names_of(built_in_furnishing().themes);
  names.emplace(names.begin(), no_theme);
  Param theme =
      choice_param(theme_key, "Theme",
                   "The purposes that rooms are furnished as, such as library or crypt, and the colours "
                   "of Warren's tiles. It moves no room.",
                   std::move(names));
  theme.any_word = true;
  theme.effect = Effect::contents;
  return theme;
}

}  // namespace

Preset furnished_preset(int budget, std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"theme=keep", "budget=" + std::to_string(budget)});
  return {"furnished", "Each room furnished for a purpose, and stocked with enemies, traps and treasure.",
          std::move(settings)};
}

Preset templates_preset(int budget, std::vector<std::string> settings) {
  settings.push_back("budget=" + std::to_string(budget));
  return {"templates", "Rooms from the built-in templates, stocked with enemies, traps and treasure.",
          std::move(settings), true};
}

std::vector<Param> with_shared_params(std::vector<Param> own, std::vector<std::string> rules, Loops loops) {
  const auto second_group =
      std::ranges::find_if(own, [&](const Param& param) { return param.group != own[0].group; });
  own.insert(second_group,
             number_param(passage_key, "Passage width",
                          "The least width of every door and corridor, and of the way through each room, for "
                          "games whose characters are wider than a tile.",
                          1, {.limits = {1, limits::passage_width}, .slider_max = 4}))
      ->group = "Passages";
  add_group(own, "Locks and keys",
            {nudging(number_param(
                 "locks", "Locks",
                 "Locked doors. Each has a named key of its own that lies before it, in a side branch "
                 "where there is one, and no open way leads round it.",
                 0, {.limits = {0, 64}, .slider_max = 8})),
             nudging(number_param("small_keys", "Small keys",
                                  "How many of the locks take a small key, which fits them all and is used "
                                  "up. The boss keeps a key of "
                                  "its own. No order of spending them can strand a player.",
                                  0, {.limits = {0, limits::small_keys}})),
             nudging(number_param(
                 "locked_loops", "Locks on loops",
                 "How many of the locks get a second way past them, which is locked alike and makes a loop.",
                 0, {.limits = {0, 8}}))});
  if (loops == Loops::never) own.pop_back();
  add_group(own, "Room rules", {rules_param(std::move(rules))});
  add_group(own, "Contents", {theme_param()});
  add_group(own, "Contents", stock_params());
  add_group(own, "Contents", contents_params());
  add_group(own, "Brief",
            {nudging(text_param(
                brief_key, "Brief",
                "Conditions that the level of every seed meets, such as loops>=2, markers.chest=3..5. "
                "Explore shows how rare they are."))});
  add_group(own, "Effort",
            {nudging(number_param("attempts", "Attempts",
                                  "How often the generator may start over when a rule cannot be met.", 200,
                                  {.limits = {1, 10'000}, .slider_max = 1000}))});
  return own;
}

}  // namespace warren
