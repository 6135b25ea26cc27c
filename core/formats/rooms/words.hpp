// What designers mean by the names that they give to layers, objects and files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/rooms/drawn_map.hpp"

namespace warren::rooms {

/// In lower case: `NorthExit_2` has `north` and `exit`.
std::vector<std::string> words_of(std::string_view name);

enum class LayerUse { unknown, collision, walls, floor, doors, sketch };
LayerUse use_of(const DrawnLayer& layer);

bool names_a_door(std::string_view name);
/// The side that a name such as `north_exit` has in it.
std::optional<int> side_named(std::string_view name);
/// The built-in role that a name such as `boss_1` has in it, or empty text.
std::string role_named(std::string_view name);

/// Whether an object outlines the room.
bool is_boundary(const DrawnObject& object);
/// Whether an object is solid if the walls come from its layer.
bool is_part_of_wall(const DrawnObject& object, const DrawnLayer& layer);
/// Whether an object that is not on a layer of collision shapes is one all the same.
bool is_solid(const DrawnObject& object);

}  // namespace warren::rooms
