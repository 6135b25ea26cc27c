#pragma once

#include <array>
#include <bit>
#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"

namespace warren {

inline constexpr std::string_view cards_key = "cards";
inline constexpr std::string_view piles_key = "piles";
inline constexpr int most_piles = 8;

enum class CardShape { dead_end, straight, corner, tee, cross };
inline constexpr std::array<std::string_view, 5> card_shape_names{"dead_end", "straight", "corner", "tee",
                                                                  "cross"};

/// A bit for each side that has a door, north first, for a card that has not been turned.
constexpr unsigned doors_of(CardShape shape) {
  constexpr std::array masks{0b0100U, 0b0101U, 0b0110U, 0b1110U, 0b1111U};
  return masks[static_cast<std::size_t>(shape)];
}
constexpr int door_count(CardShape shape) {
  return std::popcount(doors_of(shape));
}

/// How many cards have 1, 2, 3 and 4 doors.
using CardCounts = std::array<int, 4>;

constexpr int total(const CardCounts& cards) {
  return cards[0] + cards[1] + cards[2] + cards[3];
}
/// What drawing all of them does to the number of open doors.
constexpr int door_balance(const CardCounts& cards) {
  return cards[2] + 2 * cards[3] - cards[0];
}

struct CardKind {
  std::string name;  ///< its row in `cards`
  CardShape shape = CardShape::dead_end;
  std::string role;                      ///< may be empty
  std::array<int, most_piles> copies{};  ///< in each pile, the top one first
  int pooled = 0;                        ///< copies in the common pool
  std::string label;                     ///< what it has been renamed to; may be empty

  friend bool operator==(const CardKind&, const CardKind&) = default;
  /// A kind that is named for its shape gives its rooms no name.
  [[nodiscard]] bool plain() const { return title() == card_shape_names[static_cast<std::size_t>(shape)]; }
  [[nodiscard]] const std::string& title() const { return label.empty() ? name : label; }
};

struct Deck {
  std::vector<CardKind> kinds;          ///< in order of name
  std::array<int, most_piles> blind{};  ///< cards that each pile takes from the pool, unseen
  int start_doors = 3;

  friend bool operator==(const Deck&, const Deck&) = default;
  [[nodiscard]] CardCounts chosen(int pile) const;
  [[nodiscard]] CardCounts pool() const;
  [[nodiscard]] int blind_cards() const;
  /// Up to the last one that has a card.
  [[nodiscard]] int piles() const;
  /// Cards in the piles. Those left in the pool take no part.
  [[nodiscard]] int size() const;
};

/// The declarations of the `cards` and `piles` tables and of `start_doors`.
std::vector<Param> deck_params(std::string_view initial_cards);
/// The column of `cards` for a pile, counted from 0.
std::string pile_column(int pile);

Deck deck_of(const Params& params);
/// Replaces the two tables.
void store_deck(const Deck& deck, Params& params);

/// Plain cards only. Two-door cards are half straight and half corners.
Deck plain_deck(const std::vector<CardCounts>& piles, int start_doors);

/// "11,9,4,2", with a slash between piles. Throws Error.
std::vector<CardCounts> parse_piles(std::string_view text);
std::string piles_text(const std::vector<CardCounts>& piles);

/// Throws Error for a deck that is empty, is past the limit, or deals more blind than its pool has.
void require_playable(const Deck& deck);

}  // namespace warren
