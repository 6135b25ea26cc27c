// Warren's own tiles for furniture, made from its parts.
#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "core/geometry/grid.hpp"
#include "core/looks/furniture.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/sheets/pixels.hpp"

namespace warren {
namespace {

constexpr double pixels_a_unit = 16;
constexpr Color contour = rgb(0x14121C);

bool encloses(const Curve& corners, PointF p) {
  bool inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const PointF a = corners[i];
    const PointF b = corners[(i + 1) % corners.size()];
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
  }
  return inside;
}

Point pixel_at(PointF p) {
  return {static_cast<int>(std::floor(p.x)), static_cast<int>(std::floor(p.y))};
}

/// A thing with a front is seen from straight above and lit evenly, since its tiles get turned. Any other
/// thing that stands shows its south side, as the walls do. The parts of an upright thing are its portrait.
class FurniturePixels {
 public:
  FurniturePixels(Pixels& block, const MarkerFacts& facts, double tallest)
      : block_(block), facts_(facts), owners_(block.all()) {
    if (facts.has_front || facts.upright || facts.flat || facts.stretches) return;
    lift_ = 4;
    squeeze_ = 1 - 0.85 * raised(tallest) / block.all().h;
  }

  void add(const FurniturePart& part) {
    ++count_;
    part.form == FurniturePart::stroke ? add_stroke(part) : add_solid(part);
  }

  void finish() {
    const Point fall = facts_.has_front && !facts_.upright ? Point{} : Point{1, 1};
    for_each_tile(block_.all(), [&](Point p) {
      if (owners_[p] != 0 || block_.at(p) != 0) return;
      const auto beside = [&](Point q) {
        return std::ranges::find_if(directions, [&](Point step) { return owners_[q + step] != 0; });
      };
      if (const auto step = beside(p); step != directions.end()) {
        block_.set(p, mixed(block_.at(p + *step), contour, facts_.flat ? 0.4F : 0.82F));
      } else if (!facts_.flat && beside(p - fall) != directions.end()) {
        block_.set(p, faded(contour, 0.22F));
      }
    });
  }

 private:
  [[nodiscard]] double raised(double height) const { return std::min(height, 1.4) * lift_; }

  [[nodiscard]] PointF projected(PointF p, double rise) const {
    const Rect all = block_.all();
    // The nudge decides, alike on every system, on which side of an edge the middle of a pixel lies.
    constexpr double nudge = 1.0003;
    return {all.w / 2.0 + p.x * pixels_a_unit * nudge + 1e-6,
            all.h - (all.h / 2.0 - p.y * pixels_a_unit * nudge) * squeeze_ - rise + 1e-6};
  }

  void add_stroke(const FurniturePart& part) {
    const bool bright = is_bright(part.material) || owners_[pixel_at(projected(part.middle(), 0))] == 0;
    const Color color = mixed(material_looks(part.material).color, contour, bright ? 0 : 0.3F);
    for (std::size_t i = 1; i < part.points.size(); ++i) {
      const PointF from = projected(part.points[i - 1], std::round(raised(part.top)));
      const PointF to = projected(part.points[i], std::round(raised(part.top)));
      const auto steps =
          static_cast<int>(std::ceil(std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 0.1})));
      for (int step = 0; step <= steps; ++step) {
        const double share = 1.0 * step / steps;
        block_.set(pixel_at({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}), color);
      }
    }
  }

  /// One level of a part. A part that is smaller than a pixel still gets one.
  void add_slice(const FurniturePart& part, double size, int rise, Color color) {
    const PointF middle = part.middle();
    const Point centre = pixel_at(projected(middle, rise));
    Curve corners;
    Rect near = tile_rect(centre);
    for (const PointF p : part.points) {
      corners.push_back(projected({std::lerp(middle.x, p.x, size), std::lerp(middle.y, p.y, size)}, rise));
      near = enclosing(near, tile_rect(pixel_at(corners.back())));
    }
    for_each_tile(intersection(near, block_.all()), [&](Point p) {
      if (!encloses(corners, {p.x + 0.5, p.y + 0.5}) && (p != centre || part.extent() > 0.2)) return;
      block_.set(p, color);
      owners_.set(p, count_);
    });
  }

  void add_solid(const FurniturePart& part) {
    const Color color = material_looks(part.material).color;
    const bool glows = part.material == Material::ember || part.material == Material::flame;
    const auto low = static_cast<int>(std::lrint(raised(part.bottom)));
    const auto high = static_cast<int>(std::lrint(raised(part.top)));
    const Color side = glows ? color : mixed(color, contour, 0.3F);
    for (int rise = low; rise < high; ++rise)
      add_slice(part, std::lerp(1, part.taper, 1.0 * (rise - low) / (high - low)), rise, side);
    add_slice(part, high > low ? std::max(part.taper, 0.3) : 1, high, color);
    if (part.extent() < 0.24 || glows) return;
    // A shadow on what lies beside the part, and light along its edge.
    for_each_tile(block_.all(), [&](Point p) {
      const auto own = [&](Point step) { return owners_[p + step] == count_; };
      if (!own({}) && owners_[p] != 0 && std::ranges::any_of(directions, own))
        block_.light(tile_rect(p), -0.24F);
      if (own({}) && block_.at(p) == color && !facts_.flat && part.material != Material::shadow &&
          !own({0, -1}) && own({0, 1}))
        block_.light(tile_rect(p), 0.2F);
    });
  }

  Pixels& block_;
  MarkerFacts facts_;
  Grid owners_;  ///< the last solid part on each pixel, from 1
  int count_ = 0;
  double lift_ = 0;  ///< pixels up the sheet for a tile of height
  double squeeze_ = 1;
};

}  // namespace

void draw_furniture_pixels(Pixels& block, std::string_view kind, Point size, int variant) {
  std::vector<FurniturePart> parts = furniture_parts(kind, size, variant);
  std::erase_if(parts, [](const FurniturePart& part) { return (part.views & in_pixels) == 0; });
  FurniturePixels pixels(block, marker_facts(kind), std::ranges::max(parts, {}, &FurniturePart::top).top);
  for (const FurniturePart& part : parts) pixels.add(part);
  pixels.finish();
}

}  // namespace warren
