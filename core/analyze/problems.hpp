#pragma once

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "warren/check.hpp"

namespace warren {

using Problems = std::vector<Problem>;

/// The rooms and the tile that a problem is about.
struct Whereabouts {
  std::vector<Id> rooms;
  std::optional<Point> at;
};

template <class... Args>
void add_error(Problems& problems, const char* code, Whereabouts where, fmt::format_string<Args...> format,
               Args&&... args) {
  problems.push_back({code, Severity::error, fmt::format(format, std::forward<Args>(args)...),
                      std::move(where.rooms), where.at});
}

template <class... Args>
void add_warning(Problems& problems, const char* code, Whereabouts where, fmt::format_string<Args...> format,
                 Args&&... args) {
  add_error(problems, code, std::move(where), format, std::forward<Args>(args)...);
  problems.back().severity = Severity::warning;
}

/// What is wrong with a map, whatever its recipe asks for.
std::vector<Problem> map_problems(const Layout& layout);

/// The roles that a layout's rooms have, or that its rules, cards and flow can give. It has a recipe.
std::vector<std::string> roles_given(const Layout& layout);

/// Of a layout with a recipe: templates that cannot be used, rooms that no template fits, and templates and
/// contents for a role that nothing gives out.
std::vector<Problem> furnishing_problems(const Layout& layout, const std::vector<std::string>& purposes);

}  // namespace warren
