#include "core/formats/art/art.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/floors/tilesets.hpp"
#include "core/sheets/find_order.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/painted_rooms.hpp"

namespace warren {
namespace {

/// The first order that an image is just the size of, with or without the tiles below a numbered sheet's
/// walls.
std::pair<const SheetOrder*, int> guess_order(Point pixels) {
  for (const SheetOrder& order : sheet_orders()) {
    for (const Point tiles : {Point{order.columns, order.rows()}, guide_size(order)}) {
      const int size = pixels.x / tiles.x;
      if (size <= 64 && size % 8 == 0 && tiles * size == pixels) return {&order, size};
    }
  }
  return {};
}

int guess_tile_size(const Image& image) {
  if (const auto [order, size] = guess_order({image.width, image.height}); order != nullptr) return size;

  for (const int size : {16, 24, 8}) {
    if (image.width % size == 0 && image.height % size == 0) return size;
  }
  return std::min({16, image.width, image.height});
}

Tileset cut_image(const Path& file, const Image& image, Point tile, int margin, int spacing) {
  if (tile == Point{}) tile.x = tile.y = guess_tile_size(image);
  return fitted_to({.image = path_text(file.filename()),
                    .folder = path_text(full_path(file).parent_path()),
                    .tile = tile,
                    .margin = margin,
                    .spacing = spacing},
                   {image.width, image.height});
}

std::shared_ptr<const Image> shared_own_sheet(const std::string& look) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const Image>> drawn;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Image>& sheet = drawn[look];
  if (!sheet) sheet = std::make_shared<const Image>(own_sheet(look));
  return sheet;
}

}  // namespace

std::string own_sheet_name(const Tileset& tileset) {
  const auto [width, height] = tileset.tile;
  const std::string size = width == height ? fmt::format("-{}", width) : fmt::format("-{}x{}", width, height);
  return fmt::format("warren-art{}{}{}.png", tileset.look.empty() ? "" : "-", tileset.look,
                     tileset.tile == own_tileset().tile ? "" : size);
}

std::shared_ptr<const Image> load_sheet(const Tileset& tileset) {
  if (tileset.image.empty()) return shared_own_sheet(tileset.look);
  Image image = load_png(file_of(tileset, tileset.image));
  const std::string_view hex = tileset.transparent;
  if (std::uint32_t clear = 0;
      std::from_chars(hex.data(), hex.data() + hex.size(), clear, 16).ec == std::errc{})
    std::ranges::replace(image.pixels, rgb(clear), 0);
  return std::make_shared<const Image>(std::move(image));
}

Art load_art(const Tileset& tileset) {
  const std::shared_ptr<const Image> sheet = load_sheet(tileset);
  return {fitted_to(tileset, {sheet->width, sheet->height}), sheet};
}

std::shared_ptr<const Image> load_painted_sheet(const PaintSheet& sheet) try {
  return load_sheet(as_tileset(sheet));
} catch (const Error& error) {
  throw prefixed("Painted rooms lack their tiles. ", error);
}

bool is_tiled_tileset(const Path& file) {
  const std::string extension = lowercase(path_text(file.extension()));
  return extension == ".tsx" || extension == ".tsj" || extension == ".json";
}

Tileset cut_sheet(const Path& image, Point tile, int margin, int spacing) {
  return cut_image(image, load_png(image), tile, margin, spacing);
}

Tileset import_sheet(const Path& image, Point tile, int margin, int spacing) {
  const Image pixels = load_png(image);
  const Tileset cut = cut_image(image, pixels, tile, margin, spacing);
  std::vector<Tileset> cuts = usual_cuts(cut, {pixels.width, pixels.height});
  std::erase_if(cuts, [&](const Tileset& each) {
    return (tile != Point{} && each.tile != tile) ||
           (margin + spacing > 0 && (each.margin != margin || each.spacing != spacing));
  });
  cuts.push_back(cut);
  return find_order(cuts, pixels).value_or(cut);
}

bool has_size_of_an_order(const Tileset& sheet) {
  return guess_order(Point{sheet.columns, sheet.rows} * sheet.tile.x).second == sheet.tile.x;
}

Tileset import_guessing(const Path& file) {
  if (!is_tiled_tileset(file)) return import_sheet(file);
  std::vector<Tileset> guesses = wall_guesses(file);
  Tileset& first = guesses.front();
  if (guesses.size() > 1) {
    first.pieces.clear();
    first.wall_terrain = first.floor_terrain = "";
  }
  return first;
}

}  // namespace warren
