#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/painted_room.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

std::string differences(const Template& a, const Template& b) {
  std::vector<std::string> parts;
  if (a.rects != b.rects) parts.emplace_back("floor");
  if (a.spots != b.spots || a.spot_rules != b.spot_rules) parts.emplace_back("door spots");
  if (a.markers != b.markers) parts.emplace_back("markers");
  if (a.painting != b.painting) parts.emplace_back("art");
  if (a.room != b.room) parts.emplace_back("the room's name, note or properties");
  const auto settings = [](const Template& t) {
    return std::tie(t.roles, t.weight, t.difficulty, t.most, t.turns, t.mirrors, t.unknown);
  };
  if (settings(a) != settings(b)) parts.emplace_back("settings");
  return joined(parts);
}

/// A number at the end stays, since it is what tells copies apart.
std::string short_name(const std::string& name, float width) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  return fitted(name.substr(0, digits), width - text_size(name.substr(digits), Font::small).x, Font::small) +
         name.substr(digits);
}

void ask_which_version(const MapPanel& panel, Library& library, const std::string& name) {
  const auto keep = [&library, name](Library::Winner winner) {
    return [&library, name, winner] { library.choose_version(name, winner); };
  };
  panel.prompts.question = {"Which " + in_quotes(name) + " do you want?",
                            "They differ in " +
                                differences(*library.named(name), *library.other_version(name)) +
                                ". If you keep both, the library's gets a new name. Choosing the level's "
                                "replaces the library's for good: undo does not reach your library.",
                            {{"Keep both", keep(Library::Winner::both)},
                             {"The library's", keep(Library::Winner::library)},
                             {"The level's", keep(Library::Winner::level)}}};
}

/// The level's copy and the library's, side by side.
void versions(const MapPanel& panel, Library& library, const Template& copy, const Template& own) {
  const ImVec2 size(space_left() / 2, px(100));
  const ImVec2 at = ImGui::GetCursorScreenPos();
  for (const Template* each : {&copy, &own}) {
    const ImVec2 corner = at + ImVec2(each == &own ? size.x : 0, 0);
    draw_thumbnail(panel, library, *each, {corner, corner + size - ImVec2(px(4), px(20))});
    draw_centred(corner + ImVec2(size.x / 2, size.y - px(9)),
                 each == &own ? "In your library" : "In this level", theme().dim, Font::small);
  }
  ImGui::Dummy({2 * size.x, size.y});
  if (!button("These differ: choose…", Look::primary, 2 * size.x, "choose version")) return;
  ask_which_version(panel, library, copy.name);
  ImGui::CloseCurrentPopup();
}

void edit_buttons(Library& library, TemplateEditor& editor, const Template& shown) {
  const float half = std::floor((space_left() - px(4)) / 2);
  const bool edit = button("Edit or rename…", Look::primary, half, "edit template");
  ImGui::SameLine();
  const bool copy = button("Duplicate", Look::plain, half, "duplicate template");
  if (edit) editor.open(shown);
  if (copy) library.duplicate(shown);
  if (edit || copy) ImGui::CloseCurrentPopup();
}

void settings_popup(const MapPanel& panel, Library& library, TemplateEditor& editor, const Template& shown) {
  ImGui::SetNextWindowSize({px(320), 0});
  if (!ImGui::BeginPopup("template")) return;
  Template changed = shown;
  const Rect box = bounds(shown.rects);
  label(fitted(shown.name, px(290), Font::bold), theme().text, Font::bold);
  label(fmt::format("{}×{}, {}", box.w, box.h, counted(std::ssize(shown.spots), "door spot")), theme().dim,
        Font::small);
  if (const Template* own = library.other_version(shown.name)) {
    versions(panel, library, shown, *own);
  } else {
    edit_buttons(library, editor, shown);
  }
  if (template_fields(panel.session, changed)) library.change(changed, active_widget());
  if (library.is_own(shown.name) &&
      button(fmt::format("{}  Remove from the library", icon::trash), Look::flat, 0, "remove template")) {
    panel.prompts.question = {
        "Remove the template " + in_quotes(shown.name) + "?",
        "Rooms that were stamped from it stay.",
        {{"Keep"}, {"Remove", [&library, name = shown.name] { library.remove(name); }}}};
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

/// While a thumbnail is dragged over the map, the room is there already; the release keeps it.
void drag_onto_map(const MapPanel& panel, const Template& dragged) {
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (!panel.view.camera.view().Contains(ImGui::GetMousePos())) return panel.session.changes.cancel();
  const Turn turn = panel.view.stamp_turn;
  Shape floor = dragged.rects;
  for (Rect& r : floor) r = turned_within(r, {}, turn);
  floor = shifted(floor, corner(bounds(floor)) * -1);
  Point at = panel.view.camera.tile_at(ImGui::GetMousePos()) - middle(bounds(floor));
  if (const Lattice* lattice = panel.snap_lattice()) {
    at = corner(cell_floor(*lattice, cell_at(*lattice, at + middle(cell_floor(*lattice, {})))));
  }
  panel.view.camera.hold();
  panel.session.changes.preview_drag({"Stamp " + dragged.name, control_id("picture")},
                                     edit_by(stamp_template, dragged, at, turn));
  panel.view.stamping = {shifted(floor, at), panel.session.changes.pending_refusal()};
}

void tile(const MapPanel& panel, Library& library, TemplateEditor& editor, const Template& shown,
          float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(width, px(92));
  const bool used = library.in_use(shown.name);
  ImGui::BeginGroup();
  ImGui::PushID(shown.name.c_str());
  const bool clicked = click_area("template " + shown.name, size - ImVec2(0, px(24)));
  const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > px(6) * px(6);
  if (ImGui::IsItemActivated()) panel.view.stamp_turn = Turn::none;
  if (ImGui::IsItemActive() && dragged) drag_onto_map(panel, shown);
  if (clicked && !dragged) ImGui::OpenPopup("template");
  tooltip(shown.name, library.other_version(shown.name) != nullptr
                          ? "This level's copy differs from your library's. Click to choose."
                          : "Click to edit it, or for its roles and weight. Drag it onto the map to stamp "
                            "it; on the way, Z rotates it and X mirrors it.");
  draw_list().AddRectFilled(at, at + size, ImGui::IsItemHovered() ? theme().hover : theme().bar, px(4));
  draw_thumbnail(panel, library, shown, {at + ImVec2(px(4), px(4)), at + size - ImVec2(px(4), px(26))});

  ImGui::SetCursorScreenPos(at + ImVec2(0, size.y - px(24)));
  ImGui::BeginDisabled(panel.session.recipe() == nullptr);
  if (button("", used ? Look::chosen : Look::flat, width, "use " + shown.name))
    library.set_in_use({shown}, !used);
  ImGui::EndDisabled();
  tooltip(used ? "In use" : "Not in use", "Click to choose whether the generator uses it.");
  draw_centred(at + ImVec2(px(10), size.y - px(12)), used ? icon::check : icon::plus,
               used ? theme().accent : theme().dim, Font::small);
  draw_text(at + ImVec2(px(19), size.y - px(19)), short_name(shown.name, width - px(20)),
            used ? theme().text : theme().dim, Font::small);
  if (library.other_version(shown.name) != nullptr)
    draw_badge(at + ImVec2(width - px(10), px(10)), {icon::warning, theme().warning}, px(8));
  settings_popup(panel, library, editor, shown);
  ImGui::PopID();
  ImGui::EndGroup();
}

bool matches(const Template& each, const std::string& search) {
  std::string text = each.name + ' ' + joined(each.roles);
  for (const Marker& marker : each.markers) text += ' ' + marker.kind;
  return lowercase(text).find(lowercase(trimmed(search))) != std::string::npos;
}

}  // namespace

void draw_thumbnail(const Panel& panel, Library& library, const Template& shown, ImRect box) {
  const Palette& palette = palette_at(panel.settings.palette);
  if (shown.painting) {
    Brush brush(Camera::framing(shown.painting->box, box));
    if (draw_painting(brush, *panel.platform.gpu, library.pictures, shown.painting)) {
      for (const Point spot : shown.spots) brush.fill(tile_rect(spot), palette.door);
      return;
    }
  }
  Layout layout;
  layout.rooms = {{1, RoomKind::room, shown.rects, shown.roles.empty() ? "" : shown.roles[0]}};
  layout.markers = shown.markers;
  const Rect extent = inflated(bounds(shown.rects), 1);
  const Places all = places_in(layout, extent);
  Brush brush(Camera::framing(extent, box));
  MapPainter(layout, all, {{false, palette}, panel.session.scene().badges()}, brush).paint();
  for (const Point spot : shown.spots) brush.fill(tile_rect(spot), palette.door);
}

void library_panel(const MapPanel& panel, Library& library, TemplateEditor& editor) {
  // Copies, since a click may replace the lists that they are in.
  std::array<std::vector<Template>, 3> shelves;
  std::vector<Template> found;
  for (const Template* each : library.all()) {
    if (!matches(*each, panel.view.template_search)) continue;
    const Template* built_in = find_named(built_in_templates(), each->name);
    const int shelf = library.is_own(each->name) ? 0 : built_in != nullptr && *built_in == *each ? 2 : 1;
    shelves[shelf].push_back(found.emplace_back(*each));
  }
  const float whole = space_left();
  const float half = std::floor((whole - px(4)) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  if (button(fmt::format("{}  New", icon::plus), Look::plain, half, "new template")) editor.open_new();
  tooltip("New template", "Draw one from a plain room.");
  ImGui::SameLine();
  panel.actions.button("edit.save_template", Look::plain, half, "From selection…");
  panel.actions.button("rooms.add", Look::plain, whole);
  const float menu = px(76);
  text_field("search templates", panel.view.template_search, whole - menu - px(4), "Search");
  ImGui::SameLine();
  if (const auto chosen = dropdown(
          "library menu", "More",
          {"Use all", "Use none", "Load library…", "Save library…", "Read the Tiled maps again"}, menu)) {
    if (*chosen < 2) library.set_in_use(found, *chosen == 0);
    if (*chosen >= 2)
      panel.actions.run(std::array{"file.load_library", "file.save_library", "rooms.again"}[*chosen - 2]);
  }
  if (found.empty()) paragraph("No template has that in its name, roles or markers.", theme().dim);

  const float width =
      std::floor((whole + px(4)) / std::max(1.0F, std::floor((whole + px(4)) / px(84))) - px(4));
  for (std::size_t place = 0; place < shelves.size(); ++place) {
    const std::vector<Template>& shelf = shelves[place];
    if (shelf.empty() ||
        !section(std::array{"Yours", "In this level only", "Built in"}[place], std::to_string(shelf.size())))
      continue;
    for (const Template& each : shelf) {
      if (&each != shelf.data()) flow(width);
      tile(panel, library, editor, each, width);
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace warren::ui
