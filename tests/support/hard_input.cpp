#include "tests/support/hard_input.hpp"

#include <sstream>
#include <stdexcept>

#include "core/explore/survey.hpp"
#include "core/model/plan.hpp"
#include "core/playtest/journey.hpp"
#include "core/playtest/mesh.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

void require_round_trip(const Layout& layout) {
  const std::string saved = format_layout(layout);
  try {
    if (format_layout(parse_layout(saved)) != saved) throw std::logic_error("A second save differs");
  } catch (const Error& error) {
    throw std::logic_error(std::string("What was saved does not open: ") + error.what());
  }
}

}  // namespace

void use_layout(std::string_view text) {
  const Project project = parse_project(text);
  if (project.size() > 1) {
    const std::string saved = format_project(project);
    if (format_project(parse_project(saved)) != saved) throw std::logic_error("A second save differs");
    project_problems(project);
  }
  const std::shared_ptr<const Layout> layout = project.floors[0].layout;
  measure(*layout);
  find_problems(*layout);
  require_round_trip(*layout);
  // Walking a large floor takes long, and tries nothing that a small one does not.
  if (const Rect box = floor_bounds(*layout); box.w * box.h > 2000) return;
  const auto level = std::make_shared<const Level>(layout);
  const MeshBuilder builder(*layout, level->tile_grid(), {2, true});
  for (int node = 0; node < std::ssize(layout->rooms); ++node) std::ignore = builder.room(node);
  if (layout->rooms.empty()) return;
  Playthrough run(level, level->entry(layout->rooms[0].id));
  std::ignore = level->obstacle_from(run.position());
  explore(run);
}

void use_settings(std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string line;
  std::getline(lines, line);
  Layout layout;
  Recipe& recipe = layout.recipe.emplace(make_recipe(line));
  while (std::getline(lines, line)) {
    const auto equals = line.find('=');
    set_param(recipe, line.substr(0, equals), line.substr(equals + 1));
  }
  require_round_trip(layout);
}

void use_condition(std::string_view text) {
  const Condition condition = parse_condition(text);
  if (parse_condition(condition.text()) != condition)
    throw std::logic_error("A condition reads back as another");
}

}  // namespace warren::test
