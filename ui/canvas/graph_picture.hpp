#pragma once

#include <utility>
#include <vector>

#include "core/edit/flows.hpp"
#include "core/flow/flow.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/state/session/session.hpp"

namespace warren::ui {

/// Where a flow's nodes and edges are on screen, and how they look.
class GraphPicture {
 public:
  GraphPicture(const Flow& flow, ImRect view, ImVec2 centre, float zoom);

  /// The box around some nodes' places, in the flow's own units, that shows them whole.
  static ImRect extent(const Flow& flow);

  /// The zoom at which a view shows all of a flow.
  static float zoom_to_fit(const Flow& flow, ImRect view);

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
  void draw_odds(int edge) const;
  /// From one node to the locks that need its things, or from one lock to their nodes.
  void draw_key_lines(const Layout& level, const FlowSelection& items) const;
  void draw_node(Scene& level, int node, Color rim) const;

  const Flow& flow_;
  ImRect view_;
  ImVec2 centre_;
  float scale_;  ///< pixels for one of the flow's units
  std::vector<std::pair<int, int>> ends_;
};

/// In playback, the graph of a mission that is still growing. It covers the map, which has no rooms yet.
void draw_growing_mission(Session& session, ImRect view);

}  // namespace warren::ui
