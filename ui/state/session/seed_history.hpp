#pragma once

#include <algorithm>
#include <vector>

#include "warren/layout.hpp"

namespace warren::ui {

/// The seeds that have been tried, and the place among them.
class SeedHistory {
 public:
  /// A seed other than the present one is added at the end, so that one step back is the seed just left.
  void visit(const Seed& seed) {
    if (!seeds_.empty() && seeds_[place_] == seed) return;
    if (!seeds_.empty()) std::rotate(seeds_.begin() + place_, seeds_.begin() + place_ + 1, seeds_.end());
    place_ = static_cast<int>(seeds_.size());
    seeds_.push_back(seed);
  }
  [[nodiscard]] bool can_step(int direction) const {
    return place_ + direction >= 0 && place_ + direction < std::ssize(seeds_);
  }
  Seed step(int direction) { return seeds_[place_ += direction]; }

 private:
  std::vector<Seed> seeds_;
  int place_ = -1;
};

}  // namespace warren::ui
