#pragma once

#include <optional>
#include <vector>

#include "core/edit/flows.hpp"
#include "core/flow/flow.hpp"
#include "ui/canvas/graph_picture.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/panel.hpp"
#include "ui/state/session/scene.hpp"
#include "ui/state/views/flow_editor.hpp"

namespace warren::ui {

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
