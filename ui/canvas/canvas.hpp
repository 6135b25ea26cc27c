#pragma once

#include "ui/panel.hpp"

namespace warren::ui {

class Brush;

/// The map, and the mouse on it.
class Canvas {
 public:
  void draw(const MapPanel& panel, ImRect where);

 private:
  void follow_document(const MapPanel& panel);
  /// Returns whether the view has another width.
  bool follow_view(const MapPanel& panel, Rect extent);
  void navigate(const MapPanel& panel, bool hovered);
  void use_tool(const MapPanel& panel, const Pointer& pointer) const;
  void draw_highlight(const MapPanel& panel, Brush& brush);

  int documents_ = -1;
  int generation_ = -1;
  int highlight_ = 0;
  ImRect view_;  ///< as the camera was last adapted to it
  bool panning_ = false;
};

}  // namespace warren::ui
