#pragma once

#include "ui/actions/actions.hpp"

// What the table of actions is put together from.

namespace warren::ui {

using Actions = std::vector<Action>;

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

inline Action repeating(Action action) {
  action.repeats = true;
  return action;
}

/// For what only changes the view, and so may happen in the middle of a drag.
inline Action looking(Action action) {
  action.interrupts = false;
  return action;
}

inline Action within(Scope scope, Action action) {
  action.scope = scope;
  return action;
}

Actions file_actions();
Actions playtest_actions();
Actions floor_actions();
Actions tile_actions();
/// In the Flow tab, one named `graph.x` takes the place of `edit.x` or `view.x`.
Actions flow_actions();

}  // namespace warren::ui
