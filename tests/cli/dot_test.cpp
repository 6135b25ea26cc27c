#include "authoring/flow/dot.hpp"

#include <algorithm>

#include "core/flow/flow.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("DOT is read as people write it") {
  std::vector<std::string> warnings;
  const Flow flow = parse_dot(R"(digraph {
    a [label="Two\nlines"]; b [role=Boss]; c [key="Red, Blue"]
    a -> b [lock=Red]; b -> a; a -> a; a -> c; c -> a; a -> c
    c -> d [one_way=true, kind=secret]; d -> a
  })",
                              warnings);
  CHECK(flow.nodes[0].details.name == "Two lines");
  CHECK(flow.nodes[0].role + flow.nodes[1].role == "startboss");
  CHECK(flow.nodes[2].keys == std::vector<std::string>{"Red", "Blue"});
  CHECK(flow.edges == std::vector<FlowEdge>{{"a", "b", DoorKind::locked, "Red"},
                                            {"a", "c"},
                                            {"c", "d", DoorKind::secret, "", true},
                                            {"d", "a"}});
  CHECK(warnings == std::vector<std::string>{"The edge from \"a\" to itself is dropped."});
}

TEST_CASE("A flow comes back from DOT with all its text") {
  Flow flow = rings_flow();
  flow.nodes[1].details = {R"(Say "hi" \ 🐉 \n <b>)", "One\nTwo\\", {{"loot", R"(["a\"b", 2])"}}};
  flow.nodes[1].keys = {"Tin, bent \\"};
  tidy(flow);
  std::vector<std::string> warnings;
  CHECK(parse_dot(format_dot(flow), warnings) == flow);
  CHECK(warnings.empty());
}

TEST_CASE("Broken or oversized DOT is refused with its line, and the next file is read") {
  std::vector<std::string> warnings;
  std::string crowd;
  for (int node = 0; node < 20'000; ++node) crowd += " n" + std::to_string(node);
  const std::string crossed = "graph {\n\n{" + crowd + "} -- {" + crowd + "}}";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"graph {\n a -- b\n a -- \n}", "line 4"},
           {"graph {\n a [label=\"open", "line 2"},
           {"graph { a /* open", "line 1"},
           {"", "no graph"},
           {"graph {}", "no nodes"},
           {crossed, "Line 3: the graph has more than 500 nodes"},
           {"graph {\n\xFF}", "Line 2"},
           {"graph { a -- b [kind=portal] }", "\"portal\" is not a kind"}}) {
    CHECK_THROWS_WITH(parse_dot(text, warnings), has_text(message));
    CHECK(parse_dot("graph { a -- b }", warnings).edges.size() == 1);
  }
}

TEST_CASE("The command line lays out DOT and the flow of a layout, and writes DOT") {
  const Scratch folder;
  warren(folder, "generate digger --set locks=1 -o map.json");
  warren(folder, "convert map.json map.dot");
  const Metrics before = measure(load_layout(folder / "map.json"));
  for (const std::string source : {"map.json", "map.dot"}) {
    const Metrics after = measure(parse_layout(warren(folder, "generate flow --flow " + source).out));
    CHECK(std::tuple(after.rooms, after.locks, after.loops) ==
          std::tuple(before.rooms, before.locks, before.loops));
  }
  CHECK_THAT(warren(folder, "generate walk --flow map.dot").err,
             has_text("--flow is for the generator flow"));
}

TEST_CASE("What is left open after a graph does not reach the next file") {
  std::vector<std::string> warnings;
  for (const std::string rest : {"\"", "\"\\", "/*", "<<<", "] \""}) {
    INFO(rest);
    try {
      parse_dot("graph { a }" + rest, warnings);
    } catch (const Error& error) {  // as newer versions of Graphviz do
      CHECK_THAT(error.what(), has_text("not valid DOT"));
    }
    CHECK(parse_dot("graph { a -- b }", warnings).nodes.size() == 2);
  }
}

}  // namespace warren::test
