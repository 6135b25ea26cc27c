#include "core/io/one_page.hpp"

#include <algorithm>
#include <deque>

#include "core/base/text.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// The word by itself, and not "keyhole".
bool tells_of_key(const Room& room) {
  const std::string note = ' ' + lowercase(room.details.note) + ' ';
  const auto letter = [&](std::size_t at) { return note[at] >= 'a' && note[at] <= 'z'; };
  for (std::size_t at = note.find("key"); at != std::string::npos; at = note.find("key", at + 1)) {
    if (!letter(at - 1) && !letter(at + 3)) return true;
  }
  return false;
}

class Locksmith {
 public:
  explicit Locksmith(Plan& plan) : plan_(plan), doors_(plan.rooms.size()), seen_(plan.rooms.size()) {
    for (Door& door : plan.doors) {
      if (door.rooms[1] == 0) continue;
      for (const Id room : door.rooms) doors_[index_of(plan.rooms, room)].push_back(&door);
    }
    for (const Marker& marker : plan.markers) taken_.set(marker.at, 1);
  }

  int run() {
    const Room* start = room_with_role(plan_, role::start);
    if (start != nullptr) explore(start->id, false);
    // What lies behind secret doors and bars comes before any lock, since a note may put the key there.
    while (!hard_.empty() || !locks_.empty()) {
      std::deque<Door*>& next = hard_.empty() ? locks_ : hard_;
      Door& door = *next.front();
      next.pop_front();
      if (door.kind == DoorKind::locked && door.needs.empty()) give_key(door);
      for (const Id room : door.rooms) explore(room, door.kind != DoorKind::locked);
    }
    return made_up_;
  }

 private:
  void explore(Id from, bool hidden) {
    for (std::deque<Id> next{from}; !next.empty(); next.pop_front()) {
      const int node = index_of(plan_.rooms, next.front());
      if (seen_[node]) continue;
      seen_[node] = true;
      const Room& room = plan_.rooms[node];
      if (tells_of_key(room)) told_.push_back(&room);
      if (farthest_ == nullptr || (!hidden && room.kind == RoomKind::room)) farthest_ = &room;
      for (Door* door : doors_[node]) {
        if (basic_kind(door->kind) == DoorKind::door || door->kind == DoorKind::open) {
          next.push_back(beyond(*door, room.id));
        } else {
          (door->kind == DoorKind::locked ? locks_ : hard_).push_back(door);
        }
      }
    }
  }

  void give_key(Door& lock) {
    const Room& room = told_.empty() ? *farthest_ : *told_.front();
    if (told_.empty()) {
      ++made_up_;
    } else {
      told_.pop_front();
    }
    // Beside the middle, where the room's number goes.
    const Point wish = middle(bounds(room.rects)) + Point{0, 1};
    Point at = nearest_tile(room.rects, wish);
    for (const Point step : directions) {
      if (taken_[at] != 0 && contains(room.rects, wish + step)) at = wish + step;
    }
    taken_.set(at, 1);
    lock.needs = {names_.next()};
    plan_.markers.push_back(
        {.id = next_id(plan_.markers), .kind = std::string(key_marker), .at = at, .gives = lock.needs[0]});
  }

  Plan& plan_;
  KeyNames names_{plan_, ""};
  std::vector<std::vector<Door*>> doors_;
  std::vector<bool> seen_;
  Grid taken_;
  std::deque<Door*> locks_;
  std::deque<Door*> hard_;
  std::deque<const Room*> told_;
  const Room* farthest_ = nullptr;
  int made_up_ = 0;
};

}  // namespace

int give_locks_keys(Plan& plan) {
  return Locksmith(plan).run();
}

}  // namespace warren
