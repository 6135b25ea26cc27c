#pragma once

#include "core/base/limits.hpp"
#include "core/io/json.hpp"

namespace warren {

/// The tile in an object's `x` and `y`.
inline Point read_point(JsonObject& object) {
  const int x = object.required("x").whole(-limits::coordinate, limits::coordinate);
  return {x, object.required("y").whole(-limits::coordinate, limits::coordinate)};
}

}  // namespace warren
