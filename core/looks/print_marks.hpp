// How creatures, chests, traps and keys look on paper, where a floor has dozens and they must not shout.
#pragma once

#include <string>
#include <string_view>

#include "core/looks/symbols.hpp"

namespace warren {

/// False, with nothing drawn, for a marker of another kind or with an icon of the designer's choice.
bool draw_print_mark(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre);

/// Whether a marker is a creature, a bystander or the like, whose mark bears letters of its name.
bool is_token(const Marker& marker, Badge badge);
/// A tag of one or two letters fits.
void draw_token(Surface& on, const Style& style, Badge badge, PointF centre, const std::string& tag);

/// The first letters of a name, after any article or count: "G" for "a ghoul", or "Gh".
std::string initials_of(std::string_view name, int letters);

/// The ring of a key, from the middle of its marker. It has space for a tag.
inline constexpr PointF key_bow{-0.2, 0};
inline constexpr double key_bow_radius = 0.26;

}  // namespace warren
