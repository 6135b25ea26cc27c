#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/generate/catalog.hpp"
#include "core/system/system.hpp"
#include "tests/cli/process.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/support/catch.hpp"
#include "warren/error.hpp"

namespace warren::test {
namespace {

/// With one gigabyte of memory. Process gives up on a program that hangs.
Result capped(const Scratch& folder, const std::string& arguments) {
  const Result result =
      Process({"sh", "-c", "ulimit -v 1048576; exec \"$0\" " + arguments, WARREN_PROGRAM}, folder.path())
          .wait();
  CHECK_THAT(result.err, !has_text("not enough memory"));
  return result;
}

/// The pattern for each number from 1 up, which stands in it as {0}, and within 1 to 40 as {1}.
std::string list(int count, const std::string& pattern) {
  std::vector<std::string> items;
  for (int i = 1; i <= count; ++i) items.push_back(fmt::format(fmt::runtime(pattern), i, i % 40 + 1));
  return "[" + joined(items) + "]";
}

std::string layout_with(const std::string& fields) {
  return R"({"format": "warren-layout", "version": 1, )" + fields + "}";
}

}  // namespace

TEST_CASE("Each limit is refused by name, in little memory") {
  const Scratch folder;
  std::ofstream(folder / "large.json") << ' ';
  std::filesystem::resize_file(folder / "large.json", std::uintmax_t{4} << 30U);
  write_file(folder / "deep.json", std::string(1'000'000, '['));
  write_file(folder / "wide.json",
             layout_with(R"("rooms": )" +
                         list(60, R"({{"id": {0}, "rects": [{{"x": {0}000, "y": 0, "w": 9, "h": 9}}]}})")));
  write_file(folder / "overflow.json",
             layout_with(R"("rooms": [{"id": 1, "rects": [{"x": 0, "y": 0, "w": 4294967297, "h": 1}]}])"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"check large.json", "64 MB"},
      {"check deep.json", "64 deep"},
      {"check wide.json", "2048"},
      {"check overflow.json", "2048"},
      {"generate digger --set width=2049", "2048"},
      {"generate digger --set rooms=100001", "100000"},
      {"generate walk --set rooms=2001", "2000"},
      {"generate floorplan --set rooms=2001", "2000"},
      {"generate deck --set cards=300,201,0,0", "500"},
      {"deck odds --cards 300,201,0,0", "500"},
  };
  for (const auto& [arguments, limit] : cases) {
    INFO(arguments);
    const Result result = capped(folder, arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(limit));
  }
}

TEST_CASE("A file full of numbers opens or is refused by name, in little memory") {
  const Scratch folder;
  const auto check_with = [&](const std::string& name, std::size_t count) {
    std::string numbers(2 * count - 1, ',');
    for (std::size_t at = 0; at < numbers.size(); at += 2) numbers[at] = '0';
    write_file(folder / "a.json",
               layout_with(R"("rooms": [{"id": 1, "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}]}], ")" + name +
                           "\": [" + numbers + "]"));
    return capped(folder, "convert a.json - --to txt");
  };
  CHECK(check_with("mine", 9'999'000).status == 0);
  CHECK_THAT(check_with("markers", 9'999'000).err, has_text("4194304 entries"));
  CHECK_THAT(check_with("mine", 30'000'000).err, has_text("10000000 values"));
}

TEST_CASE("The limits of flows, projects and tilesets are refused by name, in little memory") {
  const Scratch folder;
  const auto words = [](int count, const std::string& pattern) {
    std::string text = list(count, pattern);
    std::ranges::replace(text, ',', ' ');
    return text.substr(1, text.size() - 2);
  };
  write_file(folder / "nodes.dot", "graph { " + words(501, "n{0}") + " }");
  write_file(folder / "edges.dot", "graph { {" + words(250, "a{0}") + "} -- {" + words(250, "b{0}") + "} }");
  write_file(folder / "long.dot", "graph { a }" + std::string(1U << 20U, ' '));
  write_file(folder / "chains.dot", "graph { node [rooms=600]; s [role=start, rooms=1]; s -- a -- b }");
  write_file(
      folder / "nodes.json",
      std::string(
          R"({"format": "warren-layout", "version": 2, "requires": ["flow"], "rooms": [], "recipe": {"generator": "flow", "seed": "1", "params": {}, "flow": {"edges": [], "nodes": )" +
          list(501, R"({{"id": "n{0}"}})") + "}}}"));
  write_file(folder / "floors.json", R"({"format": "warren-project", "version": 1, "floors": )" +
                                         list(101, R"({{"id": "f{0}", "rooms": []}})") + "}");
  write_file(folder / "wide.png", png_bytes({8193, 1, std::vector<Color>(8193)}));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"generate flow --flow nodes.dot", "500"},
      {"generate flow --flow edges.dot", "limit"},
      {"generate flow --flow long.dot", "1 MB"},
      {"generate flow --flow chains.dot", "1000"},
      {"generate nodes.json", "500"},
      {"check floors.json", "100"},
      {"generate digger --floors 101", "100"},
      {"convert " WARREN_SOURCE "/examples/crypt.json m.tmj --tileset wide.png --sheet-order blob-12x4",
       "8192"},
  };
  for (const auto& [arguments, limit] : cases) {
    INFO(arguments);
    const Result result = capped(folder, arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(limit));
  }
}

TEST_CASE(
    "What the fuzzer starts from, and has found, in DOT, tilesets, rooms, stock and the C library is "
    "handled") {
  for (const auto& [folder, use] : {std::pair("dot", &use_dot),
                                    {"tileset", &use_tileset},
                                    {"room", &use_room},
                                    {"stock", &use_stock},
                                    {"c", &use_c_library}}) {
    for (const auto& entry :
         std::filesystem::directory_iterator(Path(WARREN_SOURCE "/tests/fuzz") / folder)) {
      INFO(entry.path());
      if (path_text(entry.path().filename()).starts_with("refused-")) {
        CHECK_THROWS_AS(use(read_file(entry.path())), Error);
      } else {
        CHECK_NOTHROW(use(read_file(entry.path())));
      }
    }
  }
}

TEST_CASE("Heaps of giant rooms, doors and locks are reported and do not hang") {
  const Scratch folder;
  const std::string halves =
      R"("rooms": [{"id": 1, "role": "start", "rects": [{"x": 0, "y": 0, "w": 999, "h": 2000}]},
                                          {"id": 2, "rects": [{"x": 1000, "y": 0, "w": 999, "h": 2000}]}], )";
  write_file(
      folder / "rooms.json",
      layout_with(
          R"("rooms": )" +
          list(
              2000,
              R"({{"id": {0}, "rects": [{{"x": {0}, "y": 0, "w": 1, "h": 1}}, {{"x": {1}, "y": 2, "w": 2000, "h": 2000}}]}})") +
          R"(, "markers": )" + list(2000, R"({{"id": {0}, "kind": "rock", "x": {0}, "y": 0}})")));
  write_file(folder / "doors.json",
             layout_with(halves + R"("doors": )" +
                         list(5000, R"({{"id": {0}, "x": 999, "y": 0, "span": 2000, "rooms": [1, 2]}})")));
  write_file(folder / "locks.json",
             layout_with(
                 halves + R"("doors": )" +
                 list(50'000,
                      R"({{"id": {0}, "kind": "locked", "key": {0}, "x": 999, "y": {1}, "rooms": [1, 2]}})") +
                 R"(, "markers": )" + list(50'000, R"({{"id": {0}, "kind": "key", "x": {1}, "y": 1}})")));
  for (const std::string name : {"rooms", "doors", "locks"})
    CHECK(capped(folder, "check " + name + ".json").status == 1);
  CHECK_THAT(capped(folder, "convert doors.json m.png").err, has_text("limit"));
}

TEST_CASE("Every parameter at each extreme gives a level or a reason") {
  const Scratch folder;
  for (const Generator* generator : generators()) {
    for (const Param& param : generator->params) {
      std::vector<std::string> values;
      if (param.type == ParamType::chance) values = {"0", "1"};
      if (param.type == ParamType::integer || param.type == ParamType::range)
        values = {std::to_string(param.limits.min), std::to_string(param.limits.max)};
      if (param.type == ParamType::range) values.push_back(values[0] + ".." + values[1]);
      for (const std::string& value : values) {
        const std::string arguments =
            fmt::format("generate {} --set {}={} -o a.json", generator->name, param.key, value);
        INFO(arguments);
        const Result result = capped(folder, arguments);
        CHECK((result.status == 2 ? result.err.ends_with(".\n")
                                  : result.status == 0 && capped(folder, "check a.json").status == 0));
      }
    }
  }
}

}  // namespace warren::test
