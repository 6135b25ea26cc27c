// The files that these tests read were written by releases 0.1 to 0.3, and stand for what designers have on
// disk. Never rewrite them.
#include <algorithm>

#include "core/analyze/numbers.hpp"
#include "core/edit/losses.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/io/format.hpp"
#include "core/io/json.hpp"
#include "core/io/layout_file.hpp"
#include "core/params/values.hpp"
#include "core/system/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/prepared.hpp"

namespace warren::test {
namespace {

const Path old_files = Path(WARREN_SOURCE) / "tests/saved";

const std::vector<std::string> old_levels{
    "v1-digger.json",       "v1-walk.json",       "v1-floorplan.json", "v1-deck.json",
    "v1-cave.json",         "v2-flow.json",       "v1-project.json",   "0.2/pinned-flow.json",
    "0.2/side-stairs.json", "0.2/own-fields.json"};

/// Checks that `now` has every value of `old` in the same place, perhaps with `own_` before its name.
void check_holds(Json old, Json now) {
  if (old.type() == JsonType::array) {
    REQUIRE(now.items().size() == old.items().size());
    for (std::size_t i = 0; i < old.items().size(); ++i) check_holds(old.items()[i], now.items()[i]);
  } else if (old.type() == JsonType::object) {
    const std::vector<std::string_view> gone{"version",           "requires",      "loops_may_bend",
                                             "loops_obey_length", "template_keys", "own"};
    for (const Json member : old.members()) {
      if (member.type() == JsonType::null || std::ranges::count(gone, member.key()) > 0) continue;
      INFO(member.key() << " on line " << member.line());
      const auto moved = now.find("own_" + std::string(member.key()));
      const auto found = moved ? moved : now.find(member.key());
      if (!found && member.dump() == "[]") continue;
      REQUIRE(found);
      check_holds(member, *found);
    }
  } else {
    CHECK(now.text() == old.text());
  }
}

/// A layout file of one room, with more fields at its top and in that room.
std::string old_file(int version, const std::string& top, const std::string& room = "") {
  return R"({"format": "warren-layout", "version": )" + std::to_string(version) + top +
         R"(, "rooms": [{"id": 1, "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}])" + room + "}]}";
}

Params params_in(int version, const std::string& recipe) {
  return parse_layout(old_file(version, R"(, "recipe": )" + recipe)).recipe.value().params;
}

std::string code_of_reading(const std::string& text) {
  try {
    parse_project(text);
  } catch (const Error& error) {
    return std::string(error.code());
  }
  return "";
}

}  // namespace

TEST_CASE("An old level opens whole, and is saved in a form that opens as the same level") {
  for (const std::string& name : old_levels) {
    INFO(name);
    const std::string bytes = read_file(old_files / name);
    const Project project = parse_project(bytes);
    const std::string saved = format_project(project);
    check_holds(JsonTree(bytes).root(), JsonTree(saved).root());
    CHECK(JsonTree(saved).root().find("version").value().text() == (project.size() > 1 ? "2" : "3"));
    std::vector<std::string> warnings;
    CHECK(parse_project(saved, &warnings) == project);
    CHECK(warnings.empty());
  }
}

TEST_CASE("A level of release 0.3 opens whole and with no warning, and a game gets its saved map") {
  for (const std::string name : {"0.3/mission.json", "0.3/painted-floors.json"}) {
    INFO(name);
    const std::string bytes = read_file(old_files / name);
    std::vector<std::string> warnings;
    const Project project = parse_project(bytes, &warnings);
    CHECK(warnings.empty());
    const std::string saved = format_project(project);
    check_holds(JsonTree(bytes).root(), JsonTree(saved).root());
    const Prepared game(project);
    for (int floor = 0; floor < project.size(); ++floor)
      CHECK(game.generate(game.recipe()->seed, floor) == project[floor]);
  }
}

TEST_CASE("A game gets an old level's saved map for the saved seed, and a new map for any other") {
  for (const std::string& name : old_levels) {
    INFO(name);
    const Prepared game(load_project(old_files / name));
    for (int floor = 0; floor < game.project().size(); ++floor) {
      const Layout& saved = game.project()[floor];
      CHECK(is_from_another_revision(saved));
      CHECK(game.generate(game.recipe()->seed, floor) == saved);
      CHECK_FALSE(is_from_another_revision(game.generate(Seed(77), floor)));
    }
  }
}

TEST_CASE("No wall or door of a map of another revision counts as a hand edit") {
  Layout layout = generate(recipe("digger", 1));
  layout.recipe.value().seed = Seed(2);
  CHECK_FALSE(unpinned_edits(layout).empty());
  layout.recipe.value().revision = 1;
  CHECK(unpinned_edits(layout).empty());
}

TEST_CASE("A reroll of an old file names the loss of what no generator makes") {
  const Project old = parse_project(read_file(old_files / "0.2/own-fields.json"));
  const std::string edits =
      "the changes to 1 unpinned room and the changes to 1 unpinned door and the changes to 1 unpinned "
      "marker";
  CHECK(unpinned_edits(old[0]) == edits);
  CHECK(unpinned_edits(old[1]).empty());
  for (Losses losses : {Losses(), Losses(old)})
    CHECK_THAT(losses.in_project(old, generate_project(old, Seed(9))), has_text(edits));

  Layout second = old[1];
  second.rooms[1].details.properties.push_back({"music", "3"});
  second.rooms[2].details.note = "Damp";
  CHECK(unpinned_edits(second) == "the changes to 2 unpinned rooms");
}

TEST_CASE("What generators name and place is no hand edit on a map of another revision") {
  for (const std::string& words : every_preset()) {
    INFO(words);
    Layout layout = generate(recipe(words, 2));
    layout.recipe.value().revision = 1000;
    CHECK(unpinned_edits(layout) == "");
  }
}

TEST_CASE("An old library opens whole") {
  for (const std::string name : {"0.2/library.json", "0.2/settings/library.json"}) {
    const std::string bytes = read_file(old_files / name);
    const std::string saved = format_library(parse_library(bytes));
    check_holds(JsonTree(bytes).root(), JsonTree(saved).root());
    CHECK(parse_library(saved) == parse_library(bytes));
  }
}

TEST_CASE("A library of release 0.3 opens whole, with its art, purposes and themes") {
  const Scratch folder;
  std::filesystem::copy_file(old_files / "0.3/library.json", folder / "old.json");
  save_library(load_library(folder / "old.json"), load_furnishing(folder / "old.json"), folder / "new.json");
  check_holds(JsonTree(read_file(folder / "old.json")).root(),
              JsonTree(read_file(folder / "new.json")).root());
}

TEST_CASE("A parameter that an old file leaves out has the value that it had then") {
  for (const int version : {1, 2}) {
    const Params digger =
        params_in(version, R"({"generator": "Digger", "params": {"width": 50, "loops": null}})");
    CHECK(value_of<int>(digger, "width") == 50);
    CHECK(value_of<int>(digger, "rooms") == 20);
    CHECK(value_of<int>(digger, "loops") == 0);
    CHECK(value_of<Range>(digger, "room_width") == Range{3, 8});
    CHECK(table_rows(digger, "rules").empty());
    CHECK(value_of<std::string>(params_in(version, R"({"generator": "walk"})"), "doors") == "all");
  }
  const Params row =
      params_in(1, R"({"generator": "walk", "params": {"rules.shop.count": 2, "contents": {"x": {}}}})");
  CHECK(table_rows(row, "rules") == std::vector<std::string>{"shop"});
  CHECK(value_of<Chance>(row, "rules.shop.chance") == percent(100));
  CHECK(value_of<std::string>(row, "contents.x.kind") == "chest");
}

TEST_CASE("An old file of any generator can be generated, with or without the retired parameters") {
  for (const std::string name : {"digger", "walk", "floorplan", "deck", "flow", "cave"}) {
    const std::string start = R"(, "recipe": {"generator": ")" + name + R"(", "params": {)";
    const Layout bare = parse_layout(old_file(1, start + "}}"));
    CHECK(bare.recipe.value().unknown_params.empty());
    CHECK(parse_layout(old_file(
              1, start + R"("template_keys": true, "loops_may_bend": true, "loops_obey_length": true}})")) ==
          bare);
  }
}

TEST_CASE("Own fields that release 0.2 carried under Warren's names get own_ before them") {
  std::vector<std::string> warnings;
  const Layout first = load_project(old_files / "0.2/own-fields.json", &warnings)[0];
  CHECK(first.rooms[0].details.unknown ==
        Fields{{"own_number", R"("3a")"}, {"own_shape", R"("mound")"}, {"own_node", "7"}});
  CHECK(first.doors[0].details.unknown ==
        Fields{{"own_one_way", R"("east")"}, {"own_to", R"("the crypt")"}, {"own_flight", "3"}});
  CHECK(first.markers.back().details.unknown ==
        Fields{{"own_visible", R"("at night")"}, {"own_offset", "[1, 2]"}});
  CHECK(first.unknown == Fields{{"own_tileset", R"("mossy")"}, {"own_marker_kinds", R"("usual")"}});
  CHECK(first.recipe.value().unknown == Fields{{"own_revision", R"("second draft")"}});
  CHECK(warnings.size() == 11);
  CHECK(RoomNumbers(first)[1] == 1);
  CHECK(RoomNumbers(first)[2] == 9);
}

TEST_CASE("In version 1, fields that only version 2 had are the designer's own whatever they hold") {
  const std::string top = R"(, "floor_origin": {"x": 1, "y": 1}, "recipe": {"generator": "walk", "flow": 2,
      "floor_place": {}, "keep": {"reach": []},
      "templates": [{"name": "Nook", "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "spots": [{"x": 1, "y": -1}],
                     "room": "kitchen"}]})";
  const Layout layout = parse_layout(old_file(1, top));
  CHECK(layout.origin == Point{});
  CHECK(layout.unknown.at(0).name == "own_floor_origin");
  CHECK(layout.recipe.value().unknown == Fields{{"own_flow", "2"}, {"own_floor_place", "{}"}});
  CHECK(layout.recipe.value().keep.unknown == Fields{{"own_reach", "[]"}});
  CHECK(layout.recipe.value().templates.at(0).unknown == Fields{{"own_room", R"("kitchen")"}});
}

TEST_CASE("An own field never takes the name of another") {
  CHECK(parse_layout(old_file(2, "", R"(, "number": "3a", "own_number": "3b")")).rooms[0].details.unknown ==
        Fields{{"own_own_number", R"("3a")"}, {"own_number", R"("3b")"}});
}

TEST_CASE("A shape with a letter missing is refused in an old file too") {
  for (const int version : {1, 2})
    CHECK(code_of_reading(old_file(version, "", R"(, "shape": "rond")")) == "bad_file");
}

TEST_CASE("An old layout that is pasted into a project as a floor is upgraded") {
  const Project project =
      parse_project(R"({"format": "warren-project", "version": 2, "floors": [{"id": "a", "rooms": []}, )" +
                    old_file(2, R"(, "id": "b", "requires": ["flow"])", R"(, "number": "3a")") + "]}");
  CHECK(project[1].unknown.empty());
  CHECK(project[1].rooms[0].details.unknown == Fields{{"own_number", R"("3a")"}});
}

TEST_CASE("A pinned room of an old file keeps its scattered markers, which may have been edited") {
  const std::string marker = R"(, "markers": [{"id": 1, "kind": "enemy", "x": 1, "y": 1, "rule": "foes"}])";
  const std::string pinned = R"(, "pinned": true)";
  CHECK(parse_layout(old_file(1, marker, pinned)).rooms[0].keeps_contents);
  CHECK_FALSE(parse_layout(old_file(1, marker)).rooms[0].keeps_contents);
  CHECK_FALSE(parse_layout(old_file(1, "", pinned)).rooms[0].keeps_contents);
  CHECK_FALSE(parse_layout(old_file(3, marker, pinned)).rooms[0].keeps_contents);
}

TEST_CASE("A door that an old import barred with a property is a barred door") {
  const std::string doors =
      R"(, "doors": [{"id": 1, "kind": "door", "x": 3, "y": 1, "rooms": [1], "variant": "oak",
                                            "properties": {"barred": true}}])";
  const Door door = parse_layout(old_file(1, doors)).doors.at(0);
  CHECK(door.kind == DoorKind::barred_door);
  CHECK(door.details.unknown == Fields{{"own_variant", R"("oak")"}});
}

// If this fails because a default has changed, have the upgrade fill in the old value.
TEST_CASE("The cells that an old file leaves out of a row mean what they meant") {
  const Layout old = parse_layout(R"({"format": "warren-layout", "version": 1, "rooms": [], "recipe": {
      "generator": "deck", "params": {"rules": {"x": {}}, "contents": {"x": {}}, "cards": {"x": {}}}}})");
  std::string cells;
  for (const auto& [key, value] : old.recipe.value().params) {
    if (const CellKey cell = split_key(key); cell.row == "x" && !cell.column.starts_with("pile_"))
      cells += std::string(cell.column) + '=' + value_text(value) + ' ';
  }
  CHECK(
      cells ==
      "name= pool=0 role=none shape=dead_end "
      "area=0 blocks=off dead_end=off far=1 kind=chest name= near=1 rooms=plain "
      "chance=1 color=auto count=1 dead_end=off icon=auto locked=off max_distance=0 min_distance=0 path=any "
      "required=on ");
}

}  // namespace warren::test
