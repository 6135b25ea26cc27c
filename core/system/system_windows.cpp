#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "core/base/fail.hpp"
#include "core/system/system_parts.hpp"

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

/// A virus scanner or an indexer holds a new file open for a moment, so this tries for about two seconds.
bool replace_file(const Path& from, const Path& to) {
  for (DWORD pause = 2;; pause *= 2) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return true;
    const DWORD cause = GetLastError();
    if (pause > 1024 ||
        (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION && cause != ERROR_LOCK_VIOLATION))
      return false;
    Sleep(pause);
  }
}

std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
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
    if (fill(file, bytes) && replace_file(aside, target)) return;
    const std::error_code cause = last_error();
    DeleteFileW(aside.c_str());
    fail_to("write", path, cause);
  }
}

}  // namespace warren

#endif
