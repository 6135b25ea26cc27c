#include "ui/state/playback.hpp"

#include <algorithm>

#include "warren/error.hpp"

namespace warren::ui {
namespace {

/// Up to this many rooms and corridors, recording the steps takes too little time to put off.
constexpr std::size_t small_layout = 600;

std::vector<Playback::Stretch> stretches_of(const Steps& steps) {
  std::vector<Playback::Stretch> all;
  std::size_t attempt = 0;  // its first stretch
  for (int number = 1; number <= steps.size(); ++number) {
    const Step& step = steps[number];
    if (all.size() == attempt || all.back().stage != step.stage) all.push_back({number, step.stage, false});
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

bool Playback::load() {
  if (loaded_ || !document_->recipe) return steps() != nullptr;
  loaded_ = true;
  try {
    if (recorded_ != document_->recipe) {
      recorded_.reset();
      steps_.reset();
      steps_ = record_steps(*document_->recipe);
      recorded_ = document_->recipe;
    }
  } catch (const Error& error) {
    obstacle_ = std::string("The generation cannot be played. ") + error.what();
  }
  if (!steps_) return false;
  steps_->end_with(*document_);
  stretches_ = stretches_of(*steps_);
  return true;
}

int Playback::position() const {
  if (rewound()) return position_;
  return steps() != nullptr ? steps()->size() : 0;
}

void Playback::seek(int position) {
  if (!load()) return;
  const Steps& all = *steps();
  position = std::max(position, 1);
  if (position >= all.size()) return go_to_end();
  bool same_layout = rewound();
  for (int n = std::min(position, position_) + 1; same_layout && n <= std::max(position, position_); ++n) {
    same_layout = all[n].idle() && all[n - 1].kind != StepKind::restart;
  }
  if (!same_layout) frame_ = std::make_shared<const Layout>(all.layout_at(position));
  position_ = position;
}

void Playback::go_to_end() {
  frame_.reset();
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
  if (load()) seek(next_from(position(), direction, idle_too));
}

void Playback::toggle_play() {
  const bool play = !playing_;
  if (!rewound()) seek(1);
  playing_ = play && rewound();
  owed_ = 0;
}

void Playback::advance(double seconds, bool idle_too) {
  if (!playing_) return;
  owed_ += seconds * steps_per_second;
  const int due = static_cast<int>(owed_);
  owed_ -= due;
  int next = position_;
  for (int i = 0; i < due; ++i) next = next_from(next, 1, idle_too);
  seek(next);
}

}  // namespace warren::ui
