#include "core/generate/generators/cave/water.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

/// Steps over a floor to one tile of it, counted from 1.
Grid steps_to(const Shape& floor, Point goal) {
  Grid steps(bounds(floor));
  for (const Rect r : floor) steps.fill(r, -1);
  steps.set(goal, 1);
  std::vector<Point> reached{goal};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Point step : directions) {
      if (const Point p = reached[i] + step; steps[p] < 0) {
        steps.set(p, steps[reached[i]] + 1);
        reached.push_back(p);
      }
    }
  }
  return steps;
}

class Flood {
 public:
  explicit Flood(Draft& draft)
      : draft_(draft), plan_(draft.plan()), graph_(plan_), random_(draft.stream("water")) {
    for (const Marker& marker : plan_.markers) taken_.set(marker.at, 1);
  }

  void pools(Chance chance) {
    for (int node = 0; node < graph_.size(); ++node) {
      Random dice = draft_.stream(fmt::format("pool {}", node));
      if (!graph_.is_room(node) || !is_new_cave(node) || node == graph_.start() || !dice.happens(chance))
        continue;
      const Shape& floor = plan_.rooms[node].rects;
      const Rect row = dice.pick(floor);
      const int tiles = static_cast<int>(area(floor)) * dice.within({20, 40}) / 100;
      pool(node, dice.below(2) == 0 ? corner(row) : far_corner(row), tiles, dice);
      report("A pool gathers in", node);
    }
  }

  void stream(Chance share) {
    const int any = graph_.start() >= 0 && is_new_cave(graph_.start()) ? graph_.start() : graph_.size() - 1;
    if (share.millionths == 0 || !is_new_cave(any)) return;
    std::vector<RoomGraph::Link> way = longest_way(longest_way(any).front().node);
    way.resize(1 + (way.size() - 1) * static_cast<std::size_t>(share.millionths) / Chance::certain);
    std::optional<Point> from;
    for (std::size_t i = 0; i < way.size(); ++i) {
      const Shape& floor = plan_.rooms[way[i].node].rects;
      const Point heart = nearest_tile(floor, middle(bounds(floor)));
      const Grid steps = steps_to(floor, heart);
      if (from) run(way[i].node, nearest_tile(floor, *from), steps);
      const bool last = i + 1 == way.size();
      if (i == 0 || last) pool(way[i].node, heart, static_cast<int>(area(floor)) / (last ? 3 : 8), random_);
      if (!last) {
        from = middle(door_tiles(plan_, plan_.doors[way[i].door]));
        run(way[i].node, nearest_tile(floor, *from), steps);
      }
      report("The stream runs through", way[i].node);
    }
  }

 private:
  [[nodiscard]] bool is_new_cave(int node) const {
    return plan_.rooms[node].shape == RoomShape::cave && !draft_.kept(plan_.rooms[node].id);
  }

  /// From the cave that is farthest by open ways, back to this one. Each link's door leads on to the next.
  [[nodiscard]] std::vector<RoomGraph::Link> longest_way(int from) const {
    std::vector<std::pair<RoomGraph::Link, std::size_t>> reached{{{.node = from}, 0}};
    std::vector<bool> seen(plan_.rooms.size());
    seen[from] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const RoomGraph::Link link : graph_.links(reached[i].first.node)) {
        if (link.kind != DoorKind::open || seen[link.node] || !is_new_cave(link.node)) continue;
        seen[link.node] = true;
        reached.emplace_back(link, i);
      }
    }
    std::vector<RoomGraph::Link> way{reached.back().first};
    for (std::size_t i = reached.size() - 1; i > 0; i = reached[i].second)
      way.push_back(reached[reached[i].second].first);
    return way;
  }

  void wet(int node, Point tile) {
    if (taken_[tile] != 0 || draft_.tiles().room(tile) != plan_.rooms[node].id) return;
    taken_.set(tile, 1);
    draft_.put(Marker{.id = draft_.new_marker_id(), .kind = "water", .at = tile});
  }

  void run(int node, Point at, const Grid& steps) {
    for (wet(node, at); steps[at] > 1; wet(node, at)) {
      int side = random_.below(4);
      while (steps[at + directions[side]] != steps[at] - 1) side = (side + 1) % 4;
      if (graph_.is_room(node)) wet(node, at + directions[side % 2 == 0 ? 1 : 2]);
      at = at + directions[side];
    }
  }

  /// The tiles that are nearest to one, in an oval.
  void pool(int node, Point source, int size, Random& dice) {
    std::vector<Point> tiles;
    for (const Rect r : plan_.rooms[node].rects) for_each_tile(r, [&](Point p) { tiles.push_back(p); });
    const int lean = dice.within({-2, 2});
    const int flat = dice.within({2, 5});
    std::ranges::stable_sort(tiles, {}, [&](Point p) {
      const Point d = p - source;
      return flat * d.x * d.x + (7 - flat) * d.y * d.y + lean * d.x * d.y;
    });
    Shape near;
    for (int i = 0; i < size; ++i) near.push_back(tile_rect(tiles[i]));
    for (const Shape& piece : pieces(near)) {
      for (const Rect r : contains(piece, source) ? piece : Shape())
        for_each_tile(r, [&](Point p) { wet(node, p); });
    }
  }

  void report(const char* what, int node) {
    const Room& room = plan_.rooms[node];
    draft_.report([&] { return step_at(room.rects, "{} {}", what, draft_.mention(room.id)); });
  }

  Draft& draft_;
  const Plan& plan_;
  RoomGraph graph_;
  Random random_;
  Grid taken_;
};

}  // namespace

Pass water_pass(Chance pools, Chance stream) {
  return {Stage::shapes, [=](Draft& draft) {
            if (pools == Chance{} && stream == Chance{}) return std::nullopt;
            Flood flood(draft);
            flood.stream(stream);
            flood.pools(pools);
            return std::nullopt;
          }};
}

}  // namespace warren
