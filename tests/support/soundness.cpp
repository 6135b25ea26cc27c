#include "tests/support/soundness.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace warren::test {
namespace {

using Tile = std::int64_t;
constexpr Tile east = 1;
constexpr Tile south = Tile{1} << 24;
constexpr std::array<Tile, 4> steps{east, south, -east, -south};

Tile tile(Point p) {
  return p.x * east + p.y * south;
}

template <class Open>
std::unordered_set<Tile> flood(Tile from, Open open) {
  std::unordered_set<Tile> seen{from};
  for (std::vector<Tile> stack{from}; !stack.empty();) {
    const Tile here = stack.back();
    stack.pop_back();
    for (const Tile step : steps) {
      if (open(here + step) && seen.insert(here + step).second) stack.push_back(here + step);
    }
  }
  return seen;
}

bool blocks(const Door& door) {
  return door.kind == DoorKind::barred || door.kind == DoorKind::sealed;
}

struct Survey {
  std::unordered_map<Tile, Id> floor;
  std::unordered_map<Tile, const Door*> doors;
  std::string fault;

  explicit Survey(const Plan& plan) {
    for (const Room& room : plan.rooms) lay(room);
    for (const auto& [at, id] : floor) {
      for (const Tile step : steps)
        require(owner(at + step) == 0 || owner(at + step) == id, "no wall beside room", id);
    }
    for (const Door& door : plan.doors) hang(door);
    for (const Door& door : plan.doors) {
      for (const Tile end : {tile(door.at) - along(door), tile(door.at) + door.span * along(door)}) {
        const bool open = owner(end) != 0 || (doors.contains(end) && !blocks(*doors.at(end)));
        require(blocks(door) || !open, "no wall at the end of door", door.id);
      }
    }
    for (const Marker& marker : plan.markers)
      require(owner(tile(marker.at)) != 0, "no floor under marker", marker.id);
  }

  void require(bool holds, const char* what, Id id) {
    if (!holds && fault.empty()) fault = what + (" " + std::to_string(id));
  }

  [[nodiscard]] Id owner(Tile at) const { return floor.contains(at) ? floor.at(at) : 0; }

  [[nodiscard]] Tile along(const Door& door) const {
    const Tile at = tile(door.at);
    return owner(at - east) == door.rooms[0] || owner(at + east) == door.rooms[0] ? south : east;
  }

  void lay(const Room& room) {
    std::size_t size = 0;
    for (const Rect r : room.rects) {
      for (int i = 0; i < r.w * r.h; ++i) {
        const auto [place, added] = floor.emplace(tile({r.x + i % r.w, r.y + i / r.w}), room.id);
        require(place->second == room.id, "overlap with room", room.id);
        size += added ? 1 : 0;
      }
    }
    require(size > 0, "no floor in room", room.id);
    if (room.rects.size() < 2) return;
    const auto own = [&](Tile at) { return owner(at) == room.id; };
    require(flood(tile({room.rects[0].x, room.rects[0].y}), own).size() == size, "pieces in room", room.id);
  }

  void hang(const Door& door) {
    const Tile across = east + south - along(door);
    require(door.rooms[0] != door.rooms[1], "one room twice at door", door.id);
    for (int i = 0; i < door.span; ++i) {
      const Tile at = tile(door.at) + i * along(door);
      const std::set<Id> sides{owner(at - across), owner(at + across)};
      const bool leads_nowhere = door.rooms[1] == 0 && blocks(door) && sides.contains(door.rooms[0]);
      require(leads_nowhere || sides == std::set<Id>{door.rooms[0], door.rooms[1]}, "wrong rooms at door",
              door.id);
      require(owner(at) == 0 && doors.emplace(at, &door).second, "a taken tile under door", door.id);
    }
  }
};

std::string first_missed(const Plan& plan, const Survey& survey, const std::unordered_set<Tile>& reached) {
  std::set<Id> visited;
  for (const Tile at : reached) visited.insert(survey.owner(at));
  for (const Room& room : plan.rooms) {
    if (!visited.contains(room.id)) return "no way to room " + std::to_string(room.id);
  }
  for (const Marker& marker : plan.markers) {
    const auto beside = [&](Tile step) { return reached.contains(tile(marker.at) + step); };
    if (marker.kind == "chest" && std::ranges::none_of(steps, beside))
      return "no way to chest " + std::to_string(marker.id);
  }
  return "";
}

}  // namespace

std::string geometry_fault(const Plan& plan) {
  return Survey(plan).fault;
}

std::string level_fault(const Plan& plan) {
  const Survey survey(plan);
  if (!survey.fault.empty()) return survey.fault;
  if (std::ranges::count(plan.rooms, "start", &Room::role) != 1) return "not exactly one start";
  const Room& start = *std::ranges::find(plan.rooms, "start", &Room::role);
  const auto first_door = std::ranges::find_if(plan.doors, [&](const Door& door) {
    return !blocks(door) && std::ranges::count(door.rooms, start.id) > 0;
  });
  // Just inside a door, since a corner may be walled off by rocks.
  Tile from = tile({start.rects[0].x, start.rects[0].y});
  for (const Tile step : steps) {
    if (first_door != plan.doors.end() && survey.owner(tile(first_door->at) + step) == start.id)
      from = tile(first_door->at) + step;
  }
  std::unordered_set<Tile> obstacles;
  for (const Marker& marker : plan.markers) {
    if (marker.blocks || marker.kind == "rock" || marker.kind == "pit") obstacles.insert(tile(marker.at));
  }
  for (std::multiset<std::string> keys;;) {
    const auto open = [&](Tile at) {
      if (!survey.doors.contains(at)) return survey.floor.contains(at) && !obstacles.contains(at);
      const Door& door = *survey.doors.at(at);
      return !blocks(door) && (door.kind != DoorKind::locked ||
                               (!door.needs.empty() && std::ranges::includes(keys, door.needs)));
    };
    auto reached = flood(from, open);
    for (std::size_t before = 0; std::exchange(before, reached.size()) < reached.size();) {
      for (const Door& stairs : plan.doors) {
        const auto other =
            stairs.to.door != 0 ? std::ranges::find(plan.doors, stairs.to.door, &Door::id) : plan.doors.end();
        if (other != plan.doors.end() && reached.contains(tile(stairs.at)) &&
            !reached.contains(tile(other->at)))
          reached.merge(flood(tile(other->at), open));
      }
    }

    const std::size_t had = std::exchange(keys, {}).size();
    for (const Marker& marker : plan.markers) {
      if (reached.contains(tile(marker.at))) keys.insert(marker.gives);
    }
    if (keys.size() > had) continue;
    return first_missed(plan, survey, reached);
  }
}

}  // namespace warren::test
