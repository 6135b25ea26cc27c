#pragma once

#include <string_view>

struct ImFont;

namespace warren::ui {

enum class Font { normal, bold, small, large };

/// Every font includes the icons.
ImFont* font(Font which);

/// Asks for the characters of a text. The atlas holds only the Chinese and Japanese that has been asked for.
void want_glyphs(std::string_view text);
[[nodiscard]] bool glyphs_pending();

/// Between frames: builds the atlas anew if the context, the scale or the wanted characters have changed.
/// True if it did so, and the atlas's texture has to be uploaded again.
bool update_fonts(float scale);

/// Whether ImGui can draw a character from the bytes of a font file. ImGui aborts or crashes on a font that
/// is damaged, that has only bitmaps, or that has the CFF2 outlines of a variable font. `index` is the font's
/// place in a collection.
bool can_draw(std::string_view font, int index, char32_t character);

}  // namespace warren::ui
