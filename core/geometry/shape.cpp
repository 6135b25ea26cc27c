#include "core/geometry/shape.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <utility>

#include "core/base/disjoint_sets.hpp"
#include "core/base/lists.hpp"

namespace warren {
namespace {

struct Span {
  int from;
  int to;
};

/// Walks down a shape, giving the spans of tiles on each row that is asked for.
class RowScanner {
 public:
  explicit RowScanner(Shape shape) : waiting_(std::move(shape)) {
    std::erase_if(waiting_, [](Rect r) { return r.empty(); });
    std::ranges::sort(waiting_, std::greater{}, &Rect::y);
  }

  std::vector<Span> spans_at(int y) {
    const auto before = static_cast<std::ptrdiff_t>(open_.size());
    for (; !waiting_.empty() && waiting_.back().y <= y; waiting_.pop_back()) open_.push_back(waiting_.back());
    std::ranges::sort(open_.begin() + before, open_.end(), {}, &Rect::x);
    std::ranges::inplace_merge(open_, open_.begin() + before, {}, &Rect::x);
    std::erase_if(open_, [y](Rect r) { return r.bottom() <= y; });
    std::vector<Span> spans;
    for (const Rect r : open_) {
      if (spans.empty() || spans.back().to < r.x) spans.push_back({r.x, r.right()});
      spans.back().to = std::max(spans.back().to, r.right());
    }
    return spans;
  }

 private:
  Shape waiting_;
  Shape open_;
};

std::vector<Span> without(const std::vector<Span>& spans, const std::vector<Span>& holes) {
  std::vector<Span> left;
  auto hole = holes.begin();
  for (Span span : spans) {
    while (hole != holes.end() && hole->to <= span.from) ++hole;
    for (auto next = hole; next != holes.end() && next->from < span.to; ++next) {
      if (next->from > span.from) left.push_back({span.from, next->from});
      span.from = next->to;
    }
    if (span.from < span.to) left.push_back(span);
  }
  return left;
}

constexpr int small_side = 63;

/// `subtracted` for a shape whose box has no side above `small_side`, so that each row fits in a word.
Shape subtracted_in_words(const Shape& from, const Shape& cut, Rect box) {
  const auto bits_of = [](int first, int count) { return ((std::uint64_t{1} << count) - 1) << first; };
  std::array<std::uint64_t, small_side + 2> rows{};  // with an empty row above and below
  for (const bool adds : {true, false}) {
    for (const Rect whole : adds ? from : cut) {
      const Rect r = shifted(intersection(whole, box), {-box.x, 1 - box.y});
      if (r.empty()) continue;
      const std::uint64_t bits = bits_of(r.x, r.w);
      for (int y = r.y; y < r.bottom(); ++y) rows[y] = adds ? rows[y] | bits : rows[y] & ~bits;
    }
  }
  Shape result;
  result.reserve(from.size());
  for (int y = 1; y <= box.h; ++y) {
    for (std::uint64_t left = rows[y] == rows[y - 1] ? 0 : rows[y]; left != 0;) {
      const int x = std::countr_zero(left);
      const int w = std::countr_one(left >> x);
      const std::uint64_t span = bits_of(x, w);
      const auto has_span = [&](int row) { return (rows[row] & (span << 1U | span | span >> 1U)) == span; };
      left &= ~span;
      if (has_span(y - 1)) continue;
      int h = 1;
      while (has_span(y + h)) ++h;
      result.push_back({box.x + x, box.y + y - 1, w, h});
    }
  }
  return result;
}

}  // namespace

bool contains(const Shape& shape, Point p) {
  return std::ranges::any_of(shape, [p](Rect r) { return r.contains(p); });
}

bool overlap(const Shape& shape, Rect r) {
  return std::ranges::any_of(shape, [r](Rect own) { return overlap(own, r); });
}

bool plainly_disjoint(const Shape& shape) {
  constexpr std::size_t most_compared = 24;
  if (shape.size() > most_compared) return false;
  for (auto one = shape.begin(); one != shape.end(); ++one) {
    if (one->empty() || std::any_of(shape.begin(), one, [&](Rect other) { return overlap(*one, other); }))
      return false;
  }
  return true;
}

std::int64_t area(const Shape& shape) {
  const auto sum = [](const Shape& rects) {
    std::int64_t total = 0;
    for (const Rect r : rects) total += std::int64_t{r.w} * r.h;
    return total;
  };
  return shape.size() == 1 || plainly_disjoint(shape) ? sum(shape) : sum(normalized(shape));
}

Shape shifted(Shape shape, Point by) {
  for (Rect& r : shape) r = shifted(r, by);
  return shape;
}

Point nearest_tile(const Shape& shape, Point p) {
  if (shape.empty()) return p;
  return clamped(p, std::ranges::min(shape, {}, [p](Rect r) { return manhattan(clamped(p, r), p); }));
}

Rect largest_rect(const Shape& shape) {
  if (shape.empty()) return {};
  return std::ranges::max(shape, {}, [](Rect r) { return std::int64_t{r.w} * r.h; });
}

Shape normalized(const Shape& shape) {
  return shape.size() == 1 && !shape[0].empty() ? shape : subtracted(shape, {});
}

Shape united(Shape a, const Shape& b) {
  append_all(a, b);
  return normalized(a);
}

Shape subtracted(const Shape& from, const Shape& cut) {
  if (const Rect box = bounds(from); std::max(box.w, box.h) <= small_side)
    return subtracted_in_words(from, cut, box);
  std::vector<int> rows;
  for (const Shape* shape : {&from, &cut}) {
    for (const Rect r : *shape) rows.insert(rows.end(), {r.y, r.bottom()});
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());

  RowScanner kept(from);
  RowScanner removed(cut);
  Shape result;
  std::vector<std::size_t> above;  // the rects that end at this row, left to right
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    std::vector<std::size_t> here;
    auto match = above.begin();
    for (const Span span : without(kept.spans_at(rows[i]), removed.spans_at(rows[i]))) {
      while (match != above.end() && result[*match].x < span.from) ++match;
      const bool continues =
          match != above.end() && result[*match].x == span.from && result[*match].right() == span.to;
      here.push_back(continues ? *match : result.size());
      if (!continues) result.push_back({span.from, rows[i], span.to - span.from, 0});
      result[here.back()].h += rows[i + 1] - rows[i];
    }
    above = std::move(here);
  }
  return result;
}

std::vector<Shape> pieces(const Shape& shape) {
  // Normalized rects are as wide as they can be, so they only ever meet top to bottom.
  const Shape rects = normalized(shape);
  const int count = static_cast<int>(rects.size());
  std::map<std::pair<int, int>, int> by_top_right;
  for (int i = 0; i < count; ++i) by_top_right[{rects[i].y, rects[i].right()}] = i;
  DisjointSets groups(rects.size());
  for (int i = 0; i < count; ++i) {
    const Rect under = shifted(edge(rects[i], 2), {0, 1});
    for (auto below = by_top_right.upper_bound({under.y, under.x});
         below != by_top_right.end() && overlap(rects[below->second], under); ++below) {
      groups.join(i, below->second);
    }
  }
  std::vector<Shape> result;
  std::vector<std::size_t> piece_of(rects.size());
  for (int i = 0; i < count; ++i) {
    if (groups.of(i) == i) {
      piece_of[i] = result.size();
      result.emplace_back();
    }
    result[piece_of[groups.of(i)]].push_back(rects[i]);
  }
  return result;
}

Shape ellipse_in(Rect box) {
  // In quarters of a tile, with the radii one of those short.
  const std::int64_t across = 2 * box.w - 1;
  const std::int64_t down = 2 * box.h - 1;
  Shape rows;
  for (int y = 0; y < box.h; ++y) {
    const std::int64_t dy = 4 * y + 2 - 2 * box.h;
    const auto inside = [&](int x) {
      const std::int64_t dx = 4 * x + 2 - 2 * box.w;
      return dx * dx * down * down + dy * dy * across * across <= across * across * down * down;
    };
    int inset = 0;
    while (2 * inset + 2 < box.w && !inside(inset) && std::abs(dy) > 2) ++inset;
    rows.push_back({box.x + inset, box.y + y, box.w - 2 * inset, 1});
  }
  return normalized(rows);
}

}  // namespace warren
