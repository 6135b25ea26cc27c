
#include <algorithm>
#include <deque>
#include <limits>
#include <span>

#include "core/base/lists.hpp"
#include "core/generate/generators/digger/dig_site.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/model/plan.hpp"
#include "core/routing/route.hpp"

namespace warren::digging {
namespace {

constexpr std::size_t sources_tried = 5;  ///< the nearest to the pin
constexpr int tries_afar = 12;            ///< that fit; few, so that a trail wanders
constexpr int tries_near = 300;
constexpr int most_stalls = 2;  ///< rooms in a row that come no nearer

/// A floor, and the only places where it takes doors if there are such.
struct Berth {
  Shape floor;
  const std::vector<Doorway>* doorways;
  bool corridor;
};

/// Rooms and corridors that are not built yet, each on the one before.
struct Chain {
  Source from;
  std::vector<Try> pieces;
};

class TrailDigger {
 public:
  TrailDigger(Draft& draft, DigSite& site, const Destination& to, Random& random)
      : draft_(draft),
        site_(site),
        to_(to),
        random_(random),
        stride_((stride_of(site).tiles.x + stride_of(site).tiles.y) / 2) {
    for (Source source : site.sources()) {
      source.depth = to.origin_distance(source.id);
      if (source.depth >= 0) near_.emplace_back(estimate(berth(source.id).floor, source.depth), source);
    }
  }

  bool run() {
    for (int stalls = 0, least = std::numeric_limits<int>::max(); !near_.empty();) {
      std::ranges::stable_sort(near_, {}, [](const auto& entry) { return entry.first; });
      near_.resize(std::min(near_.size(), 4 * sources_tried));
      for (const auto& [rest, source] : near_) {
        if (const auto leg = dock_from(berth(source.id), source.depth, {})) return build(source.id, *leg);
      }
      stalls = near_[0].first < least ? 0 : stalls + 1;
      least = std::min(least, near_[0].first);
      if (stalls > 0 && bend()) return true;
      if (site_.wanted() <= 0 || stalls > most_stalls || !advance()) return bend();
    }
    return false;
  }

 private:
  [[nodiscard]] Berth berth(Id id) const {
    const Room& room = *find_item(draft_.plan().rooms, id);
    return {room.rects, draft_.doorways(id), room.kind == RoomKind::corridor};
  }

  /// The tiles still to go from a floor, counting the rooms that the pin's rule asks for before it.
  [[nodiscard]] int estimate(const Shape& floor, int depth) const {
    int least = std::numeric_limits<int>::max() / 2;
    for (const auto& [room, from] : to_.entries) {
      const int gap = gap_between(bounds(floor), bounds(find_item(draft_.plan().rooms, room)->rects));
      const int owed = stride_ * (from.min - depth);
      if (depth <= from.max) least = std::min(least, std::max(gap, owed + std::abs(gap - owed) / 4));
    }
    return least;
  }

  /// The way from one rect of floor to another that lies toward a side, if the recipe has such corridors.
  std::optional<Rect> way_between(const Berth& a, Rect from, const Berth& b, Rect into, int side,
                                  const Shape& planned) {
    const int gap = gap_between(from, into);
    const Range lengths = site_.corridor_lengths();
    const int corridors = site_.corridor_after_room().millionths;
    const bool door_alone = gap == 1 && (corridors < Chance::certain || a.corridor || b.corridor);
    if (!door_alone && (corridors == 0 || gap - 2 < lengths.min || gap - 2 > lengths.max))
      return std::nullopt;
    const Rect facing = intersection(ahead(from, side, gap), ahead(into, opposite(side), gap));
    const int width = door_alone || a.doorways != nullptr || b.doorways != nullptr ? draft_.passage()
                                                                                   : site_.corridor_width();
    const int places = facing.empty() || along(facing, side + 1) != gap ? 0 : along(facing, side) - width + 1;
    for (int i = 0; i < places; ++i) {
      const Rect first = shifted(facing, directions[upright(side) ? 2 : 1] * ((i + places / 2) % places));
      const Rect way{first.x, first.y, upright(side) ? gap : width, upright(side) ? width : gap};
      const auto admits = [&](const Berth& end, int toward) {
        return (end.doorways == nullptr || on_spots(*end.doorways, edge(way, toward))) &&
               all_tiles(ahead(way, toward, draft_.passage()),
                         [&](Point p) { return contains(end.floor, p); });
      };
      if (admits(a, opposite(side)) && admits(b, side) &&
          (door_alone || site_.free(between_doors(way, side))) &&
          !overlap(planned, with_side_walls(way, side)) && draft_.tiles().vacant(with_side_walls(way, side)))
        return way;
    }
    return std::nullopt;
  }

  /// A straight way into a pin.
  std::optional<Leg> dock_from(const Berth& from, int depth, const Shape& planned) {
    for (const auto& [room, distances] : to_.entries) {
      if (depth < distances.min || depth > distances.max) continue;
      const Berth pin = berth(room);
      if (gap_between(bounds(from.floor), bounds(pin.floor)) > site_.corridor_lengths().max + 2) continue;
      for (const Rect a : from.floor) {
        for (const Rect b : pin.floor) {
          const int side = b.x >= a.right() ? 1 : b.right() <= a.x ? 3 : b.y >= a.bottom() ? 2 : 0;
          if (const auto way = way_between(from, a, pin, b, side, planned))
            return straight_leg(0, room, *way, side);
        }
      }
    }
    return std::nullopt;
  }

  /// Tries a last corridor that bends, if the recipe has corridors at all.
  bool bend() {
    if (site_.corridor_after_room() == Chance{}) return false;
    const Range lengths = site_.corridor_lengths();
    for (const auto& [rest, from] : std::span(near_).first(near_.size() / 3 + 1)) {
      for (const auto& [pin, distances] : to_.entries) {
        if (rest > lengths.max + 2 || from.depth < distances.min || from.depth > distances.max) continue;
        if (const auto leg = short_route(draft_, from.id, pin, lengths)) return build(from.id, *leg);
      }
    }
    return false;
  }

  /// Builds the last leg of the trail. A hidden pin gets its secret door at the near end.
  bool build(Id from, Leg leg) {
    leg.from = from;
    draft_.add_leg(leg, to_.door);
    for (const Rect r : leg.floor) site_.take(r);
    draft_.report([&] {
      return Step{.text = "Growth reaches the pinned " + draft_.mention(leg.to),
                  .area = united(leg.floor, {leg.last_door})};
    });
    return true;
  }

  /// Adds corridors to a chain until one more room, as the digger would. `last` becomes that room.
  bool extend(Chain& chain, Source& last, Shape& planned, std::deque<std::vector<Doorway>>& spots) {
    for (int pieces = 0; pieces < 4; ++pieces) {
      const std::uint64_t draw = random_.next();
      const Spot spot = site_.pick_spot(last, Digits(draw));
      if (!site_.vacant(spot.behind())) return false;
      const Try next = site_.propose(last, spot, Random(draw));
      const Shape floor = next.shape();
      const auto repeats = [&](const Try& piece) {
        return piece.stamp != nullptr && next.stamp != nullptr && piece.stamp->of == next.stamp->of;
      };
      if (!site_.fits(next) || std::ranges::any_of(chain.pieces, repeats) ||
          std::ranges::any_of(floor, [&](Rect r) { return overlap(planned, inflated(r, 1)); }))
        return false;
      chain.pieces.push_back(next);
      append_all(planned, floor);
      last = {0, next.floor, next.side, next.corridor, last.depth + (next.corridor ? 0 : 1)};
      if (next.stamp != nullptr)
        last.doorways = &spots.emplace_back(shifted(*next.stamp, corner(next.floor)).spots);
      if (!next.corridor) return true;
    }
    return false;
  }

  /// Builds the best of some chains: one that ends where the pin can be entered, or else nearest to it.
  bool advance() {
    const bool close = near_[0].first < 2 * stride_;
    std::optional<Chain> best;
    int least = std::numeric_limits<int>::max();
    const int wanted = close ? tries_near : tries_afar;
    for (int tries = 0, found = 0; found < wanted && tries < 12 * wanted && least > 0; ++tries) {
      const auto choices = static_cast<int>(std::min(near_.size(), sources_tried));
      const int first = random_.below(choices);
      Chain chain{near_[std::min(first, random_.below(choices))].second};
      Source last = chain.from;
      Shape planned;
      std::deque<std::vector<Doorway>> spots;
      if (!extend(chain, last, planned, spots)) continue;
      ++found;
      const auto docks = [&] {
        return dock_from({chain.pieces.back().shape(), last.doorways, false}, last.depth, planned)
            .has_value();
      };
      int score = docks() ? 0 : 2 + estimate(chain.pieces.back().shape(), last.depth);
      // Door spots seldom face each other, so it may take two rooms to line them up.
      if (const auto own = std::ssize(chain.pieces); close && score > 0 && site_.wanted() > 1) {
        if (extend(chain, last, planned, spots) && docks()) {
          score = 1;
        } else {
          chain.pieces.erase(chain.pieces.begin() + own, chain.pieces.end());
        }
      }
      if (score < least) best = std::move(chain);
      least = std::min(least, score);
    }
    if (!best) return false;
    Source last = best->from;
    for (const Try& piece : best->pieces) {
      site_.build(last, piece);
      last = site_.sources().back();
      near_.emplace(near_.begin(), estimate(piece.shape(), last.depth), last);
    }
    return true;
  }

  Draft& draft_;
  DigSite& site_;
  const Destination& to_;
  Random& random_;
  int stride_;
  std::vector<std::pair<int, Source>> near_;  ///< with the estimate of each
};

}  // namespace

Stride stride_of(const DigSite& site) {
  const auto mean = [](Range range) { return (range.min + range.max) / 2; };
  const int between = 1 + static_cast<int>(std::int64_t{mean(site.corridor_lengths()) + 1} *
                                           site.corridor_after_room().millionths / Chance::certain);
  return {{mean(site.room_sizes().w) + between, mean(site.room_sizes().h) + between}, site.wanted(), 100};
}

std::optional<Setback> dig_trails(Draft& draft, DigSite& site) {
  Random random = draft.stream("trails");
  return lead_to_pins(draft, stride_of(site),
                      [&](const Destination& to) { return TrailDigger(draft, site, to, random).run(); });
}

}  // namespace warren::digging
