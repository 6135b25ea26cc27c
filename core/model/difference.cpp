#include "core/model/difference.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <tuple>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

template <class Item>
bool is_unchanged(const Item& a, const Item& b) {
  return a == b;
}

bool is_unchanged(const Door& a, const Door& b) {
  if (a.flight == Flight::none) return a == b;
  Door relinked = a;
  relinked.to = b.to;
  return relinked == b;
}

template <class Item>
void compare_lists(const std::vector<Item>& from, const std::vector<Item>& to, std::vector<Item>& put,
                   std::vector<Id>& gone) {
  auto old = from.begin();
  for (const Item& item : to) {
    for (; old != from.end() && old->id < item.id; ++old) gone.push_back(old->id);
    const bool was_there = old != from.end() && old->id == item.id;
    if (!was_there || !is_unchanged(*old, item)) put.push_back(item);
    if (was_there) ++old;
  }
  for (; old != from.end(); ++old) gone.push_back(old->id);
}

template <class Item>
void change_list(std::vector<Item>& items, const std::vector<Item>& put, const std::vector<Id>& gone) {
  std::erase_if(items, [&](const Item& item) { return std::ranges::binary_search(gone, item.id); });
  if (put.empty()) return;
  std::vector<Item> merged;
  std::ranges::set_union(put, items, std::back_inserter(merged), {}, &Item::id, &Item::id);
  items = std::move(merged);
}

}  // namespace

Difference difference(const Plan& from, const Plan& to) {
  Difference change;
  compare_lists(from.rooms, to.rooms, change.put.rooms, change.rooms_gone);
  compare_lists(from.doors, to.doors, change.put.doors, change.doors_gone);
  compare_lists(from.markers, to.markers, change.put.markers, change.markers_gone);
  return change;
}

Plan applied(Plan plan, const Difference& change) {
  change_list(plan.rooms, change.put.rooms, change.rooms_gone);
  change_list(plan.doors, change.put.doors, change.doors_gone);
  change_list(plan.markers, change.put.markers, change.markers_gone);
  const auto missing = [&](Id room) { return room != 0 && index_of(plan.rooms, room) < 0; };
  std::erase_if(plan.doors, [&](const Door& door) { return std::ranges::any_of(door.rooms, missing); });
  return plan;
}

ChangedTiles changed_tiles(const Plan& from, const Plan& to) {
  const Difference change = difference(from, to);
  ChangedTiles tiles;
  for (const Room& room : change.put.rooms) {
    const Room* old = find_item(from.rooms, room.id);
    if (old == nullptr || old->rects != room.rects || old->role != room.role || old->shape != room.shape ||
        old->details != room.details)
      append_all(tiles.now, room.rects);
  }
  for (const Id id : change.rooms_gone) append_all(tiles.gone, find_item(from.rooms, id)->rects);
  for (const Door& door : change.put.doors) tiles.now.push_back(door_tiles(to, door));
  for (const Id id : change.doors_gone) tiles.gone.push_back(door_tiles(from, *find_item(from.doors, id)));

  // Scattering gives a marker a new id even where it stays, so markers are compared by tile and kind.
  const auto places = [](const Plan& plan) {
    auto all = transformed(plan.markers, [](const Marker& each) {
      return std::tuple(each.at.x, each.at.y, std::string_view(each.kind));
    });
    std::ranges::sort(all);
    return all;
  };
  const auto add_lacking = [&](Shape& shape, const Plan& one, const Plan& other) {
    std::vector<std::tuple<int, int, std::string_view>> lacking;
    std::ranges::set_difference(places(one), places(other), std::back_inserter(lacking));
    for (const auto& [x, y, kind] : lacking) shape.push_back(tile_rect({x, y}));
  };
  if (!change.put.markers.empty() || !change.markers_gone.empty()) {
    add_lacking(tiles.now, to, from);
    add_lacking(tiles.gone, from, to);
  }
  return {normalized(tiles.now), normalized(tiles.gone)};
}

}  // namespace warren
