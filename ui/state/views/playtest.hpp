#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/playtest/body.hpp"
#include "core/playtest/journey.hpp"
#include "ui/kit/input.hpp"
#include "ui/kit/worker.hpp"
#include "ui/state/views/camera.hpp"

namespace warren::ui {

/// A playthrough through the document, the hands on it, and the moment of it that is shown.
class Playtest {
 public:
  explicit Playtest(double patience) : explorer_(patience) {}

  /// Begins in a room of a floor, or in the floor's start room if `room` is 0.
  void begin(Project project, int floor, Id room);
  void restart() { begin(project_, first_floor_, room_); }
  [[nodiscard]] const Project& project() const { return project_; }
  /// Null if the playtest could not begin.
  [[nodiscard]] const Journey* journey() const { return journey_ ? &*journey_ : nullptr; }
  /// The floor that is shown, its layout, and its playthrough, which is null if there is no journey.
  [[nodiscard]] int floor() const { return journey_ ? journey_->at(position()).floor : first_floor_; }
  [[nodiscard]] const std::shared_ptr<const Layout>& layout() const {
    return project_.floors[floor()].layout;
  }
  [[nodiscard]] const Playthrough* playthrough() const {
    return journey_ ? journey_->playthrough_on(floor()) : nullptr;
  }
  /// Why the playtest could not begin, or cannot go on from the floor that is shown; empty if all is well.
  [[nodiscard]] const std::string& obstacle() const {
    return journey_ ? journey_->obstacle(floor()) : refusal_;
  }
  /// What has just happened or got in the way; mostly empty.
  [[nodiscard]] std::string remark() const;

  /// True if the key is one of those that walk.
  bool take_key(const KeyChange& change);
  /// Releases all keys and the mouse.
  void let_go();
  void walk_to(Point tile);
  void search();
  /// In radians, to the right and down.
  void look(double across, double down);
  void autoplay();
  [[nodiscard]] bool exploring() const { return explorer_.busy(); }
  [[nodiscard]] const Progress& exploration() const { return explorer_.progress(); }
  void stop_exploring() { explorer_.cancel(); }

  /// The move that is shown: of the journey, and of the playthrough on its floor.
  [[nodiscard]] int position() const;
  [[nodiscard]] int move() const { return journey_ ? journey_->at(position()).move : 0; }
  [[nodiscard]] bool rewound() const { return time_.has_value(); }
  [[nodiscard]] bool replaying() const { return replaying_; }
  void seek(int position);
  void toggle_replay();

  /// Call every frame.
  void advance(double seconds);
  [[nodiscard]] bool moving() const;

  [[nodiscard]] Place eye() const;
  /// In radians: clockwise from north, and up from level.
  [[nodiscard]] double heading() const { return heading_; }
  [[nodiscard]] double pitch() const { return pitch_; }
  [[nodiscard]] bool first_person() const { return first_person_; }
  void set_first_person(bool on);
  /// Pixels a tile from above, at a scale of 100%.
  [[nodiscard]] float zoom() const { return zoom_; }
  void zoom_by(float factor);

  double moves_per_second = 8;
  int document = -1;        ///< which of the session's documents it was begun in
  Camera camera;            ///< as it was last drawn from above
  bool mouse_look = false;  ///< the window holds the mouse, which turns the head

 private:
  /// Whether the playthrough can be taken further. If so, a replay gives way.
  bool take_over();
  void go_to_end();
  void step(int side);
  /// Call after the playthrough has moved, perhaps onto stairs to another floor.
  void catch_up();
  /// The moment that is shown, in moves of the playthrough on its floor.
  [[nodiscard]] double time_on_floor() const;
  void bump(Point tile);
  void walk_from_above(double seconds);
  void walk_in_person(double seconds);
  void replay(double seconds);

  Project project_;
  int first_floor_ = 0;
  Id room_ = 0;
  std::optional<Journey> journey_;
  std::string refusal_;
  std::string hindrance_;
  double hindrance_left_ = 0;  ///< seconds

  Place body_;  ///< seen from above, the body glides after the playthrough
  double heading_ = 0;
  double pitch_ = 0;
  bool first_person_ = false;
  float zoom_ = 28;
  std::vector<Key> held_;  ///< the newest last
  std::vector<int> way_;   ///< sides still to be stepped to, the next one last
  double next_step_ = 0;   ///< seconds

  std::optional<double> time_;  ///< in moves
  bool replaying_ = false;
  Worker explorer_;
};

}  // namespace warren::ui
