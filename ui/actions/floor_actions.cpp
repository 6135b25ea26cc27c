#include <fmt/format.h>

#include "authoring/edit/floors.hpp"
#include "authoring/looks/icons.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/io/layout_file.hpp"
#include "ui/actions/groups.hpp"

namespace warren::ui {
namespace {

bool has_floors(const Editor& e) {
  return e.session.project().size() > 1;
}
bool has_floor_above(const Editor& e) {
  return e.session.floor() > 0;
}
bool has_floor_below(const Editor& e) {
  return e.session.floor() + 1 < e.session.project().size();
}

void add_generated(Session& session, int count) {
  session.recipes.change_project(count == 1 ? "Add a floor" : "Add " + counted(count, "floor"),
                                 [count](Project project, int, const Remake& remake) {
                                   const int at = project.size();
                                   return Outcome{add_floors(std::move(project), at, count, remake), at};
                                 });
}

void ask_how_many(Editor& e) {
  const auto typed = [&session = e.session](const std::string& text) {
    const int most = limits::floors - session.project().size();
    const auto count = parse_whole(trimmed(text));
    if (count && *count >= 1 && *count <= most) return add_generated(session, static_cast<int>(*count));
    session.notices.say(fmt::format("There is space for 1 to {} more floors, not {}.", most, in_quotes(text)),
                        Notice::Level::error);
  };
  e.prompts.text = {"Add several floors", "How many? They go at the bottom.", "Add", typed};
}

void insert_below(Session& session, const std::string& label, std::vector<Layout> layouts) {
  session.recipes.change_project(
      label, [layouts = std::move(layouts)](Project project, int floor, const Remake& remake) {
        return Outcome{insert_floors(std::move(project), floor + 1, layouts, remake), floor + 1};
      });
}

void bring_in(Editor& e) {
  const auto chosen = [&session = e.session](const Path& file) {
    session.notices.attempt([&] {
      std::vector<std::string> warnings;
      std::vector<Layout> layouts;
      for (const Floor& floor : LayoutFile(file).load(&warnings).floors) layouts.push_back(*floor.layout);
      insert_below(session, "Bring in " + path_text(file.filename()), std::move(layouts));
      if (!warnings.empty()) session.notices.say(joined(warnings, " "), Notice::Level::warning);
    });
  };
  e.files.browse({"Bring in a layout as a floor", false, "", chosen});
}

void rename_floor(Editor& e) {
  const auto typed = [&session = e.session](const std::string& name) {
    session.changes.amend("Rename the floor", [&](Layout& layout) { layout.name = name; });
  };
  e.prompts.text = {fmt::format("Name of floor {}", e.session.floor() + 1),
                    "The strip and exported maps show it.", "Rename", typed, e.session.layout().name};
}

void duplicate_this_floor(Editor& e) {
  e.session.recipes.change_project(
      "Duplicate the floor", [](Project project, int floor, const Remake& remake) {
        return Outcome{duplicate_floor(std::move(project), floor, remake), floor + 1};
      });
}

/// What becomes of the stairs that were linked by hand to a floor that goes.
std::string loose_ends(const Project& project, int floor) {
  std::vector<std::string> places;
  for (const Door& door : project[floor].doors) {
    if (const auto far = door.flight == Flight::none ? far_end(project, floor, door) : std::nullopt)
      places.push_back(fmt::format("{} of floor {}", mention(project[far->floor], far->door->rooms[0]),
                                   far->floor + (far->floor < floor ? 1 : 0)));
  }
  return places.empty() ? ""
                        : fmt::format("The stairs in {} led there, and now lead out of the level.",
                                      joined(places, ", "));
}

void delete_floor(Editor& e) {
  e.session.recipes.change_project(fmt::format("Delete floor {}", e.session.floor() + 1),
                                   [](Project project, int floor, const Remake& remake) {
                                     const int next = std::min(floor, project.size() - 2);
                                     const std::string loose = loose_ends(project, floor);
                                     return Outcome{
                                         remove_floor(std::move(project), floor, remake), next, {}, loose};
                                   });
}

/// Changes a setting of the stairs, and gives all floors theirs.
void restair(Editor& e, const char* label, const std::function<void(Project&, Refresh&)>& change) {
  e.session.recipes.change_project(label, [change](Project project, int floor, const Remake& remake) {
    Refresh how{remake};
    change(project, how);
    return Outcome{refreshed(std::move(project), how), floor};
  });
}

Action stairs_switch(const char* id, const char* label, bool Project::* setting) {
  const auto flip = [setting](Project& project, Refresh&) { project.*setting = !(project.*setting); };
  return {id,         label,
          {},         [label, flip](Editor& e) { restair(e, label, flip); },
          has_floors, [setting](const Editor& e) { return e.session.project().*setting; }};
}

Action ghost_switch(const char* id, const char* label, int side) {
  return looking({id,
                  label,
                  {shift(side < 0 ? key::page_up : key::page_down)},
                  [side](Editor& e) { e.view.ghost = e.view.ghost == side ? 0 : side; },
                  has_floors,
                  [side](const Editor& e) { return e.view.ghost == side; }});
}

}  // namespace

void move_floor_to(Session& session, int from, int to) {
  session.recipes.change_project(fmt::format("Move floor {} to {}", from + 1, to + 1),
                                 [from, to](Project project, int, const Remake& remake) {
                                   return Outcome{move_floor(std::move(project), from, to, remake), to};
                                 });
}

Actions floor_actions() {
  const auto go = [](int by) { return [by](Editor& e) { e.session.go_to_floor(e.session.floor() + by); }; };
  const auto move = [](int by) {
    return [by](Editor& e) { move_floor_to(e.session, e.session.floor(), e.session.floor() + by); };
  };
  const auto entrance = [](Editor& e) {
    restair(e, "Entrance", [](Project& project, Refresh& how) { how.entrance = !has_entrance(project); });
  };
  return {
      {"floor.add",
       "Add a floor",
       {},
       [](Editor& e) { add_generated(e.session, 1); },
       {},
       {},
       icon::plus,
       "At the bottom, from the project's settings."},
      {"floor.add_many", "Add several floors…", {}, ask_how_many},
      {"floor.add_empty",
       "Add an empty floor",
       {},
       [](Editor& e) { insert_below(e.session, "Add an empty floor", {Layout{}}); }},
      {"floor.import", "Bring in a layout…", {}, bring_in},
      {"floor.duplicate", "Duplicate this floor", {}, duplicate_this_floor},
      {"floor.rename", "Rename this floor…", {}, rename_floor, has_floors},
      {"floor.reroll",
       "Reroll this floor",
       {alt('R')},
       [](Editor& e) { e.session.recipes.reroll_floor(); },
       [](const Editor& e) { return has_floors(e) && can_generate(e.session.layout()); }},
      {"floor.raise", "Move it up", {}, move(-1), has_floor_above},
      {"floor.lower", "Move it down", {}, move(1), has_floor_below},
      {"floor.delete", "Delete this floor", {}, delete_floor, has_floors},
      repeating({"floor.above", "Go to the floor above", {{key::page_up}}, go(-1), has_floor_above}),
      repeating({"floor.below", "Go to the floor below", {{key::page_down}}, go(1), has_floor_below}),
      ghost_switch("floor.show_above", "Show the floor above", -1),
      ghost_switch("floor.show_below", "Show the floor below", 1),
      {"floor.entrance",
       "Entrance on the first floor",
       {},
       entrance,
       {},
       [](const Editor& e) { return has_entrance(e.session.project()); }},
      stairs_switch("floor.meet", "Stairs meet on one tile", &Project::stairs_meet),
      stairs_switch("floor.at_exit", "Way down in the exit's room", &Project::down_at_exit),
      {"floor.join",
       "Mend the stairs",
       {},
       [](Editor& e) { restair(e, "Mend the stairs", [](Project&, Refresh&) {}); },
       has_floors,
       {},
       "",
       "Gives each floor the stairs that it lacks, links them, and moves floors until they meet."},
  };
}

}  // namespace warren::ui
