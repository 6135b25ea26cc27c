// A brief is a list of conditions on a level.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/analyze/metrics.hpp"

namespace warren {

/// What is measured of a level.
struct Figures {
  MetricValues metrics{};
  /// Those figures of play that were asked for and that the level has: "keys", "markers.KIND" and
  /// "distance.ROLE".
  std::map<std::string, int> of_play;
};
Figures figures_of(const Layout& layout, const std::vector<std::string>& of_play);
/// The `total_of` the metrics, and the sums of the others.
Figures figures_of(const Project& project, const std::vector<std::string>& of_play);

/// A figure within a range, or with `outside` not within it. It is false of a level that lacks the figure.
struct Condition {
  std::size_t metric = 0;  ///< `metric_count` for a figure of play
  Range range;
  bool outside = false;
  std::string of_play;

  friend bool operator==(const Condition&, const Condition&) = default;
  [[nodiscard]] std::string_view key() const;
  [[nodiscard]] std::optional<int> value_in(const Figures& figures) const;
  [[nodiscard]] bool holds(const Figures& figures) const;
  /// As `parse_condition` reads it.
  [[nodiscard]] std::string text() const;
};

/// "loops>=2", with <, <=, =, ==, !=, >= or >; or "rooms=12..15". Throws Error.
Condition parse_condition(std::string_view text);
/// Conditions that are parted by commas. Throws Error.
std::vector<Condition> parse_brief(std::string_view text);
std::string brief_text(const std::vector<Condition>& brief);
/// The figures of play that a brief speaks of, in order.
std::vector<std::string> figures_of_play(const std::vector<Condition>& brief);

/// Conditions that must all hold, with a count of how often each has held.
class SeedSearch {
 public:
  explicit SeedSearch(std::vector<Condition> conditions = {})
      : conditions_(std::move(conditions)), held_(conditions_.size()) {}

  [[nodiscard]] const std::vector<Condition>& conditions() const { return conditions_; }
  /// Gives whether the seed is a hit.
  bool add(const Figures& figures, bool failed);
  [[nodiscard]] std::uint64_t seeds() const { return seeds_; }
  [[nodiscard]] std::uint64_t hits() const { return hits_; }
  /// For a search with no hit: a sentence that names the rare condition.
  [[nodiscard]] std::string why_no_hit() const;
  /// "The rarest condition is loops>=9, which 3 of them meet." There must be a condition.
  [[nodiscard]] std::string rarest() const;

 private:
  std::vector<Condition> conditions_;
  std::vector<std::uint64_t> held_;
  std::uint64_t seeds_ = 0;
  std::uint64_t hits_ = 0;
  std::uint64_t failed_ = 0;
};

}  // namespace warren
