// The bar above the open stock table.
#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/edit/stock.hpp"
#include "core/furnish/catalog.hpp"
#include "core/looks/icons.hpp"
#include "ui/stock/stock_tab.hpp"

namespace warren::ui {
namespace {

void table_menu(const Panel& panel, StockEditor& editor) {
  const bool own = editor.has_own_tables();
  const auto title = [&](const StockTable* table) {
    return own ? table->name : fmt::format("Warren's {} table", table->name);
  };
  const std::vector<const StockTable*> tables = editor.tables();
  std::vector<std::string> titles = texts_of(tables, title);
  titles.emplace_back("New table…");
  if (own) titles.emplace_back("Remove this table");
  const auto chosen = dropdown("stock table", title(&editor.table()), titles, px(180), Look::chosen);
  tooltip("Stock tables",
          own ? "The rooms are stocked from all of the level's tables."
              : "The theme's table is used until the level has one of its own. Editing it makes it yours.");
  if (!chosen) return;
  if (*chosen < tables.size()) return editor.open(tables[*chosen]->name);
  if (*chosen > tables.size()) return editor.remove_table();
  panel.prompts.text = {"A new stock table", "Such as monsters, traps or treasure.", "Add table",
                        [&editor](const std::string& name) { editor.add_table(name); }};
}

void add_stock_row(StockEditor& editor) {
  StockTable table = editor.table();
  StockRow row{.name = "New row", .properties = std::vector<std::string>(table.columns.size())};
  for (int number = 2; with_name(table.rows, row.name) != nullptr; ++number)
    row.name = fmt::format("New row {}", number);
  table.rows.push_back(std::move(row));
  editor.change("Add a row", std::move(table));
}

void ask_for_column(const Panel& panel, StockEditor& editor) {
  const auto add = [&session = panel.session, &editor](const std::string& name) {
    session.notices.attempt([&] {
      StockTable table = editor.table();
      table.columns.emplace_back();
      rename_column(table, table.columns.size() - 1, name);
      editor.change("Add a column", std::move(table));
    });
  };
  panel.prompts.text = {"A new column", "A property of each row, such as hp or speed.", "Add column", add};
}

}  // namespace

void table_bar(const Panel& panel, StockEditor& editor) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  table_menu(panel, editor);
  for (const auto& [id, text] :
       {std::pair("stock.read", "Read CSV…"), {"stock.paste", "Paste"}, {"stock.save", "Save CSV…"}}) {
    ImGui::SameLine();
    panel.actions.button(id, Look::plain, 0, text);
  }
  ImGui::SameLine(0, px(18));
  if (button(fmt::format("{}  Row", icon::plus), Look::plain, 0, "add stock row")) add_stock_row(editor);
  ImGui::SameLine();
  if (button(fmt::format("{}  Column…", icon::plus), Look::plain, 0, "add stock column"))
    ask_for_column(panel, editor);
  if (const Path file = path_from_utf8(editor.table().file); editor.differs_from_file(editor.table())) {
    ImGui::SameLine(0, px(18));
    if (button("Read again", Look::primary)) editor.read_file(file);
    tooltip(path_text(file.filename()) + " differs from this table",
            "Reading it replaces the table's rows. Undo brings them back.");
  } else if (!file.empty()) {
    ImGui::SameLine(0, px(18));
    label(fitted("From " + path_text(file.filename()), space_left(), Font::small), theme().dim, Font::small);
    tooltip(path_text(file),
            "The table is saved in the level, and follows this file while the level is open.");
  }
  ImGui::PopStyleVar();
}

}  // namespace warren::ui
