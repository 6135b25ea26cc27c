#include "tests/support/brute_force.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "core/floors/reach.hpp"
#include "core/floors/stairs.hpp"
#include "core/model/plan.hpp"

namespace warren::test {
namespace {

const Things puzzle_things{"Hook", "Lever", "Shard", "Small key", "Small key", "Token"};

Things random_needs(Random& random) {
  Things needs{random.pick(puzzle_things)};
  if (random.below(5) == 0) needs.push_back(random.pick(puzzle_things));
  std::ranges::sort(needs);
  return needs;
}

Door random_door(Random& random, Id id, Point at, std::array<Id, 2> rooms) {
  if (random.below(2) == 0) std::swap(rooms[0], rooms[1]);
  Door door{id, DoorKind::door, at, 1, rooms};
  const int kind = random.below(20);
  if (kind < 5) std::tie(door.kind, door.needs) = std::pair(DoorKind::locked, random_needs(random));
  if (kind == 5) door.kind = DoorKind::secret;
  const int direction = random.below(12);
  door.one_way = direction < 3;
  door.shortcut = direction == 0;
  return door;
}

/// Rooms of 3×3 tiles, three to a row.
Layout random_floor(Random& random, int rooms, int things) {
  Layout floor;
  for (int i = 0; i < rooms; ++i) {
    const Point at{4 * (i % 3), 4 * (i / 3)};
    floor.rooms.push_back({i + 1, RoomKind::room, {{at.x, at.y, 3, 3}}});
    if (i % 3 > 0 && random.below(8) != 0)
      floor.doors.push_back(random_door(random, next_id(floor.doors), at + Point{-1, 1}, {i, i + 1}));
    if (i >= 3 && random.below(4) != 0)
      floor.doors.push_back(random_door(random, next_id(floor.doors), at + Point{1, -1}, {i - 2, i + 1}));
  }
  for (int i = 0; i < things; ++i) {
    const Rect home = random.pick(floor.rooms).rects[0];
    floor.markers.push_back({.id = i + 1,
                             .kind = "key",
                             .at = {home.x + i % 3, home.y + i / 3},
                             .gives = random.pick(puzzle_things)});
  }
  floor.rooms[0].role = role::start;
  floor.rooms[random.within({1, rooms - 1})].role = role::boss;
  floor.used_up = {"Small key", "Token"};
  return floor;
}

/// In the outer wall of a room of the first row.
Door& add_stairs_end(Random& random, Layout& floor, Id room, Flight flight) {
  Door& end = floor.doors.emplace_back(Door{
      next_id(floor.doors), DoorKind::exit, {4 * (room - 1) + static_cast<int>(flight), -1}, 1, {room, 0}});
  end.flight = flight;
  if (random.below(8) == 0) end.needs = random_needs(random);
  return end;
}

struct Moment {
  FloorRoom place;
  std::set<FloorRoom> taken;
  std::set<std::pair<int, Id>> opened;  ///< doors, with their floors
  friend auto operator<=>(const Moment&, const Moment&) = default;
};

class BruteForce {
 public:
  explicit BruteForce(const Project& project) : project_(project), used_up_(used_up_in(project)) {}

  [[nodiscard]] Moment start() const { return {{0, room_with_role(project_[0], role::start)->id}}; }
  [[nodiscard]] bool has_won(const Moment& now) const {
    return now.place.first == project_.size() - 1 &&
           find_item(project_[now.place.first].rooms, now.place.second)->role == role::boss;
  }

  [[nodiscard]] std::optional<Moment> through(Moment now, const Door& door) const {
    const auto [floor, room] = now.place;
    const bool opened = now.opened.contains({floor, door.id});
    if (!touches(door, room) || !passable(door.kind) || door.arrival_only) return std::nullopt;
    if (door.one_way && room != door.rooms[0] && !(door.shortcut && opened)) return std::nullopt;
    if (!opened && !door.needs.empty() && !std::ranges::includes(held(now), door.needs)) return std::nullopt;
    if (door.shortcut || std::ranges::find_first_of(door.needs, used_up_) != door.needs.end())
      now.opened.emplace(floor, door.id);
    const std::optional<FarEnd> far = far_end(project_, floor, door);
    now.place = far ? FloorRoom(far->floor, far->door->rooms[0])
                    : FloorRoom(floor, room_beyond(project_[floor], door, room));
    return now.place.second != 0 ? std::optional(now) : std::nullopt;
  }

  /// Each moment that can follow `from`, with those that lead to it.
  [[nodiscard]] std::map<Moment, std::vector<Moment>> explore(const Moment& from, bool stops_at_goal) const {
    std::map<Moment, std::vector<Moment>> before{{from, {}}};
    for (std::vector open{from}; !open.empty();) {
      const Moment now = open.back();
      open.pop_back();
      const auto add = [&](const Moment& next) {
        if (!before.contains(next)) open.push_back(next);
        before[next].push_back(now);
      };
      if (stops_at_goal && has_won(now)) continue;
      if (Moment richer = now; !things_in(now.place).empty() && richer.taken.insert(now.place).second)
        add(richer);
      for (const Door& door : project_[now.place.first].doors) {
        if (const auto next = through(now, door)) add(*next);
      }
    }
    return before;
  }

  [[nodiscard]] Verdict verdict(const Moment& from) const {
    auto before = explore(from, true);
    std::vector<Moment> open;
    for (const auto& [moment, earlier] : before) {
      if (has_won(moment)) open.push_back(moment);
    }
    if (open.empty()) return Verdict::unwinnable;
    while (!open.empty()) {
      auto hopeful = before.extract(open.back());
      open.pop_back();
      if (hopeful) open.insert(open.end(), hopeful.mapped().begin(), hopeful.mapped().end());
    }
    return before.empty() ? Verdict::safe : Verdict::strands;
  }

 private:
  [[nodiscard]] Things things_in(FloorRoom place) const {
    Things things;
    for (const Marker& marker : project_[place.first].markers) {
      if (!marker.gives.empty() && room_at(project_[place.first], marker.at)->id == place.second)
        things.push_back(marker.gives);
    }
    return things;
  }

  [[nodiscard]] std::multiset<std::string> held(const Moment& now) const {
    std::multiset<std::string> things;
    for (const FloorRoom& place : now.taken) {
      for (const std::string& thing : things_in(place)) things.insert(thing);
    }
    for (const auto& [floor, door] : now.opened) {
      for (const std::string& thing : find_item(project_[floor].doors, door)->needs) {
        if (std::ranges::count(used_up_, thing) > 0) things.erase(things.find(thing));
      }
    }
    return things;
  }

  const Project& project_;
  Things used_up_;
};

}  // namespace

Project random_puzzle(Random& random) {
  const int count = random.below(4) != 0 ? 1 : random.within({2, 3});
  std::vector<Layout> floors;
  floors.reserve(count);
  for (int floor = 0; floor < count; ++floor) {
    const int rooms = random.within({3, count == 1 ? 9 : 4});
    floors.push_back(random_floor(random, rooms, random.within({1, count == 1 ? 6 : 2})));
  }
  for (int floor = 0; floor + 1 < count; ++floor) {
    for (int stairs = random.below(3) == 0 ? 2 : 1; stairs > 0; --stairs) {
      Door& near = add_stairs_end(random, floors[floor], random.within({1, 3}),
                                  stairs == 1 ? Flight::down : Flight::none);
      Door& far = add_stairs_end(random, floors[floor + 1], stairs == 1 ? 1 : 2,
                                 stairs == 1 ? Flight::up : Flight::none);
      near.to = {far.id, std::to_string(floor + 2)};
      far.to = {near.id, std::to_string(floor + 1)};
      near.one_way = far.arrival_only = random.below(6) == 0;
    }
  }
  Project project;
  project.floors.clear();
  project.stairs_meet = count == 1;
  for (int floor = 0; floor < count; ++floor)
    project.floors.push_back({std::to_string(floor + 1), std::make_shared<const Layout>(floors[floor])});
  return project;
}

Played play_every_order(const Project& project) {
  const BruteForce player(project);
  Played played{player.verdict(player.start())};
  for (const auto& [moment, earlier] : player.explore(player.start(), false))
    played.reached.insert(moment.place);
  return played;
}

bool strands_at_its_end(const Project& project, const std::vector<PlayStep>& route) {
  const BruteForce player(project);
  Moment now = player.start();
  Moment before = now;
  for (std::size_t i = 1; i < route.size(); ++i) {
    before = now;
    const Door* door = find_item(project[now.place.first].doors, route[i].door);
    if (door == nullptr) now.taken.insert(now.place);
    const std::optional<Moment> next = door != nullptr ? player.through(now, *door) : now;
    if (player.has_won(now) || !next || next->place != FloorRoom(route[i].floor, route[i].room)) return false;
    now = *next;
  }
  return player.verdict(before) != Verdict::unwinnable && player.verdict(now) == Verdict::unwinnable;
}

}  // namespace warren::test
