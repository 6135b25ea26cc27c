// What packing is asked for, and what it gives.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "warren/geometry.hpp"
#include "warren/params.hpp"

namespace warren::packing {

/// A place where a door may begin.
struct Slot {
  int side;
  int offset;            ///< along that side, to the right or down
  bool leads_in = true;  ///< it takes a link from a part of lower rank
  bool leads_out = true;
  int type = 0;  ///< it joins only a slot of the same type, from 0 to 63
};

/// A fixed size, with the places for its doors.
struct Form {
  Form(Point floor_size, std::vector<Slot> places);

  Point size;
  std::vector<Slot> slots;  ///< clockwise from the top left corner
  /// The offsets of the slots of type 0 on each side, for links that lead in and for those that lead out.
  std::array<std::array<std::vector<Range>, 4>, 2> runs;
};

/// A floor that is to be placed.
struct Part {
  Range w;
  Range h;
  Point wish;               ///< the size that it has where nothing presses
  int margin = 0;           ///< tiles between a door and a corner
  std::vector<Form> forms;  ///< if there are any, it has one of these instead
  std::optional<Point> pinned_at;
  int rank = 0;  ///< higher is farther from the start
};

/// Two parts that are to be joined.
struct Link {
  int a;
  int b;
  Range corridor;  ///< the lengths that it is to have; 0 is a door, if that fits
  bool door_only = false;
  bool laid = false;  ///< between two pinned parts that are joined already
};

/// The links form a connected planar graph.
struct Brief {
  std::vector<Part> parts;
  std::vector<Link> links;
  Shape obstacles;              ///< floor that a wall has to be kept from
  int width = 1;                ///< of doors and corridors
  Point centre;                 ///< where to build if nothing is pinned
  int tries = 60;               ///< each allows more corridor for each link
  int spare_corridor = 0;       ///< tiles that every try allows on top of that, and that count as no fault
  std::optional<int> entrance;  ///< the part that should lie at the edge, and not beside the largest
  bool hasty = false;           ///< gives up soon, and takes the first layout that it finds
};

struct Way {
  Rect first_door;  ///< in the wall of the link's `a`
  Rect last_door;
  Shape floor;  ///< empty if those are one door
};

struct Arrangement {
  Shape floors;  ///< for each part; more may follow
  std::vector<int> forms;
  std::vector<Way> ways;  ///< likewise for each link
};

}  // namespace warren::packing
