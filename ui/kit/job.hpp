#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "ui/kit/worker.hpp"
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
    if (!busy()) return;
    const auto work = [this, request](Progress& progress) -> Worker::Then {
      return [this, request, result = work_(request, &progress)]() mutable {
        answer(request, std::move(result), "");
      };
    };
    worker_.ask(work, [this, request](const Error& error) { answer(request, std::nullopt, error.what()); });
  }

  /// Cancels a request that nobody is waiting for any more.
  void drop() {
    worker_.cancel();
    wanted_ = answered_;
  }

  /// Whether the last request still lacks its answer.
  [[nodiscard]] bool busy() const { return answered_ != wanted_; }
  [[nodiscard]] const Progress& progress() const { return worker_.progress(); }
  /// The result of the newest finished request. While the job is busy, that is an earlier request.
  [[nodiscard]] const std::optional<Result>& result() const { return result_; }
  /// Why the newest finished request has no result.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }

 private:
  void answer(const Request& request, std::optional<Result> result, const char* refusal) {
    answered_ = request;
    result_ = std::move(result);
    refusal_ = refusal;
  }

  Work work_;
  std::optional<Request> wanted_;
  std::optional<Request> answered_;
  std::optional<Result> result_;
  std::string refusal_;
  Worker worker_{0};  // last, so that the thread ends before what it uses
};

}  // namespace warren::ui
