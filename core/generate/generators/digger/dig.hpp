// Growth from the walls of what is there. The cave uses it too.
#pragma once

#include <string_view>

#include "core/generate/generator.hpp"
#include "warren/geometry.hpp"

namespace warren {

/// Sizes are in tiles of floor.
struct DigSettings {
  int rooms = 0;
  Range room_width;
  Range room_height;
  Chance shaped_rooms;  ///< the share of L-, T- and cross-shaped rooms
  Range corridor_length;
  int corridor_width = 1;
  Chance corridor_after_room;
  Chance corridor_after_corridor;
  bool rooms_at_corridor_ends = true;
};

/// Grows rooms and corridors until there are enough rooms or nothing more fits.
Pass dig_pass(const DigSettings& settings);

/// The settings of the generator `digger`.
DigSettings digger_settings(const Params& params);
/// For `dead_end_corridors` and `shaped_room_chance`.
bool nudge_dead_ends(Nudge& nudge);
bool nudge_outlines(Nudge& nudge);

/// Sets the context's bounds to a ground of that size, around any pins. Throws Error if the room sizes under
/// the two keys do not fit the ground or the passage width.
void prepare_ground(Context& context, Point size, std::string_view width_key, std::string_view height_key);

}  // namespace warren
