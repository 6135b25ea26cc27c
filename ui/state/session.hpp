#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/edit/document.hpp"
#include "core/edit/edit.hpp"
#include "ui/state/playback.hpp"
#include "ui/state/scene.hpp"

namespace warren::ui {

struct Notice {
  enum class Level { info, warning, error };
  std::string text;
  Level level = Level::info;
  bool offers_undo = false;
};

using EditFunction = std::function<Edit(Layout)>;

/// The open document, and every way of changing it. Nothing here draws, and nothing here throws Error:
/// a change that is refused leaves a notice and an untouched document.
///
/// A change is previewed under a label, any number of times, and becomes one undo entry with `finish`.
class Session {
 public:
  explicit Session(Layout layout);
  void replace(Layout layout, std::string label);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Layout& layout() const { return document_.layout(); }
  /// The document, and what the map shows: that, or a step of the playback.
  Scene& scene();
  Scene& shown();
  /// Counts the generations, so that the view can follow them.
  [[nodiscard]] int generation() const { return generation_; }

  /// Why nothing can be edited just now; empty if it can.
  [[nodiscard]] std::string edit_obstacle() const;
  /// Applies an edit to the committed layout. Gives the reason if it is refused, and then shows no preview.
  std::string preview_edit(const std::string& label, const EditFunction& function);
  /// For a field that is being typed in: a preview, or a notice.
  void live_edit(const std::string& label, const EditFunction& function);
  bool edit(const std::string& label, const EditFunction& function);

  /// What the sliders show: a recipe that was refused, or else the document's. Null if there is none.
  [[nodiscard]] const Recipe* recipe() const;
  /// Why the map is not that of `recipe()`; empty if it is.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  void drop_refused_recipe();
  void preview_recipe(const std::string& label, Recipe recipe);
  void set_recipe(const std::string& label, Recipe recipe);
  /// With the settings that it last had in this document, or else its defaults.
  void set_generator(const std::string& name);
  /// Another recipe with the present seed, and with the designer's own templates that are in use.
  void set_settings(const std::string& label, Recipe recipe);
  void preview_param(const std::string& label, const std::string& key, const std::string& text);
  void set_seed(const std::string& label, const Seed& seed);
  void reroll();
  void reroll_part(const std::vector<Id>& rooms, Rect area);

  /// Through the seeds that have been tried.
  [[nodiscard]] bool can_revisit(int direction) const;
  void revisit(int direction);

  [[nodiscard]] bool changing() const { return !gesture_.label.empty(); }
  [[nodiscard]] const std::string& pending_caveat() const { return gesture_.caveat; }
  void finish();
  void cancel();

  void keep_step();
  void set_frozen(bool frozen);
  void set_favourite(const Seed& seed, bool starred);
  void go_to(int history_entry);
  void mark_saved() { document_.mark_saved(); }
  void mark_unsaved() { document_.mark_unsaved(); }

  void say(std::string text, Notice::Level level = Notice::Level::info) { notice = {std::move(text), level}; }
  /// Runs something that may throw Error, which then becomes the notice.
  bool attempt(const std::function<void()>& work);

  Selection selection;
  Playback playback;
  Notice notice;

 private:
  struct Gesture {
    std::string label;
    bool regenerates = false;
    std::optional<Selection> selection;
    std::string caveat;
  };

  void begin(const std::string& label);
  void after_change();

  Document document_;
  Gesture gesture_;
  std::optional<Recipe> refused_;
  std::string refusal_;
  std::optional<Scene> scene_;
  std::optional<Scene> playback_scene_;
  std::map<std::string, Recipe> last_used_;  ///< by generator
  int generation_ = 0;
  std::vector<Seed> seeds_;
  int seed_place_ = -1;
};

/// Short enough to read out or write down.
Seed fresh_seed();

}  // namespace warren::ui
