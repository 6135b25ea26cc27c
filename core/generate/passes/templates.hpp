#pragma once

#include <string_view>

#include "core/generate/draft/draft.hpp"

namespace warren {

/// The templates that a room may take, each with its chance.
class StampLot {
 public:
  /// `depth` counts the rooms that are entered on the way to the new one.
  StampLot(const Draft& draft, std::string_view role, int depth);
  /// Returns null if no template suits the room.
  const Stamp* pick(Random& random) const;

 private:
  const std::vector<std::vector<Stamp>>& stamps_;
  std::vector<int> weights_;
};

/// Whether it is worth looking for a room that a template of this role fits.
bool has_templates_for(const Draft& draft, std::string_view role);

/// Gives a room the shape of a template for a role, with its spots on the room's doors, if there is
/// space. Returns whether a template fitted.
bool reshape_for_role(Draft& draft, Id room, std::string_view role);

}  // namespace warren
