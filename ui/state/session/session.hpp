#pragma once

#include <optional>
#include "ui/state/session/art.hpp"
#include "ui/state/session/changes.hpp"
#include "ui/state/session/floor_views.hpp"
#include "ui/state/session/recipes.hpp"
#include "ui/state/session/shown_route.hpp"

namespace warren::ui {

/// The open document, and the parts that have to stay in step with it. Nothing here draws.
class Session {
 public:
  /// `patience`: the seconds that a frame waits for work, which then goes on in the background.
  explicit Session(Project project, double patience = for_ever);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void replace(Project project, std::string label);
  /// Counts the documents that have been opened or begun.
  [[nodiscard]] int documents() const { return documents_; }

  [[nodiscard]] const Document& document() const { return changes.document(); }
  [[nodiscard]] const Project& project() const { return document().project(); }
  [[nodiscard]] int floor() const { return document().floor(); }
  [[nodiscard]] const Layout& layout() const { return document().layout(); }
  [[nodiscard]] const Recipe* recipe() const { return recipes.shown(); }
  /// The document's scene, and the scene on the map, which during playback is that of a step.
  Scene& scene() { return scenes.of(document()); }
  Scene& shown() { return playback.frame() != nullptr ? *playback.frame() : scene(); }

  /// The art of the open floor; null if its image cannot be used.
  const std::shared_ptr<const Art>& art() { return arts.of(layout()); }

  /// The lattice that editing snaps to; null for none.
  [[nodiscard]] const Lattice* snap_lattice(bool snap) const {
    return snap && layout().lattice ? &*layout().lattice : nullptr;
  }
  /// Call every frame.
  void poll();
  [[nodiscard]] bool busy() const { return changes.busy() || playback.busy(); }

  void go_to(int history_entry);
  void go_to_floor(int floor);
  /// Selects the other end of linked stairs, on its floor. False if they are not linked.
  bool go_through(Id stairs);
  /// Shows a whole route, on the floor where it ends.
  void show_route(std::vector<PlayStep> steps);
  /// Shows the route up to a step, on that step's floor.
  void seek_route(int step);
  /// Whether a route or an earlier step of the generation is shown.
  [[nodiscard]] bool is_stepping() const { return route || playback.rewound(); }
  /// Along the route if one is shown, and else through the generation.
  void step(int by, bool failed_tries) {
    route ? seek_route(route->at + by) : playback.step(by, failed_tries);
  }
  void keep_step();
  void set_frozen(bool frozen);
  /// Sets the floor's own tileset if it has one, and else the shared tileset. `make` may throw Error.
  void set_tileset(const std::string& label, const std::function<Tileset()>& make);
  void set_favourite(const Seed& seed, bool starred);

  Notices notices;
  Selection selection;
  std::optional<ShownRoute> route;
  SceneCache scenes;
  ArtCache arts;
  Playback playback;
  Changes changes;
  Recipes recipes;
  FloorViews floors{changes.document(), scenes};

 private:
  int documents_ = 0;
};

}  // namespace warren::ui
