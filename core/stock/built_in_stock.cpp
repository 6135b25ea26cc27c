// The small tables that come with the themes. Costs are on one scale, where a common foe is 1.
#include <array>

#include "core/stock/cells.hpp"
#include "core/stock/tables.hpp"

namespace warren {
namespace {

using BuiltInCells = std::array<const char*, 7>;

StockTable built_in_table(const char* theme, std::initializer_list<BuiltInCells> rows) {
  using enum StockColumn;
  constexpr std::array columns{name, kind, weight, cost, count, rooms, note};
  StockTable table{theme};
  for (const BuiltInCells& cells : rows) {
    StockRow& row = table.rows.emplace_back();
    for (std::size_t i = 0; i < columns.size(); ++i) set_cell(row, columns[i], cells[i]);
  }
  return table;
}

}  // namespace

const std::vector<StockTable>& built_in_stock() {
  // clang-format off
  static const std::vector<StockTable> tables{
      built_in_table("keep", {
          {"Deserter", "enemy", "5", "1", "2..4", "", "Hungry, and will talk for a meal."},
          {"Starved hound", "enemy", "3", "1", "1..3", "", "Its barking brings help from next door."},
          {"Crossbow guard", "enemy", "3", "2", "1..3", "", "Shoots once, and runs for cover."},
          {"Sergeant", "enemy", "2", "3", "1", "", "No ally flees while the sergeant stands."},
          {"Hollow armour", "enemy", "1", "5", "1..2", "", "Stands still until something is taken."},
          {"Gaoler", "enemy", "3", "4", "1", "miniboss", "Fights with a chain, and takes prisoners."},
          {"Castellan", "enemy", "1", "8", "1", "boss", "Still holds the keep for a king long dead."},
          {"Bandit captain", "enemy", "1", "7", "1", "boss", "Offers a share to anyone who changes sides."},
          {"Court wizard", "enemy", "1", "9", "1", "boss", "Has not slept since the siege."},
          {"Tripwire", "trap", "1", "1", "1", "", "Rings a bell in the nearest guarded room."},
          {"Falling beam", "trap", "1", "2", "1", "", "Fresh sawdust lies beneath it."},
          {"Pay chest", "chest", "4", "", "1", "", "A month's wages, in silver."},
          {"Officer's trunk", "chest", "2", "", "1", "", "A good sword and a letter, never sent."},
          {"Medicine box", "chest", "2", "", "1", "", "Two healing draughts."},
          {"Quiver of silver bolts", "chest", "1", "", "1", "", ""},
          {"War chest", "chest", "3", "", "1", "boss, treasure, secret", "Gold, under the royal seal."},
      }),
      built_in_table("crypt", {
          {"Skeleton", "enemy", "5", "1", "2..4", "", "Rises when light falls on it."},
          {"Grave rat", "enemy", "3", "0.5", "2d3", "", "Flees from fire."},
          {"Tomb robber", "enemy", "2", "2", "1..3", "", "Lost, and glad of a way out."},
          {"Ghoul", "enemy", "2", "3", "1..2", "", "Can be smelt from the door."},
          {"Mourning shade", "enemy", "1", "5", "1", "", "Rests if it is called by its name."},
          {"Bone warden", "enemy", "3", "4", "1", "miniboss", "Lets pass whoever carries a candle."},
          {"Unburied abbot", "enemy", "1", "8", "1", "boss", "Wants his funeral finished."},
          {"Barrow queen", "enemy", "1", "9", "1", "boss", "Spares whoever kneels."},
          {"Bone heap", "enemy", "1", "7", "1", "boss", "Speaks with all its skulls at once."},
          {"Loose slab", "trap", "1", "1", "1", "", "Tips into a grave ten feet deep."},
          {"Scything blade", "trap", "1", "2", "1", "", "A groove in the floor gives it away."},
          {"Grave goods", "chest", "4", "", "1", "", "Rings, combs and old coins."},
          {"Robber's cache", "chest", "2", "", "1", "", "Rope, lamp oil and a silver cup."},
          {"Casket of holy water", "chest", "2", "", "1", "", "Three vials."},
          {"Embalmer's case", "chest", "1", "", "1", "", "Myrrh, and very sharp knives."},
          {"Reliquary", "chest", "3", "", "1", "boss, treasure, secret", "A saint's finger, set in gold."},
      }),
      built_in_table("grove", {
          {"Cave spider", "enemy", "4", "1", "2..4", "", "Drops from the roof."},
          {"Blood bat", "enemy", "3", "0.5", "2d3", "", "Loud noise stuns it."},
          {"Spore walker", "enemy", "3", "2", "1..3", "", "Bursts when it dies."},
          {"Cave bear", "enemy", "2", "3", "1", "", "Asleep, for now."},
          {"Root troll", "enemy", "1", "5", "1", "", "Heals while it touches water."},
          {"Thorn witch", "enemy", "3", "4", "1", "miniboss", "Would rather bargain than fight."},
          {"Pale stag", "enemy", "1", "8", "1", "boss", "Moss grows where it treads."},
          {"Brood mother", "enemy", "1", "9", "1", "boss", "Will not leave her eggs."},
          {"Elder toad", "enemy", "1", "7", "1", "boss", "Swallows the smallest first."},
          {"Snare vine", "trap", "1", "1", "1", "", "Hoists its catch by the ankle."},
          {"Sinkhole", "trap", "1", "2", "1", "", "The moss over it is a brighter green."},
          {"Lost pack", "chest", "4", "", "1", "", "Food, coins and half a map."},
          {"Basket of glowcaps", "chest", "2", "", "1", "", "Each gives an hour of light."},
          {"Smuggler's keg", "chest", "2", "", "1", "", "Pearls, under the brandy."},
          {"Hermit's box", "chest", "1", "", "1", "", "A cure for any poison."},
          {"Amber hoard", "chest", "3", "", "1", "boss, treasure, secret", "One piece has a key inside."},
      }),
  };
  // clang-format on
  return tables;
}

}  // namespace warren
