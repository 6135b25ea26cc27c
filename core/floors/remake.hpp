// What becomes of a floor when its recipe changes.
#pragma once

#include "core/generate/pipeline.hpp"
#include "core/generate/restock.hpp"

namespace warren {

/// The floor under another recipe. Only another seed, generator or size lays the unpinned rooms anew, and
/// then the level grows to the pins. Throws Error.
Layout remade(const Layout& old, Recipe recipe, const GenerateOptions& options = {});

/// The floor with its pinned rooms stocked by another recipe's contents table, if that differs from its own.
/// A generation leaves pinned rooms as they are, so this comes first.
Layout with_pins_restocked(Layout floor, const Recipe& recipe);

/// Whether a floor has the main stairs that a place asks for, and its recipe has that place.
bool has_flights_for(const Layout& floor, const FloorPlace& place);

/// Gives a floor's recipe the purposes, themes and `theme` of another, and furnishes its rooms by them.
Layout with_furnishing_in_place(const Layout& floor, const Recipe& recipe);

}  // namespace warren
