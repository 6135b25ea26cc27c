#include "core/floors/stairs.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"
#include "core/system/system.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("generate makes a project, repeats it, and gives it another seed") {
  const Scratch folder;
  REQUIRE(
      warren(folder, "generate digger --floors 3 --ramp rooms=10..20 --entrance --seed 4 -o a.json").status ==
      0);
  const Project project = load_project(folder / "a.json");
  CHECK(count_rooms(project[1]) == 15);
  CHECK(has_entrance(project));
  CHECK(warren(folder, "generate a.json").out == read_file(folder / "a.json"));
  const std::string other = warren(folder, "generate a.json --seed 9").out;
  CHECK(other == warren(folder, "generate digger --floors 3 --ramp rooms=10..20 --entrance --seed 9").out);
  CHECK(parse_project(other) == generate_project(project, Seed(9)));
  CHECK(measure(parse_project(warren(folder, "generate a.json --set locks=2 --floors 4").out)[3]).locks == 2);
  CHECK(warren(folder, "generate walk --floors 1").out == warren(folder, "generate walk").out);

  for (const auto& [arguments, cause] :
       {std::pair("generate walk --floors 101", "1 to 100"),
        {"generate walk --ramp rooms=3..9", "two floors or more"},
        {"generate walk --floors 2 --ramp rooms", "KEY=FIRST..LAST"},
        {"generate a.json --floors 2", "only adds"},
        {"generate a.json --step 3", "one floor"},
        {"generate digger --floors 3 --ramp rules.boss.min_distance=1..30", "Floor 2: "},
        {"convert a.json b.png --floor 4", "no floor 4"},
        {"convert a.json - --to txt", "--floor"}}) {
    INFO(arguments);
    const Result result = warren(folder, arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(cause));
  }
}

TEST_CASE("check, survey and search take a project") {
  const Scratch folder;
  REQUIRE(warren(folder, "generate walk --floors 3 --ramp rooms=10..20 -o a.json").status == 0);
  CHECK_THAT(warren(folder, "survey a.json --seeds 1..3 --csv").out, has_text("\n3,45,"));
  CHECK_THAT(warren(folder, "survey a.json --seeds 1..3 --csv --floor 2").out, has_text("\n3,15,"));
  const std::string hit = warren(folder, "search a.json --seeds 1..500 --where dead_ends>=20 --limit 1").out;
  warren(folder, "generate a.json -o b.json --seed " + hit.substr(0, hit.find(' ')));
  CHECK_THAT(warren(folder, "check b.json --json").out,
             has_text(R"("dead_ends": )" + hit.substr(hit.find('=') + 1, 2)));

  Project project = load_project(folder / "a.json");
  change_floor(project, 1, [](Layout& floor) { remove_flight(floor, Flight::down); });
  save_project(project, folder / "a.json");
  const Result checked = warren(folder, "check a.json");
  CHECK(checked.status == 1);
  CHECK_THAT(checked.out, has_text("error: Floor 3: No stairs lead here"));
}

TEST_CASE("A project is one PDF whose stairs say where they lead, one stacked mesh, and numbered pictures") {
  const Scratch folder;
  const Project project = project_of("walk", 3);
  save_project(project, folder / "a.json");
  for (const char* name : {"m.pdf", "m.obj", "m.svg", "one.json --floor 2"})
    REQUIRE(warren(folder, std::string("convert a.json ") + name).status == 0);
  CHECK(folder.listing() == "a.json m-1.svg m-2.svg m-3.svg m.mtl m.obj m.pdf one.json");
  const std::string page = output_of(folder, {"pdftotext", "-raw", "-f", "2", "-l", "2", "m.pdf", "-"});
  CHECK_THAT(page, has_text("Floor 2") && has_text("to 3-1") && has_text("to 1-"));
  const std::string mesh = output_of(folder, {"assimp", "info", "m.obj"});
  CHECK_THAT(mesh, has_text("floor_3_room_1_start") && has_text(" -6.000000 "));

  const Layout one = load_layout(folder / "one.json");
  CHECK(one.rooms == project[1].rooms);
  CHECK(generate(one.recipe.value()) == one);
  CHECK(problems_between_floors(one).empty());
}

TEST_CASE("Tiled draws a project's world, and a floor that has been moved exports as it did") {
  const Scratch folder;
  Project project = project_of("digger", 2);
  save_project(project, folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.tmj").status == 0);
  output_of(folder, {"tmxrasterizer", folder / "m.world", folder / "world.png"});
  CHECK(read_png(folder / "world.png").height ==
        16 * (measure(project[0]).height + measure(project[1]).height) + 64);
  const std::string lower = read_file(folder / "m-2.tmj");
  CHECK_THAT(lower, has_text("to_floor"));

  change_floor(project, 1, [](Layout& floor) { shift(floor, {7, -3}); });
  save_project(project, folder / "a.json");
  write_file(folder / "m.world", "{}");
  CHECK_THAT(warren(folder, "convert a.json m.tmj").err, has_text("m.world is not Warren's"));
  CHECK(read_file(folder / "m-2.tmj") == lower);
}

TEST_CASE("An export names the file that an export of more floors left behind") {
  const Scratch folder;
  save_project(project_of("walk", 3), folder / "three.json");
  save_project(project_of("walk", 2), folder / "two.json");
  CHECK(warren(folder, "convert three.json map.txt").err == "");
  CHECK_THAT(warren(folder, "convert two.json map.txt").err, has_text("map-3.txt"));
}

}  // namespace warren::test
