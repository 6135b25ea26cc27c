#include "core/generate/pins/trails.hpp"

#include <algorithm>
#include <map>

#include "core/base/lists.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Whether a room is to have one way in and no more.
bool is_private(const Room& room, const std::vector<Rule>& rules, const Pins& keep) {
  const Rule* rule = rule_for(rules, room.role);
  return stays_hidden(keep, room) || room.role == role::boss ||
         (rule != nullptr && (rule->dead_end || rule->locked));
}

}  // namespace

std::vector<Id> reserved_rooms(const Pins& keep, const std::vector<Rule>& rules) {
  std::vector<Id> reserved;
  if (keep.rooms.empty()) return reserved;
  const RoomGraph graph(keep);
  const std::vector<int> away = graph.doors_away(graph.start());
  const std::vector<bool> known = known_rooms(keep);
  for (int node = 0; node < graph.size(); ++node) {
    // What lies behind a secret door stays as small as it is.
    if (is_private(keep.rooms[node], rules, keep) || (away[node] >= 0 && !known[node]))
      reserved.push_back(keep.rooms[node].id);
  }
  return reserved;
}

Unreached::Unreached(const Draft& draft)
    : draft_(&draft), graph_(draft.plan()), away_(graph_.rooms_away(graph_.start())) {
  std::map<int, Part> by_number;
  const std::vector<int> part = graph_.parts();
  for (int node = 0; node < graph_.size(); ++node) {
    const bool stays_apart =
        draft.in_hand() != nullptr && std::ranges::binary_search(draft.in_hand()->cut_off, room(node).id);
    if (away_[node] == RoomGraph::unreached && !stays_apart) by_number[part[node]].push_back(node);
  }
  parts_.reserve(by_number.size());
  for (auto& [number, nodes] : by_number) parts_.push_back(std::move(nodes));
  std::ranges::stable_partition(parts_, [&](const Part& nodes) { return !has_reserved(nodes); });
}

bool Unreached::has_reserved(const Part& part) const {
  return std::ranges::any_of(part, [&](int node) { return draft_->reserved(room(node).id); });
}

bool Unreached::takes_door(int node) const {
  return !draft_->reserved(room(node).id) || graph_.links(node).empty();
}

int Unreached::origin_distance(int node) const {
  return node >= 0 && node < graph_.size() && (takes_door(node) || node == graph_.start()) ? away_[node] : -1;
}

std::vector<int> Unreached::entries(const Part& part) const {
  Part in_front = part;
  const auto entrance = std::ranges::find_if(part, [&](int node) {
    const PinAccess* access = access_to(draft_->pins(), room(node).id);
    return access != nullptr && access->entrance;
  });
  if (entrance != part.end()) {
    const std::vector<int> zone = draft_->zones(true);
    std::erase_if(in_front, [&](int node) { return zone[node] != zone[*entrance]; });
  }
  const Part nodes = filtered(in_front, [&](int node) { return takes_door(node); });
  return nodes.empty() ? in_front : nodes;
}

Range Unreached::entry_distances(const Part& part, int entry) const {
  Range allowed = any_distance;
  std::vector<int> inside;
  for (const int node : part) {
    const Rule* rule = rule_for(draft_->context().rules, room(node).role);
    if (rule == nullptr) continue;
    if (inside.empty()) inside = graph_.rooms_away(entry);
    const int more = inside[node] + (graph_.is_room(entry) ? 1 : 0);
    allowed.min = std::max(allowed.min, rule->min_distance - more);
    if (rule->max_distance > 0) allowed.max = std::min(allowed.max, rule->max_distance - more);
  }
  return allowed;
}

}  // namespace warren
