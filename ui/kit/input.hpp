#pragma once

#include <deque>
#include <functional>
#include <string>
#include <variant>
#include <vector>

// Input as the window hands it to the editor, and as tests inject it. Positions are in pixels.

namespace warren::ui {

/// A capital letter, a digit or a punctuation mark stands for itself; other keys follow.
using Key = int;
namespace key {
inline constexpr Key none = 0;
inline constexpr Key space = ' ';
inline constexpr Key escape = 256;
inline constexpr Key enter = 257;
inline constexpr Key tab = 258;
inline constexpr Key backspace = 259;
inline constexpr Key del = 260;
inline constexpr Key left = 261;
inline constexpr Key right = 262;
inline constexpr Key up = 263;
inline constexpr Key down = 264;
inline constexpr Key home = 265;
inline constexpr Key end = 266;
inline constexpr Key f1 = 267;
inline constexpr Key f2 = 268;
inline constexpr Key f5 = 269;
inline constexpr Key page_up = 270;
inline constexpr Key page_down = 271;
inline constexpr Key insert = 272;
inline constexpr Key alt = 273;
}  // namespace key

#ifdef __APPLE__
inline constexpr const char* ctrl_name = "Cmd";
inline constexpr bool alt_opens_menus = false;  // Option types accents
#else
inline constexpr const char* ctrl_name = "Ctrl";
inline constexpr bool alt_opens_menus = true;
#endif

/// `ctrl` is Cmd on a Mac.
struct Modifiers {
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  friend bool operator==(Modifiers, Modifiers) = default;
};

enum class Button { left, right, middle };

struct MouseMoved {
  float x;
  float y;
};
struct MouseButton {
  Button button;
  bool down;
  Modifiers modifiers;
};
struct Wheel {
  float x;
  float y;
};
/// Ctrl or Shift that goes down or up is a KeyChange with no key.
struct KeyChange {
  Key key;
  bool down;
  Modifiers modifiers;
  bool repeat = false;
  Key place = key;  ///< what a US keyboard has there
};
/// Punctuation is a shortcut by what it types, since keyboards differ in which marks need Shift.
struct Typed {
  char32_t character;
};
using Event = std::variant<MouseMoved, MouseButton, Wheel, KeyChange, Typed>;

/// The system's clipboard once a window has set `get` and `set`; until then, a private one.
struct Clipboard {
  std::string own;
  std::function<std::string()> get = [this] { return own; };
  std::function<void(const std::string&)> set = [this](const std::string& text) { own = text; };
};

}  // namespace warren::ui
