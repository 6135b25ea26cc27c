#pragma once

#include "ui/canvas/brush.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// Earth, walls, floors, doors, markers and labels, with the chosen overlay.
void draw_map(const MapPanel& panel, Brush& brush);

/// The tiles of the selected things.
void draw_selection(const Plan& plan, const Selection& selection, Brush& brush, Color color);

/// A line from each marker that gives something to each lock that needs it, if one of the two is selected.
void draw_key_lines(const Plan& plan, const Selection& selection, Brush& brush);
/// `Zones::lines`.
void draw_zone_lines(Scene& scene, Brush& brush);
/// Beside each lock that opens a zone, its place in the order of opening.
void draw_zone_numbers(Scene& scene, Brush& brush, Color floor);
/// The colour of a floor behind the lock `UnlockOrder::opened[zone]`.
Color zone_floor(Scene& scene, int zone, Color plain);
/// The part of `Session::route` that lies on the open floor, up to the step that is shown.
void draw_stuck_route(Session& session, Brush& brush);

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
/// Gives the strip's height. With `draw` off, nothing is drawn.
float legend(const MapPanel& panel, ImVec2 at, float width, bool draw);

/// Details of what is on a tile, beside the mouse.
void describe_tile(Session& session, Scene& scene, Point tile);

/// The canvas's looks under a palette and an overlay. They refer to the scene.
MapLooks canvas_looks(Scene& scene, const Palette& palette, Overlay overlay);
/// Gives a large scene the picture of its `extent()` in the editor's present looks, if it lacks one.
Preparer scene_preparer(const MapPanel& panel);

/// The art that the map is to be shown in; null if it is to be plain, or the tileset cannot be used.
std::shared_ptr<const Art> art_on_show(const Panel& panel, Overlay overlay = Overlay::none);
/// See `TileView::part`.
void draw_in_art(TileView& view, Brush& brush, Gpu& gpu, Color background,
                 const std::vector<Point>& gone = {});
/// Leaves the doors and markers that the art does not show.
void keep_those_without_art(Places& places, const Layout& layout, const TileView& view);

}  // namespace warren::ui
