#include "core/floors/project.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/floors/settings.hpp"

namespace warren {

Project::Project(Layout only) {
  if (only.recipe) set_settings(*this, *only.recipe);
  floors.push_back({"1", std::make_shared<const Layout>(std::move(only))});
}

bool operator==(const Project& a, const Project& b) {
  return a.floors == b.floors && (a.recipe == b.recipe || (a.recipe && b.recipe && *a.recipe == *b.recipe)) &&
         a.ramps == b.ramps && a.stairs_meet == b.stairs_meet && a.down_at_exit == b.down_at_exit &&
         a.unknown == b.unknown && a.title == b.title && a.introduction == b.introduction;
}

Project as_one_floor(Project project, Layout only) {
  append_all(only.unknown, project.unknown);
  Project single(std::move(only));
  single.title = std::move(project.title);
  single.introduction = std::move(project.introduction);
  return single;
}

bool is_copy_of(const Project& a, const Project& b) {
  return a.recipe == b.recipe && a.ramps == b.ramps && a.stairs_meet == b.stairs_meet &&
         a.down_at_exit == b.down_at_exit && a.title == b.title && a.introduction == b.introduction &&
         std::ranges::equal(a.floors, b.floors, [](const Floor& x, const Floor& y) {
           return x.id == y.id && x.layout == y.layout && x.overrides == y.overrides;
         });
}

int floor_index(const Project& project, std::string_view id, int near) {
  for (int i = 0; i < project.size(); ++i) {
    if (const int floor = (std::max(0, near - 1) + i) % project.size(); project.floors[floor].id == id)
      return floor;
  }
  return -1;
}

std::string floor_prefix(const Project& project, int floor) {
  return project.size() > 1 ? fmt::format("Floor {}: ", floor + 1) : "";
}

void complete_kinds(Project& project) {
  std::vector<MarkerKind> all;
  const auto add_missing = [](std::vector<MarkerKind>& kinds, const std::vector<MarkerKind>& others) {
    std::ranges::copy_if(others, std::back_inserter(kinds), [&](const MarkerKind& kind) {
      return std::ranges::count(kinds, kind.name, &MarkerKind::name) == 0;
    });
  };
  for (const Floor& floor : project.floors) add_missing(all, floor.layout->marker_kinds);
  for (int floor = 0; floor < project.size(); ++floor) {
    if (project[floor].marker_kinds.size() < all.size())
      change_floor(project, floor, [&](Layout& layout) { add_missing(layout.marker_kinds, all); });
  }
}

}  // namespace warren
