// How a room is painted: the tiles that its painter uses for each shape of wall and floor.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "core/geometry/grid.hpp"
#include "core/tiles/painted_rooms.hpp"

namespace warren {

/// Which of the tiles within two of a tile are open. The lowest eight bits are in the order of
/// `mask_neighbours`.
using Surroundings = std::uint32_t;
/// `open` is not 0 where a tile is open.
Surroundings surroundings_of(const Grid& open, Point tile);
/// Whether no tile beside this one is open.
constexpr bool is_buried(Surroundings around) {
  return (around & 0xFFU) == 0;
}

/// Tiles are in the painting's coordinates, and stacks are places in `PaintedRooms::stacks`.
class Manner {
 public:
  Manner(const LaidPainting& painting, const std::vector<CellStack>& stacks);

  /// Takes over the shapes of wall that this painting lacks, if the other has walls of the same tiles.
  void learn_from(const Manner& other);

  /// Nothing if no wall was ever painted.
  std::optional<int> wall_for(Surroundings around);
  int floor_for(Surroundings around, std::uint64_t dice);
  /// What lies far from any floor; nothing if the painting does not reach so far.
  std::optional<int> rock();

  /// Whether the painting has floor there, or a gap in its wall.
  [[nodiscard]] bool is_open(Point tile) const { return open_[tile] != 0; }
  /// What a tile of the painting becomes where the level has wall: itself, unless it is a gap or no longer
  /// suits its surroundings.
  std::optional<int> wall_at(Point tile, Surroundings around);

 private:
  /// How often each stack was seen in each of the surroundings that have one shape.
  using Examples = std::map<std::pair<Surroundings, int>, int>;
  using ByShape = std::map<int, std::shared_ptr<Examples>>;

  void find_gaps(const std::vector<CellStack>& stacks);
  [[nodiscard]] std::vector<Point> outer_walls() const;
  void learn_walls(const std::vector<CellStack>& stacks);
  void learn_floors(const std::vector<CellStack>& stacks);
  void learn_variants(const std::vector<Point>& tiles);
  static void add_example(ByShape& all, int shape, Surroundings around, int stack);
  static int likeliest(const ByShape& all, int shape, Surroundings around);

  const LaidPainting& painting_;
  Grid open_;
  ByShape walls_;
  ByShape floors_;
  std::set<int> wall_tiles_;
  bool reaches_rock_ = false;
  std::vector<TileVariant> variants_;  ///< stacks of plain floor; the usual one is first
  std::map<Surroundings, int> chosen_walls_;
  std::map<Surroundings, int> chosen_floors_;
};

}  // namespace warren
