#include "core/sheets/tile_painter.hpp"

#include <algorithm>
#include <array>

#include "core/geometry/shape.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/painted_rooms.hpp"

namespace warren {
namespace {

/// Each channel times a share from 0 to 255, two channels at a time.
Color scaled(Color color, Color share) {
  const auto pair = [&](Color two) {
    const Color product = (two & 0xFF00FFU) * share;
    return (product + (product >> 8U & 0xFF00FFU) + 0x800080U) >> 8U & 0xFF00FFU;
  };
  return pair(color) | pair(color >> 8U) << 8U;
}

Color times_opacity(Color color) {
  return (scaled(color, color >> 24U) & 0xFFFFFFU) | (color & 0xFF000000U);
}

Color over_opacity(Color color) {
  const Color opacity = color >> 24U;
  if (opacity == 0 || opacity == 255) return color;
  Color result = opacity << 24U;
  for (const unsigned shift : {0U, 8U, 16U})
    result |= std::min(255U, ((color >> shift & 0xFFU) * 255 + opacity / 2) / opacity) << shift;
  return result;
}

/// The mean of some pixels, multiplied by their opacity. Those off the image are clear.
Color mean_of(const Image& image, Rect pixels) {
  std::array<int, 4> sums{};
  for_each_tile(intersection(pixels, {0, 0, image.width, image.height}), [&](Point p) {
    const Color color = times_opacity(image.pixels[static_cast<std::size_t>(p.y) * image.width + p.x]);
    for (unsigned i = 0; i < 4; ++i) sums[i] += static_cast<int>(color >> (8 * i) & 0xFFU);
  });
  Color mean = 0;
  for (unsigned i = 0; i < 4; ++i) mean |= static_cast<Color>(sums[i] / (pixels.w * pixels.h)) << (8 * i);
  return mean;
}

}  // namespace

TilePainter::Sprite TilePainter::cut_out(const Image& sheet, Rect from, Cell flags, Point size) {
  Sprite made{.size = size};
  const bool transposed = (flags & cell_transposed) != 0;
  const Point upright = transposed ? Point{size.y, size.x} : size;
  for_each_tile({0, 0, size.x, size.y}, [&](Point p) {
    if ((flags & cell_mirrored_x) != 0) p.x = size.x - 1 - p.x;
    if ((flags & cell_mirrored_y) != 0) p.y = size.y - 1 - p.y;
    if (transposed) std::swap(p.x, p.y);
    const Point first{p.x * from.w / upright.x, p.y * from.h / upright.y};
    const Rect part{first.x, first.y, std::max(1, (p.x + 1) * from.w / upright.x - first.x),
                    std::max(1, (p.y + 1) * from.h / upright.y - first.y)};
    made.pixels.push_back(mean_of(sheet, shifted(part, corner(from))));
    made.opaque = made.opaque && made.pixels.back() >> 24U == 255;
  });
  return made;
}

const TilePainter::Sprite& TilePainter::sprite(const TileLayers& layers, Cell cell) {
  const auto [entry, fresh] = sprites_.try_emplace(cell);
  Sprite& made = entry->second;
  if (!fresh) return made;
  const int place = sheet_of(layers.sheets, cell);
  if (place < 0) return made = cut_out(*art_.sheet, tile_box(art_.tileset, tile_in(cell)), cell, tile_);
  const PaintSheet& sheet = layers.sheets[place];
  const auto image = art_.painted.find(sheet.image);
  if (image == art_.painted.end()) return made;
  const Rect from = tile_box(as_tileset(sheet), tile_in(cell) + 1 - static_cast<int>(sheet.first));
  const Point own = (cell & cell_transposed) != 0 ? Point{from.h, from.w} : sheet.tile;
  return made = cut_out(
             *image->second, from, cell,
             {std::max(1, own.x * tile_.x / layers.tile.x), std::max(1, own.y * tile_.y / layers.tile.y)});
}

void TilePainter::stamp(Image& image, Point at, const Sprite& sprite, Color opacity) {
  const Rect part =
      intersection({at.x, at.y, sprite.size.x, sprite.size.y}, {0, 0, image.width, image.height});
  for (int y = part.y; part.w > 0 && y < part.bottom(); ++y) {
    const Color* from = &sprite.pixels[(y - at.y) * sprite.size.x + part.x - at.x];
    Color* to = &image.pixels[static_cast<std::size_t>(y) * image.width + part.x];
    if (sprite.opaque && opacity == 255) {
      std::copy_n(from, part.w, to);
      continue;
    }
    for (int x = 0; x < part.w; ++x) {
      const Color over = opacity == 255 ? from[x] : scaled(from[x], opacity);
      to[x] = over + scaled(to[x], 255 - (over >> 24U));
    }
  }
}

Image TilePainter::paint_pixels(const TileLayers& layers, Rect pixels, Color background) {
  Image image{pixels.w, pixels.h,
              std::vector(static_cast<std::size_t>(pixels.w) * pixels.h, times_opacity(background))};
  // A large tile reaches in from beyond the area.
  int reach = 0;
  for (const PaintSheet& sheet : layers.sheets)
    reach = std::max({reach, (sheet.tile.x - 1) / layers.tile.x, (sheet.tile.y - 1) / layers.tile.y});
  const Rect near = inflated({floor_div(pixels.x, tile_.x), floor_div(pixels.y, tile_.y),
                              pixels.w / tile_.x + 2, pixels.h / tile_.y + 2},
                             reach);
  for (const TileLayer& layer : layers.layers) {
    const Point origin = corner(pixels) + (layer.shifted ? Point{tile_.x / 2, tile_.y / 2} : Point{});
    const Color opacity = layer.opacity * 256 / 100 * 255 / 256;
    std::pair<Cell, const Sprite*> last{};
    for_each_tile(intersection(near, {0, 0, layers.box.w, layers.box.h}), [&](Point p) {
      const Cell cell = layer.cells[static_cast<std::size_t>(p.y) * layers.box.w + p.x];
      if (cell == 0) return;
      if (cell != last.first) last = {cell, &sprite(layers, cell)};
      stamp(image, Point{p.x * tile_.x, (p.y + 1) * tile_.y - last.second->size.y} - origin, *last.second,
            opacity);
    });
  }
  if (background >> 24U != 255) std::ranges::transform(image.pixels, image.pixels.begin(), over_opacity);
  return image;
}

Image TilePainter::paint(const TileLayers& layers, Rect area, Color background) {
  const Point from = corner(area) - corner(layers.box);
  return paint_pixels(layers, {from.x * tile_.x, from.y * tile_.y, area.w * tile_.x, area.h * tile_.y},
                      background);
}

Rect all_pixels(const TileLayers& layers, Point tile) {
  const Point half =
      std::ranges::any_of(layers.layers, &TileLayer::shifted) ? Point{tile.x / 2, tile.y / 2} : Point{};
  return {-half.x, -half.y, layers.box.w * tile.x + half.x, layers.box.h * tile.y + half.y};
}

}  // namespace warren
