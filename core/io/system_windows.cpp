#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>

#include "core/io/system_parts.hpp"
#include "core/model/fail.hpp"

namespace warren {
namespace {

/// Whether all of it reached the disk. The handle is closed either way, and the last error is the cause.
bool fill(HANDLE file, std::string_view bytes) {
  DWORD written = 0;
  const bool done = WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) != 0 &&
                    written == bytes.size() && FlushFileBuffers(file) != 0;
  const DWORD cause = GetLastError();
  CloseHandle(file);
  SetLastError(cause);
  return done;
}

std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

Path user_folder(const char* variable) {
  const auto chosen = environment(variable);
  return (chosen ? path_from_utf8(*chosen) : home_folder()) / "warren";
}

}  // namespace

void write_file(const Path& path, std::string_view bytes) {
  const Path target = link_target(path);
  const DWORD attributes = GetFileAttributesW(target.c_str());
  const bool exists = attributes != INVALID_FILE_ATTRIBUTES;
  if (exists && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) fail_to("write", path, EISDIR);
  if (exists && (attributes & FILE_ATTRIBUTE_READONLY) != 0) fail_to("write", path, EACCES);
  for (int serial = 0;; ++serial) {
    const Path aside = target.parent_path() / fmt::format(".warren-{}-{}.tmp", GetCurrentProcessId(), serial);
    HANDLE file =
        CreateFileW(aside.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS) continue;
    if (file == INVALID_HANDLE_VALUE) fail_to("write", path, last_error());
    if (fill(file, bytes) &&
        MoveFileExW(aside.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return;
    const std::error_code cause = last_error();
    DeleteFileW(aside.c_str());
    fail_to("write", path, cause);
  }
}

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
