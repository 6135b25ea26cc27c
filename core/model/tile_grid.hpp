#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/model/door_kinds.hpp"
#include "core/model/owner_grid.hpp"
#include "warren/tiles.hpp"

namespace warren {

inline constexpr std::array<std::string_view, 11> tile_names{
    "wall", "floor", "corridor", "door", "open", "secret", "locked", "exit", "barred", "sealed", "earth"};

constexpr Tile tile_of(DoorKind kind) {
  return static_cast<Tile>(static_cast<int>(Tile::door) + static_cast<int>(basic_kind(kind)));
}
constexpr bool is_floor(Tile tile) {
  return tile == Tile::floor || tile == Tile::corridor;
}
constexpr bool is_door(Tile tile) {
  return tile >= Tile::door && tile <= Tile::sealed;
}
/// Floor, or a way through a wall.
constexpr bool is_hollow(Tile tile) {
  return tile != Tile::wall && tile != Tile::sealed && tile != Tile::earth;
}

/// What every tile of a plan is, walls included.
class TileGrid {
 public:
  explicit TileGrid(const Plan& plan);

  /// The floor with its outer walls; empty if there is no floor.
  [[nodiscard]] Rect box() const { return box_; }
  [[nodiscard]] const OwnerGrid& owners() const { return owners_; }
  Tile operator[](Point p) const { return box_.contains(p) ? tiles_[place(p)] : Tile::earth; }

 private:
  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(p.y - box_.y) * box_.w + (p.x - box_.x);
  }

  OwnerGrid owners_;
  Rect box_;
  std::vector<Tile> tiles_;
};

/// The corners of a closed line along the edges of tiles. The inside is to the right of it.
using Loop = std::vector<Point>;

/// The outlines, holes included, of the tiles that `inside` holds for. `search` must cover those of them that
/// have a top edge. Tiles that only meet at a corner are outlined apart.
std::vector<Loop> outlines(const Shape& search, const std::function<bool(Point)>& inside);
/// The outlines of a room. The first is an outer outline.
std::vector<Loop> outlines(const Shape& shape, const OwnerGrid& owners, Id room);
/// The outlines of all hollow tiles.
std::vector<Loop> outlines(const TileGrid& tile_grid);

}  // namespace warren
