// Changes to a level's recipe that move no room.
#pragma once

#include <optional>
#include <vector>

#include "core/params/param.hpp"
#include "warren/layout.hpp"

namespace warren {

/// How much of a level can change if its recipe gets these parameters.
Effect effect_of_change(const Recipe& recipe, const Params& params);
/// Whether a recipe keeps the seed, the generator, the sizes and most of the flow of another, so that its map
/// can stay.
bool keeps_the_map(const Recipe& had, const Recipe& wanted);
/// The parameters, with the names that `named` has for the same cards of a deck.
Params with_card_names(Params params, const Params& named);
/// Gives the recipe parameters whose effect is only on contents and looks. Contents are scattered anew if
/// they have to be, and rooms that have a card's name follow it, unless they are pinned.
Layout with_params_in_place(Layout layout, Params params);

/// Whether the recipe's generator lays out `Recipe::flow`.
bool follows_a_flow(const Recipe& recipe);
bool follows_a_flow(const Layout& layout);
/// Whether a flow has an error.
bool is_broken(const Flow& flow, const std::vector<Template>& templates);
/// Whether the recipe follows a flow that has an error.
bool has_broken_flow(const Recipe& recipe);

/// Gives a level another flow. Returns nothing if a room would have to move.
std::optional<Layout> with_flow_in_place(Layout layout, const Flow& flow);

/// The pinned rooms whose nodes the level's flow has and another recipe's flow lacks.
std::vector<Id> pins_of_removed_nodes(const Layout& layout, const Recipe& recipe);

}  // namespace warren
