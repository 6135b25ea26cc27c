#pragma once

#include <vector>

#include "core/model/plan.hpp"

namespace warren {

/// `index_of` for a caller that looks up every room of a plan whose ids may have gaps. Rooms may be added at
/// the end.
class RoomPlaces {
 public:
  explicit RoomPlaces(const std::vector<Room>& rooms) : rooms_(&rooms) {
    if (rooms.empty() || rooms.back().id == std::ssize(rooms)) return;
    places_.resize(std::min<std::size_t>(std::max(0, rooms.back().id) + 1, 8 * rooms.size()), -1);
    for (int place = 0; place < std::ssize(rooms); ++place) {
      if (in_table(rooms[place].id)) places_[rooms[place].id] = place;
    }
  }

  [[nodiscard]] int operator[](Id id) const { return in_table(id) ? places_[id] : index_of(*rooms_, id); }

 private:
  [[nodiscard]] bool in_table(Id id) const { return id > 0 && id < std::ssize(places_); }

  const std::vector<Room>* rooms_;
  std::vector<int> places_;
};

}  // namespace warren
