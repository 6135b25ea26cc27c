#include "ui/state/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "core/edit/reroll.hpp"
#include "core/floors/tilesets.hpp"
#include "core/model/plan.hpp"

namespace warren::ui {

Session::Session(Project project, double patience)
    : playback(patience, scenes.preparer),
      changes(notices, scenes, playback, selection, patience),
      recipes(changes, notices, playback) {
  changes.after_commit = [this] {
    selection = existing(layout(), std::move(selection));
    if (route && !is_copy_of(route->project, document().project())) route.reset();
    playback.follow(document().shared());
    recipes.follow_document();
  };
  replace(std::move(project), "New");
}

void Session::replace(Project project, std::string label) {
  notices = {};
  recipes.forget_document();
  changes.replace(Document(std::move(project), std::move(label)));
  ++documents_;
}

void Session::poll() {
  floors.begin_frame();
  changes.poll();
  playback.poll();
}

void Session::go_to(int history_entry) {
  recipes.drop_refused();
  changes.go_to(history_entry);
}

void Session::go_to_floor(int floor) {
  changes.settle();
  if (floor == this->floor()) return;
  recipes.drop_refused();
  changes.go_to_floor(floor);
}

bool Session::go_through(Id stairs) {
  changes.settle();
  const Door* door = find_item(layout().doors, stairs);
  if (door == nullptr) return false;
  const Door* near = other_end(layout(), *door);
  const std::optional<FarEnd> far =
      near != nullptr ? FarEnd{floor(), near} : far_end(project(), floor(), *door);
  if (!far) return false;
  go_to_floor(far->floor);
  selection = {.doors = {far->door->id}};
  return true;
}

void Session::show_route(std::vector<PlayStep> steps) {
  changes.settle();
  playback.go_to_end();
  route.reset();
  if (steps.empty()) return;
  route = {std::move(steps), 0, project()};
  seek_route(route->last());
}

void Session::seek_route(int step) {
  route->at = std::clamp(step, 0, route->last());
  if (const PlayStep& now = route->steps[route->at]; now.room != 0) go_to_floor(now.floor);
}

void Session::keep_step() {
  if (!playback.rewound()) return;
  if (layout().frozen) return notices.warn(frozen_message);
  const std::string label = fmt::format("Keep step {}", playback.position());
  playback.wait();
  Layout kept = with_generated(layout(), playback.frame()->layout());
  kept.no_build = layout().no_build;
  const Steps& steps = *playback.steps();
  bool had_edits = false;
  for (int later = playback.position() + 1; later <= steps.size(); ++later)
    had_edits = had_edits || steps[later].stage == Stage::edits;
  // A step back among the sliders' changes is an edit of the nudged map. The settings stay as they are.
  if (layout().story) {
    kept.recipe = layout().recipe;
    kept.bounds = layout().bounds;
    kept.story = layout().story;
  }
  playback.go_to_end();
  changes.edit(label, [&](const Layout&) {
    return Edit{kept, Selection{},
                had_edits ? "Hand edits came after this step, so they are not part of it." : ""};
  });
}

void Session::set_frozen(bool frozen) {
  changes.amend(frozen ? "Freeze" : "Unfreeze", [&](Layout& changed) { changed.frozen = frozen; });
  recipes.drop_refused();
}

void Session::set_favourite(const Seed& seed, bool starred) {
  changes.amend(fmt::format("{} seed {}", starred ? "Star" : "Unstar", seed.text()), [&](Layout& changed) {
    std::erase(changed.favourites, seed);
    if (starred) changed.favourites.push_back(seed);
  });
  if (starred && layout().story && layout().recipe && layout().recipe->seed == seed)
    notices.warn(
        "A star keeps only the seed, and sliders have changed this seed's map. To keep the map, save it.");
}

void Session::set_tileset(const std::string& label, const std::function<Tileset()>& make) {
  changes.settle();
  notices.attempt([&] {
    Tileset made = make();
    made.floors_own = has_own_tileset(layout());
    changes.amend(label, [&](Layout& changed) { changed.tileset = made; });
  });
}

}  // namespace warren::ui
