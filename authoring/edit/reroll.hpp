#pragma once

#include <string>
#include <vector>

#include "authoring/edit/edit.hpp"
#include "core/generate/regenerate.hpp"
#include "core/params/param.hpp"

namespace warren {

/// The rooms that a reroll of an area replaces: those inside it that are not pinned.
std::vector<Id> rooms_within(const Layout& layout, Rect area);

/// Replaces some rooms with as many new ones, grown within an area. All else stays, pinned or not.
Layout reroll_part(const Layout& layout, const std::vector<Id>& rooms, Rect area, int variation,
                   Progress* progress = nullptr);

/// Replaces what the contents table has scattered in some rooms (in order of id), and changes nothing else.
/// Pinned rooms keep theirs. With the recipe's seed and every room, it gives what the recipe does.
Layout rescatter(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed);

/// How much of a level can change if its recipe gets these parameters.
Effect effect_of_change(const Recipe& recipe, const Params& params);
/// Gives the recipe parameters that move no room. Contents are scattered anew if they have to be, and rooms
/// that have a card's name follow it, unless they are pinned.
Layout with_params_in_place(Layout layout, Params params);

/// The hand edits that a reroll of the whole layout would drop, as a phrase; empty if there are none.
/// They are found by comparing with what the layout's recipe gives, so this works on a reopened file too.
/// If `generated` is a layout that the same recipe gave, it is not generated again.
std::string unpinned_edits(const Layout& layout, const Layout* generated = nullptr,
                           Progress* progress = nullptr);

}  // namespace warren
