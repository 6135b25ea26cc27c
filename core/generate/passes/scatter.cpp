#include "core/generate/passes/scatter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analyze/keys.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Tiles that are reached and hold nothing, away from the doors.
std::vector<Point> vacant_tiles(const Interior& interior, const WalkableFloor& walkable, int passage) {
  const Rect box = bounds(interior.floor);
  Grid taken(box);
  for (const Fixture fixture : interior.fixtures) taken.set(fixture.at, 1);
  for (const auto& [threshold, side] : interior.thresholds)
    taken.fill(intersection(box, ahead(ahead(threshold, side), opposite(side), passage)), 1);
  std::vector<Point> tiles;
  tiles.reserve(box.w * box.h);
  for_each_tile(box, [&](Point p) {
    if (walkable.reached(p) && taken[p] == 0) tiles.push_back(p);
  });
  return tiles;
}

/// Keeps a wide way open between a room's doors, and to its keys and chests.
class WideWays {
 public:
  WideWays(const Interior& interior, int width) : width_(width) {
    if (width == 1) return;
    interior_ = interior;
    for (const Fixture fixture : interior.fixtures) {
      if (fixture.goal) goals_.push_back(fixture.at);
    }
    lanes_ = at_first_.emplace(interior_, width).lanes(goals_);
  }

  /// False if the marker would be in the way, or out of reach.
  bool take(Fixture marker) {
    if (width_ == 1) return true;
    if (marker.blocks ? lanes_[marker.at] != 0 : !at_first_->covers(marker.at)) return false;
    if (marker.goal && !marker.blocks && lanes_[marker.at] == 0) {
      const Clearance clearance(interior_, width_);
      if (!clearance.covers(marker.at)) return false;
      goals_.push_back(marker.at);
      lanes_ = clearance.lanes(goals_);
    }
    interior_.fixtures.push_back(marker);
    return true;
  }

 private:
  int width_;
  Interior interior_;
  std::vector<Point> goals_;
  std::optional<Clearance> at_first_;
  Grid lanes_;
};

void scatter_contents(Draft& draft, const std::vector<ContentsRule>& rules) {
  const Plan& plan = draft.plan();
  const Scatter scatter(plan, draft.params(), rules, draft.seed());
  for (int node = 0; node < std::ssize(plan.rooms); ++node) {
    const Room& room = plan.rooms[node];
    std::vector<Marker> markers = draft.kept(room.id) ? std::vector<Marker>() : scatter.for_room(room, node);
    for (Marker& marker : markers) {
      marker.id = draft.new_marker_id();
      draft.put(std::move(marker));
    }
    if (markers.empty()) continue;
    draft.report([&] {
      return step_at(room.rects, "Room {} gets {} by the contents table", draft.label(room.id),
                     counted(std::ssize(markers), "marker"));
    });
  }
}

}  // namespace

Pass contents_pass(const Params& params) {
  return {Stage::contents, [rules = contents_rules(params)](Draft& draft) {
            if (!rules.empty()) scatter_contents(draft, rules);
            return std::nullopt;
          }};
}

Scatter::Scatter(const Plan& plan, const Params& params, const std::vector<ContentsRule>& rules,
                 std::uint64_t seed)
    : rules_(rules),
      seed_(Random(seed, "contents", value_or(params, contents_seed_key, 0)).next()),
      passage_(value_or(params, passage_key, 1)),
      graph_(plan),
      away_(graph_.rooms_away(graph_.start())),
      interiors_(interiors(plan, marker_nodes(plan))) {
  for (const int away : away_) farthest_ = std::max(farthest_, away);
}

std::vector<Marker> Scatter::for_room(const Room& room, int node) const {
  std::vector<Marker> placed;
  if (room.kind != RoomKind::room || rules_.empty()) return placed;
  const Interior& interior = interiors_[node];
  WalkableFloor walkable(interior);
  std::vector<Point> tiles = vacant_tiles(interior, walkable, passage_);
  WideWays ways(interior, passage_);
  // The tiles from which a chest that blocks the way is used.
  Grid needed;
  const auto keep_clear = [&](Fixture marker) {
    if (marker.goal && marker.blocks) needed.fill(inflated(tile_rect(marker.at), 1), 1);
  };
  std::ranges::for_each(interior.fixtures, keep_clear);

  for (const ContentsRule& rule : rules_) {
    if (!rule.applies_to(room.role) || (rule.dead_end && !graph_.dead_end(node))) continue;
    Random random(seed_, rule.name, room.id);
    // In 256ths, so that a fraction of a marker is a chance of one.
    const std::int64_t more = std::int64_t{256} * (rule.far - rule.near);
    std::int64_t share = 256 * rule.near + (room.intensity ? more * *room.intensity / 100
                                                           : more * std::max(0, away_[node]) / farthest_);
    if (rule.area > 0) share = share * area(room.rects) / rule.area;
    auto count = std::min<std::int64_t>((share + random.below(256)) / 256, most_markers);
    for (std::size_t untried = tiles.size(); count > 0 && untried > 0;) {
      std::swap(tiles[random.below(static_cast<int>(untried))], tiles[untried - 1]);
      Marker made{.kind = rule.kind, .at = tiles[--untried], .blocks = rule.blocks, .rule = rule.name};
      const Fixture marker = fixture_of(made);
      if (marker.blocks && (needed[marker.at] != 0 || !walkable.can_spare(marker.at))) continue;
      if (!ways.take(marker)) continue;
      if (marker.blocks) walkable.block(marker.at);
      keep_clear(marker);
      placed.push_back(std::move(made));
      tiles[untried] = tiles.back();
      tiles.pop_back();
      --count;
    }
  }
  return placed;
}

}  // namespace warren
