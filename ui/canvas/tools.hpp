#pragma once

#include <optional>
#include <string>

#include "ui/panel.hpp"

namespace warren::ui {

/// What a drag would do if the button were released now.
struct Proposal {
  std::string label;     ///< for the history
  Shape ghost;           ///< where it aims; red when the edit is refused
  std::string caption;   ///< beside the mouse
  EditFunction edit;     ///< empty if the drag does not edit
  bool seeking = false;  ///< on its way to where it can be done, and so not yet a mistake
};

/// Sets up a new drag: what it grabs, and for the select tool the selection.
void press_tool(const MapPanel& panel, Drag& drag);
/// Also asked for a mouse that only hovers, as a drag that has not moved.
Proposal propose(const MapPanel& panel, const Drag& drag);
/// What the marker tool would place, whether it fits or not. Empty for any other tool, and while erasing.
std::vector<Marker> markers_to_place(const MapPanel& panel, const Drag& drag);
/// `propose` for the terrain tool.
Proposal propose_terrain(const MapPanel& panel, const Drag& drag);
/// What a release does besides the proposed edit.
void release_tool(const MapPanel& panel, const Drag& drag);

struct Handle {
  Point side;  ///< -1, 0 or 1 each way
  ImRect box;
};
/// Those of the selected room, if it can be resized.
std::vector<Handle> resize_handles(const MapPanel& panel);

}  // namespace warren::ui
