#include "app/window/keyboard.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <cctype>
#include <utility>

#include "core/base/text.hpp"

namespace warren {
namespace {

#ifdef __APPLE__
constexpr int command_modifier = GLFW_MOD_SUPER;
#else
constexpr int command_modifier = GLFW_MOD_CONTROL;
#endif

constexpr std::array<std::pair<int, ui::Key>, 20> named_keys{{
    {GLFW_KEY_SPACE, ui::key::space},     {GLFW_KEY_ESCAPE, ui::key::escape},
    {GLFW_KEY_ENTER, ui::key::enter},     {GLFW_KEY_KP_ENTER, ui::key::enter},
    {GLFW_KEY_TAB, ui::key::tab},         {GLFW_KEY_BACKSPACE, ui::key::backspace},
    {GLFW_KEY_INSERT, ui::key::insert},   {GLFW_KEY_LEFT_ALT, ui::key::alt},
    {GLFW_KEY_DELETE, ui::key::del},      {GLFW_KEY_LEFT, ui::key::left},
    {GLFW_KEY_RIGHT, ui::key::right},     {GLFW_KEY_UP, ui::key::up},
    {GLFW_KEY_DOWN, ui::key::down},       {GLFW_KEY_HOME, ui::key::home},
    {GLFW_KEY_END, ui::key::end},         {GLFW_KEY_F1, ui::key::f1},
    {GLFW_KEY_F2, ui::key::f2},           {GLFW_KEY_F5, ui::key::f5},
    {GLFW_KEY_PAGE_UP, ui::key::page_up}, {GLFW_KEY_PAGE_DOWN, ui::key::page_down},
}};

int modifier_of(int glfw_key) {
  if (glfw_key == GLFW_KEY_LEFT_SHIFT || glfw_key == GLFW_KEY_RIGHT_SHIFT) return GLFW_MOD_SHIFT;
  if (glfw_key == GLFW_KEY_LEFT_CONTROL || glfw_key == GLFW_KEY_RIGHT_CONTROL) return GLFW_MOD_CONTROL;
  if (glfw_key == GLFW_KEY_LEFT_SUPER || glfw_key == GLFW_KEY_RIGHT_SUPER) return GLFW_MOD_SUPER;
  return glfw_key == GLFW_KEY_LEFT_ALT ? GLFW_MOD_ALT : 0;
}

ui::Key key_from(int glfw_key, int scancode) {
  for (const auto& [place, key] : named_keys) {
    if (place == glfw_key) return key;
  }
  if (glfw_key < GLFW_KEY_APOSTROPHE || glfw_key > GLFW_KEY_GRAVE_ACCENT) return ui::key::none;
  const char* name = glfwGetKeyName(glfw_key, scancode);
  const int first = name != nullptr ? static_cast<unsigned char>(name[0]) : 0;
  constexpr int first_byte_past_latin = 0xCD;
  // GLFW's codes for these places are what a US keyboard types there.
  if (first >= first_byte_past_latin || (glfw_key >= GLFW_KEY_0 && glfw_key <= GLFW_KEY_9)) return glfw_key;
  return first < 128 && std::isalpha(first) != 0 ? std::toupper(first) : ui::key::none;
}

}  // namespace

ui::Modifiers modifiers_from(int glfw_modifiers) {
  return {(glfw_modifiers & command_modifier) != 0, (glfw_modifiers & GLFW_MOD_SHIFT) != 0,
          (glfw_modifiers & GLFW_MOD_ALT) != 0};
}

ui::KeyChange key_change_from(int glfw_key, int scancode, int action, int glfw_modifiers) {
  const bool down = action != GLFW_RELEASE;
  // X11 reports the modifiers as they were before the event.
  const int own = modifier_of(glfw_key);
  return {key_from(glfw_key, scancode), down,
          modifiers_from(down ? glfw_modifiers | own : glfw_modifiers & ~own), action == GLFW_REPEAT,
          glfw_key >= GLFW_KEY_A && glfw_key <= GLFW_KEY_Z ? glfw_key : key_from(glfw_key, scancode)};
}

std::string caps_at(std::string_view places) {
  std::vector<std::string> caps;
  for (const char place : places) {
    const char* name = glfwGetKeyName(place, 0);
    caps.push_back(name != nullptr && name[1] == '\0' ? capitalized(name) : std::string(1, place));
  }
  return joined(caps, " ");
}

}  // namespace warren
