// Levels with edits, and small changes of their settings, for tests and the benchmark.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

namespace warren::test {

/// A level of `recipe(words, seed)` in which two rooms have been named. With `reshaped`, they have also been
/// moved and resized by a tile, where there was space for that.
Layout with_two_edited_rooms(std::string_view words, std::uint64_t seed, bool reshaped);

/// The layout's recipe with settings such as "rooms=17 locks=1". The setting "leaf" adds a node to its flow,
/// at a node that the seed chooses.
Recipe with_settings(const Layout& layout, std::string_view settings);
/// The layout after that change, as a slider makes it.
Layout after_setting(const Layout& layout, std::string_view settings);

/// For each generator, one step of Rooms, Loops, Locks and of a rule, as far as it has those.
struct SmallChange {
  std::string recipe;
  std::string settings;
};
const std::vector<SmallChange>& small_changes();

/// How many of the unpinned rooms of `before` have the same floor and number in `after`.
struct KeptRooms {
  int kept = 0;
  int all = 0;

  void add(const Plan& before, const Plan& after);
  [[nodiscard]] double share() const { return static_cast<double>(kept) / all; }
};

}  // namespace warren::test
