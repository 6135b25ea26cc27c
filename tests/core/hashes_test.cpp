#include <fmt/format.h>

#include <map>

#include "core/edit/reroll.hpp"
#include "core/model/hash.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Of twenty seeds, each also rerolled around two pins. The recipe is left out, since it gains parameters.
std::string fingerprint(const std::string& words) {
  std::string text;
  for (int seed = 1; seed <= 20; ++seed) {
    const Layout layout = generate(recipe(words, seed));
    const Layout pinned = set_pinned(layout, {layout.rooms[1].id, layout.rooms.back().id}, true).layout;
    text +=
        format_layout({Plan(layout)}) + format_layout({Plan(regenerate(pinned, recipe(words, seed + 100)))});
  }
  return fmt::format("{:016x}", fnv1a(text));
}

}  // namespace

// A change that fails this changes what saved recipes give. Put it behind a new parameter instead.
TEST_CASE("Every preset gives the layouts that it always has") {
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
  };
  for (const std::string& words : every_preset()) {
    INFO(words);
    CHECK(fingerprint(words) == (pinned.contains(words) ? pinned.at(words) : ""));
  }
}

}  // namespace warren::test
