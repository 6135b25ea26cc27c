#include "core/base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <numeric>

namespace warren {
namespace {

constexpr std::size_t longest_quote = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// Covers Latin, Greek and Cyrillic. Roles are matched with it while a level is generated, so it is fixed
/// here: a library's table would change with the version of Unicode, and is too large for the WebAssembly.
char32_t small_letter(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (within('A', 'Z') || (within(0xC0, 0xDE) && c != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
    return c + 0x20;
  if (within(0x400, 0x40F)) return c + 0x50;
  if (within(0x100, 0x137) || within(0x14A, 0x177)) return c | 1U;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return c + (c & 1U);
  return c == 0x3C2 ? 0x3C3 : c;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view unquoted(std::string_view text) {
  text = trimmed(text);
  const bool quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

bool same_word(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  // Most words that differ do so in their first letter. In ASCII, one bit tells small from capital.
  if (!a.empty() && (a[0] & 0x80) == 0 && (a[0] | 0x20) != (b[0] | 0x20)) return false;
  if (a == b) return true;
  while (!a.empty() && !b.empty()) {
    const char first = a[0];
    const char second = b[0];
    const auto left = take_character(a);
    const auto right = take_character(b);
    if (left && right ? small_letter(*left) != small_letter(*right) : first != second) return false;
  }
  return a.empty() && b.empty();
}

std::string_view first_bytes(std::string_view text, std::size_t most) {
  while (most > 0 && most < text.size() && (static_cast<unsigned char>(text[most]) & 0xC0U) == 0x80) --most;
  return text.substr(0, most);
}

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string result;
  for (const std::string& word : words) {
    if (&word != words.data()) result += separator;
    result += word;
  }
  return result;
}

std::vector<std::string> comma_parts(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t first = 0, end = 0; first < text.size(); first = end + 1) {
    end = std::min(text.find_first_of(",;", first), text.size());
    if (const std::string_view part = trimmed(text.substr(first, end - first)); !part.empty())
      parts.emplace_back(part);
  }
  return parts;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (std::size_t count = 0; !text.empty() && count < longest_quote; ++count) {
    append_character(result, std::max(U' ', take_character(text).value_or(U'?')));
  }
  return result + (text.empty() ? "\"" : "...\"");
}

const std::string* nearest_name(std::string_view wrong, const std::vector<std::string>& known) {
  const std::string word = lowercase(wrong.substr(0, longest_quote));
  const std::string* nearest = nullptr;
  std::size_t least = std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const std::string& name : known) {
    std::size_t distance = edit_distance(word, name);
    if (word.size() >= 4 && name.find(word) != std::string::npos)
      distance = std::min<std::size_t>(distance, 2);
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view wrong, const std::vector<std::string>& known) {
  const std::string* nearest = nearest_name(wrong, known);
  return nearest != nullptr ? fmt::format("Did you mean \"{}\"?", *nearest)
                            : fmt::format("Choose from: {}.", joined(known));
}

bool is_slip_for(std::string_view word, std::string_view name) {
  const auto bare = [](std::string_view text) {
    std::string letters = lowercase(text.substr(0, longest_quote));
    std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    if (letters.size() > 2 && letters.ends_with('s')) letters.pop_back();
    return letters;
  };
  constexpr std::size_t long_name = 5;
  return edit_distance(bare(word), bare(name)) <= (name.size() >= long_name ? 1U : 0U);
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = fast_float::from_chars(text.data(), last, value);
  return error == std::errc{} && end == last && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  constexpr std::int64_t largest = 1'000'000'000'000'000;
  std::int64_t whole = 0;
  const char* const last = text.data() + text.size();
  if (const auto [end, error] = std::from_chars(text.data(), last, whole);
      error == std::errc{} && end == last) {
    return std::clamp(whole, -largest, largest);
  }
  const auto number = parse_number(text);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  return static_cast<std::int64_t>(std::clamp<double>(*number, -largest, largest));
}

std::optional<char32_t> take_character(std::string_view& text) {
  constexpr std::size_t longest_character = 4;
  const char* const first = text.data();
  const bool valid = utf8::find_invalid(first, first + std::min(text.size(), longest_character)) != first;
  const char* next = valid ? first : first + 1;
  const auto character = valid ? std::optional<char32_t>(utf8::unchecked::next(next)) : std::nullopt;
  text.remove_prefix(next - first);
  return character;
}

void append_character(std::string& text, char32_t character) {
  utf8::unchecked::append(character, std::back_inserter(text));
}

bool is_utf8(std::string_view text) {
  return utf8::is_valid(text.begin(), text.end());
}

}  // namespace warren
