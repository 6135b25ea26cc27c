// Requests that can be met are, and those that cannot are refused.

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/random.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::string errors_of(const Layout& layout) {
  std::string text;
  for (const Problem& problem : find_problems(layout))
    text += problem.severity == Severity::error ? problem.message : "";
  return text;
}

Layout pinned_but(const Layout& layout, const std::vector<Id>& free) {
  return set_pinned(set_pinned(layout, all_rooms(layout), true).layout, free, false).layout;
}

}  // namespace

TEST_CASE("A locked room on the way to the boss, and a boss on its own path, are placed by every generator") {
  for (const Generator* generator : growing_generators()) {
    for (int seed = 1; seed <= 30; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout = generate(
          recipe(generator->name + " rules.guard.path=on rules.guard.locked=on rules.boss.path=on", seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE(errors_of(layout) == "");
      const RoomGraph graph(layout);
      const std::vector<int> zone = graph.parts(true);
      REQUIRE(zone[index_of(layout.rooms, room_with_role(layout, "guard")->id)] != zone[graph.start()]);
    }
  }
}

TEST_CASE(
    "An optional locked room on the way to the boss is placed, and so is an optional boss on its own path") {
  for (const Generator* generator : growing_generators()) {
    int placed = 0;
    for (int seed = 1; seed <= 20; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout = generate(recipe(
          generator->name + " rules.guard.path=on rules.guard.locked=on rules.guard.required=off", seed));
      REQUIRE(errors_of(layout) == "");
      placed += room_with_role(layout, "guard") != nullptr && measure(layout).locks == 1 ? 1 : 0;
    }
    INFO(generator->name);
    CHECK(placed >= 15);
  }
  CHECK(room_with_role(generate(recipe("walk rules.boss.path=on rules.boss.required=off")), "boss") !=
        nullptr);
}

TEST_CASE("A room with one way in on the path to the boss is refused without an attempt") {
  CHECK(refusal_of(recipe("digger rules.secret.path=on")).code() == "impossible_recipe");
  CHECK_THAT(refusal_of(recipe("walk rules.guard.path=on rules.guard.dead_end=on")),
             has_code("impossible_recipe", {"rules.guard.dead_end"}));
}

TEST_CASE("A rule with no chance does not judge rooms that have its role from elsewhere") {
  CHECK(problem_codes(generate(recipe("floorplan rules.secret.chance=0 rules.secret.min_distance=3", 2))) ==
        "");
}

TEST_CASE("Pins that are broken in themselves are refused by name") {
  Recipe around = recipe("digger");
  around.keep.rooms = {{1, RoomKind::room, {{90, 70, 5, 5}}}, {2, RoomKind::room, {{92, 72, 5, 5}}}};
  CHECK_THAT(refusal_of(around), has_code("bad_pins", {"Room 2", "room 1"}));
  around.keep.rooms.pop_back();
  around.keep.markers = {{1, "chest", {0, 0}}};
  CHECK(refusal_of(around).code() == "bad_pins");
}

TEST_CASE("With most rooms pinned, a reroll succeeds if the layout in hand meets the recipe") {
  for (const char* words :
       {"deck locks=2", "floorplan level-1", "walk locks=2", "digger keep", "floorplan furnished"}) {
    for (int seed = 1; seed <= 12; ++seed) {
      INFO(words << " seed " << seed);
      const Layout layout = generate(recipe(words, seed));
      const Id key_room = layout.markers.empty() ? 2 : room_at(layout, layout.markers[0].at)->id;
      for (const Layout& in_hand :
           {pinned_but(layout, {key_room}), pinned_but(layout, {1, room_with_role(layout, "boss")->id})}) {
        const Layout rerolled = regenerate(in_hand, recipe(words, seed + 50));
        REQUIRE(errors_of(rerolled) == "");
        REQUIRE(Plan(generate(*parse_layout(format_layout(rerolled)).recipe)) == Plan(rerolled));
      }
    }
  }
}

TEST_CASE("Whatever is generated passes the check, under random rules and pins") {
  const std::vector<std::string> cells{"count=2",        "count=0",        "chance=0",    "chance=0.5",
                                       "min_distance=3", "max_distance=2", "dead_end=on", "path=on",
                                       "path=off",       "locked=on",      "required=off"};
  const std::vector<std::string> roles{"boss", "secret", "exit", "treasure", "guard"};
  std::vector<std::string> presets = every_preset();
  std::erase_if(presets, [](const std::string& words) {
    return words.starts_with("flow") || words.starts_with("mission");
  });
  Random random(14, "rules", 0);
  int made = 0;
  for (int round = 0; round < 400; ++round) {
    const std::string preset = random.pick(presets);
    std::string words = preset + " attempts=8";
    for (int i = 0; i < 3; ++i) {
      words += " rules." + random.pick(roles);
      words += '.' + random.pick(cells);
    }
    INFO(words << " seed " << round);
    Recipe tried = recipe(words, round);
    if (round % 2 == 0) {
      const Layout earlier = generate(recipe(preset, round + 1));
      tried.keep = take_pins(
          set_pinned(earlier, {random.pick(earlier.rooms).id, earlier.rooms.back().id}, true).layout);
    }
    Layout layout;
    try {
      layout = generate(tried, {.advice = false});
    } catch (const Error&) {
      continue;
    }
    REQUIRE(errors_of(layout) == "");
    ++made;
  }

  CHECK(made > 150);
}

TEST_CASE("A patch may ask for more rooms than a whole lattice recipe can") {
  Recipe patched = recipe("walk cell_width=3 cell_height=3 locks=1");
  patched.keep = {generate(patched), Patch{{-1000, -1000, 2000, 2000}, 2500}};
  CHECK(measure(generate(patched)).rooms == 2514);
  Recipe dealt = recipe("deck");
  dealt.keep.patch = Patch{{-1000, -1000, 2000, 2000}, 100'000};
  CHECK_THAT(refusal_of(dealt), has_code("impossible_recipe", {"501"}));
}

TEST_CASE("Letter case does not matter in a word with a meaning, or in a role") {
  const auto plan_of = [](const std::string& words) { return Plan(generate(recipe(words))); };
  CHECK(plan_of("Walk Rooms=9 contents.x.rooms=Any rules.Shop=NONE") ==
        plan_of("walk rooms=9 contents.x.rooms=any rules.shop=none"));
  CHECK(plan_of("walk contents.x.rooms=PLAIN") == plan_of("walk contents.x.rooms=plain"));
  CHECK(plan_of("deck cards.tee.role=None") == plan_of("deck"));
  const Layout shrines =
      generate(recipe("walk rules.Святыня.count=2 rules.святыня.Dead_End=on contents.x.rooms=СВЯТЫНЯ"));
  CHECK(table_rows(shrines.recipe->params, "rules").size() == 4);
  CHECK(shrines.markers.size() == 2);

  Recipe around = recipe("walk rules.shrine.count=1");
  around.keep.rooms = {{50, RoomKind::room, {{10, 0, 9, 7}}, "SHRINE", true}};
  CHECK(std::ranges::count(generate(around).rooms, "shrine", &Room::role) == 0);
}

TEST_CASE("Removing a rule twice is harmless, but a misspelt one is not passed over") {
  CHECK(recipe("walk rules.shop=none rules.shop=none") == recipe("walk rules.shop=none"));
  CHECK_THROWS_WITH(recipe("walk rules.bos=none"), has_text("Did you mean \"boss\"?"));
}

TEST_CASE("Contents and templates for a role that nothing gives out are pointed out") {
  CHECK_THAT(find_problems(generate(recipe("walk contents.x.rooms=tresure"))).at(0).message,
             has_text("Did you mean \"treasure\"?"));
  CHECK(problem_codes(generate(recipe("walk contents.x.rooms=exit"))) == "role_not_given");
  CHECK(problem_codes(generate(recipe("walk contents.x.rooms=altar rules.altar.chance=0.0001"))) == "");
  Recipe with_template = recipe("walk");
  with_template.templates = {
      {.name = "Hall", .rects = {{0, 0, 9, 7}}, .spots = {{4, -1}}, .roles = {"lounge"}}};
  CHECK_THAT(problem_codes(generate(with_template)), has_text("role_not_given"));
}

TEST_CASE("A field that Warren does not know changes no layout") {
  for (const std::string& words : every_preset()) {
    Recipe plain = recipe(words, 3);
    Recipe annotated = plain;
    annotated.unknown = annotated.keep.unknown = {{"by", "1"}};
    for (Template& each : annotated.templates) each.unknown = {{"by", "1"}};
    REQUIRE(Plan(generate(annotated)) == Plan(generate(plain)));
  }
}

TEST_CASE("Loops keep to the corridors' length, also where they bend") {
  Range seen{100, 0};
  int bent = 0;
  for (int seed = 1; seed <= 50; ++seed) {
    for (const Room& room : generate(recipe("digger classic corridor_length=3..5 loops=12", seed)).rooms) {
      if (room.kind != RoomKind::corridor) continue;
      const auto length = static_cast<int>(area(room.rects));
      seen = {std::min(seen.min, length), std::max(seen.max, length)};
      bent += room.rects.size() > 1 ? 1 : 0;
    }
  }
  CHECK(seen == Range{3, 5});
  CHECK(bent > 0);
}

}  // namespace warren::test
