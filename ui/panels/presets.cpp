#include "ui/panels/presets.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/presets.hpp"
#include "core/params/values.hpp"
#include "ui/state/views/flow_editor.hpp"
#include "warren/generate.hpp"

namespace warren::ui {

const Recipe& preset_recipe(const Generator& generator, const Preset& preset) {
  static std::map<const Preset*, Recipe> known;
  const auto [place, added] = known.try_emplace(&preset);
  if (added) place->second = make_recipe(generator.name, preset.name);
  return place->second;
}

std::string preset_title(const Preset& preset) {
  std::string words = preset.name;
  std::ranges::replace(words, '-', ' ');
  return preset.title.empty() ? capitalized(words) : preset.title;
}

Baseline baseline_of(const Recipe& recipe, const Generator& generator, const OwnPresets& own) {
  Baseline best;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  const auto weigh = [&](const Recipe& preset, std::string title) {
    const std::size_t distance = differing_keys(recipe.params, preset.params).size() +
                                 (recipe.templates.empty() == preset.templates.empty() ? 0 : 2) +
                                 (recipe.flow == preset.flow ? 0 : 2);
    if (preset.generator != recipe.generator || distance >= least) return;
    least = distance;
    best = {std::move(title), &preset};
  };
  for (const Preset& preset : generator.presets)
    weigh(preset_recipe(generator, preset), preset_title(preset));
  for (const OwnPresets::Entry& entry : own.all()) weigh(entry.recipe, entry.name);
  return best;
}

void take_generator(const Panel& panel, const OwnPresets& own, const Generator& generator,
                    std::optional<Recipe> preset) {
  Session& session = panel.session;
  replacing_flow(
      session, panel.prompts, own, "Switch to " + generator.label + "?",
      "A level is saved with one generator, so its file will no longer hold your flow. Undo brings it back.",
      [&session, &generator, preset = std::move(preset)] {
        session.recipes.set_generator(generator.name, preset);
      });
}

void take_preset(const Panel& panel, const OwnPresets& own, const std::string& title, const Recipe& preset) {
  Session& session = panel.session;
  if (session.recipe() == nullptr || session.recipe()->generator != preset.generator)
    return take_generator(panel, own, generator_named(preset.generator), preset);
  const auto taking = [&session, title](const Recipe& recipe) {
    return [&session, title, recipe] { session.recipes.set_settings("Preset: " + title, recipe); };
  };
  Recipe recipe = with_preset(*session.recipe(), preset, own.recipes());
  const auto keep_flow = taking(recipe);
  if (!brings_a_flow(preset) || recipe.flow == preset.flow) return keep_flow();
  recipe.flow = preset.flow;
  panel.prompts.question = {
      "Take the preset " + in_quotes(title) + "?",
      "The preset has a flow of its own. You can take its other settings and keep the flow that you drew.",
      {{"Take it, with my flow", keep_flow}, {"Replace my flow", taking(recipe)}}};
}

void ask_to_save_preset(const Panel& panel, OwnPresets& own) {
  const auto named = [&panel, &own, recipe = *panel.session.recipe()](const std::string& name) {
    const auto save = [&panel, &own, recipe, name] {
      if (panel.session.notices.attempt([&] { own.save(name, recipe); }))
        panel.session.notices.say("Saved the preset " + name);
    };
    if (!own.has(recipe.generator, name)) return save();
    panel.prompts.question = {
        "Replace the preset " + in_quotes(name) + "?",
        "You have a preset of that name.",
        {{"Choose another name", [&panel, &own] { ask_to_save_preset(panel, own); }}, {"Replace", save}}};
  };
  panel.prompts.text = {"Save as a preset", "The sliders and room rules as they are now, for any map.",
                        "Save", named};
}

void ask_to_remove_preset(const Panel& panel, OwnPresets& own, const OwnPresets::Entry& entry) {
  const auto remove = [&panel, &own, entry] { panel.session.notices.attempt([&] { own.remove(entry); }); };
  panel.prompts.question = {"Remove the preset " + in_quotes(entry.name) + "?",
                            "Maps made with it stay as they are.",
                            {{"Keep"}, {"Remove", remove}}};
}

}  // namespace warren::ui
