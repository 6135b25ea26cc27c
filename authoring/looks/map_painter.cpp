#include "authoring/looks/map_painter.hpp"

#include "core/model/plan.hpp"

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
    if (area.contains(plan.markers[i].at)) places.markers.push_back(i);
  }
  return places;
}

Color MapPainter::floor(int room) const {
  return looks_.floor ? looks_.floor(room) : floor_color(layout_, layout_.rooms[room], looks_.style.palette);
}

void MapPainter::ground() const {
  const Palette& palette = looks_.style.palette;
  Shape walls;
  Shape pinned_walls;
  for (const int place : shown_.rooms) {
    const Room& room = layout_.rooms[place];
    for (const Rect r : room.rects)
      (looks_.pins && room.pinned ? pinned_walls : walls).push_back(inflated(r, 1));
  }
  on_.fill(walls, palette.wall);
  on_.fill(pinned_walls, mixed(palette.wall, pin_color, 0.55F));
  // A doorway reaches under its rooms' floors, so that no hairline of wall shows between them on paper.
  Shape doorways;
  for (const int place : shown_.doors) {
    const Door& door = layout_.doors[place];
    if (door.kind == DoorKind::sealed) continue;
    const Rect tiles = door_tiles(layout_, door);
    const Point out = directions[side_of(layout_, door)];
    doorways.push_back(enclosing(shifted(tiles, out * -1), door.rooms[1] != 0 ? shifted(tiles, out) : tiles));
  }
  on_.fill(doorways, palette.corridor);
  for (const int place : shown_.rooms) on_.fill(layout_.rooms[place].rects, floor(place));
}

void MapPainter::doors(bool locks) const {
  for (const int place : shown_.doors) {
    const Door& door = layout_.doors[place];
    if ((door.kind == DoorKind::locked) == locks)
      draw_door_symbol(on_, looks_.style, door, box_of(door_tiles(layout_, door)).centre(),
                       side_of(layout_, door));
  }
}

void MapPainter::markers(bool keys) const {
  for (const int place : shown_.markers) {
    const Marker& marker = layout_.markers[place];
    if ((marker.kind == key_marker) == keys)
      draw_marker_symbol(on_, looks_.style, marker, box_of(tile_rect(marker.at)).centre());
  }
}

void MapPainter::paint(Layer first, Layer last) const {
  const auto wanted = [&](Layer layer) { return layer >= first && layer <= last; };
  if (wanted(Layer::ground)) ground();
  if (wanted(Layer::doors)) doors(false);
  if (wanted(Layer::locks)) doors(true);
  if (wanted(Layer::contents)) markers(false);
  if (wanted(Layer::keys)) markers(true);
}

}  // namespace warren
