#include <fmt/format.h>

#include <map>

#include "core/base/hash.hpp"
#include "core/edit/reroll.hpp"
#include "core/floors/refresh.hpp"
#include "core/geometry/shape.hpp"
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
    Recipe around = recipe(words, seed + 100);
    around.keep = take_pins(pinned);
    text += format_layout({Plan(layout)}) + format_layout({Plan(generate(around))});
  }
  // With no recipe, the names that a generator gave are written as those of released rooms.
  const std::string_view released = R"("pinned": false, )";
  for (auto at = text.find(released); at != std::string::npos; at = text.find(released, at))
    text.erase(at, released.size());
  return fmt::format("{:016x}", fnv1a(text));
}

}  // namespace

// A change that fails this changes what seeds give. If designers gain by it, pin the new hashes, and say so
// in the changelog.
TEST_CASE("Every preset gives the pinned layouts, also around pins") {
  const std::map<std::string, std::string> pinned{
      {"digger default", "3a9186f34daf1669"},      {"digger classic", "a5c70c646e6efd80"},
      {"digger packed", "bbdd5b4569b2ad75"},       {"digger winding", "dcfd4ebce91ff943"},
      {"digger rooms-only", "d49e62c881335520"},   {"digger keep", "a375ba585a041f91"},
      {"walk default", "012fd881340d304f"},        {"walk classic", "3eea501c66982b8f"},
      {"walk bridged", "ac6f98ef5c4dcb9d"},        {"walk sprawl", "af617b0419d24ec1"},
      {"floorplan default", "84d6f4454db4d916"},   {"floorplan classic", "e9aa33025ad4534e"},
      {"floorplan level-1", "6749e0e0e3ed7515"},   {"floorplan level-2", "b89972bc880a0301"},
      {"floorplan level-3", "b914ec7841be5cea"},   {"floorplan level-4", "750afc1da23a3614"},
      {"floorplan level-5", "8817f6034a07a903"},   {"floorplan level-6", "54b9a995f98db011"},
      {"deck classic", "70f1ead20ef72c68"},        {"deck table", "7596e20255d2cd71"},
      {"deck forward", "e0eddcf5ab43dc30"},        {"deck default", "5a2ab5311b4d4144"},
      {"digger furnished", "44b33aebe7aa4e7c"},    {"walk furnished", "1d07dcfb76c198d0"},
      {"floorplan furnished", "16f9743452d28936"}, {"deck furnished", "7afbb8d87822364c"},
      {"digger halls", "1eeeaf76e02e79ee"},        {"flow default", "1ee5dd663923928f"},
      {"flow wings", "c46cc7ad72030874"},          {"flow rings", "30f3bab98cbcd6fa"},
      {"flow gauntlet", "a33cc0d36dc696d2"},       {"flow furnished", "abcbcf61ee9a84ba"},
      {"digger tabletop", "4330866a4527284b"},     {"cave default", "e8444437938f41e3"},
      {"mission default", "9fcb7d2b187e3aa9"},     {"mission adventure", "921c36721313a35a"},
      {"mission roguelite", "3d0e8bef50fb9e18"},   {"mission evening", "aa74260ac0c3e068"},
      {"mission furnished", "cde62183bc321bee"},   {"cave river", "4015a908f2682c71"},
      {"cave caverns", "2b04ac37c13690b3"},        {"cave burrows", "8eb0cbe89853f693"},
      {"digger templates", "733ac59eaf461dcc"},    {"walk templates", "c379749531c7a66f"},
      {"floorplan templates", "27ecd9ecdc469744"}, {"deck templates", "c8d6ebfacb6ba899"},
      {"flow templates", "1478055299ca7523"},      {"mission templates", "cc9d1bb7033642ee"},
      {"cave flooded", "39dc125173b659d1"},        {"cave furnished", "83682b30f74c3410"},
  };
  for (const std::string& words : every_preset()) {
    INFO(words);
    CHECK(fingerprint(words) == (pinned.contains(words) ? pinned.at(words) : ""));
  }
}

TEST_CASE("Projects give the pinned floors") {
  const std::map<std::string, std::string> pinned{
      {"digger", "1582f659ae341075"}, {"walk", "3fa32f837643add4"}, {"floorplan", "ebc59e61148686e6"},
      {"deck", "7865db5c83b8c4f7"},   {"flow", "8256659ee11a2452"}, {"cave", "1262ada1ad6b2811"},
      {"mission", "45dbff41b9c4549a"}};
  for (const auto& [generator, hash] : pinned) {
    std::string text;
    for (int seed = 1; seed <= 6; ++seed) {
      const Project project = project_of(generator + (seed % 2 == 0 ? " furnished" : ""), 3, seed);
      for (const Floor& floor : reroll_floor(project, 1, Seed(seed)).floors)
        text += format_layout({Plan(*floor.layout)});
    }
    INFO(generator);
    CHECK(fmt::format("{:016x}", fnv1a(text)) == hash);
  }
}

TEST_CASE("Locks, wide passages and shapes give the pinned layouts, also around pins") {
  const std::map<std::string, std::string> pinned{
      {"digger locks=2 cave_room_chance=0.4", "cc3cd80c23ca6303"},
      {"walk locks=2 passage_width=2", "de4de79d5ccdffea"},
      {"floorplan locks=1 gap_x=3", "93cb9fa50a10a390"},
      {"deck locks=1 passage_width=2", "88421237d46b74a3"},
      {"flow passage_width=2 round_room_chance=0.5", "6ef1384b05e03960"},
      {"cave locks=1", "6b80269874538947"}};
  for (const auto& [words, hash] : pinned) {
    INFO(words);
    CHECK(fingerprint(words) == hash);
  }
}

TEST_CASE("Recipes with a patch or a no-build area give the pinned layouts") {
  const std::map<std::string, std::string> pinned{{"digger", "05587ce5d52f252a"},
                                                  {"walk", "b692e493e37aeaae"},
                                                  {"floorplan", "97dbfbc3bc3851a0"},
                                                  {"deck", "82ae149787bac64f"},
                                                  {"cave", "34aa553e5feb50d3"}};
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
  CHECK(fmt::format("{:016x}", fnv1a(text)) == "44bf34201547be35");
}

}  // namespace warren::test
