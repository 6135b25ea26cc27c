#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"

namespace warren {

constexpr Chance percent(int hundredths) {
  return {hundredths * (Chance::certain / 100)};
}

/// What a number may be, and how the window shows it. `Param` describes the fields.
struct NumberSpec {
  Range limits;
  int slider_max = 0;
  bool floor_size = false;
  const char* zero_means = "";
};

/// A whole number, or a range if `initial` is a Range.
Param number_param(std::string_view key, std::string label, std::string help, Value initial, NumberSpec spec);
Param chance_param(std::string_view key, const char* label, const char* help, int initial_percent);
Param toggle_param(std::string_view key, const char* label, const char* help, bool initial);
/// `initial` is an index into `choices`.
Param choice_param(std::string_view key, const char* label, const char* help,
                   std::vector<std::string> choices, int initial = 0);
Param text_param(std::string_view key, const char* label, std::string help);
Param table_param(std::string_view key, const char* label, std::string help, std::vector<Param> columns);
/// The parameter with the effect `nudge`. The map stays, and its generator's `nudges` make what changes it
/// calls for.
inline Param nudging(Param param) {
  param.effect = Effect::nudge;
  return param;
}
/// Appends parameters that the window shows under one heading.
void add_group(std::vector<Param>& params, const char* group, std::vector<Param> members);
/// A column for what a row is called. The row's key decides layouts, so renaming a row sets this instead.
Param name_column(std::string help);

std::string_view name_of(ParamType type);

/// As it is written after `--set key=`.
std::string value_text(const Value& value);

/// "a whole number from 1 to 2000".
std::string allowed_values(const Param& param);

/// Reads a value of the parameter's type, whether or not it is within the limits.
Value parse_value(const Param& param, std::string_view key, std::string_view text);

/// Throws Error unless the value has the parameter's type and is within its limits.
void require_allowed(const Param& param, std::string_view key, const Value& value);

/// A key as it is stored: a table's row is named for a role, and is spelt as `canonical_role` has it.
std::string canonical_key(std::string_view key);
/// The stored form of a key that was typed. Tables and columns are in lower case, and a row that is there
/// already keeps its spelling.
std::string key_as_stored(const Params& params, std::string_view typed);

/// The parameter or table column that a key names, or null.
const Param* find_param(const std::vector<Param>& declared, std::string_view key);

/// Throws the Error for an unknown key, with the nearest known key as a suggestion.
[[noreturn]] void refuse_unknown_param(const std::vector<Param>& declared, std::string_view key);

/// Throws Error unless every key is declared and every value allowed.
void require_allowed(const std::vector<Param>& declared, const Params& params);

/// The keys that only one of two sets has, or that have other values, in order.
std::vector<std::string_view> differing_keys(const Params& a, const Params& b);
bool table_differs(const Params& a, const Params& b, std::string_view table);

/// Whether an allowed set lacks nothing.
bool is_complete(const std::vector<Param>& declared, const Params& params);
/// Gives each missing parameter, and each missing cell of a table's rows, its default. Adds no rows.
void complete(const std::vector<Param>& declared, Params& params);

/// See `set_param`.
void assign(const std::vector<Param>& declared, Params& params, std::string_view typed_key,
            std::string_view text);

/// The parts of `table.row.column`; those that a key lacks are empty.
struct CellKey {
  std::string_view table;
  std::string_view row;
  std::string_view column;
};
CellKey split_key(std::string_view key);
std::string cell_key(std::string_view table, std::string_view row, std::string_view column);
std::vector<std::string> table_rows(const Params& params, std::string_view table);
/// A row's name as the table spells it, if letter case is the only difference.
std::string row_named(const Params& params, std::string_view table, std::string_view name);

/// A value from a complete, allowed set.
template <class T>
const T& value_of(const Params& params, std::string_view key) {
  return std::get<T>(params.find(key)->second);
}

template <class T>
T value_or(const Params& params, std::string_view key, const T& fallback) {
  const auto found = params.find(key);
  const T* value = found == params.end() ? nullptr : std::get_if<T>(&found->second);
  return value != nullptr ? *value : fallback;
}

}  // namespace warren
