#include <map>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/edit/furnishing.hpp"
#include "core/edit/sample_rooms.hpp"
#include "core/floors/project.hpp"
#include "core/furnish/catalog.hpp"
#include "core/furnish/tile_mask.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/refurnish.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/format.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/painting.hpp"
#include "warren/tiles.hpp"

namespace warren::test {
namespace {

using TileSet = std::set<std::pair<int, int>>;

std::vector<Marker> furniture_in(const Plan& plan, Id room) {
  return filtered(excerpt(plan, {room}).markers,
                  [](const Marker& each) { return each.rule == purpose_rule; });
}

/// From the room's top left tile, and without rubble and water.
TileSet furniture_tiles(const Plan& plan, const Room& room) {
  TileSet tiles;
  for (const Marker& marker : furniture_in(plan, room.id)) {
    if (marker.kind == "rubble" || marker.kind == "water") continue;
    for_each_tile(shifted(marker.footprint(), corner(bounds(room.rects)) * -1),
                  [&](Point p) { tiles.emplace(p.x, p.y); });
  }
  return tiles;
}

bool is_mirrored(const TileSet& tiles, Rect box) {
  const auto by = [&](bool across) {
    return std::ranges::all_of(tiles, [&](std::pair<int, int> p) {
      return tiles.contains(across ? std::pair(box.w - 1 - p.first, p.second)
                                   : std::pair(p.first, box.h - 1 - p.second));
    });
  };
  return by(true) || by(false);
}

/// The first marker that shares a tile with more than water or a rug, or is furniture just inside a door.
/// Empty if there is none.
std::string crowding_fault(const Layout& layout) {
  TileSet taken;
  for (const Marker& marker : layout.markers) {
    if (!fixture_of(marker).flat &&
        !all_tiles(marker.footprint(), [&](Point p) { return taken.emplace(p.x, p.y).second; }))
      return marker.kind + " shares a tile";
    for (const Door& door : marker.rule == purpose_rule ? layout.doors : std::vector<Door>()) {
      if (!passable(door.kind)) continue;
      const Point out = directions[side_of(layout, door)];
      for (const Point step : {out, out * -1}) {
        if (overlap(marker.footprint(), shifted(door_tiles(layout, door), step)))
          return marker.kind + " is at a door";
      }
    }
  }
  return "";
}

/// Room 1 is so large, with a door in the middle of its south wall.
Layout hall_of(int width, int height) {
  std::vector<std::string> rows(height, std::string(width, '1'));
  rows.push_back(std::string(width / 2, ' ') + '+');
  rows.push_back(std::string(width / 2, ' ') + '2');
  return drawn(rows);
}

/// One room that is furnished by one rule, as a picture with the first letter of each thing.
std::vector<std::string> laid_by(const std::vector<FurnitureRule>& rules, int width, int height) {
  Layout layout = hall_of(width, height);
  layout.furnishing.purposes = {{"trial", rules}};
  std::vector<std::string> rows(height, std::string(width, '.'));
  for (const Marker& marker : furnish_as(layout, {1}, "trial").layout.markers)
    for_each_tile(marker.footprint(), [&](Point p) { rows[p.y][p.x] = marker.kind[0]; });
  return rows;
}

Purpose bathhouse() {
  return {
      "Bathhouse",
      {{.things = {"water"}, .least = 1, .size = {3, 3}},
       {.things = {"bench", "urn"}, .anchor = Anchor::walls, .most = 4, .gap = {1, 2}, .chance = {500'000}},
       {.things = {"towel"}, .anchor = Anchor::beside, .by = "bench", .mirrored = false}},
      {"plain", "shop"},
      Ways::any,
      Ground::built,
      {20, 90},
      5};
}

Recipe with_spa(std::string_view words) {
  Recipe made = recipe(words);
  made.furnishing = {{bathhouse()},
                     {{"spa", {{"bathhouse", 50}, {"store", 1}, {"", 1}}, Tileset{.look = "grove"}}}};
  set_param(made, "theme", "spa");
  return made;
}

/// A flow whose rooms are made from one template, which has an enemy.
Layout level_of_dens(bool painted) {
  Template den{"Den", {{0, 0, 7, 7}}, {{3, -1}, {7, 3}, {3, 7}, {-1, 3}}, {{1, "enemy", {2, 2}}}};
  Painting art;
  art.box = den.rects[0];
  if (painted) art.layers.emplace_back().cells.assign(49, 0);
  den.painting = {std::make_shared<const Painting>(art)};
  Recipe made = recipe("flow furnished");
  made.templates = {den};
  return generate(made);
}

}  // namespace

TEST_CASE("A mask finds the tiles that are joined, also round bends and in its last column") {
  TileMask snake({60, 5});
  for (const Rect r :
       {Rect{0, 0, 60, 1}, {59, 1, 1, 1}, {0, 2, 60, 1}, {0, 3, 1, 1}, {0, 4, 9, 1}, {11, 4, 3, 1}})
    snake.add(r);
  CHECK(snake.joined_to({3, 4}).count() == snake.count() - 3);
  CHECK(snake.joined_to({12, 4}).count() == 3);
  CHECK(snake.paired(59).count() == 120);
  CHECK(snake.squares(2).count() == 0);
  CHECK(snake.largest_rect(false) == Rect{0, 0, 60, 1});
}

TEST_CASE("Each anchor lays its things as the manual says") {
  using Rows = std::vector<std::string>;
  using enum Anchor;
  CHECK(laid_by({{{"altar"}, far_wall}, {{"urn"}, beside, "altar"}, {{"bench"}, rows}}, 9, 7) ==
        Rows{".u.aaa.u.", ".........", ".bbb.bbb.", ".........", ".bbb.bbb.", ".........", "........."});
  CHECK(laid_by({{{"table"}, centre}, {{"chair"}, around, "table"}, {{"urn"}, corners}}, 9, 5) ==
        Rows{"u.......u", "..c.c.c..", "..ttttt..", "..c.c.c..", "u.......u"});
  CHECK(laid_by({{{"pillar"}, aisle}, {{"statue"}, doors}}, 7, 7) ==
        Rows{".......", ".p...p.", ".......", ".p...p.", ".......", ".p...p.", "..s.s.."});
  CHECK(laid_by({{{"bed"}, side_walls}}, 7, 7) ==
        Rows{"bb...bb", ".......", "bb...bb", ".......", "bb...bb", ".......", "bb...bb"});
  CHECK(laid_by({{.things = {"shelves"}, .anchor = walls, .gap = {0, 0}}}, 7, 5) ==
        Rows{"s.sss.s", "s.....s", "s.....s", "s.....s", "s.....s"});
  CHECK(laid_by({{{"well"}, centre}, {{"pillar"}, ring}}, 6, 6) ==
        Rows{"......", ".p..p.", "..ww..", "..ww..", ".p..p.", "......"});
}

TEST_CASE("The built-in purposes are valid, name known things, and each is in a theme and fits a room") {
  const Furnishing& all = built_in_furnishing();
  CHECK_NOTHROW(require_valid(all));
  CHECK(all.themes.size() >= 3);
  CHECK(all.purposes.size() >= 20);
  for (const Purpose& purpose : all.purposes) {
    INFO(purpose.name);
    for (const FurnitureRule& rule : purpose.rules) {
      for (const std::string& thing : rule.things) CHECK(marker_facts(thing).name == thing);
    }
    CHECK(std::ranges::any_of(all.themes, [&](const Theme& theme) {
      return has_item(theme.parts, purpose.name, &ThemePart::purpose);
    }));
    const std::vector<SampleRoom> samples = sample_rooms(purpose, 1, 1);
    CHECK(has_item(samples, "", &SampleRoom::snag));
    for (const SampleRoom& sample : samples)
      CHECK(geometry_fault(sample.layout) + crowding_fault(sample.layout) == "");
  }
}

TEST_CASE("Furniture blocks no door, key or chest, at any width") {
  for (const Generator* generator : generators()) {
    for (int seed = 1; seed <= seeds_to_try(12); ++seed) {
      const std::string words = generator->name + " furnished passage_width=" + std::to_string(1 + seed % 3);
      INFO(words << " seed " << seed);
      const Layout layout = generate(recipe(words, seed));
      REQUIRE(level_fault(layout) + crowding_fault(layout) == "");
      REQUIRE_THAT(problem_codes(layout), !has_text("blocked") && !has_text("narrow"));
    }
  }
}

TEST_CASE("Most rooms are furnished, most of those in mirror image, and few alike") {
  for (const char* words : {"digger furnished", "digger tabletop", "flow furnished", "mission furnished"}) {
    double rooms = 0;
    double furnished = 0;
    double mirrored = 0;
    std::set<TileSet> patterns;
    for (int seed = 1; seed <= 30; ++seed) {
      const Layout layout = generate(recipe(words, seed));
      for (const Room& room : layout.rooms) {
        rooms += room.kind == RoomKind::room ? 1 : 0;
        const TileSet tiles = furniture_tiles(layout, room);
        if (tiles.size() < 2) continue;
        ++furnished;
        mirrored += is_mirrored(tiles, bounds(room.rects)) ? 1 : 0;
        patterns.insert(tiles);
      }
    }
    INFO(words);
    CHECK(furnished / rooms > 0.8);
    CHECK(mirrored / furnished > 0.65);
    CHECK(static_cast<double>(patterns.size()) / furnished > 0.55);
  }
}

TEST_CASE("Purposes follow roles and doors, and neighbours differ") {
  for (int seed = 1; seed <= 40; ++seed) {
    const Layout layout = generate(recipe("digger furnished", seed));
    const RoomGraph graph(layout);
    INFO(seed);
    CHECK(has_item(std::array{"throne room", "arena"}, room_with_role(layout, "boss")->purpose));
    CHECK(std::ranges::count(layout.rooms, "chapel", &Room::purpose) <= 1);
    for (int node = 0; node < graph.size(); ++node) {
      const Room& room = layout.rooms[node];
      if (room.purpose == "bedroom") CHECK(graph.dead_end(node));
      // The rooms at the doors of a corridor are neighbours too.
      std::multiset<std::string> near{room.purpose};
      for (const RoomGraph::Link link : graph.links(node)) near.insert(layout.rooms[link.node].purpose);
      for (const std::string& name : near) {
        if (!name.empty() && (name == room.purpose || !graph.is_room(node))) CHECK(near.count(name) == 1);
      }
    }
  }
}

TEST_CASE("Keys and rewards lie on a room's axis, toward its far wall") {
  const Interior room{{{0, 0, 7, 9}}, {}, {{{3, 8, 1, 1}, 2}}};
  CHECK(key_tile(room) == Point{3, 1});
  CHECK(key_tile({room.floor, {}, {{{0, 4, 1, 1}, 3}}}) == Point{5, 4});
  int on_axis = 0;
  int all = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    const Layout layout = generate(recipe("digger furnished locks=2", seed));
    for (const Marker& marker : filtered(layout.markers, is_goal)) {
      const Point off = marker.at - middle(bounds(room_at(layout, marker.at)->rects));
      on_axis += off.x == 0 || off.y == 0 ? 1 : 0;
      ++all;
    }
  }
  CHECK(on_axis > all * 2 / 3);
}

TEST_CASE("A change of theme moves no room, door or key, and gives what a generation would") {
  for (const Generator* generator : generators()) {
    INFO(generator->name);
    const Layout bare = generate(recipe(generator->name + " furnished theme=none", 3));
    const Layout furnished = after_setting(bare, "theme=Crypt");
    CHECK(furnished == generate(recipe(generator->name + " furnished theme=crypt", 3)));
    CHECK(std::ranges::equal(bare.rooms, furnished.rooms, {}, &Room::rects, &Room::rects));
    CHECK(bare.doors == furnished.doors);
    CHECK(after_setting(furnished, "theme=none") == bare);
  }
  CHECK_THAT(refusal_of(recipe("digger theme=crypts")).what(),
             has_text("no such theme") && has_text("crypt"));
}

TEST_CASE("A nudge builds through furniture, and leaves that of untouched rooms as it was") {
  for (int seed = 1; seed <= 10; ++seed) {
    INFO(seed);
    const Layout before = generate(recipe("digger furnished", seed));
    const Layout after = after_setting(before, "rooms=19 loops=4 locks=1");
    REQUIRE(level_fault(after) + crowding_fault(after) == "");
    int alike = 0;
    for (const Room& room : before.rooms) {
      CHECK(find_item(after.rooms, room.id)->purpose == room.purpose);
      alike += room.kind == RoomKind::room && furniture_in(before, room.id) == furniture_in(after, room.id)
                   ? 1
                   : 0;
    }
    CHECK(alike >= 9);
    CHECK(std::ranges::count_if(after.rooms, [](const Room& room) { return room.kind == RoomKind::room; }) ==
          19);
  }
}

TEST_CASE("A drawn room is furnished as a purpose, and again when resized, around what was placed by hand") {
  const Layout chapel = add_marker(furnish_as(hall_of(7, 9), {1}, "Chapel").layout, {3, 5}, "idol").layout;
  REQUIRE(chapel.rooms[0].purpose == "chapel");
  const auto altar = [](const Layout& layout) {
    return layout.markers[place_with(layout.markers, "altar", &Marker::kind)];
  };
  CHECK(altar(chapel).footprint() == Rect{2, 0, 3, 1});
  CHECK(altar(chapel).facing == Facing::south);

  const Layout longer = with_furniture_following(chapel, resize_room(chapel, 1, {0, -4, 7, 13}).layout);
  CHECK(altar(longer).at == Point{2, -4});
  CHECK(longer.markers.size() > chapel.markers.size());
  CHECK(has_item(longer.markers, chapel.markers.back()));
  CHECK(level_fault(longer) + crowding_fault(longer) == "");

  const Layout moved = move_items(chapel, {{1, 2}}, {5, 5}, Turn::none).layout;
  CHECK(with_furniture_following(chapel, moved) == moved);
  CHECK(furnish_as(longer, {1}, "").layout.markers == std::vector{chapel.markers.back()});
  CHECK_THAT(furnish_as(hall_of(3, 3), {1}, "chapel").caveat, has_text("no space"));
  CHECK_THROWS_WITH(furnish_as(hall_of(61, 3), {1}, "chapel"), has_text("limit is 60"));
  CHECK_THROWS_WITH(furnish_as(chapel, {1}, "chapell"), has_text("chapel"));
}

TEST_CASE("A door that is cut by hand gets the furniture out of its way") {
  Layout layout = hall_of(7, 7);
  layout = add_room(layout, {8, 0, 3, 7}, RoomKind::room).layout;
  layout = furnish_as(layout, {1}, "library").layout;
  const Layout cut = add_door(layout, {7, 3}, DoorKind::door).layout;
  REQUIRE(crowding_fault(cut) != "");
  const Layout followed = with_furniture_following(layout, cut);
  CHECK(level_fault(followed) + crowding_fault(followed) == "");
  CHECK(has_item(followed.markers, "bookshelf", &Marker::kind));
}

TEST_CASE("A purpose that was chosen by hand outlasts another theme and another seed") {
  Layout layout = furnish_as(generate(recipe("digger furnished")), {1}, "mushroom grove").layout;
  layout = rerolled(after_setting(layout, "theme=crypt contents_seed=4"), 9);
  CHECK(layout.rooms[0].purpose == "mushroom grove");
  CHECK(has_item(furniture_in(layout, 1), "mushroom", &Marker::kind));
  CHECK(furnish_as(layout, {1}, std::nullopt).layout.rooms[0].purpose != "mushroom grove");
}

TEST_CASE("A designer's purposes and themes furnish, and are saved with a level and in a library") {
  const Layout layout = generate(with_spa("digger"));
  CHECK(has_item(layout.rooms, "Bathhouse", &Room::purpose));
  CHECK(tileset_of(layout).look == "grove");
  CHECK(parse_layout(format_layout(layout)) == layout);
  Fields unknown;
  put_furnishing_in(unknown, layout.recipe->furnishing);
  Fields read;
  parse_library(format_library({}, unknown), &read);
  CHECK(furnishing_in(read) == layout.recipe->furnishing);
}

TEST_CASE("A faulty purpose or theme is refused with its cause") {
  const auto library = [](const std::string& rule, const std::string& part = "a") {
    Fields unknown;
    parse_library(
        R"({"format": "warren-library", "version": 3, "furnishing": {"purposes": [{"name": "a", "rules": [{)" +
            rule + R"(}]}], "themes": [{"name": "t", "purposes": {")" + part + R"(": 3}}]}})",
        &unknown);
    return furnishing_in(unknown);
  };
  const std::string urn = R"("things": "Urn; barrel", "place": "Walls")";
  CHECK(library(urn).purposes[0].rules[0].things == std::vector<std::string>{"urn", "barrel"});
  CHECK_THROWS_WITH(library(urn, "libary"), has_text("library"));
  CHECK_THROWS_WITH(library(urn + R"(, "least": 3, "most": 2)"), has_text("Row 1") && has_text("needs more"));
  CHECK_THROWS_WITH(library(urn + R"(, "gap": "3..99")"), has_text("gap"));
  CHECK_THROWS_WITH(library(R"("things": "urn", "place": "center")"), has_text("centre"));
  CHECK_THROWS_WITH(library(R"("things": "urn", "place": "beside")"), has_text("stands by"));
  CHECK_THROWS_WITH(library(R"("things": "key", "place": "centre")"), has_text("key"));
}

TEST_CASE("Floors share purposes and themes by name, through renaming and removal") {
  Project project = with_furnishing(project_of("digger furnished", 2), with_spa("digger").furnishing);
  change_floor(project, 1, [](Layout& layout) { layout = furnish_as(layout, {1}, "bathhouse").layout; });
  project.floors[0].overrides.params["theme"] = std::string("spa");
  project = with_theme_renamed(with_purpose_renamed(project, "bathhouse", "baths"), "spa", "thermae");
  CHECK(theme_of(project[0])->name == "thermae");
  CHECK(has_item(project[0].rooms, "baths", &Room::purpose));
  CHECK(project[1].rooms[0].purpose == "baths");
  CHECK(parse_project(format_project(project)) == project);
  CHECK_THROWS_WITH(with_purpose_renamed(project, "baths", "Library"), has_text("already"));

  project = with_theme_renamed(with_purpose_renamed(project, "baths", ""), "thermae", "");
  CHECK(furnishing_of(project) == Furnishing{});
  CHECK_FALSE(has_item(project[0].markers, purpose_rule, &Marker::rule));
  CHECK_FALSE(has_item(project[1].rooms, "baths", &Room::purpose));
}

TEST_CASE("A theme's own tileset is found again from wherever the level is saved") {
  const Scratch folder;
  Project project = project_of("digger furnished", 2);
  change_floor(project, 0, [&](Layout& layout) {
    layout.tileset =
        Tileset{.image = "art.png", .folder = folder.path().string(), .pieces = {{"floor", {{0}}}}};
  });
  std::filesystem::create_directory(folder / "levels");
  save_project(with_tileset_in_theme(project, 0), folder / "levels/a.json");
  const Project opened = load_project(folder / "levels/a.json");
  CHECK_FALSE(opened[0].tileset);
  CHECK(tileset_of(opened[1]).image == "../art.png");
}

TEST_CASE("No gap in the shelves and no pair of statues shows where a secret door is") {
  Layout layout = add_room(hall_of(7, 7), {8, 0, 3, 7}, RoomKind::room).layout;
  layout.furnishing.purposes = {
      {"trial",
       {{{"statue"}, Anchor::doors}, {.things = {"shelves"}, .anchor = Anchor::walls, .gap = {0, 0}}}}};
  const Layout open = furnish_as(add_door(layout, {7, 3}, DoorKind::door).layout, {1}, "trial").layout;
  const auto at_east_wall = [](const Layout& map) {
    return std::ranges::count_if(map.markers, [](const Marker& each) { return each.facing == Facing::west; });
  };
  CHECK(at_east_wall(open) == 2);
  const Layout secret = set_door_kind(open, open.doors.back().id, DoorKind::secret).layout;
  CHECK(at_east_wall(with_furniture_following(open, secret)) == 0);
}

TEST_CASE("A room whose role names a purpose gets that purpose, however many there are") {
  for (int seed = 1; seed <= 10; ++seed) {
    for (const Room& room : generate(recipe("digger furnished rules.chapel.count=3", seed)).rooms) {
      if (room.role == "chapel") CHECK(room.purpose == "chapel");
    }
  }
}

TEST_CASE("New rules for a purpose change only its rooms, on a floor whose rooms were rerolled") {
  Layout layout = generate(recipe("digger furnished"));
  layout = rescatter(layout, all_rooms(layout), 77);
  const Room& changed = *room_with_role(layout, "boss");
  Purpose emptier = *find_purpose({}, changed.purpose);
  emptier.rules.resize(1);
  const Layout after = with_furnishing(layout, {{emptier}})[0];
  for (const Room& room : layout.rooms) {
    CHECK(find_item(after.rooms, room.id)->purpose == room.purpose);
    CHECK((furniture_in(after, room.id) == furniture_in(layout, room.id)) == (room.id != changed.id));
  }
}

TEST_CASE("A throne that was moved gets no twin, and a chest may stand on the rug") {
  const Layout hall = furnish_as(hall_of(9, 9), {1}, "throne room").layout;
  const auto first = [&](const char* kind) {
    return hall.markers[place_with(hall.markers, kind, &Marker::kind)];
  };
  const Layout on_rug = add_marker(hall, first("rug").at, "chest").layout;
  CHECK(with_furniture_following(hall, on_rug) == on_rug);
  const Layout moved = move_items(hall, {.markers = {first("throne").id}}, {0, 1}, Turn::none).layout;
  CHECK(std::ranges::count(refurnished(moved, {1}).markers, "throne", &Marker::kind) == 1);
}

TEST_CASE("A chapel keeps its altar when a new corridor comes through the far wall") {
  int chapels = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Layout grown = after_setting(generate(recipe("digger furnished", seed)), "rooms=40");
    for (const Room& room : grown.rooms) {
      if (room.purpose != "chapel") continue;
      ++chapels;
      INFO("seed " << seed);
      CHECK(std::ranges::any_of(grown.markers, [&](const Marker& marker) {
        return marker.kind == "altar" && contains(room.rects, marker.at);
      }));
    }
  }
  CHECK(chapels >= 5);
}

TEST_CASE("A flooded cave has its chests and enemies") {
  const auto count = [](const char* words, const char* kind) {
    return std::ranges::count(generate(recipe(words, 2)).markers, kind, &Marker::kind);
  };
  for (const char* kind : {"chest", "enemy"}) {
    REQUIRE(count("cave furnished", kind) > 0);
    CHECK(count("cave furnished flood=1", kind) == count("cave furnished", kind));
  }
}

TEST_CASE("A bed that was placed by hand stays on the floor of a room that shrinks") {
  Layout layout = hall_of(7, 5);
  layout.markers.push_back({.id = 1, .kind = "bed", .at = {5, 1}, .size = {2, 1}, .facing = Facing::west});
  CHECK(resize_room(layout, 1, {0, 0, 6, 5}).layout.markers[0].footprint() == Rect{4, 1, 2, 1});
}

TEST_CASE("One more purpose in a theme leaves most rooms as they were") {
  Theme larger = *find_theme({}, "keep");
  larger.parts.insert(larger.parts.begin(), {"catacomb"});
  int rooms = 0;
  int changed = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    const Layout before = generate(recipe("digger furnished", seed));
    const Layout after = with_furnishing(before, {.themes = {larger}})[0];
    for (const Room& room : before.rooms) {
      rooms += room.kind == RoomKind::room ? 1 : 0;
      changed += find_item(after.rooms, room.id)->purpose != room.purpose ? 1 : 0;
    }
  }
  CHECK(changed > 0);
  CHECK(changed < rooms / 5);
}

TEST_CASE("A drawn room gets no monsters with its furniture, and players see things of the designer's own") {
  Layout layout = generate(recipe("digger furnished contents.enemies.near=3"));
  layout.recipe->furnishing.purposes = {{"stable", {{{"trough"}}}}};
  layout = add_room(layout, {-30, -30, 7, 7}, RoomKind::room).layout;
  const Id room = layout.rooms.back().id;
  const std::vector<Marker> markers = excerpt(furnish_as(layout, {room}, "stable").layout, {room}).markers;
  REQUIRE(markers.size() == 1);
  CHECK(markers[0].visible == true);
}

TEST_CASE("A room that is named after a purpose gets that purpose, unless another was chosen") {
  const auto named = [](const char* name, const char* node) {
    const Purpose* purpose = purpose_named_by({}, {.details = {name}, .node = node});
    return purpose != nullptr ? purpose->name : "";
  };
  CHECK(named("The King's THRONE ROOM", "") == "throne room");
  CHECK(named("", "old_wine_cellar") == "wine cellar");
  CHECK(named("Workshop", "kitchen") == "");
  CHECK(named("Kitchen stairs", "") == "");
  for (int seed = 1; seed <= 10; ++seed) {
    Recipe made = recipe(seed % 2 == 0 ? "flow furnished" : "flow furnished theme=crypt", seed);
    made.flow.nodes[0].details.name = "Old Kitchen";
    Layout layout = generate(made);
    const int node = place_with(layout.rooms, made.flow.nodes[0].id, &Room::node);
    CHECK(layout.rooms[node].purpose == "kitchen");
    CHECK(std::ranges::count(layout.rooms, "kitchen", &Room::purpose) == 1);
    layout = furnish_as(layout, {layout.rooms[node].id}, "forge").layout;
    CHECK(rescatter(layout, all_rooms(layout), 5).rooms[node].purpose == "forge");
  }
}

TEST_CASE("A template without art is furnished around its enemies, and a painted room never is") {
  for (const bool painted : {false, true}) {
    const Layout layout = level_of_dens(painted);
    const Id den = layout.rooms[place_with(layout.rooms, "Den", &Room::made_from)].id;
    CHECK(furniture_in(layout, den).empty() == painted);
    CHECK(crowding_fault(layout) == "");
    const Edit chosen = furnish_as(layout, {den}, "store");
    CHECK(furniture_in(chosen.layout, den).empty() == painted);
    CHECK(chosen.caveat.empty() == !painted);
  }
}

TEST_CASE("An edit that takes a painted room's art says so") {
  for (const bool painted : {false, true}) {
    const Layout layout = level_of_dens(painted);
    const Room& den = layout.rooms[place_with(layout.rooms, "Den", &Room::made_from)];
    const std::string caveat = erase_floor(layout, {tile_rect(corner(bounds(den.rects)))}).caveat;
    CHECK((caveat.find("loses its art") != std::string::npos) == painted);
  }
}

TEST_CASE("A door of another kind moves nothing, and takes at most its frames") {
  for (int seed = 1; seed <= 3; ++seed) {
    const Layout layout = generate(recipe("digger furnished", seed));
    for (const Door& door : filtered(layout.doors, is_passage)) {
      for (const DoorKind kind : {DoorKind::secret, DoorKind::locked, DoorKind::open}) {
        const Layout changed = set_door_kind(layout, door.id, kind).layout;
        const Layout after = with_furniture_following(layout, changed);
        CHECK(after.markers.size() + (kind == DoorKind::secret ? 4 : 0) >= changed.markers.size());
        CHECK(std::ranges::all_of(after.markers,
                                  [&](const Marker& each) { return has_item(changed.markers, each); }));
      }
    }
  }
}

TEST_CASE("A room that is renamed after a purpose is furnished as that") {
  const Layout layout = generate(recipe("digger furnished"));
  const Layout named = set_details(layout, {{1}}, {"Old Library"}).layout;
  CHECK(with_furniture_following(layout, named).rooms[0].purpose == "library");
}

TEST_CASE("Problems names a room that has lost its art") {
  const Layout layout = level_of_dens(true);
  const Room& den = layout.rooms[place_with(layout.rooms, "Den", &Room::made_from)];
  CHECK_THAT(problem_codes(layout), !has_text("art_lost"));
  CHECK_THAT(problem_codes(erase_floor(layout, {tile_rect(corner(bounds(den.rects)))}).layout),
             has_text("art_lost"));
}

}  // namespace warren::test
