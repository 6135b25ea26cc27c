#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/generate/steps.hpp"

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

  /// Goes to the end if the document is another one.
  void follow(const std::shared_ptr<const Layout>& document);

  /// Null until `load` has succeeded for this document.
  [[nodiscard]] const Steps* steps() const { return loaded_ && steps_ ? &*steps_ : nullptr; }
  [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
  /// Rebuilds the steps from the recipe, if that has not been done. False if there are none.
  bool load();
  /// Why there are no steps; empty if they just have not been loaded.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

  /// Whether the map shows an earlier step and not the document.
  [[nodiscard]] bool rewound() const { return frame_ != nullptr; }
  [[nodiscard]] const std::shared_ptr<const Layout>& frame() const { return frame_; }
  [[nodiscard]] int position() const;
  [[nodiscard]] bool playing() const { return playing_; }

  void seek(int position);
  void go_to_end();
  /// `idle_too`: whether failed tries and moves count as steps.
  void step(int direction, bool idle_too);
  void toggle_play();
  void pause() { playing_ = false; }
  void advance(double seconds, bool idle_too);

  double steps_per_second = 15;

 private:
  [[nodiscard]] int next_from(int position, int direction, bool idle_too) const;

  std::shared_ptr<const Layout> document_;
  std::optional<Recipe> recorded_;
  std::optional<Steps> steps_;
  std::vector<Stretch> stretches_;
  bool loaded_ = false;
  std::string obstacle_;
  std::shared_ptr<const Layout> frame_;
  int position_ = 0;
  bool playing_ = false;
  double owed_ = 0;  ///< steps, less than one
};

}  // namespace warren::ui
