// A map's generation together with its story.
#include <optional>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/steps.hpp"
#include "core/model/story.hpp"
#include "warren/error.hpp"

namespace warren {
namespace {

/// The recipe that gives a layout's first map in this Warren; null if none does.
const Recipe* repeatable_recipe(const Layout& layout) {
  const Recipe* recipe = first_recipe(layout);
  return recipe != nullptr && !is_from_another_revision(*recipe) ? recipe : nullptr;
}

Step chapter_step(const Plan& before, const Plan& after, const Chapter& chapter) {
  ChangedTiles tiles = changed_tiles(before, after);
  append_all(tiles.now, tiles.gone);
  return {
      .text = chapter.by_hand() ? "Hand edits" : std::string(trimmed(chapter.text + ' ' + chapter.caveat)),
      .area = std::move(tiles.now),
      .stage = chapter.by_hand() ? Stage::edits : Stage::nudges};
}

}  // namespace

std::optional<Layout> first_map(const Layout& layout, GenerateOptions options) try {
  const Recipe* recipe = repeatable_recipe(layout);
  options.advice = false;
  return recipe != nullptr ? std::optional(generate(*recipe, options)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

Steps record_steps(const Layout& layout, Progress* progress) {
  if (!layout.story) return record_steps(*layout.recipe, progress);
  Retelling told = retold(*layout.story);
  Plan map = std::move(told.earliest);
  Steps steps;
  if (const std::optional<Layout> first = first_map(layout, {.progress = progress, .steps = &steps})) {
    if (!difference(*first, map).empty()) steps.go_on(*first, map, chapter_step(*first, map, {}));
  } else {
    steps = {};
    Layout surroundings{{.no_build = layout.no_build}, layout.recipe, layout.lattice, layout.bounds};
    surroundings.origin = layout.origin;
    steps.set_surroundings(std::move(surroundings));
    steps.go_on({}, map, {.text = "The map as it was before these changes", .stage = Stage::pins});
  }
  for (std::size_t i = 0; i < told.changes.size(); ++i) {
    Plan next = applied(map, told.changes[i]);
    steps.go_on(map, next, chapter_step(map, next, layout.story->chapters[i]));
    map = std::move(next);
  }
  return steps;
}

Plan without_hand_edits(const Layout& layout, const Plan* first, Progress* progress) {
  if (!layout.story) {
    if (first != nullptr) return *first;
    if (!layout.recipe) return {};
    if (repeatable_recipe(layout) == nullptr) return layout;
    return generate(*layout.recipe, {.progress = progress, .advice = false});
  }
  Retelling told = retold(*layout.story);
  Plan map = std::move(told.earliest);
  if (first != nullptr) {
    map = *first;
  } else if (std::optional<Layout> generated = first_map(layout, {.progress = progress})) {
    map = std::move(*generated);
  }
  for (std::size_t i = 0; i < told.changes.size(); ++i) {
    if (!layout.story->chapters[i].by_hand()) map = applied(std::move(map), told.changes[i]);
  }
  return map;
}

}  // namespace warren
