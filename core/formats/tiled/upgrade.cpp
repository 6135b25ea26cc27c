
#include <algorithm>
#include <set>

#include "core/base/limits.hpp"
#include "core/formats/tiled/old_map.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren::tiled {
namespace {

/// Release 0.1 recorded no ids. Of the elements that have one value of a property, the oldest is Warren's and
/// the others are the designer's copies. Gives the elements that were marked.
Elements mark_originals(Elements all, const char* property) {
  std::ranges::stable_sort(all, {}, [](const ElementPtr& each) { return each->whole("id"); });
  std::set<std::string> seen;
  Elements marked;
  for (const ElementPtr& each : all) {
    const auto value = each->property(property);
    if (value && seen.insert(*value).second && !each->property(record::own_id))
      marked.emplace_back(each)->set_property(int_property(record::own_id, each->whole("id")));
  }
  return marked;
}

/// The recorded origin is wrong if the map has been resized since. A better origin is the one that puts most
/// rooms where the plan has them.
void find_origin_by_rooms(Element& map, const OwnLayer& rooms, Point tile, const Plan& plan) {
  std::map<std::pair<int, int>, int> votes;
  for (const auto& [id, object] : rooms.objects) {
    const Room* room = find_item(plan.rooms, id);
    const Rect floor = room != nullptr ? bounds(room->rects) : Rect{};
    const Point size = object->pair("width", "height");
    if (floor.empty() || (size != Point{} && size != Point{floor.w * tile.x, floor.h * tile.y})) continue;
    const Point origin = corner(floor) - tile_under(*object, tile);
    if (2 * ++votes[{origin.x, origin.y}] <= std::ssize(rooms.objects)) continue;
    map.set_property(int_property(record::x, origin.x));
    map.set_property(int_property(record::y, origin.y));
  }
}

/// When a map grew, release 0.1 left a compressed layer at its size, and gave it an offset.
void stretch_to_map(Element& layer, Point size, Point tile) {
  const Rect whole{0, 0, size.x, size.y};
  const Rect own{layer.whole("offsetx") / tile.x, layer.whole("offsety") / tile.y, layer.whole("width"),
                 layer.whole("height")};
  if (layer.tag() != "layer" || Point{own.w, own.h} == size || !whole.contains(own)) return;
  move_tiles(layer, own, whole);
  layer.set_number("offsetx", layer.number("offsetx") - own.x * tile.x);
  layer.set_number("offsety", layer.number("offsety") - own.y * tile.y);
}

}  // namespace

std::vector<std::string> unlisted_properties() {
  return {"id",     "note",    "role",  "distance", "kind",       "node",    "template", "shape",
          "room_a", "room_b",  "key",   "room",     "blocks",     "one_way", "to_door",  "to_floor",
          "flight", "variant", "needs", "uses_up",  "opens_from", "secret",  "gives"};
}

void upgrade_map(Element& map, const Plan& plan) {
  if (map.property(record::size)) return;
  for (const ElementPtr& layer : mark_originals(map.layers(), record::layer))
    mark_originals(layer->children("object"), "id");
  const Point tile = map.pair("tilewidth", "tileheight");
  const Point size = map.pair("width", "height");
  const Rect sane{1, 1, 2 * limits::side, 2 * limits::side};
  if (!sane.contains(tile) || !sane.contains(size)) return;
  const OldMap old(map);
  if (old.own.contains("Rooms")) find_origin_by_rooms(map, old.own.at("Rooms"), tile, plan);
  for (const ElementPtr& layer : old.foreign) stretch_to_map(*layer, size, tile);
}

}  // namespace warren::tiled
