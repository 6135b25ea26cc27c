// How much art templates may have.
#pragma once

#include "core/base/limits.hpp"
#include "warren/painting.hpp"

namespace warren {

namespace limits {
// Of one map that is read as a room.
inline constexpr int painting_side = template_side + 2;
inline constexpr int painted_layers = 64;
inline constexpr int map_tilesets = 200;
inline constexpr int map_objects = 2'000;
/// In all layers of the templates of a library or a recipe.
inline constexpr std::size_t painted_cells = 20'000'000;
}  // namespace limits

/// The cells of all its layers.
inline std::size_t cell_count(const Painting& painting) {
  return painting.layers.empty() ? 0 : painting.layers.size() * painting.layers[0].cells.size();
}

}  // namespace warren
