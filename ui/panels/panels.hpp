#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/params/param.hpp"
#include "ui/panel.hpp"
#include "ui/state/files/files.hpp"
#include "ui/state/files/library.hpp"
#include "ui/state/views/furnish_editor.hpp"
#include "ui/state/views/template_editor.hpp"

// Each function draws into the current window. Most are in the file of their name.

namespace warren::ui {

/// The bar holds the tabs too.
void menu_bar(const Panel& panel, Files& files);
/// Cuts the left panel off the window and draws its list of floors. Gives the rest of the panel, or nothing
/// while it is folded away.
std::optional<ImRect> left_panel(const Panel& panel, ImRect& space);
void recipe_panel(const Panel& panel, OwnPresets& presets);
void rules_panel(const Panel& panel, const Param& table);
/// The row of one of the recipe's values. With several floors it also shows a ramp, or that it is a floor's
/// own.
void recipe_row(Session& session, const Param& param, const std::string& key, const std::string& change);
/// A list of the floors, for a tab that has no left panel. It draws nothing if there is only one.
void floor_chooser(Session& session);
/// Whether the recipe's sliders are those of all floors or of this one.
void scope_switch(const Panel& panel);
void contents_panel(const Panel& panel, const Param& table);
void library_panel(const MapPanel& panel, Library& library, TemplateEditor& editor);
/// A template's floor and door spots, in its own art if it has any.
void draw_thumbnail(const Panel& panel, Library& library, const Template& shown, ImRect box);
/// A button that drops down the pictures of some templates. Gives the one that was clicked, or null.
const Template* template_menu(const Panel& panel, Library& library, std::string_view name,
                              const std::vector<const Template*>& offered);
void toolbar(const MapPanel& panel);
/// How the tool in use is worked.
std::string_view tool_help(const MapPanel& panel);
/// One bar. While `open`, a row above it has the controls and the step's sentence. False once that is closed.
bool timeline(const Panel& panel, bool open);
/// Steps through `Session::route`, which must be there.
void route_bar(const Panel& panel);
/// `furnishing` is null for a template.
void inspector(const MapPanel& panel, FurnishEditor* furnishing);
/// What some rooms are furnished as.
void purpose_field(const MapPanel& panel, FurnishEditor& editor, const std::vector<Id>& rooms);
void history_panel(const Panel& panel);
/// Every room's name and note, in one list.
void notes_panel(const MapPanel& panel);
/// The problems, and unless `problems_only` the metrics and the chart of the floors.
void report_panel(const MapPanel& panel, bool problems_only);
void floor_chart(const MapPanel& panel);
/// Where some stairs lead, on this floor or another.
void stairs_fields(Session& session, const Door& stairs);
void status_bar(const MapPanel& panel);

/// True if the problem was clicked. `row` tells the problems of one list apart.
bool problem_row(std::size_t row, const Problem& problem);

void speed_menu(double& per_second, const std::vector<double>& speeds, float width);

/// A list of the built-in marker kinds, those on the map and "Other…", which asks for a name.
/// `choose` is called now or when that has been answered.
void marker_kind_menu(const Panel& panel, const std::string& current, float width,
                      const std::function<void(const std::string&)>& choose);
std::optional<DoorKind> door_kind_menu(std::string_view name, std::optional<DoorKind> current, float width,
                                       bool for_an_edge = false);

/// `current` is empty when the selected rooms differ.
std::optional<RoomShape> shape_field(std::optional<RoomShape> current);

/// Name, note and properties, for the one selected thing.
void details_fields(const MapPanel& panel, const Details& details);

/// True if a property was changed. `prefix` tells two lists on one page apart.
bool property_rows(Session& session, Fields& properties, const std::string& prefix = "");
/// The built-in roles, then `own` and the roles of the recipe's rules. `recipe` may be null.
std::vector<std::string> roles_on_offer(std::set<std::string> own, const Recipe* recipe);
/// The built-in roles, the level's own and "Other…", as in `marker_kind_menu`. `current` is empty when the
/// selected items differ.
void role_menu(const Panel& panel, const std::optional<std::string>& current,
               const std::function<void(const std::string&)>& choose);
/// The properties of several selected things.
void shared_property_fields(const Panel& panel);
/// The colour, icon and default properties of a kind of marker.
void kind_fields(const Panel& panel, const std::string& name);
/// Roles, weight and the like. `level` has the roles to choose from. True if a field was changed.
bool template_fields(const Session& level, Template& changed);
/// The way and the type of each door spot of a template's drawing, whose tiles lie `by` from the template's.
void spot_rule_fields(const Room& drawn, Point by, std::vector<SpotRule>& rules);

}  // namespace warren::ui
