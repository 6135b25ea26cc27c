#include "ui/canvas/brush.hpp"

#include <array>
#include <cfloat>
#include <cmath>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/looks/drawn_icons.hpp"
#include "core/looks/icons.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/kit/icon_shapes.hpp"

namespace warren::ui {

bool Brush::sees(Rect r) const {
  return overlap(inflated(r, 2), visible_);
}

void Brush::fill(Rect r, Color color) {
  if (!sees(r)) return;
  const ImRect box = camera_.to_screen(r);
  list_.AddRectFilled(box.Min, box.Max, color);
}

void Brush::fill(const Shape& shape, Color color) {
  for (const Rect r : shape) fill(r, color);
}

void Brush::fill_box(RectF box, Color color) {
  const ImVec2 half(0.5F, 0.5F);
  const ImVec2 min = ImFloor(place({box.x, box.y}) + half);
  list_.AddRectFilled(min, ImMax(ImFloor(place({box.x + box.w, box.y + box.h}) + half), min + ImVec2(1, 1)),
                      color);
}

void Brush::area(const std::vector<Curve>& curves, Color color,
                 const std::vector<std::array<PointF, 4>>* slices) {
  // Soft edges would show as seams between the slices, so only the line round them has one.
  const ImDrawListFlags flags = std::exchange(list_.Flags, list_.Flags & ~ImDrawListFlags_AntiAliasedFill);
  const std::vector<std::array<PointF, 4>> own =
      slices == nullptr ? slices_of(curves) : std::vector<std::array<PointF, 4>>();
  for (const auto& [a, b, c, d] : slices != nullptr ? *slices : own)
    list_.AddQuadFilled(place(a), place(b), place(c), place(d), color);
  list_.Flags = flags;
  if (color >> 24U == 0xFF) trace(curves, color, 0);
}

void Brush::trace(const std::vector<Curve>& curves, Color color, double width) {
  const float thickness = std::max(1.0F, length(width));
  std::vector<ImVec2> points;
  for (const Curve& curve : curves) {
    points.resize(curve.size());
    std::ranges::transform(curve, points.begin(), [&](PointF point) { return place(point); });
    if (width < 0.5)
      list_.AddPolyline(points.data(), static_cast<int>(points.size()), color, ImDrawFlags_Closed, thickness);
    // ImGui gives a thick line spikes at its bends.
    for (std::size_t i = 0; width >= 0.5 && i < points.size(); ++i) {
      const ImVec2 next = points[(i + 1) % points.size()];
      if (ImLengthSqr(next - points[i]) > thickness * thickness / 8)
        list_.AddLine(points[i], next, color, thickness);
      list_.AddCircleFilled(points[i], thickness / 2, color, std::clamp(static_cast<int>(thickness), 6, 20));
    }
  }
}

void Brush::polygon(const std::vector<PointF>& corners, Paint paint) {
  std::vector<ImVec2> points(corners.size());
  std::ranges::transform(corners, points.begin(), [&](PointF corner) { return place(corner); });
  const auto count = static_cast<int>(points.size());
  if (paint.inside != 0) list_.AddConvexPolyFilled(points.data(), count, paint.inside);
  if (paint.edge != 0)
    list_.AddPolyline(points.data(), count, paint.edge, ImDrawFlags_Closed, length(paint.edge_width));
}

void Brush::circle(PointF centre, double radius, Paint paint) {
  list_.AddCircleFilled(place(centre), length(radius), paint.inside);
  list_.AddCircle(place(centre), length(radius), paint.edge, 0, length(paint.edge_width));
}

void Brush::line(PointF from, PointF to, Color color, double width) {
  const ImVec2 half(0.5F, 0.5F);  // ImGui adds this
  list_.AddLine(place(from) - half, place(to) - half, color, std::max(1.0F, length(width)));
}

void Brush::text(PointF centre, std::string_view text, Lettering lettering) {
  // ImGui's size is that of a line, not of the letters.
  draw_icon(place(centre), std::string(text).c_str(), lettering.color,
            std::round(length(lettering.size) * 1.2F));
}

void Brush::badge(PointF centre, Badge badge, double radius) {
  draw_badge(place(centre), badge, length(radius));
}

void Brush::outline(const Shape& shape, Color color, float thickness) const {
  const float out = std::floor(thickness / 2);
  const float in = thickness - out;
  for (const Rect r : shape) {
    if (!sees(r)) continue;
    for (int side = 0; side < 4; ++side) {
      const Shape beyond{shifted(edge(r, side), directions[side])};
      for (const Rect stretch : shape.size() == 1 ? beyond : subtracted(beyond, shape)) {
        ImRect line = camera_.to_screen(stretch);
        if (side == 0) line.Min.y = line.Max.y;
        if (side == 1) line.Max.x = line.Min.x;
        if (side == 2) line.Max.y = line.Min.y;
        if (side == 3) line.Min.x = line.Max.x;
        list_.AddRectFilled(line.Min - ImVec2(out, out), line.Max + ImVec2(in, in), color);
      }
    }
  }
}

void Brush::highlight(const Shape& shape, Color color) {
  fill(shape, faded(color, 0.25F));
  // Outlining costs the square of the number of rects.
  if (shape.size() < 400) outline(shape, color, px(2));
}

void Brush::grid(Rect r, Color color, int every) const {
  const Rect part = intersection(r, visible_);
  if (part.empty()) return;
  const ImRect box = camera_.to_screen(part);
  const auto first = [&](int from) { return -floor_div(-from, every) * every; };
  for (int x = first(part.x); x < part.right(); x += every) {
    const float at = camera_.to_screen(Point{x, 0}).x;
    list_.AddRectFilled({at, box.Min.y}, {at + 1, box.Max.y}, color);
  }
  for (int y = first(part.y); y < part.bottom(); y += every) {
    const float at = camera_.to_screen(Point{0, y}).y;
    list_.AddRectFilled({box.Min.x, at}, {box.Max.x, at + 1}, color);
  }
}

void Brush::hatch(Rect r, Color color) const {
  if (!sees(r)) return;
  ImRect box = camera_.to_screen(r);
  box.ClipWithFull(camera_.view());
  list_.PushClipRect(box.Min, box.Max, true);
  const int spacing = static_cast<int>(px(10));
  for (int line = static_cast<int>(box.Min.x + box.Min.y) / spacing;
       line * spacing < static_cast<int>(box.Max.x + box.Max.y); ++line) {
    const auto sum = static_cast<float>(line * spacing);
    list_.AddLine({sum - box.Min.y, box.Min.y}, {sum - box.Max.y, box.Max.y}, color, px(1));
  }
  list_.PopClipRect();
}

void draw_icon(ImVec2 centre, const char* icon, Color color, float size) {
  if (is_drawn_icon(icon)) return draw_icon_shapes(centre, icon, size * 0.85F, color);
  ImFont* face = font(size > px(16) ? Font::large : Font::normal);
  const ImVec2 extent = face->CalcTextSizeA(size, FLT_MAX, 0, icon);
  draw_list().AddText(face, size, centre - extent * 0.5F + ImVec2(0.5F, 0.5F), color, icon);
}

void draw_badge(ImVec2 centre, Badge badge, float radius) {
  ImDrawList& list = draw_list();
  const bool drawn = is_drawn_icon(badge.icon);
  if (drawn) centre = ImFloor(centre) + ImVec2(0.5F, 0.5F);
  list.AddCircleFilled(centre, radius + 1, mixed(badge.color, badge.color & 0xFF000000, 0.5F));
  list.AddCircleFilled(centre, radius, badge.color);
  if (radius < px(5)) return;
  const Color ink = badge.color | 0xFFFFFFU;
  const float size = std::round(radius * 1.45F);
  drawn ? draw_icon_shapes(centre, badge.icon, size * 0.92F, ink, badge.color)
        : draw_icon(centre, badge.icon, ink, size);
}

void draw_card(ImVec2 at, float size, unsigned doors, Color floor) {
  ImDrawList& list = draw_list();
  at = ImFloor(at);
  const float room = std::round(size * 0.26F);
  const float hall = std::round(size * 0.4F);
  list.AddRectFilled(at, at + ImVec2(size, size), rgb(0x4B5468), size * 0.12F);
  list.AddRectFilled(at + ImVec2(room, room), at + ImVec2(size - room, size - room), floor);
  const std::array<ImRect, 4> passages{{{hall, 0, size - hall, room},
                                        {size - room, hall, size, size - hall},
                                        {hall, size - room, size - hall, size},
                                        {0, hall, room, size - hall}}};
  for (std::size_t side = 0; side < passages.size(); ++side) {
    if ((doors >> side & 1U) != 0)
      list.AddRectFilled(at + passages[side].Min, at + passages[side].Max, floor);
  }
}

void draw_trail(const std::vector<ImVec2>& points, Color color, float aside) {
  if (points.empty()) return;
  ImDrawList& list = draw_list();
  ImVec2 last_end = points[0];
  for (std::size_t i = 1; i < points.size(); ++i) {
    const ImVec2 along = points[i] - points[i - 1];
    const ImVec2 ahead = along * ImInvLength(along, 0);
    const ImVec2 right(-ahead.y, ahead.x);
    list.AddLine(last_end, points[i - 1] + right * aside, color, px(2.5F));
    last_end = points[i] + right * aside;
    list.AddLine(points[i - 1] + right * aside, last_end, color, px(2.5F));
    if (ImLengthSqr(along) < px(30) * px(30)) continue;
    const ImVec2 tip = points[i - 1] + along * 0.5F + right * aside + ahead * px(5);
    list.AddTriangleFilled(tip, tip - ahead * px(9) + right * px(5), tip - ahead * px(9) - right * px(5),
                           color);
  }
}

}  // namespace warren::ui
