#pragma once

#include "core/params/param.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/flow/graph_view.hpp"
#include "ui/state/files/library.hpp"

namespace warren::ui {

/// The graph beside the live map, with the recipe or what is selected on the left.
class FlowTab : public TabView {
 public:
  /// `panel` has the view of that map.
  FlowTab(const MapPanel& panel, FlowEditor& editor, OwnPresets& presets, Library& library)
      : panel_(panel), editor_(editor), presets_(presets), library_(library) {}

  void draw(ImRect space) override;
  [[nodiscard]] bool moving() const override { return panel_.view.camera.gliding(); }
  [[nodiscard]] const GraphView& graph() const { return graph_; }

 private:
  void invitation() const;
  void buttons() const;
  void seed_buttons() const;
  void pattern_buttons() const;
  void view_switch() const;
  void find_problems();
  void list_problems(ImRect& space);

  const MapPanel& panel_;
  FlowEditor& editor_;
  OwnPresets& presets_;
  Library& library_;
  GraphView graph_{panel_, editor_};
  Canvas canvas_;
  int graph_percent_ = 54;
  Flow checked_;
  std::shared_ptr<const Layout> checked_level_;
  std::vector<FlowProblem> problems_;
};

/// The row that follows a number's own, for its value on the last floor.
Param for_last_floor(Param param, Value first);
/// The fields of the selected nodes or edges.
void flow_inspector(const Panel& panel, FlowEditor& editor, Library& library);
/// The fields for what the one selected edge leaves to the seed.
void odds_fields(const Panel& panel, FlowEditor& editor, Library& library, int edge);

}  // namespace warren::ui
