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
      {"digger default", "09c6bc839fbf21e7"},      {"digger classic", "1faee5552606f9c0"},
      {"digger packed", "cc48d43499938559"},       {"digger winding", "1345bf7ed46bb3ef"},
      {"digger rooms-only", "77c4b38f465d41d8"},   {"digger keep", "7354056e092483c9"},
      {"walk default", "7ba68f11e9e5a403"},        {"walk classic", "3b9c9fa8ec8e814b"},
      {"walk bridged", "265f8e1652965175"},        {"walk sprawl", "07b44badacd970ef"},
      {"floorplan default", "fa85daf4d73c63e6"},   {"floorplan classic", "36c6af1655ed8dd6"},
      {"floorplan level-1", "fde1289b84a3c921"},   {"floorplan level-2", "d0c6002e37a2c7bd"},
      {"floorplan level-3", "b544f274bc35846a"},   {"floorplan level-4", "7eae1f1d12b027e0"},
      {"floorplan level-5", "69893b2091348b4f"},   {"floorplan level-6", "309b7daf2439096d"},
      {"deck classic", "384e018f2b97cb8c"},        {"deck table", "6361ff9c16cb5639"},
      {"deck forward", "c2855e07ae4cc1fc"},        {"deck default", "919ea5eea63f60a4"},
      {"digger furnished", "b591a50ad7c5e9c1"},    {"walk furnished", "46fcaa45a4aa3a09"},
      {"floorplan furnished", "344a93d87dff711b"}, {"deck furnished", "a96853fc29953c29"},
      {"digger halls", "47bf154ee25aac58"},        {"flow default", "7cce909b74eec2fc"},
      {"flow wings", "8687333aeb225753"},          {"flow rings", "e5094309129b9194"},
      {"flow gauntlet", "aec034a9523a552d"},       {"flow furnished", "8388ba620e0701d1"},
      {"digger tabletop", "8dc8ad4295fef115"},     {"cave default", "bb5aefddd20e4125"},
      {"cave river", "745cd085ac8211b8"},          {"cave caverns", "6bb12dd5661d883f"},
      {"cave burrows", "a36c89a9b9cb2268"},        {"cave furnished", "230ee4e891422cdb"},
  };
  for (const std::string& words : every_preset()) {
    INFO(words);
    CHECK(fingerprint(words) == (pinned.contains(words) ? pinned.at(words) : ""));
  }
}

TEST_CASE("Projects give the pinned floors") {
  const std::map<std::string, std::string> pinned{
      {"digger", "9f75c7285e19362b"}, {"walk", "f656aebd427cde77"}, {"floorplan", "0735ac29b662210e"},
      {"deck", "c999817b0c60ca94"},   {"flow", "11a867b3f10b7357"}, {"cave", "e464a54826984894"}};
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
  const std::map<std::string, std::string> pinned{
      {"digger locks=2 cave_room_chance=0.4", "aa92abd7262288fc"},
      {"walk locks=2 passage_width=2", "b2dd8f0f267b2045"},
      {"floorplan locks=1 gap_x=3", "75686051b2345812"},
      {"deck locks=1 passage_width=2", "fe2ace8acc85b1b8"},
      {"flow passage_width=2 round_room_chance=0.5", "7d209c62196a3d06"},
      {"cave locks=1", "0"}};
  for (const auto& [words, hash] : pinned) {
    INFO(words);
    CHECK(fingerprint(words) == hash);
  }
}

TEST_CASE("Recipes with a patch or a no-build area give the pinned layouts") {
  const std::map<std::string, std::string> pinned{{"digger", "2ec0b7cfd3d91e4c"},
                                                  {"walk", "6c9e6137d9d6babf"},
                                                  {"floorplan", "9a5e7aa70637dee4"},
                                                  {"deck", "18055d831e203b87"},
                                                  {"cave", "5c09a37298149b79"}};
  for (const auto& [generator, hash] : pinned) {
    std::string text;
    for (int seed = 1; seed <= 10; ++seed) {
      Recipe around =
          recipe(generator + " locks=1 rules.shop.required=off rules.treasure.required=off", seed);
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
