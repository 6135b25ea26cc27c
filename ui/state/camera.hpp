#pragma once

#include "ui/kit/imgui.hpp"
#include "warren/geometry.hpp"

namespace warren::ui {

/// Which part of the map the canvas shows. Map positions are in tiles, screen positions in pixels.
class Camera {
 public:
  void set_view(ImRect view) { view_ = view; }
  [[nodiscard]] ImRect view() const { return view_; }
  /// Pixels a tile.
  [[nodiscard]] float zoom() const { return static_cast<float>(now_.zoom); }

  /// A tile's top left corner, on a whole pixel.
  [[nodiscard]] ImVec2 to_screen(Point tile) const;
  [[nodiscard]] ImRect to_screen(Rect tiles) const;
  [[nodiscard]] Point tile_at(ImVec2 screen) const;
  [[nodiscard]] Rect visible() const;

  void pan(ImVec2 pixels);
  void zoom_about(ImVec2 screen, float factor);
  /// Glides there, or jumps. `largest` limits the zoom.
  void show(Rect tiles, float largest, bool glide = true);
  void stop();

  void advance(double seconds);
  [[nodiscard]] bool gliding() const { return now_ != goal_; }

  /// Whether the view keeps fitting the whole map. Moving it by hand ends that.
  bool fitting = true;

 private:
  struct Pose {
    double x = 0;  ///< the map position at the view's centre
    double y = 0;
    double zoom = 16;
    friend bool operator==(const Pose&, const Pose&) = default;
  };
  void keep_in_range();

  ImRect view_;
  Pose now_;
  Pose goal_;
};

}  // namespace warren::ui
