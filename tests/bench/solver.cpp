#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/solver/solver.hpp"
#include "tests/bench/bench.hpp"

namespace warren::bench {
namespace {

/// A tree of rooms with 40 locks, each with its key in an earlier room, and 10 one-way doors. Half of those
/// are in the tree, and the others lead from any room to any other. With `safe`, a one-way door in the tree
/// comes with a way back. `rooms` is a multiple of 120.
Flow lasting_keys(std::uint64_t seed, bool safe, int rooms = 120) {
  const int lock_every = rooms / 40;
  const int drop_every = rooms / 5;
  Random random(seed);
  Flow flow{{{.id = "0", .role = "start"}}};
  for (int node = 1; node < rooms; ++node) {
    const std::string id = std::to_string(node);
    const std::string parent = std::to_string(random.within({std::max(0, node - 6), node - 1}));
    FlowEdge& edge =
        flow.edges.emplace_back(FlowEdge{.from = parent, .to = id, .one_way = node % drop_every == 1});
    if (node % lock_every == 2) {
      edge.kind = DoorKind::locked;
      edge.needs = {flow.nodes[random.below(node)].gives.emplace_back("Key " + id)};
    }
    flow.nodes.push_back({.id = id, .role = node == rooms - 1 ? "boss" : ""});
    if (node % drop_every != 1) continue;
    const std::string from = safe ? id : std::to_string(random.below(rooms - 1));
    const std::string to = std::to_string(random.below(safe ? node : rooms - 1));
    flow.edges.push_back({.from = from, .to = to, .one_way = true});
  }
  return flow;
}

/// The time from a flow to its verdict.
std::pair<double, Verdict> time_of_verdict(const Flow& flow) {
  std::vector<double> times;
  Verdict verdict = Verdict::unknown;
  for (int round = 0; round < 9; ++round) {
    const double began = now();
    verdict = judge(puzzle_of(flow));
    times.push_back(now() - began);
  }
  return {median(times), verdict};
}

Contender verdicts_on(int rooms) {
  std::vector<Flow> flows;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) flows.push_back(lasting_keys(seed, seed % 2 == 0, rooms));
  return timed([rooms, flows = std::move(flows)](std::uint64_t) {
    for (const Flow& flow : flows) judge(puzzle_of(flow));
    return rooms;
  });
}

constexpr std::array verdict_names{"safe", "strands", "unwinnable", "not proved"};

}  // namespace

void solver(const std::vector<std::string_view>& paths) {
  const double unit = race({rot_digger(80, 50, 20)})[0].seconds;
  for (const std::string_view path : paths) {
    std::vector<std::string> warnings;
    const auto [time, verdict] = time_of_verdict(load_flow(path_from_utf8(path), warnings).flow);
    report(fmt::format("verdict on `{}`, in rot.js's maps", path_text(path_from_utf8(path).stem())),
           verdict_names[static_cast<std::size_t>(verdict)], time / unit, Aim::at_most, 1);
  }
  double slowest = 0;
  std::array<int, verdict_names.size()> counts{};
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const auto [time, verdict] = time_of_verdict(lasting_keys(seed, seed % 2 == 0));
    slowest = std::max(slowest, time);
    ++counts[static_cast<std::size_t>(verdict)];
  }
  report("slowest verdict on 40 lasting keys and 10 one-way doors, in rot.js's maps",
         fmt::format("{} safe, {} that strand, {} unwinnable, {} not proved", counts[0], counts[1], counts[2],
                     counts[3]),
         slowest / unit, Aim::at_most, 5);
  const auto costs = race({verdicts_on(120), verdicts_on(1200)});
  report("40 verdicts with as many keys and one-way doors: time for ten times the rooms",
         fmt::format("took {}; then {}", duration_text(costs[0].seconds), duration_text(costs[1].seconds)),
         costs[1].seconds / costs[0].seconds, Aim::at_most, 20);
}

}  // namespace warren::bench
