#include "core/generate/generators/deck/table.hpp"

#include <algorithm>
#include <span>

#include "core/generate/lattice/cells.hpp"
#include "core/geometry/shape.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr int present = 0b10000;
constexpr unsigned west = 0b1000;

/// A quarter turn clockwise.
constexpr unsigned turned_doors(unsigned doors) {
  return (doors << 1U | doors >> 3U) & 0b1111U;
}

}  // namespace

TableRules table_rules(const Params& params, Rect reach) {
  const auto word = [&](std::string_view key) { return value_of<std::string>(params, key); };
  TableRules rules{.best_fit = word("turning") == "best_fit",
                   .forward = word("growth") == "forward",
                   .target_rooms = value_of<int>(params, "target_rooms")};
  if (word("next_door") == "newest") rules.next_door = NextDoor::newest;
  if (word("next_door") == "random") rules.next_door = NextDoor::random;
  const int start_doors = value_of<int>(params, "start_doors");
  constexpr std::array facing_north{0b0001U, 0b1010U, 0b1011U, 0b1111U};
  rules.start_doors =
      rules.forward ? turned_doors(facing_north[start_doors - 1]) : facing_north[start_doors - 1];

  rules.cells = reach;
  if (const int width = value_of<int>(params, "table_width"); width > 0) {
    rules.cells.x = rules.forward ? 0 : -(width / 2);
    rules.cells.w = width;
  }
  if (const int height = value_of<int>(params, "table_height"); height > 0) {
    rules.cells.y = rules.forward || start_doors == 4 ? -(height / 2) : 1 - height;
    rules.cells.h = height;
  }
  return rules;
}

TableRules table_rules(const Params& params) {
  return table_rules(params, reachable_cells(lattice_of(params), {}));
}

void shuffle_deck(const Deck& deck, Random& random, std::vector<int>& order) {
  const int kinds = static_cast<int>(deck.kinds.size());
  std::vector<int> pool;
  for (int kind = 0; kind < kinds; ++kind) pool.insert(pool.end(), deck.kinds[kind].pooled, kind);
  random.shuffle(pool);
  order.clear();
  for (int pile = 0; pile < most_piles; ++pile) {
    const std::size_t first = order.size();
    for (int kind = 0; kind < kinds; ++kind) order.insert(order.end(), deck.kinds[kind].copies[pile], kind);
    for (int i = 0; i < deck.blind[pile]; ++i, pool.pop_back()) order.push_back(pool.back());
    std::span<int> cards = std::span(order).subspan(first);
    random.shuffle(cards);
  }
}

void Table::clear() {
  for (const Point cell : laid_) *cards_.row(cell) = 0;
  laid_.clear();
  open_.clear();
}

Table::Around Table::around(Point cell) const {
  Around near;
  for (int side = 0; side < 4; ++side) {
    const Point next = cell + directions[side];
    const auto card = static_cast<unsigned>(cards_[next]);
    if ((card & side_bit(opposite(side))) != 0) near.doors |= side_bit(side);
    if (card == 0 && rules_.cells.contains(next) && (!usable_ || usable_(next))) near.space |= side_bit(side);
  }
  if (rules_.forward) near.space &= ~west;
  return near;
}

Table::Laid Table::settle(Point cell, unsigned doors, Around near) {
  std::erase_if(open_, [cell](Doorway door) { return door.cell + directions[door.side] == cell; });
  for (const int side : {3, 0, 1, 2}) {
    if ((doors & near.space & side_bit(side)) != 0) open_.push_back({cell, side});
  }
  // A neighbour's bit for this side goes stale, but nothing looks from a cell that is taken.
  cards_.fill(tile_rect(cell), present | static_cast<int>(doors & near.space));
  laid_.push_back(cell);
  return {.cell = cell,
          .doors = doors,
          .joined = doors & near.doors,
          .sealed = doors & ~near.doors & ~near.space,
          .blocked = near.doors & ~doors};
}

Table::Laid Table::put(Point cell, unsigned doors) {
  return settle(cell, doors, around(cell));
}

Table::Laid Table::lay(CardShape shape, Random& random) {
  Doorway door = rules_.next_door == NextDoor::oldest ? open_.front() : open_.back();
  if (rules_.next_door == NextDoor::random) door = random.pick(open_);
  return lay_at(door.cell + directions[door.side], opposite(door.side), side_bit(opposite(door.side)), shape,
                random);
}

bool Table::can_turn(CardShape shape, unsigned needed) {
  unsigned doors = doors_of(shape);
  for (int turn = 0; turn < 3 && (doors & needed) != needed; ++turn) doors = turned_doors(doors);
  return (doors & needed) == needed;
}

Table::Laid Table::lay_at(Point cell, int entrance, unsigned needed, CardShape shape, Random& random) {
  const Around near = around(cell);

  std::array<unsigned, 4> turns{};
  int count = 0;
  int fewest = 8;
  unsigned doors = doors_of(shape);
  for (int turn = 0; turn < 4; ++turn, doors = turned_doors(doors)) {
    if ((doors & needed) != needed) continue;
    const int sealing = rules_.best_fit ? std::popcount(doors & ~near.doors & ~near.space) +
                                              std::popcount(near.doors & ~doors)
                                        : 0;
    if (sealing < fewest) count = 0;
    fewest = std::min(fewest, sealing);
    if (sealing == fewest) turns[count++] = doors;
  }
  Laid laid = settle(cell, turns[random.below(count)], near);
  laid.entrance = entrance;
  return laid;
}

}  // namespace warren
