// Stock tables to and from spreadsheets.
#pragma once

#include <string>
#include <string_view>

#include "core/system/system.hpp"
#include "warren/stock.hpp"

namespace warren {

inline constexpr std::size_t largest_stock_file = std::size_t{4} << 20U;

/// Reads cells that are parted by commas, semicolons or tabs, below a header that has `name`. Throws Error
/// with the row and the cause.
StockTable parse_stock(std::string_view bytes);
/// The same for a file, after which the table is named. The Error names it too.
StockTable load_stock(const Path& file);
/// For cells that were copied from a spreadsheet. Without a header, they are in the columns that `like`
/// shows.
StockTable parse_pasted_stock(std::string_view text, const StockTable& like);

/// Whether any row of some text is a header.
bool has_stock_header(std::string_view text);

std::string stock_csv(const StockTable& table);

}  // namespace warren
