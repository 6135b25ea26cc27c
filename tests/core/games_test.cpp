#include <fmt/format.h>

#include <sstream>

#include "core/analyze/metrics.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/system/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/prepared.hpp"
#include "warren/tiles.hpp"

namespace warren::test {
namespace {

const Path games_folder = Path(WARREN_SOURCE) / "tests/saved/games";

/// FNV-1a over 32-bit words. The tests of each other language do the same with what their library gives.
struct LevelHash {
  std::uint32_t value = 2166136261;

  template <class... Numbers>
  void add(Numbers... numbers) {
    ((value = (value ^ static_cast<std::uint32_t>(numbers)) * 16777619), ...);
  }
  void add_rect(Rect r) { add(r.x, r.y, r.w, r.h); }
  void add_text(std::string_view text) {
    for (const char byte : text) add(static_cast<unsigned char>(byte));
  }

  void add_level(const Layout& level, const Project& project) {
    for (const Room& room : level.rooms) {
      add(room.id, room.details.properties.size());
      add_text(fmt::format("{}{}{}{}{}{}", name_of(room.kind), room.role, room.made_from, room.node,
                           name_of(room.shape), room.details.name));
      add_text(room.purpose);
      for (const Rect r : room.rects) add_rect(r);
    }
    for (const Door& door : level.doors) {
      add(door.id, door.rooms[0], door.rooms[1], sole_key(givers_of(level), door), is_one_way(door),
          floor_index(project, door.to.floor), door.to.door);
      add_text(name_of(door.kind));
      add_rect(door_tiles(level, door));
    }
    for (const Marker& marker : level.markers) {
      add(marker.id, marker.at.x, marker.at.y, room_at(level, marker.at)->id, blocks_way(marker));
      add_text(marker.kind);
      add(marker.size.x, marker.size.y);
      add_text(facing_names[static_cast<std::size_t>(marker.facing)]);
    }
    const TileMap map = tile_map(level);
    add_rect(map.box);
    for (std::size_t i = 0; i < map.tiles.size(); ++i) add(map.tiles[i], map.rooms[i]);
    const TileLayers tiles = tile_layers(level, tileset_of(level));
    for (const TileLayer& layer : tiles.layers) {
      add(layer.shifted);
      for (const Cell cell : layer.cells) add(cell);
    }
    for (const std::uint8_t solid : tiles.solid) add(solid);
    for (const std::optional<int> metric : values_of(measure(level))) add(metric.value_or(-1));
    add(spawn_point(level).value().x, spawn_point(level).value().y);
    add_text(format_layout(project.size() > 1 ? detached(level) : level));
  }
};

std::string code_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return std::string(error.code());
  }
  return "";
}

}  // namespace

// Each line of hashes.txt is a file, a floor, a seed and a hash.
TEST_CASE("A game gets the pinned level for each saved file and seed") {
  std::istringstream lines(read_file(games_folder / "hashes.txt"));
  int checked = 0;
  int floor = 0;
  for (std::string file, seed, expected; lines >> file >> floor >> seed >> expected; ++checked) {
    const Prepared prepared(parse_project(read_file(games_folder / file)));
    LevelHash hash;
    hash.add_level(prepared.generate(Seed::parse(seed), floor), prepared.project());
    CHECK(fmt::format("{} {} {} {:08x}", file, floor, seed, hash.value) ==
          fmt::format("{} {} {} {}", file, floor, seed, expected));
  }
  CHECK(checked >= 20);
}

TEST_CASE("A prepared file gives what the editor shows: the saved level, or a reroll around its pins") {
  for (const Generator* generator : generators()) {
    INFO(generator->name);
    const Layout saved = load_layout(games_folder / (generator->name + ".json"));
    const Prepared prepared{Project(saved)};
    CHECK(prepared.generate(saved.recipe->seed) == saved);
    for (int seed = 20; seed < 25; ++seed) CHECK(prepared.generate(Seed(seed)) == rerolled(saved, seed));
  }
}

TEST_CASE("A prepared project gives its saved floors, also those that their recipes no longer give") {
  Project project = project_of("digger", 3);
  change_floor(project, 1, [](Layout& floor) { floor.rooms[2].details.name = "Unpinned"; });
  const Prepared source(project);
  for (int floor = 0; floor < 3; ++floor)
    CHECK(source.generate(project.recipe->seed, floor) == project[floor]);
  CHECK(source.with_param("rooms", "9").generate(project.recipe->seed, 1) != project[1]);
}

TEST_CASE("A prepared project gives the same floors in whatever order floors and seeds are asked for") {
  const Project project = project_of("digger locks=2 small_keys=1", 6);
  const Prepared source(project);
  // More seeds than a source remembers, each of them twice.
  for (int turn = 0; turn < 20; ++turn) {
    const Seed seed(2 + turn % 10);
    const Project whole = generate_project(project, seed);
    for (const int floor : {turn % 6, 1, 5, 0, 3}) CHECK(source.generate(seed, floor) == whole[floor]);
  }
}

TEST_CASE("A prepared recipe gives for each seed what generating it does") {
  for (const std::string& preset : every_preset()) {
    const Prepared prepared(recipe(preset));
    for (const int seed : {1, 2, 3}) CHECK(prepared.generate(Seed(seed)) == generate(recipe(preset, seed)));
  }
}

TEST_CASE("Every listed parameter can be set to its listed value, and setting one changes the level") {
  for (const Generator* generator : generators()) {
    const Prepared prepared(recipe(generator->name));
    for (const ParamInfo& param : list_params(*prepared.recipe())) {
      INFO(generator->name << ' ' << param.key << '=' << param.value);
      CHECK(*prepared.with_param(param.key, param.value).recipe() == *prepared.recipe());
    }
  }
  const Prepared one{Project(generate(recipe("walk")))};
  CHECK(measure(one.with_param("rooms", "31").generate(Seed(1))).rooms ==
        measure(generate(recipe("walk rooms=31"))).rooms);
  const Prepared ramped(load_project(games_folder / "floors.json"));
  CHECK(measure(ramped.with_param("rooms", "11").generate(Seed(3), 2)).rooms == 11);
  CHECK(code_of([&] { std::ignore = one.with_param("romos", "3"); }) == "bad_parameter");
}

TEST_CASE("A generation that is cancelled throws an Error with that code") {
  const Cancel cancel;
  const Prepared prepared(project_of("digger", 2));
  CHECK(code_of([&] { std::ignore = prepared.generate(Seed(5), 1, &cancel); }).empty());
  cancel.request();
  CHECK(code_of([&] { std::ignore = prepared.generate(Seed(5), 1, &cancel); }) == "cancelled");
}

}  // namespace warren::test
