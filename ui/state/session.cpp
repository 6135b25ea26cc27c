#include "ui/state/session.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "authoring/edit/reroll.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/state/wording.hpp"

namespace warren::ui {
namespace {

constexpr const char* frozen_message = "The layout is frozen. Unfreeze it to make changes.";

}  // namespace

Seed fresh_seed() {
  return Seed(100'000 + std::random_device{}() % 900'000);
}

Session::Session(Layout layout, double patience) : playback(patience, painter), worker_(patience) {
  replace(std::move(layout), "New");
}

void Session::replace(Layout layout, std::string label) {
  cancel();
  document_ = Document(std::move(layout), std::move(label));
  selection = {};
  notice = {};
  seeds_.clear();
  last_used_.clear();
  seed_place_ = -1;
  ++generation_;
  drop_refused_recipe();
  after_change();
}

Scene& Session::scene() {
  if (!document_.previewing() && preview_scene_ && preview_scene_->shared() == document_.shared())
    committed_scene_ = std::move(preview_scene_);
  std::shared_ptr<Scene>& kept = document_.previewing() ? preview_scene_ : committed_scene_;
  if (!kept || kept->shared() != document_.shared()) kept = std::make_shared<Scene>(document_.shared());
  return *kept;
}

Scene& Session::shown() {
  return playback.frame() != nullptr ? *playback.frame() : scene();
}

void Session::complain(const Error& error) {
  const bool of_params = recipe() != nullptr && !error.params().empty();
  say(of_params ? with_labels(error, recipe()->generator) : error.what(), Notice::Level::error);
}

bool Session::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    complain(error);
    return false;
  }
}

void Session::begin(const std::string& label) {
  if (gesture_.label != label || gesture_.finished) settle();
  gesture_.label = label;
}

void Session::launch(Make make, std::function<void(const Error&)> refused) {
  worker_.ask([this, make = std::move(make), refused = std::move(refused), paint = painter,
               base = document_.shared_committed()](Progress& progress) -> Worker::Then {
    try {
      Edit made = make(*base, progress);
      const auto scene = std::make_shared<Scene>(std::make_shared<const Layout>(std::move(made.layout)));
      scene->prepare();
      if (paint) paint(*scene);
      return [this, scene, chosen = std::move(made.selection), caveat = std::move(made.caveat)] {
        document_.preview(scene->shared());
        preview_scene_ = scene;
        gesture_.selection = chosen;
        gesture_.caveat = caveat;
        gesture_.refusal.clear();
        if (!gesture_.regenerates) return;
        drop_refused_recipe();
        ++generation_;
      };
    } catch (const Error& error) {
      return [refused, error] { refused(error); };
    }
  });
}

void Session::poll() {
  worker_.poll();
  if (gesture_.finished) finish();
  playback.poll();
}

const Progress* Session::generating() const {
  return gesture_.generates && worker_.busy() ? &worker_.progress() : nullptr;
}

void Session::after_change() {
  selection = existing(layout(), std::move(selection));
  unpinned_edits_ = std::make_shared<std::optional<std::string>>();
  playback.follow(document_.shared());
  const auto& recipe = layout().recipe;
  if (recipe && (seeds_.empty() || seeds_[seed_place_] != recipe->seed)) {
    seed_place_ = static_cast<int>(seeds_.size());
    seeds_.push_back(recipe->seed);
  }
}

std::string Session::edit_obstacle() const {
  if (layout().frozen) return frozen_message;
  if (generating() != nullptr) return "A map is being generated. Wait for it, or press Esc.";
  if (playback.rewound())
    return "This is an earlier step. Press End to edit the finished map, or keep this step.";
  return "";
}

void Session::preview_drag(const std::string& label, EditFunction function) {
  if (std::string obstacle = edit_obstacle(); !obstacle.empty()) return say(obstacle, Notice::Level::warning);
  begin(label);
  launch([function = std::move(function)](const Layout& base, Progress&) { return function(base); },
         [this](const Error& error) {
           document_.cancel();
           gesture_.caveat.clear();
           gesture_.refusal = error.what();
         });
}

void Session::live_edit(const std::string& label, const EditFunction& function) {
  if (std::string obstacle = edit_obstacle(); !obstacle.empty()) return say(obstacle, Notice::Level::error);
  begin(label);
  gesture_ = {label};
  const bool accepted = attempt([&] {
    Edit result = function(document_.committed());
    document_.preview(std::move(result.layout));
    gesture_.selection = std::move(result.selection);
    gesture_.caveat = std::move(result.caveat);
  });
  if (!accepted) document_.cancel();
}

bool Session::edit(const std::string& label, const EditFunction& function) {
  finish();
  live_edit(label, function);
  const bool accepted = changing() && document_.previewing();
  finish();
  return accepted;
}

const Recipe* Session::recipe() const {
  const auto& chosen = wanted_ ? wanted_ : layout().recipe;
  return chosen ? &*chosen : nullptr;
}

void Session::drop_refused_recipe() {
  wanted_.reset();
  refusal_.clear();
}

void Session::preview_recipe(const std::string& label, Recipe recipe) {
  if (layout().frozen) return say(frozen_message, Notice::Level::warning);
  const bool dragging = changing() && gesture_.label == label;
  // A generation that has not landed yet is in the new recipe, and need not land by itself.
  if (gesture_.regenerates && worker_.busy()) {
    worker_.cancel();
  } else {
    begin(label);
  }
  gesture_ = {label, true, true};
  if (playback.rewound()) playback.go_to_end();
  refusal_.clear();
  wanted_ = std::move(recipe);
  launch(
      [recipe = *wanted_, dragging, unpinned = unpinned_edits_](const Layout& base, Progress& progress) {
        // A slider that is dragged back to where it was gives back the very map, hand edits and all.
        const bool back = dragging && base.recipe && base.recipe->seed == recipe.seed &&
                          base.recipe->generator == recipe.generator &&
                          base.recipe->params == recipe.params && base.recipe->templates == recipe.templates;
        Edit made{back ? base : regenerate(base, recipe, &progress)};
        if (!back && stayed_as_it_was(made.layout)) made.caveat = stayed_message;
        if (!*unpinned) *unpinned = unpinned_edits(base, &progress);
        return made;
      },
      [this, generator = wanted_->generator](const Error& error) {
        refusal_ = with_labels(error, generator);
      });
}

void Session::set_recipe(const std::string& label, Recipe recipe) {
  finish();
  preview_recipe(label, std::move(recipe));
  finish();
}

void Session::set_settings(const std::string& label, Recipe recipe) {
  if (const Recipe* present = this->recipe()) {
    recipe.seed = present->seed;
    recipe.unknown = present->unknown;
    for (const Template& each : present->templates) {
      if (find_named(built_in_templates(), each.name) == nullptr &&
          find_named(recipe.templates, each.name) == nullptr)
        recipe.templates.push_back(each);
    }
  }
  set_recipe(label, std::move(recipe));
}

void Session::set_generator(const std::string& name) {
  const bool had_one = recipe() != nullptr;
  if (had_one) last_used_[recipe()->generator] = *recipe();
  const auto last = last_used_.find(name);
  set_settings("Generator: " + generator_named(name).label,
               last != last_used_.end() ? last->second : make_recipe(name));
  if (had_one && refusal_.empty() && notice.level == Notice::Level::info && scene().inventory().pins > 0) {
    say("The pinned rooms stay where they were, and are joined to the new map. Release them for a fresh one.",
        Notice::Level::warning);
  }
}

void Session::preview_param(const std::string& label, const std::string& key, const std::string& text) {
  Recipe changed = *recipe();
  if (!attempt([&] { set_param(changed, key, text); })) return;
  if (changed.params == recipe()->params) return;
  const Param* param = find_param(generator_named(changed.generator).params, key);
  // A new row of the room rules is more than the cell that was set, unless it is the start's.
  const bool new_row = !recipe()->params.contains(key) && split_key(key).row != role::start;
  Effect effect = param != nullptr && !new_row ? param->effect : Effect::layout;
  if (effect == Effect::layout && split_key(key).table == contents_key) effect = Effect::contents;
  if (effect == Effect::layout || wanted_) return preview_recipe(label, std::move(changed));
  // A generation would start from today's pins, and so could move rooms.
  playback.go_to_end();
  live_edit(label, [&](Layout layout) {
    if (effect == Effect::looks) return Edit{with_looks(std::move(layout), changed.params)};
    layout.recipe->params = changed.params;
    const std::vector<Id> rooms = all_rooms(layout);
    return Edit{rescatter(std::move(layout), rooms, changed.seed.number())};
  });
}

void Session::set_seed(const std::string& label, const Seed& seed) {
  if (recipe() == nullptr)
    return say("This map has no generator yet. Choose one to grow a level around it.",
               Notice::Level::warning);
  Recipe changed = *recipe();
  changed.seed = seed;
  set_recipe(fmt::format("{}: seed {}", label, seed.text()), std::move(changed));
}

void Session::reroll() {
  set_seed("Reroll", fresh_seed());
}

void Session::reroll_part(const std::vector<Id>& rooms, Rect area) {
  finish();
  if (std::string obstacle = edit_obstacle(); !obstacle.empty()) return say(obstacle, Notice::Level::error);
  gesture_ = {"Reroll part", true};
  launch(
      [rooms, area, variation = static_cast<int>(fresh_seed().number())](const Layout& base,
                                                                         Progress& progress) {
        Edit made{warren::reroll_part(base, rooms, area, variation, &progress), Selection{}};
        // The new rooms are selected, so that the same key tries again.
        for (const Room& room : made.layout.rooms) {
          if (index_of(made.layout.recipe->keep.rooms, room.id) < 0) made.selection->rooms.push_back(room.id);
        }
        return made;
      },
      [this](const Error& error) { complain(error); });
  finish();
}

bool Session::can_revisit(int direction) const {
  return recipe() != nullptr && seed_place_ + direction >= 0 && seed_place_ + direction < std::ssize(seeds_);
}

void Session::revisit(int direction) {
  if (!can_revisit(direction) || layout().frozen) return;
  finish();
  seed_place_ += direction;
  const Seed seed = seeds_[seed_place_];
  set_seed(direction < 0 ? "Back" : "Forward", seed);
}

void Session::finish() {
  if (gesture_.label.empty()) return;
  gesture_.finished = true;
  if (generating() != nullptr) return;
  if (worker_.busy()) worker_.wait();
  const Gesture gesture = std::exchange(gesture_, {});
  if (!gesture.refusal.empty()) say(gesture.refusal, Notice::Level::warning);
  const bool replaces = gesture.regenerates && document_.previewing() && layout() != document_.committed();
  const std::string dropped = replaces && gesture.caveat.empty() ? unpinned_edits_->value_or("") : "";
  if (gesture.selection && document_.previewing()) selection = *gesture.selection;
  if (document_.commit(gesture.label)) {
    say(gesture.label);
    if (!gesture.caveat.empty()) notice = {gesture.caveat, Notice::Level::warning, true};
    if (!dropped.empty()) {
      notice = {fmt::format("The new layout drops {}, which no pin holds.", dropped), Notice::Level::warning,
                true};
    }
  }
  if (replaces) {
    // Other ids now belong to other things.
    const Keep& keep = layout().recipe->keep;
    selection = existing(keep, std::move(selection));
  }
  after_change();
}

void Session::settle() {
  if (worker_.busy()) worker_.wait();
  finish();
}

void Session::cancel() {
  worker_.cancel();
  document_.cancel();
  if (std::exchange(gesture_, {}).regenerates) drop_refused_recipe();
}

void Session::keep_step() {
  if (!playback.rewound()) return;
  if (layout().frozen) return say(frozen_message, Notice::Level::warning);
  const std::string label = fmt::format("Keep step {}", playback.position());
  playback.wait();
  Layout kept = in_place_of(layout(), playback.frame()->layout());
  kept.no_build = layout().no_build;
  const bool had_edits = (*playback.steps())[playback.steps()->size()].stage == Stage::edits;
  playback.go_to_end();
  edit(label, [&](const Layout&) {
    return Edit{kept, Selection{},
                had_edits ? "Hand edits came after this step, so they are not part of it." : ""};
  });
}

void Session::amend(const std::string& label, const std::function<void(Layout&)>& change) {
  settle();
  begin(label);
  Layout changed = layout();
  change(changed);
  document_.preview(std::move(changed));
  finish();
}

void Session::set_frozen(bool frozen) {
  amend(frozen ? "Freeze" : "Unfreeze", [&](Layout& changed) { changed.frozen = frozen; });
  drop_refused_recipe();
}

void Session::set_favourite(const Seed& seed, bool starred) {
  amend(fmt::format("{} seed {}", starred ? "Star" : "Unstar", seed.text()), [&](Layout& changed) {
    std::erase(changed.favourites, seed);
    if (starred) changed.favourites.push_back(seed);
  });
}

void Session::go_to(int history_entry) {
  cancel();
  drop_refused_recipe();
  const int from = document_.position();
  const auto before = document_.shared();
  document_.go_to(history_entry);
  const int to = document_.position();
  if (to != from)
    say(fmt::format("{} {}", to < from ? "Undid" : "Redid",
                    in_quotes(document_.label(to < from ? to + 1 : to))));
  if (before->recipe != layout().recipe) {
    ++generation_;
    selection = {};
  }
  after_change();
}

}  // namespace warren::ui
