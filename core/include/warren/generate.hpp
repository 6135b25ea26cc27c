#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warren/error.hpp"
#include "warren/layout.hpp"

namespace warren {

/// A recipe with seed 1 and every parameter.
Recipe make_recipe(std::string_view generator, std::string_view preset = "default");

/// Sets a parameter from text such as `12`, `0.75`, `3..8` or `on`. Throws Error and changes nothing if
/// the key or the value is wrong. `none` empties a table (`rules`) or removes a row (`rules.shop`).
void set_param(Recipe& recipe, std::string_view key, std::string_view value);

struct ParamInfo {
  std::string key;
  std::string label;
  std::string help;
  std::string type;     ///< integer, chance, range, toggle, choice or text
  std::string value;    ///< as `set_param` takes it
  std::string allowed;  ///< in words
  Range limits;         ///< of an integer, or of both ends of a range
  std::vector<std::string> choices;
};
/// In the editor's order, with the cells of each table's rows.
std::vector<ParamInfo> list_params(const Recipe& recipe);

/// For `Recipe::keep`: the pinned rooms of a layout, their markers, the doors among them, and the no-build
/// areas.
Pins take_pins(const Layout& layout);

/// Throws Error if the recipe is wrong or its rules cannot be met. Safe to call from many threads.
Layout generate(const Recipe& recipe);

}  // namespace warren
