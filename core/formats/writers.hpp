#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/analyze/numbers.hpp"
#include "core/formats/export.hpp"
#include "core/looks/looks.hpp"
#include "core/looks/stair_signs.hpp"
#include "core/model/outlines.hpp"
#include "core/model/tile_grid.hpp"

// What the formats share, and a function for each format. `export.cpp` chooses among them.

namespace warren {

/// A layout on its way out, with the secrets gone if it is for players.
struct ExportInput {
  const Layout& layout;
  const TileGrid& tile_grid;
  const ExportOptions& options;
  Progress* progress = nullptr;
  int floor = 0;  ///< from 1; 0 for a level that has no others
  StairSigns signs;
  const Layout& drawn = layout;  ///< what tiles and meshes are made of; for players it has no roles
  std::set<Id> hidden;  ///< the rooms that players do not know; empty for the formats that carry data
  const ThingPlaces* things = nullptr;  ///< on all floors; null for a picture with no key
  const Project* project = nullptr;     ///< with all floors; likewise
  const std::map<std::string, std::string>* carried = nullptr;  ///< from `carried_tags`; likewise
  RoomNumbers numbers{layout};
  Badges badges{layout};
  Outlines outlines{layout, tile_grid.owners()};
};

using ExportInputs = std::vector<ExportInput>;

std::vector<Curve> curves_of(const std::vector<Loop>& loops);
/// The faces of the walls.
std::vector<Curve> wall_faces(const ExportInput& input);

/// Of a file that holds the designer's edits to a file that the export replaces.
inline constexpr std::string_view backup_extension = ".bak";

/// `is_own` is asked whether the bytes that are at the path are Warren's, unchanged.
OutputFile side_file(Path path, std::string bytes, const std::function<bool(const std::string&)>& is_own);

/// A PNG or an SVG.
std::string picture_file(const ExportInput& input);
Preview picture_preview(const ExportInput& input, Point size);

/// The key of all floors, in one file.
std::string markdown_key(const ExportInputs& floors);
Preview markdown_preview(const ExportInputs& floors, Point size);

Output universal_vtt(const ExportInput& input, const Path& path);
Preview vtt_preview(const ExportInput& input, Point size);

/// `pixels` gets the size of the map.
Output tiled_map(const ExportInput& input, const Path& path, Point& pixels);
/// Shows maps of these names and sizes one below the other.
OutputFile tiled_world(const std::vector<std::pair<Path, Point>>& maps, const Path& path);

/// Each floor lies below the one before.
Output obj_mesh(const ExportInputs& floors, const Path& path);
std::string gltf_mesh(const ExportInputs& floors);

Output godot_scene(const ExportInput& input, const Path& path);

// Rooms, doors and markers as the exports for engines describe them.

struct Item {
  Id id;
  std::string type;  ///< room, corridor, door, spawn, or a marker's kind
  Rect tiles;
  Details details;  ///< a marker's has the properties of its kind too
  Fields facts;     ///< what Warren knows of the item
};

/// In the order of the layout's lists.
std::vector<Item> room_items(const ExportInput& input);
std::vector<Item> door_items(const ExportInput& input);
std::vector<Item> marker_items(const ExportInput& input);
/// One item, or none if the level has no start.
std::vector<Item> spawn_items(const ExportInput& input);

/// `chest_7`, which any engine takes as the name of a node. It never ends in the designer's text, since Godot
/// acts on some endings.
std::string node_name(const Item& item);
/// An item's id, facts, name and note, and its properties as one object.
Fields item_fields(const Item& item);

}  // namespace warren
