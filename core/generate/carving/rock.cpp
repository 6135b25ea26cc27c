#include "core/generate/carving/rock.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/geometry/shape.hpp"

namespace warren::carving {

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
  const Rect around = inflated(box_, 1);
  for (int y = around.y; y < around.bottom(); ++y) {
    for (int x = around.x; x < around.right(); x += word_bits)
      taken.add(place({x, y}), tiles.taken_by_others({x, y}, std::min(word_bits, around.right() - x), room));
  }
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
  reopen([&](int at) { return (open_.word(at) | kept_.word(at)) & allowed_.word(at); });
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

}  // namespace warren::carving
