#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>

#include <array>
#include <memory>

#include "core/explore/seeds.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/generate/steps.hpp"
#include "core/model/plan.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"
#include "warren/project.hpp"
#include "warren/tiles.hpp"
#include "warren/warren.h"

namespace warren::bench {
namespace {

using test::recipe;

/// A finished layout with its metrics, as Explore and `survey` make it.
Contender warren(std::string_view words) {
  return timed([prepared = std::make_shared<PreparedRecipe>(recipe(words))](std::uint64_t seed) {
    return measure(prepared->generate(Seed(seed), {.bare = true})).rooms;
  });
}

std::string text(std::string_view who, Cost cost) {
  return fmt::format("{} {} for {:.0f} rooms", who, duration_text(cost.seconds), cost.rooms);
}

std::string text(std::string_view a, Cost a_cost, std::string_view b, Cost b_cost) {
  return text(a, a_cost) + "; " + text(b, b_cost);
}

void against_peers() {
  const std::vector<std::pair<std::string, int>> aims{{"digger classic width=80 height=50", 330},
                                                      {"digger", 70},
                                                      {"digger furnished", 25},
                                                      {"floorplan furnished", 25},
                                                      {"walk", 244},
                                                      {"floorplan", 150},
                                                      {"deck", 96},
                                                      {"cave", 20},
                                                      {"flow", 0}};
  std::vector<Contender> contenders;
  contenders.reserve(aims.size() + 2);
  for (const auto& [words, aim] : aims) contenders.push_back(warren(words));
  contenders.push_back(rot_digger(80, 50, 20));
  contenders.push_back(tcod_bsp(80, 50, 20));
  const auto small = race(contenders);
  const Cost unit = small[aims.size()];
  for (int i = 0; const auto& [words, aim] : aims) {
    const Cost cost = small[i++];
    report(fmt::format("`{}`: seeds in the time of rot.js's map", words),
           text("Warren", cost, "rot.js", unit), unit.seconds / cost.seconds,
           aim > 0 ? Aim::at_least : Aim::none, aim);
  }
  report("libtcod's BSP: the same", text("libtcod", small.back()), unit.seconds / small.back().seconds,
         Aim::none);

  const auto full = race({warren("digger packed"), rot_digger(100, 100, 0), warren(filled_map)});
  report("`packed`: times as fast as rot.js", text("Warren", full[0], "rot.js", full[1]),
         full[1].seconds / full[0].seconds, Aim::at_least, 200);
  report("1000×1000 filled: time a room, against `packed`", text("Warren", full[2]),
         full[2].seconds / full[2].rooms / (full[0].seconds / full[0].rooms), Aim::at_most, 3);
}

/// Both of Warren's fill their ground with chambers, with about a loop for every seven. Cellular has no
/// water.
void caves() {
  const auto costs = race({warren("cave pools=0 width=80 height=50 rooms=100000"), rot_cellular(80, 50),
                           warren("cave pools=0 width=1000 height=1000 rooms=100000 loops=500")});
  report("80×50 cave: times as fast as rot.js's Cellular",
         text("Warren", costs[0]) + "; rot.js " + duration_text(costs[1].seconds),
         costs[1].seconds / costs[0].seconds, Aim::at_least, 20);
  report("1000×1000 cave: time a tile, against 80×50", text("Warren", costs[2]),
         costs[2].seconds / 1e6 / (costs[0].seconds / 4000), Aim::at_most, 3);
}

void furnishing() {
  for (const char* words : {"digger furnished", "digger tabletop", "flow furnished", "mission furnished"}) {
    const auto costs = race({warren(std::string(words) + " theme=none"), warren(words)});
    report(fmt::format("`{}`: time with its theme, against none", words),
           text("bare", costs[0], "furnished", costs[1]), costs[1].seconds / costs[0].seconds, Aim::at_most,
           2);
  }
}

void small_scaling() {
  struct Pair {
    const char* generator;
    const char* few;
    const char* many;
    int target;
  };
  constexpr std::array pairs{
      Pair{"walk", "rooms=20", "rooms=200", 20},
      Pair{"walk", "rooms=200", "rooms=2000", 20},
      Pair{"floorplan", "rooms=20", "rooms=200 grid_width=29 grid_height=26", 15},
      Pair{"floorplan", "rooms=200 grid_width=29 grid_height=26", "rooms=2000 grid_width=90 grid_height=80",
           15},
      Pair{"deck", "classic cards=0,30,15,5 target_rooms=40", "classic cards=0,300,150,50 target_rooms=400",
           15},
  };
  for (const auto& [generator, few, many, target] : pairs) {
    const auto costs =
        race({warren(fmt::format("{} {}", generator, few)), warren(fmt::format("{} {}", generator, many))});
    report(fmt::format("`{}`: time for ten times the rooms", generator),
           text("took", costs[0], "then", costs[1]), costs[1].seconds / costs[0].seconds, Aim::at_most,
           target);
  }
}

void compare_growth(std::string_view work, Contender few, Contender many, int target = 20) {
  const auto costs = race({std::move(few), std::move(many)});
  report(fmt::format("{}: time for ten times the rooms", work), text("took", costs[0], "then", costs[1]),
         costs[1].seconds / costs[0].seconds, Aim::at_most, target);
}

/// `{1}` in the words is one for every 20 rooms.
std::string on_largest(const char* words, int rooms) {
  return fmt::format(fmt::runtime(std::string(words) + " width=2048 height=2048 rooms={0}"), rooms,
                     rooms / 20);
}

/// A chain of rooms with a side room on every other one.
Contender long_flow(int nodes) {
  std::string dot = "graph { n0 [role=start]; ";
  for (int node = 1; node < nodes; ++node) dot += fmt::format("n{} -- n{}; ", (node - 1) / 2 * 2, node);
  std::vector<std::string> warnings;
  Recipe made = make_recipe("flow");
  made.flow = parse_dot(dot + "}", warnings).flow;
  return timed([prepared = std::make_shared<PreparedRecipe>(made)](std::uint64_t seed) {
    return measure(prepared->generate(Seed(seed), {.bare = true})).rooms;
  });
}

Contender floors_of(int floors) {
  return timed([floors, project = test::project_of("digger", floors)](std::uint64_t seed) {
    const Project made = generate_project(project, Seed(seed));
    return measure(made[floors - 1]).rooms * floors;
  });
}

/// Each floor in turn, as a game asks for them. No seed comes twice, since a source remembers the latest.
Contender floors_through_c(int floors) {
  const std::shared_ptr<warren_source> source(
      warren_load(format_project(test::project_of("digger", floors)).c_str(), nullptr), warren_source_free);
  return timed([floors, source, last_seed = std::make_shared<int>(1)](std::uint64_t) {
    const std::string seed = std::to_string(++*last_seed);
    int rooms = 0;
    for (int floor = 0; floor < floors; ++floor) {
      warren_level* level = warren_generate_floor(source.get(), seed.c_str(), floor, nullptr, nullptr);
      rooms += warren_level_metric(level, "rooms");
      warren_level_free(level);
    }
    return rooms;
  });
}

Contender in_tiles(int rooms) {
  return timed([rooms, layout = generate(recipe(on_largest("digger", rooms)))](std::uint64_t) {
    return tile_layers(layout, tileset_of(layout)).layers.empty() ? 0 : rooms;
  });
}

void survey() {
  constexpr int seeds = 30'000;
  const auto on = [](int threads) {
    return timed([threads](std::uint64_t) {
      sample_seeds(recipe("digger classic"), {1, seeds}, threads, [](const Sample&) { return true; });
      return 0;
    });
  };
  const auto costs = race({on(1), on(2)});
  report("survey: two cores against one",
         fmt::format("{:.0f} seeds a second, against {:.0f}", seeds / costs[1].seconds,
                     seeds / costs[0].seconds),
         costs[0].seconds / costs[1].seconds, Aim::at_least, 1.7);
}

double megabytes_in_use() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

}  // namespace

void memory() {
  const Metrics metrics = measure(generate(recipe(filled_map)));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  report("1000×1000 filled: MB", "the whole process at its peak", static_cast<double>(usage.ru_maxrss) / 1e3,
         Aim::at_most, 100);

  const double before = megabytes_in_use();
  const Steps steps = record_steps(recipe(filled_map));
  const int items = metrics.rooms + metrics.corridors;
  report("1000×1000 filled: MB of recorded steps",
         fmt::format("{} steps for {} rooms and corridors", steps.size(), items), megabytes_in_use() - before,
         Aim::at_most, 60 + 0.0015 * static_cast<double>(items));
}

void generators() {
  against_peers();
  caves();
  furnishing();
  survey();
}

void scaling() {
  small_scaling();
  for (const char* words :
       {"digger", "digger loops={1}", "digger rules.treasure.count={1} rules.treasure.locked=on",
        "digger loops={1} rules.treasure.count={1} rules.treasure.locked=on", "digger locks=50",
        "digger rules.secret.count={1}", "digger round_room_chance=0.5 passage_width=2", "digger furnished",
        "cave"})
    compare_growth(fmt::format("`{}`", fmt::format(fmt::runtime(words), 0, "N/20")),
                   warren(on_largest(words, 1000)), warren(on_largest(words, 10'000)));
  compare_growth("`flow`", long_flow(50), long_flow(500));
  compare_growth("floors", floors_of(10), floors_of(100));
  compare_growth("floors through the C library", floors_through_c(10), floors_through_c(100), 15);
  compare_growth("tiles", in_tiles(1000), in_tiles(10'000));
}

}  // namespace warren::bench
