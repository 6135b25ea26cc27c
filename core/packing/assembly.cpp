// The part of `Assembly` that places parts. joints.cpp has the part that joins them.
#include "core/packing/assembly.hpp"

#include <algorithm>
#include <limits>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"

namespace warren::packing {
namespace {

constexpr int cost_of_a_corridor_tile = 4;

bool is_clear(Rect floor, int gap, const Shape& obstacles) {
  const Rect walled = inflated(floor, gap);
  return std::ranges::none_of(obstacles, [&](Rect other) { return overlap(walled, other); });
}

/// Whether a wall fits between the doors at two slots of one form.
bool are_apart(const Slot& a, const Slot& b, int width) {
  return a.side != b.side || std::abs(a.offset - b.offset) > width;
}

/// The tiles from the top left corner to a slot, clockwise.
int way_round(const Form& form, const Slot& slot) {
  const auto [w, h] = form.size;
  const std::array from_corner{slot.offset, w + slot.offset, 2 * w + h - slot.offset,
                               2 * (w + h) - slot.offset};
  return from_corner[slot.side];
}

/// The length of lane that a floor takes up.
int blocked_length(Rect lane, Rect floor) {
  const Rect both = intersection(lane, floor);
  return both.empty() ? 0 : 1 + both.w * both.h / std::min(lane.w, lane.h);
}

int along_side(Point p, int side) {
  return side % 2 == 0 ? p.x : p.y;
}

}  // namespace

Assembly::Assembly(Workshop& shop)
    : shop_(&shop),
      rooms_(shop.kit.parts()),
      holds_(2 * shop.kit.brief().links.size()),
      ways_(shop.kit.brief().links.size()) {}

Rect Assembly::door_at(Rect floor, const Slot& slot) const {
  return wall_span(corner(ahead(floor, slot.side)) + along_wall(slot.side) * slot.offset, slot.side,
                   kit().brief().width);
}

Rect Assembly::stub_at(Rect floor, const Slot& slot) const {
  return ahead(door_at(floor, slot), slot.side, kit().brief().width + shop_->stub);
}

Assembly::Hold Assembly::hold(End end, Rect floor, const Form& form, int slot) const {
  const int side = form.slots[slot].side;
  const int size = kit().size(kit().part_at(other_end(end)));
  const Rect door = door_at(floor, form.slots[slot]);
  const Rect front =
      enclosing(shifted(door, along_wall(side) * (size / 2)), shifted(door, along_wall(side) * (-size / 2)));
  return {end, slot, stub_at(floor, form.slots[slot]),
          ahead(front, side, size * std::min(4, 1 + kit().weight_beyond(end) / 2))};
}

std::vector<int> Assembly::slots_for(End end, const Form& form, const std::vector<Hold>& holds) const {
  const auto count = static_cast<int>(form.slots.size());
  const int own = holds[place_with(holds, end, &Hold::end)].slot;
  const auto is_free = [&](int slot) {
    return std::ranges::all_of(holds, [&](const Hold& other) {
      return other.end == end || are_apart(form.slots[slot], form.slots[other.slot], kit().brief().width);
    });
  };
  std::vector<int> slots{own};
  int steps = 1;
  for (const int way : {1, count - 1}) {
    for (int slot = (own + way) % count; steps < count && is_free(slot);
         slot = (slot + way) % count, ++steps) {
      if (kit().suits(form.slots[slot], end)) slots.push_back(slot);
    }
  }
  return slots;
}

std::vector<int> Assembly::slots_for(End end) const {
  const int part = kit().part_at(end);
  return slots_for(end, form_of(part),
                   transformed(kit().around(part), [&](End each) { return holds_[each]; }));
}

Shape Assembly::obstacles_in(Rect area, End spared, End also_spared) const {
  Shape found = filtered(floors_, [&](Rect floor) { return overlap(floor, area); });
  for (const End end : open_) {
    if (end / 2 != spared / 2 && end != also_spared && overlap(holds_[end].stub, area))
      found.push_back(holds_[end].stub);
  }
  return found;
}

bool Assembly::hold_slots(End first, Pose& pose, const Shape& obstacles, End joined_next) {
  const int part = kit().part_at(first);
  const Form& form = kit().forms(part)[pose.room.form];
  const auto count = static_cast<int>(form.slots.size());
  std::vector<End> ends = kit().around(part);
  if (kit().is_in_a_branch(part)) shop_->random.shuffle(ends);
  std::ranges::rotate(ends, std::ranges::find(ends, first));
  // Steps count slots clockwise from the first end's.
  const auto slot_at = [&](int step) -> const Slot& { return form.slots[(pose.slot + step) % count]; };
  const auto takes = [&](int step, End end, int beside) {
    return are_apart(slot_at(step), slot_at(beside), kit().brief().width) &&
           kit().suits(slot_at(step), end) &&
           (end == joined_next || is_clear(stub_at(pose.room.floor, slot_at(step)), 1, obstacles));
  };
  std::vector<int> latest(ends.size() + 1, count);
  for (std::size_t i = ends.size() - 1; i > 0; --i) {
    for (latest[i] = latest[i + 1] - 1; latest[i] > 0 && !takes(latest[i], ends[i], latest[i + 1]);)
      --latest[i];
    if (latest[i] <= 0) return false;
  }
  pose.holds = {hold(first, pose.room.floor, form, pose.slot)};
  const int round = 2 * (form.size.x + form.size.y);
  for (int i = 1, last = 0; i < std::ssize(ends); ++i) {
    const auto off_even = [&](int step) {
      return std::abs((way_round(form, slot_at(step)) - way_round(form, slot_at(0)) + round) % round -
                      round * i / static_cast<int>(ends.size()));
    };
    int best = -1;
    for (int step = last + 1; step <= latest[i]; ++step) {
      if ((best < 0 || off_even(step) < off_even(best)) && takes(step, ends[i], last)) best = step;
    }
    if (best < 0) return false;
    pose.holds.push_back(hold(ends[i], pose.room.floor, form, (pose.slot + best) % count));
    last = best;
  }
  return true;
}

void Assembly::put(int part, const Pose& pose) {
  rooms_[part] = pose.room;
  order_.push_back(part);
  floors_.push_back(pose.room.floor);
  extent_ = enclosing(extent_, pose.room.floor);
  for (const Hold& each : pose.holds) {
    holds_[each.end] = each;
    open_.push_back(each.end);
  }
}

bool Assembly::begin_with(int part) {
  for (int tries = 0; tries < 40; ++tries) {
    Pose pose{{.form = shop_->random.below(static_cast<int>(kit().forms(part).size()))}};
    const Form& form = kit().forms(part)[pose.room.form];
    pose.room.floor = {0, 0, form.size.x, form.size.y};
    if (!kit().around(part).empty()) {
      if (form.slots.empty()) return false;
      pose.slot = shop_->random.below(static_cast<int>(form.slots.size()));
      const End first = kit().around(part)[0];
      if (!kit().suits(form.slots[pose.slot], first) || !hold_slots(first, pose, {})) continue;
    }
    put(part, pose);
    return true;
  }
  return false;
}

/// Any form with any two slots that face each other. Where their slots allow, the rooms often get a wall or
/// their middles in line, or the new room lies against the one that it is to be joined to next.
std::optional<Assembly::Pose> Assembly::propose(End end, const std::vector<int>& host_slots, int length,
                                                const Aim& aim) {
  Random& random = shop_->random;
  const Rect host = floor_of(kit().part_at(end));
  const Form& host_form = form_of(kit().part_at(end));
  const std::vector<Form>& forms = kit().forms(kit().part_at(other_end(end)));
  Pose pose{{.form = random.below(static_cast<int>(forms.size()))}, random.pick(host_slots), -1, length};
  const Form& form = forms[pose.room.form];
  const int side = host_form.slots[pose.host_slot].side;
  const auto meets = [&](const Slot& own, const Slot& theirs) {
    return own.side == opposite(side) && theirs.side == side && own.type == theirs.type &&
           kit().suits(own, other_end(end));
  };
  for (int slot = 0, facing = 0; slot < std::ssize(form.slots); ++slot) {
    if (meets(form.slots[slot], host_form.slots[pose.host_slot]) && random.below(++facing) == 0)
      pose.slot = slot;
  }
  if (pose.slot < 0) return std::nullopt;

  const Rect next = aim.closes >= 0 ? floor_of(kit().part_at(other_end(aim.closes))) : host;
  const int own_length = along_side(form.size, side);
  const int spare = along_side({host.w, host.h}, side) - own_length;
  const int to_next = along_side(corner(next) - corner(host), side);
  const std::array in_line{to_next - 1 - own_length, to_next + along_side({next.w, next.h}, side) + 1,
                           spare / 2, 0, spare};
  if (const int choice = random.within({aim.closes >= 0 ? 0 : 2, 5}); choice < 5) {
    for (const int theirs : host_slots) {
      const Slot& there = host_form.slots[theirs];
      const Slot* own = there.side != side ? nullptr : first_where(form.slots, [&](const Slot& slot) {
        return there.offset - slot.offset == in_line[choice] && meets(slot, there);
      });
      if (own == nullptr) continue;
      pose.host_slot = theirs;
      pose.slot = static_cast<int>(own - form.slots.data());
      break;
    }
  }
  const Point door = corner(door_at(host, host_form.slots[pose.host_slot])) +
                     directions[side] * (length > 0 ? length + 1 : 0);
  const Rect at_zero{0, 0, form.size.x, form.size.y};
  pose.room.floor = shifted(at_zero, door - corner(door_at(at_zero, form.slots[pose.slot])));
  return pose;
}

int Assembly::cost_of_place(End end, const Pose& pose, const Aim& aim) const {
  const Rect floor = pose.room.floor;
  const Rect all = enclosing(extent_, floor);
  int cost =
      cost_of_a_corridor_tile * std::max(0, pose.length - kit().link_of(end).corridor.max) +
      (all.w + all.h + std::max(all.w, all.h) - extent_.w - extent_.h - std::max(extent_.w, extent_.h)) / 3;
  if (aim.near) cost += manhattan(middle(floor), *aim.near);
  for (const End other : open_) {
    if (kit().part_at(other_end(other)) != kit().part_at(other_end(end)))
      cost += 3 * blocked_length(holds_[other].lane, floor);
  }
  return cost;
}

int Assembly::cost_of_holds(Pose& pose, const Aim& aim, const std::vector<int>& far_slots) const {
  int cost = 0;
  for (std::size_t i = 1; i < pose.holds.size(); ++i) {
    if (pose.holds[i].end == aim.closes || (aim.near && !kit().is_bridge(pose.holds[i].end))) continue;
    for (const Rect floor : floors_) cost += 2 * blocked_length(pose.holds[i].lane, floor);
    for (const End other : open_) cost += blocked_length(pose.holds[i].lane, holds_[other].lane) / 2;
  }
  if (aim.closes < 0) return cost;
  const int far = kit().part_at(other_end(aim.closes));
  const Form& form = kit().forms(kit().part_at(aim.closes))[pose.room.form];
  const std::vector<int> slots = slots_for(aim.closes, form, pose.holds);
  const int least = nearest_slots(pose.room.floor, form, slots, far, far_slots, true).distance;
  pose.closes_by_a_door = least == 0;
  return cost + cost_of_a_corridor_tile * least;
}

int Assembly::corridor_to_try(End end, const Aim& aim, int tries) {
  const Link& link = kit().link_of(end);
  const int part = kit().part_at(other_end(end));
  int length = link.corridor.max > 0 ? shop_->random.within(link.corridor) : 0;
  if (link.door_only) return length;
  if (!aim.near) length = std::max(length, shop_->slack[part]);
  if (tries >= door_proposals)
    length += 1 + shop_->random.below(1 + (tries - door_proposals) * kit().size(part) / 30);
  if (aim.near && tries % 6 == 5) length += 1 + shop_->random.below(kit().size(part) / 2 + 1);
  return length;
}

bool Assembly::attach(End end, const Aim& aim) {
  constexpr int most_proposals = 90;
  const int enough = aim.closes >= 0 ? 10 : 4;  // that fit
  const Link& link = kit().link_of(end);
  const int host = kit().part_at(end);
  const int part = kit().part_at(other_end(end));
  const int gap = link.door_only ? 1 : shop_->gap;
  const Point size = kit().forms(part)[0].size;
  const int longest = gap + std::max(link.corridor.max, shop_->slack[part]) + 3 * kit().size(part);
  const End closed = aim.closes >= 0 ? other_end(aim.closes) : -1;
  const Shape obstacles =
      obstacles_in(inflated(floor_of(host), 2 * gap + longest + size.x + size.y + 20), end, closed);
  const std::vector<int> host_slots = slots_for(end);
  const std::vector<int> far_slots = closed >= 0 ? slots_for(closed) : std::vector<int>();

  std::optional<Pose> best;
  int least = std::numeric_limits<int>::max();
  for (int tries = 0, fitting = 0;
       tries < (best && best->length <= std::max(link.corridor.max, shop_->slack[part]) ? door_proposals
                                                                                        : most_proposals) &&
       fitting < enough;
       ++tries, ++shop_->effort) {
    const int length = corridor_to_try(end, aim, tries);
    std::optional<Pose> pose = propose(end, host_slots, gap > 1 ? std::max(length, gap - 2) : length, aim);
    if (!pose || !is_clear(pose->room.floor, gap, obstacles)) continue;
    const Slot& slot = form_of(host).slots[pose->host_slot];
    if (pose->length > 0 &&
        !is_clear(ahead(door_at(floor_of(host), slot), slot.side, pose->length), 1, obstacles))
      continue;
    int cost = cost_of_place(end, *pose, aim);
    if (aim.closes >= 0)
      cost += std::max(0, gap_between(pose->room.floor, floor_of(kit().part_at(closed))) - 1);
    fitting += best ? 1 : 0;
    if (cost >= least || !hold_slots(other_end(end), *pose, obstacles, aim.closes)) continue;
    cost += cost_of_holds(*pose, aim, far_slots);
    if (cost < least) best = std::move(pose);
    least = std::min(least, cost);
    if (aim.closes >= 0 && best && best->length == 0 && best->closes_by_a_door) break;
  }
  if (!best) hemmed_in_.push_back(host);
  if (!best) return !link.door_only && attach_far_off(end);
  put(part, *best);
  const Slot& slot = form_of(host).slots[best->host_slot];
  const Joint joint{best->host_slot, best->slot};
  rooms_[part].swept = swept_through(end, joint);
  join(end, joint,
       best->length > 0 ? Shape{ahead(door_at(floor_of(host), slot), slot.side, best->length)} : Shape());
  return true;
}

/// Anywhere that a corridor can be led to, nearer places first.
bool Assembly::attach_far_off(End end) {
  constexpr int most_searches = 6;
  Random& random = shop_->random;
  const int part = kit().part_at(other_end(end));
  const Shape obstacles = obstacles_in(inflated(extent_, 100), -2, -1);
  for (int tries = 0, searches = 0; tries < 300 && searches < most_searches; ++tries, ++shop_->effort) {
    Pose pose{{.form = random.below(static_cast<int>(kit().forms(part).size()))}};
    const Form& form = kit().forms(part)[pose.room.form];
    if (form.slots.empty()) return false;
    const int reach = (kit().size(part) + shop_->gap) * (20 + tries) / 10;
    const int across = random.within({-reach, reach});
    pose.room.floor = shifted({0, 0, form.size.x, form.size.y},
                              corner(holds_[end].stub) + Point{across, random.within({-reach, reach})} -
                                  Point{form.size.x / 2, form.size.y / 2});
    pose.slot = random.below(static_cast<int>(form.slots.size()));
    if (!kit().suits(form.slots[pose.slot], other_end(end)) ||
        !is_clear(pose.room.floor, shop_->gap + kit().brief().width + 1, obstacles) ||
        !hold_slots(other_end(end), pose, obstacles))
      continue;
    ++searches;
    Assembly next = *this;
    next.put(part, pose);
    const std::optional<Joint> joint = next.find_joint(end, true);
    if (!joint) continue;
    next.rooms_[part].swept = next.swept_through(end, *joint);
    next.join(end, *joint, floor_along(joint->corners));
    *this = std::move(next);
    return true;
  }
  return false;
}

Arrangement Assembly::arrangement(Point shift) const {
  Arrangement made{transformed(rooms_, [&](const Room& room) { return shifted(room.floor, shift); }),
                   transformed(rooms_, &Room::form)};
  for (const Way& way : ways_)
    made.ways.push_back({shifted(way.first_door, shift), shifted(way.last_door, shift),
                         shifted(way.floor.size() > 1 ? normalized(way.floor) : way.floor, shift)});
  return made;
}

}  // namespace warren::packing
