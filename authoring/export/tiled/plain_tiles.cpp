#include "authoring/export/tiled/plain_tiles.hpp"

#include "authoring/art/png.hpp"
#include "authoring/export/pen.hpp"
#include "authoring/looks/icons.hpp"
#include "authoring/looks/looks.hpp"

namespace warren::tiled {

std::string plain_sheet(int size) {
  const Palette& palette = palettes()[0];
  const std::array<Color, plain_tiles> colors{palette.wall,  palette.floor, palette.corridor, palette.door,
                                              rgb(0xD6D3C8), secret_color,  key_color(1),     rgb(0x1FB5AD),
                                              rgb(0x8A909C), rgb(0x7A5E4E)};
  constexpr std::array<const char*, plain_tiles> icons{
      "", "", "", "", "", icon::eye, icon::lock, icon::stairs, icon::grid, icon::close};
  return png_bytes(image_of({size * plain_tiles, size}, [&](Pen& pen) {
    pen.within({}, size, [&] {
      for (int i = 0; i < plain_tiles; ++i) {
        const double edge = size >= 8 ? 1.0 / size : 0;
        pen.rect({1.0 * i, 0, 1, 1}).fill(mixed(colors[i], rgb(0), 0.1F));
        pen.rect({i + edge, edge, 1 - edge, 1 - edge}).fill(colors[i]);
        pen.text({i + 0.5, 0.5}, icons[i], {0.66, white, Face::icons});
      }
    });
  }));
}

}  // namespace warren::tiled
