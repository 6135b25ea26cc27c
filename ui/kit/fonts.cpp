#include "ui/kit/fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/io/system.hpp"
#include "ui/kit/imgui.hpp"
#include "warren/error.hpp"

namespace warren::ui {
namespace {

/// A box, for a character that no font has. A question mark would look as if the text were damaged.
constexpr ImWchar missing_glyph = 0x25A1;
// Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 11> common_ranges{0x20,   0x17F,  0x370,         0x45F,         0x2010, 0x203A,
                                                0x2190, 0x2193, missing_glyph, missing_glyph, 0};
constexpr std::array<ImWchar, 3> icon_ranges{0xF000, 0xF2E0, 0};

struct Face {
  std::string bytes;
  int index = 0;
};

/// With `exact`, nothing unless the family itself is installed.
Face find_face(const char* query, const char* exact = nullptr) {
  Face face;
  FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(query));
  FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
  FcDefaultSubstitute(pattern);
  FcResult result = FcResultNoMatch;
  FcPattern* match = FcFontMatch(nullptr, pattern, &result);
  FcPatternDestroy(pattern);
  if (match == nullptr) return face;
  const auto field = [&](const char* name) -> std::string {
    FcChar8* text = nullptr;
    return FcPatternGetString(match, name, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text)
                                                                      : "";
  };
  const std::string file = exact == nullptr || field(FC_FAMILY) == exact ? field(FC_FILE) : "";
  FcPatternGetInteger(match, FC_INDEX, 0, &face.index);
  FcPatternDestroy(match);
  face.index &= 0xFFFF;  // the rest names an instance of a variable font
  try {
    if (file.ends_with(".ttf") || file.ends_with(".otf") || file.ends_with(".ttc"))
      face.bytes = read_file(file);
  } catch (const Error&) {
    return {};  // ImGui's own font stands in
  }
  return face;
}

struct Library {
  Face regular = find_face("Inter,sans\\-serif:weight=80:variable=false");
  Face bold = find_face("Inter,sans\\-serif:weight=180:variable=false");
  Face icons = find_face("FontAwesome:fontformat=CFF", "FontAwesome");
  Face east_asian;
  std::set<ImWchar> wanted;
  std::vector<ImWchar> wanted_ranges;
  bool pending = false;
  float scale = 0;
  std::array<ImFont*, 4> fonts{};
};

Library& library() {
  static Library one;
  return one;
}

ImFont* add(Face& face, float size, const ImWchar* ranges, bool merge) {
  if (face.bytes.empty()) return nullptr;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.FontNo = face.index;
  config.MergeMode = merge;
  config.OversampleH = ranges == common_ranges.data() ? 2 : 1;
  config.PixelSnapH = ranges == icon_ranges.data();
  config.RasterizerMultiply = 1.15F;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(face.bytes.data(), static_cast<int>(face.bytes.size()),
                                                    std::round(size), &config, ranges);
}

ImFont* add_font(Face& face, float size) {
  Library& all = library();
  ImFont* added = add(face, size, common_ranges.data(), false);
  if (added == nullptr) {
    ImFontConfig config;
    config.SizePixels = size * 0.85F;
    added = ImGui::GetIO().Fonts->AddFontDefault(&config);
  }
  add(all.icons, size * 0.86F, icon_ranges.data(), true);
  if (!all.wanted.empty()) {
    add(face, size, all.wanted_ranges.data(), true);
    add(all.east_asian, size * 1.12F, all.wanted_ranges.data(), true);
  }
  return added;
}

}  // namespace

ImFont* font(Font which) {
  return library().fonts[static_cast<std::size_t>(which)];
}

void want_glyphs(std::string_view text) {
  while (!text.empty()) {
    const char32_t character = take_character(text).value_or(0);
    bool present = character < common_ranges[1] || character > 0xFFFF ||
                   (character >= icon_ranges[0] && character <= icon_ranges[1]);
    for (std::size_t i = 0; common_ranges[i] != 0 && !present; i += 2) {
      present = character >= common_ranges[i] && character <= common_ranges[i + 1];
    }
    if (!present && library().wanted.insert(static_cast<ImWchar>(character)).second) library().pending = true;
  }
}

bool glyphs_pending() {
  return library().pending;
}

bool update_fonts(float scale) {
  Library& all = library();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (!atlas.Fonts.empty() && !all.pending && scale == all.scale) return false;
  all.pending = false;
  all.scale = scale;
  all.wanted_ranges.clear();
  for (const ImWchar character : all.wanted)
    all.wanted_ranges.insert(all.wanted_ranges.end(), {character, character});
  all.wanted_ranges.push_back(0);
  if (!all.wanted.empty() && all.east_asian.bytes.empty())
    all.east_asian = find_face("Droid Sans Fallback:charset=5730 3042");
  atlas.Clear();
  all.fonts = {add_font(all.regular, 16 * scale), add_font(all.bold, 16 * scale),
               add_font(all.regular, 14 * scale), add_font(all.bold, 22 * scale)};
  for (ImFont* each : all.fonts) each->FallbackChar = missing_glyph;
  atlas.Build();
  return true;
}

}  // namespace warren::ui
