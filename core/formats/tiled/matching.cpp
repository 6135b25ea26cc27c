#include "core/formats/tiled/matching.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"

namespace warren::tiled {
namespace {

Point tile_on_level(const Element& object, OldGrid grid) {
  return tile_under(object, grid.tile) + grid.origin;
}

/// One release of Tiled wrote an object's type as its class.
std::string type_of(const Element& object) {
  return object.text("type") + object.text("class");
}

ElementPtr take(OwnLayer& layer, Id id) {
  const auto entry = layer.objects.extract(id);
  return entry ? entry.mapped() : nullptr;
}

void match_pinned(OwnLayer& layer, const std::vector<Item>& items, const Plan& plan, OldGrid grid,
                  Elements& found) {
  std::map<std::tuple<std::string, int, int>, Id> by_place;
  for (const auto& [id, object] : layer.objects) {
    const Point at = tile_on_level(*object, grid);
    by_place.try_emplace({type_of(*object), at.x, at.y}, id);
  }
  Shape pinned;  // with the walls, for the doors in them
  for (const Room& room : plan.rooms) {
    if (room.pinned) pinned.push_back(inflated(bounds(room.rects), 1));
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    // An object lies at its item's corner, or as a point in the middle.
    for (const Point at : {corner(items[i].tiles), middle(items[i].tiles)}) {
      const auto old = by_place.find({items[i].type, at.x, at.y});
      if (!found[i] && old != by_place.end() && contains(pinned, at)) found[i] = take(layer, old->second);
    }
  }
}

/// `trait` is "name", or the name of a fact.
void match_by(const std::string& trait, OwnLayer& layer, const std::vector<Item>& items, Elements& found) {
  struct Holders {
    std::vector<Id> objects;
    std::vector<std::size_t> items;
  };
  std::map<std::pair<std::string, std::string>, Holders> holders;  // by type and value
  for (const auto& [id, object] : layer.objects) {
    const std::string value = trait == "name" ? object->text("name") : object->property(trait).value_or("");
    holders[{type_of(*object), value}].objects.push_back(id);
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const int fact = place_with(items[i].facts, trait, &Field::name);
    const std::string value = trait == "name" ? items[i].details.name
                              : fact >= 0     ? property_from(items[i].facts[fact]).value
                                              : "";
    if (!found[i] && !value.empty()) holders[{items[i].type, value}].items.push_back(i);
  }
  for (const auto& [value, each] : holders) {
    if (each.objects.size() == 1 && each.items.size() == 1)
      found[each.items[0]] = take(layer, each.objects[0]);
  }
}

}  // namespace

bool is_laid_out_anew(const OwnLayer& rooms, const Plan& plan, OldGrid grid) {
  std::map<std::pair<int, int>, int> moved_by;
  int compared = 0;
  int most_alike = 0;
  for (const Room& room : plan.rooms) {
    const auto old = rooms.objects.find(room.id);
    if (room.pinned || room.kind != RoomKind::room || old == rooms.objects.end()) continue;
    const Point by = corner(bounds(room.rects)) - tile_on_level(*old->second, grid);
    most_alike = std::max(most_alike, ++moved_by[{by.x, by.y}]);
    ++compared;
  }
  return compared > 0 && 2 * most_alike <= compared;
}

Elements take_objects(OwnLayer& layer, const std::vector<Item>& items) {
  return transformed(items, [&](const Item& item) { return take(layer, item.id); });
}

Elements take_objects_after_reroll(OwnLayer& layer, const std::vector<Item>& items, const Plan& plan,
                                   OldGrid grid) {
  Elements found(items.size());
  match_pinned(layer, items, plan, grid, found);
  for (const char* trait : {"role", "node", "name"}) match_by(trait, layer, items, found);
  return found;
}

}  // namespace warren::tiled
