// The digger's ground: what can be built where. It is all inline, since this is where digging spends its
// time.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/passes/furnish.hpp"
#include "core/generate/pins/trails.hpp"
#include "core/geometry/bit_map.hpp"
#include "core/geometry/shape.hpp"

namespace warren::digging {

inline constexpr int smallest_shaped_room = 5;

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

/// Two bars that fill a box of some size from side to side. Each lies at one side (0 or 2) or in the middle
/// (1): both at a side make an L, one a T, neither a cross.
inline Outline shaped_outline(Point size, int across, int down) {
  const auto bar = [](int length, int place) {
    const int cut = place == 1 ? length / 4 * 2 : length * 2 / 5;
    return Range{cut * place / 2, cut * place / 2 + length - cut};
  };
  const Range x = bar(size.x, across);
  const Range y = bar(size.y, down);
  return {{0, y.min, size.x, y.max - y.min}, {x.min, 0, x.max - x.min, size.y}};
}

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

// Sides are random, so the processor would mispredict a branch on a side. These functions do not branch.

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

class DigSite {
 public:
  DigSite(Draft& draft, const DigSettings& settings)
      : draft_(draft),
        map_(*draft.context().bounds),
        ground_(inflated(map_, -1)),
        taken_(map_),
        passage_(draft.passage()),
        room_{wide_enough(settings.room_width), wide_enough(settings.room_height)},
        corridor_width_(std::max(passage_, settings.corridor_width)),
        sizes_(sizes_by_kind_and_side(wide_enough(settings.corridor_length))),
        corridor_after_{settings.corridor_after_room, settings.corridor_after_corridor},
        shaped_(settings.shaped_rooms),
        rooms_at_ends_(settings.rooms_at_corridor_ends),
        furnished_(!draft.context().stamps.empty()),
        restricted_(draft.pins().patch || !draft.pins().no_build.empty()),
        wanted_(draft.rooms_to_grow(settings.rooms)) {
    const int expected = std::clamp(3 * wanted_, 0, map_.w * map_.h / 24);
    draft_.expect(expected);
    sources_.reserve(std::min(expected, 1024));
    take_kept();
  }

  [[nodiscard]] Rect ground() const { return ground_; }
  [[nodiscard]] Sizes room_sizes() const { return room_; }
  [[nodiscard]] Range corridor_lengths() const { return sizes_[2].h; }
  [[nodiscard]] int corridor_width() const { return corridor_width_; }
  [[nodiscard]] Chance corridor_after_room() const { return corridor_after_[0]; }
  /// Rooms that are still to be dug.
  [[nodiscard]] int wanted() const { return wanted_; }
  std::vector<Source>& sources() { return sources_; }

  [[nodiscard]] bool vacant(Point tile) const { return ground_.contains(tile) && !taken_.at(tile); }
  [[nodiscard, gnu::always_inline]] bool free(Rect floor) const {
    return ground_.contains(floor) && !taken_.any(floor) && (!restricted_ || draft_.permits(floor));
  }

  /// Marks a rect and the wall around it as closed to other floor.
  void take(Rect r) {
    if (r = intersection(inflated(r, 1), map_); !r.empty()) taken_.set(r);
  }

  /// Every tile of the wall is equally likely.
  [[nodiscard, gnu::always_inline]] Spot pick_spot(const Source& source, Digits dice) const {
    const auto for_corridor = [&] {
      return dice.below(Chance::certain) < corridor_after_[static_cast<int>(source.corridor)].millionths;
    };
    const auto pick = [&](const auto& items) { return items[dice.below(static_cast<int>(items.size()))]; };
    if (source.doorways != nullptr) {
      const Doorway door = pick(*source.doorways);
      return {ahead(door_on(*source.doorways, door, passage_), opposite(door.side)), door.side, 0,
              for_corridor()};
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
    if (shaped_.millionths > 0 && !corridor &&
        std::min(w, h) >= std::max(smallest_shaped_room, 2 * passage_) && dice.happens(shaped_)) {
      const int across = dice.below(3);
      floor = shaped_outline({w, h}, across, dice.below(3));
      facing = upright(side) ? floor.main : floor.wing;
    }
    const int widest = corridor_width_ > 1 && (corridor || source.corridor) ? corridor_width_ : passage_;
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
    if (attempt.door.w * attempt.door.h < passage_) return false;
    if (attempt.stamp != nullptr)
      return std::ranges::all_of(attempt.stamp->floor,
                                 [&](Rect r) { return free(shifted(r, corner(attempt.floor.main))); });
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
    if (attempt.stamp != nullptr) draft_.stamp(id, *attempt.stamp, corner(floor.main));
    sources_.push_back({id, floor.wing.empty() ? floor.main : Rect{}, attempt.corridor ? attempt.side : -1,
                        attempt.corridor, source.depth + (attempt.corridor ? 0 : 1),
                        attempt.stamp != nullptr ? draft_.doorways(id) : nullptr});
    if (!attempt.corridor) --wanted_;
    draft_.report([&] {
      const Rect box = enclosing(floor.main, floor.wing);
      const std::string what = attempt.corridor
                                   ? fmt::format("Corridor {}, {} long,", id, along(box, attempt.side + 1))
                                   : fmt::format("Room {}, {}×{},", draft_.label(id), box.w, box.h);
      return Step{.text = what + " " + place(source, attempt), .area = attempt.shape()};
    });
  }

  /// Takes in a room that has no way to it yet.
  void add_first(Id id, Rect floor) {
    take(floor);
    sources_.push_back({id, floor, -1, false, 0, draft_.doorways(id)});
    --wanted_;
  }

  Step explain_failure(const Source& source, Spot spot, Random dice) {
    const Try attempt = propose(source, spot, dice);
    Step step{.kind = StepKind::failure, .area = attempt.shape()};
    std::string reason =
        area(Shape{attempt.door}) < passage_ ? "would have too narrow a door" : "would block a door";
    for (const Rect r : step.area) {
      if (step.obstacle == 0) step.obstacle = draft_.tiles().room_in(inflated(r, 1));
      if (!draft_.permits(r))
        reason = overlap(draft_.pins().no_build, r) ? "is in a no-build area" : "leaves the rerolled part";
      if (!map_.contains(inflated(r, 1))) reason = "leaves the map";
    }
    if (step.obstacle != 0) reason = "hits " + draft_.mention(step.obstacle);
    step.text =
        fmt::format("{} {}: {}", attempt.corridor ? "Corridor" : "Room", place(source, attempt), reason);
    return step;
  }

 private:
  [[nodiscard]] Range wide_enough(Range range) const {
    return {std::max(range.min, passage_), std::max(range.max, passage_)};
  }

  [[nodiscard]] std::array<Sizes, 4> sizes_by_kind_and_side(Range length) const {
    const Range width{corridor_width_, corridor_width_};
    return {room_, room_, {width, length}, {length, width}};
  }

  void take_kept() {
    const Pins& keep = draft_.pins();
    const Rect near = keep.patch ? inflated(keep.patch->area, 2) : map_;
    for (const Door& door : keep.doors) take(door_tiles(keep, door));
    for (const Room& room : keep.rooms) {
      for (const Rect r : room.rects) take(r);
      if (room.rects.empty() || draft_.reserved(room.id) || !overlap(room.rects, near)) continue;
      // A finished map's corridors have their rooms at their ends already.
      if (rooms_at_ends_ && room.kind == RoomKind::corridor && draft_.in_hand() != nullptr) continue;
      const std::vector<Doorway>* doorways = draft_.doorways(room.id);
      if (doorways != nullptr && doorways->empty()) continue;
      sources_.push_back({room.id, room.rects.size() == 1 ? room.rects[0] : Rect{}, -1,
                          room.kind == RoomKind::corridor, 0, doorways});
    }
  }

  /// Nothing if no template is left, so that the room is a plain one.
  [[nodiscard]] std::optional<Try> propose_template(const Source& source, Spot spot, Random dice) const {
    constexpr int draws = 16;
    const StampLot lot(draft_, "", source.depth + 1);
    for (int i = 0; i < draws; ++i) {
      const Stamp* stamp = lot.pick(dice);
      if (stamp == nullptr) break;
      const Doorway own = dice.pick(stamp->spots);
      if (own.side != opposite(spot.side) && i + 1 < draws) continue;
      const int span = std::min(passage_, along(spot.from, spot.side));
      const Point size{either(upright(spot.side), 1, span), either(upright(spot.side), span, 1)};
      const Point door =
          beside(spot.from, spot.side, std::min(spot.offset, along(spot.from, spot.side) - span), 0, size);
      const Point first = corner(door_on(stamp->spots, own, passage_));

      // A spot that faces another way puts the floor over the source's, and the try fails.
      const Point by = door - (own.side == opposite(spot.side) ? first : first - directions[own.side]);
      return Try{
          {shifted(bounds(stamp->floor), by), {}}, wall_span(door, spot.side, span), spot.side, false, stamp};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string place(const Source& source, const Try& attempt) const {
    return fmt::format("{} of {}", direction_names[attempt.side], draft_.mention(source.id));
  }

  Draft& draft_;
  Rect map_;
  Rect ground_;  ///< where floor may go
  BitMap taken_;
  int passage_;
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

// In dig_trails.cpp.
Stride stride_of(const DigSite& site);
/// Digs the rooms and corridors that lead to each pin, of the same kinds as all others.
std::optional<Setback> dig_trails(Draft& draft, DigSite& site);

}  // namespace warren::digging
