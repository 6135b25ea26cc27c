#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "core/floors/remake.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/nudging.hpp"
#include "warren/check.hpp"
#include "warren/error.hpp"

namespace warren::bench {
namespace {

/// A value one step up its slider. Empty for a parameter that has no slider.
std::optional<Value> one_step_up(const Param& param, const Value& value) {
  if (const int* number = std::get_if<int>(&value)) return std::min(*number + 1, param.limits.max);
  if (const Range* range = std::get_if<Range>(&value))
    return Range{range->min, std::min(range->max + 1, param.limits.max)};
  if (const Chance* chance = std::get_if<Chance>(&value))
    return Chance{std::min(chance->millionths + percent(5).millionths, Chance::certain)};
  return std::nullopt;
}

/// The seconds that each main slider takes for one step, on some seeds of a preset, in order.
std::vector<double> slider_times(const Generator& generator, const Preset& preset) {
  constexpr std::uint64_t seeds = 40;
  std::vector<double> times;
  Recipe recipe = make_recipe(generator.name, preset.name);
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    recipe.seed = Seed(seed);
    const Layout level = generate(recipe);
    for (const std::string& key : generator.main_params) {
      Recipe changed = *level.recipe;
      const auto value = changed.params.find(key);
      if (value == changed.params.end()) continue;
      const std::optional<Value> next = one_step_up(*find_param(generator.params, key), value->second);
      if (!next) continue;
      value->second = *next;
      const double began = now();
      try {
        find_problems(remade(level, changed));
        times.push_back(now() - began);
      } catch (const Error&) {
        times.push_back(now() - began);
      }
    }
  }
  std::ranges::sort(times);
  return times;
}

}  // namespace

void sliders() {
  constexpr double frame = 1.0 / 60;
  for (const Generator* generator : warren::generators()) {
    for (const Preset& preset : generator->presets) {
      const std::vector<double> times = slider_times(*generator, preset);
      const double slow = times[times.size() * 95 / 100];
      report(
          fmt::format("`{} {}`: frames for a slider's step, 95th percentile", generator->name, preset.name),
          fmt::format("{}; median {}; longest {}", duration_text(slow), duration_text(median(times)),
                      duration_text(times.back())),
          slow / frame, Aim::at_most, 1);
    }
  }
}

void nudges() {
  constexpr std::uint64_t seeds = 200;
  for (const auto& [words, settings] : test::small_changes()) {
    std::vector<Layout> levels;
    std::vector<Recipe> changed;
    std::vector<Recipe> reseeded;
    test::KeptRooms rooms;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      const Layout& level = levels.emplace_back(test::with_two_edited_rooms(words, seed, false));
      rooms.add(level, remade(level, changed.emplace_back(test::with_settings(level, settings))));
      reseeded.emplace_back(*level.recipe).seed = Seed(seeds + seed);
    }
    // Some levels take far longer than others, so a round is all of them.
    const auto remaking = [&](const std::vector<Recipe>& recipes) {
      return [&](double) {
        const double began = now();
        for (std::size_t i = 0; i < seeds; ++i) {
          try {
            remade(levels[i], recipes[i], {.advice = false});
          } catch (const Error&) {
            continue;
          }
        }
        return Cost{(now() - began) / seeds};
      };
    };
    const std::vector<Cost> costs = race({remaking(changed), remaking(reseeded)});
    report(fmt::format("{}, `{}`: a nudge, in rerolls", words, settings),
           fmt::format("{}; reroll {}; keeps {:.1f}% of the other rooms", duration_text(costs[0].seconds),
                       duration_text(costs[1].seconds), 100 * rooms.share()),
           costs[0].seconds / costs[1].seconds, Aim::at_most, 1);
  }
}

}  // namespace warren::bench
