#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pins/keep.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

Param room_side(const char* key, const char* label, Range initial) {
  return {.key = key,
          .label = label,
          .group = "Rooms",
          .help = "The least and greatest size of a room's floor, in tiles.",
          .type = ParamType::range,
          .limits = {1, limits::side - 2},
          .slider_max = 24,
          .floor_size = true,
          .initial = initial,
          .omitted = Range{3, 8}};
}

Param chance(const char* key, const char* label, const char* group, const char* help, int initial,
             int omitted) {
  return {.key = key,
          .label = label,
          .group = group,
          .help = help,
          .type = ParamType::chance,
          .initial = percent(initial),
          .omitted = percent(omitted)};
}

std::vector<Param> declare_digger() {
  return with_shared_params(
      {
          {.key = "rooms",
           .label = "Rooms",
           .group = "Rooms",
           .help = "How many rooms to dig. Digging also stops when nothing more fits.",
           .limits = {1, limits::digger_rooms},
           .slider_max = 300,
           .initial = 16,
           .omitted = 20},
          room_side("room_width", "Width", {5, 11}),
          room_side("room_height", "Height", {4, 8}),
          chance("shaped_room_chance", "L, T and cross", "Rooms",
                 "The share of rooms that are L-, T- or cross-shaped, among those at least 5 tiles each way.",
                 30, 0),
          {.key = "corridor_length",
           .label = "Length",
           .group = "Corridors",
           .help = "The least and greatest length of a corridor, in tiles. Loops keep to it only with "
                   "loops_obey_length.",
           .type = ParamType::range,
           .limits = {1, limits::side - 2},
           .slider_max = 24,
           .initial = Range{2, 6},
           .omitted = Range{3, 8}},
          {.key = "loops_obey_length",
           .label = "Also for loops",
           .group = "Corridors",
           .help = "On: a loop is a door or a corridor within corridor_length. Off: its corridor is 1 to 12 "
                   "tiles long, whatever that says.",
           .type = ParamType::toggle,
           .added = true,
           .initial = false,
           .omitted = false},
          {.key = "corridor_width",
           .label = "Width",
           .group = "Corridors",
           .help = "The width of a corridor's floor, in tiles. Its doors are as wide where they fit.",
           .limits = {1, 8},
           .slider_max = 4,
           .floor_size = true,
           .initial = 1,
           .omitted = 1},
          chance("corridor_after_room", "After a room", "Corridors",
                 "The chance that what grows from a room is a corridor and not another room.", 85, 100),
          chance("corridor_after_corridor", "After a corridor", "Corridors",
                 "The chance that what grows from a corridor is another corridor and not a room.", 10, 0),
          chance("dead_end_corridors", "Keep dead ends", "Corridors",
                 "The share of corridors leading nowhere that is kept. They add tension; 0 removes them all.",
                 4, 100),
          {.key = "loops",
           .label = "Loops",
           .group = "Corridors",
           .help = "How many more connections to dig between nearby rooms, preferring those that shorten a "
                   "long way round. There may be space for fewer.",
           .limits = {0, 500},
           .slider_max = 20,
           .initial = 3,
           .omitted = 0},
          {.key = "loops_may_bend",
           .label = "Loops may bend",
           .group = "Corridors",
           .help = "On: where no straight loop is left, one may go round corners, for up to 20 tiles. Rooms "
                   "from templates often need that. With wider passages it is always so.",
           .type = ParamType::toggle,
           .added = true,
           .initial = false,
           .omitted = false},
          {.key = "rooms_at_corridor_ends",
           .label = "Rooms at ends",
           .group = "Corridors",
           .help = "Rooms attach only at a corridor's far end, not along its sides.",
           .type = ParamType::toggle,
           .initial = true,
           .omitted = false},
          map_side("width", "Width", 200, 300),
          map_side("height", "Height", 150, 400),
      },
      {"boss.min_distance=2", "boss.dead_end=on", "treasure.dead_end=on", "treasure.required=off",
       "shop.min_distance=2", "shop.required=off"});
}

}  // namespace

Param map_side(const char* key, const char* label, int initial, int omitted) {
  return {.key = key,
          .label = label,
          .group = "Map",
          .help = "Tiles of earth to dig in, outer walls included. The first room goes in the middle.",
          .limits = {3, limits::side},
          .slider_max = 400,
          .initial = initial,
          .omitted = omitted};
}

void prepare_ground(Context& context, std::string_view width_key, std::string_view height_key) {
  const Params& params = context.worked_out ? *context.worked_out : context.params;
  const auto side = [&](std::string_view map_key, std::string_view room_key) {
    const int map = value_of<int>(params, map_key);
    const Range sizes = value_of<Range>(params, room_key);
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
    return map;
  };
  const int width = side("width", width_key);
  context.bounds = Rect{0, 0, width, side("height", height_key)};
  const Keep& keep = context.keep();
  if (!keep.rooms.empty()) context.bounds = ground_for(*context.bounds, inflated(floor_bounds(keep), 1), 40);
  context.most_rooms = value_of<int>(params, "rooms");
}

const Generator& digger_generator() {
  static const Generator generator{
      "digger",
      "Digger",
      "Rooms and corridors grown from the walls of what is there.",
      with_shape_params(declare_digger()),
      {
          {"default", "Rooms at corridor ends, a few loops, few stubs and a boss."},
          {"classic", "Rooms and corridors alternate strictly, with every dead end kept.", true},
          {"packed",
           "The classic rules, filling a small map.",
           true,
           {"width=100", "height=100", "rooms=300"}},
          {"winding",
           "Corridors branch from corridors, and some rooms open into each other.",
           true,
           {"corridor_after_room=0.75", "corridor_after_corridor=0.25"}},
          {"rooms-only", "Rooms packed wall to wall.", true, {"corridor_after_room=0"}},
          {"keep",
           "A stronghold of wide halls, with locks, a secret room and stairs.",
           false,
           {"rooms=22", "corridor_width=2", "room_width=6..12", "room_height=6..10",
            "shaped_room_chance=0.45", "locks=2", "rules.boss.min_distance=4", "rules.secret.dead_end=on",
            "rules.exit.min_distance=3"}},
          furnished_preset({"rooms=12", "loops=1", "corridor_length=1..4"}),
          {"halls",
           "Furnished rooms for an action game, with passages two tiles wide and loops that may bend.", false,
           furnished_preset(
               {"rooms=14", "loops=2", "corridor_length=2..5", "passage_width=2", "loops_may_bend=on"})
               .settings,
           true},
          {.name = "tabletop",
           .help = "A page for a game master: an entrance, a few round and shaped rooms, a lock, a secret, "
                   "and no shop.",
           .settings = {"rooms=11",
                        "room_width=5..9",
                        "room_height=5..8",
                        "corridor_length=1..3",
                        "loops=1",
                        "width=54",
                        "height=54",
                        "locks=1",
                        "shaped_room_chance=0.25",
                        "round_room_chance=0.7",
                        "dead_end_corridors=0",
                        "rules=none",
                        "rules.boss.min_distance=3",
                        "rules.boss.dead_end=on",
                        "rules.treasure.dead_end=on",
                        "rules.treasure.required=off",
                        "rules.secret.dead_end=on",
                        "contents.vault.kind=chest",
                        "contents.vault.rooms=secret",
                        "contents.hoard.kind=chest",
                        "contents.hoard.rooms=treasure"},
           .entrance = true},
      },
      {{Stage::grow, dig, [](Context& context) { prepare_ground(context, "room_width", "room_height"); }},
       join_pass,
       prune_pass,
       roles_pass,
       locks_pass,
       loops_pass,
       verify_pass,
       shapes_pass,
       furnish_pass}};
  return generator;
}

}  // namespace warren
