#pragma once

#include "ui/kit/input.hpp"

namespace warren {

ui::Modifiers modifiers_from(int glfw_modifiers);

/// A letter is the one on the key's cap, so Ctrl+Z is on the Z of a French or German keyboard. On a
/// keyboard with another alphabet it is the one that a US keyboard has in that place.
ui::KeyChange key_change_from(int glfw_key, int scancode, int action, int glfw_modifiers);

/// What is on the keys where a US keyboard has these letters, with spaces between.
std::string caps_at(std::string_view places);

}  // namespace warren
