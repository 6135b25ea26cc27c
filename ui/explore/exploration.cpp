#include "ui/explore/exploration.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "ui/state/session/wording.hpp"
#include "warren/error.hpp"

namespace warren::ui {

void Exploration::add(const std::vector<Sample>& samples) {
  const std::size_t known = rows_.size();
  for (const Sample& sample : samples) {
    survey_.add(sample);
    rows_.push_back({sample.seed, sample.figures, sample.failure.has_value()});
  }
  filter(known);
}

void Exploration::start(const SeedRange& range) {
  const auto work = [this, recipe = recipe_, project = project_, range](Progress& progress) -> Worker::Then {
    using Clock = std::chrono::steady_clock;
    std::vector<Sample> samples;
    Clock::time_point posted;
    const auto take = [&](const Sample& sample) {
      samples.push_back(sample);
      if (Clock::now() - posted < std::chrono::milliseconds(4)) return true;
      posted = Clock::now();
      worker_.post([this, some = std::exchange(samples, {})] { add(some); });
      return true;
    };
    project ? sample_seeds(*project, 0, range, 0, take, &progress)
            : sample_seeds(recipe, range, 0, take, &progress);
    return [this, samples] { add(samples); };
  };
  worker_.ask(work, [this](const Error& error) { refusal_ = with_labels(error, recipe_.generator); });
}

void Exploration::start_over() {
  worker_.cancel();
  paused_ = false;
  refusal_.clear();
  survey_ = {};
  rows_.clear();
}

void Exploration::update(const Recipe& recipe, const std::optional<Project>& project, std::uint64_t seeds) {
  if (recipe != recipe_ || project != project_) {
    recipe_ = recipe;
    project_ = project;
    ++round_;
    start_over();
    set_conditions(search_.conditions());
  }
  worker_.poll();
  if (rows_.size() > seeds) worker_.cancel();
  if (!busy() && !paused_ && refusal_.empty() && rows_.size() < seeds)
    start({rows_.size() + 1, seeds, of_play_});
}

void Exploration::set_conditions(std::vector<Condition> conditions) {
  if (std::vector<std::string> wanted = figures_of_play(conditions);
      !std::ranges::includes(of_play_, wanted)) {
    of_play_ = std::move(wanted);
    start_over();
  }
  search_ = SeedSearch(std::move(conditions));
  gallery_.clear();
  filter(0);
}

void Exploration::set_order(Order order) {
  order_ = order;
  set_conditions(search_.conditions());
}

void Exploration::filter(std::size_t from) {
  for (std::size_t row = from; row < rows_.size(); ++row) {
    if (search_.add(rows_[row].figures, rows_[row].failed)) gallery_.push_back(row);
  }
  const auto rank = [&](std::size_t row) {
    const std::optional<std::int64_t> value =
        order_.metric ? std::optional<std::int64_t>(rows_[row].figures.metrics[*order_.metric]) : row;
    return std::tuple(!value, (order_.descending ? -1 : 1) * value.value_or(0), row);
  };
  const std::size_t kept = std::min(gallery_.size(), gallery_size);
  std::ranges::partial_sort(gallery_, gallery_.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
  gallery_.resize(kept);
}

}  // namespace warren::ui
