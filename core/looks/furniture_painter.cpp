// Furniture in the plan and in ink.
#include <algorithm>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/looks/furniture.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

class PartPainter {
 public:
  PartPainter(Surface& on, const Style& style, const Marker& marker, Badge badge)
      : on_(on),
        style_(style),
        flat_(marker_facts(marker.kind).flat),
        line_(flat_ && marker.kind != "bridge" ? rgb(0x8A8A90) : black),
        usual_(furniture_color(marker.kind)),
        chosen_(has_parts(marker.kind) && !stands_out(marker) ? badge.color : usual_),
        faintness_(static_cast<float>(std::clamp(on.pixel() * 3.2 - 0.12, 0.0, 0.75))) {}

  void paint(const std::vector<FurniturePart>& parts, PointF centre, double scale) const {
    constexpr double least_pixels = 3.5;
    constexpr double pixel_for_lines = 1.0 / 13;
    Curve points;
    bool first = true;
    for (const FurniturePart& part : parts) {
      if ((part.views & in_plan) == 0) continue;
      const double extent = part.extent() * scale;
      const bool fine = part.form == FurniturePart::stroke && parts[0].form != FurniturePart::stroke;
      if (extent < least_pixels * on_.pixel() || (fine && on_.pixel() > pixel_for_lines)) continue;
      points.clear();
      for (const PointF p : part.points) points.push_back({centre.x + p.x * scale, centre.y + p.y * scale});
      const double width = flat_ || extent < 0.3 ? 0.026 : first ? 0.052 : 0.034;
      part.form == FurniturePart::stroke ? stroke(part, points)
                                         : fill(part, points, width * std::max(scale, 0.7));
      first = false;
    }
  }

 private:
  /// Things lie paler on the floor as the view draws back, and rugs always do.
  [[nodiscard]] Color toned(Color color) const {
    return mixed(color, style_.palette.floor, std::max(faintness_, flat_ ? 0.22F : 0));
  }

  [[nodiscard]] Color color_of(const FurniturePart& part) const {
    const Color own = material_looks(part.material).color;
    return own == usual_ ? chosen_ : own;
  }

  void stroke(const FurniturePart& part, const Curve& points) const {
    const Color color =
        style_.ink ? line_ : toned(mixed(color_of(part), black, is_bright(part.material) ? 0 : 0.35F));
    const double width = style_.ink ? 0.022 : 0.032;
    if (points.size() > 2 && points.front() == points.back())
      return on_.trace({{points.begin(), points.end() - 1}}, color, width);
    for (std::size_t i = 1; i < points.size(); ++i) on_.line(points[i - 1], points[i], color, width);
  }

  void fill(const FurniturePart& part, const Curve& points, double width) const {
    const Color color = color_of(part);
    // The grid shows through a rug.
    const Color in_ink = line_ == black ? material_looks(part.material).in_ink : faded(black, 0.06F);
    Paint paint = style_.ink ? Paint{in_ink, line_, width}
                             : Paint{toned(color), toned(mixed(color, black, 0.55F)), width * 0.8};
    if (width < on_.pixel() / 3.5) paint.edge = 0;
    if (part.form == FurniturePart::convex) return on_.polygon(points, paint);
    on_.area({points}, paint.inside, nullptr);
    if (paint.edge != 0) on_.trace({points}, paint.edge, paint.edge_width * 0.8);
  }

  Surface& on_;
  const Style& style_;
  bool flat_;
  Color line_;  ///< in ink; what lies on the floor is paler than what stands on it
  Color usual_;
  Color chosen_;
  float faintness_;
};

}  // namespace

bool has_body(const Marker& marker) {
  return has_parts(marker.kind) || (marker.size != Point{1, 1} && !is_terrain(marker) && !is_slot(marker));
}

void draw_furniture(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre) {
  const PartPainter painter(on, style, marker, badge);
  // On paper, what is drawn from the front stands upright, whichever way it faces.
  const bool upright = on.pixel() == 0 && (marker.kind == "statue" || marker.kind == "candles");
  painter.paint(*(upright ? parts_of({.kind = marker.kind, .size = marker.size}) : parts_of(marker)), centre,
                1);
}

void draw_marker_sample(Surface& on, const Style& style, std::string_view kind, Badge badge, PointF centre) {
  Marker sample{.kind = std::string(kind)};
  if (!has_parts(kind)) {
    // The legend has the name beside the sample.
    if (std::string_view(badge.icon).size() == 1) sample.kind.clear();
    return draw_marker_symbol(on, style, sample, badge, centre);
  }
  const Point usual = marker_facts(lowercase(kind)).size;
  const Point size{std::min(usual.x, 2), std::min(usual.y, 2)};
  const double scale = size == Point{1, 1} ? 1 : size.x == size.y ? 0.52 : 0.6;
  PartPainter(on, style, sample, badge).paint(furniture_parts(kind, size), centre, scale);
}

}  // namespace warren
