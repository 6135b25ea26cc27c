// What all generators share in growing to pins: where the start goes, and which pin is next. A trail is
// the chain of rooms that leads to a pin.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/base/random.hpp"
#include "core/generate/draft/draft.hpp"

namespace warren {

/// How a generator's levels spread.
struct Stride {
  Point tiles;              ///< from one room to the next, across and down
  int rooms = 0;            ///< that growth may still add
  int depth_percent = 100;  ///< a boss is usually this share of the root of the room count from the start
};

/// A tile for the start, from which the pins can be reached with rooms to spare and a boss is as far as
/// usual. Nothing if there are no pins to reach, or no tile near them is `free`.
std::optional<Point> start_near_pins(const Draft& draft, Stride stride,
                                     const std::function<bool(Point)>& free);

/// Where a trail is to lead.
struct Destination {
  struct Entry {
    Id room;
    Range from;  ///< how far from the start the room before it may be
  };
  std::vector<Entry> entries;
  DoorKind door = DoorKind::door;
  /// How far from the start a room is, if the trail may begin at it; else -1.
  std::function<int(Id)> origin_distance;
};

/// Calls `lead` for each kept part that the start does not lead to yet. `lead` returns whether it reached the
/// part. A failure gives up the first attempts; in later ones it leaves the part to the join pass.
std::optional<Setback> lead_to_pins(Draft& draft, Stride stride,
                                    const std::function<bool(const Destination&)>& lead);

/// The parts of a draft that the start does not lead to yet, and how each may be entered. A part is a list of
/// nodes.
class Unreached {
 public:
  using Part = std::vector<int>;

  explicit Unreached(const Draft& draft);

  [[nodiscard]] const RoomGraph& graph() const { return graph_; }
  /// Those with reserved rooms come last, when there are the most rooms to choose from.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] bool has_reserved(const Part& part) const;
  /// How many rooms from the start a node is, if a way to a part may begin at it; else -1.
  [[nodiscard]] int origin_distance(int node) const;
  /// The nodes through which a part may be entered.
  [[nodiscard]] std::vector<int> entries(const Part& part) const;
  /// The distances from the start from which a part may be entered through one of its nodes.
  [[nodiscard]] Range entry_distances(const Part& part, int entry) const;

 private:
  [[nodiscard]] const Room& room(int node) const { return draft_->plan().rooms[node]; }
  [[nodiscard]] bool takes_door(int node) const;

  const Draft* draft_;
  RoomGraph graph_;
  std::vector<int> away_;
  std::vector<Part> parts_;
};

inline constexpr Range any_distance{0, 1'000'000'000};

/// The kept rooms that get one way in and no more: bosses, hidden rooms, and dead ends or locked rooms by
/// rule.
std::vector<Id> reserved_rooms(const Pins& keep, const std::vector<Rule>& rules);

}  // namespace warren
