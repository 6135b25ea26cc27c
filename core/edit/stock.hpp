// Edits of a level's stock tables.
#pragma once

#include "core/stock/cells.hpp"
#include "warren/project.hpp"

namespace warren {

/// Adds a table to the settings, in place of any of its name. No floor changes.
void put_stock_table(Project& project, StockTable table);

/// The name for a table that was read from a file: that of the table which that file gave before, or else one
/// that no table of another file has.
std::string name_for_table(const Furnishing& own, const StockTable& read);
/// Adds rows to a table, in place of its rows of their names, and with any columns that it lacks.
StockTable with_rows(StockTable table, const StockTable& more);
/// Moves the cells of a property into one of Warren's columns. Throws Error if one does not suit that.
StockTable with_property_as(StockTable table, std::size_t property, StockColumn column);
/// Types a block of cells into a table from one cell on, with new rows as needed. Properties follow
/// Warren's columns. Throws Error with the row of a cell that does not suit its column.
StockTable with_cells_from(StockTable table, std::size_t row, std::size_t column,
                           const std::vector<std::vector<std::string>>& cells);
/// An empty name removes a property, and that of one of Warren's columns moves it there. Throws Error.
void rename_column(StockTable& table, std::size_t column, std::string_view name);

/// The budget that fills the first floor well from the tables in use. The project has a recipe.
int suggested_budget(const Project& project);
/// Gives the settings that budget if they have none, or one that is far off the scale of the tables' costs. A
/// ramp keeps its slope. Returns whether the budget changed. No floor changes.
bool fit_budget_to_tables(Project& project);

}  // namespace warren
