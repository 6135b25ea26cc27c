#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/fixtures.hpp"

namespace warren::test {

using Words = std::vector<std::string>;

struct Result {
  int status = 0;  ///< the exit status, or a signal's number negated
  std::string out;
  std::string err;
};

/// A running program, which is killed with this object. It has no display, and its home is `folder`.
class Process {
 public:
  /// `environment` is a list of `NAME=value`.
  Process(const Words& command, const std::filesystem::path& folder, const Words& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string out() const;
  bool running();
  void signal(int number);
  Result wait();

 private:
  Scratch streams_;
  pid_t id_;
  std::optional<int> status_;
};

/// Runs warren in a folder, with arguments that are split at spaces.
Result warren(const Scratch& folder, const std::string& arguments);

/// Waits for something that another process does. False if it has not happened after a long time.
bool eventually(const std::function<bool()>& holds);

}  // namespace warren::test
