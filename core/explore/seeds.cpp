#include "core/explore/seeds.hpp"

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
using Measurer = std::function<Figures(const Seed&, const GenerateOptions&)>;

/// What the threads share. Each thread measures a batch of seeds, and then hands over the batches that are
/// next in order.
struct Sampler {
  const Measurer& measurer;
  SeedRange left;  ///< the seeds that no thread has yet
  std::uint64_t window;
  const std::function<bool(const Sample&)>& take;
  Progress* progress;
  std::mutex mutex;
  std::condition_variable taken;
  std::uint64_t given_out = 0;
  std::uint64_t next_to_take = 0;
  bool all_given_out = false;
  std::atomic<bool> stopped = false;
  std::map<std::uint64_t, std::vector<Sample>> ready;
  std::set<std::string> advised;

  void work() try {
    while (run_batch()) taken.notify_all();
  } catch (const Cancelled&) {
    stop();
  } catch (...) {
    stop();
    throw;
  }

  void stop() {
    const std::lock_guard lock(mutex);
    stopped = true;
    taken.notify_all();
  }

  [[nodiscard]] Sample sample_of(std::uint64_t seed, bool advice) const try {
    return {seed, measurer(Seed(seed), {.progress = progress, .advice = advice})};
  } catch (const Error& error) {
    return {seed, {}, error};
  }

  bool hand_over(const Sample& sample) {
    const bool first_of_its_kind = sample.failure && advised.insert(failure_kind(*sample.failure)).second;
    return take(first_of_its_kind ? sample_of(sample.seed, true) : sample);
  }

  bool run_batch() {
    std::unique_lock lock(mutex);
    taken.wait(lock, [&] { return stopped || given_out < next_to_take + window; });
    if (stopped || all_given_out) return false;
    const std::uint64_t batch = given_out++;
    const std::uint64_t first = left.first;
    // Batches are small at first, so that a slow recipe shows something soon.
    const std::uint64_t more = std::min({batch / 2, largest_batch - 1, left.last - first});
    all_given_out = first + more == left.last;
    left.first += more + 1;
    lock.unlock();

    std::vector<Sample> samples;
    for (std::uint64_t i = 0; i <= more && !stopped && !cancelled(progress); ++i)
      samples.push_back(sample_of(first + i, false));

    lock.lock();
    if (cancelled(progress)) stopped = true;
    ready.emplace(batch, std::move(samples));
    for (; !stopped && ready.contains(next_to_take); ready.erase(next_to_take++))
      stopped =
          !std::ranges::all_of(ready[next_to_take], [&](const Sample& each) { return hand_over(each); });
    return true;
  }
};

void sample_on_threads(const Measurer& measurer, const SeedRange& seeds, int threads,
                       const std::function<bool(const Sample&)>& take, Progress* progress) {
  if (threads <= 0) threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  Sampler sampler{measurer, seeds, batches_ahead * threads, take, progress};
  std::vector<std::future<void>> helpers(threads - 1);
  for (auto& helper : helpers) helper = std::async(std::launch::async, [&] { sampler.work(); });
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

void sample_seeds(const Recipe& recipe, const SeedRange& seeds, int threads,
                  const std::function<bool(const Sample&)>& take, Progress* progress) {
  const PreparedRecipe prepared(recipe);
  const auto measurer = [&](const Seed& seed, GenerateOptions options) {
    options.bare = true;
    return figures_of(prepared.generate(seed, options), seeds.of_play);
  };

  sample_on_threads(measurer, seeds, threads, take, progress);
}

void sample_seeds(const Project& project, int floor, const SeedRange& seeds, int threads,
                  const std::function<bool(const Sample&)>& take, Progress* progress) {
  if (floor > project.size())
    fail("There is no floor {}: the level has {}.", floor, counted(project.size(), "floor"));
  if (const auto recipe = recipe_for_new_seeds(project))
    return sample_seeds(*recipe, seeds, threads, take, progress);
  require_runnable(project);
  const auto measurer = [&](const Seed& seed, const GenerateOptions& options) {
    const Project made =
        refreshed(project, {.remake = around_pins(options), .seed = seed, .most_floors = floor});
    return floor > 0 ? figures_of(made[floor - 1], seeds.of_play) : figures_of(made, seeds.of_play);
  };
  sample_on_threads(measurer, seeds, threads, take, progress);
}

}  // namespace warren
