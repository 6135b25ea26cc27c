#include "ui/state/playtest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "authoring/playtest/explorer.hpp"
#include "core/geometry/shape.hpp"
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
int widest_side(const Run& run) {
  std::array<int, 4> depths{};
  for (int side = 0; side < 4; ++side) {
    for (const Point tile : run.view(0)) {
      const Point way = tile - run.position();
      const int ahead = way.x * directions[side].x + way.y * directions[side].y;
      if (2 * ahead > manhattan(way, {})) depths[side] += is_door(run.appearance(tile, 0)) ? 30 : 1;
    }
  }
  return static_cast<int>(std::ranges::max_element(depths) - depths.begin());
}

}  // namespace

void Playtest::begin(std::shared_ptr<const Layout> layout, Id room) {
  explorer_.cancel();
  if (layout != layout_) level_ = std::make_shared<const Level>(layout);
  layout_ = std::move(layout);
  room_ = room;
  run_.reset();
  way_.clear();
  hindrance_left_ = 0;
  go_to_end();
  try {
    const Point start = level_->entry(room);
    obstacle_ = level_->obstacle_from(start);
    body_ = middle_of(start);
    heading_ = quarter_turn * widest_side(run_.emplace(level_, start));
    pitch_ = 0;
  } catch (const Error& error) {
    obstacle_ = error.what();
  }
}

std::string Playtest::remark() const {
  constexpr int lingers = 8;  // moves
  if (!run_) return "";
  if (hindrance_left_ > 0 && !time_) return hindrance_;
  const std::vector<Happening>& all = run_->happenings();
  const auto after = std::ranges::upper_bound(all, move(), {}, &Happening::move);
  return after != all.begin() && move() - after[-1].move < lingers ? after[-1].text : "";
}

bool Playtest::take_over() {
  if (!run_ || run_->finished() || exploring()) return false;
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
  hindrance_ = run_->hindrance(tile);
  hindrance_left_ = hindrance_.empty() ? 0 : 2.5;
}

void Playtest::step(int side) {
  heading_ = quarter_turn * side;
  if (!run_->step(side)) bump(run_->position() + directions[side]);
}

void Playtest::walk_to(Point tile) {
  if (!take_over()) return;
  way_ = way_to(*run_, tile);
  std::ranges::reverse(way_);
  next_step_ = 0;
  if (way_.empty() && run_->seen(tile, run_->last())) bump(tile);
}

void Playtest::search() {
  if (!take_over()) return;
  way_.clear();
  hindrance_left_ = 0;
  run_->search();
}

void Playtest::look(double across, double down) {
  heading_ += across;
  pitch_ = std::clamp(pitch_ - down, -1.2, 1.2);
}

void Playtest::autoplay() {
  if (run_ && run_->finished()) restart();
  if (!take_over()) return;
  way_.clear();
  explorer_.ask([this, run = std::make_shared<Run>(*run_)](Progress& progress) -> Worker::Then {
    explore(*run, &progress);
    return [this, run] {
      const int from = run_->last();
      run_ = std::move(*run);
      body_ = middle_of(run_->position());
      seek(from);
      replaying_ = rewound();
    };
  });
}

int Playtest::move() const {
  return time_ ? static_cast<int>(std::lround(*time_)) : run_ ? run_->last() : 0;
}

void Playtest::seek(int move) {
  go_to_end();
  way_.clear();
  if (!run_) return;
  if (move < run_->last()) time_ = std::max(move, 0);
  heading_ = heading_at(run_->route(), time_.value_or(run_->last())).value_or(heading_);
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
  // The glide may have left it where a body does not fit.
  if (run_ && on) body_ = middle_of(run_->position());
}

void Playtest::zoom_by(float factor) {
  zoom_ = std::clamp(zoom_ * factor, 6.0F, 72.0F);
}

Place Playtest::eye() const {
  return time_ ? place_at(run_->route(), *time_) : body_;
}

void Playtest::walk_from_above(double seconds) {
  next_step_ -= seconds;
  for (; next_step_ <= 0 && !(held_.empty() && way_.empty()) && take_over(); next_step_ += step_seconds) {
    step(way_.empty() ? side_of(held_.back()) : way_.back());
    if (!way_.empty()) way_.pop_back();
  }
  next_step_ = std::max(next_step_, 0.0);
  if (run_->finished()) way_.clear();
  const Place goal = middle_of(run_->position());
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
  if (const auto tile = slide(*run_, body_, {std::sin(angle) * length, -std::cos(angle) * length}))
    bump(*tile);
}

void Playtest::replay(double seconds) {
  *time_ += seconds * moves_per_second;
  if (const auto ahead = heading_at(run_->route(), *time_)) {
    const double share = 1 - std::exp(-seconds * moves_per_second);
    heading_ += std::remainder(*ahead - heading_, 4 * quarter_turn) * share;
  }
  if (*time_ >= run_->last()) go_to_end();
}

void Playtest::advance(double seconds) {
  explorer_.poll();
  hindrance_left_ -= seconds;
  if (!run_) return;
  if (replaying_) replay(seconds);
  first_person_ ? walk_in_person(seconds) : walk_from_above(seconds);
}

bool Playtest::moving() const {
  return run_ && (replaying_ || !held_.empty() || !way_.empty() || hindrance_left_ > 0 ||
                  (!first_person_ && body_ != middle_of(run_->position())));
}

}  // namespace warren::ui
