#include "core/tiles/manner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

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
constexpr Surroundings beside = 0x55;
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

/// Of a stack that is not empty.
std::size_t top_layer(const CellStack& stack) {
  return stack.rend() - std::find_if(stack.rbegin(), stack.rend(), std::identity()) - 1;
}

/// A stack without its top tile, such as a torch, if walls like it are more often so. `counts` are of those
/// walls.
int undecorated(int stack, const std::map<int, int>& counts, const std::vector<CellStack>& stacks) {
  if (stack == 0) return stack;
  CellStack bare = stacks[stack];
  bare[top_layer(bare)] = 0;
  const auto* found = first_where(counts, [&](const auto& each) { return stacks[each.first] == bare; });
  return found != nullptr && found->second >= counts.at(stack) ? found->first : stack;
}

/// The one or two stacks that serve all straight walls, in art that has no tile for each shape; else none.
/// `by_sides` counts the stacks of walls by their open sides.
std::set<int> all_purpose_walls(const std::map<Surroundings, std::map<int, int>>& by_sides) {
  const auto usual = [&](unsigned side) {
    const auto found = by_sides.find(1U << 2 * side);
    return found != by_sides.end() ? commonest(found->second) : -1;
  };
  std::set<int> stacks{usual(0), usual(2)};
  if (usual(0) != usual(1) && usual(0) != usual(3)) stacks.insert({usual(1), usual(3)});
  stacks.erase(-1);
  return stacks.size() <= 2 ? stacks : std::set<int>();
}

/// Where a stack lies on a floor.
struct FloorUse {
  /// High for the floor itself, which is all over the room, and low for a carpet or a pool, which is one
  /// patch.
  [[nodiscard]] std::int64_t spread() const { return std::int64_t{rim + 1} * box.w * box.h; }

  int count = 0;
  int inland = 0;  ///< with no wall near
  int rim = 0;     ///< beside another stack
  Rect box;
};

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

/// Pillars, pools and pockets of floor are solid too, but they are no examples of a wall.
std::vector<Point> Manner::outer_walls() const {
  const Rect box = painting_.stacks.box();
  Grid solid(inflated(box, 2));
  solid.fill(inflated(box, 1), unnumbered_tile);
  std::set<int> floors;
  for_each_tile(box, [&](Point p) {
    if (is_open(p)) solid.set(p, 0);
    if (open_[p] == painted_floor && painting_.stacks[p] != 0) floors.insert(painting_.stacks[p]);
  });
  flood(solid, corner(inflated(box, 1)), 1);
  std::vector<Point> tiles;
  for_each_tile(box, [&](Point p) {
    if (solid[p] == 1 && !floors.contains(painting_.stacks[p])) tiles.push_back(p);
  });
  return tiles;
}

void Manner::learn_walls(const std::vector<CellStack>& stacks) {
  const std::vector<Point> tiles = outer_walls();
  std::map<Surroundings, std::map<int, int>> by_sides;
  for (const Point p : tiles) ++by_sides[surroundings_of(open_, p) & beside][painting_.stacks[p]];
  const std::set<int> plain = all_purpose_walls(by_sides);
  for (const Point p : tiles) {
    const Surroundings around = surroundings_of(open_, p);
    const Surroundings sides = around & beside;
    const int stack =
        sides == 0 ? painting_.stacks[p] : undecorated(painting_.stacks[p], by_sides[sides], stacks);
    // Whatever else is solid there is a ledge, a ladder or the like.
    if (sides != 0 && !plain.empty() && !plain.contains(stack)) continue;
    add_example(walls_, wall_shape(around), around, stack);
    reaches_rock_ = reaches_rock_ || around == 0;
    const CellStack& cells = stacks[stack];
    if (!is_buried(around) && stack != 0) wall_tiles_.insert(tile_in(cells[top_layer(cells)]));
  }
}

/// Only bare floor is an example: the usual stack, and those that its painter keeps for the foot of a wall.
void Manner::learn_floors(const std::vector<CellStack>& stacks) {
  Grid taken;
  for (const Marker& marker : painting_.stamp.markers) taken.fill(marker.footprint(), 1);
  std::vector<Point> tiles;
  std::map<int, FloorUse> uses;
  for_each_tile(painting_.stacks.box(), [&](Point p) {
    if (open_[p] != painted_floor || taken[p] != 0) return;
    tiles.push_back(p);
    const int stack = painting_.stacks[p];
    FloorUse& use = uses[stack];
    ++use.count;
    use.inland += floor_shape(surroundings_of(open_, p)) == all_around ? 1 : 0;
    use.rim +=
        std::ranges::any_of(directions, [&](Point step) { return painting_.stacks[p + step] != stack; }) ? 1
                                                                                                         : 0;
    use.box = enclosing(use.box, tile_rect(p));
  });
  if (tiles.empty()) return;
  const int usual =
      std::ranges::max_element(uses, {}, [](const auto& each) { return each.second.spread(); })->first;
  const std::vector<bool> usual_layers = layers_used(stacks[usual]);
  std::erase_if(uses, [&](const auto& each) { return layers_used(stacks[each.first]) != usual_layers; });
  std::erase_if(tiles, [&](Point p) { return !uses.contains(painting_.stacks[p]); });
  variants_ = {{usual, uses[usual].count}};
  learn_variants(tiles);
  for (const Point p : tiles) {
    const int stack =
        has_item(variants_, painting_.stacks[p], &TileVariant::tile) ? usual : painting_.stacks[p];
    const Surroundings around = surroundings_of(open_, p);
    if (stack == usual || (uses[stack].count > 2 && uses[stack].inland == 0))
      add_example(floors_, floor_shape(around), around, stack);
  }
}

/// A variant is strewn over the floor. The parts of a carpet or a path lie beside their like.
void Manner::learn_variants(const std::vector<Point>& tiles) {
  struct Company {
    int count = 0;
    int own = 0;    ///< neighbours that are the same stack
    int usual = 0;  ///< and those that are the usual one
    Rect box;
  };
  const TileVariant usual = variants_[0];
  std::map<int, Company> seen;
  for (const Point p : tiles) {
    const int stack = painting_.stacks[p];
    if (stack == usual.tile || floor_shape(surroundings_of(open_, p)) != all_around) continue;
    Company& company = seen[stack];
    ++company.count;
    company.box = enclosing(company.box, tile_rect(p));
    for (const Point step : directions) {
      company.own += painting_.stacks[p + step] == stack ? 1 : 0;
      company.usual += painting_.stacks[p + step] == usual.tile ? 1 : 0;
    }
  }
  const Rect floor = bounds(painting_.stamp.floor);
  for (const auto& [stack, company] : seen) {
    const bool common = company.box.w * company.box.h * 4 >= floor.w * floor.h &&
                        company.count * 8 >= usual.weight && company.own * 2 < company.count * 3;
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
