#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pins/trails.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/routing/route.hpp"

namespace warren {
namespace {

/// How many tiles a search looks at in the time that it takes to build a room.
constexpr std::size_t tiles_like_a_room = 10;

/// Connects one part after another to the part that holds the start.
class Joiner {
 public:
  explicit Joiner(Draft& draft) : draft_(draft), random_(draft.stream("join")), left_(draft) {}

  std::optional<Setback> run() {
    for (;; left_ = Unreached(draft_)) {
      const auto& parts = left_.parts();
      if (parts.empty()) return std::nullopt;

      // A part that has no way out yet may find one when another has been joined.
      if (std::ranges::none_of(parts, [&](const std::vector<int>& part) { return join(part); })) {
        const std::string wide = draft_.passage() > 1 ? fmt::format(" {} tiles wide", draft_.passage()) : "";
        return Setback{Cause::pin_not_reached, fmt::format("no corridor{} could reach {}", wide,
                                                           draft_.mention(room(parts[0][0]).id))};
      }
    }
  }

 private:
  [[nodiscard]] const Room& room(int node) const { return draft_.plan().rooms[node]; }
  bool join(const std::vector<int>& part) {
    std::vector<int> entries = left_.entries(part);

    const bool has_lock = std::ranges::any_of(part, [&](int node) {
      return has_item(left_.graph().links(node), DoorKind::locked, &RoomGraph::Link::kind);
    });
    // The nearest way in may break a rule every time, so every other attempt picks one at random.
    if (entries.size() > 1 && draft_.attempt() % 2 == 0 && (has_lock || left_.has_reserved(part))) {
      entries = {random_.pick(entries)};
    }

    if (entries.size() == 1 && dig(entries, left_.entry_distances(part, entries[0]))) return true;
    return dig(entries, any_distance);
  }

  bool dig(const std::vector<int>& entries, Range distances) {
    const auto suits = [&](int node) {
      const int away = left_.origin_distance(node);
      return away >= distances.min && away <= distances.max;
    };
    draft_.check_progress();
    int spent = 0;
    RouteRequest request{.spent = &spent, .width = draft_.passage()};
    request.ends_at = [&](Id id) { return suits(index_of(draft_.plan().rooms, id)); };
    request.takes_door = [&](Id id, Rect door) { return draft_.takes_door(id, door); };
    for (const int node : entries) request.from.push_back(room(node).id);
    for (int node = 0; node < left_.graph().size(); ++node) {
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
    // What is pinned stays as it is, however narrow.
    if (legs.empty() && request.width > 1 &&
        std::ranges::all_of(request.from, [&](Id id) { return draft_.kept(id); })) {
      request.from_narrow = true;
      legs = find_route(draft_.plan(), draft_.tiles(), request);
    }
    draft_.add_effort(static_cast<std::size_t>(spent) / tiles_like_a_room);
    const bool secret =
        std::ranges::all_of(entries, [&](int node) { return stays_hidden(draft_.pins(), room(node)); });
    for (const Leg& leg : legs)
      build(leg, secret && &leg == &legs.back() ? DoorKind::secret : DoorKind::door);
    return !legs.empty();
  }

  void build(const Leg& leg, DoorKind last_door) {
    // The search runs from the pin toward the start, and a secret door belongs at the start's end.
    const Leg reversed{leg.to, leg.from, leg.last_door, leg.floor.empty() ? leg.last_door : leg.first_door,
                       leg.floor};
    const Id corridor = draft_.add_leg(reversed, last_door);
    draft_.report([&] {
      return step_at(leg.floor.empty() ? Shape{leg.last_door} : leg.floor, "{} joins {} to {}",
                     leg.floor.empty() ? "A door" : fmt::format("Corridor {}", corridor),
                     draft_.mention(leg.from), draft_.mention(leg.to));
    });
  }

  Draft& draft_;
  Random random_;
  Unreached left_;
};

}  // namespace

Pass join_pass() {
  return {Stage::join,
          [](Draft& draft) { return draft.starts_empty() ? std::nullopt : Joiner(draft).run(); }};
}

}  // namespace warren
