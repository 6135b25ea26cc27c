// What has happened to a map since it was generated. A nudge is a change of the recipe that is carried out on
// the map in hand, so after one the recipe alone no longer gives the map.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/difference.hpp"

namespace warren {

/// One nudge, or the edits by hand between two.
struct Chapter {
  std::string text;    ///< what the nudge did; empty for edits by hand
  std::string caveat;  ///< where it did more or less than was asked, as sentences
  Difference undo;

  friend bool operator==(const Chapter&, const Chapter&) = default;
  [[nodiscard]] bool by_hand() const { return text.empty(); }
};

/// It is kept backward from the latest nudge, so that most nudges need not generate the first map.
struct Story {
  static constexpr std::size_t most_chapters = 200;

  /// The recipe of the first map. There is none if that was drawn or imported, or its chapters were dropped.
  std::optional<Recipe> first;
  std::vector<Chapter> chapters;  ///< the oldest first
  Plan latest;                    ///< the map after the last chapter, without its no-build areas
  /// While the recipe's flow has a fault or cannot be laid out, the last flow that the map followed.
  std::optional<Flow> followed;
};

/// The recipe of a layout's first map: the story's if there is a story, and else its own. It may be null.
const Recipe* first_recipe(const Layout& layout);
/// The layout's story, or else one that begins with the layout as it is.
Story story_of(const Layout& layout);
void set_story(Layout& layout, Story story);
/// Whether the map still shows an earlier flow than its recipe's.
bool lags_behind_flow(const Layout& layout);

/// Adds a chapter that leads from `before` to `after`, and one before it for any edits by hand.
void add_chapter(Story& story, const Plan& before, const Plan& after, std::string text,
                 std::string caveat = {});
/// For a change that the recipe accounts for, and that so needs a chapter only if `before` has a story.
Layout with_chapter(const Layout& before, Layout after, std::string text);

/// A story in the order in which it happened.
struct Retelling {
  Plan earliest;                    ///< the map before the first chapter
  std::vector<Difference> changes;  ///< for each chapter
};
Retelling retold(const Story& story);

}  // namespace warren
