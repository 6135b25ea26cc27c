#include <numeric>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/edit/flow_places.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/groups.hpp"
#include "ui/kit/text_fields.hpp"
#include "warren/file.hpp"

namespace warren::ui {
namespace {

bool has_flow(const Editor& e) {
  return e.flows.flow() != nullptr;
}
bool has_nodes(const Editor& e) {
  return has_flow(e) && !e.flows.selection.nodes.empty();
}

Point view_middle(const Editor& e) {
  return {static_cast<int>(e.flows.centre.x), static_cast<int>(e.flows.centre.y)};
}

void show_whole_flow(Editor& e) {
  e.tab = Tab::flow;
  e.flows.show_seed(false);
}

/// Adds a node below the selected node and joins the two. If that place is taken, the nearest free one
/// serves.
void add_flow_node(Editor& e) {
  const std::vector<FlowNode>& nodes = e.flows.flow()->nodes;
  const int from = e.flows.selection.nodes.size() == 1 ? e.flows.selection.nodes[0] : -1;
  e.flows.add_node(from >= 0 ? nodes[from].at + Point{0, node_pitch.y} : view_middle(e), from,
                   NodePlace::automatic);
}

void delete_from_flow(Editor& e, KeysOfRemoved keys) {
  std::string remark;
  e.flows.edit("Delete from the flow", [&](Flow& flow) {
    remark = remove_from_flow(flow, e.flows.selection, keys);
    e.flows.selection = {};
  });
  e.session.changes.remark(remark);
}

void copy_nodes(Editor& e) {
  const Recipe holder{.generator = flow_generator().name,
                      .seed = Seed(),
                      .flow = copy_of(*e.flows.flow(), e.flows.selection)};
  e.platform.clipboard.set(format_layout({.recipe = holder}));
  e.session.notices.say("Copied " + counted(std::ssize(holder.flow.nodes), "node"));
}

void paste_nodes(Editor& e) {
  e.flows.edit("Paste nodes", [&](Flow& flow) {
    const std::string text = e.platform.clipboard.get();
    const Layout copied = text.find("warren-layout") != std::string::npos ? parse_layout(text) : Layout{};
    e.flows.selection = paste_into(flow, copied.recipe ? copied.recipe->flow : Flow{},
                                   e.flows.hovered.value_or(view_middle(e)));
    move_clear(flow, e.flows.selection.nodes, NodePlace::pointed_at);
  });
}

void duplicate_nodes(Editor& e) {
  e.flows.edit("Duplicate nodes", [&](Flow& flow) {
    const Flow copied = copy_of(flow, e.flows.selection);
    Rect box;
    for (const FlowNode& node : copied.nodes) box = enclosing(box, tile_rect(node.at));
    e.flows.selection = paste_into(flow, copied, middle(box) + Point{box.w - 1 + node_pitch.x, 0});
    move_clear(flow, e.flows.selection.nodes, NodePlace::automatic);
  });
}

void select_all_nodes(Editor& e) {
  e.flows.selection = {std::vector<int>(e.flows.flow()->nodes.size())};
  std::iota(e.flows.selection.nodes.begin(), e.flows.selection.nodes.end(), 0);
}

/// `remark` is about the flow that `replace` brings.
void replace_flow(Editor& e, const std::string& question, const std::string& remark,
                  const std::function<void()>& replace) {
  replacing_flow(e.session, e.prompts, e.presets, question,
                 "It takes the place of the flow that you have. Undo brings yours back.",
                 [&e, remark, replace] {
                   show_whole_flow(e);
                   replace();
                   if (!e.session.layout().frozen) e.session.changes.remark(remark);
                 });
}

void begin_empty_flow(Editor& e) {
  replace_flow(e, "Begin an empty flow?", "", [&e] {
    Flow flow;
    add_node(flow, {});
    e.session.recipes.set_flow("New flow", std::move(flow));
    if (has_flow(e) && e.flows.flow()->nodes.size() == 1) e.flows.select_anew({{0}});
  });
}

void take_flow_of_map(Editor& e) {
  replace_flow(e, "Make a flow from this map?", lost_in_flow(e.session.layout()),
               [&e] { e.session.recipes.take_flow(); });
}

}  // namespace

void import_flow(Editor& e, const Path& file) {
  e.session.notices.attempt([&] {
    std::vector<std::string> warnings;
    const FlowFile read = load_flow(file, warnings);
    const std::string label = "Import " + path_text(file.filename());
    replace_flow(e, label + "?", joined(warnings, "\n"),
                 [&e, label, read] { e.session.recipes.set_flow(label, read.flow, read.entrance); });
  });
}

void add_flow_actions(ActionTable& table) {
  const auto cut_nodes = [](Editor& e) {
    copy_nodes(e);
    delete_from_flow(e, KeysOfRemoved::go);
  };
  const auto tidy_up = [](Editor& e) {
    e.flows.edit("Tidy the flow", tidy);
    e.flows.wants_fit = true;
  };
  const auto browse = [](Editor& e) {
    const auto chosen = [&e](const Path& file) { import_flow(e, file); };
    e.files.browse({"Import a flow", false, "", chosen, {".dot", ".gv", ".json"}});
  };
  const auto fit = [](Editor& e) {
    e.flows.wants_fit = true;
    e.flows.map.camera.fit();
  };
  const auto shows_flow = [](const Editor& e) { return has_flow(e) && e.tab == Tab::flow; };
  table.add("flow.new", "New empty flow", {}, begin_empty_flow).help("A start, and nothing else yet.");
  table.add("flow.take", "Make a flow from this map", {}, take_flow_of_map,
            [](const Editor& e) { return !e.session.layout().rooms.empty(); });
  table.help(
      "Its rooms, roles, names, notes, locks and keys become a flow. Rerolls then keep the adventure and "
      "change the ground.");
  table.add("flow.import", "Import a flow…", {}, browse)
      .help("From Graphviz DOT, or from the map in a layout file.");
  table.add("flow.export", "Export as DOT…", {},
            [](Editor& e) { e.exporter.begin({.format = Format::dot}); });
  table.add("flow.add", "Add a node", {{key::enter}}, add_flow_node, shows_flow)
      .help("Joined to the selected one.");
  table.add("flow.tidy", "Tidy the flow", {}, tidy_up, has_flow)
      .help("Arranges the nodes on screen. No room moves.");
  table.add(
      "graph.delete", "", {}, [](Editor& e) { delete_from_flow(e, KeysOfRemoved::stay); },
      [](const Editor& e) { return has_flow(e) && e.flows.selection.size() > 0; });
  table.add("graph.cut", "", {}, cut_nodes, has_nodes);
  table.add("graph.copy", "", {}, copy_nodes, has_nodes);
  table.add("graph.paste", "", {}, paste_nodes, has_flow);
  table.add("graph.duplicate", "", {}, duplicate_nodes, has_nodes);
  table.add("graph.select_all", "", {}, select_all_nodes, has_flow);
  table.add("graph.rename", "", {}, [](Editor&) { focus_field("node's name"); }, has_nodes);
  table.add("graph.fit", "", {}, fit);
}

}  // namespace warren::ui
