#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/document/host.hpp"
#include "core/io/layout_file.hpp"
#include "warren/layout.hpp"

namespace warren {

/// A place for a copy of unsaved work. One running editor holds the slot, and other editors see it only after
/// that editor ends. The copy is an ordinary layout file, so it can also be opened by hand.
class RecoverySlot {
 public:
  /// A new, empty slot. Throws Error if the folder cannot be written.
  static RecoverySlot create(const Path& folder);

  /// Takes hold of the copies that editors which are no longer running have left, newest first.
  static std::vector<RecoverySlot> claim_abandoned(const Path& folder);

  /// `origin` is the designer's file, if the document has one.
  void store(const Project& project, const std::optional<LayoutFile>& origin) const;
  /// A copy that is not discarded stays behind for the next editor.
  void discard() const;

  [[nodiscard]] Path copy() const { return file(".json"); }
  [[nodiscard]] std::optional<LayoutFile> origin() const;
  [[nodiscard]] std::filesystem::file_time_type stored_at() const;

 private:
  RecoverySlot(Path stem, FileLock lock) : stem_(std::move(stem)), lock_(std::move(lock)) {}
  [[nodiscard]] Path file(const char* extension) const { return Path(stem_).concat(extension); }

  Path stem_;
  FileLock lock_;
};

}  // namespace warren
