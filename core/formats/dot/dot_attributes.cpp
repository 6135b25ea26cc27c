#include "core/formats/dot/dot_graph.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// A kind of item, and the attributes that Warren reads on it.
struct AttributeHolder {
  std::string_view noun;
  std::vector<std::string> attributes;

  [[nodiscard]] bool reads(std::string_view name) const { return std::ranges::count(attributes, name) > 0; }
};

const AttributeHolder on_node{
    "a node",
    {"label", "name", "role", "key", "note", "rooms", "chance", "room_width", "room_height", "templates",
     "room_shape", "kind", "properties", "may_give", "intensity", "last_rooms", "last_chance"}};
const AttributeHolder on_edge{"an edge",
                              {"label", "name", "lock", "kind", "one_way", "shortcut", "secret", "passage",
                               "note", "properties", "chance", "last_chance", "alternative", "slot"}};
const AttributeHolder on_graph{"the graph", {"entrance", "charset", "used_up", "brought", "items", "levers"}};
const AttributeHolder on_subgraph{"a subgraph", {}};

/// Graphviz also writes attributes that begin with an underscore.
bool is_for_graphviz(std::string_view name) {
  constexpr std::string_view names =
      " area arrowhead arrowsize arrowtail aspect bb beautify bgcolor center charset class cluster "
      "clusterrank color colorscheme comment compound concentrate constraint Damping decorate defaultdist "
      "dim dimen dir diredgeconstraints distortion dpi edgehref edgetarget edgetooltip edgeURL epsilon esep "
      "fillcolor fixedsize fontcolor fontname fontnames fontpath fontsize forcelabels gradientangle group "
      "head_lp headclip headhref headlabel headport headtarget headtooltip headURL height href id image "
      "imagepath imagepos imagescale inputscale K label label_scheme labelangle labeldistance labelfloat "
      "labelfontcolor labelfontname labelfontsize labelhref labeljust labelloc labeltarget labeltooltip "
      "labelURL landscape layer layerlistsep layers layerselect layersep layout len levels levelsgap lhead "
      "lheight linelength lp ltail lwidth margin maxiter mclimit mindist minlen mode model mosek newrank "
      "nodesep nojustify normalize notranslate nslimit nslimit1 oneblock ordering orientation outputorder "
      "overlap overlap_scaling overlap_shrink pack packmode pad page pagedir pencolor penwidth peripheries "
      "pin pos quadtree quantum radius rank rankdir ranksep ratio rects regular remincross repulsiveforce "
      "resolution root rotate rotation samehead sametail samplepoints scale searchsize sep shape shapefile "
      "showboxes sides size skew smoothing sortv splines start style stylesheet tail_lp tailclip tailhref "
      "taillabel tailport tailtarget tailtooltip tailURL target TBbalance tooltip truecolor URL vertices "
      "viewport voro_margin weight width xdotversion xlabel xlp z ";
  return name.starts_with('_') || names.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

std::string advice_on(const std::string& name, const AttributeHolder& holder) {
  const std::string word = lowercase(name);
  if (&holder == &on_edge && (word == "key" || word == "keys"))
    return "A key lies in a node. Did you mean \"lock\"?";
  if (&holder == &on_edge && (word == "open" || word == "stairs"))
    return fmt::format("Did you mean kind={}?", word);
  if (&holder == &on_node && std::ranges::count(role::built_in, word) > 0)
    return fmt::format("Did you mean role={}?", word);
  for (const AttributeHolder* other : {&on_node, &on_edge, &on_graph}) {
    if (!holder.reads(word) && other->reads(word)) return fmt::format("It belongs on {}.", other->noun);
  }
  return holder.attributes.empty() ? "Warren reads no attribute of a subgraph."
                                   : suggestion(name, holder.attributes);
}

}  // namespace

bool is_invisible(const DotNode& node) {
  return node["style"].find("invis") != std::string_view::npos;
}

bool is_invisible(const DotArc& arc) {
  const bool colourless = arc["color"] == "transparent" || arc["color"] == "invis" || arc["color"] == "none";
  return arc["style"].find("invis") != std::string_view::npos || (colourless && !arc.has("label"));
}

std::string mention(const DotNode& node) {
  return "node " + in_quotes(node.id);
}

std::string mention(const DotGraph& graph, const DotArc& arc) {
  return fmt::format("edge from {} to {}", in_quotes(graph.nodes[arc.tail].id),
                     in_quotes(graph.nodes[arc.head].id));
}

std::vector<std::string> unread_attributes(const DotGraph& graph) {
  constexpr std::size_t most_findings = 20;
  struct Finding {
    std::string name;
    std::string advice;
    std::string item;  ///< the first that has the attribute
    int others = 0;
  };
  std::vector<Finding> findings;
  const auto add = [&](const Finding& finding) {
    const auto known = std::ranges::find_if(findings, [&](const Finding& each) {
      return each.name == finding.name && each.advice == finding.advice;
    });
    if (known != findings.end()) {
      ++known->others;
    } else if (findings.size() <= most_findings) {
      findings.push_back(finding);
    }
  };
  const auto check = [&](const DotItem& item, const AttributeHolder& holder, const std::string& title,
                         bool hidden) {
    for (const auto& [name, value] : item.attributes) {
      if (name == "shape" && (value.text == "round" || value.text == "cave"))
        add({name, fmt::format("Did you mean room_shape={}?", value.text), title});
      if (is_for_graphviz(name)) continue;
      if (!holder.reads(name)) {
        add({name, advice_on(name, holder), title});
      } else if (hidden) {
        add({name, "What is invisible is no part of the level.", title});
      }
    }
  };
  check(graph, on_graph, "graph", false);
  for (const DotSubgraph& subgraph : graph.subgraphs) check(subgraph, on_subgraph, "subgraph", false);
  for (const DotNode& node : graph.nodes) check(node, on_node, mention(node), is_invisible(node));
  for (const DotArc& arc : graph.arcs) check(arc, on_edge, mention(graph, arc), is_invisible(arc));
  std::vector<std::string> sentences = transformed(findings, [](const Finding& each) {
    return fmt::format("The attribute {} of the {}{} has no effect. {}", in_quotes(each.name), each.item,
                       each.others > 0 ? fmt::format(" and {} more", each.others) : "", each.advice);
  });
  if (sentences.size() > most_findings) sentences.back() = "Further attributes have no effect either.";
  return sentences;
}

}  // namespace warren
