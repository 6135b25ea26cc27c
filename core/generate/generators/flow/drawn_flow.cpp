// The generator that lays out the flow which the designer has drawn.
#include "core/flow/flow.hpp"
#include "core/generate/generators/flow/flow_layout.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"

namespace warren {
namespace {

Passes prepare_flow(Context& context) {
  require_playable(context.recipe.flow, context.recipe.templates);
  return flow_layout_passes(context, [](Draft& draft) { return draft.context().recipe.flow; });
}

Preset with_crypt_flow(Preset preset) {
  preset.flow = crypt_flow;
  return preset;
}

}  // namespace

const Generator& flow_generator() {
  static const Generator generator{
      "flow",
      "Flow",
      "Draw the level's structure as a graph, and every seed lays it out.",
      flow_layout_params(),
      {{.name = "default",
        .help = "Two fights, a hub with a shop, a loop to the boss's key with a one-way door back, the boss "
                "and the exit.",
        .flow = crypt_flow},
       {.name = "wings",
        .help = "A great hall with wings, each of which holds the key to the next.",
        .settings = {"corridors=0.3"},
        .flow = wings_flow},
       {.name = "rings",
        .help = "Two nested loops, the inner one with the boss's key.",
        .settings = {"corridors=0.25"},
        .flow = rings_flow},
       {.name = "gauntlet",
        .help = "A run that differs by seed: a long way or a hard fight, and side rooms by chance.",
        .flow = gauntlet_flow},
       with_crypt_flow(furnished_preset(40, {"theme=crypt", "corridors=0.4", "corridor_length=1..4"})),
       with_crypt_flow(templates_preset(60, {"corridors=0.4", "corridor_length=1..4"}))},
      prepare_flow,
      {nudge_flow, nudge_shapes},
      {"round_room_chance", "cave_room_chance", "corridors", "room_width", "room_height"},
      longest_flow_corridor,
      true};
  return generator;
}

}  // namespace warren
