#include "core/analyze/numbers.hpp"

#include "authoring/edit/edit.hpp"
#include "core/generate/steps.hpp"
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

TEST_CASE("Sixteen rooms are numbered 1 to 16, in steps and in problems too") {
  const Layout layout = generate(recipe("digger"));
  CHECK(numbers_of(layout) == std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
  const Room& last =
      *std::ranges::find(layout.rooms.rbegin(), layout.rooms.rend(), RoomKind::room, &Room::kind);
  REQUIRE(last.id > 16);
  const Steps steps = record_steps(recipe("digger"));
  CHECK_THAT(steps[steps.step_that_made(last.id).value()].text, has_text("Room 16,"));
  Layout cut = layout;
  std::erase_if(cut.doors, [&](const Door& door) { return touches(door, last.id); });
  CHECK_THAT(find_problems(cut).at(0).message, has_text("Room 16 "));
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

TEST_CASE("A field of the designer's that is named number is not lost") {
  Layout layout = drawn({"1"});
  layout.rooms[0].details.unknown = {{"number", "\"3a\""}};
  CHECK(parse_layout(format_layout(layout)) == layout);
  const Room saved = parse_layout(format_layout(number_outward(layout).layout)).rooms[0];
  CHECK(saved.number == 1);
  CHECK(saved.details.unknown == Fields{{"own_number", "\"3a\""}});
}

}  // namespace warren::test
