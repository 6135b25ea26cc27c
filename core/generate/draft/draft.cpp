#include "core/generate/draft/draft.hpp"

#include <algorithm>

#include "core/base/disjoint_sets.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

template <class Item>
Id advance(Id& last, const std::vector<Item>& kept) {
  ++last;
  while (last < next_id(kept) && index_of(kept, last) >= 0) ++last;
  return last;
}

/// Builds a new item where it belongs in the list. Items are large: moving one costs as much as making it,
/// and so does the zeroing that a braced list of only some fields brings.
template <class Item, class Make>
const Item& add_item(std::vector<Item>& items, Id id, Make make) {
  struct InPlace {
    Make& make;
    operator Item() const { return make(); }
  };
  return items.empty() || items.back().id < id ? items.emplace_back(InPlace{make}) : put_item(items, make());
}

}  // namespace

Draft::Draft(const Generation& generation, int attempt, Steps* steps)
    : context_(generation.context),
      keep_(context_.keep),
      seed_(generation.seed.number()),
      progress_(generation.progress),
      attempt_(attempt),
      steps_(steps),
      plan_(in_hand() != nullptr ? in_hand()->map : static_cast<const Plan&>(keep_)),
      uses_(context_.recipe.templates.size()) {
  for (const std::string& thing : context_.used_up) set_listed(plan_.used_up, thing);
  if (in_hand() != nullptr) {
    // What a nudge adds has the highest ids, and so counts as the newest.
    last_room_ = std::max(in_hand()->last_room, next_id(plan_.rooms) - 1);
    last_door_ = std::max(in_hand()->last_door, next_id(plan_.doors) - 1);
    last_marker_ = std::max(in_hand()->last_marker, next_id(plan_.markers) - 1);
    variation_ = last_room_ + last_door_;
  }
  if (steps_ != nullptr && !plan_.rooms.empty()) {
    for (const Room& room : plan_.rooms) note(room);
    for (const Door& door : plan_.doors) note(door);
    for (const Marker& marker : plan_.markers) note(marker);
    record({.text = pins().patch ? "Everything outside the rerolled part stays as it is"
                                 : "Begin with " + counted(std::ssize(plan_.rooms), "pin")});
  }
  for (const Room& room : plan_.rooms) count_use(room.made_from, 1);
  begin(Stage::grow);
}

bool Draft::outranks_rules(Id room) const {
  constexpr int patience = 100;
  const Room* pin = find_item(pins().rooms, room);
  return pin != nullptr && pin->pinned && attempt_ > std::min(patience, context().attempts / 2);
}

bool Draft::reserved(Id room) const {
  return std::ranges::binary_search(context_.reserved, room);
}

std::vector<int> Draft::zones(bool cut_at_secret_doors) const {
  DisjointSets joined(plan_.rooms.size());
  const RoomPlaces places(plan_.rooms);
  for (const Door& door : plan_.doors) {
    const auto rooms = joined_rooms(plan_, door);
    if (rooms && !is_lock(door) && !(cut_at_secret_doors && door.kind == DoorKind::secret))
      joined.join(places[(*rooms)[0]], places[(*rooms)[1]]);
  }
  std::vector<int> zone(plan_.rooms.size());
  for (int node = 0; node < std::ssize(zone); ++node) zone[node] = joined.of(node);
  return zone;
}

int Draft::rooms_to_grow(int asked) const {
  if (in_hand() != nullptr) return in_hand()->more;
  const auto& patch = pins().patch;
  return patch ? patch->rooms : asked - count_rooms(pins());
}

bool Draft::permits(Rect floor) const {
  const auto& patch = pins().patch;
  return (!patch || patch->area.contains(floor)) && !overlap(plan_.no_build, floor);
}

const Laid* Draft::stamp_of(Id room) const {
  const auto found = stamps_.find(room);
  return found == stamps_.end() ? nullptr : &found->second;
}

const std::vector<Doorway>* Draft::doorways(Id room) const {
  if (const Laid* laid = stamp_of(room)) return &laid->spots;
  const auto found = context_.open_walls.find(room);
  return found == context_.open_walls.end() ? nullptr : &found->second;
}

bool Draft::takes_door(Id room, Rect tiles) const {
  const std::vector<Doorway>* allowed = doorways(room);
  return allowed == nullptr || on_spots(*allowed, tiles);
}

void Draft::count_use(const std::string& template_name, int by) {
  const std::vector<Template>& all = context_.recipe.templates;
  if (const Template* found = template_name.empty() ? nullptr : find_named(all, template_name))
    uses_[found - all.data()] += by;
}

void Draft::stamp(Id room, const Stamp& stamp, Point by) {
  Room& changed = *find_item(plan_.rooms, room);
  count_use(changed.made_from, -1);
  changed.made_from = stamp.of->name;
  changed.placed = stamp.placed;
  changed.shape = stamp.of->shape;
  ++uses_[stamp.of - context_.recipe.templates.data()];
  set_floor(room, shifted(stamp.floor, by));
  Laid& laid = stamps_[room] = {&stamp, by, stamp.spots};
  // The room has its way in by now, and only a flow joins spots by their types.
  std::erase_if(laid.spots, [&](Doorway spot) {
    const SpotRule rule = rule_at(stamp, spot.at);
    return rule.way == SpotWay::in || !rule.type.empty();
  });
  for (Doorway& spot : laid.spots) spot.at = spot.at + by;
}

void Draft::expect(int rooms) {
  plan_.rooms.reserve(plan_.rooms.size() + static_cast<std::size_t>(std::max(0, rooms)));
  plan_.doors.reserve(plan_.doors.size() + static_cast<std::size_t>(std::max(0, rooms)));
}

Id Draft::add_room(RoomKind kind, Shape rects, std::string_view role) {
  const Id id = advance(last_room_, pins().rooms);
  const Room& room = add_item(plan_.rooms, id, [&] {
    Room made;
    made.id = id;
    made.kind = kind;
    made.rects = std::move(rects);
    if (!role.empty()) made.role = role;
    return made;
  });
  if (tiles_) tiles_->put_room(room);
  numbers_.added(room);
  note(room);
  return room.id;
}

Id Draft::add_door(DoorKind kind, Rect tiles, Id from, Id to) {
  const Id id = advance(
      last_door_, plan_.doors.empty() || plan_.doors.back().id <= last_door_ ? pins().doors : plan_.doors);
  const Door& door = add_item(plan_.doors, id, [&] {
    Door made;
    made.id = id;
    made.kind = kind;
    made.at = corner(tiles);
    made.span = std::max(tiles.w, tiles.h);
    made.rooms = {from, to};
    return made;
  });
  if (tiles_) tiles_->put_door(tiles, door.id);
  if (kind == DoorKind::secret) numbers_.forget();
  note(door);
  return door.id;
}

Id Draft::add_leg(const Leg& leg, DoorKind first_door) {
  const auto door = [&](DoorKind kind, Rect tiles, Id a, Id b) {
    const auto is_corridor = [&](Id room) {
      return find_item(plan_.rooms, room)->kind == RoomKind::corridor;
    };
    add_door(kind == DoorKind::door && is_corridor(a) && is_corridor(b) ? DoorKind::open : kind, tiles, a, b);
  };
  if (leg.floor.empty()) {
    door(first_door, leg.last_door, leg.from, leg.to);
    return 0;
  }
  const Id corridor = add_room(RoomKind::corridor, leg.floor);
  door(first_door, leg.first_door, leg.from, corridor);
  const bool one_door = context_.planned && has_leaf(find_item(plan_.doors, last_door_)->kind) &&
                        is_short_corridor(leg.floor, std::max(leg.last_door.w, leg.last_door.h));
  door(one_door ? DoorKind::open : DoorKind::door, leg.last_door, corridor, leg.to);
  return corridor;
}

Id Draft::new_room_id() {
  return advance(last_room_, pins().rooms);
}

void Draft::put(Room room) {
  note(put_item(plan_.rooms, std::move(room)));
  numbers_.forget();
  tiles_.reset();
}

template <class Item>
void Draft::put_changed(std::vector<Item>& items, const std::vector<Item>& from) {
  for (const Item& item : from) {
    if (const Item* old = find_item(items, item.id); old == nullptr || *old != item)
      note(put_item(items, item));
  }
}

template <class Item, class Test>
void Draft::remove_where(std::vector<Item>& items, Test goes) {
  std::erase_if(items, [&](const Item& item) {
    if (!goes(item)) return false;
    if (steps_ != nullptr) steps_->remove(item);
    return true;
  });
}

void Draft::put_all(const std::vector<Room>& rooms, const std::vector<Door>& doors) {
  put_changed(plan_.rooms, rooms);
  put_changed(plan_.doors, doors);
  numbers_.forget();
  tiles_.reset();
}

void Draft::adopt(const Plan& changed) {
  put_all(changed.rooms, changed.doors);
  remove_where(plan_.markers, [&](const Marker& marker) { return index_of(changed.markers, marker.id) < 0; });
  put_changed(plan_.markers, changed.markers);
  plan_.used_up = changed.used_up;
}

Id Draft::new_marker_id() {
  return advance(last_marker_, plan_.markers);
}

void Draft::put(Marker marker) {
  note(put_item(plan_.markers, std::move(marker)));
}

void Draft::add_markers(std::vector<Marker>& markers) {
  std::vector<Marker>& all = plan_.markers;
  for (Marker& marker : markers) {
    marker.id = new_marker_id();
    note(marker.id >= next_id(all) ? all.emplace_back(std::move(marker)) : put_item(all, std::move(marker)));
  }
}

void Draft::put(Door door) {
  if (door.kind == DoorKind::secret) numbers_.forget();
  if (tiles_ && door.span != find_item(plan_.doors, door.id)->span)
    tiles_->put_door(door_tiles(plan_, door), door.id);
  note(put_item(plan_.doors, std::move(door)));
}

void Draft::set_floor(Id room, Shape rects) {
  Room& changed = *find_item(plan_.rooms, room);
  if (tiles_) {
    for (const Rect r : changed.rects) tiles_->clear(r);
  }
  changed.rects = std::move(rects);
  if (tiles_) tiles_->put_room(changed);
  note(changed);
}

void Draft::remove_rooms(const std::vector<Id>& rooms) {
  const auto goes = [&](Id id) { return std::ranges::binary_search(rooms, id); };
  remove_where(plan_.rooms, [&](const Room& room) { return goes(room.id); });
  remove_where(plan_.doors, [&](const Door& door) { return goes(door.rooms[0]) || goes(door.rooms[1]); });
  tiles_.reset();
}

void Draft::remove_doors(const std::vector<Id>& doors) {
  remove_where(plan_.doors, [&](const Door& door) { return std::ranges::binary_search(doors, door.id); });
  tiles_.reset();
}

void Draft::show_progress() const {
  Progress& progress = *progress_;
  progress.attempt.store(attempt_, std::memory_order_relaxed);
  progress.rooms.store(static_cast<int>(plan_.rooms.size()), std::memory_order_relaxed);
  stop_if_cancelled(&progress);
}

std::string Draft::label(Id room) const {
  return describing_ ? Steps::number_to_come(room) : std::to_string(numbers_[room]);
}

std::string Draft::mention(Id room) const {
  const Room* found = find_item(plan_.rooms, room);
  return found != nullptr && found->kind == RoomKind::corridor ? numbers_.mention(room)
                                                               : "room " + label(room);
}

void Draft::record(Step step) {
  step.stage = stage_;
  steps_->add(std::move(step));
}

Layout with_surroundings(Plan plan, const Context& context, bool bare) {
  // Growth worked with normalized floors, and the designer gets the original rects back.
  for (const Room& kept : context.recipe.keep.rooms) {
    if (Room* room = find_item(plan.rooms, kept.id)) room->rects = kept.rects;
  }
  Layout layout{std::move(plan), std::nullopt, context.lattice, context.bounds};
  if (bare) return layout;
  layout.recipe = context.recipe;
  layout.recipe->revision = context.generator.revision;
  if (&context.params != &context.recipe.params) layout.recipe->params = context.params;
  return layout;
}

}  // namespace warren
