#pragma once

#include <array>
#include <string_view>

namespace warren::ui {

enum class Tab { map, explore, deck, play, flow, furnish, stock };

struct TabInfo {
  Tab tab;
  const char* action;  ///< the id of the action that shows it
  const char* label;
  const char* help;
  bool shows_recipe = true;
  std::array<std::string_view, 2> generators;  ///< if there are any, it is offered only with one of these
};

/// In the order of the enumerators. The tab bar, the View menu and the keys come from this.
inline constexpr std::array<TabInfo, 7> tabs{
    TabInfo{Tab::map, "view.map", "Map", ""},
    TabInfo{Tab::explore, "view.explore", "Explore",
            "What this recipe makes across thousands of seeds, and the seeds that meet your conditions."},
    TabInfo{Tab::deck,
            "view.deck",
            "Deck",
            "Cards and piles, their odds, and decks designed for a size.",
            true,
            {"deck"}},
    TabInfo{Tab::play, "view.play", "Play", "Walk the level from above or in first person. F5 begins anew.",
            false},
    TabInfo{Tab::flow,
            "view.flow",
            "Flow",
            "Draw the level's structure as a graph, or take it from the map.",
            false,
            {"flow", "mission"}},
    TabInfo{Tab::furnish, "view.furnish", "Furnish",
            "Choose a theme, and edit the purposes that furnish its rooms.", false},
    TabInfo{Tab::stock, "view.stock", "Stock",
            "Enemies, traps and treasure from your own tables, within a budget for each floor.", false},
};

}  // namespace warren::ui
