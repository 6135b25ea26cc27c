#include "core/model/door_kinds.hpp"

#include <set>

#include "core/playtest/playthrough.hpp"
#include "core/tiles/pieces.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/error.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

Layout with_door_of(DoorKind kind) {
  Layout layout = drawn({"11+22"});
  layout.doors[0].kind = kind;
  return layout;
}

}  // namespace

TEST_CASE("Every kind of door is saved, tiled and played as its row says") {
  for (const DoorFacts& row : door_kinds) {
    INFO(row.name);
    const Layout layout = with_door_of(row.kind);
    const std::string file = format_layout(layout);
    CHECK(parse_layout(file) == layout);
    CHECK_THAT(file, has_text(R"("kind": ")" + std::string(name_of(basic_kind(row.kind)))));
    CHECK(tile_names[static_cast<std::size_t>(TileGrid(layout)[{2, 0}])] == name_of(basic_kind(row.kind)));
    CHECK(door_piece(own_tileset(), layout.doors[0], true).exact);

    const Playthrough play(std::make_shared<const Level>(std::make_shared<const Layout>(layout)), {1, 0});
    CHECK(play.can_enter({2, 0}) == (row.passable && !row.hides && !row.needs_key));
    CHECK(play.seen({3, 0}, 0) == !row.blocks_sight);
  }
}

TEST_CASE("A variant that does not belong to the door's kind is refused") {
  std::string file = format_layout(with_door_of(DoorKind::barred_door));
  file.replace(file.find(R"("kind": "door")"), 14, R"("kind": "open")");
  std::string refusal;
  try {
    parse_layout(file);
  } catch (const Error& error) {
    refusal = error.code();
  }
  CHECK(refusal == "bad_file");
}

TEST_CASE("The tiles of Warren's own sheet keep their numbers, and no two pieces share one") {
  const auto tile = [](const char* piece) { return find_piece(own_tileset(), piece)->front().tile; };
  CHECK(tile("door.across") == 64);
  CHECK(tile("exit_up.down") == 75);
  CHECK(tile("water.0") == 80);
  CHECK(tile("marker.key") == 112);
  CHECK(tile("sign.secret") == 128);
  std::set<int> taken;
  for (const auto& [name, variants] : own_tileset().pieces) {
    for (const TileVariant variant : variants) CHECK(taken.insert(variant.tile).second);
  }
}

}  // namespace warren::test
