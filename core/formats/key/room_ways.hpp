// How players come to each room and door of a floor, as the key tells it.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Whether the key names a marker, and does not only count it among a room's furniture.
bool is_named_in_key(const Marker& marker);

/// Whether players come in from outside by a door.
bool is_way_in(const Door& door);

/// Where the key tells of a door.
struct DoorMention {
  const Door* door;
  int end;              ///< the side from which it is met: 0 or 1, as in `Door::rooms`
  Id room;              ///< whose entry has it
  int direction;        ///< in which a player leaves that room for it
  bool along_corridor;  ///< bare corridors lie between the room and the door
  bool first;           ///< players meet this side first
};

/// Where a door leads.
struct WayEnd {
  Id room;
  bool locked = false;
  bool secret = false;
};
struct WayEnds {
  std::vector<WayEnd> rooms;  ///< the nearest first; none for a dead end
  bool more = false;          ///< there are too many to list
};

/// A bare corridor has nothing that the key would tell of. It gets no entry, and ways lead through it.
class RoomWays {
 public:
  /// The layout must outlive this.
  explicit RoomWays(const Layout& layout);

  [[nodiscard]] bool has_entry(Id room) const;
  /// The doors that have more to them than a way through, each from the sides that players meet.
  [[nodiscard]] const std::vector<DoorMention>& mentions() const { return mentions_; }
  /// The doors by which a player leaves a room, less those that its entry mentions.
  [[nodiscard]] std::vector<const Door*> plain_exits(Id room) const;
  /// The rooms with entries that a door leads to from one of its sides.
  [[nodiscard]] WayEnds ends(const Door& door, Id from) const;
  /// The direction in which a door lies from one of its rooms.
  [[nodiscard]] int direction(const Door& door, Id from) const;

 private:
  /// Secret doors, locks and doors on the easiest way from the start. Lesser is easier.
  using Effort = std::array<int, 3>;
  struct Visit {
    std::vector<const Door*> doors;
    bool has_entry = false;
    std::optional<Effort> effort;
    const Door* way_in = nullptr;
    Id host = 0;  ///< of a bare corridor: the last room with an entry on the way there
    const Door* host_door = nullptr;
  };

  [[nodiscard]] Visit& at(Id room);
  [[nodiscard]] const Visit& at(Id room) const;
  void explore_from(Id start, int secrets);
  [[nodiscard]] DoorMention mention_from(const Door& door, int end, bool first) const;
  void add_mentions(const Door& door);

  const Layout& layout_;
  std::vector<Visit> visits_;  ///< one for each room, and one for an id that no room has
  std::vector<DoorMention> mentions_;
  std::set<std::array<Id, 2>> mentioned_;  ///< a door and the room on its side
};

}  // namespace warren
