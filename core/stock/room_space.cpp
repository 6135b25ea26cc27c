#include "core/stock/room_space.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/honour.hpp"
#include "core/stock/tables.hpp"

namespace warren {
namespace {

/// Tiles that are reached and hold nothing, outside the doorways. Where water or rugs cover a third of the
/// floor, their tiles count too.
std::vector<Point> vacant_tiles(const Interior& interior, const WalkableFloor& walkable, int passage) {
  const Rect box = bounds(interior.floor);
  Grid taken(box);
  const bool crowded = 3 * std::ranges::count_if(interior.fixtures, &Fixture::flat) > area(interior.floor);
  for (const Fixture fixture : interior.fixtures) {
    if (!fixture.flat || !crowded) taken.set(fixture.at, 1);
  }
  for (const auto& [threshold, side] : interior.thresholds)
    taken.fill(intersection(box, ahead(ahead(threshold, side), opposite(side), passage)), 1);
  std::vector<Point> tiles;
  tiles.reserve(box.w * box.h);
  for_each_tile(box, [&](Point p) {
    if (walkable.reached(p) && taken[p] == 0) tiles.push_back(p);
  });
  return tiles;
}

int squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace

RoomSpace::RoomSpace(const Interior& interior, int passage)
    : interior_(interior),
      passage_(passage),
      walkable_(interior),
      near_doors_(bounds(interior.floor)),
      tiles_(vacant_tiles(interior, walkable_, passage)) {
  for (const int nearness : {1, 2}) {
    for (const auto& [threshold, side] : interior.thresholds)
      near_doors_.fill(intersection(near_doors_.box(), inflated(ahead(threshold, side), 3 - nearness)),
                       nearness);
  }
  for (const Fixture fixture : interior.fixtures) keep_usable(fixture);
  if (passage == 1) return;
  filled_ = interior;
  for (const Fixture fixture : interior.fixtures) {
    if (fixture.goal) goals_.push_back(fixture.at);
  }
  lanes_ = at_first_.emplace(filled_, passage).lanes(goals_);
}

int RoomSpace::clear_tiles() const {
  return static_cast<int>(std::ranges::count_if(tiles_, [&](Point tile) {
    return nearness_to_doors(tile) == 0 && (!at_first_ || at_first_->covers(tile));
  }));
}

int RoomSpace::usable_tiles() const {
  return static_cast<int>(std::ranges::count_if(tiles_, [&](Point tile) {
    return nearness_to_doors(tile) < 2 && (!at_first_ || at_first_->covers(tile));
  }));
}

void RoomSpace::gather_at_honour() {
  const Honour honour(interior_, 1);
  const auto best = std::ranges::min_element(tiles_, {}, [&](Point tile) {
    return std::tuple(nearness_to_doors(tile), honour.rank(tile), tile.y, tile.x);
  });
  if (best != tiles_.end()) meeting_ = *best;
}

/// Of a few tiles by chance, the one with the most clear floor about it.
Point RoomSpace::meeting_place(Random& random) const {
  Point best;
  int most = -1;
  for (int tries = 0; tries < 4; ++tries) {
    const Point tile = random.pick(tiles_);
    const auto space = static_cast<int>(std::ranges::count_if(tiles_, [&](Point other) {
      return squared_distance(tile, other) <= 2 && nearness_to_doors(other) == 0;
    }));
    if (space > most) std::tie(best, most) = std::pair(tile, space);
  }
  return best;
}

std::vector<int> RoomSpace::ranks_for(const Marker& marker, Random& random) {
  constexpr int large_group = 5;
  constexpr int outweighs_distance = 1 << 26;
  const StockClass of = is_goal(marker) ? StockClass::treasure : class_of(marker.kind);
  if (of == StockClass::enemy && (!meeting_ || gathered_ >= large_group)) {
    meeting_ = meeting_place(random);
    gathered_ = 0;
  }
  const std::optional<Honour> honour =
      of == StockClass::treasure ? std::optional(Honour(interior_, 0)) : std::nullopt;
  std::vector<int> ranks;
  ranks.reserve(tiles_.size());
  for (const Point tile : tiles_) {
    const int nearness = nearness_to_doors(tile);
    if (honour) {
      ranks.push_back(honour->rank(tile));
    } else if (of == StockClass::enemy && meeting_) {
      ranks.push_back(nearness * outweighs_distance + 2 * squared_distance(tile, *meeting_) +
                      random.below(4));
    } else {
      ranks.push_back((of == StockClass::trap && nearness != 1 ? outweighs_distance : 0) +
                      random.below(outweighs_distance));
    }
  }
  return ranks;
}

void RoomSpace::put(Marker marker, int count, Random& random, std::vector<Marker>& markers) {
  if (tiles_.empty()) return;
  const std::vector<int> ranks = ranks_for(marker, random);
  Fixture fixture = fixture_of(marker);
  if (fixture.goal) marker.facing = facing_to(Honour(interior_, 0).front());
  if (class_of(marker.kind) == StockClass::enemy) gathered_ += count;
  std::vector<int> untried(tiles_.size());
  std::iota(untried.begin(), untried.end(), 0);
  const auto is_worse = [&](int a, int b) { return std::pair(ranks[a], a) > std::pair(ranks[b], b); };
  std::ranges::make_heap(untried, is_worse);
  std::vector<int> taken;
  for (; std::ssize(taken) < count && !untried.empty(); untried.pop_back()) {
    std::ranges::pop_heap(untried, is_worse);
    marker.at = fixture.at = tiles_[untried.back()];
    if (!take(fixture)) continue;
    markers.push_back(marker);
    taken.push_back(untried.back());
  }
  std::ranges::sort(taken, std::greater());
  for (const int place : taken) tiles_.erase(tiles_.begin() + place);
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
