#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Every call into the operating system is behind this header.

namespace warren {

using Path = std::filesystem::path;

Path path_from_utf8(std::string_view text);
std::string path_text(const Path& path);

/// Throws Error, which names the file, if it cannot be read or is larger than a layout file may be.
std::string read_file(const Path& path);

/// Writes beside the file and then swaps, so that the old file stays whole whatever happens.
/// Follows symbolic links and keeps POSIX permissions. Throws Error, which names the file.
void write_file(const Path& path, std::string_view bytes);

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

  FileLock(FileLock&& other) noexcept;
  FileLock& operator=(FileLock&& other) noexcept;
  ~FileLock();

 private:
  explicit FileLock(int handle) : handle_(handle) {}
  int handle_;
};

}  // namespace warren
