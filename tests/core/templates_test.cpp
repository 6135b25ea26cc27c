#include <algorithm>
#include <map>

#include "core/analyze/graph.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/refurnish.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/format.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

const Template& built_in(const std::string& name) {
  return *std::ranges::find(built_in_templates(), name, &Template::name);
}

auto count_in(const Layout& layout, const Room& room, const std::string& kind) {
  return std::ranges::count(excerpt(layout, {room.id}).markers, kind, &Marker::kind);
}

/// Whether the room is its template, in a way in which that may lie, with every door on a spot.
bool follows_template(const Layout& layout, const Room& room) {
  return std::ranges::any_of(stamps_of(built_in(room.made_from)), [&](const Stamp& way) {
    const Stamp stamp = shifted(way, corner(bounds(room.rects)));
    const auto on_spot = [&](const Door& door) {
      return !touches(door, room.id) || std::ranges::count(stamp.spots, door.at, &Doorway::at) == 1;
    };
    const auto laid = [&](const Marker& marker) {
      return std::ranges::count(layout.markers, marker.at, &Marker::at) == 1;
    };
    return stamp.floor == room.rects && std::ranges::all_of(layout.doors, on_spot) &&
           std::ranges::all_of(stamp.markers, laid);
  });
}

}  // namespace

TEST_CASE("Levels can be all templates, with doors on their spots and no way blocked") {
  for (const Generator* generator : growing_generators()) {
    if (generator->name == "cave") continue;
    for (int seed = 1; seed <= 60; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout = generate(recipe(generator->name + " templates locks=2", seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE_THAT(problem_codes(layout), !has_text("template") && !has_text("blocked"));
      REQUIRE(room_with_role(layout, "boss")->made_from == "Arena");
      REQUIRE(std::ranges::count(layout.rooms, "Den", &Room::made_from) <= built_in("Den").most);
      for (const Room& room : layout.rooms)
        REQUIRE((room.kind == RoomKind::corridor || follows_template(layout, room)));
    }
  }
}

TEST_CASE("Difficulty rises with distance from the start") {
  for (const Generator* generator : generators()) {
    if (generator->name == "cave") continue;
    std::map<bool, std::pair<double, int>> sums;
    for (int seed = 1; seed <= 40; ++seed) {
      const Layout layout = generate(recipe(generator->name + " templates", seed));
      const std::vector<int> away = RoomGraph(layout).rooms_away(0);
      for (std::size_t node = 0; node < away.size(); ++node) {
        if (layout.rooms[node].made_from.empty() || !layout.rooms[node].role.empty() || away[node] == 2)
          continue;
        sums[away[node] > 2].first += built_in(layout.rooms[node].made_from).difficulty;
        ++sums[away[node] > 2].second;
      }
    }
    CHECK(sums[true].first / sums[true].second > sums[false].first / sums[false].second + 1);
  }
}

TEST_CASE("A template lies only as it is allowed to") {
  Template elbow = built_in("Elbow");
  CHECK(stamps_of(elbow).size() == 8);
  elbow.turns = elbow.mirrors = false;
  Recipe asked = recipe("digger classic");
  asked.templates = {elbow};
  for (const Room& room : generate(asked).rooms) {
    if (room.kind == RoomKind::room)
      CHECK(shifted(room.rects, corner(bounds(room.rects)) * -1) == elbow.rects);
  }
}

TEST_CASE("Where no template fits the room stays plain, and a problem says what is lacking") {
  Recipe asked = recipe("walk classic rooms=2 cell_width=5");
  asked.templates = {built_in("Colonnade"), built_in("Arena")};
  const std::vector<Problem> problems = find_problems(generate(asked));
  REQUIRE(problems.size() == 2);
  CHECK_THAT(
      problems[0].message,
      has_text(
          "Room 2 stays plain, for lack of a template of 5×7 for the role boss, with door spots to the "));
}

TEST_CASE("A blocked room is an error, and a blocked template is reported and not used") {
  Layout layout = drawn({"  222  ", "1+222+3", "  222  "});
  layout = paint_markers(layout, {{3, 0}, {3, 1}}, "rock", false).layout;
  layout = paint_markers(layout, {{3, 2}}, "water", false).layout;
  CHECK(problem_codes(layout) == "");
  layout = set_marker_blocks(layout, 3, true).layout;
  CHECK(problem_codes(layout) == "room_blocked");
  Recipe asked = recipe("digger");
  asked.templates = {template_from(layout, layout.rooms[1], "Dam")};
  CHECK(generate(asked).markers.empty());
  CHECK_THAT(problem_codes(generate(asked)), has_text("template_blocked"));

  layout = paint_markers(drawn({"1+222"}), {{3, 0}}, "pit", false).layout;
  CHECK(problem_codes(layout) == "");
  CHECK(problem_codes(add_marker(layout, {4, 0}, "chest").layout) == "room_blocked");
}

TEST_CASE("However much is scattered, nothing is blocked and no room moves") {
  for (const Generator* generator : growing_generators()) {
    for (int seed = 1; seed <= 25; ++seed) {
      const std::string words = generator->name + (seed % 2 == 0 ? " furnished" : "") + " locks=1";
      const Layout layout =
          generate(recipe(words + " contents.a.kind=chest contents.a.blocks=on contents.a.near=3 "
                                  "contents.b.kind=rock contents.b.rooms=any"
                                  " contents.b.near=90 contents.b.far=20 contents.c.kind=chest",
                          seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE_THAT(problem_codes(layout), !has_text("blocked"));
      REQUIRE(layout.markers.size() > 200);
      REQUIRE(layout.rooms == generate(recipe(words, seed)).rooms);
    }
  }
}

TEST_CASE("Contents follow role, dead ends, distance and area") {
  const Layout layout =
      generate(recipe("walk contents.foes.kind=enemy contents.foes.rooms=any contents.foes.near=0 "
                      "contents.foes.far=6 contents.loot.dead_end=on "
                      "contents.lamps.kind=light contents.lamps.rooms=shop contents.lamps.area=21",
                      3));
  CHECK(count_in(layout, *room_with_role(layout, "start"), "enemy") == 0);
  CHECK(count_in(layout, *room_with_role(layout, "boss"), "enemy") == 6);
  const RoomGraph graph(layout);
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = layout.rooms[node];
    CHECK(count_in(layout, room, "chest") == (graph.dead_end(node) && room.role.empty() ? 1 : 0));
    CHECK(count_in(layout, room, "light") == (room.role == "shop" ? 3 : 0));
  }
}

TEST_CASE("Rerolling contents gives what the recipe would, and spares pins and other rooms") {
  Layout layout = generate(recipe("digger templates locks=1"));
  const Layout other = generate(recipe("digger templates locks=1 contents_seed=5"));
  layout.recipe = other.recipe;
  CHECK(layout.markers != other.markers);
  CHECK(rescatter(layout, all_rooms(layout), 1) == other);
  CHECK(rescatter(layout, {}, 1) == layout);
  layout = set_pinned(layout, all_rooms(layout), true).layout;
  CHECK(rescatter(layout, all_rooms(layout), 1) == layout);
}

TEST_CASE("New doors into a pinned room keep clear of what blocks it") {
  for (const Generator* generator : generators()) {
    Layout layout = stamp_template(drawn({"1"}), built_in("Causeway"),
                                   generator->name == "digger" ? Point{80, 70} : Point{10, 0})
                        .layout;
    for (int seed = 1; seed <= 20; ++seed) {
      layout =
          regenerate(layout, recipe(generator->name + (generator->name == "cave" ? "" : " templates"), seed));
      REQUIRE(level_fault(layout) == "");
    }
  }
}

TEST_CASE("A library comes back as it was saved, and a broken one names the template and the cause") {
  CHECK(parse_library(format_library(built_in_templates())) == built_in_templates());
  const auto library = [](const std::string& fields) {
    return parse_library(R"({"format": "warren-library", "version": 1, "templates": [{"name": "Nook", )" +
                         fields + "}]}");
  };
  const std::string floor = R"("rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], )";
  const std::string nook = floor + R"("spots": [{"x": 1, "y": -1}])";
  CHECK(library(nook).size() == 1);
  const std::vector<std::pair<std::string, std::string>> cases{
      {floor + R"("spots": [])", "no door spot"},
      {floor + R"("spots": [{"x": -1, "y": -1}])", "(-1, -1) is not in a straight wall"},
      {R"("rects": [], "spots": [])", "not one piece"},
      {nook + R"(, "markers": [{"kind": "rock", "x": 3, "y": 0}])", "rock at (3, 0) is not on its floor"},
      {nook + R"(, "difficulty": 9)", "templates[0].difficulty: expected a whole number from 1 to 5"},
      {nook + R"(}, {"name": "Nook", )" + nook, "Two templates"},
  };
  for (const auto& [fields, cause] : cases)
    CHECK_THROWS_MATCHES(library(fields), Error, has_code("bad_file", {"Nook", cause}));
}

TEST_CASE("A key that is drawn in a template opens a rule's lock") {
  Template shrine = *find_named(built_in_templates(), "Vault");
  shrine.markers.push_back({.kind = "key", .at = {4, 3}, .details = {.name = "Bone key"}});
  for (const Generator* generator : growing_generators()) {
    for (int seed = 1; seed <= 20; ++seed) {
      INFO(generator->name << " seed " << seed);
      Recipe keyed = recipe(generator->name + (generator->name == "cave" ? "" : " templates") +
                                " rules.boss.locked=on rules.treasure.required=on",
                            seed);
      keyed.templates = {shrine};
      const Layout layout = generate(keyed);
      const Marker& key = marker_for(layout, *std::ranges::find(layout.doors, DoorKind::locked, &Door::kind));
      REQUIRE(key.details.name == "Bone key");
      REQUIRE(std::ranges::count(layout.markers, "key", &Marker::kind) == 1);
      REQUIRE(level_fault(layout) == "");
    }
  }
}

TEST_CASE("A template with a new floor reaches the rooms where it fits, and leaves the others") {
  const Template small{"Cell", {{0, 0, 3, 3}}, {{-1, 1}}};
  const Template deep{"Cell", {{0, 0, 6, 3}}, {{-1, 1}}};
  Layout layout = drawn(std::vector<std::string>(9, "111"));
  for (const int y : {0, 6})
    layout = add_door(stamp_template(layout, small, {4, y}).layout, {3, y + 1}, DoorKind::door).layout;
  layout = add_room(layout, {9, 6, 3, 3}, RoomKind::room).layout;
  const Edit updated = update_template(layout, small, deep);
  CHECK(updated.layout.rooms[1].rects == Shape{{4, 0, 6, 3}});
  layout.rooms[2].placed.reset();
  CHECK(updated.layout.rooms[2] == layout.rooms[2]);
  CHECK_THAT(updated.caveat, has_text("does not fit 1 room"));
}

TEST_CASE("A template with a new floor reaches rooms whose doors are wide") {
  const std::vector<Point> spots{{3, -1}, {7, 3}, {3, 7}, {-1, 3}};
  const Template square{"Hall", {{0, 0, 7, 7}}, spots};
  const Template cut{"Hall", subtracted(square.rects, Shape{{0, 0, 1, 1}}), spots};
  for (int seed = 1; seed <= 20; ++seed) {
    Recipe wide = recipe("flow passage_width=2", seed);
    wide.templates = {square};
    const Layout layout = generate(wide);
    REQUIRE(std::ranges::count(layout.rooms, "Hall", &Room::made_from) > 0);
    CHECK(update_template(layout, square, cut).caveat == "");
  }
}

TEST_CASE("The contents table fills a room that was merely named, and not one whose contents are kept") {
  const Params with_foes =
      recipe(
          "digger contents.foes.kind=enemy contents.foes.rooms=any contents.foes.near=2 contents.foes.far=2")
          .params;
  const auto foes_in = [](const Layout& layout, Id room) { return excerpt(layout, {room}).markers; };
  const Layout named = set_details(generate(recipe("digger")), {{1}}, {"Gate"}).layout;
  const Layout filled = with_params_in_place(named, with_foes);
  REQUIRE(foes_in(filled, 1).size() == 2);
  CHECK(foes_in(with_params_in_place(set_pinned(named, {1}, true).layout, with_foes), 1).empty());

  const Layout thinned = remove_items(filled, {.markers = {foes_in(filled, 1)[0].id}}).layout;
  CHECK(foes_in(rescatter(thinned, {1}, 9), 1) == foes_in(thinned, 1));
  CHECK(foes_in(rescatter(set_keeps_contents(thinned, 1, false).layout, {1}, 9), 1).size() == 2);
}

}  // namespace warren::test
