#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/explore/seeds.hpp"

namespace warren {

/// How often each value of a metric came up.
struct Histogram {
  std::map<int, std::uint64_t> counts;
  std::uint64_t total = 0;

  friend bool operator==(const Histogram&, const Histogram&) = default;
  /// These need a total above 0.
  [[nodiscard]] Range extremes() const { return {counts.begin()->first, counts.rbegin()->first}; }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double deviation() const;
  /// The least value that this share of layouts does not exceed.
  [[nodiscard]] int percentile(double share) const;
};

/// What a recipe makes across seeds. Its size depends on how many different values come up, not on the seeds.
struct Survey {
  struct Failure {
    Error error;  ///< the first seed's error
    std::uint64_t first_seed = 0;
    std::uint64_t count = 0;
  };

  std::uint64_t seeds = 0;
  std::uint64_t failed = 0;
  std::array<Histogram, metric_count> metrics;
  /// By `failure_kind`.
  std::map<std::string, Failure> failures;

  void add(const Sample& sample);
};

}  // namespace warren
