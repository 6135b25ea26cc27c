// The words of the key, for print and for Markdown.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/formats/key/rich_text.hpp"
#include "core/formats/writers.hpp"

namespace warren {

/// A paragraph of an entry: Warren's words, and then a note in Markdown. Either may be empty.
struct KeyRemark {
  enum Kind { scene, thing, door, exits };

  Kind kind;
  RichText words;
  std::string note;
  std::string places;  ///< in the bestiary, after the note: "Found in rooms 3 and 7."
};

struct KeyEntry {
  Id room = 0;
  std::string number;
  std::string heading;  ///< the first of the room's name, purpose and role, or else a word for its shape
  std::string aside;    ///< the others
  std::string note;     ///< the designer's, which comes before the remarks
  std::vector<KeyRemark> remarks;
  bool bare = false;  ///< the room has nothing to tell of but its plain exits
};

struct FloorKey {
  std::string heading;  ///< empty if the title of the whole stands for it
  std::string note;
  std::vector<KeyEntry> entries;
};

/// Follows the name of a thing whose note is in the bestiary.
inline constexpr std::string_view bestiary_sign = "†";

struct Key {
  std::string title;
  std::string introduction;
  std::vector<FloorKey> floors;
  /// The notes that several rooms would repeat, such as a monster's. If it has one creature, it has all.
  std::vector<KeyRemark> bestiary;
  std::string bestiary_heading;  ///< such as "Bestiary and traps"
};

/// A `brief` key has only names, notes, keys and the doors that are not plain, and skips the rooms that have
/// none. The players' key has only names. Throws Error if the notes are too long.
Key write_key(std::span<const ExportInput> floors, bool brief = false);

}  // namespace warren
