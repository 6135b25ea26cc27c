#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ui/state/files/shared_file.hpp"
#include "ui/state/session/session.hpp"

namespace warren::ui {

/// Which stock table the Stock tab has open, and its changes to the level's tables. Each change is one entry
/// of the history, and one that is refused leaves a notice.
class StockEditor {
 public:
  explicit StockEditor(Session& session) : session_(session) {}

  /// The level's own, or else the table of the floor's theme. They last until the level changes.
  [[nodiscard]] std::vector<const StockTable*> tables() const;
  [[nodiscard]] bool has_own_tables() const;
  [[nodiscard]] const StockTable& table() const;
  void open(std::string name) { open_ = std::move(name); }

  /// Puts it in the place of its namesake. The theme's table so becomes the level's own.
  void change(const std::string& label, StockTable changed);
  /// Begins a table with one row.
  void add_table(const std::string& name);
  void remove_table();
  void read_file(const Path& file);
  /// Cells from a spreadsheet go into the open table, or into a new one if that is the theme's.
  void paste(const std::string& cells);
  /// The same for cells with a header. Others are typed in from one cell of the open table on.
  void paste_at(std::size_t row, std::size_t column, const std::string& cells);
  void save_file(const Path& file);

  /// New stock for some rooms of the floor, or with none for all floors that the sliders are for.
  void stock_again(const std::vector<Id>& rooms);

  /// A table follows its file when that is saved, unless it has been edited here.
  void watch_files();
  [[nodiscard]] bool watches_files() const { return !sources_.empty(); }
  /// Whether the file that a table came from now has other rows.
  [[nodiscard]] bool differs_from_file(const StockTable& table) const;

  Id picked = 0;  ///< the room whose stock the tab lists

 private:
  struct Source {
    ChangeWatch watch;
    std::optional<StockTable> table;  ///< as it was last read without a fault
  };

  enum class Budget { stays, fits_the_costs };
  /// `said` is for the status bar, and may be empty.
  void change_level(const std::string& label, Budget budget, const std::string& said,
                    const std::function<void(Project&)>& change);
  void take(const std::string& label, StockTable table, std::size_t rows);
  void watch(const StockTable& table);

  Session& session_;
  std::string open_;
  std::map<std::string, Source> sources_;  ///< by path
};

}  // namespace warren::ui
