#pragma once

#include <functional>
#include <string>

#include "warren/error.hpp"

namespace warren::ui {

struct Notice {
  enum class Level { info, warning, error };

  std::string text;
  Level level = Level::info;
  bool offers_undo = false;
};

/// What the editor has last told the designer: in the status bar, or above the map if it is a warning or an
/// error.
struct Notices {
  Notice current;

  void say(std::string text, Notice::Level level = Notice::Level::info) {
    current = {std::move(text), level};
  }

  void warn(std::string text) { say(std::move(text), Notice::Level::warning); }
  void complain(std::string text) { say(std::move(text), Notice::Level::error); }
  /// Runs something that may throw Error, which then becomes the notice.
  bool attempt(const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      complain(error.what());
      return false;
    }
  }
};

}  // namespace warren::ui
