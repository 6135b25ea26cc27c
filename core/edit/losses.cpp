#include "core/edit/losses.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/own_work.hpp"
#include "core/edit/reroll.hpp"
#include "core/floors/project.hpp"
#include "core/floors/settings.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/steps.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// The map with no hand edits. It is empty if there is no recipe, or the recipe fails.
Plan origin_of(const Layout& layout, const Layout* first, Progress* progress) try {
  Plan origin = without_hand_edits(layout, first, progress);
  // The first map of another revision is known only as it was saved, with the edits that it had by then.
  const Recipe* recipe = first_recipe(layout);
  if (recipe == nullptr || !layout.recipe || !is_from_another_revision(*recipe)) return origin;
  return without_own_work(std::move(origin), *layout.recipe);
} catch (const Error&) {
  return {};
}

/// Whether `first` is the first map of a layout.
bool began_as(const Layout& layout, const Layout* first) {
  const Recipe* recipe = first_recipe(layout);
  return first != nullptr && !first->story && recipe != nullptr && first->recipe == *recipe;
}

/// Where a nudge did more or less than was asked.
std::string notice_of_nudge(const Layout& before, const Layout& after) {
  if (after.recipe->seed != before.recipe->seed) return "";
  // A chapter on stairs may follow the nudge's own.
  for (const Chapter& chapter : std::views::reverse(after.story->chapters)) {
    if (before.story && !before.story->chapters.empty() && chapter == before.story->chapters.back()) break;
    if (!chapter.caveat.empty()) return chapter.caveat;
  }
  return "";
}

/// What a nudge has to say, or `reroll_notice` if `after` was generated anew.
std::string notice_of_change(const Layout& before, const Layout& after) {
  if (!before.recipe || !after.recipe) return "";
  if (after.story) return notice_of_nudge(before, after);
  const bool by_a_setting = !before.rooms.empty() && !has_same_rooms(before, after) &&
                            !same_settings(*before.recipe, *after.recipe);
  if (by_a_setting && keeps_the_map(*before.recipe, *after.recipe))
    return "No small change to the map could do that, so it is rebuilt. Pinned rooms stay.";
  // Whoever has pinned rooms has begun to work on this very map.
  if (by_a_setting && before.recipe->generator == after.recipe->generator &&
      before.recipe->seed == after.recipe->seed && std::ranges::any_of(before.rooms, &Room::pinned))
    return std::string(
        trimmed("That setting rebuilds the map. Your pinned rooms stay. " + reroll_notice(after)));
  const bool generated = !has_same_rooms(before, after) || before.recipe->seed != after.recipe->seed ||
                         before.recipe->keep.patch != after.recipe->keep.patch;
  return generated ? reroll_notice(after) : "";
}

/// Tells how the items of a layout differ from those of its origin, outside its pinned rooms.
class Comparison {
 public:
  Comparison(const Plan& now, const Plan& origin) : now_(now), origin_(origin) {
    const auto reshaped_pin = [&](Id room) { return room != 0 && pinned(room) && !same_floor(room); };
    for (const Plan* plan : {&now_, &origin_}) {
      for (const Door& door : plan->doors) {
        if (reshaped_pin(door.rooms[0])) followers_.insert(door.rooms[1]);
        if (reshaped_pin(door.rooms[1])) followers_.insert(door.rooms[0]);
      }
    }
    for (const Marker& marker : origin_.markers)
      markers_.emplace(std::pair(marker.at.x, marker.at.y), &marker);
  }

  /// The deletion of a pinned room is not lost, since the next generation is not given that room.
  [[nodiscard]] bool deleted(const Room& room) const {
    if (index_of(now_.rooms, room.id) >= 0 || room.pinned || follows_a_pin(room)) return false;
    // A room that was merged into a pinned room stays merged.
    const Room* there =
        followers_.contains(room.id) ? room_at(now_, {room.rects[0].x, room.rects[0].y}) : nullptr;
    return there == nullptr || !there->pinned;
  }

  [[nodiscard]] bool deleted(const Door& door) const {
    return index_of(now_.doors, door.id) < 0 && between_same_floors(door);
  }

  [[nodiscard]] bool changed(const Room& room) const {
    if (room.pinned || follows_a_pin(room)) return false;
    const Room* then = find_item(origin_.rooms, room.id);
    // The old start loses its role when a pinned room takes it.
    const bool same_role = then != nullptr && (then->role == room.role || then->role == role::start);
    return !same_role || then->rects != room.rects || then->kind != room.kind ||
           then->details != room.details;
  }

  [[nodiscard]] bool changed(const Door& door) const {
    const Door* then = find_item(origin_.doors, door.id);
    const bool as_built = door.flight != Flight::none && door.details == Details{};
    return !as_built && (then == nullptr || *then != door) && between_same_floors(door) &&
           !(pinned(door.rooms[0]) && pinned(door.rooms[1]));
  }

  [[nodiscard]] bool changed(const Marker& marker) const {
    const auto [first, end] = markers_.equal_range({marker.at.x, marker.at.y});
    const bool same = std::any_of(first, end, [&](const auto& then) {
      return then.second->kind == marker.kind && then.second->details == marker.details;
    });
    const Room* home = same ? nullptr : room_at(now_, marker.at);
    return home != nullptr && !home->pinned;
  }

 private:
  [[nodiscard]] bool pinned(Id id) const {
    const Room* room = find_item(now_.rooms, id);
    return id == 0 || (room != nullptr && room->pinned);
  }
  [[nodiscard]] bool same_floor(Id id) const {
    const Room* now = find_item(now_.rooms, id);
    const Room* then = find_item(origin_.rooms, id);
    return id == 0 || (now != nullptr && then != nullptr && now->rects == then->rects);
  }
  [[nodiscard]] bool between_same_floors(const Door& door) const {
    return same_floor(door.rooms[0]) && same_floor(door.rooms[1]);
  }
  /// Corridors come and go as the room that they lead to is moved; that is no edit of its own.
  [[nodiscard]] bool follows_a_pin(const Room& room) const {
    return room.kind == RoomKind::corridor && followers_.contains(room.id);
  }

  const Plan& now_;
  const Plan& origin_;
  std::set<Id> followers_;  ///< the neighbours of pinned rooms whose floors have changed
  std::multimap<std::pair<int, int>, const Marker*>
      markers_;  ///< the origin's, by tile, since scattering gives new ids
};

}  // namespace

Losses::Losses(const Project& opened) {
  for (const Floor& floor : opened.floors) {
    if (is_from_another_revision(*floor.layout)) as_opened_.push_back(floor.layout);
  }
}

std::string Losses::lost(const Map& before, const Map& after, Progress* progress) {
  if (!after->recipe || !before->recipe || before == after) return "";
  if (const auto gone = std::ssize(pins_of_removed_nodes(*before, *after->recipe)); gone > 0)
    return fmt::format("{} went with {}.", counted(gone, "pinned room"),
                       gone == 1 ? "its node" : "their nodes");
  // A map that lags behind a half-drawn flow has nothing to be compared with.
  if (after->story || before->rooms.empty() || has_same_rooms(*before, *after) ||
      has_broken_flow(*before->recipe))
    return "";
  const std::string edits = edits_of(before, progress);
  last_generated_ = after;
  return edits.empty() ? ""
                       : fmt::format("The new layout drops {}. Only pinned rooms keep their edits.", edits);
}

std::string Losses::on_floor(const Map& before, const Map& after, Progress* progress) {
  return std::string(trimmed(lost(before, after, progress) + ' ' + notice_of_change(*before, *after)));
}

std::string Losses::in_project(const Project& before, const Project& after, Progress* progress) {
  std::string loss;
  std::string notice;
  for (int floor = 0; floor < after.size() && loss.empty(); ++floor) {
    const int old = floor_index(before, after.floors[floor].id, floor);
    // The last floor that is left gets a new id, and no new map.
    if (old < 0 || (after.size() == 1 && before.size() > 1)) continue;
    const auto placed = [&](const std::string& text) {
      return text.empty() ? text : floor_prefix(after, floor) + text;
    };
    loss = placed(lost(before.floors[old].layout, after.floors[floor].layout, progress));
    if (notice.empty()) notice = placed(notice_of_change(before[old], after[floor]));
  }
  return std::string(trimmed(loss + ' ' + notice));
}

const std::string& Losses::edits_of(const Map& map, Progress* progress) {
  std::erase_if(edits_, [](const auto& entry) { return entry.first.expired(); });
  if (const auto known = edits_.find(map); known != edits_.end()) return known->second;
  const auto opened =
      std::ranges::find_if(as_opened_, [&](const Map& old) { return began_as(*map, old.get()); });
  std::string edits =
      unpinned_edits(*map, (opened != as_opened_.end() ? *opened : last_generated_).get(), progress);
  if (edits.empty()) return edits_[map];
  const Layout* now = map.get();
  for (const auto& [before, after] : std::views::reverse(template_changes_)) {
    if (after->recipe != now->recipe) continue;
    edits = unpinned_edits(*now, after.get());
    if (!edits.empty()) return edits_[map] = std::move(edits);
    now = before.get();
  }
  return edits_[map] = now == map.get() ? std::move(edits) : unpinned_edits(*now, nullptr, progress);
}

Losses Losses::after_template_change(const Project& before, const Project& after) const {
  Losses next;
  next.as_opened_ = as_opened_;
  next.template_changes_ = template_changes_;
  for (int floor = 0; floor < before.size(); ++floor) {
    if (before[floor].recipe != after[floor].recipe)
      next.template_changes_.emplace_back(before.floors[floor].layout, after.floors[floor].layout);
  }
  return next;
}

std::string ramp_notice(const Project& before, const Project& after) {
  if (after.ramps.empty() || std::ranges::equal(before.floors, after.floors, {}, &Floor::id, &Floor::id))
    return "";
  std::vector<std::string> changed;
  for (int floor = 0; floor < after.size(); ++floor) {
    const int old = floor_index(before, after.floors[floor].id, floor);
    if (old >= 0 && !has_same_rooms(before[old], after[floor])) changed.push_back(std::to_string(floor + 1));
  }
  if (changed.empty()) return "";
  return fmt::format("The ramps now give other values, so {} changed to suit them.",
                     changed.size() == 1  ? "floor " + changed[0] + " has"
                     : changed.size() > 6 ? fmt::format("{} floors have", changed.size())
                                          : "floors " + joined(changed, ", ") + " have");
}

std::string unpinned_edits(const Layout& layout, const Layout* generated, Progress* progress) {
  const Plan origin = origin_of(layout, began_as(layout, generated) ? generated : nullptr, progress);
  const Comparison comparison(layout, origin);
  const auto deleted = [&](const auto& item) { return comparison.deleted(item); };
  const auto changed = [&](const auto& item) { return comparison.changed(item); };
  std::vector<std::string> parts;
  const auto add = [&](std::ptrdiff_t count, std::string_view what, std::string_view noun) {
    if (count > 0) parts.push_back(fmt::format("{} {}", what, counted(count, noun)));
  };
  // A room's corridors go with it, and are no deletion of their own.
  const std::vector<Room> gone = filtered(origin.rooms, deleted);
  const auto rooms = std::ranges::count(gone, RoomKind::room, &Room::kind);
  add(rooms > 0 ? rooms : std::ssize(gone), "the deletion of", rooms > 0 ? "room" : "corridor");
  add(std::ranges::count_if(origin.doors, deleted), "the deletion of", "door");
  add(std::ranges::count_if(layout.rooms, changed), "the changes to", "unpinned room");
  add(std::ranges::count_if(layout.doors, changed), "the changes to", "unpinned door");
  add(std::ranges::count_if(layout.markers, changed), "the changes to", "unpinned marker");
  return joined(parts, " and ");
}

}  // namespace warren
