// The labels that a designer writes on a map.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "warren/layout.hpp"

namespace warren {

namespace limits {
inline constexpr std::size_t labels = 1000;  ///< on a floor
inline constexpr int label_characters = 200;
inline constexpr Range label_size{20, 1000};  ///< hundredths of a tile
inline constexpr int label_reach = 100;       ///< tiles beyond the walls, within which pictures show a label
}  // namespace limits

/// Why a label cannot be kept, as a sentence; empty if it can.
std::string label_fault(const Label& label);
/// The tile under the middle of a label.
Point label_tile(const Label& label);
/// `map` is the floor with its walls.
bool is_near_map(const Label& label, Rect map);

}  // namespace warren
