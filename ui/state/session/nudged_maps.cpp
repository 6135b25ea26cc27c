#include "ui/state/session/nudged_maps.hpp"

#include <utility>

#include "core/floors/settings.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/regenerate.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"

namespace warren::ui {

void NudgedMaps::follow(const Project& project) {
  for (const Floor& floor : project.floors) {
    if (!floor.layout->recipe) continue;
    const std::uint64_t seed = floor.layout->recipe->seed.number();
    if (floor.layout->story || is_from_another_revision(*floor.layout)) {
      maps_[seed] = floor.layout;
    } else {
      maps_.erase(seed);
    }
  }
}

Remake NudgedMaps::or_else(Remake remake) const {
  return [maps = maps_, remake = std::move(remake)](const Layout& old, Recipe recipe) {
    const auto found = maps.find(recipe.seed.number());
    if (found == maps.end() || !old.recipe || old.recipe->seed == recipe.seed ||
        !same_settings(*found->second->recipe, recipe))
      return remake(old, std::move(recipe));
    Layout nudged = *found->second;
    shift(nudged, old.origin - nudged.origin);
    const bool same_pins = nudged.no_build == old.no_build &&
                           excerpt(nudged, pinned_rooms(nudged)) == excerpt(old, pinned_rooms(old));
    if (!same_pins) return remake(old, std::move(recipe));
    // With the same seed and settings, the remake only sees to the stairs.
    recipe.place.origin = nudged.origin;
    return remake(with_generated(old, std::move(nudged)), std::move(recipe));
  };
}

}  // namespace warren::ui
