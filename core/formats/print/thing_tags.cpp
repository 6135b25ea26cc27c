#include "core/formats/print/thing_tags.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/looks/looks.hpp"
#include "core/looks/print_marks.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

void draw_tag(Surface& pen, PointF centre, const std::string& tag) {
  if (tag.empty()) return;
  pen.circle(centre, key_bow_radius, {white, black, 0.055});
  pen.text(centre, tag, {tag.size() == 1 ? 0.4 : tag.size() == 2 ? 0.3 : 0.23, black, Face::bold});
}

/// For a name whose first two letters another name has too: "Gr" for Giant rat, or else "G1".
std::string spare_tag(const std::string& name, const std::set<std::string>& taken) {
  const std::string one = initials_of(name, 1);
  const std::size_t gap = name.rfind(' ');
  std::string tag =
      gap == std::string::npos ? initials_of(name, 2) : one + lowercase(initials_of(name.substr(gap), 1));
  for (int number = 1; taken.contains(tag); ++number) tag = one + std::to_string(number);
  return tag;
}

/// Gives each name the shortest tag that tells it from the others, and is not `taken`.
void assign_tags(Tags& tags, std::set<std::string> taken) {
  std::map<std::string, int> uses;
  for (const auto& [thing, tag] : tags) {
    ++uses[initials_of(thing, 1)];
    ++uses[initials_of(thing, 2) + ' '];
  }
  for (auto& [thing, tag] : tags) {
    const std::string one = initials_of(thing, 1);
    const std::string two = initials_of(thing, 2);
    if (uses[one] == 1 && taken.insert(one).second) {
      tag = one;
    } else if (uses[two + ' '] == 1 && taken.insert(two).second) {
      tag = two;
    }
  }
  for (auto& [thing, tag] : tags) {
    if (tag.empty()) taken.insert(tag = spare_tag(thing, taken));
  }
}

}  // namespace

Tags carried_tags(const Project& project) {
  Tags things;
  for (const Floor& floor : project.floors) {
    for (const std::string& thing : things_lacking(floor.layout->doors, *floor.layout))
      things.try_emplace(thing);
  }
  assign_tags(things, {"S"});
  return things;
}

bool is_stock_in_disguise(const Marker& marker) {
  return is_stock(marker) && (is_furniture(marker.kind) || is_terrain(marker)) && marker.gives.empty() &&
         !trimmed(marker.details.name).empty();
}

void draw_thing_tag(Surface& on, const Marker& marker, PointF centre, const std::string& tag) {
  const PointF offset = marker.kind == key_marker ? key_bow : PointF{0.34, -0.34};
  draw_tag(on, {centre.x + offset.x, centre.y + offset.y}, tag);
}

ThingTags::ThingTags(const Layout& layout, const Tags* carried) : layout_(layout) {
  const Badges badges(layout);
  for (const Marker& marker : layout.markers) {
    if (is_token(marker, badges.marker(marker)) || is_stock_in_disguise(marker))
      tags_.try_emplace(marker.details.name);
    if (!marker.gives.empty()) tags_.try_emplace(marker.gives);
  }
  for (const Door& door : layout.doors) {
    for (const std::string& thing : door.needs) tags_.try_emplace(thing);
  }
  // S is the sign of a secret door.
  std::set<std::string> taken;
  if (std::ranges::any_of(layout.doors, is_secret<Door>)) taken.insert("S");
  Tags fixed = carried != nullptr ? *carried : Tags();
  for (const auto& [thing, tag] : fixed) {
    taken.insert(tag);
    tags_.erase(thing);
  }
  assign_tags(tags_, std::move(taken));
  tags_.merge(fixed);
}

std::string ThingTags::of(const std::string& thing) const {
  const auto found = tags_.find(thing);
  return found != tags_.end() ? found->second : "";
}

void ThingTags::draw(Pen& pen, const Places& shown) const {
  constexpr std::size_t most_on_a_door = 3;
  for (const int place : shown.markers) {
    const Marker& marker = layout_.markers[place];
    if (!marker.gives.empty()) draw_thing_tag(pen, marker, marker_centre(marker), of(marker.gives));
  }
  for (const int place : shown.doors) {
    const Door& door = layout_.doors[place];
    Things things = door.needs;
    things.erase(std::unique(things.begin(), things.end()), things.end());
    things.resize(std::min(things.size(), most_on_a_door));
    const PointF middle = box_of(door_tiles(layout_, door)).centre();
    const Point out = directions[side_of(layout_, door)];
    // The tags stand in a row along the wall, before the door, whose own sign stays in sight.
    double aside = -key_bow_radius * static_cast<double>(std::ssize(things) - 1);
    for (const std::string& thing : things) {
      draw_tag(pen, {middle.x - out.x * 0.47 + out.y * aside, middle.y - out.y * 0.47 + out.x * aside},
               of(thing));
      aside += 2 * key_bow_radius;
    }
  }
}

}  // namespace warren
