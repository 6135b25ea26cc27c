#pragma once

#include <string_view>
#include <vector>

#include "core/looks/looks.hpp"
#include "core/looks/symbols.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/kit/theme.hpp"
#include "ui/state/views/camera.hpp"

namespace warren::ui {

/// Draws in tiles on the current window.
class Brush : public Surface {
 public:
  explicit Brush(const Camera& camera) : camera_(camera), list_(draw_list()), visible_(camera.visible()) {}

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] ImDrawList& list() const { return list_; }
  [[nodiscard]] float zoom() const { return camera_.zoom(); }
  [[nodiscard]] bool sees(Rect r) const;
  [[nodiscard]] ImRect on_screen(RectF box) const {
    return {place({box.x, box.y}), place({box.x + box.w, box.y + box.h})};
  }
  [[nodiscard]] ImVec2 centre(Rect r) const { return camera_.to_screen(r).GetCenter(); }

  [[nodiscard]] double pixel() const override { return px(100) / 100 / zoom(); }
  void fill_box(RectF box, Color color) override;
  void fill(const Shape& shape, Color color) override;
  void area(const std::vector<Curve>& curves, Color color,
            const std::vector<std::array<PointF, 4>>* slices) override;
  void trace(const std::vector<Curve>& curves, Color color, double width) override;
  void polygon(const std::vector<PointF>& corners, Paint paint) override;
  void circle(PointF centre, double radius, Paint paint) override;
  void line(PointF from, PointF to, Color color, double width) override;
  void text(PointF centre, std::string_view text, Lettering lettering) override;
  void badge(PointF centre, Badge badge, double radius) override;

  void fill(Rect r, Color color);

  void outline(const Shape& shape, Color color, float thickness) const;
  /// A tinted shape with an outline.
  void highlight(const Shape& shape, Color color);
  /// The lines between a rect's tiles, `every` tiles apart.
  void grid(Rect r, Color color, int every = 1) const;
  void hatch(Rect r, Color color) const;

 private:
  [[nodiscard]] ImVec2 place(PointF at) const { return camera_.to_screen(at.x, at.y); }
  [[nodiscard]] float length(double tiles) const { return static_cast<float>(tiles) * zoom(); }
  Camera camera_;
  ImDrawList& list_;
  Rect visible_;
};

/// An icon of any size, centred.
void draw_icon(ImVec2 centre, const char* icon, Color color, float size);
void draw_badge(ImVec2 centre, Badge badge, float radius);
/// A card with a room on it and a passage to each door. `doors` has a bit a side, north first.
void draw_card(ImVec2 at, float size, unsigned doors, Color floor = rgb(0xEAE6DA));

/// A line with arrowheads through points on screen. Each stretch keeps `aside` pixels to its right, so that a
/// detour shows as a way there and a way back.
void draw_trail(const std::vector<ImVec2>& points, Color color, float aside);

}  // namespace warren::ui
