#include "core/flow/flow.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// `x` and `y` count columns and rows on screen.
FlowNode stop(const char* id, const char* name, int x, int y, const char* role = "",
              std::vector<std::string> keys = {}) {
  return {.id = id,
          .role = role,
          .details = {.name = name},
          .gives = std::move(keys),
          .at = {node_pitch.x * x, node_pitch.y * y}};
}

FlowNode large(FlowNode node) {
  node.width = node.height = {9, 11};
  return node;
}

FlowNode little(FlowNode node) {
  node.width = node.height = {5, 7};
  return node;
}

FlowNode chain(FlowNode node, Range rooms) {
  node.rooms = rooms;
  return node;
}

FlowNode perhaps(FlowNode node, int hundredths) {
  node.chance = percent(hundredths);
  return node;
}

FlowEdge lock_to(const char* from, const char* to, const char* key) {
  return {from, to, DoorKind::locked, {key}};
}
FlowEdge drop_to(const char* from, const char* to) {
  return {.from = from, .to = to, .one_way = true};
}

}  // namespace

Flow crypt_flow() {
  return {{stop("start", "", 0, 0, "start"), chain(stop("fights", "Fight", 0, 1), {2, 2}),
           large(stop("hub", "Hub", 0, 2)), stop("shop", "", -1, 2, "shop"),
           chain(stop("climb", "Gallery", 1, 1), {2, 3}),
           stop("keeper", "Keeper", 2, 2, "miniboss", {"Boss key"}), stop("ledge", "Ledge", 1, 3),
           stop("boss", "", 0, 4, "boss"), little(stop("exit", "", 0, 5, "exit"))},
          {{"start", "fights"},
           {"fights", "hub"},
           {"hub", "shop"},
           {"hub", "climb"},
           {"climb", "keeper"},
           {"keeper", "ledge"},
           drop_to("ledge", "hub"),
           lock_to("hub", "boss", "Boss key"),
           {"boss", "exit"}}};
}

Flow wings_flow() {
  return {{stop("start", "", 0, 0, "start"), large(stop("hub", "Great hall", 0, 2)),
           chain(stop("west", "Kitchens", -1, 1), {2, 3}), stop("larder", "Larder", -1, 0, "", {"Brass key"}),
           chain(stop("east", "Barracks", 1, 1), {2, 4}),
           little(stop("armoury", "Armoury", 1, 0, "treasure", {"Iron key"})),
           chain(stop("south", "Cells", -1, 3), {2, 4}),
           stop("warden", "Warden", -1, 4, "miniboss", {"Crown key"}),
           perhaps(little(stop("cache", "", 0, 5, "secret")), 60), stop("stair", "Antechamber", 1, 3),
           stop("boss", "Throne", 1, 4, "boss")},
          {{"start", "hub", DoorKind::open},
           {"hub", "west"},
           {"west", "larder"},
           lock_to("hub", "east", "Brass key"),
           {"east", "armoury"},
           lock_to("hub", "south", "Iron key"),
           {"south", "warden"},
           {"warden", "cache", DoorKind::secret},
           lock_to("hub", "stair", "Crown key"),
           {"stair", "boss"}}};
}

Flow rings_flow() {
  return {{stop("start", "", 0, 0, "start"), stop("gate", "Gate", 0, 1),
           chain(stop("west", "West walk", -1, 2), {3, 4}), chain(stop("east", "East walk", 1, 2), {2, 3}),
           stop("tower", "Tower", 1, 3), stop("far", "Crossing", 0, 4),
           chain(stop("inner", "Cloister", 2, 3), {2, 3}),
           little(stop("shrine", "Shrine", 2, 4, "treasure", {"Sun key"})),
           perhaps(stop("shop", "", -1, 4, "shop"), 70), stop("boss", "", 0, 5, "boss")},
          {{"start", "gate"},
           {"gate", "west"},
           {"gate", "east"},
           {"west", "far"},
           {"east", "tower"},
           {"tower", "far"},
           {"tower", "inner"},
           {"inner", "shrine"},
           drop_to("shrine", "far"),
           {"far", "shop"},
           lock_to("far", "boss", "Sun key")}};
}

Flow gauntlet_flow() {
  return {
      {stop("start", "", 0, 0, "start"), chain(stop("early", "", 0, 1), {2, 4}), stop("fork", "Fork", 0, 2),
       chain(stop("long", "Long way", -1, 3), {3, 5}), large(stop("brute", "Brute", 1, 3, "miniboss")),
       perhaps(little(stop("hoard", "", 2, 3, "treasure")), 50), stop("camp", "Camp", 0, 4),
       perhaps(stop("shop", "", -1, 5, "shop"), 70), perhaps(little(stop("niche", "", 1, 1, "secret")), 40),
       chain(stop("late", "", 1, 5), {1, 3}), stop("boss", "", 1, 6, "boss")},
      {{"start", "early"},
       {"early", "fork"},
       {"fork", "long"},
       {"fork", "brute"},
       {"brute", "hoard"},
       {"long", "camp"},
       {"brute", "camp"},
       {"camp", "shop"},
       {"early", "niche", DoorKind::secret},
       drop_to("camp", "late"),
       {"late", "boss"}}};
}

}  // namespace warren
