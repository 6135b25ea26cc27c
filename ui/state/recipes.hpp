#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "ui/state/changes.hpp"
#include "ui/state/seed_history.hpp"

namespace warren::ui {

/// Changes to the document's recipe, each of which generates what it has to.
class Recipes {
 public:
  Recipes(Changes& changes, Notices& notices, Playback& playback)
      : changes_(changes), notices_(notices), playback_(playback) {}

  /// What the sliders show: a recipe that is under way or was refused, or else the document's. Null if there
  /// is none.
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
  /// Another recipe with the present seed, and with the designer's own templates that are in use.
  void set_settings(const std::string& label, Recipe recipe);
  /// For a change to the flow. It moves rooms only if it has to.
  void preview_flow(const Gesture& gesture, Recipe changed);
  /// These make `flow` the generator, if it is not.
  void set_flow(const std::string& label, Flow flow);
  void take_flow();

  void set_seed(const std::string& label, const Seed& seed);
  void reroll();
  void reroll_part(const std::vector<Id>& rooms, Rect area);
  /// Through the seeds that have been tried.
  [[nodiscard]] bool can_revisit(int direction) const {
    return shown() != nullptr && seeds_.can_step(direction);
  }
  void revisit(int direction);

  /// Call when what is committed has changed, and before another document takes its place.
  void follow_document();
  void forget_document();

 private:
  /// Saves generating a layout's recipe again, only to learn what was edited since. It is the other thread's.
  struct Memory {
    std::weak_ptr<const Layout> compared;
    std::string unpinned_edits;  ///< of that layout
    std::optional<Layout> last_generated;
  };

  [[nodiscard]] const Layout& layout() const { return changes_.document().layout(); }

  Changes& changes_;
  Notices& notices_;
  Playback& playback_;
  std::optional<Recipe> wanted_;  ///< being generated, or refused
  std::string refusal_;
  bool flow_is_broken_ = false;
  std::map<std::string, Recipe> last_used_;  ///< by generator
  SeedHistory seeds_;
  std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
};

/// Short enough to read out or write down.
Seed fresh_seed();

}  // namespace warren::ui
