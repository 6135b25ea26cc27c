#pragma once

#include <string_view>
#include <vector>

#include "core/generate/catalog.hpp"
#include "core/generate/draft.hpp"

namespace warren {

/// Which of the rooms that fit the boss's rule becomes the boss.
enum class BossChoice { farthest, last, last_fitting };

/// What a generator tells the shared passes about one recipe.
struct Ground {
  std::optional<Lattice> lattice;
  std::optional<Rect> bounds;
  BossChoice boss = BossChoice::farthest;
  /// Roles that belong to the generator's plain rules. A row of the room rules replaces its namesake.
  std::vector<Rule> own_rules;
  /// The most rooms that growth makes, and the parameter that sets it; empty for the number of cards.
  int most_rooms = 0;
  std::string_view rooms_key = "rooms";
  /// A switch without which there is only one attempt; empty if there is none.
  std::string_view retry_key;
};

/// A generator with its code. To add one, write one of these and list it in catalog.cpp.
struct Method {
  Generator about;
  /// Throws Error for parameters that are each allowed but cannot go together.
  Ground (*prepare)(const Params& params);
  Outcome (*grow)(Draft& draft);
};

const Method& walk_method();
const Method& floorplan_method();
const Method& digger_method();
const Method& deck_method();
const Method& method_named(std::string_view name);

/// The default recipe with some settings, the built-in templates and a contents table.
Preset furnished_preset(std::vector<std::string> settings);

/// Adds the parameters of the passes that every generator has. `rules` are the cells of a new recipe.
std::vector<Param> with_shared_params(std::vector<Param> own, std::vector<std::string> rules);

}  // namespace warren
