#pragma once

#include <string>
#include <vector>

#include "core/edit/edit.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/regenerate.hpp"

namespace warren {

/// The rooms that a reroll of an area replaces: those inside it that are not pinned.
std::vector<Id> rooms_within(const Layout& layout, Rect area);

/// Replaces some rooms with as many new ones, grown within an area. All else stays, pinned or not.
Layout reroll_part(const Layout& layout, const std::vector<Id>& rooms, Rect area, int variation,
                   Progress* progress = nullptr);

/// Adds the pins and no-build areas of a level to `keep`. The level's pins get new ids, and a room that
/// both have is taken once.
Pins joined_pins(Pins keep, const Layout& level);

/// Whether two floors' rooms have the same boxes in the same order, even if one floor was moved as a whole.
bool has_same_rooms(const Layout& a, const Layout& b);

/// The hand edits that a reroll of the whole layout would drop, as a phrase; empty if there are none.
/// They are found by comparing with what the layout's recipe gives, so this works on a reopened file too.
/// If `generated` is a layout that the same recipe gave, it is not generated again.
std::string unpinned_edits(const Layout& layout, const Layout* generated = nullptr,
                           Progress* progress = nullptr);

}  // namespace warren
