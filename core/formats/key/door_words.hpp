// What the key says of doors, exits and the locks that a thing opens.
#pragma once

#include <map>
#include <optional>

#include "core/formats/key/key.hpp"
#include "core/formats/key/room_ways.hpp"

namespace warren {

/// As in "Locked door, east, to room 5, opened by Gold key in room 4."
KeyRemark door_remark(const ExportInput& input, const RoomWays& ways, const DoorMention& mention);
/// As in "Exits: north to 3; east to 5 and 6." It leaves out the doors that are `told` already, and is
/// nothing if that is all.
std::optional<KeyRemark> exits_remark(const ExportInput& input, const RoomWays& ways, Id room,
                                      const std::vector<DoorMention>& told);

/// The locks of all floors, by the things that they need.
class LockFinder {
 public:
  explicit LockFinder(const Project& project);

  /// As in "opens the locked door from room 2-7 to room 2-8", as seen from a floor. Empty if no lock needs
  /// the thing.
  [[nodiscard]] std::string what_it_opens(const ExportInput& from, const std::string& thing) const;

 private:
  struct Lock {
    const Door* door;
    int floor;           ///< from 0
    std::string room;    ///< whose entry tells of it
    int direction;       ///< from that room
    std::string beyond;  ///< the room behind the lock; empty unless there is just one
  };
  std::map<std::string, std::vector<Lock>> locks_;
};

}  // namespace warren
