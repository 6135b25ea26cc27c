#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/flow/flow_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

class FlowInspector {
 public:
  FlowInspector(const Panel& panel, FlowEditor& editor, const Library& library)
      : panel_(panel), editor_(editor), library_(library), flow_(*editor.flow()), items_(editor.selection) {}

  void draw() const {
    const bool nodes = !items_.nodes.empty();
    const std::size_t count = nodes ? items_.nodes.size() : items_.edges.size();
    const std::string title = count > 1 ? counted(static_cast<int>(count), nodes ? "node" : "edge")
                              : nodes   ? "Node " + node().id
                                        : fmt::format("{} to {}", title_of(edge().from), title_of(edge().to));
    ImGui::PushID(nodes ? items_.nodes[0] : -1 - items_.edges[0]);
    if (icon_button(icon::back, "back to the recipe")) editor_.selection = {};
    tooltip("Back to the recipe", {}, "Esc");
    ImGui::SameLine();
    label(fitted(title, space_left() - px(40), Font::bold), theme().text, Font::bold);
    align_right(ImGui::GetFrameHeight());
    panel_.actions.icon("edit.delete");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(5)});
    if (editor_.selection == items_) nodes ? node_fields(count == 1) : edge_fields(count == 1);
    ImGui::PopStyleVar();
    ImGui::PopID();
  }

 private:
  [[nodiscard]] const FlowNode& node() const { return flow_.nodes[items_.nodes[0]]; }
  [[nodiscard]] const FlowEdge& edge() const { return flow_.edges[items_.edges[0]]; }
  [[nodiscard]] std::string title_of(const std::string& id) const {
    return node_title(flow_.nodes[node_index(flow_, id)]);
  }

  void change_nodes(const std::string& field, const std::function<void(FlowNode&)>& change) const {
    editor_.preview({"Change a node's " + field, control_id(field)}, [&](Flow& flow) {
      for (const int place : items_.nodes) change(flow.nodes[place]);
    });
  }

  void change_edges(const std::function<void(Flow&, int)>& change) const {
    editor_.edit("Change an edge", [&](Flow& flow) {
      for (const int place : items_.edges) change(flow, place);
    });
  }

  template <class T>
  void number_row(const Param& param, T FlowNode::* member, const Value& shown) const {
    const auto text = param_row(param, "node's " + param.key, shown);
    if (!text) return;
    change_nodes(param.key, [&](FlowNode& changed) {
      const Value value = parse_value(param, param.label, *text);
      require_allowed(param, param.label, value);
      changed.*member = std::get<T>(value);
    });
  }

  void size_fields() const {
    const Params params = panel_.session.recipe()->params;
    const auto usual = [&](const char* key) { return value_or(params, key, Range{4, 12}); };
    field_label("Own size", "Off: the recipe's sizes. A template that serves its role comes before either.");
    if (bool own = node().width != Range{} || node().height != Range{}; checkbox("own size", own, false)) {
      change_nodes("size", [&](FlowNode& changed) {
        changed.width = own ? usual("room_width") : Range{};
        changed.height = own ? usual("room_height") : Range{};
      });
    }
    for (const auto& [key, title, member] : {std::tuple("room_width", "Width", &FlowNode::width),
                                             {"room_height", "Height", &FlowNode::height}}) {
      if (node().*member == Range{}) continue;
      number_row({.key = key,
                  .label = title,
                  .help = "The least and greatest size of its floor, in tiles.",
                  .type = ParamType::range,
                  .limits = {1, limits::flow_room_side},
                  .slider_max = 24,
                  .initial = usual(key)},
                 member, node().*member);
    }
  }

  void template_fields() const {
    for (const std::string& name : node().templates) {
      ImGui::PushID(name.c_str());
      field_label(&name == node().templates.data() ? "Templates" : "");
      if (button(fitted(name, space_left() - px(40)) + "  " + icon::close, Look::chosen, space_left(),
                 "drop " + name))
        change_nodes("templates", [&](FlowNode& changed) { std::erase(changed.templates, name); });
      ImGui::PopID();
    }
    std::vector<std::string> names;
    for (const Template* each : library_.all()) {
      if (std::ranges::count(node().templates, each->name) == 0) names.push_back(each->name);
    }
    field_label(node().templates.empty() ? "Templates" : "", "Its room is made from one of these.");
    const auto chosen = dropdown("node's template", fmt::format("{}  Add", icon::plus), names, space_left());
    if (!chosen) return;
    Recipe changed = *panel_.session.recipe();
    if (!library_.in_use(names[*chosen])) changed.templates.push_back(*library_.named(names[*chosen]));
    for (const int place : items_.nodes) changed.flow.nodes[place].templates.push_back(names[*chosen]);
    panel_.session.recipes.preview("Give a node a template", std::move(changed));
  }

  void key_fields() const {
    for (std::size_t i = 0; i < node().keys.size(); ++i) {
      const std::string& key = node().keys[i];
      field_label(i == 0 ? "Keys here" : "");
      auto name = text_entry(fmt::format("key {}", i), key, space_left() - ImGui::GetFrameHeight() - px(2));
      ImGui::SameLine(0, px(2));
      if (icon_button(icon::close, fmt::format("remove key {}", i))) name = "";
      if (name)
        editor_.edit(name->empty() ? "Remove a key" : "Rename a key",
                     [&](Flow& flow) { rename_key(flow, key, std::string(trimmed(*name))); });
    }
    field_label(node().keys.empty() ? "Keys here" : "");
    if (!button(fmt::format("{}  Add a key", icon::key), Look::plain, space_left(), "add key")) return;
    editor_.edit("Add a key", [&](Flow& flow) { move_key(flow, unused_key_name(flow), items_.nodes[0]); });
    focus_field(fmt::format("key {}", node().keys.size()));
  }

  void node_fields(bool one) const {
    Details details = node().details;
    if (one) field_label("Name");
    if (one && text_field("node's name", details.name, space_left()))
      change_nodes("name", [&](FlowNode& changed) { changed.details = details; });
    const bool same =
        std::ranges::all_of(items_.nodes, [&](int place) { return flow_.nodes[place].role == node().role; });
    role_menu(panel_, same ? std::optional(node().role) : std::nullopt,
              [&editor = editor_, places = items_.nodes](const std::string& typed) {
                editor.edit("Change a node's role", [&, role = canonical_role(typed)](Flow& flow) {
                  for (FlowNode& other : flow.nodes)
                    other.role = role == role::start && other.role == role ? "" : other.role;
                  for (const int place : places) flow.nodes[place].role = role;
                });
              });
    number_row({.key = "rooms",
                .label = "Rooms",
                .help = "More than one makes a chain. Edges lead into its first room and out of its last.",
                .type = ParamType::range,
                .limits = {1, limits::flow_rooms},
                .slider_max = 8,
                .initial = Range{1, 1}},
               &FlowNode::rooms, node().rooms);
    number_row(
        {.key = "chance",
         .label = "Chance",
         .help = "The share of seeds that have it. Where it is missing, its two neighbours are joined.",
         .type = ParamType::chance,
         .initial = percent(100)},
        &FlowNode::chance, node().chance);
    if (const auto shape = shape_field(node().shape))
      change_nodes("shape", [&](FlowNode& changed) { changed.shape = *shape; });
    field_label("Corridor", "A small place where ways meet, which does not count as a room.");
    if (bool corridor = node().kind == RoomKind::corridor; checkbox("node is a corridor", corridor, false))
      change_nodes("kind",
                   [&](FlowNode& changed) { changed.kind = corridor ? RoomKind::corridor : RoomKind::room; });
    if (node().templates.empty()) size_fields();
    template_fields();
    if (!one) return;
    key_fields();
    label("Note", theme().dim);
    if (text_box("node's note", details.note))
      change_nodes("note", [&](FlowNode& changed) { changed.details = details; });
    if (property_rows(panel_.session, details.properties))
      editor_.edit("Change a node's properties",
                   [&](Flow& flow) { flow.nodes[items_.nodes[0]].details = details; });
  }

  void lock_fields() const {
    std::vector<std::string> keys;
    std::string home = "Nowhere";
    for (const FlowNode& each : flow_.nodes) {
      keys.insert(keys.end(), each.keys.begin(), each.keys.end());
      if (std::ranges::count(each.keys, edge().key) > 0) home = title_of(each.id);
    }
    keys.emplace_back("A new key");
    field_label("Key");
    if (const auto chosen =
            dropdown("edge's key", edge().key.empty() ? "None" : edge().key, keys, space_left())) {
      change_edges([&](Flow& flow, int place) {
        flow.edges[place].key = *chosen + 1 < keys.size() ? keys[*chosen] : unused_key_name(flow);
        if (*chosen + 1 == keys.size()) move_key(flow, flow.edges[place].key, node_index(flow, edge().from));
      });
    }
    if (edge().key.empty()) return;
    field_label("It lies in");
    if (const auto chosen = dropdown("key's home", home, texts_of(flow_.nodes, node_title), space_left()))
      editor_.edit("Move a key", [&](Flow& flow) { move_key(flow, edge().key, static_cast<int>(*chosen)); });
  }

  void door_details() const {
    Details details = edge().details;
    const auto store = [&](Flow& flow) { flow.edges[items_.edges[0]].details = details; };
    field_label("Name");
    if (text_field("edge's name", details.name, space_left()))
      editor_.preview({"Name an edge", control_id("edge's name")}, store);
    label("Note", theme().dim);
    if (text_box("edge's note", details.note))
      editor_.preview({"Write a note on an edge", control_id("edge's note")}, store);
    if (property_rows(panel_.session, details.properties)) editor_.edit("Change an edge's properties", store);
  }

  void edge_fields(bool one) const {
    field_label("Kind");
    if (const auto kind = door_kind_menu("edge's kind", edge().kind, space_left(), true))
      change_edges([&](Flow& flow, int place) { set_edge_kind(flow, place, *kind); });
    if (one && needs_key(edge().kind)) lock_fields();
    if (edge().kind != DoorKind::exit) passage_fields(one);
    if (one) door_details();
  }

  void direction_field() const {
    const std::vector<std::string> ways{"Both ways", "Only to " + title_of(edge().to),
                                        "Only to " + title_of(edge().from)};
    field_label("Direction");
    const auto way = dropdown("edge's direction", ways[edge().one_way ? 1 : 0], ways, space_left());
    if (!way) return;
    change_edges([&](Flow& flow, int place) {
      FlowEdge& changed = flow.edges[place];
      changed.one_way = *way != 0;
      if (*way == 2) std::swap(changed.from, changed.to);
    });
  }

  void passage_fields(bool one) const {
    if (one) direction_field();
    field_label("Insists on", "Either: a door where that fits, and else a corridor.");
    if (Passage passage = edge().passage;
        choose_segment("passage", {"Either", "Door", "Corridor"}, passage, space_left()))
      change_edges([&](Flow& flow, int place) { flow.edges[place].passage = passage; });
  }

  const Panel& panel_;
  FlowEditor& editor_;
  const Library& library_;
  Flow flow_;  ///< a copy, since an edit replaces the recipe
  FlowSelection items_;
};

}  // namespace

void flow_inspector(const Panel& panel, FlowEditor& editor, const Library& library) {
  FlowInspector(panel, editor, library).draw();
}

}  // namespace warren::ui
