#include "ui/kit/fonts.hpp"

#include <cstddef>
#include <cstdint>
#include <stdexcept>

// A private copy of ImGui's own parser, whose assertions throw.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(holds) ((holds) ? void() : throw std::out_of_range("font"))
// Newer versions of ImGui declare another type of this name.
#define stbrp_node unused_stbrp_node  // NOLINT(readability-identifier-naming)
#include <imstb_truetype.h>
#undef stbrp_node

namespace warren::ui {
namespace {

/// Big-endian, with zeros for the bytes past the end.
std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (std::size_t i = at; i < at + 4; ++i)
    word = word << 8U | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
  return word;
}

/// The parser follows the offsets in a font without looking at the file's size. So each table must lie in the
/// file, and the tables that hold offsets must have their checksums. Throws std::out_of_range.
bool tables_are_whole(std::string_view font, std::size_t start) {
  constexpr std::size_t header = 12;
  constexpr std::size_t record_size = 16;
  const std::size_t tables = word_at(font, start + 4) >> 16U;
  if (start + header + tables * record_size > font.size()) return false;
  for (std::size_t i = 0; i < tables; ++i) {
    const std::string_view record = font.substr(start + header + i * record_size, record_size);
    const std::string_view table = font.substr(word_at(record, 8), word_at(record, 12));
    if (table.size() != word_at(record, 12)) return false;
    const std::string_view tag = record.substr(0, 4);
    if (tag != "cmap" && tag != "loca" && tag != "glyf" && tag != "CFF ") continue;
    std::uint32_t sum = 0;
    for (std::size_t at = 0; at < table.size(); at += 4) sum += word_at(table, at);
    if (sum != word_at(record, 4)) return false;
  }
  return true;
}

}  // namespace

bool can_draw(std::string_view font, int index, char32_t character) try {
  const auto* data = reinterpret_cast<const unsigned char*>(font.data());
  if (font.size() < 16 + 4 * static_cast<std::size_t>(index)) return false;
  const int start = stbtt_GetFontOffsetForIndex(data, index);
  stbtt_fontinfo parsed{};
  if (start < 0 || !tables_are_whole(font, start) || stbtt_InitFont(&parsed, data, start) == 0) return false;
  const int glyph = stbtt_FindGlyphIndex(&parsed, static_cast<int>(character));
  return glyph != 0 && stbtt_IsGlyphEmpty(&parsed, glyph) == 0;
} catch (const std::out_of_range&) {
  return false;
}

}  // namespace warren::ui
