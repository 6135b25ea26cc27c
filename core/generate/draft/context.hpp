#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/flow/unfold.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/model/contents.hpp"
#include "core/model/rules.hpp"
#include "core/templates/templates.hpp"
#include "warren/layout.hpp"

namespace warren {

/// Which of the rooms that fit the boss's rule becomes the boss.
enum class BossChoice { farthest, last, last_fitting };

/// What is worked out once for a recipe, and stays the same through all seeds and attempts. The recipe's own
/// seed may be another than that of a draft.
struct Context {
  const Recipe& recipe;
  const Params& params;  ///< complete and allowed

  int attempts = 1;
  int passage = 1;  ///< `passage_width`
  /// What growth works with in place of the recipe's own `keep`: the same, with floors cut into rects in one
  /// way.
  std::optional<Keep> tidy_keep;

  // Set by the generator.
  /// The parameters with more, for one that drives the passes of another. Drafts give these.
  std::optional<Params> worked_out;
  std::optional<Lattice> lattice;
  std::optional<Rect> bounds;
  Unfolded flow;
  Deck deck;
  BossChoice boss = BossChoice::farthest;
  /// The recipe's room rules. A generator adds those of its plain rules that the recipe has no row for.
  std::vector<Rule> rules;
  int most_rooms = 0;                    ///< that growth makes
  std::string_view rooms_key = "rooms";  ///< the parameter that sets that; empty for the number of cards

  // Set by the passes.
  /// Kept rooms that growth must leave alone, because a rule limits how they may be reached. In order.
  std::vector<Id> reserved;
  /// For each template that is not blocked, the ways in which it may lie.
  std::vector<std::vector<Stamp>> stamps;
  std::vector<ContentsRule> contents;
  /// For each kept room that does not take doors everywhere, the places where it does.
  std::map<Id, std::vector<Doorway>> open_walls;

  [[nodiscard]] const Keep& keep() const { return tidy_keep ? *tidy_keep : recipe.keep; }
  void add_default_rule(Rule rule);
};

}  // namespace warren
