// The tables that a floor is stocked from, and what their rows ask for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

inline constexpr std::size_t most_stock_rows = 2000;  ///< in all the tables of a level
inline constexpr std::size_t most_stock_properties = 50;
inline constexpr std::size_t longest_stock_cell = 10'000;  ///< bytes

// Words for `StockRow::rooms`, besides roles, purposes and "plain".
inline constexpr std::string_view any_room = "any";
inline constexpr std::string_view dead_end_rooms = "dead end";
inline constexpr std::string_view corridor_rooms = "corridor";
/// Whether a word of a row's `rooms` stands for a role or a purpose: "Dead_ends" does for "dead end".
bool is_word_for(std::string_view word, std::string_view name);
/// Whether a row asks for a role or a purpose. One of the kind boss that names no room is for the boss's.
bool names_room(const StockRow& row, std::string_view word);

/// How things of a kind are shared out and placed.
enum class StockClass {
  enemy,
  trap,
  treasure,
  other,  ///< shared out as enemies are if it has a cost, and else put in rooms by chance
};
/// A type of creature, such as undead, is an enemy.
StockClass class_of(std::string_view kind);
/// Whether a row is a boss or a mini-boss: by its kind, or as a lone enemy that is only for their rooms.
bool is_boss_row(const StockRow& row);
/// Of each one, also where the row leaves it out.
Amount cost_of(const StockRow& row);
/// What a row's smallest group costs.
Amount price_of(const StockRow& row);
/// 0 for a marker that is no stock.
Amount cost_of(const Marker& marker);
/// In any letter case; null if the marker lacks it.
const Field* property_named(const Marker& marker, std::string_view name);
/// Whether stock is something that a player has to overcome.
bool is_danger(StockClass of, Amount cost);

bool is_for_floor(const StockRow& row, int floor, int floors);

/// Whether two tables have the same columns and rows, whatever their names and files.
inline bool same_cells(const StockTable& a, const StockTable& b) {
  return a.columns == b.columns && a.rows == b.rows;
}

/// One for each built-in theme, under its name.
const std::vector<StockTable>& built_in_stock();
/// The table that a theme, which may be null, comes with. A designer's theme has that of its colours.
const StockTable& stock_of_theme(const Theme* theme);
/// The designer's tables, or else the theme's.
std::vector<const StockTable*> tables_in_use(const Furnishing& own, const Theme* theme);

/// A round budget that fills so many rooms well.
int suggested_budget(const std::vector<const StockTable*>& tables, int rooms);

/// Throws Error for tables that are past a limit, or that share a name.
void require_valid(const std::vector<StockTable>& tables);

}  // namespace warren
