#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/generate/draft/setback.hpp"
#include "core/params/param.hpp"

namespace warren {

struct Context;
struct Flow;
class Draft;
enum class Stage : std::uint8_t;

struct Preset {
  std::string name;
  std::string help;
  bool plain = false;                 ///< starts from the values that a file omits, not from the defaults
  std::vector<std::string> settings;  ///< as `key=value`
  bool furnished = false;             ///< with the built-in templates
  Flow (*flow)() = nullptr;
  bool entrance = false;  ///< with stairs from outside
};

/// One stage of every attempt.
struct Pass {
  Stage stage;
  /// Gives the reason if the attempt has to be given up.
  std::optional<Setback> (*run)(Draft& draft);
  /// Runs once for a recipe, and may be null. Throws Error for a recipe that no seed can meet.
  void (*prepare)(Context& context) = nullptr;
};

/// To add one, write one of these and list it in catalog.cpp.
struct Generator {
  std::string name;
  std::string label;
  std::string help;
  std::vector<Param> params;
  std::vector<Preset> presets;
  std::vector<Pass> passes;
  bool prepares_by_seed = false;  ///< then a context serves only its recipe's seed
};

const Generator& digger_generator();
const Generator& walk_generator();
const Generator& floorplan_generator();
const Generator& deck_generator();
const Generator& flow_generator();
const Generator& cave_generator();

}  // namespace warren
