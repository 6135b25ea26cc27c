#include "core/packing/boxes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>

#include "core/geometry/shape.hpp"

namespace warren::packing {
namespace {

constexpr int fault_cost = 150;  ///< for a tile of overlap, in tiles of floor that a room does without
constexpr std::size_t most_small_parts = 64;
constexpr int looks_to_fit = 600;
constexpr int way_in_length = 10;          ///< in rooms
constexpr std::int64_t wanted_share = 43;  ///< in percent; filling out adds about ten

int shared_area(Rect a, Rect b) {
  const Rect both = intersection(a, b);
  return both.empty() ? 0 : both.w * both.h;
}

Rect extent_of(const Boxes& boxes) {
  Rect extent;
  for (const int box : boxes.placed()) {
    if (!boxes[box].fixed || boxes[box].part != nullptr) extent = enclosing(extent, boxes[box].floor);
  }
  return extent;
}

/// A part with more to come keeps a lane of earth beside it, so that it is not boxed in.
class BranchGrower {
 public:
  BranchGrower(Boxes& boxes, const Branches& branches, Random& random, const std::function<bool(int)>& mend)
      : boxes_(boxes), branches_(branches), random_(random), mend_(mend) {}

  bool run() {
    for (int part = 0; part < std::ssize(branches_.children); ++part) {
      if (boxes_[part].placed) open(part);
    }
    random_.shuffle(lanes_);
    std::ranges::stable_sort(lanes_, std::greater{}, &Lane::to_come);
    while (!lanes_.empty()) {
      if (!grow_children()) return false;
    }
    return true;
  }

 private:
  struct Lane {
    int part;
    int to_come;
    int side;
  };

  /// How things stood before a part got its children.
  struct Fork {
    Lane lane;
    std::size_t other_lanes;
    std::size_t placed;
  };

  /// Places the children of the part with the last lane, or retreats. False if the try is lost.
  bool grow_children() {
    const int parent = lanes_.back().part;
    if (branches_.large) forks_.push_back({lanes_.back(), lanes_.size() - 1, boxes_.placed().size()});
    lanes_.pop_back();
    for (const int child : std::views::reverse(branches_.children[parent])) {
      if (boxes_[child].placed) continue;
      const Boxes::Pose pose = best_pose(child, parent);
      if (forks_.empty() || !boxes_.try_place(child, pose, looks_to_fit)) {
        if (retreat()) return true;
        boxes_.place(child, pose);
      }
      if (!mend_(child)) return false;
      open(child);
    }
    return true;
  }

  /// Takes the latest parts back, and twice as many each time that growth sticks without having got farther.
  /// False if that no longer helps, so that the part has to be forced in.
  bool retreat() {
    if (boxes_.placed().size() > most_placed_) retreat_ = 1;
    most_placed_ = std::max(most_placed_, boxes_.placed().size());
    if (retreat_ > forks_.size() || retreat_ > retreats_left_) {
      // Forcing may add corridors, which cannot be taken back.
      forks_.clear();
      return false;
    }
    retreat_ *= 2;
    const std::size_t kept = forks_.size() - std::min(forks_.size(), retreat_);
    retreats_left_ -= std::min(retreats_left_, forks_.size() - kept);
    for (; forks_.size() > kept; forks_.pop_back()) {
      lanes_.resize(forks_.back().other_lanes);
      lanes_.push_back(forks_.back().lane);
      boxes_.take_back_to(forks_.back().placed);
    }
    if (way_in_ && !boxes_[way_in_->part].placed) way_in_.reset();
    return true;
  }

  /// In a large graph a lane is longer, so that no branch winds round its end, and wide enough for side
  /// rooms.
  [[nodiscard]] Rect lane_of(Rect floor, int side, int to_come) const {
    if (!branches_.large) return ahead(floor, side, std::min(2 + 5 * to_come, 60));
    const Rect lane = ahead(floor, side, std::min(2 + 5 * to_come, 300));
    const Point aside = along_wall(side) * std::min(2 * to_come, 8);
    return enclosing(shifted(lane, aside), shifted(lane, aside * -1));
  }

  /// The side with the clearest lane, and what stands in that.
  [[nodiscard]] std::pair<int, int> clearest(Rect floor, int to_come) const {
    std::pair<int, int> best{std::numeric_limits<int>::max(), 0};
    for (int side = 0; side < 4 && best.first > 0; ++side) {
      const Rect lane = lane_of(floor, side, to_come);
      int blocked = 0;
      boxes_.for_each_near(lane, [&](int box) { blocked += shared_area(lane, boxes_[box].floor); });
      for (const Lane& other : lanes_)
        blocked += shared_area(lane, lane_of(boxes_[other.part].floor, other.side, other.to_come)) / 4;
      best = std::min(best, {blocked, side});
    }
    return best;
  }

  void open(int part) {
    int to_come = 0;
    for (const int child : branches_.children[part])
      to_come += boxes_[child].placed ? 0 : branches_.weight[child];
    if (to_come > 0) lanes_.push_back({part, to_come, clearest(boxes_[part].floor, to_come).second});
    if (part == branches_.entrance)
      way_in_ = {part, way_in_length, clearest(boxes_[part].floor, way_in_length).second};
  }

  Boxes::Pose best_pose(int part, int parent) {
    const Rect extent = extent_of(boxes_);
    const int to_come = part == branches_.entrance ? way_in_length : branches_.weight[part] - 1;
    Boxes::Pose best;
    int least = std::numeric_limits<int>::max();
    for (int tries = 0; tries < 20 || (tries < 60 && least >= fault_cost); ++tries) {
      Boxes::Pose pose = boxes_.some_pose(part);
      const Part& own = *boxes_[part].part;
      int cost = 0;
      if (own.forms.empty() && tries % 2 == 1) {
        pose.floor.w = random_.within({own.w.min, own.wish.x});
        pose.floor.h = random_.within({own.h.min, own.wish.y});
        cost = (own.wish.x * own.wish.y - pose.floor.w * pose.floor.h);
      }
      pose = boxes_.beside(part, pose, parent);
      const Rect r = pose.floor;
      const Rect all = enclosing(extent, r);
      cost += (all.w * all.h - extent.w * extent.h) / 4 + std::max(all.w, all.h) -
              std::max(extent.w, extent.h) + manhattan(middle(r), middle(extent));
      if (cost < least) cost += fault_cost * std::min(boxes_.faults(part, pose), 1000);
      const auto blocked = [&](const Lane& lane) {
        return shared_area(r, lane_of(boxes_[lane.part].floor, lane.side, lane.to_come));
      };
      for (const Lane& lane : lanes_) cost += 6 * blocked(lane);
      if (way_in_) cost += 12 * blocked(*way_in_);
      if (cost < least && to_come > 0) cost += 3 * clearest(r, to_come).first;
      if (cost < least) best = pose;
      least = std::min(least, cost);
    }
    return best;
  }

  Boxes& boxes_;
  const Branches& branches_;
  Random& random_;
  const std::function<bool(int)>& mend_;
  std::vector<Lane> lanes_;
  std::optional<Lane> way_in_;   ///< from outside to the entrance, which stays clear to the end
  std::vector<Fork> forks_;      ///< those that can be taken back, which only a large graph has
  std::size_t most_placed_ = 0;  ///< when growth stuck
  std::size_t retreat_ = 1;      ///< in forks
  std::size_t retreats_left_ = 4 * branches_.children.size();  ///< in forks
};

/// Whether a room should be a row or a column larger.
bool wants(const Part& part, Rect now, Rect larger, Rect extent, int beyond_wish) {
  const bool wider = larger.w > now.w;
  const int size = wider ? larger.w : larger.h;
  const int other = wider ? larger.h : larger.w;
  return extent.contains(larger) && size <= (wider ? part.wish.x : part.wish.y) + beyond_wish &&
         2 * size <= 3 * other + 2;
}

}  // namespace

Branches::Branches(const Brief& brief, const Graph& graph)
    : children(graph.size()),
      weight(graph.size(), 1),
      depth(graph.size()),
      entrance(brief.entrance),
      large(graph.size() > most_small_parts) {
  std::vector<int> degree(graph.size());
  std::vector<int> plucked;
  const auto is_leaf = [&](int node) { return degree[node] == 1 && !brief.parts[node].pinned_at; };
  for (int node = 0; node < std::ssize(graph); ++node) {
    degree[node] = static_cast<int>(graph[node].size());
    if (is_leaf(node)) plucked.push_back(node);
  }
  for (std::size_t i = 0; i < plucked.size(); ++i) {
    const int leaf = plucked[i];
    if (std::exchange(degree[leaf], 0) == 0) continue;
    const int parent = *std::ranges::find_if(graph[leaf], [&](int next) { return degree[next] > 0; });
    children[parent].push_back(leaf);
    weight[parent] += weight[leaf];
    --degree[parent];
    if (is_leaf(parent)) plucked.push_back(parent);
  }
  std::vector<int> parent_of(graph.size(), -1);
  for (int node = 0; node < std::ssize(graph); ++node) {
    std::ranges::stable_sort(children[node], {}, [&](int child) { return weight[child]; });
    for (const int child : children[node]) parent_of[child] = node;
  }
  for (const int node : std::views::reverse(plucked))
    depth[node] = parent_of[node] < 0 ? 0 : depth[parent_of[node]] + 1;
}

bool grow_branches(Boxes& boxes, const Branches& branches, Random& random,
                   const std::function<bool(int)>& mend) {
  return BranchGrower(boxes, branches, random, mend).run();
}

void compact(Boxes& boxes, Random& random) {
  const auto count = static_cast<int>(boxes.placed().size());
  const int press = std::min(1 + count / 24, 6);  // in tiles
  std::array<bool, 4> stuck{};
  for (int steps = 0; steps < 40 && std::ranges::count(stuck, true) < 4; ++steps) {
    const Rect extent = extent_of(boxes);
    std::int64_t floor = 0;
    for (const int box : boxes.placed())
      floor += boxes[box].part != nullptr ? boxes[box].floor.w * boxes[box].floor.h : 0;
    if (100 * floor >= wanted_share * (extent.w + 2) * (extent.h + 2)) return;
    int side = random.below(extent.w * extent.w + extent.h * extent.h) < extent.w * extent.w ? 1 : 0;
    side += 2 * random.below(2);
    while (stuck[side]) side = (side + 1) % 4;
    const Rect into = intersection(extent, shifted(extent, directions[opposite(side)] * press));
    stuck[side] = !boxes.squeeze(into, 300 + 4 * count) || extent_of(boxes) == extent;
  }
}

void fill_out(Boxes& boxes, Random& random) {
  std::vector<int> order = boxes.placed();
  std::erase_if(order, [&](int box) { return boxes[box].fixed; });
  random.shuffle(order);
  const auto take = [&](int box, Rect floor) {
    const bool fits = boxes.may_be(box, floor) && boxes.faults(box, {floor, boxes[box].form}) == 0;
    if (fits) boxes.place(box, {floor, boxes[box].form});
    return fits;
  };
  for (const int box : order) {
    for (int side = 0; side < 4 && boxes[box].part == nullptr; ++side) {
      while (take(box, intersection(boxes[box].floor, shifted(boxes[box].floor, directions[side])))) {
      }
    }
  }
  const Rect extent = extent_of(boxes);
  for (const int beyond_wish : {0, 1}) {
    for (const int box : order) {
      for (int side = 0, failed = 0; failed < 4 && boxes[box].part != nullptr; side = (side + 1) % 4) {
        const Rect now = boxes[box].floor;
        const Rect larger = enclosing(now, ahead(now, side));
        failed =
            wants(*boxes[box].part, now, larger, extent, beyond_wish) && take(box, larger) ? 0 : failed + 1;
      }
    }
  }
}

}  // namespace warren::packing
