#include "core/generate/generators/digger/dig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/generate/generators/digger/dig_site.hpp"
#include "core/generate/passes/templates.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Failed tries after which a room or corridor is no longer picked.
constexpr int patience = 20;

using namespace digging;

class Digger {
 public:
  Digger(Draft& draft, const DigSettings& settings)
      : draft_(draft), random_(draft.stream("grow")), site_(draft, settings), settings_(settings) {}

  std::optional<Setback> run() {
    if (room_with_role(draft_.pins(), role::start) == nullptr && !plant(role::start)) {
      return Setback{Cause::no_space_for_start, "there is no space for the start room"};
    }
    if (auto setback = dig_trails(draft_, site_)) return setback;
    const std::size_t before = draft_.plan().rooms.size();
    grow();
    if (site_.wanted() > 0 && draft_.context().planned) {
      site_.allow_off_centre();
      settings_.symmetry = {};
      site_.sources() = std::exchange(worn_out_, {});
      grow();
    }
    // A pinned start may be shut in. What grows elsewhere is joined to it afterwards.
    const bool stuck = site_.wanted() > 0 && draft_.plan().rooms.size() == before && draft_.keeps_rooms() &&
                       draft_.in_hand() == nullptr;
    if (stuck && plant({})) grow();
    note_shortfall();
    return std::nullopt;
  }

 private:
  void note_shortfall() {
    const bool furnished = !draft_.context().stamps.empty();
    const int made = site_.wanted() > 0 || furnished ? count_rooms(draft_.plan()) : 0;
    std::string cause;
    if (furnished && !draft_.keeps_rooms() && spots_used_up()) {
      const auto& stamps = draft_.context().stamps;
      cause = fmt::format("{} too few door spots for one room to lead to another",
                          stamps.size() == 1 ? "the template " + in_quotes(stamps[0][0].of->name) + " has"
                                             : "the templates have");
    } else if (site_.wanted() > made) {
      cause = fmt::format("digging stopped at {} of {} rooms for lack of space", made, made + site_.wanted());
    }
    if (!cause.empty()) draft_.shortfall = Setback{Cause::growth_stopped, cause};
  }

  [[nodiscard]] bool spots_used_up() const {
    std::size_t spots = 0;
    for (const Room& room : draft_.plan().rooms) {
      if (room.kind == RoomKind::corridor) continue;
      if (draft_.doorways(room.id) == nullptr) return false;
      spots += draft_.doorways(room.id)->size();
    }
    for (const Door& door : draft_.plan().doors) {
      for (const Id room : door.rooms) spots -= draft_.doorways(room) != nullptr ? 1 : 0;
    }
    return spots == 0 && draft_.passage() == 1;
  }

  /// A level whose start is at the edge would spread along that edge. So the nearer of two sources is taken,
  /// and a step to the side counts for more than a step ahead.
  Source& pick_source(Digits dice) {
    std::vector<Source>& sources = site_.sources();
    Source& one = sources[dice.below(static_cast<int>(sources.size()))];
    if (heading_ < 0) return one;
    Source& other = sources[dice.below(static_cast<int>(sources.size()))];
    const auto distance = [&](const Source& source) {
      const Point off = middle(source.rect) - entrance_;
      return manhattan(off, {}) + 2 * std::abs(upright(heading_) ? off.y : off.x);
    };
    return distance(other) < distance(one) ? other : one;
  }

  void grow() {
    std::vector<Source>& sources = site_.sources();
    // Drawn a try ahead, so that the processor has it at hand after a wrong guess at how a try ends.
    for (std::uint64_t next = random_.next(); site_.wanted() > 0 && !sources.empty();) {
      const std::uint64_t draw = std::exchange(next, random_.next());
      Source& source = pick_source(Digits(draw >> 32U));
      const Spot spot = site_.pick_spot(source, Digits(draw));
      // Each try has a stream of its own, so the rest of a hopeless one need not be drawn.
      const Random dice(draw);
      if (site_.vacant(spot.behind())) {
        const Try attempt = site_.propose(source, spot, dice);
        if (site_.fits(attempt) && build(source, attempt, Random(~draw))) continue;
      }
      draft_.report_idle([&] { return site_.explain_failure(source, spot, dice); });
      if (++source.failures == patience) {
        source.failures = 0;
        if (draft_.context().planned) worn_out_.push_back(source);
        source = sources.back();
        sources.pop_back();
      }
    }
  }

  /// The axis in which a try is to be mirrored. Twins go on in theirs, and any other source may grow a pair
  /// of wings to its left and right. A template takes doors only at its spots, so templates have no twins.
  [[nodiscard]] std::optional<Axis> axis_for(const Source& source, const Try& attempt, Random dice) const {
    if (settings_.symmetry == Chance{} || !draft_.context().stamps.empty()) return std::nullopt;
    const bool is_wing = source.heading >= 0 && (source.heading + attempt.side) % 2 == 1;
    if (source.twin == 0 && !is_wing) return std::nullopt;
    if (!(source.twin != 0 && source.corridor) && !dice.happens(settings_.symmetry)) return std::nullopt;
    return source.twin != 0 ? source.axis : Axis::through(source.rect, source.heading);
  }

  /// Builds a try that fits, and perhaps its mirror image. Builds neither if the image does not fit.
  bool build(Source source, const Try& attempt, Random dice) {
    const std::optional<Axis> axis = axis_for(source, attempt, dice);
    if (!axis) {
      site_.build(source, attempt);
      return true;
    }
    const Try image{axis->mirrored(attempt.floor), axis->mirrored(attempt.door), axis->mirrored(attempt.side),
                    attempt.corridor};
    if (!site_.fits(image) || overlap(inflated(image.floor, 1), attempt.floor)) return false;
    site_.build(source, attempt);
    if (site_.wanted() == 0) return true;
    if (source.twin != 0) source.id = source.twin;
    site_.build(source, image);
    const auto pair = site_.sources().end() - 2;
    pair[0].twin = pair[1].id;
    pair[1].twin = pair[0].id;
    pair[0].axis = pair[1].axis = *axis;
    return true;
  }

  /// Adds a room with no way to it: where it suits the pins, or else on the free ground nearest to the
  /// middle of the ground or of one of its edges.
  bool plant(std::string_view role) {
    const auto& patch = draft_.pins().patch;
    const Sizes sizes = site_.room_sizes();
    const Rect site = patch ? intersection(patch->area, site_.ground()) : site_.ground();
    if (site.w < sizes.w.min || site.h < sizes.h.min) return false;
    const Stamp* stamp = StampLot(draft_, has_templates_for(draft_, role) ? role : "", 0).pick(random_);
    if (stamp != nullptr && !Rect{0, 0, site.w, site.h}.contains(bounds(stamp->floor))) stamp = nullptr;
    const auto side_within = [&](Range sides, int most) {
      Digits dice(random_.next() >> 32U);
      return site_.room_side({sides.min, std::min(sides.max, most)}, dice);
    };
    const int w = stamp != nullptr ? bounds(stamp->floor).w : side_within(sizes.w, site.w);
    const int h = stamp != nullptr ? bounds(stamp->floor).h : side_within(sizes.h, site.h);
    Rect centred{site.x + (site.w - w) / 2, site.y + (site.h - h) / 2, w, h};
    if (settings_.start_at_edge && !draft_.keeps_rooms() && !patch) heading_ = random_.below(4);
    if (heading_ >= 0) {
      const Point outside = corner(centred) - directions[heading_] * std::max(site.w, site.h);
      const Point at = clamped(outside, {site.x, site.y, site.w - w + 1, site.h - h + 1});
      centred = {at.x, at.y, w, h};
    }
    const auto around = [&](Point p) { return Rect{p.x - w / 2, p.y - h / 2, w, h}; };
    const auto is_free = [&](Point p) { return site_.free(around(p)); };
    if (const auto tile = start_near_pins(draft_, stride_of(site_), is_free)) centred = around(*tile);
    for (int ring = 0; ring <= std::max(site.w, site.h); ring += 1 + ring / 32) {
      for (int i = 0; i <= 8 * ring; i += 1 + ring / 32) {
        const Point out = directions[i % 4];
        const Rect floor = shifted(centred, out * ring + turned(out) * (i / 4 - ring));
        if (!site_.free(floor)) continue;
        const Id id = draft_.add_room(RoomKind::room, {floor}, role);
        if (stamp != nullptr) draft_.stamp(id, *stamp, corner(floor));
        site_.add_first(id, floor, heading_);
        entrance_ = middle(floor);
        // Most entrances stand out from the level, and the others have wings.
        site_.sources().back().only_ahead = heading_ >= 0 && random_.below(4) > 0;
        draft_.report([&] {
          return step_at({floor}, "Room {}, {}×{}, {}", draft_.label(id), w, h,
                         role.empty() ? "begins a new part" : "is the start");
        });
        return true;
      }
    }
    return false;
  }

  Draft& draft_;
  Random random_;
  DigSite site_;
  DigSettings settings_;
  int heading_ = -1;              ///< the side that leads inward from a start at the edge
  Point entrance_;                ///< the middle of that start
  std::vector<Source> worn_out_;  ///< sources of a planned level whose walls have no middle left
};

}  // namespace

Pass dig_pass(const DigSettings& settings) {
  return {Stage::grow, [=](Draft& draft) { return Digger(draft, settings).run(); }};
}

}  // namespace warren
