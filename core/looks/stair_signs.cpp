#include "core/looks/stair_signs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/analyze/numbers.hpp"
#include "core/floors/stairs.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"

namespace warren {

StairSigns stair_signs(const Project& project, int floor) {
  StairSigns signs;
  for (const Door& door : project[floor].doors) {
    if (const auto far = far_end(project, floor, door))
      signs[door.id] = {far->floor + 1, RoomNumbers(project[far->floor]).label(far->door->rooms[0])};
  }
  return signs;
}

ThingPlaces thing_places(const Project& project) {
  ThingPlaces places;
  for (int floor = 0; floor < project.size(); ++floor) {
    const RoomNumbers numbers(project[floor]);
    for (const Marker& marker : project[floor].markers) {
      if (const Room* home = marker.gives.empty() ? nullptr : room_at(project[floor], marker.at))
        places[marker.gives].push_back({floor, numbers.label(home->id), marker.kind});
    }
  }
  return places;
}

std::vector<StairPlate> stair_plates(const Layout& layout, const StairSigns* signs, double pixel) {
  const double size = pixel > 0 ? std::clamp(0.8, 11 * pixel, 14 * pixel) : 0.8;
  std::vector<StairPlate> plates;
  for (const Door& door : pixel > 0.35 ? std::span<const Door>() : layout.doors) {
    const bool leads_on = door.kind == DoorKind::exit && signs != nullptr && signs->contains(door.id);
    if (!leads_on && !is_entrance(door)) continue;
    std::string text = leads_on ? signs->at(door.id).text() : "Entrance";
    const PointF half{size * (0.3 + 0.26 * static_cast<double>(text.size())), size * 0.68};
    const Point out = directions[side_of(layout, door)];
    const PointF middle = box_of(door_tiles(layout, door)).centre();
    const double gap = std::max(0.65, 13 * pixel);
    RectF box{middle.x + out.x * (half.x + gap) - half.x, middle.y + out.y * (half.y + gap) - half.y,
              2 * half.x, 2 * half.y};
    const auto on_plate = [&](const StairPlate& other) { return shared_area(box, other.box) > 0; };
    const auto on_goal = [&](const Marker& marker) {
      return shared_area(box, box_around(marker_centre(marker), 4)) > 0 && marker_facts(marker.kind).goal &&
             shared_area(box, box_around(marker_centre(marker), badge_radius(marker, pixel))) > 0;
    };
    while (std::ranges::any_of(plates, on_plate) || std::ranges::any_of(layout.markers, on_goal))
      box.y += (out.y < 0 ? -0.55 : 0.55) * box.h;
    plates.push_back({door.id, std::move(text), box});
  }
  return plates;
}

std::string floor_title(const Project& project, int floor) {
  const std::string& name = project[floor].name;
  return fmt::format("Floor {}{}{}", floor + 1, name.empty() ? "" : ": ", name);
}

}  // namespace warren
