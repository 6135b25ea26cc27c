#include "core/formats/tiled/old_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"

namespace warren::tiled {
namespace {

std::optional<int> whole_in(std::string_view text) {
  const auto number = parse_whole(text);
  return number && std::abs(*number) <= limits::id ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<Point> point_in(const std::string& text) {
  const auto comma = text.find(',');
  const auto x = whole_in(text.substr(0, comma));
  const auto y = comma == std::string::npos ? std::nullopt : whole_in(text.substr(comma + 1));
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

bool is_original(const Element& element) {
  return whole_in(element.property(record::own_id).value_or("")) == element.whole("id");
}

}  // namespace

OldMap::OldMap(const Element& map) {
  for (const ElementPtr& layer : map.layers()) {
    const auto name = layer->property(record::layer);
    if (!name || own.contains(*name) || !is_original(*layer)) {
      foreign.push_back(layer);
      continue;
    }
    OwnLayer& found = own[*name];
    found.element = layer;
    for (const ElementPtr& object : layer->children("object")) {
      const auto id = whole_in(object->property("id").value_or(""));
      if (!id || !is_original(*object) || !found.objects.emplace(*id, object).second)
        found.added.push_back(object);
    }
  }
}

bool OldMap::has_designers_work() const {
  return !foreign.empty() ||
         std::ranges::any_of(own, [](const auto& entry) { return !entry.second.added.empty(); });
}

std::optional<std::vector<std::uint32_t>> gids_of(const Element& layer) {
  const Point size = layer.pair("width", "height");
  if (!Rect{1, 1, 2 * limits::side, 2 * limits::side}.contains(size)) return std::nullopt;
  return decode(layer.tiles(), static_cast<std::size_t>(size.x) * size.y);
}

void write_tiles(Element& layer, Rect box, const GidAt& gid_at) {
  std::vector<std::uint32_t> gids;
  for_each_tile(box, [&](Point p) { gids.push_back(gid_at(p)); });
  layer.set_pair("width", "height", {box.w, box.h});
  layer.set_tiles(encode(std::move(gids), layer.tiles()), box.w);
}

void move_tiles(Element& layer, Rect from, Rect to) {
  const auto gids = gids_of(layer);
  if (!gids) fail("the tiles of its layer {} cannot be read", in_quotes(layer.text("name")));
  write_tiles(layer, to, [&](Point p) {
    return from.contains(p) ? (*gids)[(p.y - from.y) * from.w + p.x - from.x] : 0;
  });
}

Point tile_under(const Element& object, Point tile) {
  return {floor_div(object.whole("x"), tile.x), floor_div(object.whole("y"), tile.y)};
}

std::optional<Point> content_corner(const OwnLayer& layer, Point tile) {
  Rect box;
  for (const auto& [id, object] : layer.objects) box = enclosing(box, tile_rect(tile_under(*object, tile)));
  if (layer.element->tag() == "layer") {
    const auto gids = gids_of(*layer.element).value_or(std::vector<std::uint32_t>());
    const int width = layer.element->whole("width");
    for (int i = 0; i < std::ssize(gids); ++i) {
      if (gids[i] != 0) box = enclosing(box, tile_rect({i % width, i / width}));
    }
  }
  return box.empty() ? std::nullopt : std::optional(corner(box));
}

std::optional<Point> find_origin(const Element& map, const OldMap& old) {
  const Point tile = map.pair("tilewidth", "tileheight");
  // Any one layer may have been edited or cut off by a resize, so they vote. Objects survive being cut off.
  std::map<std::pair<int, int>, int> votes;
  const auto size = map.property(record::size);
  if (const auto recorded =
          point_in(map.property(record::x).value_or("") + ',' + map.property(record::y).value_or("")))
    votes[{recorded->x, recorded->y}] = size == point_text(map.pair("width", "height")) ? 4 : 1;
  for (const auto& [name, layer] : old.own) {
    const auto then = point_in(layer.element->property(record::corner).value_or(""));
    if (const auto now = then ? content_corner(layer, tile) : std::nullopt)
      votes[{then->x - now->x, then->y - now->y}] += layer.objects.empty() ? 2 : 3;
  }
  if (votes.empty()) return std::nullopt;
  const auto [x, y] =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  return Point{x, y};
}

std::string point_text(Point point) {
  return fmt::format("{},{}", point.x, point.y);
}

}  // namespace warren::tiled
