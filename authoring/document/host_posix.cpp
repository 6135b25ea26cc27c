#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <tuple>

#include "authoring/document/host.hpp"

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

bool errors_go_to_a_terminal() {
  return ::isatty(STDERR_FILENO) == 1;
}

void survive_write_limits() {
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
