// A template as a Tiled map, to be painted.
#pragma once

#include <vector>

#include "core/system/system.hpp"
#include "warren/layout.hpp"

namespace warren {

/// Writes a .tmx or .tmj that `read_room` reads as the same template, and beside it the image of two plain
/// tiles that mark floor and wall. A template with no art gets the size of tile and the tilesets of the first
/// painted one among `others`, or else tiles of `tile` pixels. Throws Error.
void write_room_map(const Template& room, const Path& file, const std::vector<Template>& others = {},
                    Point tile = {16, 16});

/// The template that a room of a level would be, with its art if it still has a painted template's floor.
/// Throws Error.
Template template_to_paint(const Layout& layout, const Room& room, std::string name);

}  // namespace warren
