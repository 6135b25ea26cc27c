#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// After windows.h, whose types it uses.
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "core/document/host.hpp"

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

Path program_file() {
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

// `argv` is in the system's code page, which has lost whatever that lacks.
std::vector<std::string> arguments(int argc, char** argv) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  if (wide == nullptr) return {argv, argv + argc};
  std::vector<std::string> words;
  for (int i = 0; i < count; ++i) words.push_back(path_text(wide[i]));
  LocalFree(wide);
  return words;
}

void alert_if_unseen(std::string_view message) noexcept {
  if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN) return;
  std::array<wchar_t, 2048> wide{};
  MultiByteToWideChar(CP_UTF8, 0, message.data(), static_cast<int>(std::min(message.size(), wide.size() - 1)),
                      wide.data(), static_cast<int>(wide.size()) - 1);
  MessageBoxW(nullptr, wide.data(), L"Warren", MB_OK | MB_ICONERROR);
}

bool errors_go_to_a_terminal() {
  return _isatty(_fileno(stderr)) != 0;
}

// Windows sets a process no limit on file sizes.
void prepare_process() {
  if (_fileno(stdout) >= 0) _setmode(_fileno(stdout), _O_BINARY);
  // The console outlives the program, and gets its code page back.
  static const UINT before = GetConsoleOutputCP();
  if (before != 0 && SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(before); });
}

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
