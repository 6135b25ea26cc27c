#include "core/generate/generators/cave/water.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/room_contents.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// A template has the water that was drawn in it.
bool takes_water(const Room& room) {
  return room.shape == RoomShape::cave && room.made_from.empty();
}

/// A chamber's dice do not depend on the chance of pools, so a greater chance only adds some.
bool has_pool(Random& dice, Chance pools) {
  return dice.below(Chance::certain) < pools.millionths;
}

Random pool_dice(std::uint64_t seed, Id room) {
  return {seed, "pool", room};
}

/// Gentle hills from 0 to 99, which depend on the seed and the place alone.
int hills_at(Point tile, std::uint64_t seed) {
  constexpr int pitch = 6;
  const Point cell{floor_div(tile.x, pitch), floor_div(tile.y, pitch)};
  const Point within = tile - cell * pitch;
  int sum = 0;
  for (const Point step : std::array<Point, 4>{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}) {
    sum += tile_dice(cell + step, seed).below(100) * (step.x == 1 ? within.x : pitch - within.x) *
           (step.y == 1 ? within.y : pitch - within.y);
  }
  return sum / (pitch * pitch);
}

class Waters {
 public:
  explicit Waters(Draft& draft) : draft_(draft), plan_(draft.plan()), graph_(plan_) {
    for (const Marker& marker : plan_.markers) taken_.set(marker.at, 1);
  }

  void pools(Chance chance) {
    for (int node = 0; node < graph_.size(); ++node) {
      Random dice = pool_dice(draft_.seed(), plan_.rooms[node].id);
      if (!graph_.is_room(node) || !is_new_cave(node) || plan_.rooms[node].pinned || node == graph_.start() ||
          !has_pool(dice, chance))
        continue;
      const Shape& floor = plan_.rooms[node].rects;
      const Rect row = dice.pick(floor);
      const int tiles = static_cast<int>(area(floor)) * dice.within({20, 40}) / 100;
      pool(node, dice.below(2) == 0 ? corner(row) : far_corner(row), tiles, dice);
      report("A pool gathers in", node);
    }
  }

  void stream(Chance share) {
    const int any = graph_.start() >= 0 && shapes_water(graph_.start()) ? graph_.start() : graph_.size() - 1;
    if (share.millionths == 0 || !shapes_water(any)) return;
    std::vector<RoomGraph::Link> way = longest_way(longest_way(any).front().node);
    way.resize(1 + (way.size() - 1) * static_cast<std::size_t>(share.millionths) / Chance::certain);
    std::optional<Point> from;
    for (std::size_t i = 0; i < way.size(); ++i) {
      const Shape& floor = plan_.rooms[way[i].node].rects;
      const Point heart = nearest_tile(floor, middle(bounds(floor)));
      const Grid steps = steps_to(floor, heart);
      Random dice(draft_.seed(), "stream", plan_.rooms[way[i].node].id);
      if (from) run(way[i].node, nearest_tile(floor, *from), steps, dice);
      const bool last = i + 1 == way.size();
      if (i == 0 || last) pool(way[i].node, heart, static_cast<int>(area(floor)) / (last ? 3 : 8), dice);
      if (!last) {
        from = middle(door_tiles(plan_, plan_.doors[way[i].door]));
        run(way[i].node, nearest_tile(floor, *from), steps, dice);
      }
      report("The stream runs through", way[i].node);
    }
  }

  /// Fills the lowest ground. The ground falls away from the start, and rises to the middle of each chamber.
  void flood(Chance share) {
    if (share.millionths == 0 || graph_.start() < 0) return;
    const Point top = middle(bounds(plan_.rooms[graph_.start()].rects));
    const Rect all = floor_bounds(plan_);
    std::vector<std::tuple<int, int, int, int>> ground;  // each tile's height, row, column and node
    for (int node = 0; node < graph_.size(); ++node) {
      const Shape& floor = plan_.rooms[node].rects;
      const Point heart = middle(bounds(floor));
      for (const Rect r : shapes_water(node) ? floor : Shape()) {
        for_each_tile(r, [&](Point p) {
          const Point off = p - heart;
          const int mound =
              graph_.is_room(node) ? std::max(0, 120 - 10 * (off.x * off.x + off.y * off.y)) : 0;
          const int fall = 300 * manhattan(p, top) / (all.w + all.h);
          ground.emplace_back(hills_at(p, draft_.seed()) + mound - fall, p.y, p.x, node);
        });
      }
    }
    std::ranges::sort(ground);
    ground.resize(ground.size() * static_cast<std::size_t>(share.millionths) / Chance::certain);
    for (const auto& [height, y, x, node] : ground) wet(node, {x, y});
    draft_.report([] { return Step{.text = "Water rises over the lowest ground"}; });
  }

 private:
  [[nodiscard]] bool is_new_cave(int node) const {
    return takes_water(plan_.rooms[node]) && !draft_.kept(plan_.rooms[node].id);
  }

  /// A nudge lays the stream and the flood over all caves, so that pinning one moves neither.
  [[nodiscard]] bool shapes_water(int node) const {
    return draft_.in_hand() != nullptr ? takes_water(plan_.rooms[node]) : is_new_cave(node);
  }

  /// From the cave that is farthest by open ways, back to this one. Each link's door leads on to the next.
  [[nodiscard]] std::vector<RoomGraph::Link> longest_way(int from) const {
    std::vector<std::pair<RoomGraph::Link, std::size_t>> reached{{{.node = from}, 0}};
    std::vector<bool> seen(plan_.rooms.size());
    seen[from] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const RoomGraph::Link link : graph_.links(reached[i].first.node)) {
        if (link.kind != DoorKind::open || seen[link.node] || !shapes_water(link.node)) continue;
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
    if (taken_[tile] != 0 || !is_new_cave(node) || draft_.tiles().room(tile) != plan_.rooms[node].id) return;
    taken_.set(tile, 1);
    draft_.put(Marker{.id = draft_.new_marker_id(), .kind = std::string(water_marker), .at = tile});
  }

  void run(int node, Point at, const Grid& steps, Random& dice) {
    for (wet(node, at); steps[at] > 1; wet(node, at)) {
      int side = dice.below(4);
      while (steps[at + directions[side]] != steps[at] - 1) side = (side + 1) % 4;
      if (graph_.is_room(node)) wet(node, at + along_wall(side));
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
  Grid taken_;
};

}  // namespace

WaterSettings water_settings(const Params& params) {
  return {value_of<Chance>(params, "pools"), value_of<Chance>(params, "stream"),
          value_of<Chance>(params, "flood")};
}

Pass water_pass(WaterSettings settings) {
  return {Stage::shapes, [=](Draft& draft) {
            if (settings.pools == Chance{} && settings.stream == Chance{} && settings.flood == Chance{})
              return std::nullopt;
            Waters waters(draft);
            // New chambers and loops leave the stream as it runs.
            if (draft.in_hand() == nullptr || draft.in_hand()->more == 0) waters.stream(settings.stream);
            waters.pools(settings.pools);
            waters.flood(settings.flood);
            return std::nullopt;
          }};
}

bool nudge_water(Nudge& nudge) {
  const bool everywhere = nudge.changes("stream") || nudge.changes("flood");
  if (!nudge.changes("pools") && !everywhere) return true;
  const auto had = nudge.had<Chance>("pools");
  const auto wanted = nudge.wanted<Chance>("pools");
  std::vector<Id> caves;
  for (const Room& room : nudge.map().rooms) {
    Random before = pool_dice(nudge.seed(), room.id);
    Random now = before;
    // The stream runs through pinned caves too, or it would break there.
    const bool other_pool = !room.pinned && has_pool(before, had) != has_pool(now, wanted);
    if (takes_water(room) && !room.keeps_contents && (everywhere || other_pool)) caves.push_back(room.id);
  }

  // What the contents table has scattered makes way for the water.
  const Plan had_map = nudge.map();
  const std::vector<int> homes = marker_nodes(had_map);
  Plan dry = had_map;
  std::erase_if(dry.markers, [&](const Marker& marker) {
    const int home = homes[index_of(had_map.markers, marker.id)];
    if (home < 0 || marker.details != Details{} || !std::ranges::binary_search(caves, had_map.rooms[home].id))
      return false;
    return !marker.rule.empty() ||
           (marker.kind == water_marker && (!had_map.rooms[home].pinned || nudge.may_undo(marker)));
  });
  nudge.set_map(std::move(dry));
  nudge.hold_all_but(caves);
  nudge.set_map(nudge.run(water_pass(water_settings(nudge.wanted())), 0).value_or(had_map));
  for (const Id room : caves) nudge.restock(room);
  return true;
}

}  // namespace warren
