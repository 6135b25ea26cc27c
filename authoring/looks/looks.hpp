#pragma once

#include <span>
#include <string>
#include <string_view>

#include "authoring/looks/color.hpp"
#include "warren/layout.hpp"

// The colours and icons of what is on the map.

namespace warren {

struct Palette {
  const char* name;
  Color earth, wall, floor, corridor, door, ink;
};

std::span<const Palette> palettes();
const Palette& palette_at(int index);

struct Badge {
  const char* icon;
  Color color;
};

/// As the role's rule has it, or else as a role of that name always looks.
Badge role_badge(const Params* params, std::string_view role);
Badge role_badge(const Layout& layout, std::string_view role);
Badge marker_badge(const Marker& marker);
/// The palette's, tinted by the room's role.
Color floor_color(const Layout& layout, const Room& room, const Palette& palette);
Color key_color(Id key);

/// From near the start (0) to farthest from it (1).
Color distance_color(float share);

inline constexpr Color pin_color = rgb(0xF2A33C);
inline constexpr Color secret_color = rgb(0xB583F0);
inline constexpr Color refusal_color = rgb(0xF0504A);
inline constexpr Color path_color = rgb(0xE8452C);

/// "Locked door", "Stairs".
const char* door_title(DoorKind kind);
/// Its name, or else its kind and id.
std::string marker_title(const Marker& marker);

}  // namespace warren
