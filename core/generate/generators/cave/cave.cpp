// A cave is dug as the digger's rooms are, and then each of them is carved into a chamber.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/cave/water.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/room_contents.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr std::string_view size_key = "chamber_size";
constexpr int longest_tunnel = 16;  ///< of a loop, in tiles

std::vector<Param> declare_cave() {
  const auto side = [](const char* key, const char* label) {
    return number_param(key, label,
                        "Tiles of earth to dig in, outer walls included. With 0 there is just enough for the "
                        "chambers, which keeps them together.",
                        0, {.limits = {0, limits::side}, .slider_max = 400, .zero_means = "to suit"});
  };
  std::vector<Param> params;
  add_group(params, "Chambers",
            {nudging(number_param("rooms", "Chambers",
                                  "How many chambers there are. Digging also stops when nothing more fits.",
                                  12, {.limits = {1, limits::digger_rooms}, .slider_max = 40})),
             number_param(size_key, "Chamber size",
                          "The least and greatest breadth of the ground that a chamber is dug in, in tiles.",
                          Range{9, 16}, {.limits = {4, 100}, .slider_max = 30}),
             nudging(chance_param("openness", "Openness",
                                  "How much of its ground a chamber takes, and how wide the necks are.", 55)),
             nudging(chance_param("roughness", "Roughness", "How jagged the walls are.", 50))});
  add_group(params, "Passages",
            {chance_param("tunnels", "Tunnels",
                          "The share of chambers that are reached by a tunnel, and not just by a neck.", 40),
             nudging(number_param(
                 "loops", "Loops",
                 "How many more ways to dig between nearby chambers. There may be space for fewer.", 2,
                 {.limits = {0, 500}, .slider_max = 12}))});
  add_group(
      params, "Water",
      {nudging(chance_param("pools", "Pools", "The share of chambers that have a pool.", 15)),
       nudging(chance_param("stream", "Stream length",
                            "How far a stream runs, as a share of the longest way through the caves.", 0)),
       nudging(chance_param("flood", "Flooded",
                            "The share of the floor that lies under water. It rises from the far end, and "
                            "the middles of chambers are the last dry ground.",
                            0))});
  add_group(params, "Map", {side("width", "Map width"), side("height", "Map height")});
  return with_shared_params(std::move(params),
                            {"boss.min_distance=2", "boss.dead_end=on", "treasure.dead_end=on",
                             "treasure.min_distance=2", "treasure.required=off"});
}

/// The ground for the whole cave. A side that the recipe leaves at 0 is just large enough for the chambers.
Point cave_ground(const Params& params, const DigSettings& dig) {
  const Range size = dig.room_width;
  const int pitch = (size.min + size.max) / 2 + 2 + 8 * dig.corridor_after_room.millionths / Chance::certain;
  int across = 1;  // in quarters of a chamber
  while (across * across < 18 * dig.rooms) ++across;
  const auto side = [&](std::string_view key, int percent) {
    const int asked = value_of<int>(params, key);
    return asked > 0 ? asked : std::min(limits::side, pitch * across * percent / 400 + size.max);
  };
  return {side("width", 112), side("height", 90)};
}

RockFace rock_face(const Params& params) {
  const auto in_percent = [&](std::string_view key) {
    return value_or(params, key, Chance{}).millionths / percent(1).millionths;
  };
  return {in_percent("openness"), in_percent("roughness")};
}

bool nudge_rock_face(Nudge& nudge) {
  if (!nudge.changes("openness") && !nudge.changes("roughness")) return true;
  std::vector<Id> chambers;
  for (const Room& room : nudge.map().rooms) {
    if (room.kind == RoomKind::room && room.shape == RoomShape::cave && may_reshape(nudge.map(), room))
      chambers.push_back(room.id);
  }
  const auto rework = [&](Draft& draft) {
    const std::vector<Interior> insides = interiors(draft.plan());
    for (const Id id : chambers) {
      const int node = index_of(draft.plan().rooms, id);
      Random random(draft.seed(), "rock face", id);
      draft.set_floor(id, rework_cave(draft, draft.plan().rooms[node], insides[node].thresholds,
                                      rock_face(nudge.had()), rock_face(nudge.wanted()), random));
      draft.check_progress();
    }
    return std::nullopt;
  };
  nudge.hold_nothing();
  if (std::optional<Plan> plan = nudge.run({Stage::shapes, rework}, 0))
    set_reshaped_map(nudge, std::move(*plan));
  return true;
}

Passes prepare_cave(Context& context) {
  const Params& params = context.params;
  const auto share = [&](std::string_view key) { return value_of<Chance>(params, key); };
  auto size = value_of<Range>(params, size_key);
  // A patch is only as large as the carved chambers that it replaces, so it needs smaller ones.
  if (context.keep.patch) size = {std::max(4, size.min - 2), std::max(size.min, size.max * 2 / 3)};
  const DigSettings dig{.rooms = value_of<int>(params, "rooms"),
                        .room_width = size,
                        .room_height = size,
                        .corridor_length = {4, 10},
                        .corridor_width = 2,
                        .corridor_after_room = share("tunnels"),
                        .start_at_edge = true,
                        .slanting_corridors = true};
  prepare_ground(context, cave_ground(params, dig), size_key, size_key);
  context.ground_may_grow = value_of<int>(params, "width") == 0 && value_of<int>(params, "height") == 0;
  return {dig_pass(dig),
          join_pass(),
          prune_pass(percent(0)),
          roles_pass(context, dig.rooms, key_of("rooms")),
          locks_pass(),
          loops_pass({value_of<int>(params, "loops"), {1, longest_tunnel}, dig.corridor_width, true}),
          lock_variety_pass({1, longest_tunnel}),
          verify_pass(),
          shapes_pass({.caves = percent(100), .face = rock_face(params)}),
          water_pass(water_settings(params))};
}

}  // namespace

const Generator& cave_generator() {
  static const Generator generator{
      "cave",
      "Cave",
      "Chambers of rough rock, joined by necks and winding tunnels.",
      declare_cave(),
      {{"default", "A dozen chambers, two loops and a pool or two."},
       {"river",
        "A stream runs from end to end, between pools.",
        {"stream=1", "pools=0.25", "openness=0.65"}},
       {"flooded",
        "Half of the floor lies under water, with islands in the chambers.",
        {"flood=0.5", "pools=0", "openness=0.7"}},
       {"caverns",
        "A few great hollows that open into each other.",
        {"rooms=8", "chamber_size=12..24", "openness=0.9", "tunnels=0.1", "roughness=0.75", "loops=3"}},
       {"burrows",
        "Small dens in a maze of tunnels.",
        {"rooms=22", "chamber_size=5..9", "openness=0.4", "tunnels=0.85", "loops=6", "pools=0"}},
       {"furnished",
        "Groves, camps and lairs, with a stream, more enemies farther in and a chest in each dead end.",
        furnished_preset(35, {"stream=0.6", "theme=grove"}).settings}},
      prepare_cave,
      {nudge_rooms, nudge_rules, nudge_locks, nudge_loops, nudge_rock_face, nudge_water},
      {"rooms", "loops", "openness", "pools", "stream", "flood"},
      longest_tunnel};
  return generator;
}

}  // namespace warren
