// A new layout in the place of one that may have pins.
#pragma once

#include <string>

#include "core/generate/pipeline.hpp"

namespace warren {

/// A level with what a generation makes in place of its own. Its name, note and all else stay.
Layout with_generated(Layout level, Layout generated);

/// The ids, in order.
std::vector<Id> pinned_rooms(const Plan& plan);

/// Gives a recipe the pins and no-build areas that a level has now. If the level has no map yet, the recipe
/// keeps its own.
void take_pins_into(Recipe& recipe, const Layout& level);
/// Fields that Warren does not know stay.
void replace_keep(Recipe& recipe, Keep keep);

/// Generates a recipe around a layout's pins. If no attempt succeeds and the layout itself meets the recipe,
/// the result is that layout again.
Layout generate_around(const Layout& layout, Recipe recipe, GenerateOptions options = {});
/// Whether that is what happened.
bool stayed_as_it_was(const Layout& generated);
/// A sentence that says so, or that a pin took a long corridor. It is empty if all went well.
std::string reroll_notice(const Layout& generated);

/// `generate_around`, in the layout's place.
Layout regenerate(const Layout& layout, Recipe recipe, const GenerateOptions& options = {});

/// Throws the Error about a recipe's kept rooms, with the numbers that they have in the whole layout.
void refuse_by_number(const Layout& layout, Recipe recipe);

}  // namespace warren
