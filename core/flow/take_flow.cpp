#include "core/flow/take_flow.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/disjoint_sets.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/join.hpp"
#include "core/flow/vary.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/details.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

std::string unused(const std::string& wish, std::set<std::string>& taken) {
  std::string name = wish;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{} {}", wish, number);
  return name;
}

bool is_key(const Marker& marker) {
  return marker.kind == key_marker || !marker.gives.empty();
}

/// Bars between two rooms.
bool is_window(const Door& door) {
  return door.kind == DoorKind::barred && door.rooms[1] != 0;
}

/// Stairs that are linked to no others.
bool leads_outside(const Door& door) {
  return door.kind == DoorKind::exit && door.rooms[1] == 0 && door.to.door == 0;
}

bool is_way_in(const Plan& plan, const Door& door) {
  return leads_outside(door) && door.flight != Flight::down &&
         (door.flight == Flight::up || find_item(plan.rooms, door.rooms[0])->role == role::start);
}

/// Restates what a flow cannot hold. A room with no role and with stairs out becomes an exit. Bars that are
/// the only way to some rooms become a barred door, which a player can open.
Layout in_terms_of_a_flow(Layout map) {
  const std::vector<int> part = RoomGraph(map).parts();
  DisjointSets joined(map.rooms.size());
  const auto part_of = [&](Id room) { return part[index_of(map.rooms, room)]; };
  for (Door& door : map.doors) {
    Room& room = *find_item(map.rooms, door.rooms[0]);
    if (leads_outside(door) && door.flight == Flight::none && room.role.empty()) room.role = role::exit;
    if (door.kind != DoorKind::barred || door.rooms[1] == 0 ||
        !joined.join(part_of(door.rooms[0]), part_of(door.rooms[1])))
      continue;
    door.kind = DoorKind::barred_door;
  }
  return map;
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
      for (const Walk& walk : walks_from(node)) add_other_way(flow_, edge_of(node, walk));
    }
    add_bars();
    for (const std::string& thing : layout_.used_up) set_listed(flow_.used_up, name_in_flow(thing));
    for (const std::string& thing : mark_of(layout_).empty() ? Things() : lacking_)
      set_listed(flow_.brought, thing);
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
      holds_key = holds_key || (homes_[i] == node && is_key(layout_.markers[i]));
    const auto has_bars = [&](const Door& door) { return is_window(door) && touches(door, room.id); };
    return !graph_.is_room(node) && room.role.empty() && handed_on(room.details) == Details{} && !holds_key &&
           std::ranges::none_of(layout_.doors, has_bars);
  }

  [[nodiscard]] std::vector<RoomGraph::Link> live_links(int node) const {
    return filtered(graph_.links(node),
                    [&](RoomGraph::Link link) { return state_[link.node] != State::dropped; });
  }

  void drop_if_stub(int node) {
    while (state_[node] != State::dropped && is_bare_corridor(node) && live_links(node).size() <= 1) {
      const auto links = live_links(node);
      if (!links.empty() && says_something(links[0])) return;
      state_[node] = State::dropped;
      if (!links.empty()) node = links[0].node;
    }
  }

  /// The walks from a node to itself and to later nodes.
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

  /// Makes a node of a corridor that has two such doors, or one and leads back to its room, or that runs
  /// beside another way between its rooms.
  bool promote_one() {
    for (int node = 0; node < graph_.size(); ++node) {
      const std::vector<Walk> walks = walks_from(node);
      for (const Walk& walk : walks) {
        const bool beside = std::ranges::count(walks, walk.to, &Walk::to) > 1 && walk.to != node;
        const auto special =
            std::ranges::count_if(walk.links, [&](auto link) { return says_something(link); });
        if (walk.links.size() == 1 || (!beside && special < (walk.to == node ? 1 : 2))) continue;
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
    const RoomNumbers numbers(layout_);
    // In the order of the rooms' numbers, which their new rooms then get again.
    std::vector<int> order(graph_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int place) {
      return std::pair(!graph_.is_room(place), numbers[layout_.rooms[place].id]);
    });
    for (const int place : order) {
      Room& room = layout_.rooms[place];
      const FlowNode* earlier =
          first_where(earlier_.nodes, [&](const FlowNode& old) { return old.id == room.node; });
      room.node = state_[place] == State::node
                      ? unused(room.node.empty() ? numbers.label(room.id) : room.node, ids)
                      : "";
      room.node_place = 0;
      if (room.node.empty()) continue;
      FlowNode& node = flow_.nodes.emplace_back(FlowNode{.id = room.node,
                                                         .role = room.role,
                                                         .details = handed_on(room.details),
                                                         .kind = room.kind,
                                                         .shape = room.shape,
                                                         .intensity = room.intensity});
      // A mission has sized its special rooms for what they are.
      if (const Rect box = bounds(room.rects);
          room.intensity && room.made_from.empty() && (!room.role.empty() || !room.details.name.empty())) {
        node.width = {std::max(1, box.w - 2), std::min(box.w + 2, limits::flow_room_side)};
        node.height = {std::max(1, box.h - 2), std::min(box.h + 2, limits::flow_room_side)};
      }
      if (earlier != nullptr)
        std::tie(node.width, node.height, node.templates) =
            std::tie(earlier->width, earlier->height, earlier->templates);
      for (std::size_t i = 0; i < homes_.size(); ++i) {
        if (homes_[i] == place && is_key(layout_.markers[i])) add_thing_of(layout_.markers[i], node);
      }
    }
  }

  /// The floor's mark is left off, since each generation puts it on again.
  [[nodiscard]] std::string name_in_flow(const std::string& thing) const {
    return has_item(lacking_, thing) ? thing : unmarked(thing, mark_of(layout_));
  }

  void add_thing_of(Marker& marker, FlowNode& node) {
    if (marker.gives.empty()) marker.gives = key_names_.next();
    const std::string& name = node.gives.emplace_back(name_in_flow(marker.gives));
    if (marker.kind == item_marker) set_listed(flow_.items, name);
    if (marker.kind == lever_marker) set_listed(flow_.levers, name);
  }

  void add_bars() {
    for (const Door& door : layout_.doors) {
      if (!is_window(door)) continue;
      const std::string& from = find_item(layout_.rooms, door.rooms[0])->node;
      const std::string& to = find_item(layout_.rooms, door.rooms[1])->node;
      if (edge_between(flow_, from, to) < 0)
        flow_.edges.push_back(
            {.from = from, .to = to, .kind = door.kind, .details = handed_on(door.details)});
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
    const Door* far = other_end(layout_, door);
    FlowEdge edge{layout_.rooms[from].node,
                  layout_.rooms[walk.to].node,
                  door.kind,
                  {},
                  link.only_in || link.only_out,
                  Passage::any,
                  handed_on(door.details),
                  door.shortcut,
                  far != nullptr && hides(link.kind)};
    for (const std::string& thing : (door.needs.empty() && far != nullptr ? *far : door).needs)
      add_thing(edge.needs, name_in_flow(thing));
    if (door.kind == DoorKind::exit && door.rooms[1] != 0) edge.kind = DoorKind::open;
    if (link.only_in) std::swap(edge.from, edge.to);
    if (const int earlier = edge_between(earlier_, edge.from, edge.to); earlier >= 0)
      edge.passage = earlier_.edges[earlier].passage;
    return edge;
  }

  Layout& layout_;
  RoomGraph graph_;
  std::vector<int> homes_;
  std::vector<State> state_;
  Flow earlier_ = layout_.recipe ? layout_.recipe->flow : Flow{};
  Things lacking_ = things_lacking(layout_.doors, layout_);
  KeyNames key_names_{layout_, ""};
  Flow flow_;
};

}  // namespace

Flow take_flow(Layout& layout) {
  if (count_rooms(layout) > limits::flow_nodes)
    fail("The map has {} rooms, and the limit for a flow is {}.", count_rooms(layout), limits::flow_nodes);
  Layout map = in_terms_of_a_flow(layout);
  Flow flow = FlowTaker(map).run();
  layout.rooms = std::move(map.rooms);
  layout.markers = std::move(map.markers);
  return flow;
}

bool has_way_in(const Plan& plan) {
  return std::ranges::any_of(plan.doors, [&](const Door& door) { return is_way_in(plan, door); });
}

std::string lost_in_flow(const Layout& layout) {
  const Layout map = in_terms_of_a_flow(layout);
  std::vector<std::string> lost;
  const auto add = [&](std::string_view part, std::ptrdiff_t count, std::string_view noun) {
    if (count > 0) lost.push_back(std::string(part) + counted(count, noun));
  };
  const auto markers = [&](auto test) { return std::ranges::count_if(map.markers, test); };
  // The contents table scatters its markers again.
  add("", markers([&](const Marker& marker) { return !is_key(marker) && marker.rule.empty(); }), "marker");
  add("the note, kind or properties of ", markers([&](const Marker& key) {
        return is_key(key) &&
               (!gives_by_kind(key.kind) || handed_on(key.details) != Details{key.details.name});
      }),
      "key");
  const auto barred = [](const Plan& plan) {
    return std::ranges::count(plan.doors, DoorKind::barred, &Door::kind);
  };
  add("", barred(map) - std::ranges::count_if(map.doors, is_window), "barred opening");
  add("", std::ranges::count(map.doors, DoorKind::sealed, &Door::kind), "sealed door");

  int stairs = 0;
  int described = 0;
  std::set<Id> with_stairs;
  for (const Door& door : map.doors) {
    if (door.kind != DoorKind::exit || door.rooms[1] != 0 || other_end(map, door) != nullptr) continue;
    const bool held = is_way_in(map, door) ||
                      (leads_outside(door) && find_item(map.rooms, door.rooms[0])->role == role::exit);
    if (door.flight == Flight::none && !(held && with_stairs.insert(door.rooms[0]).second)) {
      ++stairs;
    } else if (!door.details.name.empty() || !door.details.note.empty()) {
      ++described;
    }
  }
  add("", stairs, "further staircase");
  add("the name or note of ", described, "staircase");

  std::vector<std::string> sentences;
  if (!lost.empty())
    sentences.push_back(
        fmt::format("A flow cannot hold these, which stay only in pinned rooms: {}.", joined(lost, "; ")));
  if (const auto opened = barred(layout) - barred(map); opened > 0)
    sentences.push_back(
        fmt::format("Bars were the only way to some rooms, and became {}.", counted(opened, "barred door")));
  const auto varies = [](const FlowNode& node) {
    return node.rooms.max > 1 || node.chance.millionths < Chance::certain;
  };
  if (layout.recipe &&
      (std::ranges::any_of(layout.recipe->flow.nodes, varies) || has_choices(layout.recipe->flow)))
    sentences.emplace_back(
        "The chains and chances of the map's earlier flow are now fixed as this seed had them.");
  return joined(sentences, " ");
}

}  // namespace warren
