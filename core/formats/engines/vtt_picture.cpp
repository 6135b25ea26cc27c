#include "core/formats/engines/vtt_picture.hpp"

#include <algorithm>

#include "core/formats/engines/art_level.hpp"
#include "core/formats/players/players.hpp"
#include "core/geometry/shape.hpp"
#include "core/tiles/painted_rooms.hpp"

namespace warren {
namespace {

constexpr int usual_square = 70;

/// Tile art has no curved walls.
Layout with_square_walls(Layout layout) {
  for (Room& room : layout.rooms) room.shape = RoomShape::plain;
  return layout;
}

/// Pixel art stays crisp at a multiple of its own size.
int square_for_art(int own) {
  return std::min(own * ((64 + own - 1) / own), 256);
}

/// The colours of `top` are multiplied by their opacity.
void lay_over(Image& image, const Image& top, Point at) {
  for_each_tile(
      intersection({at.x, at.y, top.width, top.height}, {0, 0, image.width, image.height}), [&](Point p) {
        const Color over = top.pixels[static_cast<std::size_t>(p.y - at.y) * top.width + p.x - at.x];
        Color& pixel = image.pixels[static_cast<std::size_t>(p.y) * image.width + p.x];
        pixel = over + mixed(pixel, 0, channel(over, 3));
      });
}

}  // namespace

VttPicture::Version::Version(Layout changed, const ExportInput& from, const ExportOptions& options)
    : layout(std::move(changed)),
      input{layout, tile_grid,   options,     from.progress, from.floor,  from.signs,
            layout, from.hidden, from.things, from.project,  from.carried} {}

VttPicture::VttPicture(const ExportInput& input) : input_(input), options_(input.options) {
  constexpr int least_for_foundry = 50;
  options_.bare = options_.bare || options_.table;
  Layout layout = options_.table ? for_table_picture(input.layout) : input.layout;
  int usual = usual_square;
  if (options_.style == "tiles") {
    shown_.emplace(with_square_walls(std::move(layout)), input, options_);
    squared_.emplace(with_square_walls(input.layout), input, options_);
    art_ = usable_art(input);
    layers_ = tile_layers(with_paintings_of(input.drawn, shown().layout), art_.tileset);
    fit_to_paintings(art_, layers_);
    box = layers_.sheets.empty() ? shown().tile_grid.box() : layers_.box;
    for (const MapCaption& label : label_captions(shown(), ink_style)) box = enclosing(box, ground_of(label));
    usual = square_for_art(art_.tileset.tile.x);
  } else {
    box = drawing_.emplace(shown_.emplace(std::move(layout), input, options_).input).extent();
  }
  tile = pixels_a_tile(options_.tile_size, usual, {box.w, box.h});
  if (options_.table && options_.tile_size == 0 && tile < least_for_foundry)
    tile = pixels_a_tile(least_for_foundry, usual, {box.w, box.h});
}

Image VttPicture::image(int pixels) const {
  if (drawing_) {
    return image_of({box.w * pixels, box.h * pixels},
                    [&](Pen& pen) { pen.within({}, pixels, [&] { drawing_->draw(pen, box); }); });
  }
  reach_step(input_.progress, "tiles");
  Image image = TilePainter(art_, {pixels, pixels}).paint(layers_, box, palettes()[0].earth);
  for (const MapCaption& label : label_captions(shown(), ink_style)) {
    stop_if_cancelled(input_.progress);
    const Rect tiles = ground_of(label);
    const Drawing draw = [&](Pen& pen) {
      pen.within({-1.0 * tiles.x * pixels, -1.0 * tiles.y * pixels}, pixels,
                 [&] { pen.in_book_face([&] { draw_map_caption(pen, ink_style, label); }); });
    };
    lay_over(image, image_of({tiles.w * pixels, tiles.h * pixels}, draw),
             (corner(tiles) - corner(box)) * pixels);
  }
  return image;
}

Image VttPicture::preview(Point size) const {
  if (drawing_) return fitted_image(box.w, box.h, size, [&](Pen& pen) { drawing_->draw(pen, box); });
  return image(std::max(1, std::min(size.x / box.w, size.y / box.h)));
}

Lacking VttPicture::lacking() const {
  return layers_.lacking.empty() ? Lacking() : Lacking{{"The tileset", layers_.lacking}};
}

}  // namespace warren
