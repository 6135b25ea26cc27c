#include <cstring>
#include <set>

#include "core/formats/engines/base64.hpp"
#include "core/system/system.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/tiles.hpp"

namespace warren::test {
namespace {

template <class Number>
Number number_at(const std::string& bytes, std::size_t at) {
  Number number{};
  std::memcpy(&number, &bytes.at(at + sizeof number - 1) - (sizeof number - 1), sizeof number);
  return number;
}

/// The triangles of a .glb, and those of them whose front is not where their normal says.
std::pair<int, int> triangles_and_reversed(const std::string& bytes, Json root) {
  const std::size_t data = 28 + number_at<std::uint32_t>(bytes, 12);
  const std::vector<Json> accessors = field(root, "accessors").items();
  const auto whole = [](Json object, const char* name) {
    return field(object, name).whole(0, 1'000'000'000);
  };
  const int indices_from = whole(field(root, "bufferViews").items().at(1), "byteOffset");
  std::pair<int, int> counts;
  for (const Json mesh : field(root, "meshes").items()) {
    for (const Json primitive : field(mesh, "primitives").items()) {
      const Json indices = accessors.at(whole(primitive, "indices"));
      const int first = whole(accessors.at(whole(field(primitive, "attributes"), "POSITION")), "byteOffset");
      const auto value = [&](int corner, int part) {
        const auto vertex =
            number_at<std::uint32_t>(bytes, data + indices_from + whole(indices, "byteOffset") + 4 * corner);
        return number_at<float>(bytes, data + first + 32 * vertex + 4 * part);
      };
      for (int i = 0; i < whole(indices, "count"); i += 3) {
        const auto along = [&](int to, int axis) { return value(i + to, axis % 3) - value(i, axis % 3); };
        float facing = 0;
        for (int axis = 0; axis < 3; ++axis)
          facing += (along(1, axis + 1) * along(2, axis + 2) - along(1, axis + 2) * along(2, axis + 1)) *
                    value(i, 3 + axis);
        ++counts.first;
        counts.second += facing < -1e-5F ? 1 : 0;
      }
    }
  }
  return counts;
}

}  // namespace

TEST_CASE("A .glb has a node for each item with its text whole, faces the right way, and is read by assimp") {
  const Scratch folder;
  for (const Layout& layout : {generate(recipe("cave rooms=4")), showpiece()}) {
    save_layout(layout, folder / "a.json");
    REQUIRE(warren(folder, "convert a.json m.glb --scale 1.5").status == 0);
    const std::string bytes = read_file(folder / "m.glb");
    CHECK(number_at<std::uint32_t>(bytes, 8) == bytes.size());
    const JsonTree tree(bytes.substr(20, number_at<std::uint32_t>(bytes, 12)));
    const Json nodes = field(tree.root(), "nodes");
    CHECK(nodes.items().size() == layout.rooms.size() + layout.doors.size() + layout.markers.size() + 2);
    const auto [triangles, reversed] = triangles_and_reversed(bytes, tree.root());
    CHECK(triangles > 100);
    CHECK(reversed == 0);
    CHECK_THAT(output_of(folder, {"assimp", "info", "m.glb", "--raw"}), has_text("spawn_1"));
    if (layout.recipe) continue;
    CHECK(field(field(named(nodes, "room_2"), "extras"), "name").text() == hostile_text);
    CHECK(JsonObject(named(nodes, "door_1")).optional("mesh"));
    CHECK_FALSE(JsonObject(named(nodes, "key_1")).optional("mesh"));
  }
}

TEST_CASE("No two nodes or materials of a .glb have one name") {
  const Scratch folder;
  Layout layout = showpiece();
  layout.markers = {{1, "floor", {0, 0}}, {2, "door", {1, 0}}, {3, "room", {2, 0}}};
  for (const auto& [project, room] : {std::pair<Project, std::string>{layout, "room_1"},
                                      {project_of("digger keep", 3), "floor_2_room_1"}}) {
    save_project(project, folder / "a.json");
    REQUIRE(warren(folder, "convert a.json m.glb").status == 0);
    const std::string bytes = read_file(folder / "m.glb");
    const JsonTree tree(bytes.substr(20, number_at<std::uint32_t>(bytes, 12)));
    CHECK(field(field(named(field(tree.root(), "nodes"), room), "extras"), "id").dump() == "1");
    for (const char* list : {"nodes", "materials"}) {
      std::set<std::string> names;
      for (const Json item : field(tree.root(), list).items()) names.emplace(field(item, "name").text());
      CHECK(names.size() == field(tree.root(), list).items().size());
    }
  }
}

TEST_CASE("A Godot scene has the layers' tiles, solid walls, and the designer's scene for a marker") {
  const Scratch folder;
  Layout layout = showpiece();
  layout.markers.push_back({2, "a/b\"c", {2, 0}});
  save_layout(layout, folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.tscn --marker-scenes key=res://key.tscn").status == 0);
  CHECK(folder.listing() == "a.json m.tscn warren-art.png");
  const std::string scene = read_file(folder / "m.tscn");
  const std::size_t from = scene.find('"', scene.find("PackedByteArray", scene.find(R"(name="Walls")"))) + 1;
  const std::string data = from_base64(scene.substr(from, scene.find('"', from) - from));
  const TileLayers tiles = tile_layers(layout, own_tileset());
  std::vector<Cell> walls(tiles.solid.size());
  for (std::size_t at = 2; at < data.size(); at += 12) {
    const auto word = [&](int which) { return number_at<std::int16_t>(data, at + 2 * which); };
    walls.at(word(1) * tiles.box.w + word(0)) = word(4) * own_tileset().columns + word(3) + 1;
  }
  CHECK(walls == tiles.layers[3].cells);
  CHECK(scene.find("physics_layer_0/collision_layer") < scene.find("sources/0"));
  CHECK_THAT(
      scene,
      has_text(R"([node name="key_1" parent="Markers" groups=["key"] instance=ExtResource("scene_0")])"));
  CHECK_THAT(scene, has_text(R"([node name="a b c_2" parent="Markers" groups=["a/b\"c"] type="Marker2D"])"));
  CHECK_THAT(scene, has_text("metadata/name = " + json_string(hostile_text)));
}

TEST_CASE("Exporting to Godot again keeps each edited scene as a backup") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.tscn").status == 0);
  CHECK(warren(folder, "convert a.json m.tscn --player").err == "");
  CHECK(folder.listing() == "a.json m.tscn warren-art.png");
  const std::string scene = read_file(folder / "m.tscn");
  for (const char* backup : {"m.tscn.bak", "m.tscn.2.bak"}) {
    write_file(folder / "m.tscn", scene + backup);
    CHECK_THAT(warren(folder, "convert a.json m.tscn --player").err, has_text(backup));
    CHECK((read_file(folder / "m.tscn") == scene));
    CHECK((read_file(folder / backup) == scene + backup));
  }
}

TEST_CASE("Godot's copy of a tileset follows its original, until the copy is edited") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  std::filesystem::create_directory(folder / "game");
  const Path copy = folder / "game" / "warren-copy-of-art.png";
  const auto export_in = [&](const std::string& look) {
    REQUIRE(warren(folder, "sheet " + look + " art.png").status == 0);
    return warren(folder, "convert a.json game/m.tscn --tileset art.png").err;
  };
  export_in("warren");
  const std::string first = read_file(copy);
  CHECK_THAT(export_in("warren-crypt"), !has_text("edited"));
  CHECK((read_file(copy) != first));
  write_file(copy, first + "mine");
  CHECK_THAT(export_in("warren"), has_text("edited"));
  CHECK((read_file(copy) == first + "mine"));
}

}  // namespace warren::test
