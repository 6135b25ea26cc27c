#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/generators/deck/deck_nudges.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/generate/lattice/cell_trails.hpp"
#include "core/generate/lattice/cells.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

bool has(unsigned sides, int side) {
  return (sides & side_bit(side)) != 0;
}

class Dealer {
 public:
  Dealer(Draft& draft, const Deck& deck)
      : draft_(draft),
        deck_(deck),
        rules_(table_rules(draft.params(), reachable_cells(lattice_of(draft.params()), draft.pins()))),
        random_(draft.stream("grow")),
        cells_(draft, rules_.cells),
        table_(rules_, [this](Point cell) { return cells_.free(cell); }) {}
  Dealer(const Dealer&) = delete;
  Dealer& operator=(const Dealer&) = delete;

  std::optional<Setback> run() {
    shuffle_deck(deck_, random_, order_);
    // A patch gets as many rooms as it had, however the cards fall.
    const bool patch = draft_.pins().patch.has_value();
    const int kept = count_rooms(draft_.pins());
    const int target =
        patch || rules_.target_rooms > 0 ? kept + draft_.rooms_to_grow(rules_.target_rooms) : limits::id;
    if (!patch) set_aside(kept - (room_with_role(draft_.pins(), role::start) != nullptr ? 1 : 0));
    const int most = patch ? target : std::min(target, kept + 1 + static_cast<int>(order_.size()));
    const auto west_of_pins = [&](Point cell) {
      return cell.x < cell_at(cells_.lattice(), corner(floor_bounds(draft_.pins()))).x;
    };
    const auto start = rules_.forward ? cells_.begin(most, 130, west_of_pins) : cells_.begin(most, 80);
    if (!start) return no_cell_for_start();
    const Table::Laid first = table_.put(*start, usable_doors(*start, rules_.start_doors));
    if (!draft_.kept(cells_.room(*start))) build(first);
    rooms_ = count_rooms(draft_.plan());
    if (auto setback = lead_to_pins(draft_, {pitch(cells_.lattice()), most - rooms_},
                                    [&](const Destination& to) { return lead(to, most); }))
      return setback;
    pins_reached_ = true;
    if (table_.open().empty() && kept > 0 && rooms_ < target) plant();

    while (rooms_ < target) {
      if (patch && drawn_ == order_.size()) drawn_ = 0;
      if (!table_.open().empty() && drawn_ < order_.size()) {
        draw(table_.lay(deck_.kinds[order_[drawn_]].shape, random_));
      } else if (!patch || !plant()) {
        break;
      }
    }
    finish(rooms_ >= target);
    cells_.bridge_gaps();
    return std::nullopt;
  }

 private:
  [[nodiscard]] Rect door_tile(Point cell, int side) const {
    return middle_door(cells_.floor(cell), side, draft_.passage());
  }

  /// Returns how many doors were sealed. With no gap, two cards' doors can share a tile, which the first
  /// takes.
  int seal(Point cell, int side) {
    const Rect tile = door_tile(cell, side);
    if (draft_.kept(cells_.room(cell)) || !draft_.tiles().vacant(tile)) return 0;
    draft_.add_door(DoorKind::sealed, tile, cells_.room(cell), 0);
    return 1;
  }

  /// Gives the card its doors, and says what came of them.
  std::string build(const Table::Laid& laid) {
    int loops = 0;
    int sealed = 0;
    for (int turn = 0; turn < 4; ++turn) {
      const int side = (std::max(0, laid.entrance) + turn) % 4;
      const Point next = laid.cell + directions[side];
      const bool meets_pin = has(laid.sealed, side) && draft_.kept(cells_.room(next)) && pins_reached_;
      if ((has(laid.joined, side) || meets_pin) && cells_.connect(laid.cell, side)) {
        loops += side != laid.entrance && !meets_pin ? 1 : 0;
      } else if (has(laid.sealed | laid.joined, side)) {
        sealed += seal(laid.cell, side);
      }
      if (has(laid.blocked, side)) sealed += seal(next, opposite(side));
    }
    return (loops > 0 ? ", closes a loop" : "") + (sealed > 0 ? ", seals " + counted(sealed, "door") : "");
  }

  [[nodiscard]] Step step(std::string text, Shape area, const CardKind* card, unsigned doors) const {
    auto deal = std::make_shared<DealState>();
    if (card != nullptr) deal->card = card->plain() ? "" : card->title();
    deal->doors = doors;
    for (std::size_t i = drawn_; i < order_.size(); ++i)
      ++deal->left[static_cast<std::size_t>(deck_.kinds[order_[i]].shape)];
    for (const auto& [cell, side] : table_.open()) deal->open_doors.push_back(corner(door_tile(cell, side)));
    return {.text = std::move(text), .area = std::move(area), .deal = std::move(deal)};
  }

  /// Removes so many cards with no role from the bottom of the deck, since pinned rooms stand in for them.
  void set_aside(int cards) {
    for (auto place = std::ssize(order_) - 1; place >= 0 && cards > 0; --place) {
      if (!deck_.kinds[order_[place]].role.empty()) continue;
      order_.erase(order_.begin() + place);
      --cards;
    }
  }

  /// Drops from `doors` the sides on which the cell's kept room takes no door.
  unsigned usable_doors(Point cell, unsigned doors) {
    for (int side = 0; side < 4 && draft_.kept(cells_.room(cell)); ++side) {
      if (!cells_.may_grow(cell + directions[side], opposite(side))) doors &= ~side_bit(side);
    }
    return doors;
  }

  /// Lays the first cards of the deck that fit along a trail, which begins at an open door or a pinned room.
  bool lead(const Destination& to, int most_rooms) {
    const auto allows = [&](Point cell, int side) {
      if (rules_.forward && side == 3) return false;
      return cells_.free(cell) || draft_.kept(cells_.room(cell)) || is_open(cell, side);
    };
    const auto trail = find_trail(draft_, cells_, to, {most_rooms - rooms_, 4, allows});
    if (!trail) return false;
    Point cell = trail->origin;
    for (std::size_t i = 0; i + 1 < trail->sides.size(); ++i) {
      const int entrance = opposite(trail->sides[i]);
      const unsigned needed = side_bit(entrance) | side_bit(trail->sides[i + 1]);
      const auto next = order_.begin() + static_cast<std::ptrdiff_t>(drawn_);
      const auto card = std::find_if(
          next, order_.end(), [&](int kind) { return Table::can_turn(deck_.kinds[kind].shape, needed); });
      if (card == order_.end()) return false;
      std::rotate(next, card, card + 1);
      cell = cell + directions[trail->sides[i]];
      Table::Laid laid = table_.lay_at(cell, entrance, needed, deck_.kinds[*next].shape, random_);
      laid.joined |= side_bit(entrance);
      laid.sealed &= ~needed;
      draw(laid);
    }
    enter_pin(draft_, cells_, cell, trail->sides.back(), to.door);
    const Point pin = cell + directions[trail->sides.back()];
    if (!draft_.reserved(cells_.room(pin)))
      table_.put(pin, usable_doors(pin, static_cast<unsigned>(random_.below(16))));
    return true;
  }

  /// Whether a card has a door on one side that leads to no room yet.
  bool is_open(Point cell, int side) {
    return std::ranges::any_of(table_.open(),
                               [&](Table::Doorway door) { return door.cell == cell && door.side == side; });
  }

  /// Builds the next card of the deck, as it has been laid.
  void draw(const Table::Laid& laid) {
    const CardKind& card = deck_.kinds[order_[drawn_++]];
    // A pinned room that has the role stands in for the card's.
    const auto is_its = [&](const std::string& role) { return same_word(role, card.role); };
    const bool taken = std::ranges::count_if(draft_.pins().rooms, is_its, &Room::role) >
                       std::ranges::count_if(passed_over_, is_its);
    if (taken && !card.role.empty()) passed_over_.push_back(card.role);
    const Id id = cells_.add_room({laid.cell}, taken ? "" : card.role);
    if (!card.plain()) draft_.change_room(id, [&](Room& room) { room.details.name = card.title(); });
    ++rooms_;
    const std::string effects = build(laid);
    draft_.report([&] {
      return step(fmt::format("Card {} goes {} of room {} as room {}{}", drawn_,
                              direction_names[opposite(laid.entrance)],
                              draft_.label(cells_.room(laid.cell + directions[laid.entrance])),
                              draft_.label(id), effects),
                  {cells_.floor(laid.cell)}, &card, laid.doors);
    });
  }

  /// Pins can leave the start no door to go on from. What is dealt elsewhere is joined to it afterwards.
  bool plant() {
    const auto cell = cells_.nearest_free();
    if (!cell) return false;
    const Id id = cells_.add_room({*cell});
    ++rooms_;
    build(table_.put(*cell, doors_of(CardShape::cross)));
    draft_.report([&] {
      return step(fmt::format("No door is open, so the deal goes on from room {}", draft_.label(id)),
                  {cells_.floor(*cell)}, nullptr, 0);
    });
    return true;
  }

  void finish(bool on_target) {
    const auto open = std::ssize(table_.open());
    Shape area;
    for (const auto& [cell, side] : table_.open()) {
      if (seal(cell, side) > 0) area.push_back(door_tile(cell, side));
    }
    table_.clear();
    draft_.report([&] {
      const std::string reason = on_target ? "There are enough rooms" : "The deck has run out";
      return step(open == 0 ? "The dungeon is closed after " + counted(static_cast<int>(drawn_), "card")
                            : fmt::format("{}, which seals {}", reason, counted(open, "open door")),
                  area, nullptr, 0);
    });
  }

  Draft& draft_;
  const Deck& deck_;
  TableRules rules_;
  Random random_;
  Cells cells_;
  Table table_;
  std::vector<int> order_;
  std::size_t drawn_ = 0;
  int rooms_ = 0;
  bool pins_reached_ = false;  ///< until then, a pin is entered only by its trail
  std::vector<std::string> passed_over_;
};

Passes prepare_deck(Context& context) {
  const Params& params = context.params;
  const Deck deck = deck_of(params);
  require_playable(deck);
  for (const std::string& row : table_rows(params, piles_key)) {
    if (row.size() != 1 || row[0] < '1' || row[0] > '0' + most_piles)
      fail_with(code::impossible_recipe, "The piles are named 1 to {}, not {}.", most_piles, in_quotes(row));
  }
  for (const CardKind& kind : deck.kinds) {
    if (kind.role == role::start)
      fail_with(code::impossible_recipe, "{} cannot be start: the start card is not part of the deck.",
                key_of(cell_key(cards_key, kind.name, "role")));
  }
  if (const auto& patch = context.keep.patch; patch && patch->rooms > limits::dealt_patch_rooms)
    fail_with(code::impossible_recipe, "The part to reroll has {} rooms, and the limit for a deck is {}.",
              patch->rooms, limits::dealt_patch_rooms);
  const Lattice lattice = checked_lattice(context);
  const TableRules rules = table_rules(params);
  const Rect extent = walled_extent(lattice, rules.cells);
  if (std::max(extent.w, extent.h) > limits::side + 2) {
    fail_with(
        code::impossible_recipe,
        "The table spans {} by {} tiles; the limit is {} a side. Lower {}, {}, the cell size or the gaps.",
        extent.w, extent.h, limits::side, key_of("table_width"), key_of("table_height"));
  }

  const bool bounded = value_of<int>(params, "table_width") > 0 && value_of<int>(params, "table_height") > 0;
  const bool stops_early = rules.target_rooms > 0 && rules.target_rooms <= deck.size();
  context.lattice = lattice;
  if (bounded) context.bounds = extent;
  if (!value_of<bool>(params, "redeal")) context.attempts = 1;
  return {{Stage::grow,
           [deck](Draft& draft) {
             return draft.in_hand() != nullptr ? deal_more(draft, deck) : Dealer(draft, deck).run();
           }},
          join_pass(),
          stops_early ? roles_pass(context, rules.target_rooms, key_of("target_rooms"))
                      : roles_pass(context, deck.size() + 1, "the number of cards"),
          locks_pass(),
          lock_variety_pass(),
          verify_pass()};
}

Param table_side(const char* key, const char* label) {
  return number_param(key, label,
                      "The size of the table in cards; 0 is unbounded. A door that faces its edge is sealed.",
                      0, {.limits = {0, limits::cards}, .slider_max = 24, .zero_means = "no limit"});
}

std::vector<Param> declare_deck() {
  std::vector<Param> params = deck_params("0,4,4,1/3,4,1,0/10,3,1,0");
  add_group(
      params, "Deck",
      {nudging(number_param("target_rooms", "Most rooms",
                            "Stop at this many rooms, the start included, and seal what is open. 0 is off.",
                            0, {.limits = {0, limits::cards + 1}, .slider_max = 60, .zero_means = "off"})),
       nudging(toggle_param(
           "redeal", "Deal again if a rule fails",
           "Deal again until the room rules hold. The odds count first deals only, since players get no "
           "retry.",
           true))});
  add_group(
      params, "Table",
      {table_side("table_width", "Table width"), table_side("table_height", "Table height"),
       choice_param("next_door", "Door for the next card", "Which open door gets the next card.",
                    {"oldest", "newest", "random"}),
       choice_param("turning", "How cards are turned",
                    "How a card is turned to meet the door: at random, or so as to seal the fewest doors.",
                    {"random", "best_fit"}),
       choice_param("growth", "Direction of growth",
                    "forward: start at the west edge and never grow westward.", {"any", "forward"})});
  add_group(params, "Cells", lattice_params(7, 7));
  return with_shared_params(
      std::move(params),
      {"boss.min_distance=2", "boss.dead_end=on", "treasure.dead_end=on", "treasure.required=off"},
      Loops::never);
}

}  // namespace

const Generator& deck_generator() {
  static const Generator generator{
      "deck",
      "Deck",
      "A dungeon dealt from a deck of door cards, as in a board game.",
      declare_deck(),
      {
          {"default", "Three piles: no dead ends on top, and most of them at the bottom."},
          {"classic",
           "Twenty-six cards in one pile, dealt once.",
           {"cards=11,9,4,2", "redeal=off", "rules=none"}},
          {"table",
           "No dead ends, on a table of 8 by 12 cards, stopping at 30 rooms.",
           {"cards=0,20,14,6", "table_width=8", "table_height=12", "target_rooms=30", "turning=best_fit",
            "next_door=random", "rules.boss.dead_end=off"}},
          {"forward",
           "Growth from west to east, with the branching cards on top and a boss card at the bottom.",
           {"cards=0,0,4,1/0,12,1,0/9,0,0,0", "cards.Lair.role=boss", "cards.Lair.pile_3=1", "growth=forward",
            "turning=best_fit"}},
          furnished_preset(35, {"cell_width=9", "theme=crypt"}),
          templates_preset(70, {"cell_width=9"}),
      },
      prepare_deck,
      {nudge_cards, nudge_rules, nudge_locks},
      {"cards", "target_rooms", "locks", "start_doors", "table_width", "table_height"}};
  return generator;
}

}  // namespace warren
