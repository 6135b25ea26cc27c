// Another flow for a map that has been laid out.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/flow/flow_layout.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/routing/route.hpp"

namespace warren {
namespace {

using Places = std::set<int>;  ///< in the lists of an unfolded flow

/// Some nodes of a flow, in a given order, and some edges among them.
Unfolded part_of(const Unfolded& flow, const std::vector<int>& nodes, const std::vector<int>& edges) {
  Unfolded part{.things = flow.things};
  std::map<int, int> place;
  for (const int node : nodes) {
    place[node] = static_cast<int>(part.nodes.size());
    part.nodes.push_back(flow.nodes[node]);
    part.places.push_back(flow.places[node]);
  }
  for (const int edge : edges) {
    part.edges.push_back(flow.edges[edge]);
    part.ends.emplace_back(place[flow.ends[edge].first], place[flow.ends[edge].second]);
  }
  return part;
}

/// Whether no wall of a room has earth enough behind it for a door and a tile of floor.
bool is_walled_in(const OwnerGrid& tiles, const Room& room) {
  const Rect box = bounds(room.rects);
  for (int side = 0; side < 4; ++side) {
    const auto blocked = [&](Point p) {
      return !tiles.vacant(with_side_walls(ahead(tile_rect(p), side, 3), side));
    };
    if (!all_tiles(edge(box, side), blocked)) return false;
  }
  return true;
}

class FlowChange {
 public:
  explicit FlowChange(Nudge& nudge)
      : nudge_(nudge),
        recipe_(nudge.context().recipe),
        before_(unfold(nudge.old_flow(), nudge.seed(), recipe_.keep, recipe_.place.mark)),
        after_(unfold(recipe_.flow, nudge.seed(), recipe_.keep, recipe_.place.mark)),
        edges_at_(after_.nodes.size()) {
    for (int edge = 0; edge < std::ssize(after_.edges); ++edge) {
      edges_at_[after_.ends[edge].first].push_back(edge);
      edges_at_[after_.ends[edge].second].push_back(edge);
    }
  }

  bool run() {
    keep_what_is_common();
    while (!unlaid_.empty()) {
      if (!lay_next_part()) return false;
    }
    finish();
    return true;
  }

 private:
  [[nodiscard]] const Room* room_of(int node) const { return room_of_node(nudge_.map(), after_, node); }
  [[nodiscard]] int other_end(int edge, int node) const {
    return after_.ends[edge].first + after_.ends[edge].second - node;
  }

  /// Removes what the new flow lacks, and gives the rest its new roles, names, locks and keys. A room or way
  /// that the designer has deleted is common to both flows, and so is not laid again.
  void keep_what_is_common() {
    std::map<std::pair<std::string, int>, int> unmatched;
    for (int node = 0; node < std::ssize(after_.nodes); ++node)
      unmatched[{after_.nodes[node].id, after_.places[node]}] = node;
    std::vector<int> match(before_.nodes.size(), -1);
    std::array<std::vector<int>, 2> nodes;  // the common ones, before and after
    std::vector<Id> rooms;
    for (int node = 0; node < std::ssize(match); ++node) {
      const Room* room = room_of_node(nudge_.map(), before_, node);
      const bool pinned = room != nullptr && room->pinned;
      const auto found = unmatched.find({before_.nodes[node].id, before_.places[node]});
      if (found == unmatched.end() ||
          !(pinned ||
            same_ground(before_.nodes[node], after_.nodes[found->second], !recipe_.templates.empty()))) {
        if (room != nullptr && !pinned) rooms.push_back(room->id);
        continue;
      }
      nodes[0].push_back(node);
      nodes[1].push_back(match[node] = found->second);
      unmatched.erase(found);
    }
    for (const auto& [key, node] : unmatched) unplaced_.insert(node);
    for (int edge = 0; edge < std::ssize(after_.edges); ++edge) unlaid_.insert(edge);

    std::array<std::vector<int>, 2> edges;
    std::vector<Id> doors;
    for (int edge = 0; edge < std::ssize(before_.edges); ++edge) {
      const auto [a, b] = before_.ends[edge];
      const int* same = match[a] < 0 ? nullptr
                                     : first_where(
                                           edges_at_[match[a]],
                                           [&, a = a, b = b](int other) {
                                             return unlaid_.contains(other) &&
                                                    other_end(other, match[a]) == match[b] &&
                                                    same_ground(before_.edges[edge], after_.edges[other]);
                                           });
      if (same == nullptr) {
        append_all(doors, way_of(before_, edge));
        continue;
      }
      edges[0].push_back(edge);
      edges[1].push_back(*same);
      unlaid_.erase(*same);
    }
    Plan plan = without(rooms, doors);
    apply_flow(plan, part_of(before_, nodes[0], edges[0]), part_of(after_, nodes[1], edges[1]), {},
               nudge_.context().passage);
    nudge_.set_map(std::move(plan));
  }

  /// The doors of an edge, with both ends of stairs.
  [[nodiscard]] std::vector<Id> way_of(const Unfolded& flow, int edge) const {
    const Plan& map = nudge_.map();
    const Room* a = room_of_node(map, flow, flow.ends[edge].first);
    const Room* b = room_of_node(map, flow, flow.ends[edge].second);
    std::vector<Id> doors =
        a != nullptr && b != nullptr ? doors_between(map, a->id, b->id) : std::vector<Id>();
    for (const Id id : std::vector(doors)) {
      if (const Door* far = warren::other_end(map, *find_item(map.doors, id))) doors.push_back(far->id);
    }
    return doors;
  }

  [[nodiscard]] Plan without(std::vector<Id> rooms, std::vector<Id> doors) const {
    std::ranges::sort(rooms);
    std::ranges::sort(doors);
    Plan plan = nudge_.map();
    remove_parts(plan, rooms, doors);
    // A key stays though its lock's door has gone, since that door may only be laid anew.
    for (const Marker& marker : nudge_.map().markers) {
      if (!marker.gives.empty() && room_at(plan, marker.at) != nullptr) put_item(plan.markers, marker);
    }
    return plan;
  }

  /// The nodes that the edges without a way tie to some nodes, with those nodes.
  [[nodiscard]] Places tied_to(Places nodes) const {
    for (std::vector<int> next(nodes.begin(), nodes.end()); !next.empty();) {
      const int node = next.back();
      next.pop_back();
      for (const int edge : edges_at_[node]) {
        const int other = other_end(edge, node);
        const bool deleted = !unplaced_.contains(other) && room_of(other) == nullptr;
        if (unlaid_.contains(edge) && !deleted && nodes.insert(other).second) next.push_back(other);
      }
    }
    return nodes;
  }

  /// Lays out the nodes and edges that hang together with the first edge that has no way yet.
  bool lay_next_part() {
    const auto [a, b] = after_.ends[*unlaid_.begin()];
    for (const int end : {a, b}) {
      // An edge to a room that the designer has deleted brings that room back.
      if (room_of(end) == nullptr) unplaced_.insert(end);
    }
    const Places part = tied_to({a, b});
    if (try_to_lay(part, {})) return true;
    for (const Places& moved : ways_to_make_space(part)) {
      if (try_to_lay(part, moved)) return true;
    }
    return false;
  }

  /// Ever larger sets of placed nodes that might move: a room in the way, and then rings around the part.
  [[nodiscard]] std::vector<Places> ways_to_make_space(const Places& part) const {
    constexpr std::size_t single_rooms = 4;
    constexpr int rings = 3;
    const auto may_move = [&](int node) { return room_of(node) != nullptr && !room_of(node)->pinned; };
    Rect anchors;
    for (const int node : part)
      anchors = enclosing(anchors, room_of(node) != nullptr ? bounds(room_of(node)->rects) : Rect{});
    std::vector<Places> choices;
    for (int node = 0; node < std::ssize(after_.nodes) && choices.size() < single_rooms; ++node) {
      if (may_move(node) && edges_at_[node].size() == 1 &&
          (part.contains(node) || overlap(room_of(node)->rects, inflated(anchors, 2))))
        choices.push_back({node});
    }
    Places ring = part;
    for (int i = 0; i < rings; ++i) {
      const std::vector<int> movable = filtered(ring, may_move);
      if (const Places moved(movable.begin(), movable.end()); !moved.empty() && !has_item(choices, moved))
        choices.push_back(moved);
      for (const int node : Places(ring)) {
        for (const int edge : edges_at_[node]) ring.insert(other_end(edge, node));
      }
    }
    return choices;
  }

  /// Lays out a part, together with some nodes that have rooms and are to move. A failure changes nothing.
  bool try_to_lay(Places part, const Places& moved) {
    const Plan had = nudge_.map();
    const auto [unplaced, unlaid] = std::pair(unplaced_, unlaid_);
    std::vector<Id> rooms;
    for (const int node : moved) {
      for (const int edge : edges_at_[node]) {
        if (!way_of(after_, edge).empty()) unlaid_.insert(edge);
      }
      rooms.push_back(room_of(node)->id);
      unplaced_.insert(node);
      part.insert(node);
    }
    std::vector<Id> doors;
    for (const int edge : moved.empty() ? Places() : unlaid_) append_all(doors, way_of(after_, edge));
    if (!moved.empty()) nudge_.set_map(without(rooms, doors));
    for (Places waiting = tied_to(std::move(part)); !waiting.empty();) {
      const Places piece = tied_to({*waiting.begin()});
      for (const int node : piece) waiting.erase(node);
      if (lay_piece(piece)) continue;
      nudge_.set_map(had);
      unplaced_ = unplaced;
      unlaid_ = unlaid;
      return false;
    }
    moved_ += static_cast<int>(moved.size());
    return true;
  }

  bool lay_piece(const Places& nodes) {
    const std::vector<int> edges = filtered(unlaid_, [&](int edge) {
      return nodes.contains(after_.ends[edge].first) && nodes.contains(after_.ends[edge].second);
    });
    if (std::ranges::none_of(nodes, [&](int node) { return room_of(node) != nullptr; })) return false;
    // Packing would take long to find this out.
    const OwnerGrid tiles(nudge_.map());
    for (const int edge : edges) {
      const Room* a = room_of(after_.ends[edge].first);
      const Room* b = room_of(after_.ends[edge].second);
      if ((a == nullptr) != (b == nullptr) && is_walled_in(tiles, a != nullptr ? *a : *b)) return false;
    }
    const Unfolded piece = part_of(after_, {nodes.begin(), nodes.end()}, edges);
    nudge_.hold_all();
    std::optional<Plan> laid = routed(piece);
    if (!laid) laid = packed(piece);
    if (!laid) return false;
    nudge_.set_map(std::move(*laid));
    for (const int node : nodes) unplaced_.erase(node);
    for (const int edge : edges) unlaid_.erase(edge);
    return true;
  }

  /// For one edge between rooms that stay: a corridor that may go round others.
  std::optional<Plan> routed(const Unfolded& piece) {
    if (piece.edges.size() != 1 || piece.edges[0].passage != Passage::any ||
        piece.edges[0].kind == DoorKind::exit)
      return std::nullopt;
    const Room* from = room_of_node(nudge_.map(), piece, piece.ends[0].first);
    const Room* to = room_of_node(nudge_.map(), piece, piece.ends[0].second);
    if (from == nullptr || to == nullptr || count_new(piece) == 0) return std::nullopt;
    const auto dig = [&](Draft& draft) -> std::optional<Setback> {
      const std::vector<Leg> legs =
          find_route(draft.plan(), draft.tiles(),
                     {.from = {from->id},
                      .ends_at = [&](Id room) { return room == to->id; },
                      .goal = bounds(to->rects),
                      .takes_door = [&](Id room, Rect door) { return draft.takes_door(room, door); },
                      .width = draft.passage(),
                      .longest = 2 * longest_flow_corridor});
      if (legs.size() != 1) return Setback{Cause::growth_stopped};
      draft.add_leg(legs[0]);
      return std::nullopt;
    };
    std::optional<Plan> plan = nudge_.run({Stage::grow, dig}, 0);
    if (!plan) return plan;
    Unfolded plain = piece;
    plain.edges = bare(piece).edges;
    apply_flow(*plan, plain, piece, {}, nudge_.context().passage);
    return plan;
  }

  std::optional<Plan> packed(const Unfolded& piece) {
    // In its last attempt, the layout gives no template to a node that does not ask for one.
    const int attempts = recipe_.templates.empty() ? 1 : nudge_.context().attempts;
    const std::size_t doors = nudge_.map().doors.size() + count_new(piece);
    std::optional<Plan> plan;
    nudge_.in_hand().flow = &piece;
    for (int attempt = 1; !plan && attempt <= attempts; ++attempt) {
      plan = nudge_.run({Stage::grow, Stage::shapes, Stage::contents}, 0, attempt);
      if (plan && plan->doors.size() < doors) plan.reset();
    }
    nudge_.in_hand().flow = nullptr;
    return plan;
  }

  /// The edges of a piece whose rooms are not joined already.
  [[nodiscard]] std::size_t count_new(const Unfolded& piece) const {
    std::size_t count = 0;
    for (int edge = 0; edge < std::ssize(piece.edges); ++edge) count += way_of(piece, edge).empty() ? 1 : 0;
    return count;
  }

  void finish() {
    Plan plan = nudge_.map();
    // A room that has moved keeps its number.
    int highest = nudge_.in_hand().last_number;
    for (Room& room : plan.rooms) {
      if (room.kind != RoomKind::room || index_of(nudge_.before().rooms, room.id) >= 0) continue;
      const Room* old = room_of_node(nudge_.before(), room.node, room.node_place);
      room.number = old != nullptr && old->number != 0 ? old->number : ++highest;
    }
    nudge_.set_map(std::move(plan));

    // Rooms that were drawn by hand may have hung on one that has gone.
    nudge_.hold_all();
    if (std::optional<Plan> joined = nudge_.run({Stage::join}, 0)) nudge_.set_map(std::move(*joined));
    if (moved_ > 0)
      nudge_.remark(fmt::format("To make space, {} had to move or change size.", counted(moved_, "room")));
  }

  Nudge& nudge_;
  const Recipe& recipe_;
  Unfolded before_;
  Unfolded after_;
  std::vector<std::vector<int>> edges_at_;  ///< for each node of `after_`
  Places unplaced_;                         ///< nodes of `after_` that need a room
  Places unlaid_;                           ///< edges of `after_` that need a way
  int moved_ = 0;
};

}  // namespace

bool nudge_flow(Nudge& nudge) {
  const Recipe& recipe = nudge.context().recipe;
  if (nudge.old_flow() == recipe.flow) return true;
  return !is_broken(nudge.old_flow(), recipe.templates) && FlowChange(nudge).run();
}

}  // namespace warren
