// Edits of a project's list of floors, and of the stairs between them. Each throws Error with the reason why
// it cannot be done.
#pragma once

#include <vector>

#include "core/floors/refresh.hpp"

namespace warren {

/// The map as it is, under a recipe whose flow it cannot follow yet.
Layout awaiting_flow(const Layout& old, Recipe recipe);
/// `remade` for the window, where a floor whose flow is half drawn waits as it is.
Remake sparing_remake(const GenerateOptions& options = {});

// These refresh the project, since a floor's place decides its stairs and its share of each ramp.

/// The new floors are generated from the project's settings.
Project add_floors(Project project, int at, int count, const Remake& remake = sparing_remake());
/// The layouts stay as they are, with their own settings.
Project insert_floors(Project project, int at, const std::vector<Layout>& layouts,
                      const Remake& remake = sparing_remake());
/// The copy goes below the original.
Project duplicate_floor(Project project, int floor, const Remake& remake = sparing_remake());
Project move_floor(Project project, int from, int to, const Remake& remake = sparing_remake());
Project remove_floor(Project project, int floor, const Remake& remake = sparing_remake());

/// Puts in an edited floor. Settings that the edit changed become the floor's overrides, and its kinds of
/// marker go to all floors.
void replace_floor(Project& project, int floor, std::shared_ptr<const Layout> layout);

struct TemplateUpdate {
  Project project;
  std::string caveat;
};
/// `update_template` on every floor that is not frozen, and in the project's settings.
TemplateUpdate update_template_everywhere(Project project, const Template& old, const Template& changed);

/// Whether stairs can be linked to that door: stairs that are neither main ones nor linked.
bool is_free_stairs(const Door& door);
/// Links stairs with stairs on another floor, and pins both rooms. If `other_stairs` is 0, new stairs go into
/// the wall nearest to the same tile. Giving `other_room` moves the other end into that room.
Project link_floors(Project project, int floor, Id stairs, int other_floor, Id other_stairs,
                    Id other_room = 0);
/// A warning if stairs from another floor end in the boss's room or behind a lock.
std::string shortcut_warning(const Project& project, int floor, Id stairs);
/// Takes the link off the other end of stairs that lead to another floor.
void unlink_far_end(Project& project, int floor, Id stairs);

}  // namespace warren
