#include "core/formats/dot/dot.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/model/plan.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

using Texts = std::vector<std::string>;

struct ReadDot {
  Texts warnings;
  Flow flow;

  explicit ReadDot(std::string_view text) : flow(parse_dot(text, warnings).flow) {}

  [[nodiscard]] Texts names() const {
    Texts all;
    for (const FlowNode& node : flow.nodes) all.push_back(node.details.name);
    return all;
  }
  [[nodiscard]] std::string start() const {
    return std::ranges::find(flow.nodes, "start", &FlowNode::role)->id;
  }
};

}  // namespace

TEST_CASE("DOT is read as people write it") {
  std::vector<std::string> warnings;
  const Flow flow = parse_dot(R"(digraph {
    a [label="Two\nlines", role=start]; b [role=Boss]; c [key="Red, Blue"]
    a -> b [lock=Red]; b -> a; a -> a; a -> c; c -> a; a -> c
    c -> d [one_way=true, kind=secret]; d -> a
  })",
                              warnings)
                        .flow;
  CHECK(flow.nodes[0].details.name == "Two lines");
  CHECK(flow.nodes[0].role + flow.nodes[1].role == "startboss");
  CHECK(flow.nodes[2].gives == std::vector<std::string>{"Red", "Blue"});
  CHECK(flow.edges == std::vector<FlowEdge>{{"a", "b", DoorKind::locked, {"Red"}},
                                            {"a", "c"},
                                            {"c", "d", DoorKind::secret, {}, true},
                                            {"d", "a"}});
  CHECK(warnings == std::vector<std::string>{"The edge from \"a\" to itself is dropped."});
}

TEST_CASE("A flow comes back from DOT with all its text") {
  Flow flow = rings_flow();
  flow.nodes[1].details = {R"(Say "hi" \ 🐉 \n <b>)", "One\nTwo\\", {{"loot", R"(["a\"b", 2])"}}};
  flow.nodes[1].gives = {"Tin, bent \\"};
  tidy(flow);
  std::vector<std::string> warnings;
  CHECK(parse_dot(format_dot({flow, true}), warnings) == FlowFile{flow, true});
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
           {"graph { charset=klingon; a }", "\"klingon\" is not known"},
           {"graph { a [style=invis] }", "no nodes that can be seen"},
           {"graph { a -- b [kind=portal] }", "\"portal\" is not a kind"}}) {
    CHECK_THROWS_MATCHES(parse_dot(text, warnings), Error, has_code("bad_file", {message}));
    CHECK(parse_dot("graph { a -- b }", warnings).flow.edges.size() == 1);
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
    CHECK(parse_dot("graph { a -- b }", warnings).flow.nodes.size() == 2);
  }
}

TEST_CASE("Rooms and doors are named as Graphviz shows them") {
  const ReadDot read(R"(digraph Keep {
    "Gate House"
    a [label=<<b>Great</b> H<i>all</i><br/>of  Kings &amp; &eacute;>]
    b [shape=record, label="{<n> Crypt|<s> Well \| \<2\>}"]
    c [label="Inn &amp; Yard &#x2192; R&D"]
    Tower [label="Old \N\lof \G\l"]
    d [label=""]
    e [label=<<table><tr><td>&nbsp;East&nbsp;</td><td port="p">Wing</td></tr></table>>]
    f [label="{x|y}"]
    "Gate House" -> a [label=trapdoor]
    a -> b:n [xlabel="\T to \H"]
    b -> c [label=north]; c -> b [label=south]
    c -> Tower -> d -> e -> f
  })");
  CHECK(read.names() == Texts{"Gate House", "Great Hall of Kings & é", "Crypt Well | <2>", "Inn & Yard → R&D",
                              "Old Tower of Keep", "", "East Wing", "{x|y}"});
  CHECK(read.flow.edges[0].details.name == "trapdoor");
  CHECK(read.flow.edges[1].details.name == "a to b");
  CHECK(read.flow.edges[2].details.name == "north / south");
}

TEST_CASE("Any name of a room, door or key, and the lack of one, survives export and import") {
  for (const std::string name : {"", " ", " two  spaces ", "a\nb\r\n\tc", "\\N", "\\", "\\\"", "&amp;",
                                 "&#10;", "R&D; &", "<b>x</b>", "{a|b}", "a, b", "start", "%1", "é🐉"}) {
    INFO(name);
    const std::string key = name.empty() ? "Key" : name;
    Flow flow{
        {{.id = "a", .role = "start", .details = {name}, .gives = {key, "Other"}}, {"start"}, {"a \"b\""}},
        {{"a", "start", DoorKind::locked, {key}, false, Passage::any, {name}},
         {.from = "start", .to = "a \"b\"", .details = {name}}}};
    tidy(flow);
    const ReadDot read(format_dot({flow}));
    CHECK(read.flow == flow);
    CHECK(read.warnings.empty());
  }
}

TEST_CASE("Invisible nodes and edges are no rooms, but lines that are seen to meet are ways") {
  const ReadDot spaced(
      "digraph { a -> b -> c; a -> c [color=transparent]; pad [style=invis]; pad -> b [style=invis] }");
  CHECK(spaced.names() == Texts{"a", "b", "c"});
  CHECK(spaced.flow.edges == std::vector<FlowEdge>{{"a", "b"}, {"b", "c"}});

  const ReadDot bent(R"(digraph { a; b; node [style="filled,invis"]; a -> bend -> b; outside -> b })");
  CHECK(bent.flow.edges == std::vector<FlowEdge>{{"a", "b"}});
  CHECK(bent.start() == "b");

  const ReadDot forked("graph { fork [style=invis]; fork -- { a b c } }");
  CHECK(forked.flow.nodes[0].kind == RoomKind::corridor);
  CHECK(forked.start() == "a");
}

TEST_CASE("A declared charset and a byte-order mark are obeyed") {
  CHECK(ReadDot("graph { charset=latin1; \"Entr\xE9\x65\" -- \"Bob\x92s\" }").names() ==
        Texts{"Entrée", "Bob’s"});
  CHECK(ReadDot("graph { a [label=\"\xA4\xA4\"]; charset=\"Big-5\" }").names() == Texts{"中"});
  CHECK(ReadDot("\xEF\xBB\xBFgraph { charset=latin1; é }").names() == Texts{"é"});
  std::string wide = "\xFF\xFE";
  for (const char c : std::string_view("graph { \xE9 }")) wide += {c, '\0'};
  CHECK(ReadDot(wide).names() == Texts{"é"});
}

TEST_CASE("Any line end closes a comment, and continues a string after a backslash") {
  for (const std::string end : {"\n", "\r\n", "\r"})
    CHECK(ReadDot(joined({"// A map", "graph { \"Gate\\", "house\" }"}, end)).names() == Texts{"Gatehouse"});
}

TEST_CASE("A legend is left out by name, but a loose node with a role stays as a fault") {
  const ReadDot read(R"(digraph {
    title; subgraph cluster_0 { label=Legend; start -> x -> y -> z; z [role=boss] }
    gate -> hall
  })");
  CHECK(read.names() == Texts{"gate", "hall"});
  CHECK_THAT(read.warnings.at(0), has_text(R"("title", "start", "x", "y", "z")"));

  const Flow mistyped = ReadDot("graph { start -- vualt; vault [role=boss] }").flow;
  CHECK(flow_problems(mistyped, {}).at(0).nodes == std::vector{2});
}

TEST_CASE("A node called start is the start, and any other choice is told") {
  for (const char* text : {"graph { a -- Start }", "graph { a -- Start; Start [label=Gate] }",
                           "graph { start -- Start; Start [role=start] }"}) {
    CHECK(ReadDot(text).start() == "Start");
    CHECK(ReadDot(text).warnings.empty());
  }
  CHECK(ReadDot("graph { a -- b; b [label=START] }").start() == "b");
  for (const char* text :
       {"graph { b -- a }", "graph { a [role=boss]; a -- b }", "graph { a; b [label=Entrance]; a -- b }",
        "digraph { a; b -> a [one_way=true] }"}) {
    CHECK(ReadDot(text).start() == "b");
    CHECK_THAT(ReadDot(text).warnings.at(0), has_text("\"b\""));
  }
}

TEST_CASE("An arc may be secret, have several locks, and point back") {
  const Flow flow =
      ReadDot(
          R"(digraph { start [key="A, B"]; b -> start [kind=secret, lock="A, B", one_way=true, dir=back] })")
          .flow;
  CHECK(flow.edges == std::vector<FlowEdge>{{"start", "start+b", DoorKind::secret},
                                            {"start+b", "b", DoorKind::locked, {"A", "B"}, true}});
}

TEST_CASE("An attribute that has no effect is pointed out once, unless Graphviz draws with it") {
  for (const auto& [statement, words] : std::vector<std::pair<std::string, Texts>>{
           {"a [keys=Gold]", {"\"keys\"", "\"key\""}},
           {"a [Role=boss]; start [Role=start]", {"\"Role\"", "1 more", "\"role\""}},
           {"a [lock=Gold]", {"\"lock\"", "an edge"}},
           {"a [shape=round]", {"room_shape=round"}},
           {"a -- b [locked=Gold]", {"\"locked\"", "\"lock\""}},
           {"a -- b [oneway=true]", {"\"oneway\"", "\"one_way\""}},
           {"a -- b [key=Gold]", {"\"key\"", "\"lock\""}},
           {"a [key=1]; a -- b [key=1]", {"\"key\"", "\"lock\""}},
           {"a -- b [rooms=2]", {"\"rooms\"", "a node"}},
           {"a -- b [stairs=true]", {"kind=stairs"}},
           {"start -- a [style=invis, lock=Gold]", {"\"lock\"", "invisible"}},
           {"role=boss; { a }", {"\"role\"", "a node"}},
           {"subgraph wing { role=boss; a }", {"\"role\"", "a node"}}}) {
    INFO(statement);
    const Texts warnings = ReadDot("graph { start -- a; " + statement + " }").warnings;
    REQUIRE(warnings.size() == 1);
    for (const std::string& word : words) CHECK_THAT(warnings[0], has_text(word));
  }
  CHECK(ReadDot(R"(graph { rankdir=LR; label=Map; node [shape=box, width=2, fontname=Serif, _draw_="c"]
    subgraph cluster_a { label=Wing; start } start:e -- a:w [color=red, len=2, dir=both, key=0] })")
            .warnings.empty());
}

TEST_CASE("The entrance of a map comes with its flow, also through DOT") {
  const Scratch folder;
  warren(folder, "generate digger --preset tabletop -o map.json");
  warren(folder, "convert map.json map.dot");
  for (const std::string source : {"map.json", "map.dot"}) {
    const Layout anew = parse_layout(warren(folder, "generate flow --flow " + source).out);
    REQUIRE(std::ranges::count(anew.doors, Flight::up, &Door::flight) == 1);
    CHECK(find_item(anew.rooms, std::ranges::find(anew.doors, Flight::up, &Door::flight)->rooms[0])->role ==
          "start");
  }
}

TEST_CASE("An edge that only looks secret or locked is pointed out") {
  std::vector<std::string> warnings;
  parse_dot(
      R"(graph { start -- a [style=dashed]; start -- b [label="Locked: Gold"]; start -- c [style=dashed, kind=secret] })",
      warnings);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], has_text("start -- a") && has_text("start -- b") && !has_text("start -- c"));
}

TEST_CASE("Things, shortcuts, bars and locked stairs are read from DOT and written to it") {
  const ReadDot read(
      R"(digraph { used_up="small key"; levers=Winch; start [key="Small key, Small key, Winch"];
    start -> a [lock="Winch, Small key, Small key"]; a -> b; b -> start [shortcut=true]; start -> c [kind=bars];
    b -> c [kind=stairs, lock=Winch, secret=true, one_way=true] })");
  CHECK(read.flow.used_up == Things{"Small key"});
  CHECK(read.flow.edges[0].needs == Things{"Small key", "Small key", "Winch"});
  CHECK(read.flow.edges[2].shortcut);
  CHECK(read.flow.edges[3].kind == DoorKind::barred);
  CHECK((read.flow.edges[4].secret && read.flow.edges[4].one_way && read.flow.edges.size() == 5));
  CHECK(ReadDot(format_dot({read.flow})).flow == read.flow);
}

TEST_CASE("An xlabel names a room, and two doors share no odds") {
  CHECK(ReadDot("graph { a [role=start]; b [xlabel=Crypt]; a -- b }").names() == Texts{"a", "Crypt"});
  CHECK_THROWS_WITH(ReadDot("graph { a [role=start, key=K]; a -- b [kind=secret, lock=K, chance=0.5] }"),
                    has_text("two doors"));
}

}  // namespace warren::test
