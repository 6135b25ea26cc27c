#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/edit/edit.hpp"
#include "core/model/tile_map.hpp"

namespace warren::ui {

/// A layout with what drawing and pointing need to know about it. The costlier parts are worked out on first
/// use.
class Scene {
 public:
  explicit Scene(std::shared_ptr<const Layout> layout);

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const std::shared_ptr<const Layout>& shared() const { return layout_; }
  [[nodiscard]] const RoomGraph& graph() const { return graph_; }
  /// Floor, outer walls included.
  [[nodiscard]] Rect extent() const { return extent_; }

  const TileMap& tiles();
  const std::vector<int>& doors_away();
  const std::vector<int>& rooms_away();
  const Playthrough& play();
  const std::vector<int>& way();
  const Metrics& metrics();
  const std::vector<Problem>& problems();

  /// The marker, door or room on a tile, in that order of preference; empty on bare wall or earth.
  Selection item_at(Point tile);

 private:
  std::shared_ptr<const Layout> layout_;
  RoomGraph graph_;
  Rect extent_;
  std::optional<TileMap> tiles_;
  std::optional<std::vector<int>> doors_away_;
  std::optional<std::vector<int>> rooms_away_;
  std::optional<Playthrough> play_;
  std::optional<std::vector<int>> way_;
  std::optional<Metrics> metrics_;
  std::optional<std::vector<Problem>> problems_;
};

}  // namespace warren::ui
