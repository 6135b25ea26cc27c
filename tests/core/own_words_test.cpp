#include "core/generate/regenerate.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// What opens if a script wrote the layout, and said nothing of pins.
Layout as_a_script_wrote(const Layout& layout) {
  std::string text = format_layout(layout);
  const std::string_view field = R"("pinned": false, )";
  for (auto at = text.find(field); at != std::string::npos; at = text.find(field))
    text.erase(at, field.size());
  return parse_layout(text);
}

}  // namespace

TEST_CASE("A name or a note in a file keeps its room through a reroll, for every generator") {
  for (const char* words : {"digger", "walk", "floorplan", "deck", "cave", "flow"}) {
    CAPTURE(words);
    Layout layout = generate(recipe(words, 3));
    const std::vector<Id> rooms = some_rooms(layout, 2, 1);
    find_item(layout.rooms, rooms[0])->details.name = "Guard room";
    find_item(layout.rooms, rooms[1])->details.note = "It smells of rats.";
    const Layout opened = as_a_script_wrote(layout);
    REQUIRE(pinned_rooms(opened) == rooms);
    const Layout again = rerolled(opened, 9);
    for (const Id id : rooms) {
      CHECK(find_item(again.rooms, id)->rects == find_item(layout.rooms, id)->rects);
      CHECK(find_item(again.rooms, id)->details == find_item(layout.rooms, id)->details);
    }
  }
}

TEST_CASE("Words on a door or a marker in a file pin their rooms") {
  Layout layout = generate(recipe("digger locks=1", 3));
  std::vector<Id> expected;
  SECTION("a door's note") {
    Door& door = *std::ranges::find_if(layout.doors, is_passage);
    door.details.note = "It creaks.";
    expected = {std::ranges::min(door.rooms), std::ranges::max(door.rooms)};
  }
  SECTION("a key's name") {
    layout.markers.at(0).details.name = "The abbot's key";
    expected = {room_at(layout, layout.markers[0].at)->id};
  }
  CHECK(pinned_rooms(as_a_script_wrote(layout)) == expected);
}

TEST_CASE("The names that a generator gives hold no room") {
  std::vector<Recipe> recipes;
  for (const std::string& preset : every_preset()) recipes.push_back(recipe(preset));
  recipes.push_back(recipe("deck forward cards.Lair.pile_2=1 cards.Lair.role=none"));
  Recipe& furnished = recipes.emplace_back(recipe("digger templates locks=2"));
  for (Template& each : furnished.templates) {
    each.room = {"The " + each.name, "As drawn."};
    for (Marker& marker : each.markers) marker.details.note = "Dusty.";
  }
  for (const Recipe& each : recipes) {
    CAPTURE(each.generator);
    CHECK(pinned_rooms(as_a_script_wrote(generate(each))).empty());
  }
}

TEST_CASE("A named room that was released stays released in its file") {
  Layout layout = set_details(generate(recipe("digger")), {{3}}, {"Guard room"}).layout;
  layout = set_pinned(layout, {3}, false).layout;
  CHECK(parse_layout(format_layout(layout)) == layout);
}

TEST_CASE("Names pin nothing in a drawn map with no pins, all of which a generator keeps") {
  Layout layout = drawn({"1+2+3"});
  layout.rooms[1].details.name = "Guard room";
  CHECK(pinned_rooms(as_a_script_wrote(layout)).empty());
  layout.rooms[0].pinned = true;
  CHECK(pinned_rooms(as_a_script_wrote(layout)) == std::vector<Id>{1, 2});
}

TEST_CASE("Naming linked stairs pins the rooms at both ends") {
  Layout layout = add_stairs(drawn({"111   222"}), {1, -1}, {7, -1}).layout;
  layout = set_pinned(layout, {1, 2}, false).layout;
  CHECK(pinned_rooms(set_details(layout, {.doors = {1}}, {"Back stairs"}).layout) == std::vector<Id>{1, 2});
}

}  // namespace warren::test
