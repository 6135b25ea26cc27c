#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/clearance.hpp"
#include "core/model/footprints.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/label_tool.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// Tools that do one kind of work. The toolbar shows a button for each group, and the tools of the group in
/// use.
struct ToolGroup {
  const char* title;
  const char* help;
  std::vector<std::pair<const char*, const char*>> tools;  ///< the id of each action, and its short name
};

const std::vector<ToolGroup>& tool_groups() {
  static const std::vector<ToolGroup> all{
      {"Select", "", {{"tool.select", "Select"}}},
      {"Rooms",
       "Draw, paint, erase and split rooms and caves.",
       {{"tool.room", "Box"},
        {"tool.ellipse", "Round"},
        {"tool.paint", "Paint"},
        {"tool.cave", "Cave"},
        {"tool.erase", "Erase"},
        {"tool.split", "Split"}}},
      {"Doors",
       "Add doors and stairs, and dig corridors.",
       {{"tool.door", "Door"}, {"tool.corridor", "Corridor"}}},
      {"Things",
       "Place keys, enemies and furniture, paint water, pits and rubble, and write text on the map.",
       {{"tool.marker", "Marker"}, {"tool.terrain", "Terrain"}, {"tool.text", "Text"}}},
      {"Areas",
       "Reroll a part of the map, or keep ground empty.",
       {{"tool.reroll", "Reroll"}, {"tool.no_build", "No-build"}}}};
  return all;
}

/// With its name, or where the toolbar is narrow as its icon alone.
void tool_button(const MapPanel& panel, const char* id, const char* name, bool named) {
  if (!named) return panel.actions.icon(id);
  panel.actions.button(id, Look::flat, 0, fmt::format("{}  {}", action(id).icon, name));
}

/// Gives the group of the tool in use.
const ToolGroup* group_buttons(const MapPanel& panel, bool named) {
  const ToolGroup* current = nullptr;
  for (const ToolGroup& group : tool_groups()) {
    const auto* first =
        first_where(group.tools, [&](const auto& tool) { return panel.actions.enabled(tool.first); });
    if (first == nullptr) continue;
    const bool in_use =
        std::ranges::any_of(group.tools, [&](const auto& tool) { return panel.actions.checked(tool.first); });
    if (in_use) current = &group;
    const Action& tool = action(first->first);
    const std::string text = named ? fmt::format("{}  {}", tool.icon, group.title) : tool.icon;
    if (button(text, in_use ? Look::chosen : Look::flat, 0, fmt::format("tools {}", group.title)) && !in_use)
      panel.actions.run(tool.id);
    tooltip(group.title, group.tools.size() == 1 ? tool.help : group.help, keys_text(tool));
    ImGui::SameLine();
  }
  return current;
}

void show_menu(const MapPanel& panel, float width) {
  const bool unusual = panel.view.overlay != Overlay::none || panel.settings.tiles;
  if (button(fmt::format("Show  {}", icon::open), unusual ? Look::chosen : Look::plain, width, "show"))
    ImGui::OpenPopup("show");
  tooltip("Show", "The tileset's art, the grid, and overlays such as the path to the boss.");
  ImGui::SetNextWindowPos(last_rect().Max + ImVec2(0, px(2)), ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("show")) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  panel.actions.menu_items({{"view.fit"}, {"view.tiles", "view.grid", "view.numbers", "view.legend"}});
  if (!panel.view.of_template) {
    ImGui::Separator();
    panel.actions.menu_items({{"view.distance", "view.path", "view.graph", "view.zones", "view.route"}});
  }
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

/// Terrain has a tool of its own, so a kind of terrain leads there. Pillars stay, to be placed in rows.
void choose_marker_kind(MapView& view, const std::string& kind) {
  const MarkerFacts facts = marker_facts(kind);
  const bool painted = facts.terrain && !facts.blocks_sight;
  view.tool = painted ? Tool::terrain : Tool::marker;
  (painted ? view.options.terrain.kind : view.options.marker_kind) = kind;
  (painted ? view.options.terrain.blocks : view.options.marker_blocks) = facts.blocks == MarkerFacts::usually;
}

void brush_width_field(int& width) {
  constexpr std::array widths{1, 2, 3, 4, 5, 7, 9, 13, 17, 25};
  const auto title = [](int tiles) { return fmt::format("{} wide", tiles); };
  if (const auto chosen = dropdown("brush width", title(width), texts_of(widths, title), px(80)))
    width = widths[*chosen];
}

void terrain_options(MapView& view) {
  TerrainOptions& options = view.options.terrain;
  std::vector<std::string> kinds;
  for (const MarkerFacts& kind : built_in_markers) {
    if (kind.terrain) kinds.emplace_back(kind.name);
  }
  const std::vector<std::string> titles = texts_of(kinds, terrain_title);
  // With space for it, every kind is in sight.
  const auto chosen = space_left() > px(484)
                          ? segments("terrain", titles, place_with(kinds, options.kind), px(196))
                          : dropdown("terrain", terrain_title(options.kind), titles, px(80));
  if (chosen) choose_marker_kind(view, kinds[*chosen]);
  ImGui::SameLine(0, px(8));
  choose_segment("stroke", {"Brush", "Rectangle", "Fill"}, options.stroke, px(160));
  if (options.stroke == Stroke::brush) {
    ImGui::SameLine(0, px(4));
    brush_width_field(options.width);
  }
  ImGui::SameLine(0, px(8));
  if (icon_button(icon::eraser, "erase terrain", options.erases ? Look::chosen : Look::plain))
    options.erases = !options.erases;
  tooltip("Erase", "The brush, the rectangle and the fill take terrain away. Shift does so for one stroke.");
}

void placing_options(Placing& placing) {
  const std::vector<std::string> titles{"Single", "Row", "Ring"};
  ImGui::SameLine(0, px(4));
  if (const auto chosen =
          dropdown("arrangement", titles[static_cast<std::size_t>(placing.arrangement)], titles, px(72)))
    placing.arrangement = static_cast<Arrangement>(*chosen);
  tooltip("Arrangement", "Drag along a row, or outward from the middle of a ring.");
  if (placing.arrangement != Arrangement::single) {
    const auto title = [](int gap) { return fmt::format("Gap {}", gap); };
    ImGui::SameLine(0, px(2));
    if (const auto gap =
            dropdown("gap", title(placing.gap), texts_of(std::array{0, 1, 2, 3, 4, 5}, title), px(70)))
      placing.gap = static_cast<int>(*gap);
    tooltip("Gap", "The tiles between two of them.");
  }
  const auto twin = [](const char* symbol, const char* title, bool& on) {
    ImGui::SameLine(0, px(2));
    if (icon_button(symbol, title, on ? Look::chosen : Look::plain)) on = !on;
    tooltip(title, "Each gets a mirrored twin across the middle of its room.");
  };
  twin(icon::mirror_x, "Pairs, left and right", placing.mirrored_x);
  twin(icon::mirror_y, "Pairs, top and bottom", placing.mirrored_y);
}

void marker_options(const MapPanel& panel) {
  ToolOptions& options = panel.view.options;
  marker_kind_menu(panel, options.marker_kind, px(112),
                   [&view = panel.view](const std::string& kind) { choose_marker_kind(view, kind); });
  if (options.marker_kind == key_marker && !panel.view.of_template) {
    ImGui::SameLine(0, px(10));
    checkbox("Small key", options.small_key);
    tooltip("Small key", "It fits every lock that needs a small key, and is used up.");
  }
  if (gives_by_kind(options.marker_kind)) return;
  if (can_turn(options.marker_kind)) {
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::redo, "turn marker", Look::plain)) panel.actions.run("edit.rotate");
    tooltip("Turn it", fmt::format("It faces {} now.", direction_names[front_side(options.marker_facing)]),
            keys_text(action("edit.rotate")));
  }
  placing_options(options.placing);
  ImGui::SameLine(0, px(8));
  checkbox("Blocks", options.marker_blocks);
  tooltip("Blocks the way", "Whether it cannot be walked over.");
}

/// True if the tool has options to draw.
bool tool_options(const MapPanel& panel) {
  ToolOptions& options = panel.view.options;
  switch (panel.view.tool) {
    case Tool::room:
      choose_segment("draw", {"Room", "Corridor"}, options.room_kind, px(136));
      return true;
    case Tool::paint:
    case Tool::erase:
      if (panel.snap_lattice() != nullptr) return false;
      if (const auto size = segments("brush", {"1×1", "2×2", "3×3"}, options.brush - 1, px(126)))
        options.brush = static_cast<int>(*size) + 1;
      return true;
    case Tool::cave:
      if (const auto size = segments("brush", {"Tunnel", "Cave", "Cavern"}, options.brush - 1, px(176)))
        options.brush = static_cast<int>(*size) + 1;
      return true;
    case Tool::corridor: {
      const int least = passage_width(panel.session.layout());
      std::vector<std::string> widths;
      for (int width = least; width < least + 4 && width <= limits::passage_width; ++width)
        widths.push_back(fmt::format("{} wide", width));
      if (const auto chosen =
              segments("width", widths, std::clamp(options.corridor_width - least, 0, 3), px(216)))
        options.corridor_width = least + static_cast<int>(*chosen);
      return true;
    }
    case Tool::door:
      if (panel.view.of_template) return false;
      options.door_kind = door_kind_menu("door kind", options.door_kind, px(130)).value_or(options.door_kind);
      return true;
    case Tool::marker:
      marker_options(panel);
      return true;
    case Tool::terrain:
      terrain_options(panel.view);
      return true;
    case Tool::select:
      if (!panel.view.labels.has_choice(panel.session)) return false;
      [[fallthrough]];
    case Tool::text:
      label_options(panel);
      return true;
    case Tool::no_build:
      choose_segment("no-build", {"Add", "Clear"}, options.clear_no_build, px(110));
      return true;
    default:
      return false;
  }
}

}  // namespace

std::optional<DoorKind> door_kind_menu(std::string_view name, std::optional<DoorKind> current, float width,
                                       bool for_an_edge) {
  std::vector<DoorKind> kinds;
  std::vector<std::string> titles;
  for (const DoorFacts& row : door_kinds) {
    if (for_an_edge && is_sealed(row.kind)) continue;
    kinds.push_back(row.kind);
    titles.emplace_back(row.label);
  }
  const auto chosen = dropdown(name, current ? facts_of(*current).label : "Several", titles, width);
  if (current) tooltip(facts_of(*current).label, facts_of(*current).help);
  return chosen ? std::optional(kinds[*chosen]) : std::nullopt;
}

std::string_view tool_help(const MapPanel& panel) {
  if (panel.view.of_template && panel.view.tool == Tool::door)
    return "Click or drag along a wall to add door spots. Begin on one to take them away.";
  const Action* tool = first_where(actions(), [&](const Action& each) {
    return each.id.starts_with("tool.") && panel.actions.checked(each.id);
  });
  return tool != nullptr ? std::string_view(tool->help) : "";
}

void toolbar(const MapPanel& panel) {
  const bool named = space_left() >= px(720);
  const bool lattice = panel.session.layout().lattice.has_value();
  const float top = ImGui::GetCursorPosY();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(4)});
  const ToolGroup* group = group_buttons(panel, named);
  const float snap = lattice ? text_size("Snap to cells").x + px(36 + 12) : 0;
  const float show = px(68);
  align_right(snap + 2 * (ImGui::GetFrameHeight() + px(2)) + px(8) + show);
  if (lattice) {
    checkbox("Snap to cells", panel.settings.snap);
    tooltip("Snap to cells",
            fmt::format(
                "Rooms are moved, drawn and resized by whole cells. To work by tiles for one drag, hold {}.",
                ctrl_name));
    ImGui::SameLine(0, px(12));
  }
  panel.actions.icon("edit.undo");
  ImGui::SameLine();
  // Redo is seldom possible, so until then only its place is kept.
  if (panel.actions.enabled("edit.redo")) {
    panel.actions.icon("edit.redo");
  } else {
    ImGui::Dummy({ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
  }
  ImGui::SameLine(0, px(10));
  show_menu(panel, show);

  ImGui::SetCursorPosY(top + ImGui::GetFrameHeight() + px(8));
  if (group != nullptr && group->tools.size() > 1) {
    for (const auto& [id, name] : group->tools) {
      if (!panel.actions.enabled(id)) continue;
      tool_button(panel, id, name, named);
      ImGui::SameLine();
    }
    ImGui::SameLine(0, px(14));
  }
  ImGui::PopStyleVar();
  ImGui::PushID("tool");
  if (tool_options(panel)) ImGui::SameLine(0, px(10));
  ImGui::PopID();
  // The status bar has the help too, so here it is left out where it does not fit.
  ImGui::AlignTextToFramePadding();
  const std::string_view help = tool_help(panel);
  label(text_size(help, Font::small).x <= space_left() ? help : "", theme().dim, Font::small);
}

}  // namespace warren::ui
