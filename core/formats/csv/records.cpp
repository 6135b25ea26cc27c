#include "core/formats/csv/records.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "core/base/text.hpp"

namespace warren {
namespace {

/// Whether a cell begins as a formula does, after any apostrophes. A plain negative number does not.
bool needs_guard(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  const bool is_negative = cell.starts_with('-') && parse_number(cell);
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos && !is_negative;
}

enum class Quotes { strict, loose, plain_text };

Records parse_records(std::string_view text, char separator, Quotes quotes) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | (quotes == Quotes::loose ? 0 : CSV_STRICT));
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  if (quotes == Quotes::plain_text) csv_set_quote(&parser, 0);
  std::vector<Record> rows(1);
  const auto end_cell = [](void* bytes, std::size_t size, void* into) {
    const std::string_view cell = size == 0 ? "" : trimmed({static_cast<const char*>(bytes), size});
    static_cast<std::vector<Record>*>(into)->back().emplace_back(
        cell.substr(cell.starts_with('\'') && needs_guard(cell) ? 1 : 0));
  };
  const auto end_row = [](int /*character*/, void* into) {
    static_cast<std::vector<Record>*>(into)->emplace_back();
  };
  bool whole = csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &rows) == text.size();
  csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  whole = whole && csv_fini(&parser, end_cell, end_row, &rows) == 0;
  rows.pop_back();
  return {std::move(rows), !whole};
}

/// A quotation mark that was left open makes one cell of several rows.
bool has_swallowed_rows(const Records& records) {
  return std::ranges::any_of(records.rows, [](const Record& row) {
    return std::ranges::any_of(row, [](const std::string& cell) {
      return cell.find('"') != std::string::npos && cell.find('\n') != std::string::npos;
    });
  });
}

}  // namespace

Records read_records(std::string_view text, char separator) {
  std::string lines;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\xC2\xA0")) {
      lines += ' ';
      ++i;
    } else if (!text.substr(i).starts_with("\r\n")) {
      lines += text[i] == '\r' ? '\n' : text[i];
    }
  }
  Records strict = parse_records(lines, separator, Quotes::strict);
  if (!strict.broken) return strict;
  // People type a 5" gap without doubling the mark, and spreadsheets copy cells so.
  if (Records loose = parse_records(lines, separator, Quotes::loose);
      !loose.broken && !has_swallowed_rows(loose))
    return loose;
  return separator == '\t' ? parse_records(lines, separator, Quotes::plain_text) : strict;
}

std::string csv_text(const std::vector<Record>& rows) {
  std::string text = "\xEF\xBB\xBF";
  for (const Record& row : rows) {
    for (const std::string& cell : row) {
      const std::string guarded = needs_guard(cell) ? '\'' + cell : cell;
      // In quotes, a cell stays whole also where a spreadsheet parts cells at semicolons.
      std::string quoted(csv_write(nullptr, 0, guarded.data(), guarded.size()), ' ');
      csv_write(quoted.data(), quoted.size(), guarded.data(), guarded.size());
      text += (&cell == row.data() ? "" : ",") + (cell.empty() ? "" : quoted);
    }
    text += "\r\n";
  }
  return text;
}

}  // namespace warren
