#include "authoring/export/map_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "authoring/export/paper.hpp"
#include "authoring/looks/map_painter.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Past so many tiles in view, hatching would be too fine to see.
constexpr int most_hatched = 200 * 200;

std::vector<Loop> reaching(const std::vector<Loop>& loops, Rect area) {
  std::vector<Loop> near;
  for (const Loop& loop : loops) {
    Rect box;
    for (const Point corner : loop) box = enclosing(box, tile_rect(corner));
    if (overlap(box, inflated(area, 2))) near.push_back(loop);
  }
  return near;
}

}  // namespace

Style style_of(const ExportOptions& options) {
  if (options.style == "ink") return ink_style;
  const auto found = std::ranges::find(palettes(), options.palette,
                                       [](const Palette& each) { return lowercase(each.name); });
  return {false, found == palettes().end() ? palettes()[0] : *found};
}

MapDrawing::MapDrawing(const ExportInput& input)
    : input_(input), style_(style_of(input.options)), hollow_(outlines(input.tile_grid)) {
  const Layout& layout = input.layout;
  for (const Marker& marker : layout.markers) {
    if (input.tile_grid.box().contains(marker.at)) marked_.fill(tile_rect(marker.at), 1);
  }
}

Rect MapDrawing::extent() const {
  return inflated(input_.tile_grid.box(), 1);
}

bool MapDrawing::numbered(const Room& room) {
  return room.kind == RoomKind::room || !room.details.name.empty() || !room.details.note.empty();
}

/// Tufts of short strokes along the walls. Each depends on its place alone, so that pages match.
void MapDrawing::hatch(Pen& pen, Rect area) const {
  const TileGrid& tile_grid = input_.tile_grid;
  const auto tuft = [&](Point tile, Point toward) {
    const auto hollow = [&](int x, int y) { return is_hollow(tile_grid[tile + Point{x, y}]); };
    const Point half{2 * tile.x + (toward.x + 1) / 2, 2 * tile.y + (toward.y + 1) / 2};
    Random dice(static_cast<std::uint64_t>(half.x) * 4'000'037 + half.y, "hatch", 0);
    const bool close = hollow(toward.x, 0) || hollow(0, toward.y) || hollow(toward.x, toward.y);
    if (!close && dice.below(100) < 55) return;
    const auto jitter = [&](double most) { return most * (dice.below(201) - 100) / 100; };
    const double angle = ((half.x + 2 * half.y) % 4) * std::numbers::pi / 4 * 3 + 0.4 + jitter(0.3);
    const PointF along{std::cos(angle), std::sin(angle)};
    const PointF centre{half.x / 2.0 + 0.25 + jitter(0.04), half.y / 2.0 + 0.25 + jitter(0.04)};
    for (const double aside : {-0.15, 0.0, 0.15}) {
      const double reach = (aside == 0 ? 0.25 : 0.19) + jitter(0.04);
      const PointF mid{centre.x - along.y * aside, centre.y + along.x * aside};
      pen.line({mid.x - along.x * reach, mid.y - along.y * reach},
               {mid.x + along.x * reach, mid.y + along.y * reach});
    }
  };
  for_each_tile(intersection(inflated(area, 1), tile_grid.box()), [&](Point tile) {
    if (tile_grid[tile] != Tile::wall && tile_grid[tile] != Tile::sealed) return;
    stop_if_cancelled(input_.progress);
    for (const Point toward : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) tuft(tile, toward);
    pen.stroke(black, 0.035);
  });
}

void MapDrawing::grid(Pen& pen, Rect area) const {
  const TileGrid& tile_grid = input_.tile_grid;
  // Each run of edges between hollow tiles is one line.
  const auto rule = [&](Point from, Point along, int length) {
    const Point across{along.y, along.x};
    for (int i = 0, run = 0; i <= length; ++i) {
      const Point p = from + along * i;
      const bool inner = i < length && is_hollow(tile_grid[p]) && is_hollow(tile_grid[p - across]);
      if (!inner && run > 0)
        pen.line({p.x - 1.0 * along.x * run, p.y - 1.0 * along.y * run}, {1.0 * p.x, 1.0 * p.y});
      run = inner ? run + 1 : 0;
    }
    pen.stroke(faded(style_.palette.ink, style_.ink ? 0.3F : 0.12F), 0.03);
  };
  for (int y = area.y; y <= area.bottom(); ++y) rule({area.x, y}, {1, 0}, area.w);
  for (int x = area.x; x <= area.right(); ++x) rule({x, area.y}, {0, 1}, area.h);
}

void MapDrawing::caption(Pen& pen, const Room& room) const {
  const Rect floor = largest_rect(room.rects);
  const std::string number = input_.numbers.label(room.id);
  const double size = std::min(std::min(floor.w, floor.h) >= 3 ? 1.0 : 0.66,
                               floor.w * 1.4 / static_cast<double>(number.size()));
  const Lettering lettering{size, style_.palette.ink, Face::bold};
  const double wide = pen.width(number, lettering);
  const bool role = !room.role.empty() && !input_.options.player && wide + size * 1.3 < floor.w;
  const double whole = wide + (role ? size * 1.2 : 0);

  // In the middle, or else on the nearest row where it covers no marker.
  PointF centre = box_of(floor).centre();
  const auto clear = [&](double y) {
    const auto tile = [](double x_at, double y_at) {
      return Point{static_cast<int>(std::floor(x_at)), static_cast<int>(std::floor(y_at))};
    };
    bool all = true;
    for_each_tile(spanning(tile(centre.x - whole / 2, y - 0.4), tile(centre.x + whole / 2, y + 0.4)),
                  [&](Point p) { all = all && marked_[p] == 0 && floor.contains(p); });
    return all;
  };
  constexpr std::array offsets{0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0, -2.5, 2.5};
  const auto offset = std::ranges::find_if(offsets, [&](double by) { return clear(centre.y + by); });
  if (offset != offsets.end()) centre.y += *offset;
  if (style_.ink || offset == offsets.end())
    pen.rect({centre.x - whole / 2 - 0.08, centre.y - size * 0.45, whole + 0.16, size * 0.9})
        .fill(style_.palette.floor);
  Paper paper(pen);
  if (role)
    draw_role_symbol(paper, style_, role_badge(input_.layout, room.role),
                     {centre.x - whole / 2 + size / 2, centre.y}, size * 0.85);
  pen.text({centre.x + whole / 2, centre.y}, number, lettering, 1);
}

void MapDrawing::draw(Pen& pen, Rect area) const {
  using Layer = MapPainter::Layer;
  const Layout& layout = input_.layout;
  const Rect near = inflated(area, 2);
  const Places shown = places_in(layout, near);
  MapLooks looks{style_};
  // Players find out for themselves where the boss is.
  if (input_.options.player)
    looks.floor = [&](int room) {
      return floor_color(layout, {.kind = layout.rooms[room].kind}, style_.palette);
    };
  Paper paper(pen);
  const MapPainter painter(layout, shown, looks, paper);
  const auto map = [&] {
    const std::vector<Loop> hollow = reaching(hollow_, area);
    pen.rect(box_of(near)).fill(style_.palette.earth);
    if (style_.ink) {
      const bool fine = area.w * area.h <= most_hatched;
      pen.loops(hollow).stroke(rgb(fine ? 0xE6E6E8 : 0xB8B8BC), 1.2, fine);
      if (fine) hatch(pen, area);
      pen.loops(hollow).fill(white);
    } else {
      painter.paint(Layer::ground, Layer::ground);
    }
    grid(pen, intersection(area, input_.tile_grid.box()));
    painter.paint(Layer::contents, Layer::keys);
    stop_if_cancelled(input_.progress);
    if (style_.ink) pen.loops(hollow).stroke(black, wall_line);
    painter.paint(Layer::doors, Layer::locks);
    for (const int place : shown.rooms) {
      stop_if_cancelled(input_.progress);
      if (!input_.options.bare && numbered(layout.rooms[place])) caption(pen, layout.rooms[place]);
    }
  };
  pen.within({-1.0 * area.x, -1.0 * area.y}, 1, [&] { pen.clipped(box_of(area), map); });
}

}  // namespace warren
