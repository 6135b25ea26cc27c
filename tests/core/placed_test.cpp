#include "core/templates/placed.hpp"

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// The manual's way from a template's tile to the level's, by a file's `placed`.
Point as_a_game_finds(const Template& original, Json placed, Point tile) {
  Rect box = bounds(original.rects);
  Point at = tile - corner(box);
  if (placed.find("mirrored")->flag()) at.x = box.w - 1 - at.x;
  for (int i = 0; i < placed.find("turns")->whole(0, 3); ++i) {
    at = {box.h - 1 - at.y, at.x};
    std::swap(box.w, box.h);
  }
  return at + Point{placed.find("x")->whole(-9999, 9999), placed.find("y")->whole(-9999, 9999)};
}

/// Checks the floor and the markers of each room with a template, and counts those rooms.
int rooms_found_by_placed(const Layout& layout) {
  const JsonTree file(format_layout(layout));
  int count = 0;
  for (const Json saved : file.root().find("rooms")->items()) {
    const Room& room = *find_item(layout.rooms, saved.find("id")->whole(1, 9999));
    const Template* original = template_of(layout, room);
    if (original == nullptr) continue;
    INFO(room.made_from);
    const std::optional<Json> placed = saved.find("placed");
    REQUIRE(placed);
    const auto found = [&](Rect r) {
      return spanning(as_a_game_finds(*original, *placed, corner(r)),
                      as_a_game_finds(*original, *placed, far_corner(r)));
    };
    CHECK(normalized(transformed(original->rects, found)) == normalized(room.rects));
    for (const Marker& own : original->markers) {
      if (own.blocks) CHECK(has_item(layout.markers, found(own.footprint()), &Marker::footprint));
    }
    ++count;
  }
  return count;
}

/// A square, so that only `placed` tells how it lies.
Layout with_square_template() {
  Layout layout;
  layout.recipe = recipe("digger");
  layout.recipe->templates = {
      {"Square", {{2, 3, 5, 5}}, {{4, 2}}, {{.kind = "statue", .at = {3, 3}, .blocks = true}}}};
  const Template square = layout.recipe->templates[0];
  return stamp_template(std::move(layout), square, {10, 20}, Turn::rotate).layout;
}

}  // namespace

TEST_CASE("A game finds a template's tiles by the file's placed, in each generator and around pins") {
  for (const char* words : {"digger templates", "walk templates", "floorplan templates"}) {
    INFO(words);
    Layout layout = generate(recipe(words, 3));
    CHECK(rooms_found_by_placed(layout) > 0);
    for (const Room& room : layout.rooms) CHECK(room.placed.has_value() == !room.made_from.empty());
    Room& pinned = *first_where(layout.rooms, [](const Room& room) { return room.placed.has_value(); });
    pinned.pinned = true;
    const Layout again = rerolled(layout, 4);
    CHECK(find_item(again.rooms, pinned.id)->placed == pinned.placed);
    CHECK(rooms_found_by_placed(again) > 0);
  }
}

TEST_CASE("Placed follows turning, mirroring and copying") {
  Layout layout = with_square_template();
  CHECK(layout.rooms[0].placed == Orientation{1, false});
  for (const Turn turn : {Turn::mirror_x, Turn::rotate, Turn::mirror_y, Turn::rotate, Turn::mirror_x}) {
    layout = turn_items(layout, {.rooms = {1}}, turn).layout;
    CHECK(rooms_found_by_placed(layout) == 1);
  }
  layout = paste_items(layout, copy_items(layout, {.rooms = {1}}), {40, 40}, {1, 1}).layout;
  CHECK(rooms_found_by_placed(layout) == 2);
}

TEST_CASE("Placed goes with the template's floor, and is worked out where it is missing") {
  Layout layout = with_square_template();
  const Layout reshaped = paint_floor(layout, 1, {{15, 20, 2, 2}}).layout;
  CHECK_FALSE(reshaped.rooms[0].placed);
  CHECK(format_layout(reshaped).find("placed") == std::string::npos);
  layout.rooms[0].placed.reset();
  CHECK(placement_of(layout, layout.rooms[0]) == Orientation{1, false});
}

}  // namespace warren::test
