// `generate FILE` keeps the designer's work, and gives what a game gets.
#include <algorithm>

#include "core/edit/reroll.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/regenerate.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/nudging.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/prepared.hpp"

namespace warren::test {
namespace {

const Details written{"Chapel", "The altar is hollow."};

Layout level_with_work() {
  Layout level = generate(recipe("digger"));
  const Id room = some_rooms(level, 1, 4)[0];
  level = add_marker(level, middle(find_item(level.rooms, room)->rects[0]), "altar").layout;
  level = set_details(level, {{room}}, written).layout;
  return paint_no_build(level, {200, 200, 4, 4}, true).layout;
}

bool holds_the_work(const Layout& level) {
  const auto room = std::ranges::find(level.rooms, written, &Room::details);
  return room != level.rooms.end() && room->pinned && area(level.no_build) == 16 &&
         std::ranges::count_if(level.markers, [](const Marker& marker) {
           return marker.kind == "altar" && marker.rule.empty();
         }) == 1;
}

}  // namespace

TEST_CASE("generate keeps a file's pins and no-build areas, whatever else is asked") {
  const Scratch folder;
  save_layout(level_with_work(), folder / "a.json");
  for (const std::string options :
       {"", "--seed 9", "--set rooms=20", "--preset furnished", "--entrance", "--floors 3",
        "--floors 2 --seed 4 --entrance", "--keep a.json --seed 2"}) {
    INFO(options);
    const Result made = warren(folder, "generate a.json " + options);
    REQUIRE(made.status == 0);
    const Layout first = parse_project(made.out)[0];
    CHECK(holds_the_work(first));
    CHECK((flight_of(first, Flight::up) != nullptr) == options.ends_with("--entrance"));
  }
}

TEST_CASE("The command line and a game give the same level for a file, a seed and a setting") {
  const Scratch folder;
  for (const Project& saved :
       {Project(level_with_work()), Project(generate(recipe("cave"))), project_of("walk", 2)}) {
    save_project(saved, folder / "a.json");
    const Prepared game(saved);
    const auto last_floor = [&](const std::string& options) {
      return parse_project(warren(folder, "generate a.json " + options).out)[saved.size() - 1];
    };
    for (const int seed : {1, 9}) {
      const std::string option = "--seed " + std::to_string(seed);
      CHECK(last_floor(option) == game.generate(Seed(seed), saved.size() - 1));
      CHECK(last_floor(option + " --set rooms=9") ==
            game.with_param("rooms", "9").generate(Seed(seed), saved.size() - 1));
    }
  }
}

TEST_CASE("generate leaves a frozen level as it is, and says so") {
  const Scratch folder;
  Layout frozen = generate(recipe("digger"));
  frozen.frozen = true;
  save_layout(frozen, folder / "a.json");
  const Result made = warren(folder, "generate a.json --seed 9 --set rooms=5 -o a.json");
  CHECK_THAT(made.err, has_text("frozen"));
  CHECK(load_layout(folder / "a.json") == frozen);
}

TEST_CASE("A setting that moves no room leaves the hand edits, and a reroll names those that it drops") {
  const Scratch folder;
  const Layout level = generate(recipe("digger"));
  const Layout edited = remove_items(level, {{room_with_role(level, role::treasure)->id}}).layout;
  save_layout(edited, folder / "a.json");
  const Layout stocked = parse_layout(warren(folder, "generate a.json --set contents.foes.kind=enemy").out);
  CHECK(stocked.rooms == edited.rooms);
  CHECK(stocked.markers.size() > edited.markers.size());
  CHECK_THAT(warren(folder, "generate a.json --seed 2").err, has_text("deletion of 1 room"));
}

TEST_CASE("generate --keep adds another file's pins to the level's own") {
  const Scratch folder;
  save_layout(level_with_work(), folder / "a.json");
  const Layout tower = drawn({"111", "111", "111"});
  Layout other = move_items(set_role(tower, {1}, "shrine").layout, {{1}}, {60, 0}).layout;
  save_layout(other, folder / "b.json");
  const Layout both = parse_layout(warren(folder, "generate a.json --keep b.json").out);
  CHECK(holds_the_work(both));
  CHECK(room_with_role(both, "shrine")->rects == other.rooms[0].rects);
}

TEST_CASE("A preset leaves a drawn flow in its file") {
  const Scratch folder;
  Recipe own = recipe("flow");
  own.flow.nodes[1].details = written;
  save_layout(generate(own), folder / "a.json");
  for (const std::string preset : {"furnished", "wings"}) {
    const Result made = warren(folder, "generate a.json --preset " + preset);
    CHECK(parse_layout(made.out).recipe.value().flow == own.flow);
    CHECK((made.err.find("keeps the flow") != std::string::npos) == (preset == "wings"));
  }
}

TEST_CASE("With --keep a file is generated anew from its recipe, and named pins are stocked by any route") {
  const Scratch folder;
  Layout level = level_with_work();
  level.recipe.value().params["rooms"] = 20;
  save_layout(level, folder / "a.json");
  const Layout anew = parse_layout(warren(folder, "generate a.json --keep a.json").out);
  CHECK(count_rooms(anew) == 20);
  CHECK(holds_the_work(anew));

  const std::string rats = " --set contents.rats.kind=rat --set contents.rats.rooms=any";
  const auto pins_of = [&](const std::string& arguments) {
    return take_pins(parse_layout(warren(folder, "generate " + arguments + rats).out));
  };
  const Pins in_place = pins_of("a.json");
  CHECK(std::ranges::count(in_place.markers, "rat", &Marker::kind) == 1);
  CHECK(
      std::ranges::equal(pins_of("a.json --seed 9").markers, in_place.markers, {}, &Marker::at, &Marker::at));
  CHECK(std::ranges::equal(pins_of("walk --keep a.json").markers, in_place.markers, {}, &Marker::at,
                           &Marker::at));
}

TEST_CASE("generate refuses to write an unfinished level over its file, or a floor that it cannot generate") {
  const Scratch folder;
  Layout level = level_with_work();
  save_layout(level, folder / "a.json");
  CHECK(warren(folder, "generate a.json --step 3 -o ./a.json").status == 2);
  CHECK(load_layout(folder / "a.json") == level);
  level.recipe.value().unknown_params = {{"zzz", "3"}};
  save_layout(level, folder / "a.json");
  const Result refused = warren(folder, "generate a.json --floors 2");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, has_text("zzz"));
}

TEST_CASE("A setting with no seed changes the saved map as its slider does, also a map with no recipe") {
  const Scratch folder;
  const Layout edited = with_two_edited_rooms("digger", 3, true);
  save_layout(edited, folder / "a.json");
  const Result more = warren(folder, "generate a.json --set rooms=17 -o b.json");
  CHECK(more.err.empty());
  CHECK(load_layout(folder / "b.json") == after_setting(edited, "rooms=17"));
  CHECK(parse_layout(warren(folder, "generate b.json").out) == load_layout(folder / "b.json"));
  CHECK_THAT(warren(folder, "generate a.json --set rules.boss.min_distance=9").err, has_text("has gained"));

  // The story holds earlier maps, with their secrets.
  warren(folder, "convert b.json players.json --player");
  CHECK_FALSE(load_layout(folder / "players.json").story);

  Layout drawn_map = edited;
  drawn_map.recipe.reset();
  save_layout(drawn_map, folder / "c.json");
  const Layout grown = parse_layout(warren(folder, "generate c.json --set rooms=20").out);
  CHECK(count_rooms(grown) == 20);
  CHECK(pinned_rooms(grown) == all_rooms(drawn_map));
}

}  // namespace warren::test
