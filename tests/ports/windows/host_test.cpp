// What only Windows does. Prints its arguments, a line for each, and fails if a file cannot be saved.
#include <windows.h>

#include <cstdio>
#include <thread>

#include "core/document/host.hpp"

int main(int argc, char** argv) {
  using namespace warren;
  prepare_process();
  const std::vector<std::string> words = arguments(argc, argv);
  for (std::size_t i = 1; i < words.size(); ++i) std::printf("%s\n", words[i].c_str());

  const Path path = path_from_utf8(words.back());
  write_file(path, "old");
  HANDLE scanner =
      CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  const std::jthread scan([scanner] {
    Sleep(100);
    CloseHandle(scanner);
  });
  write_file(path, "new");
  return scanner != INVALID_HANDLE_VALUE && read_file(path) == "new" && bundled("host_test.exe") ? 0 : 1;
}
