#include "core/formats/rooms/tiled_rooms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/floors/refresh.hpp"
#include "core/formats/csv/stock_csv.hpp"
#include "core/formats/rooms/room_map.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/story.hpp"
#include "core/templates/templates.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Path example_rooms() {
  return WARREN_SOURCE "/examples/rooms";
}

/// In the examples' tileset, `#` is rock with a collision shape, `w` is brick without one, and `.` is earth.
std::string drawn_layer(const std::string& name, const Words& rows, const std::string& attributes = "") {
  Words cells;
  for (const char c : joined(rows, ""))
    cells.emplace_back(c == '#' ? "4" : c == 'w' ? "12" : c == '.' ? "1" : "0");
  return fmt::format(R"(<layer name="{}" width="{}" height="{}" {}><data encoding="csv">{}</data></layer>)",
                     name, rows[0].size(), rows.size(), attributes, joined(cells));
}

std::string drawn_room(const std::string& content) {
  return fmt::format(
      R"(<map width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="{}"/>{}</map>)",
      path_text(example_rooms() / "tiles.tsx"), content);
}

FoundRoom found_in(const std::string& content, const RoomReading& reading = {}) {
  return parse_room(drawn_room(content), "room.tmx", reading);
}

/// Floor as `.`, door spots as `D` and all else as `#`, over the painting's box.
Words plan_found(const FoundRoom& found) {
  if (!found.room) return {found.refusal};
  const Rect box = found.room->painting->box;
  Words rows(box.h);
  for_each_tile(box, [&](Point at) {
    rows[at.y - box.y] += contains(found.room->rects, at) ? '.' : has_item(found.room->spots, at) ? 'D' : '#';
  });
  return rows;
}

Words closed_bricks() {
  return {"wwwwww", "w....w", "w....w", "w....w", "wwwwww"};
}

std::string closed_hall() {
  return drawn_layer("Walls", {"wwwwww", "w    w", "w    w", "w    w", "wwwwww"});
}

}  // namespace

TEST_CASE("Gaps in thick rock become door spots at the map's edge, and a pocket counts as rock") {
  const FoundRoom found =
      found_in(drawn_layer("Any name", {"###...###", "###...###", "##.....##", ".......##", "##.....##",
                                        "#####.###", "#..##.###", "#####.###"}));
  CHECK(plan_found(found) == Words{"###DDD###", "###...###", "##.....##", "D......##", "##.....##",
                                   "#####.###", "#####.###", "#####D###"});
  CHECK(found.notes.size() == 1);
  CHECK_FALSE(found.room->turns);
  CHECK_FALSE(found.room->mirrors);
}

TEST_CASE("A sketch under the art and a hidden layer do not make walls") {
  const Words sketch{"#######", "#..#..#", "#..#...", "#######"};
  const FoundRoom found = found_in(drawn_layer("First", sketch) +
                                   drawn_layer("Art", {"#######", "#.....#", "#......", "#######"}) +
                                   "<group visible=\"0\">" + drawn_layer("Old", sketch) + "</group>");
  CHECK(plan_found(found) == Words{"#######", "#.....#", "#.....D", "#######"});
  CHECK(names_of(found.room->painting->layers) == Words{"First", "Art"});
}

TEST_CASE("Ground outside the walls is not floor, whatever the layers are called") {
  const FoundRoom found = found_in(
      drawn_layer("Layer 1", Words(6, "........")) +
      drawn_layer("Layer 2", {"        ", " ww www ", " w    w ", " w    w ", " wwwwww ", "        "}));
  CHECK(plan_found(found) == Words{"########", "###D####", "##....##", "##....##", "########", "########"});
  CHECK(found.guessed);
}

TEST_CASE("Boulders on open ground are no walls") {
  const Words ground{"...#...#....", ".#.......#..", "......#....#", "#...........",
                     "..........#.", ".#..........", "....#...#..#", "..#...#...#."};
  CHECK_FALSE(found_in(drawn_layer("Ground", ground)).room);
}

TEST_CASE("Points, lines and rectangles on a wall become door spots with their rules") {
  const FoundRoom found = found_in(closed_hall() + R"(<objectgroup name="Objects">
    <object name="north_exit" x="40" y="20"><point/></object>
    <object type="door" x="96" y="16"><polyline points="0,0 0,32"/></object>
    <object name="Door" x="16" y="64" width="16" height="16"><properties>
      <property name="way" value="in"/><property name="type" value="sewer"/></properties></object></objectgroup>)");
  CHECK(plan_found(found) == Words{"##D###", "#....D", "#....D", "#....#", "#D####"});
  CHECK(found.room->spot_rules == std::vector<SpotRule>{{{0, 3}, SpotWay::in, "sewer"}});
  CHECK(found.room->markers.empty());
}

TEST_CASE("A way that was set in Warren outlasts a change to the map") {
  const std::string door =
      R"(<objectgroup name="Objects"><object name="exit" x="40" y="20"><point/></object></objectgroup>)";
  Template room = *found_in(closed_hall() + door).room;
  REQUIRE(room.spots.size() == 1);
  room.spot_rules = {{room.spots[0], SpotWay::in, "sewer"}};
  const std::string earth = drawn_layer("Ground", Words(5, "......"));
  CHECK(parse_room(drawn_room(earth + closed_hall() + door), "room.tmx", {}, room).room->spot_rules ==
        room.spot_rules);
}

TEST_CASE("Other objects become markers, and the map's properties its settings") {
  const FoundRoom found = parse_room(
      drawn_room(
          R"(<properties><property name="weight" type="int" value="3"/>
    <property name="difficulty" value="hard"/><property name="mirrors" type="bool" value="true"/></properties>)" +
          closed_hall() +
          R"(<imagelayer name="Sky"/><objectgroup name="Enemies"><object name="Grub" x="24" y="24"><properties>
      <property name="health" type="int" value="7"/></properties><point/></object>
    <object type="table" x="48" y="32" width="32" height="16"/><object name="Far" x="400" y="0"/></objectgroup>)"),
      "Boss_2.tmx", {.doors = "sides"});
  const Template& room = found.room.value();
  CHECK(room.roles == Words{"boss"});
  CHECK(room.weight == 3);
  CHECK(room.mirrors);
  CHECK(room.spots.size() == 4);
  CHECK(room.room.properties == Fields{{"difficulty", "\"hard\""}});
  CHECK(room.markers == std::vector<Marker>{{0, "enemy", {0, 0}, {"Grub", "", {{"health", "7"}}}},
                                            {.kind = "table", .at = {2, 1}, .size = {2, 1}}});
  // The image layer, the object far away, and the difficulty.
  CHECK(found.notes.size() == 3);
}

TEST_CASE("The designer's choices outrank Warren's") {
  const std::string map = drawn_layer("Walls", {"ww www", "w    w", "w    w", "wwwwww"}) +
                          drawn_layer("Inner", {"www ww", "ww  ww", "ww  ww", "wwwwww"});
  CHECK(plan_found(found_in(map))[1] == "#....#");
  CHECK(plan_found(found_in(map, {.walls = "layer:Inner"})) == Words{"###D##", "##..##", "##..##", "######"});
  CHECK(found_in(map, {.left_out = {"Inner"}}).room->painting->layers.size() == 1);
  CHECK(found_in(map, {.doors = "objects"}).closed);
}

TEST_CASE("An infinite map with no painted floor is read") {
  const FoundRoom found = read_room(WARREN_SOURCE "/tests/fuzz/room/infinite.tmj");
  CHECK(plan_found(found) == Words{"#DD##", "#...#", "#...#", "#####"});
}

TEST_CASE("A bad map gets one message that names it and the cause") {
  const Scratch folder;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {"<map", "not XML"},
           {"<tileset/>", "a tileset"},
           {R"(<map orientation="isometric"/>)", "orthogonal"},
           {drawn_room(R"(<layer name="A" width="2" height="2"><data encoding="csv">1</data></layer>)"),
            "damaged"},
           {drawn_room(drawn_layer("A", {std::string(300, '#')})), "258"},
           {drawn_room(drawn_layer("A", Words(9, "........."))), "no walls"},
           {drawn_room(closed_hall()), "no way out"}}) {
    write_file(folder / "bad.tmx", text);
    const Result result = warren(folder, "generate digger --library bad.tmx");
    INFO(result.err);
    CHECK(result.status != 0);
    CHECK(std::ranges::count(result.err, '\n') == 1);
    CHECK(result.err.find("bad.tmx") != std::string::npos);
    CHECK(result.err.find(cause) != std::string::npos);
  }
}

TEST_CASE("A level that a slider has changed names its rooms and stock by relative paths too") {
  const Scratch folder;
  std::filesystem::copy(example_rooms(), folder / "rooms");
  std::filesystem::copy(example_rooms().parent_path() / "crypt-stock.csv", folder / "stock.csv");
  Recipe made = make_recipe("digger");
  made.templates = usable_rooms(read_rooms({folder / "rooms"}));
  made.furnishing.stock = {load_stock(folder / "stock.csv")};
  Layout layout = generate(made);
  layout.story = {std::make_shared<const Story>(story_of(layout))};
  save_layout(layout, folder / "level.json");
  CHECK_THAT(read_file(folder / "level.json"),
             has_text("first_recipe") && !has_text(path_text(folder.path())));
  CHECK(load_layout(folder / "level.json").story->first == layout.recipe);
}

TEST_CASE("A floor's own painted rooms are found again wherever the project is saved") {
  const Scratch folder;
  std::filesystem::copy(example_rooms(), folder / "rooms");
  REQUIRE(warren(folder, "generate digger --set rooms=6 --floors 2 -o plain.json").status == 0);
  Project project = load_project(folder / "plain.json");
  const std::vector<Template> rooms = usable_rooms(read_rooms({folder / "rooms"}));
  project.floors[1].overrides.templates = rooms;
  project = refreshed(project, {});
  std::filesystem::create_directory(folder / "elsewhere");
  for (const Path& file : {folder / "level.json", folder / "elsewhere/level.json"}) {
    save_project(project, file);
    project = load_project(file);
    CHECK(project.floors[1].overrides.templates == rooms);
    CHECK(project[1].recipe->templates == rooms);
  }
}

TEST_CASE("The stock and rooms that floors share are not taken for the designer's own words") {
  const Scratch folder;
  std::filesystem::copy(example_rooms(), folder / "rooms");
  std::filesystem::copy(example_rooms().parent_path() / "crypt-stock.csv", folder / "stock.csv");
  REQUIRE(
      warren(folder, "generate digger --floors 2 --library rooms --stock stock.csv -o level.json").status ==
      0);
  CHECK_THAT(read_file(folder / "level.json"), has_text("shares_stock") && has_text("shares_templates") &&
                                                   has_text("\"placed\"") && !has_text("\"pinned\""));
  const Project project = load_project(folder / "level.json");
  for (const Floor& floor : project.floors) CHECK(std::ranges::none_of(floor.layout->rooms, &Room::pinned));
}

TEST_CASE("A folder's rooms come in without its bad map, and their art is saved once with relative paths") {
  const Scratch folder;
  std::filesystem::copy(example_rooms(), folder / "rooms");
  write_file(folder / "rooms/unfinished.tmx", drawn_room(drawn_layer("A", closed_bricks())));
  const Result result =
      warren(folder, "generate digger --set rooms=6 --floors 3 --library rooms -o level.json");
  INFO(result.err);
  REQUIRE(result.status == 0);
  CHECK(result.err.find("unfinished.tmx") != std::string::npos);
  const std::string text = read_file(folder / "level.json");
  CHECK(text.find(path_text(folder.path())) == std::string::npos);
  CHECK(text.find("rooms/cave_den.tmx") == text.rfind("rooms/cave_den.tmx"));
  const std::vector<Template> rooms = usable_rooms(read_rooms({folder / "rooms"}));
  CHECK(rooms.size() == 12);
  CHECK(load_project(folder / "level.json")[2].recipe->templates == rooms);
  save_library(rooms, folder / "rooms/library.json");
  CHECK(load_library(folder / "rooms/library.json") == rooms);
}

TEST_CASE("Painted rooms leave no room of the default flow plain") {
  Recipe recipe = make_recipe("flow");
  recipe.templates = usable_rooms(read_rooms({example_rooms()}));
  for (int seed = 1; seed <= 20; ++seed) {
    recipe.seed = Seed(seed);
    const Layout level = generate(recipe);
    for (const Room& room : level.rooms) CHECK((room.kind != RoomKind::room || !room.made_from.empty()));
  }
}

TEST_CASE("A template that is written as a map reads back as the same template") {
  const Scratch folder;
  std::vector<Template> all = usable_rooms(read_rooms({example_rooms()}));
  // A room that is read has its floor's corner at (0,0).
  append_all(all, filtered(built_in_templates(),
                           [](const Template& each) { return corner(bounds(each.rects)) == Point{}; }));
  all.back().spot_rules = {{all.back().spots[0], SpotWay::out, "wide"}};
  for (const Template& original : all) {
    for (const char* name : {"boss.tmx", "boss.tmj"}) {
      INFO(original.name << " as " << name);
      write_room_map(original, folder / name);
      Template back = read_room(folder / name).room.value();
      if (original.painting) CHECK(back.painting->layers == original.painting->layers);
      CHECK(back.rects == normalized(original.rects));
      CHECK(back.markers == original.markers);
      back.name = original.name;
      back.rects = original.rects;
      back.painting = original.painting;
      CHECK(back == original);
    }
  }
}

TEST_CASE("Ornaments, hidden drafts and torches are no walls") {
  const Words inner{"      ", " w    ", "      ", "      ", "      "};
  const Words plain = plan_found(found_in(closed_hall(), {.doors = "sides"}));
  const std::string torch =
      R"(<objectgroup name="Wall torches"><object type="light" gid="1" x="16" y="32"/></objectgroup>)";
  for (const std::string& more : {R"(<group name="Walls">)" + drawn_layer("Decoration", inner) + "</group>",
                                  drawn_layer("Walls old", inner, R"(visible="0")"), torch})
    CHECK(plan_found(found_in(closed_hall() + more, {.doors = "sides"})) == plain);
  CHECK(found_in(closed_hall() + torch, {.doors = "sides"}).room.value().markers.size() == 1);
}

TEST_CASE("A gate's guard is no gate") {
  const FoundRoom found = found_in(
      closed_hall() + R"(<objectgroup><object name="Gate guard" type="Guard" x="40" y="24"><point/></object>
    <object name="Gate" x="56" y="72"><point/></object></objectgroup>)");
  CHECK(found.room.value().spots.size() == 1);
  CHECK(found.room.value().markers.size() == 1);
}

TEST_CASE("An ellipse is round") {
  const auto floor_beside = [](const std::string& figure) {
    Words rows(10, "w        w");
    rows.front() = rows.back() = "wwwwwwwwww";
    const std::string rock = R"(<objectgroup><object type="wall" x="48" y="48" width="64" height="64">)" +
                             figure + "</object></objectgroup>";
    return area(found_in(drawn_layer("Walls", rows) + rock, {.doors = "sides"}).room.value().rects);
  };
  CHECK(floor_beside("<ellipse/>") == floor_beside("") + 4);
}

TEST_CASE("A damaged .json map in a folder is named") {
  const Scratch folder;
  std::filesystem::create_directory(folder / "rooms");
  write_file(folder / "rooms/good.tmx",
             drawn_room(drawn_layer("Walls", {"ww www", "w    w", "     w", "w     ", "www ww"})));
  write_file(folder / "rooms/cut.json", R"({"height": 5, "infinite": false, "layers": [{"data": [1, 1)");
  CHECK_THAT(warren(folder, "generate digger --library rooms -o a.json").err, has_text("cut.json"));
}

}  // namespace warren::test
