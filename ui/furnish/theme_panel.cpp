// The left panel of the Furnish tab: the theme, and each purpose with its weight in the theme.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/looks/icons.hpp"
#include "core/tiles/pieces.hpp"
#include "ui/furnish/furnish_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

void theme_chooser(const FurnishPanel& on, const warren::Theme* current) {
  const std::vector<const warren::Theme*> themes = all_themes(on.at_hand);
  std::vector<std::string> titles =
      texts_of(themes, [](const auto* each) { return capitalized(each->name); });
  const std::string none = "No theme";
  titles.insert(titles.end(), {none, "New theme…"});
  const float menu = current != nullptr ? px(130) : 0;
  const auto chosen = dropdown("theme", current != nullptr ? capitalized(current->name) : none, titles,
                               space_left() - menu - (menu > 0 ? px(4) : 0), Look::chosen);
  tooltip("Theme", "The purposes that the rooms are furnished as. Changing it moves no room.");
  if (current != nullptr) {
    ImGui::SameLine(0, px(4));
    keeping_menu(on, *current, menu);
  }
  if (!chosen) return;
  if (*chosen <= themes.size())
    return on.editor.choose_theme(*chosen < themes.size() ? themes[*chosen]->name : "");
  on.panel.prompts.text = {"A new theme", "It begins with no purposes. Give it a name.", "Add theme",
                           [&editor = on.editor](const std::string& name) {
                             editor.add(warren::Theme{std::string(trimmed(name))});
                           }};
}

void theme_tiles(const FurnishPanel& on, const warren::Theme& current) {
  const auto look_title = [](std::string_view look) {
    return look.empty() ? std::string("Warren's") : fmt::format("Warren's: {}", look);
  };
  const auto title_of = [&](const Tileset& tileset) {
    return tileset.image.empty() ? look_title(tileset.look)
                                 : path_text(path_from_utf8(tileset.image).filename());
  };
  std::vector<std::string> titles = texts_of(own_looks, look_title);
  const std::optional<Tileset>& floors = on.panel.session.layout().tileset;
  if (floors) titles.push_back("This floor's tileset: " + title_of(*floors));
  field_label("Tiles", "The tiles of the theme's floors, unless the Tiles panel gives a floor others.");
  const auto chosen =
      dropdown("theme tiles", title_of(current.tileset.value_or(Tileset())), titles, space_left());
  if (floors) footnote("This floor shows the tileset from the Tiles panel.");
  if (!chosen) return;
  if (*chosen == own_looks.size()) return on.editor.give_tileset_to_theme();
  warren::Theme changed = current;
  changed.tileset = Tileset{.look = std::string(own_looks[*chosen])};
  on.editor.change("Change the theme's tiles", changed);
}

int weight_in(const warren::Theme& theme, const std::string& purpose) {
  const ThemePart* part =
      first_where(theme.parts, [&](const ThemePart& each) { return same_word(each.purpose, purpose); });
  return part != nullptr ? part->weight : -1;
}

/// A weight of -1 takes the purpose out.
void set_weight(const FurnishPanel& on, warren::Theme theme, const std::string& purpose, int weight) {
  const auto is_it = [&](const ThemePart& part) { return same_word(part.purpose, purpose); };
  ThemePart* part = first_where(theme.parts, is_it);
  (part != nullptr ? *part : theme.parts.emplace_back()) = {purpose, weight};
  if (weight < 0) std::erase_if(theme.parts, is_it);
  on.editor.change("Change the theme " + theme.name, theme);
}

/// The level follows when the slider is let go.
void weight_slider(const FurnishPanel& on, const warren::Theme& theme, const std::string& purpose,
                   float width) {
  const int weight = weight_in(theme, purpose);
  const ImGuiID id = control_id("dragged weight");
  const int dragged = ImGui::GetStateStorage()->GetInt(id, -1);
  const int shown = dragged >= 0 ? dragged : weight;
  const int now = plain_slider("weight " + purpose, shown, {0, std::max(40, weight)}, width);
  const bool held = ImGui::IsItemActive();
  if (held) ImGui::SetTooltip("%d", now);
  tooltip(fmt::format("Weight {}", now), "How often it is chosen, compared with others that suit a room.");
  if (!held && dragged >= 0 && now != weight) set_weight(on, theme, purpose, now);
  ImGui::GetStateStorage()->SetInt(id, held ? now : -1);
}

/// An empty name is the row of rooms that stay bare.
void purpose_row(const FurnishPanel& on, const warren::Theme* current, const std::string& name) {
  ImGui::PushID(name.c_str());
  const bool in_theme = current != nullptr && weight_in(*current, name) >= 0;
  const float side = ImGui::GetFrameHeight();
  const float slider = in_theme ? px(76) : 0;
  const float width = space_left() - (current != nullptr ? side + px(2) : 0) - slider;
  if (button("", same_word(name, on.editor.purpose) ? Look::chosen : Look::flat, width, "purpose " + name) &&
      !name.empty())
    on.editor.purpose = name;
  const ImRect box = last_rect();
  const auto rooms = std::ranges::count_if(on.panel.session.layout().rooms, [&](const Room& room) {
    return room.kind == RoomKind::room && same_word(room.purpose, name);
  });
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  draw_text(box.Min + padding, fitted(name.empty() ? "Bare rooms" : capitalized(name), width - px(30)),
            theme().text);
  if (rooms > 0) {
    draw_right_aligned({box.Max.x - px(4), box.Min.y + padding.y + px(1)}, std::to_string(rooms), theme().dim,
                       Font::small);
    tooltip(counted(rooms, "room") + " on this floor");
  }
  if (in_theme) {
    ImGui::SameLine(0, 0);
    weight_slider(on, *current, name, slider);
  }
  if (current != nullptr) {
    ImGui::SameLine(0, px(2));
    if (icon_button(in_theme ? icon::close : icon::plus, (in_theme ? "drop " : "take ") + name))
      set_weight(on, *current, name, in_theme ? -1 : ThemePart().weight);
    tooltip(in_theme ? "Take it out of the theme" : "Add it to the theme");
  }
  ImGui::PopID();
}

void purpose_list(const FurnishPanel& on, const warren::Theme* current) {
  std::vector<std::string> names = transformed(all_purposes(on.at_hand), &Purpose::name);
  if (current != nullptr) names.emplace_back();
  for (const bool in_theme : {true, false}) {
    const std::vector<std::string> listed = filtered(names, [&](const std::string& name) {
      return in_theme == (current != nullptr && weight_in(*current, name) >= 0);
    });
    if (listed.empty()) continue;
    section_title(in_theme             ? "In the theme"
                  : current != nullptr ? "Other purposes"
                                       : "Purposes",
                  in_theme ? "weight" : "");
    for (const std::string& name : listed) purpose_row(on, current, name);
  }
}

}  // namespace

void theme_panel(const FurnishPanel& on) {
  const ImRect whole(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize());
  const warren::Theme* current = find_theme(on.at_hand, on.editor.theme_name());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  if (on.panel.session.recipe() != nullptr) {
    floor_chooser(on.panel.session);
    scope_switch(on.panel);
    label("Theme", theme().text, Font::bold);
    theme_chooser(on, current);
    if (current != nullptr) theme_tiles(on, *current);
    if (current == nullptr) footnote("Choose a theme to furnish every room.");
  } else {
    paragraph("On the map, select rooms and choose a purpose under Furnish as.", theme().dim);
  }
  if (button(fmt::format("{}  New purpose…", icon::plus), Look::plain, space_left(), "new purpose")) {
    on.panel.prompts.text = {
        "A new purpose", "Such as bathhouse, workshop or observatory.", "Add purpose",
        [&editor = on.editor](const std::string& name) {
          editor.add(
              Purpose{std::string(trimmed(name)), {{.things = {"table"}}}, {std::string(plain_rooms)}});
        }};
  }
  ImGui::PopStyleVar();
  begin_panel("purposes", {{whole.Min.x, ImGui::GetCursorScreenPos().y}, whole.Max}, 0, {px(12), 0}, true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(1)});
  purpose_list(on, current);
  ImGui::PopStyleVar();
  end_panel();
}

}  // namespace warren::ui
