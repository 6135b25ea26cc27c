#pragma once

#include <string>
#include <vector>

#include "ui/state/editor.hpp"

namespace warren::ui {

/// Enter and Escape, as a dialog sees them in one frame.
struct DialogKeys {
  bool accept = false;
  bool cancel = false;
};

/// Lists a folder for a FilePrompt.
class FileBrowser {
 public:
  /// Gives true once the prompt is over; `chosen` is then empty if it was cancelled.
  bool draw(FilePrompt& prompt, DialogKeys keys, bool opening, Path& chosen);

 private:
  struct Entry {
    std::string name;
    bool folder;
  };
  void enter(FilePrompt& prompt, const Path& folder);
  void location(FilePrompt& prompt);
  bool listing(FilePrompt& prompt);
  Path accept(FilePrompt& prompt);

  std::vector<Entry> entries_;
  std::string trouble_;
  bool focus_name_ = false;
};

/// Shows whatever the editor is asking, one thing at a time, in front of everything else.
class Dialogs {
 public:
  void draw(Editor& editor, DialogKeys keys);

 private:
  FileBrowser browser_;
  bool showing_ = false;
};

/// Buttons at the right edge, the first one lit. Gives the one that was clicked or keyed.
std::optional<std::size_t> dialog_buttons(const std::vector<std::string>& labels, DialogKeys keys);

void shortcuts_sheet();

}  // namespace warren::ui
