#include "ui/state/views/playtest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/playtest/journey.hpp"
#include "warren/error.hpp"

namespace warren::ui {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;
constexpr double step_seconds = 0.09;
constexpr double walking_speed = 4.2;  // tiles a second
constexpr double turning_speed = 2.6;  // radians a second

/// For north, east, south and west.
constexpr std::array<Key, 4> letters{'W', 'D', 'S', 'A'};
constexpr std::array<Key, 4> arrows{key::up, key::right, key::down, key::left};

int side_of(Key key) {
  for (int side = 0; side < 4; ++side) {
    if (key == letters[side] || key == arrows[side]) return side;
  }
  return -1;
}

/// The side on which there is most to see.
int widest_side(const Playthrough& play) {
  std::array<int, 4> depths{};
  for (int side = 0; side < 4; ++side) {
    for (const Point tile : play.view(0)) {
      const Point way = tile - play.position();
      const int ahead = way.x * directions[side].x + way.y * directions[side].y;
      if (2 * ahead > manhattan(way, {})) depths[side] += is_door(play.appearance(tile, 0)) ? 30 : 1;
    }
  }
  return static_cast<int>(std::ranges::max_element(depths) - depths.begin());
}

}  // namespace

void Playtest::begin(Project project, int floor, Id room) {
  explorer_.cancel();
  project_ = std::move(project);
  first_floor_ = floor;
  room_ = room;
  journey_.reset();
  way_.clear();
  hindrance_left_ = 0;
  go_to_end();
  try {
    const Playthrough& first = journey_.emplace(project_, floor, room).playthrough();
    body_ = middle_of(first.position());
    heading_ = quarter_turn * widest_side(first);
    pitch_ = 0;
  } catch (const Error& error) {
    refusal_ = error.what();
  }
}

std::string Playtest::remark() const {
  constexpr int lingers = 8;  // moves
  if (!journey_) return "";
  if (hindrance_left_ > 0 && !time_) return hindrance_;
  const std::vector<Happening>& all = journey_->happenings();
  const auto after = std::ranges::upper_bound(all, position(), {}, &Happening::move);
  return after != all.begin() && position() - after[-1].move < lingers ? after[-1].text : "";
}

bool Playtest::take_over() {
  if (!journey_ || journey_->playthrough().finished() || exploring()) return false;
  go_to_end();
  return true;
}

bool Playtest::take_key(const KeyChange& change) {
  const int side = side_of(change.place);
  if (side < 0 || (change.down && (change.modifiers.ctrl || change.modifiers.alt))) return false;
  if (change.repeat) return true;
  std::erase(held_, change.place);
  if (!change.down) return true;
  held_.push_back(change.place);
  way_.clear();
  if (!first_person_ && take_over()) {
    step(side);
    // Longer than between the later steps, so that a tap is one step.
    next_step_ = 2.2 * step_seconds;
  }
  return true;
}

void Playtest::let_go() {
  held_.clear();
  mouse_look = false;
}

void Playtest::bump(Point tile) {
  hindrance_ = journey_->playthrough().hindrance(tile);
  hindrance_left_ = hindrance_.empty() ? 0 : 2.5;
}

void Playtest::step(int side) {
  heading_ = quarter_turn * side;
  if (!journey_->playthrough().step(side)) bump(journey_->playthrough().position() + directions[side]);
  catch_up();
}

void Playtest::catch_up() {
  if (!journey_->catch_up()) return;
  const Playthrough& now = journey_->playthrough();
  body_ = middle_of(now.position());
  way_.clear();
  // A key that is still held might walk straight back.
  held_.clear();
  const auto stairs = std::ranges::find_if(
      directions, [&](Point step) { return now.level().leaves_floor(now.position() + step); });
  heading_ = quarter_turn * opposite(static_cast<int>(stairs - directions.begin()));
}

void Playtest::walk_to(Point tile) {
  if (!take_over()) return;
  way_ = way_to(journey_->playthrough(), tile);
  std::ranges::reverse(way_);
  next_step_ = 0;
  if (way_.empty() && journey_->playthrough().seen(tile, journey_->playthrough().last())) bump(tile);
}

void Playtest::search() {
  if (!take_over()) return;
  way_.clear();
  hindrance_left_ = 0;
  journey_->playthrough().search();
  catch_up();
}

void Playtest::look(double across, double down) {
  heading_ += across;
  pitch_ = std::clamp(pitch_ - down, -1.2, 1.2);
}

void Playtest::autoplay() {
  if (journey_ && journey_->playthrough().finished()) restart();
  if (!take_over()) return;
  way_.clear();
  explorer_.ask([this, journey = std::make_shared<Journey>(*journey_)](Progress& progress) -> Worker::Then {
    explore(*journey, &progress);
    return [this, journey] {
      const int from = journey_->last();
      journey_ = std::move(*journey);
      body_ = middle_of(journey_->playthrough().position());
      seek(from);
      replaying_ = rewound();
    };
  });
}

int Playtest::position() const {
  return time_ ? static_cast<int>(std::lround(*time_)) : journey_ ? journey_->last() : 0;
}

double Playtest::time_on_floor() const {
  return move() + (time_ ? *time_ - position() : 0);
}

void Playtest::seek(int position) {
  go_to_end();
  way_.clear();
  if (!journey_) return;
  if (position < journey_->last()) time_ = std::max(position, 0);
  heading_ = heading_at(playthrough()->route(), time_on_floor()).value_or(heading_);
}

void Playtest::go_to_end() {
  time_.reset();
  replaying_ = false;
}

void Playtest::toggle_replay() {
  if (!time_) seek(0);
  replaying_ = !replaying_ && rewound();
}

void Playtest::set_first_person(bool on) {
  first_person_ = on;
  way_.clear();
  let_go();
  // The glide may have left the body where it does not fit.
  if (journey_ && on) body_ = middle_of(journey_->playthrough().position());
}

void Playtest::zoom_by(float factor) {
  zoom_ = std::clamp(zoom_ * factor, 6.0F, 72.0F);
}

Place Playtest::eye() const {
  return time_ ? place_at(playthrough()->route(), time_on_floor()) : body_;
}

void Playtest::walk_from_above(double seconds) {
  next_step_ -= seconds;
  for (; next_step_ <= 0 && !(held_.empty() && way_.empty()) && take_over(); next_step_ += step_seconds) {
    const int side = way_.empty() ? side_of(held_.back()) : way_.back();
    if (!way_.empty()) way_.pop_back();
    step(side);
  }
  next_step_ = std::max(next_step_, 0.0);
  if (journey_->playthrough().finished()) way_.clear();
  const Place goal = middle_of(journey_->playthrough().position());
  const double share = 1 - std::exp(-seconds * 18);
  body_ = {std::lerp(body_.x, goal.x, share), std::lerp(body_.y, goal.y, share)};
  if (std::hypot(body_.x - goal.x, body_.y - goal.y) < 0.01) body_ = goal;
}

void Playtest::walk_in_person(double seconds) {
  Point wish;  // as on a map with the walker facing north
  for (const Key each : held_) {
    const Point way = directions[side_of(each)];
    if (each == key::left || each == key::right) {
      heading_ += way.x * turning_speed * seconds;
    } else {
      wish = wish + way;
    }
  }
  if (wish == Point{} || !take_over()) return;
  const double angle = heading_ + std::atan2(wish.x, -wish.y);
  const double length = walking_speed * seconds;
  if (const auto tile =
          slide(journey_->playthrough(), body_, {std::sin(angle) * length, -std::cos(angle) * length}))
    bump(*tile);
  catch_up();
}

void Playtest::replay(double seconds) {
  *time_ += seconds * moves_per_second;
  if (*time_ >= journey_->last()) return go_to_end();
  if (const auto ahead = heading_at(playthrough()->route(), time_on_floor())) {
    const double share = 1 - std::exp(-seconds * moves_per_second);
    heading_ += std::remainder(*ahead - heading_, 4 * quarter_turn) * share;
  }
}

void Playtest::advance(double seconds) {
  explorer_.poll();
  hindrance_left_ -= seconds;
  if (!journey_) return;
  if (replaying_) replay(seconds);
  first_person_ ? walk_in_person(seconds) : walk_from_above(seconds);
}

bool Playtest::moving() const {
  return journey_ && (replaying_ || !held_.empty() || !way_.empty() || hindrance_left_ > 0 ||
                      (!first_person_ && body_ != middle_of(journey_->playthrough().position())));
}

}  // namespace warren::ui
