#pragma once

#include <optional>
#include <string>
#include <string_view>

// Fields to type in. Any text comes out of them as it went in, but for what was typed.

namespace warren::ui {

/// Call once a frame.
void begin_fields();

/// True on each change. Escape leaves the field, and keeps what was typed.
bool text_field(std::string_view name, std::string& text, float width, const char* hint = "");
/// The same for paragraphs, as wide as the panel. It wraps them, and grows with them.
bool text_box(std::string_view name, std::string& text);
/// Shows a value, and gives what was typed over it once Enter is pressed or the field is left.
std::optional<std::string> entry_field(std::string_view name, const std::string& shown, float width,
                                       const char* hint = "");

/// The same for the designer's own words, which Escape keeps too.
std::optional<std::string> text_entry(std::string_view name, const std::string& shown, float width,
                                      const char* hint = "");
/// What has been typed so far into the entry field that was drawn last; null if it is not being typed in.
const std::string* entry_so_far();
/// Whether the click that is under way, or has just ended, left an entry field and so changed something.
bool click_ended_entry();

/// Gives the keyboard to the field of this name when it is next drawn. An empty name takes that back.
void focus_field(std::string name);
bool focus_pending();

}  // namespace warren::ui
