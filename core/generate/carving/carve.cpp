#include "core/generate/carving/carve.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/generate/carving/bits.hpp"
#include "core/geometry/shape.hpp"
#include "warren/geometry.hpp"

namespace warren {
namespace {

using carving::Bits;
using carving::first_picked;
using carving::Word;
using carving::word_bits;

constexpr int reach = 3;       // how far a cave may spread beyond the built floor
constexpr int arena_side = 5;  // of the square in a chamber that stays open, to fight in

/// A small piece of ground in which one cave is dug. Whatever reaches outside it is cut off.
class Rock {
 public:
  explicit Rock(Rect box);

  [[nodiscard]] Rect box() const { return box_; }
  /// All of it is allowed at first.
  void forbid(Rect tiles) { fill(allowed_, tiles, false); }
  /// Forbids the tiles on and around doors and other rooms' floors.
  void forbid_near_others(const OwnerGrid& tiles, Id room);
  void allow(Rect tiles) { fill(allowed_, tiles, true); }
  [[nodiscard]] bool allows(Rect tiles) const;

  void dig(Rect tiles) { fill(open_, tiles, true); }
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
  [[nodiscard]] int place(Point p) const { return (p.y - box_.y + 1) * stride_ + p.x - box_.x + 1; }
  [[nodiscard]] Point tile_at(int at) const { return {box_.x + at % stride_ - 1, box_.y + at / stride_ - 1}; }
  void fill(Bits& bits, Rect tiles, bool value) const;
  /// Replaces the open tiles with the words that `make` gives. It sees them as they were before.
  template <class Make>
  void reopen(Make make) {
    spare_.assign(make);
    std::swap(open_, spare_);
  }
  /// Calls `change` with each place that `pick` gives, in order. Each pick sees the changes before it.
  template <class Pick, class Change>
  void sweep(Pick pick, Change change) {
    const int end = open_.size();
    for (int at = first_picked(0, end, pick); at < end; at = first_picked(at + 1, end, pick)) change(at);
  }
  void drop_slivers(int width);
  void fill_specks();
  void part_corners();
  void drop_islands();
  void drop_nubs();

  Rect box_;
  int stride_;  ///< each of these has a bit for each tile, row by row, and a clear border of one tile
  Bits inside_;
  Bits allowed_;
  Bits kept_;
  Bits open_;
  Bits spare_;
};

Rock::Rock(Rect box)
    : box_(box),
      stride_(box.w + 2),
      inside_(stride_ * (box.h + 2), stride_ + 1),
      allowed_(inside_),
      kept_(inside_),
      open_(inside_),
      spare_(inside_) {
  fill(inside_, box, true);
  allowed_ = inside_;
}

void Rock::fill(Bits& bits, Rect tiles, bool value) const {
  const Rect part = intersection(tiles, box_);
  bits.fill(place(corner(part)), part.w, value, part.h, stride_);
}

void Rock::forbid_near_others(const OwnerGrid& tiles, Id room) {
  Bits taken(open_.size(), stride_ + 1);
  for_each_tile(inflated(box_, 1), [&](Point p) {
    if (!tiles.vacant(p) && tiles.room(p) != room) taken.flip(place(p));
  });
  const auto in_row = [&](int at) { return taken.word(at - 1) | taken.word(at) | taken.word(at + 1); };
  allowed_.assign([&](int at) {
    return allowed_.word(at) & ~(in_row(at - stride_) | in_row(at) | in_row(at + stride_));
  });
}

bool Rock::allows(Rect tiles) const {
  return box_.contains(tiles) && all_tiles(tiles, [&](Point p) { return allowed_[place(p)]; });
}

void Rock::dig_ellipse(Rect box) {
  const std::int64_t w = box.w;
  const std::int64_t h = box.h;
  for (int row = 0; row < box.h; ++row) {
    const std::int64_t y = (2 * row + 1 - h) * w;
    const auto lies_outside = [&](int column) {
      const std::int64_t x = (2 * column + 1 - w) * h;
      return x * x + y * y > w * w * h * h;
    };
    int inset = 0;
    while (2 * inset < box.w && lies_outside(inset)) ++inset;
    dig({box.x + inset, box.y + row, box.w - 2 * inset, 1});
  }
}

void Rock::keep_open(Rect tiles) {
  fill(kept_, tiles, true);
  dig(tiles);
}

/// A tile opens if five of the nine around it are open.
void Rock::smooth() {
  struct Sum {
    Word low;
    Word high;
  };
  const auto add = [](Word a, Word b, Word c) { return Sum{a ^ b ^ c, (a & b) | (c & (a | b))}; };
  const auto row = [&](int at) { return add(open_.word(at - 1), open_.word(at), open_.word(at + 1)); };
  reopen([&](int at) {
    const Sum above = row(at - stride_);
    const Sum here = row(at);
    const Sum below = row(at + stride_);
    const auto [one, two] = add(above.low, here.low, below.low);
    const auto [other_two, four] = add(above.high, here.high, below.high);
    const Word five = (four & (one | two | other_two)) | (one & two & other_two);
    return (five & allowed_.word(at)) | (~five & kept_.word(at));
  });
}

void Rock::weather(int roughness, Random& random) {
  reopen([&](int at) { return open_.word(at) & allowed_.word(at); });
  smooth();
  std::vector<Point> chips;
  for (int at = 0; roughness > 0 && at < open_.size(); at += word_bits) {
    const Word here = open_.word(at);
    Word walls = ((here ^ open_.word(at + 1)) | (here ^ open_.word(at + stride_))) & inside_.word(at);
    for (; walls != 0; walls &= walls - 1) {
      if (random.below(400) < roughness) chips.push_back(tile_at(at + std::countr_zero(walls)));
    }
  }
  for (const Point chip : chips) fill(open_, {chip.x, chip.y, 2, 2}, random.below(5) < 3);
  reopen([&](int at) { return (open_.word(at) & allowed_.word(at)) | kept_.word(at); });
  if (roughness > 0 && roughness < 70) smooth();
}

void Rock::resize(int tiles, Random& random) {
  std::ptrdiff_t open = 0;
  for (int at = 0; at < open_.size(); at += word_bits) open += std::popcount(open_.word(at));
  while (open != tiles) {
    const bool digs = open < tiles;
    // Hollows in the wall are dug first, and the floor's corners filled first.
    std::vector<std::pair<int, int>> wall;
    for_each_tile(box_, [&](Point p) {
      const int at = place(p);
      if (digs ? open_[at] || !allowed_[at] : !open_[at] || kept_[at]) return;
      int unlike = 0;
      for_each_tile(inflated(tile_rect(p), 1),
                    [&](Point near) { unlike += open_[place(near)] != open_[at] ? 1 : 0; });
      if (unlike >= 3) wall.emplace_back(-4 * unlike - random.below(8), at);
    });
    if (wall.empty()) return;
    std::ranges::sort(wall);
    wall.resize(std::min<std::size_t>(std::abs(tiles - open), 1 + wall.size() / 3));
    for (const auto& [rank, at] : wall) open_.flip(at);
    open += digs ? std::ssize(wall) : -std::ssize(wall);
  }
}

/// Shrinks the floor to the top left corners of the bodies that fit on it, and lets those grow again.
void Rock::drop_slivers(int width) {
  for (int size = 1; size < width; ++size) {
    const auto pair = [&](int at) { return open_.word(at) & open_.word(at + 1); };
    reopen([&](int at) { return pair(at) & pair(at + stride_); });
  }
  for (int size = 1; size < width; ++size) {
    const auto pair = [&](int at) { return open_.word(at) | open_.word(at - 1); };
    reopen([&](int at) { return pair(at) | pair(at - stride_); });
  }
  reopen([&](int at) { return open_.word(at) | kept_.word(at); });
}

/// Rock of one tile's thickness that has floor on opposite sides, which is every speck and spike.
void Rock::fill_specks() {
  const auto specks = [&](int at) {
    const Word between =
        (open_.word(at - 1) & open_.word(at + 1)) | (open_.word(at - stride_) & open_.word(at + stride_));
    return between & allowed_.word(at) & ~open_.word(at);
  };
  for (int round = 0; round < 2; ++round) sweep(specks, [&](int at) { open_.flip(at); });
}

/// Two tiles that touch only at a corner would look like a way through.
void Rock::part_corners() {
  const auto checkered = [&](int at) {
    const Word here = open_.word(at);
    const Word right = open_.word(at + 1);
    return (here ^ right) & (here ^ open_.word(at + stride_)) & (right ^ open_.word(at + stride_ + 1));
  };
  for (bool changed = true; std::exchange(changed, false);) {
    sweep(checkered, [&](int at) {
      for (const int tile : {at, at + 1, at + stride_, at + stride_ + 1}) {
        if (open_[tile] ? kept_[tile] : !allowed_[tile]) continue;
        // Each tile changes once at most, so this ends.
        open_.flip(tile);
        kept_.fill(tile, 1, open_[tile]);
        allowed_.fill(tile, 1, open_[tile]);
        changed = true;
        break;
      }
    });
  }
}

void Rock::drop_islands() {
  Bits& dry = spare_ = open_;
  const auto dry_word = [&](int at) { return dry.word(at); };
  std::vector<int> next;
  next.reserve(box_.h);
  next.push_back(first_picked(0, kept_.size(), [&](int at) { return kept_.word(at); }));
  // The flood takes a whole span of a row at a time.
  while (!next.empty()) {
    int first = next.back();
    next.pop_back();
    if (!dry[first]) continue;
    while (dry[first - 1]) --first;
    const int last = dry.end_of_span(first);
    dry.fill(first, last - first, false);
    for (const int step : {-stride_, stride_}) {
      const int end = last + step;
      for (int at = first_picked(first + step, end, dry_word); at < end;
           at = first_picked(dry.end_of_span(at), end, dry_word))
        next.push_back(at);
    }
  }
  open_.assign([&](int at) { return open_.word(at) & ~dry.word(at); });
}

/// A tile with fewer than two open neighbours is open only if it is kept.
void Rock::drop_nubs() {
  const auto nubs = [&](int at) {
    const Word left = open_.word(at - 1);
    const Word right = open_.word(at + 1);
    const Word above = open_.word(at - stride_);
    const Word below = open_.word(at + stride_);
    const Word two = (left & right) | (above & below) | ((left | right) & (above | below));
    return ~two & (open_.word(at) ^ kept_.word(at));
  };
  sweep(nubs, [&](int at) { open_.flip(at); });
}

Shape Rock::floor(int width) && {
  Bits ways = kept_;
  drop_slivers(width);
  drop_islands();
  fill_specks();
  part_corners();
  kept_ = std::move(ways);
  drop_nubs();
  drop_islands();
  // Cut as `normalized` would: a span that repeats the one above makes that rect taller.
  Shape rects;
  rects.reserve(box_.h);
  std::vector<std::size_t> above(box_.w);  // by column, the last rect that begins there
  const auto first_tiles = [&](int at) { return open_.word(at) & ~open_.word(at - 1); };
  sweep(first_tiles, [&](int at) {
    const auto [x, y] = tile_at(at);
    const int length = open_.end_of_span(at) - at;
    std::size_t& last = above[x - box_.x];
    if (last < rects.size() && rects[last].x == x && rects[last].w == length && rects[last].bottom() == y) {
      ++rects[last].h;
    } else {
      last = rects.size();
      rects.push_back({x, y, length, 1});
    }
  });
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
    const auto& ground = draft.context().bounds;
    const bool permitted = draft.permits(rock_.box());
    const bool anywhere = permitted && (!ground || ground->contains(inflated(rock_.box(), 1)));
    rock_.forbid_near_others(draft.tiles(), room.id);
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
