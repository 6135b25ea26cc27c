#include "core/edit/floors.hpp"
#include "core/edit/losses.hpp"
#include "core/edit/recipe_changes.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/settings.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

constexpr Scope every_floor{0, true};
constexpr Scope second_floor{1, false};

Project nudged(const Project& project, Scope scope, const char* key, const char* value) {
  Recipe settings = *recipe_in(project, scope);
  set_param(settings, key, value);
  return with_recipe(project, scope, settings, sparing_remake());
}

Project under_generator(const Project& project, Scope scope, const char* name) {
  return with_recipe(project, scope, settings_for_generator(project, scope, make_recipe(name)),
                     sparing_remake());
}

}  // namespace

TEST_CASE("A level's only floor overrides nothing, so a floor that is added gets its settings") {
  for (const Scope scope : {every_floor, Scope{0, false}}) {
    const Project level = nudged(generate(recipe("digger")), scope, "rooms", "9");
    CHECK(level.floors[0].overrides == Overrides{});
    CHECK(parse_project(format_project(level)) == level);
    CHECK(count_rooms(add_floors(level, 1, 1)[1]) == 9);
  }
}

TEST_CASE("A floor can do without a row of the project's table, and that is saved") {
  const Project project =
      nudged(nudged(project_of("digger", 3), second_floor, "rules.shop", "none"), every_floor, "rooms", "14");
  CHECK(room_with_role(project[1], "shop") == nullptr);
  CHECK_FALSE(project[1].recipe.value().params.contains("rules.shop.count"));
  CHECK(project[2].recipe.value().params.contains("rules.shop.count"));
  CHECK(parse_project(format_project(project)) == project);
}

TEST_CASE("A floor with its own generator keeps its values, and follows a ramp where it has none") {
  Project project = nudged(under_generator(project_of("digger", 3), second_floor, "walk"), second_floor,
                           "cell_width", "12");
  CHECK(project.floors[1].overrides == Overrides{.generator = "walk", .params = {{"cell_width", 12}}});
  set_ramp(project, "rooms", "10..14");
  project = refreshed(project);
  CHECK(count_rooms(project[1]) == 12);
  CHECK(project[1].lattice.value().cell_width == 12);
  CHECK(parse_project(format_project(project)) == project);
}

TEST_CASE("A floor with its own flow stays as it is when the project changes its generator") {
  Project project = project_of("flow", 3);
  Recipe own = project[1].recipe.value();
  own.flow.nodes[1].details.note = "Damp";
  project =
      nudged(with_recipe(project, second_floor, own, sparing_remake()), every_floor, "passage_width", "2");
  const Project dug = under_generator(project, every_floor, "digger");
  CHECK(dug[0].recipe.value().generator == "digger");
  CHECK(same_settings(dug[1].recipe.value(), project[1].recipe.value()));
  CHECK(parse_project(format_project(dug)) == dug);
}

TEST_CASE("A change that moves no room keeps one floor's hand edits, and a new seed names their loss") {
  Project project = project_of("digger", 3);
  change_floor(project, 1, [](Layout& floor) { floor.rooms[2].details.name = "Unpinned"; });
  Losses losses;
  const Project stocked = nudged(project, second_floor, "contents.rats.kind", "enemy");
  CHECK(stocked[1].rooms == project[1].rooms);
  CHECK(losses.in_project(project, stocked).empty());
  CHECK(losses.in_project(stocked, generate_project(stocked, Seed(8))).starts_with("Floor 2: "));
}

TEST_CASE(
    "Floors with a parameter that is unknown stay as saved, refuse a seed, and start afresh from a preset") {
  for (const int floors : {1, 3}) {
    std::string text = format_project(project_of("digger", floors));
    for (auto at = text.find("\"locks\""); at != std::string::npos; at = text.find("\"locks\"", at + 20))
      text.insert(at, "\"lifts\": 2, ");
    const Project project = parse_project(text);
    CHECK(refreshed(project) == project);
    CHECK_THROWS_AS(generate_project(project, Seed(5)), Error);
    CHECK(can_generate(with_recipe(project, every_floor, recipe("digger"), sparing_remake())[floors - 1]));
  }
}

TEST_CASE("A file that names only a floor's generator keeps that floor's other values and its map") {
  for (const char* words : {"digger", "flow"}) {
    Project project = under_generator(project_of(words, 3), second_floor, "walk");
    if (project.recipe->params.contains("rules.treasure.count"))
      set_ramp(project, "rules.treasure.count", "1..2");
    project = nudged(refreshed(project), second_floor, "rules.treasure", "none");
    if (!project.recipe->params.contains("locks")) project = nudged(project, second_floor, "locks", "2");
    project.floors[1].overrides = {.generator = "walk"};
    CHECK(refreshed(parse_project(format_project(project)))[1] == project[1]);
  }
}

TEST_CASE("A reroll names the loss of an edit among rooms of one size, and of one made to an older map") {
  Layout old = generate(recipe("digger"));
  old.recipe.value().revision = 1;
  for (const Project opened : {generate(recipe("walk")), old}) {
    Losses losses(opened);
    CHECK(losses.in_project(opened, generate_project(opened, Seed(6))).empty());
    Project edited = opened;
    change_floor(edited, 0, [](Layout& floor) { floor.rooms[2].details.name = "Unpinned"; });
    CHECK_FALSE(losses.in_project(edited, generate_project(edited, Seed(6))).empty());
  }
}

}  // namespace warren::test
