// The map's drawing: hatching, entrances, captions and the marks of stock.
#include <algorithm>

#include "core/base/lists.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// A layout's map in ink.
struct InkedMap {
  static constexpr int tile = 20;

  explicit InkedMap(Layout drawn, ExportOptions asked = {})
      : layout(std::move(drawn)),
        options(std::move(asked)),
        tile_grid(layout),
        drawing({layout, tile_grid, options}),
        whole(image(drawing.extent())) {}

  [[nodiscard]] Image image(Rect area) const {
    return image_of({area.w * tile, area.h * tile},
                    [&](Pen& pen) { pen.within({}, tile, [&] { drawing.draw(pen, area); }); });
  }

  /// From 0 for white to 1 for black.
  [[nodiscard]] double darkness(RectF box) const {
    const Rect area = drawing.extent();
    const auto pixels = [](double tiles) { return static_cast<int>(tiles * tile); };
    const Rect part{pixels(box.x - area.x), pixels(box.y - area.y), pixels(box.w), pixels(box.h)};
    double sum = 0;
    for_each_tile(part, [&](Point p) { sum += 1 - channel(pixel(whole, p.x, p.y), 1); });
    return sum / (part.w * part.h);
  }

  [[nodiscard]] bool says(std::string_view text) const {
    return has_item(drawing.captions(), text, &MapCaption::text);
  }

  Layout layout;
  ExportOptions options;
  TileGrid tile_grid;
  MapDrawing drawing;
  Image whole;
};

Layout bare_hall() {
  return drawn(std::vector<std::string>(7, std::string(9, '1')));
}

std::string bytes_of(const Layout& layout, const std::string& file, const std::string& flags = "") {
  const Scratch folder;
  save_layout(layout, folder / "a.json");
  REQUIRE(warren(folder, "convert a.json " + file + flags).status == 0);
  return read_file(folder / file);
}

}  // namespace

TEST_CASE("Every wall is hatched, and so is all of a narrow gap, but open rock is white") {
  const InkedMap map{drawn(std::vector<std::string>(12, "1111   2222        3333")), {.bare = true}};
  for (int y = 0; y < 12; ++y) {
    for (const double x : {-0.75, 4.2, 5.25, 6.3, 11.2, 18.25})
      CHECK(map.darkness({x, 1.0 * y, 0.5, 1}) > 0.08);
  }
  CHECK(map.darkness({12.6, 0, 4.8, 12}) == 0);
}

TEST_CASE("A small pocket of rock between rooms is all hatched") {
  std::vector<std::string> rows(7, "1     1");
  rows.front() = rows.back() = "1111111";
  CHECK(InkedMap(drawn(rows), {.bare = true}).darkness({3, 3, 1, 1}) > 0.1);
}

TEST_CASE("A part of a map is drawn as it is in the whole, so that pages match") {
  const InkedMap map{generate(recipe("digger tabletop"))};
  const Rect all = map.drawing.extent();
  const Image part = map.image({all.x + all.w / 3, all.y + all.h / 3, 10, 10});
  int differing = 0;
  for_each_tile({0, 0, part.width, part.height}, [&](Point p) {
    const Color there = pixel(map.whole, p.x + all.w / 3 * InkedMap::tile, p.y + all.h / 3 * InkedMap::tile);
    differing += std::abs(channel(pixel(part, p.x, p.y), 1) - channel(there, 1)) > 0.2F ? 1 : 0;
  });
  CHECK(differing == 0);
}

TEST_CASE("A floor lies in the shadow of its north and west walls") {
  const InkedMap map{bare_hall(), {.bare = true}};
  CHECK(map.darkness({0.5, 0.1, 8, 0.15}) > map.darkness({0.5, 6.75, 8, 0.15}) + 0.08);
}

TEST_CASE("The entrance leads out through the wall, and other stairs end at one") {
  Layout layout = bare_hall();
  layout.doors = {{.id = 1, .kind = DoorKind::exit, .at = {4, -1}, .rooms = {1, 0}, .flight = Flight::up},
                  {.id = 2, .kind = DoorKind::exit, .at = {4, 7}, .rooms = {1, 0}, .flight = Flight::down}};
  const InkedMap map{layout};
  CHECK(map.darkness({4.2, -1.1, 0.6, 0.2}) < 0.4);
  CHECK(map.darkness({4.2, 7.95, 0.6, 0.2}) > 0.8);
  CHECK(map.says("Entrance"));
}

TEST_CASE("No number or name lies on stairs, a marker or another caption") {
  for (int seed = 1; seed <= 6; ++seed) {
    const InkedMap map{project_of("digger tabletop", 2, seed)[1], {.room_names = true}};
    std::vector<RectF> taken;
    for (const Marker& marker : map.layout.markers) {
      if (!marker_facts(marker.kind).flat && marker.kind != water_marker)
        taken.push_back(box_of(marker.footprint()));
    }
    for (const Door& door :
         filtered(map.layout.doors, [](const Door& each) { return each.kind == DoorKind::exit; }))
      taken.push_back(
          box_of(shifted(door_tiles(map.layout, door), directions[side_of(map.layout, door)] * -1)));
    CHECK(std::ssize(map.drawing.captions()) > count_rooms(map.layout));
    for (const MapCaption& caption : map.drawing.captions()) {
      INFO(seed << ": " << caption.text);
      CHECK(std::ranges::none_of(taken, [&](RectF box) { return shared_area(box, caption.box) > 0.02; }));
      taken.push_back(caption.box);
    }
  }
}

TEST_CASE("The number of a full room stands beside it") {
  Layout layout = drawn({"11"});
  layout.markers = {{1, "chest", {0, 0}}, {2, "enemy", {1, 0}}};
  const InkedMap map{layout};
  CHECK(shared_area(map.drawing.captions().at(0).box, {0, 0, 2, 1}) == 0);
}

TEST_CASE("Ink has signs for roles and names of rooms only if asked, and players never get purposes") {
  Layout layout = bare_hall();
  layout.rooms[0].purpose = "library";
  CHECK_FALSE(InkedMap{layout}.drawing.captions().at(0).role);
  CHECK(InkedMap{layout, {.role_signs = true}}.drawing.captions().at(0).role);
  CHECK_FALSE(InkedMap{layout}.says("Library"));
  CHECK(InkedMap{layout, {.room_names = true}}.says("Library"));
  const std::string flags = " --player --names --room-names";
  CHECK((bytes_of(layout, "m.png", flags) == bytes_of(bare_hall(), "m.png", flags)));
  layout.rooms[0].details.name = "Scriptorium";
  CHECK(InkedMap{layout, {.room_names = true}}.says("Scriptorium"));
  CHECK((bytes_of(layout, "m.png", " --player --room-names") == bytes_of(bare_hall(), "m.png", " --player")));
}

TEST_CASE("Each thing of a floor has a tag of its own") {
  Layout layout = bare_hall();
  for (const char* thing : {"Gold key", "Small key", "Sapphire key", "Lever 1", "Lever 2", "the Hook"})
    layout.markers.push_back(key_at(next_id(layout.markers), {}, thing));
  const ThingTags tags(layout);
  CHECK(transformed(layout.markers, [&](const Marker& marker) { return tags.of(marker.gives); }) ==
        std::vector<std::string>{"G", "Sm", "Sa", "L1", "L2", "H"});
}

TEST_CASE("A key and its lock on another floor share their tag") {
  Layout above = bare_hall();
  above.markers = {key_at(1, {}, "Gold key"), key_at(2, {}, "Gold key II")};
  Layout below = drawn({"1+2"});
  below.doors[0].kind = DoorKind::locked;
  below.doors[0].needs = {"Gold key II"};
  Project project = above;
  project.floors.push_back({"2", std::make_shared<const Layout>(below)});
  const Tags carried = carried_tags(project);
  CHECK(ThingTags(above, &carried).of("Gold key II") == ThingTags(below, &carried).of("Gold key II"));
  CHECK(ThingTags(above, &carried).of("Gold key II") != ThingTags(above, &carried).of("Gold key"));
}

TEST_CASE("Creatures share no tag with each other, with a key or with a secret door") {
  Layout layout = drawn({"111S222"});
  layout.markers = {key_at(1, {}, "Gold key")};
  for (const char* name : {"Ghoul", "Giant rat", "Giant spider", "Skeleton", "Zombie"})
    layout.markers.push_back({.id = next_id(layout.markers), .kind = "enemy", .details = {name}});
  const ThingTags tags(layout);
  CHECK(transformed(layout.markers, [&](const Marker& marker) {
          return tags.of(marker.gives.empty() ? marker.details.name : marker.gives);
        }) == std::vector<std::string>{"Go", "Gh", "Gr", "Gs", "Sk", "Z"});
}

TEST_CASE("A creature's token bears the initial of its name") {
  const auto token = [](const char* kind, const char* name) {
    Layout layout = bare_hall();
    layout.markers = {
        {.id = 1, .kind = kind, .at = {2, 2}, .details = {name}, .rule = std::string(stock_rule)}};
    return InkedMap{layout, {.bare = true}}.whole.pixels;
  };
  CHECK((token("monster", "a ghoul") == token("enemy", "Goblin")));
  CHECK((token("monster", "a ghoul") != token("monster", "a wight")));
}

TEST_CASE("Slots are in no picture or mesh, and a monster has the tile of an enemy") {
  Layout layout = bare_hall();
  layout.markers = {{1, "enemy slot", {4, 3}}};
  CHECK((bytes_of(layout, "m.png") == bytes_of(bare_hall(), "m.png")));
  CHECK((bytes_of(layout, "m.glb") == bytes_of(bare_hall(), "m.glb")));
  CHECK((bytes_of(layout, "m.png", " --to art") == bytes_of(bare_hall(), "m.png", " --to art")));
  layout.markers[0].kind = "monster";
  const std::string monster = bytes_of(layout, "m.png", " --to art");
  layout.markers[0].kind = "enemy";
  CHECK((monster == bytes_of(layout, "m.png", " --to art")));
}

TEST_CASE("A PDF of many furnished rooms with curved walls stays small") {
  const Layout layout = generate(recipe("digger tabletop rooms=40 width=120 height=120"));
  REQUIRE(has_shaped_rooms(layout));
  CHECK(bytes_of(layout, "m.pdf", " --bare").size() < 1'000'000);
}

TEST_CASE("A tabletop in tiles has the art of the level without its secrets and stock") {
  Layout layout = drawn({"1111 222", "1111S222", "1111 222"});
  layout.markers = {{.id = 1, .kind = "monster", .at = {1, 1}, .rule = std::string(stock_rule)}};
  const Scratch folder;
  save_layout(layout, folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.dd2vtt --style tiles").status == 0);
  CHECK_THAT(read_file(folder / "m.dd2vtt"), has_text(R"("position": {"x": 5, "y": 2.5})"));
  CHECK(warren(folder, "convert a.json m.png --style tiles").status != 0);
  layout.markers.clear();
  layout.doors.clear();
  layout.rooms[0].role.clear();
  CHECK((read_file(folder / "m-vtt.png") == bytes_of(layout, "m.png", " --to art --tile-size 64")));
}

}  // namespace warren::test
