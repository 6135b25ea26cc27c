#include <charconv>

#include "core/base/fail.hpp"
#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "warren/layout.hpp"

namespace warren {

Seed::Seed(std::uint64_t number) : number_(number) {}

Seed Seed::parse(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) fail("The seed is empty. Give a number or a word.");
  if (!is_utf8(text)) fail("The seed is not UTF-8 text.");
  Seed seed;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, seed.number_);
  if (error == std::errc{} && end == last) return seed;
  // Hashing "-1" or "1..9" as a word would hide a slip.
  if (text.find_first_not_of("0123456789+-.") == std::string_view::npos) {
    fail("The seed {} is neither a word nor a whole number from 0 to 18446744073709551615.", in_quotes(text));
  }
  seed.number_ = fnv1a(text);
  seed.word_ = text;
  return seed;
}

std::string Seed::text() const {
  return word_.empty() ? std::to_string(number_) : word_;
}

}  // namespace warren
