#pragma once

#include <optional>
#include <string>

#include "ui/kit/gpu.hpp"
#include "ui/state/camera.hpp"
#include "ui/state/exporter.hpp"
#include "ui/state/files.hpp"
#include "ui/state/library.hpp"
#include "ui/state/playtest.hpp"

namespace warren::ui {

enum class Tool { select, room, paint, erase, split, door, corridor, marker, no_build, reroll };
enum class Overlay { none, distance, path, graph, zones, route };

enum class Tab { map, explore, deck, play };

enum class SidePage { inspector, library, history };

/// A template that is being dragged over the map.
struct Stamping {
  Shape floor;
  std::string refusal;
};

struct ToolOptions {
  RoomKind room_kind = RoomKind::room;
  DoorKind door_kind = DoorKind::door;
  std::string marker_kind = "chest";
  bool marker_blocks = false;
  int brush = 1;  ///< tiles across
  bool clear_no_build = false;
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
};

/// Where the editor keeps things between runs.
struct Folders {
  Path settings;
  Path state;
};

/// All that the panels, the canvas and the actions share.
struct Editor {
  /// `patience`: the seconds that a frame waits for work, which then goes on in the background.
  Editor(const Folders& folders, double patience);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  /// Ends whatever the mouse is in the middle of: a drag on the map is dropped, a slider's is kept.
  void interrupt();
  /// The lattice that editing snaps to; null for none.
  [[nodiscard]] const Lattice* snap_lattice() const;
  void look_at(Rect tiles);
  /// In a room, or for 0 in the start.
  void begin_playtest(Id room);
  /// The last playtest, if it was of this map or of one that it has been edited from.
  [[nodiscard]] const Run* last_run() const;

  Settings settings;
  OwnPresets presets;
  Session session;
  Prompts prompts;
  Files files;
  Library library;
  Exporter exporter;
  Playtest playtest;

  Gpu* gpu = nullptr;
  Clipboard clipboard;
  std::string walking_keys = "W A S D";  ///< the caps of the keys in those places

  Tab tab = Tab::map;
  Camera camera;
  Camera play_camera;  ///< as the playtest was last drawn from above
  Overlay overlay = Overlay::none;
  Tool tool = Tool::select;
  ToolOptions options;
  std::optional<Drag> drag;
  std::optional<Point> hovered;
  bool space_held = false;
  bool space_panned = false;
  SidePage side_page = SidePage::inspector;
  std::optional<Stamping> stamping;
  int played_document = -1;
};

}  // namespace warren::ui
