#include <fmt/format.h>

#include <map>

#include "authoring/edit/reroll.hpp"
#include "core/base/hash.hpp"
#include "core/floors/refresh.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/items.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// A hash of twenty seeds, each also rerolled around two pins. The recipe is left out, since it gains
/// parameters.
std::string fingerprint(const std::string& words) {
  std::string text;
  for (int seed = 1; seed <= 20; ++seed) {
    const Layout layout = generate(recipe(words, seed));
    Layout pinned = layout;
    pinned.rooms[1].pinned = pinned.rooms.back().pinned = true;
    // As a file means them, so that the text has no `keeps_contents`.
    const std::vector<bool> keeps = keep_contents_unless_told(pinned);
    for (std::size_t i = 0; i < keeps.size(); ++i) pinned.rooms[i].keeps_contents = keeps[i];
    Recipe around = recipe(words, seed + 100);
    around.keep = take_pins(pinned);
    text += format_layout({Plan(layout)}) + format_layout({Plan(generate(around))});
  }
  return fmt::format("{:016x}", fnv1a(text));
}

}  // namespace

// A change that fails this changes what seeds give. If designers gain by it, pin the new hashes, and say so
// in the changelog.
TEST_CASE("Every preset gives the pinned layouts, also around pins") {
  const std::map<std::string, std::string> pinned{
      {"digger default", "647994c4a3530971"},      {"digger classic", "2a41e4c229e3f9b4"},
      {"digger packed", "971434207389fa5f"},       {"digger winding", "c090878d1d8b4658"},
      {"digger rooms-only", "0cbe391c904a8206"},   {"digger keep", "240420ae19a36bac"},
      {"walk default", "6f6a0a118afa65d7"},        {"walk classic", "427d8e4a79f99b67"},
      {"walk bridged", "dae2b8f4d5b3ac36"},        {"walk sprawl", "a3fa5da564f4c520"},
      {"floorplan default", "5743006bd11a6e14"},   {"floorplan classic", "9f62c4cc068f85ae"},
      {"floorplan level-1", "18e76d6198b27aad"},   {"floorplan level-2", "b16b1fb999ce1901"},
      {"floorplan level-3", "fe53ea8abca966a7"},   {"floorplan level-4", "a1e23a720ec8102d"},
      {"floorplan level-5", "d8e9e8700968fccf"},   {"floorplan level-6", "174192fcd16f55b2"},
      {"deck classic", "9ea0ea221e1cdf64"},        {"deck table", "af1370c20ac44b9d"},
      {"deck forward", "4718d0421001a343"},        {"deck default", "45714e88cbe337b4"},
      {"digger furnished", "a664f30f96994742"},    {"walk furnished", "7d1f47fa9d3374dd"},
      {"floorplan furnished", "e494cb8ba7f58c3f"}, {"deck furnished", "9c45c3fdb03d11a3"},
      {"digger halls", "ed790fa6e83c9141"},        {"flow default", "92f47f8790acc360"},
      {"flow wings", "3007d12d353b316c"},          {"flow rings", "371df81284e2167e"},
      {"flow gauntlet", "c006cac39d092e34"},       {"flow furnished", "e5395ceb4931274d"},
      {"digger tabletop", "7def34291d431ba1"},     {"cave default", "d659855578d402d4"},
      {"cave river", "312b694d9b320496"},          {"cave caverns", "ebeb391abbf64c22"},
      {"cave burrows", "a6244b832c586ce3"},        {"cave furnished", "b42bab4df03463f7"},
  };
  for (const std::string& words : every_preset()) {
    INFO(words);
    CHECK(fingerprint(words) == (pinned.contains(words) ? pinned.at(words) : ""));
  }
}

TEST_CASE("Projects give the pinned floors") {
  const std::map<std::string, std::string> pinned{
      {"digger", "eef00636ead069d6"}, {"walk", "f656aebd427cde77"}, {"floorplan", "0735ac29b662210e"},
      {"deck", "0be49074117bbc98"},   {"flow", "11a867b3f10b7357"}, {"cave", "0"}};
  for (const auto& [generator, hash] : pinned) {
    std::string text;
    for (int seed = 1; seed <= 6; ++seed) {
      const Project project = run_of(generator + (seed % 2 == 0 ? " furnished" : ""), 3, seed);
      for (const Floor& floor : reroll_floor(project, 1, Seed(seed)).floors)
        text += format_layout({Plan(*floor.layout)});
    }
    INFO(generator);
    CHECK(fmt::format("{:016x}", fnv1a(text)) == hash);
  }
}

TEST_CASE("Locks, wide passages and shapes give the pinned layouts, also around pins") {
  const std::map<std::string, std::string> pinned{{"digger locks=2 cave_room_chance=0.4", "0"},
                                                  {"walk locks=2 passage_width=2", "0"},
                                                  {"floorplan locks=1 gap_x=3", "0"},
                                                  {"deck locks=1 passage_width=2", "0"},
                                                  {"flow passage_width=2 round_room_chance=0.5", "0"},
                                                  {"cave locks=1 passage_width=2", "0"}};
  for (const auto& [words, hash] : pinned) {
    INFO(words);
    CHECK(fingerprint(words) == hash);
  }
}

TEST_CASE("Recipes with a patch or a no-build area give the pinned layouts") {
  const std::map<std::string, std::string> pinned{{"digger", "f3a49e89e6994170"},
                                                  {"walk", "6c9e6137d9d6babf"},
                                                  {"floorplan", "9a5e7aa70637dee4"},
                                                  {"deck", "d2b39a82248c622b"},
                                                  {"cave", "0"}};
  for (const auto& [generator, hash] : pinned) {
    std::string text;
    for (int seed = 1; seed <= 10; ++seed) {
      Recipe around = recipe(generator + " locks=1", seed);
      const Layout layout = generate(around);
      const Rect floor = layout.rooms[2].rects[0];
      around.keep.no_build = {inflated(floor, 2)};
      text += format_layout({Plan(generate(around))});
      const Rect part = inflated(floor, 20);
      text += format_layout({Plan(reroll_part(layout, rooms_within(layout, part), part, seed))});
    }
    INFO(generator);
    CHECK(fmt::format("{:016x}", fnv1a(text)) == hash);
  }
}

TEST_CASE("Loops stay as they are when their corridors get ids below a pin's") {
  std::string text;
  for (int seed = 1; seed <= 10; ++seed) {
    Recipe around = recipe("digger loops=8", seed);
    around.keep.rooms = {{.id = 900, .rects = {{60, 60, 6, 5}}, .pinned = true}};
    text += format_layout({Plan(generate(around))});
  }
  CHECK(fmt::format("{:016x}", fnv1a(text)) == "85e00c4766ac7021");
}

}  // namespace warren::test
