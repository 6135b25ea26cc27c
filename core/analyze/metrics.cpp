#include "core/analyze/metrics.hpp"

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/model/plan.hpp"
#include "core/model/shape.hpp"

namespace warren {

Metrics measure(const Layout& layout) {
  Metrics metrics;
  if (layout.rooms.empty()) return metrics;
  const RoomGraph graph(layout);
  Rect box;
  std::int64_t floor = 0;
  for (int node = 0; node < graph.size(); ++node) {
    ++(graph.is_room(node) ? metrics.rooms : metrics.corridors);
    if (graph.links(node).size() == 1) ++metrics.dead_ends;
    floor += area(layout.rooms[node].rects);
    box = enclosing(box, bounds(layout.rooms[node].rects));
  }
  // Only overlapping rooms can add up to more than their box.
  metrics.floor_tiles = static_cast<int>(std::min(floor, std::int64_t{box.w} * box.h));
  metrics.width = box.w + 2;
  metrics.height = box.h + 2;
  metrics.doors = graph.passages();
  metrics.loops = metrics.doors - graph.size() + std::ranges::max(graph.parts()) + 1;
  metrics.locks = static_cast<int>(std::ranges::count(layout.doors, DoorKind::locked, &Door::kind));
  if (!graph.bosses().empty()) {
    const auto to_boss = [&](const std::vector<int>& away) {
      const int boss = graph.nearest_boss(away);
      return boss < 0 ? std::nullopt : std::optional(away[boss]);
    };
    metrics.boss_distance = to_boss(graph.doors_away(graph.start()));
    metrics.boss_rooms_away = to_boss(graph.rooms_away(graph.start()));
  }
  return metrics;
}

std::vector<NamedMetric> named_metrics(const Metrics& m) {
  return {
      {"rooms", "Rooms", "Rooms, secret ones too. Corridors are not counted.", m.rooms},
      {"corridors", "Corridors", "Corridors, each piece between two doors counted by itself.", m.corridors},
      {"doors", "Doors", "Doors that can be passed between two rooms or corridors.", m.doors},
      {"loops", "Loops", "How many doors could be walled up without cutting anything off.", m.loops},
      {"dead_ends", "Dead ends", "Rooms and corridors with exactly one door.", m.dead_ends},
      {"locks", "Locks", "Locked doors.", m.locks},
      {"boss_rooms_away", "Rooms to boss",
       "Fewest rooms entered from the start to the boss. Corridors and secret doors are ignored.",
       m.boss_rooms_away},
      {"boss_distance", "Doors to boss", "Fewest doors from the start to the boss.", m.boss_distance},
      {"floor_tiles", "Floor tiles", "Tiles of floor in rooms and corridors.", m.floor_tiles},
      {"width", "Width", "Tiles from the westmost wall to the eastmost.", m.width},
      {"height", "Height", "Tiles from the northmost wall to the southmost.", m.height},
  };
}

}  // namespace warren
