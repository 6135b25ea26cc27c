#pragma once

#include "ui/canvas/canvas.hpp"
#include "ui/panel.hpp"
#include "ui/state/views/template_editor.hpp"

namespace warren::ui {

/// Takes the Map tab's place while a template is open.
class TemplateTab : public TabView {
 public:
  /// `panel` is that of the template's own session.
  TemplateTab(const MapPanel& panel, TemplateEditor& editor, const Session& level)
      : panel_(panel), editor_(editor), level_(level) {}

  void draw(ImRect space) override;
  [[nodiscard]] bool moving() const override { return panel_.view.camera.gliding(); }

 private:
  void settings();
  void verdict() const;
  void leave();

  const MapPanel& panel_;
  TemplateEditor& editor_;
  const Session& level_;
  Canvas canvas_;
};

}  // namespace warren::ui
