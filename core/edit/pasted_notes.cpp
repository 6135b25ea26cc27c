#include "core/edit/edit.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"

namespace warren {
namespace {

using Cells = std::vector<std::string>;

/// Spreadsheets put quotes round a cell that holds a line break, a tab or a quote. Any other quotes are text.
std::optional<std::string> take_quoted_cell(std::string_view& text) {
  if (!text.starts_with('"')) return std::nullopt;
  std::string cell;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] != '"' || text.substr(i).starts_with("\"\"")) {
      cell += text[i];
      i += text[i] == '"' ? 1 : 0;
      continue;
    }
    const bool ends_cell = i + 1 == text.size() || text[i + 1] == '\t' || text[i + 1] == '\n';
    if (!ends_cell || cell.find_first_of("\n\t\"") == std::string::npos) break;
    text.remove_prefix(i + 1);
    return cell;
  }
  return std::nullopt;
}

std::vector<Cells> pasted_rows(std::string pasted) {
  std::erase(pasted, '\r');
  std::vector<Cells> rows(1);
  for (std::string_view text = pasted; !text.empty();) {
    std::optional<std::string> cell = take_quoted_cell(text);
    if (!cell) {
      cell = text.substr(0, text.find_first_of("\t\n"));
      text.remove_prefix(cell->size());
    }
    rows.back().emplace_back(trimmed(*cell));
    if (text.starts_with('\n')) rows.emplace_back();
    text.remove_prefix(text.empty() ? 0 : 1);
  }
  return rows;
}

std::string cell_at(const Cells& row, int column) {
  return column >= 0 && column < std::ssize(row) ? row[column] : "";
}

/// Whether most cells of a column are like "7", "4a" or "3-2": one word, with a digit first.
bool holds_numbers(std::span<const Cells> rows, int column) {
  int balance = 0;
  for (const Cells& row : rows) {
    const std::string cell = cell_at(row, column);
    if (!cell.empty())
      balance += cell[0] >= '0' && cell[0] <= '9' && cell.find(' ') == std::string::npos ? 1 : -1;
  }
  return balance > 0;
}

/// Where each thing is in a row; -1 if nowhere.
struct Columns {
  int number = -1;
  int name = -1;
  int note = -1;
  int floor = -1;
  Cells header;
};

/// Takes a header off the rows, with any title above it.
std::optional<Columns> take_header(std::vector<Cells>& rows) {
  constexpr std::ptrdiff_t lowest_header = 4;
  for (auto row = rows.begin(); row != rows.end() && row - rows.begin() < lowest_header; ++row) {
    const auto headed = [&](std::initializer_list<std::string_view> words) {
      const auto found = std::ranges::find_if(
          *row, [&](const std::string& cell) { return std::ranges::count(words, lowercase(cell)) > 0; });
      return found == row->end() ? -1 : static_cast<int>(found - row->begin());
    };
    Columns columns{headed({"#", "no", "no.", "number", "room number"}),
                    headed({"name", "room name", "title"}), headed({"note", "notes", "description"}),
                    headed({"floor"}), *row};
    if (columns.name < 0 && columns.note < 0) continue;
    if (!holds_numbers({row + 1, rows.end()}, columns.floor)) columns.floor = -1;
    // A column headed "room" holds numbers or names.
    if (const int room = headed({"room"}); room >= 0) {
      int& column = holds_numbers({row + 1, rows.end()}, room) ? columns.number : columns.name;
      if (column < 0) column = room;
    }
    rows.erase(rows.begin(), row + 1);
    return columns;
  }
  return std::nullopt;
}

Columns guess_columns(const std::vector<Cells>& rows, NotesColumn single) {
  std::size_t width = 0;
  for (const Cells& row : rows) width = std::max(width, row.size());
  const bool numbered = width > 1 && holds_numbers(rows, 0);
  const int first = numbered ? 1 : 0;
  if (static_cast<int>(width) == first + 1 && single == NotesColumn::note) return {first - 1, -1, first};
  return {first - 1, first, first + 1};
}

/// The number of the row's room, which may be written "3-2" with its floor; 0 if it has none on this floor.
std::int64_t number_in(const Cells& row, const Columns& columns, int floor) {
  std::string number = cell_at(row, columns.number);
  if (const std::string prefix = fmt::format("{}-", floor); number.starts_with(prefix))
    number.erase(0, prefix.size());
  return parse_whole(cell_at(row, columns.floor)).value_or(floor) == floor ? parse_whole(number).value_or(0)
                                                                           : 0;
}

Details with_row(Details details, const Cells& row, const Columns& columns) {
  if (std::string name = cell_at(row, columns.name); !name.empty()) {
    std::ranges::replace(name, '\n', ' ');
    details.name = std::move(name);
  }
  Cells lines{cell_at(row, columns.note)};
  for (int column = 0; column < std::ssize(row); ++column) {
    if (column == columns.number || column == columns.name || column == columns.note ||
        column == columns.floor || row[column].empty())
      continue;
    const std::string heading = cell_at(columns.header, column);
    lines.push_back(heading.empty() ? row[column] : heading + ": " + row[column]);
  }
  if (columns.note < 0 && lines.size() > 1) lines[0] = details.note;
  std::erase(lines, "");
  if (!lines.empty()) details.note = joined(lines, "\n");
  return details;
}

}  // namespace

Edit paste_notes(Layout layout, std::string_view text, const std::vector<Id>& rooms, NotesColumn column,
                 int floor) {
  std::vector<Cells> rows = pasted_rows(std::string(text));
  const std::optional<Columns> headed = take_header(rows);
  const Columns columns = headed ? *headed : guess_columns(rows, column);
  std::map<std::int64_t, Id> by_number;
  const RoomNumbers numbers(layout);
  for (const Room& room : layout.rooms) {
    if (room.kind == RoomKind::room) by_number[numbers[room.id]] = room.id;
  }
  Cells left_over;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (std::ranges::all_of(rows[i], &std::string::empty)) continue;
    Id id = i < rooms.size() ? rooms[i] : 0;
    // Each number is used up, so that a second row for a room does not overwrite the first.
    if (columns.number >= 0) id = std::exchange(by_number[number_in(rows[i], columns, floor)], 0);
    if (id == 0) {
      left_over.push_back(in_quotes(trimmed(joined(rows[i], " "))));
      continue;
    }
    const Details details = with_row(item_or_fail(layout.rooms, id).details, rows[i], columns);
    layout = set_details(std::move(layout), {{id}}, details).layout;
  }
  if (left_over.empty()) return {std::move(layout)};
  return {std::move(layout), std::nullopt,
          fmt::format("This floor has no room left for {}, beginning with {}.",
                      counted(std::ssize(left_over), "pasted row"), left_over[0])};
}

}  // namespace warren
