// More cards and fewer, on a dungeon that has been dealt.
#pragma once

#include <optional>

#include "core/generate/generator.hpp"
#include "core/generate/generators/deck/deck.hpp"

namespace warren {

/// For `target_rooms`, and for a deck that has only gained cards or only lost some.
bool nudge_cards(Nudge& nudge);

/// Growth on a map in hand. It lays cards at sealed doors, and when those run out, at plain walls.
std::optional<Setback> deal_more(Draft& draft, const Deck& deck);

}  // namespace warren
