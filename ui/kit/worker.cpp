#include "ui/kit/worker.hpp"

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

void Worker::ask(Work work, std::function<void(const Error&)> refused) {
  ask([work = std::move(work), refused = std::move(refused)](Progress& progress) -> Then {
    try {
      return work(progress);
    } catch (const Error& error) {
      return [refused, error] { refused(error); };
    }
  });
}

void Worker::post(Then then) {
  const std::lock_guard lock(posts_mutex_);
  posts_.push_back(std::move(then));
}

void Worker::deliver_posts() {
  std::vector<Then> posts;
  {
    const std::lock_guard lock(posts_mutex_);
    posts.swap(posts_);
  }
  for (const Then& then : posts) {
    if (!progress_->cancel) then();
  }
}

void Worker::cancel() {
  waiting_ = {};
  progress_->cancel = true;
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
      progress_ = std::make_unique<Progress>();
      running_ = std::async(std::launch::async, [work = std::exchange(waiting_, {}), &progress = *progress_] {
        const auto began = Clock::now();
        try {
          Then then = work(progress);
          return Done{std::move(then), Seconds(Clock::now() - began).count()};
        } catch (const Cancelled&) {
          return Done{{}, 0};
        }
      });
      // With no patience, the asker is sure to return before the work delivers.
      if (seconds == 0) return;
    }
    const bool ended = running_.wait_until(deadline) == std::future_status::ready;
    deliver_posts();
    if (!ended) return;
    const Done done = running_.get();
    if (progress_->cancel) continue;
    slow_ = done.seconds > patience_;
    if (done.then) done.then();
  }
}

}  // namespace warren::ui
