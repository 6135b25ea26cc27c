#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/pipeline.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/presets.hpp"

namespace warren::ui {
namespace {

constexpr std::string_view corridor_width_key = "corridor_width";

/// The one way to the generators, their presets and the examples.
void chooser_button(const Panel& panel, const std::string& title, const std::string& subtitle) {
  const Action& choose = action("view.generators");
  if (click_area(choose.id, {space_left(), px(46)})) panel.actions.run(choose.id);
  const ImRect box = last_rect();
  draw_list().AddRectFilled(box.Min, box.Max, ImGui::IsItemHovered() ? theme().hover : theme().field, px(5));
  const float change = text_size("Change", Font::small).x;
  const float width = box.GetWidth() - change - px(28);
  draw_text(box.Min + ImVec2(px(10), px(6)), fitted(title, width, Font::bold), theme().text, Font::bold);
  draw_text(box.Min + ImVec2(px(10), px(25)), fitted(subtitle, width, Font::small), theme().dim, Font::small);
  draw_text({box.Max.x - change - px(10), box.Min.y + px(16)}, "Change", theme().accent, Font::small);
  tooltip(choose.label, "By picture, with your own presets and the examples.", keys_text(choose));
}

void seed_row(const Panel& panel) {
  Session& session = panel.session;
  const float arrows = 2 * (ImGui::GetFrameHeight() + px(2));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(6)});
  panel.actions.button("seed.reroll", Look::primary, px(84), fmt::format("{}  Reroll", icon::shuffle));
  ImGui::SameLine(0, px(6));
  const std::string seed = session.recipe()->seed.text();
  // A long seed gets the label's space too.
  if (text_size(seed).x + text_size("Seed", Font::small).x + px(18) <= space_left() - arrows) {
    ImGui::AlignTextToFramePadding();
    label("Seed", theme().dim, Font::small);
    ImGui::SameLine(0, px(4));
  }
  if (const auto typed = entry_field("seed", seed, space_left() - arrows))
    session.notices.attempt([&] { session.recipes.set_seed("Typed", Seed::parse(*typed)); });
  tooltip("Seed", "A number or a word. The same seed, settings and pins always lay out the same map.");
  for (const char* id : {"seed.back", "seed.forward"}) {
    ImGui::SameLine();
    panel.actions.icon(id);
  }
  ImGui::PopStyleVar();
}

/// Its height never changes, so that the sliders stay where they are when the first room is pinned.
void pins_row(const Panel& panel) {
  const bool frozen = panel.session.layout().frozen;
  const int pins = panel.session.scene().inventory().pins;
  const auto rooms =
      pins == 0 ? 0 : std::ranges::count_if(panel.session.layout().rooms, [](const Room& room) {
        return room.pinned && room.kind == RoomKind::room;
      });
  ImGui::AlignTextToFramePadding();
  label(frozen ? icon::snowflake : icon::pin, frozen ? theme().accent : pins > 0 ? pin_color : theme().dim);
  ImGui::SameLine();
  label(frozen     ? "The map is frozen"
        : pins > 0 ? (rooms > 0 ? counted(rooms, "room") : counted(pins, "corridor")) + " pinned"
                   : "Rooms you edit survive rerolls",
        frozen || pins > 0 ? theme().text : theme().dim);
  tooltip("Pins",
          "Editing a room pins it, and so does giving it a door or a corridor. Every seed is laid out "
          "around the pinned rooms, so the same seed gives another map once there are pins.");
  ImGui::SameLine();
  ImGui::Dummy({0, ImGui::GetFrameHeight()});
  if (!frozen && pins == 0) return;
  const char* text = frozen ? "Unfreeze" : "Release all";
  align_right(button_width(text));
  panel.actions.button(frozen ? "edit.freeze" : "edit.release_all", Look::plain, 0, text);
}

/// The sliders and tables of one generator.
class SettingsList {
 public:
  SettingsList(const Panel& panel, const Generator& generator, const Recipe& baseline)
      : panel_(panel), session_(panel.session), generator_(generator), baseline_(baseline) {}

  void draw() {
    const Param* sought = find_param(generator_.params, std::exchange(panel_.prompts.sought_setting, {}));
    if (sought != nullptr && !is_main(*sought)) {
      panel_.settings.more_settings = true;
      open_section(sought->group);
    }
    sought_ = sought != nullptr && sought->key == corridor_width_key ? passage_key
              : sought != nullptr                                    ? std::string_view(sought->key)
                                                                     : "";
    for (const std::string& key : generator_.main_params) row(*find_param(generator_.params, key));
    if (!section("More settings", changes_text({}), &panel_.settings.more_settings)) return;
    std::string_view group;
    bool open = true;
    for (const Param& param : generator_.params) {
      if (is_main(param) || param.key == corridor_width_key) continue;
      if (std::exchange(group, param.group) != param.group) open = section(group, changes_text(group));
      if (open) row(param);
    }
  }

 private:
  [[nodiscard]] bool is_main(const Param& param) const { return has_item(generator_.main_params, param.key); }

  /// How many of the folded settings differ from the preset, have a ramp, or are the floor's own.
  [[nodiscard]] std::string changes_text(std::string_view group) const {
    std::vector<std::string_view> keys = differing_keys(session_.recipe()->params, baseline_.params);
    for (const Ramp& ramp : session_.recipes.ramps()) keys.emplace_back(ramp.key);
    for (const auto& [key, value] : session_.project().floors[session_.floor()].overrides.params)
      keys.emplace_back(key);
    std::set<std::pair<std::string_view, std::string_view>> rows;
    for (const std::string_view key : keys) {
      const CellKey cell = split_key(key == corridor_width_key ? passage_key : key);
      const Param* param = find_param(generator_.params, cell.table);
      if (param != nullptr && !is_main(*param) && (group.empty() || param->group == group))
        rows.emplace(cell.table, cell.row);
    }
    return rows.empty() ? "" : fmt::format("{} changed", rows.size());
  }

  void row(Param param) {
    if (param.key == sought_)
      ImGui::SetScrollFromPosY(ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y, 0.3F);
    if (param.key == rules_key) rules_panel(panel_, param);
    if (param.key == contents_key)
      panel_.actions.button("view.stock", Look::plain, space_left(), "Stock tables…");
    if (param.key == cards_key) deck_summary();
    if (param.type == ParamType::table) return;
    if (const auto usual = baseline_.params.find(param.key); usual != baseline_.params.end())
      param.initial = usual->second;
    if (param.key == theme_key) return theme_row();
    if (param.key == passage_key && session_.recipe()->params.contains(corridor_width_key))
      return passage_rows(param);
    value_row(param, param.key);
  }

  void value_row(const Param& param, const std::string& key) const {
    recipe_row(session_, param, key, "Change " + lowercase(param.label));
    // The field takes the keyboard in the next frame, when the list has scrolled to it.
    if (param.key == sought_ && is_number(param)) focus_field(key + " field");
  }

  void theme_row() const {
    const std::string name = value_or(session_.recipe()->params, theme_key, std::string(no_theme));
    panel_.actions.button("view.furnish", Look::plain, space_left(),
                          name == no_theme ? "Furnish the rooms…" : fmt::format("Theme: {}…", name));
  }

  /// Cards and piles need more space than this panel has.
  void deck_summary() const {
    const Deck deck = deck_of(session_.recipe()->params);
    panel_.actions.button(
        "view.deck", Look::plain, space_left(),
        fmt::format("{} in {}: edit…", counted(deck.size(), "card"), counted(deck.piles(), "pile")));
  }

  /// The digger can widen its corridors alone, or every door and room as well. The designer sees one width.
  void passage_rows(Param param) const {
    const Params& params = session_.recipe()->params;
    const int passage = value_or(params, passage_key, 1);
    const int corridor = value_or(params, corridor_width_key, 1);
    const bool wider_corridors =
        corridor > passage || has_item(session_.recipes.ramps(), corridor_width_key, &Ramp::key);
    // A drag through 1 must not hand the slider to the other setting.
    bool& held = *ImGui::GetStateStorage()->GetBoolRef(control_id("only for corridors"));
    if (active_widget() == 0) held = passage == 1 && wider_corridors;
    bool corridors_only = held;
    if (corridors_only) param.initial = value_or(baseline_.params, corridor_width_key, 1);
    value_row(param, std::string(corridors_only ? corridor_width_key : passage_key));
    if (!corridors_only && wider_corridors)
      value_row(*find_param(generator_.params, corridor_width_key), std::string(corridor_width_key));
    if (passage == 1 && !corridors_only) return;
    const bool clicked = checkbox("Only for corridors", corridors_only);
    tooltip("Only for corridors",
            "Doors between rooms, and the ways through rooms, may then be one tile wide.");
    if (!clicked) return;
    Recipe changed = *session_.recipe();
    changed.params[std::string(passage_key)] = corridors_only ? 1 : corridor;
    changed.params[std::string(corridor_width_key)] = corridors_only ? std::max(passage, corridor) : 1;
    session_.recipes.set("Change passage width", std::move(changed));
  }

  const Panel& panel_;
  Session& session_;
  const Generator& generator_;
  const Recipe& baseline_;
  std::string_view sought_;
};

void without_generator(const Panel& panel) {
  Session& session = panel.session;
  chooser_button(panel, "No generator",
                 session.layout().rooms.empty() ? "An empty map" : "Drawn or imported");
  paragraph(session.recipe() == nullptr ? "Choose a generator to grow a level around this map."
                                        : "This map was made by " + in_quotes(session.recipe()->generator) +
                                              ", a generator that this Warren does not have.",
            theme().dim);
  if (session.recipe() == nullptr && !session.layout().rooms.empty()) {
    if (button("Use sliders on this map", Look::primary, space_left())) session.recipes.add_sliders();
    tooltip("Use sliders on this map",
            "Nothing moves. The sliders then add rooms, loops and locks that suit the map.");
  }
  pins_row(panel);
}

}  // namespace

void recipe_panel(const Panel& panel, OwnPresets& presets) {
  Session& session = panel.session;
  const ImRect whole(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize());
  scope_switch(panel);
  const Generator* generator =
      session.recipe() != nullptr ? find_generator(session.recipe()->generator) : nullptr;
  if (generator == nullptr) return without_generator(panel);
  const Baseline baseline = baseline_of(*session.recipe(), *generator, presets);
  const bool adjusted =
      session.recipe()->params != baseline.recipe->params || session.recipe()->flow != baseline.recipe->flow;
  chooser_button(panel, generator->label, baseline.title + (adjusted ? ", adjusted" : ""));
  seed_row(panel);
  pins_row(panel);
  if (const Flow& flow = session.recipe()->flow;
      generator->has_drawn_flow && !panel.actions.checked("view.flow"))
    panel.actions.button("view.flow", Look::plain, space_left(),
                         counted(std::ssize(flow.nodes), "node") + " in the flow: edit…");
  if (const std::string brief = value_or(session.recipe()->params, brief_key, std::string()); !brief.empty())
    footnote(fmt::format("Every seed meets the brief {}.", brief));
  if (const Fields& unknown = session.recipe()->unknown_params; !unknown.empty()) {
    paragraph("This Warren does not know the parameter " + in_quotes(unknown[0].name) +
                  ", so it cannot regenerate the map. A preset starts afresh.",
              theme().warning);
  }

  // Each generator's list is scrolled by itself.
  begin_panel(generator->name.c_str(), {{whole.Min.x, ImGui::GetCursorScreenPos().y}, whole.Max}, 0,
              {px(12), 0}, true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  ImGui::BeginDisabled(session.layout().frozen);
  SettingsList(panel, *generator, *baseline.recipe).draw();
  ImGui::EndDisabled();
  ImGui::PopStyleVar();
  ImGui::Dummy({0, px(8)});
  end_panel();
  name_last_widget("parameters");
}

}  // namespace warren::ui
