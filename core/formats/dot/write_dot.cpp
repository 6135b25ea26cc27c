#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/formats/dot/dot_text.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

class Attributes {
 public:
  /// `escaped` goes between the quotes as it is.
  void add_escaped(std::string_view name, std::string_view escaped) {
    list_.push_back(fmt::format("{}=\"{}\"", name, escaped));
  }

  void add(std::string_view name, std::string_view text) {
    if (!text.empty()) add_escaped(name, name_to_dot(text));
  }

  void add_names(std::string_view name, const std::vector<std::string>& names) {
    if (!names.empty()) add_escaped(name, names_to_dot(names));
  }

  void add_details(const Details& details) {
    add("label", details.name);
    if (!details.note.empty()) add_escaped("note", lines_to_dot(details.note));
    if (!details.properties.empty())
      add_escaped("properties", lines_to_dot(JsonLine().fields(details.properties).str()));
  }

  [[nodiscard]] std::string str() const { return list_.empty() ? "" : " [" + joined(list_) + "]"; }

 private:
  std::vector<std::string> list_;
};

std::string attribute_list(const FlowNode& node) {
  Attributes own;
  // Graphviz still shows the id of such a node, but the id does not become its name.
  if (node.details.name.empty()) own.add_escaped("name", "");
  own.add_details(node.details);
  own.add("role", node.role);
  own.add_names("key", node.gives);
  own.add_names("templates", node.templates);
  if (node.kind != RoomKind::room) own.add("kind", name_of(node.kind));
  if (node.shape != RoomShape::plain) own.add("room_shape", name_of(node.shape));
  if (node.width != Range{}) own.add("room_width", value_text(node.width));
  if (node.height != Range{}) own.add("room_height", value_text(node.height));
  if (node.rooms != Range{1, 1}) own.add("rooms", value_text(node.rooms));
  if (node.chance.millionths != Chance::certain) own.add("chance", value_text(node.chance));
  own.add_names("may_give", node.may_give);
  if (node.intensity) own.add("intensity", value_text(*node.intensity));
  if (node.last_rooms) own.add("last_rooms", value_text(*node.last_rooms));
  if (node.last_chance) own.add("last_chance", value_text(*node.last_chance));
  return own.str();
}

std::string attribute_list(const FlowEdge& edge) {
  Attributes own;
  if (edge.kind != DoorKind::door)
    own.add("kind", edge.kind == DoorKind::exit ? "stairs" : name_of(edge.kind));
  own.add_names("lock", edge.needs);
  own.add(edge.shortcut ? "shortcut" : "one_way", edge.one_way ? "true" : "");
  own.add("secret", edge.secret ? "true" : "");
  if (edge.passage != Passage::any) own.add("passage", passage_names[static_cast<std::size_t>(edge.passage)]);
  if (edge.odds.chance.millionths != Chance::certain) own.add("chance", value_text(edge.odds.chance));
  if (edge.odds.last_chance) own.add("last_chance", value_text(*edge.odds.last_chance));
  own.add("alternative", edge.odds.alternative ? "true" : "");
  own.add_names("slot", transformed(edge.odds.slot, [](const SlotChoice& choice) {
                  return fmt::format("{}={}{}", choice.pattern, choice.weight,
                                     choice.last_weight ? fmt::format("..{}", *choice.last_weight) : "");
                }));
  own.add_details(edge.details);
  const std::string lock = joined(edge.needs);
  if (edge.details.name == lock) own.add("name", edge.details.name);
  // These are for Graphviz's picture.
  own.add(edge.details.name.empty() ? "label" : "xlabel", lock);
  own.add("dir", edge.one_way ? "forward" : "");
  own.add("style", is_secret(edge) ? "dashed" : passable(edge.kind) ? "" : "dotted");
  return own.str();
}

}  // namespace

std::string format_dot(const FlowFile& file) {
  const Flow& flow = file.flow;
  std::string text = "digraph flow {\n  edge [dir=none];\n";
  if (!flow.patterns.empty())
    text += "  // DOT names a slot's patterns. Only the level's file holds those of your own.\n";
  if (file.entrance) text += "  entrance=true;\n";
  for (const auto& [name, list] : thing_lists) {
    if (!(flow.*list).empty()) text += fmt::format("  {}=\"{}\";\n", name, names_to_dot(flow.*list));
  }
  for (const FlowNode& node : flow.nodes) {
    text += fmt::format("  \"{}\"{};\n", lines_to_dot(node.id), attribute_list(node));
  }
  for (const FlowEdge& edge : flow.edges) {
    text += fmt::format("  \"{}\" -> \"{}\"{};\n", lines_to_dot(edge.from), lines_to_dot(edge.to),
                        attribute_list(edge));
  }
  return text + "}\n";
}

}  // namespace warren
