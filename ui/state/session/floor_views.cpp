#include "ui/state/session/floor_views.hpp"

#include <algorithm>
#include <utility>

#include "core/floors/reach.hpp"
#include "core/looks/map_painter.hpp"

namespace warren::ui {

void FloorViews::begin_frame() {
  rooms_done_ = 0;
  pending_ = false;
}

void FloorViews::follow() {
  const Project& project = document_.project();
  bool changed = views_.size() != project.floors.size() || stairs_meet_ != project.stairs_meet;
  stairs_meet_ = project.stairs_meet;
  views_.resize(project.floors.size());
  for (std::size_t floor = 0; floor < views_.size(); ++floor) {
    if (views_[floor].layout == project.floors[floor].layout) continue;
    views_[floor] = {project.floors[floor].layout};
    changed = true;
  }
  if (changed) {
    problems_.reset();
    play_problems_.clear();
    for (std::size_t floor = 0; const Range together : floors_played_together(project)) {
      View& view = views_[floor++];
      if (std::exchange(view.together, together) == together && together.min == together.max) continue;
      view.problems.reset();
      view.digest.reset();
    }
  }
  if (std::exchange(floor_, document_.floor()) != document_.floor() || changed) signs_.reset();
}

bool FloorViews::may_work_on(const Layout& layout) {
  constexpr std::size_t rooms_a_frame = 1500;
  if (rooms_done_ > rooms_a_frame) {
    pending_ = true;
    return false;
  }
  rooms_done_ += layout.rooms.size();
  return true;
}

const std::vector<Problem>& FloorViews::problems_of(int floor) {
  View& view = views_[floor];
  if (view.problems) return *view.problems;
  std::vector<Problem> alone =
      floor == document_.floor() ? scenes_.of(document_).problems() : find_problems(*view.layout);
  if (view.together.min == view.together.max)
    return view.problems.emplace(problems_within(floor, std::move(alone), nullptr));
  const auto [together, is_new] = play_problems_.try_emplace(view.together.min);
  if (is_new) together->second = play_problems(puzzle_of(document_.project(), view.together));
  return view.problems.emplace(problems_within(floor, std::move(alone), &together->second));
}

const std::vector<Problem>& FloorViews::own_problems() {
  follow();
  return problems_of(document_.floor());
}

const FloorViews::Digest* FloorViews::digest(int floor) {
  if (floor >= std::ssize(views_) || views_[floor].layout.get() != &document_.project()[floor]) follow();
  View& view = views_[floor];
  if (view.digest) return &*view.digest;
  const bool shown = floor == document_.floor();
  if (!shown && !may_work_on(*view.layout)) return nullptr;
  Digest& made =
      view.digest.emplace(Digest{values_of(shown ? scenes_.of(document_).metrics() : measure(*view.layout))});
  for (const Marker& marker : view.layout->markers) ++made.markers[marker.kind];
  made.errors = static_cast<int>(std::ranges::count(problems_of(floor), Severity::error, &Problem::severity));
  return &made;
}

std::shared_ptr<const Image> FloorViews::thumbnail(int floor, int palette, Point size) {
  follow();
  View& view = views_[floor];
  if ((!view.thumbnail || view.thumbnail_looks != std::pair(palette, size)) && may_work_on(*view.layout)) {
    view.thumbnail =
        std::make_shared<const Image>(warren::thumbnail(*view.layout, palette_at(palette), size));
    view.thumbnail_looks = {palette, size};
  }
  return view.thumbnail;
}

Scene& FloorViews::scene(int floor) {
  const std::shared_ptr<const Layout>& layout = document_.project().floors[floor].layout;
  return other_ && other_->shared() == layout ? *other_ : other_.emplace(layout);
}

const StairSigns& FloorViews::signs() {
  follow();
  return signs_ ? *signs_ : signs_.emplace(stair_signs(document_.project(), document_.floor()));
}

const std::vector<FloorProblem>& FloorViews::problems() {
  follow();
  return problems_ ? *problems_ : problems_.emplace(problems_between_floors(document_.project()));
}

}  // namespace warren::ui
