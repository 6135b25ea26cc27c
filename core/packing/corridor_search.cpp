// A* on the lines that run along the obstacles, so that the work does not grow with the size of the rooms.
#include "core/packing/corridor_search.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>

#include "core/geometry/shape.hpp"

namespace warren::packing {
namespace {

class LineGrid {
 public:
  LineGrid(const CorridorSearch& search, const Shape& obstacles) {
    const Rect within = search.within;
    Shape barred;
    for (const Rect r : obstacles) {
      const Rect places{r.x - search.width, r.y - search.width, r.w + search.width + 1,
                        r.h + search.width + 1};
      if (!overlap(places, within)) continue;
      barred.push_back(places);
      // One line runs through it, so that no step leaps over it.
      for (const Point line :
           {corner(places) - Point{1, 1}, corner(places), far_corner(places) + Point{1, 1}})
        add(clamped(line, within));
    }
    for (const Point end : search.from) add(end);
    for (const Point end : search.to) add(end);
    for (std::vector<int>* lines : {&xs_, &ys_}) {
      std::ranges::sort(*lines);
      lines->erase(std::ranges::unique(*lines).begin(), lines->end());
    }
    blocked_.resize(xs_.size() * ys_.size());
    for (const Rect r : barred) {
      const int left = line_at(xs_, r.x);
      const int right = line_at(xs_, r.right());
      for (int row = line_at(ys_, r.y), last = line_at(ys_, r.bottom()); row < last; ++row)
        std::fill_n(blocked_.begin() + std::ptrdiff_t{row} * columns() + left, right - left, 1);
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(blocked_.size()); }
  [[nodiscard]] int node_at(Point place) const {
    return line_at(ys_, place.y) * columns() + line_at(xs_, place.x);
  }
  [[nodiscard]] Point place_of(int node) const { return {xs_[node % columns()], ys_[node / columns()]}; }
  [[nodiscard]] bool blocked(int node) const { return blocked_[node] != 0; }
  /// -1 beyond the last line.
  [[nodiscard]] int beside(int node, int side) const {
    const Point next = Point{node % columns(), node / columns()} + directions[side];
    return Rect{0, 0, columns(), static_cast<int>(ys_.size())}.contains(next) ? next.y * columns() + next.x
                                                                              : -1;
  }

 private:
  static int line_at(const std::vector<int>& lines, int value) {
    return static_cast<int>(std::ranges::lower_bound(lines, value) - lines.begin());
  }
  [[nodiscard]] int columns() const { return static_cast<int>(xs_.size()); }
  void add(Point place) {
    xs_.push_back(place.x);
    ys_.push_back(place.y);
  }

  std::vector<int> xs_;
  std::vector<int> ys_;
  std::vector<char> blocked_;
};

std::vector<Point> corners_up_to(int node, const LineGrid& grid, const std::vector<signed char>& headings) {
  std::vector<Point> corners{grid.place_of(node)};
  while (headings[node] >= 0) {
    const int before = grid.beside(node, opposite(headings[node]));
    if (headings[before] != headings[node]) corners.push_back(grid.place_of(before));
    node = before;
  }
  std::ranges::reverse(corners);
  return corners;
}

}  // namespace

std::vector<Point> find_corridor(const CorridorSearch& search, const Shape& obstacles, std::int64_t& effort) {
  constexpr int turn_cost = 3;
  const LineGrid grid(search, obstacles);
  effort += 10 + grid.size() / 200;
  Rect goal;
  std::vector<int> goals;
  for (const Point end : search.to) {
    goal = enclosing(goal, tile_rect(end));
    goals.push_back(grid.node_at(end));
  }
  std::vector<int> costs(grid.size(), std::numeric_limits<int>::max());
  std::vector<signed char> headings(grid.size(), -1);
  using Entry = std::pair<int, int>;  // the least cost of a whole way through a node, and the node
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto still_to_go = [&](int node) {
    return manhattan(grid.place_of(node), clamped(grid.place_of(node), goal));
  };
  const auto reach = [&](int node, int cost, int heading) {
    if (grid.blocked(node) || cost >= costs[node]) return;
    costs[node] = cost;
    headings[node] = static_cast<signed char>(heading);
    open.emplace(cost + still_to_go(node), node);
  };
  for (const Point end : search.from) reach(grid.node_at(end), 0, -1);
  for (; !open.empty(); ++effort) {
    const auto [least, node] = open.top();
    open.pop();
    if (least > costs[node] + still_to_go(node)) continue;
    if (std::ranges::find(goals, node) != goals.end()) return corners_up_to(node, grid, headings);
    for (int side = 0; side < 4; ++side) {
      const int next = grid.beside(node, side);
      const int turn = headings[node] >= 0 && headings[node] != side ? turn_cost : 0;
      if (next >= 0)
        reach(next, costs[node] + turn + manhattan(grid.place_of(node), grid.place_of(next)), side);
    }
  }
  return {};
}

}  // namespace warren::packing
