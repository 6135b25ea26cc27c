// The words of the key, as Markdown has them.
#include <fmt/format.h>

#include "core/floors/project.hpp"
#include "core/formats/export.hpp"
#include "core/formats/key/rich_text.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::string key_of(const Project& project) {
  return render_export(project, {.format = Format::md}, "m.md").files.at(0).bytes;
}

/// The text from a room's heading to the next heading. Empty if the room has no entry.
std::string key_entry(const std::string& key, const std::string& number) {
  const std::size_t from = std::min(key.find("# " + number + '.'), key.find("# " + number + '\n'));
  return from == std::string::npos ? "" : key.substr(from, key.find("\n#", from) - from);
}

void put_markers(Layout& layout, const Marker& like, const std::vector<Point>& tiles) {
  for (const Point tile : tiles) {
    Marker marker = like;
    marker.id = next_id(layout.markers);
    marker.at = tile;
    layout.markers.push_back(marker);
  }
}

Marker stocked_ghoul() {
  return {.kind = "monster",
          .details = {"Ghoul",
                      "Its claws **paralyse**, and it will not cross running water.",
                      {{"ac", "12"}, {"hp", "22"}, {"attack", R"("claws 1d6")"}, {"cost", "3"}}},
          .rule = std::string(stock_rule)};
}

int times_in(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_CASE("Every room has an entry, whose exits lead through bare corridors") {
  Layout layout = drawn({"11+aaa+22", "    +    ", "    3    "});
  CHECK_THAT(key_entry(key_of(layout), "1"), has_text("east to 2 and 3."));
  CHECK_THAT(key_entry(key_of(layout), "3"), has_text("Empty.") && has_text("north to 1 and 2."));
  CHECK(key_entry(key_of(layout), "C11") == "");
  layout.rooms.back().details.note = "It slopes.";
  CHECK_THAT(key_entry(key_of(layout), "1"), has_text("east to C11."));
  CHECK_THAT(key_entry(key_of(layout), "C11"), has_text("east to 2; south to 3; west to 1."));
}

TEST_CASE("A secret or locked door is under the room from which players meet it") {
  Layout layout = drawn({"33Sbb+11+aaL22"});
  layout.doors[3].needs = {"Iron key"};
  layout.markers = {key_at(1, {0, 0}, "Iron key")};
  const bool swapped = GENERATE(false, true);
  for (Door& door : layout.doors) {
    if (swapped) std::swap(door.rooms[0], door.rooms[1]);
  }
  const std::string key = key_of(layout);
  CHECK_THAT(key_entry(key, "1"),
             has_text("Secret door***, west along the corridor, to room 3.") &&
                 has_text("east along the corridor, to room 2, opened by Iron key in room 3.") &&
                 has_text("Exits:* west to a dead end."));
  CHECK_THAT(key_entry(key, "2"), !has_text("ocked") && has_text("west to 1."));
  CHECK_THAT(key_entry(key, "3"), has_text("east, by a secret door, to 1.") &&
                                      has_text("**Iron key** opens the locked door from room 1 to room 2."));
}

TEST_CASE("A secret door between two known rooms is under both, and its note under one") {
  Layout layout = drawn({"111+2", "+   S", "33333"});
  std::ranges::find(layout.doors, DoorKind::secret, &Door::kind)->details.note = "It pivots.";
  const std::string key = key_of(layout);
  CHECK_THAT(key_entry(key, "2"), has_text("Secret door***, south, to room 3."));
  CHECK_THAT(key_entry(key, "3"), has_text("Secret door***, north, to room 2."));
  CHECK(times_in(key, "It pivots.") == 1);
}

TEST_CASE("A lever says which lock it opens on another floor") {
  Project project = drawn({"11+22"});
  project.floors.push_back({"2", std::make_shared<const Layout>(drawn({"11+22L33"}))});
  change_floor(project, 0,
               [](Layout& upper) { put_markers(upper, {.kind = "lever", .gives = "Winch"}, {{3, 0}}); });
  change_floor(project, 1, [](Layout& lower) { lower.doors[1].needs = {"Winch"}; });
  CHECK_THAT(key_of(project), has_text("opens the locked door from room 2-2 to room 2-3.") &&
                                  has_text("opened by the lever in room 1-2."));
}

TEST_CASE("Furniture is a sentence with counts and plurals, after the designer's words") {
  Layout layout = drawn(std::vector<std::string>(5, "11111"));
  layout.rooms[0].purpose = "crypt";
  layout.rooms[0].details = {"Abbot's rest", "It is *cold*."};
  put_markers(layout, {.kind = "altar"}, {{2, 0}});
  put_markers(layout, {.kind = "armour"}, {{0, 0}, {4, 0}, {0, 4}});
  put_markers(layout, {.kind = "bench"}, {{1, 2}, {3, 2}});
  put_markers(layout, {.kind = "enemy slot"}, {{2, 2}});
  CHECK_THAT(key_of(layout),
             has_text("1. Abbot's rest (crypt, start)\n\nIt is *cold*.\n\nAn altar stands against the "
                      "north wall, with three suits of armour and two benches.") &&
                 !has_text("slot"));
}

TEST_CASE("Stock is grouped by name, and a long note of several rooms is told once") {
  Layout layout = drawn({"11+2222+33"});
  put_markers(layout, stocked_ghoul(), {{3, 0}, {4, 0}});
  Marker late = stocked_ghoul();
  late.details.properties.push_back({"wave", "2"});
  put_markers(layout, late, {{5, 0}});
  std::string key = key_of(layout);
  CHECK_THAT(key_entry(key, "2"),
             has_text("**Ghoul** ×2 (AC 12, HP 22, attack claws 1d6). Its claws **paralyse**") &&
                 has_text("in the second wave") && !has_text("cost"));
  CHECK(times_in(key, "running water") == 1);

  put_markers(layout, stocked_ghoul(), {{8, 0}});
  key = key_of(layout);
  CHECK_THAT(key_entry(key, "3"), has_text("**Ghoul**† (AC 12") && !has_text("running water"));
  CHECK_THAT(key.substr(key.find("Bestiary")), has_text("Its claws") && has_text("Found in rooms 2 and 3."));
  CHECK(times_in(key, "running water") == 1);
}

TEST_CASE("A bestiary has every creature, and a note on a thing ends with a full stop") {
  Layout layout = drawn({"11+22+33"});
  put_markers(layout, stocked_ghoul(), {{3, 0}, {6, 0}});
  put_markers(layout, {.kind = "enemy", .details = {"Lich", "Flees at 20 HP"}}, {{7, 0}});
  const std::string key = key_of(layout);
  CHECK_THAT(key_entry(key, "3"), has_text("**Lich**. Flees at 20 HP."));
  CHECK_THAT(key.substr(key.find("Bestiary")), has_text("Lich") && has_text("Found in room 3."));
}

TEST_CASE("The players' file has no stock or introduction") {
  Layout layout = drawn({"11+22"});
  layout.rooms[1].details = {"Hall", "A trap door."};
  put_markers(layout, stocked_ghoul(), {{3, 0}});
  Marker statue = stocked_ghoul();
  statue.kind = "statue";
  put_markers(layout, statue, {{4, 0}});
  Project project = layout;
  project.title = "The Crypt";
  project.introduction = "The sexton did it.";
  CHECK_THAT(render_export(project, {.format = Format::json, .player = true}, "m.json").files[0].bytes,
             has_text("The Crypt") && !has_text("sexton") && !has_text("statue"));
}

TEST_CASE("A name is never taken for Markdown") {
  Layout layout = drawn({"11"});
  layout.rooms[0].role.clear();
  layout.rooms[0].details.name = "*Star* [1](x) <b>\n# _a_";
  const std::vector<NoteParagraph> read = read_note(key_of(layout));
  REQUIRE(read.size() == 2);
  CHECK(read[1].text.text() == "1. *Star* [1](x) <b> # _a_");
}

TEST_CASE("A note has bold, italics and lists, and loses none of its words") {
  const std::vector<NoteParagraph> read = read_note("A **big** *cat*\nsleeps.\n\n3. one\n4. two\n   - deep");
  REQUIRE(read.size() == 4);
  CHECK(read[0].text.text() == "A big cat\nsleeps.");
  CHECK(markdown_of(read[0].text) == "A **big** *cat* sleeps.");
  CHECK(read[2].bullet == "4.");
  CHECK(read[3].depth == 2);
  for (const char* typed : {"2d6*10 gp and 1d4*100 sp", "<b>&amp; <!-- x -->", "[GM]: secret", "D&D; a < b",
                            "```x", ">15 on a search", "1. rats\n3. bats\n6. the lich"})
    CHECK(read_note(typed).at(0).text.text() == typed);
  CHECK(read_note("- >15").at(0).text.text() == ">15");
  CHECK(read_note("![Map](map.png)").at(0).text.text() == "Map (map.png)");
}

TEST_CASE("Each room of every generator's level has one entry") {
  for (const char* words : {"digger furnished", "mission", "cave", "floorplan", "deck", "walk"}) {
    INFO(words);
    const Layout layout = generate(recipe(words));
    const std::string key = key_of(layout);
    for (int number = 1; number <= count_rooms(layout); ++number)
      CHECK(times_in(key, fmt::format("# {}.", number)) + times_in(key, fmt::format("# {}\n", number)) == 1);
    for (const Door& door : layout.doors) {
      if (!door.needs.empty()) CHECK_THAT(key, has_text("opened by"));
    }
  }
}

}  // namespace warren::test
