#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/project.hpp"
#include "warren/layout.hpp"

namespace warren {

inline constexpr std::string_view format_name = "warren-layout";
inline constexpr std::string_view library_format_name = "warren-library";
inline constexpr int format_version = 1;

/// What to do about two rooms, doors or markers with one id, as merging two branches of a file can leave
/// them.
enum class Twins { refuse, renumber };

struct Opened {
  Layout layout;
  bool imported = false;  ///< from another program's format, which a save must not replace
};
/// `parse_layout`, which also says where the text came from.
Opened parse_any_layout(std::string_view text, std::vector<std::string>* warnings,
                        Twins twins = Twins::refuse);

/// One floor is written as a layout file.
std::string format_project(const Project& project);

/// The text of a library file, as `parse_layout` and `format_layout` have that of a layout.
std::vector<Template> parse_library(std::string_view text, Fields* unknown = nullptr);
std::string format_library(const std::vector<Template>& templates, const Fields& unknown = {});

}  // namespace warren
