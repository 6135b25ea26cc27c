#include "core/tiles/blocks.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/marker_kinds.hpp"

namespace warren {
namespace {

/// A block of this length has two ends, and a middle that can be repeated or left out.
constexpr int elastic_length = 3;

/// How one side of a block covers that side of a footprint.
struct Cover {
  int block;
  int footprint;
  bool stretches;
  bool repeats;

  [[nodiscard]] bool fits() const {
    return block <= footprint || (stretches && block == elastic_length && footprint == 2);
  }
  /// The block's tile for one of the footprint's, or -1.
  [[nodiscard]] int tile_at(int place) const {
    const int gap = footprint - block;
    if (block >= elastic_length && (stretches || gap % 2 != 0))
      return place < block / 2 ? place : std::max(block / 2, place - gap);
    if (repeats && block < elastic_length && footprint % block == 0) return place % block;
    place -= gap / 2;
    return place >= 0 && place < block ? place : -1;
  }
};

/// Where a tile of a footprint lies when the thing is turned back to face south.
Point facing_south(Point p, Point size, int side) {
  const Point back{size.x - 1 - p.x, size.y - 1 - p.y};
  return std::array{back, Point{back.y, p.x}, p, Point{p.y, back.x}}[side];
}

}  // namespace

std::string block_piece(const Block& block) {
  const std::string name = piece::marker(block.kind);
  return block.size == Point{1, 1} ? name : fmt::format("{}.{}x{}", name, block.size.x, block.size.y);
}

Block block_named(std::string_view name) {
  const std::string_view rest = name.substr(name.find('.') + 1);
  const std::size_t dot = rest.rfind('.');
  const std::size_t by = rest.rfind('x');
  if (dot == std::string_view::npos || by == std::string_view::npos || by < dot) return {std::string(rest)};
  const auto width = parse_whole(rest.substr(dot + 1, by - dot - 1)).value_or(0);
  const auto depth = parse_whole(rest.substr(by + 1)).value_or(0);
  if (std::min(width, depth) < 1 || std::max(width, depth) > limits::footprint) return {std::string(rest)};
  return {std::string(rest.substr(0, dot)), {static_cast<int>(width), static_cast<int>(depth)}};
}

MarkerArt::MarkerArt(const Tileset& tileset, std::string_view kind) : tileset_(tileset) {
  const MarkerFacts facts = marker_facts(lowercase(kind));
  turns_ = (facts.has_front || facts.name.empty()) && !facts.upright && tileset.turns &&
           tileset.tile.x == tileset.tile.y;
  stretches_ = facts.stretches || piece::marker(kind) == piece::obstacle;
  repeats_ = facts.furniture || facts.terrain || stretches_;
  const auto gather = [&](std::string_view spelling) {
    const std::string prefix = piece::marker(spelling);
    for (auto each = tileset.pieces.lower_bound(prefix);
         each != tileset.pieces.end() && each->first.starts_with(prefix); ++each) {
      const Block block = block_named(each->first);
      const auto on_sheet = [&](TileVariant first) {
        return first.tile % tileset.columns + block.size.x <= tileset.columns &&
               first.tile / tileset.columns + block.size.y <= tileset.rows;
      };
      if (block.kind == spelling && !each->second.empty() &&
          (block.size == Point{1, 1} || std::ranges::all_of(each->second, on_sheet)))
        blocks_.emplace_back(block.size, &each->second);
    }
  };
  gather(kind);
  if (blocks_.empty() && facts.furniture) gather(facts.name);
  std::ranges::stable_sort(blocks_, std::greater(),
                           [](const auto& block) { return block.first.x * block.first.y; });
}

std::vector<std::pair<Point, Cell>> MarkerArt::cells(const Marker& marker, std::uint64_t dice) const {
  constexpr std::array<Cell, 4> flags{cell_mirrored_x | cell_mirrored_y, cell_transposed | cell_mirrored_y, 0,
                                      cell_transposed | cell_mirrored_x};
  const Facing facing = turns_ ? marker.facing : Facing::south;
  const int side = front_side(facing);
  const Point size = size_facing(marker.size, facing);
  const auto across = [&](Point block) { return Cover{block.x, size.x, stretches_, repeats_}; };
  const auto down = [&](Point block) { return Cover{block.y, size.y, stretches_, repeats_}; };
  auto found = std::ranges::find_if(blocks_, [&](const auto& block) { return block.first == size; });
  if (found == blocks_.end()) {
    found = std::ranges::find_if(
        blocks_, [&](const auto& block) { return across(block.first).fits() && down(block.first).fits(); });
  }
  std::vector<std::pair<Point, Cell>> made;
  if (found == blocks_.end()) return made;
  const int first = chosen_variant(*found->second, dice);
  for_each_tile({0, 0, marker.size.x, marker.size.y}, [&](Point p) {
    const Point own = facing_south(p, marker.size, side);
    const Point tile{across(found->first).tile_at(own.x), down(found->first).tile_at(own.y)};
    if (tile.x >= 0 && tile.y >= 0)
      made.emplace_back(marker.at + p,
                        static_cast<Cell>(first + tile.y * tileset_.columns + tile.x + 1) | flags[side]);
  });
  return made;
}

}  // namespace warren
