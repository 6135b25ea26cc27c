// CSV as rows of text, through libcsv.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warren {

using Record = std::vector<std::string>;

struct Records {
  std::vector<Record> rows;  ///< empty ones too, so that a row's place gives its number in a spreadsheet
  bool broken = false;       ///< the row after the last has a quotation mark that is never closed
};

/// Lines may end in any of the three usual ways, and a no-break space is a space. A cell that `csv_text`
/// guarded comes back as it was.
Records read_records(std::string_view text, char separator);

/// With commas, and a byte-order mark for Excel. A cell that a spreadsheet would take for a formula gets an
/// apostrophe before it.
std::string csv_text(const std::vector<Record>& rows);

}  // namespace warren
