#include "ui/state/views/camera.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/geometry/shape.hpp"
#include "ui/kit/theme.hpp"

namespace warren::ui {
namespace {

constexpr double least_zoom = 0.1;
constexpr double greatest_zoom = 256;

}  // namespace

void Camera::set_view(ImRect view) {
  const ImVec2 moved = view.GetCenter() - view_.GetCenter();
  for (Pose* pose : {&now_, &goal_}) {
    pose->x += moved.x / pose->zoom;
    pose->y += moved.y / pose->zoom;
  }
  view_ = view;
}

Camera Camera::framing(Rect tiles, ImRect box) {
  const float fit =
      std::min(box.GetWidth() / static_cast<float>(tiles.w), box.GetHeight() / static_cast<float>(tiles.h));
  Camera camera;
  camera.set_view(box);
  camera.centre_on(tiles.x + tiles.w / 2.0, tiles.y + tiles.h / 2.0,
                   fit >= 2 ? std::floor(fit) : std::max(fit, 0.01F));
  return camera;
}

ImVec2 Camera::to_screen(double x, double y) const {
  // Far off the screen, a float would lose the pixels that are on it.
  const auto along = [&](float centre, double off) {
    return static_cast<float>(std::clamp(centre + off * now_.zoom, -1e6, 1e6));
  };
  return {along(view_.GetCenter().x, x - now_.x), along(view_.GetCenter().y, y - now_.y)};
}

ImVec2 Camera::to_screen(Point tile) const {
  const ImVec2 exact = to_screen(tile.x, tile.y);
  return {std::round(exact.x), std::round(exact.y)};
}

ImRect Camera::to_screen(Rect tiles) const {
  const ImVec2 min = to_screen(corner(tiles));
  return {min, ImMax(to_screen(Point{tiles.right(), tiles.bottom()}), min + ImVec2(1, 1))};
}

Point Camera::tile_at(ImVec2 screen) const {
  const ImVec2 off = screen - view_.GetCenter();
  const auto along = [&](double from, float pixels) {
    return static_cast<int>(std::clamp<double>(std::floor(from + pixels / now_.zoom),
                                               -2.0 * limits::coordinate, 2.0 * limits::coordinate));
  };
  return {along(now_.x, off.x), along(now_.y, off.y)};
}

Rect Camera::visible() const {
  return spanning(tile_at(view_.Min), tile_at(view_.Max));
}

void Camera::keep_in_range() {
  now_.x = std::clamp<double>(now_.x, -limits::coordinate, limits::coordinate);
  now_.y = std::clamp<double>(now_.y, -limits::coordinate, limits::coordinate);
  goal_ = now_;
  mode_ = Mode::free;
}

void Camera::hold() {
  goal_ = now_;
  if (fitting()) mode_ = Mode::held;
}

void Camera::centre_on(double x, double y, float zoom) {
  now_ = {x, y, zoom};
  keep_in_range();
}

void Camera::pan(ImVec2 pixels) {
  now_.x -= pixels.x / now_.zoom;
  now_.y -= pixels.y / now_.zoom;
  keep_in_range();
}

void Camera::zoom_about(ImVec2 screen, float factor) {
  const ImVec2 off = screen - view_.GetCenter();
  const double zoom = std::clamp(now_.zoom * factor, least_zoom, greatest_zoom);
  const double shift = 1 / now_.zoom - 1 / zoom;
  now_ = {now_.x + off.x * shift, now_.y + off.y * shift, zoom};
  keep_in_range();
}

void Camera::show(Rect tiles, float largest, bool glide) {
  if (tiles.empty()) tiles = {0, 0, 48, 32};
  const ImVec2 space = ImMax(view_.GetSize() - ImVec2(px(40), px(40)), {1, 1});
  const double zoom = std::min(
      {space.x / static_cast<double>(tiles.w), space.y / static_cast<double>(tiles.h), double{largest}});
  goal_ = {tiles.x + tiles.w / 2.0, tiles.y + tiles.h / 2.0, std::max(zoom, least_zoom)};
  if (!glide) now_ = goal_;
}

void Camera::look_at(Rect tiles) {
  if (tiles.empty()) return;
  mode_ = Mode::free;
  show(inflated(tiles, 6), std::max(zoom(), px(20)));
}

void Camera::reveal(Rect tiles) {
  const ImVec2 space = ImMax(view_.GetSize() - ImVec2(px(16), px(16)), {1, 1});
  goal_.zoom = std::max(least_zoom, std::min({space.x / static_cast<double>(tiles.w),
                                              space.y / static_cast<double>(tiles.h), goal_.zoom}));
  const auto nearest = [&](double centre, int from, int length, float pixels) {
    const double slack = std::max(0.0, pixels / goal_.zoom - length) / 2;
    return std::clamp(centre, from + length / 2.0 - slack, from + length / 2.0 + slack);
  };
  goal_.x = nearest(goal_.x, tiles.x, tiles.w, space.x);
  goal_.y = nearest(goal_.y, tiles.y, tiles.h, space.y);
}

void Camera::advance(double seconds) {
  const double share = 1 - std::exp(-seconds * 22);
  now_ = {std::lerp(now_.x, goal_.x, share), std::lerp(now_.y, goal_.y, share),
          now_.zoom * std::pow(goal_.zoom / now_.zoom, share)};
  const double pixels_left = std::hypot(goal_.x - now_.x, goal_.y - now_.y) * now_.zoom;
  if (pixels_left < 0.5 && std::abs(now_.zoom / goal_.zoom - 1) < 0.002) now_ = goal_;
}

}  // namespace warren::ui
