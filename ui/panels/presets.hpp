// The presets as the window offers them.
#pragma once

#include <optional>
#include <string>

#include "core/generate/generator.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

const Recipe& preset_recipe(const Generator& generator, const Preset& preset);
std::string preset_title(const Preset& preset);

/// The preset that a recipe differs least from. It lasts until the designer's own presets change.
struct Baseline {
  std::string title;
  const Recipe* recipe = nullptr;
};
Baseline baseline_of(const Recipe& recipe, const Generator& generator, const OwnPresets& own);

// These ask first if a flow that was drawn would go.
void take_preset(const Panel& panel, const OwnPresets& own, const std::string& title, const Recipe& preset);
/// With the settings that the generator last had in this level, or with a preset's.
void take_generator(const Panel& panel, const OwnPresets& own, const Generator& generator,
                    std::optional<Recipe> preset = {});

void ask_to_save_preset(const Panel& panel, OwnPresets& own);
void ask_to_remove_preset(const Panel& panel, OwnPresets& own, const OwnPresets::Entry& entry);

}  // namespace warren::ui
