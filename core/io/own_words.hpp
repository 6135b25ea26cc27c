// Tells the designer's names and notes from those that a generator gave.
#pragma once

#include <vector>

#include "warren/project.hpp"

namespace warren {

/// The rooms, in order, that a file pins unless it says `"pinned": false`: those where the room, one of its
/// doors or one of its markers has a name or a note that the recipe does not give.
/// A map with no recipe and no pins has none, since a generator keeps all of such a map.
std::vector<Id> rooms_with_own_words(const Layout& layout);

/// Stock whose name or note was changed in the file counts as edited, so that no stocking replaces it.
void keep_rewritten_stock(Project& project);

}  // namespace warren
