// More rooms and fewer.
#include <algorithm>
#include <queue>
#include <set>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/removal.hpp"

namespace warren {
namespace {

/// Rooms of less worth go first.
int worth_of(const std::string& role, const std::vector<Rule>& rules) {
  if (role.empty()) return 0;
  if (role == role::boss || role == role::secret) return role == role::boss ? 3 : 4;
  const Rule* rule = rule_for(rules, role);
  return rule != nullptr && rule->required ? 2 : 1;
}

/// Chooses the rooms that go. Only a room with no other behind it can, so nothing is ever cut off.
class RoomChooser {
 public:
  RoomChooser(const Plan& plan, const std::vector<Rule>& rules)
      : plan_(plan), graph_(plan), parent_(graph_.size(), -1), behind_(graph_.size()), worth_(graph_.size()) {
    const std::vector<int> ways = oldest_ways(plan);
    const auto node_before = [&](int node) {
      return ways[node] < 0
                 ? -1
                 : index_of(plan.rooms, room_beyond(plan, plan.doors[ways[node]], plan.rooms[node].id));
    };
    const std::set<int> held = held_nodes(ways);
    for (int node = 0; node < graph_.size(); ++node) {
      if (!graph_.is_room(node) && !held.contains(node)) continue;
      int& parent = parent_[node] = node_before(node);
      while (parent >= 0 && !graph_.is_room(parent)) parent = node_before(parent);
      if (parent >= 0) ++behind_[parent];
      // What must stay counts as having a room behind it for good.
      if (held.contains(node) || ways[node] < 0) ++behind_[node];
      worth_[node] = worth_of(plan.rooms[node].role, rules);
    }
    for (int node = 0; node < graph_.size(); ++node) offer(node);
  }

  /// The newest room that can go, plain rooms before those with a role. Null if there is none.
  const Room* next() {
    if (leaves_.empty()) return nullptr;
    const int node = leaves_.top().second;
    leaves_.pop();
    if (const int parent = parent_[node]; parent >= 0) {
      --behind_[parent];
      offer(parent);
    }
    return &plan_.rooms[node];
  }

 private:
  [[nodiscard]] std::set<int> held_nodes(const std::vector<int>& ways) const {
    std::set<int> held;
    for (int node = 0; node < graph_.size(); ++node) {
      if (plan_.rooms[node].pinned) held.insert(node);
    }
    // With one-way doors, a loop may be a player's only way back.
    const bool loops_stay = std::ranges::any_of(plan_.doors, &Door::one_way);
    const std::set<int> in_tree = loops_stay ? std::set(ways.begin(), ways.end()) : std::set<int>();
    for (int place = 0; place < std::ssize(plan_.doors); ++place) {
      const Door& door = plan_.doors[place];
      const bool matters = door.flight != Flight::none || door.to.door != 0 || door.details != Details{} ||
                           (loops_stay && is_passage(door) && !in_tree.contains(place));
      for (const Id room : door.rooms) {
        if (matters && room != 0) held.insert(index_of(plan_.rooms, room));
      }
    }
    return held;
  }

  void offer(int node) {
    if (graph_.is_room(node) && behind_[node] == 0) leaves_.emplace(-worth_[node], node);
  }

  const Plan& plan_;
  RoomGraph graph_;
  // By node.
  std::vector<int> parent_;  ///< the room before it on the way from the start
  std::vector<int> behind_;  ///< how many rooms have it as their parent
  std::vector<int> worth_;
  std::priority_queue<std::pair<int, int>> leaves_;
};

/// For secret rooms that wall the others in. Their own nudge hides them again.
int add_rooms_over_secret_ones(Nudge& nudge, int count) {
  const Plan before = nudge.map();
  std::vector<Id> secret;
  for (const Room& room : before.rooms) {
    if (room.role == role::secret && !room.pinned) secret.push_back(room.id);
  }
  Plan plan = before;
  remove_parts(plan, secret);
  if (secret.empty() || !nudge.is_no_worse(plan)) return 0;
  nudge.set_map(std::move(plan));
  const int added = add_rooms(nudge, count);
  if (added == 0) nudge.set_map(before);
  return added;
}

}  // namespace

void remove_parts(Plan& plan, const std::vector<Id>& rooms, const std::vector<Id>& doors) {
  Things needed;
  for (const Door& door : plan.doors) append_all(needed, door.needs);
  remove_with_corridors(plan, rooms, doors, PinnedCorridors::stay);
  remove_idle_keys(plan, needed);
}

int add_rooms(Nudge& nudge, int count, const std::vector<Id>& sources) {
  constexpr int few = 10;
  constexpr int more_ground = 4;
  Context& context = nudge.context();
  nudge.hold_all();
  if (!sources.empty()) {
    const std::vector<Id> reserved = context.reserved;
    context.reserved = filtered(all_rooms(nudge.map()), [&](Id room) {
      return !std::ranges::binary_search(sources, room) || std::ranges::binary_search(reserved, room);
    });
  }
  const int had = count_rooms(nudge.map());
  std::optional<Plan> best;
  int most = 0;
  for (int attempt = 1; most < count && attempt <= (count <= few && sources.empty() ? 8 : 3); ++attempt) {
    if (attempt > 1 && context.ground_may_grow && context.bounds &&
        std::max(context.bounds->w, context.bounds->h) + 2 * more_ground <= limits::side)
      context.bounds = inflated(*context.bounds, more_ground);
    std::optional<Plan> grown =
        nudge.run({Stage::grow, Stage::join, Stage::prune, Stage::shapes, Stage::contents, Stage::numbers},
                  count, attempt);
    if (!grown || count_rooms(*grown) - had <= most || !nudge.is_no_worse(*grown)) continue;
    most = count_rooms(*grown) - had;
    best = std::move(grown);
  }
  if (best) nudge.set_map(std::move(*best));
  return most;
}

void change_room_count(Nudge& nudge, int had, int wanted, bool counts_secret_rooms) {
  const auto counts = [&](const Room& room) {
    return room.kind == RoomKind::room && (counts_secret_rooms || room.role != role::secret);
  };
  const auto on_map = static_cast<int>(std::ranges::count_if(nudge.map().rooms, counts));
  const int change = count_change(on_map, had, wanted);
  if (change > 0) {
    int added = add_rooms(nudge, change);
    if (added < change && !counts_secret_rooms) added += add_rooms_over_secret_ones(nudge, change - added);
    if (added < change)
      nudge.remark(added == 0 ? "No more rooms fit beside those that are there."
                              : fmt::format("Only {} of {} more rooms found space.", added, change));
  }
  if (change >= 0) return;

  RoomChooser chooser(nudge.map(), nudge.context().rules);
  std::vector<Id> rooms;
  int left = -change;
  for (const Room* room = nullptr; left > 0 && (room = chooser.next()) != nullptr;
       left -= counts(*room) ? 1 : 0)
    rooms.push_back(room->id);
  std::ranges::sort(rooms);
  Plan plan = nudge.map();
  remove_parts(plan, rooms);
  nudge.set_map(std::move(plan));
  if (left > 0)
    nudge.remark(
        fmt::format("The map keeps {}, to hold its start, its pins, its stairs and the ways to them.",
                    counted(on_map + change + left, "room")));
}

bool nudge_rooms(Nudge& nudge) {
  change_room_count(nudge, nudge.had<int>("rooms"), nudge.wanted<int>("rooms"));
  return true;
}

}  // namespace warren
