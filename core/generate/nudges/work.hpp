// The work that generators list in `Generator::nudges`, and the parts that their own work is made of.
#pragma once

#include <functional>
#include <vector>

#include "core/base/random.hpp"
#include "core/generate/nudges/nudge.hpp"

namespace warren {

/// For the parameter `rooms`.
bool nudge_rooms(Nudge& nudge);
/// Moves the roles that no longer fit their rules, and gives out or takes back others.
bool nudge_rules(Nudge& nudge);
/// For `locks`, `small_keys`, `locked_loops` and locked rules. It also lays the keys again that went with a
/// room.
bool nudge_locks(Nudge& nudge);
/// For `loops`. It also digs a loop for each one that went with a room.
bool nudge_loops(Nudge& nudge);
/// For the parameters of `with_shape_params`.
bool nudge_shapes(Nudge& nudge);

// rooms.cpp

/// Adds or removes rooms for a count that goes from `had` to `wanted`. With `counts_secret_rooms` off, rooms
/// with the role secret are not counted.
void change_room_count(Nudge& nudge, int had, int wanted, bool counts_secret_rooms = true);
/// Grows rooms from some rooms (in order), or with none from any. Returns how many found space.
int add_rooms(Nudge& nudge, int count, const std::vector<Id>& sources = {});
/// Removes rooms and doors (each in order) with the corridors that led only there, and with the keys that
/// then open nothing. A lock whose key goes waits for `nudge_locks`.
void remove_parts(Plan& plan, const std::vector<Id>& rooms, const std::vector<Id>& doors = {});

// rules.cpp

/// Takes a role off a room, with the secret door, stairs or lock that came with it.
void take_role(Nudge& nudge, Id room);

// locks.cpp

/// Makes a lock a plain door, and removes its key unless the designer has worked on that.
void unlock(Plan& plan, Id door);
/// Removes the generated keys among those things that no lock needs.
void remove_idle_keys(Plan& plan, const Things& things);
/// The kind of door that a generator puts between a door's two rooms.
DoorKind plain_kind(const Plan& plan, const Door& door);

// loops.cpp

/// Removes the newest loops that no pin holds. Returns how many.
int remove_loops(Nudge& nudge, int count);

/// The ways from the start that growth made first: for each node, the place in `Plan::doors` of the door that
/// leads to it. It is -1 for the start and for what is cut off. Doors that `firm` accepts are preferred, and
/// secret doors come last.
std::vector<int> oldest_ways(const Plan& plan, const std::function<bool(const Door&)>& firm = {});

// shapes.cpp

/// Whether a nudge may give a room another floor: it is not pinned, and has no template or shape of its node.
bool may_reshape(const Layout& map, const Room& room);
/// Takes a plan in which floors have changed. Markers that lost their floor go, or move if they matter.
void set_reshaped_map(Nudge& nudge, Plan plan);

}  // namespace warren
