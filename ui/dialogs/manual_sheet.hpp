#pragma once

#include <string>

#include "ui/dialogs/dialog_parts.hpp"
#include "ui/panel.hpp"
#include "ui/state/files/manual.hpp"

namespace warren::ui {

/// The manual's pages, with the links of each paragraph as buttons below it.
class ManualSheet {
 public:
  explicit ManualSheet(Manual& manual) : manual_(manual) {}
  Closing draw(const Panel& panel, DialogKeys keys);

 private:
  void go_to(const std::string& place);
  /// Gives the place of a link that was clicked, or empty text.
  std::string draw_page(const ManualPage& page);

  Manual& manual_;
  std::size_t page_ = 0;
  std::optional<std::string> anchor_;  ///< still to be scrolled to; empty text for the top
};

}  // namespace warren::ui
