#include "core/generate/refurnish.hpp"

#include <algorithm>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/generate/restock.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/facing.hpp"
#include "core/model/footprints.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

bool is_from_purpose(const Marker& marker) {
  return marker.rule == purpose_rule && is_replaceable(marker);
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
