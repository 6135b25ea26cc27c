// The open stock table, as a grid of fields.
#include <array>
#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/stock.hpp"
#include "core/looks/icons.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/order.hpp"
#include "ui/stock/stock_tab.hpp"

namespace warren::ui {
namespace {

struct GridColumn {
  const char* title;
  float width;  ///< at a scale of 100%
  const char* empty;
  const char* help;
};
/// In the order of `StockColumn`.
constexpr std::array<GridColumn, stock_column_names.size()> grid_columns{{
    {"Name", 140, "", "What the key and games call it."},
    {"Kind", 70, "",
     "enemy, trap, chest, or a word of your own such as npc. Treasure is chest, treasure, loot or item."},
    {"Weight", 50, "1", "How often it is chosen, compared with other rows."},
    {"Cost", 50, "", "What each one takes of the budget, such as 2 or 0.5."},
    {"Count", 58, "any",
     "How many come together: 2, 1..3 or 2d4+1. If it is empty, the room's share decides."},
    {"Floors", 64, "all", "Such as 2, 1..3, 4..last or last."},
    {"Rooms", 96, "any",
     "Roles and purposes, parted by commas, such as boss, library. Also plain, dead end and corridor."},
    {"Always", 44, "", "Guaranteed: each of its floors has it."},
    {"Unique", 44, "", "It is in one room of the whole level at most."},
    {"Note", 190, "", "For the key. **Bold** and *italics* work."},
}};

class StockGrid {
 public:
  StockGrid(const Panel& panel, StockEditor& editor)
      : panel_(panel), editor_(editor), table_(editor.table()) {
    for (const Marker& marker : panel.session.layout().markers) {
      if (is_stock(marker)) ++placed_[marker.details.name];
    }
  }

  void draw() {
    const std::size_t columns = grid_columns.size() + table_.columns.size();
    ImGui::PushID(table_.name.c_str());
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(2), px(1)});
    if (ImGui::BeginTable(
            "cells", static_cast<int>(columns) + 2,
            ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_NoSavedSettings)) {
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(58));
      for (std::size_t column = 0; column < columns; ++column)
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, width_of(column));
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(28));
      ImGui::TableSetupScrollFreeze(2, 1);
      header();
      visible_rows(static_cast<int>(table_.rows.size()), [&](int row) { row_cells(row); });
      // A new row is typed in at once, so it has to be in view.
      if (int& rows = *ImGui::GetStateStorage()->GetIntRef(control_id("rows"), -1);
          std::exchange(rows, static_cast<int>(table_.rows.size())) == std::ssize(table_.rows) - 1) {
        ImGui::SetScrollY(ImGui::GetScrollMaxY() + px(40));
      }
      ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    // Last, since a change replaces the table that is being drawn.
    if (change_) panel_.session.notices.attempt(change_);
  }

 private:
  static float width_of(std::size_t column) {
    return px(column < grid_columns.size() ? grid_columns[column].width : 56);
  }

  template <class Change>
  void change(const std::string& label, const Change& edit) {
    change_ = [this, label, edit] {
      StockTable changed = table_;
      edit(changed);
      if (changed != table_) editor_.change(label, std::move(changed));
    };
  }

  void header() {
    const auto title = [](const char* text, const char* help) {
      ImGui::TableNextColumn();
      ImGui::AlignTextToFramePadding();
      label(text, theme().dim, Font::small);
      tooltip(text, help);
    };
    ImGui::TableNextRow();
    title("Placed", "How many are on this floor.");
    for (const GridColumn& column : grid_columns) title(column.title, column.help);
    for (std::size_t column = 0; column < table_.columns.size(); ++column) {
      ImGui::TableNextColumn();
      ImGui::PushStyleColor(ImGuiCol_FrameBg, theme().panel);
      const auto typed = entry_field(fmt::format("column {}", column + 1), table_.columns[column], px(56));
      ImGui::PopStyleColor();
      tooltip("A property",
              "Games get it, and the key shows it. Type another name, such as cost, or none to remove the "
              "column.");
      if (typed)
        change("Rename a column",
               [column, typed](StockTable& table) { rename_column(table, column, *typed); });
    }
    ImGui::TableNextColumn();
  }

  /// Why the floor cannot have a row; empty if it can.
  [[nodiscard]] std::string obstacle_to(const StockRow& row) const {
    const std::optional<Recipe>& recipe = panel_.session.layout().recipe;
    if (!recipe) return "";
    const StockPlace& place = recipe->stock_place;
    const Amount budget = value_or(recipe->params, budget_key, 0) * amount_of_one;
    if (!is_for_floor(row, place.floor, place.floors)) return "It is for other floors.";
    if (budget > 0 && price_of(row) > budget) return "It costs more than this floor's budget.";
    return row.unique && has_item(place.elsewhere, lowercase(row.name))
               ? "It is unique, and belongs to another floor."
               : "";
  }

  void row_cells(int place) {
    const StockRow& row = table_.rows[place];
    const std::string prefix = fmt::format("stock {} ", place + 1);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (icon_button(icon::trash, prefix + "remove"))
      change("Remove the row " + row.name,
             [place](StockTable& table) { table.rows.erase(table.rows.begin() + place); });
    tooltip("Remove the row");
    ImGui::SameLine(0, px(4));
    if (const auto placed = placed_.find(row.name); placed != placed_.end()) {
      label(placed->second < 1000 ? std::to_string(placed->second) : "1k+");
    } else if (const std::string obstacle = obstacle_to(row); !obstacle.empty()) {
      label(icon::ban, theme().dim);
      tooltip("Not on this floor", obstacle);
    }
    for (std::size_t column = 0; column < grid_columns.size(); ++column) {
      const auto which = static_cast<StockColumn>(column);
      ImGui::TableNextColumn();
      catch_paste(prefix + std::string(stock_column_names[column]), place, column);
      if (const auto typed = cell(prefix + std::string(stock_column_names[column]), row, which))
        change("Change the row " + row.name,
               [place, which, typed](StockTable& table) { set_cell(table.rows[place], which, *typed); });
    }
    for (std::size_t column = 0; column < row.properties.size(); ++column) {
      ImGui::TableNextColumn();
      const std::string field = fmt::format("{}property {}", prefix, column + 1);
      catch_paste(field, place, grid_columns.size() + column);
      if (const auto typed = text_entry(field, row.properties[column], px(56)))
        change("Change the row " + row.name, [place, column, typed](StockTable& table) {
          table.rows[place].properties[column] = trimmed(*typed);
        });
    }
  }

  /// Several cells of a spreadsheet do not go into one field. Call it before that field is drawn.
  void catch_paste(const std::string& field, int row, std::size_t column) {
    if (!about_to_paste(field)) return;
    const std::string text = panel_.platform.clipboard.get();
    const bool is_note = column == static_cast<std::size_t>(StockColumn::note);
    if (trimmed(text).find_first_of(is_note ? "\t" : "\t\n") == std::string_view::npos) return;
    let_go_of_widget();
    change_ = [this, row, column, text] { editor_.paste_at(row, column, text); };
  }

  static std::optional<std::string> cell(const std::string& name, const StockRow& row, StockColumn which) {
    const auto column = static_cast<std::size_t>(which);
    const std::string text = cell_text(row, which);
    if (which == StockColumn::guaranteed || which == StockColumn::unique) {
      bool on = !text.empty();
      return checkbox(name, on, false) ? std::optional(on ? "yes" : "no") : std::nullopt;
    }
    const std::string empty =
        which == StockColumn::cost ? amount_text(cost_of(row)) : grid_columns[column].empty;
    std::optional<std::string> typed = text_entry(name, text, width_of(column), empty.c_str());
    if (!ImGui::IsItemActive() && text_size(text).x > width_of(column) - px(12))
      tooltip(grid_columns[column].title, text);
    return typed;
  }

  const Panel& panel_;
  StockEditor& editor_;
  const StockTable& table_;
  std::map<std::string, int> placed_;  ///< by name
  std::function<void()> change_;
};

}  // namespace

void table_grid(const Panel& panel, StockEditor& editor) {
  StockGrid(panel, editor).draw();
}

}  // namespace warren::ui
