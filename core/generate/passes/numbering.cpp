#include <algorithm>
#include <numeric>

#include "core/analyze/numbers.hpp"
#include "core/generate/passes/passes.hpp"

namespace warren {

// The new rooms swap the numbers that they have by order of id, so that no kept room's number changes.
Pass numbers_pass() {
  return {Stage::numbers, [](Draft& draft) {
            std::vector<Id> rooms = rooms_outward(draft.plan());
            std::erase_if(rooms, [&](Id room) {
              return draft.kept(room) || find_item(draft.plan().rooms, room)->number != 0;
            });
            std::vector<int> numbers(rooms.size());
            if (const InHand* in_hand = draft.in_hand()) {
              // A note may still cite the number of a room that has gone.
              const int highest = std::max(in_hand->last_number, highest_number(draft.plan()));
              std::iota(numbers.begin(), numbers.end(), highest + 1);
            } else if (std::ssize(rooms) == count_rooms(draft.plan())) {
              std::iota(numbers.begin(), numbers.end(), 1);
            } else {
              std::ranges::transform(rooms, numbers.begin(), [&](Id room) { return draft.number(room); });
              std::ranges::sort(numbers);
            }
            for (std::size_t i = 0; i < rooms.size(); ++i)
              draft.change_room(rooms[i], [&](Room& room) { room.number = numbers[i]; });
            return std::nullopt;
          }};
}

}  // namespace warren
