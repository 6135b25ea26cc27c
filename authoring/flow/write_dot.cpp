#include <fmt/format.h>

#include "authoring/flow/dot.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// `also` gets a backslash before it too.
std::string dot_text(std::string_view text, char also = '"') {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n' || c == also) escaped += '\\';
    if (c != '\0') escaped += c == '\n' ? 'n' : c;
  }
  return escaped;
}

class Attributes {
 public:
  void add(std::string_view name, std::string_view text) {
    if (!text.empty()) list_.push_back(fmt::format("{}=\"{}\"", name, dot_text(text)));
  }

  void add_names(std::string_view name, std::vector<std::string> names) {
    for (std::string& each : names) each = dot_text(each, ',');
    if (!names.empty()) list_.push_back(fmt::format("{}=\"{}\"", name, joined(names)));
  }

  void add_details(std::string_view name_key, const Details& details) {
    add(name_key, details.name);
    add("note", details.note);
    if (!details.properties.empty()) add("properties", JsonLine().fields(details.properties).str());
  }

  [[nodiscard]] std::string str() const { return list_.empty() ? "" : " [" + joined(list_) + "]"; }

 private:
  std::vector<std::string> list_;
};

}  // namespace

std::string format_dot(const Flow& flow) {
  std::string text = "digraph flow {\n  edge [dir=none];\n";
  for (const FlowNode& node : flow.nodes) {
    Attributes own;
    own.add_details("label", node.details);
    own.add("role", node.role);
    own.add_names("key", node.keys);
    own.add_names("templates", node.templates);
    if (node.kind != RoomKind::room) own.add("kind", name_of(node.kind));
    if (node.shape != RoomShape::plain) own.add("room_shape", name_of(node.shape));
    if (node.width != Range{}) own.add("room_width", value_text(node.width));
    if (node.height != Range{}) own.add("room_height", value_text(node.height));
    if (node.rooms != Range{1, 1}) own.add("rooms", value_text(node.rooms));
    if (node.chance.millionths != Chance::certain) own.add("chance", value_text(node.chance));
    text += fmt::format("  \"{}\"{};\n", dot_text(node.id), own.str());
  }
  for (const FlowEdge& edge : flow.edges) {
    Attributes own;
    if (edge.kind != DoorKind::door)
      own.add("kind", edge.kind == DoorKind::exit ? "stairs" : name_of(edge.kind));
    own.add("lock", edge.kind == DoorKind::locked ? edge.key : "");
    own.add("one_way", edge.one_way ? "true" : "");
    if (edge.passage != Passage::any)
      own.add("passage", passage_names[static_cast<std::size_t>(edge.passage)]);
    own.add_details("name", edge.details);
    // These are for Graphviz's picture.
    own.add("label", edge.kind == DoorKind::locked ? edge.key : "");
    own.add("dir", edge.one_way ? "forward" : "");
    own.add("style", edge.kind == DoorKind::secret ? "dashed" : "");
    text += fmt::format("  \"{}\" -> \"{}\"{};\n", dot_text(edge.from), dot_text(edge.to), own.str());
  }
  return text + "}\n";
}

}  // namespace warren
