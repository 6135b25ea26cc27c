#include "core/analyze/numbers.hpp"

#include "core/edit/edit.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::vector<int> numbers_of(const Plan& plan) {
  const RoomNumbers numbers(plan);
  std::vector<int> all;
  for (const Room& room : plan.rooms) {
    if (room.kind == RoomKind::room) all.push_back(numbers[room.id]);
  }
  return all;
}

}  // namespace

TEST_CASE("A new level is numbered from 1 outward, and its problems use those numbers") {
  for (const std::string& words : every_preset()) {
    INFO(words);
    const Layout layout = generate(recipe(words));
    CHECK(layout == number_outward(layout).layout);
    CHECK(room_with_role(layout, "start")->number == 1);
  }
  Layout cut = generate(recipe("digger"));
  const Id last = std::ranges::find(cut.rooms, 16, &Room::number)->id;
  std::erase_if(cut.doors, [&](const Door& door) { return touches(door, last); });
  CHECK_THAT(find_problems(cut).at(0).message, has_text("Room 16 "));
}

TEST_CASE("A pinned room keeps its number through a reroll, and no other room takes it") {
  const Layout first = generate(recipe("digger"));
  const Id pin = std::ranges::find(first.rooms, 7, &Room::number)->id;
  const Layout next = rerolled(set_pinned(first, {pin}, true).layout, 2);
  CHECK(RoomNumbers(next)[pin] == 7);
  std::vector<int> numbers = numbers_of(next);
  std::ranges::sort(numbers);
  CHECK(numbers == std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
}

TEST_CASE("Numbers from the start are saved, and stay when rooms go and come") {
  Layout layout = number_outward(drawn({"3+1+4+2", "S", "5"})).layout;
  CHECK(numbers_of(layout) == std::vector{1, 4, 2, 3, 5});
  CHECK(parse_layout(format_layout(layout)) == layout);
  layout = remove_items(layout, {{4}}).layout;
  CHECK(numbers_of(layout) == std::vector{1, 4, 2, 5});
  for (const int x : {20, 30}) layout = add_room(layout, {x, 0, 2, 2}, RoomKind::room).layout;
  CHECK(numbers_of(layout) == std::vector{1, 4, 2, 5, 3, 6});
  CHECK(numbers_of(set_number(layout, 1, 6).layout) == std::vector{6, 4, 2, 5, 3, 1});
}

TEST_CASE("A note that names a room stays true, and secret rooms leave no gap") {
  const Layout layout = drawn({"1+3+4", "S", "2"});
  CHECK(numbers_of(layout) == std::vector{1, 4, 2, 3});
  const Layout noted = set_details(layout, {{1}}, {.note = "See room 3"}).layout;
  CHECK(RoomNumbers(remove_items(noted, {{3}}).layout)[4] == 3);
}

}  // namespace warren::test
