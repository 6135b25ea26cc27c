#include "core/generate/catalog.hpp"
#include "core/system/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/hard_input.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/project.hpp"

namespace warren::test {
namespace {

const Path source = WARREN_SOURCE;

}  // namespace

TEST_CASE("The examples are sound, and are what their recipes give") {
  int found = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source / "examples")) {
    if (entry.path().extension() != ".json") continue;
    INFO(entry.path());
    const Project project = load_project(entry.path());
    for (const auto& problems : project_problems(project)) CHECK(problems.empty());
    if (project.size() == 1) CHECK(level_fault(project[0]) == "");
    // Otherwise playback would show another map.
    for (const Floor& floor : project.floors)
      CHECK(measure(generate(floor.layout->recipe.value())) == measure(*floor.layout));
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
