#pragma once

#include "core/base/limits.hpp"
#include "core/io/json.hpp"

namespace warren {

/// The tile in an object's `x` and `y`.
inline Point read_point(JsonObject& object, int farthest = limits::coordinate) {
  const int x = object.required("x").whole(-farthest, farthest);
  return {x, object.required("y").whole(-farthest, farthest)};
}

}  // namespace warren
