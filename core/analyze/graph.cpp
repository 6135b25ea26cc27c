#include "core/analyze/graph.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/disjoint_sets.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// What a player meets between two rooms. `far` is the other end of stairs, or else the door itself.
DoorKind kind_met(const Door& door, const Door& far) {
  if (door.secret || far.secret) return DoorKind::secret;
  return !hides(door.kind) && (is_lock(door) || is_lock(far)) ? DoorKind::locked : door.kind;
}

}  // namespace

RoomGraph::RoomGraph(const Plan& plan, std::optional<std::pair<int, int>> extra)
    : first_(plan.rooms.size() + 1), is_room_(plan.rooms.size()) {
  for (int node = 0; const Room& room : plan.rooms) {
    is_room_[node] = room.kind == RoomKind::room ? 1 : 0;
    if (!room.role.empty()) {
      if (room.role == role::start && start_ < 0) start_ = node;
      if (room.role == role::boss) bosses_.push_back(node);
    }
    ++node;
  }
  const RoomPlaces places(plan.rooms);
  struct Edge {
    int from;
    Link link;
  };
  std::vector<Edge> edges(plan.doors.size() + 1);
  auto edge = edges.begin();
  for (int place = 0; const Door& door : plan.doors) {
    const int own = place++;
    const auto rooms = joined_rooms(plan, door);
    if (!rooms) continue;
    const Door& far = door.rooms[1] != 0 ? door : *other_end(plan, door);
    int a = places[(*rooms)[0]];
    int b = places[(*rooms)[1]];
    if (far.one_way && !door.one_way) std::swap(a, b);
    if (a >= 0 && b >= 0) *edge++ = {a, {b, own, kind_met(door, far), door.one_way || far.one_way}};
  }
  if (extra) *edge++ = {extra->first, {extra->second, -1, DoorKind::door}};
  edges.erase(edge, edges.end());
  for (const auto& [from, link] : edges) {
    ++first_[from];
    ++first_[link.node];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  links_.resize(first_.back());
  // Backwards, because each node's links are filled from their end.
  for (; !edges.empty(); edges.pop_back()) {
    const auto& [from, link] = edges.back();
    links_[--first_[from]] = link;
    links_[--first_[link.node]] = {from, link.door, link.kind, false, link.only_out};
  }
}

int RoomGraph::loops() const {
  return size() == 0 ? 0 : passages() - size() + std::ranges::max(parts()) + 1;
}

bool RoomGraph::dead_end(int node) const {
  return std::ranges::count_if(links(node), [](Link link) { return !hides(link.kind); }) <= 1;
}

std::vector<int> RoomGraph::doors_away(int from) const {
  std::vector<int> away(size(), unreached);
  if (from < 0) return away;
  std::vector<int> queue;
  queue.reserve(away.size());
  queue.push_back(from);
  away[from] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Link link : links(queue[i])) {
      if (away[link.node] != unreached || link.only_in) continue;
      away[link.node] = away[queue[i]] + 1;
      queue.push_back(link.node);
    }
  }
  return away;
}

std::vector<int> RoomGraph::rooms_away(int from) const {
  std::vector<int> away(size(), unreached);
  if (from < 0) return away;
  std::vector<int> rooms;      // a queue
  std::vector<int> corridors;  // entered for free, so they go before the next room
  std::vector<std::pair<int, int>> secrets;
  rooms.reserve(away.size());
  corridors.reserve(away.size());
  const auto enter = [&](int node, int before) {
    if (away[node] != unreached) return;
    away[node] = before + is_room_[node];
    (is_room(node) ? rooms : corridors).push_back(node);
  };
  enter(from, -is_room_[from]);
  std::size_t next_room = 0;
  std::size_t next_secret = 0;
  while (!corridors.empty() || next_room < rooms.size() || next_secret < secrets.size()) {
    if (corridors.empty() && next_room == rooms.size()) {
      const auto [node, before] = secrets[next_secret++];
      enter(node, before);
      continue;
    }
    const int node = corridors.empty() ? rooms[next_room++] : corridors.back();
    if (!corridors.empty()) corridors.pop_back();
    for (const Link link : links(node)) {
      if (link.only_in) continue;
      if (hides(link.kind)) {
        secrets.emplace_back(link.node, away[node]);
      } else {
        enter(link.node, away[node]);
      }
    }
  }
  return away;
}

int RoomGraph::nearest_boss(const std::vector<int>& distances) const {
  int nearest = -1;
  for (const int boss : bosses_) {
    if (distances[boss] != unreached && (nearest < 0 || distances[boss] < distances[nearest])) nearest = boss;
  }
  return nearest;
}

std::vector<int> RoomGraph::parts(bool cut_at_locks) const {
  std::vector<int> part(size(), -1);
  std::vector<int> stack;
  stack.reserve(part.size());
  int count = 0;
  for (int first = 0; first < size(); ++first) {
    if (part[first] >= 0) continue;
    part[first] = count++;
    stack.push_back(first);
    while (!stack.empty()) {
      const int node = stack.back();
      stack.pop_back();
      for (const Link link : links(node)) {
        if (part[link.node] >= 0 || (cut_at_locks && needs_key(link.kind))) continue;
        part[link.node] = part[node];
        stack.push_back(link.node);
      }
    }
  }
  return part;
}

std::vector<bool> known_rooms(const Plan& plan) {
  DisjointSets connected(plan.rooms.size());
  DisjointSets openly(plan.rooms.size());
  for (const Door& door : plan.doors) {
    const auto rooms = joined_rooms(plan, door).value_or(std::array<Id, 2>{});
    const int a = index_of(plan.rooms, rooms[0]);
    const int b = index_of(plan.rooms, rooms[1]);
    if (a < 0 || b < 0) continue;
    connected.join(a, b);
    const Door* far = other_end(plan, door);
    if (!is_secret(door) && (far == nullptr || !far->secret)) openly.join(a, b);
  }
  const int count = static_cast<int>(plan.rooms.size());
  std::vector<int> weight(count);
  for (int node = 0; node < count; ++node) {
    int& own = weight[openly.of(node)];
    own = plan.rooms[node].role == role::start ? std::max(own, count) + 1 : own + 1;
  }
  std::map<int, int> chosen;
  for (int node = 0; node < count; ++node) {
    int& best = chosen.try_emplace(connected.of(node), node).first->second;
    if (weight[node] > weight[best]) best = node;
  }
  std::vector<bool> known(count);
  for (int node = 0; node < count; ++node) known[node] = openly.of(node) == chosen[connected.of(node)];
  return known;
}

}  // namespace warren
