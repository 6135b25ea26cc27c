#include "core/analyze/metrics.hpp"

#include <algorithm>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/base/disjoint_sets.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

int rounded_percent(std::int64_t part, std::int64_t whole) {
  return static_cast<int>((200 * part + whole) / (2 * whole));
}

void measure_way(const Layout& layout, const RoomGraph& graph, Metrics& metrics) {
  const std::vector<int> way = way_to_boss(layout, graph);
  if (way.empty() || metrics.rooms == 0) return;
  std::vector<char> passed(layout.doors.size());
  std::vector<char> entered(layout.rooms.size());
  int rooms = 0;
  int again = 0;
  for (const int door : way) {
    again += std::exchange(passed[door], 1);
    const Door& own = layout.doors[door];
    for (const Id id : {own.rooms[0], room_beyond(layout, own, own.rooms[0])}) {
      const int node = index_of(layout.rooms, id);
      if (node >= 0 && std::exchange(entered[node], 1) == 0 && graph.is_room(node)) ++rooms;
    }
  }
  metrics.critical_path = rooms;
  metrics.off_path_percent = rounded_percent(metrics.rooms - rooms, metrics.rooms);
  metrics.backtracking = again;
}

}  // namespace

Metrics measure(const Layout& layout) {
  Metrics metrics;
  if (layout.rooms.empty()) return metrics;
  const RoomGraph graph(layout);
  Rect box;
  std::int64_t floor = 0;
  for (int node = 0; node < graph.size(); ++node) {
    metrics.rooms += static_cast<int>(graph.is_room(node));
    metrics.dead_ends += static_cast<int>(graph.links(node).size() == 1);
    metrics.junctions += static_cast<int>(graph.links(node).size() >= 3);
    floor += area(layout.rooms[node].rects);
    box = enclosing(box, bounds(layout.rooms[node].rects));
  }
  metrics.corridors = graph.size() - metrics.rooms;
  // Only overlapping rooms can add up to more than their box.
  metrics.floor_tiles = static_cast<int>(std::min(floor, std::int64_t{box.w} * box.h));
  metrics.width = box.w + 2;
  metrics.height = box.h + 2;
  metrics.density_percent =
      rounded_percent(metrics.floor_tiles, std::int64_t{metrics.width} * metrics.height);
  metrics.doors = graph.passages();
  metrics.loops = graph.loops();
  metrics.locks = count_locks(layout);
  metrics.things = static_cast<int>(
      std::ranges::count_if(layout.markers, [](const Marker& marker) { return !marker.gives.empty(); }));
  metrics.shortcuts = static_cast<int>(std::ranges::count_if(layout.doors, &Door::shortcut));
  if (!graph.bosses().empty()) {
    const auto to_boss = [&](const std::vector<int>& away) {
      const int boss = graph.nearest_boss(away);
      return boss < 0 ? std::nullopt : std::optional(away[boss]);
    };
    metrics.boss_distance = to_boss(graph.doors_away(graph.start()));
    metrics.boss_rooms_away = to_boss(graph.rooms_away(graph.start()));
    measure_way(layout, graph, metrics);
  }
  return metrics;
}

const std::array<MetricName, metric_count>& metric_names() {
  static constexpr std::array<MetricName, metric_count> names{{
      {"rooms", "Rooms", "Rooms, secret ones too. Corridors are not counted."},
      {"corridors", "Corridors", "Corridors, each piece between two doors counted by itself."},
      {"doors", "Doors", "Doors that can be passed between two rooms or corridors."},
      {"loops", "Loops", "How many doors could be walled up without cutting anything off."},
      {"dead_ends", "Dead ends", "Rooms and corridors with exactly one door."},
      {"locks", "Locks", "Locked doors and stairs."},
      {"boss_rooms_away", "Rooms to boss",
       "Fewest rooms entered from the start to the boss. Corridors and secret doors are ignored."},
      {"boss_distance", "Doors to boss", "Fewest doors from the start to the boss."},
      {"critical_path", "Critical path",
       "Rooms that the way to the boss leads through, with its detours for keys."},
      {"off_path_percent", "Off path, %", "The share of rooms that this way leaves out."},
      {"backtracking", "Backtracking", "How often this way passes a door again, to fetch keys."},
      {"junctions", "Junctions",
       "Rooms and corridors with three doors or more: how much the level branches."},
      {"floor_tiles", "Floor tiles", "Tiles of floor in rooms and corridors."},
      {"width", "Width", "Tiles from the westmost wall to the eastmost."},
      {"height", "Height", "Tiles from the northmost wall to the southmost."},
      {"footprint", "Footprint", "Width times height, in tiles."},
      {"density_percent", "Density, %", "The share of the footprint that is floor."},
      {"things", "Keys and items", "Markers that give a player something: keys, items, levers and drops."},
      {"shortcuts", "Shortcuts", "Doors that open from one side, and then stay open."},
  }};
  return names;
}

MetricValues values_of(const Metrics& m) {
  return {m.rooms,           m.corridors,
          m.doors,           m.loops,
          m.dead_ends,       m.locks,
          m.boss_rooms_away, m.boss_distance,
          m.critical_path,   m.off_path_percent,
          m.backtracking,    m.junctions,
          m.floor_tiles,     m.width,
          m.height,          m.width * m.height,
          m.density_percent, m.things,
          m.shortcuts};
}

MetricValues total_of(const Project& project) {
  MetricValues total;
  std::array<int, metric_count> floors{};
  for (const Floor& floor : project.floors) {
    const MetricValues values = values_of(measure(*floor.layout));
    for (std::size_t i = 0; i < metric_count; ++i) {
      if (!values[i]) continue;
      const bool is_size = metric_names()[i].key == "width" || metric_names()[i].key == "height";
      total[i] = is_size ? std::max(total[i].value_or(0), *values[i]) : total[i].value_or(0) + *values[i];
      ++floors[i];
    }
  }
  for (std::size_t i = 0; i < metric_count; ++i) {
    if (total[i] && metric_names()[i].key.ends_with("_percent"))
      total[i] = (*total[i] + floors[i] / 2) / floors[i];
  }
  return total;
}

}  // namespace warren
