#pragma once

#include <atomic>

namespace warren {

/// Set from another thread to end long work early.
using Cancel = std::atomic<bool>;

}  // namespace warren
