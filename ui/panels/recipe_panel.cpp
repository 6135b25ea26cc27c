#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/generate/presets.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"
#include "ui/state/session/wording.hpp"
#include "ui/state/views/flow_editor.hpp"

namespace warren::ui {
namespace {

const Generator* generator_of(const Session& session) {
  const Recipe* recipe = session.recipe();
  const auto found =
      std::ranges::find(generators(), recipe != nullptr ? recipe->generator : "", &Generator::name);
  return found == generators().end() ? nullptr : *found;
}

const Recipe& preset_recipe(const Generator& generator, const Preset& preset) {
  static std::map<const Preset*, Recipe> known;
  const auto [place, added] = known.try_emplace(&preset);
  if (added) place->second = make_recipe(generator.name, preset.name);
  return place->second;
}

/// Asks first if the preset brings a flow, and the level has one that was drawn.
void take_preset(const Panel& panel, const OwnPresets& presets, const std::string& name,
                 const Recipe& preset) {
  Session& session = panel.session;
  const auto taking = [&session, name](const Recipe& recipe) {
    return [&session, name, recipe] { session.recipes.set_settings("Preset: " + name, recipe); };
  };
  Recipe recipe = with_preset(*session.recipe(), preset, presets.recipes());
  const auto keep_flow = taking(recipe);
  if (!brings_a_flow(preset) || recipe.flow == preset.flow) return keep_flow();
  recipe.flow = preset.flow;
  panel.prompts.question = {
      "Take the preset " + in_quotes(name) + "?",
      "The preset has a flow of its own. You can take its other settings and keep the flow that you drew.",
      {{"Take it, with my flow", keep_flow}, {"Replace my flow", taking(recipe)}}};
}

void generator_choice(const Panel& panel, const OwnPresets& presets) {
  Session& session = panel.session;
  const Generator* current = generator_of(session);
  constexpr int columns = 3;
  const float width = std::floor((space_left() - px(2) * (columns - 1)) / columns);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(2)});
  for (int place = 0; const Generator* generator : generators()) {
    if (place++ % columns != 0) ImGui::SameLine();
    const Look look = generator == current ? Look::chosen : Look::plain;

    if (button(generator->label, look, width, "generator " + generator->name) && generator != current) {
      replacing_flow(session, panel.prompts, presets, "Switch to " + generator->label + "?",
                     "A level is saved with one generator, so its file will no longer hold your flow. Undo "
                     "brings it back.",
                     [&session, generator] { session.recipes.set_generator(generator->name); });
    }
    tooltip(generator->label, generator->help);
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, 0});
}

void ask_to_save_preset(const Panel& panel, OwnPresets& presets) {
  const auto named = [&panel, &presets, recipe = *panel.session.recipe()](const std::string& name) {
    const auto save = [&panel, &presets, recipe, name] {
      if (panel.session.notices.attempt([&] { presets.save(name, recipe); }))
        panel.session.notices.say("Saved the preset " + name);
    };
    if (!presets.has(recipe.generator, name)) return save();
    panel.prompts.question = {
        "Replace the preset " + in_quotes(name) + "?",
        "You have a preset of that name.",
        {{"Choose another name", [&panel, &presets] { ask_to_save_preset(panel, presets); }},
         {"Replace", save}}};
  };
  panel.prompts.text = {"Save as a preset", "The sliders and room rules as they are now, for any map.",
                        "Save", named};
}

void preset_chips(const Panel& panel, OwnPresets& presets, const Generator& generator) {
  Session& session = panel.session;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, px(12));
  bool first = true;
  const auto chip = [&](const std::string& text, const std::string& name, const Recipe& recipe) {
    if (!std::exchange(first, false)) flow(button_width(text));
    const bool current = recipe.params == session.recipe()->params && recipe.flow == session.recipe()->flow;
    if (button(text, current ? Look::chosen : Look::plain, 0, name))
      take_preset(panel, presets, text, recipe);
  };
  for (const Preset& preset : generator.presets) {
    chip(preset.name, "preset " + preset.name, preset_recipe(generator, preset));
    tooltip("Preset: " + preset.name, preset.help);
  }
  for (const OwnPresets::Entry& own : presets.all()) {
    if (own.recipe.generator != generator.name) continue;
    chip(own.name, "own preset " + own.name, own.recipe);
    tooltip("Your preset: " + own.name, "Right-click to remove it.");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
      const auto remove = [&panel, &presets, own] {
        panel.session.notices.attempt([&] { presets.remove(own); });
      };
      panel.prompts.question = {"Remove the preset " + in_quotes(own.name) + "?",
                                "Maps made with it stay as they are.",
                                {{"Keep"}, {"Remove", remove}}};
    }
  }
  flow(ImGui::GetFrameHeight());
  if (icon_button(icon::plus, "save preset", Look::plain)) ask_to_save_preset(panel, presets);
  tooltip("Save these settings as a preset");
  ImGui::PopStyleVar(2);
}

void seed_rows(const Panel& panel) {
  Session& session = panel.session;
  const float square = ImGui::GetFrameHeight() + px(2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(6)});
  ImGui::AlignTextToFramePadding();
  label("Seed", theme().dim);
  ImGui::SameLine(0, px(10));
  if (const auto typed = entry_field("seed", session.recipe()->seed.text(), space_left() - 3 * square)) {
    session.notices.attempt([&] { session.recipes.set_seed("Typed", Seed::parse(*typed)); });
  }
  tooltip("Seed", "A number or a word. The same seed and settings always lay out the same map.");
  for (const char* id : {"seed.previous", "seed.next", "seed.copy"}) {
    ImGui::SameLine();
    panel.actions.icon(id);
  }
  panel.actions.button("seed.reroll", Look::primary, space_left() - 3 * square,
                       fmt::format("{}  Reroll{}", icon::shuffle,
                                   session.project().size() == 1  ? ""
                                   : session.recipes.all_floors() ? " all floors"
                                                                  : " this floor"));
  for (const char* id : {"seed.back", "seed.forward", "edit.freeze"}) {
    ImGui::SameLine();
    panel.actions.icon(id);
  }
  ImGui::PopStyleVar();
}

void pins_row(const Panel& panel) {
  const int pins = panel.session.scene().inventory().pins;
  ImGui::AlignTextToFramePadding();
  label(icon::pin, pins > 0 ? pin_color : theme().dim);
  ImGui::SameLine();
  label(pins > 0 ? counted(pins, "pin") + " kept in rerolls" : "Rooms you edit survive rerolls",
        pins > 0 ? theme().text : theme().dim);
  if (pins == 0) return;
  align_right(button_width("Release all"));
  panel.actions.button("edit.release_all", Look::plain, 0, "Release all");
}

/// Cards and piles need more space than this panel has.
void deck_summary(const Panel& panel) {
  const Deck deck = deck_of(panel.session.recipe()->params);
  field_label("Cards");
  const std::string text = fmt::format("{} in {}: edit…", deck.size(), counted(deck.piles(), "pile"));
  panel.actions.button("view.deck", Look::plain, space_left() - px(20), text);
}

void param_groups(const Panel& panel, const Generator& generator) {
  Session& session = panel.session;
  std::string_view group;
  bool open = true;
  for (const Param& param : generator.params) {
    if (param.group != group) {
      group = param.group;
      open = section(group);
    }
    if (!open) continue;
    if (param.key == rules_key) rules_panel(panel, param);
    if (param.key == contents_key) contents_panel(panel, param);
    if (param.key == cards_key) deck_summary(panel);
    if (param.type == ParamType::table) continue;
    const std::string what = param.group == param.label ? param.label : param.group + ": " + param.label;
    recipe_row(session, param, param.key, "Change " + lowercase(what));
  }
}

}  // namespace

void recipe_panel(const Panel& panel, OwnPresets& presets) {
  Session& session = panel.session;
  const ImRect whole(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize());
  scope_switch(panel);
  ImGui::BeginDisabled(session.layout().frozen);
  generator_choice(panel, presets);
  const Generator* generator = generator_of(session);
  if (generator != nullptr) preset_chips(panel, presets, *generator);
  ImGui::EndDisabled();
  ImGui::Dummy({0, px(2)});
  if (generator == nullptr) {
    paragraph(session.recipe() == nullptr
                  ? "This map has no generator. Choose one to grow a level around its pinned rooms."
                  : "This map was made by " + in_quotes(session.recipe()->generator) +
                        ", a generator that this Warren does not have.",
              theme().dim);
    if (session.recipe() == nullptr && !session.layout().rooms.empty()) {
      if (button("Use sliders on this map", Look::primary, space_left())) session.recipes.add_sliders();
      tooltip("Use sliders on this map",
              "Nothing moves. The sliders then add rooms, loops and locks that suit the map.");
    }
    panel.actions.button("edit.freeze");
    pins_row(panel);
    return;
  }
  seed_rows(panel);
  pins_row(panel);
  if (const Flow& flow = session.recipe()->flow;
      generator->has_drawn_flow && !panel.actions.checked("view.flow"))
    panel.actions.button("view.flow", Look::plain, space_left(),
                         counted(std::ssize(flow.nodes), "node") + " in the flow: edit…");
  if (const Fields& unknown = session.recipe()->unknown_params; !unknown.empty()) {
    paragraph("This Warren does not know the parameter " + in_quotes(unknown[0].name) +
                  ", so it cannot regenerate the map. A preset starts afresh.",
              theme().warning);
  }

  begin_panel("parameters", {{whole.Min.x, ImGui::GetCursorScreenPos().y}, whole.Max}, 0, {px(12), 0}, true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  ImGui::BeginDisabled(session.layout().frozen);
  param_groups(panel, *generator);
  ImGui::EndDisabled();
  ImGui::PopStyleVar();
  ImGui::Dummy({0, px(8)});
  end_panel();
}

}  // namespace warren::ui
