#include "core/flow/flow.hpp"
#include "core/flow/patterns.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// Builds a pattern from its edges. "in" is the entry and "out" the goal, and a node is made when it is first
/// named.
class Sketch {
 public:
  Sketch(const char* name, const char* sentence) {
    flow_.name = name;
    flow_.note = sentence;
    node("in").role = role::start;
    node("out").role = goal_role;
  }

  /// Plain doors from each node to the next.
  Sketch& way(std::initializer_list<const char*> ids) {
    for (const auto* id = ids.begin(); id + 1 != ids.end(); ++id) join(id[0], id[1]);
    return *this;
  }
  Sketch& lock(const char* from, const char* to, std::string_view thing, int count = 1) {
    FlowEdge& edge = join(from, to);
    edge.kind = DoorKind::locked;
    edge.needs.assign(count, std::string(thing));
    if (thing == small_key) set_listed(flow_.used_up, std::string(thing));
    return *this;
  }
  Sketch& one_way(const char* from, const char* to) {
    join(from, to).one_way = true;
    return *this;
  }
  Sketch& shortcut(const char* from, const char* to) {
    FlowEdge& edge = join(from, to);
    edge.one_way = edge.shortcut = true;
    return *this;
  }
  Sketch& secret(const char* from, const char* to) {
    join(from, to).kind = DoorKind::secret;
    return *this;
  }
  Sketch& bars(const char* from, const char* to) {
    FlowEdge& edge = join(from, to);
    edge.kind = DoorKind::barred;
    edge.passage = Passage::door;
    return *this;
  }

  /// `list` says what kind of thing it is, if it is no key.
  Sketch& holds(const char* id, std::string_view thing, Things Flow::* list = nullptr) {
    node(id).gives.emplace_back(thing);
    if (list != nullptr) set_listed(flow_.*list, std::string(thing));
    return *this;
  }
  Sketch& nook(const char* id, std::string_view role = "", const char* name = "") {
    return room(id, role, name, {5, 7});
  }
  Sketch& hall(const char* id, std::string_view role, const char* name) {
    return room(id, role, name, {9, 11});
  }
  Sketch& fight(const char* id, const char* name) { return room(id, role::miniboss, name, {8, 11}); }

  Flow done() { return std::move(flow_); }

 private:
  FlowNode& node(const char* id) {
    const int place = node_index(flow_, id);
    return place >= 0 ? flow_.nodes[place] : flow_.nodes.emplace_back(FlowNode{.id = id});
  }
  FlowEdge& join(const char* from, const char* to) {
    node(from);
    node(to);
    return flow_.edges.emplace_back(FlowEdge{from, to});
  }
  Sketch& room(const char* id, std::string_view role, const char* name, Range side) {
    FlowNode& own = node(id);
    own.role = role;
    own.details.name = name;
    own.width = own.height = side;
    return *this;
  }

  Flow flow_;
};

std::vector<Flow> patterns_with_locks() {
  const std::string gold = key_name(0, "");
  const std::string blue = key_name(1, "");
  return {
      Sketch("Spur to a key", "The way on is locked, and a small key lies down a side branch.")
          .way({"in", "hall", "key"})
          .lock("hall", "out", small_key)
          .holds("key", small_key)
          .nook("key")
          .done(),
      Sketch("Round trip", "The player meets a lock, goes round for its key, and drops back in front of it.")
          .way({"in", "climb", "keeper", "ledge"})
          .one_way("ledge", "in")
          .lock("in", "out", gold)
          .holds("keeper", gold)
          .fight("keeper", "Keeper")
          .done(),
      Sketch("Two halves", "Two ways lead to a door that needs the half of a seal from each.")
          .way({"in", "left", "gate"})
          .way({"in", "right", "gate"})
          .lock("gate", "out", seal_half, 2)
          .holds("left", seal_half)
          .holds("right", seal_half)
          .done(),
      Sketch("Two locked doors",
             "One small key and two locks: either way round leads on, and to the second key.")
          .way({"in", "fork"})
          .lock("fork", "left", small_key)
          .lock("fork", "right", small_key)
          .way({"left", "far", "out"})
          .way({"right", "far"})
          .holds("fork", small_key)
          .holds("far", small_key)
          .done(),
      Sketch("Lock and shortcut",
             "A small key opens a long way round, and a shortcut leads back from its end.")
          .way({"in", "key"})
          .lock("in", "near", small_key)
          .way({"near", "bend", "far", "out"})
          .shortcut("far", "in")
          .holds("key", small_key)
          .nook("key")
          .done(),
      Sketch("Locked side room", "A prize lies behind a lock, and the small key for it comes later.")
          .way({"in", "later", "out"})
          .lock("in", "vault", small_key)
          .holds("later", small_key)
          .nook("vault", role::treasure)
          .done(),
      Sketch("False goal",
             "What looks like the end is an empty throne room, with the key to the real way on.")
          .way({"in", "aisle", "throne"})
          .lock("in", "out", gold)
          .holds("throne", gold)
          .hall("throne", "", "Empty throne")
          .done(),
      Sketch("Hub with wings",
             "One wing of a great hall holds the key to another, and that one the key to the way on.")
          .way({"in", "hub", "west", "first"})
          .lock("hub", "east", gold)
          .way({"east", "second"})
          .lock("hub", "out", blue)
          .holds("first", gold)
          .holds("second", blue)
          .hall("hub", "", "Great hall")
          .done(),
      Sketch("Lever and gate", "A gate opens by a lever, from which bars give a view back to it.")
          .way({"in", "stair", "gallery", "winch"})
          .bars("winch", "in")
          .lock("in", "out", "Lever")
          .holds("winch", "Lever", &Flow::levers)
          .nook("winch", "", "Winch room")
          .done(),
      Sketch("Item and gap", "A fight wins an item. It opens the way on, and a prize that was passed before.")
          .way({"in", "brink", "trial"})
          .lock("in", "prize", "Hook")
          .lock("brink", "out", "Hook")
          .holds("trial", "Hook", &Flow::items)
          .fight("trial", "Trial")
          .nook("prize", role::treasure)
          .done(),
  };
}

std::vector<Flow> patterns_without_locks() {
  return {
      Sketch("Two ways", "The way forks, and the two branches meet again.")
          .way({"in", "left", "join", "out"})
          .way({"in", "right", "bend", "join"})
          .done(),
      Sketch("Danger or detour", "The short way leads through a hard fight, and the long way round it.")
          .way({"in", "brute", "out"})
          .way({"in", "round", "back", "out"})
          .fight("brute", "Brute")
          .done(),
      Sketch("Hidden shortcut", "A secret door cuts off a long way round.")
          .way({"in", "first", "second", "third", "out"})
          .secret("in", "third")
          .done(),
      Sketch("Blocked retreat",
             "The door shuts behind the player, who has to fight through and open a way back.")
          .one_way("in", "arena")
          .way({"arena", "beyond", "out"})
          .way({"beyond", "stair"})
          .shortcut("stair", "in")
          .fight("arena", "Ambush")
          .done(),
      Sketch("Seen through bars", "The player sees a room through bars, and gets there the long way round.")
          .way({"in", "round", "back", "seen", "out"})
          .bars("in", "seen")
          .done(),
      Sketch("Guarded prize", "Off the main way, a hard fight stands before a treasure.")
          .way({"in", "out"})
          .way({"in", "guard", "prize"})
          .fight("guard", "Guardian")
          .nook("prize", role::treasure)
          .done(),
      Sketch("Secret cache", "A secret door hides a small room.")
          .way({"in", "out"})
          .secret("in", "cache")
          .nook("cache", role::secret)
          .done(),
      Sketch("Side room", "A room off the main way rewards a look.")
          .way({"in", "out"})
          .way({"in", "side"})
          .nook("side", role::treasure)
          .done(),
  };
}

}  // namespace

const std::vector<Flow>& built_in_patterns() {
  static const std::vector<Flow> all = [] {
    std::vector<Flow> patterns = patterns_with_locks();
    for (Flow& pattern : patterns_without_locks()) patterns.push_back(std::move(pattern));
    return patterns;
  }();
  return all;
}

}  // namespace warren
