#include "core/generate/pins/trails.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr int fine = 16;  ///< parts of a stride, in which distances are counted here
constexpr int start_candidates = 40;
constexpr int most_trail_restarts = 60;
constexpr int nowhere = std::numeric_limits<int>::max();

int strides_between(Point a, Point b, Point stride) {
  return fine * std::abs(a.x - b.x) / stride.x + fine * std::abs(a.y - b.y) / stride.y;
}

/// Adds the parts to a place one by one, the nearest first, and counts the new rooms between them.
int rooms_to_span(const Plan& plan, const std::vector<int>& part, Point from, Point stride) {
  const std::vector<Point> centres =
      transformed(plan.rooms, [](const Room& room) { return middle(bounds(room.rects)); });
  std::vector<int> nearest = transformed(centres, [&](Point p) { return strides_between(p, from, stride); });
  int total = 0;
  for (auto next = std::ranges::min_element(nearest); *next != nowhere;
       next = std::ranges::min_element(nearest)) {
    total += std::max(0, *next - fine);
    const int joined = part[next - nearest.begin()];
    for (std::size_t node = 0; node < part.size(); ++node) {
      if (part[node] != joined) continue;
      nearest[node] = nowhere;
      for (std::size_t other = 0; other < part.size(); ++other) {
        if (nearest[other] != nowhere)
          nearest[other] = std::min(nearest[other], strides_between(centres[node], centres[other], stride));
      }
    }
  }
  return total;
}

/// How badly a place for the start suits the rules of the pinned rooms.
int misfit(const Draft& draft, Point start, Point stride, int boss_depth) {
  int sum = 0;
  for (const Room& room : draft.pins().rooms) {
    if (room.role.empty()) continue;
    const int away = strides_between(middle(bounds(room.rects)), start, stride);
    const Rule* rule = rule_for(draft.context().rules, room.role);
    if (room.role == role::boss) sum += 2 * std::abs(away - fine * boss_depth);
    if (rule != nullptr) sum += 4 * std::max(0, fine * rule->min_distance - away);
    if (rule != nullptr && rule->max_distance > 0) sum += 16 * std::max(0, away - fine * rule->max_distance);
  }
  return sum;
}

/// The part that is next in turn, and how many strides lie between it and what has been reached.
std::pair<const Unreached::Part*, int> next_part(const Plan& plan, const Unreached& left,
                                                 const std::set<Id>& passed_over, Point stride) {
  Shape origins;
  for (int node = 0; node < left.graph().size(); ++node) {
    if (left.origin_distance(node) >= 0) origins.push_back(bounds(plan.rooms[node].rects));
  }
  std::pair<const Unreached::Part*, int> best{nullptr, nowhere};
  for (const Unreached::Part& part : left.parts()) {
    if (best.first != nullptr && left.has_reserved(part) && !left.has_reserved(*best.first)) break;
    if (passed_over.contains(plan.rooms[part[0]].id)) continue;
    for (const int node : part) {
      const Rect box = bounds(plan.rooms[node].rects);
      for (const Rect origin : origins) {
        const Point near = clamped(middle(origin), box);
        if (const int gap = strides_between(near, clamped(near, origin), stride); gap < best.second)
          best = {&part, gap};
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Point> start_near_pins(const Draft& draft, Stride stride,
                                     const std::function<bool(Point)>& free) {
  const Pins& keep = draft.pins();
  if (keep.patch || keep.rooms.empty()) return std::nullopt;
  Random random = draft.stream("start");
  const int all_rooms = stride.rooms + count_rooms(keep);
  int depth = 1;
  while (std::int64_t{100} * (2 * depth + 1) * (2 * depth + 1) * 25 <
         std::int64_t{all_rooms} * stride.depth_percent * stride.depth_percent)
    ++depth;
  depth += random.below(4) / 3;
  depth = std::max(1, depth - random.below(4) / 3);
  if (const Rule* rule = rule_for(draft.context().rules, role::boss))
    depth = std::max(depth, rule->min_distance);

  const std::vector<int> part = RoomGraph(keep).parts();
  // Weighing a place takes time that grows with the square of the pins.
  const int candidates = std::max(4, start_candidates * 64 / std::max(64, static_cast<int>(part.size())));
  std::optional<Point> best;
  int least = nowhere;
  for (int tries = 0, weighed = 0; tries < 8 * start_candidates && weighed < candidates; ++tries) {
    const Rect pin = bounds(random.pick(keep.rooms).rects);
    const int radius = fine * random.within({1, depth});
    const int across = random.within({-radius, radius});
    const int down = (radius - std::abs(across)) * (2 * random.below(2) - 1);
    const Point offset{across * std::max(stride.tiles.x, pin.w / 2 + 1) / fine,
                       down * std::max(stride.tiles.y, pin.h / 2 + 1) / fine};
    const Point tile = middle(pin) + offset;
    if (!free(tile)) continue;
    ++weighed;
    const int span = rooms_to_span(keep, part, tile, stride.tiles);
    const int score = misfit(draft, tile, stride.tiles, depth) + span / 2 +
                      8 * std::max(0, span - fine * stride.rooms / 2) + random.below(2 * fine);
    if (score < least) best = tile;
    least = std::min(least, score);
  }
  return best;
}

std::optional<Setback> lead_to_pins(Draft& draft, Stride stride,
                                    const std::function<bool(const Destination&)>& lead) {
  if (!draft.keeps_rooms() || draft.in_hand() != nullptr) return std::nullopt;
  const Plan& plan = draft.plan();
  const bool may_restart = draft.attempt() <= std::min(most_trail_restarts, draft.context().attempts / 2);
  for (std::set<Id> passed_over;;) {
    draft.check_progress();
    const Unreached left(draft);
    const auto [part, gap] = next_part(plan, left, passed_over, stride.tiles);
    if (part == nullptr) return std::nullopt;
    const Id first = plan.rooms[part->front()].id;
    passed_over.insert(first);
    if (gap > fine * (stride.rooms + 1)) continue;

    // New rooms shift the nodes, so the trail goes by ids.
    std::vector<std::pair<Id, int>> origins;
    origins.reserve(plan.rooms.size());
    for (int node = 0; node < left.graph().size(); ++node)
      origins.emplace_back(plan.rooms[node].id, left.origin_distance(node));
    Destination destination{.origin_distance = [&origins](Id room) {
      const auto found = std::ranges::lower_bound(origins, std::pair(room, -1));
      return found != origins.end() && found->first == room ? found->second : -1;
    }};
    for (const int node : left.entries(*part)) {
      destination.entries.push_back(
          {plan.rooms[node].id, may_restart ? left.entry_distances(*part, node) : any_distance});
      if (stays_hidden(draft.pins(), plan.rooms[node])) destination.door = DoorKind::secret;
    }
    if (!lead(destination) && may_restart)
      return Setback{Cause::pin_not_reached, fmt::format("growth did not reach {}", draft.mention(first))};
  }
}

}  // namespace warren
