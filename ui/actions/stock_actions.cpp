#include "core/model/plan.hpp"
#include "ui/actions/groups.hpp"

namespace warren::ui {
namespace {

void browse_for_stock(Editor& e) {
  const auto chosen = [&e](const Path& file) { import_stock(e, file); };
  e.files.browse({"Read a stock table", false, "", chosen, {".csv", ".tsv", ".txt"}});
}

void save_stock_as(Editor& e) {
  const auto chosen = [&e](const Path& file) { e.stock.save_file(file); };
  e.files.browse({"Save the table as CSV", true, e.stock.table().name + ".csv", chosen, {".csv"}});
}

void stock_selection_again(Editor& e) {
  const bool picked = e.tab == Tab::stock && index_of(e.session.layout().rooms, e.stock.picked) >= 0;
  e.stock.stock_again(picked ? std::vector{e.stock.picked} : e.session.selection.rooms);
}

}  // namespace

void import_stock(Editor& editor, const Path& file) {
  run_action(editor, action("view.stock"));
  editor.stock.read_file(file);
}

void add_stock_actions(ActionTable& table) {
  const auto on_the_level = [](const Editor& e) { return !e.shows_template(); };
  table.add("stock.read", "Read a stock table…", {}, browse_for_stock)
      .help(
          "Enemies, traps and treasure from a spreadsheet that was saved as CSV. You can also drop the file "
          "on the window.");
  table.add("stock.save", "Save the stock table as CSV…", {}, save_stock_as)
      .help("To edit it in a spreadsheet. The level follows whenever you save that file.");
  table
      .add(
          "stock.paste", "Paste stock", {}, [](Editor& e) { e.stock.paste(e.platform.clipboard.get()); },
          on_the_level)
      .help(
          "Adds cells that you have copied in a spreadsheet, best with their header. Rows of the same names "
          "are replaced.");
  table.add("stock.again", "Stock again", {ctrl_shift('R')}, stock_selection_again, on_the_level)
      .help("Other enemies, traps and treasure, in the selected rooms or in all. Walls and furniture stay.");
}

}  // namespace warren::ui
