#pragma once

#include <optional>
#include <vector>

#include "core/edit/flows.hpp"
#include "core/flow/flow.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/panel.hpp"
#include "ui/state/session/scene.hpp"
#include "ui/state/views/flow_editor.hpp"

namespace warren::ui {

/// Where a flow's nodes and edges are on screen, and how they look.
class GraphPicture {
 public:
  GraphPicture(const Flow& flow, ImRect view, ImVec2 centre, float zoom);

  /// The box around some nodes' places, in the flow's own units, that shows them whole.
  static ImRect extent(const Flow& flow);

  [[nodiscard]] Point place_at(ImVec2 screen) const;
  [[nodiscard]] ImRect box(int node) const;
  /// The handle from which an edge is dragged out.
  [[nodiscard]] ImVec2 port(int node) const { return {box(node).GetCenter().x, box(node).Max.y}; }
  [[nodiscard]] ImVec2 middle(int edge) const;
  /// These give -1 for none.
  [[nodiscard]] int node_at(ImVec2 screen) const;
  [[nodiscard]] int port_at(ImVec2 screen) const;
  [[nodiscard]] int edge_at(ImVec2 screen, int apart_from_node = -1) const;

  void draw(Scene& level, const FlowSelection& selected, const FlowSelection& lit,
            const std::vector<FlowProblem>& problems) const;
  void draw_route(const ShownRoute& route) const;
  void draw_port(int node, bool lit) const;

 private:
  [[nodiscard]] ImVec2 to_screen(Point at) const;
  void draw_grid() const;
  void draw_edge(const Layout& level, int edge, Color halo) const;
  /// From one node to the locks that need its things, or from one lock to their nodes.
  void draw_key_lines(const Layout& level, const FlowSelection& items) const;
  void draw_node(Scene& level, int node, Color rim) const;

  const Flow& flow_;
  ImRect view_;
  ImVec2 centre_;
  float scale_;  ///< pixels for one of the flow's units
  std::vector<std::pair<int, int>> ends_;
};

/// The flow's graph, and the mouse on it.
class GraphView {
 public:
  GraphView(const MapPanel& panel, FlowEditor& editor) : panel_(panel), editor_(editor) {}

  void draw(ImRect where, const std::vector<FlowProblem>& problems);
  /// Where a place in the flow was last drawn.
  [[nodiscard]] GraphPicture picture(const Flow& flow) const {
    return {flow, where_, editor_.centre, editor_.zoom};
  }

 private:
  struct Press {
    enum class Kind { move, connect, box, pan };
    Kind kind;
    ImVec2 from;
    int node = -1;
    Flow before;
    bool moved = false;
  };

  void navigate(const Flow& flow, bool hovered);
  void press(const Flow& flow);
  void double_click(const Flow& flow);
  void drag(const Flow& flow);
  void release(const Flow& flow);
  [[nodiscard]] FlowSelection under_mouse(const GraphPicture& shown) const;
  void draw_handles(const GraphPicture& shown, bool hovered) const;

  const MapPanel& panel_;
  FlowEditor& editor_;
  ImRect where_;
  std::optional<Press> press_;
  std::vector<Point> places_;  ///< of the nodes, in the last frame
};

}  // namespace warren::ui
