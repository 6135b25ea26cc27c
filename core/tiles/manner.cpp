#include "core/tiles/manner.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

constexpr int painted_floor = 1;
constexpr int painted_gap = 2;

/// The tiles two away, first those in a straight line.
constexpr std::array<Point, 16> second_ring{{{0, -2},
                                             {2, 0},
                                             {0, 2},
                                             {-2, 0},
                                             {1, -2},
                                             {2, -2},
                                             {2, -1},
                                             {2, 1},
                                             {2, 2},
                                             {1, 2},
                                             {-1, 2},
                                             {-2, 2},
                                             {-2, 1},
                                             {-2, -1},
                                             {-2, -2},
                                             {-1, -2}}};
constexpr Surroundings two_ahead = 0xF00;

int wall_shape(Surroundings around) {
  return shape_of(static_cast<int>(~around & 0xFFU), Matching::blob);
}

int floor_shape(Surroundings around) {
  return shape_of(static_cast<int>(around & 0xFFU), Matching::blob);
}

/// The south counts most, since art that is seen from the front has a wall's face there.
int unlikeness(int shape, int other) {
  constexpr std::array weights{8, 1, 9, 1, 12, 1, 9, 1};
  int sum = (shape == all_around) != (other == all_around) ? 12 : 0;
  for (int place = 0; place < 8; ++place) sum += has_neighbour(shape ^ other, place) ? weights[place] : 0;
  return sum;
}

template <class Counts>
auto commonest(const Counts& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

/// Which layers a stack has a tile in.
std::vector<bool> layers_used(const CellStack& stack) {
  return transformed(stack, [](Cell cell) { return cell != 0; });
}

/// How often each layer has a tile, and each tile occurs, in some part of a painting.
struct TileCensus {
  void add(const CellStack& stack) {
    ++size;
    for (std::size_t layer = 0; layer < stack.size(); ++layer) {
      if (stack[layer] == 0) continue;
      ++layers[layer];
      ++tiles[tile_in(stack[layer])];
    }
  }

  int size = 0;
  std::map<std::size_t, int> layers;
  std::map<int, int> tiles;
};

/// A layer that has a tile on most of the walls and on little of the floor.
std::optional<std::size_t> layer_of_walls(const TileCensus& walls, TileCensus& floor) {
  std::map<std::size_t, int> candidates;
  for (const auto& [layer, count] : walls.layers) {
    if (count * 3 > walls.size * 2 && floor.layers[layer] * 4 < floor.size) candidates[layer] = count;
  }
  return candidates.empty() ? std::nullopt : std::optional(commonest(candidates));
}

}  // namespace

Surroundings surroundings_of(const Grid& open, Point tile) {
  Surroundings around = 0;
  for (unsigned i = 0; i < mask_neighbours.size(); ++i)
    around |= open[tile + mask_neighbours[i]] != 0 ? 1U << i : 0;
  for (unsigned i = 0; i < second_ring.size(); ++i)
    around |= open[tile + second_ring[i]] != 0 ? 0x100U << i : 0;
  return around;
}

Manner::Manner(const LaidPainting& painting, const std::vector<CellStack>& stacks)
    : painting_(painting), open_(inflated(painting.stacks.box(), 2)) {
  for (const Rect r : painting.stamp.floor) open_.fill(r, painted_floor);
  find_gaps(stacks);
  learn_walls(stacks);
  learn_floors(stacks);
}

/// A gap is a tile beside the floor that is not painted as a wall. A door spot may be either.
void Manner::find_gaps(const std::vector<CellStack>& stacks) {
  const Rect box = painting_.stacks.box();
  const auto is_spot = [&](Point p) { return has_item(painting_.stamp.spots, p, &Doorway::at); };
  TileCensus floor;
  TileCensus walls;
  std::vector<Point> ring;
  for_each_tile(box, [&](Point p) {
    if (is_open(p)) return floor.add(stacks[painting_.stacks[p]]);
    if (is_buried(surroundings_of(open_, p))) return;
    ring.push_back(p);
    if (!is_spot(p)) walls.add(stacks[painting_.stacks[p]]);
  });
  const std::optional<std::size_t> layer = layer_of_walls(walls, floor);
  const auto shows_wall = [&](Cell cell) {
    return cell != 0 && walls.tiles[tile_in(cell)] > 3 * floor.tiles[tile_in(cell)];
  };
  for (const Point p : ring) {
    const CellStack& stack = stacks[painting_.stacks[p]];
    const bool by_layer = layer && (stack[*layer] != 0 || is_spot(p));
    if (by_layer ? stack[*layer] == 0 : std::ranges::none_of(stack, shows_wall)) open_.set(p, painted_gap);
  }
  // A gap at the edge was painted as a way that goes on.
  for_each_tile(inflated(box, 2), [&](Point p) {
    if (!box.contains(p) && open_[clamped(p, box)] == painted_gap) open_.set(p, painted_gap);
  });
}

void Manner::learn_walls(const std::vector<CellStack>& stacks) {
  for_each_tile(painting_.stacks.box(), [&](Point p) {
    if (is_open(p)) return;
    const Surroundings around = surroundings_of(open_, p);
    add_example(walls_, wall_shape(around), around, painting_.stacks[p]);
    reaches_rock_ = reaches_rock_ || around == 0;
    int top = -1;
    for (const Cell cell : stacks[painting_.stacks[p]]) top = cell != 0 ? tile_in(cell) : top;
    if (!is_buried(around)) wall_tiles_.insert(top);
  });
}

/// Only bare floor is an example: it has no marker, no more layers than is usual, and is no rarity.
void Manner::learn_floors(const std::vector<CellStack>& stacks) {
  Grid taken;
  for (const Marker& marker : painting_.stamp.markers) taken.fill(marker.footprint(), 1);
  std::vector<Point> tiles;
  std::map<int, int> counts;
  for_each_tile(painting_.stacks.box(), [&](Point p) {
    if (open_[p] != painted_floor || taken[p] != 0) return;
    tiles.push_back(p);
    ++counts[painting_.stacks[p]];
  });
  if (tiles.empty()) return;
  const int usual = commonest(counts);
  const std::vector<bool> usual_layers = layers_used(stacks[usual]);
  std::erase_if(counts, [&](const auto& each) { return layers_used(stacks[each.first]) != usual_layers; });
  std::erase_if(tiles, [&](Point p) { return !counts.contains(painting_.stacks[p]); });
  for (const Point p : tiles) {
    const int stack = painting_.stacks[p];
    const Surroundings around = surroundings_of(open_, p);
    if (stack == usual || counts[stack] > 2) add_example(floors_, floor_shape(around), around, stack);
  }
  variants_ = {{usual, counts[usual]}};
  learn_variants(tiles);
}

/// A variant is strewn over the floor. The parts of a carpet or a path lie beside their like.
void Manner::learn_variants(const std::vector<Point>& tiles) {
  struct Company {
    int count = 0;
    int own = 0;    ///< neighbours that are the same stack
    int usual = 0;  ///< and those that are the commonest
  };
  const TileVariant usual = variants_[0];
  std::map<int, Company> seen;
  for (const Point p : tiles) {
    const int stack = painting_.stacks[p];
    if (stack == usual.tile || floor_shape(surroundings_of(open_, p)) != all_around) continue;
    Company& company = seen[stack];
    ++company.count;
    for (const Point step : directions) {
      company.own += painting_.stacks[p + step] == stack ? 1 : 0;
      company.usual += painting_.stacks[p + step] == usual.tile ? 1 : 0;
    }
  }
  for (const auto& [stack, company] : seen) {
    const bool common = company.count * 8 >= usual.weight && company.own * 2 < company.count * 3;
    if (company.count > 2 && (common || company.usual * 2 > company.count * 5))
      variants_.push_back({stack, company.count});
  }
}

void Manner::add_example(ByShape& all, int shape, Surroundings around, int stack) {
  std::shared_ptr<Examples>& examples = all[shape];
  if (!examples) examples = std::make_shared<Examples>();
  ++(*examples)[{around, stack}];
}

void Manner::learn_from(const Manner& other) {
  const auto shared = [&](int tile) { return other.wall_tiles_.contains(tile); };
  if (wall_tiles_.empty() || std::ranges::any_of(wall_tiles_, shared))
    walls_.insert(other.walls_.begin(), other.walls_.end());
}

/// The examples of the nearest shape vote. The second ring tells the upper part of a tall wall from the rock
/// behind it, and otherwise matters little.
int Manner::likeliest(const ByShape& all, int shape, Surroundings around) {
  const auto nearest =
      std::ranges::min_element(all, {}, [&](const auto& each) { return unlikeness(shape, each.first); });
  std::map<int, std::int64_t> votes;
  for (const auto& [example, count] : *nearest->second) {
    const Surroundings differs = example.first ^ around;
    const int ahead = std::popcount(differs & two_ahead);
    const int halvings = is_buried(around) ? 3 * ahead + std::popcount(differs >> 8U) : ahead;
    votes[example.second] += std::int64_t{count} << (28 - halvings);
  }
  return commonest(votes);
}

std::optional<int> Manner::wall_for(Surroundings around) {
  if (is_buried(around) && !walls_.contains(all_around)) return 0;
  if (!is_buried(around) && (walls_.empty() || walls_.begin()->first == all_around)) return std::nullopt;
  const auto [entry, fresh] = chosen_walls_.try_emplace(around);
  if (fresh) entry->second = likeliest(walls_, wall_shape(around), around);
  return entry->second;
}

int Manner::floor_for(Surroundings around, std::uint64_t dice) {
  if (floors_.empty()) return painting_.stacks[corner(painting_.stamp.floor[0])];
  const auto [entry, fresh] = chosen_floors_.try_emplace(around);
  if (fresh) entry->second = likeliest(floors_, floor_shape(around), around);
  return has_item(variants_, entry->second, &TileVariant::tile) ? chosen_variant(variants_, dice)
                                                                : entry->second;
}

std::optional<int> Manner::rock() {
  return reaches_rock_ ? wall_for(0) : std::nullopt;
}

std::optional<int> Manner::wall_at(Point tile, Surroundings around) {
  if (is_open(tile)) return wall_for(around);
  const int stack = painting_.stacks[tile];
  const Surroundings before = surroundings_of(open_, tile);
  if (is_buried(before))
    return is_buried(around) && ((before ^ around) & two_ahead) == 0 ? stack : wall_for(around);
  const auto known = walls_.find(wall_shape(around));
  const auto has_stack = [&](const auto& example) { return example.first.second == stack; };
  const bool suits = wall_shape(before) == wall_shape(around) || known == walls_.end() ||
                     std::ranges::any_of(*known->second, has_stack);
  return suits ? stack : wall_for(around);
}

}  // namespace warren
