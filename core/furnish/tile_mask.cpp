#include "core/furnish/tile_mask.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"

namespace warren {
namespace {

using Row = TileMask::Row;

/// Spreads some bits of a row, at least one, along the stretches of `open` that they lie in.
[[gnu::always_inline]] inline Row spread(Row seeds, Row open) {
  if (((open + (open & -open)) & open) == 0) return open;  // it is one stretch
  seeds |= ((open + seeds) ^ open) & open;
  for (unsigned step = 1; step < 64 && open != 0; step *= 2) {
    seeds |= open & seeds >> step;
    open &= open >> step;
  }
  return seeds;
}

/// A row's first bytes, with their bits in reverse order.
template <unsigned Bytes>
Row reversed(Row row) {
  static constexpr auto of_bytes = [] {
    std::array<std::uint8_t, 256> images{};
    for (unsigned byte = 1; byte < images.size(); ++byte)
      images[byte] = static_cast<std::uint8_t>(images[byte / 2] / 2 + byte % 2 * 128);
    return images;
  }();
  if constexpr (Bytes == 1) {
    return of_bytes[row & 0xFFU];
  } else {
    return reversed<Bytes / 2>(row) << 4 * Bytes | reversed<Bytes / 2>(row >> 4 * Bytes);
  }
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
  const Row wanted = ((Row{1} << r.w) - 1) << r.x;
  Row shared = wanted;
  for (int y = r.y; y < r.bottom(); ++y) shared &= rows_[y];
  return shared == wanted;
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
  for (int y = std::max(r.y, 0), end = std::min(r.bottom(), size_.y); y < end; ++y) rows_[y] |= added;
}

void TileMask::remove(Rect r) {
  const Row kept = ~columns(r.x, r.w);
  for (int y = std::max(r.y, 0), end = std::min(r.bottom(), size_.y); y < end; ++y) rows_[y] &= kept;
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

TileMask TileMask::rim(int side) const {
  if (side == 1) return {size_, [&](int y) { return rows_[y] & ~(rows_[y] >> 1U); }};
  if (side == 3) return {size_, [&](int y) { return rows_[y] & ~(rows_[y] << 1U); }};
  return {size_, [&](int y) { return rows_[y] & ~row(y + side - 1); }};
}

TileMask TileMask::moved(Point by) const {
  const Row all = columns(0, size_.x);
  const int right = std::max(0, by.x);
  const int left = std::max(0, -by.x);
  return {size_, [&](int y) { return row(y - by.y) << right >> left & all; }};
}

TileMask TileMask::paired(int sum) const {
  if (size_.x <= 16)
    return {size_, [&](int y) { return rows_[y] & reversed<2>(rows_[y]) << 16U >> (31 - sum); }};
  return {size_, [&](int y) {
            const Row image = reversed<8>(rows_[y]);
            return rows_[y] & (sum < 64 ? image >> (63 - sum) : image << (sum - 63));
          }};
}

TileMask TileMask::neighbours() const {
  const Row all = columns(0, size_.x);
  return {size_, [&](int y) { return (row(y - 1) | row(y + 1) | rows_[y] << 1U | rows_[y] >> 1U) & all; }};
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
  // In most rooms, one sweep each way reaches all.
  Row missed = rows_[start.y] ^ reached.rows_[start.y];
  for (const int step : {-1, 1}) {
    Row last = reached.rows_[start.y];
    for (int y = start.y + step, end = step < 0 ? -1 : size_.y; y != end; y += step) {
      last &= rows_[y];
      if (last != 0 && last != rows_[y]) last = spread(last, rows_[y]);
      reached.rows_[y] = last;
      missed |= last ^ rows_[y];
    }
  }
  if (missed == 0) return reached;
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
    // A rect that could grow up or down is not the largest.
    if ((rows_[top] & ~row(top - 1)) == 0) continue;
    Row shared = ~Row{0};
    for (int y = top; y < size_.y && shared != 0; ++y) {
      shared &= rows_[y];
      if ((shared & ~row(y + 1)) == 0) continue;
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
