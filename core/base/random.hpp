#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/hash.hpp"
#include "warren/geometry.hpp"
#include "warren/params.hpp"

namespace warren {

/// Several small numbers out of 32 random bits, at one multiplication each. Each uses up what the one before
/// left, so the bias grows with the product of the counts.
class Digits {
 public:
  explicit constexpr Digits(std::uint64_t bits) : fraction_(static_cast<std::uint32_t>(bits)) {}

  constexpr int below(int count) {
    const std::uint64_t product = std::uint64_t{fraction_} * static_cast<std::uint32_t>(count);
    fraction_ = static_cast<std::uint32_t>(product);
    return static_cast<int>(product >> 32U);
  }
  constexpr int within(Range range) { return range.min + below(range.max - range.min + 1); }

 private:
  std::uint32_t fraction_;
};

/// SplitMix64 with its own ranges and shuffle. Saved recipes depend on every detail here.
/// Draw into named values: the order in which a call's arguments are evaluated differs between compilers.
class Random {
 public:
  explicit constexpr Random(std::uint64_t state) : state_(state) {}

  /// The stream of one pass in one attempt, independent of all others.
  constexpr Random(std::uint64_t seed, std::string_view pass, int attempt)
      : state_(mix(mix(mix(seed) ^ fnv1a(pass)) + static_cast<std::uint64_t>(attempt))) {}

  constexpr std::uint64_t next() { return mix(state_ += step); }

  /// From 0 to count - 1. The bias is at most count / 2^32.
  constexpr int below(int count) {
    return static_cast<int>((next() >> 32U) * static_cast<std::uint64_t>(count) >> 32U);
  }
  constexpr int within(Range range) { return range.min + below(range.max - range.min + 1); }

  /// A chance of 0 or 1 draws nothing, so a feature that is off leaves the stream as it was.
  constexpr bool happens(Chance chance) {
    if (chance.millionths <= 0 || chance.millionths >= Chance::certain) return chance.millionths > 0;
    return below(Chance::certain) < chance.millionths;
  }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(static_cast<int>(items.size()))];
  }

  /// A place among some weights, each as likely as it is heavy. It is -1 if all are 0.
  int weighted(const std::vector<int>& weights) {
    int total = 0;
    for (const int weight : weights) total += weight;
    if (total == 0) return -1;
    int place = 0;
    for (int roll = below(total); roll >= weights[place]; ++place) roll -= weights[place];
    return place;
  }

  template <class Items>
  void shuffle(Items& items) {
    for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  static constexpr std::uint64_t step = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27U) * 0x94D049BB133111EB;
    return z ^ z >> 31U;
  }

  std::uint64_t state_;
};

/// Dice that depend on a tile's place alone.
constexpr Random tile_dice(Point tile, std::uint64_t salt = 0) {
  return Random(salt + static_cast<std::uint64_t>(tile.x) * 4'000'037 + static_cast<std::uint64_t>(tile.y));
}

}  // namespace warren
