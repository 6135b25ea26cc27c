// The furniture that Warren's tiles show from the front, since 16 pixels of its top would not say what it is.
// Places are in pixels of one tile, from its top left corner.
#include <algorithm>
#include <array>
#include <utility>

#include "core/looks/furniture_builder.hpp"

namespace warren {
namespace portraits {
namespace {

using enum Material;

class Easel {
 public:
  explicit Easel(FurnitureBuilder& builder) : builder_(builder) {}

  void shape(Material material, Curve corners) const {
    for (PointF& corner : corners) corner = {corner.x / 16 - 0.5, corner.y / 16 - 0.5};
    builder_.shape(material, std::move(corners), {0, 0}).views = in_pixels;
  }
  void box(Material material, PointF from, PointF to) const {
    shape(material, {from, {to.x, from.y}, to, {from.x, to.y}});
  }
  void oval(Material material, PointF centre, PointF radii) const {
    builder_.oval(material, {centre.x / 16 - 0.5, centre.y / 16 - 0.5}, {radii.x / 16, radii.y / 16}, {0, 0})
        .views = in_pixels;
  }
  /// A spike that is lit from the left.
  void spike(Material lit, Material shaded, PointF foot, double half, PointF tip) const {
    shape(lit, {{foot.x - half, foot.y}, {tip.x - 0.8, tip.y}, {tip.x + 0.2, tip.y}, foot});
    shape(shaded, {foot, {tip.x + 0.2, tip.y}, {tip.x + 0.8, tip.y}, {foot.x + half, foot.y}});
  }
  [[nodiscard]] int below(int count) const { return builder_.below(count); }

 private:
  FurnitureBuilder& builder_;
};

void statue(const Easel& e) {
  e.box(stone, {3, 12}, {13, 15});
  e.box(pale_stone, {3, 12}, {13, 13});
  e.shape(pale_stone, {{6.4, 5}, {9.6, 5}, {10.6, 12}, {5.4, 12}});
  for (const double side : {-1.0, 1.0})
    e.shape(stone, {{8 + 1.5 * side, 5.4},
                    {8 + 5.8 * side, 1.6},
                    {8 + 6 * side, 5.5},
                    {8 + 4.2 * side, 9},
                    {8 + 2 * side, 7.6}});
  e.shape(pale_stone, {{5.4, 5}, {10.6, 5}, {9.6, 8.4}, {6.4, 8.4}});
  e.oval(pale_stone, {8, 3}, {1.7, 1.9});
}

void armour(const Easel& e) {
  e.box(dark_wood, {3, 13}, {13, 15});
  for (const double x : {5.0, 9.0}) e.box(steel, {x, 10}, {x + 2, 13});
  e.box(stone, {3, 6}, {13, 9});
  e.box(steel, {5, 6}, {11, 10});
  e.box(red, {7, 7}, {9, 11});
  e.box(steel, {6, 2}, {10, 6});
  e.box(shadow, {6.2, 3}, {9.8, 4});
  e.box(red, {7, 1}, {9, 2});
}

void dummy(const Easel& e) {
  e.box(dark_wood, {7, 10}, {9, 14});
  e.box(dark_wood, {5, 14}, {11, 15});
  e.box(wood, {2, 6}, {14, 7});
  e.oval(hay, {8, 8}, {3.2, 3.4});
  e.box(red, {7, 7}, {9, 9});
  e.oval(burlap, {8, 3}, {2, 2});
}

void anvil(const Easel& e) {
  e.box(dark_wood, {4, 11}, {12, 15});
  e.shape(iron, {{6.5, 7}, {9.5, 7}, {11, 11}, {5, 11}});
  e.shape(iron, {{2, 4}, {15, 4}, {11, 8}, {3, 8}});
  e.box(steel, {2, 4}, {13, 6});
}

void column(const Easel& e) {
  e.box(stone, {4, 3}, {12, 13});
  for (const double x : {4.0, 6.0, 8.0}) e.box(pale_stone, {x, 4}, {x + 1, 12});
  for (const double y : {1.0, 12.0}) {
    e.box(stone, {2, y + 1}, {14, y + 3});
    e.box(pale_stone, {2, y}, {14, y + 2});
  }
}

void stalagmite(const Easel& e) {
  const double side = e.below(2) == 0 ? -1 : 1;
  e.spike(pale_stone, stone, {8 - side, 14}, 4.5, {8 - 1.5 * side, 1});
  e.spike(pale_stone, stone, {8 + 4 * side, 15}, 2.8, {8 + 4.5 * side, 8});
}

void crystal(const Easel& e) {
  const double lean = e.below(2) == 0 ? -0.6 : 0.6;
  e.oval(stone, {8, 13.5}, {5, 1.6});
  for (const auto& [foot, tip] :
       {std::pair<double, PointF>{6, {2, 5}}, {10, {14, 6.5}}, {8, {8 + lean, 0.6}}}) {
    const PointF shoulder{tip.x + (foot - tip.x) * 0.25, tip.y + 3};
    e.shape(blue, {{foot, 14}, tip, {shoulder.x + 2.2, shoulder.y}, {foot + 1.6, 14}});
    e.shape(gem, {{foot, 14}, tip, {shoulder.x - 2.2, shoulder.y}, {foot - 1.6, 14}});
  }
}

void candles(const Easel& e) {
  for (const PointF top : {PointF{7, 5}, PointF{3, 9}, PointF{11, 10}}) {
    e.box(linen, top, {top.x + 2, top.y + (top.y < 6 ? 6 : 4)});
    e.box(flame, {top.x, top.y - 2}, {top.x + 2, top.y});
    e.box(ember, {top.x + 1, top.y - 3}, {top.x + 2, top.y - 1});
  }
}

void toadstool(const Easel& e, Material cap, PointF foot, double size) {
  const auto at = [&](double x, double y) { return PointF{foot.x + x * size, foot.y - y * size}; };
  e.shape(linen, {at(-0.3, 0), at(-0.22, 1.2), at(0.22, 1.2), at(0.3, 0)});
  e.shape(cap, {at(-1, 1.05), at(-0.95, 1.5), at(-0.65, 1.95), at(-0.25, 2.15), at(0.25, 2.15),
                at(0.65, 1.95), at(0.95, 1.5), at(1, 1.05)});
  e.oval(linen, at(-0.4, 1.6), {size * 0.17, size * 0.15});
  if (size > 4) e.oval(linen, at(0.2, 1.85), {0.8, 0.6});
  if (size > 4) e.oval(linen, at(0.55, 1.4), {0.8, 0.6});
}

void mushroom(const Easel& e) {
  const Material cap = e.below(3) == 0 ? violet : red;
  const double side = e.below(2) == 0 ? -1 : 1;
  toadstool(e, cap, {8 - 1.5 * side, 13}, 5.4);
  toadstool(e, cap, {8 + 4 * side, 15}, 2.9);
}

}  // namespace
}  // namespace portraits

void add_portrait(FurnitureBuilder& builder, std::string_view kind) {
  using namespace portraits;
  using Portrait = std::pair<std::string_view, void (*)(const Easel&)>;
  static constexpr auto all = std::to_array<Portrait>({{"anvil", anvil},
                                                       {"armour", armour},
                                                       {"candles", candles},
                                                       {"column", column},
                                                       {"crystal", crystal},
                                                       {"dummy", dummy},
                                                       {"mushroom", mushroom},
                                                       {"stalagmite", stalagmite},
                                                       {"statue", statue}});
  const auto found = std::ranges::find(all, kind, &Portrait::first);
  if (found == all.end()) return;
  for (FurniturePart& part : builder.parts) part.views &= ~in_pixels;
  found->second(Easel(builder));
}

}  // namespace warren
