// Edits of a level's stock tables.
#pragma once

#include "warren/project.hpp"

namespace warren {

/// Adds a table to the settings, in place of any of its name. No floor changes.
void put_stock_table(Project& project, StockTable table);

/// Adds rows to a table, in place of its rows of their names, and with any columns that it lacks.
StockTable with_rows(StockTable table, const StockTable& more);
/// An empty name removes the column. Throws Error if the name is taken.
void rename_column(StockTable& table, std::size_t column, std::string_view name);

/// The budget that fills the first floor well from the tables in use. The project has a recipe.
int suggested_budget(const Project& project);
/// Gives the settings that budget if they have none, or one that is far off the scale of the tables' costs. A
/// ramp keeps its slope. Returns whether the budget changed. No floor changes.
bool fit_budget_to_tables(Project& project);

}  // namespace warren
