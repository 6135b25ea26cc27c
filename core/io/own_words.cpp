#include "core/io/own_words.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "core/base/lists.hpp"
#include "core/floors/project.hpp"
#include "core/flow/patterns.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"
#include "core/stock/tables.hpp"

namespace warren {
namespace {

/// Names and notes that a recipe gives to some item.
class GivenWords {
 public:
  void add(const std::string& text) { texts_.insert(text); }
  void add(const Details& details) { texts_.insert({details.name, details.note}); }
  [[nodiscard]] bool has(const std::string& text) const { return text.empty() || texts_.contains(text); }
  [[nodiscard]] bool has(const Details& details) const { return has(details.name) && has(details.note); }

 private:
  std::set<std::string> texts_;
};

GivenWords words_of_patterns(const Recipe& recipe) {
  GivenWords given;
  given.add(std::string(warden_name));
  for (const std::vector<Flow>* patterns : {&recipe.flow.patterns, &built_in_patterns()}) {
    for (const Flow& pattern : *patterns) {
      for (const FlowNode& node : pattern.nodes) given.add(node.details);
    }
  }
  return given;
}

/// `cards` holds the titles of the recipe's cards.
bool recipe_explains(const Recipe& recipe, const GivenWords& cards, const Room& room) {
  if (cards.has(room.details)) return true;
  GivenWords given = room.node.empty() ? GivenWords() : words_of_patterns(recipe);
  if (cards.has(room.details.name)) given.add(room.details.name);
  if (const int node = place_with(recipe.flow.nodes, room.node, &FlowNode::id); node >= 0)
    given.add(recipe.flow.nodes[node].details);
  if (const int original = place_with(recipe.templates, room.made_from, &Template::name); original >= 0)
    given.add(recipe.templates[original].room);
  return given.has(room.details);
}

GivenWords words_of_stock(const Recipe& recipe) {
  GivenWords given;
  for (const std::vector<StockTable>* tables : {&recipe.furnishing.stock, &built_in_stock()}) {
    for (const StockTable& table : *tables) {
      for (const StockRow& row : table.rows) given.add(Details{row.name, row.note});
    }
  }
  return given;
}

GivenWords words_for_markers(const Recipe& recipe) {
  GivenWords given;
  for (const Template& original : recipe.templates) {
    for (const Marker& marker : original.markers) given.add(marker.details);
  }
  return given;
}

}  // namespace

void keep_rewritten_stock(Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) {
    const std::optional<Recipe>& recipe = project[floor].recipe;
    if (!recipe || !has_item(project[floor].markers, stock_rule, &Marker::rule)) continue;
    const GivenWords stock = words_of_stock(*recipe);
    const auto is_rewritten = [&](const Marker& marker) {
      return marker.rule == stock_rule && !stock.has(marker.details);
    };
    if (std::ranges::none_of(project[floor].markers, is_rewritten)) continue;
    change_floor(project, floor, [&](Layout& layout) {
      for (Marker& marker : layout.markers) {
        if (is_rewritten(marker)) marker.rule = kept_stock_rule;
      }
    });
  }
}

std::vector<Id> rooms_with_own_words(const Layout& layout) {
  if (!layout.recipe && std::ranges::none_of(layout.rooms, &Room::pinned)) return {};
  const Recipe none;
  const Recipe& recipe = layout.recipe ? *layout.recipe : none;
  std::set<Id> rooms;

  GivenWords cards;
  for (const CardKind& card : deck_of(recipe.params).kinds) cards.add(card.title());
  for (const Room& room : layout.rooms) {
    if (!recipe_explains(recipe, cards, room)) rooms.insert(room.id);
  }

  GivenWords edges;
  for (const FlowEdge& edge : recipe.flow.edges) edges.add(edge.details);
  for (const Flow& pattern : recipe.flow.patterns) {
    for (const FlowEdge& edge : pattern.edges) edges.add(edge.details);
  }
  for (const Door& door : layout.doors) {
    if (!edges.has(door.details)) rooms.insert({door.rooms[0], room_beyond(layout, door, door.rooms[0])});
  }

  GivenWords markers = words_for_markers(recipe);
  const GivenWords stock = words_of_stock(recipe);
  for (const Marker& marker : layout.markers) {
    if (marker.kind == key_marker && is_generated_name(marker.details.name)) markers.add(marker.details.name);
    const Room* home = (marker.rule == stock_rule ? stock : markers).has(marker.details)
                           ? nullptr
                           : room_at(layout, marker.at);
    // A flow names each marker for what it gives.
    if (home != nullptr && (home->node.empty() || marker.details != Details{marker.gives}))
      rooms.insert(home->id);
  }
  rooms.erase(0);
  return {rooms.begin(), rooms.end()};
}

}  // namespace warren
