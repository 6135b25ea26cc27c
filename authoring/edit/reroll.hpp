#pragma once

#include <string>
#include <vector>

#include "authoring/edit/edit.hpp"
#include "core/generate/pipeline.hpp"

namespace warren {

/// A level with what a generation makes in place of its own. Its name, note and all else stay.
Layout with_generated(Layout level, Layout generated);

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

/// The rooms that a reroll of an area replaces: those inside it that are not pinned.
std::vector<Id> rooms_within(const Layout& layout, Rect area);

/// Replaces some rooms with as many new ones, grown within an area. All else stays, pinned or not.
Layout reroll_part(const Layout& layout, const std::vector<Id>& rooms, Rect area, int variation,
                   Progress* progress = nullptr);

/// Replaces what the contents table has scattered in some rooms (in order of id), and changes nothing else.
/// Pinned rooms keep theirs. With the recipe's seed and every room, it gives what the recipe does.
Layout rescatter(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed);

/// Gives the recipe parameters that differ from its own only in names, colours and icons. Rooms that have a
/// card's name follow it, unless they are pinned.
Layout with_looks(Layout layout, Params params);

/// The hand edits that a reroll of the whole layout would drop, as a phrase; empty if there are none.
/// They are found by comparing with what the layout's recipe gives, so this works on a reopened file too.
/// If `generated` is a layout that the same recipe gave, it is not generated again.
std::string unpinned_edits(const Layout& layout, const Layout* generated = nullptr,
                           Progress* progress = nullptr);

}  // namespace warren
