// Where each anchor puts things. The room is turned so that its far wall is to the north.
#include "core/furnish/arrange.hpp"

#include <algorithm>
#include <limits>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"

namespace warren {
namespace {

constexpr int north = 0;
constexpr int east = 1;
constexpr int south = 2;
constexpr int west = 3;
constexpr int longest_piece = 7;
constexpr int longest_in_a_row = 4;

/// The nearest length that can lie evenly within another. It is the shorter of two, unless that is 0.
int centrable(int length, int within) {
  if ((within - length) % 2 == 0) return length;
  return length > 1 ? length - 1 : 2;
}

/// A rect of some size in the middle of another.
Rect centred_in(Rect r, Point size) {
  return {r.x + (r.w - size.x) / 2, r.y + (r.h - size.y) / 2, size.x, size.y};
}

bool is_litter(Anchor anchor) {
  return anchor == Anchor::heaps || anchor == Anchor::anywhere;
}

class Arranger {
 public:
  Arranger(Floorspace& room, const FurnitureRule& rule, Random& random)
      : room_(room),
        rule_(rule),
        random_(random),
        body_(room.body()),
        gap_(random.within(rule.gap)),
        mirrors_(rule.mirrored && (room.symmetric() || !follows_walls())),
        left_(rule.most > 0 ? rule.most : std::numeric_limits<int>::max()),
        free_({}),
        offered_(room.offered()) {
    draw_kind();
  }

  int run() {
    const std::size_t before = room_.pieces().size();
    find_free_tiles();
    switch (rule_.anchor) {
      case Anchor::centre:
        at_centre();
        break;
      case Anchor::far_wall:
        at_far_wall();
        break;
      case Anchor::corners:
        in_corners();
        break;
      case Anchor::walls:
        along_walls({west, east});
        find_free_tiles();
        along_walls({north, south});
        break;
      case Anchor::side_walls:
        along_long_walls();
        break;
      case Anchor::doors:
        beside_doors();
        break;
      case Anchor::aisle:
        down_the_aisle();
        break;
      case Anchor::rows:
        in_rows();
        break;
      case Anchor::ring:
        in_a_ring();
        break;
      case Anchor::beside:
      case Anchor::around:
      case Anchor::before:
        by_other_things(before);
        break;
      case Anchor::heaps:
      case Anchor::anywhere:
        as_litter();
        break;
    }
    settle();
    return static_cast<int>(room_.pieces().size() - before);
  }

  void run_at_another_wall() {
    mirrors_ = false;
    left_ = 1;
    for (const int side : {west, east, north, south}) {
      find_free_tiles();
      along_walls({side});
    }
  }

 private:
  [[nodiscard]] bool follows_walls() const {
    return rule_.anchor == Anchor::corners || rule_.anchor == Anchor::walls ||
           rule_.anchor == Anchor::side_walls || rule_.anchor == Anchor::doors || is_litter(rule_.anchor) ||
           !rule_.by.empty();
  }

  [[gnu::flatten]] void draw_kind() {
    kind_ = random_.pick(rule_.things);
    const MarkerFacts facts = marker_facts(kind_);
    blocks_ = facts.blocks != MarkerFacts::if_told || facts.name.empty();
    stretches_ = facts.stretches || (facts.terrain && facts.blocks != MarkerFacts::usually);
    size_ = {rule_.size.x > 0 ? rule_.size.x : facts.size.x, rule_.size.y > 0 ? rule_.size.y : facts.size.y};
  }

  void find_free_tiles() {
    free_ = room_.vacant();
    const bool may_stand_in_lane =
        rule_.anchor == Anchor::centre || rule_.anchor == Anchor::far_wall || !rule_.by.empty();
    if (blocks_ && !may_stand_in_lane) free_ -= room_.lanes();
    if (blocks_ && rule_.anchor != Anchor::before) free_ -= room_.fronts();
    if (mirrors_) free_ = room_.paired(free_);
  }

  /// Lists a piece with its mirror image, if both fit. A piece right of the axis comes only as an image.
  [[gnu::flatten]] bool offer(Rect tiles, int front) {
    if (left_ == 0 || !free_.has_all(tiles)) return false;
    const Piece piece{tiles, front, kind_, blocks_, rule_.wave};
    const Piece image = mirrors_ ? room_.mirrored(piece) : piece;
    const bool pair = image.tiles != tiles;
    if (left_ < (pair ? 2 : 1) || (pair && image.tiles.x < tiles.right())) return false;
    offered_.push_back(piece);
    if (pair) offered_.push_back(image);
    free_.remove(tiles);
    if (pair) free_.remove(image.tiles);
    left_ -= pair ? 2 : 1;
    return true;
  }

  /// Puts all the offered pieces, or else those of them, and their images, that are in nobody's way.
  void settle() {
    if (offered_.empty()) return;
    const std::span<const Piece> all(offered_);
    const std::size_t before = room_.pieces().size();
    if (!room_.put(all)) {
      for (std::size_t i = 0, count = 0; i < all.size(); i += count) {
        count = mirrors_ && room_.mirrored(all[i]).tiles != all[i].tiles ? 2 : 1;
        if (count == all.size() || !room_.put(all.subspan(i, count))) left_ += static_cast<int>(count);
      }
    }
    const bool is_used_from_front = rule_.anchor == Anchor::far_wall || rule_.anchor == Anchor::walls ||
                                    rule_.anchor == Anchor::side_walls;
    for (std::size_t i = before; blocks_ && is_used_from_front && i < room_.pieces().size(); ++i)
      room_.keep_front_clear(room_.pieces()[i]);
    offered_.clear();
  }

  /// The tiles of a piece of some width whose back begins on a tile, and runs right or down from there.
  [[nodiscard]] Rect from_back(Point first, int front, int width) const {
    if (front % 2 == 0) return {first.x, first.y - (front == north ? size_.y - 1 : 0), width, size_.y};
    return {first.x - (front == west ? size_.y - 1 : 0), first.y, size_.y, width};
  }

  /// Spaces pieces evenly along a line of tiles, with their backs on it.
  void line_up(Point first, int length, int front) {
    const bool whole = stretches_ && gap_ == 0 && rule_.size.x == 0;
    if (whole && length >= 2) return void(offer(from_back(first, front, length), front));
    const Rect line = wall_span(first, front, length);
    const bool is_paired = mirrors_ && room_.mirrored({line}).tiles != line;
    int count = std::min((length + gap_) / (size_.x + gap_), is_paired ? left_ / 2 : left_);
    const auto spare = [&] { return length + gap_ - count * (size_.x + gap_); };
    // The middle one of an odd number could not lie on the axis.
    if (mirrors_ && !is_paired && count % 2 == 1 && spare() % 2 == 1) --count;
    for (int i = 0; i < count; ++i)
      offer(from_back(first + along_wall(front) * (spare() / 2 + i * (size_.x + gap_)), front, size_.x),
            front);
  }

  void at_centre() {
    const bool lengthwise = stretches_ ? body_.h > body_.w : size_.y > size_.x && body_.w > body_.h + 2;
    const int front = lengthwise ? east : south;
    const Point within = lengthwise ? Point{body_.h, body_.w} : Point{body_.w, body_.h};
    // Two tiles are left on each side where the room allows.
    const Point space{std::max(1, within.x - 4), std::max(1, within.y - 4)};
    Point size = size_;
    if (stretches_) {
      size.x =
          std::min(rule_.size.x > 0 ? size_.x : longest_piece, std::max(space.x, std::min(3, within.x - 2)));
      size = {centrable(std::max(1, size.x), within.x), centrable(std::min(size.y, space.y), within.y)};
    } else if (size.x == size.y) {
      size.x = size.y = centrable(std::min({size.x, std::max(space.x, 2), std::max(space.y, 2)}), body_.w);
    } else if ((body_.w - (lengthwise ? size.y : size.x)) % 2 != 0) {
      size = lengthwise || size.y > size.x ? size + Point{lengthwise ? 0 : 1, 1} : size + Point{1, 0};
    }
    if (size.x + 2 > within.x || size.y + 2 > within.y) return;
    offer(centred_in(body_, lengthwise ? Point{size.y, size.x} : size), front);
  }

  void at_far_wall() {
    const int in_a_hall = stretches_ && rule_.size.x == 0 && body_.w >= 11 ? 2 : 0;
    const int wanted = std::min(size_.x + in_a_hall, std::max(1, body_.w - 2));
    const bool grows = (body_.w - wanted) % 2 != 0;
    const int width = !grows ? wanted : wanted + 3 <= body_.w || wanted == 1 ? wanted + 1 : wanted - 1;
    Rect tiles = centred_in(body_, {width, size_.x == size_.y && !stretches_ ? width : size_.y});
    tiles.y = body_.y;
    while (room_.floor().has_all(ahead(tiles, north))) --tiles.y;
    offer(tiles, south);
  }

  void in_corners() {
    for (const int back : {north, south}) {
      for (const int side : {west, east}) {
        if (left_ == 0 || (mirrors_ && side == east)) continue;
        TileMask corners = room_.floor().rim(back);
        corners &= room_.floor().rim(side);
        const Point out = directions[back] + directions[side];
        Point best = corners.tile(0);
        corners.for_each([&](Point p) {
          if ((p.x - best.x) * out.x + (p.y - best.y) * out.y > 0) best = p;
        });
        offer(from_back(best - Point{side == east ? size_.x - 1 : 0, 0}, opposite(back), size_.x),
              opposite(back));
      }
    }
  }

  /// A gap in a line of things would show players where a secret door is, so its wall gets no line.
  [[nodiscard]] bool would_betray_a_door(int side) const {
    return std::ranges::any_of(room_.doors(), [&](const Threshold& door) {
      return (door.side == side || (mirrors_ && side == west && door.side == east)) && room_.is_secret(door);
    });
  }

  void along_walls(std::initializer_list<int> sides) {
    for (const int side : sides) {
      if (left_ == 0 || (mirrors_ && side == east) || would_betray_a_door(side)) continue;
      TileMask backs = room_.floor().rim(side);
      backs &= free_;
      for (int depth = 1; depth < size_.y; ++depth) backs &= free_.moved(directions[side] * depth);
      const Point along = along_wall(side);
      backs.rim(side % 2 == 0 ? west : north).for_each([&](Point first) {
        int length = 1;
        while (backs.has(first + along * length)) ++length;
        line_up(first, length, opposite(side));
      });
    }
    // Opposite walls are settled together, so that neither's things depend on the other's.
    settle();
  }

  void along_long_walls() { body_.w > body_.h + 1 ? along_walls({north, south}) : along_walls({west, east}); }

  void beside_doors() {
    for (const Threshold& flanked : room_.doors()) {
      const auto [tiles, side] = flanked;
      const int front = opposite(side);
      const Rect one = from_back(corner(tiles) - along_wall(side) * size_.x, front, size_.x);
      const Rect other = from_back(far_corner(tiles) + along_wall(side), front, size_.x);
      const auto is_image = [&, image = room_.mirrored({tiles}).tiles](const Threshold& door) {
        return door.tiles == image && !room_.is_secret(door);
      };
      // Two statues beside a bare wall would give a secret door away.
      if (room_.is_secret(flanked) || !free_.has_all(one) || !free_.has_all(other)) continue;
      if (mirrors_ && std::ranges::none_of(room_.doors(), is_image)) continue;
      offer(one, front);
      offer(other, front);
    }
  }

  void down_the_aisle() {
    const bool across = body_.w > body_.h + 1;
    const int breadth = across ? body_.h : body_.w;
    if (breadth < 2 * size_.y + 2 + room_.passage()) return;
    const Rect inner = inflated(body_, breadth >= 2 * size_.y + 7 ? -2 : -1);
    const int length = across ? inner.w : inner.h;
    for (const int side : across ? std::array{north, south} : std::array{west, east}) {
      const auto at = [&](int offset) {
        offer(from_back(corner(edge(inner, side)) + along_wall(side) * offset, opposite(side), size_.x),
              opposite(side));
      };
      // From both ends inward, so that the two halves match.
      for (int first = 0, last = length - size_.x; first == last || last - first >= size_.x + gap_;
           first += size_.x + gap_, last -= size_.x + gap_) {
        at(first);
        at(last);
      }
    }
  }

  void in_rows() {
    int aisle = room_.passage() + (body_.w - room_.passage()) % 2;
    if (aisle <= 2 && body_.w >= 13) aisle += 2;
    const int half = (body_.w - aisle) / 2;
    const int longest = std::min(half > size_.x ? half - 1 : half, stretches_ ? longest_in_a_row : half);
    const int end = body_.x + half;
    for (int y = body_.y + 1; y + size_.y < body_.bottom(); ++y) {
      int length = 0;
      while (length < longest && free_.has_all({end - length - 1, y, 1, size_.y})) ++length;
      if (length < size_.x) continue;
      const int width = stretches_ && rule_.size.x == 0 ? length : size_.x;
      for (int x = end - width; x >= end - length; x -= width + gap_) {
        const Piece piece{{x, y, width, size_.y}};
        offer(piece.tiles, north);
        offer(room_.mirrored(piece).tiles, north);
      }
      y += size_.y + gap_ - 1;
    }
  }

  void in_a_ring() {
    const int across = std::min({body_.w, body_.h, 11}) - 2;
    if (across < 3) return;
    const Rect ring = centred_in(body_, {across + (body_.w - across) % 2, across + (body_.h - across) % 2});
    const int cut = across >= 7 && left_ >= 8 ? (across + 1) / 4 : 0;
    for (const int side : {north, south, west, east}) {
      if (cut == 0 && side % 2 == 1) break;
      const Rect line = edge(ring, side);
      const int front = opposite(side);
      offer(from_back(corner(line) + along_wall(side) * cut, front, size_.x), front);
      offer(from_back(far_corner(line) - along_wall(side) * (cut + size_.x - 1), front, size_.x), front);
    }
  }

  void by_other_things(std::size_t others) {
    for (std::size_t i = 0; i < others; ++i) {
      const Piece& other = room_.pieces()[i];
      if (!same_word(other.kind, rule_.by)) continue;
      if (rule_.anchor == Anchor::beside) beside(other);
      if (rule_.anchor == Anchor::before) before(other);
      if (rule_.anchor == Anchor::around) around(other);
    }
  }

  void beside(const Piece& other) {
    const Rect back = edge(other.tiles, opposite(other.front));
    const Point along = along_wall(other.front);
    offer(from_back(corner(back) - along * (gap_ + size_.x), other.front, size_.x), other.front);
    offer(from_back(far_corner(back) + along * (gap_ + 1), other.front, size_.x), other.front);
  }

  void before(const Piece& other) {
    const Point forward = directions[other.front];
    const Rect first = shifted(ahead(other.tiles, other.front), forward * gap_);
    const int front = opposite(other.front);
    if (stretches_ && !blocks_ && rule_.size.y == 0) {
      // A rug runs on as far as it can, and is wider in a hall.
      const Rect wider = with_side_walls(first, other.front);
      const Rect start = body_.w >= 11 && first.w * first.h < 3 && free_.has_all(wider) ? wider : first;
      Rect run = start;
      while (free_.has_all(ahead(run, other.front))) run = enclosing(run, ahead(run, other.front));
      if (run != start) offer(run, (front + 1) % 4);
      return;
    }
    const int length = std::max(first.w, first.h);
    const int width = stretches_ ? length : size_.x;
    const Point back = corner(first) + along_wall(front) * ((length - width) / 2) + forward * (size_.y - 1);
    offer(from_back(back, front, width), front);
  }

  void around(const Piece& other) {
    const bool square = other.tiles.w == other.tiles.h;
    for (int side = 0; side < 4; ++side) {
      const Rect line = shifted(edge(other.tiles, side), directions[side] * size_.y);
      if (square || (side % 2 == 0) == (other.tiles.w > other.tiles.h))
        line_up(corner(line), std::max(line.w, line.h), opposite(side));
    }
  }

  void as_litter() {
    const bool heaps = rule_.anchor == Anchor::heaps;
    const int usual = room_.floor().count() / (heaps ? 6 : 12);
    left_ = std::min(left_, std::max(rule_.least, usual / 2 + 1 + random_.below(usual / 2 + 1)));
    TileMask by_walls = room_.floor();
    if (heaps) by_walls -= room_.floor().squares(3).moved({1, 1});
    TileMask heap = by_walls;
    heap -= by_walls;
    const std::size_t others = room_.pieces().size();
    for (int tries = left_ + 2; left_ > 0 && tries > 0; --tries) {
      const bool blocked = blocks_;
      if (rule_.things.size() > 1) draw_kind();
      if (blocks_ != blocked) find_free_tiles();
      TileMask places = free_;
      if (heaps)
        places &= room_.pieces().size() > others && random_.below(4) > 0 ? heap.neighbours() : by_walls;
      const int count = places.count();
      if (count == 0) continue;
      const Point at = places.tile(random_.below(count));
      const int front = random_.below(4);
      Piece piece{from_back(at, front, size_.x), front};
      if (const Piece image = room_.mirrored(piece); mirrors_ && image.tiles.x < piece.tiles.x) piece = image;
      if (offer(piece.tiles, piece.front)) heap.add(piece.tiles);
      settle();
    }
  }

  Floorspace& room_;
  const FurnitureRule& rule_;
  Random& random_;
  Rect body_;
  int gap_;
  bool mirrors_;
  int left_;  ///< how many more the rule may put
  TileMask free_;
  std::vector<Piece>& offered_;
  std::string_view kind_;
  Point size_;  ///< width and depth
  bool blocks_ = false;
  bool stretches_ = false;
};

}  // namespace

int arrange(Floorspace& room, const FurnitureRule& rule, Random& random) {
  return Arranger(room, rule, random).run();
}

void arrange_at_another_wall(Floorspace& room, const FurnitureRule& rule, Random& random) {
  Arranger(room, rule, random).run_at_another_wall();
}

}  // namespace warren
