#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "warren/check.hpp"

namespace warren {

struct NamedMetric {
  std::string_view key;
  std::string_view label;
  std::string_view help;
  std::optional<int> value;
};

/// Every metric, in the order in which they are shown and written.
std::vector<NamedMetric> named_metrics(const Metrics& metrics);

}  // namespace warren
