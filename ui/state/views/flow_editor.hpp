#pragma once

#include <functional>

#include "core/edit/flow_places.hpp"
#include "core/edit/flows.hpp"
#include "ui/state/files/settings.hpp"
#include "ui/state/prompts.hpp"
#include "ui/state/session/session.hpp"
#include "ui/state/views/map_view.hpp"

namespace warren::ui {

/// How the Flow tab looks at the recipe's flow, and its way of changing that.
class FlowEditor {
 public:
  explicit FlowEditor(Session& session) : session_(session) {}

  /// Null unless the generator is `flow`.
  [[nodiscard]] const Flow* flow() const;
  /// Previews a change. An Error that `change` throws becomes the notice.
  void preview(const Gesture& gesture, const std::function<void(Flow&)>& change);
  void edit(const std::string& label, const std::function<void(Flow&)>& change);
  /// The new node gets an edge from `joined_to`, unless that is -1. It lands as near to `at` as is free.
  void add_node(Point at, int joined_to, NodePlace place = NodePlace::pointed_at);
  /// Selects items in a flow that has just taken the place of another.
  void select_anew(FlowSelection items);

  /// Shows a warning, but only once the map has followed the last change, whose notice would replace it.
  void remark(std::string text) { remark_ = std::move(text); }

  /// Call every frame. What is selected in the flow gets selected on the map, and the other way round.
  void keep_in_step();

  FlowSelection selection;
  MapView map;    ///< beside the graph
  ImVec2 centre;  ///< the place in the flow that the middle of the view shows
  float zoom = 1;
  bool wants_fit = true;
  std::optional<Point> hovered;

 private:
  [[nodiscard]] Selection on_map(const Flow& shown) const;
  [[nodiscard]] FlowSelection in_flow(const Flow& shown) const;

  void show_remark();

  Session& session_;
  std::string remark_;
  FlowSelection last_selection_;
  Selection last_on_map_;
  std::vector<std::string> ids_;  ///< of the nodes, when the selection was last looked at

  int generation_ = -1;
};

/// Runs `replace`, but asks first if the recipe has a flow that was drawn, and that no preset holds.
void replacing_flow(const Session& session, Prompts& prompts, const OwnPresets& presets,
                    const std::string& title, const std::string& text, const std::function<void()>& replace);

}  // namespace warren::ui
