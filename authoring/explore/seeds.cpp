#include "authoring/explore/seeds.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/floors/refresh.hpp"
#include "core/generate/steps.hpp"
#include "warren/error.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

constexpr std::uint64_t largest_batch = 128;
constexpr std::uint64_t batches_ahead = 8;  // for each thread, of the oldest that is not yet taken

/// Generates and measures a seed, on any thread.
using Measurer = std::function<MetricValues(const Seed&, const GenerateOptions&)>;

class Sampler {
 public:
  Sampler(const Measurer& measurer, SeedRange seeds, int threads,
          const std::function<bool(const Sample&)>& take, Progress* progress)
      : measurer_(measurer),
        last_(seeds.last),
        next_seed_(seeds.first),
        window_(batches_ahead * threads),
        take_(take),
        progress_(progress) {}

  void work() {
    try {
      while (run_batch()) {
      }
    } catch (const Cancelled&) {
      const std::lock_guard lock(mutex_);
      stop();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      stop();
      throw;
    }
  }

 private:
  void stop() {
    stopped_ = true;
    taken_.notify_all();
  }

  [[nodiscard]] bool called_off() const { return stopped_ || cancelled(progress_); }

  bool hand_over(Sample& sample) {
    if (sample.failure && advised_.insert(failure_kind(*sample.failure)).second) {
      try {
        measurer_(Seed(sample.seed), {progress_});
      } catch (const Error& error) {
        sample.failure = error;
      }
    }
    return take_(sample);
  }

  bool run_batch() {
    std::unique_lock lock(mutex_);
    taken_.wait(lock, [&] { return stopped_ || given_out_ < next_to_take_ + window_; });
    if (stopped_ || all_given_out_) return false;
    const std::uint64_t batch = given_out_++;
    const std::uint64_t first = next_seed_;
    // Small at first, so that a slow recipe shows something soon.
    const std::uint64_t more = std::min({batch / 2, largest_batch - 1, last_ - first});
    all_given_out_ = first + more == last_;
    next_seed_ += more + 1;
    lock.unlock();

    std::vector<Sample> samples;
    for (std::uint64_t i = 0; i <= more && !called_off(); ++i) {
      Sample& sample = samples.emplace_back(Sample{first + i});

      try {
        sample.values = measurer_(Seed(sample.seed), {.progress = progress_, .advice = false});
      } catch (const Error& error) {
        sample.failure = error;
      }
    }

    lock.lock();
    if (called_off()) stop();
    ready_.emplace(batch, std::move(samples));
    for (; !stopped_ && ready_.contains(next_to_take_); ready_.erase(next_to_take_++)) {
      if (!std::ranges::all_of(ready_[next_to_take_], [&](Sample& sample) { return hand_over(sample); }))
        stop();
    }
    taken_.notify_all();
    return true;
  }

  const Measurer& measurer_;
  std::uint64_t last_;
  std::uint64_t next_seed_;
  std::uint64_t window_;
  const std::function<bool(const Sample&)>& take_;
  Progress* progress_;
  std::mutex mutex_;
  std::condition_variable taken_;
  std::uint64_t given_out_ = 0;
  std::uint64_t next_to_take_ = 0;
  bool all_given_out_ = false;
  std::atomic<bool> stopped_ = false;
  std::map<std::uint64_t, std::vector<Sample>> ready_;
  std::set<std::string> advised_;
};

void sample_on_threads(const Measurer& measurer, SeedRange seeds, int threads,
                       const std::function<bool(const Sample&)>& take, Progress* progress) {
  if (threads <= 0) threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  Sampler sampler(measurer, seeds, threads, take, progress);
  std::vector<std::future<void>> helpers;
  for (int i = 1; i < threads; ++i)
    helpers.push_back(std::async(std::launch::async, [&] { sampler.work(); }));
  sampler.work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace

std::string failure_kind(const Error& error) {
  // The reason names a rule as a whole, and the advice after it only cells and other parameters.
  const auto& params = error.params();
  const bool has_rule = !params.empty() && std::ranges::count(params[0].key, '.') == 1;
  return std::string(error.code()) + (has_rule ? ' ' + params[0].key : "");
}

void sample_seeds(const Recipe& recipe, SeedRange seeds, int threads,
                  const std::function<bool(const Sample&)>& take, Progress* progress) {
  const PreparedRecipe prepared(recipe);
  const auto measurer = [&](const Seed& seed, GenerateOptions options) {
    options.bare = true;
    return values_of(measure(prepared.generate(seed, options)));
  };

  sample_on_threads(measurer, seeds, threads, take, progress);
}

void sample_seeds(const Project& project, int floor, SeedRange seeds, int threads,
                  const std::function<bool(const Sample&)>& take, Progress* progress) {
  if (floor > project.size())
    fail("There is no floor {}: the level has {}.", floor, counted(project.size(), "floor"));
  if (const auto recipe = recipe_for_new_seeds(project))
    return sample_seeds(*recipe, seeds, threads, take, progress);
  require_runnable(project);
  const auto measurer = [&](const Seed& seed, const GenerateOptions& options) {
    const Project made =
        refreshed(project, {.remake = around_pins(options), .seed = seed, .most_floors = floor});
    return floor > 0 ? values_of(measure(made[floor - 1])) : total_of(made);
  };
  sample_on_threads(measurer, seeds, threads, take, progress);
}

}  // namespace warren
