#include "core/edit/floors.hpp"
#include "core/floors/project.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"

namespace warren::test {

TEST_CASE("A title and an introduction outlast saves, new seeds, and floors that come and go") {
  Project project = project_of("walk", 1);
  const Project untitled = project;
  project.title = "The Bell";
  project.introduction = "It *rings*.\n\nAt night.";
  CHECK(project != untitled);
  CHECK_FALSE(is_copy_of(project, untitled));
  const Project grown = add_floors(project, 0, 1, sparing_remake({}));
  for (const Project& each :
       {project, grown, remove_floor(grown, 1, sparing_remake({})), generate_project(grown, Seed(9))}) {
    const Project read = parse_project(format_project(each));
    CHECK(read.title == project.title);
    CHECK(read.introduction == project.introduction);
    CHECK(read[0].unknown.empty());
  }
  CHECK(parse_project(format_layout(parse_layout(format_project(project)))) == project);
}

TEST_CASE("An old file's own title stays the designer's field") {
  const Project read =
      parse_project(R"({"format": "warren-layout", "version": 2, "title": "Mine", "rooms": []})");
  CHECK(read.title == "");
  CHECK(read[0].unknown == Fields{{"own_title", R"("Mine")"}});
}

}  // namespace warren::test
