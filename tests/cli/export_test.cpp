#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/formats/options.hpp"
#include "core/formats/print/pen.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/tile_grid.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// In halves of a square.
Point halves(Json point) {
  const auto twice = [&](const char* name) {
    return static_cast<int>(std::lround(2 * parse_number(field(point, name).text()).value()));
  };
  return {twice("x"), twice("y")};
}

struct WallCount {
  int edges = 0;
  int misplaced = 0;
};

/// Each wall must have dark just to its left, and light floor to its right, past the half of an ink line.
WallCount count_walls(Json lines, const Image& image, int tile) {
  WallCount count;
  const auto light = [&](Point p) { return channel(pixel(image, p.x, p.y), 1) > 0.4F; };
  for (const Json line : lines.items()) {
    const std::vector<Json> points = line.items();
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Point from = halves(points[i - 1]);
      const int length = manhattan(from, halves(points[i]));
      const Point way = halves(points[i]) - from;
      const Point step{way.x / length, way.y / length};
      for (int done = 0; done < length; done += 2, ++count.edges) {
        // Near the end of the edge, clear of door leaves.
        const Point at = (from + step * done) * (tile / 2) + step * (tile / 6);
        // A crack or a stone may lie on one spot of floor.
        const Point inside = at + turned(step) * 5;
        const bool floor =
            light(inside) || light(inside + step * 4) || light(inside + (step + turned(step)) * 2);
        count.misplaced += floor && !light(at - turned(step) * 2) ? 0 : 1;
      }
    }
  }
  return count;
}

int hollow_edges(const TileGrid& tile_grid) {
  int edges = 0;
  for_each_tile(tile_grid.box(), [&](Point p) {
    for (const Point step : directions)
      edges += is_hollow(tile_grid[p]) && !is_hollow(tile_grid[p + step]) ? 1 : 0;
  });
  return edges;
}

}  // namespace

TEST_CASE("Text and CSV have a cell for each tile") {
  const Scratch folder;
  save_layout(drawn({"11+aS2"}), folder / "a.json");
  CHECK(warren(folder, "convert a.json - --to txt").out == "########\n#..+.S.#\n########\n");
  CHECK(warren(folder, "convert a.json - --to txt --player").out == "######\n#..+.#\n######\n");
  CHECK_THAT(warren(folder, "convert a.json - --to csv --tile-ids wall=9").out,
             has_text("\n9,1,1,3,2,5,1,9\n"));
}

TEST_CASE("A Universal VTT's walls and doors lie on its picture") {
  const Scratch folder;
  Layout layout = generate(recipe("digger"));
  layout.markers.clear();
  for (Door& door : layout.doors) door.kind = DoorKind::door;
  save_layout(layout, folder / "a.json");
  for (const std::string style : {"ink", "colours"}) {
    INFO(style);
    REQUIRE(warren(folder, "convert a.json m.dd2vtt --bare --tile-size 48 --style " + style).status == 0);
    const JsonTree tree(read_file(folder / "m.dd2vtt"));
    std::string embedded = field(tree.root(), "image").string();
    gsize size = 0;
    g_base64_decode_inplace(embedded.data(), &size);
    REQUIRE(embedded.substr(0, size) == read_file(folder / "m-vtt.png"));
    const Image image = read_png(folder / "m-vtt.png");
    CHECK(halves(field(field(tree.root(), "resolution"), "map_size")) * 24 ==
          Point{image.width, image.height});
    const WallCount walls = count_walls(field(tree.root(), "line_of_sight"), image, 48);
    CHECK(walls.edges == hollow_edges(TileGrid(layout)));
    CHECK(walls.misplaced == 0);
    const std::vector<Json> portals = field(tree.root(), "portals").items();
    CHECK(portals.size() == layout.doors.size());
    for (const Json portal : portals) {
      // Across the leaf, the picture changes from floor to something darker.
      const Point at = halves(field(portal, "position")) * 24;
      const Point along = halves(field(portal, "bounds").items().at(1)) - halves(field(portal, "position"));
      float darkest = 1;
      for (int across = -10; across <= 10; ++across) {
        const Point p = at + turned(along) * across;
        darkest = std::min(darkest, channel(pixel(image, p.x, p.y), 1));
      }
      CHECK(darkest < 0.5F);
    }
  }
}

TEST_CASE("The players' map gives away nothing, in any format") {
  const Scratch folder;
  Layout innocent = showpiece();
  innocent.markers.clear();
  innocent.rooms.erase(innocent.rooms.begin() + 2);
  innocent.doors.erase(innocent.doors.begin() + 3);
  innocent.doors[1].kind = DoorKind::door;
  innocent.doors[1].needs.clear();
  innocent.rooms[1].details.note = "";
  save_layout(showpiece(), folder / "secrets.json");
  save_layout(innocent, folder / "innocent.json");
  for (const FormatInfo& format : formats()) {
    if (format.format == Format::cards || format.format == Format::md) continue;
    INFO(format.name);
    const auto exported = [&](const char* arguments) {
      const std::string name = fmt::format("m{}", format.extension);
      std::filesystem::remove(folder / name);
      REQUIRE(warren(folder, fmt::format("convert {} {}", arguments, name)).status == 0);
      return format.format == Format::pdf ? output_of(folder, {"pdftoppm", "-r", "40", name})
                                          : read_file(folder / name);
    };
    const std::string players = exported("secrets.json --player");
    CHECK((players == exported("innocent.json --player")));
    CHECK((players != exported("secrets.json")));
  }
}

TEST_CASE("A PDF has the names and notes as they were typed") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.pdf --paper letter").status == 0);
  const std::string text = output_of(folder, {"pdftotext", "-raw", "m.pdf", "-"});
  for (const char* part : {"=<b>&amp;", R"("q")", "%s", "ñ", "地下城", "Hideout", "Bonekey"})
    CHECK_THAT(text, has_text(part));
  CHECK_THAT(output_of(folder, {"pdfinfo", "m.pdf"}), has_text("(letter)"));
}

TEST_CASE("Renumbered rooms count from the start, the same for master and players") {
  const Scratch folder;
  Layout layout = drawn({"77S11+a+55+33"});
  for (Room& room : layout.rooms) room.details.name = room.id > 10 ? "" : fmt::format("Was{}", room.id);
  layout.rooms[3].role = "secret";
  save_layout(layout, folder / "a.json");
  const auto text = [&](const std::string& flags) {
    REQUIRE(warren(folder, "convert a.json m.pdf --renumber " + flags).status == 0);
    return output_of(folder, {"pdftotext", "-raw", "m.pdf", "-"});
  };
  for (const char* entry : {"1 Was1", "2 Was5", "3 Was3", "4 Was7", "Secret door, west"})
    CHECK_THAT(text(""), has_text(entry));
  CHECK_THAT(text("--player --names"), has_text("3 Was3") && !has_text("Was7"));
}

TEST_CASE("One-inch pages and cards are at true size") {
  const Scratch folder;
  /// The distances between the dark lines along a row of pixels, at 100 to the inch.
  const auto gaps = [&](const char* page) {
    output_of(folder,
              {"pdftoppm", "-r", "100", "-f", page, "-l", page, "-singlefile", "-png", "m.pdf", "page"});
    const Image image = read_png(folder / "page.png");
    std::multiset<int> all;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 1, last = 0; x < image.width; ++x) {
        if (channel(pixel(image, x, y), 1) < 0.9F && channel(pixel(image, x - 1, y), 1) >= 0.9F)
          all.insert(x - std::exchange(last, x));
      }
    }
    return all;
  };
  save_layout(drawn(std::vector<std::string>(14, std::string(14, '1'))), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.pdf --inch-pages --bare").status == 0);
  CHECK(gaps("2").count(100) > 1000);
  save_layout(generate(recipe("deck")), folder / "deck.json");
  REQUIRE(warren(folder, "convert deck.json m.pdf --to cards --card-size 61").status == 0);
  CHECK(gaps("1").count(240) > 10);
}

TEST_CASE("assimp reads the OBJ with its bounds and an object for each room") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.obj --scale 2 --wall-height 3.5").status == 0);
  const std::string info = output_of(folder, {"assimp", "info", "m.obj"});
  CHECK_THAT(info, has_text("(2.000000 0.000000 0.000000)"));
  CHECK_THAT(info, has_text("(34.000000 3.500000 14.000000)"));
  for (const char* name : {"room_1_start", "room_3_Hideout", "corridor_11", "floor_boss"})
    CHECK_THAT(info, has_text(name));
}

TEST_CASE("An export that cannot be made says why and leaves nothing") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  Layout huge = drawn({"1"});
  huge.rooms[0].rects = {{0, 0, 2000, 2000}};
  save_layout(huge, folder / "huge.json");
  save_layout({}, folder / "empty.json");
  std::filesystem::create_directory(folder / "taken.obj");
  const std::string before = folder.listing();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.json m.gif", "which format"},
      {"a.json m.png --to gif", "no format"},
      {"a.json m.png --paper a4", "--paper is for pdf, cards, not png"},
      {"a.json m.png --tile-size 0", "from 1 to 1024"},
      {"a.json m.tmx --tile-ids wal=1", "wall"},
      {"a.json m.tmx --tileset none.png", "no tileset"},
      {"a.json m.pdf --to cards", "deck"},
      {"a.json - --to obj", "more than one file"},
      {"a.json a.json --player", "came from"},
      {"a.json no/m.png", "Cannot write"},
      {"a.json taken.obj", "Cannot write"},
      {"empty.json m.png", "no rooms"},
      {"huge.json m.png --tile-size 100", "pixels"},
      {"huge.json m.pdf --inch-pages", "pages"},
  };
  for (const auto& [arguments, cause] : cases) {
    INFO(arguments);
    const Result result = warren(folder, "convert " + arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(cause));
    CHECK(folder.listing() == before);
  }
  CHECK(load_layout(folder / "a.json") == showpiece());
}

TEST_CASE("convert imports a One Page Dungeon and says what it approximated") {
  const Scratch folder;
  write_file(folder / "cellar.txt", read_file(WARREN_SOURCE "/tests/fuzz/import/cellar.json"));
  CHECK_THAT(warren(folder, "convert cellar.txt b.json").err, has_text("Water off the floor"));
  CHECK(level_fault(load_layout(folder / "b.json")) == "");
  CHECK_THAT(read_file(folder / "b.json"), has_text("warren-layout"));
}

TEST_CASE("An export replaces its own side file, and keeps one that is foreign or edited") {
  for (const auto& [main, side] :
       {std::pair<std::string, std::string>{"m.obj", "m.mtl"}, {"m.dd2vtt", "m-vtt.png"}}) {
    const Scratch folder;
    save_layout(drawn({"1"}), folder / "a.json");
    save_layout(showpiece(), folder / "b.json");
    REQUIRE(warren(folder, "convert a.json " + main).err == "");
    const std::string first = read_file(folder / side);
    REQUIRE(warren(folder, "convert b.json " + main).err == "");
    CHECK(read_file(folder / side) != first);
    const std::string edited = read_file(folder / side) + "mine";
    write_file(folder / side, edited);
    const Result again = warren(folder, "convert a.json " + main);
    CHECK(again.status == 0);
    CHECK_THAT(again.err, has_text(side + " is not Warren's"));
    CHECK(read_file(folder / side) == edited);
  }
}

TEST_CASE("A very long word is broken over lines with nothing lost") {
  const std::string word(70'000, 'w');
  CHECK(joined(Pen().wrap(word, {1, black}, 40), "") == word);
}

}  // namespace warren::test
