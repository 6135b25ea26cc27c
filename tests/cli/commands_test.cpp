#include <algorithm>
#include <csignal>

#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/system/system.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"

namespace warren::test {

TEST_CASE("generate writes what the library gives, to standard output or a file") {
  const Scratch folder;
  const Result piped =
      warren(folder, "generate --set rooms=9 walk --preset classic --set doors=tree --seed 7");
  CHECK(piped.status == 0);
  CHECK(piped.err == "");
  CHECK(piped.out == format_layout(generate(recipe("walk classic rooms=9 doors=tree", 7))));
  CHECK(warren(folder, "generate digger --seed cavern -o a.json").out == "");
  CHECK(load_layout(folder / "a.json").recipe.value().seed.text() == "cavern");
  CHECK(warren(folder, "generate a.json").out == read_file(folder / "a.json"));
  CHECK(parse_layout(warren(folder, "generate a.json --seed 3 --set loops=0").out) ==
        generate(recipe("digger loops=0", 3)));
}

TEST_CASE("generate --step stops at a step") {
  const Scratch folder;
  CHECK(parse_layout(warren(folder, "generate digger --step 12").out) ==
        record_steps(recipe("digger")).layout_at(12));
  const Result past = warren(folder, "generate digger --step 99999");
  CHECK(parse_layout(past.out) == generate(recipe("digger")));
  CHECK_THAT(past.err, has_text("ends at step"));
}

TEST_CASE("generate --keep grows around a file's pins, as the window does") {
  const Scratch folder;
  const Layout pinned = set_pinned(generate(recipe("walk")), {3, 4}, true).layout;
  save_layout(pinned, folder / "pins.json");
  CHECK(warren(folder, "generate walk --keep pins.json --seed 5 -o b.json").status == 0);
  CHECK(load_layout(folder / "b.json") == regenerate(pinned, recipe("walk", 5)));
  CHECK(warren(folder, "generate b.json").out == read_file(folder / "b.json"));
}

TEST_CASE("generate --library uses a library's templates") {
  const Scratch folder;
  Recipe expected = recipe("digger");
  expected.templates = recipe("digger templates").templates;
  save_library(expected.templates, folder / "rooms.json");
  CHECK(parse_layout(warren(folder, "generate digger --library rooms.json").out) == generate(expected));
}

TEST_CASE("generate --seeds writes a file a seed, and carries on past one that fails") {
  const Scratch folder;
  CHECK(warren(folder, "generate walk --seeds 18446744073709551614..18446744073709551615 -o .").status == 0);
  CHECK(folder.listing() == "18446744073709551614.json 18446744073709551615.json");
  const Result some = warren(folder,
                             "generate walk --preset classic --set rules.boss.min_distance=5 --set "
                             "attempts=1 --seeds 2..4 -o out/a");
  CHECK(some.status == 2);
  CHECK_THAT(some.err, has_text("seed 3: No layout"));
  CHECK(std::filesystem::exists(folder / "out/a/2.json"));
  CHECK_FALSE(std::filesystem::exists(folder / "out/a/3.json"));
  CHECK((std::filesystem::exists(folder / "out/a/4.json") || some.err.find("seed 4") != std::string::npos));
}

TEST_CASE("A layout that falls short of a wish is written, with a warning") {
  const Result packed = warren(Scratch(), "generate digger --preset packed");
  CHECK(packed.status == 0);
  CHECK_THAT(packed.err, has_text("warning") && has_text("of 300 rooms"));
  CHECK(parse_layout(packed.out).rooms.size() > 300);
}

TEST_CASE("check gives metrics and problems, and exits 1 only for an error") {
  const Scratch folder;
  save_layout(drawn({"1+2"}), folder / "good.json");
  save_layout(drawn({"1 2"}), folder / "bad.json");
  const Result good = warren(folder, "check good.json");
  CHECK(good.status == 0);
  CHECK_THAT(good.out, has_text("floor_tiles") && has_text("warning: No room has the role boss."));
  const Result bad = warren(folder, "check bad.json --json");
  CHECK(bad.status == 1);
  CHECK_THAT(
      JsonTree(bad.out).root().dump(),
      has_text(R"({"metrics": {"rooms": 2, "corridors": 0, "doors": 0, "loops": 0,)") &&
          has_text(
              R"({"code": "unreachable", "severity": "error", "message": "Room 2 cannot be reached from the start.", "rooms": [2]})"));
}

TEST_CASE("describe names every generator, parameter and preset") {
  const Scratch folder;
  const std::string all = JsonTree(warren(folder, "describe --json").out).root().dump();
  for (const Generator* generator : generators()) {
    CHECK_THAT(warren(folder, "describe").out, has_text(generator->name));
    CHECK_THAT(all,
               has_text(JsonTree(warren(folder, "describe --json " + generator->name).out).root().dump()));
    const std::string text = warren(folder, "describe " + generator->name).out;
    for (const Param& param : generator->params)
      CHECK_THAT(text, has_text(param.key) && has_text(param.help));
    for (const Preset& preset : generator->presets) CHECK_THAT(text, has_text(preset.name));
  }
  CHECK_THAT(warren(folder, "--help").out, has_text("generate") && has_text("Exit status"));
  CHECK_THAT(warren(folder, "--version").out, has_text("warren 0."));
}

TEST_CASE("survey and search give the same whatever the threads, as JSON and as CSV") {
  const Scratch folder;
  const std::string survey = "survey walk --preset classic --seeds 1..500 --json --threads ";
  CHECK(warren(folder, survey + "1").out == warren(folder, survey + "5").out);
  CHECK_THAT(JsonTree(warren(folder, survey + "2").out).root().dump(),
             has_text(R"({"seeds": 500, "failed": 0, "metrics": {"rooms": {"mean": 6, "min": 6, "max": 6,)"));
  const std::string rows = warren(folder, "survey digger --preset classic --seeds 7..9 --csv").out;
  CHECK(std::ranges::count(rows, '\n') == 4);
  CHECK_THAT(rows, has_text("seed,rooms,corridors,") && has_text("\n9,20,"));

  const Result found = warren(folder,
                              "search walk --preset classic --seeds 1..18446744073709551615 --where "
                              "boss_distance>=5 --where loops=0 --limit 3 --json");
  CHECK(found.status == 0);
  const JsonTree tree(found.out);
  const std::vector<Json> matches = JsonObject(tree.root()).required("matches").items();
  REQUIRE(matches.size() == 3);
  const auto seed = Seed::parse(JsonObject(matches[2]).required("seed").text()).number();
  CHECK(measure(generate(recipe("walk classic", seed))).boss_distance == 5);
  const Result none = warren(folder, "search walk --seeds 1..50 --where rooms=14 --where loops>9 --json");
  CHECK(none.status == 1);
  CHECK(JsonTree(none.out).root().dump() == R"({"matches": [], "searched": 50})");
  CHECK_THAT(none.err, has_text("rarest condition is loops>=10"));
}

TEST_CASE("deck odds and deck design give tables and JSON") {
  const Scratch folder;
  CHECK(JsonTree(warren(folder, "deck odds --cards 4,1,1,0 --json").out).root().dump() ==
        R"({"always_closes": true, "p_open": 0, "mean": 4.9, "pmf": [0, 0, 0, 0.2, 0.2, 0.1, 0.5]})");
  CHECK_THAT(warren(folder, "deck odds --cards 9,40,5,1 --start-doors 4").out,
             has_text("open 58.2%") && has_text("2 dead ends more") && has_text("####"));
  CHECK_THAT(warren(folder, "deck odds --cards 0,10,4,2 --cards 11,0,0,0").out, has_text("range  27 to 27"));
  const std::string design = "deck design --size 20 --target 12 --tolerance 1 --piles 2 --min-branching 2";
  CHECK_THAT(warren(folder, design + " --json").out,
             has_text(R"({"piles": [[)") && has_text(R"("p_within": 1,)"));
  CHECK_THAT(warren(folder, design + " --on-table").out,
             has_text("11 to 13") && has_text("warren generate deck --set cards="));
}

TEST_CASE("Bad input gets one message that names the cause, exits 2, and touches no file") {
  const Scratch folder;
  write_file(folder / "old.json", "{\n\"a\": }");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"generate diger -o old.json", R"(Did you mean "digger"?)"},
      {"generate digger --set romos=3 -o old.json", R"(Did you mean "rooms"?)"},
      {"generate digger --set rooms -o old.json", "KEY=VALUE"},
      {"generate walk --set rooms=2001 -o old.json", "from 1 to 2000"},
      {"generate digger --set width=6 -o old.json", "larger than the map"},
      {"generate digger --set width=6 --seeds 1..9 -o many", "larger than the map"},
      {"generate walk --preset clasic", R"("classic")"},
      {"generate walk --seeds 9..1 -o many", "backward"},
      {"generate walk --seeds 1..9", "-o DIR"},
      {"generate walk --seed 1 --seeds 1..9", "--seed"},
      {"generate walk --step -1", "--step"},
      {"generate walk -o no/such.json", "no/such.json"},
      {"generate", "RECIPE"},
      {"generate old.json", "old.json: line 2"},
      {"genrate walk", R"(Did you mean "generate"?)"},
      {"check none.json", "none.json: No such file"},
      {"check old.json --jsno", "--jsno"},
      {"deck odds --cards -1,2,3,4", "negative"},
      {"deck odds --cards 0,0,0,0", "empty"},
      {"deck odds --cards 3,0,0,0 --start-doors 5", "from 1 to 4"},
      {"deck design --size 10 --target 25", "out of reach"},
      {"deck design --size ten --target 5", "--size"},
      {"search walk --seeds 1..9 --where lops>1", R"(Did you mean "loops"?)"},
      {"search walk --seeds 1..9 --where loops", "as in loops>=2"},
      {"survey walk --seeds 1..9 --threads 0", "--threads"},
      {"survey digger --seeds 1..9 --set width=6 --csv", "larger than the map"},
      {"describe wlak", R"("walk")"},
      {"old.json", "old.json: line 2"},
      {"", "no display"},
      {"", "warren generate"},
  };
  for (const auto& [arguments, cause] : cases) {
    INFO(arguments);
    const Result result = warren(folder, arguments);
    CHECK(result.status == 2);
    CHECK(result.out == "");
    CHECK(std::ranges::count(result.err, '\n') == 1);
    CHECK_THAT(result.err, has_text(cause));
  }
  CHECK(folder.listing() == "old.json");
  CHECK(read_file(folder / "old.json") == "{\n\"a\": }");
}

TEST_CASE("A save that is killed half way leaves the old file whole") {
  const Scratch folder;
  const Words command{WARREN_PROGRAM, "generate", "digger",    "--preset", "classic", "--set",
                      "rooms=20000",  "--set",    "width=900", "-o",       "a.json"};
  int caught = 0;
  for (int tries = 0; tries < 100 && caught < 3; ++tries) {
    write_file(folder / "a.json", "old");
    Process saving(command, folder.path());
    const Path aside = folder / (".warren-" + std::to_string(saving.id()) + "-0.tmp");
    while (!std::filesystem::exists(aside) && saving.running()) {
    }
    saving.signal(SIGKILL);
    saving.wait();
    if (std::filesystem::exists(aside)) {
      ++caught;
      CHECK(read_file(folder / "a.json") == "old");
    } else {
      CHECK_NOTHROW(load_layout(folder / "a.json"));
    }
  }
  CHECK(caught == 3);
}

TEST_CASE("What Warren writes follows the JSON Schema, and a broken file does not") {
  const Scratch folder;
  // Debian's, ahead of any that a manager of Python versions has put on the path.
  Words command{std::filesystem::exists("/usr/bin/jsonschema") ? "/usr/bin/jsonschema" : "jsonschema",
                WARREN_SOURCE "/docs/layout.schema.json"};
  const auto add = [&](const Layout& layout) {
    command.insert(command.end(), {"-i", std::to_string(command.size()) + ".json"});
    save_layout(layout, folder / command.back());
  };
  for (const std::string& words : every_preset()) add(generate(recipe(words)));
  Layout edited = paint_no_build(generate(recipe("digger keep")), {0, 0, 3, 3}, true).layout;
  edited = set_details(edited, {{1}, {edited.doors[0].id}, {1}}, {"Name", "Note", {{"hp", "3"}}}).layout;
  const Rect part = inflated(bounds(room_with_role(edited, role::boss)->rects), 20);
  edited = reroll_part(edited, rooms_within(edited, part), part, 2);
  edited.frozen = true;
  add(edited);
  command.insert(command.end(), {"-i", "floors.json"});
  save_project(mixed_project(), folder / command.back());
  const Result valid = Process(command, folder.path()).wait();
  INFO(valid.err);
  CHECK(valid.status == 0);
  write_file(folder / command.back(),
             R"({"format": "warren-layout", "version": 1, "rooms": [{"id": 1, "rects": [{"x": 0}]}]})");
  CHECK_THAT(Process(command, folder.path()).wait().err, has_text("'y' is a required property"));
}

TEST_CASE("Generating from a file keeps the level's own fields") {
  const Scratch folder;
  Layout level = generate(recipe("walk"));
  level.name = "Crypt";
  level.note = "Damp";
  level.favourites = {Seed(7)};
  level.unknown = level.lattice->unknown = level.recipe->unknown = level.recipe->keep.unknown = {{"by", "1"}};
  save_layout(level, folder / "a.json");
  CHECK(warren(folder, "generate a.json").out == format_layout(level));
  CHECK(warren(folder, "generate a.json --keep a.json").out == format_layout(level));
}

TEST_CASE("A misspelt field of a library is pointed out") {
  const Scratch folder;
  write_file(folder / "rooms.json",
             R"({"format": "warren-library", "version": 1, "templates": [{"name": "Cell",
    "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "spots": [{"x": 1, "y": -1}], "Mirrors": false}]})");
  CHECK_THAT(warren(folder, "generate digger --library rooms.json").err, has_text("templates[0].Mirrors"));
}

}  // namespace warren::test
