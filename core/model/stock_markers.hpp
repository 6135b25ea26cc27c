// The markers that stock tables place, and the slots that ask for them.
#pragma once

#include <string_view>

#include "core/model/marker_kinds.hpp"
#include "warren/layout.hpp"

namespace warren {

/// The `rule` of stock. Such a marker has the name, note and properties of its row.
inline constexpr std::string_view stock_rule = "room.stock";
/// The same once the designer has edited it. It stays when its room is stocked again.
inline constexpr std::string_view kept_stock_rule = "room.stock.kept";

// Warren's own properties, of stock and of slots.
inline constexpr std::string_view cost_property = "cost";
inline constexpr std::string_view wave_property = "wave";
inline constexpr std::string_view chance_property = "chance";

inline bool is_stock(const Marker& marker) {
  return marker.rule == stock_rule || marker.rule == kept_stock_rule;
}

/// A slot is a place for stock, and is nothing in itself. Pictures and the key leave it out.
inline bool is_slot(const Marker& marker) {
  return marker.kind.ends_with(" slot") && !marker_facts(marker.kind).name.empty();
}

}  // namespace warren
