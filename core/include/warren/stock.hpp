// What rooms are stocked with: a designer's tables of enemies, traps and treasure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warren/params.hpp"

namespace warren {

/// A weight or a cost, in thousandths, so that no choice rests on floating point.
using Amount = std::int64_t;
inline constexpr Amount amount_of_one = 1000;

/// So many dice of so many sides, and a number that is added. `2` has no dice, and `2..4` is 1d3+1.
struct Dice {
  int rolls = 0;
  int sides = 0;
  int plus = 0;

  [[nodiscard]] int least() const { return rolls + plus; }
  [[nodiscard]] int most() const { return rolls * sides + plus; }
  friend bool operator==(Dice, Dice) = default;
};

struct StockRow {
  std::string name;
  std::string kind = "enemy";  ///< of its markers
  Amount weight = amount_of_one;
  std::optional<Amount> cost;  ///< of each one; with none, an enemy or a trap costs 1, and all else is free
  std::optional<Dice> count;   ///< with none, a room's share of the budget decides
  std::vector<Range> floors;   ///< from 1, and -1 is the last; empty for all
  std::vector<std::string> rooms;  ///< roles and purposes; empty for any room
  std::string note;
  bool guaranteed = false;              ///< on each of its floors
  bool unique = false;                  ///< in one room of the whole project at most
  std::vector<std::string> properties;  ///< as typed; one for each of its table's `columns`

  friend bool operator==(const StockRow&, const StockRow&) = default;
};

struct StockTable {
  std::string name;
  std::vector<std::string> columns;  ///< the names of its rows' properties
  std::vector<StockRow> rows;
  std::string file;  ///< the CSV file that it was read from, if any

  friend bool operator==(const StockTable&, const StockTable&) = default;
};

/// What a floor's stock depends on in its project. It has the defaults if no row asks.
struct StockPlace {
  int floor = 1;
  int floors = 1;
  std::vector<std::string> elsewhere;  ///< the unique rows that other floors may have, by name

  friend bool operator==(const StockPlace&, const StockPlace&) = default;
};

}  // namespace warren
