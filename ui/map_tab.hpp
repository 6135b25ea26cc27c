#pragma once

#include <memory>

#include "ui/canvas/canvas.hpp"
#include "ui/state/files/library.hpp"
#include "ui/state/views/furnish_editor.hpp"
#include "ui/state/views/template_editor.hpp"
#include "ui/tiles/tiles_panel.hpp"

namespace warren::ui {

/// The canvas, with the toolbar, the timeline and the panels on the right.
class MapTab : public TabView {
 public:
  MapTab(const MapPanel& panel, Library& library, TemplateEditor& templates, FurnishEditor& furnishing)
      : panel_(panel), library_(library), templates_(templates), furnishing_(furnishing) {}

  void draw(ImRect space) override;
  void hide() override { panel_.view.hovered.reset(); }
  [[nodiscard]] bool moving() const override { return panel_.view.camera.gliding(); }

 private:
  void side_panel(ImRect where);

  const MapPanel& panel_;
  Library& library_;
  TemplateEditor& templates_;
  FurnishEditor& furnishing_;
  Canvas canvas_;
  TilesPanel tiles_{panel_};
  float legend_height_ = 0;
  SidePage page_ = SidePage::inspector;  ///< as of the last frame
  std::weak_ptr<const Layout> played_;   ///< the last map whose playback was used
};

}  // namespace warren::ui
