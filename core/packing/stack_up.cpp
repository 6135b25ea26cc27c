// A visibility representation: each part is a bar, and each link a straight way up from one bar to another.
#include <algorithm>
#include <array>
#include <list>
#include <map>
#include <ranges>
#include <set>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/arrange.hpp"
#include "core/packing/planar.hpp"

namespace warren::packing {
namespace {

/// An embedding with more edges, so that no single node holds the graph together.
Graph braced(int nodes, std::vector<Edge> edges) {
  std::set<Edge> known;
  for (const auto& [a, b] : edges) known.insert(std::minmax(a, b));
  for (const std::vector<int>& walk : faces_of(embed(graph_of(nodes, edges)).value_or(Graph())).walks) {
    std::set<int> seen{walk[0]};
    int last = walk[0];
    for (std::size_t i = 1; i <= walk.size(); ++i) {
      const int next = walk[i % walk.size()];
      if (!seen.insert(next).second && i < walk.size()) continue;
      if (last != next && known.insert(std::minmax(last, next)).second) edges.emplace_back(last, next);
      last = next;
    }
  }
  return embed(graph_of(nodes, edges)).value_or(Graph());
}

/// An order from node 0 to its first neighbour in which every other node has a neighbour before it and one
/// after it. The method is Tarjan's (1986).
std::vector<int> bottom_to_top(const Graph& graph) {
  std::vector<int> rank(graph.size(), -1);
  std::vector<int> parent(graph.size());
  std::vector<int> low(graph.size());
  std::vector<int> met;
  const std::function<void(int)> search = [&](int node) {
    rank[node] = static_cast<int>(met.size());
    met.push_back(low[node] = node);
    for (const int next : graph[node]) {
      const bool fresh = rank[next] < 0;
      if (fresh) parent[next] = node;
      if (fresh) search(next);
      if (const int reach = fresh ? low[next] : next; next != parent[node] && rank[reach] < rank[low[node]])
        low[node] = reach;
    }
  };
  search(0);
  std::list<int> order{met[0], met[1]};
  std::vector<char> goes_after(graph.size());
  for (std::size_t i = 2; i < met.size(); ++i) {
    const int node = met[i];
    const bool after = goes_after[low[node]] != 0;
    order.insert(std::next(std::ranges::find(order, parent[node]), after ? 1 : 0), node);
    goes_after[parent[node]] = after ? 0 : 1;
  }
  return {order.begin(), order.end()};
}

/// Finds each link's column and each part's ends, by a sweep from the first part to the last.
class Columns {
 public:
  Columns(const Brief& brief, const Graph& around, const std::vector<int>& order)
      : brief_(brief), x_(brief.links.size() + 2 * brief.parts.size()) {
    for (int link = 0; link < std::ssize(brief.links); ++link)
      links_[std::minmax(brief.links[link].a, brief.links[link].b)] = link;
    std::vector<char> done(order.size());
    for (const int part : order) {
      std::vector<int> next = around[part];
      const auto is_done = [&](int other) { return done[other] != 0; };
      for (std::size_t turn = 0; turn < next.size() && (is_done(next.front()) || !is_done(next.back()));
           ++turn)
        std::ranges::rotate(next, next.begin() + 1);
      std::erase_if(next, is_done);
      pass(part, next);
      done[part] = 1;
    }
    for (bool moved = true; std::exchange(moved, false);) {
      for (const auto& [before, after, gap] : gaps_) {
        moved = moved || x_[after] < x_[before] + gap;
        x_[after] = std::max(x_[after], x_[before] + gap);
      }
    }
  }

  [[nodiscard]] int of_link(int link) const { return x_[link]; }
  [[nodiscard]] int right_of(int part) const { return x_[left_end(part) + 1]; }

 private:
  [[nodiscard]] int left_end(int part) const { return static_cast<int>(brief_.links.size()) + 2 * part; }

  /// -1 for an edge that only braces.
  [[nodiscard]] int link_of(Edge edge) const {
    const auto found = links_.find(std::minmax(edge.first, edge.second));
    return found == links_.end() ? -1 : found->second;
  }

  void pass(int part, const std::vector<int>& next) {
    const int left = left_end(part);
    const int margin = brief_.parts[part].margin;
    const auto hold = [&](Edge edge) {
      if (const int link = link_of(edge); link >= 0)
        gaps_.insert(gaps_.end(), {{left, link, margin}, {link, left + 1, brief_.width + margin}});
    };
    const auto first = std::ranges::find(rising_, part, &Edge::second) - rising_.begin();
    while (first < std::ssize(rising_) && rising_[first].second == part) {
      hold(rising_[first]);
      rising_.erase(rising_.begin() + first);
    }
    gaps_.push_back({left, left + 1, brief_.parts[part].wish.x});
    for (std::ptrdiff_t i = 0; i < std::ssize(rising_); ++i) {
      if (const int link = link_of(rising_[i]); link >= 0)
        gaps_.push_back(i < first ? std::array{link, left, brief_.width + 1} : std::array{left + 1, link, 1});
    }
    int last = -1;
    for (std::ptrdiff_t i = 0; i < std::ssize(next); ++i) {
      const Edge edge = *rising_.insert(rising_.begin() + first + i, {part, next[i]});
      hold(edge);
      if (link_of(edge) >= 0 && last >= 0) gaps_.push_back({last, link_of(edge), brief_.width + 1});
      if (link_of(edge) >= 0) last = link_of(edge);
    }
  }

  const Brief& brief_;
  std::map<Edge, int> links_;
  std::vector<Edge> rising_;  ///< the edges that the sweep is in the middle of, from left to right
  std::vector<std::array<int, 3>>
      gaps_;  ///< two places in `x_`, and the least distance from one to the other
  std::vector<int> x_;
};

/// Lays out a tree, whose rows would be far too many. Each part is a hall that is entered at one end, and its
/// branches leave its two long sides, each in a box of its own.
class TreeOfHalls {
 public:
  explicit TreeOfHalls(const Brief& brief) : brief_(brief), halls_(brief.parts.size()) {
    std::vector<std::vector<int>> links_at(halls_.size());
    for (int link = 0; link < std::ssize(brief.links); ++link) {
      for (const int end : {brief.links[link].a, brief.links[link].b}) links_at[end].push_back(link);
    }
    for (std::size_t next = 0; next < order_.size(); ++next) {
      const int part = order_[next];
      for (const int link : links_at[part]) {
        if (link == halls_[part].link) continue;
        const int branch = brief.links[link].a + brief.links[link].b - part;
        halls_[branch].link = link;
        halls_[part].branches.push_back(branch);
        order_.push_back(branch);
      }
    }
  }

  Arrangement run() {
    for (const int part : std::views::reverse(order_)) measure(part);
    const int clear = brief_.obstacles.empty() ? 0 : bounds(brief_.obstacles).right() + 1;
    Arrangement made{Shape(halls_.size()), std::vector<int>(halls_.size()),
                     std::vector<Way>(brief_.links.size())};
    halls_[0].origin = {clear, halls_[0].beside[0]};
    for (const int part : order_) {
      const Hall& hall = halls_[part];
      made.floors[part] = spanning(hall.origin, hall.tile(hall.size.x - 1, hall.size.y - 1));
      if (hall.link >= 0) {
        const Rect door = spanning(hall.tile(-1, hall.door), hall.tile(-1, hall.door + brief_.width - 1));
        made.ways[hall.link] = {door, door};
      }
      for (const int number : hall.branches) {
        Hall& branch = halls_[number];
        branch.origin = hall.tile(branch.place, branch.side == 0 ? -2 : hall.size.y + 1);
        branch.along = hall.across * (branch.side == 0 ? -1 : 1);
        branch.across = hall.along;
      }
    }
    return made;
  }

 private:
  struct Hall {
    int link = -1;  ///< by which it is entered
    std::vector<int> branches;
    Point size;                   ///< along and across
    int door = 0;                 ///< tiles across to its entrance
    int length = 0;               ///< of its box
    std::array<int, 2> beside{};  ///< tiles of its box on each side of it
    int side = 0;                 ///< of the hall that it leaves
    int place = 0;                ///< along that hall
    Point origin;
    Point along{1, 0};
    Point across{0, 1};

    [[nodiscard]] int breadth() const { return beside[0] + size.y + beside[1]; }
    [[nodiscard]] Point tile(int x, int y) const { return origin + along * x + across * y; }
  };

  /// Its branches are measured already.
  void measure(int number) {
    const Part& part = brief_.parts[number];
    Hall& hall = halls_[number];
    hall.size = {std::max(part.wish.x, brief_.width), std::max(part.wish.y, brief_.width)};
    hall.door = (hall.size.y - brief_.width) / 2;
    std::ranges::stable_sort(hall.branches, {}, [&](int branch) { return -halls_[branch].breadth(); });
    std::array<int, 2> taken{};
    for (const int each : hall.branches) {
      Hall& branch = halls_[each];
      branch.side = taken[0] < taken[1] ? 0 : 1;
      branch.place = std::max(taken[branch.side] + branch.beside[0], part.margin - branch.door);
      taken[branch.side] = branch.place + branch.size.y + branch.beside[1] + 1;
      hall.beside[branch.side] = std::max(hall.beside[branch.side], branch.length + 1);
      hall.size.x = std::max(hall.size.x, branch.place + branch.door + brief_.width + part.margin);
    }
    hall.length = std::max({hall.size.x, taken[0] - 1, taken[1] - 1});
  }

  const Brief& brief_;
  std::vector<Hall> halls_;
  std::vector<int> order_{0};  ///< each part comes before its branches
};

}  // namespace

Arrangement stack_up(const Brief& brief) {
  if (brief.links.size() < brief.parts.size()) return TreeOfHalls(brief).run();
  const auto edges = transformed(brief.links, [](const Link& link) { return Edge(link.a, link.b); });
  const auto count = static_cast<int>(brief.parts.size());
  const Graph around = braced(count, edges);
  const std::vector<int> order = count > 1 ? bottom_to_top(around) : std::vector{0};
  const Columns columns(brief, around, order);

  Arrangement made{Shape(count), std::vector<int>(count)};
  const int clear = brief.obstacles.empty() ? 0 : bounds(brief.obstacles).right() + 1;
  for (const int part : order) {
    const Part& own = brief.parts[part];
    int left = columns.right_of(part) - own.wish.x;
    for (int link = 0; link < std::ssize(edges); ++link) {
      if (edges[link].first == part || edges[link].second == part)
        left = std::min(left, columns.of_link(link) - own.margin);
    }
    Rect floor{clear + left, 0, columns.right_of(part) - left, std::max(own.h.min, brief.width)};
    for (const Rect other : made.floors) {
      if (!other.empty() && other.x <= floor.right() && floor.x <= other.right())
        floor.y = std::max(floor.y, other.bottom() + 3);
    }
    made.floors[part] = floor;
  }
  for (int link = 0; link < std::ssize(edges); ++link) {
    const Rect a = made.floors[edges[link].first];
    const Rect b = made.floors[edges[link].second];
    const int top = std::min(a.bottom(), b.bottom());
    const Rect way{clear + columns.of_link(link), top, brief.width, std::max(a.y, b.y) - top};
    const int side = a.y < b.y ? 2 : 0;
    made.ways.push_back({edge(way, opposite(side)), edge(way, side), {between_doors(way, side)}});
  }
  return made;
}

}  // namespace warren::packing
