#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/floors/refresh.hpp"
#include "ui/state/changes.hpp"
#include "ui/state/seed_history.hpp"

namespace warren::ui {

/// Changes to the document's recipe, each of which generates what it has to.
class Recipes {
 public:
  Recipes(Changes& changes, Notices& notices, Playback& playback)
      : changes_(changes), notices_(notices), playback_(playback) {}

  /// What the sliders show: a recipe that is under way or was refused, or else the document's. That is the
  /// project's if `all_floors()`, and else the floor's. Null if there is none.
  [[nodiscard]] const Recipe* shown() const;
  /// Why the map is not that of `shown()`; empty if it is.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  void drop_refused();
  /// Whether the document's flow cannot be laid out, so that the map lags behind it.
  [[nodiscard]] bool flow_is_broken() const { return flow_is_broken_; }

  void preview(const Gesture& gesture, Recipe recipe);
  void preview_param(const Gesture& gesture, const std::string& key, const std::string& text);
  void set(const std::string& label, Recipe recipe);
  /// With the settings that it last had in this document, or else its defaults.
  void set_generator(const std::string& name);
  /// Another recipe as a whole, with enough rooms for the level to grow beyond its pins.
  void set_settings(const std::string& label, Recipe recipe);
  /// For a change to the flow. It moves rooms only if it has to.
  void preview_flow(const Gesture& gesture, Recipe changed);
  /// These make `flow` the generator, if it is not.
  void set_flow(const std::string& label, Flow flow, bool entrance = false);
  void take_flow();

  void set_seed(const std::string& label, const Seed& seed);
  void reroll();
  void reroll_part(const std::vector<Id>& rooms, Rect area);
  /// Through the seeds that have been tried.
  [[nodiscard]] bool can_revisit(int direction) const {
    return shown() != nullptr && seeds_.can_step(direction);
  }
  void revisit(int direction);

  // In a project of several floors. These are in run_recipes.cpp.
  /// Whether changes go to the project's settings, and not to those of the one floor.
  [[nodiscard]] bool all_floors() const {
    return project().size() > 1 && !for_one_floor_ && !floor_stands_apart_;
  }
  void set_all_floors(bool all);
  /// The recipe of the floor that is shown, whichever the sliders show.
  [[nodiscard]] const Recipe* of_floor() const;
  [[nodiscard]] const std::vector<Ramp>& ramps() const {
    return wanted_ramps_ ? *wanted_ramps_ : project().ramps;
  }
  void preview_ramp(const Gesture& gesture, const std::string& key, const std::string& first,
                    const std::string& last);
  void drop_ramp(const std::string& key);
  /// Lets the floor follow the project again in something that it has of its own, or with no key in all.
  void follow_project(const std::string& key = {});
  void set_floor_seed(const std::string& label, const Seed& seed);
  /// With a seed whose stairs meet the neighbours' where those are, if one is found.
  void reroll_floor();
  /// Any change to the project as a whole. It runs on the other thread.
  void change_project(const std::string& label,
                      std::function<Outcome(Project, int floor, const Remake&)> change);

  /// Call when what is committed has changed, and before another document takes its place.
  void follow_document();
  void forget_document();
  /// Call when a template's new version has gone into the rooms of `before`. That is no edit by hand,
  /// although the recipes may now give other maps.
  void note_revision(const Project& before);

 private:
  /// Saves generating a layout's recipe again, only to learn what was edited since. It is the other thread's.
  struct Memory {
    std::map<std::weak_ptr<const Layout>, std::string, std::owner_less<>> unpinned;
    std::optional<Layout> last_generated;
    /// Floors before and after a template was revised, oldest first. It never changes.
    std::vector<std::pair<std::shared_ptr<const Layout>, std::shared_ptr<const Layout>>> revisions;

    /// `unpinned_edits`.
    const std::string& edits_of(const std::shared_ptr<const Layout>& layout, Progress& progress);
    /// What has been lost on the first floor that was generated anew and had such edits; mostly empty.
    std::string losses(const Project& before, const Project& after, Progress& progress);
  };

  [[nodiscard]] const Layout& layout() const { return changes_.document().layout(); }
  [[nodiscard]] const Project& project() const { return changes_.document().project(); }
  /// What a change to another generator begins with.
  [[nodiscard]] Recipe recipe_for(const std::string& name) const;
  void preview_floor(const Gesture& gesture, Recipe recipe);
  void preview_settings(const Gesture& gesture, Recipe recipe, std::vector<Ramp> ramps);
  /// Starts a generation, and shows its recipe until that lands.
  void launch(const Gesture& gesture, Recipe recipe, Changes::Task task);
  void follow_floor();

  Changes& changes_;
  Notices& notices_;
  Playback& playback_;
  std::optional<Recipe> wanted_;  ///< being generated, or refused
  std::optional<std::vector<Ramp>> wanted_ramps_;
  bool for_one_floor_ = false;
  bool floor_stands_apart_ = false;  ///< the project's settings have little to say about it
  std::string floor_id_;
  std::string refusal_;
  bool flow_is_broken_ = false;
  std::map<std::string, Recipe> last_used_;  ///< by generator
  SeedHistory seeds_;
  std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
};

/// Short enough to read out or write down.
Seed fresh_seed();

}  // namespace warren::ui
