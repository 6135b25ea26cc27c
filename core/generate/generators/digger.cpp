#include "core/generate/generators/digger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/generate/passes/furnish.hpp"
#include "core/geometry/bit_map.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Failed tries after which a room or corridor is no longer picked.
constexpr int patience = 20;
constexpr int smallest_shaped_room = 5;

/// A room or corridor that may still have space around it.
struct Source {
  Id id;
  Rect rect;    ///< its floor, if that is one rect
  int heading;  ///< for a corridor that was dug here, the side of its far end; else -1
  bool corridor;
  int depth = 0;                                   ///< rooms entered on the way to it
  const std::vector<Doorway>* doorways = nullptr;  ///< null if a door may go anywhere
  int failures = 0;
};

/// A floor of one or two rects, which may overlap.
struct Outline {
  Rect main;
  Rect wing;

  [[nodiscard]] Shape shape() const { return wing.empty() ? Shape{main} : normalized({main, wing}); }
};

struct Try {
  Outline floor;
  Rect door;
  int side;
  bool corridor;
  const Stamp* stamp = nullptr;  ///< in place of `floor`, with its corner at `floor.main`'s

  [[nodiscard]] Shape shape() const {
    return stamp != nullptr ? shifted(stamp->floor, corner(floor.main)) : floor.shape();
  }
};

// Sides are random, so a branch on one would be guessed wrongly half of the time. These compute instead.

constexpr int either(bool first, int a, int b) {
  return b + (a - b) * static_cast<int>(first);
}
constexpr bool upright(int side) {
  return (side & 1) != 0;
}
constexpr int along(Rect r, int side) {
  return either(upright(side), r.h, r.w);
}

/// The corner of a block that lies `gap` tiles off one side of a rect, and `offset` along that side.
constexpr Point beside(Rect from, int side, int offset, int gap, Point size) {
  const bool after = ((side + 1) & 2) != 0;  // east or south
  const int x = either(after, from.w + gap, -gap - size.x);
  const int y = either(after, from.h + gap, -gap - size.y);
  return {from.x + either(upright(side), x, offset), from.y + either(upright(side), offset, y)};
}

/// A tile in the wall of one of a source's rects.
struct Spot {
  Rect from;
  int side;
  int offset;  ///< along the wall
  bool for_corridor;

  /// Whatever is built there has floor on this tile.
  [[nodiscard]] Point behind() const { return beside(from, side, offset, 1, {1, 1}); }
};

/// The least and greatest size of what is to be built.
struct Sizes {
  Range w;
  Range h;
};

class Digger {
 public:
  explicit Digger(Draft& draft)
      : draft_(draft),
        random_(draft.stream("grow")),
        map_{0, 0, param<int>("width"), param<int>("height")},
        ground_(inflated(map_, -1)),
        taken_(map_.w, map_.h),
        room_{param<Range>("room_width"), param<Range>("room_height")},
        corridor_width_(param<int>("corridor_width")),
        sizes_(sizes_by_kind_and_side(param<Range>("corridor_length"))),
        corridor_after_{param<Chance>("corridor_after_room"), param<Chance>("corridor_after_corridor")},
        shaped_(param<Chance>("shaped_room_chance")),
        rooms_at_ends_(param<bool>("rooms_at_corridor_ends")),
        furnished_(!draft.context().stamps.empty()),
        restricted_(draft.keep().patch || !draft.keep().no_build.empty()),
        wanted_(draft.rooms_to_grow(param<int>("rooms"))) {}

  std::optional<Setback> run() {
    const int expected = std::clamp(3 * wanted_, 0, map_.w * map_.h / 24);
    draft_.expect(expected);
    sources_.reserve(std::min(expected, 1024));
    take_kept();
    if (room_with_role(draft_.keep(), role::start) == nullptr && !plant(role::start)) {
      return Setback{Cause::no_space_for_start, "there is no space for the start room"};
    }
    const std::size_t before = draft_.plan().rooms.size();
    grow();
    // A pinned start may lie outside the map, or be shut in. What grows elsewhere is joined to it afterwards.
    const bool stuck = wanted_ > 0 && draft_.plan().rooms.size() == before && !draft_.keep().rooms.empty();
    if (stuck && plant({})) grow();
    note_shortfall();
    return std::nullopt;
  }

 private:
  void note_shortfall() {
    const int made = wanted_ > 0 || furnished_ ? count_rooms(draft_.plan()) : 0;
    std::string cause;
    if (furnished_ && draft_.keep().rooms.empty() && spots_used_up()) {
      const auto& stamps = draft_.context().stamps;
      cause = fmt::format("{} too few door spots for one room to lead to another",
                          stamps.size() == 1 ? "the template " + in_quotes(stamps[0][0].of->name) + " has"
                                             : "the templates have");
    } else if (wanted_ > made) {
      cause = fmt::format("digging stopped at {} of {} rooms for lack of space", made, made + wanted_);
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
    return spots == 0;
  }
  [[nodiscard]] std::array<Sizes, 4> sizes_by_kind_and_side(Range length) const {
    const Range width{corridor_width_, corridor_width_};
    return {room_, room_, {width, length}, {length, width}};
  }

  void grow() {
    // Drawn a try ahead, so that the processor has it at hand after a wrong guess at how a try ends.
    for (std::uint64_t next = random_.next(); wanted_ > 0 && !sources_.empty();) {
      const std::uint64_t draw = std::exchange(next, random_.next());
      Source& source = sources_[Digits(draw >> 32U).below(static_cast<int>(sources_.size()))];
      const Spot spot = pick_spot(source, Digits(draw));
      // Each try has a stream of its own, so the rest of a hopeless one need not be drawn.
      const Random dice(draw);
      if (const Point behind = spot.behind(); ground_.contains(behind) && !taken_.at(behind)) {
        if (const Try attempt = propose(source, spot, dice); fits(attempt)) {
          build(source, attempt);
          continue;
        }
      }
      draft_.report_idle([&] { return explain_failure(source, spot, dice); });
      if (++source.failures == patience) {
        source = sources_.back();
        sources_.pop_back();
      }
    }
  }

  template <class T>
  [[nodiscard]] T param(std::string_view key) const {
    return value_of<T>(draft_.params(), key);
  }

  /// With the wall around it, where no other floor may come.
  void take(Rect r) {
    if (r = intersection(inflated(r, 1), map_); !r.empty()) taken_.set(r);
  }

  void take_kept() {
    const Keep& keep = draft_.keep();
    const Rect near = keep.patch ? inflated(keep.patch->area, 2) : map_;
    for (const Door& door : keep.doors) take(door_tiles(keep, door));
    for (const Room& room : keep.rooms) {
      for (const Rect r : room.rects) take(r);
      if (room.rects.empty() || draft_.reserved(room.id) || !overlap(room.rects, near)) continue;
      const std::vector<Doorway>* doorways = draft_.doorways(room.id);
      if (doorways != nullptr && doorways->empty()) continue;
      sources_.push_back({room.id, room.rects.size() == 1 ? room.rects[0] : Rect{}, -1,
                          room.kind == RoomKind::corridor, 0, doorways});
    }
  }

  [[nodiscard, gnu::always_inline]] bool free(Rect floor) const {
    return ground_.contains(floor) && !taken_.any(floor) && (!restricted_ || draft_.permits(floor));
  }

  /// In the middle, or as near to it as pins and no-build areas allow.
  bool plant(std::string_view role) {
    const auto& patch = draft_.keep().patch;
    const Rect site = patch ? intersection(patch->area, ground_) : ground_;
    if (site.w < room_.w.min || site.h < room_.h.min) return false;
    const Stamp* stamp = pick_stamp(draft_, has_templates_for(draft_, role) ? role : "", 0, random_);
    if (stamp != nullptr && !Rect{0, 0, site.w, site.h}.contains(bounds(stamp->floor))) stamp = nullptr;
    const int w = stamp != nullptr ? bounds(stamp->floor).w
                                   : random_.within({room_.w.min, std::min(room_.w.max, site.w)});
    const int h = stamp != nullptr ? bounds(stamp->floor).h
                                   : random_.within({room_.h.min, std::min(room_.h.max, site.h)});
    const Rect centred{site.x + (site.w - w) / 2, site.y + (site.h - h) / 2, w, h};
    for (int ring = 0; ring <= std::max(site.w, site.h) / 2; ring += 1 + ring / 32) {
      for (int i = 0; i <= 8 * ring; i += 1 + ring / 32) {
        const Point out = directions[i % 4];
        const Rect floor = shifted(centred, out * ring + turned(out) * (i / 4 - ring));
        if (!free(floor)) continue;
        const Id id = draft_.add_room(RoomKind::room, {floor}, role);
        if (stamp != nullptr) draft_.stamp(id, shifted(*stamp, corner(floor)));
        take(floor);
        sources_.push_back({id, floor, -1, false, 0, draft_.doorways(id)});
        --wanted_;
        draft_.report([&] {
          return Step{.text = fmt::format("Room {}, {}×{}, {}", draft_.number(id), w, h,
                                          role.empty() ? "begins a new part" : "is the start"),
                      .area = {floor}};
        });
        return true;
      }
    }
    return false;
  }

  static Outline shaped_outline(int w, int h, Random& dice) {
    // Two bars, each at one side or in the middle: both at a side make an L, one a T, neither a cross.
    const int across = dice.below(3);
    const int down = dice.below(3);
    const auto bar = [](int size, int place) {
      const int cut = place == 1 ? size / 4 * 2 : size * 2 / 5;
      return Range{cut * place / 2, cut * place / 2 + size - cut};
    };
    const Range x = bar(w, across);
    const Range y = bar(h, down);
    return {{0, y.min, w, y.max - y.min}, {x.min, 0, x.max - x.min, h}};
  }

  /// Every tile of the wall is equally likely.
  [[nodiscard, gnu::always_inline]] Spot pick_spot(const Source& source, Digits dice) const {
    const auto for_corridor = [&] {
      return dice.below(Chance::certain) < corridor_after_[static_cast<int>(source.corridor)].millionths;
    };
    const auto pick = [&](const auto& items) { return items[dice.below(static_cast<int>(items.size()))]; };
    if (source.doorways != nullptr) {
      const Doorway door = pick(*source.doorways);
      return {tile_rect(door.at - directions[door.side]), door.side, 0, for_corridor()};
    }
    const Rect from =
        source.rect.empty() ? pick(find_item(draft_.plan().rooms, source.id)->rects) : source.rect;
    const int tile = dice.below(2 * (from.w + from.h));
    const bool corridor = for_corridor();
    if (rooms_at_ends_ && source.heading >= 0 && !corridor)
      return {from, source.heading, tile * along(from, source.heading) / (2 * (from.w + from.h)), false};
    const int down = static_cast<int>(tile >= 2 * from.w);
    return {from, down + 2 * (tile & 1), (tile >> 1) - down * from.w, corridor};
  }

  /// Nothing if no template is left, so that the room is a plain one.
  [[nodiscard]] std::optional<Try> propose_template(const Source& source, Spot spot, Random dice) const {
    constexpr int draws = 16;
    for (int i = 0; i < draws; ++i) {
      const Stamp* stamp = pick_stamp(draft_, "", source.depth + 1, dice);
      if (stamp == nullptr) break;
      const Doorway own = dice.pick(stamp->spots);
      if (own.side != opposite(spot.side) && i + 1 < draws) continue;
      const Point door = spot.behind() - directions[spot.side];
      // A spot that faces another way puts the floor over the source's, and the try fails.
      const Point by = door - (own.side == opposite(spot.side) ? own.at : own.at - directions[own.side]);
      return Try{{shifted(bounds(stamp->floor), by), {}}, tile_rect(door), spot.side, false, stamp};
    }
    return std::nullopt;
  }

  [[nodiscard, gnu::always_inline]] Try propose(const Source& source, const Spot& spot, Random dice) const {
    const Rect from = spot.from;
    const int side = spot.side;
    const bool corridor = spot.for_corridor;
    if (furnished_ && !corridor) {
      if (const auto attempt = propose_template(source, spot, dice)) return *attempt;
    }
    const Sizes& sizes = sizes_[2 * static_cast<int>(corridor) + (side & 1)];
    const std::uint64_t draw = dice.next();
    Digits size(draw);
    const int w = size.within(sizes.w);
    const int h = size.within(sizes.h);
    Outline floor{{0, 0, w, h}, {}};
    Rect facing = floor.main;
    if (shaped_.millionths > 0 && !corridor && std::min(w, h) >= smallest_shaped_room &&
        dice.happens(shaped_)) {
      floor = shaped_outline(w, h, dice);
      facing = upright(side) ? floor.main : floor.wing;
    }
    const int widest = corridor_width_ > 1 && (corridor || source.corridor) ? corridor_width_ : 1;
    const int span = std::min(widest, std::min(along(from, side), along(facing, side)));
    const int in_old_wall = std::min(spot.offset, along(from, side) - span);
    const int in_new_wall =
        either(upright(side), facing.y, facing.x) + Digits(draw >> 32U).below(along(facing, side) - span + 1);

    const Point door{either(upright(side), 1, span), either(upright(side), span, 1)};
    const Point place = beside(from, side, in_old_wall - in_new_wall, 1, {w, h});
    return {{shifted(floor.main, place), shifted(floor.wing, place)},
            shifted({0, 0, door.x, door.y}, beside(from, side, in_old_wall, 0, door)),
            side,
            corridor};
  }

  /// The door and its ends lie in the new floor's wall, so they are tested with it.
  [[nodiscard]] bool fits(const Try& attempt) const {
    if (attempt.stamp != nullptr)
      return std::ranges::all_of(attempt.shape(), [&](Rect r) { return free(r); });
    return free(attempt.floor.main) && (attempt.floor.wing.empty() || free(attempt.floor.wing));
  }

  /// `source` is a copy, since the list that it is in grows here.
  void build(Source source, const Try& attempt) {
    const Outline& floor = attempt.floor;
    Shape shape = attempt.shape();
    for (const Rect r : shape) taken_.set(inflated(r, 1));
    const Id id = draft_.add_room(attempt.corridor ? RoomKind::corridor : RoomKind::room, std::move(shape));
    draft_.add_door(attempt.corridor && source.corridor ? DoorKind::open : DoorKind::door, attempt.door,
                    source.id, id);
    if (attempt.stamp != nullptr) draft_.stamp(id, shifted(*attempt.stamp, corner(floor.main)));
    sources_.push_back({id, floor.wing.empty() ? floor.main : Rect{}, attempt.corridor ? attempt.side : -1,
                        attempt.corridor, source.depth + (attempt.corridor ? 0 : 1),
                        attempt.stamp != nullptr ? draft_.doorways(id) : nullptr});
    if (!attempt.corridor) --wanted_;
    draft_.report([&] {
      const Rect box = enclosing(floor.main, floor.wing);
      const std::string what = attempt.corridor
                                   ? fmt::format("Corridor {}, {} long,", id, along(box, attempt.side + 1))
                                   : fmt::format("Room {}, {}×{},", draft_.number(id), box.w, box.h);
      return Step{.text = what + " " + place(source, attempt), .area = attempt.shape()};
    });
  }

  [[nodiscard]] std::string place(const Source& source, const Try& attempt) const {
    return fmt::format("{} of {}", direction_names[attempt.side], draft_.mention(source.id));
  }

  Step explain_failure(const Source& source, Spot spot, Random dice) {
    const Try attempt = propose(source, spot, dice);
    Step step{.kind = StepKind::failure, .area = attempt.shape()};
    std::string reason = "would block a door";
    for (const Rect r : step.area) {
      if (step.obstacle == 0) step.obstacle = draft_.tiles().room_in(inflated(r, 1));
      if (!draft_.permits(r))
        reason = overlap(draft_.keep().no_build, r) ? "is in a no-build area" : "leaves the rerolled part";
      if (!map_.contains(inflated(r, 1))) reason = "leaves the map";
    }
    if (step.obstacle != 0) reason = "hits " + draft_.mention(step.obstacle);
    step.text =
        fmt::format("{} {}: {}", attempt.corridor ? "Corridor" : "Room", place(source, attempt), reason);
    return step;
  }

  Draft& draft_;
  Random random_;
  Rect map_;
  Rect ground_;  ///< where floor may go
  BitMap taken_;
  Sizes room_;
  int corridor_width_;
  std::array<Sizes, 4> sizes_;
  std::array<Chance, 2> corridor_after_;  ///< a room, and a corridor
  Chance shaped_;
  bool rooms_at_ends_;
  bool furnished_;
  bool restricted_;
  int wanted_;
  std::vector<Source> sources_;
};

}  // namespace

std::optional<Setback> dig(Draft& draft) {
  return Digger(draft).run();
}

}  // namespace warren
