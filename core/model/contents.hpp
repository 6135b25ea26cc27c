#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"

namespace warren {

/// The most markers that one rule scatters in one room.
inline constexpr int most_markers = 500;
inline constexpr std::string_view contents_key = "contents";
inline constexpr std::string_view contents_seed_key = "contents_seed";
inline constexpr std::string_view theme_key = "theme";
/// The value of `theme` that leaves rooms bare.
inline constexpr std::string_view no_theme = "none";

/// One row of the contents table.
struct ContentsRule {
  std::string name;
  std::string kind;
  std::string rooms;  ///< "any", "plain" for those with no role, or a role
  bool dead_end = false;
  int near = 0;  ///< how many at the start
  int far = 0;   ///< and in the room farthest from it
  int area = 0;  ///< tiles that those counts are for; 0 is a room
  bool blocks = false;
  std::string label;  ///< what the editor calls it; may be empty

  /// The role that it is for; empty if it is for any room, or for those with none.
  [[nodiscard]] std::string_view role() const;
  [[nodiscard]] bool applies_to(std::string_view room_role) const;
};

/// The declarations of the table and of its seed.
std::vector<Param> contents_params();
std::vector<ContentsRule> contents_rules(const Params& params);
/// The cells of the table, the theme and their seed. It is empty if there is neither a row nor a theme.
Params contents_of(const Params& params);

}  // namespace warren
