// What the key says of stock, keys and other markers that have a name.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "core/formats/key/key.hpp"

namespace warren {

/// What markers have in common that the key lists as one. In order, enemies come first and keys last.
struct KeyThing {
  enum Sort { enemy, trap, other, treasure, opener };

  Sort sort = other;
  std::string name;
  std::string kind;   ///< empty where the name needs none beside it
  std::string stats;  ///< "AC 13, HP 7"
  std::string note;
  std::string gives;

  friend std::strong_ordering operator<=>(const KeyThing&, const KeyThing&) = default;
};

struct ThingGroup {
  KeyThing thing;
  int wave = 0;
  double cost = 0;  ///< of each one
  int count = 0;
};
/// The markers of one room, by sort and wave, and then the dearest first.
std::vector<ThingGroup> grouped_things(const Layout& layout, const std::vector<const Marker*>& markers);

/// Whether what is said of a thing is better told once than in each of so many rooms.
bool belongs_in_bestiary(const KeyThing& thing, std::size_t rooms);
/// As in "Skeleton ×3 (AC 13, HP 7), in the second wave." `opens` may be empty.
KeyRemark thing_remark(const ThingGroup& group, bool in_bestiary, const std::string& opens);
KeyRemark bestiary_remark(const KeyThing& thing, const std::vector<std::string>& rooms);

}  // namespace warren
