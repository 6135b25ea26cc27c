#pragma once

#include "ui/panel.hpp"
#include "ui/state/views/stock_editor.hpp"

namespace warren::ui {

/// The budget, what the floor spends, and the rows that are scattered in every room.
void budget_panel(const Panel& panel, StockEditor& editor);
/// The choice of a table, and what can be done with it.
void table_bar(const Panel& panel, StockEditor& editor);
/// The open table's cells.
void table_grid(const Panel& panel, StockEditor& editor);

/// The stock tables and the budget, with the floor that they fill and charts of its cost.
class StockTab : public TabView {
 public:
  StockTab(const MapPanel& panel, StockEditor& editor) : panel_(panel), editor_(editor) {}

  void draw(ImRect where) override;

 private:
  void floor_picture(ImRect where);
  void charts();
  void picked_room();

  const MapPanel& panel_;
  StockEditor& editor_;
};

}  // namespace warren::ui
