#include "core/params/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/params/roles.hpp"

namespace warren {
namespace {

constexpr auto npos = std::string_view::npos;

std::optional<int> parse_int(std::string_view text) {
  const auto whole = parse_whole(text);
  if (!whole || std::abs(*whole) > std::numeric_limits<int>::max()) return std::nullopt;
  return static_cast<int>(*whole);
}

std::optional<Value> parse_chance(std::string_view text) {
  const bool in_percent = text.ends_with('%');
  const auto number = parse_number(text.substr(0, text.size() - (in_percent ? 1 : 0)));
  if (!number || std::abs(*number) > 1000) return std::nullopt;
  return Chance{
      static_cast<int>(std::lround(*number * (in_percent ? Chance::certain / 100 : Chance::certain)))};
}

std::optional<Value> parse_range(std::string_view text) {
  const auto dots = text.find("..");
  const auto low = parse_int(text.substr(0, dots));
  const auto high = dots == npos ? low : parse_int(text.substr(dots + 2));
  if (!low || !high) return std::nullopt;
  return Range{*low, *high};
}

std::optional<Value> parse_typed(ParamType type, const std::string& text) {
  switch (type) {
    case ParamType::integer:
      return parse_int(text);
    case ParamType::chance:
      return parse_chance(text);
    case ParamType::range:
      return parse_range(text);
    case ParamType::toggle:
      if (text == "on" || text == "true" || text == "yes" || text == "1") return true;
      if (text == "off" || text == "false" || text == "no" || text == "0") return false;
      return std::nullopt;
    case ParamType::choice:
    case ParamType::text:
      return text;
    case ParamType::table:
      break;
  }
  return std::nullopt;
}

bool allowed(const Param& param, const Value& value) {
  if (param.type == ParamType::text)
    return std::holds_alternative<std::string>(value) && is_utf8(std::get<std::string>(value));
  // The alternatives of Value are in the order of ParamType.
  if (value.index() != static_cast<std::size_t>(param.type)) return false;
  const auto within = [&](int n) { return n >= param.limits.min && n <= param.limits.max; };
  if (const auto* n = std::get_if<int>(&value)) return within(*n);
  if (const auto* c = std::get_if<Chance>(&value))
    return c->millionths >= 0 && c->millionths <= Chance::certain;
  if (const auto* r = std::get_if<Range>(&value)) return within(r->min) && within(r->max) && r->min <= r->max;
  if (const auto* word = std::get_if<std::string>(&value)) {
    return param.any_word ? !word->empty() && is_utf8(*word) : has_item(param.choices, *word);
  }
  return true;
}

[[noreturn]] void refuse(const Param& param, std::string_view key, std::string_view shown) {
  fail_with(code::bad_parameter, "{} must be {}, not {}.", key_of(key), allowed_values(param), shown);
}

Param declared_as(ParamType type, std::string_view key, const char* label, std::string help, Value initial) {
  Param param{.key = std::string(key), .label = label, .help = std::move(help), .type = type};
  param.initial = std::move(initial);
  return param;
}

const Param* named(const std::vector<Param>& declared, std::string_view key) {
  const auto found = std::ranges::find(declared, key, &Param::key);
  return found == declared.end() ? nullptr : &*found;
}

/// A new row whose name is one of the first column's words, or its plural, begins with that word.
void name_new_row(const Param& table, std::string_view row, Params& params) {
  const Param& column = table.columns[0];
  for (const std::string& word : column.choices) {
    const std::string plural = word.ends_with('y') ? word.substr(0, word.size() - 1) + "ies" : word + 's';
    if (column.any_word && (same_word(row, word) || same_word(row, plural)))
      params.try_emplace(cell_key(table.key, row, column.key), word);
  }
}

/// Removes a row or a whole table. The row may be gone already, but must not be a mistake for another.
void remove_rows(Params& params, const std::string& key) {
  const std::string prefix = key + '.';
  if (std::erase_if(params, [&](const auto& entry) { return entry.first.starts_with(prefix); }) > 0) return;
  const CellKey parts = split_key(key);
  const std::vector<std::string> rows = table_rows(params, parts.table);
  if (nearest_name(parts.row, rows) != nullptr) {
    fail_with(code::bad_parameter, "There is no row {} to remove from {}. {}", in_quotes(parts.row),
              parts.table, suggestion(parts.row, rows));
  }
}

}  // namespace

std::string_view name_of(ParamType type) {
  constexpr std::array<std::string_view, 7> names{"integer", "chance", "range", "switch",
                                                  "choice",  "table",  "text"};
  return names[static_cast<std::size_t>(type)];
}

Param number_param(std::string_view key, std::string label, std::string help, Value initial,
                   NumberSpec spec) {
  const ParamType type = std::holds_alternative<Range>(initial) ? ParamType::range : ParamType::integer;
  return {.key = std::string(key),
          .label = std::move(label),
          .help = std::move(help),
          .type = type,
          .limits = spec.limits,
          .slider_max = spec.slider_max,
          .floor_size = spec.floor_size,
          .zero_means = spec.zero_means,
          .initial = std::move(initial)};
}

Param chance_param(std::string_view key, const char* label, const char* help, int initial_percent) {
  return declared_as(ParamType::chance, key, label, help, percent(initial_percent));
}

Param toggle_param(std::string_view key, const char* label, const char* help, bool initial) {
  return declared_as(ParamType::toggle, key, label, help, initial);
}

Param choice_param(std::string_view key, const char* label, const char* help,
                   std::vector<std::string> choices, int initial) {
  Param param = declared_as(ParamType::choice, key, label, help, choices[initial]);
  param.choices = std::move(choices);
  return param;
}

Param table_param(std::string_view key, const char* label, std::string help, std::vector<Param> columns) {
  Param param = declared_as(ParamType::table, key, label, std::move(help), {});
  param.columns = std::move(columns);
  return param;
}

void add_group(std::vector<Param>& params, const char* group, std::vector<Param> members) {
  for (Param& member : members) params.emplace_back(std::move(member)).group = group;
}

Param text_param(std::string_view key, const char* label, std::string help) {
  return declared_as(ParamType::text, key, label, std::move(help), "");
}

Param name_column(std::string help) {
  Param param = text_param("name", "Name", std::move(help));
  param.effect = Effect::looks;
  return param;
}

std::string value_text(const Value& value) {
  if (const auto* n = std::get_if<int>(&value)) return std::to_string(*n);
  if (const auto* c = std::get_if<Chance>(&value))
    return fmt::format("{}", c->millionths / double{Chance::certain});
  if (const auto* r = std::get_if<Range>(&value)) return fmt::format("{}..{}", r->min, r->max);
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "on" : "off";
  return std::get<std::string>(value);
}

std::string allowed_values(const Param& param) {
  switch (param.type) {
    case ParamType::integer:
      return fmt::format("a whole number from {} to {}", param.limits.min, param.limits.max);
    case ParamType::chance:
      return "a chance from 0 to 1 (or 0% to 100%)";
    case ParamType::range:
      return fmt::format("a range low..high within {}..{}", param.limits.min, param.limits.max);
    case ParamType::toggle:
      return "on or off";
    case ParamType::text:
      return "any text";
    case ParamType::choice:
      return "one of " + joined(param.choices) + (param.any_word ? ", or a word of your own" : "");
    case ParamType::table:
      break;
  }
  return fmt::format("a table, set cell by cell as {}.NAME.{}", param.key, param.columns.front().key);
}

Value parse_value(const Param& param, std::string_view key, std::string_view text) {
  if (param.type == ParamType::text) return std::string(trimmed(text));
  if (param.any_word) {
    const auto known = std::ranges::find(param.choices, lowercase(trimmed(text)));
    return known != param.choices.end() ? *known : canonical_role(text);
  }
  const auto value = parse_typed(param.type, lowercase(trimmed(text)));
  if (!value) refuse(param, key, in_quotes(text));
  return *value;
}

void require_allowed(const Param& param, std::string_view key, const Value& value) {
  if (allowed(param, value)) return;
  refuse(param, key,
         std::holds_alternative<std::string>(value) ? in_quotes(value_text(value)) : value_text(value));
}

std::string canonical_key(std::string_view key) {
  key = trimmed(key);
  const auto row = key.find('.');
  if (row == npos) return std::string(key);
  const auto column = std::min(key.size(), key.find('.', row + 1));
  return fmt::format("{}.{}{}", key.substr(0, row), canonical_role(key.substr(row + 1, column - row - 1)),
                     key.substr(column));
}

std::string key_as_stored(const Params& params, std::string_view typed) {
  const std::string key = canonical_key(typed);
  const auto [table, row, column] = split_key(key);
  std::string stored = lowercase(key);
  if (!row.empty()) stored.replace(table.size() + 1, row.size(), row_named(params, lowercase(table), row));
  return stored;
}

const Param* find_param(const std::vector<Param>& declared, std::string_view key) {
  const auto first_dot = key.find('.');
  const Param* param = named(declared, key.substr(0, first_dot));
  if (param == nullptr || first_dot == npos) return param;
  const auto second_dot = key.find('.', first_dot + 1);
  if (second_dot == npos || second_dot == first_dot + 1) return nullptr;
  return named(param->columns, key.substr(second_dot + 1));
}

void refuse_unknown_param(const std::vector<Param>& declared, std::string_view key) {
  const std::string_view row = split_key(key).row;

  std::vector<std::string> known;
  for (const Param& param : declared) {
    if (param.type != ParamType::table || row.empty()) {
      known.push_back(param.key);
      continue;
    }
    for (const Param& column : param.columns) known.push_back(cell_key(param.key, row, column.key));
  }
  fail_with(code::bad_parameter, "There is no parameter {}. {}", in_quotes(key), suggestion(key, known));
}

void require_allowed(const std::vector<Param>& declared, const Params& params) {
  for (const auto& [key, value] : params) {
    const Param* param = find_param(declared, key);
    if (param == nullptr) refuse_unknown_param(declared, key);
    require_allowed(*param, key, value);
  }
}

bool is_complete(const std::vector<Param>& declared, const Params& params) {
  std::size_t expected = 0;
  for (const Param& param : declared) {
    expected +=
        param.type == ParamType::table ? table_rows(params, param.key).size() * param.columns.size() : 1;
  }
  return params.size() == expected;
}

std::vector<std::string_view> differing_keys(const Params& a, const Params& b) {
  std::vector<std::string_view> keys;
  for (auto one = a.begin(), other = b.begin(); one != a.end() || other != b.end();) {
    const int order = one == a.end() ? 1 : other == b.end() ? -1 : one->first.compare(other->first);
    if (order != 0 || one->second != other->second) keys.emplace_back(order <= 0 ? one->first : other->first);
    if (order <= 0) ++one;
    if (order >= 0) ++other;
  }
  return keys;
}

bool table_differs(const Params& a, const Params& b, std::string_view table) {
  return std::ranges::any_of(differing_keys(a, b),
                             [&](std::string_view key) { return split_key(key).table == table; });
}

void complete(const std::vector<Param>& declared, Params& params) {
  for (const Param& param : declared) {
    if (param.type != ParamType::table) {
      params.try_emplace(param.key, param.initial);
      continue;
    }
    const auto rows = table_rows(params, param.key);
    if (rows.size() > limits::table_rows)
      fail("{} has more than {} rows, the limit.", param.key, limits::table_rows);
    for (const std::string& row : rows) {
      for (const Param& column : param.columns)
        params.try_emplace(cell_key(param.key, row, column.key), column.initial);
    }
  }
}

void assign(const std::vector<Param>& declared, Params& params, std::string_view typed_key,
            std::string_view text) {
  const std::string key = key_as_stored(params, typed_key);
  if (!is_utf8(key)) fail("The parameter name {} is not UTF-8 text.", in_quotes(key));
  const Param* table = named(declared, key.substr(0, key.find('.')));
  if (table != nullptr && table->type == ParamType::table && std::ranges::count(key, '.') < 2) {
    if (table->short_form != nullptr && key == table->key && !same_word(trimmed(text), "none"))
      return table->short_form(text, params);
    if (!same_word(trimmed(text), "none")) refuse(*table, key, in_quotes(text));
    return remove_rows(params, key);
  }
  const Param* param = find_param(declared, key);
  if (param == nullptr) refuse_unknown_param(declared, key);
  Params changed = params;
  const Value& value = changed[key] = parse_value(*param, key, text);
  require_allowed(*param, key, value);
  if (table != nullptr && table->type == ParamType::table) name_new_row(*table, split_key(key).row, changed);
  complete(declared, changed);
  params = std::move(changed);
}

CellKey split_key(std::string_view key) {
  const auto take = [&] {
    const std::string_view part = key.substr(0, key.find('.'));
    key.remove_prefix(std::min(key.size(), part.size() + 1));
    return part;
  };
  const std::string_view table = take();
  const std::string_view row = take();
  return {table, row, key};
}

std::string cell_key(std::string_view table, std::string_view row, std::string_view column) {
  std::string key(table);
  return key.append(".").append(row).append(".").append(column);
}

std::vector<std::string> table_rows(const Params& params, std::string_view table) {
  const std::string prefix = std::string(table) + '.';
  std::vector<std::string> rows;
  for (auto cell = params.lower_bound(prefix); cell != params.end() && cell->first.starts_with(prefix);
       ++cell) {
    std::string_view row = std::string_view(cell->first).substr(prefix.size());
    row = row.substr(0, row.find('.'));
    if (rows.empty() || rows.back() != row) rows.emplace_back(row);
  }
  return rows;
}

std::string row_named(const Params& params, std::string_view table, std::string_view name) {
  const std::vector<std::string> rows = table_rows(params, table);
  const auto alike = std::ranges::find_if(rows, [&](const std::string& row) { return same_word(row, name); });
  return alike == rows.end() || has_item(rows, name) ? std::string(name) : *alike;
}

}  // namespace warren
