#include "core/generate/generators/deck/deck.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr std::string_view no_role = "none";

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

Param count_column(std::string_view key, std::string label, std::string help) {
  return number_param(key, std::move(label), std::move(help), 0,
                      {.limits = {0, limits::cards}, .slider_max = 30});
}

}  // namespace

CardCounts Deck::chosen(int pile) const {
  CardCounts counts{};
  for (const CardKind& kind : kinds) counts[door_count(kind.shape) - 1] += kind.copies[pile];
  return counts;
}

CardCounts Deck::pool() const {
  CardCounts counts{};
  for (const CardKind& kind : kinds) counts[door_count(kind.shape) - 1] += kind.pooled;
  return counts;
}

int Deck::blind_cards() const {
  return std::accumulate(blind.begin(), blind.end(), 0);
}

int Deck::piles() const {
  int count = most_piles;
  while (count > 0 && total(chosen(count - 1)) + blind[count - 1] == 0) --count;
  return count;
}

int Deck::size() const {
  int cards = blind_cards();
  for (const CardKind& kind : kinds) cards = std::accumulate(kind.copies.begin(), kind.copies.end(), cards);
  return cards;
}

std::string pile_column(int pile) {
  return fmt::format("pile_{}", pile + 1);
}

std::vector<Param> deck_params(std::string_view initial_cards) {
  Param role = choice_param("role", "Role", "The role of the card's room. It counts toward the room rules.",
                            {std::string(no_role), "boss", "treasure", "shop"});
  role.any_word = true;
  Param cards = table_param(
      cards_key, "Cards",
      "The kinds of card, by name. The short form cards=A,B,C,D counts plain cards with 1, 2, 3 and 4 "
      "doors; put a slash between piles, the top one first.",
      {choice_param("shape", "Doors", "Where the card's doors are.",
                    {card_shape_names.begin(), card_shape_names.end()}),
       role, count_column("pool", "Pool", "Copies in the common pool, from which piles are dealt blind.")});
  cards.short_form = [](std::string_view text, Params& params) {
    store_deck(plain_deck(parse_piles(text), 0), params);
  };
  cards.initial = std::string(initial_cards);
  for (int pile = 0; pile < most_piles; ++pile) {
    cards.columns.push_back(
        nudging(count_column(pile_column(pile), fmt::format("Pile {}", pile + 1),
                             fmt::format("Copies in pile {}, counted from the top.", pile + 1))));
  }
  cards.columns.push_back(name_column("The name of the card and of its rooms, in place of the row's."));
  std::vector<Param> params;
  add_group(
      params, "Deck",
      {std::move(cards),
       table_param(
           piles_key, "Piles",
           fmt::format("The piles, named 1 to {} from the top. Each is shuffled by itself.", most_piles),
           {count_column("blind", "Blind", "Cards that the pile takes from the pool, unseen.")}),
       number_param("start_doors", "Start doors",
                    "Open doors on the start card, which is not part of the deck. With 4 it lies in the "
                    "middle of the table.",
                    3, {.limits = {1, 4}})});
  return params;
}

Deck deck_of(const Params& params) {
  Deck deck{.start_doors = value_or(params, "start_doors", Deck{}.start_doors)};
  for (const std::string& row : table_rows(params, cards_key)) {
    const auto cell = [&](std::string_view column, const auto& fallback) {
      return value_or(params, cell_key(cards_key, row, column), fallback);
    };
    CardKind kind{row};
    const auto shape = std::ranges::find(card_shape_names, cell("shape", std::string()));
    if (shape != card_shape_names.end())
      kind.shape = static_cast<CardShape>(shape - card_shape_names.begin());
    if (const std::string role = cell("role", std::string()); !same_word(role, no_role))
      kind.role = canonical_role(role);
    for (int pile = 0; pile < most_piles; ++pile)
      kind.copies[pile] = std::clamp(cell(pile_column(pile), 0), 0, limits::cards + 1);
    kind.label = cell("name", std::string());
    kind.pooled = std::clamp(cell("pool", 0), 0, limits::cards + 1);
    deck.kinds.push_back(std::move(kind));
  }
  for (int pile = 0; pile < most_piles; ++pile) {
    deck.blind[pile] = std::clamp(value_or(params, cell_key(piles_key, std::to_string(pile + 1), "blind"), 0),
                                  0, limits::cards + 1);
  }
  return deck;
}

void store_deck(const Deck& deck, Params& params) {
  std::erase_if(params, [](const auto& entry) {
    const std::string_view table = std::string_view(entry.first).substr(0, entry.first.find('.'));
    return table == cards_key || table == piles_key;
  });
  for (const CardKind& kind : deck.kinds) {
    const auto cell = [&](std::string_view column) -> Value& {
      return params[cell_key(cards_key, kind.name, column)];
    };
    cell("shape") = std::string(card_shape_names[static_cast<std::size_t>(kind.shape)]);
    cell("role") = kind.role.empty() ? std::string(no_role) : kind.role;
    cell("pool") = kind.pooled;
    cell("name") = kind.label;
    for (int pile = 0; pile < most_piles; ++pile) cell(pile_column(pile)) = kind.copies[pile];
  }
  for (int pile = 0; pile < most_piles; ++pile) {
    if (deck.blind[pile] > 0)
      params[cell_key(piles_key, std::to_string(pile + 1), "blind")] = deck.blind[pile];
  }
}

Deck plain_deck(const std::vector<CardCounts>& piles, int start_doors) {
  if (piles.size() > most_piles) fail("The deck has {} piles; the limit is {}.", piles.size(), most_piles);
  Deck deck{.start_doors = start_doors};
  for (std::size_t shape = 0; shape < card_shape_names.size(); ++shape) {
    CardKind kind{std::string(card_shape_names[shape]), static_cast<CardShape>(shape)};
    for (std::size_t pile = 0; pile < piles.size(); ++pile) {
      const int count = piles[pile][door_count(kind.shape) - 1];
      kind.copies[pile] =
          door_count(kind.shape) != 2 ? count : (count + (kind.shape == CardShape::straight ? 1 : 0)) / 2;
    }
    deck.kinds.push_back(std::move(kind));
  }
  std::ranges::sort(deck.kinds, {}, &CardKind::name);
  return deck;
}

std::vector<CardCounts> parse_piles(std::string_view text) {
  std::vector<CardCounts> piles;
  for (const std::string_view pile : split(text, '/')) {
    const std::vector<std::string_view> numbers = split(pile, ',');
    CardCounts& counts = piles.emplace_back();
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const auto count = numbers.size() == counts.size() ? parse_whole(trimmed(numbers[i])) : std::nullopt;
      if (!count)
        fail("A pile is four counts, of cards with 1, 2, 3 and 4 doors, as in 11,9,4,2; not {}.",
             in_quotes(pile));
      if (*count < 0) fail("The pile {} has a negative count of cards.", in_quotes(pile));
      if (*count > limits::cards)
        fail("The pile {} has more than {} cards, which is the limit.", in_quotes(pile), limits::cards);
      counts[i] = static_cast<int>(*count);
    }
  }
  return piles;
}

std::string piles_text(const std::vector<CardCounts>& piles) {
  const auto text = [](CardCounts n) { return fmt::format("{},{},{},{}", n[0], n[1], n[2], n[3]); };
  return joined(transformed(piles, text), "/");
}

void require_playable(const Deck& deck) {
  const int pool = total(deck.pool());
  if (deck.blind_cards() > pool)
    fail_with(code::impossible_recipe, "The piles take {} blind, but the pool has only {}.",
              counted(deck.blind_cards(), "card"), pool);
  if (deck.size() == 0) fail_with(code::impossible_recipe, "The deck is empty: no pile has a card.");
  if (const int all = deck.size() + pool - deck.blind_cards(); all > limits::cards) {
    fail_with(code::impossible_recipe, "The deck has {} cards; the limit is {}.", all, limits::cards);
  }
}

}  // namespace warren
