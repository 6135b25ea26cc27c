#pragma once

#include <optional>
#include <string>
#include <string_view>

// ImGui's text fields hold 16 bits a character, and end at a zero. So an emoji, a zero or a stray byte goes
// into a field as a stand-in: a character from a block that no font of the window has.

namespace warren::ui {

/// Nothing if the stand-ins have run out, which takes thousands of different ones.
std::optional<std::string> with_stand_ins(std::string_view text);
std::optional<char32_t> with_stand_in(char32_t character);
std::string without_stand_ins(std::string_view text);
/// Call when no field is being typed in.
void forget_stand_ins();

}  // namespace warren::ui
