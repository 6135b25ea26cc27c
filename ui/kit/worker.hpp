#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/progress.hpp"
#include "warren/error.hpp"

namespace warren::ui {

/// Runs one piece of work at a time on another thread, and keeps only the newest piece that waits.
class Worker {
 public:
  /// What the work leaves to be done on the window's thread.
  using Then = std::function<void()>;
  using Work = std::function<Then(Progress&)>;

  /// `patience`: the seconds for which `ask` waits, so that quick work shows in the frame that asked for it.
  explicit Worker(double patience) : patience_(patience) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { cancel(); }

  /// What is running still gets to deliver, unless `cancel` came first.
  void ask(Work work);
  /// The same for work that may throw Error, which `refused` then gets on the window's thread.
  void ask(Work work, std::function<void(const Error&)> refused);
  /// For the work to hand over part of its result early. It is run by a later `poll`, unless `cancel` comes
  /// first.
  void post(Then then);
  /// Nothing that has been asked for so far will deliver.
  void cancel();
  /// Delivers what has ended, and starts what waits. Call it every frame.
  void poll();
  /// Polls until there is no work left.
  void wait();

  [[nodiscard]] bool busy() const { return waiting_ || (running_.valid() && !progress_->cancel); }
  [[nodiscard]] const Progress& progress() const { return *progress_; }

 private:
  struct Done {
    Then then;
    double seconds;
  };
  void advance(double seconds);
  void deliver_posts();

  double patience_;
  bool slow_ = false;  ///< the last work outlasted the patience, so waiting for the next would be in vain
  Work waiting_;
  std::mutex posts_mutex_;
  std::vector<Then> posts_;
  std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
  std::future<Done> running_;  // last, so that the thread ends before what it uses
};

/// A patience that no work outlasts.
inline constexpr double for_ever = 1e6;

}  // namespace warren::ui
