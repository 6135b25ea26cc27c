// Rooms, doors and markers as the exports for engines describe them.
#pragma once

#include "authoring/export/writers.hpp"

namespace warren {

struct Item {
  Id id;
  std::string type;  ///< room, corridor, door, spawn, or a marker's kind
  Rect tiles;
  Details details;  ///< a marker's has the properties of its kind too
  Fields facts;     ///< what Warren knows of it
};

/// In the order of the layout's lists.
std::vector<Item> room_items(const ExportInput& input);
std::vector<Item> door_items(const ExportInput& input);
std::vector<Item> marker_items(const ExportInput& input);
/// One, or none if the level has no start.
std::vector<Item> spawn_items(const ExportInput& input);

/// `chest_7`, which any engine takes as the name of a node. It never ends in the designer's text, since Godot
/// acts on some endings.
std::string node_name(const Item& item);
/// Its id, facts, name and note, and its properties as one object.
Fields item_fields(const Item& item);

}  // namespace warren
