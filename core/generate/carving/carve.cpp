#include "core/generate/carving/carve.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/geometry/shape.hpp"
#include "warren/geometry.hpp"

namespace warren {
namespace {

constexpr int reach = 3;       // how far a cave may spread beyond the built floor
constexpr int arena_side = 5;  // of the square in a chamber that stays open, to fight in

/// A small piece of ground in which one cave is dug. Whatever reaches outside it is cut off.
class Rock {
 public:
  explicit Rock(Rect box);

  [[nodiscard]] Rect box() const { return box_; }
  /// All of it is allowed at first.
  void forbid(Rect tiles) { fill(allowed_, tiles, 0); }
  void allow(Rect tiles) { fill(allowed_, tiles, 1); }
  [[nodiscard]] bool allows(Rect tiles) const;

  void dig(Rect tiles) { fill(open_, tiles, 1); }
  void dig_ellipse(Rect box);
  /// Dug for good. These tiles must all be allowed, and in one piece.
  void keep_open(Rect tiles);
  /// Chips at the walls, by so many in a hundred, and smooths them as a cellular automaton does.
  void weather(int roughness, Random& random);
  void smooth();
  /// Digs or fills along the walls until so many tiles are open, or no more can change.
  void resize(int tiles, Random& random);

  /// What is joined to the tiles that are kept open, without specks of rock or slivers narrower than `width`.
  Shape floor(int width) &&;

 private:
  using Cell = char8_t;  ///< a byte that aliases nothing, which keeps the loops tight
  using Cells = std::vector<Cell>;

  [[nodiscard]] int place(Point p) const { return (p.y - box_.y + 1) * stride_ + p.x - box_.x + 1; }
  void fill(Cells& cells, Rect tiles, Cell value) const;
  void drop_slivers(int width);
  void fill_specks();
  void part_corners();
  void drop_islands();
  void drop_nubs();

  Rect box_;
  int stride_;  ///< each of these has a border of one tile, which is 0
  Cells allowed_;
  Cells kept_;
  Cells open_;
};

Rock::Rock(Rect box)
    : box_(box),
      stride_(box.w + 2),
      allowed_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(box.h + 2)),
      kept_(allowed_),
      open_(allowed_) {
  allow(box);
}

void Rock::fill(Cells& cells, Rect tiles, Cell value) const {
  const Rect part = intersection(tiles, box_);
  for (int y = part.y; part.w > 0 && y < part.bottom(); ++y)
    std::fill_n(cells.begin() + place({part.x, y}), part.w, value);
}

bool Rock::allows(Rect tiles) const {
  return box_.contains(tiles) && all_tiles(tiles, [&](Point p) { return allowed_[place(p)] != 0; });
}

void Rock::dig_ellipse(Rect box) {
  const std::int64_t w = box.w;
  const std::int64_t h = box.h;
  for_each_tile(intersection(box, box_), [&](Point p) {
    const std::int64_t x = (2 * (p.x - box.x) + 1 - w) * h;
    const std::int64_t y = (2 * (p.y - box.y) + 1 - h) * w;
    if (x * x + y * y <= w * w * h * h) open_[place(p)] = 1;
  });
}

void Rock::keep_open(Rect tiles) {
  fill(kept_, tiles, 1);
  dig(tiles);
}

void Rock::smooth() {
  const Cells old = open_;
  const auto column = [&](int at) { return old[at - stride_] + old[at] + old[at + stride_]; };
  int left = column(stride_);
  int here = column(stride_ + 1);
  for (int at = stride_ + 1; at < std::ssize(old) - stride_ - 1; ++at) {
    const int right = column(at + 1);
    open_[at] = left + here + right >= 5 ? allowed_[at] : kept_[at];
    left = std::exchange(here, right);
  }
}

void Rock::weather(int roughness, Random& random) {
  for (std::size_t at = 0; at < open_.size(); ++at) open_[at] &= allowed_[at];
  smooth();
  Shape chips;
  for_each_tile(roughness > 0 ? box_ : Rect{}, [&](Point p) {
    const int at = place(p);
    if ((open_[at] != open_[at + 1] || open_[at] != open_[at + stride_]) && random.below(400) < roughness)
      chips.push_back({p.x, p.y, 2, 2});
  });
  for (const Rect chip : chips) fill(open_, chip, static_cast<Cell>(random.below(5) < 3));
  for (std::size_t at = 0; at < open_.size(); ++at) open_[at] = (open_[at] & allowed_[at]) | kept_[at];
  if (roughness > 0 && roughness < 70) smooth();
}

void Rock::resize(int tiles, Random& random) {
  for (auto open = std::ranges::count(open_, 1); open != tiles;) {
    const bool digs = open < tiles;
    // Hollows in the wall are dug first, and the floor's corners filled first.
    std::vector<std::pair<int, int>> wall;
    for_each_tile(box_, [&](Point p) {
      const int at = place(p);
      if (digs ? open_[at] != 0 || allowed_[at] == 0 : open_[at] == 0 || kept_[at] != 0) return;
      int unlike = 0;
      for_each_tile(inflated(tile_rect(p), 1),
                    [&](Point near) { unlike += open_[place(near)] != open_[at] ? 1 : 0; });
      if (unlike >= 3) wall.emplace_back(-4 * unlike - random.below(8), at);
    });
    if (wall.empty()) return;
    std::ranges::sort(wall);
    wall.resize(std::min<std::size_t>(std::abs(tiles - open), 1 + wall.size() / 3));
    for (const auto& [rank, at] : wall) open_[at] ^= 1U;
    open += digs ? std::ssize(wall) : -std::ssize(wall);
  }
}

void Rock::drop_slivers(int width) {
  Cells wide = kept_;
  for_each_tile({box_.x, box_.y, box_.w - width + 1, box_.h - width + 1}, [&](Point p) {
    const Rect body{p.x, p.y, width, width};
    if (all_tiles(body, [&](Point tile) { return open_[place(tile)] != 0; })) fill(wide, body, 1);
  });
  open_ = std::move(wide);
}

/// Rock of one tile's thickness that has floor on opposite sides, which is every speck and spike.
void Rock::fill_specks() {
  for (int round = 0; round < 2; ++round) {
    for (int at = stride_ + 1; at < std::ssize(open_) - stride_ - 1; ++at) {
      if (((open_[at - 1] & open_[at + 1]) | (open_[at - stride_] & open_[at + stride_])) != 0)
        open_[at] |= allowed_[at];
    }
  }
}

/// Two tiles that touch only at a corner would look like a way through.
void Rock::part_corners() {
  for (bool changed = true; std::exchange(changed, false);) {
    for (int at = 0; at < std::ssize(open_) - stride_ - 1; ++at) {
      const int below = at + stride_;
      if (open_[at] != open_[below + 1] || open_[at + 1] != open_[below] || open_[at] == open_[at + 1])
        continue;
      for (const int tile : {at, at + 1, below, below + 1}) {
        if (open_[tile] != 0 ? kept_[tile] != 0 : allowed_[tile] == 0) continue;
        // Each tile changes once at most, so this ends.
        open_[tile] ^= 1U;
        kept_[tile] = allowed_[tile] = open_[tile];
        changed = true;
        break;
      }
    }
  }
}

void Rock::drop_islands() {
  Cells joined(open_.size());
  std::vector<int> next{static_cast<int>(std::ranges::find(kept_, 1) - kept_.begin())};
  // The flood takes a whole span of a row at a time.
  while (!next.empty()) {
    int at = next.back();
    next.pop_back();
    if (joined[at] != 0) continue;
    while (open_[at - 1] != 0) --at;
    for (const int first = at; open_[at] != 0; ++at) {
      joined[at] = 1;
      for (const int beside : {at - stride_, at + stride_}) {
        if (open_[beside] != 0 && (at == first || open_[beside - 1] == 0)) next.push_back(beside);
      }
    }
  }

  open_ = std::move(joined);
}

void Rock::drop_nubs() {
  for (int at = stride_; at < std::ssize(open_) - stride_; ++at) {
    if (open_[at - 1] + open_[at + 1] + open_[at - stride_] + open_[at + stride_] < 2) open_[at] = kept_[at];
  }
}

Shape Rock::floor(int width) && {
  const Cells ways = kept_;
  drop_slivers(width);
  drop_islands();
  fill_specks();
  part_corners();
  kept_ = ways;
  drop_nubs();
  drop_islands();
  // Cut as `normalized` would: a span that repeats the one above makes that rect taller.
  Shape rects;
  std::vector<std::size_t> above(box_.w);  // by column, the last rect that begins there
  for (int y = box_.y; y < box_.bottom(); ++y) {
    for (int x = box_.x; x < box_.right(); ++x) {
      const int first = x;
      while (open_[place({x, y})] != 0) ++x;
      if (x == first) continue;
      std::size_t& last = above[first - box_.x];
      if (last < rects.size() && rects[last].x == first && rects[last].right() == x &&
          rects[last].bottom() == y) {
        ++rects[last].h;
      } else {
        last = rects.size();
        rects.push_back({first, y, x - first, 1});
      }
    }
  }
  return rects;
}

class Carver {
 public:
  Carver(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace face,
         Random& random)
      : room_(room),
        thresholds_(thresholds),
        face_(face),
        random_(random),
        box_(bounds(room.rects)),
        passage_(draft.passage()),
        rock_(inflated(box_, reach)) {
    const OwnerGrid& tiles = draft.tiles();
    const auto& ground = draft.context().bounds;
    const bool permitted = draft.permits(rock_.box());
    const bool anywhere = permitted && (!ground || ground->contains(inflated(rock_.box(), 1)));
    const Rect near = inflated(rock_.box(), 1);
    const auto foreign = [&](Point p) { return !tiles.vacant(p) && tiles.room(p) != room.id; };
    for (int y = near.y; y < near.bottom(); ++y) {
      for (int x = near.x; x < near.right(); ++x) {
        const int first = x;
        while (x < near.right() && foreign({x, y})) ++x;
        if (x > first) rock_.forbid(inflated({first, y, x - first, 1}, 1));
      }
    }
    for_each_tile(anywhere ? Rect{} : rock_.box(), [&](Point p) {
      if ((ground && !inflated(*ground, -1).contains(p)) || (!permitted && !draft.permits(tile_rect(p))))
        rock_.forbid(tile_rect(p));
    });

    for (const Rect r : room.rects) rock_.allow(r);
  }

  Shape run() && {
    const bool box = room_.rects.size() == 1 || area(room_.rects) == area({box_});
    if (room_.kind == RoomKind::room && box && std::min(box_.w, box_.h) >= passage_) {
      chamber();
    } else if (box && thresholds_.size() > 1 && std::min(box_.w, box_.h) > area({thresholds_[0].tiles})) {
      ways_to(middle(box_));
    } else if (!box || !winding_tunnel()) {
      for (const Rect r : room_.rects) {
        rock_.keep_open(r);
        for_each_tile(r, [&](Point p) { fray(tile_rect(p)); });
      }
    }
    for (const Threshold& threshold : thresholds_) rock_.keep_open(threshold.tiles);
    rock_.weather(room_.kind == RoomKind::room ? face_.roughness : 0, random_);
    return std::move(rock_).floor(std::max(2, passage_));
  }

  Shape rework(RockFace had) && {
    for (const Rect r : room_.rects) rock_.dig(r);
    keep_ways_open();
    // A chamber's floor is its hollow, and about as much again for its ways and lobes as the least hollow.
    const auto extent = [](RockFace face) {
      return hollow_percent(face) * hollow_percent(face) + hollow_percent({0}) * hollow_percent({0});
    };
    const auto tiles = static_cast<int>(area(room_.rects) * extent(face_) / extent(had));
    for (int smoother = had.roughness; smoother > face_.roughness; smoother -= 25) rock_.smooth();
    rock_.resize(tiles, random_);
    if (face_.roughness > had.roughness) rock_.weather(face_.roughness, random_);
    return std::move(rock_).floor(std::max(2, passage_));
  }

 private:
  /// How much of its box's breadth a chamber's hollow takes.
  static int hollow_percent(RockFace face) { return 50 + face.openness * 45 / 100; }

  /// Keeps a shortest way over the present floor from each threshold to the middle.
  void keep_ways_open() {
    const Point heart = nearest_tile(room_.rects, middle(box_));
    const Grid steps = steps_to(room_.rects, heart);
    const auto keep = [&](Point at) {
      for_each_tile(inflated(tile_rect(at), passage_), [&](Point p) {
        if (steps[p] > 0 && (passage_ > 1 || manhattan(p, at) <= 1)) rock_.keep_open(tile_rect(p));
      });
    };
    keep(heart);
    for (const Threshold& threshold : thresholds_) {
      rock_.keep_open(threshold.tiles);
      for (Point at = middle(threshold.tiles); steps[at] > 1;) {
        keep(at);
        at = at + *first_where(directions, [&](Point step) { return steps[at + step] == steps[at] - 1; });
      }
    }
  }

  /// Widens a way by a tile here and there.
  void fray(Rect way) {
    if (random_.below(100) < 30 + face_.openness / 2) {
      const Point by{random_.below(2), random_.below(2)};
      rock_.dig({way.x - by.x, way.y - by.y, way.w + 1, way.h + 1});
    }
  }

  /// A hollow with lobes, somewhere in the box, and a way to it from each door.
  void chamber() {
    const int percent = hollow_percent(face_);
    const auto hollow_side = [&](int side) {
      return std::max(std::clamp(side, 3, arena_side + 2), side * percent / 100);
    };
    const Point size{hollow_side(box_.w), hollow_side(box_.h)};
    const int x = box_.x + random_.below(std::max(1, box_.w - size.x + 1));
    const Rect hollow{x, box_.y + random_.below(std::max(1, box_.h - size.y + 1)), size.x, size.y};
    rock_.dig_ellipse(hollow);
    for (int lobes = 3 + (size.x + size.y) / 6; lobes > 0; --lobes) {
      const int w = std::max(3, size.x * random_.within({35, 65}) / 100);
      const int h = std::max(3, size.y * random_.within({35, 65}) / 100);
      const int side = random_.below(4);
      const Rect rim = edge(inflated(hollow, -random_.below(2)), side);
      const int along = random_.within({15, 85});
      rock_.dig_ellipse({rim.x + rim.w * along / 100 - w / 2, rim.y + rim.h * along / 100 - h / 2, w, h});
    }
    const int arena = std::min({arena_side, size.x - 2, size.y - 2});
    rock_.keep_open(
        intersection(box_, {hollow.x + (size.x - arena) / 2, hollow.y + (size.y - arena) / 2, arena, arena}));
    ways_to(middle(hollow));
  }

  /// Digs a wandering way from each door to one place in the box.
  void ways_to(Point goal) {
    const int width = std::min({std::max(2, passage_), box_.w, box_.h});
    const Rect places{box_.x, box_.y, box_.w - width + 1, box_.h - width + 1};
    const Point heart = clamped(goal - Point{width / 2, width / 2}, places);
    rock_.keep_open({heart.x, heart.y, width, width});
    for (const auto& [tiles, side] : thresholds_) {
      rock_.dig(enclosing(tiles, shifted(tiles, directions[opposite(side)])));
      for (Point at = clamped(corner(tiles), places); at != heart;) {
        rock_.keep_open({at.x, at.y, width, width});
        fray({at.x, at.y, width, width});
        const Point left = heart - at;
        const bool across = random_.below(manhattan(left, {})) < std::abs(left.x);
        at = at + (across ? Point{left.x < 0 ? -1 : 1, 0} : Point{0, left.y < 0 ? -1 : 1});
      }
    }
  }

  /// For a straight corridor with a door at each end. It swings aside where there is earth for that.
  bool winding_tunnel() {
    if (thresholds_.size() != 2 || thresholds_[0].side != opposite(thresholds_[1].side)) return false;
    const int side = thresholds_[0].side;
    const int length = side % 2 == 0 ? box_.h : box_.w;
    const Point aside = turned(directions[side]) * (random_.below(2) == 0 ? 1 : -1);
    const int bends = length >= 11 ? 2 : 1;
    const int stretch = (length - 1) / bends;
    const int depth = std::max(2, passage_);
    Shape way;
    for (int step = 0; step < length; ++step) {
      const int part = stretch > 0 ? step % stretch : 0;
      const int swing = step >= stretch * bends
                            ? 0
                            : std::min(reach - 1, (std::min(part, stretch - part) - depth + 2) * 2 / 3);
      const Rect row = shifted(edge(box_, side), directions[opposite(side)] * step +
                                                     aside * (step < stretch ? 1 : -1) * std::max(0, swing));
      // Rows overlap, so that the way is as wide round a bend as elsewhere.
      way.push_back(step + depth <= length
                        ? enclosing(row, shifted(row, directions[opposite(side)] * (depth - 1)))
                        : row);
    }
    if (!std::ranges::all_of(way, [&](Rect r) { return rock_.allows(r); })) return false;
    for (const Rect r : way) {
      rock_.keep_open(r);
      fray(r);
    }
    return true;
  }

  const Room& room_;
  const std::vector<Threshold>& thresholds_;
  RockFace face_;
  Random& random_;
  Rect box_;
  int passage_;
  Rock rock_;
};

}  // namespace

Shape carve_cave(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace face,
                 Random& random) {
  return Carver(draft, room, thresholds, face, random).run();
}

Shape rework_cave(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace had,
                  RockFace face, Random& random) {
  return Carver(draft, room, thresholds, face, random).rework(had);
}

}  // namespace warren
