#include "core/edit/edit.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"

namespace warren::test {
namespace {

Layout pair_of_rooms() {
  return drawn({
      "111 222",
      "111+222",
      "111 222",
  });
}

Layout linked_rooms() {
  return drawn({
      "111      222",
      "111+aaaa+222",
      "111      222",
  });
}

std::vector<Id> pinned(const Layout& layout) {
  std::vector<Id> ids;
  for (const Room& room : layout.rooms) {
    if (room.pinned) ids.push_back(room.id);
  }
  return ids;
}

}  // namespace

TEST_CASE("The first room drawn on an empty map is the start") {
  const Edit first = add_room({}, {0, 0, 4, 3}, RoomKind::room);
  const Layout both = add_room(first.layout, {5, 0, 2, 2}, RoomKind::room).layout;
  CHECK(first.selection == Selection{{1}});
  CHECK(both.rooms[0].role == "start");
  CHECK(both.rooms[1].role.empty());
  CHECK(pinned(both) == std::vector{1, 2});
}

TEST_CASE("A room cannot go over or against another, or past the size limit") {
  CHECK_THROWS_MATCHES(add_room(pair_of_rooms(), {6, 2, 3, 3}, RoomKind::room), Error,
                       has_code("room_in_the_way", {"room 2"}));
  CHECK_THROWS_MATCHES(add_room(pair_of_rooms(), {7, 0, 3, 3}, RoomKind::room), Error,
                       has_code("room_in_the_way", {"room 2"}));
  CHECK_THROWS_MATCHES(move_items(pair_of_rooms(), {{1}}, {1, 0}), Error,
                       has_code("room_in_the_way", {"room 2"}));
  CHECK_THROWS_MATCHES(move_items(pair_of_rooms(), {{2}}, {3000, 0}), Error, has_code("refused", {"2048"}));
}

TEST_CASE("A moved room's corridor is rerouted, and keeps its id and its lock") {
  Layout layout = add_marker(linked_rooms(), {0, 0}, "key").layout;
  layout = set_needs(layout, 2, {"Gold key"}).layout;
  layout = add_marker(layout, {10, 1}, "chest").layout;
  layout = add_marker(layout, {7, 1}, "light").layout;
  for (const Point by : {Point{6, 9}, {-2, 0}, {-9, 12}, {-20, 0}}) {
    const Edit edit = move_items(layout, {{2}}, by);
    CHECK(edit.caveat.empty());
    CHECK(level_fault(edit.layout) == "");
    CHECK(edit.layout.rooms.back().id == 11);
    CHECK(find_item(edit.layout.doors, 2)->needs == Things{"Gold key"});
    CHECK(edit.layout.markers[1].at == Point{10, 1} + by);
  }
}

TEST_CASE("A shared door slides along the wall, becomes a corridor, and a door again") {
  const Layout slid = move_items(pair_of_rooms(), {{2}}, {0, 2}).layout;
  CHECK(slid.doors.at(0).at == Point{3, 2});
  const Layout apart = move_items(slid, {{2}}, {6, 0}).layout;
  CHECK(measure(apart).corridors == 1);
  CHECK(level_fault(apart) == "");
  const Layout together = move_items(apart, {{2}}, {-6, -2}).layout;
  CHECK(measure(together).corridors == 0);
  CHECK(level_fault(together) == "");
  CHECK(pinned(together) == std::vector{2});
}

TEST_CASE("A connection that cannot follow is reported") {
  const Layout fenced = paint_no_build(pair_of_rooms(), {20, -10, 30, 30}, true).layout;
  const Edit edit = move_items(fenced, {{2}}, {30, 0});
  CHECK_THAT(edit.caveat, has_text("no way left for a corridor between room 1 and room 2"));
  CHECK(problem_codes(edit.layout) == "unreachable");
}

TEST_CASE("Rooms moved together take the corridor between them along") {
  const Layout moved = move_items(linked_rooms(), {{1, 2}}, {5, 5}).layout;
  CHECK(find_item(moved.rooms, 11)->rects == Shape{{9, 6, 4, 1}});
  CHECK(moved.doors[0].at == Point{8, 6});
}

TEST_CASE("Four quarter turns, or two mirrorings, change nothing") {
  Layout layout = paint_floor(linked_rooms(), 2, {{9, 3, 1, 3}}).layout;
  layout = add_marker(layout, {9, 5}, "chest").layout;
  layout = set_pinned(layout, {1, 2, 11}, true).layout;
  for (const auto& [turn, times] : {std::pair{Turn::rotate, 4}, {Turn::mirror_x, 2}, {Turn::mirror_y, 2}}) {
    Layout turned = layout;
    for (int i = 0; i < times; ++i) {
      turned = move_items(turned, {{1, 2}}, {}, turn).layout;
      CHECK(level_fault(turned) == "");
      CHECK((turned == layout) == (i == times - 1));
    }
  }
}

TEST_CASE("Resizing stretches the floor on the moved edge, and keeps markers on the floor") {
  const Layout bent = add_marker(drawn({"111", "1  ", "1  "}), {2, 0}, "chest").layout;
  CHECK(resize_room(bent, 1, {0, 0, 5, 3}).layout.rooms[0].rects == Shape{{0, 0, 5, 1}, {0, 1, 1, 2}});
  CHECK(resize_room(bent, 1, {0, 0, 2, 3}).layout.markers[0].at == Point{1, 0});
  CHECK(level_fault(resize_room(linked_rooms(), 1, {0, 0, 6, 3}).layout) == "");
}

TEST_CASE("Painted floor must join its room, and erasing can divide one") {
  CHECK_THROWS_MATCHES(paint_floor(pair_of_rooms(), 1, {{0, 5, 1, 1}}), Error, has_code("not_one_piece"));
  const Layout divided = erase_floor(pair_of_rooms(), {{1, 0, 1, 3}}).layout;
  CHECK(divided.rooms.size() == 3);
  CHECK(geometry_fault(divided) == "");
  CHECK(erase_floor(pair_of_rooms(), {{4, 0, 3, 3}}).layout.doors.empty());
}

TEST_CASE("Splitting leaves a door, and merging takes the wall out again") {
  const Edit split = split_room(drawn({"11111", "11111", "11111"}), {2, 0}, true);
  CHECK(split.layout.doors.at(0).at == Point{2, 1});
  CHECK(level_fault(split.layout) == "");
  const Layout merged = merge_rooms(split.layout, {1, 2}).layout;
  CHECK(merged.rooms.at(0).rects == Shape{{0, 0, 5, 3}});
  CHECK(merged.doors.empty());
  CHECK(merge_rooms(drawn({"1 2", "   ", "3 4"}), {1, 2, 3, 4}).layout.rooms[0].rects == Shape{{0, 0, 3, 3}});
  CHECK_THROWS_MATCHES(merge_rooms(linked_rooms(), {1, 2}), Error, has_code("not_one_piece"));
  CHECK_THROWS_MATCHES(split_room(merged, {0, 0}, true), Error, has_code("nothing_to_split"));
}

TEST_CASE("A door goes in a wall, pins both rooms, and can be moved and widened") {
  Layout layout = remove_items(pair_of_rooms(), {.doors = {1}}).layout;
  CHECK_THROWS_MATCHES(add_door(layout, {1, 1}, DoorKind::door), Error, has_code("not_a_wall"));
  CHECK_THROWS_MATCHES(add_door(layout, {-1, 1}, DoorKind::door), Error, has_code("no_room_behind"));
  CHECK(add_door(layout, {-1, 1}, DoorKind::exit).layout.doors[0].rooms == std::array{1, 0});
  layout = add_door(layout, {3, 0}, DoorKind::secret).layout;
  CHECK(pinned(layout) == std::vector{1, 2});
  CHECK_THROWS_MATCHES(add_door(layout, {3, 1}, DoorKind::door), Error, has_code("no_space_for_door"));
  layout = move_door(layout, 1, {9, 9}).layout;
  CHECK(layout.doors[0].at == Point{3, 2});
  layout = set_door_span(layout, 1, 3).layout;
  CHECK(door_tiles(layout, layout.doors[0]) == Rect{3, 0, 1, 3});
  CHECK_THROWS_MATCHES(set_door_span(layout, 1, 4), Error, has_code("no_space_for_door", {"4"}));
}

TEST_CASE("A corridor routed across another gets a door on either side") {
  const Layout layout = drawn({
      "              333              ",
      "                               ",
      "                               ",
      "                               ",
      "1+aaaaaaaaaaaaaaaaaaaaaaaaaaa+2",
      "                               ",
      "                               ",
      "                               ",
      "              444              ",
  });
  const Layout crossed = connect_rooms(layout, 3, 4).layout;
  CHECK(level_fault(crossed) == "");
  CHECK(measure(crossed).corridors == 3);
  CHECK(measure(crossed).doors == 6);
}

TEST_CASE("Deleting a room takes its doors and markers, and its lock waits for a new key") {
  Layout layout = add_marker(linked_rooms(), {0, 0}, "key").layout;
  layout = set_needs(layout, 2, {"Gold key"}).layout;
  // With a name, the corridor and its lock stay.
  for (Room& room : layout.rooms) room.details.name = "Hall";
  layout = remove_items(layout, {{1}}).layout;
  CHECK(layout.markers.empty());
  REQUIRE(layout.doors.size() == 1);
  CHECK(layout.doors[0].needs == Things{"Gold key"});
  CHECK(add_marker(layout, {10, 1}, "key").layout.markers.at(0).gives == "Gold key");
}

TEST_CASE("A pasted copy has new ids, its own key and no second start") {
  Layout layout = add_marker(linked_rooms(), {0, 0}, "key").layout;
  layout = set_needs(layout, 2, {"Gold key"}).layout;
  const Edit pasted = paste_items(layout, copy_items(layout, {{1, 2}}), {5, 1});
  CHECK(geometry_fault(pasted.layout) == "");
  CHECK(pasted.selection == Selection{{12, 13, 14}});
  CHECK(marker_for(pasted.layout, pasted.layout.doors.at(3)).id == 2);
  CHECK(std::ranges::count(pasted.layout.rooms, "start", &Room::role) == 1);
}

TEST_CASE("Giving a room the role start takes it from the old one") {
  const Layout layout = set_role(pair_of_rooms(), {2}, " Start").layout;
  CHECK(layout.rooms[0].role.empty());
  CHECK(layout.rooms[1].role == "start");
}

}  // namespace warren::test
