#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// What rooms are called on the map and in messages. Those with a fixed number have that, and the others take
/// the free numbers from 1 up, in order of id. Those behind secret doors come last, so that the players' map
/// has no telling gap. A corridor goes by its id.
class RoomNumbers {
 public:
  /// The plan must outlive this. It is read on first use.
  explicit RoomNumbers(const Plan& plan) : plan_(plan) {}

  [[nodiscard]] int operator[](Id room) const;
  /// "7", or for a corridor "C8".
  [[nodiscard]] std::string label(Id room) const;
  /// "room 7" or "corridor 8".
  [[nodiscard]] std::string mention(Id room) const;
  /// Call when the plan has gained a room that has no fixed number.
  void added(const Room& room);

  /// Call when the plan has gained a secret door.
  void forget() { index_.reset(); }

 private:
  struct Index {
    std::vector<Id> counted;  ///< in order, as are the next
    std::vector<Id> hidden;
    std::vector<int> fixed;  ///< the numbers that are taken, in order
  };

  [[nodiscard]] const Index& index() const;
  [[nodiscard]] bool is_corridor(Id room) const;

  const Plan& plan_;
  mutable std::optional<Index> index_;
};

/// Names a single room. Each call reads the whole plan.
inline std::string mention(const Plan& plan, Id room) {
  return RoomNumbers(plan).mention(room);
}
/// The rooms without the corridors, nearest to the start first. Rooms behind secret doors come last.
std::vector<Id> rooms_outward(const Plan& plan);
/// Among the fixed numbers; 0 if there are none.
int highest_number(const Plan& plan);
/// Fixes each room's present number, so that a part of the plan has the same ones.
void fix_numbers(Plan& plan);

}  // namespace warren
