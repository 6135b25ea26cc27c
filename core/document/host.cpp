#include "core/document/host.hpp"

namespace warren {

std::optional<Path> bundled(const Path& name) {
  const Path program = program_file();
  if (program.empty()) return std::nullopt;
  for (const char* folder : {".", "../share/warren", "../share/doc/warren", ".."}) {
    std::error_code missing;
    if (Path path = std::filesystem::canonical(program.parent_path() / folder / name, missing); !missing)
      return path;
  }
  return std::nullopt;
}

}  // namespace warren
