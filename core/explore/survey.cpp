#include "core/explore/survey.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"

namespace warren {
namespace {

constexpr int lowest = std::numeric_limits<int>::min();
constexpr int highest = std::numeric_limits<int>::max();

template <class Weigh>
double average(const Histogram& histogram, Weigh weigh) {
  double sum = 0;
  for (const auto& [value, count] : histogram.counts) sum += weigh(value) * static_cast<double>(count);
  return sum / static_cast<double>(histogram.total);
}

std::size_t metric_named(std::string_view name) {
  std::vector<std::string> keys;
  for (const MetricName& metric : metric_names()) {
    if (metric.key == lowercase(name)) return keys.size();
    keys.emplace_back(metric.key);
  }
  fail("There is no metric {}. {}", in_quotes(name), suggestion(name, keys));
}

}  // namespace

double Histogram::mean() const {
  return average(*this, [](int value) { return value; });
}

double Histogram::deviation() const {
  return std::sqrt(
      average(*this, [centre = mean()](int value) { return (value - centre) * (value - centre); }));
}

int Histogram::percentile(double share) const {
  std::uint64_t sum = 0;
  for (const auto& [value, count] : counts) {
    sum += count;
    if (static_cast<double>(sum) >= share * static_cast<double>(total)) return value;
  }
  return extremes().max;
}

void Survey::add(const Sample& sample) {
  ++seeds;
  if (sample.failure) {
    ++failed;
    ++failures.try_emplace(failure_kind(*sample.failure), Failure{*sample.failure, sample.seed})
          .first->second.count;
  }

  for (std::size_t metric = 0; metric < metric_count; ++metric) {
    if (!sample.values[metric]) continue;
    ++metrics[metric].counts[*sample.values[metric]];
    ++metrics[metric].total;
  }
}

bool Condition::holds(const MetricValues& values) const {
  const std::optional<int> value = values[metric];
  return value && (*value >= range.min && *value <= range.max) != outside;
}

std::string Condition::text() const {
  const std::string_view key = metric_names()[metric].key;
  if (range.max == highest) return fmt::format("{}>={}", key, range.min);
  if (range.min == lowest) return fmt::format("{}<={}", key, range.max);
  return fmt::format("{}{}{}{}", key, outside ? "!=" : "=", range.min,
                     range.min == range.max ? "" : fmt::format("..{}", range.max));
}

Condition parse_condition(std::string_view text) {
  const auto refuse = [&] {
    fail("A condition is a metric, a comparison and a number, as in loops>=2 or rooms=12..15; not {}.",
         in_quotes(text));
  };
  const auto first = text.find_first_of("<>=!");
  const auto rest = first == std::string_view::npos ? first : text.find_first_not_of("<>=!", first);
  if (rest == std::string_view::npos) refuse();
  const std::string_view comparison = text.substr(first, rest - first);
  const std::string_view operand = text.substr(rest);
  const auto dots = operand.find("..");
  const auto low = parse_number(operand.substr(0, dots));
  const auto high = dots == std::string_view::npos ? low : parse_number(operand.substr(dots + 2));
  const bool equality = comparison == "=" || comparison == "==" || comparison == "!=";
  if (!low || !high || *low > *high || (dots != std::string_view::npos && !equality)) refuse();

  // Every metric is a whole number, so every comparison is a range of them.
  const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -2e9, 2e9)); };
  Condition condition{metric_named(trimmed(text.substr(0, first))),
                      {whole(std::ceil(*low)), whole(std::floor(*high))},
                      comparison == "!="};
  if (comparison == ">=") {
    condition.range.max = highest;
  } else if (comparison == "<=") {
    condition.range.min = lowest;
  } else if (comparison == ">") {
    condition.range = {whole(std::floor(*low) + 1), highest};
  } else if (comparison == "<") {
    condition.range = {lowest, whole(std::ceil(*low) - 1)};
  } else if (!equality) {
    refuse();
  } else if (condition.range.min > condition.range.max) {
    fail("Every metric is a whole number, and {} has none.", in_quotes(text));
  }
  return condition;
}

bool SeedSearch::add(const MetricValues& values, bool failed) {
  ++seeds_;
  bool hit = !failed;
  failed_ += hit ? 0 : 1;
  for (std::size_t i = 0; i < conditions_.size(); ++i) {
    const bool holds = conditions_[i].holds(values);
    held_[i] += holds ? 1 : 0;
    hit = hit && holds;
  }
  hits_ += hit ? 1 : 0;
  return hit;
}

std::string SeedSearch::why_no_hit() const {
  if (failed_ == seeds_ || conditions_.empty()) return fmt::format("None of {} seeds gave a layout.", seeds_);
  const auto rarest = std::ranges::min_element(held_);
  return fmt::format("None of {} seeds fits. The rarest condition is {}, which {} of them meet.", seeds_,
                     conditions_[rarest - held_.begin()].text(),
                     *rarest == 0 ? "none" : std::to_string(*rarest));
}

}  // namespace warren
