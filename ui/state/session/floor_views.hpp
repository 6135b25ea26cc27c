#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analyze/metrics.hpp"
#include "core/floors/stairs.hpp"
#include "core/looks/stair_signs.hpp"
#include "ui/state/session/scene.hpp"

namespace warren::ui {

/// What the list, the chart and the map show of a project's floors. Each part is worked out when it is first
/// needed, and again only for a floor that has changed.
class FloorViews {
 public:
  struct Digest {
    MetricValues metrics;
    std::map<std::string, int> markers;  ///< how many of each kind
    int errors = 0;
  };

  FloorViews(const Document& document, SceneCache& scenes) : document_(document), scenes_(scenes) {}

  /// Call once a frame. A frame works out only so much, and the parts below are null until their turn comes.
  void begin_frame();
  [[nodiscard]] bool pending() const { return pending_; }

  const Digest* digest(int floor);
  std::shared_ptr<const Image> thumbnail(int floor, int palette, Point size);
  /// The scene of a floor other than the open floor. Only the last scene asked for is kept.
  Scene& scene(int floor);
  /// The signs and the problems of the open floor.
  const StairSigns& signs();
  const std::vector<Problem>& own_problems();
  /// The problems of the stairs between all floors.
  const std::vector<FloorProblem>& problems();

 private:
  struct View {
    std::shared_ptr<const Layout> layout;
    std::optional<Digest> digest;
    std::shared_ptr<const Image> thumbnail;
    std::pair<int, Point> thumbnail_looks;
    std::optional<std::vector<Problem>> problems;
    Range together;  ///< the floors that `problems` was judged with
  };
  void follow();
  const std::vector<Problem>& problems_of(int floor);
  bool may_work_on(const Layout& layout);

  const Document& document_;
  SceneCache& scenes_;
  std::vector<View> views_;
  int floor_ = -1;
  bool stairs_meet_ = true;
  std::optional<StairSigns> signs_;
  std::optional<std::vector<FloorProblem>> problems_;
  std::map<int, std::vector<FloorProblem>>
      play_problems_;  ///< of floors that are judged together, by the first
  std::optional<Scene> other_;
  std::size_t rooms_done_ = 0;  ///< in this frame
  bool pending_ = false;
};

}  // namespace warren::ui
