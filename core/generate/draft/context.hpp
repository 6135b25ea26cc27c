#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/generate/generator.hpp"
#include "core/model/rules.hpp"
#include "core/templates/templates.hpp"
#include "warren/layout.hpp"

namespace warren {

struct Unfolded;

/// What passes are told when a nudge runs them on a finished map. The draft then begins as that map, and
/// `Context::keep` is the part of it that they must leave alone.
struct InHand {
  const Plan& map;
  const Params& had;  ///< the parameters before the nudge
  int more = 0;       ///< how many rooms, loops or locks to add, whatever the parameters say
  /// In order, the rooms that the designer has cut off from the start. They stay so.
  std::vector<Id> cut_off;
  /// Pairs of rooms, the lower id first, whose connection the designer has deleted.
  std::set<std::pair<Id, Id>> parted;
  /// The highest ids and room number before any deletions. A new item must not take a deleted one's.
  Id last_room = 0;
  Id last_door = 0;
  Id last_marker = 0;
  int last_number = 0;
  const Unfolded* flow = nullptr;  ///< the part of a flow that is to be laid out
};

/// What all passes know of a recipe. It stays the same through all seeds and attempts, so take the seed from
/// the draft and not from `recipe`.
struct Context {
  const Generator& generator;
  const Recipe& recipe;
  const Params& params;  ///< complete and allowed
  /// The recipe's `keep` with normalized floors, so that no result depends on how a floor is cut into rects.
  Pins keep;
  int passage = 1;  ///< `passage_width`
  /// For each template that is not blocked, the ways in which it may lie.
  std::vector<std::vector<Stamp>> stamps;
  /// For each kept room that does not take doors everywhere, the places where it does.
  std::map<Id, std::vector<Doorway>> open_walls;

  // `Generator::prepare` may change these.
  int attempts = 1;
  std::optional<Lattice> lattice;
  std::optional<Rect> bounds;
  bool ground_may_grow = false;  ///< a nudge may widen `bounds` to find space
  /// Doors keep to the middle of walls, a short corridor has one door, and a room's size suits its role.
  bool planned = false;
  std::vector<Rule> rules;
  Things used_up;  ///< of the things that the generator lays

  /// The kept rooms that get one way in and no more, in order. They follow from the final rules.
  std::vector<Id> reserved;

  const InHand* in_hand = nullptr;  ///< null for a generation

  /// Sets `keep` and `open_walls`.
  void hold(Pins pins);
  /// Adds one of a generator's plain rules, unless the recipe has a rule for that role.
  void add_default_rule(Rule rule);
};

/// The context before it holds any rooms, and before the generator has prepared it. The arguments must
/// outlive it. Throws Error for a faulty template.
Context context_for(const Generator& generator, const Recipe& recipe, const Params& params);

}  // namespace warren
