#include "core/document/document.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/base/random.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/error.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

Layout named(const std::string& name) {
  Layout layout = drawn({"1"});
  layout.rooms[0].details.name = name;
  return layout;
}

/// Every kind of edit, aimed at random things. Many of them are refused.
std::vector<std::function<Edit()>> random_edits(const Layout& l, Random& random) {
  const Room& room = random.pick(l.rooms);
  const Id a = room.id;
  const Door door = l.doors.empty() ? Door{} : random.pick(l.doors);
  const Id b = random.pick(l.rooms).id;
  const Rect box = bounds(room.rects);
  const Point at{box.x + random.within({-1, box.w}), box.y + random.within({-1, box.h})};
  const Point by{random.within({-4, 4}), random.within({-4, 4})};
  const Rect patch{at.x, at.y, random.within({1, 4}), random.within({1, 4})};
  const int n = random.below(84);
  std::vector<Id> two{door.rooms[0], door.rooms[1]};
  std::ranges::sort(two);
  return {
      [=, &l] { return add_room(l, shifted(patch, by * 3), static_cast<RoomKind>(n % 2)); },
      [=, &l] { return move_items(l, {{a}}, by); },
      [=, &l] { return move_items(l, existing(l, {two}), by, static_cast<Turn>(n % 4)); },
      [=, &l] { return resize_room(l, a, {box.x, box.y + by.y / 2, box.w + by.x, box.h - by.y / 2}); },
      [=, &l] { return paint_floor(l, a, {patch}); },
      [=, &l] { return erase_floor(l, {patch}); },
      [=, &l] { return split_room(l, at, n % 2 == 0); },
      [=, &l] { return merge_rooms(l, two); },
      [=, &l] { return remove_items(l, {{a}}); },
      [=, &l] { return remove_items(l, {.doors = {door.id}}); },
      [=, &l] { return paste_items(l, copy_items(l, existing(l, {two})), at); },
      [=, &l] { return add_door(l, at, static_cast<DoorKind>(n % 7)); },
      [=, &l] { return move_door(l, door.id, at); },
      [=, &l] { return set_door_span(l, door.id, 1 + n % 3); },
      [=, &l] { return set_door_kind(l, door.id, static_cast<DoorKind>(n % 7)); },
      [=, &l] { return set_needs(l, door.id, Things(n % 3, "Gold key")); },
      [=, &l] { return connect_rooms(l, a, b); },
      [=, &l] { return add_marker(l, at, "key"); },
      [=, &l] { return set_role(l, {a}, role::built_in[n % 6]); },
      [=, &l] { return set_details(l, {{a}}, {.name = "Sala \"" + std::to_string(n) + "\" 地下"}); },
      [=, &l] { return paint_no_build(l, patch, n % 2 == 0); },
      [=, &l] {
        std::vector<Id> released;
        for (const Room& each : l.rooms) {
          if ((each.id + n) % 4 != 0) released.push_back(each.id);
        }
        Recipe next = l.recipe.value();
        next.seed = Seed(n);
        return Edit{regenerate(set_pinned(l, released, false).layout, next)};
      },
  };
}

}  // namespace

TEST_CASE("A gesture leaves one entry, and none if it ends where it began") {
  Document document(named("a"));
  document.preview(named("b"));
  document.preview(named("c"));
  CHECK(document.layout() == named("c"));
  CHECK(document.commit("Rename"));
  CHECK(document.entries() == 2);
  document.preview(named("d"));
  document.preview(named("c"));
  CHECK_FALSE(document.commit("Rename"));
  document.preview(named("e"));
  document.undo();
  CHECK(document.layout() == named("a"));
}

TEST_CASE("A document is saved exactly at the place in its history where it was saved") {
  Document document(named("a"));
  document.apply("b", named("b"));
  CHECK(document.unsaved());
  document.mark_saved();
  document.undo();
  CHECK(document.unsaved());
  document.redo();
  CHECK_FALSE(document.unsaved());
  document.undo();
  document.apply("c", named("c"));
  CHECK(document.unsaved());
  CHECK_FALSE(document.can_redo());
}

TEST_CASE("Past its memory, the history forgets its oldest entries but always keeps an undo") {
  Document document(named("a"), "New", 1);
  document.apply("b", named("b"));
  document.apply("c", named("c"));
  document.go_to(0);
  CHECK(document.layout() == named("b"));
  CHECK(document.unsaved());
}

TEST_CASE("A thousand random edits stay sound, and undo and redo to the same bytes") {
  for (const Generator* generator : growing_generators()) {
    Random random(6, generator->name, 0);
    Document document(generate(recipe(generator->name + " attempts=5 rules=none")));
    std::vector<std::string> bytes{format_layout(document.layout())};
    std::set<int> kinds_done;
    std::size_t kinds = 0;
    while (bytes.size() <= 1000) {
      const auto edits = random_edits(document.layout(), random);
      kinds = edits.size();
      const int kind = random.below(static_cast<int>(kinds));
      INFO(generator->name << ", edit " << bytes.size() << " of kind " << kind);
      Layout next;
      try {
        next = edits[kind]().layout;
      } catch (const Error&) {
        continue;
      }
      if (next.rooms.empty() || !document.apply("Edit", next)) continue;
      kinds_done.insert(kind);
      bytes.push_back(format_layout(next));
      REQUIRE(geometry_fault(next) == "");
      REQUIRE(parse_layout(bytes.back()) == next);
    }
    CHECK(kinds_done.size() == kinds);
    for (auto expected = bytes.rbegin(); expected != bytes.rend(); ++expected, document.undo()) {
      REQUIRE(format_layout(document.layout()) == *expected);
    }
    for (const std::string& expected : bytes) {
      REQUIRE(format_layout(document.layout()) == expected);
      document.redo();
    }
  }
}

TEST_CASE("Entries share the floors that did not change, and undo goes to the one that did") {
  Project project(drawn({"1"}));
  project.floors.push_back({"crypt", std::make_shared<const Layout>(drawn({"11"}))});
  Document document(project);
  document.set_floor(1);
  document.apply("Widen", drawn({"111"}));
  CHECK(document.project().floors[0].layout == project.floors[0].layout);
  document.set_floor(0);
  document.undo();
  CHECK(document.floor() == 1);
  CHECK(document.project() == project);
}

}  // namespace warren::test
