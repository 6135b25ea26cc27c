#include "authoring/edit/flows.hpp"

#include <algorithm>
#include <tuple>

#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/in_place.hpp"
#include "core/model/details.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

bool door_was_changed(const Plan& before, const Door& door) {
  const auto looks = [](const Door& each) {
    return std::tuple(each.kind, each.key, each.one_way ? each.rooms[0] : 0, each.details);
  };
  const Door* old = find_item(before.doors, door.id);
  return old != nullptr && looks(*old) != looks(door);
}

/// `from` is the door's room on the side where the edge begins. False if an edge cannot be like that.
bool carry_door(const Layout& layout, const Door& door, Id from, Flow& flow, FlowEdge& edge) {
  const Marker* key = needs_key(door.kind) ? find_item(layout.markers, door.key) : nullptr;
  const auto holds_key = [&](const FlowNode& node) {
    return key != nullptr && std::ranges::count(node.keys, key->details.name) > 0;
  };
  const auto is_chain = [&](const std::string& id) { return flow.nodes[node_index(flow, id)].rooms.max > 1; };
  const bool backward = door.one_way && door.rooms[0] != from;
  // Turning an edge round would lead it to the other end of a chain.
  if (!is_passage(door) || door.kind == DoorKind::exit ||
      (backward && (is_chain(edge.from) || is_chain(edge.to))) ||
      (needs_key(door.kind) && std::ranges::none_of(flow.nodes, holds_key)))
    return false;
  edge.kind = door.kind;
  edge.key = key != nullptr ? key->details.name : "";
  edge.one_way = door.one_way;
  edge.details = handed_on(door.details, edge.details);
  if (backward) std::swap(edge.from, edge.to);
  return true;
}

/// What the flow now holds needs no pin.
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
    pin_as_before(before, after, room.id);
    if (old->details != room.details)
      flow.nodes[node].details = handed_on(room.details, flow.nodes[node].details);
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
        // A generation puts it all on the first door of a corridor.
        if (carry_door(after, door, from, flow, edge) && id == way[0])
          std::ranges::for_each(door.rooms, [&](Id room) { pin_as_before(before, after, room); });
        break;
      }
      from = beyond(door, from);
    }
  }
}

}  // namespace

void carry_into_flow(const Layout& before, Layout& after) {
  if (!follows_a_flow(before) || !follows_a_flow(after) || before.recipe->flow != after.recipe->flow) return;
  carry_rooms(before, after);
  if (std::ranges::any_of(after.doors, [&](const Door& door) { return door_was_changed(before, door); }))
    carry_doors(before, after);
}

}  // namespace warren
