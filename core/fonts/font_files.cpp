#include "core/fonts/font_files.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>

#include "core/base/text.hpp"
#include "core/document/host.hpp"

namespace warren {
namespace {

using FontPattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

const FcChar8* as_fontconfig(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

std::string field_of(const FcPattern* font, const char* name) {
  FcChar8* text = nullptr;
  return FcPatternGetString(font, name, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text) : "";
}

/// A `family` or a `character` leaves out the fonts that are not of that family, or lack that character.
std::vector<FontFile> nearest_fonts(const std::string& pattern, const std::string& family,
                                    char32_t character = 0) {
  const FontPattern wanted(FcNameParse(as_fontconfig(pattern)), FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
      FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
  std::vector<FontFile> files;
  for (int i = 0; sorted && i < sorted->nfont; ++i) {
    const FcPattern* font = sorted->fonts[i];
    if (!family.empty() && field_of(font, FC_FAMILY) != family) break;
    FcCharSet* characters = nullptr;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    if (character != 0 && FcCharSetHasChar(characters, character) == FcFalse) continue;
    const std::string file = field_of(font, FC_FILE);
    const std::string name = lowercase(file);
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    // The upper bits name an instance of a variable font.
    if (name.ends_with(".ttf") || name.ends_with(".otf") || name.ends_with(".ttc"))
      files.push_back({path_from_utf8(file), index & 0xFFFF});
  }
  return files;
}

std::optional<FontFile> nearest_font(const std::string& pattern, const std::string& family) {
  const std::vector<FontFile> files = nearest_fonts(pattern, family);
  return files.empty() ? std::nullopt : std::optional(files[0]);
}

/// Windows and macOS have no configuration for Fontconfig, so there Warren brings one.
void add_own_fonts() {
  const auto folder = bundled("fonts");
  if (!folder) return;
  if (const auto own = bundled("fonts/fonts.conf")) {
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcConfigCreate(), FcConfigDestroy);
    if (FcConfigParseAndLoad(config.get(), as_fontconfig(path_text(*own)), FcTrue) == FcTrue)
      FcConfigSetCurrent(config.get());
  }
  FcConfigAppFontAddDir(nullptr, as_fontconfig(path_text(*folder)));
}

std::optional<IconFont> find_icons() {
  add_own_fonts();
  if (const auto file = nearest_font("FontAwesome", "FontAwesome"))
    return IconFont{"FontAwesome", 400, *file};
  for (const std::string family : {"Font Awesome 6 Free", "Font Awesome 7 Free"}) {
    if (const auto solid = nearest_font(family + ":weight=210", family))
      return IconFont{family, 900, *solid, nearest_font(family + ":weight=80", family)};
  }
  return std::nullopt;
}

}  // namespace

const std::optional<IconFont>& icon_font() {
  static const std::optional<IconFont> found = find_icons();
  return found;
}

std::vector<FontFile> find_fonts(const std::string& pattern, char32_t character) {
  icon_font();
  return nearest_fonts(pattern, "", character);
}

}  // namespace warren
