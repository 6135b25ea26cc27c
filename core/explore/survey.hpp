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

/// A metric within a range, or with `outside` not within it. It is false of a layout that lacks the metric.
struct Condition {
  std::size_t metric = 0;
  Range range;
  bool outside = false;

  friend bool operator==(const Condition&, const Condition&) = default;
  [[nodiscard]] bool holds(const MetricValues& values) const;
  /// As `parse_condition` reads it.
  [[nodiscard]] std::string text() const;
};

/// "loops>=2", with <, <=, =, ==, !=, >= or >; or "rooms=12..15". Throws Error.
Condition parse_condition(std::string_view text);

/// Conditions that must all hold, with a count of how often each has held.
class SeedSearch {
 public:
  explicit SeedSearch(std::vector<Condition> conditions = {})
      : conditions_(std::move(conditions)), held_(conditions_.size()) {}

  [[nodiscard]] const std::vector<Condition>& conditions() const { return conditions_; }
  /// Gives whether the seed is a hit.
  bool add(const MetricValues& values, bool failed);
  bool add(const Sample& sample) { return add(sample.values, sample.failure.has_value()); }
  [[nodiscard]] std::uint64_t seeds() const { return seeds_; }
  [[nodiscard]] std::uint64_t hits() const { return hits_; }
  /// For a search with no hit: a sentence that names the rare condition.
  [[nodiscard]] std::string why_no_hit() const;

 private:
  std::vector<Condition> conditions_;
  std::vector<std::uint64_t> held_;
  std::uint64_t seeds_ = 0;
  std::uint64_t hits_ = 0;
  std::uint64_t failed_ = 0;
};

}  // namespace warren
