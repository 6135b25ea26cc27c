#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace warren {

/// Disjoint sets of the numbers below a count. A set is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  /// Raises the count to hold a member.
  void include(int member) {
    while (std::ssize(parent_) <= member) parent_.push_back(static_cast<int>(parent_.size()));
  }

  int of(int member) {
    while (parent_[member] != member) {
      parent_[member] = parent_[parent_[member]];
      member = parent_[member];
    }
    return member;
  }

  /// False if they were in one set already.
  bool join(int a, int b) {
    a = of(a);
    b = of(b);
    if (a < b) parent_[b] = a;
    if (b < a) parent_[a] = b;
    return a != b;
  }

 private:
  std::vector<int> parent_;
};

}  // namespace warren
