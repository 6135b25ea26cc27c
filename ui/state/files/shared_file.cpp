#include "ui/state/files/shared_file.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "core/document/host.hpp"

namespace warren::ui {

void take_turn_with(const Path& file, const std::function<void()>& update) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
  // A turn takes milliseconds. If none comes, the lock cannot be made here, and the write will say why.
  std::optional<FileLock> lock;
  for (int tries = 0; tries < 50; ++tries) {
    lock = FileLock::try_take(file.parent_path() / ".lock");
    if (lock) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  update();
}

bool ChangeWatch::changed(const Path& path) {
  std::error_code missing;
  const std::pair now(std::filesystem::last_write_time(path, missing),
                      std::filesystem::file_size(path, missing));
  return std::exchange(seen_, now) != now;
}

}  // namespace warren::ui
