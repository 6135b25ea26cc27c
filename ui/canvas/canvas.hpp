#pragma once

#include "ui/panel.hpp"

namespace warren::ui {

/// The map, and the mouse on it.
class Canvas {
 public:
  void draw(const MapPanel& panel, ImRect where);

 private:
  void follow_document(const MapPanel& panel);
  void navigate(const MapPanel& panel, bool hovered);
  void use_tool(const MapPanel& panel, const Pointer& pointer) const;

  int documents_ = -1;
  int generation_ = -1;
  ImVec2 size_;
  float covered_ = 0;
  bool panning_ = false;
};

}  // namespace warren::ui
