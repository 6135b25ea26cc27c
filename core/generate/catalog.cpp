#include "core/generate/catalog.hpp"

#include <algorithm>
#include <array>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

void apply(const Generator& generator, Params& params, std::string_view setting) {
  const auto equals = setting.find('=');
  assign(generator.params, params, setting.substr(0, equals), setting.substr(equals + 1));
}

const Preset& preset_named(const Generator& generator, std::string_view name) {
  if (const int place = place_with(generator.presets, lowercase(name), &Preset::name); place >= 0)
    return generator.presets[place];
  fail("{} has no preset {}. {}", generator.name, in_quotes(name),
       suggestion(name, transformed(generator.presets, &Preset::name)));
}

}  // namespace

const std::vector<const Generator*>& generators() {
  static const std::vector all{&digger_generator(), &walk_generator(), &floorplan_generator(),
                               &deck_generator(),   &flow_generator(), &mission_generator(),
                               &cave_generator()};
  return all;
}

const Generator* find_generator(std::string_view name) {
  for (const Generator* generator : generators()) {
    if (same_word(generator->name, name)) return generator;
  }
  return nullptr;
}

bool is_from_another_revision(const Recipe& recipe) {
  const Generator* generator = find_generator(recipe.generator);
  return recipe.revision != 0 && generator != nullptr && generator->revision != recipe.revision;
}

bool is_from_another_revision(const Layout& layout) {
  return layout.recipe && !layout.rooms.empty() && is_from_another_revision(*layout.recipe);
}

const Generator& generator_named(std::string_view name) {
  if (const Generator* generator = find_generator(name)) return *generator;
  fail("There is no generator {}. {}", in_quotes(name),
       suggestion(name, transformed(generators(), &Generator::name)));
}

Recipe make_recipe(std::string_view generator, std::string_view preset) {
  const Generator& about = generator_named(generator);
  const Preset& chosen = preset_named(about, preset);
  Recipe recipe{about.name, Seed()};
  recipe.revision = about.revision;
  complete(about.params, recipe.params);
  for (const Param& param : about.params) {
    if (param.short_form != nullptr) param.short_form(value_text(param.initial), recipe.params);
    for (const std::string& cell : param.initial_cells) apply(about, recipe.params, param.key + '.' + cell);
  }
  for (const std::string& setting : chosen.settings) apply(about, recipe.params, setting);
  if (chosen.flow != nullptr) recipe.flow = chosen.flow();
  if (chosen.entrance) recipe.place.up.emplace();
  if (chosen.has_templates) recipe.templates = built_in_templates();
  return recipe;
}

void set_param(Recipe& recipe, std::string_view key, std::string_view value) try {
  assign(generator_named(recipe.generator).params, recipe.params, key, value);
} catch (const Error& error) {
  throw prefixed("", error, code::bad_parameter);
}

std::vector<ParamInfo> list_params(const Recipe& recipe) {
  const std::vector<Param>& declared = generator_named(recipe.generator).params;
  Params values = recipe.params;
  complete(declared, values);
  std::vector<ParamInfo> all;
  const auto add = [&](const Param& param, const std::string& key) {
    all.push_back({key, param.label, param.help, std::string(name_of(param.type)), value_text(values.at(key)),
                   allowed_values(param), param.limits, param.choices});
  };
  for (const Param& param : declared) {
    if (param.type != ParamType::table) add(param, param.key);
    for (const std::string& row : table_rows(values, param.key)) {
      for (const Param& column : param.columns) add(column, cell_key(param.key, row, column.key));
    }
  }
  return all;
}

}  // namespace warren
