#include "core/floors/settings.hpp"

#include <algorithm>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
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

/// Halves round away from the first.
int between_ends(int first, int last, int step, int steps) {
  const std::int64_t way = std::int64_t{last} - first;
  const std::int64_t part = (2 * std::abs(way) * step + steps) / (2 * std::int64_t{steps});
  return static_cast<int>(first + (way < 0 ? -part : part));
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

bool can_ramp(const Param& param) {
  return param.type == ParamType::integer || param.type == ParamType::chance ||
         param.type == ParamType::range;
}

const Ramp* find_ramp(const Project& project, std::string_view key) {
  const auto found = std::ranges::find(project.ramps, key, &Ramp::key);
  return found == project.ramps.end() ? nullptr : &*found;
}

Value ramp_value(const Ramp& ramp, int floor, int floors) {
  const auto at = [&](int first, int last) {
    return between_ends(first, last, floor, std::max(1, floors - 1));
  };
  if (const auto* first = std::get_if<Chance>(&ramp.first))
    return Chance{at(first->millionths, std::get<Chance>(ramp.last).millionths)};
  if (const auto* first = std::get_if<Range>(&ramp.first)) {
    const int least = at(first->min, std::get<Range>(ramp.last).min);
    return Range{least, std::max(least, at(first->max, std::get<Range>(ramp.last).max))};
  }
  return at(std::get<int>(ramp.first), std::get<int>(ramp.last));
}

void set_ramp(Project& project, std::string_view key, std::string_view first, std::string_view last) {
  if (!project.recipe) fail("A ramp goes from the first floor to the last, so it needs two floors or more.");
  Recipe changed = *project.recipe;
  const std::vector<Param>& declared = generator_named(changed.generator).params;
  const std::string stored = key_as_stored(changed.params, key);
  const Param* param = find_param(declared, stored);
  if (param == nullptr) refuse_unknown_param(declared, stored);
  if (!can_ramp(*param))
    fail_with(code::bad_parameter, "{} cannot ramp: it is not a number, a range or a chance.",
              key_of(stored));
  set_param(changed, stored, last);
  Ramp ramp{stored, {}, changed.params.at(stored)};
  set_param(changed, stored, first);
  ramp.first = changed.params.at(stored);
  std::erase_if(project.ramps, [&](const Ramp& old) { return old.key == stored; });
  project.ramps.insert(std::ranges::lower_bound(project.ramps, stored, {}, &Ramp::key), std::move(ramp));
  project.recipe = std::make_shared<const Recipe>(std::move(changed));
}

void set_ramp(Project& project, std::string_view key, std::string_view ends) {
  std::vector<std::size_t> dots;
  for (auto at = ends.find(".."); at != std::string_view::npos; at = ends.find("..", at + 2))
    dots.push_back(at);
  if (dots.size() != 1 && dots.size() != 3)
    fail_with(code::bad_parameter,
              "A ramp of {} is FIRST..LAST, as in 10..20, or for a range 3..5..6..9, not {}.", in_quotes(key),
              in_quotes(ends));
  const std::size_t middle = dots[dots.size() / 2];
  set_ramp(project, key, ends.substr(0, middle), ends.substr(middle + 2));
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
