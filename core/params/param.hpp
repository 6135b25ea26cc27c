#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warren/params.hpp"

namespace warren {

enum class ParamType { integer, chance, range, toggle, choice, table, text };

/// How much of a level a change to a parameter can change. `layout` lays the unpinned rooms anew, and a
/// `nudge` is carried out on the map in hand. For a table, it is the effect of adding or removing a row.
enum class Effect { layout, nudge, contents, looks };

/// The one declaration of a parameter: its widget, validation, JSON and description all come from here.
struct Param {
  std::string key;
  std::string label;
  std::string group;
  std::string help;
  ParamType type = ParamType::integer;
  Range limits;                      ///< of an integer, or of both ends of a range
  int slider_max = 0;                ///< where the slider ends, if short of the limit
  bool floor_size = false;           ///< a size without walls; the window also shows it with them
  std::string zero_means;            ///< what the window shows for 0, where that is "no limit" or "off"
  std::vector<std::string> choices;  ///< of a choice
  bool any_word = false;             ///< of a choice: any word is allowed, and `choices` are suggestions
  Effect effect = Effect::layout;
  Value initial;                           ///< the default; for a table with a short form, that text
  std::vector<Param> columns;              ///< of a table
  std::vector<std::string> initial_cells;  ///< of a table in a new recipe, as `row.column=value`
  /// Replaces a table from one piece of text, or throws Error. Null if it has no such form.
  void (*short_form)(std::string_view text, Params& params) = nullptr;
};

}  // namespace warren
