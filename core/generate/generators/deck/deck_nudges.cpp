#include "core/generate/generators/deck/deck_nudges.hpp"

#include <algorithm>
#include <deque>

#include "core/base/lists.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/generate/lattice/cells.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// The copies that one deck has more of than another with the same kinds, as places in `Deck::kinds`.
std::vector<int> cards_gained(const Deck& from, const Deck& to) {
  std::vector<int> cards;
  for (int kind = 0; kind < std::ssize(to.kinds) && kind < std::ssize(from.kinds); ++kind) {
    for (int pile = 0; pile < most_piles; ++pile)
      cards.insert(cards.end(), std::max(0, to.kinds[kind].copies[pile] - from.kinds[kind].copies[pile]),
                   kind);
  }
  return cards;
}

/// The most rooms that a deal can have.
int most_rooms_dealt(const Params& params, const Deck& deck) {
  const int target = value_or(params, "target_rooms", 0);
  const int all = deck.size() + 1;
  return target > 0 ? std::min(target, all) : all;
}

class LateDealer {
 public:
  LateDealer(Draft& draft, const Deck& deck)
      : draft_(draft),
        deck_(deck),
        rules_(table_rules(draft.params(), reachable_cells(lattice_of(draft.params()), draft.pins()))),
        random_(draft.stream("grow")),
        seals_(lifted_seals(draft)),
        cells_(draft, rules_.cells) {
    for (const Door& door : seals_) {
      const int side = side_of(draft.pins(), door);
      open_.push_back({cell_at(cells_.lattice(), door.at - directions[side]), side});
    }
    random_.shuffle(open_);
  }

  void run() {
    // The cards that the deck has gained come first, and then those from its bottom, without their roles.
    const Params& had = draft_.in_hand()->had;
    std::vector<int> cards = table_differs(had, draft_.params(), cards_key)
                                 ? cards_gained(deck_of(had), deck_)
                                 : std::vector<int>();
    const std::size_t gained = cards.size();
    std::vector<int> order;
    shuffle_deck(deck_, random_, order);
    cards.insert(cards.end(), order.rbegin(), order.rend());
    for (std::size_t i = 0; i < static_cast<std::size_t>(draft_.rooms_to_grow(0)); ++i) {
      const std::optional<Table::Doorway> door = next_door();
      if (!door) break;
      const CardKind& card = deck_.kinds[cards[i % cards.size()]];
      lay(*door, i < gained || card.role.empty() ? card : CardKind{std::string(card_shape_names[0])});
    }
    cells_.bridge_gaps();
    seal_what_is_left();
  }

 private:
  static std::vector<Door> lifted_seals(Draft& draft) {
    std::vector<Door> seals = filtered(draft.plan().doors, [](const Door& door) {
      return door.kind == DoorKind::sealed && door.rooms[1] == 0 && door.details == Details{};
    });
    draft.remove_doors(transformed(seals, &Door::id));
    return seals;
  }

  bool takes_card(Table::Doorway door) {
    const Point cell = door.cell + directions[door.side];
    return !(rules_.forward && door.side == 3) && cells_.free(cell) &&
           cells_.may_grow(cell, opposite(door.side));
  }

  std::optional<Table::Doorway> next_door() {
    while (!open_.empty() && !takes_card(open_.front())) open_.pop_front();
    if (!open_.empty()) return open_.front();
    std::vector<Table::Doorway> walls;
    for_each_tile(cells_under(cells_.lattice(), floor_bounds(draft_.plan())), [&](Point cell) {
      for (int side = 0; side < 4 && cells_.room(cell) != 0; ++side) {
        if (takes_card({cell, side})) walls.push_back({cell, side});
      }
    });
    return walls.empty() ? std::nullopt : std::optional(random_.pick(walls));
  }

  void lay(Table::Doorway door, const CardKind& card) {
    const Point cell = door.cell + directions[door.side];
    const int entrance = opposite(door.side);
    const Id id = cells_.add_room({cell}, card.role);
    if (!card.plain()) draft_.change_room(id, [&](Room& room) { room.details.name = card.title(); });
    cells_.connect(cell, entrance);
    int turn = random_.below(4);
    const auto has_door = [&](int side) { return (doors_of(card.shape) & side_bit((side + turn) % 4)) != 0; };
    while (!has_door(entrance)) ++turn;
    for (int side = 0; side < 4; ++side) {
      if (side == entrance || !has_door(side)) continue;
      open_.push_back({cell, side});
      new_doors_.push_back({cell, side});
    }
  }

  void seal_what_is_left() {
    const auto is_free = [&](Rect tiles, int side) {
      return draft_.tiles().vacant(with_side_walls(tiles, side));
    };
    draft_.put_all({}, filtered(seals_, [&](const Door& door) {
                     return is_free(door_tiles(draft_.pins(), door), side_of(draft_.pins(), door));
                   }));
    for (const auto& [cell, side] : new_doors_) {
      if (const Rect tiles = middle_door(cells_.floor(cell), side, draft_.passage()); is_free(tiles, side))
        draft_.add_door(DoorKind::sealed, tiles, cells_.room(cell), 0);
    }
  }

  Draft& draft_;
  const Deck& deck_;
  TableRules rules_;
  Random random_;
  std::vector<Door> seals_;  ///< the sealed doors of the map, which are off it during the deal
  Cells cells_;
  std::deque<Table::Doorway> open_;
  std::vector<Table::Doorway> new_doors_;
};

/// A card keeps its door when the card behind that door goes.
void seal_lost_doors(Nudge& nudge) {
  Plan plan = nudge.map();
  for (const Door& door : nudge.before().doors) {
    const auto stays = [&](Id room) { return index_of(plan.rooms, room) >= 0; };
    if (!is_passage(door) || stays(door.rooms[0]) == stays(door.rooms[1])) continue;
    put_item(plan.doors,
             {door.id, DoorKind::sealed, door.at, door.span, {door.rooms[stays(door.rooms[0]) ? 0 : 1], 0}});
  }
  nudge.set_map(std::move(plan));
}

}  // namespace

std::optional<Setback> deal_more(Draft& draft, const Deck& deck) {
  LateDealer(draft, deck).run();
  return std::nullopt;
}

bool nudge_cards(Nudge& nudge) {
  const bool other_cards = table_differs(nudge.had(), nudge.wanted(), cards_key);
  if (!other_cards && !nudge.changes("target_rooms")) return true;
  const Deck wanted = deck_of(nudge.wanted());
  const Deck had = other_cards ? deck_of(nudge.had()) : wanted;
  if (!cards_gained(had, wanted).empty() && !cards_gained(wanted, had).empty()) return false;
  // A deal often closes before the deck runs out. That is no deletion by the designer.
  const int rooms = count_rooms(nudge.map());
  const int most = most_rooms_dealt(nudge.wanted(), wanted);
  const int more = most - most_rooms_dealt(nudge.had(), had);
  if (more > 0) change_room_count(nudge, rooms, std::max(rooms, std::min(most, rooms + more)));
  if (!cards_gained(wanted, had).empty())
    nudge.remark(
        "The map may still hold a card that the deck has lost. A reroll deals the deck as it is now.");
  if (more >= 0) return true;
  change_room_count(nudge, most - more, most);
  seal_lost_doors(nudge);
  return true;
}

}  // namespace warren
