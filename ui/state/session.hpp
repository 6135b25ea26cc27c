#pragma once

#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/document/document.hpp"
#include "authoring/edit/edit.hpp"
#include "ui/state/playback.hpp"
#include "ui/state/scene.hpp"
#include "warren/error.hpp"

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
/// Generations and drags are worked out on another thread. One that outlasts the patience lands in `poll`.
class Session {
 public:
  explicit Session(Layout layout, double patience = for_ever);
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
  /// Applies an edit to the committed layout, on the other thread: the function holds copies of what it
  /// needs.
  void preview_drag(const std::string& label, EditFunction function);
  /// Why the last of those that was worked out shows no preview; empty if it does.
  [[nodiscard]] const std::string& pending_refusal() const { return gesture_.refusal; }
  /// For a field that is being typed in: a preview, or a notice.
  void live_edit(const std::string& label, const EditFunction& function);
  bool edit(const std::string& label, const EditFunction& function);

  /// What the sliders show: a recipe that is under way or was refused, or else the document's. Null if there
  /// is none.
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

  [[nodiscard]] bool changing() const { return !gesture_.label.empty() && !gesture_.finished; }
  [[nodiscard]] const std::string& pending_caveat() const { return gesture_.caveat; }
  /// A generation that is still under way becomes its entry when it lands.
  void finish();
  /// Waits for that too.
  void settle();
  void cancel();

  /// Call every frame.
  void poll();
  [[nodiscard]] bool busy() const { return worker_.busy() || playback.busy(); }
  /// How far the generation under way has come; null if there is none.
  [[nodiscard]] const Progress* generating() const;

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
  Painter painter;
  Playback playback;
  Notice notice;

 private:
  struct Gesture {
    std::string label;
    bool generates = false;
    bool regenerates = false;  ///< the whole map
    bool finished = false;
    std::optional<Selection> selection;
    std::string caveat;
    std::string refusal;
  };
  using Make = std::function<Edit(const Layout& committed, Progress& watch)>;

  void begin(const std::string& label);
  /// Previews what `make` gives, unless it throws Error; then `refused` gets the reason.
  void launch(Make make, std::function<void(const Error&)> refused);
  /// One undo entry for what is no edit of the map, and so goes past freezing and playback.
  void amend(const std::string& label, const std::function<void(Layout&)>& change);
  void after_change();
  void complain(const Error& error);

  Document document_;
  Gesture gesture_;
  std::optional<Recipe> wanted_;  ///< being generated, or refused
  std::string refusal_;
  std::shared_ptr<Scene> committed_scene_;
  std::shared_ptr<Scene> preview_scene_;
  /// What a new generation would drop of the committed layout. The worker fills it in, once.
  std::shared_ptr<std::optional<std::string>> unpinned_edits_;
  std::map<std::string, Recipe> last_used_;  ///< by generator
  int generation_ = 0;
  std::vector<Seed> seeds_;
  int seed_place_ = -1;
  Worker worker_;
};

/// Short enough to read out or write down.
Seed fresh_seed();

}  // namespace warren::ui
