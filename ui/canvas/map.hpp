#pragma once

#include "ui/canvas/brush.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// Earth, walls, floors, doors, markers and labels, with the chosen overlay.
void draw_map(const MapPanel& panel, Brush& brush);

/// The tiles of the selected things.
void draw_selection(const Plan& plan, const Selection& selection, Brush& brush, Color color);

/// The door spots of the selected rooms, and of all while doors are being made.
void draw_spots(const MapPanel& panel, Brush& brush);
/// The playback's current step, with the failed tries just before it.
void draw_step(const MapPanel& panel, Brush& brush);

/// A playthrough up to a move: green where the ground was new, red where it was not.
void draw_route(const Playthrough& play, int move, Brush& brush);
inline constexpr Color route_color = rgb(0x1E9E5A);

/// The open doors, the card just drawn and what is left of the deck.
void draw_deal(const DealState& deal, Brush& brush);

/// The strip under the map that says what its colours mean. It wraps within `width`.
/// Gives its height; with `draw` off that is all it does.
float legend(const MapPanel& panel, ImVec2 at, float width, bool draw);

/// Details of what is on a tile, beside the mouse.
void describe_tile(Session& session, Scene& scene, Point tile);

}  // namespace warren::ui
