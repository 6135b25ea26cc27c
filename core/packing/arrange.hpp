#pragma once

#include <functional>
#include <optional>

#include "core/base/random.hpp"
#include "core/packing/brief.hpp"

namespace warren::packing {

/// Told where the parts are after each stage of a try; one that is not placed yet is empty.
struct Watcher {
  enum class Event { sketched, closed, placed, loosened, given_up, blemished, assembled };
  std::function<void(Event, const Shape& floors, int part)> see;  ///< may be empty
  std::function<void()> check;                                    ///< is called often, and may throw
};

/// Tries again and again, each time allowing more corridor. Nothing if the budget runs out.
std::optional<Arrangement> arrange(const Brief& brief, Random& random, const Watcher& watcher);

/// For parts of fixed forms: adds one after another at the doors, and closes loops by corridors where the
/// rooms cannot meet. It takes one pin at most, and no obstacle beside a pin. Nothing if no try succeeds.
std::optional<Arrangement> assemble(const Brief& brief, Random& random, const Watcher& watcher);

/// Counts against a layout that its entrance is shut in or beside the largest room, and that it is a long
/// strip.
int blemishes(const Shape& floors, int entrance);

/// Succeeds with any planar graph, by giving each part a row of its own and stretching it as far as its
/// corridors need. A tree gets long halls instead. Forms, pins and `door_only` are ignored.
Arrangement stack_up(const Brief& brief);

}  // namespace warren::packing
