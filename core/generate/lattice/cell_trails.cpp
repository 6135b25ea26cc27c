#include "core/generate/lattice/cell_trails.hpp"

#include <algorithm>
#include <queue>
#include <set>

#include <fmt/format.h>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Searches from the pin outward, by a cost that varies from cell to cell so that trails wander.
class TrailSearch {
 public:
  TrailSearch(const Draft& draft, Cells& cells, const Destination& to, const TrailRules& rules)
      : cells_(cells), to_(to), rules_(rules), salt_(draft.stream("trails").next()) {
    // A pin that is off the lattice takes no door from a cell. The trail then ends beside it.
    for (const bool beside : {false, true}) {
      if (!open_.empty()) break;
      for (const Destination::Entry& entry : to.entries) {
        const Rect near = inflated(
            cells_under(cells.lattice(), bounds(find_item(draft.plan().rooms, entry.room)->rects)), 1);
        for_each_tile(near, [&](Point cell) {
          if (cells.room(cell) != entry.room) return;
          places_.push_back({.cell = cell, .from = entry.from, .beside = beside});
          if (beside ||
              std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int side) { return has_door(cell, side); }))
            open_.emplace(0, places_.size() - 1);
        });
      }
    }
  }

  std::optional<CellTrail> run() {
    for (int spent = 0; !open_.empty() && spent < budget; ++spent) {
      const auto [cost, index] = open_.top();
      open_.pop();
      const Place here = places_[index];
      if (here.origin) return trail_from(index);
      // Until it is long enough, a longer way to a cell is worth having too.
      if (!seen_.emplace(here.cell.x, here.cell.y, std::min(here.rooms, here.from.min)).second) continue;
      for (int side = 0; side < 4; ++side) step(index, side, cost);
    }
    return std::nullopt;
  }

 private:
  static constexpr int budget = 40'000;

  struct Place {
    Point cell;
    Range from;
    bool beside = false;
    int rooms = 0;  ///< new ones, from here to the pin
    int side = -1;  ///< toward the pin
    std::size_t next = 0;
    bool origin = false;
  };

  bool has_door(Point pin, int side) {
    const Point cell = pin + directions[side];
    return (cells_.free(cell) || to_.origin_distance(cells_.room(cell)) >= 0) &&
           cells_.wall_allows(cell, opposite(side));
  }

  [[nodiscard]] bool touches_itself(Point cell, std::size_t index) const {
    for (int back = 0; back < 24 && places_[index].rooms > 1; ++back) {
      index = places_[index].next;
      if (manhattan(places_[index].cell, cell) <= 1) return true;
    }
    return false;
  }

  void step(std::size_t index, int side, int cost) {
    const Place& here = places_[index];
    Place there{here.cell + directions[side], here.from, false, here.rooms, opposite(side), index};
    if (here.rooms == 0 && !here.beside && !has_door(here.cell, side)) return;
    if (rules_.allows && !rules_.allows(there.cell, there.side)) return;
    if (cells_.free(there.cell)) {
      if (++there.rooms > rules_.rooms || touches_itself(there.cell, index)) return;
      const int whim = Random(salt_ + (std::uint64_t{1} << 32U) * there.cell.x + there.cell.y).below(14);
      cost += 8 + whim + rules_.crowding * cells_.neighbours(there.cell);
    } else {
      const int away = to_.origin_distance(cells_.room(there.cell));
      if (away < 0 || away + here.rooms < here.from.min || away + here.rooms > here.from.max) return;
      if (here.rooms > 0 && !cells_.wall_allows(here.cell, side)) {
        if (cells_.aligned(cells_.room(there.cell))) return;
        cost += 30;
      }
      there.origin = true;
    }
    open_.emplace(cost, places_.size());
    places_.push_back(there);
  }

  [[nodiscard]] CellTrail trail_from(std::size_t index) const {
    CellTrail trail{places_[index].cell};
    for (; places_[index].side >= 0; index = places_[index].next) trail.sides.push_back(places_[index].side);
    return trail;
  }

  Cells& cells_;
  const Destination& to_;
  const TrailRules& rules_;
  std::uint64_t salt_;
  std::vector<Place> places_;
  std::priority_queue<std::pair<int, std::size_t>, std::vector<std::pair<int, std::size_t>>, std::greater<>>
      open_;
  std::set<std::tuple<int, int, int>> seen_;
};

}  // namespace

std::optional<CellTrail> find_trail(const Draft& draft, Cells& cells, const Destination& to,
                                    const TrailRules& rules) {
  return TrailSearch(draft, cells, to, rules).run();
}

void enter_pin(Draft& draft, Cells& cells, Point cell, int side, DoorKind kind) {
  if (!cells.enter(cell, side, kind)) return cells.bridge_gaps();
  draft.report([&] {
    const Point pin = cell + directions[side];
    return step_at({cells.floor(pin)}, "Growth reaches the pinned {}", draft.mention(cells.room(pin)));
  });
  cells.bridge_gaps();
}

std::optional<Setback> lay_trails(Draft& draft, Cells& cells, int rooms, int crowding) {
  const auto lead = [&](const Destination& to) {
    const auto trail = find_trail(draft, cells, to, {rooms - count_rooms(draft.plan()), crowding});
    if (!trail) return false;
    Point cell = trail->origin;
    for (std::size_t i = 0; i + 1 < trail->sides.size(); ++i) {
      const int side = trail->sides[i];
      cell = cell + directions[side];
      const Id id = cells.add_room({cell});
      cells.enter(cell, opposite(side));
      draft.report([&] {
        return step_at({cells.floor(cell)}, "Room {} leads {}, toward a pin", draft.label(id),
                       direction_names[side]);
      });
    }
    enter_pin(draft, cells, cell, trail->sides.back(), to.door);
    return true;
  };
  return lead_to_pins(draft, {pitch(cells.lattice()), rooms - count_rooms(draft.plan())}, lead);
}

}  // namespace warren
