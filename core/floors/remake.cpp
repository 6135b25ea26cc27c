#include "core/floors/remake.hpp"

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/nudges/chapter_text.hpp"
#include "core/generate/nudges/nudge.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/refurnish.hpp"
#include "core/generate/regenerate.hpp"
#include "core/generate/restock.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"
#include "core/stock/stocker.hpp"

namespace warren {
namespace {

/// Whether a change in place has to be recorded. The new recipe accounts for it, and so it begins no story,
/// unless a brief might now choose another map for the seed.
bool needs_chapter(const Layout& floor) {
  return floor.story || !value_or(floor.recipe->params, brief_key, std::string()).empty();
}

Layout recorded(const Layout& before, Layout after, std::string text) {
  if (!needs_chapter(before)) return after;
  Layout told = before;
  set_story(told, story_of(before));
  return with_chapter(told, std::move(after), std::move(text));
}

/// The map in hand under the recipe, unless the unpinned rooms have to be laid anew.
std::optional<Layout> remade_in_place(const Layout& floor, const Recipe& recipe, Progress* progress) {
  if (!floor.recipe || floor.rooms.empty() || !keeps_the_map(*floor.recipe, recipe)) return std::nullopt;
  const Recipe& had = *floor.recipe;
  if (had.furnishing != recipe.furnishing || had.stock_place != recipe.stock_place) {
    Layout furnished = with_furnishing_in_place(floor, recipe);
    return same_settings(*furnished.recipe, recipe) ? furnished
                                                    : remade_in_place(furnished, recipe, progress);
  }
  // Cards are renamed in a step of their own, since no other change renames rooms.
  if (Params named = with_card_names(had.params, recipe.params);
      named != had.params && named != recipe.params) {
    Recipe between = had;
    between.params = std::move(named);
    if (const std::optional<Layout> renamed = remade_in_place(floor, between, progress))
      return remade_in_place(*renamed, recipe, progress);
  }
  std::optional<Layout> made;
  if (had.flow == recipe.flow && effect_of_change(had, recipe.params) != Effect::nudge) {
    made = with_params_in_place(floor, recipe.params);
  } else if (had.params == recipe.params) {
    made = with_flow_in_place(floor, recipe.flow);
  }
  if (!made) return is_known(recipe) ? nudged(floor, recipe, progress) : std::nullopt;
  if (!needs_chapter(floor)) return made;
  std::string text = chapter_text(had, recipe, floor, *made);
  return recorded(floor, std::move(*made), std::move(text));
}

/// Whether two floors' themes weigh the same purposes alike, for the same rooms.
bool chooses_alike(const Layout& a, const Layout& b) {
  const auto choices = [](const Layout& floor) {
    const Theme* theme = theme_of(floor);
    return transformed(theme != nullptr ? theme->parts : std::vector<ThemePart>(),
                       [&](const ThemePart& part) {
                         const Purpose* found = find_purpose(furnishing_of(floor), part.purpose);
                         Purpose conditions = found != nullptr ? *found : Purpose();
                         conditions.rules.clear();
                         return std::pair(conditions, part.weight);
                       });
  };
  return choices(a) == choices(b);
}

}  // namespace

bool has_flights_for(const Layout& floor, const FloorPlace& place) {
  return place.up.has_value() == (flight_of(floor, Flight::up) != nullptr) &&
         place.down.has_value() == (flight_of(floor, Flight::down) != nullptr) &&
         (!floor.recipe || floor.recipe->place == place);
}

Layout with_furnishing_in_place(const Layout& floor, const Recipe& recipe) {
  Layout made = floor;
  made.recipe->furnishing = recipe.furnishing;
  made.recipe->params[std::string(theme_key)] = value_or(recipe.params, theme_key, std::string(no_theme));
  made.recipe->stock_place = recipe.stock_place;
  const Recipe& had = *floor.recipe;
  const bool other_stock = !reword_stock(made, StockOrder(had, had.params, theme_of(floor)),
                                         StockOrder(*made.recipe, had.params, theme_of(made)));
  if (had.furnishing.purposes == recipe.furnishing.purposes &&
      had.furnishing.themes == recipe.furnishing.themes && had.params == made.recipe->params) {
    if (other_stock) made = restocked(std::move(made));
    return recorded(floor, std::move(made), "The stock tables changed");
  }
  const std::uint64_t seed = working_seed(had).number();
  // A floor that is furnished as its recipe says goes on being so. On any other, rooms keep their purposes.
  const bool anew = !chooses_alike(floor, made) ||
                    (theme_of(floor) != nullptr && rescatter(floor, all_rooms(floor), seed) == floor);
  made = anew ? rescatter(std::move(made), all_rooms(floor), seed)
              : with_changed_purposes(std::move(made), had.furnishing);
  if (other_stock && !anew) made = restocked(std::move(made));
  return recorded(floor, std::move(made), "The purposes or themes changed");
}

Layout with_pins_restocked(Layout floor, const Recipe& recipe) {
  const Params none;
  const Params& params = floor.recipe ? floor.recipe->params : none;
  const bool other_contents =
      contents_of(params) != contents_of(recipe.params) || furnishing_of(floor) != recipe.furnishing;
  const bool other_stock = stock_settings_of(params) != stock_settings_of(recipe.params) ||
                           (floor.recipe && floor.recipe->stock_place != recipe.stock_place);
  if (!other_contents && !other_stock) return floor;
  const std::optional<Recipe> had = std::exchange(floor.recipe, recipe);
  const std::uint64_t seed = working_seed(had ? *had : recipe).number();
  if (const std::vector<Id> pinned = pinned_rooms(floor); other_contents)
    floor = rescatter(std::move(floor), pinned, seed);
  // All rooms, so that the pinned ones get their share of the budget and no more.
  const std::vector<Id> rooms = all_rooms(floor);
  floor = restocked(std::move(floor), rooms, seed);
  floor.recipe = had;
  return floor;
}

Layout remade(const Layout& old, Recipe recipe, const GenerateOptions& options) {
  std::optional<Layout> released;
  for (const Id id : pins_of_removed_nodes(old, recipe)) {
    if (!released) released = old;
    find_item(released->rooms, id)->pinned = false;
  }
  if (std::optional<Layout> made = remade_in_place(released ? *released : old, recipe, options.progress)) {
    recipe.place.down_from_up = made->recipe->place.down_from_up;
    return has_flights_for(*made, recipe.place) ? std::move(*made)
                                                : with_flights(std::move(*made), recipe.place);
  }
  Layout floor = released ? *released : old;
  if (std::ranges::any_of(floor.rooms, &Room::pinned)) {
    // Pinned rooms get their stairs before they are kept.
    if (!has_flights_for(floor, recipe.place)) floor = with_flights(std::move(floor), recipe.place);
    floor = with_pins_restocked(std::move(floor), recipe);
  }
  return regenerate(floor, std::move(recipe), options);
}

}  // namespace warren
