#include "core/generate/generators/cave/water.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/base/lists.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

/// A chamber's dice do not depend on the chance of pools, so a greater chance only adds some.
bool has_pool(Random& dice, Chance pools) {
  return dice.below(Chance::certain) < pools.millionths;
}

Random pool_dice(std::uint64_t seed, Id room) {
  return {seed, "pool", room};
}

class Flood {
 public:
  explicit Flood(Draft& draft) : draft_(draft), plan_(draft.plan()), graph_(plan_) {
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
    const int any =
        graph_.start() >= 0 && carries_stream(graph_.start()) ? graph_.start() : graph_.size() - 1;
    if (share.millionths == 0 || !carries_stream(any)) return;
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

 private:
  [[nodiscard]] bool is_new_cave(int node) const {
    return plan_.rooms[node].shape == RoomShape::cave && !draft_.kept(plan_.rooms[node].id);
  }

  /// A nudge lays the stream's course through all caves, so that pinning one does not move it.
  [[nodiscard]] bool carries_stream(int node) const {
    return draft_.in_hand() != nullptr ? plan_.rooms[node].shape == RoomShape::cave : is_new_cave(node);
  }

  /// From the cave that is farthest by open ways, back to this one. Each link's door leads on to the next.
  [[nodiscard]] std::vector<RoomGraph::Link> longest_way(int from) const {
    std::vector<std::pair<RoomGraph::Link, std::size_t>> reached{{{.node = from}, 0}};
    std::vector<bool> seen(plan_.rooms.size());
    seen[from] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const RoomGraph::Link link : graph_.links(reached[i].first.node)) {
        if (link.kind != DoorKind::open || seen[link.node] || !carries_stream(link.node)) continue;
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

Pass water_pass(Chance pools, Chance stream) {
  return {Stage::shapes, [=](Draft& draft) {
            if (pools == Chance{} && stream == Chance{}) return std::nullopt;
            Flood flood(draft);
            // New chambers and loops leave the stream as it runs.
            if (draft.in_hand() == nullptr || draft.in_hand()->more == 0) flood.stream(stream);
            flood.pools(pools);
            return std::nullopt;
          }};
}

bool nudge_water(Nudge& nudge) {
  if (!nudge.changes("pools") && !nudge.changes("stream")) return true;
  const auto had = nudge.had<Chance>("pools");
  const auto wanted = nudge.wanted<Chance>("pools");
  std::vector<Id> caves;
  for (const Room& room : nudge.map().rooms) {
    Random before = pool_dice(nudge.seed(), room.id);
    Random now = before;
    // The stream runs through pinned caves too, or it would break there.
    const bool other_pool = !room.pinned && has_pool(before, had) != has_pool(now, wanted);
    if (room.shape == RoomShape::cave && !room.keeps_contents && (nudge.changes("stream") || other_pool))
      caves.push_back(room.id);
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
  nudge.set_map(nudge.run(water_pass(wanted, nudge.wanted<Chance>("stream")), 0).value_or(had_map));
  for (const Id room : caves) nudge.restock(room);
  return true;
}

}  // namespace warren
