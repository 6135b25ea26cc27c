#pragma once

#include <atomic>

namespace warren {

/// Thrown out of work that was cancelled.
struct Cancelled {};

/// Lets another thread follow long work and cancel it.
struct Progress {
  std::atomic<bool> cancel = false;
  std::atomic<int> attempt = 0;  ///< of a generation
  std::atomic<int> rooms = 0;    ///< of that attempt so far, corridors too
};

inline bool cancelled(const Progress* progress) {
  return progress != nullptr && progress->cancel;
}

inline void stop_if_cancelled(const Progress* progress) {
  if (cancelled(progress)) throw Cancelled{};
}

}  // namespace warren
