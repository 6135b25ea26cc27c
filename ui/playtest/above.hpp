#pragma once

#include "ui/panel.hpp"

namespace warren::ui {

inline constexpr Color fog_color = rgb(0x0B0C10);

/// Not 0 for the tiles that are in view after a move.
Grid lit_tiles(const Playthrough& play, int move);

/// What the playtest has uncovered, around the walker. Gives the camera that it was drawn with.
Camera draw_from_above(const PlayPanel& panel, ImRect where, float zoom);

/// In a corner of the view. On a lattice it shows whole rooms: those entered, and the ones next to them.
void draw_minimap(const PlayPanel& panel, ImRect view);

enum class Known { not_at_all, from_next_door, entered };
/// How a room, by its place in the layout, shows on a lattice's minimap.
Known known(const Playthrough& play, const RoomGraph& graph, int node, int move);

}  // namespace warren::ui
