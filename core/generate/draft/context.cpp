#include "core/generate/draft/context.hpp"

#include <algorithm>

#include "core/furnish/catalog.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

std::vector<std::vector<Stamp>> usable_stamps(const std::vector<Template>& templates, int passage) {
  require_valid(templates);
  std::vector<std::vector<Stamp>> usable;
  for (const Template& each : templates) {
    std::vector<Stamp> stamps = stamps_of(each);
    if (!WalkableFloor(interior_of(stamps[0])).unblocked()) continue;
    for (std::size_t i = 0; passage > 1 && i < stamps.size(); ++i)
      stamps[i].spots = widened({stamps[i].floor, fixtures_of(stamps[i].markers)}, stamps[i].spots, passage);
    if (!stamps[0].spots.empty()) usable.push_back(std::move(stamps));
  }
  return usable;
}

std::vector<Doorway> all_walls(const Shape& floor) {
  std::vector<Doorway> walls;
  for (const Rect r : normalized(floor)) {
    for (int side = 0; side < 4; ++side) {
      for_each_tile(ahead(r, side), [&](Point p) {
        if (!contains(floor, p)) walls.push_back({p, side});
      });
    }
  }
  return walls;
}

std::map<Id, std::vector<Doorway>> walls_open_to_doors(const Pins& kept, int passage) {
  std::map<Id, std::vector<Doorway>> walls;
  if (kept.rooms.empty()) return walls;
  const std::vector<Interior> rooms = interiors(kept);
  for (std::size_t node = 0; node < rooms.size(); ++node) {
    const Interior& room = rooms[node];
    const PinAccess* access = access_to(kept, kept.rooms[node].id);
    const bool has_spots = access != nullptr && !access->spots.empty();
    if (!has_spots && passage == 1 && std::ranges::none_of(room.fixtures, &Fixture::blocks)) continue;
    const WalkableFloor walkable(room);
    std::vector<Doorway> open = has_spots ? doorways_at(room.floor, access->spots) : all_walls(room.floor);
    std::erase_if(open, [&](Doorway wall) { return !walkable.reached(wall.at - directions[wall.side]); });
    std::vector<Doorway> wide = widened(room, open, passage);
    // A pin that is too narrow in itself is still joined, and Problems names it.
    if (wide.empty()) wide = widened({room.floor}, open, passage);
    if (!wide.empty() || passage == 1) walls[kept.rooms[node].id] = std::move(wide);
  }
  return walls;
}

}  // namespace

void Context::hold(Pins pins) {
  keep = std::move(pins);
  open_walls = walls_open_to_doors(keep, passage);
}

void Context::add_default_rule(Rule rule) {
  if (rule_for(rules, rule.role) != nullptr) return;
  rules.push_back(std::move(rule));
  sort_rules(rules);
}

Context context_for(const Generator& generator, const Recipe& recipe, const Params& params) {
  Context context{generator, recipe, params, {}, value_of<int>(params, passage_key)};
  context.stamps = usable_stamps(recipe.templates, context.passage);
  const Theme* theme = context.stamps.empty() ? nullptr : theme_for(recipe.furnishing, params);
  for (std::vector<Stamp>& ways : context.stamps) {
    const Purpose* purpose = purpose_served(recipe.furnishing, *ways[0].of);
    const auto is_it = [&](const ThemePart& part) {
      return part.weight > 0 && same_word(part.purpose, purpose->name);
    };
    // A template for a room rule's role is kept for that role.
    const bool wanted =
        purpose != nullptr &&
        !params.contains(cell_key(rules_key, row_named(params, rules_key, purpose->name), "count")) &&
        (theme == nullptr || std::ranges::any_of(theme->parts, is_it));
    for (Stamp& way : ways) way.serves_a_purpose = wanted;
  }
  context.attempts = value_of<int>(params, "attempts");
  context.rules = rules_of(params);
  drop_needless_exit(context.rules, recipe.place);
  if (value_or(params, "small_keys", 0) > 0) context.used_up = {marked(small_key, recipe.place.mark)};
  return context;
}

}  // namespace warren
