#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/curve.hpp"
#include "core/looks/color.hpp"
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

template <class T>
using Named = std::pair<std::string_view, T>;
/// What roles and kinds of marker can be given, by the names that files have.
std::span<const Named<Color>> badge_colors();
std::span<const Named<const char*>> badge_icons();

/// The looks of one level's roles and markers. The designer's choice comes first, then the built-in looks.
/// Every other name gets a colour that sets it apart within the level, and an icon that depicts nothing.
class Badges {
 public:
  Badges() = default;
  explicit Badges(const Layout& layout);

  [[nodiscard]] Badge role(std::string_view name) const;
  [[nodiscard]] Badge marker(const Marker& marker) const;
  /// The palette's floor colour, tinted by the room's role.
  [[nodiscard]] Color floor(const Room& room, const Palette& palette) const;

 private:
  std::map<std::string, Badge, std::less<>> roles_;
  std::map<std::string, Badge, std::less<>> markers_;
};

/// How a kind of marker looks unless the designer chooses. The icon is null for a kind without looks of its
/// own, and empty for furniture.
Badge usual_marker_badge(std::string_view kind);

/// A box of a marker in first person, for a kind that has no parts. It stands in the middle of the footprint.
/// Heights are in tiles, and breadths in shares of the footprint.
struct MarkerBox {
  float half_x;
  float half_z;
  float bottom;
  float top;
  float shade = 0;
};
std::vector<MarkerBox> boxes_of(const Marker& marker);

/// Whether a marker is drawn above labels and at any zoom, as a key is.
bool stands_out(const Marker& marker);
/// Part of the ground, such as water, and not a thing that stands on it.
bool is_terrain(const Marker& marker);
/// In any letter case.
bool is_furniture(std::string_view kind);
/// Whether the players' pictures show a marker. Its own `visible` decides, or else its kind.
bool players_see(const Marker& marker);
/// Where the middle of a marker is drawn.
PointF marker_centre(const Marker& marker);

Color key_color(std::string_view thing);
/// That of the first thing that a lock needs.
Color lock_color(const Things& needs);

/// From near the start (0) to farthest from it (1).
Color distance_color(float share);

inline constexpr Color pin_color = rgb(0xF2A33C);
inline constexpr Color secret_color = rgb(0xB583F0);
inline constexpr Color refusal_color = rgb(0xF0504A);
inline constexpr Color path_color = rgb(0xE8452C);

/// A lock has the colour of its key. The icon may be empty.
Badge door_badge(const Door& door);
/// For a kind, with a lock in gold.
Badge usual_door_badge(DoorKind kind);
/// A marker's name, or else its kind and id.
std::string marker_title(const Marker& marker);

}  // namespace warren
