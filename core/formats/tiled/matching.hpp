// Which of an old map's objects stands for which of the level's rooms, doors and markers.
#pragma once

#include <optional>
#include <vector>

#include "core/formats/tiled/old_map.hpp"

namespace warren::tiled {

/// Where an old map's objects lie on the level.
struct OldGrid {
  Point origin;
  Point tile;  ///< in pixels
};

/// Whether the unpinned rooms lie otherwise among themselves than their objects do, as after a reroll. The
/// level's ids then stand for other things.
bool is_laid_out_anew(const OwnLayer& rooms, const Plan& plan, OldGrid grid);

/// Takes out of a layer the object of each item, by id. A new item gets null.
Elements take_objects(OwnLayer& layer, const std::vector<Item>& items);
/// The same for a plan that is laid out anew. What is pinned is known by its place, and anything else by a
/// role, a node or a name that it alone has.
Elements take_objects_after_reroll(OwnLayer& layer, const std::vector<Item>& items, const Plan& plan,
                                   OldGrid grid);

}  // namespace warren::tiled
