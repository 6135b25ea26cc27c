// A slider redoes only its own work.
#include <algorithm>
#include <stdexcept>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/flows.hpp"
#include "core/edit/recipe_changes.hpp"
#include "core/edit/reroll.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/remake.hpp"
#include "core/floors/settings.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "core/params/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::ptrdiff_t count_with_role(const Plan& plan, std::string_view role) {
  return std::ranges::count(plan.rooms, role, &Room::role);
}

std::ptrdiff_t count_shaped(const Plan& plan, RoomShape shape) {
  return std::ranges::count_if(
      plan.rooms, [&](const Room& room) { return room.kind == RoomKind::room && room.shape == shape; });
}

std::string faults_in(const Layout& layout) {
  std::string errors;
  for (const Problem& problem : find_problems(layout))
    errors += problem.severity == Severity::error ? problem.message : "";
  return errors + level_fault(layout);
}

double share_kept(const Plan& before, const Plan& after) {
  KeptRooms rooms;
  rooms.add(before, after);
  return rooms.share();
}

/// Whether two plans have the same rooms, each with its middle near where it was.
bool rooms_lie_alike(const Plan& a, const Plan& b) {
  return count_rooms(a) == count_rooms(b) && std::ranges::all_of(a.rooms, [&](const Room& room) {
           const Room* other = find_item(b.rooms, room.id);
           return room.kind != RoomKind::room ||
                  (other != nullptr &&
                   manhattan(middle(bounds(room.rects)), middle(bounds(other->rects))) <= 6);
         });
}

const Room& plain_dead_end(const Layout& layout) {
  const RoomGraph graph(layout);
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.is_room(node) && graph.links(node).size() == 1 && layout.rooms[node].role.empty())
      return layout.rooms[node];
  }
  throw std::runtime_error("The level has no plain dead end.");
}

TEST_CASE("One step of a slider keeps nine rooms in ten of an edited level, and the level stays sound") {
  const auto seeds = static_cast<std::uint64_t>(seeds_to_try(20));
  for (const auto& [words, settings] : small_changes()) {
    for (const bool reshaped : {false, true}) {
      INFO(words << ", " << settings << (reshaped ? ", reshaped" : ""));
      KeptRooms rooms;
      for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        INFO("seed " << seed);
        const Layout before = with_two_edited_rooms(words, seed, reshaped);
        const Layout after = after_setting(before, settings);
        CHECK(faults_in(after) == "");
        rooms.add(before, after);
        for (const Id pin : pinned_rooms(before))
          CHECK(find_item(after.rooms, pin)->rects == find_item(before.rooms, pin)->rects);
      }
      CHECK(rooms.share() >= 0.9);
    }
  }
}

TEST_CASE("Rooms, Loops and Locks give the counts that they show") {
  for (const char* generator :
       {"digger", "cave", "walk", "digger furnished", "digger halls", "walk bridged"}) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      INFO(generator << ", seed " << seed);
      const Layout before = generate(recipe(generator, seed));
      for (const int more : {1, 9, -3}) {
        const int rooms = count_rooms(before) + more;
        const Layout after = after_setting(before, "rooms=" + std::to_string(rooms));
        CHECK(count_rooms(after) == rooms);
        CHECK(faults_in(after) == "");
      }
      const Layout locked = after_setting(before, "locks=1");
      CHECK(measure(locked).locks == 1);
      CHECK(faults_in(locked) == "");
      if (!before.recipe->params.contains("loops")) continue;
      CHECK(measure(after_setting(before, "loops=0")).loops == 0);
    }
  }
  CHECK(measure(after_setting(generate(recipe("digger", 3)), "loops=5")).loops == 5);
  CHECK(count_with_role(after_setting(generate(recipe("floorplan")), "secret_rooms=3"), role::secret) == 3);
  CHECK(count_with_role(after_setting(generate(recipe("floorplan")), "secret_rooms=0"), role::secret) == 0);
}

TEST_CASE("A wide body can get to the keys that a slider lays") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Layout before = generate(recipe("digger halls", seed));
    for (const char* settings : {"locks=3", "locks=3 small_keys=2"}) {
      INFO("seed " << seed << ", " << settings);
      CHECK_FALSE(has_item(find_problems(after_setting(before, settings)), "too_narrow", &Problem::code));
    }
  }
}

TEST_CASE("A map that grows again gets back its loops, locks and roles, and a far boss") {
  for (const char* words : {"digger furnished", "digger furnished locks=3"}) {
    INFO(words);
    const Layout whole = generate(recipe(words, 4));
    const Layout shrunk = after_setting(after_setting(whole, "rooms=10"), "rooms=4");
    REQUIRE(measure(shrunk).loops < 3);
    Layout by_steps = shrunk;
    for (int rooms = 5; rooms <= 27; ++rooms)
      by_steps = after_setting(by_steps, "rooms=" + std::to_string(rooms));
    for (const Layout& grown : {after_setting(shrunk, "rooms=27"), by_steps}) {
      CHECK(faults_in(grown) == "");
      CHECK(measure(grown).loops == 3);
      CHECK(measure(grown).locks == measure(whole).locks);
      CHECK(count_with_role(grown, role::treasure) == 1);
      CHECK(measure(grown).boss_rooms_away > measure(shrunk).boss_rooms_away);
    }
  }
}

TEST_CASE("A map that grows gets the loops that did not fit at first") {
  const Layout small = generate(recipe("digger rooms=5"));
  REQUIRE(measure(small).loops < 3);
  CHECK(measure(after_setting(small, "rooms=20")).loops == 3);
}

TEST_CASE("A floor plan grows again past its secret rooms, and gets back those that it lost") {
  for (int seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    const Layout shrunk =
        after_setting(generate(recipe("floorplan rules=none secret_rooms=5", seed)), "rooms=1");
    REQUIRE(count_with_role(shrunk, role::secret) == 4);
    const Layout grown = after_setting(shrunk, "rooms=12");
    CHECK(count_with_role(grown, role::secret) == 5);
    CHECK(count_rooms(grown) == 12 + 5);
  }
}

TEST_CASE("A map that grows again gets back nothing that the designer removed, and a pinned boss stays") {
  const Layout whole = generate(recipe("digger furnished", 4));
  // Loops are dug last.
  Layout edited = remove_items(whole, {.doors = {whole.doors.back().id}}).layout;
  edited = remove_items(edited, {{room_with_role(whole, role::treasure)->id}}).layout;
  const Layout shrunk = after_setting(edited, "rooms=4");
  const Id boss = room_with_role(shrunk, role::boss)->id;
  const Layout grown = after_setting(set_pinned(shrunk, {boss}, true).layout, "rooms=27");
  REQUIRE(measure(edited).loops == 2);
  CHECK(measure(grown).loops == 2);
  CHECK(count_with_role(grown, role::treasure) == 0);
  CHECK(room_with_role(grown, role::boss)->id == boss);
}

TEST_CASE("One step up and one step down give the same map again") {
  for (const auto& [words, up, down] : {std::tuple("digger", "rooms=17", "rooms=16"),
                                        {"digger", "loops=4", "loops=3"},
                                        {"digger", "locks=1", "locks=0"},
                                        {"walk", "rooms=15", "rooms=14"},
                                        {"cave", "rooms=13", "rooms=12"},
                                        {"cave", "pools=0.8", "pools=0.15"},
                                        {"cave", "stream=1", "stream=0"}}) {
    INFO(words << ' ' << up);
    const Layout before = with_two_edited_rooms(words, 4, false);
    const Layout more = after_setting(before, up);
    CHECK(Plan(more) != before);
    const ChangedTiles changed = changed_tiles(before, after_setting(more, down));
    CHECK(changed.now.empty());
    CHECK(changed.gone.empty());
  }
}

TEST_CASE("Fewer rooms takes no pinned room, nor the way to one, and says so") {
  const Layout before = with_two_edited_rooms("digger rules=none", 2, false);
  const Layout after = after_setting(before, "rooms=1");
  CHECK(pinned_rooms(after) == pinned_rooms(before));
  CHECK(faults_in(after) == "");
  CHECK(count_rooms(after) < 10);
  CHECK_FALSE(after.story->chapters.back().caveat.empty());
}

TEST_CASE("A deleted room or loop stays deleted through nudges") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    const Layout whole = generate(recipe("walk rooms=20 rules=none", seed));
    const Room& room = plain_dead_end(whole);
    const Layout grown = after_setting(remove_items(whole, {{room.id}}).layout, "rooms=40 locks=1");
    CHECK(count_rooms(grown) == 39);
    CHECK(room_at(grown, middle(room.rects[0])) == nullptr);
    CHECK(unpinned_edits(grown).starts_with("the deletion of 1 room"));

    // Loops are dug last.
    const Layout dug = generate(recipe("digger", seed));
    const Door& loop = dug.doors.back();
    const Layout looped = after_setting(remove_items(dug, {.doors = {loop.id}}).layout, "loops=4");
    CHECK(measure(looped).loops <= 3);
    CHECK(doors_between(looped, loop.rooms[0], loop.rooms[1]).size() != 1);
  }
}

TEST_CASE("A part that the designer has cut off stays so, and a map with no start gets none") {
  const Layout whole = generate(recipe("walk rules=none", 3));
  const Id room = plain_dead_end(whole).id;
  const Id door =
      std::ranges::find_if(whole.doors, [&](const Door& each) { return touches(each, room); })->id;
  const Layout grown = after_setting(remove_items(whole, {.doors = {door}}).layout, "rooms=20");
  CHECK(count_rooms(grown) == 20);
  CHECK(std::ranges::none_of(grown.doors, [&](const Door& each) { return touches(each, room); }));

  const Layout headless = after_setting(set_role(whole, {1}, "").layout, "rooms=15");
  CHECK(count_rooms(headless) == 15);
  CHECK(count_with_role(headless, role::start) == 0);
}

TEST_CASE("A rule moves its role, and adds rooms only if none fits") {
  const Layout before = generate(recipe("digger", 5));
  const int away = measure(before).boss_rooms_away.value_or(0);
  const Layout deeper = after_setting(before, "rules.boss.min_distance=" + std::to_string(away + 2));
  CHECK(measure(deeper).boss_rooms_away == away + 2);
  CHECK(count_rooms(deeper) <= 18);
  CHECK(share_kept(before, deeper) == 1);
  CHECK_FALSE(deeper.story->chapters.back().caveat.empty());

  const Layout hidden =
      after_setting(before, "rules.secret.dead_end=on rules.exit.min_distance=2 rules.treasure.locked=on");
  CHECK(faults_in(hidden) == "");
  CHECK(share_kept(before, hidden) == 1);
  CHECK(count_with_role(hidden, role::secret) == 1);
  CHECK(measure(hidden).locks == 1);
  const Layout plain = after_setting(hidden, "rules.secret=none rules.exit=none rules.treasure.locked=off");
  CHECK(std::ranges::all_of(plain.doors, [](const Door& door) {
    return door.kind == DoorKind::door || door.kind == DoorKind::open;
  }));
  CHECK(plain.markers.empty());
}

TEST_CASE("Shapes, rock faces and water leave every room where it is") {
  for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(seeds_to_try(6)); ++seed) {
    for (const auto& [words, settings] : {std::pair("digger", "cave_room_chance=0.5"),
                                          {"digger", "round_room_chance=1"},
                                          {"digger", "shaped_room_chance=1"},
                                          {"digger", "shaped_room_chance=0"},
                                          {"digger cave_room_chance=1 locks=2", "cave_room_chance=0"},
                                          {"digger tabletop", "round_room_chance=0"},
                                          {"digger", "dead_end_corridors=1"},
                                          {"digger classic", "dead_end_corridors=0"},
                                          {"flow", "cave_room_chance=1"},
                                          {"cave furnished locks=1", "openness=0.9"},
                                          {"cave furnished locks=1", "openness=0.1"},
                                          {"cave", "roughness=1"},
                                          {"cave", "roughness=0"},
                                          {"cave passage_width=2", "openness=0.2"},
                                          {"cave furnished", "pools=1"},
                                          {"walk", "doors=all"},
                                          {"walk bridged", "doors=tree"}}) {
      INFO(words << ", " << settings << ", seed " << seed);
      const Layout before = with_two_edited_rooms(words, seed, false);
      const Layout after = after_setting(before, settings);
      CHECK(faults_in(after) == "");
      CHECK(problem_codes(after).find("narrow") == std::string::npos);
      REQUIRE(after.story);
      if (!after.lattice) CHECK(rooms_lie_alike(before, after));
    }
  }
  const Layout built = generate(recipe("digger", 2));
  const Layout caves = after_setting(built, "cave_room_chance=0.5");
  CHECK(count_shaped(caves, RoomShape::cave) == 8);
  CHECK(count_shaped(after_setting(caves, "cave_room_chance=0"), RoomShape::cave) == 0);
  CHECK(count_shaped(after_setting(built, "round_room_chance=1"), RoomShape::round) > 0);
  const Layout cave = generate(recipe("cave", 2));
  CHECK(measure(after_setting(cave, "openness=0.8")).floor_tiles > measure(cave).floor_tiles);
  CHECK(measure(after_setting(cave, "openness=0.3")).floor_tiles < measure(cave).floor_tiles);
}

TEST_CASE("A deck that gains a card deals it, and one that trades cards is dealt anew") {
  const Layout before = generate(recipe("deck", 2));
  const int crosses = value_of<int>(before.recipe->params, "cards.cross.pile_1");
  const std::string more = "cards.cross.pile_1=" + std::to_string(crosses + 1);
  const Layout after = after_setting(before, more);
  CHECK(count_rooms(after) == count_rooms(before) + 1);
  CHECK(share_kept(before, after) == 1);
  CHECK(std::ranges::count_if(after.doors,
                              [&](const Door& door) { return touches(door, after.rooms.back().id); }) > 1);
  CHECK_FALSE(after_setting(before, more + " cards.tee.pile_1=0").story);
}

TEST_CASE("Another seed or size lays the unpinned rooms anew") {
  const Layout nudged = after_setting(generate(recipe("digger", 2)), "rooms=17");
  CHECK(after_setting(nudged, "room_width=6..12") == generate(recipe("digger rooms=17 room_width=6..12", 2)));
  CHECK(rerolled(nudged, 3) == generate(recipe("digger rooms=17", 3)));
  CHECK(laid_out_anew(nudged, 0)[0] == generate(recipe("digger rooms=17", 2)));
}

TEST_CASE("A flow's rooms stay when a node or an edge comes or goes, also by way of a fault") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    const Layout before = generate(recipe("flow", seed));
    const auto changed = [](const Layout& layout, const auto& change) {
      Recipe next = *layout.recipe;
      change(next.flow);
      return sparing_remake()(layout, next);
    };
    const int shop = place_with(before.recipe->flow.nodes, role::shop, &FlowNode::role);
    const Layout fewer = changed(before, [&](Flow& flow) { remove_from_flow(flow, {{shop}}); });
    CHECK(count_rooms(fewer) == count_rooms(before) - 1);
    CHECK(share_kept(fewer, before) == 1);
    CHECK(faults_in(fewer) == "");

    const Layout waiting = changed(before, [](Flow& flow) { add_node(flow, {}); });
    REQUIRE(has_broken_flow(*waiting.recipe));
    const Layout more = changed(
        waiting, [&](Flow& flow) { connect_nodes(flow, shop, static_cast<int>(flow.nodes.size()) - 1); });
    CHECK(count_rooms(more) == count_rooms(before) + 1);
    CHECK(more.story);
    CHECK(faults_in(more) == "");

    for (int edge = 0; edge < std::ssize(before.recipe->flow.edges); ++edge) {
      INFO("edge " << edge);
      const Layout split = changed(before, [&](Flow& flow) { insert_node(flow, add_node(flow, {}), edge); });
      CHECK(faults_in(split) == "");
      for (const FlowEdge& each : split.recipe->flow.edges) CHECK_FALSE(doors_of(split, each).empty());
      CHECK(measure(split).loops == measure(before).loops);
      CHECK(problem_codes(split) == problem_codes(before));
    }
  }
}

TEST_CASE("Nudging a floor or adding one moves no other floor's rooms, and a ramp nudges them") {
  Project project = project_of("digger", 3, 4);
  Recipe more = recipe_for_floor(project, 1);
  set_param(more, "rooms", "20");
  const Project nudged = with_recipe(project, {1, false}, more, around_pins());
  CHECK(count_rooms(nudged[1]) == 20);
  CHECK(share_kept(project[1], nudged[1]) == 1);
  CHECK(nudged[0] == project[0]);
  CHECK(nudged[2] == project[2]);

  set_ramp(project, "rooms", "16..22");
  const Project ramped = refreshed(project);
  const Project longer = add_floors(ramped, 3, 1, around_pins());
  CHECK(count_rooms(ramped[1]) == 19);
  CHECK(count_rooms(longer[1]) == 18);
  for (int floor = 0; floor < 3; ++floor) {
    CHECK(share_kept(project[floor], longer[floor]) == 1);
    CHECK(unpinned_edits(longer[floor]).empty());
  }
  for (const std::vector<Problem>& problems : project_problems(longer))
    CHECK(std::ranges::count(problems, Severity::error, &Problem::severity) == 0);
}

TEST_CASE("The way down follows a boss that a rule has moved") {
  Project project = project_of("digger", 2, 4);
  set_setting(project, "rules.boss.min_distance", "7");
  const Project deeper = refreshed(project);
  CHECK(flight_of(deeper[0], Flight::down)->rooms[0] == room_with_role(deeper[0], role::boss)->id);
  CHECK(flight_of(deeper[0], Flight::down)->at == flight_of(deeper[1], Flight::up)->at);
}

TEST_CASE("Sliders work on a drawn map, and its new rooms have the sizes of the old") {
  Layout drawn_map =
      generate(recipe("digger planned=off room_width=3..4 room_height=13..14 corridor_length=8..9 "
                      "shaped_room_chance=0 rooms=8",
                      2));
  drawn_map.recipe.reset();
  drawn_map.bounds.reset();
  for (Room& room : drawn_map.rooms) room.number = 0;
  const Layout adopted = with_sliders(drawn_map, 0)[0];
  CHECK(std::ranges::equal(adopted.rooms, drawn_map.rooms, {}, &Room::rects, &Room::rects));
  CHECK(problem_codes(adopted).empty());

  const Layout grown = after_setting(adopted, "rooms=14 locks=2");
  CHECK(grown.story->chapters.size() == 1);
  CHECK(count_rooms(grown) == 14);
  CHECK(measure(grown).locks == 2);
  CHECK(faults_in(grown) == "");
  for (const Room& room : grown.rooms) {
    const Rect box = bounds(room.rects);
    if (room.kind == RoomKind::room) CHECK((box.w <= 4 && box.h >= 13));
  }
  const Layout back = after_setting(grown, "rooms=8 locks=0");
  CHECK(changed_tiles(adopted, back).now.empty());
}

TEST_CASE("Deleting a room takes the corridors that led only there") {
  const Layout before = drawn({"11+aaa+22+bbb+33",  //
                               "11     22       ",  //
                               "       +        ",  //
                               "       c        ",  //
                               "       +        ",  //
                               "       44       "});
  CHECK(all_rooms(remove_items(before, {{3}}).layout) == std::vector{1, 2, 4, 11, 13});
  CHECK(all_rooms(remove_items(before, {{2}}).layout) == std::vector{1, 3, 4});
  const Layout named = set_details(before, {{12}}, {.name = "Gallery"}).layout;
  CHECK(all_rooms(remove_items(named, {{3}}).layout) == std::vector{1, 2, 4, 11, 12, 13});

  Layout noted = before;
  std::ranges::find(noted.doors, Point{9, 0}, &Door::at)->details.note = "Creaks";
  CHECK(all_rooms(remove_items(noted, {{3}}).layout) == std::vector{1, 2, 4, 11, 12, 13});

  const Layout forked = drawn({"11+aaaaa+22",  //
                               "     +     ",  //
                               "     3     "});
  const Layout shorter = remove_items(forked, {{2}}).layout;
  CHECK(find_item(shorter.rooms, 11)->rects == Shape{{3, 0, 3, 1}});
  CHECK(level_fault(shorter).empty());
}

TEST_CASE("The newest room stays deleted through several nudges, whatever adds rooms") {
  for (const auto& [words, first, second] :
       {std::tuple("walk rules=none", "rooms=15", "rooms=40"),
        {"deck target_rooms=15 rules=none", "target_rooms=16", "target_rooms=25"},
        {"floorplan", "secret_rooms=2", "secret_rooms=4"}}) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
      INFO(words << ", seed " << seed);
      const Layout whole = generate(recipe(words, seed));
      const Room& room = whole.rooms.back();
      const Layout grown =
          after_setting(after_setting(remove_items(whole, {{room.id}}).layout, first), second);
      CHECK(room_at(grown, middle(room.rects[0])) == nullptr);
      CHECK_FALSE(has_item(grown.rooms, room.number, &Room::number));
      CHECK(unpinned_edits(grown).starts_with("the deletion of 1 room"));
    }
  }
}

TEST_CASE("Fewer loops spares a corridor that was dug by hand after a slider had removed one") {
  const Layout fewer = after_setting(generate(recipe("digger loops=3", 3)), "loops=2");
  const Layout dug = connect_rooms(fewer, 1, room_with_role(fewer, role::shop)->id).layout;
  const Layout none = after_setting(dug, "loops=0");
  for (const Door& door : difference(fewer, dug).put.doors) CHECK(find_item(none.doors, door.id) != nullptr);
}

}  // namespace
}  // namespace warren::test
