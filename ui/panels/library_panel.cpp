#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "authoring/looks/icons.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

void draw_thumbnail(const Panel& panel, const Template& shown, ImRect box) {
  const Palette& palette = palette_at(panel.settings.palette);
  Layout layout;
  layout.rooms = {{1, RoomKind::room, shown.rects, shown.roles.empty() ? "" : shown.roles[0]}};
  layout.markers = shown.markers;
  const Rect extent = inflated(bounds(shown.rects), 1);
  const Places all = places_in(layout, extent);
  Brush brush(Camera::framing(extent, box));
  MapPainter(layout, all, {{false, palette}, panel.session.scene().badges()}, brush).paint();
  for (const Point spot : shown.spots) brush.fill(tile_rect(spot), palette.door);
}

bool role_switches(const MapPanel& panel, Template& changed) {
  std::set<std::string> own(changed.roles.begin(), changed.roles.end());
  if (const Recipe* recipe = panel.session.recipe())
    std::ranges::copy(table_rows(recipe->params, rules_key), std::inserter(own, own.end()));
  std::vector<std::string> roles;
  for (const std::string_view role : role::built_in) own.erase(roles.emplace_back(role));
  roles.insert(roles.end(), own.begin(), own.end());
  label(changed.roles.empty() ? "Serves rooms with no role" : "Serves these roles", theme().dim);
  bool clicked = false;
  for (const std::string& role : roles) {
    if (&role != roles.data()) flow(button_width(capitalized(role)));
    const bool served = serves(changed, role);
    if (!button(capitalized(role), served ? Look::chosen : Look::plain, 0, "serves " + role)) continue;
    if (std::erase(changed.roles, role) == 0) changed.roles.push_back(role);
    clicked = true;
  }
  return clicked;
}

void settings_popup(const MapPanel& panel, Library& library, const Template& shown) {
  ImGui::SetNextWindowSize({px(320), 0});
  if (!ImGui::BeginPopup("template")) return;
  Template changed = shown;
  const Rect box = bounds(shown.rects);
  label(fitted(shown.name, px(290), Font::bold), theme().text, Font::bold);
  label(fmt::format("{}×{}, {}", box.w, box.h, counted(std::ssize(shown.spots), "door spot")), theme().dim,
        Font::small);
  bool edited = role_switches(panel, changed);
  edited = number_setting("weight", "Weight", "How often it is chosen, compared with others. 0 is never.",
                          template_weights, 40, 10, changed.weight) ||
           edited;
  edited =
      number_setting("difficulty", "Difficulty", "1 is likeliest near the start, and 5 farthest from it.",
                     template_difficulties, 0, 1, changed.difficulty) ||
      edited;
  edited =
      number_setting("most", "Most per level", "0 is no limit.", {0, 1000}, 10, 0, changed.most) || edited;
  edited = checkbox("May be turned", changed.turns) || edited;
  ImGui::SameLine(0, px(12));
  edited = checkbox("Mirrored", changed.mirrors) || edited;
  if (edited) library.change(changed, active_widget());
  if (library.is_own(shown.name) &&
      button(fmt::format("{}  Remove from the library", icon::trash), Look::flat, 0, "remove template")) {
    panel.prompts.question = {
        "Remove the template " + in_quotes(shown.name) + "?",
        "Rooms that were stamped from it stay.",
        {{"Keep"}, {"Remove", [&library, name = shown.name] { library.remove(name); }}, {"Cancel"}}};
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

/// While a thumbnail is dragged over the map, the room is there already; the release keeps it.
void drag_onto_map(const MapPanel& panel, const Template& dragged) {
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (!panel.view.camera.view().Contains(ImGui::GetMousePos())) return panel.session.changes.cancel();
  const Stamp stamp = stamps_of(dragged)[0];
  Point at = panel.view.camera.tile_at(ImGui::GetMousePos()) - middle(bounds(stamp.floor));
  if (const Lattice* lattice = panel.snap_lattice()) {
    at = corner(cell_floor(*lattice, cell_at(*lattice, at + middle(cell_floor(*lattice, {})))));
  }
  panel.view.camera.hold();
  panel.session.changes.preview_drag(
      {"Stamp " + dragged.name, control_id("picture")},
      [dragged, at](Layout l) { return stamp_template(std::move(l), dragged, at); });
  panel.view.stamping = {shifted(stamp.floor, at), panel.session.changes.pending_refusal()};
}

void tile(const MapPanel& panel, Library& library, const Template& shown, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(width, px(92));
  const bool used = library.in_use(shown.name);
  ImGui::BeginGroup();
  ImGui::PushID(shown.name.c_str());
  const bool clicked = ImGui::InvisibleButton("picture", size - ImVec2(0, px(24)));
  name_last_widget("template " + shown.name);
  const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > px(6) * px(6);
  if (ImGui::IsItemActive() && dragged) drag_onto_map(panel, shown);
  if (clicked && !dragged) ImGui::OpenPopup("template");
  tooltip(shown.name, "Click for its roles, weight and difficulty. Drag it onto the map to stamp it.");
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + size,
                                            ImGui::IsItemHovered() ? theme().hover : theme().bar, px(4));
  draw_thumbnail(panel, shown, {at + ImVec2(px(4), px(4)), at + size - ImVec2(px(4), px(26))});

  ImGui::SetCursorScreenPos(at + ImVec2(0, size.y - px(24)));
  ImGui::BeginDisabled(panel.session.recipe() == nullptr);
  if (button("", used ? Look::chosen : Look::flat, width, "use " + shown.name))
    library.set_in_use({shown}, !used);
  ImGui::EndDisabled();
  tooltip(used ? "In use" : "Not in use", "Click to choose whether the generator uses it.");
  draw_centred(at + ImVec2(px(10), size.y - px(12)), used ? icon::check : icon::plus,
               used ? theme().accent : theme().dim, Font::small);
  draw_text(at + ImVec2(px(19), size.y - px(19)), fitted(shown.name, width - px(20), Font::small),
            used ? theme().text : theme().dim, Font::small);
  settings_popup(panel, library, shown);
  ImGui::PopID();
  ImGui::EndGroup();
}

}  // namespace

void library_panel(const MapPanel& panel, Library& library) {
  // Copies, since a click may replace the lists that they are in.
  std::vector<Template> all;
  for (const Template* each : library.all()) all.push_back(*each);
  const float half = std::floor((ImGui::GetContentRegionAvail().x - px(4)) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  panel.actions.button("edit.save_template", Look::plain, ImGui::GetContentRegionAvail().x,
                       fmt::format("{}  Save the selected room", icon::plus));
  panel.actions.button("file.load_library", Look::plain, half, "Load library…");
  ImGui::SameLine();
  panel.actions.button("file.save_library", Look::plain, half, "Save library…");
  ImGui::BeginDisabled(panel.session.recipe() == nullptr);
  if (button("Use all", Look::plain, half)) library.set_in_use(all, true);
  ImGui::SameLine();
  if (button("Use none", Look::plain, half)) library.set_in_use(all, false);
  ImGui::EndDisabled();

  const float available = ImGui::GetContentRegionAvail().x + px(4);
  const float width = std::floor(available / std::max(1.0F, std::floor(available / px(84))) - px(4));
  for (const Template& each : all) {
    if (&each != all.data()) flow(width);
    tile(panel, library, each, width);
  }
  ImGui::PopStyleVar();
}

}  // namespace warren::ui
