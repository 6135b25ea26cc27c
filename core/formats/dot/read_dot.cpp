// What the nodes and arcs of a DOT file mean as rooms and doors.
#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <span>
#include <utility>

#include "core/base/disjoint_sets.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/join.hpp"
#include "core/flow/take_flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/formats/dot/dot_graph.hpp"
#include "core/formats/dot/dot_text.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

template <class T>
void read_value(const DotItem& item, const char* key, ParamType type, int most, T& value) {
  if (!item.has(key)) return;
  const Param param{.key = key, .type = type, .limits = {type == ParamType::range ? 1 : 0, most}};
  const Value read = parse_value(param, key, item[key]);
  require_allowed(param, key, read);
  value = std::get<T>(read);
}

template <class Kind, class Names>
Kind word_of(const DotItem& item, const char* key, const Names& names) {
  std::string word = lowercase(trimmed(item[key]));
  word = word == "stairs"    ? "exit"
         : word == "opening" ? "open"
         : word == "lock"    ? "locked"
         : word == "bars"    ? "barred"
                             : word;
  const auto found = word.empty() ? names.begin() : std::ranges::find(names, word);
  if (found == names.end())
    fail("{} is not a {}. {}", in_quotes(trimmed(item[key])), key,
         suggestion(word, {names.begin(), names.end()}));
  return static_cast<Kind>(found - names.begin());
}

Details details_of(const DotItem& item, std::string name) {
  Details details{std::move(name), lines_from_dot(item["note"])};
  if (item.has("properties"))
    details.properties = JsonObject(JsonTree(lines_from_dot(item["properties"])).root()).rest();
  return details;
}

/// The first of an item's `name`, `label` and `xlabel` that has any text, other than one that is passed over.
template <class Item>
std::string name_in(const DotGraph& graph, const Item& item, std::string_view passed_over = {}) {
  if (std::string name = label_text(graph, item, "name"); !name.empty()) return name;
  for (const char* attribute : {"label", "xlabel"}) {
    if (std::string text = label_text(graph, item, attribute); !text.empty() && text != passed_over)
      return text;
  }
  return "";
}

template <class T>
void read_optional(const DotItem& item, const char* name, ParamType type, int most, std::optional<T>& value) {
  if (item.has(name)) read_value(item, name, type, most, value.emplace());
}

/// "Two ways", "Two ways=30", or with a weight for the last floor "Two ways=30..5".
SlotChoice slot_choice_of(const std::string& text) {
  const auto equals = text.rfind('=');
  SlotChoice choice{std::string(trimmed(text.substr(0, equals)))};
  if (equals == std::string::npos) return choice;
  const auto weight = [&](const std::string& digits) {
    const auto number = parse_whole(trimmed(digits));
    if (!number || *number < 0 || *number > 100)
      fail("A weight is from 0 to 100, unlike that in {}.", in_quotes(text));
    return static_cast<int>(*number);
  };
  const auto dots = text.find("..", equals);
  choice.weight = weight(text.substr(equals + 1, dots == std::string::npos ? dots : dots - equals - 1));
  if (dots != std::string::npos) choice.last_weight = weight(text.substr(dots + 2));
  return choice;
}

EdgeOdds odds_of(const DotArc& arc) {
  EdgeOdds odds{.slot = transformed(names_from_dot(arc["slot"]), slot_choice_of)};
  if (std::ssize(odds.slot) > limits::patterns) fail("A slot has at most {} patterns.", limits::patterns);
  read_value(arc, "chance", ParamType::chance, 1, odds.chance);
  read_optional(arc, "last_chance", ParamType::chance, 1, odds.last_chance);
  read_value(arc, "alternative", ParamType::toggle, 1, odds.alternative);
  return odds;
}

FlowNode node_of(const DotGraph& graph, const DotNode& item) try {
  const bool shows_id = !item.has("label") && !item.has("name") && label_text(graph, item, "xlabel").empty();
  FlowNode node{lines_from_dot(item.id), canonical_role(name_from_dot(item["role"])),
                details_of(item, shows_id ? name_from_dot(item.id) : name_in(graph, item))};
  node.gives = names_from_dot(item["key"]);
  node.templates = names_from_dot(item["templates"]);
  node.kind = word_of<RoomKind>(item, "kind", room_kind_names);
  node.shape = word_of<RoomShape>(item, "room_shape", room_shape_names);
  read_value(item, "room_width", ParamType::range, limits::flow_room_side, node.width);
  read_value(item, "room_height", ParamType::range, limits::flow_room_side, node.height);
  read_value(item, "rooms", ParamType::range, limits::flow_rooms, node.rooms);
  read_value(item, "chance", ParamType::chance, 1, node.chance);
  read_optional(item, "last_rooms", ParamType::range, limits::flow_rooms, node.last_rooms);
  read_optional(item, "last_chance", ParamType::chance, 1, node.last_chance);
  read_optional(item, "intensity", ParamType::integer, 100, node.intensity);
  for (const std::string& thing : names_from_dot(item["may_give"])) set_listed(node.may_give, thing);
  return node;
} catch (const Error& error) {
  throw prefixed(fmt::format("In the {}: ", mention(item)), error);
}

/// "a", "b" and 3 more.
std::string listed(std::vector<std::string> names) {
  constexpr std::size_t most = 12;
  const std::string more = names.size() > most ? fmt::format(" and {} more", names.size() - most) : "";
  names.resize(std::min(most, names.size()));
  return joined(transformed(names, in_quotes)) + more;
}

class DotReader {
 public:
  DotReader(const DotGraph& graph, std::vector<std::string>& warnings) : graph_(graph), warnings_(warnings) {}

  Flow run() {
    read_nodes();
    read_things();
    read_arcs();
    take_out_invisible_nodes();
    if (flow_.nodes.empty())
      fail("The graph has no nodes{}.", graph_.nodes.empty() ? "" : " that can be seen");
    leave_out_loose_parts();
    if (std::ranges::count(flow_.nodes, role::start, &FlowNode::role) == 0) choose_start();
    tidy(flow_);
    return std::move(flow_);
  }

 private:
  void read_nodes() {
    for (const DotNode& item : graph_.nodes) {
      FlowNode node = is_invisible(item) ? FlowNode{.id = lines_from_dot(item.id), .kind = RoomKind::corridor}
                                         : node_of(graph_, item);
      // Ids that differ only in how they break a line are still two nodes.
      if (node.id.empty() || node_index(flow_, node.id) >= 0) node.id = stand_in_id(flow_, node.id);
      ids_.push_back(node.id);
      keys_.insert(node.gives.begin(), node.gives.end());
      flow_.nodes.push_back(std::move(node));
    }
  }

  void read_things() {
    for (const auto& [attribute, list] : thing_lists) {
      for (const std::string& name : names_from_dot(graph_[attribute])) {
        // A slip here would make small keys last, and so give a wrong verdict.
        const auto key =
            std::ranges::find_if(keys_, [&](const std::string& each) { return same_word(each, name); });
        if (key == keys_.end() && list != &Flow::brought &&
            !has_item(names_from_dot(graph_["brought"]), name))
          warnings_.push_back(
              fmt::format("{} names {}, which is the key of no node.", attribute, in_quotes(name)));
        set_listed(flow_.*list, key == keys_.end() || keys_.contains(name) ? name : *key);
      }
    }
  }

  /// An edge for the arc's kind and details, and one more for its lock.
  [[nodiscard]] std::vector<FlowEdge> edges_of(const DotArc& arc) const try {
    FlowEdge edge{ids_[arc.tail], ids_[arc.head], word_of<DoorKind>(arc, "kind", door_kind_names)};
    if (is_sealed(edge.kind))
      fail("An edge cannot be {}, since nobody could pass it or see through it.", name_of(edge.kind));
    read_value(arc, "one_way", ParamType::toggle, 1, edge.one_way);
    read_value(arc, "shortcut", ParamType::toggle, 1, edge.shortcut);
    read_value(arc, "secret", ParamType::toggle, 1, edge.secret);
    if (edge.kind == DoorKind::door && std::exchange(edge.secret, false)) edge.kind = DoorKind::secret;
    if (edge.secret && edge.kind != DoorKind::exit) fail("Only a plain door or stairs can have secret=true.");
    edge.one_way = edge.one_way || edge.shortcut;
    if (edge.one_way && arc["dir"] == "back") std::swap(edge.from, edge.to);
    const std::string lock = name_from_dot(arc["lock"]);
    Things needs = keys_.contains(lock) ? Things{lock} : names_from_dot(arc["lock"]);
    if (std::ssize(needs) > limits::needs) fail("A lock needs at most {} things.", limits::needs);
    std::ranges::sort(needs);
    edge.passage = word_of<Passage>(arc, "passage", passage_names);
    edge.odds = odds_of(arc);
    // A label that repeats the key only shows the lock in Graphviz's picture.
    edge.details = details_of(arc, name_in(graph_, arc, lock));
    if (edge.kind == DoorKind::exit || needs_key(edge.kind)) edge.needs = std::exchange(needs, {});
    if (needs.empty()) return {edge};
    if (edge.kind != DoorKind::door && edge.kind != DoorKind::open &&
        (edge.odds.alternative || edge.odds.last_chance || edge.odds.chance != EdgeOdds().chance))
      fail(
          "That kind and a lock make two doors, which cannot share a chance or be one alternative. Put a "
          "node between them.");
    // A secret door hides the lock behind it.
    return {edge,
            {.from = edge.from,
             .to = edge.to,
             .kind = DoorKind::locked,
             .needs = needs,
             .one_way = edge.one_way,
             .shortcut = edge.shortcut}};
  } catch (const Error& error) {
    throw prefixed(fmt::format("In the {}: ", mention(graph_, arc)), error);
  }

  /// Whether an arc is drawn or labelled as a secret or a lock, and has no attribute that makes it one.
  static bool only_looks_special(const DotArc& arc) {
    const std::string looks = lowercase(fmt::format("{} {}", arc["style"], arc["label"]));
    return arc["kind"].empty() && arc["lock"].empty() && !arc.has("secret") &&
           std::ranges::any_of(std::array{"dashed", "dotted", "secret", "hidden", "locked"},
                               [&](const char* word) { return looks.find(word) != std::string::npos; });
  }

  void read_arcs() {
    std::vector<FlowEdge> edges;
    std::set<int> looped;
    std::vector<std::string> plain;
    for (const DotArc& arc : graph_.arcs) {
      if (is_invisible(arc)) continue;
      if (arc.tail == arc.head && looped.insert(arc.tail).second)
        warnings_.push_back(fmt::format("The edge from {} to itself is dropped.", in_quotes(ids_[arc.tail])));
      if (only_looks_special(arc)) plain.push_back(ids_[arc.tail] + " -- " + ids_[arc.head]);
      std::ranges::move(edges_of(arc), std::back_inserter(edges));
      if (edges.size() > most_doors)
        fail("The graph has more than {} doors, which is the limit.", most_doors);
    }
    if (!plain.empty())
      warnings_.push_back(
          fmt::format("A dashed line or a label makes no door secret or locked. For that, write kind=secret "
                      "or lock=KEY on {}.",
                      listed(plain)));
    add_edges(flow_, edges);
  }

  /// Lines that can be seen are still ways, so a point where three or more meet stays as a corridor.
  void take_out_invisible_nodes() {
    std::vector<std::string> unseen;
    for (std::size_t node = 0; node < ids_.size(); ++node) {
      if (!is_invisible(graph_.nodes[node])) continue;
      const auto out = std::ranges::count(flow_.edges, ids_[node], &FlowEdge::from);
      const auto in = std::ranges::count(flow_.edges, ids_[node], &FlowEdge::to);
      if (in + out < 3) unseen.push_back(ids_[node]);
      if (in == 0 && out == 1)
        pointed_at_.insert(std::ranges::find(flow_.edges, ids_[node], &FlowEdge::from)->to);
    }
    take_out(flow_, unseen);
  }

  [[nodiscard]] std::set<std::string> legend_ids() const {
    std::set<std::string> ids;
    for (const DotSubgraph& subgraph : graph_.subgraphs) {
      const std::string label = lowercase(name_from_dot(subgraph["label"]));
      if (!lowercase(subgraph.name).ends_with("legend") && !label.ends_with("legend") && label != "key")
        continue;
      for (const int node : subgraph.nodes) ids.insert(ids_[node]);
    }
    return ids;
  }

  /// The level is the part of the graph that has the start, or else the largest. Another part with a role or
  /// a key was meant as rooms, so it stays, and is then a fault of the flow.
  void leave_out_loose_parts() {
    struct Part {
      bool legend = true;
      bool start = false;
      bool meant = false;
      int size = 0;
    };
    const std::set<std::string> legend = legend_ids();
    DisjointSets joined(flow_.nodes.size());
    for (const FlowEdge& edge : flow_.edges)
      joined.join(node_index(flow_, edge.from), node_index(flow_, edge.to));
    std::vector<Part> parts(flow_.nodes.size());
    std::vector<const Part*> part_of;
    for (int place = 0; place < std::ssize(flow_.nodes); ++place) {
      const FlowNode& node = flow_.nodes[place];
      Part& part = parts[joined.of(place)];
      part = {part.legend && legend.contains(node.id), part.start || node.role == role::start,
              part.meant || !node.role.empty() || !node.gives.empty(), part.size + 1};
      part_of.push_back(&part);
    }
    const Part* level = std::ranges::max(part_of, {}, [](const Part* part) {
      return std::tuple(part->size > 1, !part->legend, part->start, part->size);
    });
    std::vector<std::string> ids;
    std::vector<std::string> titles;
    for (std::size_t node = 0; node < part_of.size(); ++node) {
      if (part_of[node] == level || (part_of[node]->meant && !part_of[node]->legend)) continue;
      const FlowNode& loose = flow_.nodes[node];
      ids.push_back(loose.id);
      const bool two_names = !loose.details.name.empty() && !same_word(loose.details.name, loose.id);
      titles.push_back(two_names ? fmt::format("{}: {}", loose.id, loose.details.name) : loose.id);
    }
    if (ids.empty()) return;
    take_out(flow_, ids);
    warnings_.push_back(fmt::format("No edge joins {} to the level, so {} left out.", listed(titles),
                                    ids.size() == 1 ? "that node is" : "those nodes are"));
  }

  /// How well a node would do as the start, best first.
  enum class Claim { called_start, hinted, plain, unfit };

  [[nodiscard]] Claim claim_of(const FlowNode& node) const {
    if (!node.role.empty()) return Claim::unfit;
    if (same_word(node.id, role::start) || same_word(node.details.name, role::start))
      return Claim::called_start;
    if (node.chance.millionths < Chance::certain || node.kind == RoomKind::corridor) return Claim::unfit;
    const std::string name = lowercase(node.details.name);
    const bool hinted = name == "s" || name.starts_with("start ") || name.starts_with("entrance") ||
                        name == "entry" || node.id == graph_["start"] || pointed_at_.contains(node.id);
    return hinted ? Claim::hinted : Claim::plain;
  }

  bool is_playable_from(FlowNode& node) {
    const std::string own = std::exchange(node.role, role::start);
    const bool playable = is_playable(flow_);
    node.role = own;
    return playable;
  }

  void choose_start() {
    std::vector<FlowNode*> order(flow_.nodes.size());
    std::iota(order.begin(), order.end(), flow_.nodes.data());
    std::ranges::stable_sort(order, {}, [&](const FlowNode* node) { return claim_of(*node); });
    FlowNode* start = order[0];
    if (claim_of(*start) != Claim::called_start) {
      const auto playable = std::ranges::find_if(
          order, [&](FlowNode* node) { return claim_of(*node) != Claim::unfit && is_playable_from(*node); });
      if (playable != order.end()) start = *playable;
      const std::string title = in_quotes(node_title(*start));
      warnings_.push_back(
          fmt::format("No node is called start or has role=start, so {}{} is the start{}.", title,
                      title == in_quotes(start->id) ? "" : fmt::format(" (node {})", in_quotes(start->id)),
                      start->role.empty() ? "" : ", and loses the role " + in_quotes(start->role)));
    }
    start->role = role::start;
  }

  static constexpr std::size_t most_doors = std::size_t{20} * limits::flow_edges;  ///< repeated ones too

  const DotGraph& graph_;
  std::vector<std::string>& warnings_;
  Flow flow_;
  std::vector<std::string> ids_;  ///< in the flow, of each of the graph's nodes
  std::set<std::string> keys_;
  std::set<std::string> pointed_at_;  ///< by an arrow that comes from nowhere
};

FlowFile flow_of_map(Layout map, std::vector<std::string>& warnings) {
  if (std::string losses = lost_in_flow(map); !losses.empty()) warnings.push_back(std::move(losses));
  if (!map.name.empty() || !map.note.empty())
    warnings.emplace_back("The level's own name and note are no part of its flow.");
  FlowFile file{take_flow(map), has_way_in(map)};
  if (std::ranges::any_of(file.flow.nodes, [](const FlowNode& node) { return !node.templates.empty(); }))
    warnings.emplace_back("The file's templates do not come with its flow, so the nodes lose their pools.");
  for (FlowNode& node : file.flow.nodes) node.templates.clear();
  return file;
}

}  // namespace

FlowFile parse_dot(std::string_view bytes, std::vector<std::string>& warnings) try {
  const DotGraph graph = read_dot_graph(bytes, warnings);
  std::ranges::move(unread_attributes(graph), std::back_inserter(warnings));
  FlowFile file{DotReader(graph, warnings).run()};
  read_value(graph, "entrance", ParamType::toggle, 1, file.entrance);
  return file;
} catch (const Error& error) {
  throw prefixed("", error, code::bad_file);
}

bool has_dot_extension(const Path& path) {
  const std::string extension = lowercase(path_text(path.extension()));
  return extension == ".dot" || extension == ".gv";
}

FlowFile flow_of(Layout layout) {
  const bool drawn = layout.recipe && !layout.recipe->flow.nodes.empty();
  return {drawn ? layout.recipe->flow : take_flow(layout), has_way_in(layout)};
}

FlowFile load_flow(const Path& path, std::vector<std::string>& warnings) {
  const std::string text = read_file(path);
  try {
    const bool json = !has_dot_extension(path) &&
                      (lowercase(path_text(path.extension())) == ".json" || trimmed(text).starts_with('{'));
    return json ? flow_of_map(parse_layout(text, &warnings), warnings) : parse_dot(text, warnings);
  } catch (const Error& error) {
    throw prefixed(path_text(path) + ": ", error, code::bad_file);
  }
}

}  // namespace warren
