#pragma once

#include <string>
#include <string_view>

#include "ui/kit/input.hpp"

// The menus of the menu bar, which the keyboard can work as well as the mouse.

namespace warren::ui {

/// While one of these three gives true, fill what it has begun, and then end that.
bool begin_menu_bar();
/// Alt and `letter` open the menu. The letter is one of the title's, as a capital.
bool begin_bar_menu(const std::string& title, Key letter);
bool begin_submenu(const std::string& title, bool enabled = true);
void end_menu();
void end_menu_bar();

/// Call after each enabled item of a menu. True if the item was `clicked`, or chosen with the keyboard.
bool menu_row(std::string_view text, bool clicked);

/// Takes each event that may be for the menus. True if it is a key that they have used.
bool steer_menus(const Event& event);

}  // namespace warren::ui
