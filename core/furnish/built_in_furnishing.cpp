#include <algorithm>
#include <initializer_list>

#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"

namespace warren {
namespace {

using enum Anchor;

/// A `FurnitureRule` as a constant, with commas between its things.
struct RuleSketch {
  std::string_view things;
  Anchor anchor;
  std::string_view by;
  int least = 0;
  int most = 0;
  Range gap{1, 1};
  Point size;
  int percent = 100;
  bool mirrored = true;
};

struct PurposeSketch {
  std::string_view name;
  std::string_view roles = plain_rooms;
  Ways ways = Ways::any;
  Ground ground = Ground::built;
  Range area;
  int most = 0;
};

void add_purpose(Furnishing& all, PurposeSketch sketch, std::initializer_list<RuleSketch> rules) {
  Purpose purpose{std::string(sketch.name),
                  {},
                  comma_parts(sketch.roles),
                  sketch.ways,
                  sketch.ground,
                  sketch.area,
                  sketch.most};
  for (const RuleSketch& rule : rules) {
    purpose.rules.push_back({comma_parts(rule.things),
                             rule.anchor,
                             std::string(rule.by),
                             rule.least,
                             rule.most,
                             rule.gap,
                             rule.size,
                             {rule.percent * (Chance::certain / 100)},
                             rule.mirrored});
  }
  all.purposes.push_back(std::move(purpose));
}

constexpr Range touching{0, 0};
constexpr Range spaced{1, 2};
constexpr RuleSketch some_rubble{
    .things = "rubble", .anchor = anywhere, .most = 2, .percent = 40, .mirrored = false};
constexpr RuleSketch some_bones{
    .things = "bones", .anchor = anywhere, .most = 3, .percent = 30, .mirrored = false};

// clang-format off
void add_rooms_with_roles(Furnishing& all) {
  add_purpose(all, {.name = "entrance hall", .roles = "start"}, {
      {.things = "statue, armour, brazier", .anchor = doors, .most = 2, .percent = 70},
      {.things = "pillar", .anchor = aisle, .gap = spaced, .percent = 60},
      {.things = "brazier, urn", .anchor = corners, .least = 2},
      {.things = "bench", .anchor = side_walls, .most = 4, .gap = {2, 3}, .percent = 70},
      {.things = "rug", .anchor = centre, .percent = 50}});
  add_purpose(all, {.name = "landing", .roles = "exit"}, {
      {.things = "statue, brazier", .anchor = doors, .most = 4},
      {.things = "urn, candles", .anchor = corners}});
  add_purpose(all, {.name = "throne room", .roles = "boss"}, {
      {.things = "throne", .anchor = far_wall, .least = 1},
      {.things = "brazier, statue", .anchor = beside, .by = "throne"},
      {.things = "rug", .anchor = before, .by = "throne"},
      {.things = "pillar", .anchor = aisle, .gap = spaced},
      {.things = "brazier", .anchor = corners},
      {.things = "armour, statue", .anchor = side_walls, .gap = {2, 3}},
      {.things = "armour", .anchor = doors, .most = 2, .percent = 50}});
  add_purpose(all, {.name = "arena", .roles = "boss, miniboss", .ground = Ground::any}, {
      {.things = "pillar", .anchor = ring, .least = 2},
      {.things = "brazier, cage", .anchor = corners},
      {.things = "rack, bench", .anchor = walls, .most = 8, .gap = {2, 3}},
      {.things = "pit", .anchor = centre, .size = {3, 3}, .percent = 30},
      {.things = "bones, rubble", .anchor = anywhere, .most = 4, .percent = 50, .mirrored = false}});
  add_purpose(all, {.name = "mausoleum", .roles = "boss, miniboss"}, {
      {.things = "sarcophagus", .anchor = centre, .least = 1},
      {.things = "candles", .anchor = beside, .by = "sarcophagus", .gap = touching, .percent = 70},
      {.things = "altar, statue", .anchor = far_wall},
      {.things = "pillar", .anchor = aisle, .gap = spaced},
      {.things = "statue, brazier", .anchor = corners},
      {.things = "urn", .anchor = side_walls, .gap = {2, 3}, .percent = 60}});
  add_purpose(all, {.name = "treasury", .roles = "treasure, secret"}, {
      {.things = "statue", .anchor = far_wall, .percent = 50},
      {.things = "gold", .anchor = heaps, .least = 2, .most = 8},
      {.things = "urn, brazier, armour", .anchor = corners},
      {.things = "shelves", .anchor = side_walls, .most = 2, .percent = 50}});
  add_purpose(all, {.name = "reliquary", .roles = "treasure, secret"}, {
      {.things = "altar", .anchor = far_wall, .least = 1},
      {.things = "candles", .anchor = beside, .by = "altar", .gap = touching},
      {.things = "urn", .anchor = side_walls, .most = 6, .gap = spaced},
      {.things = "gold", .anchor = heaps, .most = 4}});
  add_purpose(all, {.name = "shop", .roles = "shop", .ground = Ground::any}, {
      {.things = "counter", .anchor = centre, .size = {3, 1}},
      {.things = "shelves", .anchor = far_wall, .size = {5, 1}},
      {.things = "rack, shelves", .anchor = side_walls, .most = 2},
      {.things = "barrel, crate, sacks", .anchor = corners, .least = 1},
      {.things = "crate, barrel, sacks", .anchor = heaps, .most = 8}});
}

void add_rooms_of_the_living(Furnishing& all) {
  add_purpose(all, {.name = "library", .area = {24, 0}, .most = 2}, {
      {.things = "bookshelf", .anchor = walls, .least = 2, .gap = touching},
      {.things = "table", .anchor = centre, .size = {3, 1}, .percent = 60},
      {.things = "chair", .anchor = around, .by = "table"},
      {.things = "bookshelf", .anchor = rows},
      {.things = "lectern", .anchor = far_wall}});
  add_purpose(all, {.name = "study", .area = {0, 45}, .most = 2}, {
      {.things = "desk", .anchor = far_wall, .least = 1},
      {.things = "chair", .anchor = before, .by = "desk", .gap = touching},
      {.things = "bookshelf", .anchor = side_walls, .least = 1, .most = 4},
      {.things = "rug", .anchor = centre, .size = {3, 2}, .percent = 60},
      {.things = "candles", .anchor = corners, .most = 2, .percent = 50}});
  add_purpose(all, {.name = "barracks", .area = {24, 0}}, {
      {.things = "bed", .anchor = side_walls, .least = 4},
      {.things = "rack", .anchor = far_wall, .percent = 70},
      {.things = "table", .anchor = centre, .size = {3, 1}, .percent = 50},
      {.things = "armour, barrel", .anchor = doors, .most = 2, .percent = 40}});
  add_purpose(all, {.name = "bedroom", .ways = Ways::dead_end, .area = {0, 50}}, {
      {.things = "bed", .anchor = far_wall, .least = 1},
      {.things = "candles, urn", .anchor = beside, .by = "bed", .gap = touching},
      {.things = "shelves, desk, bookshelf", .anchor = side_walls, .most = 2},
      {.things = "rug", .anchor = centre, .size = {3, 2}}});
  add_purpose(all, {.name = "guardroom", .ways = Ways::passage, .area = {0, 56}}, {
      {.things = "table", .anchor = centre, .least = 1, .size = {1, 1}},
      {.things = "chair", .anchor = around, .by = "table", .least = 2},
      {.things = "rack", .anchor = walls, .least = 1, .most = 2},
      {.things = "barrel, brazier", .anchor = corners, .percent = 70}});
  add_purpose(all, {.name = "armoury", .area = {0, 64}, .most = 2}, {
      {.things = "armour", .anchor = far_wall},
      {.things = "armour", .anchor = beside, .by = "armour"},
      {.things = "rack", .anchor = side_walls, .least = 2},
      {.things = "rack", .anchor = centre, .percent = 60},
      {.things = "crate", .anchor = corners, .percent = 50}});
  add_purpose(all, {.name = "training hall", .area = {42, 0}, .most = 1}, {
      {.things = "dummy", .anchor = aisle, .least = 4, .most = 8, .gap = spaced},
      {.things = "rack", .anchor = far_wall, .size = {3, 1}},
      {.things = "bench", .anchor = walls, .most = 2, .percent = 60}});
  add_purpose(all, {.name = "dining hall", .area = {35, 0}, .most = 2}, {
      {.things = "table", .anchor = centre, .least = 1},
      {.things = "chair, bench", .anchor = around, .by = "table", .least = 2, .gap = {0, 1}},
      {.things = "hearth", .anchor = far_wall},
      {.things = "barrel, brazier", .anchor = corners, .percent = 70}});
  add_purpose(all, {.name = "kitchen", .area = {20, 60}, .most = 1}, {
      {.things = "hearth", .anchor = far_wall, .least = 1},
      {.things = "cauldron", .anchor = beside, .by = "hearth", .gap = touching},
      {.things = "table", .anchor = centre, .size = {3, 1}},
      {.things = "shelves", .anchor = side_walls, .most = 2},
      {.things = "sacks, barrel", .anchor = heaps, .most = 4, .mirrored = false}});
  add_purpose(all, {.name = "store", .ground = Ground::any, .area = {0, 60}}, {
      {.things = "shelves", .anchor = far_wall, .size = {3, 1}, .percent = 50},
      {.things = "crate, barrel", .anchor = corners},
      {.things = "barrel, crate, sacks", .anchor = heaps, .least = 3, .mirrored = false}});
  add_purpose(all, {.name = "wine cellar", .area = {0, 64}, .most = 1}, {
      {.things = "barrel", .anchor = side_walls, .least = 4, .gap = touching},
      {.things = "shelves", .anchor = far_wall, .size = {3, 1}},
      {.things = "table", .anchor = centre, .size = {1, 1}, .percent = 40}});
  add_purpose(all, {.name = "forge", .area = {24, 70}, .most = 1}, {
      {.things = "forge", .anchor = far_wall, .least = 1},
      {.things = "anvil", .anchor = centre, .least = 1},
      {.things = "barrel, sacks", .anchor = beside, .by = "forge", .gap = touching},
      {.things = "rack", .anchor = side_walls, .most = 4}});
  add_purpose(all, {.name = "laboratory", .area = {24, 70}, .most = 1}, {
      {.things = "cauldron", .anchor = centre, .least = 1},
      {.things = "desk", .anchor = far_wall},
      {.things = "shelves", .anchor = side_walls, .least = 2, .most = 4},
      {.things = "crystal, cage", .anchor = corners, .most = 2}});
  add_purpose(all, {.name = "prison", .ground = Ground::any, .area = {24, 0}, .most = 2}, {
      {.things = "cage", .anchor = side_walls, .least = 2, .gap = {0, 1}, .size = {2, 2}},
      {.things = "chains", .anchor = walls, .most = 4, .gap = spaced},
      {.things = "straw, bones", .anchor = anywhere, .most = 3, .percent = 60, .mirrored = false}});
  add_purpose(all, {.name = "well room", .ways = Ways::passage, .area = {25, 60}, .most = 1}, {
      {.things = "well", .anchor = centre, .least = 1},
      {.things = "barrel, urn", .anchor = corners, .least = 2},
      {.things = "bench", .anchor = walls, .most = 2, .percent = 50}});
}

void add_halls_and_holy_places(Furnishing& all) {
  add_purpose(all, {.name = "pillared hall", .ways = Ways::passage, .area = {35, 0}}, {
      {.things = "pillar", .anchor = aisle, .least = 4, .gap = spaced},
      {.things = "brazier, statue", .anchor = corners, .percent = 80},
      {.things = "fountain, statue", .anchor = centre, .percent = 30},
      some_rubble});
  add_purpose(all, {.name = "gallery", .ways = Ways::passage}, {
      {.things = "statue, armour", .anchor = side_walls, .least = 4, .gap = spaced},
      {.things = "rug", .anchor = centre, .percent = 70}});
  add_purpose(all, {.name = "fountain court", .area = {35, 0}, .most = 1}, {
      {.things = "fountain", .anchor = centre, .least = 1, .size = {3, 3}},
      {.things = "tree, statue, urn", .anchor = corners},
      {.things = "bench", .anchor = walls, .most = 4, .gap = {2, 3}}});
  add_purpose(all, {.name = "chapel", .area = {30, 0}, .most = 1}, {
      {.things = "altar", .anchor = far_wall, .least = 1},
      {.things = "candles, brazier", .anchor = beside, .by = "altar", .gap = {0, 1}},
      {.things = "bench", .anchor = rows, .least = 4},
      {.things = "statue, candles", .anchor = side_walls, .gap = {3, 3}, .percent = 60},
      {.things = "statue", .anchor = corners, .percent = 50}});
  add_purpose(all, {.name = "shrine", .ground = Ground::any, .area = {0, 42}}, {
      {.things = "statue", .anchor = far_wall, .least = 1},
      {.things = "candles", .anchor = beside, .by = "statue", .gap = {0, 1}},
      {.things = "urn, brazier", .anchor = corners, .least = 2},
      {.things = "rug", .anchor = before, .by = "statue", .percent = 50}});
  add_purpose(all, {.name = "ritual chamber", .roles = "plain, miniboss", .ground = Ground::any, .area = {35, 0}, .most = 1}, {
      {.things = "circle", .anchor = centre, .least = 1, .size = {5, 5}},
      {.things = "candles, brazier", .anchor = ring},
      {.things = "lectern, altar", .anchor = far_wall},
      {.things = "cage, statue", .anchor = corners, .most = 2, .percent = 50}});
  add_purpose(all, {.name = "cistern", .area = {35, 0}, .most = 2}, {
      {.things = "water", .anchor = centre, .least = 1, .size = {7, 5}},
      {.things = "pillar", .anchor = aisle, .least = 2, .gap = {2, 3}},
      {.things = "urn", .anchor = corners, .percent = 40}});
}

void add_rooms_of_the_dead(Furnishing& all) {
  add_purpose(all, {.name = "crypt", .area = {30, 0}}, {
      {.things = "tomb, sarcophagus", .anchor = rows, .least = 2},
      {.things = "statue, altar", .anchor = far_wall, .percent = 70},
      {.things = "urn, candles, cobweb", .anchor = corners},
      {.things = "urn, candles", .anchor = walls, .most = 4, .gap = {2, 3}, .percent = 50},
      some_rubble});
  add_purpose(all, {.name = "catacomb", .area = {20, 0}}, {
      {.things = "coffin", .anchor = side_walls, .least = 4},
      {.things = "cobweb, urn", .anchor = corners, .percent = 60},
      some_bones});
  add_purpose(all, {.name = "burial chamber", .area = {0, 50}}, {
      {.things = "sarcophagus, tomb", .anchor = centre, .least = 1},
      {.things = "candles, urn, statue", .anchor = corners, .least = 2},
      {.things = "statue", .anchor = far_wall, .percent = 40}});
  add_purpose(all, {.name = "ossuary", .ground = Ground::any, .area = {0, 56}, .most = 2}, {
      {.things = "urn", .anchor = side_walls, .least = 2, .gap = {0, 1}},
      {.things = "bones", .anchor = heaps, .least = 2}});
  add_purpose(all, {.name = "embalming room", .area = {24, 56}, .most = 1}, {
      {.things = "table", .anchor = centre, .least = 1, .size = {3, 1}},
      {.things = "shelves", .anchor = far_wall, .size = {3, 1}},
      {.things = "coffin", .anchor = corners, .least = 1, .most = 2},
      {.things = "urn", .anchor = side_walls, .most = 4, .gap = touching}});
  add_purpose(all, {.name = "ruin", .most = 2}, {
      {.things = "pillar", .anchor = aisle, .gap = spaced},
      {.things = "cobweb", .anchor = corners, .least = 2},
      {.things = "rubble", .anchor = heaps, .least = 3, .mirrored = false}});
}

void add_wild_places(Furnishing& all) {
  add_purpose(all, {.name = "mushroom grove", .ground = Ground::any}, {
      {.things = "mushroom", .anchor = anywhere, .most = 2, .size = {2, 2}, .mirrored = false},
      {.things = "mushroom", .anchor = heaps, .least = 3, .mirrored = false}});
  add_purpose(all, {.name = "crystal cave", .roles = "plain, treasure, secret", .ground = Ground::any}, {
      {.things = "crystal", .anchor = centre, .size = {2, 2}, .percent = 50},
      {.things = "crystal", .anchor = heaps, .least = 3, .mirrored = false}, some_rubble});
  add_purpose(all, {.name = "cavern", .ground = Ground::cave}, {
      {.things = "stalagmite", .anchor = anywhere, .least = 2, .mirrored = false},
      {.things = "rubble, rock", .anchor = heaps, .most = 5, .mirrored = false}});
  add_purpose(all, {.name = "grotto", .ground = Ground::any, .area = {35, 0}}, {
      {.things = "water", .anchor = centre, .least = 1, .size = {3, 3}},
      {.things = "stalagmite, mushroom", .anchor = heaps, .least = 2, .most = 6, .mirrored = false}});
  add_purpose(all, {.name = "camp", .roles = "plain, start", .ground = Ground::any, .most = 2}, {
      {.things = "campfire", .anchor = centre, .least = 1},
      {.things = "bedroll", .anchor = anywhere, .least = 2, .most = 4, .mirrored = false},
      {.things = "sacks, crate", .anchor = heaps, .most = 3, .mirrored = false}});
  add_purpose(all, {.name = "spider nest", .ground = Ground::any, .most = 2}, {
      {.things = "cobweb", .anchor = corners, .mirrored = false},
      {.things = "cobweb", .anchor = walls, .least = 2, .most = 6, .gap = {2, 3}, .mirrored = false},
      {.things = "bones", .anchor = anywhere, .most = 4, .mirrored = false}});
  add_purpose(all, {.name = "lair", .roles = "boss, miniboss", .ground = Ground::any}, {
      {.things = "straw", .anchor = centre, .size = {3, 3}},
      {.things = "stalagmite", .anchor = ring},
      {.things = "gold", .anchor = heaps, .most = 4, .mirrored = false},
      {.things = "bones", .anchor = anywhere, .least = 3, .mirrored = false}});
  add_purpose(all, {.name = "hoard", .roles = "treasure, secret", .ground = Ground::cave}, {
      {.things = "gold", .anchor = heaps, .least = 3, .mirrored = false},
      {.things = "crate, urn, bones", .anchor = anywhere, .most = 3, .mirrored = false}});
  add_purpose(all, {.name = "garden", .ground = Ground::any, .area = {30, 0}, .most = 2}, {
      {.things = "tree", .anchor = centre, .least = 1, .size = {3, 3}},
      {.things = "mushroom, tree", .anchor = corners},
      {.things = "mushroom", .anchor = anywhere, .most = 3, .mirrored = false}});
}

void add_theme(Furnishing& all, const char* name, std::initializer_list<std::pair<const char*, int>> parts) {
  Theme& theme = all.themes.emplace_back(Theme{name});
  for (const auto& [purpose, weight] : parts) theme.parts.push_back({purpose, weight});
  theme.tileset = Tileset{.look = name};
}

void add_themes(Furnishing& all) {
  add_theme(all, "keep", {
      {"entrance hall", 10}, {"landing", 10}, {"throne room", 40}, {"arena", 5}, {"treasury", 10}, {"shop", 10},
      {"library", 14}, {"study", 8}, {"barracks", 14}, {"bedroom", 14}, {"guardroom", 10}, {"armoury", 8},
      {"training hall", 10}, {"dining hall", 14}, {"kitchen", 10}, {"store", 8}, {"wine cellar", 6}, {"forge", 10},
      {"laboratory", 6}, {"prison", 8}, {"well room", 6}, {"pillared hall", 10}, {"gallery", 8},
      {"fountain court", 8}, {"chapel", 14}, {"shrine", 4}, {"cavern", 10}, {"hoard", 10}, {"", 3}});
  add_theme(all, "crypt", {
      {"entrance hall", 10}, {"landing", 10}, {"mausoleum", 30}, {"throne room", 10}, {"reliquary", 14},
      {"treasury", 8}, {"shop", 10}, {"crypt", 24}, {"catacomb", 20}, {"burial chamber", 12}, {"ossuary", 10},
      {"embalming room", 10}, {"chapel", 20}, {"shrine", 10}, {"ritual chamber", 12}, {"library", 6},
      {"cistern", 8}, {"pillared hall", 8}, {"gallery", 8}, {"prison", 4}, {"well room", 4}, {"ruin", 6},
      {"spider nest", 3}, {"cavern", 10}, {"hoard", 10}, {"", 3}});
  add_theme(all, "grove", {
      {"mushroom grove", 24}, {"crystal cave", 10}, {"cavern", 14}, {"grotto", 12}, {"camp", 10},
      {"spider nest", 10}, {"garden", 8}, {"lair", 20}, {"hoard", 20}, {"shop", 10}, {"shrine", 5}, {"store", 5},
      {"ossuary", 3}, {"ruin", 8}, {"ritual chamber", 4}, {"", 6}});
}
// clang-format on

}  // namespace

const Furnishing& built_in_furnishing() {
  static const Furnishing built_in = [] {
    Furnishing all;
    add_rooms_with_roles(all);
    add_rooms_of_the_living(all);
    add_halls_and_holy_places(all);
    add_rooms_of_the_dead(all);
    add_wild_places(all);
    add_themes(all);
    return all;
  }();
  return built_in;
}

}  // namespace warren
