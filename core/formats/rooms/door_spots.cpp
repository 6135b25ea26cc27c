#include "core/formats/rooms/door_spots.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/walls.hpp"
#include "core/formats/rooms/words.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"

namespace warren::rooms {
namespace {

/// How many tiles a mark may lie from what it marks.
constexpr int beside_gap = 2;
constexpr int before_gap = 5;
constexpr int before_wall = 2;
constexpr int within_wall = 8;

/// The tiles that a designer has marked as a door.
struct DoorMark {
  Rect tiles;
  std::optional<int> side;  ///< that its name gives
  bool line = false;
  SpotRule rule;
};

SpotRule rule_of(const Properties& properties) {
  SpotRule rule;
  if (const auto* way = property_named(properties, {"way", "direction"})) {
    const std::string word = lowercase(trimmed(way->value));
    if (word == "in" || word == "entrance") rule.way = SpotWay::in;
    if (word == "out" || word == "exit") rule.way = SpotWay::out;
  }
  if (const auto* own = property_named(properties, {"socket", "door_type"})) {
    rule.type = trimmed(own->value);
  } else if (const auto* type = property_named(properties, {"type"});
             type != nullptr && !side_named(type->value) && !names_a_door(type->value)) {
    rule.type = trimmed(type->value);
  }
  return rule;
}

/// A line has a mark for each of its straight parts.
std::vector<DoorMark> marks_of(const DrawnObject& object) {
  DoorMark mark{tiles_of(object), side_named(object.name + ' ' + object.kind),
                object.form == DrawnObject::Form::line, rule_of(object.properties)};
  if (!mark.line) return {mark};
  std::vector<DoorMark> marks;
  for (std::size_t i = 1; i < object.corners.size(); ++i) {
    mark.tiles = tiles_of({.corners = {object.corners[i - 1], object.corners[i]}});
    marks.push_back(mark);
  }
  return marks;
}

class SpotFinder {
 public:
  explicit SpotFinder(const Enclosure& room) : room_(room), outer_(outer_tiles(room)) {}

  void add(const std::vector<Doorway>& tiles, const SpotRule& rule = {}) {
    for (const Doorway tile : tiles) {
      if (numbers_[tile.at] == 0) {
        found.spots.push_back({tile.at});
        numbers_.set(tile.at, static_cast<int>(found.spots.size()));
      }
      if (rule != SpotRule{}) found.spots[numbers_[tile.at] - 1] = {tile.at, rule.way, rule.type};
    }
  }

  /// Returns whether the mark is at a gap or a wall.
  bool add(DoorMark mark) {
    mark.tiles = intersection(mark.tiles, inflated(room_.floor.box(), within_wall));
    if (mark.tiles.empty()) return false;
    std::vector<Doorway> tiles = gap_at(mark);
    if (tiles.empty()) tiles = wall_at(mark);
    add(tiles, mark.rule);
    return !tiles.empty();
  }

  template <class Test>
  void add_objects(const DrawnMap& map, Test is_mark) {
    for (const DrawnLayer& layer : map.layers) {
      for (const DrawnObject& object : layer.objects) {
        for (const DoorMark& mark : is_mark(object, layer) ? marks_of(object) : std::vector<DoorMark>()) {
          if (add(mark)) found.used.insert(&object);
        }
      }
    }
  }

  /// Of a layer of doors, every tile in a wall counts. Of any other, only those whose class is a door.
  void add_tiles(const DrawnMap& map, const DrawnLayer& layer, bool of_doors) {
    for_each_tile(layer.cells.box(), [&](Point at) {
      if (layer.cells[at] == 0) return;
      const auto side = room_.side_at(at);
      const TileFacts* facts = map.facts_of(layer.cells[at]);
      if (side && leads_out({at, *side}) && (of_doors || (facts != nullptr && names_a_door(facts->kind))))
        add({{at, *side}}, facts != nullptr ? rule_of(facts->properties) : SpotRule{});
    });
  }

  /// The middle of the longest straight wall among the outermost ones on a side.
  void add_middle(int side) {
    std::vector<Doorway> best;
    std::pair<int, std::size_t> most;
    for_each_tile(room_.floor.box(), [&](Point first) {
      const auto is_wall = [&](Point at) { return room_.side_at(at) == side && leads_out({at, side}); };
      if (is_wall(first - along_wall(side))) return;
      std::vector<Doorway> wall;
      for (Point at = first; is_wall(at); at = at + along_wall(side)) wall.push_back({at, side});
      const std::pair merit(first.x * directions[side].x + first.y * directions[side].y, wall.size());
      if (wall.empty() || (!best.empty() && merit <= most)) return;
      best = {wall[wall.size() / 2]};
      most = merit;
    });
    add(best);
  }

  FoundSpots found;

 private:
  [[nodiscard]] bool leads_out(Doorway wall) const {
    return outer_[wall.at] == 1 && !room_.has(wall.at + directions[wall.side]);
  }

  [[nodiscard]] std::vector<Doorway> gap_at(const DoorMark& mark) const {
    const std::vector<Doorway>* best = nullptr;
    int least = 0;
    for (const std::vector<Doorway>& gap : room_.gaps) {
      const Rect tiles = spanning(gap.front().at, gap.back().at);
      const int side = gap[0].side;
      const int distance = gap_between(tiles, mark.tiles);
      const bool faces_it = overlap(ahead(tiles, opposite(side), before_gap), mark.tiles);
      const bool fits =
          mark.line ? overlap(enclosing(ahead(tiles, side), ahead(tiles, opposite(side), 2)), mark.tiles)
                    : distance < beside_gap || faces_it || mark.side == side;
      if (!fits || (best != nullptr && distance >= least)) continue;
      best = &gap;
      least = distance;
    }
    return best != nullptr ? *best : std::vector<Doorway>();
  }

  /// The wall on one side that a tile lies in or before, and how far away that is.
  [[nodiscard]] std::optional<std::pair<Point, int>> wall_from(Point tile, int side, int reach) const {
    const Point out = directions[side];
    const bool on_floor = room_.has(tile);
    for (int steps = 0; steps <= (on_floor ? reach : within_wall); ++steps) {
      const Point at = tile + out * (on_floor ? steps : -steps);
      if (room_.has(at) || !room_.has(at - out)) continue;
      // A mark that lies exactly in a wall is taken at its word.
      if (room_.side_at(at) == side && (steps == 0 || leads_out({at, side}))) return std::pair(at, steps);
      break;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Doorway> wall_at(const DoorMark& mark) const {
    // In a room with gaps, an exit that stands on the floor is stairs or the like.
    const int reach = mark.line || room_.gaps.empty() ? before_wall : 0;
    std::vector<Doorway> best;
    std::tuple<bool, bool, int> most;
    for (int side = 0; side < 4; ++side) {
      std::vector<Doorway> wall;
      int nearest = within_wall;
      for_each_tile(edge(mark.tiles, side), [&](Point tile) {
        const auto hit = wall_from(tile, side, reach);
        if (!hit) return;
        wall.push_back({hit->first, side});
        nearest = std::min(nearest, mark.tiles.contains(hit->first) ? 0 : hit->second);
      });
      const bool along = side % 2 == 0 ? mark.tiles.w >= mark.tiles.h : mark.tiles.h >= mark.tiles.w;
      const std::tuple merit(mark.side == side, along || (!mark.line && nearest == 0), -nearest);
      if (wall.empty() || (mark.line && !along) || (!best.empty() && merit <= most)) continue;
      best = std::move(wall);
      most = merit;
    }
    return best;
  }

  const Enclosure& room_;
  Grid outer_;
  Grid numbers_;  ///< each spot's place among those found, from 1
};

void add_marked(SpotFinder& finder, const DrawnMap& map) {
  finder.add_objects(map, is_door);
  for (const DrawnLayer& layer : map.layers) finder.add_tiles(map, layer, use_of(layer) == LayerUse::doors);
  if (!finder.found.spots.empty()) return;
  // With nothing better to go by, a door tile marks the wall behind it, and so does any line.
  for (const DrawnLayer& layer : map.layers) {
    for_each_tile(use_of(layer) == LayerUse::doors ? layer.cells.box() : Rect{}, [&](Point at) {
      if (layer.cells[at] != 0) finder.add(DoorMark{tile_rect(at)});
    });
  }
  finder.add_objects(map, [](const DrawnObject& object, const DrawnLayer& layer) {
    return object.form == DrawnObject::Form::line && use_of(layer) != LayerUse::collision;
  });
}

}  // namespace

bool is_door(const DrawnObject& object, const DrawnLayer& layer) {
  if (is_boundary(object)) return false;
  if (names_a_door(object.kind)) return true;
  if (marker_facts(lowercase(object.kind)).name == lowercase(object.kind) && !object.kind.empty())
    return false;
  const tiled::Property* link = property_named(object.properties, {"lnk", "type"});
  // A "Gate guard" of the class Guard is no gate.
  const std::vector<std::string> words = words_of(object.name);
  const bool ends_in_its_class = !words.empty() && has_item(words_of(object.kind), words.back());
  return (names_a_door(object.name) && !ends_in_its_class) ||
         (link != nullptr && names_a_door(link->value)) || use_of(layer) == LayerUse::doors ||
         (words_of(object.name).size() == 1 && side_named(object.name));
}

FoundSpots find_spots(const DrawnMap& map, const Enclosure& room, const std::string& choice) {
  SpotFinder finder(room);
  FoundSpots& found = finder.found;
  if (choice == "sides") {
    for (int side = 0; side < 4; ++side) finder.add_middle(side);
    found.title = "the middle of each side";
  } else if (const auto name = layer_chosen(choice, "layer:")) {
    finder.add_objects(
        map, [&](const DrawnObject&, const DrawnLayer& layer) { return same_word(layer.name, *name); });
    for (const DrawnLayer& layer : map.layers) {
      if (same_word(layer.name, *name)) finder.add_tiles(map, layer, true);
    }
    found.title = "the layer " + in_quotes(*name);
  } else if (choice == "objects") {
    add_marked(finder, map);
    found.title = "objects";
  } else if (choice.empty() || choice == "gaps") {
    for (const std::vector<Doorway>& gap : room.gaps) finder.add(gap);
    const std::size_t in_gaps = found.spots.size();
    if (choice.empty()) add_marked(finder, map);
    if (!choice.empty()) {
      // The objects that mark gaps still give their rules, and are no markers.
      finder.add_objects(map, is_door);
      found.spots.resize(in_gaps);
    }
    found.title = found.spots.size() == in_gaps ? "gaps" : in_gaps == 0 ? "objects" : "gaps and objects";
  } else {
    fail("its doors are to come from {}, which is none of gaps, objects, sides and layer:NAME",
         in_quotes(choice));
  }
  return std::move(found);
}

}  // namespace warren::rooms
