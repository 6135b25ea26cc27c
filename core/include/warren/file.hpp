#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "warren/error.hpp"
#include "warren/layout.hpp"

namespace warren {

/// Reads the text of a layout file, or of a One Page Dungeon. Throws Error with the line or JSON path of the
/// first fault.
/// Anything that a save would not write back is added to `warnings`.
Layout parse_layout(std::string_view text, std::vector<std::string>* warnings = nullptr);

/// The text of a layout file: equal layouts give equal bytes. Throws Error past the format's limits.
std::string format_layout(const Layout& layout);

Layout load_layout(const std::filesystem::path& path, std::vector<std::string>* warnings = nullptr);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void save_layout(const Layout& layout, const std::filesystem::path& path);

/// A library of templates, as a file of its own. A fault's message names the template.
std::vector<Template> load_library(const std::filesystem::path& path,
                                   std::vector<std::string>* warnings = nullptr);
void save_library(const std::vector<Template>& templates, const std::filesystem::path& path);

}  // namespace warren
