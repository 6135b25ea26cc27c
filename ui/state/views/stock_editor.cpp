#include "ui/state/views/stock_editor.hpp"

#include <algorithm>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/edit/furnishing.hpp"
#include "core/edit/stock.hpp"
#include "core/floors/project.hpp"
#include "core/floors/stock_places.hpp"
#include "core/formats/csv/records.hpp"
#include "core/formats/csv/stock_csv.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/restock.hpp"
#include "core/model/plan.hpp"
#include "core/stock/order.hpp"
#include "core/stock/spending.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {

std::vector<const StockTable*> StockEditor::tables() const {
  return tables_in_use(furnishing_of(session_.project()), theme_of(session_.layout()));
}

bool StockEditor::has_own_tables() const {
  return !furnishing_of(session_.project()).stock.empty();
}

const StockTable& StockEditor::table() const {
  const std::vector<const StockTable*> all = tables();
  const auto* found = first_where(all, [&](const StockTable* each) { return each->name == open_; });
  return found != nullptr ? **found : *all[0];
}

void StockEditor::change_level(const std::string& label, Budget budget, const std::string& said,
                               const std::function<void(Project&)>& change) {
  session_.changes.settle();
  session_.playback.go_to_end();
  std::string remark = said;
  const bool done = session_.changes.edit_project(label, [&](Project project, int floor) {
    if (!project[floor].recipe && project.size() == 1) project = with_sliders(std::move(project), floor);
    if (!project.recipe) fail("This level has no settings yet. Choose Stock this map first.");
    change(project);
    const bool refitted = budget == Budget::fits_the_costs && fit_budget_to_tables(project);
    if (refitted)
      remark += fmt::format(" The budget is now {}, to suit the costs.", budget_of(project, floor));
    const Furnishing own = project.recipe->furnishing;
    project = refitted ? refreshed(std::move(project), {}) : with_furnishing(std::move(project), own);
    return Outcome{std::move(project), floor};
  });
  if (done && !remark.empty()) session_.notices.say(std::string(trimmed(remark)));
}

void StockEditor::change(const std::string& label, StockTable changed) {
  open_ = changed.name;
  change_level(label, Budget::stays, "", [&](Project& project) { put_stock_table(project, changed); });
}

void StockEditor::add_table(const std::string& name) {
  if (with_name(furnishing_of(session_.project()).stock, trimmed(name)) != nullptr)
    return session_.notices.complain(fmt::format("There is a table {} already.", in_quotes(name)));
  take("Add a stock table", {.name = std::string(trimmed(name)), .rows = {{.name = "Goblin"}}}, 1);
}

void StockEditor::remove_table() {
  const std::string name = table().name;
  const Budget budget = tables().size() == 1 && budget_of(session_.project(), session_.floor()) > 0
                            ? Budget::fits_the_costs
                            : Budget::stays;
  change_level("Remove the stock table " + name, budget, "", [&](Project& project) {
    change_shared_recipe(project, [&](Recipe& shared) {
      std::erase_if(shared.furnishing.stock, [&](const StockTable& each) { return each.name == name; });
    });
  });
}

void StockEditor::take(const std::string& label, StockTable table, std::size_t rows) {
  open_ = table.name;
  // A budget that the designer has set beside their own tables is meant.
  const bool keeps_budget = has_own_tables() && budget_of(session_.project(), session_.floor()) > 0 &&
                            with_name(furnishing_of(session_.project()).stock, table.name) != nullptr;
  std::string said = fmt::format("The table {} got {}", in_quotes(table.name),
                                 counted(static_cast<std::int64_t>(rows), "row"));
  said += table.columns.empty() ? "." : fmt::format(", with the properties {}.", joined(table.columns));
  const std::vector<StockTable>& own = furnishing_of(session_.project()).stock;
  if (!own.empty() && with_name(own, table.name) == nullptr) said += " The level's other tables stay in use.";
  change_level(label, keeps_budget ? Budget::stays : Budget::fits_the_costs, said,
               [&](Project& project) { put_stock_table(project, table); });
}

void StockEditor::read_file(const Path& file) {
  session_.notices.attempt([&] {
    StockTable read = load_stock(file);
    read.name = name_for_table(furnishing_of(session_.project()), read);
    const std::size_t rows = read.rows.size();
    take("Read " + path_text(file.filename()), std::move(read), rows);
  });
}

void StockEditor::paste(const std::string& cells) {
  session_.notices.attempt([&] {
    const StockTable pasted = parse_pasted_stock(cells, table());
    take("Paste stock", with_rows(has_own_tables() ? table() : StockTable{"pasted"}, pasted),
         pasted.rows.size());
  });
}

void StockEditor::paste_at(std::size_t row, std::size_t column, const std::string& cells) {
  if (has_stock_header(cells)) return paste(cells);
  session_.notices.attempt(
      [&] { change("Paste cells", with_cells_from(table(), row, column, read_records(cells, '\t').rows)); });
}

void StockEditor::save_file(const Path& file) {
  session_.notices.attempt([&] {
    StockTable saved = table();
    write_file(file, stock_csv(saved));
    saved.file = path_text(full_path(file));
    if (saved != table()) change("Save the table as " + path_text(file.filename()), saved);
    session_.notices.say(
        fmt::format("Saved {}. The level follows when you change that file.", path_text(file.filename())));
  });
}

void StockEditor::stock_again(const std::vector<Id>& rooms) {
  const std::optional<Recipe>& recipe = session_.layout().recipe;
  if (!recipe || stock_settings_of(recipe->params).empty())
    return session_.notices.warn("This floor has no budget, and so no stock. Give it one in the Stock tab.");
  if (rooms.empty()) {
    session_.recipes.preview_param("Stock again", std::string(stock_seed_key), fresh_seed().text());
    return session_.changes.finish();
  }
  session_.changes.edit(
      "Stock " + selection_text(session_.layout(), {rooms}) + " again", [&](const Layout& layout) {
        if (std::ranges::all_of(excerpt(layout, rooms).rooms, &Room::keeps_contents))
          fail("That room keeps its contents. Select it on the map, and turn off Keep contents.");
        // Small rooms have few choices, and the first may well be what is there.
        const auto things = [&](const Layout& level) {
          return transformed(excerpt(level, rooms).markers,
                             [](const Marker& each) { return each.details.name; });
        };
        Layout made = layout;
        for (int tries = 0; tries < 8 && things(made) == things(layout); ++tries)
          made = restocked(layout, rooms, fresh_seed().number());
        if (things(made) == things(layout) && spending_of(excerpt(made, rooms)).all() == 0)
          fail("That room stays quiet: the other rooms have spent the budget, or no row is for it.");
        return Edit{std::move(made)};
      });
}

bool StockEditor::differs_from_file(const StockTable& table) const {
  const auto source = sources_.find(table.file);
  if (source == sources_.end()) return false;
  const std::optional<StockTable>& read = source->second.table;
  return read && !same_cells(*read, table);
}

void StockEditor::watch_files() {
  const std::vector<StockTable>& own = furnishing_of(session_.project()).stock;
  std::erase_if(sources_,
                [&](const auto& source) { return !has_item(own, source.first, &StockTable::file); });
  // One file a look, since reading it replaces the level's tables.
  for (const StockTable& each : own) {
    std::error_code missing;
    const Path file = path_from_utf8(each.file);
    if (std::filesystem::exists(file, missing) && sources_[each.file].watch.changed(file))
      return watch(StockTable(each));
  }
}

void StockEditor::watch(const StockTable& table) {
  const Path file = path_from_utf8(table.file);
  std::optional<StockTable>& known = sources_[table.file].table;
  const std::optional<StockTable> before = known;
  if (!session_.notices.attempt([&] { known = load_stock(file); }) || !differs_from_file(table)) return;
  if (before && same_cells(*before, table)) return read_file(file);
  // On opening a level, the difference may be the designer's own edits.
  session_.notices.say(
      fmt::format("{} differs from the level's table. To take it, choose Read again in the Stock tab.",
                  path_text(file.filename())),
      before ? Notice::Level::warning : Notice::Level::info);
}

}  // namespace warren::ui
