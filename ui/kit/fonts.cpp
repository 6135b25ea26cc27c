#include "ui/kit/fonts.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/fonts/font_files.hpp"
#include "core/looks/icons.hpp"
#include "core/system/system.hpp"
#include "ui/kit/imgui.hpp"
#include "warren/error.hpp"

namespace warren::ui {
namespace {

/// A box, for a character that no font has. A question mark would look as if the text were damaged.
constexpr ImWchar missing_glyph = 0x25A1;
/// The star, which each file of each version of Font Awesome has.
constexpr ImWchar sample_icon = 0xF005;
// Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 11> common_ranges{0x20,   0x17F,  0x370,         0x45F,         0x2010, 0x203A,
                                                0x2190, 0x2193, missing_glyph, missing_glyph, 0};
constexpr std::array<ImWchar, 3> icon_ranges{icon::lowest, icon::highest, 0};
constexpr std::array<ImWchar, 5> all_but_icons{1, icon::lowest - 1, icon::highest + 1, 0xFFFF, 0};
// The star, the square, the file and the circle, which later versions of Font Awesome would fill.
constexpr std::array<ImWchar, 9> outline_ranges{0xF006, 0xF006, 0xF096, 0xF096, 0xF0F6,
                                                0xF0F6, 0xF1DB, 0xF1DB, 0};
constexpr std::array<ImWchar, 11> all_but_outlines{1,      0xF005, 0xF007, 0xF095, 0xF097, 0xF0F5,
                                                   0xF0F7, 0xF1DA, 0xF1DC, 0xFFFF, 0};

struct Face {
  std::string bytes;
  int index = 0;
};

/// Empty if there is no file, it cannot be read, or ImGui cannot draw the `sample` from it.
Face load_face(const std::optional<FontFile>& file, char32_t sample) try {
  Face face = file ? Face{read_file(file->path), file->index} : Face{};
  return can_draw(face.bytes, face.index, sample) ? std::move(face) : Face{};
} catch (const Error&) {
  return {};
}

/// The font nearest to a Fontconfig pattern from which ImGui can draw the `sample`; empty if there is none.
Face nearest_face(const std::string& pattern, char32_t sample) {
  for (const FontFile& file : find_fonts(pattern, sample)) {
    if (Face face = load_face(file, sample); !face.bytes.empty()) return face;
  }
  return {};
}

struct Library {
  Face regular = nearest_face("Inter,sans\\-serif:weight=80:variable=false", 'a');
  Face bold = nearest_face("Inter,sans\\-serif:weight=180:variable=false", 'a');
  std::optional<IconFont> icon_files = icon_font();
  Face icons = icon_files ? load_face(icon_files->file, sample_icon) : Face{};
  Face outlines = icon_files ? load_face(icon_files->outlines, sample_icon) : Face{};
  Face east_asian;
  bool east_asian_sought = false;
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

ImFont* add_with_icons(Face& face, float size) {
  Library& all = library();
  // The later versions' icons are larger within their size.
  const float icon_size = size * (all.outlines.bytes.empty() ? 0.86F : 0.8F);
  std::vector<FontPart> parts{
      {&face.bytes, face.index, size, common_ranges.data(), icon_ranges.data(), 2},
      {&all.outlines.bytes, all.outlines.index, icon_size, outline_ranges.data(), all_but_outlines.data()},
      {&all.icons.bytes, all.icons.index, icon_size, icon_ranges.data(), all_but_icons.data()}};
  if (!all.wanted.empty()) {
    parts.push_back({&face.bytes, face.index, size, all.wanted_ranges.data(), icon_ranges.data()});
    parts.push_back({&all.east_asian.bytes, all.east_asian.index, size * 1.12F, all.wanted_ranges.data(),
                     icon_ranges.data()});
  }
  ImFont* added = add_font(parts);
  added->FallbackChar = missing_glyph;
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
  if (!all.wanted.empty() && !std::exchange(all.east_asian_sought, true))
    all.east_asian = nearest_face("Droid Sans Fallback:charset=5730 3042", U'地');
  atlas.Clear();
  all.fonts = {add_with_icons(all.regular, 16 * scale), add_with_icons(all.bold, 16 * scale),
               add_with_icons(all.regular, 14 * scale), add_with_icons(all.bold, 22 * scale)};
  finish_fonts();
  for (ImWchar character = icon::lowest; all.icons.bytes.empty() && character <= icon::highest; ++character) {
    for (ImFont* each : all.fonts)
      each->AddRemapChar(character, static_cast<ImWchar>(icon::stand_in(character)));
  }
  return true;
}

}  // namespace warren::ui
