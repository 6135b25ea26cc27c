// What generators call the keys that they place.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace warren {

/// By marker id, in step with the colours in which the editor draws keys.
inline constexpr std::array<std::string_view, 7> key_materials{"Gold",     "Sapphire", "Rose",  "Jade",
                                                               "Amethyst", "Moss",     "Copper"};

/// Whether a name is like "Gold key" or "Jade key 2".
inline bool is_generated_key_name(std::string_view name) {
  name = name.substr(0, name.find_last_not_of(" 0123456789") + 1);
  const std::string_view material = name.substr(0, name.find(' '));
  return name.substr(material.size()) == " key" && std::ranges::count(key_materials, material) > 0;
}

}  // namespace warren
