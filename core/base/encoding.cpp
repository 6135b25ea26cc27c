#include "core/base/encoding.hpp"

#include <utf8.h>

#include <cstdint>
#include <iterator>
#include <vector>

#include "core/base/fail.hpp"

namespace warren {
namespace {

/// `bytes` begin with a byte-order mark, which the result keeps.
std::string from_utf16(std::string_view bytes) try {
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  std::vector<std::uint16_t> units(bytes.size() / 2);
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = byte(2 * i + high) * 256U + byte(2 * i + 1 - high);
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
} catch (const utf8::exception&) {
  fail_with(code::bad_file, "The UTF-16 text has a broken character. Save the file as UTF-8.");
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view bytes, std::string& converted) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    converted = from_utf16(bytes);
    bytes = converted;
  }
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string json_string(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  std::string json = "\"";
  for (const char c : valid) {
    if (c == '"' || c == '\\') json += '\\';
    if (static_cast<unsigned char>(c) >= ' ') {
      json += c;
    } else {
      json += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(c));
    }
  }
  return json + '"';
}

}  // namespace warren
