#include "core/stock/room_space.hpp"

#include <algorithm>
#include <tuple>

#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/honour.hpp"

namespace warren {
namespace {

/// A rank is a multiple of this, plus the tile's place in the list.
constexpr std::int64_t one_rank = std::int64_t{1} << 32;

int squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace

RoomSpace::RoomSpace(const Interior& interior, int passage)
    : interior_(interior), passage_(passage), walkable_(interior), vacant_(bounds(interior.floor)) {
  find_vacant_tiles();
  for (const Fixture fixture : interior.fixtures) keep_usable(fixture);
  if (passage == 1) return;
  filled_ = interior;
  for (const Fixture fixture : interior.fixtures) {
    if (fixture.goal) goals_.push_back(fixture.at);
  }
  lanes_ = at_first_.emplace(filled_, passage).lanes(goals_);
}

void RoomSpace::find_vacant_tiles() {
  const Rect box = vacant_.box();
  vacant_.fill(box, 1);
  for (const int nearness : {1, 2}) {
    for (const auto& [threshold, side] : interior_.thresholds)
      vacant_.fill(intersection(box, inflated(shifted(threshold, directions[side]), 3 - nearness)),
                   1 + nearness);
  }
  for (const auto& [threshold, side] : interior_.thresholds)
    vacant_.fill(intersection(box, ahead(shifted(threshold, directions[side]), opposite(side), passage_)), 0);
  const bool crowded = 3 * std::ranges::count_if(interior_.fixtures, &Fixture::flat) > area(interior_.floor);
  for (const Fixture fixture : interior_.fixtures) {
    if ((!fixture.flat || !crowded) && box.contains(fixture.at)) vacant_.set(fixture.at, 0);
  }
  tiles_.reserve(box.w * box.h);
  for (int y = box.y; y < box.bottom(); ++y) {
    int* const row = vacant_.row({box.x, y});
    for (int i = 0; i < box.w; ++i) {
      if (row[i] != 0 && walkable_.reached({box.x + i, y})) {
        tiles_.push_back({{box.x + i, y}, row[i] - 1});
      } else {
        row[i] = 0;
      }
    }
  }
}

int RoomSpace::count_tiles(int most_nearness) const {
  return static_cast<int>(std::ranges::count_if(tiles_, [&](const Tile& tile) {
    return tile.nearness <= most_nearness && (!at_first_ || at_first_->covers(tile.at));
  }));
}

void RoomSpace::gather_at_honour() {
  const Honour honour(interior_, 1);
  const auto best = std::ranges::min_element(
      tiles_, {}, [&](const Tile& tile) { return std::pair(tile.nearness, honour.rank(tile.at)); });
  if (best != tiles_.end()) meeting_ = best->at;
}

/// Of a few tiles by chance, the one with the most clear floor about it.
Point RoomSpace::meeting_place(Random& random) const {
  Point best;
  int most = -1;
  for (int tries = 0; tries < 4; ++tries) {
    const Point tile = random.pick(tiles_).at;
    int space = 0;
    for_each_tile(inflated(tile_rect(tile), 1), [&](Point p) { space += vacant_[p] == 1 ? 1 : 0; });
    if (space > most) std::tie(best, most) = std::pair(tile, space);
  }
  return best;
}

std::vector<std::int64_t> RoomSpace::ranks_for(StockClass of, Random& random) {
  constexpr int large_group = 5;
  constexpr int outweighs_distance = 1 << 26;
  if (of == StockClass::enemy && (!meeting_ || gathered_ >= large_group)) {
    meeting_ = meeting_place(random);
    gathered_ = 0;
  }
  const std::optional<Honour> honour =
      of == StockClass::treasure ? std::optional(Honour(interior_, 0)) : std::nullopt;
  const auto rank_of = [&](const Tile& tile) {
    if (honour) return honour->rank(tile.at);
    if (of == StockClass::enemy)
      return tile.nearness * outweighs_distance + 2 * squared_distance(tile.at, *meeting_) + random.below(4);
    return (of == StockClass::trap && tile.nearness != 1 ? outweighs_distance : 0) +
           random.below(outweighs_distance);
  };
  std::vector<std::int64_t> ranks(tiles_.size());
  for (std::size_t place = 0; place < ranks.size(); ++place)
    ranks[place] = rank_of(tiles_[place]) * one_rank + static_cast<std::int64_t>(place);
  return ranks;
}

void RoomSpace::put(Marker marker, int count, Random& random, std::vector<Marker>& markers) {
  constexpr std::ptrdiff_t picked_singly = 8;  // most groups are placed before a sort would pay
  if (tiles_.empty()) return;
  Fixture fixture = fixture_of(marker);
  const StockClass of = class_of(marker.kind);
  std::vector<std::int64_t> ranks = ranks_for(fixture.goal ? StockClass::treasure : of, random);
  if (fixture.goal) marker.facing = facing_to(Honour(interior_, 0).front());
  if (of == StockClass::enemy) gathered_ += count;
  for (auto next = ranks.begin(); count > 0 && next != ranks.end(); ++next) {
    if (next - ranks.begin() < picked_singly) std::iter_swap(next, std::min_element(next, ranks.end()));
    if (next - ranks.begin() == picked_singly) std::sort(next, ranks.end());
    Tile& tile = tiles_[*next % one_rank];
    marker.at = fixture.at = tile.at;
    if (!take(fixture)) continue;
    markers.push_back(marker);
    vacant_.set(tile.at, 0);
    tile.nearness = -1;
    --count;
  }
  std::erase_if(tiles_, [](const Tile& tile) { return tile.nearness < 0; });
}

bool RoomSpace::take(Fixture fixture) {
  if (fixture.blocks && (needed_[fixture.at] != 0 || !walkable_.can_spare(fixture.at))) return false;
  if (!keeps_wide_ways(fixture)) return false;
  if (fixture.blocks) walkable_.block(fixture.at);
  keep_usable(fixture);
  return true;
}

bool RoomSpace::keeps_wide_ways(Fixture fixture) {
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
