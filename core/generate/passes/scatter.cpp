#include "core/generate/passes/scatter.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/analyze/keys.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/facing.hpp"
#include "core/model/honour.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Tiles that are reached and hold nothing, away from the doors. Where water or rugs cover a third of the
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

/// Finds the tiles for one room's contents.
class Scatterer {
 public:
  Scatterer(const Interior& interior, int passage)
      : interior_(interior),
        walkable_(interior),
        tiles_(vacant_tiles(interior, walkable_, passage)),
        ways_(interior, passage) {
    for (const Fixture fixture : interior.fixtures) keep_usable(fixture);
  }

  /// A reward takes the tiles nearest the place of honour, and anything else takes tiles by chance.
  void scatter(const ContentsRule& rule, int count, Random& random, std::vector<Marker>& markers) {
    Marker made{.kind = rule.kind, .blocks = rule.blocks, .rule = rule.name};
    Fixture fixture = fixture_of(made);
    const std::optional<Honour> honour = fixture.goal ? std::optional(Honour(interior_, 0)) : std::nullopt;
    if (honour) made.facing = facing_to(honour->front());
    const auto rank = [&](Point tile) { return std::tuple(honour->rank(tile), tile.y, tile.x); };
    for (auto untried = tiles_.end(); count > 0 && untried != tiles_.begin();) {
      const auto drawn = honour ? std::ranges::min_element(tiles_.begin(), untried, {}, rank)
                                : tiles_.begin() + random.below(static_cast<int>(untried - tiles_.begin()));
      std::iter_swap(drawn, --untried);
      made.at = fixture.at = *untried;
      if (fixture.blocks && (needed_[fixture.at] != 0 || !walkable_.can_spare(fixture.at))) continue;
      if (!ways_.take(fixture)) continue;
      if (fixture.blocks) walkable_.block(fixture.at);
      keep_usable(fixture);
      markers.push_back(made);
      const auto place = untried - tiles_.begin();
      *untried = tiles_.back();
      tiles_.pop_back();
      untried = tiles_.begin() + place;
      --count;
    }
  }

 private:
  void keep_usable(Fixture fixture) {
    if (fixture.goal && fixture.blocks) needed_.fill(inflated(tile_rect(fixture.at), 1), 1);
  }

  const Interior& interior_;
  WalkableFloor walkable_;
  std::vector<Point> tiles_;
  WideWays ways_;
  Grid needed_;  ///< the tiles from which a chest that blocks the way is used
};

/// A throne that the designer has moved is still the room's throne.
Purpose without_present_centrepieces(Purpose purpose, const Plan& plan, const Room& room) {
  for (FurnitureRule& rule : purpose.rules) {
    const auto is_present = [&](const Marker& marker) {
      return contains(room.rects, marker.at) && has_item(rule.things, marker.kind) &&
             !marker_facts(marker.kind).terrain;
    };
    if ((rule.anchor == Anchor::centre || rule.anchor == Anchor::far_wall) &&
        std::ranges::any_of(plan.markers, is_present))
      rule.chance = {};
  }
  return purpose;
}

void stock_rooms(Draft& draft, const Stocking& stocking) {
  const Plan& plan = draft.plan();
  Scatter scatter(plan, draft.params(), stocking, draft.seed());
  constexpr std::size_t usual_furniture = 12;
  if (stocking.theme != nullptr) draft.expect_markers(usual_furniture * count_rooms(plan));
  std::vector<Marker> markers;
  const auto put_markers = [&] {
    for (Marker& marker : markers) {
      marker.id = draft.new_marker_id();
      draft.put(std::move(marker));
    }
    const auto count = std::ssize(markers);
    markers.clear();
    return count;
  };
  for (int node = 0; node < std::ssize(plan.rooms); ++node) {
    const Room& room = plan.rooms[node];
    if (room.kind != RoomKind::room || draft.kept(room.id)) continue;
    if (const Purpose* purpose = scatter.furnish(node, markers))
      draft.change_room(room.id, [&](Room& own) { own.purpose = purpose->name; });
    if (put_markers() > 0 || !room.purpose.empty()) {
      draft.report([&] {
        return step_at(room.rects, "Room {} is furnished: {}", draft.label(room.id), room.purpose);
      });
    }
    scatter.add_contents(node, markers);
    if (const auto count = put_markers(); count > 0) {
      draft.report([&] {
        return step_at(room.rects, "Room {} gets {} by the contents table", draft.label(room.id),
                       counted(count, "marker"));
      });
    }
  }
}

/// Once doors and shapes are final, each new room's keys go to its place of honour. A template says itself
/// where they lie.
std::optional<Setback> honour_keys(Draft& draft) {
  const Plan& plan = draft.plan();
  if (std::ranges::all_of(plan.markers, &std::string::empty, &Marker::gives)) return std::nullopt;
  const std::vector<int> homes = marker_nodes(plan);
  std::vector<Interior> rooms = interiors(plan, homes);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] < 0 || plan.markers[i].gives.empty()) continue;
    const Room& home = plan.rooms[homes[i]];
    if (draft.kept(home.id) || !home.made_from.empty()) continue;
    Marker key = plan.markers[i];
    Interior& room = rooms[homes[i]];
    std::erase_if(room.fixtures, [&](Fixture each) { return each.goal && each.at == key.at; });
    key.at = key_tile(room);
    add_fixtures(room.fixtures, key);
    if (key.at == plan.markers[i].at) continue;
    draft.put(key);
    draft.report([&] { return step_at({tile_rect(key.at)}, "A {} moves to the place of honour", key.kind); });
  }
  return std::nullopt;
}

}  // namespace

Pass honour_pass() {
  return {Stage::contents, honour_keys};
}

Pass contents_pass(const Context& context) {
  const Furnishing& own = context.recipe.furnishing;
  require_valid(own);
  return {Stage::contents, [stocking = Stocking{contents_rules(context.params), own,
                                                theme_for(own, context.params)}](Draft& draft) {
            if (!stocking.rules.empty() || stocking.theme != nullptr) stock_rooms(draft, stocking);
            return std::nullopt;
          }};
}

Scatter::Scatter(const Plan& plan, const Params& params, const Stocking& stocking, std::uint64_t seed)
    : plan_(plan),
      stocking_(stocking),
      seed_(Random(seed, "contents", value_or(params, contents_seed_key, 0)).next()),
      passage_(value_or(params, passage_key, 1)),
      graph_(plan),
      away_(graph_.rooms_away(graph_.start())),
      interiors_(interiors(plan, marker_nodes(plan))) {
  for (const int away : away_) farthest_ = std::max(farthest_, away);
  if (stocking.theme != nullptr) chooser_.emplace(stocking.own, *stocking.theme, plan, graph_);
}

const Purpose* Scatter::furnish(int node, std::vector<Marker>& markers) {
  const Room& room = plan_.rooms[node];
  Interior& interior = interiors_[node];
  const Purpose* given = room.purpose.empty() ? nullptr : find_purpose(stocking_.own, room.purpose);
  // A template with markers of its own is furnished already.
  const bool chooses = chooser_ && room.purpose.empty() && !room.keeps_purpose &&
                       room.kind == RoomKind::room &&
                       (room.made_from.empty() || std::ranges::all_of(interior.fixtures, &Fixture::goal));
  if ((given == nullptr && !chooses) || !can_be_furnished(interior.floor)) return nullptr;
  Floorspace space(interior, passage_);
  const std::uint64_t seed = Random(seed_, purpose_rule, room.id).next();
  const Purpose* chosen = chooses ? chooser_->furnish_as_suits(node, space, seed) : nullptr;
  // The pieces refer to this copy's names.
  const Purpose followed = given != nullptr ? without_present_centrepieces(*given, plan_, room) : Purpose();
  follow_rules(space, followed, seed, Shortfall::goes_on);
  add_furniture(space, markers, interior.fixtures);
  return chosen;
}

int Scatter::count_for(const ContentsRule& rule, int node, Random& random) const {
  const Room& room = plan_.rooms[node];
  // In 256ths, so that a fraction of a marker is a chance of one.
  const std::int64_t more = std::int64_t{256} * (rule.far - rule.near);
  std::int64_t share = 256 * rule.near + (room.intensity ? more * *room.intensity / 100
                                                         : more * std::max(0, away_[node]) / farthest_);
  if (rule.area > 0) share = share * area(room.rects) / rule.area;
  return static_cast<int>(std::min<std::int64_t>((share + random.below(256)) / 256, most_markers));
}

void Scatter::add_contents(int node, std::vector<Marker>& markers) const {
  const Room& room = plan_.rooms[node];
  if (room.kind != RoomKind::room) return;
  std::optional<Scatterer> scatterer;
  for (const ContentsRule& rule : stocking_.rules) {
    if (!rule.applies_to(room.role) || (rule.dead_end && !graph_.dead_end(node))) continue;
    Random random(seed_, rule.name, room.id);
    const int count = count_for(rule, node, random);
    if (count == 0) continue;
    if (!scatterer) scatterer.emplace(interiors_[node], passage_);
    scatterer->scatter(rule, count, random, markers);
  }
}

}  // namespace warren
