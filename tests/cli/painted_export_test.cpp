#include <fmt/format.h>

#include "core/formats/art/art.hpp"
#include "core/formats/engines/art_level.hpp"
#include "core/geometry/shape.hpp"
#include "core/templates/placed.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/painted.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// With a sheet of noise, so that any wrong turn shows.
Template cave_in(const Scratch& folder, const std::string& name, int tile = 16) {
  Image image{4 * tile, 2 * tile, std::vector<Color>(8 * tile * tile)};
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    image.pixels[i] = rgb((i + name[0] * 9999) * 2654435761U >> 8U);
  write_file(folder / (name + ".png"), png_bytes(image));
  return painted_cave(name, path_text(folder / (name + ".png")), tile);
}

Template repainted(Template original, const std::function<void(Painting&)>& change) {
  Painting painting = *original.painting;
  change(painting);
  original.painting = {std::make_shared<const Painting>(std::move(painting))};
  return original;
}

void export_to(const Layout& layout, const Path& file, const ExportOptions& options) {
  write_export(render_export(layout, options, file), {});
}

Image picture_of(const Scratch& folder, const Layout& layout, bool player = false) {
  ExportOptions options{.format = Format::art};
  options.player = player;
  export_to(layout, folder / "own.png", options);
  return load_png(folder / "own.png");
}

/// The most by which a channel of a pixel differs between Tiled's picture of the level and Warren's.
int difference_from_tiled(const Scratch& folder, const Layout& layout, Format format) {
  const Path map = folder / (format == Format::tmx ? "m.tmx" : "m.tmj");
  export_to(layout, map, {.format = format});
  output_of(folder, {"tmxrasterizer", "--no-smoothing", "--hide-layer", "Rooms", "--hide-layer", "Doorways",
                     "--hide-layer", "Markers", "--hide-layer", "Spawn", map, folder / "tiled.png"});
  const Image tiled = load_png(folder / "tiled.png");
  const Image own = picture_of(folder, layout);
  REQUIRE(Point{tiled.width, tiled.height} == Point{own.width, own.height});
  int most = 0;
  for (std::size_t i = 0; i < own.pixels.size(); ++i) {
    for (const unsigned shift : {0U, 8U, 16U, 24U})
      most = std::max(most, std::abs(static_cast<int>(own.pixels[i] >> shift & 255U) -
                                     static_cast<int>(tiled.pixels[i] >> shift & 255U)));
  }
  return most;
}

Layout level_of(const std::vector<Template>& templates) {
  Recipe asked = recipe("digger rooms=9 locks=1", 5);
  asked.templates = templates;
  return generate(asked);
}

}  // namespace

TEST_CASE(
    "Tiled draws a level of painted rooms as Warren does, also when it is exported again with other rooms") {
  for (const Format format : {Format::tmx, Format::tmj}) {
    for (const int tile : {16, 24}) {
      const Scratch folder;
      const Template cave = cave_in(folder, "cave", tile);
      const Template hall = repainted(cave_in(folder, "hall", tile), [](Painting& painting) {
        painting.layers[0].name = "Floor";
        painting.layers[2].cells[3 * 13 + 3] |= cell_transposed | cell_mirrored_y;
      });
      CHECK(difference_from_tiled(folder, level_of({cave}), format) == 0);
      const Layout both = level_of({hall, cave});
      REQUIRE(tile_layers(both, own_tileset()).sheets.size() == 2);
      CHECK(difference_from_tiled(folder, both, format) == 0);
    }
  }
}

TEST_CASE("Tiled draws a level of the example rooms as Warren does") {
  const Scratch folder;
  REQUIRE(warren(folder, "generate digger --set rooms=12 --seed 2 -o a.json --library " WARREN_SOURCE
                         "/examples/rooms")
              .status == 0);
  const Layout layout = load_layout(folder / "a.json");
  REQUIRE_FALSE(tile_layers(layout, own_tileset()).sheets.empty());
  for (const Format format : {Format::tmx, Format::tmj})
    CHECK(difference_from_tiled(folder, layout, format) == 0);
}

TEST_CASE("Tiled draws large tiles and faint layers as Warren does") {
  const Scratch folder;
  const Template cave = repainted(cave_in(folder, "cave"), [&](Painting& painting) {
    painting.sheets.push_back(cave_in(folder, "trees").painting->sheets[0]);
    painting.sheets[1].tile = {16, 32};
    painting.sheets[1].count = 4;
    painting.sheets[1].first = 20;
    painting.layers[2].cells[6 * 13 + 8] = 21;
    painting.layers[2].opacity = 60;
  });
  CHECK(difference_from_tiled(folder, level_of({cave}), Format::tmx) <= 2);
}

TEST_CASE("A room's picture is its painting, mirrored and then turned") {
  const Scratch folder;
  const Template cave = repainted(cave_in(folder, "cave"), [](Painting& painting) {
    for (std::uint32_t i = 0; i < 8; ++i) painting.layers[0].cells[(4 + i / 4) * 13 + 4 + i % 4] |= i << 29U;
  });
  const Image drawn = picture_of(folder, with_stamps({{cave, {}, {}}}));
  for (int way = 1; way < 8; ++way) {
    const Orientation placed{way % 4, way >= 4};
    const Image lying = picture_of(folder, with_stamps({{cave, {}, placed}}));
    const Point origin = corner(oriented(Rect{0, 0, drawn.width, drawn.height}, placed));
    CHECK(all_tiles({16, 16, drawn.width - 32, drawn.height - 32}, [&](Point p) {
      const Point to = oriented(p, placed) - origin;
      return pixel(lying, to.x, to.y) == pixel(drawn, p.x, p.y);
    }));
  }
}

TEST_CASE("Players get the painted rooms, with wall for a secret door") {
  const Scratch folder;
  const Template cave = cave_in(folder, "cave");
  Layout layout = with_stamps({{cave, {1, 1}, {}}, {cave, {1, -9}, {}}});
  layout.doors = {{1, DoorKind::secret, {6, 0}, 1, {1, 2}}};
  CHECK(picture_of(folder, layout, true).pixels ==
        picture_of(folder, with_stamps({{cave, {1, 1}, {}}})).pixels);
}

TEST_CASE("A Godot scene has the rooms' sheets, and the designer's scene where each painting lies") {
  const Scratch folder;
  const Template cave = cave_in(folder, "cave");
  ExportOptions options{.format = Format::tscn};
  options.template_scenes = "*=res://rooms/*.tscn";
  export_to(with_stamps({{cave, {1, 1}, {1, true}}}), folder / "m.tscn", options);
  const std::string scene = read_file(folder / "m.tscn");
  CHECK_THAT(scene, has_text(R"(path="cave.png" id="sheet_1")") &&
                        has_text(R"(sources/1 = SubResource("atlas_1"))"));
  CHECK_THAT(scene, has_text(R"(path="res://rooms/cave.tscn")"));
  // Mirrored and turned, the map's top left corner is at the bottom right of 11 × 13 tiles.
  CHECK_THAT(scene,
             has_text("position = Vector2(176, 208)\nrotation = 1.5707963267948966\nscale = Vector2(-1, 1)"));
  CHECK_THAT(scene, has_text(R"(metadata/placed = {"x": 1, "y": 1, "turns": 1, "mirrored": true})"));
}

TEST_CASE("An export names the missing image of painted rooms") {
  const Scratch folder;
  const Layout layout = with_stamps({{painted_cave("Cave", path_text(folder / "gone.png")), {}, {}}});
  CHECK_THROWS_MATCHES(picture_of(folder, layout), Error, has_code("cannot_read", {"gone.png"}));
}

TEST_CASE("Walls keep their collision shapes when painted rooms use the level's tileset") {
  const Scratch folder;
  const auto shapes = [&](const std::string& name, const std::string& more) {
    REQUIRE(warren(folder, "generate digger -o " + name + ".json" + more).status == 0);
    REQUIRE(warren(folder, "convert " + name + ".json " + name +
                               ".tmj --tileset " WARREN_SOURCE "/examples/rooms/tiles.tsx")
                .status == 0);
    const JsonTree tree(read_file(folder / (name + ".tmj")));
    return std::ranges::count_if(field(field(tree.root(), "tilesets").items()[0], "tiles").items(),
                                 [](Json tile) { return tile.find("objectgroup").has_value(); });
  };
  CHECK(shapes("painted", " --library " WARREN_SOURCE "/examples/rooms") == shapes("plain", ""));
}

}  // namespace warren::test
