#include "ui/canvas/brush.hpp"

#include <cfloat>
#include <cmath>

#include "authoring/looks/icons.hpp"
#include "core/geometry/shape.hpp"
#include "ui/kit/fonts.hpp"

namespace warren::ui {

bool Brush::sees(Rect r) const {
  return overlap(inflated(r, 2), visible_);
}

void Brush::fill(Rect r, Color color) const {
  if (!sees(r)) return;
  const ImRect box = camera_.to_screen(r);
  list_.AddRectFilled(box.Min, box.Max, color);
}

void Brush::fill(const Shape& shape, Color color) const {
  for (const Rect r : shape) fill(r, color);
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

void Brush::highlight(const Shape& shape, Color color) const {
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
  const ImFont* face = font(size > px(16) ? Font::large : Font::normal);
  const ImVec2 extent = face->CalcTextSizeA(size, FLT_MAX, 0, icon);
  ImGui::GetWindowDrawList()->AddText(face, size, centre - extent * 0.5F + ImVec2(0.5F, 0.5F), color, icon);
}

void draw_badge(ImVec2 centre, Badge badge, float radius) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(centre, radius + 1, mixed(badge.color, badge.color & 0xFF000000, 0.5F));
  list.AddCircleFilled(centre, radius, badge.color);
  if (radius >= px(5)) draw_icon(centre, badge.icon, badge.color | 0xFFFFFFU, std::round(radius * 1.45F));
}

void draw_marker(ImRect tile, const Marker& marker, float opacity, float least_radius) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Badge badge = marker_badge(marker);
  badge.color = faded(badge.color, opacity);
  const float size = tile.GetWidth();
  if (marker.kind == "pit" || marker.kind == "water")
    return list.AddRectFilled(tile.Min, tile.Max, badge.color);
  if (marker.kind == "pillar") return list.AddCircleFilled(tile.GetCenter(), size * 0.46F, badge.color);
  if (marker.kind == "rock") return list.AddCircleFilled(tile.GetCenter(), size * 0.56F, badge.color, 5);
  draw_badge(tile.GetCenter(), badge, std::max(size * 0.46F, least_radius));
}

void draw_door(ImRect box, bool down, DoorKind kind, Id key, const Palette& palette) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float tile = down ? box.GetWidth() : box.GetHeight();
  /// A band along the wall, between two shares of the wall's thickness.
  const auto band = [&](float from, float to, Color color) {
    const ImVec2 near = down ? ImVec2(std::round(tile * from), 0) : ImVec2(0, std::round(tile * from));
    const ImVec2 far = down ? ImVec2(std::round(tile * (1 - to)), 0) : ImVec2(0, std::round(tile * (1 - to)));
    list.AddRectFilled(box.Min + near, box.Max - far, color);
  };
  const bool detailed = tile >= 5;
  if (kind != DoorKind::secret && kind != DoorKind::sealed && (detailed || kind == DoorKind::open))
    band(0, 1, palette.corridor);
  switch (kind) {
    case DoorKind::open:
      break;
    case DoorKind::door:
      band(tile >= 10 ? 0.2F : 0, tile >= 10 ? 0.8F : 1, palette.door);
      break;
    case DoorKind::locked:
      band(0, 1, key_color(key));
      if (detailed) draw_badge(box.GetCenter(), {icon::lock, key_color(key)}, std::max(tile * 0.55F, px(8)));
      break;
    case DoorKind::secret:
      band(0, 1, mixed(palette.wall, secret_color, 0.8F));
      if (tile >= px(9)) draw_icon(box.GetCenter(), "S", rgb(0xFFFFFF), std::round(tile * 1.1F));
      break;
    case DoorKind::exit:
      for (const float step : {0.1F, 0.42F, 0.74F}) band(step, step + 0.17F, palette.ink);
      break;
    case DoorKind::barred:
      for (int bar = 0,
               bars = std::min(
                   60, static_cast<int>(std::round(3 * std::max(box.GetWidth(), box.GetHeight()) / tile)));
           bar < bars; ++bar) {
        const float share = (static_cast<float>(bar) + 0.5F) / static_cast<float>(bars);
        list.AddCircleFilled(ImLerp(box.Min, box.Max, down ? ImVec2(0.5F, share) : ImVec2(share, 0.5F)),
                             std::max(1.0F, tile * 0.12F), palette.ink);
      }
      break;
    case DoorKind::sealed:
      band(0.3F, 0.7F, mixed(palette.wall, palette.door, 0.45F));
      break;
  }
}

}  // namespace warren::ui
