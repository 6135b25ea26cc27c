// Replaces furniture and scattered contents on a finished map. No room moves.
#pragma once

#include <cstdint>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Gives some rooms (in order of id) new purposes, furniture, scattered contents and stock. A room with
/// `keeps_contents` is passed over, and a marker that the designer has edited stays. With the recipe's seed
/// and every room, it gives what the recipe does.
Layout rescatter(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed);

/// Furnishes some rooms (in order of id) again as the purposes that they have, around what was placed by
/// hand. Their scattered contents make way and their stock steps aside, unless the room keeps its contents.
/// A room whose furniture has slots is stocked anew.
Layout refurnished(Layout layout, const std::vector<Id>& rooms);

/// Furnishes those rooms again whose purposes have other rules than they had in `old`.
Layout with_changed_purposes(Layout layout, const Furnishing& old);

/// Furnishes those rooms again whose floors are not as they were `before`, or whose furniture is in the way
/// of a new door or marker, or that are now named after a purpose. A door that has become secret loses only
/// the furniture that framed it. Stock that has lost its floor moves to what is left of its room.
Layout with_furniture_following(const Plan& before, Layout layout);

/// Takes the furniture out of a map for as long as work on its walls and doors lasts.
class StoredFurniture {
 public:
  explicit StoredFurniture(Plan& plan);

  /// Puts it back where it stood, as far as it still fits. The other rooms are furnished again.
  [[nodiscard]] Layout put_back(const Plan& before, Layout layout) &&;

 private:
  std::vector<std::pair<Id, Marker>> stored_;  ///< each with its room
};

}  // namespace warren
