#pragma once

#include <map>
#include <memory>
#include <optional>
#include "core/playtest/mesh.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

inline constexpr Color fog_color = rgb(0x0B0C10);

/// Not 0 for the tiles that are in view after a move.
Grid lit_tiles(const Playthrough& play, int move);

/// What the playtest has uncovered, around the walker. Gives the camera that it was drawn with.
Camera draw_from_above(const PlayPanel& panel, ImRect where, float zoom);

/// In a corner of the view. On a lattice it shows whole rooms: those entered, and the ones next to them.
void draw_minimap(const PlayPanel& panel, ImRect view);

enum class Known { not_at_all, from_next_door, entered };
/// How a room, by its place in the layout, shows on a lattice's minimap.
Known known(const Playthrough& play, const RoomGraph& graph, int node, int move);

/// The playtest through the walker's eyes. Only what is near is built and drawn, whatever the map's size.
class FirstPerson {
 public:
  /// Throws Error if the graphics driver cannot.
  void draw(const PlayPanel& panel, ImRect where);

 private:
  void gather(const PlayPanel& panel, View3d& view);

  std::shared_ptr<const Level> level_;
  std::optional<MeshBuilder> builder_;
  std::map<int, std::vector<Vertex>> rooms_;  ///< by their place in the layout
  std::map<int, std::vector<Vertex>> markers_;
};

/// The playtest: its view, what the playthrough has come to, and the replay's controls.
class PlaytestTab : public TabView {
 public:
  explicit PlaytestTab(const PlayPanel& panel) : panel_(panel) {}
  void draw(ImRect where) override;
  [[nodiscard]] bool moving() const override { return panel_.playtest.moving(); }
  [[nodiscard]] bool busy() const override { return panel_.playtest.exploring(); }

 private:
  void view(ImRect where);

  const PlayPanel& panel_;
  FirstPerson first_person_;
};

/// Steps, backtracking, rooms missed, keys, and what has happened.
void summary_panel(const PlayPanel& panel);

}  // namespace warren::ui
