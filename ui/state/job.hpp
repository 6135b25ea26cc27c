#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <string>

#include "warren/error.hpp"

namespace warren::ui {

/// Work on another thread, for the newest request only.
template <class Request, class Result>
class Job {
 public:
  using Work = std::function<Result(const Request&, const std::atomic<bool>* cancel)>;

  explicit Job(Work work) : work_(std::move(work)) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel_ = true; }

  /// Call every frame. It never waits: a request that is out of date is cancelled, and the next begins once
  /// it has ended.
  void want(const Request& request) {
    wanted_ = request;
    if (running_.valid()) {
      if (started_ != wanted_) cancel_ = true;
      if (running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
      collect();
    }
    if (answered_ == wanted_) return;
    started_ = wanted_;
    cancel_ = false;
    running_ = std::async(std::launch::async, [this, request] { return work_(request, &cancel_); });
  }

  /// Whether the last request still lacks its answer.
  [[nodiscard]] bool busy() const { return answered_ != wanted_; }
  /// Of the newest request that was finished, which is an earlier one while this is busy.
  [[nodiscard]] const std::optional<Result>& result() const { return result_; }
  [[nodiscard]] const std::optional<Request>& answered() const { return answered_; }
  /// Why that request has no result.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }

 private:
  void collect() {
    std::optional<Result> result;
    std::string refusal;
    try {
      result = running_.get();
    } catch (const Error& error) {
      refusal = error.what();
    }
    if (cancel_) return;
    result_ = std::move(result);
    refusal_ = std::move(refusal);
    answered_ = started_;
  }

  Work work_;
  std::optional<Request> wanted_;
  std::optional<Request> started_;
  std::optional<Request> answered_;
  std::optional<Result> result_;
  std::string refusal_;
  std::atomic<bool> cancel_ = false;
  std::future<Result> running_;  // last, so that the thread ends before what it uses
};

}  // namespace warren::ui
