#pragma once

#include <functional>
#include <vector>

#include "authoring/edit/edit.hpp"

namespace warren {

/// Finishes an edit that gave some rooms (in order of id) a new floor. It refuses a floor that leaves no
/// wall to another room, makes doors and corridors follow where it can, keeps markers on the floor,
/// and pins those rooms. `carry` says where a room took what hung on it; without it, nothing moved.
Edit refit(const Plan& before, Layout after, const std::vector<Id>& changed,
           const std::function<Rect(Rect)>& carry = {});

}  // namespace warren
