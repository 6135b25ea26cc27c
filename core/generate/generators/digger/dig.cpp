#include "core/generate/generators/digger/dig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/generate/generators/digger/dig_site.hpp"
#include "core/generate/passes/furnish.hpp"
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
      : draft_(draft), random_(draft.stream("grow")), site_(draft, settings) {}

  std::optional<Setback> run() {
    if (room_with_role(draft_.pins(), role::start) == nullptr && !plant(role::start)) {
      return Setback{Cause::no_space_for_start, "there is no space for the start room"};
    }
    if (auto setback = dig_trails(draft_, site_)) return setback;
    const std::size_t before = draft_.plan().rooms.size();
    grow();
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

  void grow() {
    std::vector<Source>& sources = site_.sources();
    // Drawn a try ahead, so that the processor has it at hand after a wrong guess at how a try ends.
    for (std::uint64_t next = random_.next(); site_.wanted() > 0 && !sources.empty();) {
      const std::uint64_t draw = std::exchange(next, random_.next());
      Source& source = sources[Digits(draw >> 32U).below(static_cast<int>(sources.size()))];
      const Spot spot = site_.pick_spot(source, Digits(draw));
      // Each try has a stream of its own, so the rest of a hopeless one need not be drawn.
      const Random dice(draw);
      if (site_.vacant(spot.behind())) {
        if (const Try attempt = site_.propose(source, spot, dice); site_.fits(attempt)) {
          site_.build(source, attempt);
          continue;
        }
      }
      draft_.report_idle([&] { return site_.explain_failure(source, spot, dice); });
      if (++source.failures == patience) {
        source = sources.back();
        sources.pop_back();
      }
    }
  }

  /// Adds a room with no way to it: where it suits the pins, or else on the free ground nearest to the
  /// middle.
  bool plant(std::string_view role) {
    const auto& patch = draft_.pins().patch;
    const Sizes sizes = site_.room_sizes();
    const Rect site = patch ? intersection(patch->area, site_.ground()) : site_.ground();
    if (site.w < sizes.w.min || site.h < sizes.h.min) return false;
    const Stamp* stamp = StampLot(draft_, has_templates_for(draft_, role) ? role : "", 0).pick(random_);
    if (stamp != nullptr && !Rect{0, 0, site.w, site.h}.contains(bounds(stamp->floor))) stamp = nullptr;
    const int w = stamp != nullptr ? bounds(stamp->floor).w
                                   : random_.within({sizes.w.min, std::min(sizes.w.max, site.w)});
    const int h = stamp != nullptr ? bounds(stamp->floor).h
                                   : random_.within({sizes.h.min, std::min(sizes.h.max, site.h)});
    Rect centred{site.x + (site.w - w) / 2, site.y + (site.h - h) / 2, w, h};
    const auto around = [&](Point p) { return Rect{p.x - w / 2, p.y - h / 2, w, h}; };
    const auto is_free = [&](Point p) { return site_.free(around(p)); };
    if (const auto tile = start_near_pins(draft_, stride_of(site_), is_free)) centred = around(*tile);
    for (int ring = 0; ring <= std::max(site.w, site.h) / 2; ring += 1 + ring / 32) {
      for (int i = 0; i <= 8 * ring; i += 1 + ring / 32) {
        const Point out = directions[i % 4];
        const Rect floor = shifted(centred, out * ring + turned(out) * (i / 4 - ring));
        if (!site_.free(floor)) continue;
        const Id id = draft_.add_room(RoomKind::room, {floor}, role);
        if (stamp != nullptr) draft_.stamp(id, *stamp, corner(floor));
        site_.add_first(id, floor);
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
};

}  // namespace

Pass dig_pass(const DigSettings& settings) {
  return {Stage::grow, [=](Draft& draft) { return Digger(draft, settings).run(); }};
}

}  // namespace warren
