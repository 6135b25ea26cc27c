// Settings that go evenly from a project's first floor to its last.
#pragma once

#include <string_view>

#include "core/params/param.hpp"
#include "warren/project.hpp"

namespace warren {

bool can_ramp(const Param& param);
Value ramp_value(const Ramp& ramp, int floor, int floors);
/// Each end is text as for `set_param`. Throws Error and changes nothing if the key or an end is wrong.
void set_ramp(Project& project, std::string_view key, std::string_view first, std::string_view last);
/// From `10..20`, or for a range `3..5..6..9`.
void set_ramp(Project& project, std::string_view key, std::string_view ends);

}  // namespace warren
