#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/analyze/graph.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/routing/route.hpp"

namespace warren {
namespace {

constexpr std::size_t tiles_like_a_room =
    10;  // looked at by a search, in the time that building a room takes

bool restricted(const Room& room, const std::vector<Rule>& rules) {
  const Rule* rule = rule_for(rules, room.role);
  return room.role == role::secret || (rule != nullptr && rule->restricts_place());
}

/// Kept rooms that only this pass may connect. In order.
std::vector<Id> reserved_rooms(const Keep& keep, const std::vector<Rule>& rules) {
  std::vector<Id> reserved;
  if (keep.rooms.empty()) return reserved;
  // A way into a restricted room's neighbours is a way to it, so its whole part waits for the join.
  // The start's part cannot wait, and around a patch there may be nothing else to grow from.
  const RoomGraph graph(keep);
  const std::vector<int> part = graph.parts();
  std::vector<char> waits(part.size());
  for (int node = 0; node < graph.size(); ++node) {
    const bool with_start = graph.start() >= 0 && part[node] == part[graph.start()];
    if (restricted(keep.rooms[node], rules) && !with_start && !keep.patch) waits[part[node]] = 1;
  }
  for (int node = 0; node < graph.size(); ++node) {
    if (waits[part[node]] != 0 || restricted(keep.rooms[node], rules))
      reserved.push_back(keep.rooms[node].id);
  }
  return reserved;
}

/// Connects one part after another to the part that holds the start.
class Joiner {
 public:
  explicit Joiner(Draft& draft) : draft_(draft), random_(draft.stream("join")), graph_(draft.plan()) {}

  std::optional<Setback> run() {
    for (;; graph_ = RoomGraph(draft_.plan())) {
      away_ = graph_.rooms_away(graph_.start());
      const auto parts = unreached_parts();
      if (parts.empty()) return std::nullopt;
      // A part that has no way out yet may find one when another has been joined.
      if (std::ranges::none_of(parts, [&](const std::vector<int>& part) { return join(part); })) {
        return Setback{Cause::pin_not_reached,
                       fmt::format("no corridor could reach {}", draft_.mention(room(parts[0][0]).id))};
      }
    }
  }

 private:
  [[nodiscard]] const Room& room(int node) const { return draft_.plan().rooms[node]; }
  [[nodiscard]] const Rule* rule_of(int node) const {
    return rule_for(draft_.context().rules, room(node).role);
  }

  [[nodiscard]] bool has_reserved(const std::vector<int>& part) const {
    return std::ranges::any_of(part, [&](int node) { return draft_.reserved(room(node).id); });
  }

  /// Parts with reserved rooms come last, when there are the most rooms to choose from.
  [[nodiscard]] std::vector<std::vector<int>> unreached_parts() const {
    std::map<int, std::vector<int>> by_number;
    const std::vector<int> part = graph_.parts();
    for (int node = 0; node < graph_.size(); ++node) {
      if (away_[node] == RoomGraph::unreached) by_number[part[node]].push_back(node);
    }
    std::vector<std::vector<int>> parts;
    parts.reserve(by_number.size());
    for (auto& [number, nodes] : by_number) parts.push_back(std::move(nodes));
    std::ranges::stable_partition(parts, [&](const std::vector<int>& nodes) { return !has_reserved(nodes); });
    return parts;
  }

  [[nodiscard]] bool takes_door(int node) const {
    const Rule* rule = rule_of(node);
    const bool private_room =
        room(node).role == role::secret || (rule != nullptr && (rule->dead_end || rule->locked));
    return !private_room || graph_.links(node).empty();
  }

  /// The distances from the start at which a part may be entered through one of its rooms.
  [[nodiscard]] Range entry_distances(const std::vector<int>& part, int entry) const {
    Range allowed{0, graph_.size()};
    const std::vector<int> inside = graph_.rooms_away(entry);
    for (const int node : part) {
      const Rule* rule = rule_of(node);
      if (rule == nullptr) continue;
      const int more = inside[node] + (graph_.is_room(entry) ? 1 : 0);
      allowed.min = std::max(allowed.min, rule->min_distance - more);
      if (rule->max_distance > 0) allowed.max = std::min(allowed.max, rule->max_distance - more);
    }
    return allowed;
  }

  bool join(const std::vector<int>& part) {
    std::vector<int> entries;
    std::ranges::copy_if(part, std::back_inserter(entries), [&](int node) { return takes_door(node); });
    if (entries.empty()) entries = part;
    const bool has_lock = std::ranges::any_of(part, [&](int node) {
      return std::ranges::count(graph_.links(node), DoorKind::locked, &RoomGraph::Link::kind) > 0;
    });
    // The nearest way in is the best, unless it is what spoilt the first attempt.
    if (entries.size() > 1 && draft_.attempt() % 2 == 0 && (has_lock || has_reserved(part))) {
      entries = {random_.pick(entries)};
    }
    const Range any{0, graph_.size()};
    if (entries.size() == 1 && dig(entries, entry_distances(part, entries[0]))) return true;
    return dig(entries, any);
  }

  bool dig(const std::vector<int>& entries, Range distances) {
    const auto suits = [&](int node) {
      return away_[node] >= distances.min && away_[node] <= distances.max &&
             (takes_door(node) || node == graph_.start());
    };
    draft_.check_progress();
    int spent = 0;
    RouteRequest request{.spent = &spent};
    request.ends_at = [&](Id id) { return suits(index_of(draft_.plan().rooms, id)); };
    request.takes_door = [&](Id id, Point door) { return draft_.takes_door(id, tile_rect(door)); };
    for (const int node : entries) request.from.push_back(room(node).id);
    for (int node = 0; node < graph_.size(); ++node) {
      if (suits(node)) request.goal = enclosing(request.goal, bounds(room(node).rects));
    }
    if (request.goal.empty()) return false;
    if (const auto& ground = draft_.context().bounds) request.within = inflated(*ground, -1);
    std::vector<Leg> legs = find_route(draft_.plan(), draft_.tiles(), request);
    if (legs.empty()) {
      request.within.reset();
      request.may_cross = true;
      legs = find_route(draft_.plan(), draft_.tiles(), request);
    }
    draft_.add_effort(static_cast<std::size_t>(spent) / tiles_like_a_room);
    const bool secret = entries.size() == 1 && room(entries[0]).role == role::secret;
    for (const Leg& leg : legs)
      build(leg, secret && &leg == &legs.back() ? DoorKind::secret : DoorKind::door);
    return !legs.empty();
  }

  void build(const Leg& leg, DoorKind last_door) {
    Id near = leg.from;
    if (!leg.floor.empty()) {
      near = draft_.add_room(RoomKind::corridor, leg.floor);
      draft_.add_door(DoorKind::door, tile_rect(leg.first_door), near, leg.from);
    }
    draft_.add_door(last_door, tile_rect(leg.last_door), leg.to, near);
    draft_.report([&] {
      return Step{.text = fmt::format("{} joins {} to {}",
                                      leg.floor.empty() ? "A door" : fmt::format("Corridor {}", near),
                                      draft_.mention(leg.from), draft_.mention(leg.to)),
                  .area = leg.floor.empty() ? Shape{tile_rect(leg.last_door)} : leg.floor};
    });
  }

  Draft& draft_;
  Random random_;
  RoomGraph graph_;
  std::vector<int> away_;
};

std::optional<Setback> join_parts(Draft& draft) {
  const bool all_grown = draft.keep().rooms.empty() && draft.keep().no_build.empty();
  return all_grown ? std::nullopt : Joiner(draft).run();
}

}  // namespace

const Pass join_pass{Stage::join, join_parts, [](Context& context) {
                       context.reserved = reserved_rooms(context.recipe.keep, context.rules);
                     }};

}  // namespace warren
