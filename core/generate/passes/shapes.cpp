#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/buckets.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/carving/built_shapes.hpp"
#include "core/generate/carving/carve.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/room_contents.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr std::string_view shaped_key = "shaped_room_chance";
constexpr std::string_view round_key = "round_room_chance";
constexpr std::string_view cave_key = "cave_room_chance";

/// Kept rooms and rooms from templates have their floors already.
bool may_carve(const Draft& draft, Id room) {
  return !draft.kept(room) && draft.stamp_of(room) == nullptr;
}

/// The nodes on both sides of each door in turn, with -1 for no room.
std::vector<int> door_nodes(const Plan& plan) {
  const RoomPlaces places(plan.rooms);
  std::vector<int> nodes(2 * plan.doors.size());
  for (std::size_t end = 0; end < nodes.size(); ++end)
    nodes[end] = places[plan.doors[end / 2].rooms[end % 2]];
  return nodes;
}

/// Makes rooms round, caves or shaped, once everything is joined.
class Shaper {
 public:
  Shaper(Draft& draft, const ShapeSettings& settings)
      : draft_(draft),
        plan_(draft.plan()),
        settings_(settings),
        shapes_(transformed(plan_.rooms, &Room::shape)),
        doors_(plan_.rooms.size(), door_nodes(plan_)),
        markers_(plan_.rooms.size(), plan_.markers.empty() ? std::vector<int>() : marker_nodes(plan_)) {
    free_.reserve(shapes_.size());
    for (int node = 0; node < std::ssize(shapes_); ++node) {
      if (is_free(node)) free_.push_back(node);
    }
  }

  void run() {
    choose_caves(settings_.caves);
    const bool has_caves = has_item(shapes_, RoomShape::cave);
    if (has_caves) choose_tunnels();
    choose_round_rooms(settings_.round);
    build_shapes(settings_.shaped);
    for (std::size_t door = 0; has_caves && door < plan_.doors.size(); ++door) open_neck(plan_.doors[door]);
    for (int node = 0; node < std::ssize(shapes_); ++node) {
      if (shapes_[node] != RoomShape::plain && is_new(node)) reshape(node);
    }
  }

 private:
  [[nodiscard]] bool is_room(int node) const { return plan_.rooms[node].kind == RoomKind::room; }
  [[nodiscard]] bool is_new(int node) const { return may_carve(draft_, plan_.rooms[node].id); }
  [[nodiscard]] bool is_free(int node) const {
    return is_room(node) && shapes_[node] == RoomShape::plain && is_new(node);
  }

  /// Chooses the rooms nearest to one room that is far from the start, so that the caves lie together.
  void choose_caves(Chance share) {
    if (share.millionths == 0 || free_.empty()) return;
    std::vector<int> nodes = free_;
    Random random = draft_.stream("caves");
    const RoomGraph graph(plan_);
    std::vector<int> away = graph.doors_away(graph.start());
    const int one = random.pick(nodes);
    const int other = random.pick(nodes);
    away = graph.doors_away(away[one] > away[other] ? one : other);
    std::ranges::stable_sort(nodes, {}, [&](int node) { return static_cast<unsigned>(away[node]); });
    const std::int64_t count =
        (std::ssize(nodes) * share.millionths + random.below(Chance::certain)) / Chance::certain;
    for (std::int64_t i = 0; i < count; ++i) shapes_[nodes[i]] = RoomShape::cave;
  }

  /// Makes tunnels of the corridors that lead only to caves.
  void choose_tunnels() {
    std::vector<bool> built(shapes_.size());
    std::vector<int> spreading;
    for (int node = 0; node < std::ssize(shapes_); ++node) {
      built[node] = shapes_[node] != RoomShape::cave && (is_room(node) || !is_new(node));
      if (built[node]) spreading.push_back(node);
    }
    for (std::size_t i = 0; i < spreading.size(); ++i) {
      for (const int end : doors_[spreading[i]]) {
        const int next = index_of(plan_.rooms, beyond(plan_.doors[end / 2], plan_.rooms[spreading[i]].id));
        if (next >= 0 && !built[next] && !is_room(next) && shapes_[next] != RoomShape::cave)
          built[spreading.emplace_back(next)] = true;
      }
    }
    for (int node = 0; node < std::ssize(shapes_); ++node) {
      if (!built[node]) shapes_[node] = RoomShape::cave;
    }
  }

  [[nodiscard]] Rect box_of(int node) const { return bounds(plan_.rooms[node].rects); }

  /// The first of two rooms that were made as mirror images; any other room itself.
  [[nodiscard]] int elder_twin(int node) const {
    if (node == 0 || !is_room(node - 1)) return node;
    const Rect own = box_of(node);
    const Rect other = box_of(node - 1);
    return own.w == other.w && own.h == other.h && (own.x == other.x || own.y == other.y) ? node - 1 : node;
  }
  /// Twins have the same dice.
  [[nodiscard]] Random dice_of(int node, std::string_view use) const {
    return {draft_.seed(), use, plan_.rooms[elder_twin(node)].id};
  }

  [[nodiscard]] int largest_room() const {
    return std::ranges::max(free_, {}, [&](int node) { return area(plan_.rooms[node].rects); });
  }

  /// Offers boxes to `take` until it has taken a share of the rooms: those of a lower `rank` first, and else
  /// by lot. Twins are not parted.
  template <class Rank, class Take>
  void take_share(Chance share, std::string_view use, Rank rank, Take take) {
    std::vector<std::tuple<int, std::uint64_t, int>> order;
    order.reserve(free_.size());
    for (const int node : free_) {
      if (is_free(node) && is_one_rect(plan_.rooms[node].rects))
        order.emplace_back(rank(node), dice_of(node, use).next(), node);
    }
    std::ranges::sort(order);
    Random random = draft_.stream(use);
    std::int64_t left =
        (std::ssize(free_) * share.millionths + random.below(Chance::certain)) / Chance::certain;
    for (std::size_t i = 0; i < order.size() && left > 0; ++i) {
      const bool pair = i + 1 < order.size() && std::get<1>(order[i + 1]) == std::get<1>(order[i]);
      if (pair && left == 1 && random.below(2) == 0) return;
      left -= take(std::get<2>(order[i])) ? 1 : 0;
      if (pair) left -= take(std::get<2>(order[++i])) ? 1 : 0;
    }
  }

  /// Long rooms make poor ovals, and the largest room would no longer be that.
  void choose_round_rooms(Chance share) {
    if (share.millionths == 0 || free_.empty()) return;
    const auto rank = [&, largest = largest_room()](int node) {
      const Rect box = box_of(node);
      return node == largest ? 2 : 2 * std::max(box.w, box.h) > 3 * std::min(box.w, box.h) ? 1 : 0;
    };
    take_share(share, "round rooms", rank, [&](int node) {
      const bool fits = can_be_round(box_of(node), thresholds(node), draft_.passage());
      if (fits) shapes_[node] = RoomShape::round;
      return fits;
    });
  }

  /// The largest room is shaped first, and small rooms last, since they need their corners for furniture.
  void build_shapes(Chance share) {
    constexpr int small_room = 36;
    if (share.millionths == 0 || free_.empty()) return;
    const auto rank = [&, largest = largest_room()](int node) {
      return node == largest ? 0 : area(plan_.rooms[node].rects) > small_room ? 1 : 2;
    };
    take_share(share, "shaped rooms", rank, [&](int node) {
      Shape floor = built_shape(box_of(node), thresholds(node), draft_.passage(), dice_of(node, "outline"));
      if (floor.empty()) return false;
      set_floor(node, std::move(floor));
      const Room& room = plan_.rooms[node];
      draft_.report([&] { return step_at(room.rects, "Room {} is given a shape", draft_.label(room.id)); });
      return true;
    });
  }

  /// A plain door between caves becomes an opening, and a wider one where there is space.
  void open_neck(Door door) {
    const auto nodes = std::array{index_of(plan_.rooms, door.rooms[0]), index_of(plan_.rooms, door.rooms[1])};
    if (door.kind != DoorKind::door || door.one_way || index_of(draft_.pins().doors, door.id) >= 0 ||
        !std::ranges::all_of(nodes, [&](int node) { return node >= 0 && shapes_[node] == RoomShape::cave; }))
      return;
    door.kind = DoorKind::open;
    const OwnerGrid& tiles = draft_.tiles();
    const Point out = directions[side_of(plan_, door)];
    const Point along{std::abs(out.y), std::abs(out.x)};
    const auto can_take = [&](Point p, Point onward) {
      return tiles.room(p - out) == door.rooms[0] && tiles.room(p + out) == door.rooms[1] &&
             tiles.vacant(p) && tiles.vacant(p + onward) && draft_.permits(tile_rect(p));
    };
    const int span =
        is_new(nodes[0]) && is_new(nodes[1])
            ? 2 + draft_.stream(fmt::format("neck {}", door.id)).below(1 + settings_.face.openness / 30)
            : 0;
    while (door.span < span && can_take(door.at + along * door.span, along)) ++door.span;
    for (; door.span < span && can_take(door.at - along, along * -1); ++door.span) door.at = door.at - along;
    draft_.put(std::move(door));
  }

  [[nodiscard]] std::vector<Threshold> thresholds(int node) const {
    const Id room = plan_.rooms[node].id;
    return transformed(doors_[node],
                       [&](int end) { return threshold_of(plan_, plan_.doors[end / 2], room); });
  }

  /// Markers move onto the new floor.
  void set_floor(int node, Shape floor) {
    Shape free = markers_[node].empty() ? Shape() : floor;
    for (const int place : markers_[node]) {
      Marker marker = plan_.markers[place];
      marker.at = nearest_tile(free.empty() ? floor : free, marker.at);
      free = subtracted(free, {tile_rect(marker.at)});
      draft_.put(std::move(marker));
    }
    draft_.set_floor(plan_.rooms[node].id, std::move(floor));
  }

  void reshape(int node) {
    const Room& room = plan_.rooms[node];
    const bool round = shapes_[node] == RoomShape::round;
    const Rect box = bounds(room.rects);
    const std::vector<Threshold> ways_in = thresholds(node);
    Random random = draft_.stream(fmt::format("cave {}", room.id));
    Shape floor = !round                    ? carve_cave(draft_, room, ways_in, settings_.face, random)
                  : is_one_rect(room.rects) ? with_ways_in(ellipse_in(box), box, ways_in)
                                            : room.rects;
    draft_.change_room(room.id, [&](Room& carved) { carved.shape = shapes_[node]; });
    set_floor(node, std::move(floor));
    draft_.report([&] {
      return step_at(room.rects, "{} becomes {}", capitalized(draft_.mention(room.id)),
                     round           ? "round"
                     : is_room(node) ? "a cave"
                                     : "a tunnel");
    });
  }

  Draft& draft_;
  const Plan& plan_;
  const ShapeSettings& settings_;
  std::vector<int> free_;  ///< the rooms that were free at first, which the shares are of
  // By node.
  std::vector<RoomShape> shapes_;
  Buckets doors_;  ///< places in `door_nodes`
  Buckets markers_;
};

}  // namespace

bool can_be_round(Rect box, const std::vector<Threshold>& thresholds, int passage) {
  const auto [least, most] = std::minmax(box.w, box.h);
  if (least < passage + 4 || 2 * most > 5 * least) return false;
  const Shape disc = ellipse_in(box);
  return std::ranges::all_of(thresholds, [&](const Threshold& in) {
    return overlap(disc, enclosing(in.tiles, ahead(in.tiles, opposite(in.side))));
  });
}

std::vector<Param> with_shape_params(std::vector<Param> params, int shaped_percent) {
  std::vector<Param> shapes;
  add_group(
      shapes, "Rooms",
      {nudging(
           chance_param(shaped_key, "Shaped rooms",
                        "The share of rooms that have an apse, alcoves, cut corners or the form of a cross. "
                        "Caves and round rooms are chosen first.",
                        shaped_percent)),
       nudging(
           chance_param(round_key, "Round rooms",
                        "The share of rooms that are round. A room needs 5 tiles each way for that, and no "
                        "door in a corner.",
                        0)),
       nudging(chance_param(cave_key, "Cave rooms",
                            "The share of rooms that are caves. They lie together, joined by winding tunnels "
                            "with no doors.",
                            0))});
  params.insert(std::ranges::find_if(params, [](const Param& param) { return param.group != "Rooms"; }),
                shapes.begin(), shapes.end());
  return params;
}

ShapeSettings shape_settings(const Params& params) {
  return {.round = value_or(params, round_key, Chance{}),
          .caves = value_or(params, cave_key, Chance{}),
          .shaped = value_or(params, shaped_key, Chance{})};
}

Pass shapes_pass(ShapeSettings settings) {
  return {Stage::shapes, [=](Draft& draft) -> std::optional<Setback> {
            const auto awaits_shape = [&](const Room& room) {
              return room.shape != RoomShape::plain && may_carve(draft, room.id);
            };
            if (settings.round == Chance{} && settings.caves == Chance{} && settings.shaped == Chance{} &&
                std::ranges::none_of(draft.plan().rooms, awaits_shape))
              return std::nullopt;
            Shaper(draft, settings).run();
            return verify_widths(draft);
          }};
}

}  // namespace warren
