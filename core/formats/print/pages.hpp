#pragma once

#include "core/formats/print/pen.hpp"
#include "core/formats/writers.hpp"

// What goes on paper. Lengths are in points.

namespace warren {

inline constexpr double inch = 72;
inline constexpr double millimetre = inch / 25.4;

/// The size of upright paper.
PointF paper_size(std::string_view name);

/// The booklet, and then any pages of one-inch squares.
Pages map_pages(const ExportInputs& floors);
Pages card_pages(const ExportInput& input);
/// The first two pages, side by side.
Preview pages_preview(const Pages& pages, Point size);

}  // namespace warren
