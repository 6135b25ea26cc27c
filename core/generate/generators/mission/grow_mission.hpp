// A mission is a flow that grows from a frame, as patterns take the place of its plain edges.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.hpp"
#include "warren/layout.hpp"

namespace warren {

class Draft;

inline constexpr std::array<std::string_view, 8> item_names{"Hook",   "Bombs", "Lantern", "Bow",
                                                            "Hammer", "Boots", "Raft",    "Mirror"};

/// How much a mission is to have, or how much a pattern adds.
struct MissionParts {
  int rooms = 0;
  int loops = 0;
  int locks = 0;
  int secrets = 0;
  int rewards = 0;
};

/// The kinds of obstacle, as bits.
enum Obstacle : unsigned {
  small_key_obstacle = 1U,
  key_obstacle = 2U,
  item_obstacle = 4U,
  lever_obstacle = 8U,
  one_way_obstacle = 16U,
  bars_obstacle = 32U,
};

/// What a lasting thing opens, by the kind of its marker; 0 for any other kind.
unsigned obstacle_opened_by(std::string_view kind);

/// A pattern, with what follows from how it is drawn.
struct MissionPattern {
  explicit MissionPattern(const Flow& pattern);

  const Flow* flow;
  MissionParts adds;
  unsigned obstacles = 0;
  int small_keys = 0;
  bool backtracks = false;  ///< something that it needs lies in a dead end
  bool gates = false;       ///< it has a lock or a one-way door
};

struct MissionWishes {
  MissionParts parts;
  unsigned obstacles = 0;
  unsigned awaited = 0;  ///< the obstacles that kept things are waiting for
  Chance backtracking;
  std::vector<MissionPattern> patterns;  ///< those that may be used
  std::string mark;                      ///< of the floor
};

/// Hears of each step: the flow so far, and a sentence.
using MissionWatcher = std::function<void(const Flow& flow, const std::string& sentence)>;
/// The mission has the rooms that are wished for, and as much of the rest as fits. It is proved safe.
/// `watcher` may be empty.
Flow grow_mission(const MissionWishes& wishes, Random& random, const MissionWatcher& watcher = {});

/// Lets kept rooms stand for the nodes that suit them best, in role and in their distances from each other.
/// A room with a key, an item or a lever prefers a node that gives one, whose locks it then opens. `mark` is
/// the floor's. With `only_frame`, only a start, a boss and an exit are cast. Gives how many rooms, corridors
/// aside, stand for none.
int cast_kept_rooms(Flow& flow, const Pins& kept, std::string_view mark, bool only_frame, Random& random);

/// The kinds of obstacle that the keys, items and levers of kept rooms could open.
unsigned obstacles_awaited(const Pins& kept, std::string_view mark);

/// Finds a use for each kept key, lever and item that lost its lock with the last mission, where that is
/// safe. Such a thing gets a new lock, or else takes the place of the mission's own. True if a lock lacks a
/// thing now.
bool use_kept_things(Draft& draft, const MissionWishes& wishes, Random& random);

/// Gives each node an intensity. It rises with the way that a player has come, and eases after each lock.
void set_intensities(Flow& flow);

}  // namespace warren
