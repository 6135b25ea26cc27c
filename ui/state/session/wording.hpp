#pragma once

#include <string>
#include <string_view>

#include "core/base/progress.hpp"
#include "core/edit/edit.hpp"
#include "warren/error.hpp"
#include "warren/project.hpp"

namespace warren::ui {

/// An error's message, with keys such as `rules.boss.min_distance` put as the window labels them.
std::string with_labels(const Error& error, const std::string& generator);

/// "Exporting, floor 2 of 5: rooms, 40%".
std::string how_far(std::string doing, const Progress& progress);

/// "room 7", "3 rooms" or "5 items", for the history.
std::string selection_text(const Plan& plan, const Selection& selection);

/// "Gold key lies in room 7 on floor 2." `floor` is the floor that is shown.
std::string whereabouts(const Project& project, int floor, const std::string& thing);
/// "Needed by 2 locks on floor 3." Empty if no lock needs the thing.
std::string locks_text(const Project& project, int floor, const std::string& thing);

}  // namespace warren::ui
