#include "core/looks/map_painter.hpp"

#include <algorithm>

#include "core/analyze/numbers.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {

Places places_in(const Plan& plan, Rect area) {
  Places places;
  for (int i = 0; i < std::ssize(plan.rooms); ++i) {
    if (overlap(plan.rooms[i].rects, area)) places.rooms.push_back(i);
  }
  for (int i = 0; i < std::ssize(plan.doors); ++i) {
    if (overlap(door_tiles(plan, plan.doors[i]), area)) places.doors.push_back(i);
  }
  for (int i = 0; i < std::ssize(plan.markers); ++i) {
    if (overlap(area, plan.markers[i].footprint())) places.markers.push_back(i);
  }
  return places;
}

Color MapPainter::floor(int room) const {
  return looks_.floor ? looks_.floor(room) : looks_.badges.floor(layout_.rooms[room], looks_.style.palette);
}

/// Null for a room that is painted by its tiles.
const RoomOutline* MapPainter::outline_of(const Room& room) const {
  return looks_.outlines != nullptr && room.shape != RoomShape::plain ? &looks_.outlines->of(room) : nullptr;
}

void MapPainter::ground() const {
  const Palette& palette = looks_.style.palette;
  Shape walls;
  Shape pinned_walls;
  for (const int place : shown_.rooms) {
    const Room& room = layout_.rooms[place];
    if (const RoomOutline* outline = outline_of(room)) {
      if (looks_.pins && room.pinned) on_.trace(outline->curves, mixed(palette.wall, pin_color, 0.75F), 1.9);
      on_.trace(outline->curves, palette.wall, looks_.pins && room.pinned ? 1.4 : 1.7);
      continue;
    }
    for (const Rect r : room.rects)
      (looks_.pins && room.pinned ? pinned_walls : walls).push_back(inflated(r, 1));
  }
  on_.fill(walls, palette.wall);
  // An amber rim on the outside only, so that doors stand out from these walls as from any other.
  on_.fill(pinned_walls, mixed(palette.wall, pin_color, 0.75F));
  const double core = 1 - std::clamp(2.5 * on_.pixel(), 0.2, 1.0);
  for (const Rect r : core > 0 ? pinned_walls : Shape()) {
    on_.fill_box({r.x + 1 - core, r.y + 1 - core, r.w - 2 + 2 * core, r.h - 2 + 2 * core}, palette.wall);
  }
  // A doorway reaches under its rooms' floors, so that no hairline of wall shows between them on paper.
  Shape doorways;
  std::vector<Curve> shaped_doorways;
  for (const int place : shown_.doors) {
    const Door& door = layout_.doors[place];
    if (is_sealed(door.kind)) continue;
    const auto is_shaped = [&](Id id) {
      return id != 0 && outline_of(*find_item(layout_.rooms, id)) != nullptr;
    };
    if (std::ranges::any_of(door.rooms, is_shaped)) {
      const std::array<PointF, 4> corners = looks_.outlines->doorway(door);
      if (!looks_.outlines->is_neck(door)) on_.trace({{corners.begin(), corners.end()}}, palette.wall, 1.2);
      shaped_doorways.emplace_back(corners.begin(), corners.end());
      continue;
    }
    const Rect tiles = door_tiles(layout_, door);
    const Point out = directions[side_of(layout_, door)];
    doorways.push_back(enclosing(shifted(tiles, out * -1), door.rooms[1] != 0 ? shifted(tiles, out) : tiles));
  }
  on_.fill(doorways, palette.corridor);
  for (const Curve& doorway : shaped_doorways)
    on_.polygon(doorway, {palette.corridor, palette.corridor, 0.04});
  for (const int place : shown_.rooms) {
    const RoomOutline* outline = outline_of(layout_.rooms[place]);
    outline != nullptr ? on_.area(outline->curves, floor(place), &outline->slices)
                       : on_.fill(layout_.rooms[place].rects, floor(place));
  }
}

void MapPainter::doors(bool locks) const {
  const RoomNumbers numbers(layout_);
  for (const int place : shown_.doors) {
    const Door& door = layout_.doors[place];
    if (is_lock(door) == locks)
      draw_door_symbol(on_, looks_.style, door, box_of(door_tiles(layout_, door)).centre(),
                       side_of(layout_, door));
    // Linked stairs say where they lead.
    if (const Door* other = locks && on_.pixel() < 0.2 ? other_end(layout_, door) : nullptr) {
      const PointF at = box_of(ahead(door_tiles(layout_, door), side_of(layout_, door))).centre();
      const double size = std::max(0.7, 8 * on_.pixel());
      on_.circle(at, size, {white, black, 0.07});
      on_.text(at, numbers.label(other->rooms[0]), {size * 1.15, black, Face::bold});
    }
  }
}

void MapPainter::plates() const {
  for (const auto& [door, text, box] : stair_plates(layout_, looks_.signs, on_.pixel())) {
    if (std::ranges::count(shown_.doors, index_of(layout_.doors, door)) == 0) continue;
    on_.polygon(box.corners(), {white, black, std::min(0.07, box.h / 15)});
    on_.text(box.centre(), text, {box.h / 1.36, black, Face::bold});
  }
}

void MapPainter::markers(Layer layer) const {
  const auto layer_of = [](const Marker& marker) {
    if (stands_out(marker)) return Layer::keys;
    return is_terrain(marker) ? Layer::terrain : is_slot(marker) ? Layer::furniture : Layer::contents;
  };
  for (const int place : shown_.markers) {
    const Marker& marker = layout_.markers[place];
    if (layer == layer_of(marker))
      draw_marker_symbol(on_, looks_.style, marker, looks_.badges.marker(marker), marker_centre(marker));
  }
}

void MapPainter::furniture() const {
  if (on_.pixel() > 1 / furniture_zoom) return;
  for (const bool flat : {true, false}) {
    for (const int place : shown_.markers) {
      const Marker& marker = layout_.markers[place];
      if (has_body(marker) && marker_facts(marker.kind).flat == flat)
        draw_furniture(on_, looks_.style, marker, looks_.badges.marker(marker), marker_centre(marker));
    }
  }
  markers(Layer::furniture);
}

void MapPainter::terrain() const {
  if (looks_.outlines == nullptr) return markers(Layer::terrain);
  Places left;
  left.markers = draw_terrain_areas(on_, looks_.style, looks_.badges, layout_, shown_.markers, shown_.doors);
  MapPainter(layout_, left, looks_, on_).markers(Layer::terrain);
}

void MapPainter::paint(Layer first, Layer last) const {
  const auto wanted = [&](Layer layer) { return layer >= first && layer <= last; };
  if (wanted(Layer::ground)) ground();
  if (wanted(Layer::terrain)) terrain();
  if (wanted(Layer::furniture)) furniture();
  if (wanted(Layer::doors)) doors(false);
  if (wanted(Layer::locks)) doors(true);
  if (wanted(Layer::contents)) markers(Layer::contents);
  if (wanted(Layer::keys)) markers(Layer::keys);
  if (wanted(Layer::plates)) plates();
}

}  // namespace warren
