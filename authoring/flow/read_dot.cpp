#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>

#include <cgraph.h>
#include <utility>

#include "authoring/flow/dot.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

constexpr std::size_t most_dot_bytes = std::size_t{1} << 20U;
constexpr int most_arcs = 10 * limits::flow_edges;  ///< repeated ones too

/// One reading. cgraph has global state, and callbacks that are handed no context, so there is one at a time.
/// It is fed a word at a time and cut off at a limit, before `{a b ...} -> {c d ...}` can make a million
/// edges.
struct Reading {
  std::string_view rest;
  int line = 1;
  int nodes = 0;
  int arcs = 0;
  std::string complaints;

  static Reading& current() {
    static Reading reading;
    return reading;
  }
  [[nodiscard]] bool over_limit() const { return nodes > limits::flow_nodes || arcs > most_arcs; }
};

int feed_word(void* /*channel*/, char* buffer, int size) {
  Reading& reading = Reading::current();
  if (reading.over_limit()) return 0;
  const std::string_view word =
      reading.rest.substr(0, std::min<std::size_t>(size - 1, reading.rest.find_first_of(" \n;,>")) + 1);
  std::ranges::copy(word, buffer);
  reading.rest.remove_prefix(word.size());
  reading.line += static_cast<int>(word.ends_with('\n') && !reading.rest.empty());
  return static_cast<int>(word.size());
}

long count_item(void* state, int kind, char* name, IDTYPE* id, int create) {
  if (create != 0 && kind == AGNODE) ++Reading::current().nodes;
  if (create != 0 && kind == AGEDGE) ++Reading::current().arcs;
  return AgIdDisc.map(state, kind, name, id, create);
}

int note_complaint(char* text) {  // NOLINT(readability-non-const-parameter): cgraph's type
  if (Reading::current().complaints.size() < 1000) Reading::current().complaints += text;
  return 0;
}

std::string attribute(void* item, std::string name) {
  const char* value = agget(item, name.data());
  return value != nullptr ? value : "";
}

/// Undoes what `format_dot` does to text, and what Graphviz would: `\n` and the like break the line.
std::string unescaped(std::string_view text, char line_break) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = text[i] == '\\' && i + 1 < text.size() ? text[i + 1] : '\0';
    const bool breaks = next == 'n' || next == 'l' || next == 'r';
    if (text[i] != '\r') plain += breaks || text[i] == '\n' ? line_break : text[i];
    if (breaks || next == '\\') ++i;
  }
  return plain;
}

std::vector<std::string> names_in(std::string_view list) {
  std::vector<std::string> names(1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    const bool escaped =
        list[i] == '\\' && i + 1 < list.size() && (list[i + 1] == ',' || list[i + 1] == '\\');
    if (escaped || list[i] != ',') names.back() += list[escaped ? ++i : i];
    if (!escaped && list[i] == ',') names.emplace_back();
  }
  for (std::string& name : names) name = std::string(trimmed(name));
  std::erase(names, "");
  return names;
}

template <class T>
void read_value(void* item, const char* key, ParamType type, int most, T& value) {
  const std::string text = attribute(item, key);
  if (text.empty()) return;
  const Param param{.key = key, .type = type, .limits = {1, most}};
  const Value read = parse_value(param, key, text);
  require_allowed(param, key, read);
  value = std::get<T>(read);
}

template <class Kind, class Names>
Kind word_of(void* item, const char* key, const Names& names) {
  std::string word = lowercase(trimmed(attribute(item, key)));
  word = word == "stairs" ? "exit" : word == "opening" ? "open" : word == "lock" ? "locked" : word;
  const auto found = word.empty() ? names.begin() : std::ranges::find(names, word);
  if (found == names.end())
    fail("{} is not a {}. {}", in_quotes(word), key, suggestion(word, {names.begin(), names.end()}));
  return static_cast<Kind>(found - names.begin());
}

Details details_of(void* item, const char* name_key) {
  const std::string name = attribute(item, name_key);
  Details details{std::string(trimmed(name == "\\N" ? "" : unescaped(name, ' '))),
                  unescaped(attribute(item, "note"), '\n')};
  if (const std::string json = attribute(item, "properties"); !json.empty())
    details.properties = JsonObject(JsonTree(unescaped(json, '\n')).root()).rest();
  return details;
}

FlowNode node_of(Agnode_t* item) try {
  FlowNode node{unescaped(agnameof(item), ' '), canonical_role(unescaped(attribute(item, "role"), ' ')),
                details_of(item, "label")};
  node.keys = names_in(attribute(item, "key"));
  node.templates = names_in(attribute(item, "templates"));
  node.kind = word_of<RoomKind>(item, "kind", room_kind_names);
  node.shape = word_of<RoomShape>(item, "room_shape", room_shape_names);
  read_value(item, "room_width", ParamType::range, limits::flow_room_side, node.width);
  read_value(item, "room_height", ParamType::range, limits::flow_room_side, node.height);
  read_value(item, "rooms", ParamType::range, limits::flow_rooms, node.rooms);
  read_value(item, "chance", ParamType::chance, 1, node.chance);
  return node;
} catch (const Error& error) {
  throw prefixed(fmt::format("In the node {}: ", in_quotes(agnameof(item))), error);
}

FlowEdge edge_of(Agedge_t* item) {
  FlowEdge edge{unescaped(agnameof(agtail(item)), ' '), unescaped(agnameof(aghead(item)), ' ')};
  try {
    edge.kind = word_of<DoorKind>(item, "kind", std::span(door_kind_names).first<5>());
    edge.key = trimmed(unescaped(attribute(item, "lock"), ' '));
    if (!edge.key.empty()) edge.kind = DoorKind::locked;
    read_value(item, "one_way", ParamType::toggle, 1, edge.one_way);
    edge.passage = word_of<Passage>(item, "passage", passage_names);
    edge.details = details_of(item, "name");
  } catch (const Error& error) {
    throw prefixed(fmt::format("In the edge from {} to {}: ", in_quotes(edge.from), in_quotes(edge.to)),
                   error);
  }
  return edge;
}

Flow flow_in(Agraph_t* graph, std::vector<std::string>& warnings) {
  Flow flow;
  std::vector<Agedge_t*> arcs;
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    flow.nodes.push_back(node_of(node));
    for (Agedge_t* arc = agfstout(graph, node); arc != nullptr; arc = agnxtout(graph, arc))
      arcs.push_back(arc);
  }
  if (flow.nodes.empty()) fail("The graph has no nodes.");
  std::ranges::sort(arcs, {}, [](Agedge_t* arc) { return static_cast<unsigned>(AGSEQ(arc)); });
  for (Agedge_t* arc : arcs) {
    const FlowEdge edge = edge_of(arc);
    const std::string warning = fmt::format("The edge from {} to itself is dropped.", in_quotes(edge.from));
    if (!add_edge(flow, edge) && std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    if (std::ssize(flow.edges) > limits::flow_edges)
      fail("The graph has more than {} edges, which is the limit.", limits::flow_edges);
  }
  if (std::ranges::count(flow.nodes, role::start, &FlowNode::role) == 0) flow.nodes[0].role = role::start;
  tidy(flow);
  return flow;
}

}  // namespace

Flow parse_dot(std::string_view text, std::vector<std::string>& warnings) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const auto line_at = [&](std::size_t place) { return 1 + std::ranges::count(text.substr(0, place), '\n'); };
  if (text.size() > most_dot_bytes)
    fail_with(code::bad_file, "Line {}: the file goes on past 1 MB, which is the limit for DOT.",
              line_at(most_dot_bytes));
  for (std::string_view rest = text; !rest.empty();) {
    if (take_character(rest).value_or(0) == 0)
      fail_with(code::bad_file, "Line {}: this is not UTF-8 text.", line_at(text.size() - rest.size() - 1));
  }
  static std::mutex turn;
  const std::scoped_lock mine(turn);
  Reading::current() = {text};
  Agiodisc_t input = AgIoDisc;
  Agiddisc_t ids = AgIdDisc;
  Agdisc_t discipline = AgDefaultDisc;
  input.afread = feed_word;
  ids.map = count_item;
  discipline.io = &input;
  discipline.id = &ids;
  agseterrf(note_complaint);
#ifdef WARREN_CGRAPH_COUNTS_ON
  agsetfile(nullptr);  // back to line 1
#endif
  const auto read = [&] {
    return std::unique_ptr<Agraph_t, int (*)(Agraph_t*)>(agread(&Reading::current(), &discipline), agclose);
  };
  const auto graph = read();
  int more = 0;
  while (graph && read()) ++more;
  // An HTML label, a string or a comment that is left open would go on in the next file. This closes any, and
  // opens none.
  const std::string closers = std::string(std::ranges::count(text, '<'), '>') + "//\"\n//*/\n";
  const Reading reading = std::exchange(Reading::current(), {closers});
  read();
  if (reading.over_limit()) {
    fail_with(code::bad_file, "Line {}: the graph has more than {} {}, which is the limit.", reading.line,
              reading.arcs > most_arcs ? most_arcs : limits::flow_nodes,
              reading.arcs > most_arcs ? "arcs" : "nodes");
  }
  if (const auto error = reading.complaints.find("Error: "); error != std::string::npos) {
    const std::string_view complaint = std::string_view(reading.complaints).substr(error + 7);
    fail_with(code::bad_file, "This is not valid DOT: {}.",
              trimmed(first_bytes(complaint.substr(0, complaint.find('\n')), 200)));
  }
  if (!graph) fail_with(code::bad_file, "Line {}: there is no graph in this file.", reading.line);
  if (more > 0) warnings.emplace_back("The file has several graphs, and only the first is read.");
  return flow_in(graph.get(), warnings);
}

bool has_dot_extension(const Path& path) {
  const std::string extension = lowercase(path_text(path.extension()));
  return extension == ".dot" || extension == ".gv";
}

Flow flow_of(Layout layout) {
  return take_flow(layout);
}

Flow load_flow(const Path& path, std::vector<std::string>& warnings) {
  const std::string text = read_file(path);
  try {
    const bool json = !has_dot_extension(path) &&
                      (lowercase(path_text(path.extension())) == ".json" || trimmed(text).starts_with('{'));
    return json ? flow_of(parse_layout(text, &warnings)) : parse_dot(text, warnings);
  } catch (const Error& error) {
    throw prefixed(path_text(path) + ": ", error, code::bad_file);
  }
}

}  // namespace warren
