#include "core/generate/pins/pins.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/regenerate.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "core/templates/spots.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// For each kept part that has a lock or a secret door, the room that lies nearest to the layout's start.
std::vector<Id> entrances(const Plan& kept, const Layout& layout) {
  const RoomGraph whole(layout);
  const std::vector<int> away = whole.doors_away(whole.start());
  const std::vector<int> part = RoomGraph(kept).parts();
  std::map<int, std::pair<int, Id>> nearest;
  for (const Door& door : kept.doors) {
    if (is_passage(door) && (is_lock(door) || is_secret(door)))
      nearest[part[index_of(kept.rooms, door.rooms[0])]] = {whole.size(), 0};
  }
  for (std::size_t node = 0; node < part.size(); ++node) {
    const std::pair own(away[index_of(layout.rooms, kept.rooms[node].id)], kept.rooms[node].id);
    if (const auto best = nearest.find(part[node]); best != nearest.end() && own.first >= 0)
      best->second = std::min(best->second, own);
  }
  return transformed(nearest, [](const auto& entry) { return entry.second.second; });
}

/// For each room, whether it lies behind a secret door, or is reached only by stairs from another floor.
std::vector<bool> rooms_out_of_sight(const Layout& layout) {
  std::vector<bool> hidden = known_rooms(layout);
  hidden.flip();
  const RoomGraph graph(layout);
  const std::vector<int> part = graph.parts();
  std::set<int> islands;
  for (const Door& door : layout.doors) {
    if (!door.to.floor.empty() && door.flight == Flight::none)
      islands.insert(part[index_of(layout.rooms, door.rooms[0])]);
  }
  for (int node = 0; graph.start() >= 0 && node < graph.size(); ++node) {
    if (part[node] != part[graph.start()] && islands.contains(part[node])) hidden[node] = true;
  }
  return hidden;
}

/// `door_spots` for many rooms. It searches all doors and markers, so this shows it only those of the room.
class SpotFinder {
 public:
  explicit SpotFinder(const Layout& layout) : layout_(layout) {}

  std::vector<Point> spots_of(const Room& room) {
    if (room.made_from.empty()) return door_spots(layout_, room);
    if (own_.empty()) sort_by_room();
    Plan& own = own_[index_of(layout_.rooms, room.id)];
    view_.doors = std::move(own.doors);
    view_.markers = std::move(own.markers);
    return door_spots(view_, room);
  }

 private:
  void sort_by_room() {
    view_ = {{layout_.rooms}, layout_.recipe};
    own_.resize(layout_.rooms.size());
    const std::vector<int> homes = marker_nodes(layout_);
    for (std::size_t i = 0; i < homes.size(); ++i) {
      if (homes[i] >= 0) own_[homes[i]].markers.push_back(layout_.markers[i]);
    }
    for (const Door& door : layout_.doors) {
      for (const Id room : door.rooms) {
        if (room != 0) own_[index_of(layout_.rooms, room)].doors.push_back(door);
      }
    }
  }

  const Layout& layout_;
  Layout view_;
  std::vector<Plan> own_;  ///< by node
};

/// `spots` are those that the room has by itself or by its template.
std::vector<Point> spots_in(const Layout& layout, const Room& room, const std::vector<Point>& spots) {
  if (!spots.empty() || room.made_from.empty() || !layout.recipe) return spots;
  // Its template may have gone out of use since the room was first kept.
  const PinAccess* earlier = access_to(layout.recipe->keep, room.id);
  const Room* then = find_item(layout.recipe->keep.rooms, room.id);
  return earlier != nullptr && then != nullptr && then->rects == room.rects ? earlier->spots : spots;
}

}  // namespace

Pins reaching(Pins keep, const Layout& layout) {
  if (keep.rooms.empty()) return keep;
  const std::set<std::string> named = things_named(keep);
  keep.used_up = filtered(layout.used_up, [&](const std::string& thing) { return named.contains(thing); });
  keep.brought = things_lacking(keep.doors, layout);
  const std::vector<Id> first_rooms = entrances(keep, layout);
  const std::vector<bool> hidden = rooms_out_of_sight(layout);
  SpotFinder finder(layout);
  for (const Room& room : keep.rooms) {
    PinAccess access{room.id, has_item(first_rooms, room.id), spots_in(layout, room, finder.spots_of(room)),
                     room.role != role::secret && hidden[index_of(layout.rooms, room.id)]};
    if (access != PinAccess{room.id}) keep.reach.push_back(std::move(access));
  }
  return keep;
}

Pins take_pins(const Layout& layout) {
  Pins keep{excerpt(layout, pinned_rooms(layout))};
  keep.no_build = layout.no_build;
  return reaching(std::move(keep), layout);
}

Rect ground_for(Rect ground, Rect pins, int margin) {
  if (pins.empty() || ground.contains(pins)) return ground;
  const auto side = [&](int own, int needed) {
    return std::max(needed, std::min(limits::side, std::max(own, needed + 2 * margin)));
  };
  const int w = side(ground.w, pins.w);
  const int h = side(ground.h, pins.h);
  return {pins.x - (w - pins.w) / 2, pins.y - (h - pins.h) / 2, w, h};
}

std::string long_corridor_notice(const Layout& generated) {
  const Pins& keep = generated.recipe->keep;
  if (keep.rooms.empty()) return "";
  const Generator& about = generator_named(generated.recipe->generator);
  // A pin that is off the lattice lies up to a cell from it.
  const Point cell = generated.lattice ? pitch(*generated.lattice) : Point{};
  const int allowed = std::max({about.longest_corridor, cell.x, cell.y,
                                value_or(generated.recipe->params, "corridor_length", Range{}).max});
  const int dug_width =
      std::max(passage_width(generated), value_or(generated.recipe->params, "corridor_width", 1));
  constexpr int usual_tunnel = 24;
  std::int64_t longest = 0;
  for (const Room& room : generated.rooms) {
    if (room.kind != RoomKind::corridor || index_of(keep.rooms, room.id) >= 0) continue;
    const Rect box = bounds(room.rects);
    // A tunnel winds and bulges, so its area says little.
    const bool tunnel = room.shape == RoomShape::cave;
    const auto length =
        std::max<std::int64_t>(tunnel ? 0 : area(room.rects) / dug_width, std::max(box.w, box.h));
    if (length > std::max({allowed, dug_width, tunnel ? usual_tunnel : 0}))
      longest = std::max(longest, length);
  }

  if (longest == 0) return "";
  // A mission's rooms do not grow toward a pin, however many there are.
  const char* const cure = about.has_drawn_flow             ? "Add nodes between them"
                           : &about == &mission_generator() ? "Reroll for another mission"
                                                            : "Ask for more rooms";
  return fmt::format(
      "A corridor of {} tiles leads to a pin that the rooms could not reach. {}, or "
      "move the pins closer.",
      longest, cure);
}

}  // namespace warren
