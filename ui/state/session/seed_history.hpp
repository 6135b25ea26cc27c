#pragma once

#include <vector>

#include "warren/layout.hpp"

namespace warren::ui {

/// The seeds that have been tried, and the place among them.
class SeedHistory {
 public:
  /// As in a browser, a new seed takes the place of those that lay ahead. Undo still has their maps.
  void visit(const Seed& seed) {
    if (!seeds_.empty() && seeds_[place_] == seed) return;
    seeds_.resize(++place_);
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
