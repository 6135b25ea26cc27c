#include "core/edit/things.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/flows.hpp"
#include "core/edit/parts.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

void put_edited(Project& project, int floor, Layout edited) {
  carry_into_flow(project[floor], edited);
  replace_floor(project, floor, std::make_shared<const Layout>(std::move(edited)));
}

bool gives_on(const Project& project, int floor, const std::string& thing) {
  return has_item(project[floor].markers, thing, &Marker::gives);
}

}  // namespace

Project with_needs(Project project, int floor, Id door, Things needs) {
  for (int other = 0; other < project.size(); ++other) {
    const Things there =
        filtered(needs, [&](const std::string& thing) { return gives_on(project, other, thing); });
    if (other == floor || there.empty()) continue;
    change_floor(project, other, [&](Layout& layout) { protect_givers(layout, there); });
  }
  put_edited(project, floor, set_needs(project[floor], door, std::move(needs)).layout);
  return project;
}

Project with_gift(Project project, int floor, Id marker, const std::string& thing) {
  Layout edited = set_gives(project[floor], marker, thing).layout;
  const std::string old = find_item(project[floor].markers, marker)->gives;
  std::ptrdiff_t givers = 0;
  for (const Floor& each : project.floors)
    givers += std::ranges::count(each.layout->markers, old, &Marker::gives);
  const std::string name = find_item(edited.markers, marker)->gives;
  put_edited(project, floor, std::move(edited));
  for (int other = 0; givers == 1 && !name.empty() && name != old && other < project.size(); ++other) {
    if (things_named(project[other]).contains(old))
      change_floor(project, other, [&](Layout& layout) { rename_thing(layout, old, name); });
  }
  return project;
}

Project with_used_up(Project project, const std::string& thing, bool used_up) {
  for (int floor = 0; floor < project.size(); ++floor) {
    if (has_item(project[floor].used_up, thing) == used_up ||
        (used_up && !things_named(project[floor]).contains(thing)))
      continue;
    Layout layout = project[floor];
    set_listed(layout.used_up, thing, used_up);
    const std::string in_flow = unmarked(thing, mark_of(layout));
    if (layout.recipe && gives(layout.recipe->flow, in_flow)) {
      set_listed(layout.recipe->flow.used_up, in_flow, used_up);
    } else {
      protect_givers(layout, {thing});
    }
    // Not `replace_floor`, which would list the thing again for as long as another floor has it.
    if (layout.recipe && layout.recipe->flow != project[floor].recipe->flow)
      override_settings(project, floor, *layout.recipe);
    project.floors[floor].layout = std::make_shared<const Layout>(std::move(layout));
  }
  return project;
}

Project with_one_way_stairs(Project project, int floor, Id stairs, int from) {
  const Door* near = find_item(project[floor].doors, stairs);
  const std::optional<FarEnd> far = near != nullptr ? far_end(project, floor, *near) : std::nullopt;
  if (!far) fail("Only linked stairs can be one-way.");
  for (const auto& [end_floor, end] : {std::pair(floor, stairs), {far->floor, far->door->id}}) {
    change_floor(project, end_floor, [id = end, leads = end_floor == from](Layout& layout) {
      find_item(layout.doors, id)->one_way = leads;
      if (leads) pin_rooms_of(layout, *find_item(layout.doors, id));
    });
  }
  settle_one_way_stairs(project);
  return project;
}

}  // namespace warren
