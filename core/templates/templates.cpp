#include "core/templates/templates.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/footprints.hpp"
#include "core/model/plan.hpp"
#include "core/templates/painting_limits.hpp"
#include "core/templates/placed.hpp"
#include "warren/painting.hpp"

namespace warren {
namespace {

Stamp stamp_lying(const Template& original, Orientation placed) {
  const auto map = [placed](Point tile) { return oriented(tile, placed); };
  Stamp stamp{&original, {}, {}, original.markers, placed};
  for (const Rect r : original.rects) stamp.floor.push_back(oriented(r, placed));
  stamp.floor = normalized(stamp.floor);
  stamp.extent = bounds(stamp.floor);
  if (original.painting)
    stamp.extent = enclosing(stamp.extent, inflated(oriented(original.painting->box, placed), -1));
  for (const Point spot : original.spots)
    stamp.spots.push_back({map(spot), side_of(stamp.floor, map(spot)).value_or(0)});
  for (Marker& marker : stamp.markers) {
    marker = carried_to(marker, oriented(marker.footprint(), placed), map);
  }
  for (const SpotRule& rule : original.spot_rules)
    stamp.spot_rules.push_back({map(rule.at), rule.way, lowercase(rule.type)});
  const Point origin = corner(bounds(stamp.floor));
  return shifted(std::move(stamp), origin * -1);
}

std::string fault_of(const Template& checked) {
  const Rect box = bounds(checked.rects);
  if (std::max(box.w, box.h) > limits::template_side)
    return fmt::format("it is {} by {} tiles, and the limit is {} a side", box.w, box.h,
                       limits::template_side);
  const Rect painted = enclosing(box, checked.painting ? checked.painting->box : box);
  if (std::max(painted.w, painted.h) > limits::painting_side)
    return fmt::format("its painting and its floor span more than {} tiles, which is the limit",
                       limits::painting_side);
  if (pieces(checked.rects).size() != 1) return "its floor is not one piece";
  if (checked.spots.empty()) return "it has no door spot";
  const Shape floor = normalized(checked.rects);
  for (const Point spot : checked.spots) {
    if (!side_of(floor, spot))
      return fmt::format("the door spot at ({}, {}) is not in a straight wall", spot.x, spot.y);
  }
  for (const SpotRule& rule : checked.spot_rules) {
    if (!has_item(checked.spots, rule.at))
      return fmt::format("there is a rule for ({}, {}), which is no door spot", rule.at.x, rule.at.y);
  }
  for (const Marker& marker : checked.markers) {
    if (!stands_on(floor, marker.footprint()))
      return fmt::format("the {} at ({}, {}) is not on its floor", marker.kind, marker.at.x, marker.at.y);
  }
  const auto within = [](int value, Range range) { return value >= range.min && value <= range.max; };
  if (!within(checked.weight, template_weights) || !within(checked.difficulty, template_difficulties) ||
      checked.most < 0) {
    return "its weight, difficulty or most-per-level is out of range";
  }
  return "";
}

}  // namespace

bool operator==(const SharedPainting& a, const SharedPainting& b) {
  return a.get() == b.get() || (a && b && *a == *b);
}

Point placed_tile(const Template& original, Orientation placed, Point tile) {
  return oriented(tile, placed) - corner(oriented(bounds(original.rects), placed));
}

Stamp shifted(Stamp stamp, Point by) {
  stamp.extent = shifted(stamp.extent, by);
  stamp.floor = shifted(std::move(stamp.floor), by);
  for (Doorway& spot : stamp.spots) spot.at = spot.at + by;
  for (Marker& marker : stamp.markers) marker.at = marker.at + by;
  for (SpotRule& rule : stamp.spot_rules) rule.at = rule.at + by;
  return stamp;
}

std::vector<Stamp> stamps_of(const Template& original) {
  std::vector<Stamp> stamps;
  for (int mirror = 0; mirror < (original.mirrors ? 2 : 1); ++mirror) {
    for (int turns = 0; turns < (original.turns ? 4 : 1); ++turns) {
      stamps.push_back(stamp_lying(original, {turns, mirror == 1}));
    }
  }
  return stamps;
}

std::optional<Stamp> stamp_under(const Plan& plan, const Room& room, const Template& original) {
  const Shape floor = normalized(room.rects);
  const Rect box = bounds(floor);
  if (room.placed && has_floor_of(room, original, *room.placed))
    return shifted(stamp_lying(original, *room.placed), corner(box));
  std::vector<const Marker*> markers;
  for (const Marker& marker : plan.markers) {
    if (box.contains(marker.at)) markers.push_back(&marker);
  }
  Shape doors;
  for (const Door& door : plan.doors) {
    if (touches(door, room.id)) doors.push_back(door_tiles(plan, door));
  }
  const auto is_used = [&](Doorway spot) {
    return contains(doors, spot.at) || has_item(room.spots, spot.at);
  };
  const auto is_there = [&](const Marker& own) {
    return std::ranges::any_of(
        markers, [&](const Marker* laid) { return laid->at == own.at && laid->kind == own.kind; });
  };
  // The designer may have turned a room whose template forbids that to generators.
  Template any_way = original;
  any_way.turns = any_way.mirrors = true;
  std::optional<Stamp> best;
  std::pair<std::ptrdiff_t, std::ptrdiff_t> most;
  for (Stamp& way : stamps_of(any_way)) {
    Stamp stamp = shifted(std::move(way), corner(box));
    if (stamp.floor != floor) continue;
    stamp.of = &original;
    const std::pair explained(std::ranges::count_if(stamp.spots, is_used),
                              std::ranges::count_if(stamp.markers, is_there));
    if (best && explained <= most) continue;
    best = std::move(stamp);
    most = explained;
  }
  return best;
}

std::optional<Stamp> stamp_of(const Layout& layout, const Room& room) {
  const Template* original = template_of(layout, room);
  return original != nullptr ? stamp_under(layout, room, *original) : std::nullopt;
}

SpotRule rule_at(const Stamp& stamp, Point spot) {
  if (stamp.spot_rules.empty()) return {spot};
  const Point origin = corner(bounds(stamp.floor));
  const auto placed = [&](Point drawn) { return origin + placed_tile(*stamp.of, stamp.placed, drawn); };
  const Point nearest = placed(
      std::ranges::min(stamp.of->spots, {}, [&](Point drawn) { return manhattan(placed(drawn), spot); }));
  const int rule = place_with(stamp.spot_rules, nearest, &SpotRule::at);
  return rule < 0 ? SpotRule{spot} : stamp.spot_rules[rule];
}

Interior interior_of(const Stamp& stamp) {
  Interior interior{stamp.floor, fixtures_of(stamp.markers)};
  for (const Doorway spot : stamp.spots)
    interior.thresholds.push_back({tile_rect(spot.at - directions[spot.side]), spot.side});
  return interior;
}

bool serves(const Template& candidate, std::string_view role) {
  if (candidate.roles.empty()) return role.empty();
  return std::ranges::any_of(
      candidate.roles, [&](const std::string& own) { return same_word(own, role.empty() ? "plain" : role); });
}

bool serves(const Stamp& candidate, std::string_view role) {
  return serves(*candidate.of, role) || (role.empty() && candidate.serves_a_purpose);
}

int wanted_difficulty(const Recipe& recipe, int away, int farthest) {
  constexpr std::int64_t span = template_difficulties.max - template_difficulties.min;
  std::int64_t share = std::int64_t{Chance::certain} * std::clamp(away, 0, farthest) / std::max(1, farthest);
  if (recipe.depth) share = (share + recipe.depth->millionths) / 2;
  return template_difficulties.min + static_cast<int>((span * share + Chance::certain / 2) / Chance::certain);
}

int weight_at(const Template& candidate, int difficulty) {
  return candidate.weight * (256 >> (2 * std::abs(candidate.difficulty - difficulty)));
}

bool holds_key(const Template& candidate) {
  return has_item(candidate.markers, key_marker, &Marker::kind);
}

void require_valid(const std::vector<Template>& templates) {
  if (templates.size() > limits::templates)
    fail("There are {} templates; the limit is {}.", templates.size(), limits::templates);
  std::set<std::string_view> names;
  for (const Template& each : templates) {
    if (each.name.empty()) fail("A template has no name.");
    if (!names.insert(each.name).second) fail("Two templates are named {}.", in_quotes(each.name));
    if (const std::string fault = fault_of(each); !fault.empty())
      fail("The template {} cannot be used: {}.", in_quotes(each.name), fault);
  }
}

Template template_from(const Layout& plan, const Room& room, std::string name) {
  const Point origin = corner(bounds(room.rects));
  Template made{std::move(name), normalized(shifted(room.rects, origin * -1))};
  const auto add_spot = [&](Point wall) {
    if (side_of(made.rects, wall) && !has_item(made.spots, wall)) made.spots.push_back(wall);
  };
  for (const Point spot : door_spots(plan, room)) add_spot(spot - origin);
  for (const Door& door : plan.doors) {
    if (touches(door, room.id)) for_each_tile(door_tiles(plan, door), [&](Point p) { add_spot(p - origin); });
  }
  for (int side = 0, sides = made.spots.empty() ? 4 : 0; side < sides; ++side) {
    const Point out = directions[side];
    const Rect outermost = std::ranges::max(made.rects, {}, [&](Rect r) {
      return corner(edge(r, side)).x * out.x + corner(edge(r, side)).y * out.y;
    });
    add_spot(middle(edge(outermost, side)) + out);
  }
  for (const Marker& marker : plan.markers) {
    if (!contains(room.rects, marker.at)) continue;
    made.markers.push_back({0, marker.kind, marker.at - origin, marker.details, marker.blocks, "",
                            marker.visible, marker.offset, "", marker.size, marker.facing});
  }
  if (!room.role.empty()) made.roles = {room.role};
  made.room.properties = room.details.properties;
  made.shape = room.shape;
  require_valid({made});
  return made;
}

const Template* find_named(const std::vector<Template>& templates, const std::string& name) {
  const auto found = std::ranges::find(templates, name, &Template::name);
  return found == templates.end() ? nullptr : &*found;
}

}  // namespace warren
