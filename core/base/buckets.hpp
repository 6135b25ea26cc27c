#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace warren {

/// The places in a list, sorted into numbered buckets with no allocation for each bucket.
class Buckets {
 public:
  /// `homes` has the bucket of each place, or -1 for none.
  Buckets(std::size_t count, const std::vector<int>& homes) : first_(count + 1) {
    for (const int home : homes) {
      if (home >= 0) ++first_[home];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    places_.resize(first_.back());
    for (int place = static_cast<int>(homes.size()) - 1; place >= 0; --place) {
      if (homes[place] >= 0) places_[--first_[homes[place]]] = place;
    }
  }

  /// In order.
  std::span<const int> operator[](int bucket) const {
    return {places_.data() + first_[bucket], places_.data() + first_[bucket + 1]};
  }

 private:
  std::vector<int> first_;
  std::vector<int> places_;
};

}  // namespace warren
