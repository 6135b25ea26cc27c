#include "ui/state/worker.hpp"

#include <chrono>
#include <utility>

namespace warren::ui {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

}  // namespace

void Worker::ask(Work work) {
  waiting_ = std::move(work);
  advance(slow_ ? 0 : patience_);
}

void Worker::cancel() {
  waiting_ = {};
  watch_->cancel = true;
}

void Worker::poll() {
  advance(0);
}

void Worker::wait() {
  advance(for_ever);
}

void Worker::advance(double seconds) {
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(seconds));
  while (running_.valid() || waiting_) {
    if (!running_.valid()) {
      watch_ = std::make_unique<Watch>();
      running_ = std::async(std::launch::async, [work = std::exchange(waiting_, {}), &watch = *watch_] {
        const auto began = Clock::now();
        try {
          Then then = work(watch);
          return Done{std::move(then), Seconds(Clock::now() - began).count()};
        } catch (const Cancelled&) {
          return Done{{}, 0};
        }
      });
      // With no patience, the asker is sure to return before the work delivers.
      if (seconds == 0) return;
    }
    if (running_.wait_until(deadline) != std::future_status::ready) return;
    const Done done = running_.get();
    if (watch_->cancel) continue;
    slow_ = done.seconds > patience_;
    if (done.then) done.then();
  }
}

}  // namespace warren::ui
