// The players' version of a level is compared with that of a twin that never had the secrets.
#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/edit/citations.hpp"
#include "core/floors/stairs.hpp"
#include "core/formats/export.hpp"
#include "core/formats/players/players.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

using FloorAndRoom = std::pair<int, Id>;

std::set<FloorAndRoom> walked_openly(const Project& project) {
  std::set<FloorAndRoom> seen{{0, room_with_role(project[0], role::start)->id}};
  for (std::size_t before = 0; std::exchange(before, seen.size()) != seen.size();) {
    for (const auto& [floor, room] : std::set(seen)) {
      for (const Door& door : project[floor].doors) {
        if (!touches(door, room) || door.kind == DoorKind::secret || !passable(door.kind) ||
            (door.one_way && door.rooms[0] != room))
          continue;
        const auto end = far_end(project, floor, door);
        seen.insert(end ? FloorAndRoom{end->floor, end->door->rooms[0]}
                        : FloorAndRoom{floor, room_beyond(project[floor], door, room)});
        seen.erase({floor, 0});
      }
    }
  }
  return seen;
}

/// What a walk from the start finds, with each round room built anew for the doors that are left. A cave
/// cannot be carved anew, so it is trimmed as for players; a test below has a cave and its true twin.
Project innocent_twin(Project project) {
  const std::set<FloorAndRoom> seen = walked_openly(project);
  for (int floor = 0; floor < project.size(); ++floor) {
    change_floor(project, floor, [&](Layout& layout) {
      const Layout trimmed = without_secrets(layout);
      const auto unseen = [&](Id room) { return room != 0 && !seen.contains({floor, room}); };
      std::erase_if(layout.doors, [&](const Door& door) {
        return door.kind == DoorKind::secret || std::ranges::any_of(door.rooms, unseen);
      });
      std::erase_if(layout.rooms, [&](const Room& room) { return unseen(room.id); });
      for (Room& room : layout.rooms) {
        const Rect box = bounds(room.rects);
        if (room.shape == RoomShape::cave) room.rects = find_item(trimmed.rooms, room.id)->rects;
        if (room.shape == RoomShape::round)
          room.rects = with_ways_in(ellipse_in(box), box, thresholds_of(layout, room.id));
      }
      std::erase_if(layout.markers,
                    [&](const Marker& marker) { return room_at(layout, marker.at) == nullptr; });
    });
  }
  std::erase_if(project.floors, [](const Floor& floor) { return floor.layout->rooms.empty(); });
  return project;
}

Project without_roles(Project project) {
  for (int floor = 0; floor < project.size(); ++floor) {
    change_floor(project, floor, [](Layout& layout) {
      for (Room& room : layout.rooms) room.role = room.role == role::start ? room.role : "";
      for (Door& door : layout.doors) door.one_way = false;
    });
  }
  return project;
}

/// The names and bytes of all files.
std::string files_of(const Project& project, const ExportOptions& options) {
  const Scratch folder;
  std::string all;
  for (const OutputFile& file :
       render_export(project, options, folder / fmt::format("m{}", info(options.format).extension)).files)
    all += path_text(file.path.filename()) + file.bytes;
  return all;
}

/// For the formats whose bytes hold a date or a counter.
std::vector<Color> pixels_of(const Project& project, const ExportOptions& options) {
  return preview_export(project, options, {500, 500}).image.pixels;
}

void check_players_see_the_same(const Project& level, const Project& twin) {
  using enum Format;
  const Project plain = without_roles(twin);
  for (const ExportOptions& options : std::vector<ExportOptions>{
           {.format = png, .player = true, .tile_size = 6, .names = true},
           {.format = png, .player = true, .style = "colours", .renumber = true, .tile_size = 6},
           {.format = uvtt, .player = true, .style = "colours", .tile_size = 4},
           {.format = art, .player = true, .tile_size = 4}}) {
    INFO(info(options.format).name << ' ' << options.style);
    CHECK((files_of(level, options) == files_of(options.renumber ? twin : plain, options)));
  }
  for (const Format format : {svg, pdf, tmj, tscn, glb}) {
    INFO(info(format).name);
    const ExportOptions options{.format = format, .player = true, .style = "colours", .tiles = "art"};
    CHECK((pixels_of(level, options) == pixels_of(plain, options)));
  }
  for (const Format format : {tmj, tmx, tscn, glb, obj, txt, csv, json, dot}) {
    INFO(info(format).name);
    CHECK((files_of(level, {.format = format, .player = true}) ==
           files_of(twin, {.format = format, .player = true})));
  }
}

/// The secret door leads from a stub of floor on the east side of room 1 to room 2.
Layout room_with_stub(RoomShape shape, Shape floor, Rect stub) {
  Layout layout = drawn({"1S2"});
  layout.rooms[0].shape = shape;
  layout.rooms[0].rects = united(std::move(floor), {stub});
  layout.doors[0].at = {stub.right(), stub.y};
  layout.rooms[1].rects = {{stub.right() + 1, stub.y - 1, 3, 3}};
  return layout;
}

}  // namespace

TEST_CASE("Players see a generated level as if it had been built without its secrets and roles") {
  for (const char* words :
       {"digger tabletop round_room_chance=1", "digger keep", "walk furnished rules.secret.dead_end=on",
        "floorplan furnished", "deck rules.secret.dead_end=on", "flow wings round_room_chance=1",
        "flow gauntlet cave_room_chance=0.5", "cave rules.secret.dead_end=on"}) {
    int with_secrets = 0;
    for (int seed = 1; with_secrets < seeds_to_try(2); ++seed) {
      INFO(words << " seed " << seed);
      REQUIRE(seed < 20 * (with_secrets + 1));
      const Project level = project_of(words, 1 + with_secrets % 2, seed);
      if (std::ranges::count(level[0].doors, DoorKind::secret, &Door::kind) == 0) continue;
      ++with_secrets;
      check_players_see_the_same(level, innocent_twin(level));
    }
  }
}

TEST_CASE("Players do not see a room that only a secret on another floor leads to") {
  const Project twin = innocent_twin(vault_below());
  REQUIRE(twin[1].rooms.size() == 2);
  check_players_see_the_same(vault_below(), twin);
}

TEST_CASE("Players see a room behind a secret door if open stairs lead there too") {
  Project project = vault_below();
  change_floor(project, 1, [](Layout& lower) {
    lower.doors.insert(lower.doors.begin() + 1, {.id = 2, .at = {3, 0}, .rooms = {2, 3}});
  });
  CHECK_THAT(files_of(project, {.format = Format::txt, .player = true, .floor = 1}),
             has_text(">...#...+...>"));
}

TEST_CASE("A one-way door or bars out of a secret room do not give it away") {
  Layout chute = drawn({"111S222", " +   + ", "333+444"});
  chute.doors[3].rooms = {4, 3};
  chute.doors[3].one_way = true;
  REQUIRE(innocent_twin(chute)[0].rooms.size() == 2);
  check_players_see_the_same(chute, innocent_twin(chute));
  Layout cell = drawn({"111S222+333"});
  cell.doors[1].kind = DoorKind::barred;
  check_players_see_the_same(cell, drawn({"111"}));
}

TEST_CASE("A wholly secret floor leaves no gap among the players' floors") {
  Project project = vault_below();
  project.floors.insert(project.floors.begin() + 1, project.floors[1]);
  project.floors[1].id = "vault";
  change_floor(project, 0, [](Layout& upper) { find_item(upper.doors, 8)->to.floor = "vault"; });
  change_floor(project, 1, [](Layout& vault) {
    vault.rooms = {vault.rooms[1]};
    vault.rooms[0].role = role::start;
    vault.doors = {vault.doors[1]};
  });
  change_floor(project, 2, [](Layout& lower) {
    lower.rooms.erase(lower.rooms.begin() + 1);
    lower.doors.erase(lower.doors.begin() + 1);
  });
  const Project twin = innocent_twin(project);
  REQUIRE(twin.size() == 2);
  check_players_see_the_same(project, twin);
  CHECK(render_export(project, {.format = Format::txt, .player = true}, "m.txt").warnings.size() == 1);
  CHECK(files_of(project, {.format = Format::txt, .player = true, .floor = 3}) ==
        files_of(twin, {.format = Format::txt, .player = true, .floor = 2}));
  CHECK_THROWS_AS(files_of(project, {.player = true, .floor = 2}), Error);
}

TEST_CASE("The master's map has the players' numbers when a room is hidden from another floor") {
  const Scratch folder;
  Project project = vault_below();
  change_floor(project, 1, [](Layout& lower) { lower.rooms[2].details.name = "Hall"; });
  save_project(project, folder / "a.json");
  CHECK_THAT(warren(folder, "convert a.json master.pdf").err, has_text("other numbers"));
  CHECK_THAT(output_of(folder, {"pdftotext", "-raw", "master.pdf", "-"}),
             has_text("2 Hall") && has_text("3 Vault"));
  CHECK(warren(folder, "convert a.json players.pdf --player --names").err == "");
  CHECK_THAT(output_of(folder, {"pdftotext", "-raw", "players.pdf", "-"}),
             has_text("2 Hall") && !has_text("Vault"));
}

TEST_CASE("A round room or a cave has no stub at its secret door, for players and on the table") {
  const Shape disc = ellipse_in({0, 0, 9, 9});
  for (const auto& [shape, stub] : {std::pair(RoomShape::round, Rect{6, 1, 3, 1}),
                                    {RoomShape::round, {9, 4, 2, 1}},
                                    {RoomShape::cave, {6, 1, 5, 1}}}) {
    INFO(name_of(shape) << ' ' << stub.w);
    const Layout level = room_with_stub(shape, disc, stub);
    Layout twin = level;
    twin.rooms[0].rects = disc;
    twin.doors.clear();
    const auto table_picture = [](const Layout& layout) {
      return render_export(layout, {.format = Format::uvtt, .tile_size = 10, .table = true}, "m.uvtt")
          .files[1]
          .bytes;
    };
    CHECK((table_picture(level) == table_picture(twin)));
    twin.rooms.pop_back();
    check_players_see_the_same(level, twin);
  }
}

TEST_CASE("On the table a round room's secret portal lies in its curve, between two ends of wall") {
  const Layout level = room_with_stub(RoomShape::round, ellipse_in({0, 0, 9, 9}), {6, 1, 3, 1});
  const JsonTree tree(render_export(level, {.format = Format::uvtt, .table = true}, "m.uvtt").files[0].bytes);
  for (const Json end : field(field(tree.root(), "portals").items().at(0), "bounds").items()) {
    // The picture begins two tiles before the floor.
    CHECK(std::abs(
              std::hypot(std::stod(field(end, "x").dump()) - 6.5, std::stod(field(end, "y").dump()) - 6.5) -
              4.5) < 0.01);
    CHECK_THAT(field(tree.root(), "line_of_sight").dump(), has_text(end.dump()));
  }
}

TEST_CASE(
    "On the table a secret portal is flush in the known room, also if the hidden one is nearer the start") {
  const Layout level = drawn({"1S2S5", "+   +", "3+444"});
  CHECK_THAT(files_of(level, {.format = Format::uvtt, .tile_size = 4, .table = true}),
             has_text(R"("position": {"x": 6, "y": 2.5})"));
}

TEST_CASE("The players' files have no gap in their ids") {
  const Layout level = drawn({"1S2 4", "+   +", "33333"});
  check_players_see_the_same(level, drawn({"1   3", "+   +", "22222"}));
  const std::string text = files_of(level, {.format = Format::json, .player = true});
  const Layout shown = parse_layout(text.substr(text.find('{')));
  REQUIRE(shown.rooms.size() == 3);
  CHECK(shown.rooms.back().id == 3);
  CHECK(shown.doors.back().id == 2);
  CHECK(geometry_fault(shown) == "");
}

TEST_CASE("A kind of marker that players do not see changes no colour on their map") {
  Layout layout = drawn({"111111"});
  for (const char* kind : {"barrel", "bed", "bench", "crate", "table", "throne"})
    layout.markers.push_back({next_id(layout.markers), kind, {next_id(layout.markers) - 1, 0}});
  const ExportOptions options{.player = true, .style = "colours", .tile_size = 12};
  const std::string before = files_of(layout, options);
  layout.marker_kinds = {{"ambush"}, {"assassin"}, {"acid"}};
  CHECK((files_of(layout, options) == before));
}

TEST_CASE(
    "A generated room that is made secret leaves no gap in the players' numbers, unless a note cites one") {
  Layout level = generate(recipe("floorplan classic rooms=12"));
  const auto second = std::ranges::find(level.rooms, 2, &Room::number);
  for (Door& door : level.doors) {
    if (touches(door, second->id)) door.kind = DoorKind::secret;
  }
  const std::set<Id> hidden = hidden_rooms(level)[0];
  REQUIRE(hidden.size() + 1 < level.rooms.size());
  const auto highest = [](const Layout& shown) {
    return std::ranges::max(shown.rooms, {}, &Room::number).number;
  };
  const auto known = std::ssize(level.rooms) - std::ssize(hidden);
  CHECK(highest(for_players(level, hidden)) == known);
  const Edit printed = number_for_print(level, hidden, false);
  CHECK(highest(without_secrets(printed.layout, hidden)) == known);
  CHECK_FALSE(printed.caveat.empty());

  const int moved = find_item(level.rooms, *hidden.begin())->number;
  level.rooms[0].details.note = fmt::format("The key is in {}.", moved);
  const Edit cited = number_for_print(level, hidden, false, cited_numbers(level, 0));
  CHECK(cited.layout == level);
  CHECK_THAT(cited.caveat, has_text("players' map"));
  CHECK(highest(for_players_picture(cited.layout, hidden, false)) == known);
}

TEST_CASE("A note's amounts are told from its rooms") {
  const auto cites = [](const char* note) {
    Layout level = drawn({"1"});
    level.note = note;
    return cited_numbers(level, 0).contains(4);
  };
  for (const char* note :
       {"See 4.", "Rm. 4 hides the key.", "4 contains the key.", "The key (4 on the map).",
        "Raum 4 ist leer.", "Room 4 smells of smoke.", "The key in 4 opens it.", "Rooms 3, 4 and 5"}) {
    INFO(note);
    CHECK(cites(note));
  }
  for (const char* note : {"4 skulls grin.", "A 4 ft pit.", "You see 4 goblins.", "Rats\n4 skulls grin.",
                           "DC 4", "1-4 rats", "4d4+4"}) {
    INFO(note);
    CHECK_FALSE(cites(note));
  }
}

TEST_CASE("Another floor and the introduction name a room with its floor's number") {
  Project project = project_of("digger", 3);
  project.introduction = "Begin in room 2 of floor 3, with 5 torches.";
  change_floor(project, 0, [](Layout& floor) {
    floor.rooms[0].details.note = "The key is in room 3-7 or 3–8, not in room 4 or 13-5. It has 2-6 rats.";
    floor.rooms[1].details.note = "See rooms 6–9.";
  });
  CHECK(cited_numbers(project, 2) == std::set<std::int64_t>{2, 7, 8});
  CHECK(cited_numbers(project, 1).empty());
  CHECK(cited_numbers(project, 0) == std::set<std::int64_t>{4, 6, 9});
}

TEST_CASE("Players see no heap of gold, unless the designer says so") {
  const Layout bare = drawn({"111+222"});
  Layout rich = bare;
  rich.markers = {{.id = 1, .kind = "gold", .at = {5, 0}}};
  check_players_see_the_same(rich, bare);
  rich.markers[0].visible = true;
  CHECK(for_players(rich, {}).markers.size() == 1);
  CHECK(for_players_picture(rich, {}, false).markers.size() == 1);
}

TEST_CASE("An option that does nothing for players gets a warning") {
  const Layout level = drawn({"111+222"});
  for (ExportOptions options :
       std::vector<ExportOptions>{{.role_signs = true},
                                  {.room_names = true},
                                  {.format = Format::tscn, .template_scenes = "*=res://*.tscn"}}) {
    const Scratch folder;
    CHECK(render_export(level, options, folder / "m").warnings.empty());
    options.player = true;
    CHECK(render_export(level, options, folder / "m").warnings.size() == 1);
  }
  CHECK(render_export(level, {.player = true, .names = true, .room_names = true}, "m").warnings.empty());
}

TEST_CASE("Players see a floor's name only with names, and in data") {
  using enum Format;
  const Layout plain = drawn({"111+222"});
  Layout named = plain;
  named.name = "The traitor's tomb";
  for (const Format format : {png, svg, pdf, uvtt}) {
    INFO(info(format).name);
    const ExportOptions options{.format = format, .player = true};
    CHECK((pixels_of(named, options) == pixels_of(plain, options)));
  }
  const ExportOptions with_names{.format = pdf, .player = true, .names = true};
  CHECK((pixels_of(named, with_names) != pixels_of(plain, with_names)));
  CHECK(for_players(named, {}).name == named.name);
}

}  // namespace warren::test
