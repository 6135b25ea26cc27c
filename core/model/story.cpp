#include "core/model/story.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

namespace warren {
namespace {

/// Keeps a story from outgrowing its file. The newest chapter always stays.
void drop_oldest_chapters(Story& story) {
  constexpr std::size_t most_items = 50'000;
  std::size_t items = 0;
  std::size_t kept = 0;
  for (const Chapter& chapter : std::views::reverse(story.chapters)) {
    items += chapter.undo.put.rooms.size() + chapter.undo.put.doors.size() + chapter.undo.put.markers.size();
    if (kept == Story::most_chapters || (kept > 0 && items > most_items)) break;
    ++kept;
  }
  if (kept == story.chapters.size()) return;
  story.chapters.erase(story.chapters.begin(), story.chapters.end() - static_cast<std::ptrdiff_t>(kept));
  story.first.reset();
}

}  // namespace

bool operator==(const SharedStory& a, const SharedStory& b) {
  if (a.get() == b.get() || !a || !b) return a.get() == b.get();
  return a->first == b->first && a->chapters == b->chapters && a->followed == b->followed &&
         difference(a->latest, b->latest).empty();
}

bool lags_behind_flow(const Layout& layout) {
  return layout.recipe && layout.story && layout.story->followed &&
         *layout.story->followed != layout.recipe->flow;
}

const Recipe* first_recipe(const Layout& layout) {
  const std::optional<Recipe>& recipe = layout.story ? layout.story->first : layout.recipe;
  return recipe ? &*recipe : nullptr;
}

Story story_of(const Layout& layout) {
  if (layout.story) return *layout.story;
  return {.first = layout.recipe, .latest = {layout.rooms, layout.doors, layout.markers}};
}

void set_story(Layout& layout, Story story) {
  layout.story = {std::make_shared<const Story>(std::move(story))};
}

void add_chapter(Story& story, const Plan& before, const Plan& after, std::string text, std::string caveat) {
  if (Difference edits = difference(before, story.latest); !edits.empty())
    story.chapters.push_back({.undo = std::move(edits)});
  story.chapters.push_back({std::move(text), std::move(caveat), difference(after, before)});
  story.latest = {after.rooms, after.doors, after.markers};
  drop_oldest_chapters(story);
}

Layout with_chapter(const Layout& before, Layout after, std::string text) {
  if (!before.story || difference(before, after).empty()) return after;
  Story story = *before.story;
  add_chapter(story, before, after, std::move(text));
  set_story(after, std::move(story));
  return after;
}

Retelling retold(const Story& story) {
  Retelling told{story.latest};
  for (const Chapter& chapter : std::views::reverse(story.chapters)) {
    Plan earlier = applied(told.earliest, chapter.undo);
    told.changes.push_back(difference(earlier, told.earliest));
    told.earliest = std::move(earlier);
  }
  std::ranges::reverse(told.changes);
  return told;
}

}  // namespace warren
