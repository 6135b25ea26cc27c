#include "core/formats/dot/dot_graph.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include <cgraph.h>
#include <glib.h>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace warren {
namespace {

constexpr std::size_t most_dot_bytes = std::size_t{1} << 20U;
constexpr std::size_t most_copied_bytes = 16 * most_dot_bytes;  ///< with each default counted where it holds
constexpr int most_arcs = 10 * limits::flow_edges;              ///< repeated ones too
/// The default of a node's label and name, by which a node that has none differs from one that has an empty
/// one.
constexpr std::string_view unset = "\\N";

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

std::ptrdiff_t line_at(std::string_view text, std::size_t place) {
  return 1 + std::ranges::count(text.substr(0, place), '\n');
}

class GraphCopier {
 public:
  explicit GraphCopier(Agraph_t* root) : root_(root) {}

  DotGraph run() {
    DotGraph graph{attributes_of(root_, AGRAPH), name_of_graph(root_), agisdirected(root_) != 0};
    std::vector<Agedge_t*> arcs;
    for (Agnode_t* node = agfstnode(root_); node != nullptr; node = agnxtnode(root_, node)) {
      places_[node] = static_cast<int>(graph.nodes.size());
      graph.nodes.push_back({attributes_of(node, AGNODE), agnameof(node)});
      for (Agedge_t* arc = agfstout(root_, node); arc != nullptr; arc = agnxtout(root_, arc))
        arcs.push_back(arc);
    }
    nodes_have_keys_ = std::ranges::any_of(graph.nodes, [](const DotNode& node) { return node.has("key"); });
    std::ranges::sort(arcs, {}, [](Agedge_t* arc) { return static_cast<unsigned>(AGSEQ(arc)); });
    for (Agedge_t* arc : arcs) graph.arcs.push_back(copy_of(arc, graph));
    std::vector<Agraph_t*> parents{root_};
    for (std::size_t i = 0; i < parents.size(); ++i) {
      for (Agraph_t* inner = agfstsubg(parents[i]); inner != nullptr; inner = agnxtsubg(inner)) {
        parents.push_back(inner);
        graph.subgraphs.push_back(copy_of(inner, graph));
      }
    }
    return graph;
  }

 private:
  /// cgraph makes up a name that begins with % for a graph that has none.
  static std::string name_of_graph(Agraph_t* graph) {
    const std::string name = agnameof(graph);
    return name.starts_with('%') ? "" : name;
  }

  void count_bytes(std::size_t bytes) {
    copied_ += bytes;
    if (copied_ > most_copied_bytes)
      fail_with(code::bad_file,
                "The text of all nodes and edges comes to more than 16 MB, which is the limit.");
  }

  DotItem attributes_of(void* item, int kind) {
    DotItem copy;
    for (Agsym_t* each = agnxtattr(root_, kind, nullptr); each != nullptr;
         each = agnxtattr(root_, kind, each)) {
      char* const value = agxget(item, each);
      const std::string_view name = each->name;
      const std::string_view text = value != nullptr ? value : "";
      if (text == (kind == AGNODE && (name == "label" || name == "name") ? unset : "")) continue;
      count_bytes(name.size() + text.size());
      copy.attributes.emplace(name, DotValue{std::string(text), !text.empty() && aghtmlstr(value) != 0});
    }
    return copy;
  }

  DotArc copy_of(Agedge_t* arc, const DotGraph& graph) {
    DotArc copy{attributes_of(arc, AGEDGE), places_[agtail(arc)], places_[aghead(arc)]};
    count_bytes(graph.nodes[copy.tail].id.size() + graph.nodes[copy.head].id.size());
    // cgraph takes an arc's `key` for its name. Programs number the arcs between two nodes with it, so a
    // number counts only where nodes have keys.
    if (const char* key = agnameof(arc);
        key != nullptr && *key != '\0' && *key != '%' && (nodes_have_keys_ || !parse_whole(key)))
      copy.attributes["key"] = {key};
    return copy;
  }

  /// Without the attributes that it inherits from the graph.
  DotSubgraph copy_of(Agraph_t* inner, const DotGraph& graph) {
    DotSubgraph copy{attributes_of(inner, AGRAPH), name_of_graph(inner)};
    std::erase_if(copy.attributes, [&](const auto& each) { return graph[each.first] == each.second.text; });
    for (Agnode_t* node = agfstnode(inner); node != nullptr; node = agnxtnode(inner, node))
      copy.nodes.push_back(places_[node]);
    return copy;
  }

  Agraph_t* root_;
  std::map<const Agnode_t*, int> places_;
  std::size_t copied_ = 0;
  bool nodes_have_keys_ = false;
};

/// cgraph ends a comment, and continues a string after a backslash, only at a line feed.
std::string with_line_feeds(std::string_view bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  return text;
}

/// `more` is set to the number of graphs after the first.
DotGraph parse_graph(std::string_view bytes, int& more) {
  const std::string text = with_line_feeds(bytes);
  if (const auto zero = text.find('\0'); zero != std::string_view::npos)
    fail_with(code::bad_file, "Line {}: this is not UTF-8 text. Save the file as UTF-8.",
              line_at(text, zero));
  static std::mutex turn;
  const std::scoped_lock mine(turn);
  for (std::string name : {"label", "name"}) agattr(nullptr, AGNODE, name.data(), std::string(unset).data());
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
  more = 0;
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
  return GraphCopier(graph.get()).run();
}

/// iconv's name for the charset that a graph declares.
std::string charset_of(const DotGraph& graph) {
  std::string word = lowercase(graph["charset"]);
  std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (word.empty() || word == "utf8") return "UTF-8";
  if (word == "big5") return "BIG5";
  // Windows has quotes and dashes where Latin-1 has no characters, and files that declare Latin-1 use them.
  return word == "latin1" || word == "l1" || word == "iso88591" ? "CP1252" : std::string(graph["charset"]);
}

std::string as_utf8(std::string_view bytes, const std::string& charset) {
  gsize read = 0;
  gsize written = 0;
  GError* error = nullptr;
  const std::unique_ptr<char, void (*)(void*)> text(
      g_convert(bytes.data(), std::ssize(bytes), "UTF-8", charset.c_str(), &read, &written, &error), g_free);
  const bool unknown = error != nullptr && error->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE;
  g_clear_error(&error);
  if (unknown)
    fail_with(code::bad_file, "The charset {} is not known. Save the file as UTF-8.", in_quotes(charset));
  if (!text || read < bytes.size() || !is_utf8({text.get(), written})) {
    fail_with(
        code::bad_file,
        "Line {}: this is not {} text. Save the file as UTF-8, or declare its charset, as in charset=latin1.",
        line_at(bytes, read), charset);
  }
  return {text.get(), written};
}

}  // namespace

DotGraph read_dot_graph(std::string_view bytes, std::vector<std::string>& warnings) {
  if (bytes.size() > most_dot_bytes)
    fail_with(code::bad_file, "Line {}: the file goes on past 1 MB, which is the limit for DOT.",
              line_at(bytes, most_dot_bytes));
  int more = 0;
  std::string text;
  // A byte-order mark outranks the declaration, which an editor leaves as it is when it saves the file anew.
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    text = as_utf8(bytes.substr(3), "UTF-8");
  } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = as_utf8(bytes, "UTF-16");
  } else {
    text = as_utf8(bytes, charset_of(parse_graph(bytes, more)));
  }
  DotGraph graph = parse_graph(text, more);
  if (more > 0) warnings.emplace_back("The file has several graphs, and only the first is read.");
  return graph;
}

}  // namespace warren
