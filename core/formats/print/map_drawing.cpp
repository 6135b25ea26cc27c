#include "core/formats/print/map_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/key/room_ways.hpp"
#include "core/formats/print/floor_detail.hpp"
#include "core/formats/print/hatching.hpp"
#include "core/formats/print/pen.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/map_painter.hpp"
#include "core/looks/print_marks.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Past so many tiles in view, hatching and cracks would be too fine to see.
constexpr int most_hatched = 200 * 200;

std::vector<Curve> reaching(const std::vector<Curve>& curves, Rect area) {
  return filtered(curves, [&](const Curve& curve) {
    Rect box;
    for (const PointF point : curve)
      box = enclosing(box, tile_rect({static_cast<int>(point.x), static_cast<int>(point.y)}));
    return overlap(box, inflated(area, hatching_reach));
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
  if (options.style == "tiles")
    fail("The style tiles is for a virtual tabletop. For a picture, export PNG in tiles (--to art).");
  const auto found = std::ranges::find(palettes(), options.palette,
                                       [](const Palette& each) { return lowercase(each.name); });
  return {false, found == palettes().end() ? palettes()[0] : *found};
}

MapDrawing::MapDrawing(const ExportInput& input)
    : input_(input),
      style_(style_of(input.options)),
      hollow_(wall_faces(input)),
      shaped_(has_shaped_rooms(input.layout)),
      entrances_(style_.ink ? open_entrances(input) : std::vector<OpenEntrance>()),
      tags_(input.layout, input.carried) {
  // Corridors have a number only if the key says something of them.
  const RoomWays ways(input.layout);
  captions_ =
      map_captions(input, style_, entrances_, [&](const Room& room) { return ways.has_entry(room.id); });
  extent_ = measure();
}

Rect MapDrawing::measure() const {
  Rect all = inflated(input_.tile_grid.box(), 1);
  for (const MapCaption& caption : captions_) {
    if (!caption.on_floor) all = enclosing(all, ground_of(caption));
  }
  if (!style_.ink && !input_.options.table) {
    for (const auto& [door, text, box] : stair_plates(input_.layout, &input_.signs, 0))
      all = enclosing(all, {static_cast<int>(std::floor(box.x)), static_cast<int>(std::floor(box.y)),
                            static_cast<int>(box.w) + 2, static_cast<int>(box.h) + 2});
  }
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
  const double size = std::clamp(box.w / 68.0, 0.5, 1.2);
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

void MapDrawing::ink_ground(Pen& pen, const std::vector<Curve>& hollow, Rect area) const {
  if (!shows_detail(area)) {
    pen.curves(hollow).stroke(rgb(0xB8B8BC), 1.2);
    return pen.curves(hollow).fill(white);
  }
  std::vector<RectF> clearings =
      transformed(entrances_, [](const OpenEntrance& each) { return box_of(each.approach()); });
  for (const MapCaption& caption : captions_) {
    if (!caption.on_floor) clearings.push_back(caption.box);
  }
  draw_hatching(pen, input_.tile_grid, hollow, intersection(area, inflated(input_.tile_grid.box(), 1)),
                clearings, input_.progress);
  // The floor hides the inner half, so a wall is heavy and yet takes little of its room.
  pen.curves(hollow).stroke(black, 2 * wall_backing, shaped_);
  pen.clipped(hollow, [&] { draw_floor_in_shadow(pen, hollow, inflated(area, 2)); });
}

bool MapDrawing::shows_detail(Rect area) const {
  const Rect part = intersection(area, input_.tile_grid.box());
  return part.w * part.h <= most_hatched;
}

void MapDrawing::ink_wear(Pen& pen, const Places& shown, Rect area) const {
  const Rect near = intersection(inflated(area, 1), input_.tile_grid.box());
  Grid covered(near);
  for (const int place : shown.markers) covered.fill(input_.layout.markers[place].footprint(), 1);
  for (const int place : shown.doors) {
    if (const Door& door = input_.layout.doors[place]; door.kind == DoorKind::exit)
      covered.fill(inflated(door_tiles(input_.layout, door), 1), 1);
  }
  for (const MapCaption& caption : captions_) {
    if (caption.on_floor && overlap(ground_of(caption), inflated(near, 1)))
      covered.fill(ground_of(caption), 1);
  }
  draw_floor_wear(pen, input_.tile_grid, near, [&](Point tile) { return covered[tile] == 0; });
}

void MapDrawing::grid(Pen& pen, Rect area) const {
  const TileGrid& tile_grid = input_.tile_grid;
  const Color color = faded(style_.palette.ink, style_.ink ? 0.3F : 0.12F);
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
    // Cairo is quickest with short paths, but under a clip with few.
    if (!shaped_) pen.stroke(color, 0.03);
  };
  for (int y = area.y; y <= area.bottom(); ++y) rule({area.x, y}, {1, 0}, area.w);
  pen.stroke(color, 0.03);
  for (int x = area.x; x <= area.right(); ++x) rule({x, area.y}, {0, 1}, area.h);
  pen.stroke(color, 0.03);
}

void MapDrawing::furniture(Pen& pen, const Places& shown, const MapLooks& looks) const {
  const Layout& layout = input_.layout;
  std::map<Id, Places> by_room;
  for (const int place : shown.markers)
    by_room[input_.tile_grid.owners().room(layout.markers[place].at)].markers.push_back(place);
  for (const auto& entry : by_room) {
    stop_if_cancelled(input_.progress);
    const auto paint = [&] {
      MapPainter(layout, entry.second, looks, pen)
          .paint(MapPainter::Layer::furniture, MapPainter::Layer::furniture);
    };
    const Room* room = find_item(layout.rooms, entry.first);
    const bool curved = room != nullptr && room->shape != RoomShape::plain;
    curved ? pen.clipped(input_.outlines.of(*room).curves, paint) : paint();
  }
}

void MapDrawing::tokens(Pen& pen, const std::vector<int>& markers) const {
  for (const int place : markers) {
    const Marker& marker = input_.layout.markers[place];
    const Badge badge = input_.badges.marker(marker);
    const PointF centre = marker_centre(marker);
    const auto draw_at = [&](PointF at) {
      draw_token(pen, style_, badge, at, tags_.of(marker.details.name));
    };
    if (is_token(marker, badge)) {
      draw_at(centre);
    } else if (is_stock_in_disguise(marker)) {
      // Smaller and aside, so that the piece stays in sight.
      pen.within({centre.x + 0.2, centre.y - 0.2}, 0.75, [&] { draw_at({}); });
    }
  }
}

void MapDrawing::write(Pen& pen, Rect area, bool on_floor) const {
  for (const MapCaption& caption : captions_) {
    if (caption.on_floor != on_floor || !overlap(ground_of(caption), area)) continue;
    stop_if_cancelled(input_.progress);
    draw_map_caption(pen, style_, caption);
  }
}

void MapDrawing::draw(Pen& pen, Rect area) const {
  using Layer = MapPainter::Layer;
  const Layout& layout = input_.layout;
  const Rect near = inflated(area, 2);
  Places shown = places_in(layout, near);
  std::erase_if(shown.doors,
                [&](int place) { return has_item(entrances_, layout.doors[place].id, &OpenEntrance::door); });
  const MapLooks looks{
      .style = style_, .badges = input_.badges, .signs = &input_.signs, .outlines = &input_.outlines};
  // The painter does not know the tags of tokens.
  Places painted = shown;
  std::erase_if(painted.markers, [&](int place) {
    return is_token(layout.markers[place], input_.badges.marker(layout.markers[place]));
  });
  const MapPainter painter(layout, painted, looks, pen);
  const auto map = [&] {
    reach_step(input_.progress, "ground");
    const std::vector<Curve> hollow = reaching(hollow_, area);
    pen.rect(box_of(near)).fill(style_.palette.earth);
    style_.ink ? ink_ground(pen, hollow, area) : painter.paint(Layer::ground, Layer::ground);
    // Each stroke under a clip pays for the clip's whole path, so only what can cross a wall is clipped.
    const auto rule = [&] { grid(pen, intersection(area, input_.tile_grid.box())); };
    shaped_ ? pen.clipped(hollow, rule) : rule();
    pen.clipped(hollow, [&] {
      if (style_.ink && shows_detail(area)) ink_wear(pen, shown, area);
      painter.paint(Layer::terrain, Layer::terrain);
    });
    furniture(pen, shown, looks);
    write(pen, area, true);
    reach_step(input_.progress, "walls and doors");
    if (style_.ink) pen.curves(hollow).stroke(black, wall_line, shaped_);
    for (const OpenEntrance& entrance : entrances_) entrance.draw(pen);
    // In ink, the signs of stairs are captions.
    painter.paint(Layer::doors, style_.ink || input_.options.table ? Layer::keys : Layer::plates);
    tokens(pen, shown.markers);
    if (style_.ink) tags_.draw(pen, shown);
    write(pen, area, false);
    if (has_scale()) draw_scale(pen);
  };

  pen.within({-1.0 * area.x, -1.0 * area.y}, 1,
             [&] { pen.clipped({box_of(area).corners()}, [&] { pen.in_book_face(map); }); });
  reach_step(input_.progress, "finishing");
}

}  // namespace warren
