// Exporting again into a map that has been worked on in Tiled.

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/print/pen.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"
#include "core/system/system.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

const Layout two_rooms = drawn({"111 222", "111+222", "111 222"});

/// The same with a third room to the west and north, so that the map's origin moves.
Layout grown() {
  return add_room(two_rooms, {-4, -2, 3, 3}, RoomKind::room).layout;
}

void replace_in(const Path& file, const std::string& old, const std::string& fresh) {
  std::string text = read_file(file);
  write_file(file, text.replace(text.find(old), old.size(), fresh));
}

/// Has Tiled itself change a map, by a script in which it is `map`.
void in_tiled(const Scratch& folder, const std::string& name, const std::string& script) {
  const Path extensions = folder / ".config/tiled/extensions";
  std::filesystem::create_directories(extensions);
  write_file(extensions / "edit.js", R"(
    function layer(map, name) { for (let i = 0; ; ++i) if (map.layerAt(i).name == name) return map.layerAt(i); }
    tiled.registerMapFormat("edit", {name: "edit", extension: "edit", write: function(unused, file) {
      const format = tiled.mapFormat(file.includes(".tmx") ? "tmx" : "json");
      const path = file.replace(".edit", "");
      const map = format.read(path);
      )" + script + "; return format.write(map, path); }});");
  const std::string before = read_file(folder / name);
  output_of(folder, {"tiled", "--export-map", "edit", folder / name, folder / (name + ".edit")});
  REQUIRE(read_file(folder / name) != before);
}

/// One tile of floor, on the tile of the layout that is at (0, 0) in a first export.
const std::string paint_moss = R"(
  const moss = new TileLayer("Moss"); moss.width = map.width; moss.height = map.height;
  const edit = moss.edit(); edit.setTile(1, 1, map.tilesets[0].tile(1)); edit.apply(); map.addLayer(moss);)";

/// Where a layer's first tile is in the layout, as Tiled reads the map.
Point first_tile(const Scratch& folder, const std::string& map, std::string_view layer) {
  in_tiled(folder, map, "map.layerDataFormat = TileMap.CSV; map.setProperty('read', Math.random())");
  const JsonTree tree = as_tiled_reads(folder, map);
  const auto number = [](Json json) { return json.whole(-1000, 1000); };
  const auto origin = [&](const char* name) {
    return number(field(named(field(tree.root(), "properties"), name), "value"));
  };
  const Json found = named(field(tree.root(), "layers"), layer);
  const int width = number(field(tree.root(), "width"));
  REQUIRE(number(field(found, "width")) == width);
  const std::vector<Json> gids = field(found, "data").items();
  const auto place =
      static_cast<int>(std::ranges::find_if(gids, [](Json gid) { return gid.text() != "0"; }) - gids.begin());
  return {origin("warren_x") + place % width, origin("warren_y") + place / width};
}

void export_to(const Scratch& folder, const Layout& layout, const std::string& arguments) {
  save_layout(layout, folder / "a.json");
  const Result result = warren(folder, "convert a.json " + arguments);
  REQUIRE(result.err == "");
}

std::vector<Json> objects_of(const JsonTree& tree, std::string_view layer) {
  return field(named(field(tree.root(), "layers"), layer), "objects").items();
}

std::string property_of(Json owner, std::string_view name) {
  return std::string(field(named(field(owner, "properties"), name), "value").text());
}

constexpr const char* big_tileset =
    R"(<tileset name="big" tilewidth="32" tileheight="32" tilecount="3" columns="3">
  <image source="big.png" width="96" height="32"/>
  <tile id="0"><properties><property name="hard" type="bool" value="true"/></properties>
    <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 32,0 16,31.5"/></object></objectgroup>
    <animation><frame tileid="1" duration="100"/></animation></tile>
  <wangsets><wangset name="Walls" type="edge" tile="-1"><wangcolor name="Rock" color="#ff0000" tile="-1" probability="1"/>
    <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/></wangset></wangsets></tileset>)";

void write_sheet(const Scratch& folder, const std::string& name, Point size) {
  write_file(folder / name, png_bytes(image_of(size, [](Pen&) {})));
}

}  // namespace

TEST_CASE("Objects keep their ids in a map of release 0.1, and no id is used again") {
  const Scratch folder;
  std::filesystem::copy_file(WARREN_SOURCE "/tests/saved/v1-lever.tmx", folder / "m.tmx");
  output_of(folder, {"tiled", "--export-map", "json", folder / "m.tmx", folder / "m.tmj"});
  for (const std::string map : {"m.tmx", "m.tmj"}) {
    export_to(folder, grown(), map);
    export_to(folder, two_rooms, map);
    export_to(folder, grown(), map);
    const JsonTree tree = as_tiled_reads(folder, map);
    CHECK(field(objects_of(tree, "Doorways").at(0), "id").text() == "3");
    CHECK(property_of(objects_of(tree, "Mine").at(0), "opens") == "3");
    // The first export gave 5 and 6 to the third room and the spawn point.
    CHECK(field(objects_of(tree, "Rooms").at(2), "id").text() == "7");
    save_layout(remove_items(two_rooms, {.doors = {1}}).layout, folder / "a.json");
    CHECK_THAT(warren(folder, "convert a.json " + map).err, has_text("1 reference to"));
  }
}

TEST_CASE("A compressed layer that release 0.1 left small and moved stays in place") {
  const Scratch folder;
  std::filesystem::copy_file(WARREN_SOURCE "/tests/saved/v1-lever.tmx", folder / "m.tmx");
  replace_in(folder / "m.tmx", "</map>",
             R"(<layer id="9" name="Moss" width="2" height="1" offsetx="32" offsety="16">
    <data encoding="base64" compression="zlib">eJxjYGBgYAJiAAAQAAM=</data></layer></map>)");
  export_to(folder, grown(), "m.tmx --tiles plain");
  CHECK(first_tile(folder, "m.tmx", "Moss") == Point{2, 0});
}

TEST_CASE("What was added to Warren's objects and layers in Tiled stays") {
  for (const std::string map : {"m.tmx", "m.tmj"}) {
    const Scratch folder;
    Layout layout = two_rooms;
    layout.doors[0].details.properties = {{"hp", "3"}};
    export_to(folder, layout, map);
    in_tiled(folder, map, R"(const doors = layer(map, "Doorways"); const door = doors.objectAt(0);
      const copy = new MapObject("copy"); copy.x = 16; copy.setProperties(door.properties()); doors.addObject(copy);
      door.setProperty("script", "creak"))");
    export_to(folder, grown(), map);
    const JsonTree tree = as_tiled_reads(folder, map);
    const std::vector<Json> doors = objects_of(tree, "Doorways");
    REQUIRE(doors.size() == 2);
    CHECK(property_of(doors[0], "script") == "creak");
    CHECK_THROWS(property_of(doors[0], "hp"));
    CHECK(field(doors[1], "x").text() == "80");
  }
}

TEST_CASE(
    "After a reroll a property from Tiled stays with a pin, a role or a node, and goes to no other room") {
  const std::string map = GENERATE("m.tmx", "m.tmj");
  const std::string generator = GENERATE("digger", "floorplan", "flow");
  CAPTURE(map, generator);
  const Scratch folder;
  Layout level = generate(recipe(generator));
  level.rooms[1].pinned = true;
  export_to(folder, level, map);
  in_tiled(folder, map,
           R"(for (const room of layer(map, "Rooms").objects) room.setProperty("was", room.property("id")))");

  shift(level, {3, 0});
  export_to(folder, level, map);
  const Layout next = rerolled(level, 2);
  save_layout(next, folder / "a.json");
  const std::string warning = warren(folder, "convert a.json " + map).err;
  if (generator != "flow") CHECK_THAT(warning, has_text("Those properties are gone"));

  const auto is_only_room_of_node = [&](const Room& room) {
    return std::ranges::count(level.rooms, room.node, &Room::node) == 1 &&
           std::ranges::count(next.rooms, room.node, &Room::node) == 1;
  };
  const JsonTree tree = as_tiled_reads(folder, map);
  for (const Json object : objects_of(tree, "Rooms")) {
    const Room& room = *find_item(next.rooms, std::stoi(property_of(object, "id")));
    if (room.pinned || (!room.node.empty() && is_only_room_of_node(room))) {
      CHECK(find_item(level.rooms, std::stoi(property_of(object, "was")))->node == room.node);
      CHECK((!room.pinned || property_of(object, "was") == std::to_string(room.id)));
    } else if (room.role == role::start) {
      CHECK(property_of(object, "was") == std::to_string(room_with_role(level, role::start)->id));
    } else if (room.role.empty() && room.node.empty()) {
      CHECK_THROWS(property_of(object, "was"));
    }
  }
}

TEST_CASE("A copy of one of Warren's layers is the designer's, and stays in place on the level") {
  for (const std::string map : {"m.tmx", "m.tmj"}) {
    const Scratch folder;
    export_to(folder, two_rooms, map);
    in_tiled(folder, map,
             paint_moss + R"(moss.setProperties(layer(map, "Floor").properties()); map.removeLayerAt(0))");
    export_to(folder, grown(), map + " --tiles plain");
    CHECK(first_tile(folder, map, "Moss") == Point{0, 0});
    CHECK(first_tile(folder, map, "Floor") == Point{-4, -2});
  }
}

TEST_CASE("Painted layers stay in place in every encoding") {
  for (const std::string map : {"m.tmx", "m.tmj"}) {
    for (const std::string encoding : {"XML", "Base64", "Base64Gzip", "Base64Zlib", "Base64Zstandard"}) {
      INFO(map << ' ' << encoding);
      const Scratch folder;
      export_to(folder, two_rooms, map);
      in_tiled(folder, map, fmt::format("{}map.layerDataFormat = TileMap.{}", paint_moss, encoding));
      export_to(folder, grown(), map);
      CHECK((read_file(folder / map).find("base64") == std::string::npos) == (encoding == "XML"));
      CHECK(first_tile(folder, map, "Moss") == Point{0, 0});
    }
  }
}

TEST_CASE("Painted layers stay in place after the map has been resized") {
  // As Resize Map does it, by three columns at the west and two rows at the north.
  const std::string resize = R"(map.setSize(map.width + 5, map.height + 2);
    for (let i = 0; i < map.layerCount; ++i) {
      const each = map.layerAt(i);
      if (each.isObjectLayer) each.objects.forEach(object => { object.x += 48; object.y += 32; });
      if (each.isTileLayer) each.resize(map.size, Qt.point(3, 2));
    })";
  for (const std::string map : {"m.tmx", "m.tmj", "old.tmx"}) {
    INFO(map);
    const Scratch folder;
    export_to(folder, two_rooms, map == "old.tmx" ? "for-its-tiles.tmx" : map);
    if (map == "old.tmx") std::filesystem::copy_file(WARREN_SOURCE "/tests/saved/v1-lever.tmx", folder / map);
    in_tiled(folder, map, paint_moss + resize);
    export_to(folder, grown(), map);
    CHECK(first_tile(folder, map, "Moss") == Point{0, 0});
  }
}

TEST_CASE("Engines find solid walls, rooms that are areas, and each marker's kind") {
  for (const std::string map : {"m.tmx", "m.tmj"}) {
    const Scratch folder;
    export_to(folder, add_marker(two_rooms, {1, 1}, "chest").layout, map + " --tiles plain");
    const JsonTree tree = as_tiled_reads(folder, map);
    std::vector<std::string> solid;
    for (const Json tile : field(field(tree.root(), "tilesets").items().at(0), "tiles").items()) {
      if (JsonObject(tile).optional("objectgroup")) solid.emplace_back(field(tile, "type").text());
    }
    CHECK(joined(solid) == "wall, barred, sealed");
    for (const char* layer : {"Rooms", "Doorways"}) {
      CHECK(property_of(objects_of(tree, layer).at(0), "godot_node_type") == "area");
      CHECK(property_of(objects_of(tree, layer).at(0), "unity:IsTrigger") == "true");
    }
    CHECK(property_of(objects_of(tree, "Markers").at(0), "kind") == "chest");
  }
}

TEST_CASE("A tileset's file gives the size and number of its tiles") {
  const Scratch folder;
  write_file(folder / "big.tsx", big_tileset);
  export_to(folder, two_rooms, "m.tmx --tileset big.tsx --tile-ids wall=0,floor=1,door=2");
  CHECK_THAT(read_file(folder / "m.tmx"), has_text(R"(tilewidth="32")") && has_text(R"(source="big.tsx")"));
  CHECK_THAT(warren(folder, "convert a.json n.tmx --tileset big.tsx --tile-ids door=9").err,
             has_text("has 3 tiles"));
  CHECK_THAT(warren(folder, "convert a.json n.tmx --tileset a.json").err, has_text("not a tileset"));
  CHECK(folder.listing() == "a.json big.tsx m.tmx");
}

TEST_CASE("An embedded tileset is the same to Tiled as the file that it came from") {
  const Scratch folder;
  std::filesystem::create_directory(folder / "art");
  write_file(folder / "art/big.tsx", big_tileset);
  write_sheet(folder, "art/big.png", {96, 32});
  output_of(folder, {"tiled", "--export-tileset", "json", folder / "art/big.tsx", folder / "art/big.tsj"});
  std::vector<std::string> read;
  for (const std::string map : {"m.tmx", "m.tmj"}) {
    for (const std::string tileset : {"art/big.tsx", "art/big.tsj"}) {
      export_to(folder, two_rooms,
                fmt::format("{} --embed-tileset --tile-ids door=2 --tileset {}", map, tileset));
      read.push_back(field(as_tiled_reads(folder, map).root(), "tilesets").dump());
      CHECK(read.back() == read[0]);
    }
  }
  CHECK_THAT(read[0], has_text("art/big.png") && has_text("31.5") && has_text("\"duration\": 100") &&
                          has_text("[1, 0, 1, 0, 1, 0, 1, 0]") && has_text("hard") && !has_text("source"));
}

TEST_CASE("A sheet's margin and spacing can be given, and a size that does not fit is pointed out") {
  const Scratch folder;
  write_sheet(folder, "spaced.png", {54, 18});
  save_layout(two_rooms, folder / "a.json");
  const std::string arguments = "m.tmj --tileset spaced.png --tile-ids door=2";
  CHECK_THAT(warren(folder, "convert a.json " + arguments).err, has_text("tile-margin 1 and tile-spacing 2"));
  export_to(folder, two_rooms, arguments + " --tile-margin 1 --tile-spacing 2");
  export_to(folder, two_rooms, arguments);
  CHECK_THAT(field(as_tiled_reads(folder, "m.tmj").root(), "tilesets").dump(),
             has_text("\"spacing\": 2") && has_text("\"tilecount\": 3"));
}

TEST_CASE(
    "A tileset that was moved to a file is not added again, and a new one lies past a collection's ids") {
  const Scratch folder;
  export_to(folder, two_rooms, "m.tmx --tiles plain");
  const std::string map = read_file(folder / "m.tmx");
  const std::string own =
      map.substr(map.find("<tileset"), map.find("</tileset>") + 10 - map.find("<tileset"));
  write_file(folder / "own.tsx", own);
  replace_in(folder / "m.tmx", own, R"(<tileset firstgid="1" source="own.tsx"/>
    <tileset firstgid="11" name="props" tilewidth="16" tileheight="16" tilecount="1"><tile id="40"><image source="barrel.png"/></tile></tileset>)");
  export_to(folder, two_rooms, "m.tmx --tiles plain");
  CHECK_THAT(read_file(folder / "m.tmx"), !has_text("warren-tiles"));
  write_sheet(folder, "art.png", {160, 16});
  export_to(folder, two_rooms, "m.tmx --tileset art.png --tiles plain");
  CHECK_THAT(read_file(folder / "m.tmx"), has_text(R"(firstgid="52")"));
}

TEST_CASE("A tileset's path goes through the links that the designer's did") {
  const Scratch folder;
  const Scratch elsewhere;
  write_sheet(elsewhere, "art.png", {160, 16});
  std::filesystem::create_directory_symlink(elsewhere.path(), folder / "assets");
  export_to(folder, two_rooms, "m.tmx --tileset assets/art.png --tiles plain");
  CHECK_THAT(read_file(folder / "m.tmx"), has_text(R"(source="assets/art.png")"));
}

TEST_CASE("A designer's property stays, also under a name that Warren gives to other objects") {
  const Scratch folder;
  export_to(folder, two_rooms, "a.tmj");
  in_tiled(folder, "a.tmj", R"(const room = layer(map, "Rooms").objects[1];
    for (const name of ["key", "secret", "note", "godot_node_type"]) room.setProperty(name, "mine"))");
  export_to(folder, two_rooms, "a.tmj");
  const JsonTree tree = as_tiled_reads(folder, "a.tmj");
  for (const char* name : {"key", "secret", "note", "godot_node_type"})
    CHECK(property_of(objects_of(tree, "Rooms")[1], name) == "mine");

  export_to(folder, set_details(two_rooms, {{2}}, {.note = "Damp"}).layout, "a.tmj");
  const JsonTree noted = as_tiled_reads(folder, "a.tmj");
  CHECK(property_of(objects_of(noted, "Rooms")[1], "note") == "Damp");
  CHECK(property_of(objects_of(noted, "Rooms")[1], "tiled_note") == "mine");
}

TEST_CASE("Warren's former tileset goes from a map only if the designer has added nothing to it") {
  for (const bool edited : {false, true}) {
    const Scratch folder;
    export_to(folder, two_rooms, "a.tmj");
    if (edited) in_tiled(folder, "a.tmj", R"(map.tilesets[0].tile(1).setProperty("slippery", true))");
    export_to(folder, two_rooms, "a.tmj --tile-size 32");
    const JsonTree tree = as_tiled_reads(folder, "a.tmj");
    CHECK(field(tree.root(), "tilesets").items().size() == (edited ? 2U : 1U));
  }
}

}  // namespace warren::test
