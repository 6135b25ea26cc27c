#include "ui/state/session/playback.hpp"

#include <algorithm>
#include <utility>

#include "core/base/fail.hpp"
#include "core/generate/catalog.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// Up to this many rooms and corridors, recording the steps takes too little time to put off.
constexpr std::size_t small_layout = 600;

std::vector<Playback::Stretch> stretches_of(const Steps& steps) {
  std::vector<Playback::Stretch> all;
  std::size_t attempt = 0;  // its first stretch
  for (int number = 1; number <= steps.size(); ++number) {
    const Step& step = steps[number];
    // Edits and nudges take turns, and share one stretch.
    if (step.stage >= Stage::nudges && all.size() > attempt && all.back().stage >= Stage::nudges) {
      if (all.back().stage != step.stage) all.back().stage = Stage::nudges;
    } else if (all.size() == attempt || all.back().stage != step.stage) {
      all.push_back({number, step.stage, false});
    }
    all.back().last = number;
    if (step.kind != StepKind::restart) continue;
    all.resize(attempt++);
    all.push_back({number, Stage::grow, true});
  }
  return all;
}

}  // namespace

void Playback::follow(const std::shared_ptr<const Layout>& document) {
  if (document == document_) return;
  document_ = document;
  loaded_ = false;
  obstacle_ = document->recipe ? "" : "This map has no recipe, so there is no generation to play.";
  go_to_end();
  if (document->rooms.size() <= small_layout) load();
}

void Playback::load() {
  if (loaded_ || loading_ || !obstacle_.empty()) return;
  loading_ = true;
  // The steps are the worker's alone until it delivers: `steps()` is null meanwhile.
  if (!recorded_ || recorded_->recipe != document_->recipe ||
      recorded_->story.get() != document_->story.get())
    steps_.reset();
  worker_.ask([this, document = document_, steps = steps_](Progress& progress) mutable -> Worker::Then {
    try {
      if (!steps) steps = std::make_shared<Steps>(record_steps(*document, &progress));
      steps->end_with(*document);
      if ((*steps)[steps->size()].stage == Stage::edits && !document->story &&
          is_from_another_revision(*document))
        fail("Another version of Warren made this map. Reroll to watch a new one being made.");
    } catch (const Error& error) {
      return [this, cause = with_labels(error, document->recipe ? document->recipe->generator : "")] {
        go_to_end();
        obstacle_ = "The generation cannot be played. " + cause;
      };
    }
    return [this, document, steps, stretches = stretches_of(*steps)] {
      recorded_ = document;
      steps_ = steps;
      stretches_ = stretches;
      loaded_ = true;
      loading_ = false;
      if (const auto then = std::exchange(once_loaded_, {})) then();
    };
  });
}

void Playback::with_steps(std::function<void()> then) {
  if (loaded_) return then();
  if (obstacle_.empty()) once_loaded_ = std::move(then);
  load();
}

int Playback::position() const {
  if (rewound()) return position_;
  return steps() != nullptr ? steps()->size() : 0;
}

void Playback::seek(int position) {
  if (!loaded_) return with_steps([this, position] { seek(position); });
  const Steps& all = *steps();
  position = std::max(position, 1);
  if (position >= all.size()) return go_to_end();
  bool same_layout = rewound();
  for (int n = std::min(position, position_) + 1; same_layout && n <= std::max(position, position_); ++n) {
    same_layout = all[n].idle() && all[n - 1].kind != StepKind::restart;
  }
  position_ = position;
  if (same_layout) return;
  worker_.ask([this, steps = steps_, position, paint = preparer_](Progress&) -> Worker::Then {
    const auto scene = std::make_shared<Scene>(std::make_shared<const Layout>(steps->layout_at(position)));
    scene->tiles();
    if (paint) paint(*scene);
    return [this, scene] { frame_ = scene; };
  });
}

void Playback::go_to_end() {
  worker_.cancel();
  loading_ = false;
  once_loaded_ = {};
  frame_.reset();
  position_ = 0;
  playing_ = false;
}

int Playback::next_from(int position, int direction, bool idle_too) const {
  const Steps& all = *steps();
  position += direction;
  while (!idle_too && position > 1 && position < all.size() && all[position].idle()) position += direction;
  return position;
}

void Playback::step(int direction, bool idle_too) {
  playing_ = false;
  with_steps([this, direction, idle_too] { seek(next_from(position(), direction, idle_too)); });
}

void Playback::toggle_play() {
  if (!loaded_) return with_steps([this] { toggle_play(); });
  const bool play = !playing_;
  if (!rewound()) seek(1);
  playing_ = play && rewound();
  owed_ = 0;
}

void Playback::advance(double seconds, bool idle_too) {
  if (!playing_) return;
  // A step of a mission has a sentence to read.
  constexpr double mission_slowness = 12;
  const bool lingers = position_ > 0 && (*steps())[position_].graph != nullptr;
  owed_ += seconds * steps_per_second / (lingers ? mission_slowness : 1);
  const int due = static_cast<int>(owed_);
  owed_ -= due;
  int next = position_;
  for (int i = 0; i < due; ++i) next = next_from(next, 1, idle_too);
  seek(next);
}

}  // namespace warren::ui
