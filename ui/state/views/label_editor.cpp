#include "ui/state/views/label_editor.hpp"

#include "core/base/lists.hpp"
#include "core/edit/labels.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/state/session/session.hpp"

namespace warren::ui {

bool LabelEditor::has_choice(const Session& session) const {
  return chosen && session.selection.empty() && has_item(session.layout().labels, *chosen);
}

void LabelEditor::begin_typing(Session& session, const Label& label, bool is_new) {
  if (const std::string obstacle = session.changes.obstacle(); !obstacle.empty())
    return session.notices.warn(obstacle);
  typing = Typing{label, is_new};
  focus_field(label_field);
}

void LabelEditor::put(Session& session, const char* what, std::optional<Label> old, const Label& label) {
  if (session.changes.edit(what, [&](Layout layout) { return put_label(std::move(layout), old, label); }))
    chosen = label;
}

}  // namespace warren::ui
