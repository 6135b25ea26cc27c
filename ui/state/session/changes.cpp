#include "ui/state/session/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/flows.hpp"
#include "core/generate/refurnish.hpp"
#include "core/generate/regenerate.hpp"
#include "core/model/story.hpp"

namespace warren::ui {

Outcome on_floor(Project project, int floor, Edit edit) {
  replace_floor(project, floor, std::make_shared<const Layout>(std::move(edit.layout)));
  return {std::move(project), floor, std::move(edit.selection), std::move(edit.caveat)};
}

namespace {

constexpr const char* earlier_step_message =
    "This is an earlier step. Press End to edit the finished map, or keep this step.";

/// Whether a generation has put another map in the place of one, and has not just nudged it.
bool is_another_map(const Layout& before, const Layout& after) {
  const bool nudged = after.story && (!before.recipe || before.recipe->seed == after.recipe->seed);
  return !nudged && !std::ranges::equal(before.rooms, after.rooms, {}, &Room::rects, &Room::rects);
}

/// Whether the preview is a map from the history, as when a slider is put back.
bool shows_earlier_map(const Document& document) {
  for (int entry = 0; entry < document.position(); ++entry) {
    if (document.shared_at(entry) == document.shared())
      return document.shared() != document.shared_committed();
  }
  return false;
}

/// What a nudge says that it did; empty if `after` comes of none.
std::string nudge_text(const Layout& before, const Layout& after) {
  if (!after.story || after.story->chapters.empty() || is_another_map(before, after) ||
      (before.story && before.story->chapters == after.story->chapters))
    return "";
  return after.story->chapters.back().text;
}

/// Says that an edit has pinned rooms, since the designer did not ask for that.
std::string pins_text(const Layout& before, const Layout& after) {
  const auto pins = [](const Layout& layout) {
    return std::ranges::count_if(layout.rooms,
                                 [](const Room& room) { return room.pinned && room.kind == RoomKind::room; });
  };
  const auto more = pins(after) - pins(before);
  return more > 0 && after.recipe
             ? fmt::format(". That pinned {}, which rerolls now keep.", counted(more, "room"))
             : "";
}

Outcome by_hand(Project project, int floor, const EditFunction& function) {
  Edit made = function(project[floor]);
  carry_into_flow(project[floor], made.layout);
  made.layout = with_furniture_following(project[floor], std::move(made.layout));
  // With no map, the pins in the recipe would count, and bring deleted rooms back.
  if (made.layout.rooms.empty() && made.layout.recipe) replace_pins(*made.layout.recipe, {});
  return on_floor(std::move(project), floor, std::move(made));
}

}  // namespace

std::string Changes::obstacle() const {
  if (document_.layout().frozen) return frozen_message;
  if (generating() != nullptr) return "A map is being generated. Wait for it, or press Esc.";
  return playback_.rewound() ? earlier_step_message : "";
}

const Progress* Changes::generating() const {
  return pending_.kind != Kind::edit && worker_.busy() ? &worker_.progress() : nullptr;
}

bool Changes::continues(const Gesture& gesture, Kind kind) const {
  return held() && gesture.id != 0 && gesture.id == pending_.gesture.id && kind == pending_.kind;
}

void Changes::begin(const Gesture& gesture, Kind kind) {
  if (!continues(gesture, kind)) settle();
  phase_ = Phase::held;
  pending_.gesture = gesture;
  pending_.kind = kind;
}

void Changes::show(const Outcome& made) {
  document_.preview(made.project, made.floor);
  pending_.selection = made.selection;
  pending_.caveat = made.caveat;
  pending_.refusal.clear();
}

void Changes::when_drawable(const std::shared_ptr<const Layout>& layout, Worker::Then land) {
  worker_.cancel();
  if (!is_large(*layout) || layout == document_.shared()) return land();
  worker_.ask([this, layout, land = std::move(land), paint = scenes_.preparer](Progress&) -> Worker::Then {
    return [this, land, scene = prepared_scene(layout, paint)] {
      scenes_.offer(scene);
      land();
    };
  });
}

void Changes::launch(Task task) {
  pending_.over = task.over;
  worker_.ask([this, kind = pending_.kind, task = std::move(task), paint = scenes_.preparer,
               base = document_.committed_project(),
               floor = document_.committed_floor()](Progress& progress) -> Worker::Then {
    try {
      Outcome made = task.make(base, floor, progress);
      stop_if_cancelled(&progress);
      const auto scene = prepared_scene(made.project.floors[made.floor].layout, paint);
      const Layout& after = made.project[made.floor];
      const bool stayed = kind == Kind::generation && after.origin == base[floor].origin &&
                          !is_another_map(base[floor], after);
      ChangedTiles changed = stayed ? changed_tiles(base[floor], after) : ChangedTiles{};
      return [this, scene, changed = std::move(changed), made = std::move(made)] {
        if (pending_.kind == Kind::generation && is_another_map(document_.layout(), made.project[made.floor]))
          ++generation_;
        highlight_ = {changed, highlight_.serial + 1};
        show(made);
        scenes_.offer(scene);
        if (pending_.over) pending_.over();
      };
    } catch (const Error& error) {
      return [refused = task.refused, error] { refused(error); };
    }
  });
}

void Changes::preview_drag(const Gesture& gesture, EditFunction function) {
  if (std::string why = obstacle(); !why.empty()) return notices_.warn(why);
  begin(gesture, Kind::edit);
  launch({[function = std::move(function)](const Project& base, int floor, Progress&) {
            return by_hand(base, floor, function);
          },
          [this](const Error& error) {
            document_.cancel();
            pending_.caveat.clear();
            pending_.refusal = error.what();
          }});
}

void Changes::preview_edit(const Gesture& gesture, const EditFunction& function) {
  preview_now(gesture,
              [&](Project project, int floor) { return by_hand(std::move(project), floor, function); });
}

bool Changes::preview_now(const Gesture& gesture,
                          const std::function<Outcome(Project, int floor)>& function) {
  if (std::string why = obstacle(); !why.empty()) {
    notices_.complain(why);
    return false;
  }
  begin(gesture, Kind::edit);
  pending_ = {gesture};
  const bool accepted = notices_.attempt([&] {
    const Outcome made = function(document_.committed_project(), document_.committed_floor());
    if (gesture.id == 0)
      return when_drawable(made.project.floors[made.floor].layout, [this, made] { show(made); });
    // A field reads its own text back in the next frame.
    worker_.cancel();
    show(made);
  });
  if (!accepted) {
    worker_.cancel();
    document_.cancel();
  }
  return accepted;
}

bool Changes::edit(const std::string& label, const EditFunction& function) {
  return edit_project(
      label, [&](Project project, int floor) { return by_hand(std::move(project), floor, function); });
}

void Changes::rearrange(const std::string& label, EditFunction function) {
  if (!is_large(document_.layout())) {
    edit(label, function);
    return;
  }
  finish();
  preview_drag(label, std::move(function));
  finish();
}

bool Changes::edit_project(const std::string& label,
                           const std::function<Outcome(Project, int floor)>& function) {
  finish();
  const bool accepted = preview_now(label, function);
  finish();
  return accepted;
}

void Changes::amend(const std::string& label, const std::function<void(Layout&)>& change) {
  begin(label, Kind::edit);
  Layout changed = document_.layout();
  change(changed);
  const Outcome made = on_floor(document_.committed_project(), document_.floor(), {std::move(changed)});
  when_drawable(made.project.floors[made.floor].layout,
                [this, made] { document_.preview(made.project, made.floor); });
  finish();
}

void Changes::preview_generation(const Gesture& gesture, Kind kind, Task task) {
  // A generation that has not landed yet is in the new recipe, and need not land by itself.
  if (kind == Kind::generation && pending_.kind == kind && worker_.busy()) {
    worker_.cancel();
    phase_ = Phase::held;
    pending_.gesture = gesture;
  } else {
    begin(gesture, kind);
  }
  launch(std::move(task));
}

void Changes::finish() {
  if (phase_ == Phase::idle) return;
  phase_ = Phase::released;
  if (worker_.busy()) return;
  phase_ = Phase::idle;
  const Pending done = std::exchange(pending_, {});
  if (!done.refusal.empty()) notices_.warn(done.refusal);
  if (done.selection && document_.previewing()) selection_ = *done.selection;
  const bool new_map =
      done.kind == Kind::generation && is_another_map(document_.committed(), document_.layout());
  const std::string text = done.kind != Kind::generation ? ""
                           : shows_earlier_map(document_)
                               ? "The map is back as it was."
                               : nudge_text(document_.committed(), document_.layout());
  const std::string pins =
      done.kind == Kind::edit ? pins_text(document_.committed(), document_.layout()) : "";
  last_committed_ = document_.commit(done.gesture.label);
  if (last_committed_) {
    notices_.say(text.empty() ? done.gesture.label + pins : text);
    if (!text.empty()) selection_ = existing(document_.layout(), std::move(selection_));
    if (!done.caveat.empty()) notices_.current = {done.caveat, Notice::Level::warning, true};
    // The ids of all that was not kept now belong to other things.
    if (new_map && document_.layout().recipe)
      selection_ = existing(document_.layout().recipe->keep, std::move(selection_));
  }
  remark(done.remark.text, done.remark.offers_undo);
  after_commit();
}

void Changes::remark(std::string text, bool offers_undo) {
  if (text.empty() || (offers_undo && phase_ == Phase::idle && !last_committed_)) return;
  Notice& notice = phase_ == Phase::idle ? notices_.current : pending_.remark;
  if (notice.level == Notice::Level::info) notice = {"", Notice::Level::warning};
  notice.text += (notice.text.empty() ? "" : "\n") + std::move(text);
  notice.offers_undo = notice.offers_undo || offers_undo;
}

void Changes::settle() {
  if (worker_.busy()) worker_.wait();
  finish();
}

void Changes::cancel() {
  worker_.cancel();
  document_.cancel();
  phase_ = Phase::idle;
  highlight_.tiles = {};
  if (const auto over = std::exchange(pending_, {}).over) over();
}

void Changes::poll() {
  worker_.poll();
  if (!playback_.rewound() && notices_.current.text == earlier_step_message) notices_.current = {};
  if (phase_ == Phase::released) finish();
}

void Changes::replace(Document document) {
  cancel();
  document_ = std::move(document);
  selection_ = {};
  ++generation_;
  after_commit();
}

void Changes::go_to(int history_entry) {
  cancel();
  when_drawable(document_.shared_at(history_entry), [this, history_entry] { arrive_at(history_entry); });
}

void Changes::arrive_at(int history_entry) {
  const int from = document_.position();
  const auto before = document_.shared();
  const int floor = document_.floor();
  document_.go_to(history_entry);
  const int to = document_.position();
  if (to != from)
    notices_.say(fmt::format("{} {}", to < from ? "Undid" : "Redid",
                             in_quotes(document_.label(to < from ? to + 1 : to))));
  if (before->recipe != document_.layout().recipe || floor != document_.floor()) {
    ++generation_;
    selection_ = {};
  }
  after_commit();
}

void Changes::go_to_floor(int floor) {
  settle();
  if (floor == document_.floor()) return;
  document_.set_floor(floor);
  highlight_.tiles = {};
  selection_ = {};
  ++generation_;
  after_commit();
}

}  // namespace warren::ui
