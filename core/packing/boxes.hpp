#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "core/base/random.hpp"
#include "core/packing/brief.hpp"
#include "core/packing/planar.hpp"
#include "core/packing/rect_index.hpp"

namespace warren::packing {

/// Rects that must not overlap, some of which are tied to share a wall with space for a door. It mends faults
/// by guided local search: each box moves or stretches to lessen its own, and a fault that stays gains weight
/// until the boxes around it give way.
class Boxes {
 public:
  struct Pose {
    Rect floor;
    int form = 0;
  };
  struct Box : Pose {
    const Part* part = nullptr;  ///< null for a piece of corridor, and for an obstacle
    int longest = 0;             ///< of such a piece
    bool fixed = false;
    bool placed = false;
    std::vector<int> ties;
    Point least;   ///< it does not shrink below this
    int rank = 0;  ///< as a part's; that of a piece of corridor lies between those of its rooms
    int turn = 0;  ///< rises along `placed()`
  };
  struct Tie {
    int a;
    int b;
    int link;
    int weight;

    [[nodiscard]] int other_end(int box) const { return a + b - box; }
  };

  /// A box for each part, in their order, and a tie for each link. Only obstacles and pins are placed.
  Boxes(const Brief& brief, Random& random);

  [[nodiscard]] const std::vector<Box>& all() const { return boxes_; }
  const Box& operator[](int box) const { return boxes_[box]; }
  [[nodiscard]] const std::vector<int>& placed() const { return placed_; }
  /// Calls `visit` with each placed box that overlaps an area, and with some others.
  template <class Visit>
  void for_each_near(Rect area, Visit visit) const {
    index_.for_each_near(area, visit);
  }
  [[nodiscard]] const std::vector<Tie>& ties() const { return ties_; }
  /// The work so far, in boxes looked at.
  [[nodiscard]] std::int64_t effort() const { return effort_; }
  /// The tiles that the pieces of corridor may come to.
  [[nodiscard]] int corridor_allowed() const { return corridor_allowed_; }
  /// The tiles that the pieces of corridor have now.
  [[nodiscard]] int corridor_length() const;
  /// The boxes that may still have a fault.
  [[nodiscard]] int unsettled() const { return static_cast<int>(awake_.size()); }

  void place(int box, Pose pose);
  /// Places a box and settles, from where nothing is wrong. If that does not succeed within so many looks,
  /// all is as it was.
  bool try_place(int box, Pose pose, int looks);
  /// Takes back the boxes that were placed last, until `count` are left. None may be a piece of corridor.
  void take_back_to(std::size_t count);
  /// A pose with the box's wished size, or with a random form.
  Pose some_pose(int box);
  /// Moves a pose against a random wall of the box `other`.
  Pose beside(int box, Pose pose, int other);
  /// What is wrong with a pose, without weights; 0 if nothing is.
  [[nodiscard]] int faults(int box, Pose pose) const;
  [[nodiscard]] bool may_be(int box, Rect floor) const;

  /// True once nothing is wrong. It stops after so many looks at a box.
  bool settle(int looks);
  /// Gives the link under most strain a corridor, or a longer one. False if there is none that may have it.
  bool loosen();
  /// Gives each tie that is too long for rooms to stretch across the corridor that it needs.
  void bridge_gaps(int least_gap);

  /// Shortens the pieces of corridor where the rooms can follow, from where nothing is wrong.
  void tighten();
  /// Presses all into a rect, from where nothing is wrong. Rooms move rather than shrink. If that does not
  /// succeed within so many looks, all is as it was.
  bool squeeze(Rect into, int looks);

  /// Shifts and stretches the boxes a little, from where nothing is wrong, so that doors come to the middle
  /// of their walls.
  void line_up();

  /// The door of two boxes that share a wall. It is in the middle of one of their walls if it can be.
  [[nodiscard]] Rect door_between(int a, int b) const;

  bool untangled = false;  ///< no move may make ties cross. That is slower, but crowded graphs need it

 private:
  static constexpr int first_weight = 4;

  struct Neighbour {
    Rect floor;
    int weight;
    int margin = 0;
  };

  /// The wall that a box shares with one that it is tied to.
  struct SharedWall {
    int side;
    int offset;  ///< of its door along the box's side
    Range their_places;
    std::optional<int> their_middle;
  };

  [[nodiscard]] int miss(const Box& own, const Pose& pose, const Box& other) const;
  /// Where a door would begin in the middle of a room's wall. Nothing for a corridor, for a form, and for a
  /// wall whose middle no door fits exactly.
  [[nodiscard]] std::optional<int> middle_of(const Box& box, Rect floor, int side) const {
    const int spare = (side % 2 == 0 ? floor.w : floor.h) - brief_.width;
    if (box.part == nullptr || box.part->margin == 0 || !box.part->forms.empty() || spare % 2 != 0)
      return std::nullopt;
    return (side % 2 == 0 ? floor.x : floor.y) + spare / 2;
  }
  /// Where a door may begin in a wall. A form's door stays at `offset` along it.
  [[nodiscard]] Range door_places(const Box& box, Rect floor, int side, int offset) const;
  [[nodiscard]] std::vector<SharedWall> shared_walls(int box) const;
  [[nodiscard]] int centred_door_ends(const Box& box, Rect floor, const std::vector<SharedWall>& walls) const;
  bool line_up(int box, Point usual_size, int side);
  [[nodiscard]] int strain(int box, const Pose& pose, const std::vector<int>& near, int limit) const;
  int& weight(int a, int b) { return weights_[pair_place(a, b)]; }
  [[nodiscard]] static std::size_t pair_place(int a, int b);
  [[nodiscard]] bool tangles(int box, Rect floor) const;
  /// Every change of a placed box's floor goes through here, to keep the index true.
  void move(int box, Pose pose);
  void look_around(int box);
  /// `strain` among all the placed boxes.
  [[nodiscard]] int strain_anywhere(int box, const Pose& pose, int limit);
  [[nodiscard]] int strain_nearby(int box, Rect floor, int limit) const;
  bool improve(int box, int now);
  bool settle_or_undo(const std::vector<Pose>& before, int looks);
  void forget_weights();
  /// Shortens or removes a piece of corridor. True if the piece may get shorter still.
  bool shorten(int box);
  void append_placed(int box);
  void wake(int box);
  void blame(int box, bool heavier);
  int split(int tie, Rect floor, int longest);

  const Brief& brief_;
  Random& random_;
  std::vector<Box> boxes_;
  std::vector<Tie> ties_;
  std::vector<int> placed_;
  RectIndex index_;           ///< of the placed boxes
  std::vector<int> weights_;  ///< of each pair's overlap
  std::vector<int> near_jump_;

  // Around the box that is being looked at.
  std::vector<int> near_;
  std::vector<Neighbour> close_;
  std::vector<Neighbour> tied_;
  bool among_forms_ = false;

  std::deque<int> awake_;
  std::vector<char> is_awake_;
  std::optional<Rect> limit_;  ///< a box's weight with itself is that of lying outside
  std::int64_t effort_ = 0;
  int corridor_allowed_ = 0;
};

// The trees that hang on a graph's loops are placed last, one room at a time.

/// What is left when leaves are plucked off again and again is the trunk. Pinned parts belong to it.
struct Branches {
  Branches(const Brief& brief, const Graph& graph);

  Graph children;           ///< the lightest first
  std::vector<int> weight;  ///< the parts that hang on each, itself too
  std::vector<int> depth;   ///< 0 in the trunk
  std::optional<int> entrance;
  bool large;  ///< there are so many parts that a branch could wall another in
};

/// Places every part that is not placed yet. `mend` is called after each with its number, and ends this by
/// giving false.
bool grow_branches(Boxes& boxes, const Branches& branches, Random& random,
                   const std::function<bool(int)>& mend);

/// Presses the level together from its sides until enough of its box is floor, or it does not give.
void compact(Boxes& boxes, Random& random);
/// Lets rooms take their wished size and fill gaps, and corridors shrink, where nothing else has to move.
void fill_out(Boxes& boxes, Random& random);

}  // namespace warren::packing
