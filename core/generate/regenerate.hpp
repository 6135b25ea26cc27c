// A new layout in the place of one that may have pins.
#pragma once

#include <string>

#include "core/generate/pipeline.hpp"

namespace warren {

/// Replaces a level's map and recipe with generated ones. Its name, note and all else stay.
Layout with_generated(Layout level, Layout generated);

/// The ids of the pinned rooms, in order.
std::vector<Id> pinned_rooms(const Plan& plan);

/// Gives a recipe the pins and no-build areas that a level has now. If the level has no map yet, the recipe
/// keeps its own.
void take_pins_into(Recipe& recipe, const Layout& level);
/// Replaces `recipe.keep`, but for its unknown fields.
void replace_pins(Recipe& recipe, Pins keep);

/// Generates a recipe around a layout's pins. If no attempt succeeds and the layout itself meets the recipe,
/// the result is that layout again.
Layout generate_around(const Layout& layout, Recipe recipe, GenerateOptions options = {});
/// Whether `generate_around` found no other layout, and returned the old one.
bool stayed_as_it_was(const Layout& generated);
/// Tells the designer that the layout stayed, or that a pin took a long corridor. Empty if all went well.
std::string reroll_notice(const Layout& generated);

/// `generate_around`, and then `with_generated`.
Layout regenerate(const Layout& layout, Recipe recipe, const GenerateOptions& options = {});

/// Throws the Error about a recipe's kept rooms, with the numbers that they have in the whole layout.
void refuse_by_number(const Layout& layout, Recipe recipe);

}  // namespace warren
