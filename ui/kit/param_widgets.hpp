#pragma once

#include <optional>
#include <string>
#include "core/params/param.hpp"

namespace warren::ui {

/// One more button at the end of a row. Without an icon it only keeps the space.
struct RowButton {
  const char* icon = "";
  bool lit = false;
  std::string name;
  std::string title;
  std::string help;
  bool clicked = false;
};

/// Whether it has a slider.
bool is_number(const Param& param);

/// A labelled row for a value of any type but a table: its slider or switch, a field to type in, a
/// tooltip and a reset. Gives the new value as `--set` would take it.
std::optional<std::string> param_row(const Param& param, const std::string& key, const Value& value);
/// The same on two lines, so that a narrow panel has space for a whole label and a long slider. The icon
/// `mark` follows the label, and may be empty.
std::optional<std::string> tall_param_row(const Param& param, const std::string& key, const Value& value,
                                          const char* mark, RowButton* button);
/// A value as its field shows it.
std::string shown_text(const Value& value);

/// A slider row for a number that is not part of the recipe.
void number_setting(const char* key, const char* label, const char* help, Range limits, int slider_max,
                    int initial, int& value);

/// A bare slider. Gives the value, dragged or not.
int plain_slider(const std::string& name, int value, Range ends, float width);

}  // namespace warren::ui
