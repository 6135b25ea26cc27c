#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

void history_panel(const Panel& panel) {
  const Document& document = panel.session.document();
  std::optional<int> clicked;
  visible_rows(document.entries(), [&](int row) {
    const int entry = document.entries() - 1 - row;  // newest first
    const Color color = entry > document.position() ? faded(theme().dim, 0.7F) : theme().text;
    if (list_row(document.label(entry), entry == document.position(), {}, color)) clicked = entry;
  });
  if (clicked) panel.session.go_to(*clicked);
}

}  // namespace warren::ui
