// What all dialogs share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace warren::ui {

/// Some keys, as a dialog sees them in one frame.
struct DialogKeys {
  bool accept = false;  ///< Enter
  bool cancel = false;  ///< Escape
  int down = 0;         ///< 1 for the arrow down, and -1 for the arrow up
};

/// What to do once a dialog has closed; nothing while it stays open.
using Closing = std::optional<std::function<void()>>;
/// Closes the dialog, and does nothing more.
inline Closing dismissed() {
  return std::function<void()>();
}

/// Buttons at the right edge, the first of them lit. Gives the button that was clicked or keyed.
std::optional<std::size_t> dialog_buttons(const std::vector<std::string>& labels, DialogKeys keys);

}  // namespace warren::ui
