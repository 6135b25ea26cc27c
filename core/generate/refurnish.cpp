#include "core/generate/refurnish.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/generate/pipeline.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/facing.hpp"
#include "core/model/footprints.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/room_space.hpp"
#include "core/stock/stocker.hpp"

namespace warren {
namespace {

/// Whether a rule placed a marker, and the designer has not made it their own.
bool is_replaceable(const Marker& marker) {
  // Stock and slots come with details.
  const bool as_placed = marker.rule == stock_rule || is_slot(marker) || marker.details == Details{};
  return !marker.rule.empty() && marker.rule != kept_stock_rule && as_placed && marker.gives.empty();
}

bool is_from_purpose(const Marker& marker) {
  return marker.rule == purpose_rule && is_replaceable(marker);
}

/// Adds markers under the lowest ids that are free, and that no `lifted` stock has.
void add_with_free_ids(Plan& plan, std::vector<Marker> markers, const StockByRoom& lifted = {}) {
  const auto others = std::ssize(plan.markers);
  std::vector<Id> used = transformed(plan.markers, &Marker::id);
  for (const auto& [room, stock] : lifted) append_all(used, transformed(stock, &Marker::id));
  if (!lifted.empty()) std::ranges::sort(used);
  Id last = 0;
  for (Marker& marker : markers) {
    while (std::ranges::binary_search(used, ++last)) {
    }
    marker.id = last;
    plan.markers.push_back(std::move(marker));
  }
  std::ranges::inplace_merge(plan.markers, plan.markers.begin() + others, {}, &Marker::id);
}

/// Takes out the markers that `goes(marker, room)` names.
template <class Test>
void remove_markers_if(Plan& plan, Test goes) {
  const std::vector<int> homes = marker_nodes(plan);
  std::vector<Marker> staying;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (!goes(plan.markers[i], homes[i] >= 0 ? &plan.rooms[homes[i]] : nullptr))
      staying.push_back(std::move(plan.markers[i]));
  }
  plan.markers = std::move(staying);
}

/// Stock in its old places among a room's other markers, or else in new ones.
std::vector<Marker> stock_laid_again(std::vector<Marker> stock, Interior room,
                                     const std::vector<Marker>& others, int passage, Random random) {
  Interior as_it_was = room;
  as_it_was.fixtures = room.fixtures = fixtures_of(others);
  append_all(as_it_was.fixtures, fixtures_of(stock));
  const bool open =
      WalkableFloor(as_it_was).unblocked() && (passage == 1 || Clearance(as_it_was, passage).passable());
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

/// Takes out the stock that a room had `before` its floor changed, and that now stands in no room or is gone.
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

std::uint64_t furnishing_seed(const Layout& layout) {
  return layout.recipe ? working_seed(*layout.recipe).number() : 1;
}

enum class Purposes { stay, chosen_anew };

Layout filled_again(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed, Purposes purposes) {
  if (rooms.empty()) return layout;
  const Furnishing& own = furnishing_of(layout);
  std::set<Id> scattered;
  StockByRoom lifted;
  remove_markers_if(layout, [&](const Marker& marker, const Room* home) {
    if (!is_replaceable(marker)) return false;
    if (home == nullptr) return is_from_purpose(marker);
    if (!std::ranges::binary_search(rooms, home->id)) return false;
    // The furniture of a purpose that the level does not have could not be replaced.
    if (is_from_purpose(marker))
      return !home->keeps_purpose || home->purpose.empty() || find_purpose(own, home->purpose) != nullptr;
    if (!layout.recipe || home->keeps_contents) return false;
    if (!is_stock(marker)) {
      scattered.insert(home->id);
    } else if (purposes == Purposes::stay) {
      lifted[home->id].push_back(marker);
    }
    return true;
  });
  for (const Id id : rooms) {
    Room& room = *find_item(layout.rooms, id);
    if (purposes == Purposes::chosen_anew && !room.keeps_purpose) room.purpose.clear();
  }
  const Recipe none;
  const Recipe& recipe = layout.recipe ? *layout.recipe : none;
  const Params& params = recipe.params;
  const Scattering scattering{contents_rules(params), own,
                              purposes == Purposes::chosen_anew ? theme_for(own, params) : nullptr,
                              recipe.templates};
  Scatter scatter(layout, params, scattering, seed);
  std::vector<Marker> markers;
  std::vector<Id> with_slots;
  for (const Id id : rooms) {
    const int node = index_of(layout.rooms, id);
    const auto earlier = std::ssize(markers);
    if (const Purpose* purpose = scatter.furnish(node, markers)) layout.rooms[node].purpose = purpose->name;
    if (std::any_of(markers.begin() + earlier, markers.end(), is_slot) && lifted.erase(id) > 0)
      with_slots.push_back(id);
    // A room that was drawn by hand gets no monsters with its furniture.
    if (!layout.rooms[node].keeps_contents && (purposes == Purposes::chosen_anew || scattered.contains(id)))
      scatter.add_contents(node, markers);
  }
  add_with_free_ids(layout, std::move(markers), lifted);
  if (!layout.recipe) return layout;
  lay_stock_again(layout, std::move(lifted), 1, seed);
  return restocked(std::move(layout), purposes == Purposes::chosen_anew ? rooms : with_slots, seed);
}

/// Whether a room's floor has changed in more than its place and the way that it is turned.
bool is_reshaped(const Room& old, const Room& now) {
  if (old.rects == now.rects) return false;
  const auto sides = [](Rect box) { return std::pair(std::min(box.w, box.h), std::max(box.w, box.h)); };
  return area(old.rects) != area(now.rects) || sides(bounds(old.rects)) != sides(bounds(now.rects));
}

/// Whether a room's furniture is off its floor, in a doorway, where other furniture or a key is, or blocks a
/// way.
bool is_in_the_way(const Interior& room, const std::vector<const Marker*>& markers, int passage) {
  const auto is_misplaced = [&](const Marker* piece) {
    const auto at_door = [&](const Threshold& door) { return overlap(piece->footprint(), door.tiles); };
    const auto crowds = [&](const Marker* other) {
      return !is_from_purpose(*other) && (takes_floor(*other) || is_goal(*other)) && collide(*piece, *other);
    };
    return is_from_purpose(*piece) &&
           (!stands_on(room.floor, piece->footprint()) || std::ranges::any_of(room.thresholds, at_door) ||
            std::ranges::any_of(markers, crowds));
  };
  return std::ranges::any_of(markers, is_misplaced) || !WalkableFloor(room).unblocked() ||
         (passage > 1 && !Clearance(room, passage).passable());
}

/// Whether two interiors are alike in all that furniture could be in the way of.
bool is_same_interior(const Interior& a, const Interior& b) {
  return a.floor == b.floor && std::ranges::equal(a.fixtures, b.fixtures, {}, &Fixture::at, &Fixture::at) &&
         std::ranges::equal(a.thresholds, b.thresholds, {}, &Threshold::tiles, &Threshold::tiles);
}

/// The two pieces that stand against the wall on both sides of a door, or else none.
std::vector<Id> frame_of(const Threshold& door, const std::vector<const Marker*>& markers) {
  const Point along = along_wall(door.side);
  std::vector<Id> frame;
  for (const Point tile : {corner(door.tiles) - along, far_corner(door.tiles) + along}) {
    const auto* piece = first_where(markers, [&](const Marker* each) {
      return is_from_purpose(*each) && each->footprint().contains(tile) &&
             each->facing == facing_to(opposite(door.side));
    });
    if (piece == nullptr) return {};
    frame.push_back((*piece)->id);
  }
  return frame;
}

/// The purpose that a room's new name asks for, if the room lacks it and may take it.
const Purpose* purpose_of_new_name(const Layout& layout, const Room& old, const Room& now) {
  if (old.details.name == now.details.name || now.purpose.empty() || now.keeps_purpose || now.keeps_contents)
    return nullptr;
  const Purpose* named = purpose_named_by(furnishing_of(layout), now);
  return named != nullptr && named->name != now.purpose ? named : nullptr;
}

Layout with_stale_rooms_refurnished(const Plan& before, Layout layout) {
  if (std::ranges::all_of(layout.rooms, &std::string::empty, &Room::purpose)) return layout;
  const std::vector<int> homes = marker_nodes(layout);
  const std::vector<Interior> now = interiors(layout);
  const std::vector<Interior> had = interiors(before);
  std::vector<std::vector<const Marker*>> markers(now.size());
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] >= 0) markers[homes[i]].push_back(&layout.markers[i]);
  }
  std::vector<Id> stale;
  std::vector<Id> frames;  // they would show players where a secret door is
  for (std::size_t node = 0; node < now.size(); ++node) {
    Room& room = layout.rooms[node];
    const int old = index_of(before.rooms, room.id);
    if (const Purpose* named = old < 0 ? nullptr : purpose_of_new_name(layout, before.rooms[old], room)) {
      room.purpose = named->name;
      stale.push_back(room.id);
      continue;
    }
    for (const Threshold& door : now[node].thresholds) {
      if (old >= 0 && !room.keeps_contents && has_item(now[node].secret_thresholds, door.tiles) &&
          had[old].secret_thresholds.size() < now[node].secret_thresholds.size() &&
          !has_item(had[old].secret_thresholds, door.tiles))
        append_all(frames, frame_of(door, markers[node]));
    }
    const bool furnished =
        std::ranges::any_of(markers[node], [](const Marker* each) { return is_from_purpose(*each); });
    if ((room.purpose.empty() && !furnished) || (old >= 0 && is_same_interior(had[old], now[node]))) continue;
    const bool changed = old >= 0 && is_reshaped(before.rooms[old], room);
    if (changed || room.purpose.empty() || is_in_the_way(now[node], markers[node], passage_width(layout)))
      stale.push_back(room.id);
  }
  std::erase_if(layout.markers, [&](const Marker& marker) { return has_item(frames, marker.id); });
  return refurnished(std::move(layout), stale);
}

}  // namespace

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

Layout rescatter(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed) {
  if (!layout.recipe) fail("This map has no recipe, and so no theme or contents table.");
  require_allowed(generator_named(layout.recipe->generator).params, layout.recipe->params);
  const std::vector<Id> chosen = filtered(rooms, [&](Id id) {
    const Room* room = find_item(layout.rooms, id);
    return room != nullptr && !room->keeps_contents;
  });
  return filled_again(std::move(layout), chosen, seed, Purposes::chosen_anew);
}

Layout refurnished(Layout layout, const std::vector<Id>& rooms) {
  const std::uint64_t seed = furnishing_seed(layout);
  return filled_again(std::move(layout), rooms, seed, Purposes::stay);
}

Layout with_changed_purposes(Layout layout, const Furnishing& old) {
  std::vector<Id> rooms;
  for (const Room& room : layout.rooms) {
    const Purpose* now = find_purpose(furnishing_of(layout), room.purpose);
    const Purpose* had = find_purpose(old, room.purpose);
    if (now != nullptr && !room.keeps_contents && (had == nullptr || now->rules != had->rules))
      rooms.push_back(room.id);
  }
  return refurnished(std::move(layout), rooms);
}

Layout with_furniture_following(const Plan& before, Layout layout) {
  StockByRoom stranded = lift_stranded_stock(before, layout);
  layout = with_stale_rooms_refurnished(before, std::move(layout));
  lay_stock_again(layout, std::move(stranded), next_id(before.markers), furnishing_seed(layout));
  return layout;
}

StoredFurniture::StoredFurniture(Plan& plan) {
  if (std::ranges::none_of(plan.markers, is_from_purpose)) return;
  remove_markers_if(plan, [&](const Marker& marker, const Room* home) {
    const bool stored = home != nullptr && !home->keeps_contents && is_from_purpose(marker);
    if (stored) stored_.emplace_back(home->id, marker);
    return stored;
  });
}

Layout StoredFurniture::put_back(const Plan& before, Layout layout) && {
  if (stored_.empty()) return layout;
  std::vector<char> furnished_anew(layout.rooms.size());
  const std::vector<int> homes = marker_nodes(layout);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] >= 0 && is_from_purpose(layout.markers[i])) furnished_anew[homes[i]] = 1;
  }
  std::vector<Marker> back;
  std::vector<Marker> displaced;  // whose ids have been taken
  std::set<Id> changed;
  for (auto& [id, marker] : stored_) {
    const int node = index_of(layout.rooms, id);
    if (node < 0 || furnished_anew[node] != 0 || layout.rooms[node].purpose.empty()) continue;
    if (layout.rooms[node].rects != find_item(before.rooms, id)->rects) {
      changed.insert(id);
    } else {
      (index_of(layout.markers, marker.id) < 0 ? back : displaced).push_back(std::move(marker));
    }
  }
  const auto others = std::ssize(layout.markers);
  append_all(layout.markers, back);
  std::ranges::inplace_merge(layout.markers, layout.markers.begin() + others, {}, &Marker::id);
  add_with_free_ids(layout, std::move(displaced));
  return refurnished(with_furniture_following(before, std::move(layout)), {changed.begin(), changed.end()});
}

}  // namespace warren
