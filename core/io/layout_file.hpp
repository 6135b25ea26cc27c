#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/io/format.hpp"
#include "core/system/system.hpp"
#include "warren/layout.hpp"

namespace warren {

/// The file that a document was loaded from or saved to. It remembers a hash of the content, to notice
/// changes.
class LayoutFile {
 public:
  explicit LayoutFile(Path path, std::optional<std::uint64_t> content = std::nullopt)
      : path_(std::move(path)), content_(content) {}

  [[nodiscard]] const Path& path() const { return path_; }
  /// A hash of what was last loaded or saved.
  [[nodiscard]] std::optional<std::uint64_t> content() const { return content_; }
  Project load(std::vector<std::string>* warnings, Twins twins = Twins::refuse);
  /// Whether what was loaded is in another program's format.
  [[nodiscard]] bool imported() const { return imported_; }
  void save(const Project& project);

  /// Whether a save would overwrite something other than what was last loaded or saved through this object.
  [[nodiscard]] bool would_overwrite_other_work() const;

 private:
  Path path_;
  std::optional<std::uint64_t> content_;
  bool imported_ = false;
};

/// `write_file`, but it refuses to replace one of Warren's files that has a newer format version.
void write_unless_newer(const Path& path, std::string_view bytes);

/// The purposes and themes of a library file.
Furnishing load_furnishing(const Path& library);
void save_library(const std::vector<Template>& templates, const Furnishing& own, const Path& path);

}  // namespace warren
