// Purposes, footprints and facings in the exports.
#include "core/formats/export.hpp"
#include "core/system/system.hpp"
#include "core/tiles/pieces.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

/// Barracks with a bed and a pillar, and behind a secret door a throne.
Layout barracks() {
  Layout layout = drawn({"1111 22", "1111S22", "1111 22"});
  layout.rooms[0].purpose = "barracks";
  layout.rooms[1].purpose = "treasury";
  layout.markers = {{.id = 1,
                     .kind = "bed",
                     .details = {.note = "Hides a dagger"},
                     .blocks = true,
                     .size = {2, 1},
                     .facing = Facing::east},
                    {.id = 2, .kind = "pillar", .at = {2, 2}, .blocks = true},
                    {.id = 3, .kind = "throne", .at = {6, 0}}};
  return layout;
}

std::string barracks_as(const ExportOptions& options, const Layout& layout = barracks()) {
  const Scratch folder;
  return render_export(layout, options, folder / "m").files[0].bytes;
}

}  // namespace

TEST_CASE("Furniture and purposes are in the exports for engines") {
  CHECK_THAT(barracks_as({.format = Format::tmx}), has_text(R"(name="purpose" value="barracks")") &&
                                                       has_text(R"(name="facing" value="east")") &&
                                                       has_text(R"(name="w" type="int" value="2")"));
  CHECK_THAT(barracks_as({.format = Format::tscn}),
             has_text("metadata/purpose = \"barracks\"") &&
                 has_text("metadata/w = 2\nmetadata/h = 1\nmetadata/facing = \"east\""));
  CHECK_THAT(barracks_as({.format = Format::glb}), has_text(R"("purpose": "barracks")") &&
                                                       has_text(R"("facing": "east")") &&
                                                       has_text("furniture_blue"));
  CHECK_THAT(barracks_as({.format = Format::obj}),
             has_text("o room_1_start_barracks\n") && has_text("o bed_1_2x1_east\n"));
}

TEST_CASE("Furniture is listed for a virtual tabletop, where a pillar blocks sight") {
  const JsonTree map(barracks_as({.format = Format::uvtt}));
  const std::vector<Json> pillars = field(map.root(), "objects_line_of_sight").items();
  REQUIRE(pillars.size() == 1);
  CHECK(pillars[0].items().size() == 9);
  CHECK(field(field(field(map.root(), "warren"), "furniture").items().at(0), "facing").text() == "east");
}

TEST_CASE("Furniture is on the players' maps, without its notes and without that of secret rooms") {
  Layout bare = barracks();
  bare.markers.erase(bare.markers.begin());
  Layout no_throne = barracks();
  no_throne.markers.pop_back();
  for (const Format format : {Format::png, Format::art, Format::tmj, Format::json, Format::uvtt}) {
    CAPTURE(static_cast<int>(format));
    const std::string shown = barracks_as({.format = format, .player = true});
    CHECK((shown != barracks_as({.format = format, .player = true}, bare)));
    CHECK((shown == barracks_as({.format = format, .player = true}, no_throne)));
    CHECK(shown.find("Hides a dagger") == std::string::npos);
    CHECK(shown.find("treasury") == std::string::npos);
  }
  CHECK_THAT(barracks_as({.format = Format::json, .player = true}), has_text("pillar"));
}

TEST_CASE("An export in a look of Warren's art writes that look's sheet") {
  const Scratch folder;
  Layout layout = barracks();
  layout.tileset = own_tileset_in("keep");
  save_layout(layout, folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.tmj").status == 0);
  REQUIRE(warren(folder, "sheet warren-keep keep.png").status == 0);
  CHECK_THAT(read_file(folder / "m.tmj"), has_text("warren-art-keep.png"));
  CHECK((read_file(folder / "warren-art-keep.png") == read_file(folder / "keep.png")));
}

}  // namespace warren::test
