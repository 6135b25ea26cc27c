#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/io/system.hpp"

// What the editor asks of the operating system, beyond reading and writing files.

namespace warren {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment(const char* name);

Path home_folder();
/// Warren's folder for settings and presets. It may not exist yet.
Path settings_folder();
/// Warren's folder for recovery copies. It may not exist yet.
Path state_folder();

bool errors_go_to_a_terminal();

/// Makes a write past the process's file size limit fail like a full disk, not end the program.
void survive_write_limits();

/// A claim on a file that ends when its holder does, however that ends.
class FileLock {
 public:
  /// Creates the file if need be. Nothing if another holds it or it cannot be made.
  static std::optional<FileLock> try_take(const Path& path);

  FileLock(FileLock&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  FileLock& operator=(FileLock&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~FileLock();

 private:
  explicit FileLock(int handle) : handle_(handle) {}
  int handle_;
};

}  // namespace warren
