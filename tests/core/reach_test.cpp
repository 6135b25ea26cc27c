#include "core/floors/stairs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace warren::test {
namespace {

std::string codes_by_floor(const Project& project) {
  std::string text;
  for (const std::vector<Problem>& problems : project_problems(project)) {
    for (const Problem& problem : problems) text += problem.code + ' ';
    text += '|';
  }
  return text;
}

}  // namespace

TEST_CASE("A room that only another floor's stairs lead to can be reached") {
  CHECK(problem_codes(vault_below()[1]) == "unreachable");
  CHECK(codes_by_floor(vault_below()) == "||");
}

TEST_CASE("Stairs that cannot be reached lead nobody to another floor's room") {
  Project project = vault_below();
  change_floor(project, 0, [](Layout& upper) { upper.doors[0].kind = DoorKind::barred; });
  CHECK(codes_by_floor(project) == "unreachable |unreachable |");
}

TEST_CASE("A lower floor's start does not make the stairs down to it reachable") {
  Project project = vault_below();
  change_floor(project, 0, [](Layout& upper) { upper.doors[1].kind = DoorKind::barred; });
  CHECK(codes_by_floor(project) == "unreachable |unreachable |");
}

TEST_CASE("A key that is fetched by way of another floor opens its lock") {
  Project project = vault_below();
  change_floor(project, 1, [](Layout& lower) {
    lower.markers = {key_at(1, {1, 0}, "Gold key")};
    lower.doors[0].kind = DoorKind::locked;
    lower.doors[0].needs = {"Gold key"};
  });
  CHECK(codes_by_floor(project) == "||");
}

}  // namespace warren::test
