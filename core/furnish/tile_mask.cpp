#include "core/furnish/tile_mask.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"

namespace warren {
namespace {

using Row = TileMask::Row;

/// Spreads some bits of a row, at least one, along the stretches of `open` that they lie in.
Row spread(Row seeds, Row open) {
  if (((open + (open & -open)) & open) == 0) return open;  // it is one stretch
  seeds |= ((open + seeds) ^ open) & open;
  for (unsigned step = 1; step < 64 && open != 0; step *= 2) {
    seeds |= open & seeds >> step;
    open &= open >> step;
  }
  return seeds;
}

/// A row's first `count` bits in reverse order.
Row reversed(Row row, int count) {
  static constexpr auto of_bytes = [] {
    std::array<std::uint8_t, 256> images{};
    for (unsigned byte = 1; byte < images.size(); ++byte)
      images[byte] = static_cast<std::uint8_t>(images[byte / 2] / 2 + byte % 2 * 128);
    return images;
  }();
  Row image = 0;
  int done = 0;
  for (; done < count; done += 8) image = image << 8U | of_bytes[row >> done & 0xFFU];
  return image >> (done - count);
}

/// `std::popcount` is a slow call, unless a build assumes a newer processor than Warren's do.
int bits_in(Row row) {
  row -= row >> 1U & 0x5555555555555555;
  row = (row & 0x3333333333333333) + (row >> 2U & 0x3333333333333333);
  return static_cast<int>(((row + (row >> 4U)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56U);
}

}  // namespace

[[gnu::always_inline]] inline Row TileMask::columns(int first, int count) const {
  const auto below = [&](int x) { return (Row{1} << std::clamp(x, 0, size_.x)) - 1; };
  return below(first + count) & ~below(first);
}

bool TileMask::has_all(Rect r) const {
  if (r.empty() || !Rect{0, 0, size_.x, size_.y}.contains(r)) return false;
  const Row wanted = columns(r.x, r.w);
  return std::all_of(rows_.begin() + r.y, rows_.begin() + r.bottom(),
                     [wanted](Row row) { return (row & wanted) == wanted; });
}

bool TileMask::has_all(const TileMask& other) const {
  Row lacking = 0;
  for (int y = 0; y < size_.y; ++y) lacking |= other.rows_[y] & ~rows_[y];
  return lacking == 0;
}

int TileMask::count() const {
  int tiles = 0;
  for (int y = 0; y < size_.y; ++y) tiles += bits_in(rows_[y]);
  return tiles;
}

Point TileMask::tile(int place) const {
  int y = 0;
  while (place >= bits_in(rows_[y])) place -= bits_in(rows_[y++]);
  Row left = rows_[y];
  for (; place > 0; --place) left &= left - 1;
  return {std::countr_zero(left), y};
}

void TileMask::add(Rect r) {
  const Row added = columns(r.x, r.w);
  for (int y = std::max(r.y, 0); y < std::min(r.bottom(), size_.y); ++y) rows_[y] |= added;
}

void TileMask::remove(Rect r) {
  const Row kept = ~columns(r.x, r.w);
  for (int y = std::max(r.y, 0); y < std::min(r.bottom(), size_.y); ++y) rows_[y] &= kept;
}

TileMask& TileMask::operator&=(const TileMask& other) {
  for (int y = 0; y < size_.y; ++y) rows_[y] &= other.rows_[y];
  return *this;
}

TileMask& TileMask::operator|=(const TileMask& other) {
  for (int y = 0; y < size_.y; ++y) rows_[y] |= other.rows_[y];
  return *this;
}

TileMask& TileMask::operator-=(const TileMask& other) {
  for (int y = 0; y < size_.y; ++y) rows_[y] &= ~other.rows_[y];
  return *this;
}

TileMask TileMask::moved(Point by) const {
  TileMask there(size_);
  const Row all = columns(0, size_.x);
  const int right = std::max(0, by.x);
  const int left = std::max(0, -by.x);
  for (int y = std::max(0, by.y); y < size_.y + std::min(0, by.y); ++y)
    there.rows_[y] = rows_[y - by.y] << right >> left & all;
  return there;
}

TileMask TileMask::paired(int sum) const {
  TileMask both(size_);
  for (int y = 0; y < size_.y; ++y) {
    const Row image = reversed(rows_[y], size_.x);
    both.rows_[y] = rows_[y] & (sum < size_.x ? image >> (size_.x - 1 - sum) : image << (sum + 1 - size_.x));
  }
  return both;
}

TileMask TileMask::neighbours() const {
  TileMask beside(size_);
  const Row all = columns(0, size_.x);
  for (int y = 0; y < size_.y; ++y)
    beside.rows_[y] = (row(y - 1) | row(y + 1) | rows_[y] << 1U | rows_[y] >> 1U) & all;
  return beside;
}

TileMask TileMask::squares(int side) const {
  TileMask corners = *this;
  for (int i = 1; i < side; ++i) {
    corners &= corners.moved({-1, 0});
    corners &= corners.moved({0, -1});
  }
  return corners;
}

TileMask TileMask::swept(int side) const {
  TileMask tiles = *this;
  for (int i = 1; i < side; ++i) {
    tiles |= tiles.moved({1, 0});
    tiles |= tiles.moved({0, 1});
  }
  return tiles;
}

TileMask TileMask::joined_to(Point start) const {
  TileMask reached(size_);
  if (!has(start)) return reached;
  reached.rows_[start.y] = spread(Row{1} << start.x, rows_[start.y]);
  const auto pass_on = [&](int from, int to) {
    const Row gained = reached.rows_[from] & rows_[to] & ~reached.rows_[to];
    if (gained != 0) reached.rows_[to] |= spread(gained, rows_[to]);
    return gained;
  };
  for (Row gained = 1; gained != 0 && !reached.has_all(*this);) {
    gained = 0;
    for (int y = size_.y - 1; y > 0; --y) gained |= pass_on(y, y - 1);
    for (int y = 1; y < size_.y; ++y) gained |= pass_on(y - 1, y);
  }
  return reached;
}

Rect TileMask::largest_rect(bool centred) const {
  Rect best;
  for (int top = 0; top < size_.y; ++top) {
    Row shared = ~Row{0};
    for (int y = top; y < size_.y && shared != 0; ++y) {
      shared &= rows_[y];
      for (Row left = shared; left != 0;) {
        const int x = std::countr_zero(left);
        const Rect r{x, top, std::countr_one(left >> x), y - top + 1};
        if (r.w * r.h > best.w * best.h && (!centred || r.x + r.right() == size_.x)) best = r;
        left &= ~columns(x, r.w);
      }
    }
  }
  return best;
}

}  // namespace warren
