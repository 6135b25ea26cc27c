#include "core/looks/furniture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/furniture_builder.hpp"
#include "core/model/facing.hpp"

namespace warren {
namespace {

/// How many forms litter comes in.
constexpr int varieties = 6;

/// `half` is the size that the drawing is told. It is then enlarged, and moved to `centre`.
void add_drawn(std::vector<FurniturePart>& parts, const FurnitureDrawing& drawing, PointF half, int variety,
               double scale, PointF centre) {
  // Large things grow more in breadth than in height, or they would pierce the ceiling.
  const double rise = std::min(1.6, std::sqrt(scale));
  FurnitureBuilder builder(half, variety);
  drawing.draw(builder);
  add_portrait(builder, drawing.kind);
  for (FurniturePart& part : builder.parts) {
    for (PointF& point : part.points) point = {centre.x + point.x * scale, centre.y + point.y * scale};
    part.bottom *= rise;
    part.top *= rise;
    parts.push_back(std::move(part));
  }
}

}  // namespace

const MaterialLooks& material_looks(Material material) {
  constexpr Color paper = rgb(0xFFFFFF);
  // In the order of the enumerators.
  static constexpr auto all = std::to_array<MaterialLooks>({
      {"wood", rgb(0xC08E58), paper},
      {"dark_wood", rgb(0x86583A), paper},
      {"stone", rgb(0x9397A6), paper},
      {"pale_stone", rgb(0xC3C6D0), paper},
      {"iron", rgb(0x4F5463), rgb(0x4A4A50)},
      {"steel", rgb(0xB4C0CE), paper},
      {"brass", rgb(0xE8BC48), paper},
      {"clay", rgb(0xC47650), paper},
      {"linen", rgb(0xF6F1E4), paper},
      {"burlap", rgb(0xCDB283), paper},
      {"hay", rgb(0xDDC374), paper},
      {"red", rgb(0xB4504E), paper},
      {"blue", rgb(0x5E7FB4), rgb(0xE0E0E3)},
      {"green", rgb(0x6C9460), paper},
      {"violet", rgb(0x9668C8), paper},
      {"leaf", rgb(0x8CB86A), paper},
      {"gem", rgb(0x84D4E0), paper},
      {"water", rgb(0x6FB4E8), rgb(0xE0E0E3)},
      {"ember", rgb(0xF0762B), paper},
      {"flame", rgb(0xFFE27A), paper},
      {"shadow", rgb(0x33303C), rgb(0x16161A)},
  });
  static_assert(all.size() == static_cast<std::size_t>(Material::shadow) + 1);
  return all[static_cast<std::size_t>(material)];
}

PointF FurniturePart::middle() const {
  PointF sum;
  for (const PointF point : points) sum = {sum.x + point.x, sum.y + point.y};
  const auto count = static_cast<double>(points.size());
  return {sum.x / count, sum.y / count};
}

double FurniturePart::extent() const {
  const auto [left, right] = std::ranges::minmax(points, {}, &PointF::x);
  const auto [back, front] = std::ranges::minmax(points, {}, &PointF::y);
  return std::max(right.x - left.x, front.y - back.y);
}

bool has_parts(std::string_view kind) {
  return find_drawing(lowercase(kind)) != nullptr;
}

std::vector<FurniturePart> furniture_parts(std::string_view kind, Point size, int variety) {
  const FurnitureDrawing* drawing = find_drawing(lowercase(kind));
  if (drawing == nullptr) drawing = find_drawing("obstacle");
  const PointF half{size.x / 2.0, size.y / 2.0};
  std::vector<FurniturePart> parts;
  if (drawing->growth == FurnitureDrawing::repeated) {
    for_each_tile({0, 0, size.x, size.y}, [&](Point p) {
      add_drawn(parts, *drawing, {0.5, 0.5}, variety++, 1, {p.x + 0.5 - half.x, p.y + 0.5 - half.y});
    });
  } else {
    const double scale = drawing->growth == FurnitureDrawing::scaled ? std::min(size.x, size.y) : 1;
    add_drawn(parts, *drawing, {half.x / scale, half.y / scale}, variety, scale, {});
  }
  return parts;
}

SharedParts parts_of(const Marker& marker) {
  constexpr std::size_t most_kept = 2000;
  using Key = std::tuple<const FurnitureDrawing*, int, int, int, int>;
  // Not thread_local: mingw-w64 frees such an object before it destroys it.
  static std::map<Key, SharedParts> kept;
  static std::mutex guard;
  const int side = front_side(marker.facing);
  const int variety = tile_dice(marker.at).below(varieties);
  const Key key{find_drawing(lowercase(marker.kind)), marker.size.x, marker.size.y, side, variety};
  const std::scoped_lock lock(guard);
  if (const auto found = kept.find(key); found != kept.end()) return found->second;
  std::vector<FurniturePart> parts =
      furniture_parts(marker.kind, size_facing(marker.size, marker.facing), variety);
  const Point front = directions[side];
  for (FurniturePart& part : parts) {
    for (PointF& p : part.points) p = {p.x * front.y + p.y * front.x, p.y * front.y - p.x * front.x};
  }
  if (kept.size() > most_kept) kept.clear();
  return kept[key] = std::make_shared<const std::vector<FurniturePart>>(std::move(parts));
}

Color furniture_color(std::string_view kind) {
  const SharedParts all = parts_of({.kind = std::string(kind)});
  const std::vector<FurniturePart>& parts = *all;
  const auto shown = [](const FurniturePart& part) { return (part.views & in_plan) != 0; };
  return material_looks(std::ranges::find_if(parts, shown)->material).color;
}

}  // namespace warren
