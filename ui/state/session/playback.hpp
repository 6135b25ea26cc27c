#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/generate/steps.hpp"
#include "ui/kit/worker.hpp"
#include "ui/state/session/scene.hpp"

namespace warren::ui {

/// A place in the generation of the document's recipe. It only looks: the document never changes.
class Playback {
 public:
  /// Consecutive steps of one stage of one attempt.
  struct Stretch {
    int last;
    Stage stage;
    bool abandoned;
  };

  Playback(double patience, const Preparer& preparer) : preparer_(preparer), worker_(patience) {}

  /// Goes to the end if the document has changed.
  void follow(const std::shared_ptr<const Layout>& document);

  /// Null until the steps have been rebuilt for this document.
  [[nodiscard]] const Steps* steps() const { return loaded_ ? steps_.get() : nullptr; }
  [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
  /// Rebuilds the steps from the recipe if need be, and runs `then` once they are there.
  void with_steps(std::function<void()> then);
  [[nodiscard]] bool loading() const { return loading_; }
  [[nodiscard]] bool busy() const { return worker_.busy(); }
  [[nodiscard]] const Progress& progress() const { return worker_.progress(); }
  void poll() { worker_.poll(); }
  void wait() { worker_.wait(); }
  /// Why there are no steps; empty if they just have not been loaded.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

  /// Whether the map shows an earlier step and not the document.
  [[nodiscard]] bool rewound() const { return position_ > 0; }
  /// The map at the current step. On a large map the frame trails the position, and is null at first.
  [[nodiscard]] Scene* frame() const { return frame_.get(); }
  [[nodiscard]] int position() const;
  [[nodiscard]] bool playing() const { return playing_; }

  void seek(int position);
  /// Also calls off the rebuilding of the steps.
  void go_to_end();
  /// `idle_too`: whether failed tries and moves count as steps.
  void step(int direction, bool idle_too);
  void toggle_play();
  void pause() { playing_ = false; }
  void advance(double seconds, bool idle_too);

  double steps_per_second = 15;

 private:
  [[nodiscard]] int next_from(int position, int direction, bool idle_too) const;

  void load();

  const Preparer& preparer_;
  std::shared_ptr<const Layout> document_;
  std::shared_ptr<const Layout> recorded_;  ///< the document whose recipe the steps are of
  std::shared_ptr<Steps> steps_;
  std::vector<Stretch> stretches_;
  bool loaded_ = false;
  bool loading_ = false;
  std::function<void()> once_loaded_;
  std::string obstacle_;
  std::shared_ptr<Scene> frame_;
  int position_ = 0;  ///< 0 at the end
  bool playing_ = false;
  double owed_ = 0;  ///< steps, less than one
  Worker worker_;
};

}  // namespace warren::ui
