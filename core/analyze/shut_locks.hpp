// Which of the locks that nobody can open are to blame.
#pragma once

#include <optional>
#include <vector>

#include "core/solver/puzzle.hpp"

namespace warren {

struct ShutLock {
  int way = 0;
  std::optional<Puzzle::Gift> behind;  ///< a thing that the lock lacks, and that lies behind the lock itself
};

/// The locks that stay shut, in order of way. A lock is left out if mending another lock would open it too.
std::vector<ShutLock> locks_to_blame(const Puzzle& puzzle, const std::vector<bool>& reached);

}  // namespace warren
