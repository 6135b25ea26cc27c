#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/system/system.hpp"

// What the editor asks of the operating system, beyond reading and writing files.

namespace warren {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment(const char* name);

Path home_folder();
/// Warren's folder for settings and presets. It may not exist yet.
Path settings_folder();
/// Warren's folder for recovery copies. It may not exist yet.
Path state_folder();

/// A file or folder that came with Warren, wherever this build or installation has it.
std::optional<Path> bundled(const Path& name);
/// Empty if the system does not tell.
Path program_file();

/// The program's arguments as UTF-8, with the program's name first.
std::vector<std::string> arguments(int argc, char** argv);
bool errors_go_to_a_terminal();
/// Shows a message in a box, if the program was started with no standard error.
void alert_if_unseen(std::string_view message) noexcept;

/// Makes standard output pass bytes as they are, and a write past the process's file size limit fail like a
/// full disk.
void prepare_process();

/// A claim on a file that ends when its holder does, however that ends.
class FileLock {
 public:
  /// Creates the file if need be. Nothing if the file is locked already or cannot be made.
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
