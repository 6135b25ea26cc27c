#include "core/floors/settings.hpp"

#include <algorithm>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/random.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/stairs.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

bool is_known(const Recipe& recipe) {
  return recipe.unknown_params.empty() &&
         std::ranges::count(generators(), recipe.generator, &Generator::name) > 0;
}

/// These mean the same to every generator, so a floor with one of its own follows them too.
bool crosses_generators(std::string_view key) {
  return key == passage_key || key == "locks" || key == contents_seed_key ||
         split_key(key).table == contents_key;
}

Value within_limits(const Param& param, const Value& value) {
  const auto held = [&](int n) { return std::clamp(n, param.limits.min, param.limits.max); };
  if (const auto* range = std::get_if<Range>(&value)) return Range{held(range->min), held(range->max)};
  return std::holds_alternative<int>(value) ? held(std::get<int>(value)) : value;
}

}  // namespace

bool operator==(const Project& a, const Project& b) {
  return a.floors == b.floors && (a.recipe == b.recipe || (a.recipe && b.recipe && *a.recipe == *b.recipe)) &&
         a.ramps == b.ramps && a.stairs_meet == b.stairs_meet && a.down_at_exit == b.down_at_exit &&
         a.unknown == b.unknown;
}

bool is_copy_of(const Project& a, const Project& b) {
  return a.recipe == b.recipe && a.ramps == b.ramps && a.stairs_meet == b.stairs_meet &&
         a.down_at_exit == b.down_at_exit &&
         std::ranges::equal(a.floors, b.floors, [](const Floor& x, const Floor& y) {
           return x.id == y.id && x.layout == y.layout && x.own == y.own;
         });
}

bool owns(const Floor& floor, std::string_view key) {
  return std::ranges::binary_search(floor.own, key);
}

int floor_index(const Project& project, std::string_view id, int near) {
  for (int i = 0; i < project.size(); ++i) {
    if (const int floor = (std::max(0, near - 1) + i) % project.size(); project.floors[floor].id == id)
      return floor;
  }
  return -1;
}

std::string floor_prefix(const Project& project, int floor) {
  return project.size() > 1 ? fmt::format("Floor {}: ", floor + 1) : "";
}

Seed floor_seed(const Seed& project_seed, std::string_view id) {
  constexpr std::uint64_t nine_digits = 1'000'000'000;
  return id == "1" ? project_seed : Seed(Random(project_seed.number(), id, 0).next() % nine_digits);
}

const Recipe* settings_in(const Project& project) {
  const std::optional<Recipe>& first = project[0].recipe;
  return project.recipe ? project.recipe.get() : first ? &*first : nullptr;
}

Recipe settings_of(Recipe recipe) {
  recipe.keep = {};
  recipe.place = {};
  return recipe;
}

bool same_settings(const Recipe& a, const Recipe& b) {
  return a.generator == b.generator && a.params == b.params && a.templates == b.templates && a.flow == b.flow;
}

bool can_generate(const Layout& floor) {
  return floor.recipe && is_known(*floor.recipe) && !floor.frozen;
}

Recipe recipe_for_floor(const Project& project, int floor) {
  const Floor& own = project.floors[floor];
  const Recipe& old = *own.layout->recipe;
  Recipe recipe = old;
  if (!project.recipe || !is_known(old) || !is_known(*project.recipe)) return recipe;
  const Recipe& shared = *project.recipe;
  // A flow of its own would be lost under another generator.
  const bool foreign =
      owns(own, own::generator) || (owns(own, own::flow) && old.generator != shared.generator);
  if (!foreign) recipe.generator = shared.generator;
  if (!foreign && !owns(own, own::flow)) recipe.flow = shared.flow;
  if (!owns(own, own::templates)) recipe.templates = shared.templates;

  const std::vector<Param>& declared = generator_named(recipe.generator).params;
  std::erase_if(recipe.params,
                [&](const auto& entry) { return !foreign || crosses_generators(entry.first); });
  for (const auto& [key, value] : shared.params) {
    if (!foreign || (crosses_generators(key) && find_param(declared, key) != nullptr))
      recipe.params[key] = value;
  }
  const auto put = [&](const std::string& key, const Value& value) {
    const Param* param = find_param(declared, key);
    if (param != nullptr && param->initial.index() == value.index())
      recipe.params[key] = within_limits(*param, value);
  };
  for (const Ramp& ramp : project.ramps) {
    if (recipe.params.contains(ramp.key)) put(ramp.key, ramp_value(ramp, floor, project.size()));
  }
  for (const std::string& key : own.own) {
    if (const auto value = old.params.find(key); value != old.params.end()) {
      put(key, value->second);
    } else if (old.generator == recipe.generator) {
      recipe.params.erase(key);
    }
  }
  complete(declared, recipe.params);
  return recipe;
}

void note_own(Project& project, int floor) {
  Floor& own = project.floors[floor];
  if (!project.recipe || !own.layout->recipe) return;
  const Recipe& recipe = *own.layout->recipe;
  std::set<std::string> keys(own.own.begin(), own.own.end());
  if (recipe.generator != project.recipe->generator) keys.emplace(own::generator);
  own.own.assign(keys.begin(), keys.end());

  const Recipe followed = recipe_for_floor(project, floor);
  if (recipe.flow != followed.flow) keys.emplace(own::flow);
  if (recipe.templates != followed.templates) keys.emplace(own::templates);
  for (const auto& [one, other] :
       {std::pair(&recipe.params, &followed.params), {&followed.params, &recipe.params}}) {
    for (const auto& [key, value] : *one) {
      if (const auto found = other->find(key); found == other->end() || found->second != value)
        keys.insert(key);
    }
  }
  own.own.assign(keys.begin(), keys.end());
}

void forget_unused_own(Project& project, int floor) {
  const std::optional<Recipe>& recipe = project[floor].recipe;
  if (!recipe || !project.recipe) return;
  std::erase_if(project.floors[floor].own, [&](const std::string& key) {
    if (key == own::flow) return recipe->flow == Flow{};
    return key != own::generator && key != own::templates && !recipe->params.contains(key) &&
           !project.recipe->params.contains(key);
  });
}

void complete_kinds(Project& project) {
  std::vector<MarkerKind> all;
  const auto add_missing = [](std::vector<MarkerKind>& kinds, const std::vector<MarkerKind>& others) {
    std::ranges::copy_if(others, std::back_inserter(kinds), [&](const MarkerKind& kind) {
      return std::ranges::count(kinds, kind.name, &MarkerKind::name) == 0;
    });
  };
  for (const Floor& floor : project.floors) add_missing(all, floor.layout->marker_kinds);
  for (int floor = 0; floor < project.size(); ++floor) {
    if (project[floor].marker_kinds.size() < all.size())
      change_floor(project, floor, [&](Layout& layout) { add_missing(layout.marker_kinds, all); });
  }
}

void set_settings(Project& project, Recipe recipe) {
  std::erase_if(project.ramps, [&](const Ramp& ramp) {
    const auto found = recipe.params.find(ramp.key);
    return found == recipe.params.end() || found->second.index() != ramp.first.index();
  });
  project.recipe = std::make_shared<const Recipe>(settings_of(std::move(recipe)));
}

void set_setting(Project& project, std::string_view key, std::string_view value) {
  const Recipe* present = settings_in(project);
  if (present == nullptr)
    fail_with(code::bad_parameter, "The level was drawn by hand, and has no parameters.");
  Recipe settings = *present;
  set_param(settings, key, value);
  std::erase_if(project.ramps,
                [&](const Ramp& ramp) { return ramp.key == key_as_stored(settings.params, key); });
  set_settings(project, std::move(settings));
}

}  // namespace warren
