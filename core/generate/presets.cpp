#include "core/generate/presets.hpp"

#include <algorithm>
#include <array>

#include "core/base/lists.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/pipeline.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"
#include "core/templates/templates.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// The numbers that every generator has, each with its usual value.
constexpr std::array carried_numbers{std::pair(passage_key, 1), std::pair(contents_seed_key, 0)};

std::vector<Recipe> presets_of(std::string_view generator, std::vector<Recipe> own_presets) {
  std::erase_if(own_presets, [&](const Recipe& own) { return own.generator != generator; });
  if (const Generator* about = find_generator(generator)) {
    for (const Preset& preset : about->presets) own_presets.push_back(make_recipe(generator, preset.name));
  }
  return own_presets;
}

std::ptrdiff_t count_differing(const Params& params, const Params& others) {
  return std::ranges::count_if(params, [&](const auto& entry) {
    const auto other = others.find(entry.first);
    return other == others.end() || other->second != entry.second;
  });
}

/// The preset that a recipe most likely began as. It is empty for a generator that this Warren lacks.
Recipe nearest_preset(const Recipe& recipe, const std::vector<Recipe>& own_presets) {
  const std::vector<Recipe> presets = presets_of(recipe.generator, own_presets);
  const auto nearest = std::ranges::min_element(presets, {}, [&](const Recipe& preset) {
    return count_differing(recipe.params, preset.params) + count_differing(preset.params, recipe.params) +
           (preset.templates.empty() == recipe.templates.empty() ? 0 : 1);
  });
  return nearest == presets.end() ? Recipe{.seed = Seed()} : *nearest;
}

Params row_of(Params params, std::string_view table, std::string_view row) {
  std::erase_if(params, [&](const auto& entry) {
    const CellKey key = split_key(entry.first);
    return key.table != table || key.row != row;
  });
  return params;
}

void carry_params(const Recipe& present, const Recipe& origin, Recipe& preset) {
  const auto carry = [&](const Params& cells) {
    for (const auto& [key, value] : cells) preset.params[key] = value;
  };
  for (const auto& [key, usual] : carried_numbers) {
    const int own = value_or(present.params, key, usual);
    if (own != value_or(origin.params, key, usual)) preset.params[std::string(key)] = own;
  }
  if (const auto theme = present.params.find(theme_key);
      theme != present.params.end() &&
      theme->second != Value(value_or(origin.params, theme_key, std::string(no_theme))))
    carry({*theme});
  // A budget goes with the designer's own tables, whose costs a preset knows nothing of.
  for (const auto& [key, value] : present.params) {
    const auto usual = origin.params.find(key);
    const bool own =
        !present.furnishing.stock.empty() || (usual != origin.params.end() && usual->second != value);
    if (own && is_stock_key(key)) preset.params[key] = value;
  }
  if (const auto brief = present.params.find(brief_key);
      brief != present.params.end() && brief->second != Value(""))
    carry({*brief});
  for (const std::string& row : table_rows(present.params, contents_key)) {
    if (const Params cells = row_of(present.params, contents_key, row);
        cells != row_of(origin.params, contents_key, row))
      carry(cells);
  }
  if (present.generator != preset.generator) return;
  for (const std::string& role : table_rows(present.params, rules_key)) {
    if (row_of(origin.params, rules_key, role).empty() && row_of(preset.params, rules_key, role).empty())
      carry(row_of(present.params, rules_key, role));
  }
}

void carry_templates(const Recipe& present, const Recipe& origin, Recipe& preset) {
  for (const Template& each : present.templates) {
    const bool came_with_origin = has_item(built_in_templates(), each) && has_item(origin.templates, each);
    const bool in_a_pool = std::ranges::any_of(
        preset.flow.nodes, [&](const FlowNode& node) { return has_item(node.templates, each.name); });
    if (came_with_origin && !in_a_pool) continue;
    const auto twin = std::ranges::find(preset.templates, each.name, &Template::name);
    (twin != preset.templates.end() ? *twin : preset.templates.emplace_back()) = each;
  }
}

}  // namespace

bool is_drawn(const Flow& flow, const std::vector<Recipe>& own_presets) {
  return flow.nodes.size() > 1 &&
         !has_item(presets_of(flow_generator().name, own_presets), flow, &Recipe::flow);
}

bool brings_a_flow(const Recipe& preset) {
  if (!follows_a_flow(preset)) return false;
  const Recipe usual = make_recipe(preset.generator);
  // The default flow counts only with the default settings: `furnished` has it for want of another.
  return preset.flow != usual.flow || preset.params == usual.params;
}

Recipe with_preset(const Recipe& present, Recipe preset, const std::vector<Recipe>& own_presets) {
  const Recipe origin = nearest_preset(present, own_presets);
  preset.seed = present.seed;
  preset.unknown = present.unknown;
  if (present.generator == preset.generator &&
      (!brings_a_flow(preset) || is_drawn(present.flow, own_presets)))
    preset.flow = present.flow;
  carry_params(present, origin, preset);
  carry_templates(present, origin, preset);
  put_all(preset.furnishing, present.furnishing);
  return preset;
}

Recipe with_generator(const Recipe& present, Recipe settings) {
  settings = with_preset(present, std::move(settings));
  for (const auto& [key, usual] : carried_numbers)
    settings.params[std::string(key)] = value_or(present.params, key, usual);
  std::erase_if(settings.params,
                [](const auto& cell) { return split_key(cell.first).table == contents_key; });
  for (const auto& [key, value] : contents_of(present.params)) settings.params[key] = value;
  for (const auto& [key, value] : stock_settings_of(present.params)) settings.params[key] = value;
  return settings;
}

void leave_space_to_grow(Recipe& recipe, int kept_rooms) {
  const int rooms = value_or(recipe.params, "rooms", 0);
  if (rooms == 0 || 4 * kept_rooms <= 3 * rooms) return;
  recipe.params["rooms"] = std::min(
      kept_rooms + rooms / 2, find_param(generator_named(recipe.generator).params, "rooms")->limits.max);
}

}  // namespace warren
