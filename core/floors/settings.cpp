#include "core/floors/settings.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/random.hpp"
#include "core/floors/project.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/stock_places.hpp"
#include "core/flow/vary.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

bool has_generator(std::string_view name) {
  return std::ranges::count(generators(), name, &Generator::name) > 0;
}

/// These mean the same to every generator, so a floor with its own generator follows them too.
bool crosses_generators(std::string_view key) {
  return key == passage_key || key == "locks" || key == "small_keys" || key == "locked_loops" ||
         key == contents_seed_key || key == theme_key || is_stock_key(key) ||
         split_key(key).table == contents_key;
}

Value within_limits(const Param& param, const Value& value) {
  const auto held = [&](int n) { return std::clamp(n, param.limits.min, param.limits.max); };
  if (const auto* range = std::get_if<Range>(&value)) return Range{held(range->min), held(range->max)};
  return std::holds_alternative<int>(value) ? held(std::get<int>(value)) : value;
}

/// Whether a generator has a parameter of that key and type.
bool takes(std::string_view generator, std::string_view key, const Value& value) {
  const Param* param =
      has_generator(generator) ? find_param(generator_named(generator).params, key) : nullptr;
  return param != nullptr && param->initial.index() == value.index();
}

void put_if_taken(Recipe& recipe, const std::string& key, const Value& value) {
  if (takes(recipe.generator, key, value))
    recipe.params[key] = within_limits(*find_param(generator_named(recipe.generator).params, key), value);
}

/// What a floor with its own generator starts from.
Recipe defaults_following(const std::string& generator, const Recipe& shared) {
  Recipe recipe = has_generator(generator) ? make_recipe(generator) : Recipe{generator, Seed()};
  std::erase_if(recipe.params, [](const auto& entry) { return crosses_generators(entry.first); });
  for (const auto& [key, value] : shared.params) {
    if (crosses_generators(key)) put_if_taken(recipe, key, value);
  }
  recipe.templates = shared.templates;
  return recipe;
}

void add_overrides(Project& project, int floor, const Recipe& wanted) {
  Overrides& own = project.floors[floor].overrides;
  const Recipe had = recipe_for_floor(project, floor);
  if (wanted.flow != had.flow) own.flow = wanted.flow;
  if (wanted.templates != had.templates) own.templates = wanted.templates;
  if (wanted.unknown_params != had.unknown_params) own.unknown_params = wanted.unknown_params;
  for (const auto& [key, value] : wanted.params) {
    if (const auto old = had.params.find(key); old == had.params.end() || old->second != value)
      own.params[key] = value;
  }
  for (const auto& [key, value] : had.params) {
    if (!wanted.params.contains(key)) own.params[key] = std::nullopt;
  }
}

/// A flow would be lost under another generator, so a floor with its own flow keeps its generator too.
void keep_generators_of_own_flows(Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) {
    Overrides& own = project.floors[floor].overrides;
    if (!own.flow || own.generator) continue;
    const Recipe had = recipe_for_floor(project, floor);
    own.generator = had.generator;
    add_overrides(project, floor, had);
  }
}

}  // namespace

Seed floor_seed(const Seed& project_seed, std::string_view id) {
  constexpr std::uint64_t nine_digits = 1'000'000'000;
  return id == "1" ? project_seed : Seed(Random(project_seed.number(), id, 0).next() % nine_digits);
}

bool same_settings(const Recipe& a, const Recipe& b) {
  return a.generator == b.generator && a.params == b.params && a.templates == b.templates &&
         a.flow == b.flow && a.furnishing == b.furnishing && a.stock_place == b.stock_place;
}

bool is_known(const Recipe& recipe) {
  return recipe.unknown_params.empty() && has_generator(recipe.generator);
}

bool can_generate(const Layout& floor) {
  return floor.recipe && is_known(*floor.recipe) && !floor.frozen;
}

Recipe recipe_for_floor(const Project& project, int floor) {
  const Overrides& own = project.floors[floor].overrides;
  Recipe settings = own.generator ? defaults_following(*own.generator, *project.recipe) : *project.recipe;
  for (const Ramp& ramp : project.ramps) {
    if (settings.params.contains(ramp.key))
      put_if_taken(settings, ramp.key, ramp_value(ramp, floor, project.size()));
  }
  for (const auto& [key, value] : own.params) {
    settings.params.erase(key);
    if (value) put_if_taken(settings, key, *value);
  }
  if (own != Overrides{} && has_generator(settings.generator))
    complete(generator_named(settings.generator).params, settings.params);

  Recipe recipe = project[floor].recipe.value_or(Recipe());
  recipe.generator = std::move(settings.generator);
  recipe.params = std::move(settings.params);
  recipe.unknown_params = own.unknown_params.empty() ? settings.unknown_params : own.unknown_params;
  recipe.flow = own.flow ? *own.flow : settings.flow;
  const bool ramps = floor > 0 && has_ramps(recipe.flow);
  recipe.flow.depth = {ramps ? Chance::certain * floor / (project.size() - 1) : 0};
  recipe.templates = own.templates ? *own.templates : settings.templates;
  recipe.furnishing = project.recipe->furnishing;
  const auto is_harder = [&](const Template& each) {
    return each.difficulty != recipe.templates[0].difficulty;
  };
  if (project.size() > 1)
    recipe.depth = std::ranges::any_of(recipe.templates, is_harder)
                       ? std::optional(Chance{Chance::certain * floor / (project.size() - 1)})
                       : std::nullopt;
  // A floor that was saved by itself stays the floor that it was.
  if (project.size() > 1) recipe.stock_place = stock_place_for(project, floor);
  return recipe;
}

void set_settings(Project& project, Recipe settings) {
  const bool other_generator = project.recipe && project.recipe->generator != settings.generator;
  if (other_generator) keep_generators_of_own_flows(project);
  std::erase_if(project.ramps, [&](const Ramp& ramp) {
    const auto found = settings.params.find(ramp.key);
    return found == settings.params.end() || found->second.index() != ramp.first.index();
  });
  for (Floor& floor : project.floors) {
    if (floor.overrides.generator) continue;
    std::erase_if(floor.overrides.params, [&](const auto& entry) {
      const auto& [key, value] = entry;
      return value ? !takes(settings.generator, key, *value)
                   : other_generator || !settings.params.contains(key);
    });
  }
  settings.keep = {};
  settings.place = {};
  settings.stock_place = {};
  settings.depth.reset();
  if (const Generator* generator = find_generator(settings.generator))
    settings.revision = generator->revision;
  project.recipe = std::make_shared<const Recipe>(std::move(settings));
}

void set_setting(Project& project, std::string_view key, std::string_view value) {
  if (!project.recipe) fail_with(code::bad_parameter, "The level was drawn by hand, and has no parameters.");
  Recipe settings = *project.recipe;
  set_param(settings, key, value);
  std::erase_if(project.ramps,
                [&](const Ramp& ramp) { return ramp.key == key_as_stored(settings.params, key); });
  set_settings(project, std::move(settings));
}

void override_settings(Project& project, int floor, const Recipe& settings) {
  if (project.size() == 1) return set_settings(project, settings);
  // Floors have no purposes and themes of their own: they share the project's.
  if (settings.furnishing != project.recipe->furnishing)
    change_shared_recipe(project, [&](Recipe& shared) { put_all(shared.furnishing, settings.furnishing); });
  Overrides& own = project.floors[floor].overrides;
  if (settings.generator != own.generator.value_or(project.recipe->generator)) {
    own = {};
    if (settings.generator != project.recipe->generator) own.generator = settings.generator;
  }
  add_overrides(project, floor, settings);
}

std::vector<std::string> overridden(const Overrides& overrides) {
  std::set<std::string> names;
  if (overrides.generator) names.emplace("generator");
  if (overrides.flow) names.emplace("flow");
  if (overrides.templates) names.emplace("templates");
  for (const auto& [key, value] : overrides.params) names.insert(key);
  for (const Field& param : overrides.unknown_params) names.insert(param.name);
  return {names.begin(), names.end()};
}

void restore_overrides(Project& project, int floor, const std::vector<std::string>& names) {
  if (!project[floor].recipe) return;
  const Recipe& made = *project[floor].recipe;
  const Recipe& shared = *project.recipe;
  const auto named = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  Overrides& own = project.floors[floor].overrides;
  if (named("generator") || (named("flow") && made.generator != shared.generator))
    own.generator = made.generator;
  if (named("flow")) own.flow = made.flow;
  if (named("templates")) own.templates = made.templates;
  for (const std::string& key : names) {
    if (made.params.contains(key)) {
      own.params[key] = made.params.at(key);
    } else if (shared.params.contains(key)) {
      own.params[key] = std::nullopt;
    }
  }
  // What the project has no say in is the floor's own, whether or not the list names it.
  Recipe wanted = recipe_for_floor(project, floor);
  if (own.generator) {
    const Params followed = std::exchange(wanted.params, made.params);
    std::erase_if(wanted.params,
                  [](const auto& entry) { return split_key(entry.first).table == contents_key; });
    for (const auto& [key, value] : followed) {
      const bool from_project =
          shared.params.contains(key) && made.params.contains(key) &&
          (crosses_generators(key) || std::ranges::count(project.ramps, key, &Ramp::key) > 0);
      if (from_project || split_key(key).table == contents_key) wanted.params[key] = value;
    }
    wanted.flow = made.flow;
  }
  if (own.generator || shared.unknown_params.empty()) wanted.unknown_params = made.unknown_params;
  add_overrides(project, floor, wanted);
}

}  // namespace warren
