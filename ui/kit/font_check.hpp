#pragma once

#include <string_view>

namespace warren::ui {

/// Whether ImGui can draw a character from the bytes of a font file. It aborts or crashes on a font that is
/// damaged, that has only bitmaps, or that has the CFF2 outlines of a variable font. `index` is the font's
/// place in a collection.
bool can_draw(std::string_view font, int index, char32_t character);

}  // namespace warren::ui
