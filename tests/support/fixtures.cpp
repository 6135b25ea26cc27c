#include "tests/support/fixtures.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <sstream>
#include <stdexcept>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/system/system.hpp"
#include "warren/check.hpp"
#include "warren/generate.hpp"

namespace warren::test {

Recipe recipe(std::string_view words, std::uint64_t seed) {
  std::istringstream in{std::string(words)};
  std::string generator;
  in >> generator;
  Recipe result = make_recipe(generator);
  for (std::string word; in >> word;) {
    const auto equals = word.find('=');
    if (equals == std::string::npos) {
      result = make_recipe(generator, word);
    } else {
      set_param(result, word.substr(0, equals), word.substr(equals + 1));
    }
  }
  result.seed = Seed(seed);
  return result;
}

Error refusal_of(const Recipe& refused) {
  try {
    generate(refused);
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("The recipe gave a layout");
}

std::vector<std::string> every_preset() {
  std::vector<std::string> all;
  for (const Generator* generator : generators()) {
    for (const Preset& preset : generator->presets) all.push_back(generator->name + " " + preset.name);
  }
  return all;
}

Layout drawn(const std::vector<std::string>& rows) {
  const auto letter = [&](Point p) {
    const bool inside = p.y >= 0 && p.y < std::ssize(rows) && p.x >= 0 && p.x < std::ssize(rows[p.y]);
    return inside ? rows[p.y][p.x] : ' ';
  };
  const auto owner = [&](Point p) {
    const char c = letter(p);
    if (c >= 'a' && c <= 'z') return 11 + c - 'a';
    return c >= '1' && c <= '9' ? c - '0' : 0;
  };
  Layout layout;
  const int width = static_cast<int>(std::ranges::max(rows, {}, &std::string::size).size());
  for_each_tile({0, 0, width, static_cast<int>(rows.size())}, [&](Point p) {
    if (const Id id = owner(p)) {
      if (index_of(layout.rooms, id) < 0) {
        put_item(layout.rooms,
                 {id, id > 10 ? RoomKind::corridor : RoomKind::room, {}, id == 1 ? "start" : ""});
      }
      Shape& floor = find_item(layout.rooms, id)->rects;
      floor = united(floor, {tile_rect(p)});
    } else if (letter(p) != ' ') {
      const Point step = owner(p + Point{1, 0}) != 0 ? Point{1, 0} : Point{0, 1};
      DoorKind kind = DoorKind::door;
      if (letter(p) == 'S') kind = DoorKind::secret;
      if (letter(p) == 'L') kind = DoorKind::locked;
      layout.doors.push_back({next_id(layout.doors), kind, p, 1, {owner(p - step), owner(p + step)}});
    }
  });
  return layout;
}

Marker key_at(Id id, Point tile, const std::string& gives) {
  return {.id = id, .kind = "key", .at = tile, .details = {gives}, .gives = gives};
}

const Marker& marker_for(const Plan& plan, const Door& lock) {
  return plan.markers.at(std::ranges::find(plan.markers, lock.needs.at(0), &Marker::gives) -
                         plan.markers.begin());
}

Edit add_marker(Layout layout, Point tile, std::string_view kind) {
  return paint_markers(std::move(layout), {tile}, kind, false);
}

std::string problem_codes(const Layout& layout) {
  std::vector<std::string> codes;
  for (const Problem& problem : find_problems(layout)) {
    if (problem.code != "no_boss") codes.push_back(problem.code);
  }
  return joined(codes, " ");
}

Scratch::Scratch() {
  for (std::random_device entropy; path_.empty() || !std::filesystem::create_directory(path_);) {
    path_ = full_path(std::filesystem::temp_directory_path() / ("warren-test-" + std::to_string(entropy())));
  }
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::listing() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_))
    names.push_back(path_text(entry.path().filename()));
  std::ranges::sort(names);
  return joined(names, " ");
}

std::vector<Id> some_rooms(const Layout& layout, std::size_t count, std::uint64_t seed) {
  std::vector<Id> ids;
  for (const Room& room : layout.rooms) {
    if (room.kind == RoomKind::room) ids.push_back(room.id);
  }
  Random(seed).shuffle(ids);
  ids.resize(count);
  std::ranges::sort(ids);
  return ids;
}

Layout rerolled(const Layout& layout, std::uint64_t seed) {
  Recipe next = layout.recipe.value();
  next.seed = Seed(seed);
  return regenerate(layout, next);
}

Project project_of(std::string_view words, int floors, std::uint64_t seed) {
  return refreshed(with_floors(Layout{.recipe = recipe(words, seed)}, floors));
}

Project mixed_project() {
  std::vector<Layout> others;
  for (const Generator* generator : generators()) others.push_back(generate(recipe(generator->name)));
  return insert_floors(others[0], 1, {others.begin() + 1, others.end()});
}

Project vault_below() {
  Layout upper = drawn({"333S111+222"});
  upper.doors.push_back({.id = 8, .kind = DoorKind::exit, .at = {-1, 0}, .rooms = {3, 0}, .to = {8, "2"}});
  upper.doors.push_back({.id = 9,
                         .kind = DoorKind::exit,
                         .at = {11, 0},
                         .rooms = {2, 0},
                         .to = {9, "2"},
                         .flight = Flight::down});
  upper.rooms[1].role = "boss";
  Layout lower = drawn({"222 333+111"});
  lower.doors.push_back({.id = 8, .kind = DoorKind::exit, .at = {-1, 0}, .rooms = {2, 0}, .to = {8, "1"}});
  lower.doors.push_back({.id = 9,
                         .kind = DoorKind::exit,
                         .at = {11, 0},
                         .rooms = {1, 0},
                         .to = {9, "1"},
                         .flight = Flight::up});
  lower.rooms[1].details.name = "Vault";
  lower.rooms[2].role = "boss";
  Project project(upper);
  project.floors.push_back({"2", std::make_shared<const Layout>(lower), {}});
  return project;
}

Point wall_with_earth(const Layout& layout, std::string_view role) {
  const OwnerGrid tiles(layout);
  for (const Rect r : room_with_role(layout, role)->rects) {
    for (int side = 0; side < 4; ++side) {
      const Rect wall = middle_door(r, side, 1);
      if (tiles.vacant(inflated(ahead(wall, side), 1))) return corner(wall);
    }
  }
  throw std::runtime_error("That room has no free wall");
}

int seeds_to_try(int usual) {
  const char* asked = std::getenv("WARREN_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return asked != nullptr ? static_cast<int>(parse_whole(asked).value_or(usual)) : usual;
}

std::vector<const Generator*> growing_generators() {
  std::vector<const Generator*> all = generators();
  std::erase(all, &flow_generator());
  std::erase(all, &mission_generator());
  return all;
}

}  // namespace warren::test
