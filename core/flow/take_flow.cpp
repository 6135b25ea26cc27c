#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "core/analyze/keys.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/flow/flow.hpp"
#include "core/model/details.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

std::string unused(const std::string& wish, std::set<std::string>& taken) {
  std::string name = wish;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{} {}", wish, number);
  return name;
}

/// A corridor becomes an edge, unless that would lose something: where ways meet, it is a node.
class FlowTaker {
 public:
  explicit FlowTaker(Layout& layout)
      : layout_(layout), graph_(layout), homes_(marker_nodes(layout)), state_(graph_.size(), State::node) {
    for (int node = 0; node < graph_.size(); ++node) drop_if_stub(node);
    for (int node = 0; node < graph_.size(); ++node) {
      if (state_[node] == State::node && is_bare_corridor(node) && live_links(node).size() == 2)
        state_[node] = State::edge;
    }
  }

  Flow run() {
    while (promote_one()) {
    }
    name_nodes();
    for (int node = 0; node < graph_.size(); ++node) {
      for (const Walk& walk : walks_from(node)) add_edge(flow_, edge_of(node, walk));
    }
    tidy(flow_);
    return flow_;
  }

 private:
  enum class State { node, edge, dropped };

  struct Walk {
    int to;
    std::vector<RoomGraph::Link> links;
  };

  [[nodiscard]] bool is_bare_corridor(int node) const {
    const Room& room = layout_.rooms[node];
    bool holds_key = false;
    for (std::size_t i = 0; i < homes_.size(); ++i)
      holds_key = holds_key || (homes_[i] == node && layout_.markers[i].kind == key_marker);
    return !graph_.is_room(node) && room.role.empty() && room.details.name.empty() &&
           room.details.note.empty() && !holds_key;
  }

  [[nodiscard]] std::vector<RoomGraph::Link> live_links(int node) const {
    std::vector<RoomGraph::Link> links;
    std::ranges::copy_if(graph_.links(node), std::back_inserter(links),
                         [&](RoomGraph::Link link) { return state_[link.node] != State::dropped; });
    return links;
  }

  void drop_if_stub(int node) {
    while (state_[node] != State::dropped && is_bare_corridor(node) && live_links(node).size() <= 1) {
      state_[node] = State::dropped;
      if (const auto links = live_links(node); !links.empty()) node = links[0].node;
    }
  }

  /// To nodes that do not come before it.
  [[nodiscard]] std::vector<Walk> walks_from(int node) const {
    std::vector<Walk> walks;
    for (const RoomGraph::Link first :
         state_[node] == State::node ? live_links(node) : std::vector<RoomGraph::Link>()) {
      Walk walk{first.node, {first}};
      while (state_[walk.to] == State::edge) {
        const auto links = live_links(walk.to);
        walk.links.push_back(links[links[0].door == walk.links.back().door ? 1 : 0]);
        walk.to = walk.links.back().node;
      }
      if (walk.to >= node) walks.push_back(std::move(walk));
    }
    return walks;
  }

  [[nodiscard]] bool says_something(RoomGraph::Link link) const {
    const Door& door = layout_.doors[link.door];
    return (link.kind != DoorKind::door && link.kind != DoorKind::open) || door.one_way ||
           door.details != Details{};
  }

  /// Makes a node of a corridor that has two such doors, or that runs beside another way between its rooms.
  bool promote_one() {
    for (int node = 0; node < graph_.size(); ++node) {
      const std::vector<Walk> walks = walks_from(node);
      for (const Walk& walk : walks) {
        const bool beside = std::ranges::count(walks, walk.to, &Walk::to) > 1 && walk.to != node;
        if (walk.links.size() == 1 ||
            (!beside && std::ranges::count_if(
                            walk.links, [&](RoomGraph::Link link) { return says_something(link); }) < 2))
          continue;
        state_[walk.links[0].node] = State::node;
        return true;
      }
    }
    return false;
  }

  void name_nodes() {
    if (const auto count = std::ranges::count(state_, State::node); count > limits::flow_nodes)
      fail("The map would make a flow of {} nodes; the limit is {}.", count, limits::flow_nodes);
    std::set<std::string> ids;
    std::set<std::string> names;
    const RoomNumbers numbers(layout_);
    // In the order of the rooms' numbers, which their new rooms then get again.
    std::vector<int> order(graph_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int place) {
      return std::pair(!graph_.is_room(place), numbers[layout_.rooms[place].id]);
    });
    for (const int place : order) {
      Room& room = layout_.rooms[place];
      room.node = state_[place] == State::node
                      ? unused(room.node.empty() ? numbers.label(room.id) : room.node, ids)
                      : "";
      room.node_place = 0;
      if (room.node.empty()) continue;
      FlowNode& node = flow_.nodes.emplace_back(FlowNode{.id = room.node,
                                                         .role = room.role,
                                                         .details = handed_on(room.details),
                                                         .kind = room.kind,
                                                         .shape = room.shape});
      for (std::size_t i = 0; i < homes_.size(); ++i) {
        Marker& key = layout_.markers[i];
        if (homes_[i] != place ||
            (key.kind != key_marker && std::ranges::count(layout_.doors, key.id, &Door::key) == 0))
          continue;
        key.details.name =
            unused(key.details.name.empty() ? fmt::format("Key {}", key.id) : key.details.name, names);
        node.keys.push_back(key.details.name);
      }
    }
  }

  [[nodiscard]] FlowEdge edge_of(int from, const Walk& walk) const {
    const auto special =
        std::ranges::find_if(walk.links, [&](RoomGraph::Link link) { return says_something(link); });
    const auto shut = std::ranges::find(walk.links, DoorKind::door, &RoomGraph::Link::kind);
    const RoomGraph::Link link = special != walk.links.end() ? *special
                                 : shut != walk.links.end()  ? *shut
                                                             : walk.links[0];
    const Door& door = layout_.doors[link.door];
    const Marker* key = link.kind == DoorKind::locked ? find_item(layout_.markers, door.key) : nullptr;
    FlowEdge edge{layout_.rooms[from].node,
                  layout_.rooms[walk.to].node,
                  link.kind,
                  key != nullptr ? key->details.name : "",
                  link.only_in || link.only_out,
                  Passage::any,
                  handed_on(door.details)};
    if (link.kind == DoorKind::exit && door.rooms[1] != 0) edge.kind = DoorKind::open;
    if (link.only_in) std::swap(edge.from, edge.to);
    return edge;
  }

  Layout& layout_;
  RoomGraph graph_;
  std::vector<int> homes_;
  std::vector<State> state_;
  Flow flow_;
};

}  // namespace

Flow take_flow(Layout& layout) {
  if (count_rooms(layout) > limits::flow_nodes)
    fail("The map has {} rooms, and the limit for a flow is {}.", count_rooms(layout), limits::flow_nodes);
  return FlowTaker(layout).run();
}

}  // namespace warren
