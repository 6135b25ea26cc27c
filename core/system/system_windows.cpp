#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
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

/// A name in full and in the folder's own letter case, or as it is given if the folder has no such entry.
std::wstring name_on_disk(const std::wstring& folder, const std::wstring& name) {
  // A wildcard would find another name.
  if (name.find_first_of(L"*?<>\"") != name.npos) return name;
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW((folder + name).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return name;
  FindClose(search);
  return entry.cFileName;
}

}  // namespace

// `volume_of` and `full_path` work on text, since mingw-w64's `path` takes a network path for one on the
// current drive.

std::string volume_of(const Path& path) {
  std::string text = path_text(path);
  std::ranges::replace(text, '/', '\\');
  if (text.size() >= 2 && text[1] == ':') return capitalized(text.substr(0, 2));
  const std::size_t host_end = text.starts_with("\\\\") ? text.find('\\', 2) : 0;
  return lowercase(
      text.substr(0, host_end == 0 || host_end == text.npos ? host_end : text.find('\\', host_end + 1)));
}

Path full_path(const Path& path) {
  const Path given = path.empty() ? "." : path;
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  if (full.empty()) return path;
  std::wstring spelled = path_from_utf8(volume_of(full)).native();
  for (const Path& name : Path(full.substr(spelled.size())).relative_path()) {
    spelled += L'\\';
    if (!name.empty()) spelled += name_on_disk(spelled, name.native());
  }
  return spelled.find(L'\\') == spelled.npos ? spelled + L'\\' : spelled;
}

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
