// Which tile of Warren's own sheet is what. Saved levels and games rely on these numbers, so a new piece
// takes the number after the highest here and in the tables of doors and markers. `core/sheets` draws
// them.
#include <algorithm>
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

Tileset make_own_tileset() {
  Tileset set{.columns = 16};
  int next = 0;
  const auto add = [&](std::string_view name, std::initializer_list<int> weights = {100}) {
    for (const int weight : weights) set.pieces[std::string(name)].push_back({next++, weight});
    set.rows = std::max(set.rows, (next + set.columns - 1) / set.columns);
  };
  const auto add_shapes = [&](std::string_view family) {
    const Matching matching = matching_of(set, family);
    for (const int shape : shapes_of(matching)) add(piece::shaped(family, shape, matching));
  };
  const auto add_door = [&](std::string_view name, int first) {
    next = first;
    for (const bool down : {false, true}) add(piece::door(name, down));
  };
  add_shapes(piece::wall);
  add(piece::wall, {8});
  add(piece::floor, {100, 100, 100, 12, 8});
  add(piece::corridor, {100, 100, 30});
  add(piece::face, {100, 25});
  for (const std::string_view role : role::built_in) add(piece::role(role));
  for (const DoorFacts& door : door_kinds) {
    if (door.own_tile > 0) add_door(door.name, door.own_tile);
  }
  add_door(piece::stairs_up, 74);
  next = 80;
  add_shapes(piece::water);
  add_shapes(piece::pit);
  for (const MarkerFacts& marker : built_in_markers) {
    next = marker.own_tile;
    if (next > 0) add(piece::marker(marker.name));
  }
  next = 128;
  for (const std::string_view sign : piece::signs) add(sign);
  return set;
}

}  // namespace

const Tileset& own_tileset() {
  static const Tileset set = make_own_tileset();
  return set;
}

}  // namespace warren
