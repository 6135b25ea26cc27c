#pragma once

#include "ui/state/editor.hpp"

namespace warren::ui {

/// The map, and the mouse on it.
class Canvas {
 public:
  void draw(Editor& editor, ImRect where);

 private:
  void follow_document(Editor& editor);
  void navigate(Editor& editor, bool hovered);
  void use_tool(Editor& editor, const Pointer& pointer) const;

  int documents_ = -1;
  int generation_ = -1;
  ImVec2 size_;
  float covered_ = 0;
  bool panning_ = false;
};

/// Banners and notices, over the top or the bottom of an area. Gives the height that they take.
float draw_notices(Editor& editor, ImRect area, bool at_bottom = false);

}  // namespace warren::ui
