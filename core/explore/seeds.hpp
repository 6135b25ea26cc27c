#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/analyze/brief.hpp"
#include "core/generate/pipeline.hpp"
#include "warren/error.hpp"
#include "warren/project.hpp"

namespace warren {

/// The seeds to sample, both ends included.
struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t last = 1;
  std::vector<std::string> of_play;  ///< the figures of play to measure of each
};

/// What one seed came to.
struct Sample {
  std::uint64_t seed = 0;
  Figures figures;
  std::optional<Error> failure;  ///< with advice only for the first seed that has its `failure_kind`
};

/// A text that is equal for failures that have one cause and concern one rule.
std::string failure_kind(const Error& error);

/// Generates and measures every seed on several threads (0 is one for each core), and hands the samples to
/// `take` one at a time in the order of their seeds, until it gives false. So nothing that is made of them
/// depends on the threads, and memory does not grow with the range. Throws Error for a recipe that no seed
/// can use.
void sample_seeds(const Recipe& recipe, const SeedRange& seeds, int threads,
                  const std::function<bool(const Sample&)>& take, Progress* progress = nullptr);
/// Samples a project: the metrics of one floor, from 1, or for 0 their `total_of`.
void sample_seeds(const Project& project, int floor, const SeedRange& seeds, int threads,
                  const std::function<bool(const Sample&)>& take, Progress* progress = nullptr);

}  // namespace warren
