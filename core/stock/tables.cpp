#include "core/stock/tables.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/roles.hpp"
#include "core/stock/cells.hpp"

namespace warren {
namespace {

constexpr auto creature_types = std::to_array<std::string_view>(
    {"aberration",    "animal",    "beast",       "celestial",    "construct",    "demon",   "devil",
     "dragon",        "elemental", "fey",         "fiend",        "foe",          "giant",   "ghost",
     "goblin",        "goblinoid", "human",       "humanoid",     "kobold",       "minion",  "monstrosity",
     "monstrosities", "ooze",      "orc",         "outsider",     "plant",        "spirit",  "swarm",
     "undead",        "vermin",    "lycanthrope", "shapechanger", "shapeshifter", "vampire", "golem",
     "troll",         "insect",    "reptile"});

/// Goes by the last word before any remark, as in "Medium humanoid (goblin), evil" and "swarm of tiny
/// beasts".
bool is_creature_type(std::string_view kind) {
  kind = trimmed(kind.substr(0, kind.find_first_of("(,;/")));
  const std::string word = lowercase(kind.substr(kind.rfind(' ') + 1));
  const std::string_view one = std::string_view(word).substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  return has_item(creature_types, word) || has_item(creature_types, one) || drawn_as(one) == "enemy";
}

}  // namespace

bool is_word_for(std::string_view word, std::string_view name) {
  // Most words that differ do so in their first letter.
  const auto initial = [](std::string_view text) {
    const char small = text.size() > 1 ? static_cast<char>(text[0] | 0x20) : ' ';
    return small >= 'a' && small <= 'z' ? small : ' ';
  };
  if (initial(word) != initial(name) && initial(word) != ' ' && initial(name) != ' ') return false;
  const auto letters = [](std::string_view text) {
    std::string kept(text.substr(0, text.size() - (text.ends_with('s') ? 1 : 0)));
    std::erase_if(kept, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return kept;
  };
  return same_word(word, name) || same_word(letters(word), letters(name));
}

StockClass class_of(std::string_view kind) {
  const std::string_view like = drawn_as(kind);
  if (like == "enemy") return StockClass::enemy;
  if (like == "trap") return StockClass::trap;
  if (like == "chest" || kind == "item" || kind == "gold") return StockClass::treasure;
  return marker_facts(kind).name.empty() && is_creature_type(kind) ? StockClass::enemy : StockClass::other;
}

bool names_room(const StockRow& row, std::string_view word) {
  if (row.rooms.empty()) return row.kind == word && (word == role::boss || word == role::miniboss);
  return !word.empty() &&
         std::ranges::any_of(row.rooms, [&](const std::string& each) { return is_word_for(each, word); });
}

bool is_boss_row(const StockRow& row) {
  if (row.kind == role::boss || row.kind == role::miniboss) return true;
  const auto is_a_lair = [](const std::string& word) {
    return is_word_for(word, role::boss) || is_word_for(word, role::miniboss);
  };
  return !row.rooms.empty() && std::ranges::all_of(row.rooms, is_a_lair) &&
         (!row.count || row.count->most() == 1) && class_of(row.kind) == StockClass::enemy;
}

Amount price_of(const StockRow& row) {
  return cost_of(row) * std::max(1, row.count.value_or(Dice{}).least());
}

Amount cost_of(const StockRow& row) {
  if (row.cost) return *row.cost;
  const StockClass of = class_of(row.kind);
  return of == StockClass::enemy || of == StockClass::trap ? amount_of_one : 0;
}

Amount cost_of(const Marker& marker) {
  const Fields& properties = marker.details.properties;
  const int place = is_stock(marker) ? place_with(properties, cost_property, &Field::name) : -1;
  return place < 0 ? 0 : parse_amount(properties[place].json).value_or(0);
}

const Field* property_named(const Marker& marker, std::string_view name) {
  return first_where(marker.details.properties,
                     [&](const Field& field) { return same_word(field.name, name); });
}

bool is_danger(StockClass of, Amount cost) {
  return of != StockClass::treasure && (of != StockClass::other || cost > 0);
}

bool is_for_floor(const StockRow& row, int floor, int floors) {
  const auto number = [&](int end) { return end == last_floor ? floors : end; };
  return row.floors.empty() || std::ranges::any_of(row.floors, [&](Range range) {
           return number(range.min) <= floor && floor <= number(range.max);
         });
}

const StockTable& stock_of_theme(const Theme* theme) {
  const StockTable* table = theme != nullptr ? with_name(built_in_stock(), theme->name) : nullptr;
  if (table == nullptr && theme != nullptr && theme->tileset)
    table = with_name(built_in_stock(), theme->tileset->look);
  return table != nullptr ? *table : built_in_stock()[0];
}

std::vector<const StockTable*> tables_in_use(const Furnishing& own, const Theme* theme) {
  if (own.stock.empty()) return {&stock_of_theme(theme)};
  return transformed(own.stock, [](const StockTable& table) { return &table; });
}

int suggested_budget(const std::vector<const StockTable*>& tables, int rooms) {
  Amount set_pieces = 0;
  std::vector<Amount> groups;  // what the usual group of each common row costs
  for (const StockTable* table : tables) {
    for (const StockRow& row : table->rows) {
      const Amount group = cost_of(row) * (row.count ? row.count->least() + row.count->most() : 2) / 2;
      if (row.guaranteed || row.unique || names_room(row, role::boss)) {
        set_pieces = std::max(set_pieces, group);
      } else if (group > 0 && is_danger(class_of(row.kind), group)) {
        groups.push_back(row.count ? group : 2 * group);
      }
    }
  }
  std::ranges::sort(groups);
  const Amount usual = groups.empty() ? amount_of_one : groups[groups.size() / 2];
  const Amount budget =
      std::clamp<Amount>((set_pieces + usual * rooms * 3 / 4) / amount_of_one, 1, largest_amount);
  Amount step = budget < 20 ? 1 : 5;
  while (budget >= 40 * step) step *= 10;
  return static_cast<int>((budget + step / 2) / step * step);
}

void require_valid(const std::vector<StockTable>& tables) {
  std::size_t rows = 0;
  std::set<std::string> names;
  for (const StockTable& table : tables) {
    if (!names.insert(lowercase(table.name)).second)
      fail("There are two stock tables named {}.", in_quotes(table.name));
    rows += std::max<std::size_t>(1, table.rows.size());
    if (table.columns.size() > most_stock_properties) {
      fail("The table {} has {} columns of properties; the limit is {}.", in_quotes(table.name),
           table.columns.size(), most_stock_properties);
    }
    const auto is_long = [](const std::string& cell) { return cell.size() > longest_stock_cell; };
    for (const StockRow& row : table.rows) {
      if (is_long(row.name) || is_long(row.kind) || is_long(row.note) ||
          std::ranges::any_of(row.properties, is_long))
        fail("A cell of {} has more than {} bytes, which is the limit.", in_quotes(row.name),
             longest_stock_cell);
      if (row.properties.size() != table.columns.size())
        fail("{} needs one property for each column of its table.", in_quotes(row.name));
    }
  }
  if (rows > most_stock_rows) fail("The stock tables have {} rows; the limit is {}.", rows, most_stock_rows);
}

}  // namespace warren
