#include "core/generate/passes/furnish.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/keys.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

using Stamps = std::vector<Stamp>;

int appeal(const Draft& draft, const Template& candidate, std::string_view role, int difficulty) {
  if (!serves(candidate, role) || (candidate.most > 0 && draft.uses(candidate) >= candidate.most)) return 0;
  return weight_at(candidate, difficulty);
}

/// The place of one of the weights, or -1 if all are 0.
int weighted(const std::vector<int>& weights, Random& random) {
  int total = 0;
  for (const int weight : weights) total += weight;
  if (total == 0) return -1;
  int place = 0;
  for (int roll = random.below(total); roll >= weights[place]; ++place) roll -= weights[place];
  return place;
}

std::vector<int> appeals(const Draft& draft, std::string_view role, int difficulty) {
  std::vector<int> weights;
  weights.reserve(draft.context().stamps.size());
  for (const Stamps& stamps : draft.context().stamps)
    weights.push_back(appeal(draft, *stamps[0].of, role, difficulty));
  return weights;
}

std::vector<Doorway> doorways_of(const Room& room, const std::vector<Rect>& doors) {
  std::vector<Doorway> doorways;
  for (const Rect tiles : doors) {
    for_each_tile(tiles, [&](Point at) {
      for (int side = 0; side < 4; ++side) {
        if (contains(room.rects, at - directions[side])) doorways.push_back({at, side});
      }
    });
  }
  return doorways;
}

/// The tiles of each room's doors.
std::vector<std::vector<Rect>> doors_by_room(const Plan& plan) {
  std::vector<std::vector<Rect>> doors(plan.rooms.size());
  for (const Door& door : plan.doors) {
    for (const Id room : door.rooms) {
      if (room != 0) doors[index_of(plan.rooms, room)].push_back(door_tiles(plan, door));
    }
  }
  return doors;
}

/// Every way of laying a template with a spot on each doorway that `suits` accepts.
template <class Suits>
std::vector<Laid> placements(const Stamps& stamps, const std::vector<Doorway>& doorways,
                             Point corner_if_doorless, Suits suits) {
  std::vector<Laid> found;
  for (const Stamp& stamp : stamps) {
    for (const Doorway spot : stamp.spots) {
      if (!doorways.empty() && spot.side != doorways[0].side) continue;
      const Point by = doorways.empty() ? corner_if_doorless : doorways[0].at - spot.at;
      const auto has_spot = [&](Doorway door) {
        return std::ranges::count(stamp.spots, Doorway{door.at - by, door.side}) > 0;
      };
      if (std::ranges::all_of(doorways, has_spot) && suits(stamp.floor, by)) found.push_back({&stamp, by});
    }
  }
  return found;
}

/// With `for_key`, templates that hold a key are tried before the others.
template <class Suits>
bool lay_template(Draft& draft, Id id, const std::vector<Rect>& doors, std::string_view role, int difficulty,
                  Suits suits, bool for_key) {
  const Room& room = *find_item(draft.plan().rooms, id);
  const std::vector<Doorway> doorways = doorways_of(room, doors);
  Random random = draft.stream("template " + std::to_string(id));
  std::vector<int> weights = appeals(draft, role, difficulty);
  for (std::size_t i = 0; for_key && i < weights.size(); ++i) {
    if (!holds_key(*draft.context().stamps[i][0].of)) weights[i] = 0;
  }
  for (int chosen = weighted(weights, random); chosen >= 0; chosen = weighted(weights, random)) {
    const std::vector<Laid> ways =
        placements(draft.context().stamps[chosen], doorways, corner(bounds(room.rects)), suits);
    if (!ways.empty()) {
      const Laid& way = random.pick(ways);
      draft.stamp(id, *way.stamp, way.by);
      return true;
    }
    weights[chosen] = 0;
  }
  return for_key && lay_template(draft, id, doors, role, difficulty, suits, false);
}

/// Each goes to the nearest tile that is free and can be reached.
void move_keys(Draft& draft, const Laid& laid, const std::vector<Marker>& keys,
               const std::vector<Threshold>& thresholds) {
  const Stamp stamp = shifted(*laid.stamp, laid.by);
  Interior interior = interior_of(stamp);
  const WalkableFloor walkable(interior);
  const Clearance clearance({stamp.floor, interior.fixtures, thresholds}, draft.passage());
  std::vector<Point> tiles;
  for_each_tile(bounds(stamp.floor), [&](Point p) {
    if (walkable.reached(p)) tiles.push_back(p);
  });
  for (Marker key : keys) {
    key.at = std::ranges::min(tiles, {}, [&](Point p) {
      return std::tuple(draft.passage() > 1 && !clearance.covers(p),
                        std::ranges::count(interior.fixtures, p, &Fixture::at), manhattan(p, key.at));
    });
    interior.fixtures.push_back(fixture_of(key));
    draft.put(std::move(key));
  }
}

/// A key that is there already takes the place of one that is drawn. Gives those that are left.
std::vector<Marker> lay_markers(Draft& draft, const Laid& laid, std::vector<Marker> keys) {
  for (Marker marker : laid.stamp->markers) {
    marker.at = marker.at + laid.by;
    if (marker.kind != key_marker) {
      marker.id = draft.new_marker_id();
    } else if (keys.empty()) {
      continue;
    } else {
      marker.id = keys.back().id;
      if (marker.details.name.empty()) marker.details.name = keys.back().details.name;
      keys.pop_back();
    }
    draft.put(std::move(marker));
  }
  return keys;
}

void lay_templates(Draft& draft) {
  const Plan& plan = draft.plan();
  const RoomGraph graph(plan);
  const std::vector<int> away = graph.rooms_away(graph.start());
  const int farthest = std::max(1, std::ranges::max(away));
  const auto doors = draft.context().lattice ? doors_by_room(plan) : std::vector<std::vector<Rect>>();
  const std::vector<int> homes = marker_nodes(plan);
  std::map<int, std::vector<Marker>> keys;
  for (std::size_t i = 0; i < homes.size(); ++i) keys[homes[i]].push_back(plan.markers[i]);
  const std::vector<Interior> before = keys.empty() ? std::vector<Interior>() : interiors(plan, homes);
  constexpr std::size_t usual_markers = 10;
  draft.expect_markers(usual_markers * count_rooms(plan));
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = plan.rooms[node];
    if (!graph.is_room(node) || draft.kept(room.id)) continue;
    const auto fills_cell = [&](const Shape& floor, Point by) {
      return shifted(bounds(floor), by) == bounds(room.rects) &&
             (room.rects.size() == 1 || subtracted(shifted(floor, by), room.rects).empty());
    };

    if (draft.context().lattice && draft.stamp_of(room.id) == nullptr) {
      const int difficulty = template_difficulties.min +
                             (template_difficulties.max - template_difficulties.min) * away[node] / farthest;
      const std::string role = has_templates_for(draft, room.role) ? room.role : "";
      lay_template(draft, room.id, doors[node], role, difficulty, fills_cell, keys.contains(node));
    }
    const Laid* laid = draft.stamp_of(room.id);
    if (laid == nullptr) continue;
    const Stamp* stamp = laid->stamp;
    const std::vector<Marker> left =
        lay_markers(draft, *laid, keys.contains(node) ? keys[node] : std::vector<Marker>());
    if (!left.empty()) move_keys(draft, *laid, left, before[node].thresholds);
    draft.adopt_details(room.id, stamp->of->room);
    draft.report([&] {
      return Step{.text = fmt::format("Room {} is furnished as {}", draft.number(room.id), stamp->of->name),
                  .area = room.rects};
    });
  }
}

std::vector<Stamps> usable_stamps(const std::vector<Template>& templates, int passage) {
  require_valid(templates);
  std::vector<Stamps> usable;
  for (const Template& each : templates) {
    Stamps stamps = stamps_of(each);
    if (!WalkableFloor(interior_of(stamps[0])).unblocked()) continue;
    for (std::size_t i = 0; passage > 1 && i < stamps.size(); ++i)
      stamps[i].spots = widened({stamps[i].floor, fixtures_of(stamps[i].markers)}, stamps[i].spots, passage);
    if (!stamps[0].spots.empty()) usable.push_back(std::move(stamps));
  }
  return usable;
}

std::vector<Doorway> all_walls(const Shape& floor) {
  std::vector<Doorway> walls;
  for (const Rect r : normalized(floor)) {
    for (int side = 0; side < 4; ++side) {
      for_each_tile(ahead(r, side), [&](Point p) {
        if (!contains(floor, p)) walls.push_back({p, side});
      });
    }
  }
  return walls;
}

std::map<Id, std::vector<Doorway>> open_walls(const Keep& kept, int passage) {
  std::map<Id, std::vector<Doorway>> walls;
  if (kept.rooms.empty()) return walls;
  const std::vector<Interior> rooms = interiors(kept, marker_nodes(kept));
  for (std::size_t node = 0; node < rooms.size(); ++node) {
    const Interior& room = rooms[node];
    const Approach* approach = approach_to(kept, kept.rooms[node].id);
    const bool has_spots = approach != nullptr && !approach->spots.empty();
    if (!has_spots && passage == 1 && std::ranges::none_of(room.fixtures, &Fixture::blocks)) continue;
    const WalkableFloor walkable(room);
    std::vector<Doorway> open = has_spots ? doorways_at(room.floor, approach->spots) : all_walls(room.floor);
    std::erase_if(open, [&](Doorway wall) { return !walkable.reached(wall.at - directions[wall.side]); });
    std::vector<Doorway> wide = widened(room, open, passage);
    // A pin that is too narrow in itself is still joined, and Problems names it.
    if (wide.empty()) wide = widened({room.floor}, open, passage);
    if (!wide.empty() || passage == 1) walls[kept.rooms[node].id] = std::move(wide);
  }
  return walls;
}

void prepare_furnishing(Context& context) {
  context.stamps = usable_stamps(context.recipe.templates, context.passage);
  context.contents = contents_rules(context.worked_out.value_or(context.params));
  context.open_walls = open_walls(context.keep(), context.passage);
}

std::optional<Setback> furnish(Draft& draft) {
  if (!draft.context().stamps.empty()) lay_templates(draft);
  // After the templates' markers, which stairs must avoid, and before the scattered ones, which avoid stairs.
  if (std::optional<Setback> setback = build_flights(draft)) return setback;
  if (std::optional<Setback> setback = bring_goals_within_reach(draft)) return setback;
  if (draft.context().contents.empty()) return std::nullopt;
  const Plan& plan = draft.plan();
  const Scatter scatter(plan, draft.params(), draft.context().contents, draft.seed());
  for (int node = 0; node < std::ssize(plan.rooms); ++node) {
    const Room& room = plan.rooms[node];
    std::vector<Marker> markers = draft.kept(room.id) ? std::vector<Marker>() : scatter.for_room(room, node);
    for (Marker& marker : markers) {
      marker.id = draft.new_marker_id();
      draft.put(std::move(marker));
    }
    if (markers.empty()) continue;
    draft.report([&] {
      return Step{.text = fmt::format("Room {} gets {} by the contents table", draft.number(room.id),
                                      counted(std::ssize(markers), "marker")),
                  .area = room.rects};
    });
  }
  return std::nullopt;
}

}  // namespace

StampLot::StampLot(const Draft& draft, std::string_view role, int difficulty)
    : stamps_(draft.context().stamps),
      weights_(appeals(draft, role,
                       std::clamp(difficulty, template_difficulties.min, template_difficulties.max))) {}

const Stamp* StampLot::pick(Random& random) const {
  const int chosen = weighted(weights_, random);
  return chosen < 0 ? nullptr : &random.pick(stamps_[chosen]);
}

bool has_templates_for(const Draft& draft, std::string_view role) {
  const auto& lattice = draft.context().lattice;
  const auto fits = [&](const Stamp& stamp) { return on_lattice(*lattice, {.rects = stamp.floor}); };
  return std::ranges::any_of(draft.context().stamps, [&](const Stamps& stamps) {
    return appeal(draft, *stamps[0].of, role, stamps[0].of->difficulty) > 0 &&
           (!lattice || std::ranges::any_of(stamps, fits));
  });
}

bool reshape_for_role(Draft& draft, Id room, std::string_view role) {
  const Plan& plan = draft.plan();
  const Context& context = draft.context();
  const OwnerGrid& tiles = draft.tiles();
  const auto is_free = [&](Point p) {
    if (tiles.vacant(p) || tiles.room(p) == room) return true;
    const Door* door = find_item(plan.doors, tiles.door(p));
    return door != nullptr && touches(*door, room);
  };
  const auto has_space = [&](const Shape& floor, Point by) {
    if (context.lattice && !on_lattice(*context.lattice, {.rects = shifted(floor, by)})) return false;
    return std::ranges::all_of(floor, [&](Rect r) {
      r = shifted(r, by);
      return draft.permits(r) && (!context.bounds || context.bounds->contains(inflated(r, 1))) &&
             all_tiles(inflated(r, 1), is_free);
    });
  };

  std::vector<Rect> doors;
  for (const Door& door : plan.doors) {
    if (touches(door, room)) doors.push_back(door_tiles(plan, door));
  }
  return lay_template(draft, room, doors, role, template_difficulties.max / 2 + 1, has_space, true);
}

const Pass furnish_pass{Stage::contents, furnish, prepare_furnishing};

}  // namespace warren
