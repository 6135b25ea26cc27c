#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/dialogs/dialog_parts.hpp"
#include "ui/panel.hpp"
#include "ui/state/files/manual.hpp"

namespace warren::ui {

/// One field that finds commands, settings, rooms and places in the manual.
class SearchSheet {
 public:
  SearchSheet(Editor& editor, Manual& manual) : editor_(editor), manual_(manual) {}
  Closing draw(const Panel& panel, DialogKeys keys, bool opening);

 private:
  struct Hit {
    int fit = 0;  ///< 0 for the very title, 1 for words of the title, 2 for words of the rest
    int kind = 0;
    std::string title;
    std::string aside;
    std::function<void()> go;  ///< empty for a command that cannot be run now
  };

  void search(const Panel& panel);
  /// Lists a thing if each word that was typed is in its title or in `more`.
  void offer(int kind, std::string title, std::string_view more, std::string aside, std::function<void()> go);
  void offer_commands(const Panel& panel);
  void offer_settings(const Panel& panel);
  void offer_rooms();
  void offer_manual();

  Editor& editor_;
  Manual& manual_;
  std::string typed_;
  std::vector<std::string> words_;
  std::vector<Hit> hits_;
  int chosen_ = 0;
};

}  // namespace warren::ui
