#include <algorithm>
#include <limits>
#include <map>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/join.hpp"
#include "core/flow/patterns.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/generators/flow/flow_layout.hpp"
#include "core/generate/generators/mission/grow_mission.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// A mission has one node with each of these roles, so a kept room with one has to stand for that.
bool is_of_the_frame(std::string_view role) {
  return role == role::start || role == role::boss || role == role::exit;
}

/// A lasting thing of this floor that lies in a kept room, and has lost its lock with the last mission.
struct LooseThing {
  std::string_view kind;  ///< of its marker; empty if the room has no such thing
  std::string name;       ///< as a flow would call it, which adds the floor's mark to all but items
};

LooseThing loose_thing_in(const Room& room, const Pins& kept, std::string_view mark) {
  const Marker* found = first_where(kept.markers, [&](const Marker& marker) {
    const std::string& thing = marker.gives;
    return !thing.empty() && contains(room.rects, marker.at) && has_mark(thing, mark) &&
           !has_item(kept.used_up, thing) &&
           lowercase(thing).find(lowercase(seal_half)) == std::string::npos &&
           std::ranges::none_of(kept.doors, [&](const Door& door) { return has_item(door.needs, thing); });
  });
  if (found == nullptr) return {};
  return {found->kind, found->kind == item_marker ? found->gives : unmarked(found->gives, mark)};
}

std::ptrdiff_t times_given(const Flow& flow, const std::string& thing) {
  return std::ranges::count_if(flow.nodes, [&](const FlowNode& node) { return has_item(node.gives, thing); });
}

/// Whether a kept thing can take the place of all that a node gives, and so open the same locks.
bool can_stand_in(const LooseThing& thing, const Flow& flow, const FlowNode& node) {
  if (node.gives.size() != 1) return false;
  const std::string& own = node.gives[0];
  return kind_of_thing(flow, own) == thing.kind && !has_item(flow.used_up, own) &&
         times_given(flow, own) == 1 &&
         (own == thing.name || (times_given(flow, thing.name) == 0 && node.details.name != warden_name));
}

class Casting {
 public:
  Casting(const Flow& flow, const Pins& kept, Random& random) : flow_(flow), kept_(kept), random_(random) {
    const auto ends = transformed(flow.edges, [&](const FlowEdge& edge) {
      return packing::Edge(node_index(flow, edge.from), node_index(flow, edge.to));
    });
    graph_ = packing::graph_of(static_cast<int>(flow.nodes.size()), ends);
  }

  /// False if no node suits the room.
  bool cast(const Room& room, const LooseThing& thing) {
    int best = -1;
    int least = std::numeric_limits<int>::max();
    for (int node = 0; node < std::ssize(flow_.nodes); ++node) {
      const std::optional<int> cost = parts.contains(node) ? std::nullopt : cost_of(room, thing, node);
      if (!cost || *cost >= least) continue;
      best = node;
      least = *cost;
    }
    if (best >= 0) parts[best] = {&room, packing::edges_away(graph_, best)};
    return best >= 0;
  }

  struct Part {
    const Room* room;
    std::vector<int> away;  ///< edges from its node to each other
  };
  std::map<int, Part> parts;  ///< by node

 private:
  /// In tiles of corridor, roughly. Nothing if the room cannot stand for the node.
  std::optional<int> cost_of(const Room& room, const LooseThing& thing, int node) {
    constexpr int tiles_an_edge = 8;
    const FlowNode& own = flow_.nodes[node];
    if (is_of_the_frame(room.role) || is_of_the_frame(own.role))
      return own.role == room.role ? std::optional(0) : std::nullopt;
    if ((own.role == role::secret) != stays_hidden(kept_, room)) return std::nullopt;
    const auto doors = static_cast<int>(graph_[node].size());
    const PinAccess* access = access_to(kept_, room.id);
    if (access != nullptr && !access->spots.empty() && doors > std::ssize(access->spots)) return std::nullopt;
    const Rect box = bounds(room.rects);
    const bool is_prize = room.role == role::treasure || room.role == role::shop || room.role == role::secret;
    // A key that is laid in a pinned room stays there through all later rerolls.
    const int for_things = can_stand_in(thing, flow_, own) ? -60 : own.gives.empty() ? 0 : 100;
    int cost = random_.below(6) + (own.role == room.role ? 0 : 30) + for_things +
               (is_prize ? 20 * (doors - 1) : 0) + (doors > (box.w + box.h) / 4 ? 20 : 0);
    for (const auto& [other, part] : parts) {
      std::vector<Id> way = doors_between(kept_, part.room->id, room.id);
      // A kept one-way door comes on top of the mission's ways, so that there is a way back.
      if (std::ranges::any_of(way, [&](Id id) { return find_item(kept_.doors, id)->one_way; })) way.clear();
      if (!way.empty() && !is_like_its_edge(way, other, node)) return std::nullopt;
      const int spare =
          tiles_an_edge * part.away[node] - manhattan(middle(box), middle(bounds(part.room->rects)));
      // A way can wind, but only a corridor stretches it.
      if (way.empty()) cost += spare < 0 ? -3 * spare : spare / 3;
    }
    return cost;
  }

  /// Whether the kept doors between two rooms can be the edge between two nodes.
  [[nodiscard]] bool is_like_its_edge(const std::vector<Id>& way, int a, int b) const {
    const int edge = edge_between(flow_, flow_.nodes[a].id, flow_.nodes[b].id);
    if (edge < 0) return false;
    const bool locked = std::ranges::any_of(way, [&](Id id) { return is_lock(*find_item(kept_.doors, id)); });
    return is_lock(flow_.edges[edge]) ? locked : !is_special(flow_.edges[edge]);
  }

  const Flow& flow_;
  const Pins& kept_;
  Random& random_;
  packing::Graph graph_;
};

}  // namespace

unsigned obstacles_awaited(const Pins& kept, std::string_view mark) {
  unsigned obstacles = 0;
  for (const Room& room : kept.rooms) obstacles |= obstacle_opened_by(loose_thing_in(room, kept, mark).kind);
  return obstacles;
}

int cast_kept_rooms(Flow& flow, const Pins& kept, std::string_view mark, bool only_frame, Random& random) {
  std::vector<Room> rooms =
      filtered(kept.rooms, [](const Room& room) { return room.kind == RoomKind::room; });
  std::ranges::stable_partition(rooms, [](const Room& room) { return is_of_the_frame(room.role); });
  Casting casting(flow, kept, random);
  int left_over = 0;
  for (const Room& room : rooms) {
    const bool may_stand = !only_frame || is_of_the_frame(room.role);
    left_over += may_stand && casting.cast(room, loose_thing_in(room, kept, mark)) ? 0 : 1;
  }
  for (const auto& [node, part] : casting.parts) {
    const LooseThing thing = loose_thing_in(*part.room, kept, mark);
    if (can_stand_in(thing, flow, flow.nodes[node]))
      rename_key(flow, std::string(flow.nodes[node].gives[0]), thing.name);
    const std::string id = node_id_for_kept(part.room->id);
    const std::string old = std::exchange(flow.nodes[node].id, id);
    for (FlowEdge& edge : flow.edges) {
      if (edge.from == old || edge.to == old) (edge.from == old ? edge.from : edge.to) = id;
    }
  }
  return left_over;
}

}  // namespace warren
