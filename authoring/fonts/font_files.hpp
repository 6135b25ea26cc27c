// The fonts that there are, for the window and for exports. The only user of Fontconfig.
#pragma once

#include <optional>
#include <string>

#include "core/io/system.hpp"

namespace warren {

struct FontFile {
  Path path;
  int index = 0;  ///< within a collection
};

/// The nearest to one of Fontconfig's patterns that is a TrueType or OpenType file.
std::optional<FontFile> find_font(const std::string& pattern);

/// One that has Chinese and Japanese.
std::optional<FontFile> east_asian_font();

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
