// The digger's ground: what can be built where. It is all inline, since this is where digging spends its
// time.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/digger/dig.hpp"
#include "core/generate/passes/templates.hpp"
#include "core/generate/pins/trails.hpp"
#include "core/geometry/bit_map.hpp"
#include "core/geometry/shape.hpp"

namespace warren::digging {

/// A line that rooms are mirrored in.
struct Axis {
  int heading = 0;  ///< the side toward which it runs
  int twice = 0;    ///< its distance from the origin, in half tiles

  static Axis through(Rect r, int heading) {
    return {heading, heading % 2 == 0 ? 2 * r.x + r.w : 2 * r.y + r.h};
  }
  [[nodiscard]] Rect mirrored(Rect r) const {
    return heading % 2 == 0 ? Rect{twice - r.right(), r.y, r.w, r.h}
                            : Rect{r.x, twice - r.bottom(), r.w, r.h};
  }
  [[nodiscard]] int mirrored(int side) const { return (side + heading) % 2 == 0 ? side : opposite(side); }
};

/// A room or corridor that may still have space around it.
struct Source {
  Id id;
  Rect rect;    ///< its floor, if that is one rect
  int heading;  ///< the side across from its way in, if it was dug here; else -1
  bool corridor;
  int depth = 0;                                   ///< rooms entered on the way to it
  const std::vector<Doorway>* doorways = nullptr;  ///< null if a door may go anywhere
  int failures = 0;
  bool only_ahead = false;  ///< nothing grows from its side walls
  bool ends_open = false;   ///< it is a short corridor that has its one door already
  Id twin = 0;              ///< its mirror image in `axis`
  Axis axis;
  int far_door = 0;                  ///< of a slanting corridor, where the door in its far end begins
  const Template* behind = nullptr;  ///< its own, or for a corridor that of the room where it began
};

struct Try {
  Rect floor;
  Rect door;
  int side;
  bool corridor;
  const Stamp* stamp = nullptr;  ///< in place of `floor`, with the same corner

  [[nodiscard]] Shape shape() const {
    return stamp != nullptr ? shifted(stamp->floor, corner(floor)) : Shape{floor};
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
        planned_(draft.context().planned),
        corridor_width_(std::max(passage_, settings.corridor_width)),
        room_{room_sides(settings.room_width), room_sides(settings.room_height)},
        sizes_(sizes_by_kind_and_side(wide_enough(settings.corridor_length))),
        corridor_after_{settings.corridor_after_room, settings.corridor_after_corridor},
        rooms_at_ends_(settings.rooms_at_corridor_ends),
        slanting_(settings.slanting_corridors),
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

  /// Lets the doors of a planned level leave the middles of their walls, for when those are used up.
  void allow_off_centre() { off_centre_ = true; }

  /// In a planned level, a room's side has a middle that a door fits exactly.
  [[nodiscard]] int room_side(Range sides, Digits& dice) const {
    return planned_ ? sides.min + 2 * dice.below((sides.max - sides.min) / 2 + 1) : dice.within(sides);
  }

  [[nodiscard]] bool vacant(Point tile) const { return ground_.contains(tile) && !taken_.at(tile); }
  [[nodiscard, gnu::always_inline]] bool free(Rect floor) const {
    return ground_.contains(floor) && !taken_.any(floor) && (!restricted_ || draft_.permits(floor));
  }

  /// Marks a rect and the wall around it as closed to other floor.
  void take(Rect r) {
    if (r = intersection(inflated(r, 1), map_); !r.empty()) taken_.set(r);
  }

  /// Unless the level is planned, every tile of the wall is equally likely.
  [[nodiscard, gnu::always_inline]] Spot pick_spot(const Source& source, Digits dice) const {
    const auto for_corridor = [&] {
      return dice.below(Chance::certain) < corridor_after_[static_cast<int>(source.corridor)].millionths;
    };
    const auto pick = [&](const auto& items) { return items[dice.below(static_cast<int>(items.size()))]; };
    if (source.doorways != nullptr) {
      // A template whose only spot is its way in has no wall for a door, and every try fails.
      if (source.doorways->empty()) return {{source.rect.x, source.rect.y, 0, 0}, 0, 0, true};
      const Doorway door = pick(*source.doorways);
      return {ahead(door_on(*source.doorways, door, passage_), opposite(door.side)), door.side, 0,
              for_corridor()};
    }
    if (planned_ && (source.heading >= 0 || !source.corridor)) {
      const bool corridor = for_corridor();
      return source.corridor ? spot_on_corridor(source, corridor, dice)
                             : spot_on_room(source, corridor, dice);
    }
    const Rect from =
        source.rect.empty() ? pick(find_item(draft_.plan().rooms, source.id)->rects) : source.rect;
    const int tile = dice.below(2 * (from.w + from.h));
    const bool corridor = for_corridor();
    if (slanting_ && source.corridor && source.heading >= 0)
      return {from, source.heading, source.far_door, corridor};
    if (rooms_at_ends_ && source.corridor && source.heading >= 0 && !corridor)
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
    int w = corridor ? size.within(sizes.w) : room_side(sizes.w, size);
    int h = corridor ? size.within(sizes.h) : room_side(sizes.h, size);
    const bool slants = slanting_ && corridor;
    if (slants) (upright(side) ? h : w) += std::max(w, h) * size.within({35, 85}) / 100;
    const Rect floor{0, 0, w, h};
    const int widest = planned_ || corridor || source.corridor ? corridor_width_ : passage_;
    const int span = std::min(widest, std::min(along(from, side), along(floor, side)));
    const int in_old_wall = std::min(spot.offset, along(from, side) - span);
    const int spare = along(floor, side) - span;
    const int in_new_wall = slants ? spare * size.below(2) : door_offset(spare, Digits(draw >> 32U));

    const Point door{either(upright(side), 1, span), either(upright(side), span, 1)};
    const Point place = beside(from, side, in_old_wall - in_new_wall, 1, {w, h});
    return {shifted(floor, place), shifted({0, 0, door.x, door.y}, beside(from, side, in_old_wall, 0, door)),
            side, corridor};
  }

  /// The door and its ends lie in the new floor's wall, so they are tested with it.
  [[nodiscard]] bool fits(const Try& attempt) const {
    if (attempt.door.w * attempt.door.h < passage_) return false;
    if (attempt.stamp != nullptr)
      return std::ranges::all_of(attempt.stamp->floor,
                                 [&](Rect r) { return free(shifted(r, corner(attempt.floor))); });
    return free(attempt.floor);
  }

  /// `source` is a copy, since the list that it is in grows here.
  void build(Source source, const Try& attempt) {
    const Rect floor = attempt.floor;
    Shape shape = attempt.shape();
    for (const Rect r : shape) taken_.set(inflated(r, 1));
    const bool open = source.corridor && (attempt.corridor || source.ends_open);
    const bool ends_open = planned_ && attempt.corridor && !open && is_short_corridor(shape, corridor_width_);
    const Id id = draft_.add_room(attempt.corridor ? RoomKind::corridor : RoomKind::room, std::move(shape));
    draft_.add_door(open ? DoorKind::open : DoorKind::door, attempt.door, source.id, id);
    if (attempt.stamp != nullptr) draft_.stamp(id, *attempt.stamp, corner(floor));
    sources_.push_back({id, floor, attempt.side, attempt.corridor, source.depth + (attempt.corridor ? 0 : 1),
                        attempt.stamp != nullptr ? draft_.doorways(id) : nullptr, 0, false, ends_open});
    sources_.back().behind = attempt.stamp != nullptr ? attempt.stamp->of
                             : attempt.corridor       ? source.behind
                                                      : nullptr;
    if (slanting_ && overlap(attempt.door, ahead(tile_rect(corner(edge(floor, opposite(attempt.side)))),
                                                 opposite(attempt.side))))
      sources_.back().far_door = along(floor, attempt.side) - corridor_width_;
    if (!attempt.corridor) --wanted_;
    draft_.report([&] {
      const std::string what = attempt.corridor
                                   ? fmt::format("Corridor {}, {} long,", id, along(floor, attempt.side + 1))
                                   : fmt::format("Room {}, {}×{},", draft_.label(id), floor.w, floor.h);
      return Step{.text = what + " " + place(source, attempt), .area = attempt.shape()};
    });
  }

  /// Takes in a room that has no way to it yet.
  void add_first(Id id, Rect floor, int heading) {
    take(floor);
    sources_.push_back({id, floor, heading, false, 0, draft_.doorways(id)});
    --wanted_;
  }

  Step explain_failure(const Source& source, Spot spot, Random dice) {
    const Try attempt = propose(source, spot, dice);
    Step step{.kind = StepKind::failure, .area = attempt.shape()};
    std::string reason = area(Shape{attempt.door}) < passage_     ? "would have too narrow a door"
                         : vacant(spot.behind()) && fits(attempt) ? "has no space for its mirror image"
                                                                  : "would block a door";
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

  [[nodiscard]] Range room_sides(Range asked) const {
    Range sides = wide_enough(asked);
    if (planned_ && sides.min < sides.max) sides.min += (sides.min + corridor_width_) % 2;
    return sides;
  }

  /// Where a door begins in a wall that is `spare` tiles longer than the door.
  [[nodiscard]] int door_offset(int spare, Digits dice) const {
    if (!planned_) return dice.below(spare + 1);
    return off_centre_ && spare >= 2 ? 1 + dice.below(spare - 1) : spare / 2;
  }

  /// The rect of a floor that reaches farthest toward a side. Of several, it is the nearest to the middle.
  static Rect outermost(const Shape& floor, int side) {
    const Point aim = middle(edge(bounds(floor), side));
    return std::ranges::min(floor, {}, [&](Rect r) {
      const Point off = middle(edge(r, side)) - aim;
      return std::pair(std::abs(upright(side) ? off.x : off.y), manhattan(off, {}));
    });
  }

  [[nodiscard]] Spot spot_on_room(const Source& room, bool for_corridor, Digits dice) const {
    const int side = room.heading < 0 || off_centre_ ? dice.below(4)
                     : room.only_ahead               ? room.heading
                                                     : (room.heading + 3 + dice.below(3)) % 4;
    const Rect from =
        room.rect.empty() ? outermost(find_item(draft_.plan().rooms, room.id)->rects, side) : room.rect;
    return {from, side, door_offset(std::max(0, along(from, side) - corridor_width_), dice), for_corridor};
  }

  /// Another corridor turns off at the far end. A room lies ahead, or beside the middle.
  [[nodiscard]] Spot spot_on_corridor(const Source& corridor, bool for_corridor, Digits dice) const {
    if (!for_corridor && (rooms_at_ends_ || dice.below(2) == 0))
      return {corridor.rect, corridor.heading, 0, false};
    const int side = (corridor.heading + 1 + 2 * dice.below(2)) % 4;
    const int spare = std::max(0, along(corridor.rect, side) - corridor_width_);
    const int far_end = corridor.heading == 1 || corridor.heading == 2 ? spare : 0;
    return {corridor.rect, side, for_corridor ? far_end : spare / 2, for_corridor};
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
      const SpotRule rule = rule_at(*stamp, own.at);
      const bool leads_in = own.side == opposite(spot.side) && rule.way != SpotWay::out && rule.type.empty();
      if (i + 1 < draws && (!leads_in || (stamp->of == source.behind && i < draws * 3 / 4))) continue;
      const int span = std::min(passage_, along(spot.from, spot.side));
      const Point size{either(upright(spot.side), 1, span), either(upright(spot.side), span, 1)};
      const Point door =
          beside(spot.from, spot.side, std::min(spot.offset, along(spot.from, spot.side) - span), 0, size);
      const Point first = corner(door_on(stamp->spots, own, passage_));

      // A spot that cannot be the way in puts the floor over the source's, and the try fails.
      const Point by = door - (leads_in ? first : first - directions[own.side]);
      return Try{shifted(bounds(stamp->floor), by), wall_span(door, spot.side, span), spot.side, false,
                 stamp};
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
  bool planned_;
  bool off_centre_ = false;
  int corridor_width_;
  Sizes room_;
  std::array<Sizes, 4> sizes_;
  std::array<Chance, 2> corridor_after_;  ///< a room, and a corridor
  bool rooms_at_ends_;
  bool slanting_;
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
