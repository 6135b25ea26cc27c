// The part of `Assembly` that joins two placed parts, by a door or by a corridor.
#include <algorithm>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/assembly.hpp"
#include "core/packing/corridor_search.hpp"

namespace warren::packing {

namespace {

constexpr int no_way = 1 << 16;

/// A slot as it lies, seen from another room.
struct Mouth {
  int slot;
  Point door;
  int side;
  int type;
  bool covered;  ///< by the other room, so that no corridor can begin there
  int detour;    ///< round its own room, if it faces away from the other
};

}  // namespace

Assembly::SlotPair Assembly::nearest_slots(Rect floor, const Form& form, const std::vector<int>& slots,
                                           int far, const std::vector<int>& far_slots,
                                           bool may_be_a_door) const {
  constexpr int for_any_corridor = 2;
  const auto mouths = [&](Rect own, const Form& its, const std::vector<int>& places, Rect other) {
    const Rect walled = inflated(other, 1);
    return transformed(places, [&](int place) {
      const Slot& slot = its.slots[place];
      const Point door = corner(door_at(own, slot));
      const Point off = middle(other) - door;
      const Point out = directions[slot.side];
      return Mouth{place,
                   door,
                   slot.side,
                   slot.type,
                   walled.contains(door + out),
                   off.x * out.x + off.y * out.y >= 0 ? 0 : (own.w + own.h) / 4};
    });
  };
  const std::vector<Mouth> theirs = mouths(floor_of(far), form_of(far), far_slots, floor);
  SlotPair best{no_way, slots[0], far_slots[0]};
  std::vector<SlotPair> doors;
  for (const Mouth& own : mouths(floor, form, slots, floor_of(far))) {
    for (const Mouth& other : theirs) {
      if (own.covered != other.covered || own.type != other.type) continue;
      const int apart = for_any_corridor + manhattan(own.door, other.door) + own.detour + other.detour;
      if (!own.covered && apart < best.distance) best = {apart, own.slot, other.slot};
      if (own.covered && may_be_a_door && own.door == other.door) doors.push_back({0, own.slot, other.slot});
    }
  }
  return doors.empty() ? best : doors[doors.size() / 2];
}

std::optional<Assembly::Joint> Assembly::find_joint(End end, bool far_and_wide) {
  constexpr std::size_t most_slots = 8;
  const Link& link = kit().link_of(end);
  const int width = kit().brief().width;
  const std::array parts{kit().part_at(end), kit().part_at(other_end(end))};
  const auto slot_of = [&](int which, int slot) -> const Slot& { return form_of(parts[which]).slots[slot]; };
  const auto body_at = [&](int which, int slot) {
    return corner(
        ahead(door_at(floor_of(parts[which]), slot_of(which, slot)), slot_of(which, slot).side, width));
  };
  std::array slots{slots_for(end), slots_for(other_end(end))};
  const SlotPair nearest = nearest_slots(floor_of(parts[0]), form_of(parts[0]), slots[0], parts[1], slots[1],
                                         link.corridor.max == 0);
  if (nearest.distance == 0) return Joint{nearest.slot, nearest.far_slot};
  if (link.door_only) return std::nullopt;

  const int type = slot_of(0, nearest.slot).type;
  CorridorSearch search{.width = width};
  for (const int which : {0, 1}) {
    // The slot that an end holds is the one most likely to be free.
    const int held = slots[which][0];
    const Point aim = body_at(which, which == 0 ? nearest.slot : nearest.far_slot);
    std::erase_if(slots[which], [&](int slot) { return slot_of(which, slot).type != type; });
    std::ranges::sort(slots[which], {}, [&](int slot) {
      return std::pair(slot == held ? 0 : manhattan(body_at(which, slot), aim), slot);
    });
    if (slots[which].empty()) return std::nullopt;
    slots[which].resize(std::min(slots[which].size(), most_slots));
    for (const int slot : slots[which])
      search.within =
          enclosing(search.within,
                    tile_rect((which == 0 ? search.from : search.to).emplace_back(body_at(which, slot))));
  }
  const int margin = 2 * (width + 1) + shop_->stub + shop_->gap;
  search.within =
      far_and_wide ? inflated(enclosing(extent_, search.within), 2 * margin)
                   : inflated(search.within, margin + std::max(kit().size(parts[0]), kit().size(parts[1])));
  std::vector<Point> corners =
      find_corridor(search, obstacles_in(inflated(search.within, width + 1), end, -1), shop_->effort);
  if (corners.empty()) return std::nullopt;
  return Joint{slots[0][place_with(search.from, corners.front())],
               slots[1][place_with(search.to, corners.back())], std::move(corners)};
}

Wide Assembly::swept_through(End end, const Joint& joint) const {
  const int own = kit().part_at(end);
  const int far = kit().part_at(other_end(end));
  Point last = middle(floor_of(own));
  Wide swept = rooms_[own].swept;
  const auto go_to = [&](Point next) {
    swept += Wide{last.x} * next.y - Wide{next.x} * last.y;
    last = next;
  };
  go_to(corner(door_at(floor_of(own), form_of(own).slots[joint.slot])));
  for (const Point next : joint.corners) go_to(next);
  go_to(corner(door_at(floor_of(far), form_of(far).slots[joint.far_slot])));
  go_to(middle(floor_of(far)));
  return swept;
}

Shape Assembly::floor_along(const std::vector<Point>& corners) const {
  const auto body = [&](std::size_t i) {
    return shifted({0, 0, kit().brief().width, kit().brief().width},
                   corners[std::min(i, corners.size() - 1)]);
  };
  Shape floor;
  for (std::size_t i = 0; i < corners.size() && (i == 0 || i + 1 < corners.size()); ++i)
    floor.push_back(enclosing(body(i), body(i + 1)));
  return floor;
}

void Assembly::join(End end, const Joint& joint, Shape corridor) {
  holds_[end].slot = joint.slot;
  holds_[other_end(end)].slot = joint.far_slot;
  std::erase_if(open_, [&](End each) { return each / 2 == end / 2; });
  const auto door_of = [&](End each) {
    return door_at(floor_of(kit().part_at(each)), form_of(kit().part_at(each)).slots[holds_[each].slot]);
  };
  int length = 0;
  for (const Rect piece : corridor) {
    floors_.push_back(piece);
    extent_ = enclosing(extent_, piece);
    length += piece.w * piece.h / kit().brief().width;
  }
  const int detour = std::max(0, length - kit().link_of(end).corridor.max);
  detours_ += detour;
  awkwardness_ += detour + detour * std::min(detour, 1000) / (2 * kit().size(kit().part_at(end)));
  const End first = end / 2 * 2;
  ways_[end / 2] = {door_of(first), door_of(other_end(first)), std::move(corridor)};
}

bool Assembly::close(End end) {
  std::optional<Joint> joint = find_joint(end, false);
  if (!joint && shop_->stub > 0) joint = find_joint(end, true);
  // The other way round, the loop would shut in all that is still to be joined.
  if (!joint || swept_through(end, *joint) <= rooms_[kit().part_at(other_end(end))].swept) return false;
  join(end, *joint, floor_along(joint->corners));
  return true;
}

}  // namespace warren::packing
