#include "warren/file.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/edit/reroll.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

constexpr std::string_view sample = R"({
  "format": "warren-layout", "version": 3,
  "recipe": {"generator": "digger", "seed": "7", "params": {"rooms": 2}},
  "rooms": [
    {"id": 1, "kind": "room", "role": "start", "rects": [{"x": 0, "y": 0, "w": 4, "h": 4}]},
    {"id": 2, "kind": "room", "role": "boss", "name": "Cripta ñ", "pinned": true, "rects": [{"x": 5, "y": 0, "w": 2, "h": 2}]}
  ],
  "doors": [{"id": 1, "kind": "locked", "x": 4, "y": 1, "rooms": [1, 2], "key": 1}],
  "markers": [{"id": 1, "kind": "key", "x": 1, "y": 1}]
})";

std::string with(std::string_view from, std::string_view to, std::string text = std::string(sample)) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("Save, load and save gives the same layout and the same bytes") {
  for (const std::string& words : every_preset()) {
    INFO(words);
    const Layout layout = generate(recipe(words, 18446744073709551615U));
    const std::string bytes = format_layout(layout);
    CHECK(parse_layout(bytes) == layout);
    CHECK(format_layout(parse_layout(bytes)) == bytes);
  }
}

TEST_CASE("A file has a line for each room, with its distance, and a seed that is a string") {
  const std::string bytes = format_layout(parse_layout(sample));
  CHECK_THAT(bytes,
             has_text(R"(    {"id": 2, "kind": "room", "role": "boss", "pinned": true, "distance": 1, )"
                      R"("rects": [{"x": 5, "y": 0, "w": 2, "h": 2}], "name": "Cripta ñ"})"
                      "\n"));
  CHECK_THAT(bytes, has_text(R"("seed": "7")"));
}

TEST_CASE("A parameter or a table that a file leaves out has its default") {
  CHECK(parse_layout(sample).recipe.value().params == recipe("digger rooms=2").params);
  CHECK(parse_layout(with(R"("rooms": 2)", R"("rules": {})")).recipe.value().params ==
        recipe("digger rules=none").params);
}

TEST_CASE("Any text comes back as it went in") {
  Layout layout = parse_layout(sample);
  const std::string text = std::string("\"\\/\n\t\r <&> %s {} ## //Ж地下🗝") + '\0' + "end";
  layout.rooms[0].details = {text, text, {{text, "[1, {}]"}}};
  layout.markers[0].kind = text;
  std::vector<std::string> warnings;
  CHECK(parse_layout(format_layout(layout), &warnings) == layout);
  CHECK(warnings.empty());
}

TEST_CASE("Unknown fields stay with their item, in order and as written") {
  const std::string extra = R"("z": {"b": 1.50, "a": [123456789012345678901234567890, null]}, "a": "x")";
  for (const std::string place :
       {R"("version": 3)", R"("seed": "7")", R"("role": "boss")", R"("key": 1)", R"("kind": "key")"}) {
    const std::string bytes = format_layout(parse_layout(with(place, joined({place, extra}))));
    CHECK_THAT(bytes, has_text(R"("z": {"b": 1.50, "a": [123456789012345678901234567890, null]},)"));
    CHECK(bytes.find(R"("a": "x")") > bytes.find(R"("z")"));
    CHECK(format_layout(parse_layout(bytes)) == bytes);
  }
  const Layout tagged = parse_layout(with(R"("version": 3)", R"("version": 3, "author": "me")"));
  CHECK(regenerate(tagged, recipe("digger")).unknown == tagged.unknown);
}

TEST_CASE("A file with an unknown parameter or generator opens and saves, but is not regenerated") {
  for (const auto& [from, to] :
       {std::pair{R"("rooms": 2)", R"("rooms": 2, "caves": [1, 2])"}, {R"("digger")", R"("caves")"}}) {
    const Layout layout = parse_layout(with(from, to));
    CHECK(parse_layout(format_layout(layout)) == layout);
    CHECK_THROWS_MATCHES(generate(layout.recipe.value()), Error,
                         has_code("bad_parameter", {"caves"}) || has_code("refused", {"generator", "caves"}));
  }
}

TEST_CASE("Files as people save them read like the clean one") {
  const Layout clean = parse_layout(sample);
  std::string crlf;
  for (const char c : sample) crlf += c == '\n' ? std::string("\r\n") : std::string(1, c);
  std::string utf16 = "\xFF\xFE";
  std::string big_endian = "\xFE\xFF";
  for (const char c : with("ñ", "\xF1")) {
    utf16 += {c, '\0'};
    big_endian += {'\0', c};
  }
  for (const std::string& text :
       {"\xEF\xBB\xBF" + std::string(sample), crlf, utf16, big_endian, with(R"("7")", "7"),
        with(R"("7")", "7.0"), with(R"("w": 4)", R"("w": 4.0)"), with(R"("w": 4)", R"("w": "4")"),
        with("boss", "Boss"), with("locked", "LOCKED"), with(R"("rooms": 2)", R"("rooms": "2")"),
        with(R"("id": 1, "kind": "room")", R"("kind": "room", "name": null, "id": 1)")}) {
    CHECK(parse_layout(text) == clean);
  }
  CHECK(parse_layout(with(R"("rooms": 2)", R"("rules.boss.count": 2)")) ==
        parse_layout(with(R"("rooms": 2)", R"("rules": {"Boss": {"count": 2}})")));
}

TEST_CASE("What a save would drop is a warning") {
  std::vector<std::string> warnings;
  parse_layout(with(R"("w": 4)", R"("w": 4, /* wide */ "depth": 2)"), &warnings);
  REQUIRE(warnings.size() == 2);
  CHECK_THAT(warnings[0], has_text("comments"));
  CHECK_THAT(warnings[1], has_text("depth"));
}

TEST_CASE("A broken file is refused with the place and the cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"[1]", "not a Warren layout"},
      {"{}", "not a Warren layout"},
      {std::string(sample.substr(0, 100)), "line 3, column 56: the text ends"},
      {std::string(sample) + '\0' + "{}", "zero byte"},
      {with(R"("y": 1}])", R"("y": 1},])"), "line 9, column 56: JSON allows no comma before ]"},
      {with("ñ", "\xF1"), "not UTF-8"},
      {"\xFF\xFE\x01\xD8", "UTF-16"},
      {with(R"("version": 3)", R"("version": 4)"), "format version 4"},
      {with(R"("w": 2)", R"("w": 0)"),
       "rooms[1].rects[0].w: expected a whole number from 1 to 2048, found 0."},
      {with(R"("x": 5)", R"("x": 1e30)"), "rooms[1].rects[0].x"},
      {with(R"("x": 5)", R"("x": 5000)"), "the limit is 2048"},
      {with(R"("x": 5,)", ""), R"(rooms[1].rects[0]: the field "x" is missing.)"},
      {with(R"("x": 5)", R"("x": 5, "x": 6)"), "given twice"},
      {with(R"("id": 2)", R"("id": 1)"), "rooms: two of them have the id 1."},
      {with("[1, 2]", "[1, 9]"), "doors[0].rooms[1]: there is no room 9."},
      {with("locked", "lokced"), R"(Did you mean "locked"?)"},
      {with(R"("rooms": 2)", R"("rooms": "many")"), "recipe.params.rooms: rooms must be a whole number"},
      {with(R"("7")", "-7"), "recipe.seed"},
      {std::string(100'000, '['), "nested more than 64"},
  };
  for (const auto& [text, cause] : cases)
    CHECK_THROWS_MATCHES(parse_layout(text), Error,
                         has_code("bad_file", {cause}) || has_code("duplicate_id", {cause}));
}

TEST_CASE("Warren does not write a file that it would refuse") {
  Layout layout = parse_layout(sample);
  SECTION("too wide") {
    layout.rooms[1].rects[0].x = 2047;
  }
  SECTION("too deep") {
    layout.unknown.push_back({"deep", std::string(64, '[') + std::string(64, ']')});
  }
  CHECK_THROWS_MATCHES(format_layout(layout), Error, has_code("refused"));
}

namespace {

std::string file_with(const std::string& room, const std::string& door = "", const std::string& marker = "") {
  return R"({"format": "warren-layout", "version": 3, "rooms": [
    {"id": 1, "rects": [{"x": 0, "y": 0, "w": 2, "h": 2}])" +
         room + R"(},
    {"id": 2, "rects": [{"x": 3, "y": 0, "w": 2, "h": 2}]}],
    "doors": [{"id": 1, "x": 2, "y": 0, "rooms": [1, 2])" +
         door + R"(}],
    "markers": [{"id": 1, "kind": "pit", "x": 0, "y": 1)" +
         marker + "}]}";
}

}  // namespace

TEST_CASE("A value that was typed as text is read where its meaning is plain") {
  const Layout layout = parse_layout(
      file_with(R"(, "number": "7", "shape": "Round")", R"(, "one_way": "true")", R"(, "visible": "No")"));
  CHECK(layout.rooms[0].number == 7);
  CHECK(layout.rooms[0].shape == RoomShape::round);
  CHECK(layout.doors[0].one_way);
  CHECK(layout.markers[0].visible == false);
}

TEST_CASE("A value that means nothing is refused with its path") {
  for (const auto& [text, path] : {std::pair(file_with(R"(, "shape": "star")"), "rooms[0].shape:"),
                                   {file_with(R"(, "number": "3a")"), "rooms[0].number:"},
                                   {file_with("", R"(, "one_way": "east")"), "doors[0].one_way:"},
                                   {file_with("", R"(, "flight": "up")"), "doors[0]:"},
                                   {file_with("", "", R"(, "offset": [1, 2])"), "markers[0].offset:"}}) {
    try {
      parse_layout(text);
      FAIL(path);
    } catch (const Error& error) {
      CHECK(error.code() == "bad_file");
      CHECK(std::string_view(error.what()).starts_with(path));
    }
  }
}

TEST_CASE("A field whose name is nearly one of Warren's is pointed out, and any other is not") {
  std::vector<std::string> warnings;
  parse_layout(file_with(R"(, "mode": 1, "music": "drums")", R"(, "oneWay": true)", R"(, "visable": false)"),
               &warnings);
  REQUIRE(warnings.size() == 2);
  CHECK_THAT(warnings[0], has_text("doors[0].oneWay"));
  CHECK_THAT(warnings[1], has_text("markers[0].visable"));
}

}  // namespace warren::test
