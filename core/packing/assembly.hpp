#pragma once

#include <optional>
#include <vector>

#include "core/packing/kit.hpp"
#include "core/packing/planar.hpp"

namespace warren::packing {

/// What all copies of an assembly share.
struct Workshop {
  const Kit& kit;
  Random& random;
  int stub = 0;  ///< tiles that stay free before an unused door, beyond those of a corridor's first step
  int gap = 1;   ///< tiles between two rooms. With more than 1, corridors can pass between any two
  std::int64_t effort = 0;
  /// For each part, the tiles of corridor that set it apart, since earlier tries found no space around it.
  std::vector<int> slack = std::vector<int>(kit.parts());
};

/// Where the next part should come to lie.
struct Aim {
  std::optional<Point> near;
  End closes = -1;  ///< the part's end that is then to be joined to a placed part, or -1
};

/// The parts that are placed so far, which are all joined. Each end that is still open holds a slot, with
/// free ground before it, and may move to any slot between those of its neighbours round the part. So the
/// links keep the order in which the graph lies flat, and never have to cross.
class Assembly {
 public:
  explicit Assembly(Workshop& shop);

  // Each gives false if it finds no way. The assembly is then of no further use.

  bool begin_with(int part);
  /// Places the part beyond an open end: door to door if it fits, and else at the end of a corridor.
  bool attach(End end, const Aim& aim = {});
  /// Joins two placed parts, so that the loop that this closes lies to the right on leaving by `end`.
  bool close(End end);

  [[nodiscard]] bool is_placed(int part) const { return !rooms_[part].floor.empty(); }
  [[nodiscard]] bool is_joined(End end) const { return !ways_[end / 2].first_door.empty(); }
  [[nodiscard]] Rect floor_of(int part) const { return rooms_[part].floor; }
  [[nodiscard]] const std::vector<End>& open_ends() const { return open_; }
  [[nodiscard]] const std::vector<int>& order() const { return order_; }
  [[nodiscard]] Rect extent() const { return extent_; }
  /// The tiles of corridor that no link has asked for.
  [[nodiscard]] int detours() const { return detours_; }
  /// The same, but a long corridor counts for more than two short ones.
  [[nodiscard]] int awkwardness() const { return awkwardness_; }
  /// The parts that had no space for a neighbour at their doors.
  [[nodiscard]] const std::vector<int>& hemmed_in() const { return hemmed_in_; }
  [[nodiscard]] Arrangement arrangement(Point shift) const;

 private:
  struct Room {
    Rect floor;
    int form = 0;
    Wide swept = 0;  ///< twice the area that the way from the first part sweeps, as seen from (0,0)
  };
  /// The slot that an end holds.
  struct Hold {
    End end = -1;
    int slot = -1;
    Rect stub;  ///< no floor may touch it
    Rect lane;  ///< where the parts beyond would best lie
  };
  /// A way to place a part.
  struct Pose {
    Room room;
    int host_slot = 0;
    int slot = 0;
    int length = 0;  ///< of the straight corridor to it
    std::vector<Hold> holds;
    bool closes_by_a_door = false;
  };

  [[nodiscard]] const Form& form_of(int part) const { return kit().forms(part)[rooms_[part].form]; }
  [[nodiscard]] const Kit& kit() const { return shop_->kit; }
  [[nodiscard]] Rect door_at(Rect floor, const Slot& slot) const;
  [[nodiscard]] Rect stub_at(Rect floor, const Slot& slot) const;
  [[nodiscard]] Hold hold(End end, Rect floor, const Form& form, int slot) const;
  /// The slots that an end may take, given the holds of all the ends at its part.
  [[nodiscard]] std::vector<int> slots_for(End end, const Form& form, const std::vector<Hold>& holds) const;
  [[nodiscard]] std::vector<int> slots_for(End end) const;
  /// The floors and stubs that reach into an area, but for the stubs of two links.
  [[nodiscard]] Shape obstacles_in(Rect area, End spared, End also_spared) const;

  std::optional<Pose> propose(End end, const std::vector<int>& host_slots, int length, const Aim& aim);
  /// Gives the other ends of a part their slots, clockwise from the first end's. False if they do not fit.
  /// The end that is joined next needs no free ground, since it may lie against its partner.
  bool hold_slots(End first, Pose& pose, const Shape& obstacles, End joined_next = -1);
  [[nodiscard]] int cost_of_place(End end, const Pose& pose, const Aim& aim) const;
  int cost_of_holds(Pose& pose, const Aim& aim, const std::vector<int>& far_slots) const;
  struct SlotPair {
    int distance;  ///< about how long a corridor between them would be; 0 if they are one door
    int slot;
    int far_slot;
  };
  /// Among some slots of a floor, and some of the placed part `far`.
  [[nodiscard]] SlotPair nearest_slots(Rect floor, const Form& form, const std::vector<int>& slots, int far,
                                       const std::vector<int>& far_slots, bool may_be_a_door) const;
  /// How many places `attach` tries before any gets a corridor.
  static constexpr int door_proposals = 32;
  int corridor_to_try(End end, const Aim& aim, int tries);
  bool attach_far_off(End end);
  void put(int part, const Pose& pose);

  struct Joint {
    int slot;
    int far_slot;
    std::vector<Point> corners;  ///< of the corridor's body; none for a door
  };
  std::optional<Joint> find_joint(End end, bool far_and_wide);
  /// What `Room::swept` would be for the far part, by way of a joint.
  [[nodiscard]] Wide swept_through(End end, const Joint& joint) const;
  void join(End end, const Joint& joint, Shape corridor);
  [[nodiscard]] Shape floor_along(const std::vector<Point>& corners) const;

  Workshop* shop_;
  std::vector<Room> rooms_;
  std::vector<Hold> holds_;  ///< for each end
  std::vector<Way> ways_;
  std::vector<End> open_;
  std::vector<int> order_;
  Shape floors_;  ///< of the rooms and corridors
  Rect extent_;
  int detours_ = 0;
  int awkwardness_ = 0;
  std::vector<int> hemmed_in_;
};

}  // namespace warren::packing
