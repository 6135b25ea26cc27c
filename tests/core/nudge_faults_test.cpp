// Sliders leave a level as sound as they found it.
#include <algorithm>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/edit/floors.hpp"
#include "core/floors/remake.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/story.hpp"
#include "core/stock/spending.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "warren/check.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("A new lock's key is in no secret room, and outlasts the secret rooms") {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    INFO(seed);
    const Layout locked = after_setting(generate(recipe("floorplan", seed)), "locks=3");
    const std::vector<bool> known = known_rooms(locked);
    const std::vector<int> homes = marker_nodes(locked);
    for (std::size_t i = 0; i < homes.size(); ++i)
      CHECK((locked.markers[i].gives.empty() || known[homes[i]]));

    Layout hidden = locked;
    const auto key = std::ranges::find_if_not(hidden.markers, &std::string::empty, &Marker::gives);
    REQUIRE(key != hidden.markers.end());
    key->at = corner(room_with_role(hidden, "secret")->rects[0]);
    CHECK_FALSE(has_item(find_problems(after_setting(hidden, "secret_rooms=0")), Severity::error,
                         &Problem::severity));
  }
}

TEST_CASE("Two sliders at once furnish a room once") {
  const Layout cave = generate(recipe("cave furnished"));
  for (const char* settings : {"pools=0.6 theme=crypt", "pools=0.6 roughness=0.8"})
    CHECK_FALSE(has_item(find_problems(after_setting(cave, settings)), "markers_overlap", &Problem::code));
}

TEST_CASE("A wide body still gets to every chest when rooms become round") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    for (const Problem& problem :
         find_problems(after_setting(generate(recipe("digger halls", seed)), "round_room_chance=0.5")))
      CHECK_THAT(problem.message, !has_text("cannot get to"));
  }
}

TEST_CASE("A template's cave keeps its own water, and only a key takes its key's place") {
  Template grotto{"Grotto", {{0, 0, 9, 9}}};
  grotto.shape = RoomShape::cave;
  grotto.spots = {{4, -1}, {9, 4}, {4, 9}, {-1, 4}};
  grotto.markers = {{0, "key", {1, 1}, {"", "Under a stone"}}, {0, "water", {4, 4}}};
  Recipe asked = recipe("cave pools=1 locks=1");
  asked.templates = {grotto};
  const Layout first = generate(asked);
  for (const Layout& level : {first, after_setting(first, "stream=0.01")}) {
    REQUIRE(has_item(level.rooms, "Grotto", &Room::made_from));
    for (const Room& room : level.rooms) {
      if (!room.made_from.empty())
        CHECK(std::ranges::count(excerpt(level, {room.id}).markers, "water", &Marker::kind) == 1);
    }
    for (const Marker& marker : level.markers) CHECK((marker.kind != "water" || marker.details.note.empty()));
  }
}

TEST_CASE("A saved map refuses a rule for its start, as a new one does") {
  const Layout level = generate(recipe("digger"));
  CHECK_THROWS_WITH(after_setting(level, "rules.start.count=3"), has_text("there is one start"));
}

TEST_CASE("Secret rooms do not make up for a floor plan's missing rooms") {
  CHECK(problem_codes(generate(recipe("floorplan rooms=8 secret_rooms=0 rules.secret.count=1"))).empty());
  Layout level = generate(recipe("floorplan rooms=8 secret_rooms=2"));
  REQUIRE(count_rooms(level) == 10);
  level.recipe->params["rooms"] = 9;
  CHECK(std::ranges::any_of(find_problems(level), [](const Problem& each) {
    return each.message.find("8 of") != std::string::npos;
  }));
}

TEST_CASE("A chapter gives a chance with its fraction") {
  const Layout level =
      after_setting(generate(recipe("digger dead_end_corridors=0.04")), "dead_end_corridors=0.049");
  CHECK_THAT(level.story->chapters.back().text, has_text("from 4% to 4.9%"));
}

namespace {

std::multiset<std::string> names_of_stock_in(const Layout& level, Id room) {
  std::multiset<std::string> names;
  for (const Marker& marker : excerpt(level, {room}).markers) {
    if (is_stock(marker)) names.insert(marker.details.name);
  }
  return names;
}

void check_no_other_stock(const Layout& first, const Layout& grown) {
  for (const Room& room : grown.rooms) {
    const Room* old = find_item(first.rooms, room.id);
    if (old == nullptr || old->role != room.role) continue;
    const auto had = names_of_stock_in(first, room.id);
    const auto has = names_of_stock_in(grown, room.id);
    CHECK(std::ranges::includes(had, has));
    if (room.pinned || room.role == "boss") CHECK(has == had);
  }
}

}  // namespace

TEST_CASE("A growing floor shares its danger out, and no old room gets other stock") {
  for (const auto& [words, step] :
       {std::pair("digger furnished", 1), {"digger furnished", 10}, {"digger templates", 5}}) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
      INFO(words << ", seed " << seed << ", by " << step);
      Layout first = generate(recipe(words, seed));
      const std::vector<Spending> had = spending_by_room(first);
      const auto danger = [&](const Room& room) {
        return room.role.empty() ? had[index_of(first.rooms, room.id)].danger : 0;
      };
      Room& worst = *std::ranges::max_element(first.rooms, {}, danger);
      worst.pinned = true;
      Layout level = first;
      for (int more = step; more <= 10; more += step)
        level = after_setting(level, "rooms=" + std::to_string(count_rooms(first) + more));
      CHECK(stock_shortfalls(level).empty());
      const std::vector<Spending> spent = spending_by_room(level);
      int dangerous = 0;
      for (std::size_t node = 0; node < spent.size(); ++node)
        dangerous += index_of(first.rooms, level.rooms[node].id) < 0 && spent[node].danger > 0 ? 1 : 0;
      check_no_other_stock(first, level);
      CHECK(dangerous >= 3);
    }
  }
}

}  // namespace warren::test
