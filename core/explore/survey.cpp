#include "core/explore/survey.hpp"

#include <algorithm>
#include <cmath>

namespace warren {
namespace {

template <class Weigh>
double average(const Histogram& histogram, Weigh weigh) {
  double sum = 0;
  for (const auto& [value, count] : histogram.counts) sum += weigh(value) * static_cast<double>(count);
  return sum / static_cast<double>(histogram.total);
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
    if (!sample.figures.metrics[metric]) continue;
    ++metrics[metric].counts[*sample.figures.metrics[metric]];
    ++metrics[metric].total;
  }
}

}  // namespace warren
