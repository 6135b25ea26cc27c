#include <sstream>

#include "core/generate/catalog.hpp"
#include "core/io/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/hard_input.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/project.hpp"

namespace warren::test {
namespace {

const Path source = WARREN_SOURCE;

}  // namespace

// The files in tests/saved stand for what designers have on disk. Never rewrite them.
TEST_CASE("A file of format version 1 opens whole, and its recipe gives its layout") {
  for (const std::string name : {"digger", "walk", "floorplan", "deck", "cave"}) {
    INFO(name);
    const std::string bytes = read_file(source / "tests/saved" / ("v1-" + name + ".json"));
    const Layout layout = parse_layout(bytes);
    CHECK(Plan(generate(layout.recipe.value())) == Plan(layout));
    const std::string saved = format_layout(layout);
    std::istringstream lines(bytes);
    for (std::string line; std::getline(lines, line);) REQUIRE(saved.find(line) != std::string::npos);
  }
}

TEST_CASE("A file of format version 2 opens whole, and its recipe gives its layout") {
  const std::string bytes = read_file(source / "tests/saved/v2-flow.json");
  const Layout layout = parse_layout(bytes);
  CHECK(Plan(generate(layout.recipe.value())) == Plan(layout));
  CHECK(format_layout(layout) == bytes);
}

TEST_CASE("A project of format version 1 opens whole, and its recipes give its floors") {
  const std::string bytes = read_file(source / "tests/saved/v1-project.json");
  const Project project = parse_project(bytes);
  CHECK(format_project(project) == bytes);
  CHECK(generate_project(generate_project(project, Seed(2)), project.recipe->seed) == project);
}

TEST_CASE("Fields of one's own in a version 1 file outlast its becoming version 2, or a project") {
  Layout layout = load_layout(source / "tests/saved/v1-digger.json");
  layout.unknown = {{"floor_origin", "1"}};
  Recipe& settings = layout.recipe.value();
  settings.unknown = {{"flow", "2"}, {"floor_place", "3"}};
  settings.keep.unknown = {{"reach", "4"}};
  CHECK(parse_layout(format_layout(layout)) == layout);

  Project project = layout;
  project.floors.push_back({"2", project.floors[0].layout});
  layout.doors[0].one_way = true;
  for (const std::string& saved : {format_layout(layout), format_project(project)}) {
    const Layout opened = parse_project(saved)[0];
    CHECK(opened.unknown == Fields{{"own_floor_origin", "1"}});
    CHECK(opened.recipe.value().unknown == Fields{{"own_flow", "2"}, {"own_floor_place", "3"}});
    CHECK(opened.recipe.value().keep.unknown == Fields{{"own_reach", "4"}});
  }
}

TEST_CASE("The example layouts are sound") {
  int found = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source / "examples")) {
    if (entry.path().extension() != ".json") continue;
    const Project project = load_project(entry.path());
    for (const auto& problems : project_problems(project)) CHECK(problems.empty());
    if (project.size() == 1) CHECK(level_fault(project[0]) == "");
    ++found;
  }
  CHECK(found > 0);
}

TEST_CASE("What the fuzzer starts from, and what it has found, is handled") {
  for (const auto& [folder, use] : {std::pair("layout", &use_layout),
                                    {"import", &use_layout},
                                    {"set", &use_settings},
                                    {"where", &use_condition}}) {
    for (const auto& entry : std::filesystem::directory_iterator(source / "tests/fuzz" / folder)) {
      INFO(entry.path());
      const std::string text = read_file(entry.path());
      if (path_text(entry.path().filename()).starts_with("refused-")) {
        CHECK_THROWS_AS(use(text), Error);
      } else {
        CHECK_NOTHROW(use(text));
      }
    }
  }
}

}  // namespace warren::test
