#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"
#include "warren/generate.hpp"

namespace warren {

struct Preset {
  std::string name;
  std::string help;
  bool plain = false;                 ///< starts from the values that a file omits, not from the defaults
  std::vector<std::string> settings;  ///< as `key=value`
  bool furnished = false;             ///< with the built-in templates
};

struct Generator {
  std::string name;
  std::string label;
  std::string help;
  std::vector<Param> params;
  std::vector<Preset> presets;
};

const std::vector<const Generator*>& generators();

/// Throws Error, with the nearest name, if there is no such generator.
const Generator& generator_named(std::string_view name);

}  // namespace warren
