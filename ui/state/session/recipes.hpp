#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/edit/losses.hpp"
#include "core/edit/recipe_changes.hpp"
#include "ui/state/session/changes.hpp"
#include "ui/state/session/nudged_maps.hpp"
#include "ui/state/session/seed_history.hpp"

namespace warren::ui {

/// Carries out changes to the recipe on the other thread, and holds what the sliders show meanwhile. What
/// each change does to the level is in recipe_changes.hpp.
class Recipes {
 public:
  Recipes(Changes& changes, Notices& notices, Playback& playback)
      : changes_(changes), notices_(notices), playback_(playback) {}

  /// What the sliders show: a recipe that is being generated or was refused, or else the document's. Null if
  /// there is none.
  [[nodiscard]] const Recipe* shown() const;
  [[nodiscard]] const std::vector<Ramp>& ramps() const { return wanted_ ? wanted_->ramps : project().ramps; }
  /// The recipe of the floor that is shown, even while the sliders show the project's.
  [[nodiscard]] const Recipe* of_floor() const;
  /// Why the map is not that of `shown()`; empty if it is.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  void drop_refused();
  /// Whether the document's flow cannot be laid out, so that the map lags behind it.
  [[nodiscard]] bool flow_is_broken() const { return flow_is_broken_; }

  /// Whether changes go to the project's settings, and not to the overrides of the floor that is shown.
  [[nodiscard]] bool all_floors() const { return !for_one_floor_ && !floor_stands_apart_; }
  void set_all_floors(bool all);

  void preview(const Gesture& gesture, Recipe recipe);
  void preview_param(const Gesture& gesture, const std::string& key, const std::string& text);
  void set(const std::string& label, Recipe recipe);
  /// Another recipe as a whole, with enough rooms for the level to grow beyond its pins.
  void set_settings(const std::string& label, Recipe recipe);
  /// With a preset's settings, or those that the generator last had in this document, or else its defaults.
  void set_generator(const std::string& name, const std::optional<Recipe>& preset = {});
  /// These make `flow` the generator, if it is not.
  void set_flow(const std::string& label, Flow flow, bool entrance = false);
  void take_flow();
  /// Gives a drawn or imported map a recipe that describes it.
  void add_sliders();

  void preview_ramp(const Gesture& gesture, const std::string& key, const std::string& first,
                    const std::string& last);
  void drop_ramp(const std::string& key);
  /// Drops the floor's override of a parameter, or with no key all its overrides.
  void follow_project(const std::string& key = {});

  void set_seed(const std::string& label, const Seed& seed);
  void set_floor_seed(const std::string& label, const Seed& seed);
  /// Whether the floor's settings have changed since a seed was starred, or since the file was opened.
  [[nodiscard]] bool has_left_star(const Seed& seed) const;
  /// Gives the floor such a seed, and the settings of that time.
  void return_to_star(const Seed& seed);
  void reroll();
  void reroll_floor();
  /// With the same seed, and without what sliders and edits have made of its map.
  void lay_out_anew();
  void reroll_part(const std::vector<Id>& rooms, Rect area);
  /// Steps back or forward through the seeds that have been tried.
  [[nodiscard]] bool can_revisit(int direction) const {
    return shown() != nullptr && seeds_.can_step(direction);
  }
  void revisit(int direction);

  /// Any change to the list of floors or their stairs.
  void change_project(const std::string& label,
                      std::function<Outcome(Project, int floor, const Remake&)> change);

  /// Call when what is committed has changed, and before another document takes its place.
  void follow_document();
  void forget_document();
  /// Call when a template's new version has gone into the rooms of `before`.
  void note_template_change(const Project& before);

 private:
  struct Wanted {
    Recipe recipe;
    std::vector<Ramp> ramps;
  };

  [[nodiscard]] const Layout& layout() const { return changes_.document().layout(); }
  [[nodiscard]] const Project& project() const { return changes_.document().project(); }
  [[nodiscard]] Scope scope() const { return {changes_.document().floor(), all_floors()}; }
  /// Whether a change reaches more floors than the one that is shown.
  [[nodiscard]] bool reaches_others() const { return all_floors() && project().size() > 1; }
  [[nodiscard]] Recipe recipe_for(const std::string& generator) const;
  /// The project as it was when the setting last had this value, if only that setting has been changed since.
  [[nodiscard]] std::optional<Project> earlier_project(const Gesture& gesture, const Wanted& wanted) const;
  /// Starts a generation, and shows its settings until that lands.
  void launch(const Gesture& gesture, Wanted wanted);
  /// Starts a generation that changes no setting, and becomes one entry of the history.
  void launch_once(const std::string& label, Changes::Kind kind, Changes::Make make);
  /// Each leaves a notice with the reason when it returns false.
  [[nodiscard]] bool may_edit() const;
  [[nodiscard]] bool may_reroll() const;

  Changes& changes_;
  Notices& notices_;
  Playback& playback_;
  std::optional<Wanted> wanted_;  ///< being generated, or refused
  std::string refusal_;
  bool for_one_floor_ = false;
  bool floor_stands_apart_ = false;  ///< as of the moment that the designer came to this floor
  std::string floor_id_;             ///< empty until a new document has been followed
  bool flow_is_broken_ = false;
  std::map<std::string, Recipe> last_used_;  ///< by generator
  SeedHistory seeds_;
  NudgedMaps nudged_;
  /// By a floor's id and a starred seed: the floor when the star was first seen. Files do not keep this.
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const Layout>> starred_;
  std::shared_ptr<Losses> losses_ = std::make_shared<Losses>();  ///< only the other thread changes it
};

/// Short enough to read out or write down.
Seed fresh_seed();

}  // namespace warren::ui
