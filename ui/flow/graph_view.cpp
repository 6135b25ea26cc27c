#include "ui/flow/graph_view.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

void flip(std::vector<int>& places, int place) {
  if (place >= 0 && std::erase(places, place) == 0)
    places.insert(std::ranges::lower_bound(places, place), place);
}

ImRect between(ImVec2 a, ImVec2 b) {
  return {ImMin(a, b), ImMax(a, b)};
}

}  // namespace

void GraphView::navigate(const Flow& flow, bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  const float unit = px(100) / 100;
  // A node that is added, or is moved by anything but the mouse, must not be out of sight.
  const GraphPicture shown = picture(flow);
  places_.resize(flow.nodes.size(), {limits::coordinate, 0});
  for (int node = 0; node < std::ssize(places_); ++node) {
    const bool moved = std::exchange(places_[node], flow.nodes[node].at) != flow.nodes[node].at;
    if (moved && !press_ && !where_.Contains(shown.box(node))) editor_.wants_fit = true;
  }

  if (std::exchange(editor_.wants_fit, false)) {
    const ImRect all = GraphPicture::extent(flow);
    editor_.centre =
        all.GetCenter() + ImVec2(0, flow.nodes.size() == 1 ? where_.GetHeight() * 0.38F / unit : 0);
    editor_.zoom = GraphPicture::zoom_to_fit(flow, where_);
  }
  const bool pans = (press_ && press_->kind == Press::Kind::pan) ||
                    (hovered && ImGui::IsMouseDown(ImGuiMouseButton_Middle));
  if (pans) editor_.centre -= io.MouseDelta / (editor_.zoom * unit);
  if (!hovered || io.MouseWheel == 0 || press_) return;
  const ImVec2 off = (io.MousePos - where_.GetCenter()) / unit;
  const float before =
      std::exchange(editor_.zoom, std::clamp(editor_.zoom * std::pow(1.15F, io.MouseWheel), 0.08F, 2.0F));
  editor_.centre += off / before - off / editor_.zoom;
}

void GraphView::press(const Flow& flow) {
  using enum Press::Kind;
  const GraphPicture shown = picture(flow);
  const ImVec2 mouse = ImGui::GetMousePos();
  const int port = shown.port_at(mouse);
  const int node = port >= 0 ? port : shown.node_at(mouse);
  const int edge = node < 0 ? shown.edge_at(mouse) : -1;
  press_ = {panel_.view.space_held ? pan : port >= 0 ? connect : node >= 0 ? move : box, mouse, node, flow};
  if (press_->kind == pan) panel_.view.space_panned = true;
  if (press_->kind == pan || press_->kind == connect) return;
  FlowSelection& selection = editor_.selection;
  if (!ImGui::GetIO().KeyShift && std::ranges::count(selection.nodes, node) > 0) return;
  if (!ImGui::GetIO().KeyShift) selection = {};
  flip(selection.nodes, node);
  flip(selection.edges, edge);
}

void GraphView::double_click(const Flow& flow) {
  const GraphPicture shown = picture(flow);
  const ImVec2 mouse = ImGui::GetMousePos();
  const int edge = shown.edge_at(mouse);
  if (shown.node_at(mouse) >= 0) return panel_.actions.run("edit.rename");
  if (edge < 0) return editor_.add_node(shown.place_at(mouse), -1);
  editor_.edit("Insert a node", [&](Flow& changed) {
    editor_.selection = {{add_node(changed, shown.place_at(mouse))}};
    insert_node(changed, editor_.selection.nodes[0], edge);
  });
}

void GraphView::drag(const Flow& flow) {
  const ImVec2 mouse = ImGui::GetMousePos();
  press_->moved = press_->moved || ImLengthSqr(mouse - press_->from) > px(5) * px(5);
  if (!press_->moved || press_->kind != Press::Kind::move) return;
  const Point by = picture(flow).place_at(mouse) - picture(flow).place_at(press_->from);
  editor_.preview({"Move nodes", control_id("graph")}, [&](Flow& changed) {
    for (const int node : editor_.selection.nodes)
      changed.nodes[node].at = press_->before.nodes[node].at + by;
  });
}

void GraphView::release(const Flow& flow) {
  const GraphPicture shown = picture(flow);
  const FlowSelection target = under_mouse(shown);
  const Press done = *std::exchange(press_, std::nullopt);
  const ImVec2 mouse = ImGui::GetMousePos();
  FlowSelection& selection = editor_.selection;
  if (done.kind == Press::Kind::box && done.moved) {
    for (int node = 0; node < std::ssize(flow.nodes); ++node) {
      if (shown.box(node).Overlaps(between(done.from, mouse)) &&
          std::ranges::count(selection.nodes, node) == 0)
        flip(selection.nodes, node);
    }
  } else if (done.kind == Press::Kind::move && !target.edges.empty()) {
    // The move is part of this one entry in the history.
    panel_.session.changes.cancel();
    editor_.edit("Insert a node",
                 [&](Flow& changed) { insert_node(changed = flow, done.node, target.edges[0]); });
  } else if (done.kind == Press::Kind::move && !done.moved && !ImGui::GetIO().KeyShift) {
    selection = {{done.node}};
  } else if (done.kind == Press::Kind::connect && !done.moved) {
    selection = {{done.node}};
    panel_.actions.run("flow.add");
  } else if (done.kind == Press::Kind::connect && target.nodes.empty()) {
    if (where_.Contains(mouse)) editor_.add_node(shown.place_at(mouse), done.node);
  } else if (done.kind == Press::Kind::connect && target.nodes[0] != done.node) {
    editor_.edit("Connect two nodes", [&](Flow& changed) {
      selection = {{}, {connect_nodes(changed, done.node, target.nodes[0])}};
    });
  }
}

/// The node or edge that a press would hit, or that the press under way would be released on.
FlowSelection GraphView::under_mouse(const GraphPicture& shown) const {
  const ImVec2 mouse = ImGui::GetMousePos();
  FlowSelection found;
  if (!press_ || press_->kind == Press::Kind::connect)
    flip(found.nodes, shown.port_at(mouse) >= 0 ? shown.port_at(mouse) : shown.node_at(mouse));
  if (!press_ && found.nodes.empty()) flip(found.edges, shown.edge_at(mouse));
  if (press_ && press_->kind == Press::Kind::move && press_->moved && editor_.selection.nodes.size() == 1)
    flip(found.edges, shown.edge_at(shown.box(press_->node).GetCenter(), press_->node));
  return found;
}

void GraphView::draw_handles(const GraphPicture& shown, bool hovered) const {
  ImDrawList& list = draw_list();
  const ImVec2 mouse = ImGui::GetMousePos();
  if (press_ && press_->kind == Press::Kind::connect)
    list.AddLine(shown.port(press_->node), mouse, theme().accent, px(2.5F));
  if (press_ && press_->kind == Press::Kind::box && press_->moved) {
    const ImRect box = between(press_->from, mouse);
    list.AddRectFilled(box.Min, box.Max, faded(theme().accent, 0.15F));
    list.AddRect(box.Min, box.Max, theme().accent);
  }
  if (editor_.selection.nodes.size() == 1) shown.draw_port(editor_.selection.nodes[0], false);
  for (const int node : hovered && !press_ ? under_mouse(shown).nodes : std::vector<int>())
    shown.draw_port(node, shown.port_at(mouse) == node);
}

void GraphView::draw(ImRect where, const std::vector<FlowProblem>& problems) {
  begin_panel("graph", where_ = where, theme().bar, {0, 0});
  click_area("graph", where.GetSize());
  const bool hovered = ImGui::IsItemHovered();
  // A copy, since an edit replaces the recipe.
  const Flow flow = *editor_.flow();
  navigate(flow, hovered);
  editor_.hovered = hovered ? std::optional(picture(flow).place_at(ImGui::GetMousePos())) : std::nullopt;
  // A key has ended the drag.
  if (press_ && ((!ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) ||
                 press_->before.nodes.size() != flow.nodes.size()))
    press_.reset();
  if (ImGui::IsItemActivated())
    ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && picture(flow).port_at(ImGui::GetMousePos()) < 0
        ? double_click(flow)
        : press(flow);
  if (press_) ImGui::IsMouseDown(ImGuiMouseButton_Left) ? drag(flow) : release(flow);

  editor_.keep_in_step();
  if (const Flow* now = editor_.flow()) {
    const GraphPicture shown = picture(*now);
    shown.draw(panel_.session.scene(), editor_.selection, hovered ? under_mouse(shown) : FlowSelection{},
               *now == flow ? problems : std::vector<FlowProblem>());
    if (panel_.session.route) shown.draw_route(*panel_.session.route);
    if (!editor_.shows_seed()) draw_handles(shown, hovered);
  }
  end_panel();
}

}  // namespace warren::ui
