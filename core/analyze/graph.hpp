#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Which rooms lead to which. A node is a room's place in `Plan::rooms`; corridors are nodes too.
class RoomGraph {
 public:
  struct Link {
    int node;
    int door;               ///< its place in `Plan::doors`; -1 for the extra link
    DoorKind kind;          ///< stairs that are secret or locked count as such a door
    bool only_out = false;  ///< a one-way door that leads to `node`
    bool only_in = false;   ///< a one-way door that leads from `node`
  };
  static constexpr int unreached = -1;

  /// `extra` links two nodes as a door would, to try a door before it is dug.
  explicit RoomGraph(const Plan& plan, std::optional<std::pair<int, int>> extra = std::nullopt);

  [[nodiscard]] int size() const { return static_cast<int>(is_room_.size()); }
  [[nodiscard]] int passages() const { return static_cast<int>(links_.size() / 2); }
  [[nodiscard, gnu::always_inline]] std::span<const Link> links(int node) const {
    return {links_.data() + first_[node], links_.data() + first_[node + 1]};
  }
  [[nodiscard]] bool is_room(int node) const { return is_room_[node] != 0; }
  /// The start's node, or -1.
  [[nodiscard]] int start() const { return start_; }
  [[nodiscard]] const std::vector<int>& bosses() const { return bosses_; }

  /// Whether a node has at most one way in, secret doors aside.
  [[nodiscard]] bool dead_end(int node) const;

  /// Fewest doors to each node, one-way doors obeyed. A `from` of -1 reaches nothing, here and below.
  [[nodiscard]] std::vector<int> doors_away(int from) const;

  /// Fewest rooms entered on the way to each node. Secret doors count only for what lies behind them alone.
  [[nodiscard]] std::vector<int> rooms_away(int from) const;

  /// The boss with the least distance, or -1.
  [[nodiscard]] int nearest_boss(const std::vector<int>& distances) const;

  /// How many doors could be walled up without cutting anything off.
  [[nodiscard]] int loops() const;

  /// Numbers the connected parts from 0 up. With `cut_at_locks` the parts are the zones between locks.
  [[nodiscard]] std::vector<int> parts(bool cut_at_locks = false) const;

 private:
  std::vector<int> first_;
  std::vector<Link> links_;
  std::vector<char> is_room_;
  std::vector<int> bosses_;
  int start_ = -1;
};

/// For each room, whether players know of it before they find a secret door. In a part of the map that has no
/// start, they know its largest open stretch.
std::vector<bool> known_rooms(const Plan& plan);

}  // namespace warren
