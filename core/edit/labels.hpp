#pragma once

#include <optional>

#include "core/edit/edit.hpp"

namespace warren {

/// Puts a label in the place of `old`, or without that adds it. A label with no text is removed. Labels pin
/// no room, since every generation leaves them alone.
Edit put_label(Layout layout, const std::optional<Label>& old, const Label& label);

}  // namespace warren
