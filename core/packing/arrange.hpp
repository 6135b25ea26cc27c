#pragma once

#include <functional>
#include <optional>

#include "core/base/random.hpp"
#include "core/packing/brief.hpp"

namespace warren::packing {

/// Told where the parts are after each stage of a try; one that is not placed yet is empty.
struct Watcher {
  enum class Event { sketched, closed, placed, loosened, given_up, blemished };
  std::function<void(Event, const Shape& floors, int part)> see;  ///< may be empty
  std::function<void()> check;                                    ///< is called often, and may throw
};

/// Tries again and again, each time allowing more corridor. Nothing if the budget runs out.
std::optional<Arrangement> arrange(const Brief& brief, Random& random, const Watcher& watcher);

/// Succeeds with any planar graph, by giving each part a row of its own and stretching it as far as its
/// corridors need. Forms, pins and `door_only` are ignored.
Arrangement stack_up(const Brief& brief);

}  // namespace warren::packing
