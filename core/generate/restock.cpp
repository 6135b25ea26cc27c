#include "core/generate/restock.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/room_space.hpp"
#include "core/stock/stocker.hpp"

namespace warren {
namespace {

/// Whether a wide body gets to every door, key and chest.
bool lets_through(const Interior& room, int passage) {
  const Clearance clearance(room, passage);
  return clearance.passable() &&
         std::ranges::all_of(room.fixtures, [&](Fixture each) { return clearance.reaches(each); });
}

/// Stock in its old places among a room's other markers, or else in new ones.
std::vector<Marker> stock_laid_again(std::vector<Marker> stock, Interior room,
                                     const std::vector<Marker>& others, int passage, Random random) {
  Interior as_it_was = room;
  as_it_was.fixtures = room.fixtures = fixtures_of(others);
  append_all(as_it_was.fixtures, fixtures_of(stock));
  const bool open =
      WalkableFloor(as_it_was).unblocked() && (passage == 1 || lets_through(as_it_was, passage));
  std::vector<Marker> laid;
  std::vector<Marker> displaced;
  for (Marker& thing : stock) {
    const auto is_at_door = [&](const Threshold& door) { return overlap(door.tiles, thing.footprint()); };
    const auto is_its_slot = [&](const Marker& other) { return is_slot(other) && other.at == thing.at; };
    const auto is_there = [&](Fixture other) { return other.at == thing.at && !other.flat; };
    const bool stays =
        contains(room.floor, thing.at) && std::ranges::none_of(room.fixtures, is_there) &&
        (std::ranges::none_of(room.thresholds, is_at_door) || std::ranges::any_of(others, is_its_slot)) &&
        (open || !(blocks_way(thing) || is_goal(thing)));
    if (stays) add_fixtures(room.fixtures, thing);
    (stays ? laid : displaced).push_back(std::move(thing));
  }
  if (displaced.empty()) return laid;
  // If space runs out, the cheapest things are lost.
  std::ranges::stable_sort(displaced, std::greater(), [](const Marker& thing) { return cost_of(thing); });
  RoomSpace space(room, passage);
  for (Marker& thing : displaced) space.put(std::move(thing), 1, random, laid);
  return laid;
}

}  // namespace

StockByRoom lift_stranded_stock(const Plan& before, Plan& plan) {
  StockByRoom stranded;
  for (const Room& room : plan.rooms) {
    const Room* old = find_item(before.rooms, room.id);
    if (old == nullptr || old->rects == room.rects) continue;
    for (const Marker& thing : before.markers) {
      if (thing.rule != stock_rule || !contains(old->rects, thing.at)) continue;
      const Marker* now = find_item(plan.markers, thing.id);
      const bool is_there = now != nullptr && is_stock(*now);
      if (is_there && room_at(plan, now->at) != nullptr) continue;
      if (is_there) plan.markers.erase(plan.markers.begin() + index_of(plan.markers, thing.id));
      stranded[room.id].push_back(thing);
    }
  }
  return stranded;
}

void lay_stock_again(Layout& layout, StockByRoom stock, Id fresh_id, std::uint64_t seed) {
  if (stock.empty()) return;
  const RoomContents contents(layout);
  std::vector<Marker> laid;
  for (auto& [room, things] : stock) {
    if (things.empty()) continue;
    const int node = index_of(layout.rooms, room);
    const auto others = transformed(contents.markers(node), [&](int place) { return layout.markers[place]; });
    append_all(laid, stock_laid_again(std::move(things), contents.interior(node), others,
                                      passage_width(layout), Random(seed, "again", room)));
  }
  fresh_id = std::max(fresh_id, next_id(layout.markers));
  for (Marker& thing : laid) {
    if (index_of(layout.markers, thing.id) >= 0) thing.id = fresh_id++;
  }
  std::ranges::move(laid, std::back_inserter(layout.markers));
  std::ranges::sort(layout.markers, {}, &Marker::id);
}

Layout restocked(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed) {
  if (!layout.recipe) fail("This map has no recipe, and so no budget.");
  const auto is_open = [&](const Room& room) {
    return !room.keeps_contents && std::ranges::binary_search(rooms, room.id);
  };
  if (std::ranges::any_of(layout.markers, is_stock)) {
    remove_markers_if(layout, [&](const Marker& marker, const Room* home) {
      return is_stock(marker) && is_replaceable(marker) && (home == nullptr || is_open(*home));
    });
  }
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(layout.rooms); ++node) {
    if (is_open(layout.rooms[node])) nodes.push_back(node);
  }
  const StockOrder order(*layout.recipe, layout.recipe->params, theme_of(layout));
  std::vector<Marker> markers;
  for (std::vector<Marker>& stock : new_stock(layout, nodes, order, seed))
    std::ranges::move(stock, std::back_inserter(markers));
  add_with_free_ids(layout, std::move(markers));
  return layout;
}

Layout restocked(Layout layout) {
  const std::vector<Id> rooms = all_rooms(layout);
  const std::uint64_t seed = furnishing_seed(layout);
  return restocked(std::move(layout), rooms, seed);
}

}  // namespace warren
