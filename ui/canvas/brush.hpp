#pragma once

#include <string_view>

#include "authoring/looks/looks.hpp"
#include "ui/kit/theme.hpp"
#include "ui/state/camera.hpp"

namespace warren::ui {

/// Draws in tiles on the current window.
class Brush {
 public:
  explicit Brush(const Camera& camera)
      : camera_(camera), list_(*ImGui::GetWindowDrawList()), visible_(camera.visible()) {}

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] ImDrawList& list() const { return list_; }
  [[nodiscard]] float zoom() const { return camera_.zoom(); }
  [[nodiscard]] bool sees(Rect r) const;
  [[nodiscard]] ImVec2 centre(Rect r) const { return camera_.to_screen(r).GetCenter(); }

  void fill(Rect r, Color color) const;
  void fill(const Shape& shape, Color color) const;
  void outline(const Shape& shape, Color color, float thickness) const;
  /// A tinted shape with an outline.
  void highlight(const Shape& shape, Color color) const;
  /// The lines between a rect's tiles, `every` tiles apart.
  void grid(Rect r, Color color, int every = 1) const;
  void hatch(Rect r, Color color) const;

 private:
  const Camera& camera_;
  ImDrawList& list_;
  Rect visible_;
};

/// An icon of any size, centred.
void draw_icon(ImVec2 centre, const char* icon, Color color, float size);
void draw_badge(ImVec2 centre, Badge badge, float radius);
/// TileGrid fills its tile; anything else is a badge of at least `least_radius`.
void draw_marker(ImRect tile, const Marker& marker, float opacity, float least_radius);
/// `down`: whether its wall runs from north to south.
void draw_door(ImRect box, bool down, DoorKind kind, Id key, const Palette& palette);

}  // namespace warren::ui
