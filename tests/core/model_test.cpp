#include <set>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/params/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace warren::test {
namespace {

std::set<std::pair<int, int>> tiles_of(const Shape& shape) {
  std::set<std::pair<int, int>> tiles;
  for (const Rect r : shape) for_each_tile(r, [&](Point p) { tiles.emplace(p.x, p.y); });
  return tiles;
}

Shape random_shape(Random& random) {
  Shape shape(random.below(6));
  for (Rect& r : shape)
    r = {random.within({-6, 6}), random.within({-6, 6}), random.within({1, 6}), random.within({1, 6})};
  return shape;
}

}  // namespace

TEST_CASE("The random generator is SplitMix64") {
  Random random(0);
  CHECK(random.next() == 0xE220A8397B1DCDAF);
  CHECK(random.next() == 0x6E789E6AA1B965F4);
}

TEST_CASE("A range gives all of its values and no others") {
  Random random(1);
  std::set<int> seen;
  for (int i = 0; i < 200; ++i) seen.insert(random.within({-2, 3}));
  CHECK(seen == std::set{-2, -1, 0, 1, 2, 3});
}

TEST_CASE("A seed is a number or the FNV-1a hash of a word") {
  CHECK(Seed::parse("18446744073709551615").number() == 18446744073709551615U);
  CHECK(Seed::parse(" 007 ").text() == "7");
  CHECK(Seed::parse("foobar").number() == 0x85944171F73967E8);
  CHECK(Seed::parse("foobar").text() == "foobar");
  for (const char* bad : {"18446744073709551616", "-1", "1.5", "1..9"})
    CHECK_THROWS_MATCHES(Seed::parse(bad), Error, has_code("refused", {bad}));
  CHECK_THROWS_MATCHES(Seed::parse("  "), Error, has_code("refused"));
  CHECK_THROWS_MATCHES(Seed::parse("caf\xE9"), Error, has_code("refused", {"UTF-8"}));
}

TEST_CASE("Subtracting shapes agrees with subtracting their tiles") {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const Shape a = random_shape(random);
    const Shape b = random_shape(random);
    auto expected = tiles_of(a);
    for (const auto& tile : tiles_of(b)) expected.erase(tile);
    const Shape left = subtracted(a, b);
    REQUIRE(tiles_of(left) == expected);
    REQUIRE(area(left) == std::ssize(expected));
    REQUIRE(normalized(left) == left);
  }
}

TEST_CASE("A shape is cut into the same rects whatever the size of its box") {
  Random random(3);
  for (int i = 0; i < 500; ++i) {
    Shape shape = random_shape(random);
    const Shape cut = random_shape(random);
    Shape expected = subtracted(shape, cut);
    const Rect box = enclosing(bounds(shape), bounds(cut));
    const Rect bar{box.x, box.bottom() + 1, 61 + i % 6, 1};
    shape.push_back(bar);
    expected.push_back(bar);
    REQUIRE(subtracted(shape, cut) == expected);
  }
}

TEST_CASE("Each built-in kind of marker is found by its name, and no other") {
  for (const MarkerFacts& kind : built_in_markers) CHECK(marker_facts(kind.name).name == kind.name);
  for (const char* unknown : {"", "k", "kay", "Key", "地下"}) CHECK(marker_facts(unknown).name.empty());
}

TEST_CASE("Tiles that meet only at a corner are separate pieces") {
  CHECK(pieces({{0, 0, 2, 2}, {2, 2, 2, 2}}).size() == 2);
  CHECK(pieces({{0, 0, 2, 2}, {1, 2, 2, 2}}).size() == 1);
  CHECK(pieces({{0, 0, 1, 3}, {4, 0, 1, 3}, {0, 3, 5, 1}}).size() == 1);
}

TEST_CASE("Text survives being taken apart into characters") {
  const std::string text = "añ地下🗝";
  std::string rebuilt;
  for (std::string_view rest = text; !rest.empty();)
    append_character(rebuilt, take_character(rest).value_or(U'?'));
  CHECK(rebuilt == text);
  for (const char* bad : {"\xC0\x80", "\xED\xA0\x80", "\xE5\x9C", "\xF5\x80\x80\x80"})
    CHECK_FALSE(is_utf8(bad));
  std::string_view cut_off = "\xE5\x9Cz";
  CHECK_FALSE(take_character(cut_off));
  CHECK(cut_off == "\x9Cz");
}

TEST_CASE("Parameters are set from the ways people write them") {
  const Params params =
      recipe("digger rooms=12.0 room_width=4 corridor_after_room=75% rooms_at_corridor_ends=No").params;
  CHECK(value_of<int>(params, "rooms") == 12);
  CHECK(value_of<Range>(params, "room_width") == Range{4, 4});
  CHECK(value_of<Chance>(params, "corridor_after_room") == percent(75));
  CHECK_FALSE(value_of<bool>(params, "rooms_at_corridor_ends"));
}

TEST_CASE("Setting one cell adds a whole row, and none removes it") {
  CHECK(value_of<int>(recipe("walk classic rules.Boss.min_distance=3").params, "rules.boss.count") == 1);
  CHECK(table_rows(recipe("walk rules.shop=none").params, "rules") ==
        std::vector<std::string>{"boss", "treasure"});
  CHECK(table_rows(recipe("walk rules=none").params, "rules").empty());
}

TEST_CASE("A wrong name or value is refused with its cause, and changes nothing") {
  CHECK_THROWS_MATCHES(make_recipe("diger"), Error, has_code("refused", {"digger"}));
  CHECK_THROWS_MATCHES(make_recipe("labyrinth"), Error, has_code("refused", {"digger", "walk"}));
  CHECK_THROWS_MATCHES(make_recipe("digger", "pakced"), Error, has_code("refused", {"packed"}));
  Recipe digger = make_recipe("digger");
  CHECK_THROWS_MATCHES(set_param(digger, "romos", "3"), Error, has_code("bad_parameter", {"rooms"}));
  CHECK_THROWS_MATCHES(set_param(digger, "rules.boss.min_distanse", "3"), Error,
                       has_code("bad_parameter", {"rules.boss.min_distance"}));
  CHECK_THROWS_MATCHES(set_param(digger, "rooms", "0"), Error,
                       has_code("bad_parameter", {"rooms", "100000"}));
  CHECK_THROWS_MATCHES(set_param(digger, "rooms", "99999999999999999999"), Error,
                       has_code("bad_parameter", {"rooms", "100000"}));
  CHECK_THROWS_MATCHES(set_param(digger, "rooms", "2.5"), Error, has_code("bad_parameter", {"rooms", "2.5"}));
  CHECK_THROWS_MATCHES(set_param(digger, "room_width", "8..3"), Error,
                       has_code("bad_parameter", {"room_width"}));
  CHECK_THROWS_MATCHES(set_param(digger, "corridor_after_room", "75"), Error,
                       has_code("bad_parameter", {"corridor_after_room"}));
  CHECK_THROWS_MATCHES(set_param(digger, "corridor_after_room", "nan"), Error,
                       has_code("bad_parameter", {"corridor_after_room"}));
  CHECK_THROWS_MATCHES(set_param(digger, "rules.boss.path", "near"), Error,
                       has_code("bad_parameter", {"rules.boss.path", "any"}));
  CHECK(digger == make_recipe("digger"));
}

TEST_CASE("Every parameter has a label, help, and allowed values for new and for old recipes") {
  const auto check = [](const Param& param) {
    INFO(param.key);
    CHECK_FALSE(param.label.empty());
    CHECK(param.help.ends_with('.'));
    if (param.type == ParamType::table) return;
    CHECK_NOTHROW(require_allowed(param, param.key, param.initial));
  };
  for (const Generator* generator : generators()) {
    for (const Param& param : generator->params) {
      check(param);
      for (const Param& column : param.columns) check(column);
    }
  }
}

TEST_CASE("Numbers are read in each decimal spelling, and nothing else is") {
  for (const auto& [text, value] :
       {std::pair("0.35", 0.35), {" -.5 ", -0.5}, {"+7.", 7.0}, {"1.25E+2", 125.0}, {"35e-2", 0.35}})
    CHECK(parse_number(text) == value);
  for (const char* text :
       {"", ".", "-", "1e", "1e+", "0,5", "1.2.3", "0x10", "inf", "nan", "1e999", "1 2", "+-1"})
    CHECK_FALSE(parse_number(text));
}

}  // namespace warren::test
