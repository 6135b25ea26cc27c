#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

std::string_view trimmed(std::string_view text);
/// Trimmed, and without the quotes that a file manager or a terminal puts around a copied path.
std::string_view unquoted(std::string_view text);
std::string lowercase(std::string_view text);  ///< ASCII letters only
/// Whether two words are equal when letter case is ignored.
bool same_word(std::string_view a, std::string_view b);
/// The start of the text: at most `most` bytes, with no character cut in two.
std::string_view first_bytes(std::string_view text, std::size_t most);
std::string capitalized(std::string text);
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");
/// The trimmed parts between commas or semicolons, without the empty ones.
std::vector<std::string> comma_parts(std::string_view text);

/// "1 room", "3 rooms".
std::string counted(std::int64_t count, std::string_view noun);

/// A designer's text in quotes, shortened and on one line, for use inside a message.
std::string in_quotes(std::string_view text);

/// The known name that `wrong` may be a mistake for; null if none is near.
const std::string* nearest_name(std::string_view wrong, const std::vector<std::string>& known);
/// The end of a message about an unknown name: it suggests the nearest known name, or else lists them all.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& known);

/// Whether `word` looks like a misspelling of `name`: it differs in letter case, separators or a plural s, or
/// by one letter if the name is long.
bool is_slip_for(std::string_view word, std::string_view name);

/// A finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// A whole number, also when written `12.0` or `1e3`. It is clamped to ±10^15.
std::optional<std::int64_t> parse_whole(std::string_view text);

/// Takes the first character off UTF-8 text. A malformed byte is taken off too, and gives nothing.
std::optional<char32_t> take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
bool is_utf8(std::string_view text);

}  // namespace warren
