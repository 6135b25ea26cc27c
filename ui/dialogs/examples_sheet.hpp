#pragma once

#include <memory>
#include <vector>

#include "ui/panel.hpp"
#include "ui/state/job.hpp"
#include "ui/state/map_view.hpp"
#include "ui/state/tabs.hpp"

namespace warren::ui {

struct Example {
  const char* file;  ///< in the folder `examples`
  const char* title;
  const char* text;
  Tab tab = Tab::map;
  bool tiles = false;
  SidePage page = SidePage::inspector;
};

/// The levels that come with Warren, as pictures to click.
class ExamplesSheet {
 public:
  ExamplesSheet();
  /// Gives the one that was clicked, or null.
  const Example* draw(const Panel& panel);
  [[nodiscard]] bool busy() const { return pictures_.busy(); }

 private:
  Job<Point, std::vector<std::shared_ptr<const Image>>> pictures_;
};

/// As an untitled level, on its tab.
void open_example(Editor& editor, const Example& example);

}  // namespace warren::ui
