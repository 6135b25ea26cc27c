#pragma once

#include <vector>

#include "core/analyze/graph.hpp"
#include "core/generate/draft/draft.hpp"

namespace warren {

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
std::vector<Id> reserved_rooms(const Keep& keep, const std::vector<Rule>& rules);

}  // namespace warren
