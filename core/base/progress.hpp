#pragma once

#include <atomic>
#include <cstddef>

namespace warren {

/// Thrown out of work that was cancelled.
struct Cancelled {};

/// So many of a total, which is 0 if it is not known.
struct Tally {
  std::atomic<const char*> what = nullptr;  ///< a literal; null before the work has said
  std::atomic<int> done = 0;
  std::atomic<int> total = 0;

  void set(const char* now, std::ptrdiff_t so_far, std::ptrdiff_t of) {
    what = now;
    done = static_cast<int>(so_far);
    total = static_cast<int>(of);
  }
};

/// Lets another thread follow long work and cancel it.
struct Progress {
  std::atomic<bool> cancel = false;
  std::atomic<int> attempt = 0;  ///< of a generation
  std::atomic<int> rooms = 0;    ///< of that attempt so far, corridors too
  Tally part;                    ///< of other work: its floors or pages
  Tally step;                    ///< and within one of those
};

inline bool cancelled(const Progress* progress) {
  return progress != nullptr && progress->cancel;
}

inline void stop_if_cancelled(const Progress* progress) {
  if (cancelled(progress)) throw Cancelled{};
}

/// These say how far the work is, and stop it if it was cancelled.
inline void reach_part(Progress* progress, const char* noun, std::ptrdiff_t done, std::ptrdiff_t total) {
  stop_if_cancelled(progress);
  if (progress != nullptr) progress->part.set(noun, done, total);
}

inline void reach_step(Progress* progress, const char* doing, std::ptrdiff_t done = 0,
                       std::ptrdiff_t total = 0) {
  stop_if_cancelled(progress);
  if (progress != nullptr) progress->step.set(doing, done, total);
}

}  // namespace warren
