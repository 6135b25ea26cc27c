#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>

#include "authoring/document/host.hpp"

namespace warren {
namespace {

Path user_folder(const char* variable) {
  const auto chosen = environment(variable);
  return (chosen ? path_from_utf8(*chosen) : home_folder()) / "warren";
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const wchar_t* value = _wgetenv(Path(name).c_str());
  return value != nullptr && *value != L'\0' ? std::optional(path_text(value)) : std::nullopt;
}

Path home_folder() {
  return path_from_utf8(environment("USERPROFILE").value_or("."));
}

Path settings_folder() {
  return user_folder("APPDATA");
}

Path state_folder() {
  return user_folder("LOCALAPPDATA");
}

bool errors_go_to_a_terminal() {
  return _isatty(_fileno(stderr)) != 0;
}

// Windows sets a process no such limit.
void survive_write_limits() {}

std::optional<FileLock> FileLock::try_take(const Path& path) {
  int handle = -1;
  _wsopen_s(&handle, path.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
  if (handle < 0) return std::nullopt;
  return FileLock(handle);
}

FileLock::~FileLock() {
  if (handle_ >= 0) _close(handle_);
}

}  // namespace warren

#endif
