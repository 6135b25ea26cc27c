#include <fmt/format.h>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/edit/floors.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/io/layout_file.hpp"
#include "core/looks/icons.hpp"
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
    session.notices.complain(
        fmt::format("There is space for 1 to {} more floors, not {}.", most, in_quotes(text)));
  };
  e.prompts.text = {"Add several floors", "How many? They go at the bottom.", "Add", typed, "2"};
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
      session.changes.remark(joined(warnings, " "));
    });
  };
  e.files.browse({"Bring in a layout as a floor", false, "", chosen});
}

void rename_floor(Editor& e) {
  const auto typed = [&session = e.session](const std::string& name) {
    session.changes.amend("Rename the floor", [&](Layout& layout) { layout.name = name; });
  };
  e.prompts.text = {fmt::format("Name of floor {}", e.session.floor() + 1),
                    "The list of floors and exported maps show it.", "Rename", typed,
                    e.session.layout().name};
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
  const auto change = [](const Project& project, int floor, const Remake& remake) {
    return Outcome{remove_floor(project, floor, remake),
                   std::min(floor, project.size() - 2),
                   {},
                   loose_ends(project, floor)};
  };
  e.session.recipes.change_project(fmt::format("Delete floor {}", e.session.floor() + 1), change);
}

/// Changes a setting of the stairs, and gives all floors theirs.
void restair(Editor& e, const char* label, const std::function<void(Project&, Refresh&)>& change) {
  e.session.recipes.change_project(label, [change](Project project, int floor, const Remake& remake) {
    Refresh how{remake};
    change(project, how);
    return Outcome{refreshed(std::move(project), how), floor};
  });
}

}  // namespace

void move_floor_to(Session& session, int from, int to) {
  session.recipes.change_project(fmt::format("Move floor {} to {}", from + 1, to + 1),
                                 [from, to](Project project, int, const Remake& remake) {
                                   return Outcome{move_floor(std::move(project), from, to, remake), to};
                                 });
}

void add_floor_actions(ActionTable& table) {
  const auto go = [](int by) { return [by](Editor& e) { e.session.go_to_floor(e.session.floor() + by); }; };
  const auto move = [](int by) {
    return [by](Editor& e) { move_floor_to(e.session, e.session.floor(), e.session.floor() + by); };
  };
  const auto add_ghost = [&](const char* id, const char* label, Key key, int side) {
    const auto flip = [side](Editor& e) { e.view.ghost = e.view.ghost == side ? 0 : side; };
    table.add(id, label, {shift(key)}, flip, has_floors)
        .checked([side](const Editor& e) { return e.view.ghost == side; })
        .keeps_drag();
  };
  const auto add_stairs_switch = [&](const char* id, const char* label, bool Project::* setting) {
    const auto flip = [setting](Project& project, Refresh&) { project.*setting = !(project.*setting); };
    table.add(
             id, label, {}, [label, flip](Editor& e) { restair(e, label, flip); }, has_floors)
        .checked([setting](const Editor& e) { return e.session.project().*setting; });
  };
  const auto entrance = [](Editor& e) {
    restair(e, "Entrance", [](Project& project, Refresh& how) { how.entrance = !has_entrance(project); });
  };
  const auto mend = [](Editor& e) { restair(e, "Mend the stairs", [](Project&, Refresh&) {}); };
  table.add("floor.add", "Add a floor", {}, [](Editor& e) { add_generated(e.session, 1); })
      .icon(icon::plus)
      .help("At the bottom, from the project's settings.");
  table.add("floor.add_many", "Add several floors…", {}, ask_how_many);
  table.add("floor.add_empty", "Add an empty floor", {},
            [](Editor& e) { insert_below(e.session, "Add an empty floor", {Layout{}}); });
  table.add("floor.import", "Bring in a layout…", {}, bring_in);
  table.add("floor.duplicate", "Duplicate this floor", {}, duplicate_this_floor);
  table.add("floor.rename", "Rename this floor…", {}, rename_floor, has_floors);
  table.add(
      "floor.reroll", "Reroll this floor", {alt('R')}, [](Editor& e) { e.session.recipes.reroll_floor(); },
      [](const Editor& e) { return has_floors(e) && can_generate(e.session.layout()); });
  table.add("floor.raise", "Move it up", {}, move(-1), has_floor_above);
  table.add("floor.lower", "Move it down", {}, move(1), has_floor_below);
  table.add("floor.delete", "Delete this floor", {}, delete_floor, has_floors);
  table.add("floor.above", "Go to the floor above", {{key::page_up}}, go(-1), has_floor_above).repeats();
  table.add("floor.below", "Go to the floor below", {{key::page_down}}, go(1), has_floor_below).repeats();
  add_ghost("floor.show_above", "Show the floor above", key::page_up, -1);
  add_ghost("floor.show_below", "Show the floor below", key::page_down, 1);
  table.add("floor.entrance", "Entrance on the first floor", {}, entrance).checked([](const Editor& e) {
    return has_entrance(e.session.project());
  });
  add_stairs_switch("floor.meet", "Stairs meet on one tile", &Project::stairs_meet);
  add_stairs_switch("floor.at_exit", "Way down in the exit's room", &Project::down_at_exit);
  table.add("floor.join", "Mend the stairs", {}, mend, has_floors)
      .help("Gives each floor the stairs that it lacks, links them, and moves floors until they meet.");
}

}  // namespace warren::ui
