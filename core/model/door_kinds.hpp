// What each kind of door is and does. `core/looks/door_looks.cpp` has how each looks.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "warren/layout.hpp"

namespace warren {

struct DoorFacts {
  DoorKind kind;
  std::string_view name;
  const char* label;
  const char* help;
  bool passable = true;       ///< only a passable kind can be an edge of a flow
  bool blocks_sight = false;  ///< until it is opened
  bool hides = false;         ///< it is wall to a player who has not found it
  bool needs_key = false;
  /// Its two tiles in Warren's own sheet start here. With 0 it has those of its basic kind.
  int own_tile = 0;
};

// clang-format off
/// In the order of the enumerators.
inline constexpr auto door_kinds = std::to_array<DoorFacts>({
    {.kind = DoorKind::door, .name = "door", .label = "Door",
     .help = "Opens for anyone.", .blocks_sight = true, .own_tile = 64},
    {.kind = DoorKind::open, .name = "open", .label = "Opening",
     .help = "A gap in the wall.", .own_tile = 66},
    {.kind = DoorKind::secret, .name = "secret", .label = "Secret door",
     .help = "Looks like wall until a player searches beside it.",
     .blocks_sight = true, .hides = true, .own_tile = 68},
    {.kind = DoorKind::locked, .name = "locked", .label = "Locked door",
     .help = "Opens for a player who has all that it needs.",
     .blocks_sight = true, .needs_key = true, .own_tile = 70},
    {.kind = DoorKind::exit, .name = "exit", .label = "Stairs",
     .help = "Lead to other stairs, or out of the level.", .own_tile = 72},
    {.kind = DoorKind::barred, .name = "barred", .label = "Bars",
     .help = "A player can see through them, but not pass.", .passable = false, .own_tile = 76},
    {.kind = DoorKind::sealed, .name = "sealed", .label = "Sealed door",
     .help = "Never opens.", .passable = false, .blocks_sight = true, .own_tile = 78},
    {.kind = DoorKind::barred_door, .name = "barred_door", .label = "Barred door",
     .help = "Has a bar across it in print, and opens for anyone.", .blocks_sight = true},
});
// clang-format on

constexpr const DoorFacts& facts_of(DoorKind kind) {
  return door_kinds[static_cast<std::size_t>(kind)];
}
static_assert(std::ranges::all_of(door_kinds,
                                  [](const DoorFacts& row) { return &facts_of(row.kind) == &row; }));

inline constexpr auto door_kind_names = [] {
  std::array<std::string_view, door_kinds.size()> names;
  std::ranges::transform(door_kinds, names.begin(), &DoorFacts::name);
  return names;
}();

constexpr std::string_view name_of(DoorKind kind) {
  return facts_of(kind).name;
}
constexpr bool passable(DoorKind kind) {
  return facts_of(kind).passable;
}
constexpr bool hides(DoorKind kind) {
  return facts_of(kind).hides;
}
constexpr bool needs_key(DoorKind kind) {
  return facts_of(kind).needs_key;
}
/// Whether a player opens it to pass.
constexpr bool has_leaf(DoorKind kind) {
  return passable(kind) && facts_of(kind).blocks_sight;
}
/// Whether it is as good as wall, for good.
constexpr bool is_sealed(DoorKind kind) {
  return !passable(kind) && facts_of(kind).blocks_sight;
}
constexpr bool may_have_one_room(DoorKind kind) {
  return kind == DoorKind::exit || !passable(kind);
}

/// The kind from `door` to `sealed` that behaves most like this one. Files, exports and games get the basic
/// kind as a door's `kind` and any other as its `variant`, so a program need not know every row.
constexpr DoorKind basic_kind(DoorKind kind) {
  if (kind == DoorKind::exit) return kind;
  if (!passable(kind)) return is_sealed(kind) ? DoorKind::sealed : DoorKind::barred;
  if (hides(kind)) return DoorKind::secret;
  if (needs_key(kind)) return DoorKind::locked;
  return has_leaf(kind) ? DoorKind::door : DoorKind::open;
}
/// Empty for a basic kind.
constexpr std::string_view variant_name(DoorKind kind) {
  return kind == basic_kind(kind) ? "" : name_of(kind);
}

}  // namespace warren
