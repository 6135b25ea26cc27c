#include "core/generate/digger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/generate/bit_map.hpp"
#include "core/generate/furnish.hpp"
#include "core/model/plan.hpp"
#include "core/model/shape.hpp"
#include "core/model/values.hpp"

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

constexpr int along(Rect r, int side) {
  return side % 2 == 0 ? r.w : r.h;
}

/// A tile in the wall of one of a source's rects.
struct Spot {
  Rect from;
  int side;
  int offset;  ///< along the wall
  bool for_corridor;

  /// Whatever is built there has floor on this tile. Branches would be guessed wrongly half of the time.
  [[nodiscard]] Point behind() const {
    const std::array<int, 4> x{offset, from.w + 1, offset, -2};
    const std::array<int, 4> y{-2, offset, from.h + 1, offset};
    return {from.x + x[side], from.y + y[side]};
  }
};

/// `length` tiles of a row or column, from `offset` on.
constexpr Rect part_of(Rect line, int side, int offset, int length) {
  return side % 2 == 0 ? Rect{line.x + offset, line.y, length, 1} : Rect{line.x, line.y + offset, 1, length};
}

class Digger {
 public:
  explicit Digger(Draft& draft)
      : draft_(draft),
        random_(draft.stream("grow")),
        map_{0, 0, param<int>("width"), param<int>("height")},
        taken_(map_.w, map_.h),
        room_width_(param<Range>("room_width")),
        room_height_(param<Range>("room_height")),
        corridor_length_(param<Range>("corridor_length")),
        corridor_width_(param<int>("corridor_width")),
        after_room_(param<Chance>("corridor_after_room")),
        after_corridor_(param<Chance>("corridor_after_corridor")),
        shaped_(param<Chance>("shaped_room_chance")),
        rooms_at_ends_(param<bool>("rooms_at_corridor_ends")),
        furnished_(!draft.brief().stamps.empty()),
        restricted_(draft.keep().patch || !draft.keep().no_build.empty()),
        wanted_(draft.rooms_to_grow(param<int>("rooms"))) {}

  Outcome run() {
    draft_.expect(std::min(3 * wanted_, map_.w * map_.h / 24));
    take_kept();
    if (room_with_role(draft_.keep(), role::start) == nullptr && !plant(role::start)) {
      return Setback{"there is no space for the start room",
                     "Enlarge the map (width, height), or leave more of it free of pins and no-build areas."};
    }
    const std::size_t before = draft_.plan().rooms.size();
    grow();
    // A pinned start may lie outside the map, or be shut in. What grows elsewhere is joined to it afterwards.
    const bool stuck = wanted_ > 0 && draft_.plan().rooms.size() == before && !draft_.keep().rooms.empty();
    if (stuck && plant({})) grow();
    return std::nullopt;
  }

 private:
  void grow() {
    while (wanted_ > 0 && !sources_.empty()) {
      const int picked = random_.below(static_cast<int>(sources_.size()));
      const Source source = sources_[picked];
      // Each try has a stream of its own, so the rest of a hopeless one need not be drawn.
      Random dice(random_.next());
      const Spot spot = pick_spot(source, dice);
      if (free(tile_rect(spot.behind()))) {
        Random rest = dice;
        if (const Try attempt = propose(source, spot, rest); fits(attempt)) {
          build(source, attempt);
          continue;
        }
      }
      draft_.report_idle([&] { return explain_failure(source, propose(source, spot, dice)); });
      if (++sources_[picked].failures == patience) {
        sources_[picked] = sources_.back();
        sources_.pop_back();
      }
    }
  }

  template <class T>
  [[nodiscard]] T param(std::string_view key) const {
    return value_of<T>(draft_.params(), key);
  }

  void take(Rect r) {
    if (r = intersection(r, map_); !r.empty()) taken_.set(r);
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

  [[nodiscard]] bool free(Rect floor) const {
    const Rect walled = inflated(floor, 1);
    return map_.contains(walled) && !taken_.any(walled) && (!restricted_ || draft_.permits(floor));
  }

  /// In the middle, or as near to it as pins and no-build areas allow.
  bool plant(std::string_view role) {
    const auto& patch = draft_.keep().patch;
    const Rect site = patch ? intersection(patch->area, inflated(map_, -1)) : inflated(map_, -1);
    if (site.w < room_width_.min || site.h < room_height_.min) return false;
    const Stamp* stamp = pick_stamp(draft_, has_templates_for(draft_, role) ? role : "", 0, random_);
    if (stamp != nullptr && !Rect{0, 0, site.w, site.h}.contains(bounds(stamp->floor))) stamp = nullptr;
    const int w = stamp != nullptr ? bounds(stamp->floor).w
                                   : random_.within({room_width_.min, std::min(room_width_.max, site.w)});
    const int h = stamp != nullptr ? bounds(stamp->floor).h
                                   : random_.within({room_height_.min, std::min(room_height_.max, site.h)});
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
          return Step{.text = fmt::format("Room {}, {}×{}, {}", id, w, h,
                                          role.empty() ? "begins a new part" : "is the start"),
                      .area = {floor}};
        });
        return true;
      }
    }
    return false;
  }

  Outline room_outline(Random& dice) const {
    const int w = dice.within(room_width_);
    const int h = dice.within(room_height_);
    if (std::min(w, h) < smallest_shaped_room || !dice.happens(shaped_)) return {{0, 0, w, h}, {}};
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
  Spot pick_spot(const Source& source, Random& dice) const {
    const bool corridor = dice.happens(source.corridor ? after_corridor_ : after_room_);
    if (source.doorways != nullptr) {
      const Doorway door = dice.pick(*source.doorways);
      return {tile_rect(door.at - directions[door.side]), door.side, 0, corridor};
    }
    const Rect from =
        source.rect.empty() ? dice.pick(find_item(draft_.plan().rooms, source.id)->rects) : source.rect;
    if (rooms_at_ends_ && source.heading >= 0 && !corridor) {
      return {from, source.heading, dice.below(along(from, source.heading)), false};
    }
    const int tile = dice.below(2 * (from.w + from.h));
    const int upright = tile / 2 < from.w ? 0 : 1;
    return {from, upright + 2 * (tile % 2), tile / 2 - upright * from.w, corridor};
  }

  /// False if no template is left, so that the room is a plain one.
  bool propose_template(const Source& source, const Spot& spot, Random& dice, Try& attempt) const {
    constexpr int draws = 16;
    for (int i = 0; i < draws; ++i) {
      const Stamp* stamp = pick_stamp(draft_, "", source.depth + 1, dice);
      if (stamp == nullptr) break;
      const Doorway own = dice.pick(stamp->spots);
      if (own.side != opposite(spot.side) && i + 1 < draws) continue;
      attempt.door = tile_rect(spot.behind() - directions[spot.side]);
      attempt.stamp = stamp;
      // A spot that faces another way puts the floor over the source's, and the try fails.
      const Point by =
          corner(attempt.door) - (own.side == opposite(spot.side) ? own.at : own.at - directions[own.side]);
      attempt.floor.main = shifted(bounds(stamp->floor), by);
      return true;
    }
    return false;
  }

  Try propose(const Source& source, const Spot& spot, Random& dice) const {
    const Rect from = spot.from;
    const int side = spot.side;
    Try attempt{.side = side, .corridor = spot.for_corridor};
    if (!attempt.corridor && furnished_ && propose_template(source, spot, dice, attempt)) return attempt;
    Outline& floor = attempt.floor;
    if (attempt.corridor) {
      const int length = dice.within(corridor_length_);
      floor.main = side % 2 == 0 ? Rect{0, 0, corridor_width_, length} : Rect{0, 0, length, corridor_width_};
    } else {
      floor = room_outline(dice);
    }
    const Rect facing = side % 2 == 0 && !floor.wing.empty() ? floor.wing : floor.main;
    const int widest = attempt.corridor || source.corridor ? corridor_width_ : 1;
    const int span = std::min({widest, along(from, side), along(facing, side)});
    const int in_old_wall = std::min(spot.offset, along(from, side) - span);
    const int in_new_wall = dice.below(along(facing, side) - span + 1);

    attempt.door = shifted(part_of(edge(from, side), side, in_old_wall, span), directions[side]);
    const Rect threshold = part_of(edge(facing, opposite(side)), side, in_new_wall, span);
    const Point offset = corner(attempt.door) + directions[side] - corner(threshold);
    floor = {shifted(floor.main, offset), shifted(floor.wing, offset)};
    return attempt;
  }

  /// The door and its ends lie in the new floor's wall, so they are tested with it.
  [[nodiscard]] bool fits(const Try& attempt) const {
    if (attempt.stamp != nullptr)
      return std::ranges::all_of(attempt.shape(), [&](Rect r) { return free(r); });
    return free(attempt.floor.main) && (attempt.floor.wing.empty() || free(attempt.floor.wing));
  }

  void build(const Source& source, const Try& attempt) {
    const Outline& floor = attempt.floor;
    const Id id = draft_.add_room(attempt.corridor ? RoomKind::corridor : RoomKind::room, attempt.shape());
    draft_.add_door(attempt.corridor && source.corridor ? DoorKind::open : DoorKind::door, attempt.door,
                    source.id, id);
    for (const Rect r : find_item(draft_.plan().rooms, id)->rects) taken_.set(r);
    if (attempt.stamp != nullptr) draft_.stamp(id, shifted(*attempt.stamp, corner(floor.main)));
    sources_.push_back({id, floor.wing.empty() ? floor.main : Rect{}, attempt.corridor ? attempt.side : -1,
                        attempt.corridor, source.depth + (attempt.corridor ? 0 : 1),
                        attempt.stamp != nullptr ? draft_.doorways(id) : nullptr});
    if (!attempt.corridor) --wanted_;
    draft_.report([&] {
      const Rect box = enclosing(floor.main, floor.wing);
      const std::string what = attempt.corridor
                                   ? fmt::format("Corridor {}, {} long,", id, along(box, attempt.side + 1))
                                   : fmt::format("Room {}, {}×{},", id, box.w, box.h);
      return Step{.text = what + " " + place(source, attempt), .area = attempt.shape()};
    });
  }

  [[nodiscard]] std::string place(const Source& source, const Try& attempt) const {
    return fmt::format("{} of {}", direction_names[attempt.side], mention(draft_.plan(), source.id));
  }

  Step explain_failure(const Source& source, const Try& attempt) {
    Step step{.kind = StepKind::failure, .area = attempt.shape()};
    std::string reason = "would block a door";
    for (const Rect r : step.area) {
      if (step.obstacle == 0) step.obstacle = draft_.tiles().room_in(inflated(r, 1));
      if (!draft_.permits(r))
        reason = overlap(draft_.keep().no_build, r) ? "is in a no-build area" : "leaves the rerolled part";
      if (!map_.contains(inflated(r, 1))) reason = "leaves the map";
    }
    if (step.obstacle != 0) reason = "hits " + mention(draft_.plan(), step.obstacle);
    step.text =
        fmt::format("{} {}: {}", attempt.corridor ? "Corridor" : "Room", place(source, attempt), reason);
    return step;
  }

  Draft& draft_;
  Random random_;
  Rect map_;
  BitMap taken_;
  Range room_width_;
  Range room_height_;
  Range corridor_length_;
  int corridor_width_;
  Chance after_room_;
  Chance after_corridor_;
  Chance shaped_;
  bool rooms_at_ends_;
  bool furnished_;
  bool restricted_;
  int wanted_;
  std::vector<Source> sources_;
};

}  // namespace

Outcome dig(Draft& draft) {
  return Digger(draft).run();
}

}  // namespace warren
