#pragma once

#include <string>

#include "authoring/looks/looks.hpp"
#include "core/params/param.hpp"
#include "ui/state/session.hpp"

// What the tables of the recipe panel share.

namespace warren::ui {

/// A row with what it asks for in words, to be clicked open. True while it is open.
bool row_heading(const std::string& name, Badge badge, const std::string& title, const std::string& summary);
void open_row(const std::string& name);

/// A widget for each column, and a button that removes the row. With `looks_only`, just its colour and icon.
void row_cells(Session& session, const Param& table, const std::string& row, bool looks_only = false);

}  // namespace warren::ui
