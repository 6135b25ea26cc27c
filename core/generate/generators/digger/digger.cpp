#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pins/pins.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

Param room_side(const char* key, const char* label, Range initial) {
  return number_param(key, label, "The least and greatest size of a room's floor, in tiles.", initial,
                      {.limits = {1, limits::side - 2}, .slider_max = 24, .floor_size = true});
}

Param map_side(const char* key, const char* label, int initial) {
  return number_param(key, label, "Tiles of earth to dig in, outer walls included.", initial,
                      {.limits = {3, limits::side}, .slider_max = 400});
}

std::vector<Param> declare_digger() {
  std::vector<Param> params;
  add_group(
      params, "Rooms",
      {nudging(number_param("rooms", "Rooms",
                            "How many rooms to dig. Digging also stops when nothing more fits.", 16,
                            {.limits = {1, limits::digger_rooms}, .slider_max = 60})),
       room_side("room_width", "Room width", {5, 11}), room_side("room_height", "Room height", {5, 9}),
       chance_param("symmetry", "Symmetry",
                    "The chance that a wing is mirrored, with twin rooms to the left and right.", 65),
       toggle_param("planned", "Planned",
                    "Doors are in the middle of walls, a short corridor has one door, the start lies at "
                    "the edge, the boss has a hall, and treasure rooms are small.",
                    true)});
  add_group(
      params, "Corridors",
      {number_param("corridor_length", "Corridor length",
                    "The least and greatest length of a corridor, in tiles. Loops keep to it too.",
                    Range{2, 6}, {.limits = {1, limits::side - 2}, .slider_max = 24}),
       number_param("corridor_width", "Corridor width",
                    "The width of a corridor's floor, in tiles. Its doors are as wide where they fit.", 1,
                    {.limits = {1, 8}, .slider_max = 4, .floor_size = true}),
       chance_param("corridor_after_room", "Joined by corridors",
                    "The chance that what grows from a room is a corridor and not another room.", 85),
       chance_param("corridor_after_corridor", "Side corridors",
                    "The chance that what grows from a corridor is another corridor and not a room.", 10),
       nudging(chance_param(
           "dead_end_corridors", "Dead-end corridors",
           "The share of corridors leading nowhere that is kept. They add tension; 0 removes them all.", 4)),
       nudging(number_param(
           "loops", "Loops",
           "How many more connections to dig between nearby rooms, preferring those that shorten a "
           "long way round. There may be space for fewer.",
           3, {.limits = {0, 500}, .slider_max = 12})),
       toggle_param("rooms_at_corridor_ends", "Rooms at ends only",
                    "Rooms attach only at a corridor's far end, not along its sides.", true)});
  add_group(params, "Map", {map_side("width", "Map width", 200), map_side("height", "Map height", 150)});
  return with_shared_params(
      std::move(params),
      {"boss.min_distance=2", "boss.dead_end=on", "treasure.dead_end=on", "treasure.min_distance=2",
       "treasure.required=off", "shop.min_distance=2", "shop.required=off"});
}

Passes prepare_digger(Context& context) {
  const Params& params = context.params;
  const DigSettings dig = digger_settings(params);
  context.planned = value_of<bool>(params, "planned");
  prepare_ground(context, {value_of<int>(params, "width"), value_of<int>(params, "height")}, "room_width",
                 "room_height");
  return {dig_pass(dig),
          join_pass(),
          prune_pass(value_of<Chance>(params, "dead_end_corridors")),
          roles_pass(context, dig.rooms, key_of("rooms")),
          locks_pass(),
          loops_pass({value_of<int>(params, "loops"), dig.corridor_length, dig.corridor_width}),
          lock_variety_pass(dig.corridor_length),
          verify_pass(),
          shapes_pass(shape_settings(params))};
}

/// The digger's plain rules, and then some other settings.
std::vector<std::string> classic_digger(std::vector<std::string> settings) {
  settings.insert(
      settings.begin(),
      {"rooms=20", "room_width=3..8", "room_height=3..8", "shaped_room_chance=0", "symmetry=0", "planned=off",
       "corridor_length=3..8", "corridor_after_room=1", "corridor_after_corridor=0", "dead_end_corridors=1",
       "loops=0", "rooms_at_corridor_ends=off", "width=300", "height=400", "rules=none"});
  return settings;
}

/// Templates take doors only at their spots, so their loops need long corridors with many places to join
/// them.
std::vector<std::string> with_space_for_loops(std::vector<std::string> settings) {
  settings.insert(settings.end(),
                  {"rooms=14", "loops=2", "corridor_length=2..10", "rooms_at_corridor_ends=off"});
  return settings;
}

}  // namespace

DigSettings digger_settings(const Params& params) {
  return {.rooms = value_of<int>(params, "rooms"),
          .room_width = value_of<Range>(params, "room_width"),
          .room_height = value_of<Range>(params, "room_height"),
          .corridor_length = value_of<Range>(params, "corridor_length"),
          .corridor_width = value_of<int>(params, "corridor_width"),
          .corridor_after_room = value_of<Chance>(params, "corridor_after_room"),
          .corridor_after_corridor = value_of<Chance>(params, "corridor_after_corridor"),
          .rooms_at_corridor_ends = value_of<bool>(params, "rooms_at_corridor_ends"),
          .symmetry = value_of<Chance>(params, "symmetry"),
          .start_at_edge = value_of<bool>(params, "planned")};
}

void prepare_ground(Context& context, Point size, std::string_view width_key, std::string_view height_key) {
  for (const auto& [map, map_key, room_key] :
       {std::tuple(size.x, "width", width_key), {size.y, "height", height_key}}) {
    const Range sizes = value_of<Range>(context.params, room_key);
    if (sizes.max < context.passage) {
      fail_with(code::impossible_recipe, "{} is {}, but {} ends at {}. Lower the one or raise the other.",
                key_of(passage_key), context.passage, key_of(room_key), sizes.max);
    }
    const int smallest = std::max(sizes.min, context.passage);
    if (smallest + 2 > map) {
      fail_with(code::impossible_recipe,
                "The rooms are larger than the map: {} starts at {} ({} with walls), but {} is {}.",
                key_of(room_key), smallest, smallest + 2, key_of(map_key), map);
    }
  }
  context.bounds = Rect{0, 0, size.x, size.y};
  if (!context.keep.rooms.empty())
    context.bounds = ground_for(*context.bounds, inflated(floor_bounds(context.keep), 1), 40);
}

const Generator& digger_generator() {
  static const Generator generator{
      "digger",
      "Digger",
      "Rooms and corridors grown from the walls of what is there.",
      with_shape_params(declare_digger(), 45),
      {
          {"default", "Mirrored wings, doors in the middle of walls, a few loops and a hall for the boss."},
          {"classic", "Rooms and corridors alternate strictly, with every dead end kept.",
           classic_digger({})},
          {"packed", "The classic rules, filling a small map.",
           classic_digger({"width=100", "height=100", "rooms=300"})},
          {"winding", "Corridors branch from corridors, and some rooms open into each other.",
           classic_digger({"corridor_after_room=0.75", "corridor_after_corridor=0.25"})},
          {"rooms-only", "Rooms packed wall to wall.", classic_digger({"corridor_after_room=0"})},
          {.name = "keep",
           .help = "Wide halls, with locks, a secret room and stairs.",
           .settings = {"rooms=22", "corridor_width=2", "room_width=6..12", "room_height=6..10",
                        "shaped_room_chance=0.45", "locks=2", "rules.boss.min_distance=4",
                        "rules.secret.dead_end=on", "rules.exit.min_distance=3"},
           .title = "Stronghold"},
          furnished_preset(50, {}),
          templates_preset(80, with_space_for_loops({})),
          {"halls", "Furnished rooms for an action game, with passages two tiles wide.",
           furnished_preset(50, {"passage_width=2", "room_width=6..12", "room_height=6..10"}).settings},
          {.name = "tabletop",
           .help = "A page for a game master: an entrance, a few round and shaped rooms, a lock, a secret, "
                   "and no shop.",
           .settings = {"rooms=11",
                        "room_width=5..9",
                        "room_height=5..7",
                        "corridor_length=1..6",
                        "loops=1",
                        "width=58",
                        "height=58",
                        "locks=1",
                        "shaped_room_chance=0.4",
                        "round_room_chance=0.18",
                        "dead_end_corridors=0",
                        "rules=none",
                        "rules.boss.min_distance=3",
                        "rules.boss.dead_end=on",
                        "rules.treasure.dead_end=on",
                        "rules.treasure.min_distance=2",
                        "rules.treasure.required=off",
                        "rules.secret.dead_end=on",
                        "theme=crypt",
                        "budget=28"},
           .entrance = true},
      },
      prepare_digger,
      {nudge_rooms, nudge_rules, nudge_locks, nudge_loops, nudge_dead_ends, nudge_shapes},
      {"rooms", "loops", "locks", "symmetry", "shaped_room_chance"}};
  return generator;
}

}  // namespace warren
