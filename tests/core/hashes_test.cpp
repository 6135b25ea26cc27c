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
      {"digger default", "c6980b9f2755beb3"},
      {"digger classic", "a5c70c646e6efd80"},
      {"digger packed", "bbdd5b4569b2ad75"},
      {"digger winding", "dcfd4ebce91ff943"},
      {"digger rooms-only", "d49e62c881335520"},
      {"digger keep", "95800239dc77269d"},
      {"walk default", "012fd881340d304f"},
      {"walk classic", "3eea501c66982b8f"},
      {"walk bridged", "ac6f98ef5c4dcb9d"},
      {"walk sprawl", "1648c3c63024ba67"},
      {"floorplan default", "84d6f4454db4d916"},
      {"floorplan classic", "e9aa33025ad4534e"},
      {"floorplan level-1", "6749e0e0e3ed7515"},
      {"floorplan level-2", "b89972bc880a0301"},
      {"floorplan level-3", "b914ec7841be5cea"},
      {"floorplan level-4", "750afc1da23a3614"},
      {"floorplan level-5", "8817f6034a07a903"},
      {"floorplan level-6", "54b9a995f98db011"},
      {"deck classic", "70f1ead20ef72c68"},
      {"deck table", "7596e20255d2cd71"},
      {"deck forward", "e0eddcf5ab43dc30"},
      {"deck default", "5a2ab5311b4d4144"},
      {"digger furnished", "aca8f5ec23392926"},
      {"walk furnished", "981c78b597cf2c5d"},
      {"floorplan furnished", "ba0bd4db367f8e93"},
      {"deck furnished", "3195f8ac6ccd0081"},
      {"digger halls", "a1909ef5f5563a4a"},
      {"flow default", "2e930c5cc48ea770"},
      {"flow wings", "0d28b9518ef41036"},
      {"flow rings", "7580f852d8cce026"},
      {"flow gauntlet", "69c20211f4c29651"},
      {"flow furnished", "8d4e4c9ce86f3a9f"},
      {"digger tabletop", "fcf93fd07fde994d"},
      {"cave default", "5a5f635b89af8102"},
      {"mission default", "95b02619f2822d8e"},
      {"mission adventure", "e949b37f2f9bafc4"},
      {"mission roguelite", "018370e213760d80"},
      {"mission evening", "c0e499e9f4631829"},
      {"mission furnished", "b2ed0f459f1d66ae"},
      {"cave river", "773fe8d310243e68"},
      {"cave caverns", "27308821019258ae"},
      {"cave burrows", "d6abe733b6731cbc"},
      {"digger templates", ""},
      {"walk templates", ""},
      {"floorplan templates", ""},
      {"deck templates", ""},
      {"flow templates", ""},
      {"mission templates", ""},
      {"cave furnished", "3c2c253ee53d742f"},
  };
  for (const std::string& words : every_preset()) {
    INFO(words);
    CHECK(fingerprint(words) == (pinned.contains(words) ? pinned.at(words) : ""));
  }
}

TEST_CASE("Projects give the pinned floors") {
  const std::map<std::string, std::string> pinned{
      {"digger", "122646e749ea1405"}, {"walk", "dd99b35625d7ad73"}, {"floorplan", "9e9d636e1da70a68"},
      {"deck", "48311cb3dab35dbc"},   {"flow", "559a037e5521d967"}, {"cave", "5a035b6772ec084f"},
      {"mission", "9c3e57c7d0eebcc6"}};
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
      {"digger locks=2 cave_room_chance=0.4", "54fdabd224416cb4"},
      {"walk locks=2 passage_width=2", "6306c051b49eea15"},
      {"floorplan locks=1 gap_x=3", "c1250ffd0972711e"},
      {"deck locks=1 passage_width=2", "b551e9a7125d99e8"},
      {"flow passage_width=2 round_room_chance=0.5", "5359375ad6ff9be2"},
      {"cave locks=1", "cc2be5bf197b16da"}};
  for (const auto& [words, hash] : pinned) {
    INFO(words);
    CHECK(fingerprint(words) == hash);
  }
}

TEST_CASE("Recipes with a patch or a no-build area give the pinned layouts") {
  const std::map<std::string, std::string> pinned{{"digger", "c1c77e5c0b83c198"},
                                                  {"walk", "e811442978228f3e"},
                                                  {"floorplan", "c1ffcd2e411f4c61"},
                                                  {"deck", "98f9cbe0aa999e37"},
                                                  {"cave", "de34dac62ea4d2b6"}};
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
  CHECK(fmt::format("{:016x}", fnv1a(text)) == "0da6fad096ea1091");
}

}  // namespace warren::test
