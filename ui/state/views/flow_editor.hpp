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

  /// What the graph shows: the drawn flow, one of its patterns, or this seed's flow. Null unless the
  /// generator is `flow` or `mission`.
  [[nodiscard]] const Flow* flow() const;
  /// The recipe's flow. Null unless the generator is `flow`.
  [[nodiscard]] const Flow* drawn() const;
  /// Whether the graph is this seed's, and so cannot be edited.
  [[nodiscard]] bool shows_seed() const;
  void show_seed(bool shown);
  /// The name of the pattern that is shown; empty if none is.
  [[nodiscard]] std::string pattern() const;
  /// With no name, goes back to the flow.
  void show_pattern(std::string name);
  /// What is shown of a copy of the drawn flow.
  [[nodiscard]] Flow& shown_part(Flow& whole) const;
  /// Changes the drawn flow as a whole, whatever is shown.
  void edit_whole(const std::string& label, const std::function<void(Flow&)>& change);
  /// Previews a change. An Error that `change` throws becomes the notice.
  void preview(const Gesture& gesture, const std::function<void(Flow&)>& change);
  void edit(const std::string& label, const std::function<void(Flow&)>& change);
  /// The new node gets an edge from `joined_to`, unless that is -1. It lands as near to `at` as is free.
  void add_node(Point at, int joined_to, NodePlace place = NodePlace::pointed_at);
  /// Selects items in a flow that has just taken the place of another.
  void select_anew(FlowSelection items);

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

  void preview_whole(const Gesture& gesture, const std::function<void(Flow&)>& change);

  Session& session_;
  std::string pattern_;
  bool shows_seed_ = false;
  mutable Flow of_seed_;
  mutable std::shared_ptr<const Layout> seeds_level_;  ///< that `of_seed_` was taken from
  FlowSelection last_selection_;
  Selection last_on_map_;
  std::vector<std::string> ids_;  ///< of the nodes, when the selection was last looked at

  int generation_ = -1;
};

/// Runs `replace`, but asks first if the recipe has a flow that was drawn, and that no preset holds.
void replacing_flow(const Session& session, Prompts& prompts, const OwnPresets& presets,
                    const std::string& title, const std::string& text, const std::function<void()>& replace);

}  // namespace warren::ui
