// A cave is dug as the digger's rooms are, and then each of them is carved into a chamber.
#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr std::string_view size_key = "chamber_size";
constexpr int longest_tunnel = 16;  ///< of a loop, in tiles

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
  Random random_;
  Grid taken_;
};

/// Lays water in the caves that are not kept. `stream` is a share of the longest way through them.
Pass water_pass(Chance pools, Chance stream) {
  return {Stage::shapes, [=](Draft& draft) {
            if (pools == Chance{} && stream == Chance{}) return std::nullopt;
            Flood flood(draft);
            flood.stream(stream);
            flood.pools(pools);
            return std::nullopt;
          }};
}

std::vector<Param> declare_cave() {
  const auto side = [](const char* key, const char* label) {
    return number_param(key, label,
                        "Tiles of earth to dig in, outer walls included. With 0 there is just enough for the "
                        "chambers, which keeps them together.",
                        0, {.limits = {0, limits::side}, .slider_max = 400, .zero_means = "to suit"});
  };
  std::vector<Param> params;
  add_group(params, "Chambers",
            {number_param("rooms", "Chambers",
                          "How many chambers there are. Digging also stops when nothing more fits.", 12,
                          {.limits = {1, limits::digger_rooms}, .slider_max = 100}),
             number_param(size_key, "Size",
                          "The least and greatest breadth of the ground that a chamber is dug in, in tiles.",
                          Range{7, 16}, {.limits = {4, 100}, .slider_max = 30}),
             chance_param("openness", "Openness",
                          "How much of its ground a chamber takes, and how wide the necks are.", 55),
             chance_param("roughness", "Roughness", "How jagged the walls are.", 50)});
  add_group(params, "Passages",
            {chance_param("tunnels", "Tunnels",
                          "The share of chambers that are reached by a tunnel, and not just by a neck.", 40),
             number_param("loops", "Loops",
                          "How many more ways to dig between nearby chambers. There may be space for fewer.",
                          2, {.limits = {0, 500}, .slider_max = 20})});
  add_group(params, "Water",
            {chance_param("pools", "Pools", "The share of chambers that have a pool.", 15),
             chance_param("stream", "Stream",
                          "How far a stream runs, as a share of the longest way through the caves.", 0)});
  add_group(params, "Map", {side("width", "Width"), side("height", "Height")});
  return with_shared_params(std::move(params), {"boss.min_distance=2", "boss.dead_end=on",
                                                "treasure.dead_end=on", "treasure.required=off"});
}

/// The ground for the whole cave. A side that the recipe leaves at 0 is just large enough for the chambers.
Point cave_ground(const Params& params, const DigSettings& dig) {
  const Range size = dig.room_width;
  const int pitch = (size.min + size.max) / 2 + 2 + 5 * dig.corridor_after_room.millionths / Chance::certain;
  int across = 1;  // in quarters of a chamber
  while (across * across < 18 * dig.rooms) ++across;
  const auto side = [&](std::string_view key, int percent) {
    const int asked = value_of<int>(params, key);
    return asked > 0 ? asked : std::min(limits::side, pitch * across * percent / 400 + size.max);
  };
  return {side("width", 112), side("height", 90)};
}

Passes prepare_cave(Context& context) {
  const Params& params = context.params;
  const auto share = [&](std::string_view key) { return value_of<Chance>(params, key); };
  const auto in_percent = [&](std::string_view key) { return share(key).millionths / percent(1).millionths; };
  auto size = value_of<Range>(params, size_key);
  // A patch is only as large as the carved chambers that it replaces, so it needs smaller ones.
  if (context.keep.patch) size = {std::max(4, size.min - 2), std::max(size.min, size.max * 2 / 3)};
  const DigSettings dig{.rooms = value_of<int>(params, "rooms"),
                        .room_width = size,
                        .room_height = size,
                        .corridor_length = {4, 12},
                        .corridor_width = 2,
                        .corridor_after_room = share("tunnels")};
  prepare_ground(context, cave_ground(params, dig), size_key, size_key);
  return {dig_pass(dig),
          join_pass(),
          prune_pass(percent(0)),
          roles_pass(context, dig.rooms, key_of("rooms")),
          locks_pass(),
          loops_pass({value_of<int>(params, "loops"), {1, longest_tunnel}, dig.corridor_width}),
          verify_pass(),
          shapes_pass({.caves = percent(100), .face = {in_percent("openness"), in_percent("roughness")}}),
          water_pass(share("pools"), share("stream"))};
}

}  // namespace

const Generator& cave_generator() {
  static const Generator generator{
      "cave",
      "Cave",
      "Chambers of rough rock, joined by necks and winding tunnels.",
      declare_cave(),
      {{"default", "A dozen chambers, two loops and a pool or two."},
       {"river",
        "A stream runs from end to end, between pools.",
        {"stream=1", "pools=0.25", "openness=0.65"}},
       {"caverns",
        "A few great hollows that open into each other.",
        {"rooms=8", "chamber_size=12..24", "openness=0.9", "tunnels=0.1", "roughness=0.75", "loops=3"}},
       {"burrows",
        "Small dens in a maze of tunnels.",
        {"rooms=22", "chamber_size=5..9", "openness=0.4", "tunnels=0.85", "loops=6", "pools=0"}},
       {"furnished", "More enemies farther in, a chest in each dead end, and a stream.",
        furnished_preset({"stream=0.6"}).settings}},
      prepare_cave,
      longest_tunnel};
  return generator;
}

}  // namespace warren
