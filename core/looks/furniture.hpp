// Each kind of furniture is described once, as a list of parts. The plan, the ink, Warren's own pixels and
// the 3D mesh are all made of those parts.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/geometry/curve.hpp"
#include "core/looks/color.hpp"
#include "warren/layout.hpp"

namespace warren {

enum class Material : std::uint8_t {
  wood,
  dark_wood,
  stone,
  pale_stone,
  iron,
  steel,
  brass,
  clay,
  linen,
  burlap,
  hay,
  red,
  blue,
  green,
  violet,
  leaf,
  gem,
  water,
  ember,
  flame,
  shadow,
};

struct MaterialLooks {
  std::string_view name;
  Color color;
  Color in_ink;
};
const MaterialLooks& material_looks(Material material);

/// Whether a line of a material is drawn in its own colour. Any other line is a joint, and darker.
constexpr bool is_bright(Material material) {
  return material == Material::brass || material == Material::linen || material == Material::violet;
}

/// The views that have a part, as bits.
inline constexpr unsigned in_plan = 1;
inline constexpr unsigned in_pixels = 2;
inline constexpr unsigned in_3d = 4;
inline constexpr unsigned in_all_views = in_plan | in_pixels | in_3d;

/// Lengths are in tiles, from the middle of the footprint and from the floor.
struct FurniturePart {
  enum Form : std::uint8_t {
    convex,
    jagged,  ///< not convex, but all of it can be seen from its middle
    stroke,  ///< an open line
  };
  Form form;
  Material material;
  Curve points;  ///< clockwise
  double bottom;
  double top;
  double taper = 1;  ///< the size of its top, as a share of its base
  unsigned views = in_all_views;

  [[nodiscard]] PointF middle() const;
  /// The longer side of the box around it.
  [[nodiscard]] double extent() const;
};

/// Whether Warren has parts for a kind of marker, in any letter case.
bool has_parts(std::string_view kind);
/// The parts of a thing that faces south, each painted over those before it. Litter differs by `variety`.
std::vector<FurniturePart> furniture_parts(std::string_view kind, Point size, int variety = 0);
using SharedParts = std::shared_ptr<const std::vector<FurniturePart>>;
/// The parts of a marker as it lies and faces.
SharedParts parts_of(const Marker& marker);

/// The colour of the first part that the plan shows.
Color furniture_color(std::string_view kind);

}  // namespace warren
