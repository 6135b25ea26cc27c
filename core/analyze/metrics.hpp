#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "warren/check.hpp"
#include "warren/project.hpp"

namespace warren {

struct MetricName {
  std::string_view key;
  std::string_view label;
  std::string_view help;
};

inline constexpr std::size_t metric_count = 19;
/// The editor always shows this many metrics, from the first.
inline constexpr std::size_t main_metrics = 8;

/// Every metric, in the order in which they are shown and written.
const std::array<MetricName, metric_count>& metric_names();

using MetricValues = std::array<std::optional<int>, metric_count>;
MetricValues values_of(const Metrics& metrics);
/// Of all floors: the mean of a share, the greatest width and height, and the sum of the others.
MetricValues total_of(const Project& project);

}  // namespace warren
