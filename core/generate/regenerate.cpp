#include "core/generate/regenerate.hpp"

#include <algorithm>
#include <exception>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/generate/pins/pins.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

constexpr const char* stayed_message =
    "No other layout was found around these pins, so the unpinned rooms stay too. Release some pins for a "
    "new one.";

/// Whether two recipes differ only in the seed and in what is asked of rooms that have been grown.
bool grow_alike(const Recipe& a, const Recipe& b) {
  const auto of_growth = [](Params params) {
    std::erase_if(params, [](const auto& entry) {
      return split_key(entry.first).table == rules_key || entry.first == "locks" ||
             entry.first == "small_keys" || entry.first == "attempts";
    });
    return params;
  };
  return a.generator == b.generator && a.templates == b.templates && a.flow == b.flow &&
         of_growth(a.params) == of_growth(b.params);
}

}  // namespace

Layout with_generated(Layout level, Layout generated) {
  if (generated.lattice && level.lattice) generated.lattice->unknown = std::move(level.lattice->unknown);
  level.recipe = std::move(generated.recipe);
  level.lattice = std::move(generated.lattice);
  level.bounds = generated.bounds;
  level.origin = generated.origin;
  level.frozen = false;
  level.story = std::move(generated.story);
  static_cast<Plan&>(level) = std::move(static_cast<Plan&>(generated));
  return level;
}

std::vector<Id> pinned_rooms(const Plan& plan) {
  std::vector<Id> pinned;
  for (const Room& room : plan.rooms) {
    if (room.pinned) pinned.push_back(room.id);
  }
  return pinned;
}

void take_pins_into(Recipe& recipe, const Layout& level) {
  if (!level.rooms.empty()) return replace_pins(recipe, take_pins(level));
  if (!level.no_build.empty()) recipe.keep.no_build = level.no_build;
}

void replace_pins(Recipe& recipe, Pins keep) {
  keep.unknown = std::move(recipe.keep.unknown);
  recipe.keep = std::move(keep);
}

Layout generate_around(const Layout& layout, Recipe recipe, GenerateOptions options) {
  take_pins_into(recipe, layout);
  try {
    return generate(recipe, options);
  } catch (const Error& error) {
    if (layout.rooms.empty()) throw;
    if (error.code() == code::bad_pins) refuse_by_number(layout, recipe);
    if (recipe.keep.rooms.empty() || !layout.recipe || !grow_alike(*layout.recipe, recipe)) throw;
    const std::exception_ptr refusal = std::current_exception();
    replace_pins(recipe, {layout, Patch{tile_rect(corner(floor_bounds(layout)))}});
    try {
      options.advice = false;
      return generate(recipe, options);
    } catch (const Error&) {
      std::rethrow_exception(refusal);
    }
  }
}

bool stayed_as_it_was(const Layout& generated) {
  const auto& patch = generated.recipe->keep.patch;
  return patch && patch->rooms == 0;
}

std::string reroll_notice(const Layout& generated) {
  return stayed_as_it_was(generated) ? stayed_message : long_corridor_notice(generated);
}

Layout regenerate(const Layout& layout, Recipe recipe, const GenerateOptions& options) {
  return with_generated(layout, generate_around(layout, std::move(recipe), options));
}

void refuse_by_number(const Layout& layout, Recipe recipe) {
  const RoomNumbers numbers(layout);
  for (Room& room : recipe.keep.rooms) room.number = numbers[room.id];
  require_runnable(recipe);
}

}  // namespace warren
