#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/document/document.hpp"
#include "core/edit/edit.hpp"
#include "core/model/difference.hpp"
#include "ui/kit/worker.hpp"
#include "ui/state/session/notices.hpp"
#include "ui/state/session/playback.hpp"
#include "ui/state/session/scene.hpp"

namespace warren::ui {

using EditFunction = std::function<Edit(Layout)>;

/// What a change comes to.
struct Outcome {
  Project project;
  int floor = 0;  ///< to work on from then
  std::optional<Selection> selection;
  std::string caveat;
};
/// The project with an edit of one floor in it.
Outcome on_floor(Project project, int floor, Edit edit);

/// What the designer is doing. Previews with the id of one control replace each other, and become one undo
/// entry.
struct Gesture {
  std::string label;  ///< for the history
  unsigned id = 0;    ///< 0 for a change that no later one continues

  Gesture(const char* text) : label(text) {}
  Gesture(std::string text, unsigned control = 0) : label(std::move(text)), id(control) {}
};

/// What the last change of the recipe did to a map that stayed.
struct Highlight {
  ChangedTiles tiles;
  int serial = 0;  ///< another for each highlight
};

inline constexpr const char* frozen_message = "The layout is frozen. Unfreeze it to make changes.";

/// The document, and the one way to change it: a gesture shows previews, and `finish` commits the last.
/// Nothing here throws Error. A change that is refused leaves a notice and an untouched document.
class Changes {
 public:
  enum class Kind { edit, part_generation, generation };

  using Make = std::function<Outcome(const Project& committed, int floor, Progress& progress)>;
  /// Work for the other thread. One that outlasts the patience lands in `poll`.
  struct Task {
    Make make;
    std::function<void(const Error&)> refused;
    std::function<void()> over;  ///< once it is the preview, or has been cancelled; may be empty
  };

  Changes(Notices& notices, SceneCache& scenes, const Playback& playback, Selection& selection,
          double patience)
      : notices_(notices), scenes_(scenes), playback_(playback), selection_(selection), worker_(patience) {}

  [[nodiscard]] const Document& document() const { return document_; }
  /// Counts the times that another map took the place of the one shown, so that the view can follow them.
  [[nodiscard]] int generation() const { return generation_; }
  [[nodiscard]] const Highlight& highlight() const { return highlight_; }
  /// Why nothing can be edited just now; empty if it can.
  [[nodiscard]] std::string obstacle() const;

  // Each applies an edit to the committed layout. On a large map it shows a few frames later, unless it is a
  // field's.
  /// On the other thread, so the function holds copies of what it needs.
  void preview_drag(const Gesture& gesture, EditFunction function);
  void preview_edit(const Gesture& gesture, const EditFunction& function);
  bool edit(const std::string& label, const EditFunction& function);
  /// For one that refits doors and corridors, which on a large map is done on the other thread.
  void rearrange(const std::string& label, EditFunction function);
  /// For an edit that reaches other floors.
  bool edit_project(const std::string& label, const std::function<Outcome(Project, int floor)>& function);
  bool preview_now(const Gesture& gesture, const std::function<Outcome(Project, int floor)>& function);
  /// Changes something other than the map, such as a star. Allowed while frozen or playing back.
  void amend(const std::string& label, const std::function<void(Layout&)>& change);
  void preview_generation(const Gesture& gesture, Kind kind, Task task);

  /// Whether a gesture is under way that has not been finished; and whether it is this one.
  [[nodiscard]] bool held() const { return phase_ == Phase::held; }
  [[nodiscard]] bool continues(const Gesture& gesture, Kind kind) const;
  /// Of the last preview that was worked out: why it was refused, and what had to give way. Mostly empty.
  [[nodiscard]] const std::string& pending_refusal() const { return pending_.refusal; }
  [[nodiscard]] const std::string& pending_caveat() const { return pending_.caveat; }

  /// Work that is still under way becomes its entry when it lands.
  void finish();
  /// Waits for that too.
  void settle();
  void cancel();
  /// Warns about the last change once that has landed, since its own notice would replace the warning. One
  /// that `offers_undo` is dropped if the change came to nothing.
  void remark(std::string text, bool offers_undo = false);
  /// Call every frame.
  void poll();
  [[nodiscard]] bool busy() const { return worker_.busy(); }
  /// Whether an edit, an undo or a redo is under way and yet to show.
  [[nodiscard]] bool landing() const { return busy() && pending_.kind == Kind::edit; }
  /// How far the generation under way has come; null if there is none.
  [[nodiscard]] const Progress* generating() const;

  void replace(Document document);
  void go_to(int history_entry);
  void go_to_floor(int floor);
  void mark_saved() { document_.mark_saved(); }
  void mark_unsaved() { document_.mark_unsaved(); }

  /// Called whenever what is committed may have changed.
  std::function<void()> after_commit;

 private:
  enum class Phase {
    idle,
    held,      ///< more previews may come
    released,  ///< the last one has not landed yet
  };
  struct Pending {
    Gesture gesture{""};
    Kind kind = Kind::edit;
    std::optional<Selection> selection;
    std::string caveat;
    std::string refusal;
    std::function<void()> over;
    Notice remark;
  };

  void begin(const Gesture& gesture, Kind kind);
  void launch(Task task);
  void show(const Outcome& made);
  /// Runs `land` once there is a scene of the layout that it will show.
  void when_drawable(const std::shared_ptr<const Layout>& layout, Worker::Then land);
  void arrive_at(int history_entry);

  Notices& notices_;
  SceneCache& scenes_;
  const Playback& playback_;
  Selection& selection_;
  Document document_;
  Phase phase_ = Phase::idle;
  Pending pending_;
  bool last_committed_ = false;  ///< whether the last gesture became an entry of the history
  int generation_ = 0;
  Highlight highlight_;
  Worker worker_;
};

}  // namespace warren::ui
