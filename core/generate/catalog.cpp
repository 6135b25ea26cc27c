#include <algorithm>
#include <array>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/method.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

auto methods() {
  return std::array{&digger_method(), &walk_method(), &floorplan_method(), &deck_method()};
}

void apply(const Generator& generator, Params& params, std::string_view setting) {
  const auto equals = setting.find('=');
  assign(generator.params, params, setting.substr(0, equals), setting.substr(equals + 1));
}

const Preset& preset_named(const Generator& generator, std::string_view name) {
  std::vector<std::string> known;
  for (const Preset& preset : generator.presets) {
    if (preset.name == lowercase(name)) return preset;
    known.push_back(preset.name);
  }
  fail("{} has no preset {}. {}", generator.name, in_quotes(name), suggestion(name, known));
}

}  // namespace

const Method& method_named(std::string_view name) {
  for (const Method* method : methods()) {
    if (same_word(method->about.name, name)) return *method;
  }
  std::vector<std::string> known;
  for (const Method* method : methods()) known.push_back(method->about.name);
  fail("There is no generator {}. {}", in_quotes(name), suggestion(name, known));
}

const std::vector<const Generator*>& generators() {
  static const auto all = [] {
    std::vector<const Generator*> list;
    for (const Method* method : methods()) list.push_back(&method->about);
    return list;
  }();
  return all;
}

const Generator& generator_named(std::string_view name) {
  return method_named(name).about;
}

Recipe make_recipe(std::string_view generator, std::string_view preset) {
  const Generator& about = generator_named(generator);
  const Preset& chosen = preset_named(about, preset);
  Recipe recipe{about.name, Seed()};
  complete(about.params, recipe.params);
  if (!chosen.plain) {
    for (const Param& param : about.params) {
      if (param.type != ParamType::table) recipe.params[param.key] = param.initial;
      if (param.short_form != nullptr) param.short_form(value_text(param.initial), recipe.params);
      for (const std::string& cell : param.initial_cells) apply(about, recipe.params, param.key + '.' + cell);
    }
  }
  for (const std::string& setting : chosen.settings) apply(about, recipe.params, setting);
  if (chosen.furnished) recipe.templates = built_in_templates();
  return recipe;
}

void set_param(Recipe& recipe, std::string_view key, std::string_view value) {
  assign(generator_named(recipe.generator).params, recipe.params, key, value);
}

Keep keep_pins(const Layout& layout) {
  std::vector<Id> pinned;
  for (const Room& room : layout.rooms) {
    if (room.pinned) pinned.push_back(room.id);
  }
  Keep keep{excerpt(layout, pinned)};
  keep.no_build = layout.no_build;
  return keep;
}

Preset furnished_preset(std::vector<std::string> settings) {
  settings.insert(settings.end(),
                  {"contents.enemies.kind=enemy", "contents.enemies.near=0", "contents.enemies.far=3",
                   "contents.loot.kind=chest", "contents.loot.dead_end=on"});
  return {"furnished",
          "Rooms from the built-in templates, with more enemies farther in and a chest in each dead end.",
          false, std::move(settings), true};
}

std::vector<Param> with_shared_params(std::vector<Param> own, std::vector<std::string> rules) {
  own.push_back({.key = "locks",
                 .label = "Locks",
                 .group = "Locks and keys",
                 .help =
                     "Locked doors. Each has a named key of its own that lies before it, in a side branch "
                     "where there is one, and no loop leads round it.",
                 .limits = {0, 64},
                 .slider_max = 8,
                 .initial = 0,
                 .omitted = 0});
  own.push_back(rules_param(std::move(rules)));
  std::ranges::move(contents_params(), std::back_inserter(own));
  own.push_back({.key = "attempts",
                 .label = "Attempts",
                 .group = "Effort",
                 .help = "How often the generator may start over when a rule cannot be met.",
                 .limits = {1, 10'000},
                 .slider_max = 1000,
                 .initial = 200,
                 .omitted = 200});
  return own;
}

}  // namespace warren
