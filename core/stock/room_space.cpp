#include "core/stock/room_space.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <tuple>
#include <utility>

#include "core/furnish/floorspace.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/honour.hpp"

namespace warren {
namespace {

int squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/// A quick proof, for most rooms, that all open floor is one stretch.
bool is_plainly_joined(const Interior& room, Rect box) {
  if (box.empty() || !can_be_furnished(room.floor)) return false;
  TileMask open({box.w, box.h});
  for (const Rect r : room.floor) open.add(shifted(r, corner(box) * -1));
  for (const Fixture fixture : room.fixtures) {
    if (fixture.blocks) open.remove(fixture.at - corner(box));
  }
  int y = 0;
  while (y < box.h && open.row(y) == 0) ++y;
  return y < box.h && open.joined_to({std::countr_zero(open.row(y)), y}).has_all(open);
}

}  // namespace

RoomSpace::RoomSpace(const Interior& interior, int passage)
    : interior_(interior),
      passage_(passage),
      box_(inflated(bounds(interior.floor), 1)),
      vacant_(static_cast<std::size_t>(box_.w) * box_.h) {
  find_vacant_tiles();
  for (const Fixture fixture : interior.fixtures) keep_usable(fixture);
  if (passage == 1) return;
  filled_ = interior;
  for (const Fixture fixture : interior.fixtures) {
    if (fixture.goal) goals_.push_back(fixture.at);
  }
  lanes_ = at_first_.emplace(filled_, passage).lanes(goals_);
  for (const Tile& tile : tiles_) {
    if (at_first_->covers(tile.at)) continue;
    clear_ -= tile.nearness == 0 ? 1 : 0;
    usable_ -= tile.nearness <= 1 ? 1 : 0;
  }
}

template <class Change>
void RoomSpace::change_cells(Rect r, Change change) {
  r = intersection(r, box_);
  if (r.empty()) return;
  std::uint8_t* const first = &cell(corner(r));
  for (int y = 0, width = box_.w; y < r.h; ++y) std::for_each_n(first + y * width, r.w, change);
}

WalkableFloor& RoomSpace::walkable() {
  return walkable_ ? *walkable_ : walkable_.emplace(interior_);
}

[[gnu::flatten]] void RoomSpace::find_vacant_tiles() {
  const Rect box = inflated(box_, -1);
  for (const Rect r : interior_.floor) change_cells(r, [](std::uint8_t& own) { own = 1; });
  for (const auto& [threshold, side] : interior_.thresholds) {
    const Rect door = shifted(threshold, directions[side]);
    change_cells(intersection(box, inflated(door, 2)), [](std::uint8_t& own) { own += own == 1 ? 1 : 0; });
    change_cells(intersection(box, inflated(door, 1)), [](std::uint8_t& own) { own += own == 2 ? 1 : 0; });
    change_cells(ahead(door, opposite(side), passage_), [](std::uint8_t& own) { own = 0; });
  }
  const bool crowded = 3 * std::ranges::count_if(interior_.fixtures, &Fixture::flat) > area(interior_.floor);
  for (const Fixture fixture : interior_.fixtures) {
    if ((!fixture.flat || !crowded) && box.contains(fixture.at)) cell(fixture.at) = 0;
  }
  if (!is_plainly_joined(interior_, box)) {
    for_each_tile(box, [&](Point p) {
      if (!walkable().reached(p)) cell(p) = 0;
    });
  }
  std::array<int, 4> counts{};
  std::vector<Tile> tiles;
  tiles.reserve(area(interior_.floor));
  for (int y = box.y; y < box.bottom(); ++y) {
    const std::uint8_t* row = &cell({box.x, y});
    for (int x = box.x; x < box.right(); ++x) {
      const int own = *row++;
      if (own == 0) continue;
      ++counts[own];
      tiles.push_back({{x, y}, own - 1});
    }
  }
  tiles_ = std::move(tiles);
  clear_ = counts[1];
  usable_ = counts[1] + counts[2];
}

void RoomSpace::gather_at_honour() {
  const Honour honour(interior_, 1);
  const auto best = std::ranges::min_element(
      tiles_, {}, [&](const Tile& tile) { return std::pair(tile.nearness, honour.rank(tile.at)); });
  if (best != tiles_.end()) meeting_ = best->at;
}

/// Of a few tiles by chance, the one with the most clear floor about it.
Point RoomSpace::meeting_place(Random& random) {
  Point best;
  int most = -1;
  for (int tries = 0; tries < 4; ++tries) {
    const Point tile = random.pick(tiles_).at;
    int space = 0;
    for (int y = tile.y - 1; y <= tile.y + 1; ++y) {
      const std::uint8_t* const row = &cell({tile.x, y});
      space += (row[-1] == 1 ? 1 : 0) + (row[0] == 1 ? 1 : 0) + (row[1] == 1 ? 1 : 0);
    }
    if (space > most) std::tie(best, most) = std::pair(tile, space);
  }
  return best;
}

void RoomSpace::rank_tiles(StockClass of, Random& random) {
  constexpr int large_group = 5;
  constexpr int outweighs_distance = 1 << 26;
  if (of == StockClass::enemy && (!meeting_ || gathered_ >= large_group)) {
    meeting_ = meeting_place(random);
    gathered_ = 0;
  }
  // A rank ends in the tile's place in the list. The noise is the top of a cheap sequence.
  const auto rank_by = [&](auto rank_of) {
    std::uint64_t noise = random.next() | 1U;
    for (std::int64_t place = 0; Tile & tile : tiles_) {
      noise *= 0xD1342543DE82EF95;
      tile.rank = static_cast<std::int64_t>(rank_of(tile, static_cast<int>(noise >> 38U))) << 32U | place++;
    }
  };
  if (of == StockClass::treasure) {
    rank_by(
        [honour = Honour(interior_, 0)](const Tile& tile, int /*noise*/) { return honour.rank(tile.at); });
  } else if (of == StockClass::enemy) {
    rank_by([meeting = *meeting_](const Tile& tile, int noise) {
      return tile.nearness * outweighs_distance + 2 * squared_distance(tile.at, meeting) +
             noise / (outweighs_distance / 4);
    });
  } else {
    rank_by([of](const Tile& tile, int noise) {
      return (of == StockClass::trap && tile.nearness != 1 ? outweighs_distance : 0) + noise;
    });
  }
}

[[gnu::flatten]] void RoomSpace::put(Marker marker, int count, Random& random, std::vector<Marker>& markers) {
  constexpr std::size_t picked_singly = 8;  // most groups are placed before a sort would pay
  if (tiles_.empty()) return;
  Fixture fixture = fixture_of(marker);
  const StockClass of = class_of(marker.kind);
  rank_tiles(fixture.goal ? StockClass::treasure : of, random);
  if (fixture.goal) marker.facing = facing_to(opposite(far_side(interior_)));
  if (of == StockClass::enemy) gathered_ += count;
  // The tiles that have been tried gather at the end of the list.
  auto untried = tiles_.end();
  for (std::size_t tried = 0; count > 0 && untried != tiles_.begin(); ++tried) {
    if (tried < picked_singly)
      std::iter_swap(untried - 1, std::ranges::min_element(tiles_.begin(), untried, {}, &Tile::rank));
    if (tried == picked_singly) std::ranges::sort(tiles_.begin(), untried, std::greater(), &Tile::rank);
    Tile& tile = *--untried;
    fixture.at = tile.at;
    if (!take(fixture)) continue;
    cell(tile.at) = 0;
    tile.nearness = -1;
    marker.at = tile.at;
    if (--count == 0) {
      markers.push_back(std::move(marker));
      break;
    }
    markers.push_back(marker);
  }
  tiles_.erase(std::remove_if(untried, tiles_.end(), [](const Tile& tile) { return tile.nearness < 0; }),
               tiles_.end());
}

bool RoomSpace::take(Fixture fixture) {
  if (fixture.blocks && (needed_[fixture.at] != 0 || !walkable().can_spare(fixture.at))) return false;
  if (!keeps_wide_ways(fixture)) return false;
  if (fixture.blocks) walkable().block(fixture.at);
  keep_usable(fixture);
  return true;
}

[[gnu::noinline]] bool RoomSpace::keeps_wide_ways(Fixture fixture) {
  if (!at_first_) return true;
  if (fixture.blocks ? lanes_[fixture.at] != 0 : !at_first_->covers(fixture.at)) return false;
  if (fixture.goal && !fixture.blocks && lanes_[fixture.at] == 0) {
    const Clearance clearance(filled_, passage_);
    if (!clearance.covers(fixture.at)) return false;
    goals_.push_back(fixture.at);
    lanes_ = clearance.lanes(goals_);
  }
  filled_.fixtures.push_back(fixture);
  return true;
}

void RoomSpace::keep_usable(Fixture fixture) {
  if (fixture.goal && fixture.blocks) needed_.fill(inflated(tile_rect(fixture.at), 1), 1);
}

}  // namespace warren
