#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/analyze/numbers.hpp"
#include "core/document/document.hpp"
#include "core/edit/edit.hpp"
#include "core/geometry/bins.hpp"
#include "core/looks/color.hpp"
#include "core/looks/labels.hpp"
#include "core/looks/map_painter.hpp"
#include "core/model/owner_grid.hpp"
#include "core/solver/puzzle.hpp"
#include "ui/state/session/art.hpp"
#include "ui/state/session/zones.hpp"

namespace warren::ui {

/// The sorts of thing that a layout has.
struct Inventory {
  std::set<std::string> roles;
  std::set<DoorKind> door_kinds;
  std::map<std::string, const Marker*> marker_kinds;  ///< with one of each
  int pins = 0;
  /// The pinned rooms, in order, that a name or a note accounts for. A room pinned by hand is not among them.
  std::vector<Id> pinned_by_words;
  bool one_ways = false;
  bool shortcuts = false;
  bool shapes = false;
};

/// A map at one pixel a tile, and the looks that it was painted with.
struct Picture {
  std::shared_ptr<const Image> image;
  int looks = -1;
};

/// A layout with what drawing and pointing need to know about it. The costlier parts are worked out on first
/// use.
class Scene {
 public:
  explicit Scene(std::shared_ptr<const Layout> layout);

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const std::shared_ptr<const Layout>& shared() const { return layout_; }
  [[nodiscard]] const RoomGraph& graph() const { return graph_; }
  [[nodiscard]] const RoomNumbers& numbers() const { return numbers_; }
  /// Floor, outer walls included.
  [[nodiscard]] Rect extent() const { return extent_; }

  const OwnerGrid& tiles();
  const Outlines& outlines();
  const std::vector<int>& doors_away();
  const std::vector<int>& rooms_away();
  /// The most rooms that lie between the start and any room.
  int farthest();
  /// Here `opened` holds places in the list of doors.
  const UnlockOrder& unlock_order();
  const Zones& zones();
  const std::vector<int>& way();
  const Metrics& metrics();
  const std::vector<Problem>& problems();
  const Inventory& inventory();
  const Badges& badges();
  /// `node` is the room's place in the layout.
  RectF label_box(int node);
  const std::vector<Point>& spots(int node);
  TileView& in_art(const std::shared_ptr<const Art>& art);

  /// What overlaps an area.
  Places within(Rect area);
  /// Rooms with a role, locks and keys: what is shown however far out the view is. At most a few hundred.
  const Places& landmarks();

  /// The marker, door or room on a tile, in that order of preference; empty on bare wall or earth. Plain
  /// water counts as its room's floor unless it is `selected`, or a flooded room could not be clicked.
  Selection item_at(Point tile, const Selection& selected = {});

  Picture picture;

  /// Where a room's caption was last placed, and what was asked for then.
  struct Label {
    std::vector<LabelForm> forms;
    bool in_corner = false;
    LabelPlace place;
  };
  std::map<int, Label> labels;

 private:
  std::shared_ptr<const Layout> layout_;
  RoomGraph graph_;
  RoomNumbers numbers_{*layout_};
  Rect extent_;
  std::optional<OwnerGrid> tiles_;
  std::optional<Outlines> outlines_;
  std::optional<std::vector<int>> doors_away_;
  std::optional<std::vector<int>> rooms_away_;
  std::optional<int> farthest_;
  std::optional<UnlockOrder> unlock_order_;
  std::optional<Zones> zones_;
  std::optional<std::vector<int>> way_;
  std::optional<Metrics> metrics_;
  std::optional<std::vector<Problem>> problems_;
  std::optional<Inventory> inventory_;
  std::optional<Badges> badges_;
  std::map<int, RectF> label_boxes_;
  std::map<int, std::vector<Point>> spots_;
  std::optional<Places> landmarks_;
  std::optional<std::array<Bins, 3>> bins_;
  std::optional<TileView> in_art_;
};

/// Readies a scene for drawing. It runs on another thread, so it holds copies of what it needs.
using Preparer = std::function<void(Scene&)>;

/// For another thread: a scene that already holds all that the next frame will ask for. `paint` may be empty.
std::shared_ptr<Scene> prepared_scene(std::shared_ptr<const Layout> layout, const Preparer& paint);

/// A large map is drawn as a picture from afar, and its scenes take too long to work out within a frame.
bool is_large(const Plan& plan);

/// Keeps the scenes of the committed layout and of the preview, so that a cancelled gesture costs nothing.
class SceneCache {
 public:
  Scene& of(const Document& document);
  /// Takes a scene that was prepared in the background, for the preview that is about to be shown.
  void offer(std::shared_ptr<Scene> scene) { preview_ = std::move(scene); }

  Preparer preparer;

 private:
  std::shared_ptr<Scene> committed_;
  std::shared_ptr<Scene> preview_;
};

}  // namespace warren::ui
