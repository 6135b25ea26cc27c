// In the right order, the walls that have a neighbour on one side all look alike there, and so do those that
// have none. That holds in any colours and style, so the measure is how much of the variation among the
// tiles' rims their shapes explain.
#include "core/sheets/find_order.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"
#include "warren/params.hpp"

namespace warren {
namespace {

/// An order that has half of the sides right explains up to 0.5, and art with one featureless side 0.75.
constexpr double least_agreement = 0.6;
constexpr double least_lead = 0.1;

/// Red, green and blue times opacity, and opacity.
using Shade = std::array<double, 4>;

/// The mean of a patch at a tile's corner, or in the middle of its side. `place` is as in a mask.
Shade rim_shade(const Image& image, Rect tile, int place, int depth) {
  const auto span = [&](int toward, int from, int length) {
    if (toward == 0) return Range{from + length / 3, from + length - length / 3};
    return toward < 0 ? Range{from, from + depth} : Range{from + length - depth, from + length};
  };
  const Range x = span(mask_neighbours[place].x, tile.x, tile.w);
  const Range y = span(mask_neighbours[place].y, tile.y, tile.h);
  const Rect patch{x.min, y.min, x.max - x.min, y.max - y.min};
  Shade mean{};
  for_each_tile(patch, [&](Point p) {
    const Color color = image.pixels[static_cast<std::size_t>(p.y) * image.width + p.x];
    for (unsigned i = 0; i < 4; ++i) mean[i] += channel(color, i) * (i < 3 ? channel(color, 3) : 1);
  });
  for (double& each : mean) each /= patch.w * patch.h;
  return mean;
}

/// The sum of the squared distances from their mean.
double scatter_of(const std::vector<Shade>& shades) {
  double sum = 0;
  for (unsigned i = 0; i < 4; ++i) {
    double mean = 0;
    for (const Shade& shade : shades) mean += shade[i] / static_cast<double>(shades.size());
    for (const Shade& shade : shades) sum += (shade[i] - mean) * (shade[i] - mean);
  }
  return sum;
}

/// The share of the variation at one place of the rim that the shapes explain, from 0 to 1.
double explained_at(const Tileset& tileset, const Image& image, std::string_view family, int place,
                    int depth) {
  const Matching matching = matching_of(tileset, family);
  // The look of a blob's corner also depends on the two sides beside it.
  const bool with_sides = matching == Matching::blob && place % 2 == 1;
  const int deciding = 1 << place | (with_sides ? 1 << (place - 1) | 1 << (place + 1) % 8 : 0);
  std::map<int, std::vector<Shade>> groups;
  std::vector<Shade> all;
  for (const int shape : shapes_of(matching)) {
    const auto* variants = find_piece(tileset, piece::shaped(family, shape, matching));
    if (variants == nullptr) continue;
    all.push_back(rim_shade(image, tile_box(tileset, variants->front().tile), place, depth));
    groups[shape & deciding].push_back(all.back());
  }
  double unexplained = 0;
  for (const auto& [bits, shades] : groups) unexplained += scatter_of(shades);
  constexpr double invisible = 1e-4;
  const double total = scatter_of(all);
  return total < invisible ? 0 : 1 - unexplained / total;
}

/// The mean over the places that the shapes decide. An outline may be thin or thick, so two depths are tried.
double agreement(const Tileset& tileset, const Image& image, std::string_view family = piece::wall) {
  const int size = std::min(tileset.tile.x, tileset.tile.y);
  double sum = 0;
  int places = 0;
  for (int place = 0; place < 8; ++place) {
    if (!has_neighbour(shape_of(all_around, matching_of(tileset, family)), place)) continue;
    sum += std::max(explained_at(tileset, image, family, place, std::max(1, size / 16)),
                    explained_at(tileset, image, family, place, std::max(1, size / 4)));
    ++places;
  }
  return sum / places;
}

/// A copy of Warren's own sheet, repainted or not, has walls and banks where that has them.
std::optional<Tileset> as_own_sheet(Tileset cut, const Image& image) {
  if (cut.columns != own_tileset().columns) return std::nullopt;
  const Rect last = tile_box(cut, cut.columns * cut.rows - 1);
  cut.pieces = own_tileset().pieces;
  cut.turns = own_tileset().turns;
  cut = fitted_to(cut, {last.right(), last.bottom()});
  const bool has_banks = agreement(cut, image, piece::water) >= least_agreement ||
                         agreement(cut, image, piece::pit) >= least_agreement;
  return has_banks && walls_agree(cut, image) ? std::optional(cut) : std::nullopt;
}

bool is_blank(const Image& image, Rect tile) {
  return all_tiles(tile, [&](Point p) {
    return channel(image.pixels[static_cast<std::size_t>(p.y) * image.width + p.x], 3) == 0;
  });
}

bool is_usual_size(Point tile) {
  return tile.x == tile.y && tile.x % 8 == 0;
}

}  // namespace

bool walls_agree(const Tileset& tileset, const Image& image) {
  return agreement(tileset, image) >= least_agreement;
}

Tileset with_order_as_drawn(const Tileset& cut, const SheetOrder& order, const Image& image) {
  Tileset ordered = with_order_and_guides(cut, order);
  if (fits_along_rows(cut, order)) {
    Tileset rows = with_order(cut, order, 0, true);
    if (walls_agree(rows, image) && agreement(rows, image) > agreement(ordered, image))
      ordered = std::move(rows);
  }
  // An order's tile for the ground is often left empty, and the floor would then be invisible.
  const auto* floor = find_piece(ordered, piece::floor);
  if (floor != nullptr && !cut.pieces.contains(piece::floor) &&
      is_blank(image, tile_box(ordered, floor->front().tile)))
    ordered.pieces.erase(std::string(piece::floor));
  return ordered;
}

std::vector<Tileset> orders_that_fit(const Tileset& cut, const Image& image) {
  std::multimap<double, Tileset, std::greater<>> ranked;
  for (const SheetOrder& order : sheet_orders()) {
    if (!fits_as_block(cut, order) && !fits_along_rows(cut, order)) continue;
    const Tileset ordered = with_order_as_drawn(cut, order, image);
    ranked.emplace(agreement(ordered, image), ordered);
  }
  return transformed(ranked, [](const auto& entry) { return entry.second; });
}

std::vector<Tileset> usual_cuts(const Tileset& sheet, Point pixels) {
  std::vector<Tileset> cuts;
  const auto add = [&](Point tile, int margin, int spacing) {
    const Point inner = pixels + Point{1, 1} * (spacing - 2 * margin);
    if (inner.x > 0 && inner.y > 0 && inner.x % (tile.x + spacing) == 0 && inner.y % (tile.y + spacing) == 0)
      cuts.push_back(cut_anew(sheet, tile, margin, spacing, pixels));
  };
  constexpr Range sizes{8, 256};
  for (int size = sizes.min; size <= sizes.max; ++size) {
    const int gutters = is_usual_size({size, size}) ? 3 : 1;
    for_each_tile({0, 0, gutters, gutters}, [&](Point gutter) { add({size, size}, gutter.x, gutter.y); });
  }
  // Oblong tiles, on a sheet that holds only walls.
  for (const SheetOrder& order : sheet_orders()) {
    const Point tile{pixels.x / order.columns, pixels.y / order.rows()};
    const int shorter = std::min(tile.x, tile.y);
    if (tile.x != tile.y && shorter >= sizes.min &&
        std::max(tile.x, tile.y) <= std::min(2 * shorter, sizes.max))
      add(tile, 0, 0);
  }
  return cuts;
}

std::optional<Tileset> find_order(const std::vector<Tileset>& cuts, const Image& image) {
  std::multimap<double, Tileset, std::greater<>> ranked;
  for (const Tileset& cut : cuts) {
    if (auto own = as_own_sheet(cut, image)) return own;
    for (Tileset& ordered : orders_that_fit(cut, image)) {
      const double score = agreement(ordered, image);
      // A blob sheet may hold an edge set, and a cut that is a pixel off still agrees in part.
      const double preference = (ordered.matching == Matching::blob ? 1 : 0) +
                                (is_usual_size(cut.tile) ? 0.1 : 0) +
                                (cut.margin + cut.spacing == 0 ? 0.02 : 0);
      if (score >= least_agreement) ranked.emplace(score + preference, std::move(ordered));
    }
  }
  if (ranked.empty()) return std::nullopt;
  const auto best = ranked.begin();
  const bool has_rival = std::ranges::any_of(ranked, [&](const auto& other) {
    return other.second.order != best->second.order && other.first > best->first - least_lead;
  });
  return has_rival ? std::nullopt : std::optional(best->second);
}

}  // namespace warren
