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
      {"digger furnished", "2c53942785cb0512"},    {"walk furnished", "a3c54dfaa2bb0ab4"},
      {"floorplan furnished", "bd60bf60f717bd29"}, {"deck furnished", "4b10c740bebe5d20"},
      {"digger halls", "04b493c7ff59649f"},        {"flow default", "1ee5dd663923928f"},
      {"flow wings", "2b5ee7231105e90b"},          {"flow rings", "30f3bab98cbcd6fa"},
      {"flow gauntlet", "a33cc0d36dc696d2"},       {"flow furnished", "ec6003c48b44ebdf"},
      {"digger tabletop", "d7f02ea5dc4ef3f3"},     {"cave default", "e8444437938f41e3"},
      {"mission default", "f25cb4cc3d623630"},     {"mission adventure", "a890d5b3041037af"},
      {"mission roguelite", "eb2299e8e5c6f072"},   {"mission evening", "10fcc08c70fb3ac6"},
      {"mission furnished", "85fd7e4672730860"},   {"cave river", "4015a908f2682c71"},
      {"cave caverns", "2b04ac37c13690b3"},        {"cave burrows", "8eb0cbe89853f693"},
      {"digger templates", "959a84d5fc5118f3"},    {"walk templates", "7c3bda143cac1cdd"},
      {"floorplan templates", "f8d9436152037ab8"}, {"deck templates", "fb8ea208ab1745e7"},
      {"flow templates", "1d5efed2ff06241e"},      {"mission templates", "b103aead057b848f"},
      {"cave flooded", "39dc125173b659d1"},        {"cave furnished", "a85888bfdf47fec7"},
  };
  for (const std::string& words : every_preset()) {
    INFO(words);
    CHECK(fingerprint(words) == (pinned.contains(words) ? pinned.at(words) : ""));
  }
}

TEST_CASE("Projects give the pinned floors") {
  const std::map<std::string, std::string> pinned{
      {"digger", "86fd0887b9e654b4"}, {"walk", "fddc1b1bae791a8a"}, {"floorplan", "6515481a8adc1820"},
      {"deck", "b746fe1fdab7130c"},   {"flow", "4565e079bb869148"}, {"cave", "784b84437fa77fe5"},
      {"mission", "df450c629483bdf7"}};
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
