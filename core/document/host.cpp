#include "core/document/host.hpp"

namespace warren {

std::optional<Path> bundled(const Path& name) {
  const Path program = program_file();
  if (program.empty()) return std::nullopt;
  // In the zip for Windows, in an installation, in a bundle of macOS, and in a checkout.
  for (const char* folder : {".", "../share/warren", "../share/doc/warren", "../Resources", ".."}) {
    std::error_code missing;
    if (Path path = full_path(program.parent_path() / folder / name); std::filesystem::exists(path, missing))
      return path;
  }
  return std::nullopt;
}

}  // namespace warren
