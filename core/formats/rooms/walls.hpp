// The ways in which a map may tell solid tiles from floor.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/formats/rooms/drawn_map.hpp"

namespace warren::rooms {

struct WallSource {
  std::string title;                  ///< such as "collision shapes"
  std::function<Grid()> solid;        ///< over the map's box, and not 0 on solid tiles
  bool guessed = false;               ///< neither a name nor a shape speaks for it
  bool may_be_open = false;           ///< the room needs no walls around it
  const DrawnLayer* layer = nullptr;  ///< if it is one layer of walls
};

/// The sources that a `RoomReading::walls` allows, the likeliest first. They refer to the map. Throws Error
/// with a clause.
std::vector<WallSource> wall_sources(const DrawnMap& map, const std::string& choice);

/// Not 0 where a layer that shows has a tile.
Grid painted_tiles(const DrawnMap& map);

/// What follows `prefix` in a choice such as `layer:Walls`; nothing for another kind of choice.
std::optional<std::string> layer_chosen(const std::string& choice, std::string_view prefix);

}  // namespace warren::rooms
