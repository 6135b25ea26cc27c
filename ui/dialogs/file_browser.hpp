#pragma once

#include <string>
#include <vector>

#include "ui/dialogs/dialog_parts.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/state/files/files.hpp"

namespace warren::ui {

/// Warren's own file dialog, for where the system's is not used.
class FileBrowser {
 public:
  FileBrowser(Files& files, const Settings& settings) : files_(files), settings_(settings) {}

  Closing draw(FilePrompt& prompt, DialogKeys keys, bool opening);

 private:
  struct Entry {
    std::string name;
    bool folder;
  };
  /// A folder that is one click away.
  struct Place {
    const char* icon;
    std::string name;
    Path folder;
  };
  void find_places();
  void enter(FilePrompt& prompt, const Path& folder);
  void location(FilePrompt& prompt);
  void place_list(FilePrompt& prompt, ImRect where);
  /// True if a file was double-clicked.
  bool listing(FilePrompt& prompt, ImRect where);
  /// The file that the name's field gives. Empty if the name is refused, or is that of a folder to enter.
  Path accept(FilePrompt& prompt);

  Files& files_;
  const Settings& settings_;
  std::vector<Place> places_;
  std::vector<Entry> entries_;
  std::string trouble_;
  bool focus_name_ = false;
  int openings_ = 0;
};

}  // namespace warren::ui
