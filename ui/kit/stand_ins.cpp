#include "ui/kit/stand_ins.hpp"

#include <map>
#include <vector>

#include "core/base/text.hpp"

namespace warren::ui {
namespace {

// Yi, Vai and their neighbours. ImGui drops private-use characters as they are typed.
constexpr char32_t first_stand_in = 0xA000;
constexpr char32_t stand_in_count = 0xC00;

std::vector<std::string> stood_for;
std::map<std::string, char32_t, std::less<>> stand_in_of;

bool is_stand_in(char32_t character) {
  return character >= first_stand_in && character < first_stand_in + stand_in_count;
}

std::optional<char32_t> for_field(std::optional<char32_t> character, std::string_view bytes) {
  if (character && *character != 0 && *character < 0xFFFD && !is_stand_in(*character)) return character;
  if (const auto known = stand_in_of.find(bytes); known != stand_in_of.end()) return known->second;
  if (stood_for.size() == stand_in_count) return std::nullopt;
  const auto stand_in = static_cast<char32_t>(first_stand_in + stood_for.size());
  stand_in_of.emplace(stood_for.emplace_back(bytes), stand_in);
  return stand_in;
}

}  // namespace

std::optional<std::string> with_stand_ins(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const auto character = take_character(text);
    const auto held = for_field(character, before.substr(0, before.size() - text.size()));
    if (!held) return std::nullopt;
    append_character(shown, *held);
  }
  return shown;
}

std::optional<char32_t> with_stand_in(char32_t character) {
  std::string bytes;
  append_character(bytes, character);
  return for_field(character, bytes);
}

std::string without_stand_ins(std::string_view text) {
  std::string real;
  while (!text.empty()) {
    const char32_t character = take_character(text).value_or(U'\uFFFD');
    if (is_stand_in(character) && character - first_stand_in < stood_for.size()) {
      real += stood_for[character - first_stand_in];
    } else {
      append_character(real, character);
    }
  }
  return real;
}

void forget_stand_ins() {
  // Stand-ins are kept as long as possible, since a field that is entered again can still undo to its older
  // texts.
  if (stood_for.size() < stand_in_count / 2) return;
  stood_for.clear();
  stand_in_of.clear();
}

}  // namespace warren::ui
