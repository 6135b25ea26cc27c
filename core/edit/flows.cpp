#include "core/edit/flows.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/flow_places.hpp"
#include "core/edit/patterns.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/flow/join.hpp"
#include "core/flow/patterns.hpp"
#include "core/flow/unfold.hpp"
#include "core/flow/vary.hpp"
#include "core/generate/in_place.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/details.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

std::string unused_node_id(const Flow& flow) {
  if (std::ssize(flow.nodes) >= limits::flow_nodes) fail("A flow has at most {} nodes.", limits::flow_nodes);
  // The id comes after every id that is a number, since a pinned room may still name a node that was deleted.
  std::int64_t highest = std::ssize(flow.nodes);
  for (const FlowNode& node : flow.nodes) highest = std::max(highest, parse_whole(node.id).value_or(0));
  return std::to_string(highest + 1);
}

/// Puts a node midway between two others, which move apart until it fits.
void make_space(Flow& flow, int node, int from, int to) {
  const Point a = flow.nodes[from].at;
  const Point step = flow.nodes[to].at - a;
  const bool down = std::abs(step.y) * node_pitch.x >= std::abs(step.x) * node_pitch.y;
  const auto along = [&](Point p) { return down ? p.y : p.x; };
  const int sign = along(step) < 0 ? -1 : 1;
  const int lack = 2 * along(node_pitch) - std::abs(along(step));
  const Point by = (down ? Point{0, sign} : Point{sign, 0}) * std::max(0, lack);
  for (FlowNode& each : flow.nodes) {
    if (2 * sign * along(each.at - a) > std::abs(along(step))) each.at = each.at + by;
  }
  flow.nodes[node].at = a + Point{(step.x + by.x) / 2, (step.y + by.y) / 2};
}

/// The node of `after` that takes the keys of a removed node, or -1. That is the small room in its place, or
/// else the nearest node that takes no more unlocking to reach than the removed one did. A way with no lock,
/// secret or direction is best.
int home_for_keys(const Flow& before, const Flow& after, const std::string& removed) {
  if (const int small = node_index(after, stand_in_id(before, removed)); small >= 0) return small;
  const std::vector<int> waves = unlock_order(puzzle_of(before)).wave;
  const int wave = waves[node_index(before, removed)];
  std::deque<std::string> open{removed};
  std::set<std::string> seen{removed};
  for (; !open.empty(); open.pop_front()) {
    auto edges = filtered(before.edges,
                          [&](const FlowEdge& edge) { return edge.from == open[0] || edge.to == open[0]; });
    std::ranges::stable_sort(edges, {}, [](const FlowEdge& edge) { return is_special(edge); });
    for (const FlowEdge& edge : edges) {
      const std::string& next = edge.from == open[0] ? edge.to : edge.from;
      const int place = node_index(before, next);
      if (place < 0 || (wave >= 0 && (waves[place] > wave || waves[place] < 0)) || !seen.insert(next).second)
        continue;
      const int kept = node_index(after, next);
      if (kept >= 0 && after.nodes[kept].chance.millionths == Chance::certain) return kept;
      open.push_back(next);
    }
  }
  return -1;
}

void remove_key(Flow& flow, const std::string& key) {
  for (FlowNode& node : flow.nodes) {
    std::erase(node.gives, key);
    std::erase(node.may_give, key);
  }
  for (FlowEdge& edge : flow.edges) {
    if (std::erase(edge.needs, key) > 0 && edge.needs.empty() && needs_key(edge.kind))
      edge.kind = DoorKind::door;
  }
  for (const auto& [name, list] : thing_lists) std::erase(flow.*list, key);
}

bool was_never_named(const std::string& key) {
  return key.starts_with("Key ") && parse_whole(key.substr(4)).has_value();
}

bool door_was_changed(const Plan& before, const Door& door) {
  const auto looks = [](const Door& each) {
    return std::tuple(each.kind, each.needs, each.one_way ? each.rooms[0] : 0, each.shortcut, each.details);
  };
  const Door* old = find_item(before.doors, door.id);
  return old != nullptr && looks(*old) != looks(door);
}

/// A node's or an edge's details with what an edit changed on the map. The rest may be newer than the map's.
Details with_changes(Details details, const Details& old, const Details& now) {
  if (now.name != old.name) details.name = now.name;
  if (now.note != old.note) details.note = now.note;
  if (now.properties != old.properties) details.properties = now.properties;
  return details;
}

/// `from` is the door's room on the side where the edge begins. False if no edge can match the door.
bool carry_door(const Layout& layout, const Door& old, const Door& door, Id from, Flow& flow,
                FlowEdge& edge) {
  Things needs;
  for (const std::string& thing : door.needs) {
    const std::string plain = unmarked(thing, mark_of(layout));
    add_thing(needs, gives(flow, plain) ? plain : thing);
  }
  const auto is_known = [&](const std::string& thing) {
    return gives(flow, thing) || has_item(flow.brought, thing);
  };
  const auto is_chain = [&](const std::string& id) { return flow.nodes[node_index(flow, id)].rooms.max > 1; };
  const bool backward = door.one_way && door.rooms[0] != from;
  // Turning an edge round would lead it to the other end of a chain.
  if (!is_passage(door) || door.kind == DoorKind::exit ||
      (backward && (is_chain(edge.from) || is_chain(edge.to))) ||
      (is_lock(door) && (needs.empty() || !std::ranges::all_of(needs, is_known))))
    return false;
  edge.kind = door.kind;
  edge.needs = std::move(needs);
  edge.shortcut = door.shortcut;
  edge.one_way = door.one_way;
  edge.details = with_changes(edge.details, old.details, door.details);
  if (backward) std::swap(edge.from, edge.to);
  return true;
}

bool same_words(const Details& a, const Details& b) {
  return a.name == b.name && a.note == b.note;
}

/// What the flow now holds needs no pin. Writing a name or a note still pins, as on any other map.
void pin_as_before(const Layout& before, Layout& after, Id id) {
  Room& room = *find_item(after.rooms, id);
  const Room* old = find_item(before.rooms, id);
  if (old != nullptr && old->rects == room.rects && old->number == room.number) room.pinned = old->pinned;
}

void carry_rooms(const Layout& before, Layout& after) {
  Flow& flow = after.recipe->flow;
  for (const Room& room : after.rooms) {
    const Room* old = find_item(before.rooms, room.id);
    if (old == nullptr || (old->role == room.role && old->details == room.details)) continue;
    const int node = node_index(flow, room.node);
    if (node < 0 || flow.nodes[node].rooms.max > 1) continue;
    if (same_words(old->details, room.details)) pin_as_before(before, after, room.id);
    flow.nodes[node].details = with_changes(flow.nodes[node].details, old->details, room.details);
    // A flow has one start, which a room of a chain or of no node cannot take from it.
    if (old->role != room.role && old->role != role::start) {
      for (FlowNode& other : flow.nodes)
        other.role = room.role == role::start && other.role == room.role ? "" : other.role;
      flow.nodes[node].role = room.role;
    }
  }
}

void carry_doors(const Layout& before, Layout& after) {
  Flow& flow = after.recipe->flow;
  for (FlowEdge& edge : flow.edges) {
    const std::vector<Id> way = edge.kind == DoorKind::exit ? std::vector<Id>() : doors_of(after, edge);
    Id from = way.empty() ? 0 : last_room_of_node(after, edge.from)->id;
    for (const Id id : way) {
      const Door& door = *find_item(after.doors, id);
      if (door_was_changed(before, door)) {
        const Door& old = *find_item(before.doors, id);
        // A generation puts an edge's kind and details on the first door of a corridor.
        if (carry_door(after, old, door, from, flow, edge) && id == way[0] &&
            same_words(old.details, door.details))
          std::ranges::for_each(door.rooms, [&](Id room) { pin_as_before(before, after, room); });
        break;
      }
      from = beyond(door, from);
    }
  }
}

}  // namespace

int add_node(Flow& flow, Point at) {
  flow.nodes.push_back(
      {.id = unused_node_id(flow), .role = std::string(flow.nodes.empty() ? role::start : ""), .at = at});
  return static_cast<int>(flow.nodes.size()) - 1;
}

int connect_nodes(Flow& flow, int from, int to) {
  if (std::ssize(flow.edges) >= limits::flow_edges) fail("A flow has at most {} edges.", limits::flow_edges);
  if (from == to) fail("Drag to another node.");
  const FlowEdge edge{flow.nodes[from].id, flow.nodes[to].id};
  if (edge_between(flow, edge.from, edge.to) < 0) flow.edges.push_back(edge);
  return edge_between(flow, edge.from, edge.to);
}

void insert_node(Flow& flow, int node, int edge) {
  const FlowEdge whole = flow.edges[edge];
  const std::string id = flow.nodes[node].id;
  flow.edges.erase(flow.edges.begin() + edge);
  make_space(flow, node, node_index(flow, whole.from), node_index(flow, whole.to));
  const int first = edge_between(flow, whole.from, id);
  const bool leads_back = first >= 0 && flow.edges[first].one_way && flow.edges[first].from == id;
  const bool on_second = first >= 0 && (leads_back || edge_between(flow, id, whole.to) < 0);
  FlowEdge door = whole;
  (on_second ? door.from : door.to) = id;
  add_edges(flow, {door});
  if (!on_second && edge_between(flow, id, whole.to) < 0) {
    // An alternative is one among the edges that end at its node.
    const int half = edge_between(flow, whole.from, id);
    const bool alternative = half >= 0 && std::exchange(flow.edges[half].odds.alternative, false);
    add_edges(flow, {{.from = id, .to = whole.to, .odds = {.alternative = alternative}}});
  }
  move_clear(flow, {node}, NodePlace::pointed_at);
}

std::string remove_from_flow(Flow& flow, const FlowSelection& items, KeysOfRemoved keys) {
  for (const int edge : std::views::reverse(items.edges)) flow.edges.erase(flow.edges.begin() + edge);
  const Flow before = flow;
  const auto ids = transformed(items.nodes, [&](int node) { return flow.nodes[node].id; });
  const std::vector<std::string> small_rooms = take_out(flow, ids);
  std::vector<std::string> sentences;
  if (!small_rooms.empty()) {
    if (const FlowNode& node = before.nodes[items.nodes[0]];
        ids.size() == 1 && node.kind == RoomKind::corridor && node.role.empty() && node.details == Details{})
      fail("One edge cannot take the place of this small room's two. Change or delete one of them first.");
    sentences.push_back(fmt::format("One door cannot hold all that two edges had, so {} between them.",
                                    small_rooms.size() == 1 ? "a small room stays" : "small rooms stay"));
  }
  for (const int node : keys == KeysOfRemoved::stay ? items.nodes : std::vector<int>()) {
    Things held = before.nodes[node].gives;
    append_all(held, filtered(before.nodes[node].may_give,
                              [&](const std::string& key) { return !gives(flow, key); }));
    for (const std::string& key : held) {
      if (!needs(flow, key) || (gives(flow, key) && !has_item(flow.used_up, key))) continue;
      const int home = home_for_keys(before, flow, before.nodes[node].id);
      if (home < 0) continue;
      flow.nodes[home].gives.push_back(key);
      sentences.push_back(fmt::format("A lock needs the key {}, which now lies in {}.", in_quotes(key),
                                      in_quotes(node_title(flow.nodes[home]))));
    }
  }
  return joined(sentences, " ");
}

Flow copy_of(const Flow& flow, const FlowSelection& items) {
  Flow copy{transformed(items.nodes, [&](int node) { return flow.nodes[node]; })};
  copy.edges = filtered(flow.edges, [&](const FlowEdge& edge) {
    return node_index(copy, edge.from) >= 0 && node_index(copy, edge.to) >= 0;
  });
  if (has_choices(copy)) copy.patterns = flow.patterns;
  for (const auto& [name, list] : thing_lists)
    copy.*list = filtered(flow.*list,
                          [&](const std::string& thing) { return gives(copy, thing) || needs(copy, thing); });
  return copy;
}

FlowSelection paste_into(Flow& flow, const Flow& items, Point at) {
  if (items.nodes.empty()) fail("The clipboard holds no nodes.");
  Rect box;
  for (const FlowNode& node : items.nodes) box = enclosing(box, tile_rect(node.at));
  std::map<std::string, std::string> ids;
  std::map<std::string, std::string> keys;
  FlowSelection pasted;
  for (FlowNode node : items.nodes) {
    node.id = ids[node.id] = unused_node_id(flow);
    node.at = node.at + at - middle(box);
    if (node.role == role::start && std::ranges::count(flow.nodes, role::start, &FlowNode::role) > 0)
      node.role.clear();
    pasted.nodes.push_back(static_cast<int>(flow.nodes.size()));
    FlowNode& added = flow.nodes.emplace_back(node);
    added.gives = added.may_give = {};
    for (const auto list : {&FlowNode::gives, &FlowNode::may_give}) {
      for (const std::string& key : node.*list) {
        const bool taken = gives(flow, key) && !has_item(items.used_up, key);
        (added.*list).push_back(keys.try_emplace(key, taken ? unused_key_name(flow) : key).first->second);
      }
    }
    std::ranges::sort(added.may_give);
  }
  for (FlowEdge edge : items.edges) {
    edge.from = ids[edge.from];
    edge.to = ids[edge.to];
    for (std::string& thing : edge.needs) thing = keys.try_emplace(thing, thing).first->second;
    std::ranges::sort(edge.needs);
    add_edges(flow, {edge});
  }
  for (const auto& [name, list] : thing_lists) {
    for (const std::string& thing : items.*list)
      set_listed(flow.*list, keys.try_emplace(thing, thing).first->second);
  }
  for (const Flow& pattern : items.patterns) {
    if (pattern_named(flow.patterns, pattern.name) == nullptr) put_pattern(flow.patterns, pattern, {});
  }
  return pasted;
}

std::string unused_key_name(const Flow& flow, std::string_view noun) {
  for (int number = 1;; ++number) {
    if (std::string name = fmt::format("{} {}", noun, number); !gives(flow, name)) return name;
  }
}

void change_gift(Flow& flow, int node, std::size_t place, const std::string& name) {
  std::vector<std::string>& held = flow.nodes[node].gives;
  const std::string old = std::exchange(held[place], "");
  const bool was_the_only_one = !gives(flow, old);
  const bool is_new = !gives(flow, name);
  held[place] = old;
  if (name.empty() && was_the_only_one) return remove_key(flow, old);
  if (was_the_only_one && old != name) rename_key(flow, old, name);
  held[place] = name;
  std::erase(held, "");
  if (is_new && lowercase(name).starts_with(lowercase(small_key))) set_listed(flow.used_up, name);
}

void set_edge_kind(Flow& flow, int edge, DoorKind kind) {
  FlowEdge& changed = flow.edges[edge];
  if (std::exchange(changed.kind, kind) == kind) return;
  for (const std::string& old : std::exchange(changed.needs, {})) {
    if (was_never_named(old) && !needs(flow, old)) remove_key(flow, old);
  }
  changed.secret = false;
  if (!passable(kind) || (kind == DoorKind::exit && changed.shortcut))
    changed.one_way = changed.shortcut = false;
  if (!needs_key(kind)) return;
  Things spare;
  for (const FlowNode& node : flow.nodes) append_all(spare, node.gives);
  for (const FlowEdge& other : flow.edges) {
    for (const std::string& thing : other.needs) remove_thing(spare, thing);
  }
  changed.needs = {spare.empty() ? unused_key_name(flow) : spare[0]};
  if (!spare.empty()) return;
  move_key(flow, changed.needs[0], node_index(flow, changed.from));
  if (!is_playable(flow)) move_key(flow, changed.needs[0], node_index(flow, changed.to));
}

void move_key(Flow& flow, const std::string& key, int node) {
  for (FlowNode& each : flow.nodes) {
    std::erase(each.gives, key);
    std::erase(each.may_give, key);
  }
  flow.nodes[node].gives.push_back(key);
}

void carry_into_flow(const Layout& before, Layout& after) {
  if (!follows_a_flow(before) || !follows_a_flow(after) || before.recipe->flow != after.recipe->flow) return;
  carry_rooms(before, after);
  if (std::ranges::any_of(after.doors, [&](const Door& door) { return door_was_changed(before, door); }))
    carry_doors(before, after);
}

}  // namespace warren
