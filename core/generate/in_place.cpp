#include "core/generate/in_place.hpp"

#include <algorithm>

#include "core/analyze/keys.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/refurnish.hpp"
#include "core/generate/restock.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/model/story.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// Whether at least half of a flow's nodes are those of another. If not, it is a new flow, and no change of
/// one.
bool is_mostly_from(const Flow& old, const Flow& flow) {
  return 2 * std::ranges::count_if(flow.nodes,
                                   [&](const FlowNode& node) { return node_index(old, node.id) >= 0; }) >=
         std::ssize(flow.nodes);
}

/// The rooms of a layout's first map, named after the cards of `named`.
Plan first_deal(const Layout& layout, const Params& named) {
  if (first_recipe(layout) == nullptr) return {};
  Recipe first = *first_recipe(layout);
  first.params = with_card_names(std::move(first.params), named);
  return generate(first);
}

void rename_rooms_after_cards(Layout& layout, const Params& params) {
  const std::vector<CardKind> had = deck_of(layout.recipe->params).kinds;
  const std::vector<CardKind> wanted = deck_of(params).kinds;
  // A plain card leaves no name, so only dealing again tells which rooms came from it.
  const Plan before = first_deal(layout, layout.recipe->params);
  const Plan after = first_deal(layout, params);
  for (Room& room : layout.rooms) {
    if (room.pinned) continue;
    std::string& name = room.details.name;
    const Room* dealt = find_item(before.rooms, room.id);
    const CardKind* card =
        first_where(had, [&](const CardKind& each) { return !each.plain() && each.title() == name; });
    if (dealt != nullptr && dealt->rects == room.rects && dealt->details.name == name) {
      name = find_item(after.rooms, room.id)->details.name;
    } else if (card != nullptr) {
      const CardKind& renamed = wanted[card - had.data()];
      name = renamed.plain() ? "" : renamed.title();
    }
  }
}

}  // namespace

Params with_card_names(Params params, const Params& named) {
  for (auto& [key, value] : params) {
    const CellKey cell = split_key(key);
    if (cell.table == cards_key && cell.column == "name" && named.contains(key)) value = named.at(key);
  }
  return params;
}

Effect effect_of_change(const Recipe& recipe, const Params& params) {
  const std::vector<Param>& declared = generator_named(recipe.generator).params;
  Effect most = Effect::looks;
  for (const std::string_view key : differing_keys(recipe.params, params)) {
    const CellKey cell = split_key(key);
    // The start's row of the room rules only says how it looks. Its other columns are for generation to
    // refuse.
    if (cell.table == rules_key && cell.row == role::start) {
      const Param* column = find_param(declared, key);
      const auto now = params.find(key);
      if (column == nullptr || now == params.end() || column->effect == Effect::looks ||
          now->second == column->initial)
        continue;
      return Effect::layout;
    }
    const Param* param =
        find_param(declared, recipe.params.contains(key) && params.contains(key) ? key : cell.table);
    most = std::min(most, param != nullptr ? param->effect : Effect::layout);
  }
  return most;
}

bool keeps_the_map(const Recipe& had, const Recipe& wanted) {
  return had.generator == wanted.generator && had.seed == wanted.seed && had.templates == wanted.templates &&
         had.unknown_params == wanted.unknown_params && is_mostly_from(had.flow, wanted.flow) &&
         effect_of_change(had, wanted.params) != Effect::layout;
}

Layout with_params_in_place(Layout layout, Params params) {
  if (effect_of_change(*layout.recipe, params) == Effect::contents) {
    const bool only_stock = contents_of(layout.recipe->params) == contents_of(params);
    layout.recipe->params = std::move(params);
    if (only_stock) return restocked(std::move(layout));
    const std::vector<Id> rooms = all_rooms(layout);
    const std::uint64_t seed = working_seed(*layout.recipe).number();
    return rescatter(std::move(layout), rooms, seed);
  }
  if (deck_of(params) != deck_of(layout.recipe->params)) rename_rooms_after_cards(layout, params);
  layout.recipe->params = std::move(params);
  return layout;
}

bool follows_a_flow(const Recipe& recipe) {
  const Generator* generator = find_generator(recipe.generator);
  return generator != nullptr && generator->has_drawn_flow;
}

bool follows_a_flow(const Layout& layout) {
  return layout.recipe && follows_a_flow(*layout.recipe);
}

bool is_broken(const Flow& flow, const std::vector<Template>& templates) {
  return !flow_errors(flow, templates).empty();
}

bool has_broken_flow(const Recipe& recipe) {
  return follows_a_flow(recipe) && is_broken(recipe.flow, recipe.templates);
}

std::optional<Layout> with_flow_in_place(Layout layout, const Flow& flow) {
  if (!follows_a_flow(layout) || (layout.story && layout.story->followed)) return std::nullopt;
  Recipe& recipe = *layout.recipe;
  try {
    require_playable(recipe.flow, recipe.templates);
    require_playable(flow, recipe.templates);
    const Unfolded before =
        unfold(recipe.flow, working_seed(recipe).number(), recipe.keep, recipe.place.mark);
    const Unfolded after = unfold(flow, working_seed(recipe).number(), recipe.keep, recipe.place.mark);
    if (!same_ground(before, after, !recipe.templates.empty())) return std::nullopt;
    const Plan old = layout;
    apply_flow(layout, before, after, {}, passage_width(layout));
    layout = with_furniture_following(old, std::move(layout));
    const bool same_start = RoomGraph(old).start() == RoomGraph(layout).start();
    // A level with no edits to lose gets the keys, contents and room numbers that a generation would give it.
    if ((old.markers != layout.markers || old.doors != layout.doors || !same_start) &&
        recipe.keep.rooms.empty() && Plan(generate(recipe, {.advice = false})) == old) {
      recipe.flow = flow;
      Layout again = generate(recipe, {.advice = false});
      recipe.brief_try = again.recipe->brief_try;
      static_cast<Plan&>(layout) = std::move(again);
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  recipe.flow = flow;
  return layout;
}

std::vector<Id> pins_of_removed_nodes(const Layout& layout, const Recipe& recipe) {
  std::vector<Id> rooms;
  if (!follows_a_flow(layout) || !follows_a_flow(recipe)) return rooms;
  for (const Room& room : layout.rooms) {
    if (room.pinned && node_index(layout.recipe->flow, room.node) >= 0 &&
        node_index(recipe.flow, room.node) < 0)
      rooms.push_back(room.id);
  }
  return rooms;
}

}  // namespace warren
