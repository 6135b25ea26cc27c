#include "core/formats/print/inch_pages.hpp"

#include "core/base/fail.hpp"
#include "core/formats/print/pages.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

constexpr int most_pages = 500;
constexpr Lettering small_print{8, rgb(0x55555A)};

}  // namespace

std::vector<InchPage> cut_up(const TileGrid& tile_grid, PointF paper) {
  // Printers leave up to a quarter of an inch blank.
  const Point size{static_cast<int>(paper.x / inch - 0.5), static_cast<int>(paper.y / inch - 0.75)};
  const Rect box = tile_grid.box();
  std::vector<InchPage> pages;
  for_each_tile({0, 0, (box.w + size.x - 1) / size.x, (box.h + size.y - 1) / size.y}, [&](Point place) {
    const Rect area{box.x + place.x * size.x, box.y + place.y * size.y, size.x, size.y};
    bool used = false;
    for_each_tile(area, [&](Point p) { used = used || is_hollow(tile_grid[p]); });
    const std::string row(place.y / 26 + 1, static_cast<char>('A' + place.y % 26));
    if (used) pages.push_back({area, row + std::to_string(place.x + 1)});
  });
  if (std::ssize(pages) > most_pages)
    fail("At an inch a tile this map takes {} pages, and the limit is {}.", pages.size(), most_pages);
  return pages;
}

void draw_index(Pen& pen, const std::vector<InchPage>& pages, Rect extent) {
  constexpr Color blue = rgb(0x1F6FE0);
  for (const InchPage& page : pages) {
    const RectF box = box_of(shifted(intersection(page.area, extent), corner(extent) * -1));
    pen.rect(box).stroke(blue, 0.08);
    pen.rect({box.x, box.y, 2.2, 1.3}).fill(blue);
    pen.text({box.x + 1.1, box.y + 0.65}, page.name, {0.9, white, Face::bold});
  }
}

Drawing inch_page(const std::shared_ptr<const MapDrawing>& map, const InchPage& page, PointF paper) {
  const std::string floor = map->input().floor > 0 ? fmt::format("Floor {}, ", map->input().floor) : "";
  return [=](Pen& pen) {
    const RectF box{(paper.x - page.area.w * inch) / 2, (paper.y - page.area.h * inch) / 2 - 6,
                    page.area.w * inch, page.area.h * inch};
    pen.within({box.x, box.y}, inch, [&] { map->draw(pen, page.area); });
    pen.rect(box).stroke(small_print.color, 0.3);
    pen.text({box.x, box.y + box.h + 9}, floor + page.name + "   Print at 100%: a square is one inch.",
             small_print, 0);
  };
}

}  // namespace warren
