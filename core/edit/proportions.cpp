#include "core/edit/proportions.hpp"

#include <algorithm>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/base/limits.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// The sizes of a map's rooms and corridors, each list in order.
struct MapSizes {
  std::vector<int> widths;
  std::vector<int> heights;
  std::vector<int> corridor_lengths;
  std::vector<int> corridor_widths;

  explicit MapSizes(const Plan& map) {
    const Room* hall = room_with_role(map, role::boss);  // which is larger than a usual room
    for (const Room& room : map.rooms) {
      const Rect box = bounds(room.rects);
      if (room.kind == RoomKind::room) {
        if (&room == hall) continue;
        widths.push_back(box.w);
        heights.push_back(box.h);
      } else {
        corridor_lengths.push_back(std::max(box.w, box.h));
        const auto bent = static_cast<int>(area(room.rects) / (box.w + box.h - 1));
        corridor_widths.push_back(room.rects.size() == 1 ? std::min(box.w, box.h) : std::max(1, bent));
      }
    }
    for (std::vector<int>* list : {&widths, &heights, &corridor_lengths, &corridor_widths})
      std::ranges::sort(*list);
  }
};

int median_size(const std::vector<int>& sizes) {
  return sizes[sizes.size() / 2];
}

/// Without the smallest and the largest tenth.
Range usual_sizes(const std::vector<int>& sizes) {
  return {sizes[sizes.size() / 10], sizes[sizes.size() - 1 - sizes.size() / 10]};
}

/// Sets a parameter to the nearest value that it allows, if the generator has it.
void suggest(Recipe& recipe, const char* key, Value value) {
  const Param* param = find_param(generator_named(recipe.generator).params, key);
  if (param == nullptr) return;
  const auto hold = [&](int& n) { n = std::clamp(n, param->limits.min, param->limits.max); };
  if (auto* range = std::get_if<Range>(&value)) {
    hold(range->min);
    hold(range->max);
  }
  if (int* number = std::get_if<int>(&value)) hold(*number);
  recipe.params[key] = value;
}

}  // namespace

void take_sizes(const Plan& map, Recipe& recipe) {
  constexpr int fewest_rooms = 4;
  if (count_rooms(map) < fewest_rooms) return;
  const MapSizes sizes(map);
  const Range w = usual_sizes(sizes.widths);
  const Range h = usual_sizes(sizes.heights);
  suggest(recipe, "room_width", w);
  suggest(recipe, "room_height", h);
  suggest(recipe, "chamber_size", Range{std::min(w.min, h.min), std::max(w.max, h.max)});
  suggest(recipe, "cell_width", median_size(sizes.widths));
  suggest(recipe, "cell_height", median_size(sizes.heights));
  const auto corridors = static_cast<int>(sizes.corridor_lengths.size());
  suggest(recipe, "corridor_after_room", percent(std::min(85, 100 * corridors / (count_rooms(map) - 1))));
  if (corridors == 0) return;
  suggest(recipe, "corridor_length", usual_sizes(sizes.corridor_lengths));
  suggest(recipe, "corridor_width", median_size(sizes.corridor_widths));
}

void take_flow_proportions(const Layout& map, Recipe& recipe) {
  const MapSizes all(map);
  if (all.widths.empty() || recipe.flow.edges.empty()) return;
  for (const auto& [key, sizes] : {std::pair("room_width", all.widths), {"room_height", all.heights}}) {
    // Rooms have to stretch to meet, so even those of a lattice get some play.
    const int usual = std::clamp(median_size(sizes), 5, limits::flow_room_side - 3);
    recipe.params[key] = Range{std::clamp(usual_sizes(sizes).min, 3, usual - 2),
                               std::clamp(usual_sizes(sizes).max, usual + 3, limits::flow_room_side)};
  }
  const auto dug = std::ranges::count_if(
      recipe.flow.edges, [&](const FlowEdge& edge) { return doors_of(map, edge).size() > 1; });
  recipe.params["corridors"] = percent(static_cast<int>(100 * dug / std::ssize(recipe.flow.edges)));
}

Recipe recipe_describing(const Layout& map) {
  constexpr int margin = 80;
  Recipe recipe = make_recipe(digger_generator().name);
  set_param(recipe, rules_key, "none");
  take_sizes(map, recipe);
  const int rooms = count_rooms(map);
  suggest(recipe, "rooms", rooms);
  suggest(recipe, "loops", RoomGraph(map).loops());
  suggest(recipe, "locks", std::min(count_locks(map), rooms - 1));
  suggest(recipe, "dead_end_corridors", Chance{});
  suggest(recipe, "shaped_room_chance", Chance{});
  const Rect box = floor_bounds(map);
  for (const auto& [key, side] : {std::pair("width", box.w), {"height", box.h}})
    suggest(recipe, key, std::max(value_of<int>(recipe.params, key), side + margin));
  return recipe;
}

}  // namespace warren
