#include "core/edit/stock.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/floors/project.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/settings.hpp"
#include "core/furnish/catalog.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/order.hpp"
#include "core/system/system.hpp"

namespace warren {

void put_stock_table(Project& project, StockTable table) {
  change_shared_recipe(project, [&](Recipe& shared) {
    put_all(shared.furnishing, {.stock = {std::move(table)}});
    require_valid(shared.furnishing.stock);
  });
}

std::string name_for_table(const Furnishing& own, const StockTable& read) {
  if (const int known = place_with(own.stock, read.file, &StockTable::file); known >= 0)
    return own.stock[known].name;
  const auto is_taken = [&](const std::string& name) {
    const StockTable* namesake = with_name(own.stock, name);
    // A table whose file is gone has most likely been moved.
    std::error_code unreadable;
    return namesake != nullptr &&
           (namesake->file.empty() || std::filesystem::exists(path_from_utf8(namesake->file), unreadable));
  };
  std::string name = read.name;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{} {}", read.name, number);
  return name;
}

StockTable with_rows(StockTable table, const StockTable& more) {
  std::erase_if(table.rows, [&](const StockRow& row) { return with_name(more.rows, row.name) != nullptr; });
  for (const std::string& column : more.columns) {
    if (!has_item(table.columns, column)) table.columns.push_back(column);
  }
  for (StockRow& row : table.rows) row.properties.resize(table.columns.size());
  for (const StockRow& row : more.rows) {
    std::vector<std::string>& properties = table.rows.emplace_back(row).properties;
    properties.assign(table.columns.size(), "");
    for (std::size_t i = 0; i < more.columns.size(); ++i)
      properties[place_with(table.columns, more.columns[i])] = row.properties[i];
  }
  return table;
}

StockTable with_property_as(StockTable table, std::size_t property, StockColumn column) {
  for (StockRow& row : table.rows) set_cell(row, column, row.properties[property]);
  rename_column(table, property, "");
  return table;
}

StockTable with_cells_from(StockTable table, std::size_t row, std::size_t column,
                           const std::vector<std::vector<std::string>>& cells) {
  const std::size_t own_columns = stock_column_names.size();
  for (const std::vector<std::string>& line : cells) {
    if (column + line.size() > own_columns + table.columns.size())
      fail("The copied cells reach beyond the table's last column.");
    if (row == table.rows.size())
      table.rows.push_back({.name = fmt::format("Row {}", row + 1),
                            .properties = std::vector<std::string>(table.columns.size())});
    for (std::size_t place = column; place < column + line.size(); ++place) {
      try {
        place < own_columns ? set_cell(table.rows[row], static_cast<StockColumn>(place), line[place - column])
                            : void(table.rows[row].properties[place - own_columns] = line[place - column]);
      } catch (const Error& error) {
        throw prefixed(fmt::format("Row {}, {}: ", row + 1, stock_column_names[place]), error);
      }
    }
    ++row;
  }
  return table;
}

void rename_column(StockTable& table, std::size_t column, std::string_view name) {
  const std::string word = lowercase(trimmed(name));
  if (const std::optional<StockColumn> own = stock_column_named(word)) {
    if (table.columns[column].empty()) fail("There is a column {} already.", in_quotes(word));
    table = with_property_as(std::move(table), column, *own);
    return;
  }
  if (word != table.columns[column] && has_item(table.columns, word))
    fail("There is a column {} already.", in_quotes(word));
  table.columns[column] = word;
  for (StockRow& row : table.rows) row.properties.resize(table.columns.size());
  if (!word.empty()) return;
  const auto place = static_cast<std::ptrdiff_t>(column);
  table.columns.erase(table.columns.begin() + place);
  for (StockRow& row : table.rows) row.properties.erase(row.properties.begin() + place);
}

int suggested_budget(const Project& project) {
  constexpr int usual_rooms = 15;
  const Recipe& recipe = *project.recipe;
  const int rooms =
      project[0].rooms.empty() ? value_or(recipe.params, "rooms", usual_rooms) : count_rooms(project[0]);
  const Theme* theme = find_theme(recipe.furnishing, value_or(recipe.params, theme_key, std::string()));
  return suggested_budget(tables_in_use(recipe.furnishing, theme), rooms);
}

bool fit_budget_to_tables(Project& project) {
  const std::int64_t wanted = suggested_budget(project);
  const int had = value_or(project.recipe->params, budget_key, 0);
  if (had >= wanted / 3 + 1 && had <= 4 * wanted) return false;
  const int ramp = place_with(project.ramps, budget_key, &Ramp::key);
  const std::int64_t last =
      ramp >= 0 && had > 0 ? std::get<int>(project.ramps[ramp].last) * wanted / had : wanted;
  set_setting(project, budget_key, std::to_string(wanted));
  if (last != wanted)
    set_ramp(project, budget_key, std::to_string(wanted),
             std::to_string(std::min<std::int64_t>(last, largest_amount)));
  return true;
}

}  // namespace warren
