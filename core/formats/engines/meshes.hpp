// What the exports in 3D share.
#pragma once

#include "core/formats/writers.hpp"
#include "core/playtest/mesh.hpp"

namespace warren {

MeshBuilder mesh_builder(const ExportInput& input);
/// A slice of a curved floor may come to a point, and one that is too thin for a float is a line.
std::vector<Vec3> distinct_corners(const Quad& quad);

/// A floor is moved `by` so many tiles, and lies `drop` units below the first floor.
using AddFloor = std::function<void(const ExportInput& floor, Point by, double drop)>;
/// Puts each floor below the one before, with half a tile of rock between them.
void stack_floors(const ExportInputs& floors, const AddFloor& add);

/// Seen from above and the south-east.
Preview mesh_preview(const ExportInput& input, Point size);

}  // namespace warren
