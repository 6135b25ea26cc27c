#pragma once

#include <utility>

#include "ui/actions/actions.hpp"

// What the table of actions is put together from.

namespace warren::ui {

/// `add` appends an action, and the calls that follow describe that action further.
class ActionTable {
 public:
  ActionTable& add(std::string id, std::string label, std::vector<Shortcut> keys,
                   std::function<void(Editor&)> run, Action::Test enabled = {}) {
    rows.push_back({std::move(id), std::move(label), std::move(keys), std::move(run), std::move(enabled)});
    return set(&Action::scope, scope);
  }
  ActionTable& icon(const char* glyph) { return set(&Action::icon, glyph); }
  ActionTable& help(const char* text) { return set(&Action::help, text); }
  ActionTable& checked(Action::Test test) { return set(&Action::checked, std::move(test)); }
  ActionTable& repeats() { return set(&Action::repeats, true); }
  /// For an action that may happen in the middle of a drag, which then goes on.
  ActionTable& keeps_drag() { return set(&Action::interrupts, false); }
  ActionTable& anywhere() { return set(&Action::scope, Scope::anywhere); }

  /// Adds an action that turns a setting on and off.
  ActionTable& add_switch(const char* id, const char* label, std::vector<Shortcut> keys, bool Settings::* on,
                          Action::Test enabled = {}) {
    add(
        id, label, std::move(keys), [on](Editor& e) { e.settings.*on = !(e.settings.*on); },
        std::move(enabled));
    return checked([on](const Editor& e) { return e.settings.*on; }).keeps_drag();
  }

  Scope scope = Scope::editing;  ///< of the actions that are added next
  std::vector<Action> rows;

 private:
  template <class Member, class T>
  ActionTable& set(Member member, T value) {
    rows.back().*member = std::move(value);
    return *this;
  }
};

constexpr Shortcut ctrl(Key key) {
  return {key, {.ctrl = true}};
}
constexpr Shortcut shift(Key key) {
  return {key, {.shift = true}};
}
constexpr Shortcut ctrl_shift(Key key) {
  return {key, {.ctrl = true, .shift = true}};
}
constexpr Shortcut alt(Key key) {
  return {key, {.alt = true}};
}

void add_file_actions(ActionTable& table);
void add_seed_actions(ActionTable& table);
void add_playback_actions(ActionTable& table);
void add_edit_actions(ActionTable& table);
void add_tool_actions(ActionTable& table);
/// In the Flow tab, an action named `graph.x` takes the place of `edit.x` or `view.x`.
void add_flow_actions(ActionTable& table);
void add_floor_actions(ActionTable& table);
void add_tile_actions(ActionTable& table);
void add_room_actions(ActionTable& table);
void add_stock_actions(ActionTable& table);
void add_view_actions(ActionTable& table);
void add_playtest_actions(ActionTable& table);

}  // namespace warren::ui
