// The part of `Boxes` that puts corridors into ties, and takes them out again.
#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/packing/boxes.hpp"

namespace warren::packing {
namespace {

constexpr int longest_piece = 14;
constexpr int looks_to_shorten = 300;

}  // namespace

/// Puts a piece of corridor into a tie, and gives the new tie, which leads on from the piece.
int Boxes::split(int tie, Rect floor, int longest) {
  const auto piece = static_cast<int>(boxes_.size());
  const auto onward = static_cast<int>(ties_.size());
  const int far = std::exchange(ties_[tie].b, piece);
  ties_[tie].weight = first_weight + ties_[tie].weight / 2;
  ties_.push_back({piece, far, ties_[tie].link, ties_[tie].weight});
  std::ranges::replace(boxes_[far].ties, tie, onward);
  boxes_.push_back({{}, nullptr, longest, false, false, {tie, onward}});
  boxes_.back().rank = (boxes_[ties_[tie].a].rank + boxes_[far].rank) / 2;
  weights_.resize(pair_place(0, piece + 1), ties_[tie].weight);
  is_awake_.push_back(0);
  corridor_allowed_ += longest;
  place(piece, {floor});
  return onward;
}

int Boxes::corridor_length() const {
  int tiles = 0;
  for (const Box& box : boxes_) tiles += box.placed && box.longest > 0 ? box.floor.w * box.floor.h : 0;
  return tiles / brief_.width;
}

bool Boxes::loosen() {
  int worst = -1;
  for (int tie = 0; tie < std::ssize(ties_); ++tie) {
    const auto [a, b, link, weight] = ties_[tie];
    if (boxes_[a].placed && boxes_[b].placed && !brief_.links[link].door_only &&
        (worst < 0 || weight > ties_[worst].weight))
      worst = tie;
  }
  if (worst < 0) return false;
  const Tie tie = ties_[worst];
  const int more = brief_.width + 2;
  const auto piece_at = [&](int end) {
    return boxes_[end].part == nullptr && boxes_[end].longest + more <= longest_piece;
  };
  if (piece_at(tie.a) || piece_at(tie.b)) {
    boxes_[piece_at(tie.a) ? tie.a : tie.b].longest += more;
    corridor_allowed_ += more;
  } else {
    const Point on_a = clamped(middle(boxes_[tie.b].floor), boxes_[tie.a].floor);
    const Point on_b = clamped(on_a, boxes_[tie.b].floor);
    split(worst, {on_a.x + (on_b.x - on_a.x) / 2, on_a.y + (on_b.y - on_a.y) / 2, brief_.width, brief_.width},
          more);
  }
  // What was learnt about the old shape counts for less now.
  for (Tie& each : ties_) each.weight = (each.weight + first_weight) / 2;
  for (int& each : weights_) each = (each + first_weight) / 2;
  return true;
}

void Boxes::bridge_gaps(int least_gap) {
  for (int first = 0, count = static_cast<int>(ties_.size()); first < count; ++first) {
    const Box a = boxes_[ties_[first].a];
    const Box b = boxes_[ties_[first].b];
    if (!a.placed || !b.placed || brief_.links[ties_[first].link].door_only ||
        gap_between(a.floor, b.floor) < least_gap)
      continue;
    // A piece across and a piece down for each stretch of the straight line.
    Point from = clamped(middle(b.floor), a.floor);
    const Point to = clamped(from, b.floor);
    const Point way = to - from;
    const int stretches = 1 + std::min(std::abs(way.x), std::abs(way.y)) / longest_piece;
    int tie = first;
    for (int stretch = stretches; stretch > 0; --stretch) {
      for (const Point step : {Point{(to.x - from.x) / stretch, 0}, Point{0, (to.y - from.y) / stretch}}) {
        const Rect line = spanning(from, from + step);
        from = from + step;
        const int length = std::max(line.w, line.h);
        if (length > 3)
          tie = split(
              tie, {line.x, line.y, step.x != 0 ? length : brief_.width, step.x != 0 ? brief_.width : length},
              length + brief_.width);
      }
    }
  }
}

bool Boxes::shorten(int box) {
  const std::vector<Pose> before(boxes_.begin(), boxes_.end());
  Box& piece = boxes_[box];
  const int length = piece.floor.w * piece.floor.h / brief_.width;
  if (length > 1) {
    Rect floor = piece.floor;
    piece.longest = (floor.h == brief_.width ? floor.w : floor.h) = length - 1 - length / 8;
    move(box, {floor});
    wake(box);
    if (settle_or_undo(before, looks_to_shorten)) return true;
    piece.longest = length;
    if (length > 3) return false;
  }
  // A short piece may not be needed at all.
  const int in = piece.ties[0];
  const int out = piece.ties[1];
  const int far = ties_[out].b;
  const auto take_out = [&](bool gone) {
    piece.placed = !gone;
    move(box, piece);
    ties_[in].b = gone ? far : box;
    std::ranges::replace(boxes_[far].ties, gone ? out : in, gone ? in : out);
  };
  take_out(true);
  std::erase(placed_, box);
  wake(far);
  if (!settle_or_undo(before, looks_to_shorten)) {
    take_out(false);
    append_placed(box);
  }
  return false;
}

void Boxes::tighten() {
  const auto first = static_cast<int>(brief_.parts.size() + brief_.obstacles.size());
  for (int pass = 0; pass < 3 && corridor_allowed_ > 0; ++pass) {
    forget_weights();
    for (int box = first; box < std::ssize(boxes_); ++box)
      boxes_[box].longest = boxes_[box].floor.w * boxes_[box].floor.h / brief_.width;
    for (int box = first; box < std::ssize(boxes_); ++box) {
      while (boxes_[box].placed && shorten(box)) {
      }
    }
  }
}

}  // namespace warren::packing
