#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"
#include "warren/project.hpp"

namespace warren {

inline constexpr std::string_view format_name = "warren-layout";
inline constexpr std::string_view library_format_name = "warren-library";
inline constexpr std::string_view project_format_name = "warren-project";
inline constexpr int project_version = 1;
/// A file is written in version 1 unless it uses one of `feature::all`. Then it lists those in "requires".
inline constexpr int format_version = 2;

/// What a reader of version 1 would get wrong.
namespace feature {
inline constexpr std::string_view pin_growth = "pin_growth";
inline constexpr std::string_view template_details = "template_details";
inline constexpr std::string_view flow = "flow";
inline constexpr std::string_view one_way = "one_way";
inline constexpr std::string_view linked_stairs = "linked_stairs";
inline constexpr std::string_view floor_place = "floor_place";
inline constexpr std::array all{pin_growth, template_details, flow, one_way, linked_stairs, floor_place};
}  // namespace feature

/// What to do about two rooms, doors or markers with one id, as merging two branches of a file can leave
/// them.
enum class Twins { refuse, renumber };

struct Opened {
  Project project;
  bool imported = false;  ///< from another program's format, which a save must not replace
};
/// `parse_project`, which also says where the text came from.
Opened parse_any_project(std::string_view text, std::vector<std::string>* warnings,
                         Twins twins = Twins::refuse);

/// The text of a library file, as `parse_layout` and `format_layout` have that of a layout.
std::vector<Template> parse_library(std::string_view text, Fields* unknown = nullptr,
                                    std::vector<std::string>* warnings = nullptr);
std::string format_library(const std::vector<Template>& templates, const Fields& unknown = {});

}  // namespace warren
