#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/edit/placing.hpp"
#include "core/looks/color.hpp"
#include "ui/kit/input.hpp"
#include "ui/state/views/camera.hpp"
#include "ui/state/views/label_editor.hpp"

namespace warren::ui {

enum class Tool {
  select,
  room,
  ellipse,
  paint,
  cave,
  erase,
  split,
  door,
  corridor,
  marker,
  terrain,
  text,
  no_build,
  reroll
};
enum class Overlay { none, distance, path, graph, zones, route };

enum class SidePage { inspector, library, history, notes, tiles };

/// A template that is being dragged over the map.
struct Stamping {
  Shape floor;
  std::string refusal;
};

/// A painted template's art, and the tiles that it covers.
struct Backdrop {
  std::shared_ptr<const Image> image;  ///< null for none
  Rect tiles;
};

enum class Stroke { brush, rectangle, fill };

struct TerrainOptions {
  std::string kind = "water";
  bool blocks = false;
  Stroke stroke = Stroke::brush;
  int width = 1;  ///< of the brush, in tiles
  bool erases = false;
};

/// What the terrain tool calls a kind of marker. Rocks that lie side by side are drawn as rubble.
inline std::string terrain_title(const std::string& kind) {
  return kind == "rock" ? "Rubble" : capitalized(kind);
}

struct ToolOptions {
  RoomKind room_kind = RoomKind::room;
  DoorKind door_kind = DoorKind::door;
  std::string marker_kind = "chest";
  bool marker_blocks = false;
  Facing marker_facing = Facing::south;
  Placing placing;
  bool small_key = false;
  int corridor_width = 1;
  int brush = 1;  ///< tiles across
  bool clear_no_build = false;
  TerrainOptions terrain;
};

/// The mouse over the map.
struct Pointer {
  ImVec2 screen;
  Point tile;
  Modifiers modifiers;
};

/// A press of the left button on the map, up to its release.
struct Drag {
  Pointer from;
  Pointer to;
  bool moved = false;           ///< far enough not to be a click
  std::vector<Point> stroke;    ///< the tiles passed, each next to the one before
  Selection grabbed;            ///< what was under the press
  std::optional<Point> handle;  ///< of the selected room: -1, 0 or 1 each way
  bool stale = true;            ///< whether the preview lags behind
  std::string refusal;
  Turn turn;                   ///< what the keys have done to the carried items
  std::optional<Label> label;  ///< that was under the press

  /// Whether it is moving rooms or markers.
  [[nodiscard]] bool carries() const {
    return moved && !from.modifiers.shift && !(grabbed.rooms.empty() && grabbed.markers.empty());
  }
};

/// How the Map tab looks at the document, and what the mouse is doing there.
struct MapView {
  bool of_template = false;  ///< then the door tool paints spots, and pins mean nothing
  Backdrop backdrop;
  Camera camera;
  Overlay overlay = Overlay::none;
  int ghost = 0;                  ///< -1 shows the floor above through the map, and 1 the floor below
  std::string charted = "rooms";  ///< by floor: the key of a metric, or a kind of marker
  SidePage side_page = SidePage::inspector;
  std::string template_search;
  int versions_seen = -1;  ///< the document whose differing templates have been pointed out
  Tool tool = Tool::select;
  ToolOptions options;
  LabelEditor labels;
  std::optional<Drag> drag;
  std::optional<Stamping> stamping;
  Turn stamp_turn;  ///< what the keys have done to the template that is being dragged
  std::optional<Point> hovered;
  bool space_held = false;
  bool space_panned = false;
  double highlight_ends = 0;  ///< by ImGui's clock
};

}  // namespace warren::ui
