#include "authoring/looks/stair_signs.hpp"

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/floors/stairs.hpp"

namespace warren {

StairSigns stair_signs(const Project& project, int floor) {
  StairSigns signs;
  for (const Door& door : project[floor].doors) {
    if (const auto far = far_end(project, floor, door))
      signs[door.id] = {far->floor + 1, RoomNumbers(project[far->floor]).label(far->door->rooms[0])};
  }
  return signs;
}

std::string floor_title(const Project& project, int floor) {
  const std::string& name = project[floor].name;
  return fmt::format("Floor {}{}{}", floor + 1, name.empty() ? "" : ": ", name);
}

}  // namespace warren
