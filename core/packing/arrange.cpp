#include "core/packing/arrange.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/boxes.hpp"
#include "core/packing/sketch.hpp"

namespace warren::packing {
namespace {

/// Effort is counted in boxes looked at.
constexpr std::int64_t effort_budget = 50'000'000;
/// Up to this effort, the search goes on if its best layout has more than a tile of corridor for each link.
constexpr std::int64_t second_thoughts = 7'000'000;

/// A corridor that is asked for is a part of its own, with doors at its ends.
Brief with_corridor_parts(Brief brief) {
  for (std::size_t link = 0, count = brief.links.size(); link < count; ++link) {
    const Range lengths = brief.links[link].corridor;
    if (lengths.max == 0) continue;
    Part corridor{
        .wish = {lengths.min, lengths.min},
        .rank = (brief.parts[brief.links[link].a].rank + brief.parts[brief.links[link].b].rank) / 2};
    for (int length = lengths.min; length <= lengths.max; length += 1 + (lengths.max - lengths.min) / 8) {
      corridor.forms.push_back({{length, brief.width}, {{1, 0}, {3, 0}}});
      corridor.forms.push_back({{brief.width, length}, {{0, 0}, {2, 0}}});
    }
    const auto own = static_cast<int>(brief.parts.size());
    brief.parts.push_back(std::move(corridor));
    brief.links.push_back({own, std::exchange(brief.links[link].b, own)});
  }
  return brief;
}

Graph graph_for(const Brief& brief) {
  const auto edges = transformed(brief.links, [](const Link& link) { return Edge(link.a, link.b); });
  return graph_of(static_cast<int>(brief.parts.size()), edges);
}

/// A small loop gets a block of earth in its middle, so that it can be seen to be one. Larger ones have that
/// anyway.
Brief with_courts(Brief brief) {
  constexpr Range small_loops{5, 9};
  Graph trunk = graph_for(brief);
  const Branches branches(brief, trunk);
  for (int part = 0; part < std::ssize(trunk); ++part)
    std::erase_if(trunk[part], [&](int next) { return branches.depth[part] + branches.depth[next] > 0; });
  std::vector<std::vector<int>> walks = faces_of(embed(trunk).value_or(Graph())).walks;
  if (!walks.empty()) walks.erase(std::ranges::max_element(walks, {}, &std::vector<int>::size));
  for (const std::vector<int>& walk : walks) {
    const auto length = static_cast<int>(walk.size());
    if (length < small_loops.min || length > small_loops.max ||
        std::ssize(std::set(walk.begin(), walk.end())) < length)
      continue;
    for (int third = 0; third < 3; ++third)
      brief.links.push_back({walk[third * length / 3], static_cast<int>(brief.parts.size()), {}, true});
    brief.parts.push_back({{3, 10}, {3, 10}, {length - 1, length - 1}});
  }
  return brief;
}

/// The boxes from one part to the next become one corridor, the doorways among them included.
Way way_from(const Boxes& boxes, int from, int tie, int parts) {
  Way way;
  for (int box = from;;) {
    const int next = boxes.ties()[tie].other_end(box);
    const Rect door = boxes.door_between(box, next);
    if (box == from) {
      way.first_door = door;
    } else {
      const Rect piece = boxes[box].floor;
      const Rect used = enclosing(way.last_door, door);
      way.floor.push_back(spanning(clamped(corner(used), piece), clamped(far_corner(used), piece)));
      if (way.last_door != way.first_door) way.floor.push_back(way.last_door);
    }
    way.last_door = door;
    if (next < parts) break;
    box = next;
    tie = boxes[box].ties[0] + boxes[box].ties[1] - tie;
  }
  if (way.floor.size() > 1) way.floor = normalized(way.floor);
  return way;
}

bool is_strip(const Shape& floors) {
  const Rect all = bounds(floors);
  return floors.size() > 8 && std::max(all.w, all.h) > 2 * std::min(all.w, all.h);
}

/// Whether a graph has so long a way that, laid out straight, it would be a strip.
bool is_stringy(const Brief& brief) {
  constexpr int longest_straight = 20;        // in links
  constexpr std::ptrdiff_t most_parts = 500;  // that can be sketched whole in good time
  const std::ptrdiff_t parts = std::ssize(brief.parts);
  if (parts <= longest_straight || parts > most_parts) return false;
  const Graph graph = graph_for(brief);
  const std::vector<int> away = edges_away(graph, 0);
  const int longest =
      std::ranges::max(edges_away(graph, static_cast<int>(std::ranges::max_element(away) - away.begin())));
  return longest > longest_straight && std::ptrdiff_t{longest} * longest > 6 * parts;
}

/// The parts down to some depth in the branches, as a graph of their own.
struct Outline {
  std::vector<int> parts;
  std::vector<int> worth;  ///< of having each on the outside
  std::optional<Sketcher> sketcher;
  int crossed = 0;  ///< free-hand sketches in a row
};

class Arranger {
 public:
  Arranger(const Brief& asked, bool folds, Random& random, const Watcher& watcher)
      : asked_(asked),
        folds_(folds),
        brief_(with_corridor_parts(asked)),
        graph_(graph_for(brief_)),
        branches_(brief_, graph_),
        random_(random),
        watcher_(watcher),
        pins_(static_cast<int>(std::ranges::count_if(
            brief_.parts, [](const Part& part) { return part.pinned_at.has_value(); }))) {}

  std::optional<Arrangement> run(int rounds) {
    std::optional<Arrangement> best;
    int least = std::numeric_limits<int>::max();
    const auto links = static_cast<int>(brief_.links.size());
    for (int round = 0; round < rounds && effort_ < budget_; ++round) {
      // In hundredths of a tile for each link.
      const int share = 20 + 12 * round + 2 * round * round;
      Boxes boxes(brief_, random_);
      boxes.untangled = round > 0;
      const bool done = attempt(boxes, round, (links * share / 100 + brief_.spare_corridor) * brief_.width);
      if (done) boxes.tighten();
      effort_ += boxes.effort();
      if (done && boxes.corridor_length() < least) {
        least = boxes.corridor_length();
        best = result(boxes);
        if (asked_.hasty || least <= links + brief_.spare_corridor * brief_.width) break;
        budget_ = second_thoughts;
      }
      show(Watcher::Event::given_up, boxes);
    }
    return best;
  }

 private:
  void show(Watcher::Event event, const Boxes& boxes, int part = -1) const {
    if (!watcher_.see || part >= std::ssize(asked_.parts)) return;
    Shape floors(asked_.parts.size());
    for (int box = 0; box < std::ssize(floors); ++box)
      floors[box] = boxes[box].placed ? boxes[box].floor : Rect{};
    watcher_.see(event, floors, part);
  }

  Outline& outline(bool whole) {
    Outline& made = outlines_[whole ? 1 : 0];
    if (made.sketcher) return made;
    std::vector<int> place(graph_.size(), -1);
    std::vector<int> sizes;
    const bool has_loops = brief_.links.size() >= brief_.parts.size() || pins_ > 1;
    for (int part = 0; part < std::ssize(graph_); ++part) {
      if (!whole && branches_.depth[part] > (has_loops ? 1 : 0)) continue;
      place[part] = static_cast<int>(made.parts.size());
      made.parts.push_back(part);
      made.worth.push_back(branches_.depth[part] == 0   ? 1
                           : branches_.depth[part] == 1 ? branches_.weight[part]
                                                        : 0);
      sizes.push_back((brief_.parts[part].wish.x + brief_.parts[part].wish.y) / 2 + 1);
    }
    Graph graph(sizes.size());
    for (const int part : made.parts) {
      for (const int next : graph_[part]) {
        if (place[next] >= 0) graph[place[part]].push_back(place[next]);
      }
    }
    made.sketcher.emplace(std::move(graph), std::move(sizes));
    return made;
  }

  std::vector<Point> sketch(Outline& drawn, const Boxes& boxes) {
    const Sketcher& sketcher = *drawn.sketcher;
    std::vector<std::optional<Point>> places(drawn.parts.size());
    for (std::size_t node = 0; pins_ > 1 && node < places.size(); ++node) {
      if (boxes[drawn.parts[node]].fixed)
        places[node] = middle(boxes[drawn.parts[node]].floor) * Sketcher::fine;
    }
    const auto work = static_cast<std::int64_t>(places.size() * places.size());
    std::vector<Point> best;
    int least = std::numeric_limits<int>::max();
    const auto weigh = [&](std::vector<Point> next) {
      const int crossings = sketcher.crossings(next);
      if (const int fault = 30 * crossings + sketcher.overstretch(next); fault < least) {
        least = fault;
        best = std::move(next);
      }
      return crossings == 0;
    };
    bool clean = false;
    for (int tries = 0; !clean && (pins_ > 1 ? tries < 6 : drawn.crossed < 4);
         ++tries, effort_ += 30 * work) {
      clean = weigh(sketcher.free_hand(places, random_));
      drawn.crossed = clean ? drawn.crossed : drawn.crossed + 1;
    }
    if (pins_ <= 1) {
      if (!clean) weigh(sketcher.planar(drawn.worth, random_));
      effort_ += clean ? 0 : 100 * work;
      sketcher.square_up(best, random_);
    }
    if (folds_) sketcher.fold(best, places);
    return best;
  }

  /// Where a sketch's (0,0) goes: by a lone pin, or else as near the centre as the obstacles allow.
  Point anchor(const Outline& drawn, const std::vector<Point>& points, const Boxes& boxes) {
    Rect extent;
    for (std::size_t node = 0; node < points.size(); ++node) {
      if (boxes[drawn.parts[node]].fixed)
        return pins_ > 1 ? Point{} : middle(boxes[drawn.parts[node]].floor) - points[node];
      extent = enclosing(extent, inflated(tile_rect(points[node]), 8));
    }
    Point at = brief_.centre;
    for (int reach = 4; overlap(brief_.obstacles, shifted(extent, at)) && reach < 1024;
         reach += 1 + reach / 8) {
      const int across = random_.within({-reach, reach});
      at = brief_.centre + Point{across, random_.within({-reach, reach})};
    }
    return overlap(brief_.obstacles, shifted(extent, at)) ? brief_.centre : at;
  }

  bool mend(Boxes& boxes, int looks, int allowance) const {
    while (!boxes.settle(looks)) {
      if (watcher_.check) watcher_.check();
      if (boxes.corridor_allowed() >= allowance || effort_ + boxes.effort() > budget_ || !boxes.loosen())
        return false;
      show(Watcher::Event::loosened, boxes);
      looks = 200 + 20 * boxes.unsettled();
    }
    return true;
  }

  /// Every other try sketches the branches too, which keeps space for those that lie inside a loop.
  bool attempt(Boxes& boxes, int round, int allowance) {
    Outline& drawn = outline(folds_ || round % 2 == 1);
    std::vector<Point> points = sketch(drawn, boxes);
    for (Point& point : points)
      point = {floor_div(point.x, Sketcher::fine), floor_div(point.y, Sketcher::fine)};
    const Point by = anchor(drawn, points, boxes);
    for (std::size_t node = 0; node < points.size(); ++node) {
      if (boxes[drawn.parts[node]].fixed) continue;
      Boxes::Pose pose = boxes.some_pose(drawn.parts[node]);
      pose.floor = shifted(pose.floor, points[node] + by - middle(pose.floor));
      boxes.place(drawn.parts[node], pose);
    }
    show(Watcher::Event::sketched, boxes);
    if (pins_ > 1 || round > 0) boxes.bridge_gaps(10);
    if (pins_ > 1) allowance += boxes.corridor_allowed();
    if (!mend(boxes, 15 * static_cast<int>(points.size()), allowance)) return false;
    show(Watcher::Event::closed, boxes);
    return grow_branches(boxes, branches_, random_, [&](int part) {
      const bool mended = mend(boxes, 600, allowance);
      if (mended) show(Watcher::Event::placed, boxes, part);
      return mended;
    });
  }

  Arrangement result(Boxes& boxes) {
    boxes.untangled = false;
    compact(boxes, random_);
    fill_out(boxes, random_);
    boxes.line_up();
    const auto parts = static_cast<int>(asked_.parts.size());
    Arrangement made;
    for (int part = 0; part < parts; ++part) {
      made.floors.push_back(boxes[part].floor);
      made.forms.push_back(boxes[part].form);
    }
    for (int link = 0; link < std::ssize(asked_.links); ++link)
      made.ways.push_back(asked_.links[link].laid ? Way{}
                                                  : way_from(boxes, asked_.links[link].a, link, parts));
    return made;
  }

  const Brief& asked_;
  bool folds_;  ///< whether it sketches the whole graph, and folds that
  Brief brief_;
  Graph graph_;
  Branches branches_;
  Random& random_;
  const Watcher& watcher_;
  int pins_;
  std::array<Outline, 2> outlines_;
  std::int64_t effort_ = 0;
  std::int64_t budget_ =
      asked_.hasty ? 200'000 + 600 * std::ssize(brief_.parts) * std::ssize(brief_.parts) : effort_budget;
};

std::optional<Arrangement> arrange_in_tries(const Brief& brief, int tries, bool folds, Random& random,
                                            const Watcher& watcher) {
  constexpr int folded_tries = 4;
  if (const Brief open = brief.hasty ? Brief() : with_courts(brief); open.parts.size() > brief.parts.size()) {
    if (auto found = Arranger(open, folds, random, watcher).run(1)) return found;
  }
  if (folds) {
    if (auto found = Arranger(brief, true, random, watcher).run(std::min(tries, folded_tries))) return found;
  }
  return Arranger(brief, false, random, watcher).run(tries);
}

}  // namespace

int blemishes(const Shape& floors, int entrance) {
  const Rect all = bounds(floors);
  const Rect first = floors[entrance];
  const Rect largest = largest_rect(floors);
  bool shut_in = true;
  for (int side = 0; side < 4; ++side)
    shut_in = shut_in && overlap(floors, ahead(first, side, all.w + all.h));
  return (shut_in ? 2 : 0) +
         (floors.size() > 8 && largest != first && gap_between(first, largest) <= 1 ? 1 : 0) +
         (is_strip(floors) ? 2 : 0);
}

std::optional<Arrangement> arrange(const Brief& brief, Random& random, const Watcher& watcher) {
  constexpr int second_looks = 2;
  constexpr std::size_t most_parts_for_those = 60;
  const bool stringy = !brief.hasty && is_stringy(brief);
  std::optional<Arrangement> best = arrange_in_tries(brief, brief.tries, stringy, random, watcher);
  if (!best || brief.hasty || !brief.entrance || brief.parts.size() > most_parts_for_those) return best;
  int least = blemishes(best->floors, *brief.entrance);
  for (int look = 0; look < second_looks && least > 0; ++look) {
    if (watcher.see) watcher.see(Watcher::Event::blemished, best->floors, -1);
    std::optional<Arrangement> other =
        arrange_in_tries(brief, 1, stringy || is_strip(best->floors), random, watcher);
    if (!other || blemishes(other->floors, *brief.entrance) >= least) continue;
    least = blemishes(other->floors, *brief.entrance);
    best = std::move(other);
  }
  return best;
}

}  // namespace warren::packing
