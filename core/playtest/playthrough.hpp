#pragma once

#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/playtest/level.hpp"

namespace warren {

/// One step, or a search on the spot.
struct Move {
  Point at;
  int steps = 0;  ///< so far
  int backtracked = 0;
};

/// Something worth telling the player.
struct Happening {
  int move;
  std::string text;
};

struct Summary {
  int steps = 0;
  int backtracked = 0;  ///< steps through rooms and doors that had been passed before
  int rooms = 0;        ///< corridors not counted
  std::vector<Id> missed;
};

/// A walk through a level. Nothing that is seen, opened or picked up is ever undone, so the playthrough keeps
/// only the move at which each was, and any moment of it can be looked at. Move 0 is the beginning.
class Playthrough {
 public:
  static constexpr int search_range = 2;

  Playthrough(std::shared_ptr<const Level> level, Point start, Things held = {});

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const std::shared_ptr<const Level>& shared_level() const { return level_; }
  [[nodiscard]] const std::vector<Move>& route() const { return route_; }
  [[nodiscard]] int last() const { return static_cast<int>(route_.size()) - 1; }
  [[nodiscard]] Point position() const { return route_.back().at; }
  /// Whether the goal has been reached. Nothing moves after that.
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] const std::vector<Happening>& happenings() const { return happenings_; }

  [[nodiscard]] bool can_enter(Point tile) const;
  /// Whether a tile is a one-way door or a shut shortcut, and the floor that a player comes from is on its
  /// far side.
  [[nodiscard]] bool against_one_way(Point from, Point tile) const;
  /// Whether a step from a tile is possible, stairs and all.
  [[nodiscard]] bool can_step(Point from, int side) const;
  /// Whether a tile is a shut lock that would use something up.
  [[nodiscard]] bool would_spend(Point tile) const;
  /// Why a door on the tile stops the player; empty if no door does.
  [[nodiscard]] std::string hindrance(Point tile) const;
  /// Moves to the next tile on a side. A door opens as it is stepped into. False if the way is shut.
  bool step(int side);
  /// Comes back from another floor.
  void return_to(Point tile, Things held);
  /// Finds the secret doors that are near and in view.
  void search();

  // As things stood after a move. Rooms, doors and markers are places in the layout's lists.
  [[nodiscard]] bool seen(Point tile, int move) const { return happened(seen_[tile], move); }
  /// A secret door is a wall until it is found.
  [[nodiscard]] Tile appearance(Point tile, int move) const;
  [[nodiscard]] bool opened(int door, int move) const { return happened(opened_[door], move); }
  [[nodiscard]] bool found(int door, int move) const { return happened(found_[door], move); }
  [[nodiscard]] bool taken(int marker, int move) const { return happened(taken_[marker], move); }
  [[nodiscard]] bool entered(int room, int move) const { return happened(entered_[room], move); }
  [[nodiscard]] const Things& held(int move) const { return std::prev(held_.upper_bound(move))->second; }
  [[nodiscard]] std::vector<Point> view(int move) const;
  [[nodiscard]] Summary summary(int move) const;

 private:
  /// A stamp is a move's number plus one, or 0 for never.
  static bool happened(int stamp, int move) { return stamp != 0 && stamp <= move + 1; }
  /// Notes that something happens on this move. False if it had happened before.
  bool stamp(int& when) const;
  /// Null if the player knows of no door on the tile.
  [[nodiscard]] const Door* door_met(Point tile) const;
  void open(int door);
  void arrive(Point tile);
  void tell(std::string text);

  std::shared_ptr<const Level> level_;
  std::vector<Move> route_;
  std::vector<Happening> happenings_;
  Grid seen_;
  std::vector<int> opened_;
  std::vector<int> found_;
  std::vector<int> taken_;
  std::vector<int> entered_;
  std::map<int, Things> held_;  ///< from each move on at which it changed
  int room_ = -1;               ///< the room that the player last stood in
  bool revisiting_ = false;
  bool began_at_goal_;
  bool finished_ = false;
};

}  // namespace warren
