#include "core/packing/boxes.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "core/geometry/shape.hpp"
#include "core/packing/planar.hpp"

namespace warren::packing {
namespace {

constexpr int far_off = 1 << 14;
/// A look counts as no more than so many boxes, since the index passes over those that are far away.
constexpr std::ptrdiff_t most_effort = 128;

/// How far one of two floors has to move for a wall to fit between them.
inline int depth(Rect a, Rect b) {
  return std::max(0, 1 + std::min({a.right() - b.x, b.right() - a.x, a.bottom() - b.y, b.bottom() - a.y}));
}

/// The tiles between a floor and another that is meant to lie on one side of it.
int gap_toward(Rect own, Rect other, int side) {
  if (side % 2 == 1) return side == 1 ? other.x - own.right() : own.x - other.right();
  return side == 2 ? other.y - own.bottom() : own.y - other.bottom();
}

/// How far two floors without forms, each with its margin, are from sharing a wall with space for a door.
inline int plain_miss(Rect a, int m, Rect b, int n, int width) {
  const int short_across = width - std::min(a.right() - m, b.right() - n) + std::max(a.x + m, b.x + n);
  const int short_down = width - std::min(a.bottom() - m, b.bottom() - n) + std::max(a.y + m, b.y + n);
  return std::min(std::abs(std::max(b.x - a.right(), a.x - b.right()) - 1) + std::max(0, short_down),
                  std::abs(std::max(b.y - a.bottom(), a.y - b.bottom()) - 1) + std::max(0, short_across));
}

int outside(Rect floor, Rect limit) {
  return std::max({0, limit.x - floor.x, floor.right() - limit.right()}) +
         std::max({0, limit.y - floor.y, floor.bottom() - limit.bottom()});
}

bool has_forms(const Boxes::Box& box) {
  return box.part != nullptr && !box.part->forms.empty();
}
int margin_of(const Boxes::Box& box) {
  return box.part != nullptr ? box.part->margin : 0;
}

/// The offsets along one side of a box at which a door may begin. A box without forms has them in `plain`.
inline std::span<const Range> door_runs(const Boxes::Box& box, const Boxes::Pose& pose, int side, bool out,
                                        int width, Range& plain) {
  if (has_forms(box)) return box.part->forms[pose.form].runs[out ? 1 : 0][side];
  plain = {margin_of(box), (side % 2 == 0 ? pose.floor.w : pose.floor.h) - margin_of(box) - width};
  return {&plain, plain.max >= plain.min ? 1U : 0U};
}

/// How far two boxes have to slide along one side of the first for a door to fit. `meet` is called with the
/// first and last place of each stretch where one fits already.
template <class Meet>
int slide_needed(const Boxes::Box& own, const Boxes::Pose& pose, const Boxes::Box& other, int side, int width,
                 Meet meet) {
  const int from = side % 2 == 0 ? pose.floor.x : pose.floor.y;
  const int their_from = side % 2 == 0 ? other.floor.x : other.floor.y;
  std::array<Range, 2> plain;
  const std::span<const Range> their_runs =
      door_runs(other, other, opposite(side), other.rank < own.rank, width, plain[1]);
  int least = far_off;
  for (const Range mine : door_runs(own, pose, side, own.rank < other.rank, width, plain[0])) {
    for (const Range theirs : their_runs) {
      const Range both{std::max(from + mine.min, their_from + theirs.min),
                       std::min(from + mine.max, their_from + theirs.max)};
      least = std::min(least, std::max(0, both.min - both.max));
      if (both.min <= both.max) meet(both);
    }
  }
  return least;
}

inline int slide_needed(const Boxes::Box& own, const Boxes::Pose& pose, const Boxes::Box& other, int side,
                        int width) {
  return slide_needed(own, pose, other, side, width, [](Range /*places*/) {});
}

}  // namespace

Boxes::Boxes(const Brief& brief, Random& random)
    : brief_(brief), random_(random), boxes_(brief.parts.size() + brief.obstacles.size()) {
  weights_.resize(pair_place(0, static_cast<int>(boxes_.size())), first_weight);
  is_awake_.resize(boxes_.size());
  for (int link = 0; link < std::ssize(brief.links); ++link) {
    ties_.push_back({brief.links[link].a, brief.links[link].b, link, first_weight});
    if (brief.links[link].laid) continue;
    for (const int end : {ties_.back().a, ties_.back().b}) boxes_[end].ties.push_back(link);
  }
  for (int box = 0; box < std::ssize(boxes_); ++box) {
    const Part* part = boxes_[box].part = box < std::ssize(brief.parts) ? &brief.parts[box] : nullptr;
    boxes_[box].rank = part != nullptr ? part->rank : 0;
    boxes_[box].fixed = part == nullptr || part->pinned_at.has_value();
    if (part == nullptr) {
      place(box, {brief.obstacles[box - brief.parts.size()]});
    } else if (part->pinned_at) {
      place(box, {shifted({0, 0, part->forms[0].size.x, part->forms[0].size.y}, *part->pinned_at)});
    }
  }
}

std::size_t Boxes::pair_place(int a, int b) {
  const auto high = static_cast<std::size_t>(std::max(a, b));
  return high * (high + 1) / 2 + static_cast<std::size_t>(std::min(a, b));
}

void Boxes::place(int box, Pose pose) {
  if (!std::exchange(boxes_[box].placed, true)) append_placed(box);
  move(box, pose);
  wake(box);
}

bool Boxes::try_place(int box, Pose pose, int looks) {
  const bool fits = faults(box, pose) == 0;
  place(box, pose);
  if (fits || settle_or_undo({boxes_.begin(), boxes_.end()}, looks)) return true;
  take_back_to(placed_.size() - 1);
  return false;
}

void Boxes::take_back_to(std::size_t count) {
  for (; placed_.size() > count; placed_.pop_back()) {
    boxes_[placed_.back()].placed = false;
    move(placed_.back(), {});
  }
}

void Boxes::append_placed(int box) {
  boxes_[box].turn = placed_.empty() ? 0 : boxes_[placed_.back()].turn + 1;
  placed_.push_back(box);
}

void Boxes::move(int box, Pose pose) {
  static_cast<Pose&>(boxes_[box]) = pose;
  index_.put(box, boxes_[box].placed ? pose.floor : Rect{});
}

void Boxes::wake(int box) {
  if (std::exchange(is_awake_[box], 1) == 0) awake_.push_back(box);
}

Boxes::Pose Boxes::some_pose(int box) {
  const Box& own = boxes_[box];
  if (own.part == nullptr) {
    const int length = random_.within({1, own.longest});
    return {random_.below(2) == 0 ? Rect{0, 0, length, brief_.width} : Rect{0, 0, brief_.width, length}};
  }
  const int form = has_forms(own) ? random_.below(static_cast<int>(own.part->forms.size())) : 0;
  const Point size = has_forms(own) ? own.part->forms[form].size : own.part->wish;
  return {{0, 0, size.x, size.y}, form};
}

Boxes::Pose Boxes::beside(int box, Pose pose, int other) {
  const Box& host = boxes_[other];
  const Rect at = host.floor;
  Rect& r = pose.floor;
  const int side = random_.below(4);
  const int least = brief_.width + margin_of(host) + margin_of(boxes_[box]);
  const int own = side % 2 == 0 ? r.w : r.h;
  const int theirs = side % 2 == 0 ? at.w : at.h;
  // Walls and middles in line look planned, and leave no slivers of earth.
  const int choice = random_.below(5);
  const int offset = choice == 0   ? 0
                     : choice == 1 ? theirs - own
                     : choice < 4  ? (theirs - own) / 2
                                   : random_.within({least - own, std::max(least - own, theirs - least)});
  r.x = side % 2 == 0 ? at.x + offset : side == 1 ? at.right() + 1 : at.x - 1 - r.w;
  r.y = side % 2 == 1 ? at.y + offset : side == 2 ? at.bottom() + 1 : at.y - 1 - r.h;
  if (!has_forms(host) && !has_forms(boxes_[box])) return pose;
  const int off = slide_needed(boxes_[box], pose, host, opposite(side), brief_.width);
  for (const int by : {off, -off}) {
    const Pose slid{shifted(r, along_wall(side) * by), pose.form};
    if (off < far_off && slide_needed(boxes_[box], slid, host, opposite(side), brief_.width) == 0)
      return slid;
  }
  return pose;
}

int Boxes::miss(const Box& own, const Pose& pose, const Box& other) const {
  const Rect a = pose.floor;
  const Rect b = other.floor;
  if (has_forms(own) || has_forms(other)) {
    std::array<int, 4> off{};
    for (int side = 0; side < 4; ++side) off[side] = std::abs(gap_toward(a, b, side) - 1);
    // The nearest side mostly rules out the others.
    const auto nearest = static_cast<int>(std::ranges::min_element(off) - off.begin());
    int least = far_off;
    for (int turn = 0; turn < 4; ++turn) {
      const int side = (nearest + turn) % 4;
      if (off[side] < least)
        least = std::min(least, off[side] + slide_needed(own, pose, other, side, brief_.width));
    }
    return least;
  }
  return plain_miss(a, margin_of(own), b, margin_of(other), brief_.width);
}

Rect Boxes::door_between(int a, int b) const {
  for (int side = 0; side < 4; ++side) {
    const Box& own = boxes_[a];
    const Box& other = boxes_[b];
    int start = 0;
    const auto begin_within = [&](Range places) {
      start = places.min + (places.max - places.min) / 2;
      // The room with fewer doors has the last word, since its furniture faces this one.
      std::array middles{middle_of(own, own.floor, side), middle_of(other, other.floor, side)};
      if (own.ties.size() < other.ties.size()) std::swap(middles[0], middles[1]);
      for (const std::optional<int> place : middles) {
        if (place && *place >= places.min && *place <= places.max) start = *place;
      }
    };
    if (gap_toward(own.floor, other.floor, side) != 1 ||
        slide_needed(own, own, other, side, brief_.width, begin_within) != 0)
      continue;
    const Rect wall = ahead(boxes_[a].floor, side);
    return wall_span(side % 2 == 0 ? Point{start, wall.y} : Point{wall.x, start}, side, brief_.width);
  }
  return {};
}

bool Boxes::may_be(int box, Rect floor) const {
  const Box& own = boxes_[box];
  if (floor.w < own.least.x || floor.h < own.least.y) return false;
  if (has_forms(own)) return floor.w == own.floor.w && floor.h == own.floor.h;
  if (own.part == nullptr) {
    return (floor.w == brief_.width && floor.h >= 1 && floor.h <= own.longest) ||
           (floor.h == brief_.width && floor.w >= 1 && floor.w <= own.longest);
  }
  return floor.w >= own.part->w.min && floor.w <= own.part->w.max && floor.h >= own.part->h.min &&
         floor.h <= own.part->h.max;
}

int Boxes::faults(int box, Pose pose) const {
  int sum = 0;
  for_each_near(inflated(pose.floor, 1),
                [&](int other) { sum += other != box ? depth(pose.floor, boxes_[other].floor) : 0; });
  for (const int tie : boxes_[box].ties) {
    const Box& other = boxes_[ties_[tie].other_end(box)];
    if (other.placed) sum += miss(boxes_[box], pose, other);
  }
  return sum;
}

/// The weighted sum of a pose's faults, up to `limit`.
int Boxes::strain(int box, const Pose& pose, const std::vector<int>& near, int limit) const {
  std::int64_t sum = limit_ && !boxes_[box].fixed
                         ? std::int64_t{weights_[pair_place(box, box)]} * outside(pose.floor, *limit_)
                         : 0;
  for (const int tie : boxes_[box].ties) {
    const Box& other = boxes_[ties_[tie].other_end(box)];
    if (other.placed) sum += std::int64_t{ties_[tie].weight} * miss(boxes_[box], pose, other);
  }
  for (std::size_t i = 0; i < near.size() && sum < limit; ++i) {
    const int deep = depth(pose.floor, boxes_[near[i]].floor);
    if (deep > 0 && near[i] != box) sum += std::int64_t{weights_[pair_place(box, near[i])]} * deep;
  }
  return static_cast<int>(std::min<std::int64_t>(sum, limit));
}

int Boxes::strain_anywhere(int box, const Pose& pose, int limit) {
  near_jump_.clear();
  for_each_near(inflated(pose.floor, 1), [&](int other) { near_jump_.push_back(other); });
  return strain(box, pose, near_jump_, limit);
}

void Boxes::look_around(int box) {
  const Box& own = boxes_[box];
  const Rect around = inflated(own.floor, 2);
  near_.clear();
  close_.clear();
  tied_.clear();
  for_each_near(around, [&](int other) {
    const Rect r = boxes_[other].floor;
    if (std::min(
            {around.right() - r.x, r.right() - around.x, around.bottom() - r.y, r.bottom() - around.y}) <= 0)
      return;
    if (other == box || (own.fixed && boxes_[other].fixed)) return;
    near_.push_back(other);
    close_.push_back({r, weight(box, other)});
  });
  among_forms_ = has_forms(own);
  for (const int tie : own.ties) {
    const Box& other = boxes_[ties_[tie].other_end(box)];
    if (other.placed) tied_.push_back({other.floor, ties_[tie].weight, margin_of(other)});
    among_forms_ = among_forms_ || has_forms(other);
  }
}

/// `strain`, more quickly, for the box that is being looked at and a floor within a tile of its own.
inline int Boxes::strain_nearby(int box, Rect floor, int limit) const {
  const Box& own = boxes_[box];
  if (among_forms_) return strain(box, {floor, own.form}, near_, limit);
  std::int64_t sum =
      limit_ && !own.fixed ? std::int64_t{weights_[pair_place(box, box)]} * outside(floor, *limit_) : 0;
  for (const Neighbour& other : close_) sum += std::int64_t{other.weight} * depth(floor, other.floor);
  if (sum >= limit) return limit;
  const int margin = margin_of(own);
  for (const Neighbour& other : tied_)
    sum += std::int64_t{other.weight} * plain_miss(floor, margin, other.floor, other.margin, brief_.width);
  return static_cast<int>(std::min<std::int64_t>(sum, limit));
}

/// Whether a move would make a box's ties cross more of the others, as lines from middle to middle.
bool Boxes::tangles(int box, Rect floor) const {
  const auto centre = [](Rect r) { return Point{2 * r.x + r.w, 2 * r.y + r.h}; };
  const Point from = centre(boxes_[box].floor);
  const Point to = centre(floor);
  Rect star = spanning(from, to);
  for (const int own : boxes_[box].ties) {
    if (const Box& next = boxes_[ties_[own].other_end(box)]; next.placed)
      star = enclosing(star, tile_rect(centre(next.floor)));
  }
  int more = 0;
  for (const Tie& tie : ties_) {
    const Point a = centre(boxes_[tie.a].floor);
    const Point b = centre(boxes_[tie.b].floor);
    const int apart = std::max({star.x - std::max(a.x, b.x), std::min(a.x, b.x) - star.right(),
                                star.y - std::max(a.y, b.y), std::min(a.y, b.y) - star.bottom()});
    const auto counts = [&](int end) {
      return end != box && boxes_[end].placed && boxes_[end].ties.size() > 1;
    };
    if (apart > 0 || !counts(tie.a) || !counts(tie.b)) continue;
    for (const int own : boxes_[box].ties) {
      const int next = ties_[own].other_end(box);
      if (next == tie.a || next == tie.b || !counts(next)) continue;
      more += static_cast<int>(cross(to, centre(boxes_[next].floor), a, b)) -
              static_cast<int>(cross(from, centre(boxes_[next].floor), a, b));
    }
  }
  return more > 0;
}

bool Boxes::improve(int box, int now) {
  const Box& own = boxes_[box];
  Pose best = own;
  int least = now;
  const auto weigh = [&](const Pose& pose, int value) {
    if (value >= least) return;
    least = value;
    best = pose;
  };
  const auto consider = [&](Rect floor) { weigh({floor, own.form}, strain_nearby(box, floor, least)); };

  const int first = random_.below(4);
  for (int turn = first; turn < first + 4 && least > 0; ++turn) {
    const Point out = directions[turn % 4];
    const Rect r = own.floor;
    consider(shifted(r, out));
    const Rect larger = enclosing(r, shifted(r, out));
    const Rect smaller = intersection(r, shifted(r, out * -1));
    if (may_be(box, larger)) consider(larger);
    if (may_be(box, smaller)) consider(smaller);
  }
  for (int jump = 0; jump < 2 && least == now && !own.ties.empty(); ++jump) {
    const Tie& tie = ties_[random_.pick(own.ties)];
    const int other = tie.other_end(box);
    if (!boxes_[other].placed) continue;
    const Pose pose = beside(box, jump == 0 ? Pose(own) : some_pose(box), other);
    // What is near can only be part of the strain, and mostly that is too much already.
    if (strain(box, pose, near_, least) < least) weigh(pose, strain_anywhere(box, pose, least));
  }
  if (least < now && untangled && own.ties.size() > 1 && tangles(box, best.floor)) return false;

  if (least < now) move(box, best);
  return least < now;
}

/// Wakes the boxes that a box has a fault with.
void Boxes::blame(int box, bool heavier) {
  const auto note = [&](int other, int& of_fault) {
    if (heavier) of_fault += 2;
    wake(other);
  };
  const Box& own = boxes_[box];
  for (const int tie : own.ties) {
    const int other = ties_[tie].other_end(box);
    if (boxes_[other].placed && miss(own, own, boxes_[other]) > 0) note(other, ties_[tie].weight);
  }
  std::erase_if(near_, [&](int other) { return depth(own.floor, boxes_[other].floor) == 0; });
  if (near_.size() > 1) std::ranges::sort(near_, {}, [&](int other) { return boxes_[other].turn; });
  for (const int other : near_) note(other, weight(box, other));
  if (limit_ && !limit_->contains(own.floor)) note(box, weight(box, box));
  wake(box);
}

bool Boxes::settle(int looks) {
  for (; !awake_.empty(); --looks) {
    effort_ += (30 + std::min(std::ssize(placed_), most_effort)) * (untangled ? 2 : 1);
    if (looks <= 0) return false;
    const int box = awake_.front();
    awake_.pop_front();
    is_awake_[box] = 0;
    const Box& own = boxes_[box];
    if (!own.placed) continue;
    look_around(box);
    const int now = strain_nearby(box, own.floor, std::numeric_limits<int>::max());

    if (now > 0) blame(box, own.fixed || !improve(box, now));
  }
  return true;
}

void Boxes::forget_weights() {
  std::ranges::fill(weights_, first_weight);
  for (Tie& tie : ties_) tie.weight = first_weight;
}

bool Boxes::settle_or_undo(const std::vector<Pose>& before, int looks) {
  if (settle(looks)) return true;
  for (int box = 0; box < std::ssize(before); ++box) move(box, before[box]);
  return false;
}

bool Boxes::squeeze(Rect into, int looks) {
  const std::vector<Pose> before(boxes_.begin(), boxes_.end());
  if (!limit_) {
    forget_weights();
    for (Box& box : boxes_) {
      if (box.part != nullptr)
        box.least = {std::min(box.floor.w, box.part->wish.x - 1),
                     std::min(box.floor.h, box.part->wish.y - 1)};
    }
  }
  limit_ = into;
  for (const int box : placed_) {
    if (!boxes_[box].fixed && !into.contains(boxes_[box].floor)) wake(box);
  }
  return settle_or_undo(before, looks);
}

}  // namespace warren::packing
