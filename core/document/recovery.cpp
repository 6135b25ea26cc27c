#include "core/document/recovery.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/fail.hpp"
#include "core/document/host.hpp"
#include "core/floors/tilesets.hpp"
#include "warren/file.hpp"

namespace warren {

namespace fs = std::filesystem;

// Lock files are never removed: an editor could otherwise lock one that has just lost its name, and
// share a slot with the editor that makes it anew. Slots are numbered and reused, so there are few.

RecoverySlot RecoverySlot::create(const Path& folder) {
  constexpr int most_slots = 1000;
  std::error_code error;
  fs::create_directories(folder, error);
  for (int number = 1; number <= most_slots && !error; ++number) {
    const Path stem = folder / fmt::format("unsaved-{}", number);
    auto lock = FileLock::try_take(Path(stem).concat(".lock"));
    if (!lock) continue;
    RecoverySlot slot(stem, std::move(*lock));
    if (!fs::exists(slot.copy(), error)) return slot;
  }
  fail("Cannot keep copies of unsaved work in {}: {}.", path_text(folder),
       error ? error.message() : "it cannot be written");
}

std::vector<RecoverySlot> RecoverySlot::claim_abandoned(const Path& folder) {
  std::vector<RecoverySlot> slots;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() != ".json") continue;
    const Path stem = Path(entry->path()).replace_extension();
    auto lock = FileLock::try_take(Path(stem).concat(".lock"));
    std::error_code gone;
    if (lock && fs::exists(entry->path(), gone)) slots.push_back({stem, std::move(*lock)});
  }
  std::ranges::sort(slots, std::greater{}, &RecoverySlot::stored_at);
  return slots;
}

void RecoverySlot::store(const Project& project, const std::optional<LayoutFile>& origin) const {
  write_file(file(".origin"),
             origin ? fmt::format("{} {}", origin->content().value_or(0), path_text(origin->path())) : "");
  write_file(copy(), format_project(bound_for(project, copy())));
}

void RecoverySlot::discard() const {
  std::error_code ignored;
  fs::remove(copy(), ignored);
  fs::remove(file(".origin"), ignored);
}

std::optional<LayoutFile> RecoverySlot::origin() const {
  try {
    const std::string text = read_file(file(".origin"));
    const auto space = text.find(' ');
    std::uint64_t content = 0;
    if (space == std::string::npos ||
        std::from_chars(text.data(), text.data() + space, content).ec != std::errc())
      return std::nullopt;
    return LayoutFile(path_from_utf8(text.substr(space + 1)), content);
  } catch (const Error&) {
    return std::nullopt;
  }
}

fs::file_time_type RecoverySlot::stored_at() const {
  std::error_code ignored;
  return fs::last_write_time(copy(), ignored);
}

}  // namespace warren
