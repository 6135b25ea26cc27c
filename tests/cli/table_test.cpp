#include <utility>
#include "core/formats/export.hpp"
#include "core/system/system.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Room 2 lies behind a secret door.
Layout grotto() {
  Layout layout = drawn({"1111 222", "1111S222", "1111 222"});
  layout.rooms[0].details.name = "Mimic Grotto";
  layout.markers = {{1, "water", {0, 0}}, {2, "altar", {3, 0}}, {3, "enemy", {0, 2}}, {4, "light", {6, 1}}};
  return layout;
}

std::string exported(const Layout& layout, const std::string& arguments, const std::string& file) {
  const Scratch folder;
  save_layout(layout, folder / "a.json");
  REQUIRE(warren(folder, "convert a.json " + arguments).status == 0);
  return read_file(folder / file);
}

}  // namespace

TEST_CASE("The players' picture keeps what anyone would see, and names only if asked") {
  const auto picture = [](const Layout& layout, const std::string& more = "") {
    return exported(layout, "m.png --player" + more, "m.png");
  };
  const std::string usual = picture(grotto());
  Layout changed = grotto();
  changed.rooms[0].details.name = "";
  changed.markers.resize(2);
  CHECK((picture(changed) == usual));
  changed.markers[1].visible = false;
  CHECK((picture(changed) != usual));
  changed = grotto();
  changed.markers[2].visible = true;
  CHECK((picture(changed) != usual));
  CHECK((picture(grotto(), " --names") != usual));
}

TEST_CASE("On the table a secret door is flush wall, and still a portal") {
  Layout innocent = grotto();
  innocent.doors.clear();
  innocent.markers.erase(innocent.markers.begin() + 2);
  CHECK((exported(grotto(), "m.dd2vtt --table", "m-vtt.png") ==
         exported(innocent, "m.dd2vtt --table", "m-vtt.png")));
  const std::string text = exported(grotto(), "m.dd2vtt --table", "m.dd2vtt");
  // The picture begins two tiles before the floor, so the first room's east wall is at 6.
  CHECK_THAT(text, has_text(R"("position": {"x": 6, "y": 3.5})"));
  CHECK_THAT(text, has_text(R"("position": {"x": 8.5, "y": 3.5})"));
}

TEST_CASE("On the table secret stairs are flush too") {
  Layout layout = drawn({"111", "111"});
  layout.doors = {{.id = 1, .kind = DoorKind::exit, .at = {1, -1}, .rooms = {1, 0}}};
  layout.doors[0].secret = true;
  // The picture begins two tiles before the floor.
  CHECK_THAT(exported(layout, "m.dd2vtt", "m.dd2vtt"), has_text(R"("position": {"x": 3.5, "y": 2})"));
}

TEST_CASE("On the table a brazier gives light, unless it is hidden") {
  Layout layout = grotto();
  layout.markers = {{1, "brazier", {1, 1}}};
  CHECK_THAT(exported(layout, "m.dd2vtt", "m.dd2vtt"), has_text(R"({"x": 3.5, "y": 3.5}, "range": 4)"));
  layout.markers[0].visible = false;
  CHECK_THAT(exported(layout, "m.dd2vtt", "m.dd2vtt"), !has_text(R"("range")"));
}

TEST_CASE("On the table bars block, and a large map keeps squares of 50 pixels") {
  Layout layout = grotto();
  layout.doors[0].kind = DoorKind::barred;
  layout.rooms[1].rects = {{5, 0, 200, 3}};
  const std::string text = exported(layout, "m.dd2vtt --table", "m.dd2vtt");
  CHECK_THAT(text, has_text(R"("closed": true)"));
  CHECK_THAT(text, has_text(R"("pixels_per_grid": 50)"));
}

TEST_CASE("Warren renews its own -vtt.png whatever extension the map beside it has, and no other picture") {
  const Scratch folder;
  save_layout(drawn({"1"}), folder / "small.json");
  save_layout(grotto(), folder / "m.json");
  std::string last;
  for (const char* arguments :
       {"small.json m.dd2vtt", "m.json m.uvtt", "small.json m.dat --to uvtt", "m.json m.dd2vtt"}) {
    CHECK(warren(folder, std::string("convert ") + arguments).err == "");
    const std::string now = read_file(folder / "m-vtt.png");
    CHECK((std::exchange(last, now) != now));
  }
  REQUIRE(warren(folder, "convert m.json m-vtt.png").status == 0);
  const std::string handout = read_file(folder / "m-vtt.png");
  CHECK_THAT(warren(folder, "convert m.json m.uvtt").err, has_text("m-vtt.png"));
  CHECK((read_file(folder / "m-vtt.png") == handout));
}

TEST_CASE("An option of another format changes nothing") {
  const Layout layout = generate(recipe("digger tabletop"));
  const auto picture = [&](bool table) {
    return render_export(layout, {.tile_size = 8, .table = table}, "m.png").files[0].bytes;
  };
  CHECK((picture(true) == picture(false)));
}

}  // namespace warren::test
