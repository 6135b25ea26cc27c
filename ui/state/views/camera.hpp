#pragma once

#include "ui/kit/imgui.hpp"
#include "warren/geometry.hpp"

namespace warren::ui {

/// Which part of the map the canvas shows. Map positions are in tiles, screen positions in pixels.
class Camera {
 public:
  /// A camera that fits some tiles into a box. A zoom of 2 or more is rounded down to whole pixels.
  static Camera framing(Rect tiles, ImRect box);
  /// The map stays put when the view changes size.
  void set_view(ImRect view);
  [[nodiscard]] ImRect view() const { return view_; }
  /// Pixels a tile.
  [[nodiscard]] float zoom() const { return static_cast<float>(now_.zoom); }

  /// A tile's top left corner, on a whole pixel.
  [[nodiscard]] ImVec2 to_screen(Point tile) const;
  [[nodiscard]] ImRect to_screen(Rect tiles) const;
  /// Any position on the map, not rounded.
  [[nodiscard]] ImVec2 to_screen(double x, double y) const;
  [[nodiscard]] Point tile_at(ImVec2 screen) const;
  [[nodiscard]] Rect visible() const;

  /// Jumps, so that a position on the map is at the centre of the view.
  void centre_on(double x, double y, float zoom);
  void pan(ImVec2 pixels);
  void zoom_about(ImVec2 screen, float factor);
  /// Glides or jumps to some tiles. `largest` limits the zoom.
  void show(Rect tiles, float largest, bool glide = true);
  /// Glides to some tiles, and zooms out only if they do not fit.
  void look_at(Rect tiles);
  /// Glides no farther than it must to have some tiles in view.
  void reveal(Rect tiles);
  /// Keeps the view still until the next `fit`, even if the map changes.
  void hold();
  /// Shows the whole map, and keeps doing so until the view is moved by hand.
  void fit() { mode_ = Mode::fitting; }
  [[nodiscard]] bool fitting() const { return mode_ == Mode::fitting; }
  [[nodiscard]] bool moved_by_hand() const { return mode_ == Mode::free; }

  void advance(double seconds);
  [[nodiscard]] bool gliding() const { return now_ != goal_; }

 private:
  enum class Mode { fitting, held, free };
  struct Pose {
    double x = 0;  ///< the map position at the view's centre
    double y = 0;
    double zoom = 16;
    friend bool operator==(const Pose&, const Pose&) = default;
  };
  void keep_in_range();

  ImRect view_;
  Mode mode_ = Mode::fitting;
  Pose now_;
  Pose goal_;
};

}  // namespace warren::ui
