#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"

namespace warren {

inline constexpr std::string_view rules_key = "rules";

enum class BossPath { any, on, off };

/// One row of the room rules: which rooms get a role. Distances count rooms entered.
struct Rule {
  std::string role;
  int count = 1;
  Chance chance{Chance::certain};
  int min_distance = 0;
  int max_distance = 0;  ///< 0 is no limit
  bool dead_end = false;
  BossPath path = BossPath::any;
  bool locked = false;
  bool required = true;
  /// Another rule's role differs only in letter case, so each rule takes only its own spelling.
  bool has_twin = false;

  friend bool operator==(const Rule&, const Rule&) = default;
  /// How many rooms get the role on a seed: `count`, or by chance none.
  [[nodiscard]] int count_for(std::uint64_t seed) const;
  /// Whether a room's role is this rule's.
  [[nodiscard]] bool names(std::string_view room_role) const;

  [[nodiscard]] bool allows_distance(int rooms_away) const {
    return rooms_away >= min_distance && (max_distance == 0 || rooms_away <= max_distance);
  }
  [[nodiscard]] bool restricts_place() const {
    return min_distance > 0 || max_distance > 0 || dead_end || locked || path != BossPath::any;
  }
};

/// The declaration of the table, with the cells that a new recipe has.
Param rules_param(std::vector<std::string> initial_cells);

/// The rules in the order they are applied: built-in roles first, then the designer's own by name.
/// The start's row only sets how it looks, and is left out.
std::vector<Rule> rules_of(const Params& params);
void sort_rules(std::vector<Rule>& rules);

const Rule* rule_for(const std::vector<Rule>& rules, std::string_view role);

/// `rules.boss`, or with a column `rules.boss.count`, as `key_of` gives them.
std::string rule_key(const Rule& rule, std::string_view column = {});
/// "at least 3 rooms from the start, in a dead end"; empty for a rule that allows any room.
std::string place_text(const Rule& rule);

}  // namespace warren
