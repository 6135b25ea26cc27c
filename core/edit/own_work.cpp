#include "core/edit/own_work.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/base/lists.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// The details that a recipe's cards, templates and flow hand on to a map.
class RecipeDetails {
 public:
  explicit RecipeDetails(const Recipe& recipe) {
    for (const CardKind& card : deck_of(recipe.params).kinds) names_.insert(card.title());
    for (const Template& drawn : recipe.templates) {
      add(drawn.room);
      for (const Marker& marker : drawn.markers) add(marker.details);
    }
    add(recipe.flow);
    for (const Flow& pattern : recipe.flow.patterns) add(pattern);
  }

  /// Clears all other details. `keeps_name` is for a name that a generator has made up.
  void clear_others(Details& details, bool keeps_name) const {
    if (!keeps_name && !names_.contains(details.name)) details.name.clear();
    if (!notes_.contains(details.note)) details.note.clear();
    for (Fields* fields : {&details.properties, &details.unknown})
      std::erase_if(*fields, [&](const Field& field) { return !has_item(fields_, field); });
  }

 private:
  void add(const Details& details) {
    names_.insert(details.name);
    notes_.insert(details.note);
    append_all(fields_, details.properties);
    append_all(fields_, details.unknown);
  }
  void add(const Flow& flow) {
    for (const FlowNode& node : flow.nodes) add(node.details);
    for (const FlowEdge& edge : flow.edges) add(edge.details);
  }

  std::set<std::string> names_;
  std::set<std::string> notes_;
  Fields fields_;
};

bool may_be_generated(const Marker& marker, const Plan& plan, const Recipe& recipe) {
  if (!marker.rule.empty()) return marker.rule != kept_stock_rule;
  if (marker.kind == key_marker) return true;
  if (marker.kind == water_marker && recipe.params.contains("pools")) return true;
  const Room* home = room_at(plan, marker.at);
  if (home == nullptr) return false;
  if (!marker.gives.empty() && !home->node.empty()) return true;
  return std::ranges::any_of(recipe.templates, [&](const Template& drawn) {
    return drawn.name == home->made_from && has_item(drawn.markers, marker.kind, &Marker::kind);
  });
}

}  // namespace

Plan without_own_work(Plan plan, const Recipe& recipe) {
  const RecipeDetails given(recipe);
  plan.markers =
      filtered(plan.markers, [&](const Marker& marker) { return may_be_generated(marker, plan, recipe); });
  for (Room& room : plan.rooms) {
    // A mission or a built-in pattern names the rooms of its nodes.
    given.clear_others(room.details,
                       !room.node.empty() && !has_item(recipe.flow.nodes, room.node, &FlowNode::id));
  }
  for (Door& door : plan.doors) given.clear_others(door.details, false);
  for (Marker& marker : plan.markers) {
    // Stock and slots come with details.
    if (marker.rule == stock_rule || is_slot(marker)) continue;
    const std::string& name = marker.details.name;
    given.clear_others(marker.details, name == marker.gives || is_generated_name(name));
  }
  return plan;
}

}  // namespace warren
