// The parts of each kind of furniture, seen from above with its back at the top. A player's eye is 1.25 high.
// Warren's tiles repeat the middle of a thing that stretches, so its pattern must repeat with each tile.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/looks/furniture_builder.hpp"

namespace warren {
namespace drawings {
namespace {

using enum Material;
using Builder = FurnitureBuilder;
constexpr std::array both_sides{-1.0, 1.0};

// Beds and seats.

void bed(Builder& b) {
  const double x = b.x - 0.1;
  const double head = 0.08 - b.y;
  const double foot = b.y - 0.12;
  const double fold = head + std::min(0.6, b.y * 0.72);
  b.box(dark_wood, {-x, head}, {x, foot}, {0.08, 0.22});
  b.legs(dark_wood, {-x, head}, {x, foot}, 0.08);
  b.box(linen, {0.02 - x, head + 0.1}, {x - 0.02, fold}, {0.22, 0.32});
  for (const double bay : b.bays())
    b.pad(linen, {bay - 0.26, head + 0.17}, {bay + 0.26, fold - 0.09}, 0.04, {0.32, 0.4});
  b.box(blue, {-x, fold}, {x, foot - 0.07}, {0.22, 0.35});
  b.box(linen, {-x, fold}, {x, fold + 0.16}, {0.35, 0.37});
  b.line(blue, {{x - 0.3, foot - 0.07}, {x, foot - 0.37}}).views = in_plan;
  b.box(dark_wood, {-x, head}, {x, head + 0.1}, {0.22, 0.62});
}

void bedroll(Builder& b) {
  for (const double bay : b.bays()) {
    const double fold = std::min(0.62, b.y * 0.8) - b.y;
    b.pad(burlap, {bay - 0.3, 0.2 - b.y}, {bay + 0.3, b.y - 0.16}, 0.1, {0, 0.04});
    b.shape(green,
            {{bay - 0.33, fold},
             {bay + 0.33, fold + 0.16},
             {bay + 0.3, b.y - 0.24},
             {bay + 0.18, b.y - 0.12},
             {bay - 0.18, b.y - 0.12},
             {bay - 0.3, b.y - 0.24}},
            {0, 0.09});
    b.line(green, {{bay - 0.32, fold + 0.14}, {bay + 0.32, fold + 0.3}});
    b.pad(linen, {bay - 0.33, 0.14 - b.y}, {bay + 0.33, 0.36 - b.y}, 0.06, {0, 0.15});
  }
}

void bench(Builder& b) {
  const double x = b.x - 0.08;
  const double y = b.y - 0.27;
  b.legs(dark_wood, {-x, -y}, {x, y}, 0.26);
  b.box(wood, {-x, -y}, {x, y}, {0.26, 0.32});
  b.box(dark_wood, {-x, -y - 0.03}, {x, 0.1 - y}, {0.32, 0.6});
}

void chair(Builder& b) {
  b.legs(dark_wood, {-0.23, -0.14}, {0.23, 0.32}, 0.28);
  b.pad(wood, {-0.25, -0.16}, {0.25, 0.34}, 0.06, {0.28, 0.34});
  b.box(dark_wood, {-0.27, -0.24}, {0.27, -0.11}, {0.28, 0.76});
}

void throne(Builder& b) {
  b.pad(stone, {0.06 - b.x, -0.44}, {b.x - 0.06, 0.44}, 0.08, {0, 0.1});
  b.box(red, {-0.2, -0.22}, {0.2, 0.27}, {0.1, 0.42});
  for (const double side : both_sides) {
    b.box(brass, {0.19 * side, -0.24}, {0.31 * side, 0.24}, {0.1, 0.6});
    b.disc(brass, {0.25 * side, 0.25}, 0.085, {0.1, 0.66});
  }
  b.box(brass, {-0.31, -0.33}, {0.31, -0.19}, {0.1, 1.15});
  for (const double x : {-0.28, 0.0, 0.28})
    b.disc(x == 0 ? red : brass, {x, -0.28}, x == 0 ? 0.11 : 0.085, {1.15, x == 0 ? 1.45 : 1.35}).taper = 0.1;
}

// Tables.

/// The top of a table between two corners, on its legs.
void table_top(Builder& b, Material material, PointF from, PointF to) {
  b.legs(dark_wood, {from.x + 0.04, from.y + 0.04}, {to.x - 0.04, to.y - 0.04}, 0.48);
  b.box(material, from, to, {0.48, 0.56});
}

void open_book(Builder& b, PointF at, double half, double height) {
  for (const double side : both_sides) {
    const double edge = at.x + half * side;
    b.shape(linen,
            {{at.x, at.y - half * 0.55},
             {edge, at.y - half * 0.7},
             {edge, at.y + half * 0.6},
             {at.x, at.y + half * 0.75}},
            {height, height + 0.03});
    for (const double row : {-0.25, 0.2})
      b.line(iron, {{at.x + half * 0.25 * side, at.y + half * row},
                    {at.x + half * 0.75 * side, at.y + half * (row - 0.08)}})
          .views = in_plan;
  }
}

void table(Builder& b) {
  const double x = b.x - 0.1;
  const double y = b.y - 0.1;
  table_top(b, wood, {-x, -y}, {x, y});
  const bool across = b.x >= b.y;
  const double breadth = across ? b.y : b.x;
  for (int tile = 0; tile < std::lrint(2 * breadth); ++tile) {
    for (const double joint : {tile + 0.36 - breadth, tile + 0.66 - breadth})
      b.line(wood, across ? Curve{{-x, joint}, {x, joint}} : Curve{{joint, -y}, {joint, y}});
  }
  if (b.x + b.y < 1.5) return;
  for (const double side : both_sides) {
    const PointF at{(b.x - 0.5) * side, (b.y - 0.5) * side};
    b.disc(linen, at, 0.19, {0.56, 0.58});
    b.ring(linen, at, 0.09).views = in_plan;
    b.disc(steel, {at.x - 0.28 * side, at.y - 0.2 * side}, 0.07, {0.56, 0.68});
  }
}

void desk(Builder& b) {
  const double x = b.x - 0.1;
  table_top(b, dark_wood, {-x, 0.1 - b.y}, {x, b.y - 0.16});
  open_book(b, {0, 0.02}, 0.27, 0.56);
  if (b.x < 1) return;
  b.rod(red, {0.24 - x, -0.24}, {0.3 - x, 0.16}, 0.26, {0.56, 0.64});
  b.disc(shadow, {x - 0.32, 0.12}, 0.07, {0.56, 0.64});
  b.shape(linen, {{x - 0.32, 0.12}, {x - 0.28, -0.14}, {x - 0.1, -0.28}, {x - 0.14, -0.06}}, {0.64, 0.66});
}

void counter(Builder& b) {
  const double x = b.x - 0.07;
  b.box(dark_wood, {-x, 0.2 - b.y}, {x, b.y - 0.12}, {0, 0.62});
  b.box(wood, {-x, 0.2 - b.y}, {x, b.y - 0.26}, {0.62, 0.7});
  for (const PointF coin : {PointF{0.2, 0.06}, PointF{0.36, -0.1}})
    b.disc(brass, {coin.x - x, coin.y}, 0.07, {0.7, 0.74});
  if (b.x < 1) return;
  for (const double pan : {0.2, 0.62}) b.disc(brass, {x - pan, -0.04}, 0.13, {0.7, 0.76});
  b.rod(iron, {x - 0.62, -0.04}, {x - 0.2, -0.04}, 0.05, {0.76, 0.9});
}

void lectern(Builder& b) {
  b.box(dark_wood, {-0.08, -0.08}, {0.08, 0.08}, {0, 0.72}).views = in_3d;
  b.shape(dark_wood, {{-0.38, -0.3}, {0.38, -0.3}, {0.34, 0.3}, {-0.34, 0.3}}, {0.72, 0.78});
  open_book(b, {}, 0.28, 0.78);
  b.rod(red, {0, 0.1}, {0, 0.38}, 0.06, {0.8, 0.82});
}

void altar(Builder& b) {
  b.slab(stone, 0.07, {0, 0.12});
  b.box(pale_stone, {0.16 - b.x, 0.13 - b.y}, {b.x - 0.16, b.y - 0.22}, {0.12, 0.62});
  const double half = b.x < 1 ? 0.2 : std::max(0.3, b.x - 0.8);
  b.box(red, {-half, 0.12 - b.y}, {half, b.y - 0.15}, {0.35, 0.64});
  b.star(brass, {0, -0.03}, 0.2, 4, {0.64, 0.85}).taper = 0.2;
  for (const double side : both_sides) {
    if (b.x >= 1) b.candle({(b.x - 0.4) * side, -0.05}, {0.62, 0.85});
  }
}

// What holds other things.

/// A case against the back of the footprint. `fill` puts things on one tile's length of a shelf.
template <class Fill>
void shelving(Builder& b, Material material, Fill fill) {
  const double x = b.x - 0.06;
  const double back = 0.06 - b.y;
  const double front = b.y - 0.24;
  for (const double height : {0.1, 0.55, 1.0}) {
    const std::size_t first = b.parts.size();
    b.box(material, {-x, back}, {x, front}, {height - 0.06, height});
    for (const double bay : b.bays())
      fill(std::max(bay - 0.5, 0.06 - x), std::min(bay + 0.5, x - 0.06), back + 0.1, front, height);
    for (std::size_t i = first; height < 1 && i < b.parts.size(); ++i) b.parts[i].views = in_3d;
  }
  b.box(material, {-x, back}, {x, back + 0.1}, {0, 1.45});
  for (const double side : both_sides)
    b.box(material, {x * side, back}, {(x - 0.06) * side, front}, {0, 1.45}).views = in_3d;
  b.box(material, {-x, back}, {x, front}, {1.45, 1.5}).views = in_3d;
}

void bookshelf(Builder& b) {
  shelving(b, dark_wood, [&](double left, double right, double back, double front, double height) {
    constexpr std::array covers{red, blue, burlap, green, brass, violet, linen};
    const auto count = static_cast<int>(std::lrint((right - left) * 6));
    const double thick = (right - left) / count;
    const int first = b.below(7);
    for (int i = 0; i < count; ++i) {
      const double gap = 0.14 + b.jitter(0.08);
      b.box(covers[(first + i * 3) % covers.size()], {left + i * thick, back},
            {left + (i + 1) * thick, front - gap}, {height, height + 0.42 - gap});
    }
  });
}

void shelves(Builder& b) {
  shelving(b, wood, [&](double left, double right, double back, double front, double height) {
    const double y = (back + front) / 2;
    const double side = b.below(2) == 0 ? -1 : 1;
    const PointF jar{(left + right) / 2 + 0.2 * side, y};
    const double x = (left + right) / 2 - 0.2 * side;
    b.disc(side < 0 ? green : blue, jar, 0.16, {height, height + 0.28}).taper = 0.7;
    b.disc(shadow, jar, 0.06, {height + 0.28, height + 0.29});
    b.box(linen, {x - 0.14, y - 0.17}, {x + 0.14, y + 0.17}, {height, height + 0.2});
    b.line(dark_wood, {{x, y - 0.17}, {x, y + 0.17}});
  });
}

void rack(Builder& b) {
  const double back = 0.08 - b.y;
  const double x = b.x - 0.07;
  b.legs(dark_wood, {-x, back + 0.1}, {x, back + 0.5}, 0.6);
  for (const double y : {0.1, 0.38}) b.box(dark_wood, {-x, back + y}, {x, back + y + 0.12}, {0.52, 0.6});
  for (const double bay : b.bays()) {
    const double spear = bay - 0.22;
    b.line(shadow, {{spear, back}, {spear, back + 0.6}});
    b.shape(
        steel,
        {{spear, back + 0.52}, {spear + 0.1, back + 0.63}, {spear, back + 0.86}, {spear - 0.1, back + 0.63}},
        {0.6, 0.63});
    const double sword = bay + 0.22;
    b.shape(steel,
            {{sword - 0.06, back + 0.2},
             {sword + 0.06, back + 0.2},
             {sword + 0.06, back + 0.7},
             {sword, back + 0.84},
             {sword - 0.06, back + 0.7}},
            {0.6, 0.63});
    b.rod(iron, {sword, back}, {sword, back + 0.2}, 0.06, {0.6, 0.64});
    b.rod(brass, {sword - 0.16, back + 0.22}, {sword + 0.16, back + 0.22}, 0.07, {0.6, 0.66});
    for (const double upright : {spear, sword}) {
      b.rod(wood, {upright, back}, {upright, back + 0.04}, 0.04, {0, 1.2}).views = in_3d;
      FurniturePart& tip = b.rod(steel, {upright, back}, {upright, back + 0.04}, 0.12, {1.2, 1.45});
      tip.views = in_3d;
      tip.taper = 0;
    }
  }
}

void barrel(Builder& b) {
  b.disc(dark_wood, {}, 0.38, {0, 0.66});
  for (const double hoop : {0.12, 0.48}) b.disc(iron, {}, 0.39, {hoop, hoop + 0.06}).views = in_3d;
  b.disc(wood, {}, 0.29, {0.66, 0.67});
  for (const double x : {-0.1, 0.1}) b.line(wood, {{x, -0.27}, {x, 0.27}});
}

void crate(Builder& b) {
  b.slab(wood, 0.12, {0, 0.62});
  b.line(wood, {{-0.27, -0.27}, {0.27, -0.27}, {0.27, 0.27}, {-0.27, 0.27}, {-0.27, -0.27}});
  for (const double side : both_sides) b.line(wood, {{-0.27, 0.27 * side}, {0.27, -0.27 * side}});
}

void sacks(Builder& b) {
  for (const PointF at : {PointF{-0.18, -0.17}, PointF{0.2, -0.1}, PointF{-0.04, 0.19}}) {
    b.oval(burlap, at, {0.23, 0.22}, {0, 0.36}).taper = 0.7;
    b.star(dark_wood, {at.x + b.jitter(0.04), at.y - 0.03}, 0.085, 4, {0.36, 0.46});
  }
}

void urn(Builder& b) {
  b.rod(clay, {-0.4, 0}, {0.4, 0}, 0.12, {0.36, 0.44});
  b.disc(clay, {}, 0.29, {0, 0.46});
  b.disc(clay, {}, 0.18, {0.46, 0.62});
  b.disc(shadow, {}, 0.1, {0.62, 0.63});
}

void cage(Builder& b) {
  const double x = b.x - 0.12;
  const double y = b.y - 0.12;
  b.box(pale_stone, {-x, -y}, {x, y}, {0, 0.04});
  const auto bar = [&](PointF at) {
    b.rod(iron, {at.x - 0.02, at.y}, {at.x + 0.02, at.y}, 0.04, {0, 1.1}).views = in_3d;
  };
  for (int i = 1, count = static_cast<int>(b.x * 8); i < count; ++i) {
    const double at = 2 * x * i / count - x;
    b.rod(iron, {at, -y}, {at, y}, 0.04, {1.1, 1.14}).views = in_3d;
    b.line(iron, {{at, -y}, {at, y}}).views = in_plan | in_pixels;
    for (const double side : both_sides) bar({at, y * side});
  }
  for (const double side : both_sides) {
    for (int i = 0, count = static_cast<int>(b.y * 8); i <= count; ++i)
      bar({x * side, 2 * y * i / count - y});
    b.rod(iron, {x * side, -y}, {x * side, y}, 0.06, {1.1, 1.16});
    b.rod(iron, {-x - 0.04, y * side}, {x + 0.04, y * side}, 0.06, {1.1, 1.16});
  }
  b.box(brass, {-0.09, y - 0.07}, {0.09, y + 0.07}, {0.55, 0.7});
}

// The dead.

void cross(Builder& b, Material material, double size, double height) {
  const double arm = size * 0.5;
  const double half = size * 0.13;
  const double y = -size * 0.45;
  b.shape(material,
          {{-half, y - arm},
           {half, y - arm},
           {half, y - half},
           {arm, y - half},
           {arm, y + half},
           {half, y + half},
           {half, y + size * 1.15},
           {-half, y + size * 1.15},
           {-half, y + half},
           {-arm, y + half},
           {-arm, y - half},
           {-half, y - half}},
          {height, height + 0.02})
      .form = FurniturePart::jagged;
}

void coffin(Builder& b) {
  const double x = std::min(b.x - 0.12, b.y * 0.62);
  const double y = b.y - 0.1;
  b.shape(dark_wood,
          {{-x * 0.55, -y}, {x * 0.55, -y}, {x, -y * 0.45}, {x * 0.55, y}, {-x * 0.55, y}, {-x, -y * 0.45}},
          {0, 0.36});
  cross(b, brass, std::min(x * 1.1, y * 0.7), 0.36);
}

void sarcophagus(Builder& b) {
  const double x = std::min(b.x - 0.09, b.y * 0.7);
  const double y = b.y - 0.09;
  const double size = std::min(x, y * 0.5);
  b.pad(stone, {-x, -y}, {x, y}, x * 0.35, {0, 0.55});
  const double neck = size * 1.1 - y;
  b.shape(pale_stone,
          {{-size * 0.4, neck},
           {size * 0.4, neck},
           {size * 0.68, neck + size * 0.35},
           {size * 0.3, y - size * 0.35},
           {-size * 0.3, y - size * 0.35},
           {-size * 0.68, neck + size * 0.35}},
          {0.55, 0.66});
  for (const double side : both_sides)
    b.line(pale_stone, {{size * 0.55 * side, neck + size * 1.1}, {-size * 0.25 * side, neck + size * 0.45}});
  b.disc(brass, {0, neck - size * 0.33}, size * 0.42, {0.55, 0.72});
}

void tomb(Builder& b) {
  b.slab(stone, 0.08, {0, 0.14});
  b.slab(pale_stone, 0.19, {0.14, 0.5});
  cross(b, stone, std::min(b.x - 0.08, b.y * 0.55), 0.5);
  b.box(stone, {0.14 - b.x, 0.08 - b.y}, {b.x - 0.14, 0.24 - b.y}, {0.14, 0.9});
}

void bones(Builder& b) {
  const double turn = b.jitter(0.5);
  for (const double place : {0.33, 0.62}) {
    const PointF middle = toward(turn + place, 0.22);
    const double lean = turn + place + 0.25 + b.jitter(0.1);
    const std::array ends{toward(lean, 0.17, middle), toward(lean + 0.5, 0.17, middle)};
    for (const PointF end : ends) {
      for (const double side : {0.25, 0.75}) b.disc(linen, toward(lean + side, 0.035, end), 0.045, {0, 0.06});
    }
    b.rod(linen, ends[0], ends[1], 0.065, {0, 0.05});
  }
  const PointF skull = toward(turn, 0.22);
  const double face = turn + 0.2;
  b.rod(linen, skull, toward(face, 0.19, skull), 0.14, {0, 0.1});
  b.disc(linen, skull, 0.135, {0, 0.2}).taper = 0.8;
  for (const double side : both_sides)
    b.disc(shadow, toward(face + 0.17 * side, 0.065, skull), 0.034, {0.2, 0.21});
}

// Fire.

void brazier(Builder& b) {
  for (const double share : {0.125, 0.375})
    b.rod(iron, toward(share, 0.46), toward(share + 0.5, 0.46), 0.1, {0, 0.08});
  b.disc(iron, {}, 0.08, {0, 0.45}).views = in_3d;
  b.disc(brass, {}, 0.34, {0.45, 0.58});
  b.disc(shadow, {}, 0.27, {0.58, 0.59});
  b.fire({}, 0.27, 0.59);
}

void campfire(Builder& b) {
  for (int i = 0; i < 9; ++i) b.lump(stone, toward(i / 9.0, 0.37), 0.085, {0, 0.12}).taper = 0.7;
  for (const double share : {0.1, 0.4})
    b.rod(dark_wood, toward(share, 0.27), toward(share + 0.5, 0.27), 0.1, {0, 0.1});
  b.disc(shadow, {}, 0.2, {0, 0.02}).views = in_plan;
  b.fire({}, 0.22, 0.1);
}

void candles(Builder& b) {
  b.disc(brass, {}, 0.36, {0, 0.03});
  const double turn = b.jitter(0.5);
  for (int i = 0; i < 3; ++i) b.candle(toward(turn + i / 3.0, 0.2 + b.jitter(0.05)), {0, 0.2 + 0.08 * i});
  // From above, candles are only dots. The plan shows them from the front.
  for (FurniturePart& part : b.parts) part.views &= ~in_plan;
  b.box(brass, {-0.32, 0.22}, {0.32, 0.3}, {0, 0}).views = in_plan;
  for (const double x : {-0.2, 0.0, 0.2}) {
    const double top = x == 0 ? -0.12 : 0;
    b.box(linen, {x - 0.05, top}, {x + 0.05, 0.22}, {0, 0}).views = in_plan;
    b.shape(flame, {{x, top - 0.22}, {x + 0.05, top - 0.1}, {x, top - 0.04}, {x - 0.05, top - 0.1}}, {0, 0})
        .views = in_plan;
  }
}

void cauldron(Builder& b) {
  b.rod(iron, {-0.44, 0}, {0.44, 0}, 0.14, {0.36, 0.42});
  b.disc(iron, {}, 0.36, {0, 0.5});
  b.disc(leaf, {}, 0.27, {0.5, 0.51});
  b.disc(linen, {-0.08, -0.06}, 0.075, {0.51, 0.55});
  b.disc(linen, {0.11, 0.08}, 0.05, {0.51, 0.54});
}

void hearth(Builder& b) {
  const double x = b.x - 0.07;
  const double back = 0.06 - b.y;
  const double jamb = b.x < 1 ? 0.16 : 0.3;
  b.pad(pale_stone, {-x, back}, {x, b.y - 0.08}, 0.08, {0, 0.06});
  b.box(shadow, {jamb - x, back + 0.14}, {x - jamb, b.y - 0.24}, {0.06, 0.07});
  b.rod(dark_wood, {jamb + 0.08 - x, 0.06}, {x - jamb - 0.08, -0.08}, 0.12, {0.07, 0.18});
  b.fire({0, -0.02}, 0.27, 0.12);
  for (const double side : both_sides)
    b.box(stone, {x * side, back}, {(x - jamb) * side, b.y - 0.22}, {0, 0.85});
  b.box(stone, {-x, back}, {x, back + 0.16}, {0, 1.6});
  b.box(stone, {-x, back}, {x, b.y - 0.2}, {0.85, 1.02}).views = in_3d;
}

void forge(Builder& b) {
  const double left = 0.07 - b.x;
  const double right = b.x - (b.x < 1 ? 0.07 : 0.66);
  b.pad(stone, {left, 0.07 - b.y}, {right, b.y - 0.08}, 0.1, {0, 0.5});
  b.box(shadow, {left + 0.13, 0.24 - b.y}, {right - 0.13, b.y - 0.21}, {0.5, 0.51});
  for (int i = 0, count = static_cast<int>((right - left) * 2.5); i < count; ++i)
    b.fire({left + 0.1 + (right - left - 0.2) * (i + 0.5) / count, i % 2 == 0 ? 0.07 : -0.03}, 0.2, 0.51);
  b.box(iron, {left + 0.2, 0.07 - b.y}, {right - 0.2, 0.22 - b.y}, {0.5, 1.7});
  if (b.x < 1) return;
  // The bellows.
  b.shape(clay,
          {{right, -0.04},
           {right + 0.34, -0.28},
           {right + 0.5, -0.16},
           {right + 0.5, 0.16},
           {right + 0.34, 0.28},
           {right, 0.04}},
          {0.2, 0.42});
  b.rod(dark_wood, {right + 0.2, 0}, {right + 0.6, 0}, 0.08, {0.42, 0.47});
}

// Work and war.

void anvil(Builder& b) {
  b.disc(wood, {}, 0.33, {0, 0.28});
  b.box(iron, {-0.18, -0.09}, {0.1, 0.09}, {0.28, 0.42}).views = in_3d;
  b.shape(iron, {{-0.4, -0.16}, {0.1, -0.16}, {0.45, 0}, {0.1, 0.16}, {-0.4, 0.16}}, {0.42, 0.55});
  b.box(steel, {-0.33, -0.08}, {0.06, 0.08}, {0.55, 0.56});
}

/// A standing figure with a sword and a shield.
void figure(Builder& b, Material material, double foot) {
  for (const double side : both_sides)
    b.box(material, {0.03 * side, -0.1}, {0.16 * side, 0.04}, {foot, foot + 0.5}).views = in_3d;
  b.shape(material, {{0.2, 0}, {0.3, 0}, {0.3, 0.33}, {0.25, 0.44}, {0.2, 0.33}}, {foot + 0.55, foot + 0.6});
  b.oval(material, {0, -0.05}, {0.22, 0.16}, {foot + 0.5, foot + 0.9});
  for (const double side : both_sides)
    b.disc(material, {0.23 * side, -0.05}, 0.115, {foot + 0.6, foot + 0.92});
  b.rod(material == steel ? red : material, {-0.38, 0.08}, {-0.08, 0.24}, 0.1, {foot + 0.3, foot + 0.8});
  b.disc(material, {0, -0.03}, 0.13, {foot + 0.92, foot + 1.16}).taper = 0.75;
}

void armour(Builder& b) {
  b.disc(dark_wood, {}, 0.4, {0, 0.08});
  figure(b, steel, 0.08);
  // From above, its shield says more than the figure does.
  for (std::size_t i = 1; i < b.parts.size(); ++i) b.parts[i].views &= ~in_plan;
  b.shape(
       steel,
       {{-0.21, -0.23}, {0.21, -0.23}, {0.21, 0.04}, {0.13, 0.19}, {0, 0.29}, {-0.13, 0.19}, {-0.21, 0.04}},
       {0, 0})
      .views = in_plan;
  b.shape(blue, {{0, -0.23}, {0.21, -0.23}, {0.21, 0.04}, {0.13, 0.19}, {0, 0.29}}, {0, 0}).views = in_plan;
}

void statue(Builder& b) {
  b.disc(stone, {}, 0.43, {0, 0.3});
  // From above a figure is only a blot, so the plan shows its outline from the front.
  b.disc(iron, {0, -0.23}, 0.075, {0.3, 0.3}).views = in_plan;
  b.shape(iron, {{-0.1, -0.12}, {0.1, -0.12}, {0.14, -0.06}, {0.06, 0.2}, {-0.06, 0.2}, {-0.14, -0.06}},
          {0.3, 0.3})
      .views = in_plan;
  b.box(iron, {-0.16, 0.21}, {0.16, 0.27}, {0.3, 0.3}).views = in_plan;
  const std::size_t first = b.parts.size();
  figure(b, pale_stone, 0.3);
  for (std::size_t i = first; i < b.parts.size(); ++i) b.parts[i].views &= ~in_plan;
}

void dummy(Builder& b) {
  b.rod(dark_wood, {0, -0.32}, {0, 0.32}, 0.11, {0, 0.08});
  b.box(dark_wood, {-0.04, -0.04}, {0.04, 0.04}, {0, 0.5}).views = in_3d;
  b.rod(wood, {-0.42, 0}, {0.42, 0}, 0.1, {0.8, 0.88});
  b.oval(hay, {}, {0.25, 0.19}, {0.45, 0.95});
  b.disc(burlap, {}, 0.12, {0.95, 1.18});
  b.rod(red, {-0.36, 0.08}, {-0.16, 0.3}, 0.09, {0.6, 0.95});
}

void chains(Builder& b) {
  b.box(iron, {-0.32, -0.46}, {0.32, -0.36}, {0, 0.9});
  for (const double side : both_sides) {
    const double sway = b.jitter(0.03);
    for (int link = 0; link < 3; ++link)
      b.oval(steel, {0.2 * side + sway * link, -0.3 + 0.14 * link}, {0.05, 0.085}, {0, 0.04});
    const PointF cuff{0.2 * side + sway * 3, 0.17};
    b.disc(steel, cuff, 0.13, {0, 0.06});
    b.disc(shadow, cuff, 0.06, {0.06, 0.065});
  }
}

// Stonework.

void pillar(Builder& b) {
  b.disc(stone, {}, 0.38, {0, 0.16}).views = in_3d;
  b.disc(stone, {}, 0.32, {0.16, 9});
}

void column(Builder& b) {
  b.box(stone, {-0.39, -0.39}, {0.39, 0.39}, {0, 0.18});
  b.disc(pale_stone, {}, 0.3, {0.18, 9});
  b.ring(pale_stone, {}, 0.17);
}

void fountain(Builder& b) {
  Curve basin;
  for (int i = 0; i < 8; ++i) basin.push_back(toward((i + 0.5) / 8, 0.48));
  b.shape(pale_stone, basin, {0, 0.26});
  b.disc(water, {}, 0.35, {0.26, 0.27});
  for (int i = 0; i < 8; ++i) b.line(linen, {toward(i / 8.0, 0.19), toward(i / 8.0, 0.28)});
  b.disc(pale_stone, {}, 0.13, {0.27, 0.6});
  b.disc(water, {}, 0.06, {0.6, 0.95}).taper = 0.2;
}

void well(Builder& b) {
  b.disc(stone, {}, 0.42, {0, 0.4});
  for (int i = 0; i < 10; ++i) b.line(stone, {toward(i / 10.0, 0.27), toward(i / 10.0, 0.42)});
  b.disc(shadow, {}, 0.27, {0.4, 0.41});
  b.disc(blue, {}, 0.19, {0.41, 0.42}).views = in_pixels | in_3d;
  for (const double side : both_sides)
    b.box(dark_wood, {0.31 * side, -0.08}, {0.44 * side, 0.08}, {0.4, 0.95});
  b.rod(wood, {-0.38, 0}, {0.38, 0}, 0.08, {0.82, 0.9});
}

void rubble(Builder& b) {
  const double turn = b.jitter(0.5);
  for (int i = 0; i < 5; ++i) {
    const double size = i == 0 ? 0.19 : 0.1 + b.jitter(0.035);
    b.lump(i % 2 == 0 ? stone : pale_stone, toward(turn + i / 5.0 + b.jitter(0.04), 0.4 - size), size,
           {0, size})
        .taper = 0.6;
  }
}

void obstacle(Builder& b) {
  b.pad(pale_stone, {0.08 - b.x, 0.08 - b.y}, {b.x - 0.08, b.y - 0.08}, 0.1, {0, 0.7});
}

// What grows.

void toadstool(Builder& b, Material cap, PointF at, double radius) {
  const double height = radius * 2.2;
  b.disc(linen, at, radius * 0.35, {0, height}).views = in_3d;
  b.disc(cap, at, radius, {height, height + radius * 0.5}).taper = 0.8;
  const double turn = b.jitter(0.5);
  for (int i = 0, spots = radius > 0.2 ? 4 : 1; i < spots; ++i)
    b.disc(linen, toward(turn + i / 4.0, radius * (spots > 1 ? 0.5 : 0.2), at), 0.05 + 0.02 * (i % 2),
           {height, height + radius * 0.52});
}

void mushroom(Builder& b) {
  const Material cap = b.below(3) == 0 ? violet : red;
  const double side = b.below(2) == 0 ? -1 : 1;
  toadstool(b, cap, {-0.1 * side, -0.1}, 0.32);
  toadstool(b, cap, {0.26 * side, 0.25}, 0.17);
  toadstool(b, clay, {-0.2 * side, 0.32}, 0.11);
}

void tree(Builder& b) {
  b.disc(dark_wood, {}, 0.09, {0, 1}).views = in_pixels | in_3d;
  b.cloud(green, {}, 0.47, 9, {0.9, 1.3}).taper = 0.85;
  b.cloud(leaf, {-0.03, -0.04}, 0.28, 6, {1.3, 1.55}).taper = 0.6;
}

void stalagmite(Builder& b) {
  const double side = b.below(2) == 0 ? -1 : 1;
  b.lump(stone, {-0.07 * side, -0.05}, 0.37, {0, 0.4}).taper = 0.62;
  b.lump(stone, {-0.07 * side, -0.05}, 0.22, {0.4, 0.8}).taper = 0.5;
  b.lump(pale_stone, {-0.07 * side, -0.05}, 0.1, {0.8, 1.3}).taper = 0;
  b.lump(stone, {0.27 * side, 0.26}, 0.17, {0, 0.3}).taper = 0.4;
  b.lump(pale_stone, {0.27 * side, 0.26}, 0.06, {0.3, 0.5}).taper = 0;
}

void crystal(Builder& b) {
  const double turn = b.jitter(0.5);
  for (int i = 0; i < 5; ++i) {
    const double share = turn + i * 0.4 + b.jitter(0.03);
    const double length = i % 2 == 0 ? 0.45 : 0.34;
    b.shape(gem,
            {toward(share + 0.3, 0.06), toward(share + 0.055, length * 0.72), toward(share, length),
             toward(share - 0.055, length * 0.72), toward(share - 0.3, 0.06)},
            {0, 0.3 + 0.08 * i})
        .taper = 0.6;
    b.line(linen, {{}, toward(share, length * 0.7)}).views = in_plan;
  }
  b.lump(gem, {}, 0.14, {0, 1}).taper = 0.2;
}

// What lies on the floor.

void rug(Builder& b) {
  b.slab(red, 0.1, {0, 0.01});
  const double x = b.x - 0.22;
  const double y = b.y - 0.22;
  b.line(brass, {{-x, -y}, {x, -y}, {x, y}, {-x, y}, {-x, -y}});
  for (const double bay : b.bays()) {
    for (int row = 0; row < std::lrint(2 * b.y); ++row) {
      const double at = row + 0.5 - b.y;
      b.line(brass,
             {{bay, at - 0.14}, {bay + 0.14, at}, {bay, at + 0.14}, {bay - 0.14, at}, {bay, at - 0.14}});
    }
  }
  // The fringes are on the shorter sides.
  const bool wide = b.x >= b.y;
  const PointF half = wide ? PointF{b.x, b.y} : PointF{b.y, b.x};
  for (int i = 1; i < std::lrint(half.y * 16); ++i) {
    for (const double side : both_sides) {
      const PointF from{(half.x - 0.1) * side, i / 8.0 - half.y};
      const double end = (half.x - 0.02) * side;
      b.line(burlap, wide ? Curve{from, {end, from.y}} : Curve{{from.y, from.x}, {from.y, end}}).views =
          in_plan;
    }
  }
}

void bridge(Builder& b) {
  const double y = b.y - 0.1;
  b.box(wood, {-b.x, -y}, {b.x, y}, {0, 0.06});
  for (int i = 0; i < std::lrint(b.x * 8); ++i)
    b.line(wood, {{i / 4.0 - b.x + 0.1, -y}, {i / 4.0 - b.x + 0.1, y}});
  for (const double side : both_sides)
    b.rod(dark_wood, {-b.x, (y - 0.04) * side}, {b.x, (y - 0.04) * side}, 0.11, {0, 0.16});
}

void circle(Builder& b) {
  for (const double radius : {0.46, 0.37}) b.ring(violet, {}, radius);
  Curve star;
  for (int i = 0; i <= 5; ++i) star.push_back(toward(0.5 + 0.4 * (i % 5), 0.37));
  b.line(violet, star);
  for (int i = 0; i < 15; ++i) {
    const double share = (i + 0.5) / 15;
    const double lean = 0.008 * (i % 3 - 1);
    b.line(violet, {toward(share - 0.01, 0.395), toward(share + lean, 0.435),
                    toward(share + 0.01, 0.4 + 0.03 * (i % 2))})
        .views = in_plan;
  }
}

void cobweb(Builder& b) {
  static constexpr PointF hub{0, -0.47};
  constexpr std::array<PointF, 6> ends{
      {{-0.47, -0.4}, {-0.47, -0.03}, {-0.2, 0.25}, {0.2, 0.25}, {0.47, -0.03}, {0.47, -0.4}}};
  const auto along = [&](PointF end, double share) {
    return PointF{end.x * share, hub.y + (end.y - hub.y) * share};
  };
  for (const PointF end : ends) b.line(pale_stone, {hub, end}).views = in_plan | in_3d;
  for (const PointF end : {ends[1], PointF{0, 0.25}, ends[4]})
    b.line(pale_stone, {hub, end}).views = in_pixels;
  for (const double share : {0.45, 0.85}) {
    Curve thread{along(ends[0], share)};
    for (std::size_t i = 1; i < ends.size(); ++i) {
      thread.push_back(
          along({(ends[i - 1].x + ends[i].x) / 2, (ends[i - 1].y + ends[i].y) / 2}, share * 0.86));
      thread.push_back(along(ends[i], share));
    }
    b.line(pale_stone, thread);
  }
}

void gold(Builder& b) {
  b.cloud(brass, {}, 0.34, 8, {0, 0.18}).taper = 0.55;
  const double turn = b.jitter(0.5);
  for (int i = 0; i < 7; ++i) {
    const bool on_top = i % 2 == 0;
    b.disc(on_top ? flame : brass, toward(turn + i * 0.38, on_top ? 0.04 + 0.025 * i : 0.37), 0.06,
           {0, on_top ? 0.2 : 0.03});
  }
}

void straw(Builder& b) {
  b.star(hay, {}, 0.42, 11, {0, 0.06}).taper = 0.7;
  for (int i = 0; i < 6; ++i) {
    const PointF at = toward(i * 0.38, 0.06 + 0.035 * i);
    const double lean = b.jitter(0.5);
    b.line(hay, {toward(lean, 0.15, at), toward(lean + 0.5, 0.15, at)});
  }
}

}  // namespace
}  // namespace drawings

const FurnitureDrawing* find_drawing(std::string_view kind) {
  using namespace drawings;
  using enum FurnitureDrawing::Growth;
  // In the order of the alphabet.
  static constexpr auto all = std::to_array<FurnitureDrawing>({
      {"altar", fitted, altar},
      {"anvil", scaled, anvil},
      {"armour", scaled, armour},
      {"barrel", repeated, barrel},
      {"bed", fitted, bed},
      {"bedroll", fitted, bedroll},
      {"bench", fitted, bench},
      {"bones", repeated, bones},
      {"bookshelf", fitted, bookshelf},
      {"brazier", scaled, brazier},
      {"bridge", fitted, bridge},
      {"cage", fitted, cage},
      {"campfire", scaled, campfire},
      {"candles", repeated, candles},
      {"cauldron", scaled, cauldron},
      {"chains", repeated, chains},
      {"chair", repeated, chair},
      {"circle", scaled, circle},
      {"cobweb", repeated, cobweb},
      {"coffin", fitted, coffin},
      {"column", scaled, column},
      {"counter", fitted, counter},
      {"crate", repeated, crate},
      {"crystal", scaled, crystal},
      {"desk", fitted, desk},
      {"dummy", scaled, dummy},
      {"forge", fitted, forge},
      {"fountain", scaled, fountain},
      {"gold", scaled, gold},
      {"hearth", fitted, hearth},
      {"lectern", scaled, lectern},
      {"mushroom", scaled, mushroom},
      {"obstacle", fitted, obstacle},
      {"pillar", scaled, pillar},
      {"rack", fitted, rack},
      {"rubble", repeated, rubble},
      {"rug", fitted, rug},
      {"sacks", repeated, sacks},
      {"sarcophagus", fitted, sarcophagus},
      {"shelves", fitted, shelves},
      {"stalagmite", scaled, stalagmite},
      {"statue", scaled, statue},
      {"straw", repeated, straw},
      {"table", fitted, table},
      {"throne", scaled, throne},
      {"tomb", fitted, tomb},
      {"tree", scaled, tree},
      {"urn", repeated, urn},
      {"well", scaled, well},
  });
  static_assert(std::ranges::is_sorted(all, {}, &FurnitureDrawing::kind));
  const auto found = std::ranges::lower_bound(all, kind, {}, &FurnitureDrawing::kind);
  return found != all.end() && found->kind == kind ? &*found : nullptr;
}

}  // namespace warren
