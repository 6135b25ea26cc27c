// Choosing a preset, or another generator, for a level that has settings already.
#pragma once

#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Whether a flow is the designer's work: it has more than a start, and no preset holds it.
bool is_drawn(const Flow& flow, const std::vector<Recipe>& own_presets = {});
/// Whether a preset is chosen for its flow, and not for sizes or furniture.
bool brings_a_flow(const Recipe& preset);

/// A preset's settings, with what no preset decides: the seed, and what the designer has set beyond the
/// preset that the present recipe is nearest to. That is the passage width, rows of the contents table, rules
/// for new roles, and templates. The flow stays too, unless the preset brings one and the present one is not
/// drawn.
/// Another generator gets the present passage width and contents, wherever they came from.
Recipe with_preset(const Recipe& present, Recipe preset, const std::vector<Recipe>& own_presets = {});

/// The count of rooms includes those that are kept. Where they would take up most of it, this raises it.
void leave_space_to_grow(Recipe& recipe, int kept_rooms);

}  // namespace warren
