#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/model/tile_grid.hpp"
#include "core/system/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

std::string cellar(std::string_view from = "", std::string_view to = "") {
  std::string text = read_file(WARREN_SOURCE "/tests/fuzz/import/cellar.json");
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("A One Page Dungeon becomes an ordinary layout with its cells where they were") {
  std::vector<std::string> remarks;
  const Layout layout = parse_layout(cellar(), &remarks);
  CHECK(level_fault(layout) == "");
  CHECK(parse_layout(format_layout(layout)) == layout);
  REQUIRE(layout.rooms.size() == 4);
  CHECK(layout.rooms[0].rects == Shape{{-2, 1, 5, 3}});
  CHECK(layout.rooms[0].role == "start");
  CHECK(layout.rooms[3].kind == RoomKind::corridor);
  CHECK(layout.rooms[1].role == "boss");
  CHECK(layout.rooms[2].details.note == "A key under a barrel.");
  CHECK(layout.name == "The <Cellar>");
  const TileGrid tile_grid(layout);
  CHECK(tile_grid[{0, 0}] == Tile::exit);
  CHECK(tile_grid[{3, 2}] == Tile::door);
  CHECK(tile_grid[{-1, 4}] == Tile::secret);
  CHECK(layout.doors[2].details.properties.empty());
  CHECK(layout.doors[2].kind == DoorKind::locked);
  CHECK(layout.markers.size() == 3);
  CHECK(layout.doors[2].needs == Things{layout.markers.back().gives});
  CHECK(room_at(layout, layout.markers.back().at)->details.note == "A key under a barrel.");
  CHECK(layout.rooms[1].shape == RoomShape::round);
  CHECK(layout.markers[0].offset != Point{});
  CHECK_THAT(joined(remarks), has_text("Water off the floor"));
}

TEST_CASE("An imported lock that no note tells of gets a key before it, and a barred door is solid") {
  CHECK(level_fault(parse_layout(cellar("A key under", "A keyhole under"))) == "");
  const Layout barred = parse_layout(cellar(R"("type": 5)", R"("type": 7)"));
  CHECK(barred.doors[2].kind == DoorKind::barred_door);
  CHECK(barred.doors[2].details.properties.empty());
}

TEST_CASE("Stairs and a portcullis on one cell are imported as stairs") {
  const Layout layout = parse_layout(cellar(R"("type": 3},)", R"("type": 3}, {"x": 0, "y": 0, "type": 4},)"));
  CHECK(geometry_fault(layout) == "");
  CHECK(layout.doors.size() == 4);
  CHECK(layout.doors[0].kind == DoorKind::exit);
}

TEST_CASE("A broken One Page Dungeon is refused with the place") {
  CHECK_THROWS_MATCHES(parse_layout(cellar(R"("w": 5)", R"("w": -5)")), Error,
                       has_code("bad_file", {"rects[0].w"}));
  CHECK_THROWS_MATCHES(parse_layout(cellar(R"("x": -2)", R"("x": -9000)")), Error,
                       has_code("bad_file", {"2048"}));
  CHECK_THROWS_MATCHES(parse_layout(cellar(R"("x": -0.5)", R"("x": "left")")), Error,
                       has_code("bad_file", {"notes[0].pos.x"}));
}

}  // namespace warren::test
