// The purposes and themes that a level can name: the designer's own, and the built-in ones.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/contents.hpp"
#include "warren/layout.hpp"

namespace warren {

/// The `rule` of the markers that a purpose has placed. No row of the contents table can have this name.
inline constexpr std::string_view purpose_rule = "room.purpose";
/// Among a purpose's roles, this stands for rooms that have none.
inline constexpr std::string_view plain_rooms = "plain";

// In the order of the enumerators.
inline constexpr std::array<std::string_view, 14> anchor_names{
    "centre", "far_wall", "corners", "walls",  "side_walls", "doors", "aisle",
    "rows",   "ring",     "beside",  "around", "before",     "heaps", "anywhere"};
inline constexpr std::array<std::string_view, 3> ways_names{"any", "dead_end", "passage"};
inline constexpr std::array<std::string_view, 3> ground_names{"any", "built", "cave"};

inline constexpr Range furniture_counts{0, 500};
inline constexpr Range furniture_gaps{0, 20};
inline constexpr Range furnished_areas{0, limits::footprint* limits::footprint};
inline constexpr Range theme_weights{0, 100};
inline constexpr std::size_t most_purposes = 500;  ///< of the designer's own, and as many themes
inline constexpr std::size_t most_furniture_rules = 40;

/// Whether a rule with that anchor names other things in `by`.
constexpr bool stands_by_others(Anchor anchor) {
  return anchor == Anchor::beside || anchor == Anchor::around || anchor == Anchor::before;
}

/// Whether a theme's tileset only names the colours of Warren's own tiles.
inline bool is_only_a_look(const Tileset& tileset) {
  return tileset == Tileset{.look = tileset.look};
}

/// A kind of marker as a rule stores it: trimmed, and in lower case if Warren knows it.
std::string canonical_thing(std::string_view text);

/// The purpose or theme of a name in one list, in any letter case; or null.
template <class Items>
auto* with_name(Items& items, std::string_view name) {
  return first_where(items, [&](const auto& item) { return same_word(item.name, name); });
}

const Furnishing& built_in_furnishing();
/// The recipe's, or the layout's if it has no recipe.
const Furnishing& furnishing_of(const Layout& layout);

/// Null if there is none of that name, in any letter case.
const Purpose* find_purpose(const Furnishing& own, std::string_view name);
const Theme* find_theme(const Furnishing& own, std::string_view name);
/// The purpose that a room's name is or ends in, as "Old Kitchen" does; or null. A room without a name goes
/// by the id of its node.
const Purpose* purpose_named_by(const Furnishing& own, const Room& room);
/// Whether a room shows the art of its template, which may be null. Furniture would hide that art.
bool shows_art(const Plan& plan, const Room& room, const Template* original);
/// The first purpose that a template serves, or null.
const Purpose* purpose_served(const Furnishing& own, const Template& served_by);
/// The designer's own and the built-in ones that they do not replace, in order of name.
std::vector<const Purpose*> all_purposes(const Furnishing& own);
std::vector<const Theme*> all_themes(const Furnishing& own);

/// The theme that a recipe's parameters name; null for none. Throws Error for an unknown name.
const Theme* theme_for(const Furnishing& own, const Params& params);
/// Null also for an unknown name, and for a layout with no recipe.
const Theme* theme_of(const Layout& layout);

/// Adds one in place of any namesake.
void put_purpose(Furnishing& own, Purpose purpose);
void put_theme(Furnishing& own, Theme theme);
/// Adds all of `more`, in place of any namesakes.
void put_all(Furnishing& own, const Furnishing& more);

/// Throws Error, which names the purpose or theme at fault.
void require_valid(const Furnishing& own);

}  // namespace warren
