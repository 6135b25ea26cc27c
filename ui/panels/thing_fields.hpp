// Fields for what markers give and locks need. The inspector and the Flow tab share the first two.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "ui/panel.hpp"

namespace warren::ui {

/// Things by name, each with a few words on where it is found.
using Offers = std::map<std::string, std::string>;
/// What the markers of a project give. With `others_only`, the open floor is left out.
Offers things_on_offer(const Session& session, bool others_only = false);

/// A row for each thing that a lock needs, and a list to add from. Gives the changed needs.
std::optional<Things> needs_field(Things needs, const Offers& offers);

enum class Passing { both_ways, one_way, shortcut };
struct Direction {
  Passing passing = Passing::both_ways;
  bool backward = false;  ///< from the second end to the first
};
/// `first` and `second` name the two ends. Gives the direction that was chosen.
std::optional<Direction> direction_field(const char* name, Direction now, const std::string& first,
                                         const std::string& second, bool offers_shortcuts);

/// The needs and the direction of a door or stairs, and whether stairs are secret.
void lock_fields(Session& session, const Layout& layout, const Door& door);
/// What a marker gives, and whether that is used up.
void gift_fields(Session& session, const Layout& layout, const Marker& marker);

}  // namespace warren::ui
