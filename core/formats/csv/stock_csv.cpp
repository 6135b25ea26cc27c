#include "core/formats/csv/stock_csv.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/stock.hpp"
#include "core/formats/csv/records.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/tables.hpp"

namespace warren {
namespace {

struct Sheet {
  Records records;
  char separator = '\t';
  int header = -1;  ///< the place of its row
  std::ptrdiff_t fit = 0;
};

/// How much a row looks like a header: 0 without `name`, and else more with each of Warren's columns.
std::ptrdiff_t fit_as_header(const Record& row) {
  const auto columns = transformed(row, stock_column_named);
  if (!has_item(columns, StockColumn::name)) return 0;
  const auto known = std::ranges::count_if(columns, [](const auto& column) { return column.has_value(); });
  return 1000 * known + std::min<std::ptrdiff_t>(999, std::ssize(row) - std::ranges::count(row, ""));
}

/// The separator is the one that gives the best header. A single column is read with tabs, and so keeps its
/// commas.
Sheet sheet_in(std::string_view text) {
  Sheet best;
  for (const char separator : {'\t', ',', ';', '|'}) {
    Sheet sheet{read_records(text, separator), separator};
    for (int place = 0; place < std::ssize(sheet.records.rows); ++place) {
      const std::ptrdiff_t fit = fit_as_header(sheet.records.rows[place]);
      if (fit > sheet.fit) std::tie(sheet.fit, sheet.header) = std::pair(fit, place);
    }
    if (sheet.fit > best.fit) best = std::move(sheet);
  }
  // A title may have quotation marks that are no part of CSV.
  const std::size_t title_end = text.rfind('\n', lowercase(text).find("name"));
  if (best.header >= 0 || title_end == std::string_view::npos || text.find('"') > title_end) return best;
  return sheet_in(std::string(std::ranges::count(text.substr(0, title_end), '\n'), '\n') +
                  std::string(text.substr(title_end)));
}

/// Whether a cell is digits with one such mark between them, as 0,5 is with a comma.
bool is_number_with(char mark, std::string_view cell) {
  cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
  const std::size_t place = cell.find_first_not_of("0123456789");
  return place > 0 && place < cell.size() - 1 && cell[place] == mark &&
         cell.find_last_not_of("0123456789") == place;
}

/// Whether that mark could part thousands as well as a fraction, as in 1,200.
bool may_part_thousands(char mark, std::string_view cell) {
  cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
  return is_number_with(mark, cell) && cell[0] != '0' && cell.size() <= 7 &&
         cell.size() - cell.find(mark) == 4;
}

/// "1/2" of "1/2 (100 XP)".
std::string_view before_remark(std::string_view cell) {
  const std::size_t bracket = cell.find_first_of("([");
  const bool has_remark = bracket > 0 && (cell.ends_with(')') || cell.ends_with(']'));
  return has_remark ? trimmed(cell.substr(0, bracket)) : cell;
}

bool has_known_kind(const StockRow& row) {
  return class_of(row.kind) != StockClass::other || !marker_facts(row.kind).name.empty();
}

/// No list has every type of creature, so any type will do but an NPC and one such as "magic trap".
bool may_be_a_creature(const StockRow& row) {
  const std::string_view type = before_remark(row.kind);
  return !has_known_kind(row) && type != "npc" && marker_facts(type.substr(type.rfind(' ') + 1)).name.empty();
}

void drop_if_empty(StockTable& table, int property) {
  if (std::ranges::all_of(table.rows, [&](const StockRow& row) { return row.properties[property].empty(); }))
    rename_column(table, property, "");
}

class StockReader {
 public:
  explicit StockReader(const Sheet& sheet) : sheet_(sheet), header_(sheet.records.rows[sheet.header]) {
    for (const std::string& heading : header_) read_heading(heading);
    require_one_header();
    const std::vector<Record>& rows = sheet.records.rows;
    for (std::size_t place = sheet.header + 1; place < rows.size(); ++place) {
      for (std::size_t column = 0; column < std::min(rows[place].size(), columns_.size()); ++column) {
        const std::string& cell = rows[place][column];
        if (is_amount(column) && is_number_with(',', cell) && !may_part_thousands(',', cell))
          decimal_commas_ = true;
      }
    }
  }

  StockTable read() && {
    const std::vector<Record>& rows = sheet_.records.rows;
    for (std::size_t place = sheet_.header + 1; place < rows.size(); ++place) {
      if (is_stock_row(rows[place])) read_row(rows[place], place + 1);
    }
    if (sheet_.records.broken)
      fail("Row {}: a quotation mark is not closed, or is not doubled inside a quoted cell.",
           rows.size() + 1);
    if (table_.rows.empty()) fail("There are no rows below the header.");
    require_valid({table_});
    take_numbers("cr", StockColumn::cost);
    for (const char* heading : {"quantity", "qty", "number"}) take_numbers(heading, StockColumn::count);
    take_types();
    return std::move(table_);
  }

 private:
  /// Not if it is empty, the header again, a row of totals, or the end of a block in Markdown.
  [[nodiscard]] bool is_stock_row(const Record& row) const {
    const auto named = static_cast<std::size_t>(place_with(columns_, StockColumn::name));
    const std::string* first = named < row.size() && !row[named].empty()
                                   ? &row[named]
                                   : first_where(row, [](const std::string& cell) { return !cell.empty(); });
    return first != nullptr && !is_the_header(row) &&
           !has_item(std::array{"total", "totals", "total:", "sum", "grand total", "```"}, lowercase(*first));
  }

  [[nodiscard]] bool is_the_header(const Record& row) const {
    const auto filled = [](const Record& cells) {
      return filtered(cells, [](const std::string& cell) { return !cell.empty(); });
    };
    return std::ranges::equal(filled(row), filled(header_), same_word);
  }

  /// A title that is only the word "Name" is no header.
  void require_one_header() const {
    const std::vector<Record>& rows = sheet_.records.rows;
    for (int place = 0; place < std::ssize(rows); ++place) {
      const bool is_title =
          place < sheet_.header && std::ssize(rows[place]) - std::ranges::count(rows[place], "") == 1;
      if (fit_as_header(rows[place]) == 0 || is_title || is_the_header(rows[place])) continue;
      fail(
          "Rows {} and {} are two different headers. Put each table into a file of its own, or all under one "
          "header.",
          std::min(place, sheet_.header) + 1, std::max(place, sheet_.header) + 1);
    }
  }

  void read_heading(const std::string& heading) {
    const std::optional<StockColumn> column = stock_column_named(heading);
    const std::string name = lowercase(heading);
    if (column ? has_item(columns_, column) : has_item(table_.columns, name))
      fail("Row {}: two columns are named {}.", sheet_.header + 1, in_quotes(name));
    columns_.push_back(column);
    if (!column && !name.empty()) table_.columns.push_back(name);
    if (table_.columns.size() > most_stock_properties) require_valid({table_});
  }

  /// A column such as CR stands in for one of Warren's that the sheet lacks. A CR stays a property too, for
  /// the key to print, and so does a count with a remark.
  void take_numbers(std::string_view heading, StockColumn column) {
    const int place = place_with(table_.columns, heading);
    if (place < 0 || has_item(columns_, column)) return;
    for (std::size_t i = 0; i < table_.rows.size(); ++i) {
      std::string& cell = table_.rows[i].properties[place];
      try {
        set_cell(table_.rows[i], column, before_remark(cell));
      } catch (const Error& error) {
        fail("Row {}, {}: {} To keep the column as plain text, give it another heading.", row_numbers_[i],
             heading, error.what());
      }
      if (is_blank_cell(cell) || (column == StockColumn::count && before_remark(cell) == cell)) cell.clear();
    }
    columns_.emplace_back(column);
    drop_if_empty(table_, place);
  }

  void take_types() {
    const int place = place_with(table_.columns, "type");
    if (place < 0 || has_item(columns_, StockColumn::kind)) return;
    const int rating = place_with(table_.columns, "cr");
    StockTable changed = table_;
    for (StockRow& row : changed.rows) {
      std::string& type = row.properties[place];
      set_cell(row, StockColumn::kind, type);
      const bool is_rated = rating >= 0 && !row.properties[rating].empty() && cost_of(row) > 0;
      type = is_rated && may_be_a_creature(row) ? std::exchange(row.kind, "enemy") : "";
    }
    drop_if_empty(changed, place);
    // A type may just as well be fire or ice.
    if (2 * std::ranges::count_if(changed.rows, has_known_kind) >= std::ssize(changed.rows))
      table_ = std::move(changed);
  }

  [[nodiscard]] bool is_amount(std::size_t column) const {
    return columns_[column] == StockColumn::weight || columns_[column] == StockColumn::cost;
  }

  void require_unambiguous(const std::string& cell) const {
    const bool is_decimal = decimal_commas_ || sheet_.separator == ';';
    if (may_part_thousands(is_decimal ? '.' : ',', cell))
      fail("{} could be a fraction or thousands. Write numbers without a mark between the thousands.",
           in_quotes(cell));
  }

  /// A property is text unless it is plainly a number, so one that could be thousands stays as it is.
  [[nodiscard]] std::string plain_property(std::string cell) const {
    const bool is_decimal = decimal_commas_ || sheet_.separator == ';' || !may_part_thousands(',', cell);
    if (is_decimal && is_number_with(',', cell)) cell[cell.find(',')] = '.';
    return cell;
  }

  void read_row(const Record& cells, std::size_t number) {
    if (table_.rows.size() == most_stock_rows)
      fail("There are more than {} rows, which is the limit.", most_stock_rows);
    StockRow& row = table_.rows.emplace_back();
    row_numbers_.push_back(number);
    for (std::size_t column = 0; column < std::max(cells.size(), header_.size()); ++column) {
      const std::string cell = column < cells.size() ? cells[column] : "";
      if (column < header_.size() && !header_[column].empty()) continue;
      if (!cell.empty()) {
        fail("Row {}: {} is in column {}, which has no heading.{}", number, in_quotes(cell), column + 1,
             sheet_.separator == ',' ? " A cell with a comma in it needs quotation marks around it." : "");
      }
    }
    for (std::size_t column = 0; column < header_.size(); ++column) {
      const std::string cell = column < cells.size() ? cells[column] : "";
      try {
        if (const std::optional<StockColumn> known = columns_[column]) {
          if (is_amount(column)) require_unambiguous(cell);
          set_cell(row, *known, cell);
        } else if (!header_[column].empty()) {
          row.properties.push_back(plain_property(cell));
        }
      } catch (const Error& error) {
        throw prefixed(fmt::format("Row {}, {}: ", number, lowercase(header_[column])), error);
      }
    }
  }

  const Sheet& sheet_;
  const Record& header_;
  std::vector<std::optional<StockColumn>> columns_;  ///< for each heading; none for a property
  bool decimal_commas_ = false;                      ///< a weight or a cost shows that commas begin fractions
  StockTable table_;
  std::vector<std::size_t> row_numbers_;  ///< in the sheet, of each of the table's rows
};

Record header_of(const StockTable& table) {
  Record header(stock_column_names.begin(), stock_column_names.end());
  append_all(header, table.columns);
  return header;
}

}  // namespace

StockTable parse_stock(std::string_view bytes) {
  if (bytes.size() > largest_stock_file)
    fail("The table is larger than {} MB, which is the limit.", largest_stock_file >> 20U);
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    fail("This is a workbook. Save its sheet as CSV, or copy its cells and paste them.");
  std::string converted;
  const std::string_view text = without_byte_order_mark(bytes, converted);
  std::size_t line = 1;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t character = take_character(rest).value_or(0);
    if (character == 0) fail("Line {}: the text is not UTF-8. Save the sheet as CSV UTF-8.", line);
    line += character == '\n' ? 1 : 0;
  }
  const Sheet sheet = sheet_in(text);
  if (sheet.header < 0)
    fail(
        "No row is a header. The header needs a column \"name\", and may have kind, weight, cost, count, "
        "floors, rooms, note and your own.");
  return StockReader(sheet).read();
}

StockTable load_stock(const Path& file) {
  const std::string bytes = read_file(file);
  try {
    StockTable table = parse_stock(bytes);
    table.name = path_text(file.stem());
    table.file = path_text(full_path(file));
    return table;
  } catch (const Error& error) {
    throw prefixed(path_text(file.filename()) + ": ", error, code::bad_file);
  }
}

bool has_stock_header(std::string_view text) {
  return text.size() > largest_stock_file || sheet_in(text).header >= 0;
}

StockTable parse_pasted_stock(std::string_view text, const StockTable& like) {
  if (has_stock_header(text)) return parse_stock(text);
  if (trimmed(text).empty()) fail("There is nothing to paste. Copy the cells of a spreadsheet first.");
  try {
    return parse_stock(joined(header_of(like), "\t") + '\n' + std::string(text));
  } catch (const Error& error) {
    throw prefixed("The cells have no header with \"name\", so this table's header was put above them. ",
                   error);
  }
}

std::string stock_csv(const StockTable& table) {
  std::vector<Record> rows{header_of(table)};
  for (const StockRow& row : table.rows) {
    Record& cells = rows.emplace_back();
    for (std::size_t column = 0; column < stock_column_names.size(); ++column)
      cells.push_back(cell_text(row, static_cast<StockColumn>(column)));
    append_all(cells, row.properties);
  }
  return csv_text(rows);
}

}  // namespace warren
