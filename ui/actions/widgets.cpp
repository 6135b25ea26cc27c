#include <algorithm>
#include <array>
#include <stdexcept>

#include "ui/actions/actions.hpp"
#include "ui/actions/groups.hpp"
#include "ui/kit/menus.hpp"
#include "ui/panel.hpp"

namespace warren::ui {
namespace {

const Action* in_context(const Editor& editor, const Action* action) {
  if (editor.tab == Tab::stock && action->id == "edit.paste") return &ui::action("stock.paste");
  if (editor.tab != Tab::flow || !(action->id.starts_with("edit.") || action->id.starts_with("view.")))
    return action;
  const auto found = std::ranges::find(actions(), "graph" + action->id.substr(4), &Action::id);
  return found != actions().end() ? &*found : action;
}

bool needs_level(const Action& action) {
  constexpr std::array<std::string_view, 18> ids{
      "tool.ellipse",     "floor.",        "flow.",       "seed.",
      "playback.",        "playtest.here", "tool.room",   "tool.split",
      "tool.corridor",    "tool.no_build", "tool.reroll", "edit.pin",
      "edit.release_all", "edit.freeze",   "edit.number", "edit.save_template",
      "view.library",     "tool.text"};
  return std::ranges::any_of(ids, [&](std::string_view id) { return action.id.starts_with(id); });
}

bool is_enabled(const Editor& editor, const Action& asked) {
  const Action& action = *in_context(editor, &asked);
  const Scope shut_out = editor.tab == Tab::play ? Scope::editing : Scope::playing;
  return action.scope != shut_out && !(editor.shows_template() && needs_level(action)) &&
         (!action.enabled || action.enabled(editor));
}

bool is_checked(const Editor& editor, const Action& action) {
  return action.checked && action.checked(editor);
}

std::string shortcut_text(Shortcut shortcut) {
  constexpr std::array names{"Esc", "Enter", "Tab", "Backspace", "Delete", "←",  "→",       "↑",
                             "↓",   "Home",  "End", "F1",        "F2",     "F5", "Page Up", "Page Down"};
  std::string text = shortcut.modifiers.ctrl ? std::string(ctrl_name) + "+" : "";
  if (shortcut.modifiers.alt) text += "Alt+";
  if (shortcut.modifiers.shift) text += "Shift+";
  if (shortcut.key >= key::escape) return text + names[shortcut.key - key::escape];
  if (shortcut.key == ',') return text + "Comma";
  if (shortcut.key == '.') return text + "Period";
  return shortcut.key == key::space ? text + "Space" : text + static_cast<char>(shortcut.key);
}

template <class Draw>
void action_widget(Editor& editor, std::string_view id, Look look, Draw draw) {
  const Action& chosen = action(id);
  ImGui::BeginDisabled(!is_enabled(editor, chosen));
  const bool clicked = draw(chosen, is_checked(editor, chosen) ? Look::chosen : look);
  ImGui::EndDisabled();
  tooltip(chosen.label, chosen.help, keys_text(chosen));
  if (clicked) run_action(editor, chosen);
}

}  // namespace

const std::vector<Action>& actions() {
  static const std::vector<Action> all = [] {
    ActionTable table;
    for (const auto add_group :
         {add_file_actions, add_seed_actions, add_playback_actions, add_edit_actions, add_tool_actions,
          add_flow_actions, add_floor_actions, add_tile_actions, add_room_actions, add_stock_actions,
          add_view_actions, add_playtest_actions}) {
      table.scope = Scope::editing;
      add_group(table);
    }
    return table.rows;
  }();
  return all;
}

const Action& action(std::string_view id) {
  const auto found = std::ranges::find(actions(), id, &Action::id);
  if (found == actions().end()) throw std::logic_error("No action is named " + std::string(id));
  return *found;
}

std::string keys_text(const Action& action) {
  std::string text;
  for (const Shortcut shortcut : action.keys)
    text += (text.empty() ? "" : "  or  ") + shortcut_text(shortcut);
  return text;
}

void run_action(Editor& editor, const Action& asked) {
  const Action& action = *in_context(editor, &asked);
  if (!is_enabled(editor, action)) return;
  if (action.interrupts) editor.interrupt();
  // What works on the map must not do so unseen.
  // The Flow tab shows a route too.
  const bool plays_back =
      action.id == "playback.toggle" || (action.id.starts_with("playback.") && !editor.session.route);
  if (action.id.starts_with("tool.") || plays_back || action.id == "edit.paste" ||
      action.id == "edit.select_all") {
    editor.tab = Tab::map;
    // An open template may have come into view.
    if (!is_enabled(editor, action)) return;
  }
  // A complaint about one tool is over once the designer has turned to another.
  if ((action.id.starts_with("tool.") || action.id.starts_with("playback.") || action.id == "view.deck") &&
      !editor.active().notices.current.offers_undo) {
    editor.active().notices.current = {};
  }
  action.run(editor);
}

const Action* action_for(const Editor& editor, Shortcut pressed, bool repeat) {
  const auto found = std::ranges::find_if(actions(), [&](const Action& each) {
    return std::ranges::count(each.keys, pressed) > 0 && (!repeat || each.repeats) &&
           is_enabled(editor, each);
  });
  return found == actions().end() ? nullptr : &*found;
}

void ActionWidgets::run(std::string_view id) const {
  run_action(editor_, action(id));
}

bool ActionWidgets::enabled(std::string_view id) const {
  return is_enabled(editor_, action(id));
}

bool ActionWidgets::checked(std::string_view id) const {
  return is_checked(editor_, action(id));
}

void ActionWidgets::menu_items(std::initializer_list<std::initializer_list<const char*>> groups) const {
  for (const auto& group : groups) {
    if (&group != groups.begin()) ImGui::Separator();
    for (const char* id : group) {
      const Action& item = action(id);
      const std::string keys = item.keys.empty() ? "" : shortcut_text(item.keys[0]);
      const bool clicked = ImGui::MenuItem(item.label.c_str(), keys.c_str(), checked(id), enabled(id));
      name_last_widget("menu " + item.id);
      if (enabled(id) && menu_row(item.label, clicked)) run(id);
    }
  }
}

void ActionWidgets::icon(std::string_view id, float size, Look look) const {
  action_widget(editor_, id, look,
                [&](const Action& chosen, Look shown) { return icon_button(chosen.icon, id, shown, size); });
}

void ActionWidgets::button(std::string_view id, Look look, float width, std::string_view text) const {
  action_widget(editor_, id, look, [&](const Action& chosen, Look shown) {
    return ui::button(text.empty() ? chosen.label : text, shown, width, id);
  });
}

}  // namespace warren::ui
