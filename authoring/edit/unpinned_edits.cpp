#include <algorithm>
#include <map>

#include "authoring/edit/reroll.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/plan.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// The layout that the recipe gives. It is empty if there is no recipe, or the recipe fails.
Layout origin_of(const Layout& layout, Progress* progress) {
  try {
    return layout.recipe ? generate(*layout.recipe, {.progress = progress, .advice = false}) : Layout{};
  } catch (const Error&) {
    return {};
  }
}

/// Counts the ways in which a layout differs from its origin outside its pinned rooms.
class Comparison {
 public:
  Comparison(const Plan& now, const Plan& origin) : now_(now), origin_(origin) {
    const auto reshaped_pin = [&](Id room) { return room != 0 && pinned(room) && !same_floor(room); };
    for (const Plan* plan : {&now_, &origin_}) {
      for (const Door& door : plan->doors) {
        if (reshaped_pin(door.rooms[0])) followers_.push_back(door.rooms[1]);
        if (reshaped_pin(door.rooms[1])) followers_.push_back(door.rooms[0]);
      }
    }
    std::ranges::sort(followers_);
  }

  /// Deleting a room that was itself pinned does last: the next generation is simply not given it.
  [[nodiscard]] auto deleted_rooms() const {
    return std::ranges::count_if(origin_.rooms, [&](const Room& room) {
      return index_of(now_.rooms, room.id) < 0 && !room.pinned && !follows_a_pin(room) && !merged_away(room);
    });
  }

  [[nodiscard]] auto deleted_doors() const {
    return std::ranges::count_if(origin_.doors, [&](const Door& door) {
      return index_of(now_.doors, door.id) < 0 && between_same_floors(door);
    });
  }

  [[nodiscard]] auto changed_rooms() const {
    return std::ranges::count_if(now_.rooms, [&](const Room& room) {
      if (room.pinned || follows_a_pin(room)) return false;
      const Room* then = find_item(origin_.rooms, room.id);
      // The old start loses its role when a pinned room takes it.
      const bool same_role = then != nullptr && (then->role == room.role || then->role == role::start);
      return !same_role || then->rects != room.rects || then->kind != room.kind ||
             then->details != room.details;
    });
  }

  [[nodiscard]] auto changed_doors() const {
    return std::ranges::count_if(now_.doors, [&](const Door& door) {
      const Door* then = find_item(origin_.doors, door.id);
      const bool as_built = door.flight != Flight::none && door.details == Details{};
      return !as_built && (then == nullptr || *then != door) && between_same_floors(door) &&
             !(pinned(door.rooms[0]) && pinned(door.rooms[1]));
    });
  }

  [[nodiscard]] auto changed_markers() const {
    // By place and not by id, which scattering hands out anew.
    std::map<std::pair<int, int>, const Marker*> original;
    for (const Marker& marker : origin_.markers) original[{marker.at.x, marker.at.y}] = &marker;
    return std::ranges::count_if(now_.markers, [&](const Marker& marker) {
      const Marker* then = original[{marker.at.x, marker.at.y}];
      const bool same = then != nullptr && then->kind == marker.kind && then->details == marker.details;
      const Room* home = same ? nullptr : room_at(now_, marker.at);
      return home != nullptr && !home->pinned;
    });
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
    return room.kind == RoomKind::corridor && std::ranges::binary_search(followers_, room.id);
  }
  /// A pinned room now stands in its place, and will keep that place taken.
  [[nodiscard]] bool merged_away(const Room& room) const {
    const Room* there = std::ranges::binary_search(followers_, room.id)
                            ? room_at(now_, {room.rects[0].x, room.rects[0].y})
                            : nullptr;
    return there != nullptr && there->pinned;
  }

  const Plan& now_;
  const Plan& origin_;
  std::vector<Id> followers_;
};

}  // namespace

std::string unpinned_edits(const Layout& layout, const Layout* generated, Progress* progress) {
  const bool known = generated != nullptr && generated->recipe == layout.recipe;
  if (!known && is_from_another_revision(layout)) return "";
  const Layout origin = known ? Layout{} : origin_of(layout, progress);
  const Comparison comparison(layout, known ? *generated : origin);
  std::vector<std::string> parts;
  const auto add = [&](std::ptrdiff_t count, std::string_view what, std::string_view noun) {
    if (count > 0) parts.push_back(fmt::format("{} {}", what, counted(count, noun)));
  };
  add(comparison.deleted_rooms(), "the deletion of", "room");
  add(comparison.deleted_doors(), "the deletion of", "door");
  add(comparison.changed_rooms(), "the changes to", "unpinned room");
  add(comparison.changed_doors(), "the changes to", "unpinned door");
  add(comparison.changed_markers(), "the changes to", "unpinned marker");
  return joined(parts, " and ");
}

}  // namespace warren
