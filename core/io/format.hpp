#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"
#include "warren/project.hpp"

namespace warren {

/// A kind of file that Warren writes.
struct FileFormat {
  std::string_view name;  ///< in the file's field `format`
  std::string_view noun;  ///< for messages
  int version;            ///< the one that is written; `upgrade` brings older files up to it
};
inline constexpr FileFormat layout_format{"warren-layout", "layout", 3};
inline constexpr FileFormat library_format{"warren-library", "library", 3};
inline constexpr FileFormat project_format{"warren-project", "project", 2};

/// What to do when two rooms, doors or markers have one id, as can happen when two branches of a file are
/// merged.
enum class Twins { refuse, renumber };

struct Opened {
  Project project;
  bool imported = false;  ///< from another program's format, which a save must not replace
};
/// `parse_project`, which also says where the text came from.
Opened parse_any_project(std::string_view text, std::vector<std::string>* warnings,
                         Twins twins = Twins::refuse);

/// These read and write the text of a library file. `unknown` holds the top-level fields that Warren only
/// carries.
std::vector<Template> parse_library(std::string_view text, Fields* unknown = nullptr,
                                    std::vector<std::string>* warnings = nullptr);
/// A library's patterns are among those fields, since only the window uses them. Throws Error.
std::vector<Flow> patterns_in(const Fields& unknown);
void put_patterns_in(Fields& unknown, const std::vector<Flow>& patterns);
/// So are its purposes and themes.
Furnishing furnishing_in(const Fields& unknown);
void put_furnishing_in(Fields& unknown, const Furnishing& own);
std::string format_library(const std::vector<Template>& templates, const Fields& unknown = {});

}  // namespace warren
