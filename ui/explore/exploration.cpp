#include "ui/explore/exploration.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "ui/state/wording.hpp"
#include "warren/error.hpp"

namespace warren::ui {

void Exploration::collect() {
  // Asked first, so that nothing can arrive after the last samples are taken.
  const bool ended = running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  std::vector<Sample> samples;
  {
    const std::lock_guard lock(mutex_);
    samples.swap(arrived_);
  }
  const bool current = running_round_ == round_;
  if (current) {
    const std::size_t known = rows_.size();
    for (const Sample& sample : samples) {
      survey_.add(sample);
      rows_.push_back({sample.seed, sample.values, sample.failure.has_value()});
    }
    filter(known);
  }
  try {
    if (ended) running_.get();
  } catch (const Error& error) {
    if (current) refusal_ = with_labels(error, recipe_.generator);
  }
}

void Exploration::update(const Recipe& recipe, std::uint64_t seeds) {
  if (recipe != recipe_) {
    recipe_ = recipe;
    ++round_;
    cancel_ = true;
    paused_ = false;
    refusal_.clear();
    survey_ = {};
    rows_.clear();
    set_brief(search_.conditions());
  }
  if (busy()) collect();
  if (busy() && rows_.size() > seeds) cancel_ = true;
  if (busy() || paused_ || !refusal_.empty() || rows_.size() >= seeds) return;
  cancel_ = false;
  running_round_ = round_;
  running_ = std::async(std::launch::async, [this, recipe, range = SeedRange{rows_.size() + 1, seeds}] {
    const auto take = [this](const Sample& sample) {
      const std::lock_guard lock(mutex_);
      arrived_.push_back(sample);
      return true;
    };
    sample_seeds(recipe, range, 0, take, &cancel_);
  });
}

void Exploration::set_brief(std::vector<Condition> conditions) {
  search_ = SeedSearch(std::move(conditions));
  gallery_.clear();
  filter(0);
}

void Exploration::set_order(Order order) {
  order_ = order;
  set_brief(search_.conditions());
}

void Exploration::filter(std::size_t from) {
  for (std::size_t row = from; row < rows_.size(); ++row) {
    if (search_.add(rows_[row].values, rows_[row].failed)) gallery_.push_back(row);
  }
  const auto rank = [&](std::size_t row) {
    const std::optional<std::int64_t> value =
        order_.metric ? std::optional<std::int64_t>(rows_[row].values[*order_.metric]) : row;
    return std::tuple(!value, (order_.descending ? -1 : 1) * value.value_or(0), row);
  };
  const std::size_t kept = std::min(gallery_.size(), gallery_size);
  std::ranges::partial_sort(gallery_, gallery_.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
  gallery_.resize(kept);
}

}  // namespace warren::ui
