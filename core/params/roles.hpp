// The built-in roles of rooms. Rows of tables are named for roles, so parameters have to know their spelling.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/base/text.hpp"

namespace warren {

namespace role {
inline constexpr std::string_view start = "start";
inline constexpr std::string_view boss = "boss";
inline constexpr std::string_view exit = "exit";
inline constexpr std::string_view treasure = "treasure";
inline constexpr std::string_view shop = "shop";
inline constexpr std::string_view secret = "secret";
inline constexpr std::string_view miniboss = "miniboss";  ///< a hard fight in a mission, which no rule gives
/// In the order in which their rules are applied.
inline constexpr std::array<std::string_view, 6> built_in{start, boss, exit, treasure, shop, secret};
}  // namespace role

/// A role as it is stored: trimmed, and in lower case if it is built in.
inline std::string canonical_role(std::string_view text) {
  const std::string lower = lowercase(trimmed(text));
  return std::ranges::count(role::built_in, lower) > 0 ? lower : std::string(trimmed(text));
}

}  // namespace warren
