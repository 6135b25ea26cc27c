#include "core/looks/furniture_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace warren {

PointF toward(double share, double distance, PointF centre) {
  const double angle = 2 * std::numbers::pi * share;
  return {centre.x - distance * std::sin(angle), centre.y + distance * std::cos(angle)};
}

FurniturePart& FurnitureBuilder::shape(Material material, Curve corners, Heights heights) {
  double turning = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const PointF next = corners[(i + 1) % corners.size()];
    turning += corners[i].x * next.y - next.x * corners[i].y;
  }
  if (turning < 0) std::ranges::reverse(corners);
  parts.push_back({FurniturePart::convex, material, std::move(corners), heights.bottom, heights.top});
  return parts.back();
}

FurniturePart& FurnitureBuilder::box(Material material, PointF from, PointF to, Heights heights) {
  return shape(material, {from, {to.x, from.y}, to, {from.x, to.y}}, heights);
}

FurniturePart& FurnitureBuilder::slab(Material material, double margin, Heights heights) {
  return box(material, {margin - x, margin - y}, {x - margin, y - margin}, heights);
}

FurniturePart& FurnitureBuilder::pad(Material material, PointF from, PointF to, double cut, Heights heights) {
  return shape(material,
               {{from.x + cut, from.y},
                {to.x - cut, from.y},
                {to.x, from.y + cut},
                {to.x, to.y - cut},
                {to.x - cut, to.y},
                {from.x + cut, to.y},
                {from.x, to.y - cut},
                {from.x, from.y + cut}},
               heights);
}

FurniturePart& FurnitureBuilder::oval(Material material, PointF centre, PointF radii, Heights heights) {
  const double radius = std::max(radii.x, radii.y);
  const int count = radius > 0.25 ? 36 : radius > 0.08 ? 24 : 12;
  Curve corners;
  for (int i = 0; i < count; ++i) {
    const PointF out = toward(1.0 * i / count, 1);
    corners.push_back({centre.x + out.x * radii.x, centre.y + out.y * radii.y});
  }
  return shape(material, std::move(corners), heights);
}

FurniturePart& FurnitureBuilder::disc(Material material, PointF centre, double radius, Heights heights) {
  return oval(material, centre, {radius, radius}, heights);
}

FurniturePart& FurnitureBuilder::rod(Material material, PointF from, PointF to, double width,
                                     Heights heights) {
  const double share = width / 2 / std::hypot(to.x - from.x, to.y - from.y);
  const PointF aside{(to.y - from.y) * share, (from.x - to.x) * share};
  return shape(material,
               {{from.x + aside.x, from.y + aside.y},
                {to.x + aside.x, to.y + aside.y},
                {to.x - aside.x, to.y - aside.y},
                {from.x - aside.x, from.y - aside.y}},
               heights);
}

FurniturePart& FurnitureBuilder::lump(Material material, PointF centre, double radius, Heights heights) {
  const int count = radius > 0.2 ? 7 : 5;
  const double first = jitter(0.5);
  Curve corners;
  for (int i = 0; i < count; ++i)
    corners.push_back(toward(first + (i + jitter(0.25)) / count, radius, centre));
  return shape(material, std::move(corners), heights);
}

FurniturePart& FurnitureBuilder::star(Material material, PointF centre, double radius, int tips,
                                      Heights heights) {
  Curve corners;
  for (int i = 0; i < 2 * tips; ++i)
    corners.push_back(toward(0.5 * i / tips, i % 2 == 0 ? radius : radius * (tips > 5 ? 0.55 : 0.4), centre));
  shape(material, std::move(corners), heights).form = FurniturePart::jagged;
  return parts.back();
}

FurniturePart& FurnitureBuilder::cloud(Material material, PointF centre, double radius, int lobes,
                                       Heights heights) {
  const double first = jitter(0.5);
  Curve corners;
  for (int lobe = 0; lobe < lobes; ++lobe) {
    const double bulge = 0.16 + jitter(0.04);
    for (const double share : {0.0, 0.15, 0.37, 0.63, 0.85}) {
      const double reach = radius * (0.8 + bulge * std::sin(share * std::numbers::pi));
      corners.push_back(toward(first + (lobe + share) / lobes, reach, centre));
    }
  }
  shape(material, std::move(corners), heights).form = FurniturePart::jagged;
  return parts.back();
}

FurniturePart& FurnitureBuilder::line(Material material, Curve points) {
  const double height = parts.empty() ? 0 : parts.back().top;
  parts.push_back({FurniturePart::stroke, material, std::move(points), height, height});
  return parts.back();
}

FurniturePart& FurnitureBuilder::ring(Material material, PointF centre, double radius) {
  const int count = radius > 0.15 ? 36 : 12;
  Curve points;
  for (int i = 0; i <= count; ++i) points.push_back(toward(1.0 * (i % count) / count, radius, centre));
  return line(material, std::move(points));
}

void FurnitureBuilder::legs(Material material, PointF from, PointF to, double top) {
  constexpr double side = 0.08;
  for (const double left : {from.x, to.x - side}) {
    for (const double back : {from.y, to.y - side})
      box(material, {left, back}, {left + side, back + side}, {0, top}).views = in_3d;
  }
}

void FurnitureBuilder::fire(PointF centre, double radius, double bottom) {
  star(Material::ember, centre, radius, 7, {bottom, bottom + radius}).taper = 0.35;
  disc(Material::flame, centre, radius * 0.36, {bottom, bottom + 2 * radius}).taper = 0;
}

void FurnitureBuilder::candle(PointF at, Heights heights) {
  disc(Material::linen, at, 0.085, heights).taper = 0.7;
  disc(Material::ember, at, 0.045, {heights.top, heights.top + 0.12}).taper = 0;
}

std::vector<double> FurnitureBuilder::bays() const {
  std::vector<double> middles(std::lrint(2 * x));
  for (int i = 0; i < std::ssize(middles); ++i) middles[i] = i + 0.5 - x;
  return middles;
}

}  // namespace warren
