#include "core/formats/print/map_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/formats/print/pen.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/labels.hpp"
#include "core/looks/map_painter.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Past so many tiles in view, hatching would be too fine to see.
constexpr int most_hatched = 200 * 200;

std::vector<Curve> reaching(const std::vector<Curve>& curves, Rect area) {
  return filtered(curves, [&](const Curve& curve) {
    Rect box;
    for (const PointF point : curve)
      box = enclosing(box, tile_rect({static_cast<int>(point.x), static_cast<int>(point.y)}));
    return overlap(box, inflated(area, 3));
  });
}

}  // namespace

std::vector<Curve> curves_of(const std::vector<Loop>& loops) {
  return transformed(loops, [](const Loop& loop) {
    return transformed(loop, [](Point corner) { return PointF{1.0 * corner.x, 1.0 * corner.y}; });
  });
}

std::vector<Curve> wall_faces(const ExportInput& input) {
  return has_shaped_rooms(input.layout) ? input.outlines.whole() : curves_of(outlines(input.tile_grid));
}

Style style_of(const ExportOptions& options) {
  if (options.style == "ink") return ink_style;
  const auto found = std::ranges::find(palettes(), options.palette,
                                       [](const Palette& each) { return lowercase(each.name); });
  return {false, found == palettes().end() ? palettes()[0] : *found};
}

MapDrawing::MapDrawing(const ExportInput& input)
    : input_(input),
      style_(style_of(input.options)),
      hollow_(wall_faces(input)),
      shaped_(has_shaped_rooms(input.layout)),
      ways_(input.layout) {
  for (const Marker& marker : input.layout.markers)
    markers_[input.tile_grid.owners().room(marker.at)].push_back(&marker);
}

Rect MapDrawing::extent() const {
  Rect all = inflated(input_.tile_grid.box(), 1);
  // The plates behind stairs to other floors need space.
  for (const auto& [door, text, box] : stair_plates(input_.layout, &input_.signs, 0))
    all = enclosing(all, {static_cast<int>(std::floor(box.x)), static_cast<int>(std::floor(box.y)),
                          static_cast<int>(box.w) + 2, static_cast<int>(box.h) + 2});
  if (has_scale()) all.h += 2;
  return all;
}

bool MapDrawing::has_scale() const {
  return !input_.options.bare && input_.options.format != Format::uvtt && !input_.tile_grid.box().empty();
}

/// Below the map: a bar of squares on the left, and a north arrow on the right.
void MapDrawing::draw_scale(Pen& pen) const {
  const Rect box = extent();
  const Color ink = style_.ink ? black : mixed(style_.palette.wall, style_.palette.floor, 0.5F);
  const double y = box.bottom() - 1;
  const double size = std::clamp(box.w / 55.0, 0.5, 1.2);
  const int squares = box.w >= 20 ? 5 : 1;
  if (!input_.options.square.empty()) {
    for (int i = 0; i < squares; ++i)
      pen.rect({box.x + 1.0 + i, y - 0.15, 1, 0.3}).paint({i % 2 == 0 ? ink : 0, ink, 0.05});
    pen.text({box.x + 1.4 + squares, y}, "1 square = " + std::string(first_bytes(input_.options.square, 40)),
             {size, ink}, 0);
  }
  const double x = box.right() - 1.3;
  for (const double wing : {-0.4, 0.4})
    pen.polygon({{x, y - 0.85}, {x + wing, y + 0.75}, {x, y + 0.35}}).paint({wing < 0 ? ink : 0, ink, 0.05});
  pen.text({x - 0.6, y}, "N", {size, ink, Face::bold}, 1);
}

bool MapDrawing::numbered(const Room& room) const {
  return ways_.has_entry(room.id);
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
    reach_step(input_.progress, "hatching", tile.y - area.y + 1, area.h + 2);
    for (const Point toward : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) tuft(tile, toward);
    pen.stroke(black, 0.035);
  });
}

void MapDrawing::grid(Pen& pen, Rect area) const {
  const TileGrid& tile_grid = input_.tile_grid;
  // Edges between hollow tiles that follow each other are one line.
  const auto rule = [&](Point from, Point along, int length) {
    const Point across{along.y, along.x};
    for (int i = 0, span = 0; i <= length; ++i) {
      const Point p = from + along * i;
      // A curved wall reaches into the tiles beside the floor, and cuts the lines off itself.
      const bool inner =
          i < length && (shaped_ ? tile_grid[p] != Tile::earth
                                 : is_hollow(tile_grid[p]) && is_hollow(tile_grid[p - across]));
      if (!inner && span > 0)
        pen.line({p.x - 1.0 * along.x * span, p.y - 1.0 * along.y * span}, {1.0 * p.x, 1.0 * p.y});
      span = inner ? span + 1 : 0;
    }
    pen.stroke(faded(style_.palette.ink, style_.ink ? 0.3F : 0.12F), 0.03);
  };
  for (int y = area.y; y <= area.bottom(); ++y) rule({area.x, y}, {1, 0}, area.w);
  for (int x = area.x; x <= area.right(); ++x) rule({x, area.y}, {0, 1}, area.h);
}

void MapDrawing::caption(Pen& pen, const Room& room) const {
  const auto held = markers_.find(room.id);
  const RectF box =
      label_box(room.rects, held != markers_.end() ? held->second : std::vector<const Marker*>());
  const PointF centre = box.centre();
  const std::string number = input_.numbers.label(room.id);
  const Rect floor = bounds(room.rects);
  const double size = std::min(std::min(floor.w, floor.h) >= 3 ? 1.0 : 0.66,
                               box.w * 1.4 / static_cast<double>(number.size()));
  const Lettering lettering{size, style_.palette.ink, Face::bold};
  const double wide = pen.width(number, lettering);
  const bool role = !room.role.empty() && wide + size * 1.3 < box.w;
  const double whole = wide + (role ? size * 1.2 : 0);
  // A white plate hides the grid behind the number.
  if (style_.ink)
    pen.rect({centre.x - whole / 2 - 0.08, centre.y - size * 0.45, whole + 0.16, size * 0.9}).fill(white);
  if (role)
    draw_role_symbol(pen, style_, input_.badges.role(room.role), {centre.x - whole / 2 + size / 2, centre.y},
                     size * 0.85);
  pen.text({centre.x + whole / 2, centre.y}, number, lettering, 1);
}

void MapDrawing::draw(Pen& pen, Rect area) const {
  using Layer = MapPainter::Layer;
  const Layout& layout = input_.layout;
  const Rect near = inflated(area, 2);
  const Places shown = places_in(layout, near);
  const MapLooks looks{
      .style = style_, .badges = input_.badges, .signs = &input_.signs, .outlines = &input_.outlines};
  const MapPainter painter(layout, shown, looks, pen);
  const auto map = [&] {
    reach_step(input_.progress, "ground");
    const std::vector<Curve> hollow = reaching(hollow_, area);
    pen.rect(box_of(near)).fill(style_.palette.earth);
    if (style_.ink) {
      const bool fine = area.w * area.h <= most_hatched;
      pen.curves(hollow).stroke(rgb(fine ? 0xE6E6E8 : 0xB8B8BC), 1.2, fine);
      if (fine) hatch(pen, area);
      pen.curves(hollow).fill(white);
    } else {
      painter.paint(Layer::ground, Layer::ground);
    }
    pen.clipped(hollow, [&] {
      grid(pen, intersection(area, input_.tile_grid.box()));
      painter.paint(Layer::terrain, Layer::furniture);
    });
    for (int done = 0; const int place : shown.rooms) {
      reach_step(input_.progress, "rooms", done++, std::ssize(shown.rooms));
      if (!input_.options.bare && numbered(layout.rooms[place])) caption(pen, layout.rooms[place]);
    }
    reach_step(input_.progress, "walls and doors");
    if (style_.ink) pen.curves(hollow).stroke(black, wall_line, shaped_);
    painter.paint(Layer::doors, input_.options.table ? Layer::keys : Layer::plates);
    if (has_scale()) draw_scale(pen);
  };

  pen.within({-1.0 * area.x, -1.0 * area.y}, 1, [&] { pen.clipped({box_of(area).corners()}, map); });
  reach_step(input_.progress, "finishing");
}

}  // namespace warren
