#include "core/generate/carving/rock.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/shape.hpp"

namespace warren {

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

void Rock::forbid(Rect tiles) {
  fill(allowed_, tiles, 0);
}

void Rock::allow(Rect tiles) {
  fill(allowed_, tiles, 1);
}

bool Rock::allows(Rect tiles) const {
  return box_.contains(tiles) && all_tiles(tiles, [&](Point p) { return allowed_[place(p)] != 0; });
}

void Rock::dig(Rect tiles) {
  fill(open_, tiles, 1);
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
  // A whole run of a row at a time.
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
  // Cut as `normalized` would: a run that repeats the one above makes that rect taller.
  Shape rects;
  std::vector<std::size_t> above(
      static_cast<std::size_t>(box_.w));  // by column, the last rect that begins there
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

}  // namespace warren
