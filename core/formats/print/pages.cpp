#include "core/formats/print/pages.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/formats/print/key.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

constexpr double margin = 36;
constexpr double letter = 9.5;
constexpr int most_pages = 500;
constexpr Lettering small_print{8, rgb(0x55555A)};

/// A part of the map that fills one page at an inch a tile.
struct Piece {
  Rect area;
  std::string name;
};

/// Row letters and column numbers. Pieces with nothing but earth are left out.
std::vector<Piece> cut_up(const TileGrid& tile_grid, PointF paper) {
  // Printers leave up to a quarter of an inch blank.
  const Point size{static_cast<int>(paper.x / inch - 0.5), static_cast<int>(paper.y / inch - 0.75)};
  const Rect box = tile_grid.box();
  std::vector<Piece> pieces;
  for_each_tile({0, 0, (box.w + size.x - 1) / size.x, (box.h + size.y - 1) / size.y}, [&](Point place) {
    const Rect area{box.x + place.x * size.x, box.y + place.y * size.y, size.x, size.y};
    bool used = false;
    for_each_tile(area, [&](Point p) { used = used || is_hollow(tile_grid[p]); });
    const std::string row(place.y / 26 + 1, static_cast<char>('A' + place.y % 26));
    if (used) pieces.push_back({area, row + std::to_string(place.x + 1)});
  });
  if (std::ssize(pieces) > most_pages)
    fail("At an inch a tile this map takes {} pages, and the limit is {}.", pieces.size(), most_pages);
  return pieces;
}

/// Shows on the first page where each piece goes.
void draw_index(Pen& pen, const std::vector<Piece>& pieces, Rect extent) {
  constexpr Color blue = rgb(0x1F6FE0);
  for (const Piece& piece : pieces) {
    const RectF box = box_of(shifted(intersection(piece.area, extent), corner(extent) * -1));
    pen.rect(box).stroke(blue, 0.08);
    pen.rect({box.x, box.y, 2.2, 1.3}).fill(blue);
    pen.text({box.x + 1.1, box.y + 0.65}, piece.name, {0.9, white, Face::bold});
  }
}

Drawing piece_page(const std::shared_ptr<const MapDrawing>& map, const Piece& piece, PointF paper) {
  return [=](Pen& pen) {
    const RectF box{(paper.x - piece.area.w * inch) / 2, (paper.y - piece.area.h * inch) / 2 - 6,
                    piece.area.w * inch, piece.area.h * inch};
    pen.within({box.x, box.y}, inch, [&] { map->draw(pen, piece.area); });
    pen.rect(box).stroke(small_print.color, 0.3);
    pen.text({box.x, box.y + box.h + 9}, piece.name + "   Print at 100%: a square is one inch.", small_print,
             0);
  };
}

/// The map gives way to its notes, if the notes then fit on its page and take less than 40% of it.
double tile_size(const Key& key, PointF paper, Rect extent) {
  const double free =
      std::max(inch, paper.y - 2 * margin - (key.heading_height() + key.legend_height()) * letter);
  const double notes = key.notes_height(0) * letter + 1;
  return std::min(
      {(paper.x - 2 * margin) / extent.w, (notes < free * 0.4 ? free - notes : free) / extent.h, inch / 2});
}

/// True only if the map comes out clearly larger on paper that lies sideways.
bool fits_better_sideways(const ExportInput& input) {
  const Rect extent = MapDrawing(input).extent();
  const auto tile_on = [&](PointF paper) {
    return tile_size(Key(input, (paper.x - 2 * margin) / letter), paper, extent);
  };
  const PointF upright = paper_size(input.options.paper);
  return extent.w > extent.h && tile_on({upright.y, upright.x}) > 1.1 * tile_on(upright);
}

Pages floor_pages(const ExportInput& input, PointF paper) {
  const auto map = std::make_shared<const MapDrawing>(input);
  const Rect extent = map->extent();
  const std::vector<Piece> pieces =
      input.options.inch_pages ? cut_up(input.tile_grid, paper) : std::vector<Piece>();
  const PointF space{paper.x - 2 * margin, paper.y - 2 * margin};
  const auto key = std::make_shared<const Key>(input, space.x / letter);

  const double top = margin + key->heading_height() * letter;
  const double tile = tile_size(*key, paper, extent);
  const double legend = top + extent.h * tile;
  const double below = legend + key->legend_height() * letter;
  const double left_over = (paper.y - margin - below) / letter;

  Pages pages{paper, {[=](Pen& pen) {
                pen.within({margin, margin}, letter, [&] { key->draw_heading(pen); });
                pen.within({(paper.x - extent.w * tile) / 2, top}, tile, [&] {
                  map->draw(pen, extent);
                  draw_index(pen, pieces, extent);
                });
                pen.within({margin, legend}, letter, [&] { key->draw_legend(pen); });
                pen.within({margin, below}, letter,
                           [&] { key->draw_notes(&pen, 0, std::min(left_over, key->notes_height(0))); });
              }}};
  for (int line = key->draw_notes(nullptr, 0, std::min(left_over, key->notes_height(0))); line < key->lines();
       line = key->draw_notes(nullptr, line, space.y / letter)) {
    pages.drawings.emplace_back([=, progress = input.progress](Pen& pen) {
      stop_if_cancelled(progress);
      pen.within({margin, margin}, letter, [&] { key->draw_notes(&pen, line, space.y / letter); });
    });
  }
  for (const Piece& piece : pieces) pages.drawings.push_back(piece_page(map, piece, paper));
  return pages;
}

}  // namespace

PointF paper_size(std::string_view name) {
  if (name == "letter") return {8.5 * inch, 11 * inch};
  if (name == "tabloid") return {11 * inch, 17 * inch};
  return name == "a3" ? PointF{297 * millimetre, 420 * millimetre}
                      : PointF{210 * millimetre, 297 * millimetre};
}

Pages map_pages(const ExportInputs& floors) {
  const PointF upright = paper_size(floors[0].options.paper);
  const auto sideways = std::ranges::count_if(floors, fits_better_sideways);
  Pages all{2 * sideways > std::ssize(floors) ? PointF{upright.y, upright.x} : upright};
  for (const ExportInput& input : floors)
    std::ranges::move(floor_pages(input, all.paper).drawings, std::back_inserter(all.drawings));
  return all;
}

Preview pages_preview(const Pages& pages, Point size) {
  constexpr double gap = 16;
  const PointF paper = pages.paper;
  const int shown = std::min(static_cast<int>(pages.drawings.size()), 2);
  const PointF step = paper.x < paper.y ? PointF{paper.x + gap, 0} : PointF{0, paper.y + gap};
  const auto draw = [&](Pen& pen) {
    for (int page = 0; page < shown; ++page) {
      pen.within({step.x * page, step.y * page}, 1, [&] {
        pen.rect({0, 0, paper.x, paper.y}).fill(white);
        pages.drawings[page](pen);
      });
    }
  };
  return {fitted_image(paper.x + step.x * (shown - 1), paper.y + step.y * (shown - 1), size, draw),
          counted(std::ssize(pages.drawings), "page")};
}

}  // namespace warren
