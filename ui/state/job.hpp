#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "ui/state/worker.hpp"
#include "warren/error.hpp"

namespace warren::ui {

/// The answer to the newest request, worked out on another thread.
template <class Request, class Result>
class Job {
 public:
  using Work = std::function<Result(const Request&, Progress* progress)>;

  explicit Job(Work work) : work_(std::move(work)) {}

  /// Call every frame. It never waits: a request that is out of date is cancelled, and the next begins once
  /// it has ended.
  void want(const Request& request) {
    if (wanted_ == request) return worker_.poll();
    wanted_ = request;
    worker_.cancel();
    if (busy()) worker_.ask([this, request](Progress& progress) { return answer(request, progress); });
  }

  /// Cancels a request that nobody is waiting for any more.
  void drop() {
    worker_.cancel();
    wanted_ = answered_;
  }

  /// Whether the last request still lacks its answer.
  [[nodiscard]] bool busy() const { return answered_ != wanted_; }
  [[nodiscard]] const Progress& progress() const { return worker_.progress(); }
  /// Of the newest request that was finished, which is an earlier one while this is busy.
  [[nodiscard]] const std::optional<Result>& result() const { return result_; }
  [[nodiscard]] const std::optional<Request>& answered() const { return answered_; }
  /// Why that request has no result.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }

 private:
  Worker::Then answer(const Request& request, Progress& progress) {
    std::optional<Result> result;
    std::string refusal;
    try {
      result = work_(request, &progress);
    } catch (const Error& error) {
      refusal = error.what();
    }
    return [this, request, result = std::move(result), refusal]() mutable {
      result_ = std::move(result);
      refusal_ = refusal;
      answered_ = request;
    };
  }

  Work work_;
  std::optional<Request> wanted_;
  std::optional<Request> answered_;
  std::optional<Result> result_;
  std::string refusal_;
  Worker worker_{0};  // last, so that the thread ends before what it uses
};

}  // namespace warren::ui
