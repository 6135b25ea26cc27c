#pragma once

#include "authoring/playtest/mesh.hpp"

// What stands in the level in 3D, and may open or be picked up.

namespace warren {

/// A door while it is shut. A secret one is wall until it is `found`. Empty for a kind that has no leaf.
std::vector<Quad> door_leaf(const MeshBuilder& builder, const Layout& layout, const Door& door, bool found);

std::vector<Quad> marker_shape(const MeshBuilder& builder, const Marker& marker);

}  // namespace warren
