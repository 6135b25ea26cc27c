#include <algorithm>

#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/odds/odds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

const std::vector<std::string>& tables() {
  static const std::vector<std::string> all{"",
                                            "next_door=newest turning=best_fit",
                                            "next_door=random table_width=5 table_height=4",
                                            "growth=forward table_height=5 gap_x=2",
                                            "start_doors=4 target_rooms=9",
                                            "start_doors=1"};
  return all;
}

int sealed_doors(const Layout& layout) {
  return static_cast<int>(std::ranges::count(layout.doors, DoorKind::sealed, &Door::kind));
}

}  // namespace

TEST_CASE("No deal lasts longer on the table than ideally, and the simulation deals as the generator does") {
  for (const std::string& table : tables()) {
    int shorter = 0;
    for (int seed = 1; seed <= 300; ++seed) {
      INFO(table << " seed " << seed);
      const Recipe asked = recipe("deck classic cards=1,4,4,2/10,5,1,0 " + table, seed);
      const Trials deal = deal_many(deck_of(asked.params), table_rules(asked.params), seed, 1);
      const Layout layout = generate(asked);
      REQUIRE(level_fault(layout) == "");
      REQUIRE(measure(layout).rooms - 1 == deal.table.mean());
      REQUIRE(deal.table.mean() <= deal.ideal.mean());
      shorter += deal.table.mean() < deal.ideal.mean() ? 1 : 0;
    }
    CHECK(shorter > 0);
  }
}

TEST_CASE("Every door of every card is a way through or sealed") {
  for (int seed = 1; seed <= 100; ++seed) {
    const Layout layout = generate(recipe("deck classic cards=0,0,20,0 next_door=random", seed));
    CHECK(2 * measure(layout).doors + sealed_doors(layout) == 3 * measure(layout).rooms);
  }
}

TEST_CASE("Turning for the best fit seals fewer doors") {
  int random = 0;
  int best = 0;
  for (int seed = 1; seed <= 50; ++seed) {
    random += sealed_doors(generate(recipe("deck table turning=random", seed)));
    best += sealed_doors(generate(recipe("deck table turning=best_fit", seed)));
  }
  CHECK(best < random);
}

TEST_CASE("Cards stay on the table, with the start at its south edge, and stop at the target") {
  for (int seed = 1; seed <= 50; ++seed) {
    const Layout layout =
        generate(recipe("deck classic cards=0,0,0,200 table_width=8 table_height=12 target_rooms=70", seed));
    const Rect cells = cells_under(layout.lattice.value(), floor_bounds(layout));
    CHECK(Rect{-4, -11, 8, 12}.contains(cells));
    CHECK(measure(layout).rooms == 70);
  }
}

TEST_CASE("Forward growth never goes west") {
  for (int seed = 1; seed <= 50; ++seed) {
    const Layout layout = generate(recipe("deck classic cards=0,10,10,5 growth=forward", seed));
    for (const Room& room : layout.rooms) {
      const auto entrance =
          std::ranges::find_if(layout.doors, [&](const Door& door) { return door.rooms[1] == room.id; });
      if (room.id > 1) REQUIRE(room.rects[0].x >= find_item(layout.rooms, entrance->rooms[0])->rects[0].x);
    }
  }
}

TEST_CASE("A card's rooms follow its new name, also with or after another change") {
  const auto named = [](const Layout& level, const std::string& name) {
    return std::ranges::count_if(level.rooms, [&](const Room& room) { return room.details.name == name; });
  };
  const Layout level = generate(recipe("deck", 1));
  const auto cells = named(after_setting(level, "cards.dead_end.name=Cell"), "Cell");
  REQUIRE(cells > 1);
  for (const std::string other : {"budget=30", "locks=1"}) {
    CHECK(named(after_setting(level, "cards.dead_end.name=Cell " + other), "Cell") == cells);
    CHECK(named(after_setting(after_setting(level, other), "cards.dead_end.name=Cell"), "Cell") == cells);
  }
  const Layout grown = after_setting(after_setting(level, "cards.dead_end.name=Cell"), "cards.tee.pile_1=9");
  CHECK(named(after_setting(grown, "cards.dead_end.name=Den"), "Den") == named(grown, "Cell"));
}

TEST_CASE("A card gives its room a name and a role") {
  const Layout layout =
      generate(recipe("deck classic start_doors=1 cards=0,2,0,0 cards.Lair.role=boss cards.Lair.pile_2=1"));
  CHECK(layout.rooms.at(3).role == "boss");
  CHECK(layout.rooms[3].details.name == "Lair");
  CHECK(layout.rooms[2].details.name == "");
}

TEST_CASE("Rules are met by dealing again, unless that is off") {
  const std::string words = "deck classic rules.boss.min_distance=9";
  CHECK_THROWS_MATCHES(generate(recipe(words)), Error, has_code("too_few_rooms_fit", {"redeal"}));
  CHECK(measure(generate(recipe(words + " redeal=on"))).boss_rooms_away >= 9);
}

TEST_CASE("Each step of a deal has its card, the rest of the deck and the open doors") {
  const Steps steps = record_steps(recipe("deck classic cards=0,0,1,0/4,0,0,0"));
  const DealState& first = *steps[2].deal;
  CHECK(std::popcount(first.doors) == 3);
  CHECK(first.left == std::array{4, 0, 0, 0, 0});
  CHECK(first.open_doors.size() == 4);
  CHECK_THAT(steps[steps.size()].text, has_text("closed after"));
}

TEST_CASE("A deck that cannot be dealt is refused with the reason") {
  CHECK_THROWS_MATCHES(recipe("deck cards=1,-2,0,0"), Error, has_code("bad_parameter", {"-2"}));
  CHECK_THROWS_MATCHES(recipe("deck cards=1,2,3"), Error, has_code("bad_parameter", {"1,2,3"}));
  CHECK_THROWS_MATCHES(generate(recipe("deck cards=0,0,0,0")), Error, has_code("impossible_recipe"));
  CHECK_THROWS_MATCHES(generate(recipe("deck cards=300,201,0,0")), Error,
                       has_code("impossible_recipe", {"500"}));
  CHECK_THROWS_MATCHES(generate(recipe("deck piles.2.blind=1")), Error,
                       has_code("impossible_recipe", {"pool"}));
  CHECK_THROWS_MATCHES(generate(recipe("deck piles.top.blind=0")), Error,
                       has_code("impossible_recipe", {"top"}));
  CHECK_THROWS_MATCHES(generate(recipe("deck table_width=400")), Error,
                       has_code("impossible_recipe", {"2048"}));
}

TEST_CASE("A file may give its cards in the short form") {
  const Layout layout = parse_layout(R"({"format": "warren-layout", "version": 1, "rooms": [],
                                         "recipe": {"generator": "deck", "params": {"cards": "11,9,4,2"}}})");
  CHECK(deck_of(layout.recipe->params) == deck_of(recipe("deck classic").params));
}

}  // namespace warren::test
