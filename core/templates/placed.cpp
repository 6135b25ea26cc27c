#include "core/templates/placed.hpp"

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/templates/templates.hpp"

namespace warren {

Point oriented(Point tile, Orientation placed) {
  if (placed.mirrored) tile.x = -tile.x;
  for (int turn = 0; turn < placed.turns; ++turn) tile = turned(tile);
  return tile;
}

Rect oriented(Rect tiles, Orientation placed) {
  return spanning(oriented(corner(tiles), placed), oriented(far_corner(tiles), placed));
}

const Template* template_of(const Layout& layout, const Room& room) {
  if (room.made_from.empty()) return nullptr;
  const Template* own = layout.recipe ? find_named(layout.recipe->templates, room.made_from) : nullptr;
  return own != nullptr ? own : find_named(built_in_templates(), room.made_from);
}

bool has_floor_of(const Room& room, const Template& original, Orientation placed) {
  const Shape floor = transformed(original.rects, [&](Rect r) { return oriented(r, placed); });
  return normalized(shifted(floor, corner(bounds(room.rects)) - corner(bounds(floor)))) ==
         normalized(room.rects);
}

std::optional<Orientation> placement_of(const Layout& layout, const Room& room) {
  const Template* original = template_of(layout, room);
  // A template that was stamped by hand may be in the designer's library alone.
  if (original == nullptr) return room.made_from.empty() ? std::nullopt : room.placed;
  if (room.placed && has_floor_of(room, *original, *room.placed)) return room.placed;
  const std::optional<Stamp> stamp = stamp_under(layout, room, *original);
  return stamp ? std::optional(stamp->placed) : std::nullopt;
}

}  // namespace warren
