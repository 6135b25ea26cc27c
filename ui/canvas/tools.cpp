#include "ui/canvas/tools.hpp"

#include <algorithm>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/edit/reroll.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/templates/spots.hpp"
#include "ui/canvas/label_tool.hpp"
#include "ui/kit/theme.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

const Layout& base(const MapPanel& panel) {
  return panel.session.document().committed();
}

/// Ctrl switches snapping off for one drag.
const Lattice* lattice_for(const MapPanel& panel, const Drag& drag) {
  return drag.to.modifiers.ctrl ? nullptr : panel.snap_lattice();
}

Rect dragged_box(const MapPanel& panel, const Drag& drag) {
  const Rect box = spanning(drag.from.tile, drag.to.tile);
  const Lattice* lattice = lattice_for(panel, drag);
  return lattice != nullptr ? cells_floor(*lattice, cells_under(*lattice, box)) : box;
}

std::string size_text(Rect r) {
  return fmt::format("{}×{}", r.w, r.h);
}

Proposal box_edit(std::string label, Rect box, EditFunction edit) {
  return {std::move(label), {box}, size_text(box), std::move(edit)};
}

/// The nearest of the places `offset` past a multiple of `step`.
int snapped(int value, int step, int offset = 0) {
  return floor_div(value - offset + step / 2, step) * step + offset;
}

void toggle(std::vector<Id>& ids, const std::vector<Id>& others) {
  std::vector<Id> result;
  std::ranges::set_symmetric_difference(ids, others, std::back_inserter(result));
  ids = std::move(result);
}

bool holds(const Selection& all, const Selection& some) {
  return std::ranges::includes(all.rooms, some.rooms) && std::ranges::includes(all.doors, some.doors) &&
         std::ranges::includes(all.markers, some.markers);
}

bool draws_box(const Drag& drag) {
  return drag.moved && !drag.handle && (drag.grabbed.empty() || drag.from.modifiers.shift);
}

Proposal resize(const MapPanel& panel, const Drag& drag, Point handle) {
  const Id id = panel.session.selection.rooms[0];
  const Rect old = bounds(find_item(base(panel).rooms, id)->rects);
  // Counted from the press and not in tiles, since a handle straddles the edge between two.
  const ImVec2 moved = (drag.to.screen - drag.from.screen) / panel.view.camera.zoom();
  const Lattice* lattice = lattice_for(panel, drag);
  const Point step = lattice != nullptr ? pitch(*lattice) : Point{1, 1};
  const Point cell = lattice != nullptr ? Point{lattice->cell_width, lattice->cell_height} : Point{1, 1};
  const auto axis = [](int from, int to, int side, float by, int pitch, int least) {
    const int tiles = static_cast<int>(std::lround(by));
    if (side < 0) from = std::min(snapped(from + tiles, pitch), to - least);
    if (side > 0) to = std::max(snapped(to + tiles, pitch, least), from + least);
    return Range{from, to};
  };
  const Range x = axis(old.x, old.right(), handle.x, moved.x, step.x, cell.x);
  const Range y = axis(old.y, old.bottom(), handle.y, moved.y, step.y, cell.y);
  const Rect box{x.min, y.min, x.max - x.min, y.max - y.min};
  return box_edit("Resize " + mention(base(panel), id), box, edit_by(resize_room, id, box));
}

Proposal move(const MapPanel& panel, const Drag& drag) {
  const Layout& layout = base(panel);
  // A door or a marker is dragged by itself, or with others of its sort, whatever rooms are selected.
  Selection items = panel.session.selection;
  if (drag.grabbed.rooms.empty()) items.rooms.clear();
  const Rect box = selection_bounds(layout, items.rooms.empty() ? items : Selection{items.rooms});
  Point by = drag.to.tile - drag.from.tile;
  if (const Lattice* lattice = lattice_for(panel, drag); lattice != nullptr && !items.rooms.empty()) {
    const Point step = pitch(*lattice);
    by = Point{snapped(box.x + by.x, step.x), snapped(box.y + by.y, step.y)} - corner(box);
  }
  const auto carried = [&](Rect r) { return shifted(turned_within(r, box, drag.turn), by); };
  Proposal proposal{"Move " + selection_text(layout, items)};
  for (const Id id : existing(layout, items).rooms) {
    for (const Rect r : find_item(layout.rooms, id)->rects) proposal.ghost.push_back(carried(r));
  }
  if (items.rooms.empty() && items.doors.empty()) proposal.ghost = {carried(box)};
  proposal.edit = edit_by(move_items, items, by, drag.turn);
  return proposal;
}

/// A box takes the markers in it if it lies within one room, or if markers are being selected; else the
/// rooms.
void select_boxed(Session& session, Rect box) {
  const Layout& shown = session.shown().layout();
  Selection& selection = session.selection;
  Selection boxed;
  bool inside = false;
  for (const Room& room : shown.rooms) {
    inside = inside || inflated(bounds(room.rects), 1).contains(box);
    if (overlap(room.rects, box) || std::ranges::binary_search(selection.rooms, room.id))
      boxed.rooms.push_back(room.id);
  }
  for (const Marker& marker : shown.markers) {
    if (overlap(box, marker.footprint()) || std::ranges::binary_search(selection.markers, marker.id))
      boxed.markers.push_back(marker.id);
  }
  const bool markers =
      !boxed.markers.empty() && (inside || (selection.rooms.empty() && !selection.markers.empty()));
  selection =
      existing(session.layout(), markers ? Selection{.markers = boxed.markers}
                                         : Selection{boxed.rooms, selection.doors, selection.markers});
}

Proposal select(const MapPanel& panel, const Drag& drag) {
  if (draws_box(drag)) return {.ghost = {spanning(drag.from.tile, drag.to.tile)}};
  if (!drag.moved) return {};
  return drag.handle ? resize(panel, drag, *drag.handle) : move(panel, drag);
}

std::vector<Point> stroked_cells(const Lattice& lattice, const Drag& drag) {
  std::vector<Point> cells;
  for (const Point tile : drag.stroke) {
    if (std::ranges::count(cells, cell_at(lattice, tile)) == 0) cells.push_back(cell_at(lattice, tile));
  }
  return cells;
}

Shape stroked_tiles(const MapPanel& panel, const Drag& drag) {
  const int size = panel.view.options.brush;
  Shape tiles;
  for (const Point p : drag.stroke) tiles.push_back({p.x - size / 2, p.y - size / 2, size, size});
  return normalized(tiles);
}

/// The room that a stroke extends: a template's only room, or else the room under the press.
const Room* painted_room(const MapPanel& panel, const Drag& drag) {
  const Layout& layout = base(panel);
  return panel.view.of_template && !layout.rooms.empty() ? layout.rooms.data()
                                                         : room_at(layout, drag.from.tile);
}

Proposal paint(const MapPanel& panel, const Drag& drag) {
  const Layout& layout = base(panel);
  Shape tiles = stroked_tiles(panel, drag);
  // The room under the press, or else the one whose wall the brush began on.
  const Room* room = painted_room(panel, drag);
  const Rect first_dab = inflated(tile_rect(drag.from.tile), 1 + panel.view.options.brush / 2);
  for (const Room& other : layout.rooms) {
    if (room == nullptr && lattice_for(panel, drag) == nullptr && overlap(other.rects, first_dab))
      room = &other;
  }
  if (const Lattice* lattice = lattice_for(panel, drag)) {
    std::vector<Point> cells = stroked_cells(*lattice, drag);
    const std::size_t stroked = cells.size();
    for (std::size_t i = 0; room != nullptr && i < stroked; ++i) {
      for_each_tile(inflated(tile_rect(cells[i]), 1), [&](Point cell) {
        if (subtracted({cell_floor(*lattice, cell)}, room->rects).empty() &&
            std::ranges::count(cells, cell) == 0)
          cells.push_back(cell);
      });
    }
    tiles = merged_floor(*lattice, cells);
  }
  const Id id = room != nullptr ? room->id : 0;
  return {"Paint floor", tiles, "", edit_by(paint_floor, id, tiles)};
}

Proposal ellipse(const Drag& drag, Rect box) {
  if (const int side = std::max(box.w, box.h); drag.to.modifiers.shift) {
    box = {drag.to.tile.x < drag.from.tile.x ? box.right() - side : box.x,
           drag.to.tile.y < drag.from.tile.y ? box.bottom() - side : box.y, side, side};
  }
  return {"Draw a round room", ellipse_in(box), size_text(box), edit_by(add_round_room, box, RoomKind::room)};
}

/// Round dabs of uneven size, which keep clear of other rooms.
Proposal cave(const MapPanel& panel, const Drag& drag) {
  const Layout& layout = base(panel);
  const Room* room = painted_room(panel, drag);
  const Id id = room != nullptr ? room->id : 0;
  Shape tiles;
  for (const Point p : drag.stroke) {
    const int size =
        2 * panel.view.options.brush +
        Random(static_cast<std::uint64_t>(p.x / 2) * 4099 + static_cast<std::uint64_t>(p.y / 2)).below(3) - 1;
    std::ranges::copy(ellipse_in({p.x - size / 2, p.y - size / 2, size, size}), std::back_inserter(tiles));
  }
  Shape taken;
  const Rect near = inflated(bounds(tiles), 1);
  for (const Room& other : layout.rooms) {
    for (const Rect r : other.rects) {
      if (other.id != id && overlap(r, near)) taken.push_back(inflated(r, 1));
    }
  }
  for (const Shape& piece : pieces(subtracted(tiles, taken))) {
    if (contains(piece, drag.from.tile)) tiles = piece;
  }
  return {"Paint a cave", tiles, "", edit_by(paint_cave, id, tiles)};
}

Proposal erase(const MapPanel& panel, const Drag& drag) {
  Shape tiles = stroked_tiles(panel, drag);
  if (const Lattice* lattice = lattice_for(panel, drag)) {
    tiles.clear();
    const Point between = pitch(*lattice) - Point{lattice->cell_width, lattice->cell_height};
    for (const Point cell : stroked_cells(*lattice, drag)) {
      const Rect floor = cell_floor(*lattice, cell);
      tiles = united(tiles, {enclosing(shifted(floor, between), shifted(floor, between * -1))});
    }
  }
  return {"Erase floor", tiles, "", edit_by(erase_floor, tiles)};
}

Proposal split(const MapPanel& panel, const Drag& drag) {
  const Point at = drag.from.tile;
  const Room* room = room_at(base(panel), at);
  const Rect box = room != nullptr ? bounds(room->rects) : tile_rect(at);
  const ImVec2 moved = drag.to.screen - drag.from.screen;
  const bool down = drag.moved ? std::abs(moved.y) > std::abs(moved.x) : box.w >= box.h;
  const Rect wall = down ? Rect{at.x, box.y, 1, box.h} : Rect{box.x, at.y, box.w, 1};
  const std::string name = room != nullptr ? mention(base(panel), room->id) : "";
  return {"Split " + name, {wall}, "", edit_by(split_room, at, down)};
}

EditFunction refusal(const char* message) {
  return [message](const Layout&) -> Edit { fail("{}", message); };
}

Edit place_one_way(Layout layout, Point wall, DoorKind kind, Id into) {
  Id id = OwnerGrid(layout).door(wall);
  if (id == 0) id = (layout = add_door(std::move(layout), wall, kind).layout).doors.back().id;
  if (!touches(*find_item(layout.doors, id), into)) fail("Drag into one of the door's two rooms.");
  const Id source = beyond(*find_item(layout.doors, id), into);
  return {set_one_way(std::move(layout), id, source).layout, Selection{.doors = {id}}};
}

/// Changes the kind of the door under the press, or else adds a door that covers `tiles`.
Edit place_door(Layout layout, Point pressed, Rect tiles, DoorKind kind) {
  if (const Id old = OwnerGrid(layout).door(pressed); old != 0 && find_item(layout.doors, old)->kind != kind)
    return set_door_kind(std::move(layout), old, kind);
  Edit added = add_door(std::move(layout), corner(tiles), kind);
  const Id id = added.layout.doors.back().id;
  const int span = std::max(tiles.w, tiles.h);
  return span > added.layout.doors.back().span ? set_door_span(std::move(added.layout), id, span) : added;
}

Proposal corridor(const MapPanel& panel, const Drag& drag) {
  const Room* from = room_at(base(panel), drag.from.tile);
  const Room* to = room_at(base(panel), drag.to.tile);
  const Shape ghost = to != nullptr ? to->rects : Shape{tile_rect(drag.to.tile)};
  const int width = panel.view.options.corridor_width;
  const EditFunction edit = from == nullptr ? refusal("Begin in a room.")
                            : to == nullptr ? refusal("Drag to another room.")
                                            : edit_by(connect_rooms, from->id, to->id, width);
  return {"Dig corridor", ghost, "", edit, from != nullptr && (to == nullptr || to == from)};
}

/// Drags from a wall: along it for a wide door, into a room for a one-way door, to another wall for stairs.
Proposal door(const MapPanel& panel, const Drag& drag) {
  const Point from = drag.from.tile;
  const Point to = drag.to.tile;
  const Layout& layout = base(panel);
  const DoorKind kind = panel.view.options.door_kind;
  // No door begins on a room's floor, so the drag is meant to join two rooms.
  if (kind == DoorKind::door && from != to && room_at(layout, from) != nullptr) return corridor(panel, drag);
  const auto beside = [&](Point wall) {
    const auto room = std::ranges::find_if(
        layout.rooms, [&](const Room& each) { return warren::side_of(each.rects, wall).has_value(); });
    return room == layout.rooms.end() ? 0 : room->id;
  };
  if (kind == DoorKind::exit && beside(to) != beside(from)) {
    const bool seeking = beside(to) == 0;
    const EditFunction edit =
        seeking ? refusal("Drag to a wall of another room.") : edit_by(add_stairs, from, to);
    return {"Add linked stairs", {tile_rect(from), tile_rect(to)}, "", edit, seeking};
  }
  if (const Room* into = room_at(layout, to);
      into != nullptr && passable(kind) && kind != DoorKind::exit && manhattan(from, to) > 1) {
    const std::string caption = "One-way, into " + mention(layout, into->id);
    return {"Add one-way door", {tile_rect(from)}, caption, edit_by(place_one_way, from, kind, into->id)};
  }
  const bool down =
      room_at(layout, from + Point{1, 0}) != nullptr || room_at(layout, from - Point{1, 0}) != nullptr;
  const Rect tiles = spanning(from, down ? Point{from.x, to.y} : Point{to.x, from.y});
  return {"Add door", {tiles}, "", edit_by(place_door, from, tiles, kind)};
}

/// A stroke that begins on a spot takes spots away.
Proposal spots(const MapPanel& panel, const Drag& drag) {
  const bool add =
      !drag.from.modifiers.shift && std::ranges::none_of(base(panel).rooms, [&](const Room& room) {
        return std::ranges::count(room.spots, drag.from.tile) > 0;
      });
  const Shape ghost{tile_rect(drag.to.tile)};
  return {add ? "Add door spots" : "Remove door spots", ghost, "", edit_by(paint_spots, drag.stroke, add)};
}

Edit erase_markers(Layout layout, const std::vector<Point>& tiles) {
  Selection passed;
  for (const Marker& each : layout.markers) {
    if (std::ranges::any_of(tiles, [&](Point tile) { return each.footprint().contains(tile); }))
      passed.markers.push_back(each.id);
  }
  return remove_items(std::move(layout), passed);
}

Proposal marker(const MapPanel& panel, const Drag& drag) {
  const ToolOptions& options = panel.view.options;
  const Shape tile{tile_rect(drag.to.tile)};
  if (drag.from.modifiers.shift) return {"Erase markers", tile, "", edit_by(erase_markers, drag.stroke)};
  if (options.marker_kind == key_marker && options.small_key && !panel.view.of_template)
    return {"Place a small key", tile, "", edit_by(place_small_key, drag.to.tile)};
  const std::vector<Marker> markers = markers_to_place(panel, drag);
  Proposal proposal{"Place " + options.marker_kind};
  for (const Marker& each : markers) proposal.ghost.push_back(each.footprint());
  proposal.edit = edit_by(place_markers, markers);
  return proposal;
}

}  // namespace

std::vector<Marker> markers_to_place(const MapPanel& panel, const Drag& drag) {
  if (panel.view.tool != Tool::marker || drag.from.modifiers.shift) return {};
  const ToolOptions& options = panel.view.options;
  const Marker sample = usual_marker(options.marker_kind, options.marker_facing, options.marker_blocks);
  // Each key opens something, so keys are placed one by one.
  return gives_by_kind(sample.kind) ? arranged(base(panel), sample, {drag.to.tile}, {})
                                    : arranged(base(panel), sample, drag.stroke, options.placing);
}

std::vector<Handle> resize_handles(const MapPanel& panel) {
  const Session& session = panel.session;
  if (panel.view.tool != Tool::select || session.selection.size() != 1 || session.selection.rooms.empty() ||
      !session.changes.obstacle().empty())
    return {};
  const ImRect box = panel.view.camera.to_screen(selection_bounds(session.layout(), session.selection));
  const ImVec2 half(px(4), px(4));
  std::vector<Handle> handles;
  for_each_tile({-1, -1, 3, 3}, [&](Point side) {
    // A narrow room keeps its middle free, to be dragged by.
    const bool cramped =
        (side.x != 0 && box.GetWidth() < px(20)) || (side.y != 0 && box.GetHeight() < px(20));
    if (side == Point{} || cramped) return;
    const ImVec2 at = ImFloor(box.GetCenter() + box.GetSize() * to_vec(side) * 0.5F);
    handles.push_back({side, {at - half, at + half}});
  });
  return handles;
}

void press_tool(const MapPanel& panel, Drag& drag) {
  if (panel.view.tool == Tool::text) grab_label(panel, drag);
  if (panel.view.tool != Tool::select) return;
  for (Handle handle : resize_handles(panel)) {
    handle.box.Expand(px(2));
    if (handle.box.Contains(drag.from.screen)) drag.handle = handle.side;
  }
  if (drag.handle || grab_label(panel, drag)) return;
  Session& session = panel.session;
  drag.grabbed = existing(session.layout(), session.shown().item_at(drag.from.tile, session.selection));
  if (!drag.from.modifiers.shift && (drag.grabbed.empty() || !holds(session.selection, drag.grabbed)))
    session.selection = drag.grabbed;
}

Proposal propose(const MapPanel& panel, const Drag& drag) {
  const ToolOptions& options = panel.view.options;
  const Rect box = dragged_box(panel, drag);
  switch (panel.view.tool) {
    case Tool::select:
      return drag.label ? propose_label(panel, drag) : select(panel, drag);
    case Tool::room:
      return box_edit(fmt::format("Draw {}", name_of(options.room_kind)), box,
                      edit_by(add_room, box, options.room_kind));
    case Tool::ellipse:
      return ellipse(drag, box);
    case Tool::paint:
      return paint(panel, drag);
    case Tool::cave:
      return cave(panel, drag);
    case Tool::erase:
      return erase(panel, drag);
    case Tool::split:
      return split(panel, drag);
    case Tool::door:
      return panel.view.of_template ? spots(panel, drag) : door(panel, drag);
    case Tool::corridor:
      return corridor(panel, drag);
    case Tool::marker:
      return marker(panel, drag);
    case Tool::terrain:
      return propose_terrain(panel, drag);
    case Tool::text:
      return propose_label(panel, drag);
    case Tool::no_build:
      return box_edit(options.clear_no_build ? "Clear no-build area" : "Add no-build area", box,
                      edit_by(paint_no_build, box, !options.clear_no_build));
    case Tool::reroll:
      return {.ghost = {box},
              .caption = counted(count_rooms(excerpt(base(panel), rooms_within(base(panel), box))), "room") +
                         " to reroll"};
  }
  return {};
}

void release_tool(const MapPanel& panel, const Drag& drag) {
  Session& session = panel.session;
  if (panel.view.tool == Tool::reroll) {
    const Rect area = dragged_box(panel, drag);
    session.recipes.reroll_part(rooms_within(session.layout(), area), area);
  }
  if (panel.view.tool == Tool::text || drag.label) return release_label(panel, drag);
  if (panel.view.tool != Tool::select) return;
  Selection& selection = session.selection;
  if (drag.handle) {
    // A door in the middle of a wall lies under a handle, and a click there is meant for the door.
    const Selection under = existing(session.layout(), session.shown().item_at(drag.from.tile, selection));
    if (!drag.moved && !under.doors.empty()) selection = under;
  } else if (draws_box(drag)) {
    select_boxed(session, spanning(drag.from.tile, drag.to.tile));
  } else if (!drag.moved && drag.from.modifiers.shift) {
    toggle(selection.rooms, drag.grabbed.rooms);
    toggle(selection.doors, drag.grabbed.doors);
    toggle(selection.markers, drag.grabbed.markers);
  } else if (!drag.moved) {
    selection = drag.grabbed;
  }
}

}  // namespace warren::ui
