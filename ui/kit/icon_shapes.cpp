#include "ui/kit/icon_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/looks/drawn_icons.hpp"
#include "core/looks/icons.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

/// The current window, with lengths in pixels. Icons on a screen are filled, so it draws no edges.
class IconSurface : public Surface {
 public:
  void fill_box(RectF box, Color color) override { polygon(box.corners(), {color}); }
  void polygon(const std::vector<PointF>& corners, Paint paint) override {
    std::vector<ImVec2> points(corners.size());
    std::ranges::transform(corners, points.begin(), place);
    draw_list().AddConvexPolyFilled(points.data(), static_cast<int>(points.size()), paint.inside);
  }
  void circle(PointF centre, double radius, Paint paint) override {
    draw_list().AddCircleFilled(place(centre), static_cast<float>(radius), paint.inside,
                                12 + static_cast<int>(radius));
  }
  void line(PointF from, PointF to, Color color, double width) override {
    const ImVec2 half(0.5F, 0.5F);  // ImGui adds this
    draw_list().AddLine(place(from) - half, place(to) - half, color,
                        std::max(1.0F, static_cast<float>(width)));
  }

 private:
  static ImVec2 place(PointF at) { return {static_cast<float>(at.x), static_cast<float>(at.y)}; }
};

}  // namespace

void draw_icon_shapes(ImVec2 centre, std::string_view icon, float size, Color color, Color behind) {
  const bool light = std::max({channel(color, 0), channel(color, 1), channel(color, 2)}) > 0.52F;
  if (behind == 0) behind = faded(light ? rgb(0x22252D) : white, channel(color, 3));
  IconSurface surface;
  // An upright line of one pixel is sharp only in the middle of a pixel.
  paint_icon(surface, {std::floor(centre.x) + 0.5, std::floor(centre.y) + 0.5}, icon, size, {color, behind});
}

bool draw_text_with_shapes(ImVec2 at, std::string_view text, Color color, Font which) {
  const std::size_t place = text.find(icon::drawn_prefix);
  if (place == std::string_view::npos) return false;
  const std::string_view before = text.substr(0, place);
  const std::string_view drawn = text.substr(place, icon::drawn_prefix.size() + 1);
  if (!is_drawn_icon(drawn)) return false;
  draw_text(at, before, color, which);
  at.x += text_size(before, which).x;
  const ImVec2 cell = text_size(drawn, which);
  draw_icon_shapes(at + cell / 2 - ImVec2(px(1), 0), drawn, cell.y * 0.85F,
                   faded(color, ImGui::GetStyle().Alpha));
  draw_text(at + ImVec2(cell.x, 0), text.substr(place + drawn.size()), color, which);
  return true;
}

}  // namespace warren::ui
