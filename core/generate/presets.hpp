// Choosing a preset, or another generator, for a level that has settings already.
#pragma once

#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Whether a flow is the designer's work: it has more than a start, and no preset holds it.
bool is_drawn(const Flow& flow, const std::vector<Recipe>& own_presets = {});
/// Whether a preset is chosen for its flow, and not for sizes or furniture.
bool brings_a_flow(const Recipe& preset);

/// Switches a recipe to a preset. The seed stays, and so do the designer's own passage width, contents, rules
/// for new roles and templates. "Own" means different from the preset that `present` is nearest to.
/// The flow stays unless the preset brings a flow and the designer has not drawn the present one.
Recipe with_preset(const Recipe& present, Recipe preset, const std::vector<Recipe>& own_presets = {});
/// Switches a recipe to another generator's settings. The passage width and the contents go along whole, also
/// where a preset gave them.
Recipe with_generator(const Recipe& present, Recipe settings);

/// Raises `rooms` if the kept rooms, which count toward it, would take up most of it.
void leave_space_to_grow(Recipe& recipe, int kept_rooms);

}  // namespace warren
