#pragma once

#include <functional>
#include <map>
#include <string>
#include <variant>

namespace warren {

/// Whole numbers from `min` to `max`, both included.
struct Range {
  int min = 0;
  int max = 0;
  friend bool operator==(Range, Range) = default;
};

/// A probability. It is an integer so that no layout depends on floating point.
struct Chance {
  static constexpr int certain = 1'000'000;
  int millionths = 0;
  friend bool operator==(Chance, Chance) = default;
};

using Value = std::variant<int, Chance, Range, bool, std::string>;

/// Values by key. A cell of a table has a dotted key, such as `rules.boss.min_distance`.
using Params = std::map<std::string, Value, std::less<>>;

}  // namespace warren
