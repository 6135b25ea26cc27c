// The generator that grows a new flow for each seed, and lays that out.
#include <algorithm>
#include <array>
#include <memory>

#include "core/analyze/keys.hpp"
#include "core/analyze/level_puzzle.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/patterns.hpp"
#include "core/generate/generators/flow/flow_layout.hpp"
#include "core/generate/generators/mission/grow_mission.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

/// Each attempt has a mission of its own. Around pins the first attempts give up early, and more are needed.
constexpr int mission_attempts = 5;
constexpr int attempts_around_pins = 24;

struct ObstacleParam {
  Obstacle obstacle;
  const char* key;
  const char* label;
  const char* help;
};
constexpr std::array<ObstacleParam, 6> obstacle_params{{
    {small_key_obstacle, "use_small_keys", "Small keys", "Keys that fit any small lock, and are used up."},
    {key_obstacle, "use_keys", "Named keys", "Keys that open one lock, such as the boss's."},
    {item_obstacle, "use_items", "Items", "Tools that open several ways, such as a hook."},
    {lever_obstacle, "use_levers", "Levers", "Gates that open from another room."},
    {one_way_obstacle, "use_one_way", "One-way doors", "Drops, and shortcuts that open from the far side."},
    {bars_obstacle, "use_bars", "Bars", "Views into rooms that cannot be entered from there."},
}};

/// "pattern_round_trip".
std::string key_of_pattern(const Flow& pattern) {
  std::string key = "pattern_" + lowercase(pattern.name);
  std::ranges::replace(key, ' ', '_');
  return key;
}

MissionWishes wishes_of(const Context& context) {
  const Params& params = context.params;
  const auto number = [&](std::string_view key) { return value_of<int>(params, key); };
  MissionWishes wishes{
      .parts = {number("rooms"), number("loops"), number("locks"), number("secrets"), number("rewards")},
      .backtracking = value_of<Chance>(params, "backtracking"),
      .mark = context.recipe.place.mark};
  for (const ObstacleParam& each : obstacle_params)
    wishes.obstacles |= value_of<bool>(params, each.key) ? each.obstacle : 0U;
  for (const Flow& flow : built_in_patterns()) {
    const MissionPattern pattern(flow);
    if (value_of<bool>(params, key_of_pattern(flow)) && (pattern.obstacles & ~wishes.obstacles) == 0)
      wishes.patterns.push_back(pattern);
  }
  return wishes;
}

Flow grow_on_record(Draft& draft, const MissionWishes& wishes, Random random) {
  if (!draft.recording()) return grow_mission(wishes, random);
  std::vector<std::pair<Flow, std::string>> steps;
  Flow flow = grow_mission(wishes, random, [&](const Flow& so_far, const std::string& sentence) {
    steps.emplace_back(so_far, sentence);
  });
  // Each node is shown from the first where it will end up.
  Flow shown = flow;
  tidy(shown);
  draft.begin(Stage::mission);
  for (auto& step : steps) {
    for (FlowNode& node : step.first.nodes) node.at = shown.nodes[node_index(shown, node.id)].at;
    draft.report(
        [&] { return Step{.text = step.second, .graph = std::make_shared<const Flow>(step.first)}; });
  }
  draft.begin(Stage::grow);
  return flow;
}

/// A kept room that stands for none of the mission's nodes is joined to the level afterward. It counts as one
/// of the rooms, so a first mission is grown only to see how many of those there will be.
Flow mission_for(Draft& draft, MissionWishes wishes) {
  // Bars insist on a door, and without them a flow can always be laid out.
  if (draft.attempt() == draft.context().attempts && draft.attempt() > 1)
    std::erase_if(wishes.patterns,
                  [](const MissionPattern& pattern) { return (pattern.obstacles & bars_obstacle) != 0; });
  const Random random = draft.stream("mission");
  // Late attempts ask less: pins hang on as side rooms, and no small key can be wasted on a kept lock.
  const bool only_frame = 2 * draft.attempt() > draft.context().attempts;
  if (only_frame && !draft.pins().used_up.empty())
    std::erase_if(wishes.patterns, [](const MissionPattern& pattern) { return pattern.small_keys > 0; });
  Random casting = draft.stream("casting");
  if (draft.keeps_rooms()) {
    wishes.awaited = obstacles_awaited(draft.pins(), wishes.mark);
    Random trial = random;
    Flow first = grow_mission(wishes, trial);
    wishes.parts.rooms -= cast_kept_rooms(first, draft.pins(), wishes.mark, only_frame, trial);
  }
  Flow flow = grow_on_record(draft, wishes, random);
  if (draft.keeps_rooms()) cast_kept_rooms(flow, draft.pins(), wishes.mark, only_frame, casting);
  set_intensities(flow);
  return flow;
}

/// The mission's own one-way doors and shortcuts lead back past its locks, and not round them.
bool has_way_round_a_lock(const Draft& draft) {
  Plan plan{draft.plan().rooms, draft.plan().doors};
  std::erase_if(plan.doors,
                [&](const Door& door) { return door.one_way && index_of(draft.pins().doors, door.id) < 0; });
  return ways_round_locks(plan) > 0;
}

/// A kept lock may need what this mission does not give, a kept key may open nothing, and a kept door may
/// lead round a lock.
std::optional<Setback> fit_locks_to_pins(Draft& draft, const MissionWishes& wishes) {
  if (draft.in_hand() != nullptr || !draft.keeps_rooms()) return std::nullopt;
  const bool is_last = draft.attempt() == draft.context().attempts;
  if (!is_last && has_way_round_a_lock(draft))
    return Setback{Cause::lock_bypassed, "a pinned door led round a lock"};
  Random random = draft.stream("keys");
  const auto lay_keys = [&] { return place_keys(draft, GateTree(RoomGraph(draft.plan())), random); };
  std::optional<Setback> setback = lay_keys();
  if (!setback && use_kept_things(draft, wishes, random)) setback = lay_keys();
  if (setback) return setback;
  if (is_last || !draft.pins().brought.empty()) return std::nullopt;
  const auto reached = places_in_reach(floor_puzzle(draft.plan()));
  if (reached && !has_item(*reached, false)) return std::nullopt;
  return Setback{Cause::no_room_for_key, "a pinned door kept a player from some room"};
}

Passes prepare_mission(Context& context) {
  const int attempts =
      std::min(context.attempts, context.keep.rooms.empty() ? mission_attempts : attempts_around_pins);
  const MissionWishes wishes = wishes_of(context);
  Passes passes = flow_layout_passes(context, [wishes](Draft& draft) { return mission_for(draft, wishes); });
  context.attempts = attempts;
  passes.insert(std::ranges::find(passes, Stage::checks, &Pass::stage),
                {Stage::locks, [wishes](Draft& draft) { return fit_locks_to_pins(draft, wishes); }});
  return passes;
}

std::vector<Param> mission_params() {
  std::vector<Param> params;
  add_group(
      params, "Mission",
      {number_param("rooms", "Rooms", "How many rooms the level has.", 20,
                    {.limits = {5, 200}, .slider_max = 60}),
       number_param("loops", "Loops", "Ways round: forks that meet again, and shortcuts back.", 2,
                    {.limits = {0, 30}, .slider_max = 8}),
       number_param("locks", "Locks", "Doors that need a key, an item or a lever. The first is the boss's.",
                    4, {.limits = {0, 30}, .slider_max = 12}),
       number_param("secrets", "Secrets",
                    "Secret doors, to a cache or as a shortcut. Nothing that is needed lies behind one.", 1,
                    {.limits = {0, 30}, .slider_max = 6}),
       number_param("rewards", "Side rewards", "Treasure rooms off the main way: open, guarded or locked.", 2,
                    {.limits = {0, 60}, .slider_max = 8}),
       chance_param(
           "backtracking", "Backtracking",
           "How much of the way is walked twice. With little, keys lie on loops and side branches are short.",
           40)});
  add_group(params, "Obstacles", transformed(obstacle_params, [](const ObstacleParam& each) {
              return toggle_param(each.key, each.label, each.help, true);
            }));
  add_group(params, "Patterns", transformed(built_in_patterns(), [](const Flow& pattern) {
              return toggle_param(key_of_pattern(pattern), pattern.name.c_str(), pattern.note.c_str(), true);
            }));
  const std::vector<Param> of_layout = flow_layout_params();
  params.insert(std::ranges::find(params, "Obstacles", &Param::group), of_layout.begin(),
                std::ranges::find(of_layout, "Contents", &Param::group));
  params.insert(params.end(), std::ranges::find(of_layout, "Contents", &Param::group), of_layout.end());
  return params;
}

/// Every mission is stocked, so that its rewards hold treasure and its fights follow the intensity.
Preset mission_preset(const char* name, const char* help, std::vector<std::string> settings,
                      bool has_templates = false) {
  settings.insert(settings.begin(),
                  {"budget=50", "corridors=0.15", "corridor_length=2..5", "room_width=5..11",
                   "room_height=5..10", "round_room_chance=0.12", "shaped_room_chance=0.55"});
  return {name, help, std::move(settings), has_templates};
}

}  // namespace

const Generator& mission_generator() {
  static const Generator generator{
      "mission",
      "Mission",
      "A new adventure on every seed: keys, loops, shortcuts and secrets, grown from patterns and proved "
      "safe.",
      mission_params(),
      {mission_preset("default", "Twenty rooms with two loops, four locks and a secret.", {}),
       mission_preset("adventure",
                      "A dungeon of thirty rooms in the manner of Zelda, with small keys and a boss key.",
                      {"rooms=30", "budget=70", "loops=3", "locks=7", "secrets=1", "rewards=1",
                       "backtracking=0.25", "corridors=0.08"}),
       mission_preset(
           "roguelite",
           "A short floor that keeps moving: twelve rooms, a choice of ways, and little to walk twice.",
           {"rooms=12", "budget=40", "loops=1", "locks=1", "secrets=1", "rewards=1", "backtracking=0.1",
            "corridors=0", "room_width=8..12", "room_height=7..11"}),
       mission_preset("evening",
                      "An evening at the table: sixteen rooms, with corridors, loops and secrets to find.",
                      {"rooms=16", "budget=40", "loops=2", "locks=2", "secrets=2", "rewards=1",
                       "use_small_keys=off", "corridors=0.6", "room_width=5..9", "room_height=5..8"}),
       mission_preset("furnished", "Each room furnished for a purpose.", {"theme=keep", "corridors=0.3"}),
       mission_preset("templates", "Rooms from the built-in templates.",
                      {"corridors=0.4", "corridor_length=1..4"}, true)},
      prepare_mission,
      {nudge_shapes},
      {"rooms", "loops", "locks", "secrets", "rewards", "backtracking"},
      longest_flow_corridor,
      false,
      1,
      true};
  return generator;
}

}  // namespace warren
