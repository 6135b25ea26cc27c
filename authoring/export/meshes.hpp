// What the exports in 3D share.
#pragma once

#include "authoring/export/writers.hpp"
#include "authoring/playtest/mesh.hpp"

namespace warren {

MeshBuilder mesh_builder(const ExportInput& input);
/// A slice of a curved floor may come to a point, and one that is too thin for a float is a line.
std::vector<Vec3> distinct_corners(const Quad& quad);

Rect box_of_all(const ExportInputs& floors);
/// How many units a floor lies below the first. Half a tile of rock lies between it and the next one's walls.
double drop_of(const ExportInput& input, const ExportInputs& floors);

/// Seen from above and the south-east.
Preview mesh_preview(const ExportInput& input, Point size);

}  // namespace warren
