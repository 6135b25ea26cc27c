#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <csignal>
#include <cstdlib>
#include <tuple>

#include "core/document/host.hpp"

namespace warren {
namespace {

Path user_folder(const char* variable, const char* fallback) {
  if (const auto chosen = environment(variable); chosen && chosen->starts_with('/'))
    return Path(*chosen) / "warren";
#ifdef __APPLE__
  fallback = "Library/Application Support";
#endif
  return home_folder() / fallback / "warren";
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

Path home_folder() {
  return environment("HOME").value_or(".");
}

Path settings_folder() {
  return user_folder("XDG_CONFIG_HOME", ".config");
}

Path state_folder() {
  return user_folder("XDG_STATE_HOME", ".local/state");
}

Path program_file() {
  std::string name = "/proc/self/exe";
#ifdef __APPLE__
  uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  name.resize(size);
  _NSGetExecutablePath(name.data(), &size);
#endif
  std::error_code ignored;
  return std::filesystem::canonical(name.c_str(), ignored);
}

std::vector<std::string> arguments(int argc, char** argv) {
  return {argv, argv + argc};
}

// A desktop keeps standard error in its log.
void alert_if_unseen(std::string_view /*message*/) noexcept {}

bool errors_go_to_a_terminal() {
  return ::isatty(STDERR_FILENO) == 1;
}

void prepare_process() {
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

std::optional<FileLock> FileLock::try_take(const Path& path) {
  FileLock lock(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (lock.handle_ < 0 || ::flock(lock.handle_, LOCK_EX | LOCK_NB) != 0) return std::nullopt;
  return lock;
}

FileLock::~FileLock() {
  if (handle_ >= 0) ::close(handle_);
}

}  // namespace warren

#endif
