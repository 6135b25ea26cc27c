#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/system/system.hpp"

// For the files that several running editors read and write.

namespace warren::ui {

/// Runs `update`, which reads the file and may write it, while no other editor does. Its folder is made
/// first.
void take_turn_with(const Path& file, const std::function<void()>& update);

/// Tells cheaply whether a file or folder has been written to.
class ChangeWatch {
 public:
  /// Whether the path was written to since the last call. The first call gives true.
  bool changed(const Path& path);

 private:
  std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> seen_;
};

}  // namespace warren::ui
