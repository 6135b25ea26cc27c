#pragma once

#include <string>
#include <vector>

#include "core/edit/edit.hpp"
#include "core/generate/watch.hpp"

namespace warren {

/// A fresh layout with what belongs to the old one's file: its name, note, favourites and unknown fields.
Layout in_place_of(const Layout& old, Layout fresh);

/// Generates a recipe around a layout's pins, in its place.
Layout regenerate(const Layout& layout, Recipe recipe, Watch* watch = nullptr);

/// The rooms that a reroll of an area replaces: those inside it that are not pinned.
std::vector<Id> rooms_within(const Layout& layout, Rect area);

/// Replaces some rooms with as many new ones, grown within an area. All else stays, pinned or not.
Layout reroll_part(const Layout& layout, const std::vector<Id>& rooms, Rect area, int variation,
                   Watch* watch = nullptr);

/// Replaces what the contents table has scattered in some rooms (in order of id), and changes nothing else.
/// Pinned rooms keep theirs. With the recipe's seed and every room, it gives what the recipe does.
Layout rescatter(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed);

/// The hand edits that a reroll of the whole layout would drop, as a phrase; empty if there are none.
/// They are found by comparing with what the layout's recipe gives, so this works on a reopened file too.
std::string unheld_edits(const Layout& layout);

}  // namespace warren
