// A cave is dug as the digger's rooms are, and then each of them is carved into a chamber.
#include "core/base/limits.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr std::string_view size_key = "chamber_size";

std::vector<Param> declare_cave() {
  const auto share = [](const char* key, const char* label, const char* group, const char* help, int value) {
    return Param{.key = key,
                 .label = label,
                 .group = group,
                 .help = help,
                 .type = ParamType::chance,
                 .initial = percent(value),
                 .omitted = percent(value)};
  };
  const auto side = [](const char* key, const char* label) {
    Param param = map_side(key, label, 0, 0);
    param.limits.min = 0;
    param.zero_means = "to suit";
    param.help =
        "Tiles of earth to dig in, outer walls included. With 0 there is just enough for the chambers, which "
        "keeps them together.";
    return param;
  };
  return with_shared_params(
      {{.key = "rooms",
        .label = "Chambers",
        .group = "Chambers",
        .help = "How many chambers there are. Digging also stops when nothing more fits.",
        .limits = {1, limits::digger_rooms},
        .slider_max = 100,
        .initial = 12,
        .omitted = 12},
       {.key = std::string(size_key),
        .label = "Size",
        .group = "Chambers",
        .help = "The least and greatest breadth of the ground that a chamber is dug in, in tiles.",
        .type = ParamType::range,
        .limits = {4, 100},
        .slider_max = 30,
        .initial = Range{7, 16},
        .omitted = Range{7, 16}},
       share("openness", "Openness", "Chambers",
             "How much of its ground a chamber takes, and how wide the necks are.", 55),
       share("roughness", "Roughness", "Chambers", "How jagged the walls are.", 50),
       share("tunnels", "Tunnels", "Passages",
             "The share of chambers that are reached by a tunnel, and not just by a neck.", 40),
       {.key = "loops",
        .label = "Loops",
        .group = "Passages",
        .help = "How many more ways to dig between nearby chambers. There may be space for fewer.",
        .limits = {0, 500},
        .slider_max = 20,
        .initial = 2,
        .omitted = 2},
       share("pools", "Pools", "Water", "The share of chambers that have a pool.", 15),
       share("stream", "Stream", "Water",
             "How far a stream runs, as a share of the longest way through the caves.", 0),
       side("width", "Width"),
       side("height", "Height")},
      {"boss.min_distance=2", "boss.dead_end=on", "treasure.dead_end=on", "treasure.required=off"});
}

void prepare_cave(Context& context) {
  const Params& own = context.params;
  Params& all = context.worked_out.emplace(own);
  auto size = value_of<Range>(own, size_key);
  // A carved chamber is smaller than the ground that it was dug in, and a patch has only the former to give.
  if (context.keep().patch) size = {std::max(4, size.min - 2), std::max(size.min, size.max * 2 / 3)};
  for (const auto& [key, value] : std::initializer_list<std::pair<const char*, Value>>{
           {"room_width", size},
           {"room_height", size},
           {"shaped_room_chance", Chance{}},
           {"round_room_chance", Chance{}},
           {"cave_room_chance", percent(100)},
           {"corridor_length", Range{4, 12}},
           {"corridor_width", 2},
           {"corridor_after_room", value_of<Chance>(own, "tunnels")},
           {"corridor_after_corridor", Chance{}},
           {"dead_end_corridors", Chance{}},
           {"rooms_at_corridor_ends", true},
           {"loops_may_bend", true}})
    all[key] = value;
  const int pitch =
      (size.min + size.max) / 2 + 2 + 5 * value_of<Chance>(own, "tunnels").millionths / Chance::certain;
  int across = 1;  // in quarters of a chamber
  while (across * across < 18 * value_of<int>(own, "rooms")) ++across;
  for (const auto& [key, percent] : {std::pair("width", 112), {"height", 90}}) {
    if (value_of<int>(own, key) == 0)
      all[key] = std::min(limits::side, pitch * across * percent / 400 + size.max);
  }
  prepare_ground(context, size_key, size_key);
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
        false,
        {"stream=1", "pools=0.25", "openness=0.65"}},
       {"caverns",
        "A few great hollows that open into each other.",
        false,
        {"rooms=8", "chamber_size=12..24", "openness=0.9", "tunnels=0.1", "roughness=0.75", "loops=3"}},
       {"burrows",
        "Small dens in a maze of tunnels.",
        false,
        {"rooms=22", "chamber_size=5..9", "openness=0.4", "tunnels=0.85", "loops=6", "pools=0"}},
       {"furnished", "More enemies farther in, a chest in each dead end, and a stream.", false,
        furnished_preset({"stream=0.6"}).settings}},
      {{Stage::grow, dig, prepare_cave},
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
