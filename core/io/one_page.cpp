#include "core/io/one_page.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/items.hpp"
#include "core/model/details.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

struct DoorType {
  DoorKind kind;
  const char* property;  ///< what the kind does not say; may be null
};
/// By the file's number.
constexpr std::array<DoorType, 10> door_types{{{DoorKind::open, nullptr},
                                               {DoorKind::door, nullptr},
                                               {DoorKind::open, "archway"},
                                               {DoorKind::exit, "entrance"},
                                               {DoorKind::barred, "portcullis"},
                                               {DoorKind::locked, nullptr},
                                               {DoorKind::secret, nullptr},
                                               {DoorKind::barred_door, nullptr},
                                               {DoorKind::exit, nullptr},
                                               {DoorKind::open, "steps"}}};

/// In hundredths of a cell.
Point read_exact_position(Json json) {
  JsonObject object(json);
  const auto coordinate = [&](const char* name) {
    const Json value = object.required(name);
    const auto number = parse_number(trimmed(value.text()));
    if (!number || std::abs(*number) > limits::coordinate)
      value.expected(fmt::format("a number from -{0} to {0}", limits::coordinate));
    return static_cast<int>(std::floor(*number * 100));
  };
  const int x = coordinate("x");
  return {x, coordinate("y")};
}

Point cell_at(Point exact) {
  return {floor_div(exact.x, 100), floor_div(exact.y, 100)};
}

void add_flag(Details& details, const char* name) {
  add_missing(details.properties, {{name, "true"}});
}

void add_line(std::string& text, const std::string& line) {
  text += (text.empty() ? "" : "\n") + line;
}

class Importer {
 public:
  explicit Importer(Json root) : file_(root) {}

  Layout run(std::vector<std::string>& remarks) {
    read_rects();
    read_doors();
    lay_out();
    give_roles();
    read_notes();
    read_columns();
    read_water();
    if (const int made_up = give_locks_keys(layout_); made_up > 0)
      remarks_["Keys that no note tells of are put before their locks"] = made_up;
    if (const auto title = file_.optional("title")) layout_.name = title->string();
    file_.optional("version");
    if (const Fields rest = file_.rest(); !rest.empty())
      remarks_["Unknown fields, such as " + in_quotes(rest[0].name) + ", are left out"] =
          static_cast<int>(rest.size());
    for (const auto& [text, count] : remarks_) remarks.push_back(fmt::format("{} ({}).", text, count));
    return std::move(layout_);
  }

 private:
  struct Area {
    Rect rect;
    bool round;
    bool ending;
  };

  void read_rects() {
    for (const Json item : file_.required("rects").items()) {
      JsonObject object(item);
      const Point at = read_point(object);
      const int w = object.required("w").whole(1, limits::side);
      const int h = object.required("h").whole(1, limits::side);
      const auto flag = [&](const char* name) {
        const auto value = object.optional(name);
        return value && value->flag();
      };
      areas_.push_back({{at.x, at.y, w, h}, flag("rotunda"), flag("ending")});
      cells_.push_back(areas_.back().rect);
    }
  }

  void read_doors() {
    std::map<std::pair<int, int>, std::size_t> by_cell;
    for (const Json item : file_.required("doors").items()) {
      JsonObject object(item);
      const Point at = read_point(object);
      const int number = object.required("type").whole(0, limits::id);
      const bool known = number < std::ssize(door_types);
      if (!known) ++remarks_["Doors of an unknown type are plain doors"];
      const DoorType type = door_types[known ? number : 1];
      const auto [place, fresh] = by_cell.try_emplace({at.x, at.y}, doors_.size());
      if (fresh) doors_.push_back({0, type.kind, at});
      Door& door = doors_[place->second];
      if (!fresh) ++remarks_["Two doors on one cell are one door"];
      if (type.kind == DoorKind::exit || (door.kind == DoorKind::door && type.kind != DoorKind::open))
        door.kind = type.kind;
      if (type.property != nullptr) add_flag(door.details, type.property);
      cells_.push_back(tile_rect(at));
    }
    if (!doors_.empty()) entrance_ = doors_[0].at;
    require_within_limits(Plan{.rooms = {Room{1, RoomKind::room, cells_}}});
    cells_ = normalized(cells_);
  }

  /// Each piece of floor between the doors is a room. They are numbered in the order of the file, corridors
  /// last.
  void make_rooms() {
    Shape door_cells;
    for (const Door& door : doors_) door_cells.push_back(tile_rect(door.at));
    Plan pieces_found;
    for (Shape& floor : pieces(subtracted(cells_, door_cells))) {
      const bool narrow = std::ranges::all_of(floor, [](Rect r) { return r.w == 1 || r.h == 1; });
      pieces_found.rooms.push_back(
          {next_id(pieces_found.rooms), narrow ? RoomKind::corridor : RoomKind::room, std::move(floor)});
    }
    const OwnerGrid found(pieces_found);
    layout_ = {};
    for (const RoomKind kind : {RoomKind::room, RoomKind::corridor}) {
      const auto number = [&](Room* room) {
        if (room == nullptr || room->rects.empty() || room->kind != kind) return;
        layout_.rooms.push_back({next_id(layout_.rooms), kind, std::exchange(room->rects, {})});
      };
      for (const Area& area : areas_) number(find_item(pieces_found.rooms, found.room(corner(area.rect))));
      for (Room& room : pieces_found.rooms) number(&room);
    }
    tiles_ = OwnerGrid(layout_);
  }

  /// Gives each door the rooms beside it. A door with no room beside it gets no id.
  void hang_doors() {
    for (Door& door : doors_) {
      door.rooms = {};
      for (const Point step : directions) {
        const std::array<Id, 2> sides{tiles_.room(door.at - step), tiles_.room(door.at + step)};
        if (sides[0] != 0 && door.rooms[1] == 0 && (door.rooms[0] == 0 || sides[1] != 0)) door.rooms = sides;
      }
      door.id = door.rooms[0] == 0 ? 0 : next_id(layout_.doors);
      if (door.id == 0) continue;
      Door& hung = layout_.doors.emplace_back(door);
      if (door.kind != DoorKind::barred_door || door.rooms[1] != 0) continue;
      // Nothing lies behind this barred door, so it never opens.
      hung.kind = DoorKind::sealed;
      hung.details.name = facts_of(door.kind).label;
    }
    tiles_ = OwnerGrid(layout_);
  }

  /// The doors that cannot be where they are. Stairs behind a portcullis stay, and the portcullis goes.
  [[nodiscard]] std::set<const Door*> misfits() const {
    std::set<Id> in_the_way;
    std::set<const Door*> found;
    for (const Door& door : doors_) {
      if (door.id != 0) continue;
      const auto side =
          std::ranges::find_if(directions, [&](Point step) { return tiles_.door(door.at + step) != 0; });
      if (side == directions.end())
        found.insert(&door);
      else
        in_the_way.insert(tiles_.door(door.at + *side));
    }
    for (const Door& door : doors_) {
      const bool faulty = in_the_way.empty() && door.id != 0 &&
                          door_fault(layout_, tiles_, *find_item(layout_.doors, door.id));
      if (faulty || in_the_way.contains(door.id)) found.insert(&door);
    }
    return found;
  }

  void lay_out() {
    // A round can upset the neighbours of the doors that it removes.
    constexpr int most_rounds = 6;
    for (int round = 1;; ++round) {
      make_rooms();
      hang_doors();
      const std::set<const Door*> gone = misfits();
      if (gone.empty()) return;
      if (round == most_rounds)
        fail("The doors of this dungeon lie in a heap, not in the walls of its rooms.");
      remarks_["Doors that are not in a wall between two floors are floor"] += static_cast<int>(gone.size());
      doors_ = filtered(doors_, [&](const Door& door) { return !gone.contains(&door); });
    }
  }

  Room* room_on(Point cell) { return find_item(layout_.rooms, tiles_.room(cell)); }

  void give_roles() {
    for (const Area& area : areas_) {
      Room* room = room_on(middle(area.rect));
      if (room != nullptr && area.ending) room->role = role::boss;
      if (room == nullptr || !area.round) continue;
      add_flag(room->details, "round");
      if (room->rects != Shape{area.rect}) continue;
      room->shape = RoomShape::round;
      room->rects = with_ways_in(ellipse_in(area.rect), area.rect, thresholds_of(layout_, room->id));
    }
    tiles_ = OwnerGrid(layout_);
    if (layout_.rooms.empty()) return;
    Room* start = entrance_ ? room_on(*entrance_) : layout_.rooms.data();
    if (start == nullptr)
      start = find_item(layout_.rooms, find_item(layout_.doors, tiles_.door(*entrance_))->rooms[0]);
    start->role = role::start;
  }

  void read_notes() {
    if (const auto story = file_.optional("story")) layout_.note = story->string();
    for (const Json item : items_of(file_.optional("notes"))) {
      JsonObject object(item);
      const std::string text = object.required("text").string();
      const Point at = cell_at(read_exact_position(object.required("pos")));
      if (Room* room = room_on(at)) {
        add_line(room->details.note, text);
      } else if (Door* door = find_item(layout_.doors, tiles_.door(at))) {
        add_line(door->details.note, text);
      } else {
        add_line(layout_.note, text);
        ++remarks_["Notes that lie off the floor are part of the level's note"];
      }
    }
  }

  /// A column stands on a point. Its marker has a cell of its own beside that, toward the room's middle.
  void read_columns() {
    Grid taken;
    const auto middles =
        transformed(layout_.rooms, [](const Room& room) { return middle(bounds(room.rects)); });
    for (const Json item : items_of(file_.optional("columns"))) {
      const Point exact = read_exact_position(item);
      const auto offset = [&](Point cell) { return exact - cell * 100 - Point{50, 50}; };
      std::vector<Point> cells;
      for_each_tile(inflated(tile_rect(cell_at(exact)), 1), [&](Point cell) {
        if (tiles_.room(cell) != 0 && std::abs(offset(cell).x) <= 100 && std::abs(offset(cell).y) <= 100)
          cells.push_back(cell);
      });
      if (cells.empty()) {
        ++remarks_["Columns off the floor are left out"];
        continue;
      }
      const Point at = std::ranges::min(cells, {}, [&](Point cell) {
        return std::tuple(taken[cell], manhattan(offset(cell), {}),
                          manhattan(cell, middles[index_of(layout_.rooms, tiles_.room(cell))]));
      });
      taken.set(at, 1);
      layout_.markers.push_back(
          {.id = next_id(layout_.markers), .kind = "pillar", .at = at, .offset = offset(at)});
    }
  }

  void read_water() {
    Grid wet;
    for (const Json item : items_of(file_.optional("water"))) {
      const Point at = cell_at(read_exact_position(item));
      if (Door* door = find_item(layout_.doors, tiles_.door(at))) {
        add_flag(door->details, "water");
      } else if (tiles_.room(at) == 0) {
        ++remarks_["Water off the floor is left out"];
      } else if (wet[at] == 0) {
        wet.set(at, 1);
        layout_.markers.push_back({next_id(layout_.markers), "water", at});
      }
    }
  }

  JsonObject file_;
  std::vector<Area> areas_;
  Shape cells_;  ///< floor and doors
  std::vector<Door> doors_;
  std::optional<Point> entrance_;
  Layout layout_;
  OwnerGrid tiles_;
  std::map<std::string, int> remarks_;  ///< each with how often it applies
};

}  // namespace

bool is_one_page_dungeon(Json root) {
  if (root.type() != JsonType::object) return false;
  const std::vector<Json> members = root.members();
  const auto has = [&](std::string_view key) { return has_item(members, key, &Json::key); };
  return has("rects") && has("doors") && !has("format");
}

Layout import_one_page_dungeon(Json root, std::vector<std::string>& remarks) {
  return Importer(root).run(remarks);
}

}  // namespace warren
