// A map's objects, and the tiles that they lie on.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/drawn_map.hpp"
#include "core/geometry/shape.hpp"
#include "core/templates/painting_limits.hpp"

namespace warren::rooms {
namespace {

constexpr std::size_t most_corners = 1000;

const ObjectTemplate& template_of(const tiled::Element& object, const Path& folder, DrawnMap& map) {
  const std::string source = object.text("template");
  const auto [known, fresh] = map.templates.try_emplace(source);
  if (source.empty() || !fresh) return known->second;
  try {
    const Path file = path_in(folder, source);
    const tiled::ElementPtr root = tiled::parse_either(read_file(file));
    const tiled::ElementPtr tileset = root->only_child("tileset");
    known->second = {root->only_child("object"),
                     tileset ? drawn_tileset(tileset, file.parent_path()) : DrawnTileset{}};
  } catch (const Error&) {
    // The object still has a place, and perhaps a name.
    map.note(fmt::format("The object template {} cannot be read.", in_quotes(source)));
  }
  return known->second;
}

/// How far a tile object's top left lies from its origin, in parts of its size.
Place tile_anchor(const DrawnTileset* tileset) {
  const std::string way =
      tileset != nullptr && tileset->element ? tileset->element->text("objectalignment") : "";
  if (way.empty() || way == "unspecified") return {0, -1};
  const double across = way.ends_with("left") ? 0 : way.ends_with("right") ? -1 : -0.5;
  return {across, way.starts_with("top") ? 0 : way.starts_with("bottom") ? -1 : -0.5};
}

std::vector<Place> ellipse_in(Place size) {
  constexpr int corners = 32;
  std::vector<Place> outline;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / corners;
    outline.push_back({size.x * (1 + std::cos(angle)) / 2, size.y * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

/// In pixels from the object's origin.
std::vector<Place> outline_of(const tiled::Figure& figure, Place size, Place anchor) {
  if (figure.corners.size() > most_corners)
    fail("an object in it has more than {} corners, which is the limit", most_corners);
  if (!figure.corners.empty())
    return transformed(figure.corners, [](auto at) { return Place{at.first, at.second}; });
  if (figure.kind == "point" || (size.x == 0 && size.y == 0)) return {Place{}};
  if (figure.kind == "ellipse") return ellipse_in(size);
  const Place from{anchor.x * size.x, anchor.y * size.y};
  return {from, {from.x + size.x, from.y}, {from.x + size.x, from.y + size.y}, {from.x, from.y + size.y}};
}

double within_reach(double tiles) {
  return std::isfinite(tiles) ? std::clamp<double>(tiles, -limits::coordinate, limits::coordinate) : 0;
}

int tile_at(double place) {
  return static_cast<int>(std::floor(place));
}

std::pair<Place, Place> bounds_of(const DrawnObject& object) {
  const auto [left, right] = std::ranges::minmax(object.corners, {}, &Place::x);
  const auto [top, bottom] = std::ranges::minmax(object.corners, {}, &Place::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

/// The first tile and the count of tiles whose middles lie between two places, or else the tile midway.
std::pair<int, int> tiles_between(double from, double to) {
  const int first = static_cast<int>(std::ceil(from - 0.51));
  const int count = tile_at(to - 0.49) - first + 1;
  return count > 0 && to - from > 0.6 ? std::pair(first, count) : std::pair(tile_at((from + to) / 2), 1);
}

void mark_line(Place from, Place to, Grid& tiles) {
  const int steps =
      static_cast<int>(std::min(2 * std::hypot(to.x - from.x, to.y - from.y), 4.0 * limits::painting_side)) +
      1;
  for (int step = 0; step < steps; ++step) {
    const double part = (step + 0.5) / steps;
    const Point at{tile_at(std::lerp(from.x, to.x, part)), tile_at(std::lerp(from.y, to.y, part))};
    // A line on the map's right or lower edge belongs to the last tile.
    if (inflated(tiles.box(), 1).contains(at)) tiles.set(clamped(at, tiles.box()), 1);
  }
}

void mark_inside(const std::vector<Place>& corners, Rect within, Grid& tiles) {
  for (int y = within.y; y < within.bottom(); ++y) {
    std::vector<double> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Place a = corners[i];
      const Place b = corners[(i + 1) % corners.size()];
      if ((a.y <= y + 0.5) != (b.y <= y + 0.5))
        crossings.push_back(std::lerp(a.x, b.x, (y + 0.5 - a.y) / (b.y - a.y)));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const auto [x, count] = tiles_between(crossings[i], crossings[i + 1]);
      tiles.fill(intersection({x, y, count, 1}, within), 1);
    }
  }
}

}  // namespace

DrawnObject drawn_object(const tiled::Element& object, Place shift, const Path& folder, DrawnMap& map) {
  const ObjectTemplate& base = template_of(object, folder, map);
  const auto holder = [&](const std::string& name) -> const tiled::Element& {
    return base.object && !object.find(name) ? *base.object : object;
  };
  DrawnObject made{.name = holder("name").text("name"), .kind = class_of(object)};
  if (made.kind.empty() && base.object) made.kind = class_of(*base.object);

  const auto cell = static_cast<std::uint32_t>(parse_whole(holder("gid").text("gid")).value_or(0));
  const DrawnTileset* tileset = object.find("gid") ? map.tileset_of(cell) : &base.tileset;
  made.pictured = cell != 0;
  if (made.pictured && tileset != nullptr) {
    if (const auto tile = tileset->tiles.find(static_cast<int>(tile_number(cell) - tileset->first));
        tile != tileset->tiles.end()) {
      if (made.kind.empty()) made.kind = tile->second.kind;
      made.properties = tile->second.properties;
    }
  }
  if (base.object) append_all(made.properties, base.object->properties());
  append_all(made.properties, object.properties());
  tiled::ElementPtr words = object.only_child("text");
  if (!words && base.object) words = base.object->only_child("text");
  if (words) made.text = words->text("text");

  tiled::Figure figure = object.figure();
  if (figure.kind.empty() && base.object) figure = base.object->figure();
  Place size{holder("width").number("width"), holder("height").number("height")};
  if (made.pictured && size.x == 0) size = {1.0 * map.tile.x, 1.0 * map.tile.y};
  made.corners = outline_of(figure, size, made.pictured ? tile_anchor(tileset) : Place{});
  if (made.corners.size() > 1)
    made.form = figure.kind == "polyline" ? DrawnObject::Form::line : DrawnObject::Form::area;
  const double angle = holder("rotation").number("rotation") * std::numbers::pi / 180;
  const Place origin{object.number("x") + shift.x, object.number("y") + shift.y};
  for (Place& at : made.corners) {
    at = {within_reach((origin.x + at.x * std::cos(angle) - at.y * std::sin(angle)) / map.tile.x),
          within_reach((origin.y + at.x * std::sin(angle) + at.y * std::cos(angle)) / map.tile.y)};
  }
  return made;
}

Place middle_of(const DrawnObject& object) {
  const auto [from, to] = bounds_of(object);
  return {(from.x + to.x) / 2, (from.y + to.y) / 2};
}

Rect tiles_of(const DrawnObject& object) {
  const auto [from, to] = bounds_of(object);
  const auto [x, w] = tiles_between(from.x, to.x);
  const auto [y, h] = tiles_between(from.y, to.y);
  return {x, y, w, h};
}

void mark_tiles(const DrawnObject& object, Grid& tiles) {
  const Rect box = tiles_of(object);
  if (object.form == DrawnObject::Form::line) {
    for (std::size_t i = 1; i < object.corners.size(); ++i)
      mark_line(object.corners[i - 1], object.corners[i], tiles);
  } else if (box.w == 1 || box.h == 1) {
    tiles.fill(intersection(box, tiles.box()), 1);
  } else {
    mark_inside(object.corners, intersection(box, tiles.box()), tiles);
  }
}

}  // namespace warren::rooms
