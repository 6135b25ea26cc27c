#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <limits>
#include <tuple>

#include "app/cli/commands.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/document/host.hpp"
#include "core/explore/survey.hpp"
#include "core/io/json.hpp"
#include "core/system/system.hpp"

namespace warren::cli {
namespace {

/// A bar on standard error, if that is a terminal. It is gone again with the object.
class ProgressBar {
 public:
  explicit ProgressBar(SeedRange seeds) : seeds_(std::move(seeds)) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void reach(std::uint64_t seed) {
    constexpr int width = 30;
    if (!terminal_ || Clock::now() < next_) return;
    next_ = Clock::now() + pause;
    const double share =
        static_cast<double>(seed - seeds_.first) / (static_cast<double>(seeds_.last - seeds_.first) + 1);
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    std::ignore = std::fputs(
        fmt::format("\r[{:<{}}] {:3.0f}%  seed {}", bar, width, 100 * share, seed).c_str(), stderr);
    shown_ = true;
  }
  void clear() {
    if (shown_) std::ignore = std::fputs("\r\x1b[K", stderr);
    shown_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds pause{100};
  SeedRange seeds_;
  bool terminal_ = errors_go_to_a_terminal();
  bool shown_ = false;
  Clock::time_point next_ = Clock::now() + pause;
};

void try_seeds(const Project& from, const ExploreOptions& options,
               const std::function<bool(const Sample&)>& take) {
  SeedRange seeds = parse_seeds(options.seeds);
  seeds.of_play = figures_of_play(parse_brief(joined(options.conditions)));
  const auto floor = static_cast<int>(positive("--floor", options.floor, from.size(), 0));
  const auto threads = static_cast<int>(positive("--threads", options.threads, 1024, 0));
  sample_seeds(from, floor, seeds, threads, take);
}

std::string csv_heading() {
  std::string line = "seed";
  for (const MetricName& metric : metric_names()) line.append(",").append(metric.key);
  return line + '\n';
}

/// A failed seed's cells are empty, as are those of metrics that a layout lacks.
std::string csv_row(const Sample& sample) {
  std::string line = std::to_string(sample.seed);
  for (const std::optional<int> value : sample.figures.metrics)
    line += value ? "," + std::to_string(*value) : ",";
  return line + '\n';
}

std::string survey_json(const Survey& survey) {
  std::vector<std::string> metrics;
  for (std::size_t i = 0; i < metric_count; ++i) {
    const Histogram& h = survey.metrics[i];
    if (h.total == 0) continue;
    JsonLine line;
    line.raw("mean", fmt::format("{}", h.mean()))
        .number("min", h.extremes().min)
        .number("max", h.extremes().max);
    line.raw("deviation", fmt::format("{:.6g}", h.deviation()))
        .number("p10", h.percentile(0.1))
        .number("median", h.percentile(0.5));
    metrics.push_back(
        json_member(metric_names()[i].key,
                    line.number("p90", h.percentile(0.9)).raw("count", std::to_string(h.total)).str()));
  }
  std::vector<std::string> failures;
  failures.reserve(survey.failures.size());
  for (const auto& [kind, failure] : survey.failures) {
    failures.push_back(JsonLine()
                           .raw("count", std::to_string(failure.count))
                           .string("seed", std::to_string(failure.first_seed))
                           .string("message", failure.error.what())
                           .str());
  }
  return json_block("{}", {json_member("seeds", std::to_string(survey.seeds)),
                           json_member("failed", std::to_string(survey.failed)),
                           json_member("metrics", json_block("{}", metrics)),
                           json_member("failures", json_block("[]", failures))}) +
         '\n';
}

std::string survey_text(const Survey& survey) {
  std::string text =
      fmt::format("{} seeds, {} failed\n\n{:<18}{:>10}{:>8}{:>8}{:>8}{:>8}{:>8}\n", survey.seeds,
                  survey.failed, "", "mean", "min", "10%", "median", "90%", "max");
  for (std::size_t i = 0; i < metric_count; ++i) {
    const Histogram& h = survey.metrics[i];
    if (h.total == 0) continue;
    text += fmt::format("{:<18}{:>10.2f}{:>8}{:>8}{:>8}{:>8}{:>8}\n", metric_names()[i].key, h.mean(),
                        h.extremes().min, h.percentile(0.1), h.percentile(0.5), h.percentile(0.9),
                        h.extremes().max);
  }
  for (const auto& [kind, failure] : survey.failures)
    text += fmt::format("\n{} failed like seed {}: {}\n", failure.count, failure.first_seed,
                        failure.error.what());
  return text;
}

}  // namespace

int run_survey(const ExploreOptions& options, bool json) {
  const Project from = resolve(options.recipe).level;
  const SeedRange seeds = parse_seeds(options.seeds);
  Survey survey;
  ProgressBar progress(seeds);
  try_seeds(from, options, [&](const Sample& sample) {
    if (options.csv) {
      progress.clear();
      print((survey.seeds == 0 ? csv_heading() : "") + csv_row(sample));
    }
    survey.add(sample);
    progress.reach(sample.seed);
    return true;
  });
  progress.clear();
  if (!options.csv) print((json ? survey_json : survey_text)(survey));
  if (options.csv && survey.failed > 0)
    complain(fmt::format("warning: {} seeds failed, and have empty rows.", survey.failed));
  return done;
}

int run_search(const ExploreOptions& options, bool json) {
  const Project from = resolve(options.recipe).level;
  const SeedRange seeds = parse_seeds(options.seeds);
  const auto limit = static_cast<std::uint64_t>(
      positive("--limit", options.limit, 1'000'000'000'000, std::numeric_limits<std::int64_t>::max()));
  const std::vector<Condition> conditions = parse_brief(joined(options.conditions));
  SeedSearch search(conditions);
  ProgressBar progress(seeds);
  // Hits are written as they come, so that there is no list of them to grow.
  try_seeds(from, options, [&](const Sample& sample) {
    progress.reach(sample.seed);
    if (!search.add(sample.figures, sample.failure.has_value())) return true;
    progress.clear();
    const bool first = search.hits() == 1;
    if (json) {
      print((first ? "{\n  \"matches\": [\n    " : ",\n    ") +
            JsonLine()
                .string("seed", std::to_string(sample.seed))
                .raw("metrics", metrics_json(sample.figures.metrics))
                .str());
    } else if (options.csv) {
      print((first ? csv_heading() : "") + csv_row(sample));
    } else {
      std::string line = std::to_string(sample.seed);
      for (const Condition& c : conditions)
        line += fmt::format("  {}={}", c.key(), c.value_in(sample.figures).value_or(0));
      print(line + '\n');
    }
    return search.hits() < limit;
  });
  progress.clear();
  if (json)
    print(fmt::format("{}],\n  \"searched\": {}\n}}\n", search.hits() == 0 ? "{\n  \"matches\": [" : "\n  ",
                      search.seeds()));
  if (search.hits() > 0) return done;
  if (options.csv) print(csv_heading());
  complain(search.why_no_hit());
  return found_errors;
}

}  // namespace warren::cli
