// What furnishing and stocking a finished map have in common.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

using StockByRoom = std::map<Id, std::vector<Marker>>;

/// Whether a rule placed a marker, and the designer has not made it their own.
bool is_replaceable(const Marker& marker);

/// Adds markers under the lowest ids that are free, and that no `lifted` stock has.
void add_with_free_ids(Plan& plan, std::vector<Marker> markers, const StockByRoom& lifted = {});

/// Takes out the markers that `goes` names. Its `home` is null for a marker in no room.
void remove_markers_if(Plan& plan, const std::function<bool(const Marker& marker, const Room* home)>& goes);

/// The seed with which the recipe fills its rooms.
std::uint64_t furnishing_seed(const Layout& layout);

}  // namespace warren
