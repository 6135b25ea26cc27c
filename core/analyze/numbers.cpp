#include "core/analyze/numbers.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/model/plan.hpp"

namespace warren {

const RoomNumbers::Index& RoomNumbers::index() const {
  if (index_) return *index_;
  Index& made = index_.emplace();
  std::set<int> fixed;
  const bool secrets = std::ranges::any_of(plan_.doors, is_secret<Door>);
  const std::vector<bool> known = secrets ? known_rooms(plan_) : std::vector<bool>();
  for (std::size_t node = 0; node < plan_.rooms.size(); ++node) {
    const Room& room = plan_.rooms[node];
    // Of two rooms with one number, the first has it.
    if (room.kind == RoomKind::room && (room.number <= 0 || !fixed.insert(room.number).second))
      (secrets && !known[node] ? made.hidden : made.counted).push_back(room.id);
  }

  made.fixed.assign(fixed.begin(), fixed.end());
  return made;
}

void RoomNumbers::added(const Room& room) {
  if (index_ && room.kind == RoomKind::room)
    index_->counted.insert(std::ranges::lower_bound(index_->counted, room.id), room.id);
}

bool RoomNumbers::is_corridor(Id room) const {
  const Room* found = find_item(plan_.rooms, room);
  return found != nullptr && found->kind == RoomKind::corridor;
}

int RoomNumbers::operator[](Id room) const {
  const Room* found = find_item(plan_.rooms, room);
  if (found == nullptr || found->kind == RoomKind::corridor) return room;
  const auto& [counted, hidden, fixed] = index();
  const bool is_hidden = std::ranges::binary_search(hidden, room);
  const std::vector<Id>& list = is_hidden ? hidden : counted;
  const auto place = std::ranges::lower_bound(list, room);
  if (place == list.end() || *place != room) return found->number;
  const auto rank = (is_hidden ? std::ssize(counted) : 0) + (place - list.begin()) + 1;

  // A fixed number is below the wanted one if fewer than `rank` free numbers are below it.
  const auto below = std::ranges::partition_point(
      fixed, [&, first = fixed.data()](const int& number) { return number - 1 - (&number - first) < rank; });
  return static_cast<int>(rank + (below - fixed.begin()));
}

std::string RoomNumbers::label(Id room) const {
  return (is_corridor(room) ? "C" : "") + std::to_string((*this)[room]);
}

std::string RoomNumbers::mention(Id room) const {
  return (is_corridor(room) ? "corridor " : "room ") + std::to_string((*this)[room]);
}

std::vector<Id> rooms_outward(const Plan& plan) {
  const RoomGraph graph(plan);
  const std::vector<int> away = graph.rooms_away(graph.start());
  const bool secrets = std::ranges::any_of(plan.doors, is_secret<Door>);
  const std::vector<bool> known = secrets ? known_rooms(plan) : std::vector<bool>();
  std::vector<std::tuple<bool, unsigned, Id>> order;
  order.reserve(plan.rooms.size());
  for (int node = 0; node < graph.size(); ++node) {
    // As an unsigned number, the distance of an unreached room is the greatest.
    if (graph.is_room(node)) order.emplace_back(secrets && !known[node], away[node], plan.rooms[node].id);
  }
  std::ranges::sort(order);
  return transformed(order, [](const auto& entry) { return std::get<2>(entry); });
}

int highest_number(const Plan& plan) {
  int highest = 0;
  for (const Room& room : plan.rooms) highest = std::max(highest, room.number);
  return highest;
}

void fix_numbers(Plan& plan) {
  const RoomNumbers numbers(plan);
  for (Room& room : plan.rooms) room.number = room.kind == RoomKind::room ? numbers[room.id] : 0;
}

}  // namespace warren
