#include "core/packing/brief.hpp"

#include <algorithm>
#include <utility>

namespace warren::packing {

Form::Form(Point floor_size, std::vector<Slot> places) : size(floor_size), slots(std::move(places)) {
  std::ranges::stable_sort(slots, {}, [](const Slot& slot) { return std::pair(slot.side, slot.offset); });
  for (const Slot& slot : slots) {
    for (const bool out : {false, true}) {
      if (slot.type != 0 || !(out ? slot.leads_out : slot.leads_in)) continue;
      std::vector<Range>& along = runs[out ? 1 : 0][slot.side];
      if (along.empty() || along.back().max != slot.offset - 1) along.push_back({slot.offset, slot.offset});
      along.back().max = slot.offset;
    }
  }
  std::ranges::stable_sort(slots, {}, [](const Slot& slot) {
    return std::pair(slot.side, slot.side < 2 ? slot.offset : -slot.offset);
  });
}

}  // namespace warren::packing
