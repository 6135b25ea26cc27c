// The cells of a stock table as text. The window, CSV and Warren's own files all read and write this form.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "warren/layout.hpp"

namespace warren {

enum class StockColumn { name, kind, weight, cost, count, floors, rooms, guaranteed, unique, note };
/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 10> stock_column_names{
    "name", "kind", "weight", "cost", "count", "floors", "rooms", "guaranteed", "unique", "note"};

/// In `StockRow::floors`.
inline constexpr int last_floor = -1;
/// Of a weight, a cost and a budget.
inline constexpr int largest_amount = 10'000'000;

/// The column with a heading, in any letter case and also with or without a plural s.
std::optional<StockColumn> stock_column_named(std::string_view heading);

/// Empty for a cell that has its default.
std::string cell_text(const StockRow& row, StockColumn column);
/// In the cells that Warren reads, a dash and "n/a" are ways of writing nothing.
bool is_blank_cell(std::string_view typed);
/// Throws Error, which says what the cell takes, and then changes nothing.
void set_cell(StockRow& row, StockColumn column, std::string_view typed);

/// As in "2" and "0.25".
std::string amount_text(Amount amount);
/// Takes 2, 0.25, 0,25 and 1/4. Nothing for any other text, or a number that is negative or too large.
std::optional<Amount> parse_amount(std::string_view text);

/// A property as JSON: a number or a switch if it is written as one, and else text.
std::string property_json(std::string_view typed);

}  // namespace warren
