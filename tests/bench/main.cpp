#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <tuple>

#include "core/base/lists.hpp"
#include "tests/bench/bench.hpp"

namespace warren::bench {

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Contender timed(Maker make) {
  return [make = std::move(make)](double seconds) {
    const double began = now();
    std::uint64_t maps = 0;
    double rooms = 0;
    do {
      rooms += make(++maps);
    } while (now() - began < seconds);
    return Cost{(now() - began) / static_cast<double>(maps), rooms / static_cast<double>(maps)};
  };
}

std::vector<Cost> race(const std::vector<Contender>& contenders) {
  constexpr int rounds = 5;
  std::vector<std::vector<Cost>> costs(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) costs[i].push_back(contenders[i](0.4));
  }
  std::vector<Cost> medians;
  for (std::vector<Cost>& each : costs) {
    std::ranges::sort(each, {}, &Cost::seconds);
    medians.push_back(each[rounds / 2]);
  }
  return medians;
}

std::string duration_text(double seconds) {
  return seconds < 1e-3 ? fmt::format("{:.3g} µs", seconds * 1e6) : fmt::format("{:.3g} ms", seconds * 1e3);
}

void report(std::string_view work, std::string_view figures, double ratio, Aim aim, double target) {
  const bool met = aim == Aim::at_least ? ratio >= target : ratio <= target;
  const std::string verdict = aim == Aim::none ? ""
                                               : fmt::format("{} {}{}", aim == Aim::at_least ? "≥" : "≤",
                                                             target, met ? "" : ", missed");
  fmt::print("| {} | {} | {:.3g} | {} |\n", work, figures, ratio, verdict);
  std::ignore = std::fflush(stdout);
}

}  // namespace warren::bench

/// With no argument, every part runs. One with a dot in it is the path of a graph, for `flows` and `solver`.
int main(int argc, char** argv) {
  using namespace warren::bench;
  try {
    std::vector<std::string_view> asked(argv + 1, argv + argc);
    std::vector<std::string_view> graphs;
    std::ranges::copy_if(asked, std::back_inserter(graphs),
                         [](std::string_view word) { return word.find('.') != std::string_view::npos; });
    if (!graphs.empty() && graphs.size() == asked.size()) asked.emplace_back("flows");
    using Part = std::pair<std::string_view, std::function<void()>>;
    std::vector<Part> parts{{"memory", memory},   {"generators", generators},
                            {"scaling", scaling}, {"flows", [&] { flows(graphs); }},
                            {"frames", frames},   {"stalls", stalls},
                            {"tiles", tiles},     {"floors", floors},
                            {"idle", idle},       {"nudges", nudges},
                            {"sliders", sliders}, {"solver", [&] { warren::bench::solver(graphs); }}};
    const std::string names = fmt::format("{}", fmt::join(warren::transformed(parts, &Part::first), ", "));
    if (!asked.empty())
      std::erase_if(parts, [&](const auto& part) { return std::ranges::count(asked, part.first) == 0; });
    if (parts.empty()) throw std::runtime_error("The parts are " + names + ".");
    fmt::print("| work | measured | result | target |\n| --- | --- | --- | --- |\n");
    for (const auto& [name, run] : parts) run();
    return 0;
  } catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "bench: %s\n", error.what());
    return 2;
  }
}
