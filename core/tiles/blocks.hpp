// Markers that take several tiles, or that are turned.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/tiles/pieces.hpp"

namespace warren {

/// A piece such as `marker.bed.1x2` names the top left tile of a block on the sheet.
struct Block {
  std::string kind;
  Point size{1, 1};
};
/// For one tile, just `marker.bed`.
std::string block_piece(const Block& block);
/// `name` begins with `marker.`.
Block block_named(std::string_view name);

/// The pictures that a tileset has of one kind of marker.
class MarkerArt {
 public:
  MarkerArt(const Tileset& tileset, std::string_view kind);

  /// The tiles that show a marker, from the largest block that fits its footprint; empty if none fits.
  /// `dice` chooses among the block's variants.
  [[nodiscard]] std::vector<std::pair<Point, Cell>> cells(const Marker& marker, std::uint64_t dice) const;

 private:
  const Tileset& tileset_;
  bool turns_;
  bool stretches_;
  bool repeats_;
  std::vector<std::pair<Point, const std::vector<TileVariant>*>> blocks_;  ///< the largest first
};

}  // namespace warren
