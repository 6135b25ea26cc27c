// The installed fonts, for the window and for exports. The only user of Fontconfig.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/system/system.hpp"

namespace warren {

struct FontFile {
  Path path;
  int index = 0;  ///< within a collection
};

/// The TrueType and OpenType files that have a character, the nearest to one of Fontconfig's patterns first.
std::vector<FontFile> find_fonts(const std::string& pattern, char32_t character);

struct IconFont {
  std::string family;
  int weight = 400;  ///< as in CSS
  FontFile file;
  std::optional<FontFile> outlines;  ///< if the icons that are only outlined have a file of their own
};

/// Font Awesome 4, or a later one. Call it before any other use of Fontconfig, since it adds Warren's own
/// fonts.
const std::optional<IconFont>& icon_font();

}  // namespace warren
