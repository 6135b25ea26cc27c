#include "ui/state/session.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "core/edit/reroll.hpp"
#include "core/generate/scatter.hpp"
#include "core/model/fail.hpp"
#include "core/model/plan.hpp"
#include "core/model/templates.hpp"
#include "core/model/text.hpp"
#include "core/model/values.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

constexpr const char* frozen_message = "The layout is frozen. Unfreeze it to make changes.";

/// A message with keys such as `rules.boss.min_distance` put as the window labels them.
std::string with_labels(std::string_view message, const std::string& generator) {
  const auto known = std::ranges::find(generators(), generator, &Generator::name);
  if (known == generators().end()) return std::string(message);
  std::string text;
  while (!message.empty()) {
    std::string_view word = message.substr(0, std::max<std::size_t>(1, message.find_first_of(" ,:()")));
    if (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
    message.remove_prefix(word.size());
    const auto dot = word.find('.');
    const std::string_view row =
        dot == std::string_view::npos ? "" : word.substr(dot + 1, word.rfind('.') - dot - 1);
    const Param* param =
        word.find_first_of("_.") != std::string_view::npos ? find_param((*known)->params, word) : nullptr;
    if (param != nullptr) {
      text += row.empty() ? fmt::format("“{}” ({})", param->label, param->group)
                          : fmt::format("“{}” for {}", param->label, row);
    } else {
      text +=
          word.starts_with("rules.") ? fmt::format("the {} rule", word.substr(dot + 1)) : std::string(word);
    }
  }
  return capitalized(text);
}

Scene& scene_of(std::optional<Scene>& kept, const std::shared_ptr<const Layout>& layout) {
  if (!kept || kept->shared() != layout) kept.emplace(layout);
  return *kept;
}

}  // namespace

Seed fresh_seed() {
  return Seed(100'000 + std::random_device{}() % 900'000);
}

Session::Session(Layout layout) {
  replace(std::move(layout), "New");
}

void Session::replace(Layout layout, std::string label) {
  document_ = Document(std::move(layout), std::move(label));
  gesture_ = {};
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
  return scene_of(scene_, document_.shared());
}

Scene& Session::shown() {
  return playback.rewound() ? scene_of(playback_scene_, playback.frame()) : scene();
}

bool Session::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    say(error.what(), Notice::Level::error);
    return false;
  }
}

void Session::begin(const std::string& label) {
  if (gesture_.label != label) finish();
  gesture_ = {label};
}

void Session::after_change() {
  selection = existing(layout(), std::move(selection));
  playback.follow(document_.shared());
  const auto& recipe = layout().recipe;
  if (recipe && (seeds_.empty() || seeds_[seed_place_] != recipe->seed)) {
    seed_place_ = static_cast<int>(seeds_.size());
    seeds_.push_back(recipe->seed);
  }
}

std::string Session::edit_obstacle() const {
  if (layout().frozen) return frozen_message;
  if (playback.rewound())
    return "This is an earlier step. Press End to edit the finished map, or keep this step.";
  return "";
}

std::string Session::preview_edit(const std::string& label, const EditFunction& function) {
  if (std::string obstacle = edit_obstacle(); !obstacle.empty()) return obstacle;
  begin(label);
  try {
    Edit result = function(document_.committed());
    document_.preview(std::move(result.layout));
    gesture_.selection = std::move(result.selection);
    gesture_.caveat = std::move(result.caveat);
    return "";
  } catch (const Error& error) {
    document_.cancel();
    return error.what();
  }
}

void Session::live_edit(const std::string& label, const EditFunction& function) {
  if (std::string reason = preview_edit(label, function); !reason.empty())
    say(std::move(reason), Notice::Level::error);
}

bool Session::edit(const std::string& label, const EditFunction& function) {
  finish();
  live_edit(label, function);
  const bool accepted = document_.previewing();
  finish();
  return accepted;
}

const Recipe* Session::recipe() const {
  const auto& chosen = refused_ ? refused_ : layout().recipe;
  return chosen ? &*chosen : nullptr;
}

void Session::drop_refused_recipe() {
  refused_.reset();
  refusal_.clear();
}

void Session::preview_recipe(const std::string& label, Recipe recipe) {
  if (layout().frozen) return say(frozen_message, Notice::Level::warning);
  begin(label);
  gesture_.regenerates = true;
  playback.go_to_end();
  drop_refused_recipe();
  const Layout& base = document_.committed();
  // A slider that is dragged back to where it was gives back the very map, hand edits and all.
  const bool dragged_back = document_.previewing() && base.recipe && base.recipe->seed == recipe.seed &&
                            base.recipe->generator == recipe.generator &&
                            base.recipe->params == recipe.params &&
                            base.recipe->templates == recipe.templates;
  try {
    document_.preview(dragged_back ? base : regenerate(base, recipe));
    ++generation_;
  } catch (const Error& error) {
    refusal_ = with_labels(error.what(), recipe.generator);
    refused_ = std::move(recipe);
  }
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
      const bool own = std::ranges::count(built_in_templates(), each.name, &Template::name) == 0;
      if (own && std::ranges::count(recipe.templates, each.name, &Template::name) == 0)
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
  if (had_one && refusal_.empty() && notice.level == Notice::Level::info &&
      !layout().recipe->keep.rooms.empty()) {
    say("The pinned rooms stay where they were, and are joined to the new map. Release them for a fresh one.",
        Notice::Level::warning);
  }
}

void Session::preview_param(const std::string& label, const std::string& key, const std::string& text) {
  Recipe changed = *recipe();
  if (!attempt([&] { set_param(changed, key, text); })) {
    notice.text = with_labels(notice.text, changed.generator);
  } else if (key.starts_with(contents_key) && !refused_) {
    // A generation would start from today's pins, and so could move rooms.
    playback.go_to_end();
    live_edit(label, [&](Layout layout) {
      layout.recipe->params = changed.params;
      const std::vector<Id> rooms = all_rooms(layout);
      return Edit{rescatter(std::move(layout), rooms, changed.seed.number())};
    });
  } else if (changed.params != recipe()->params) {
    preview_recipe(label, std::move(changed));
  }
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
  const bool done = edit("Reroll part", [&](const Layout& layout) {
    return Edit{warren::reroll_part(layout, rooms, area, static_cast<int>(fresh_seed().number()))};
  });
  if (!done) return;
  // The new rooms are selected, so that the same key tries again.
  selection = {};
  for (const Room& room : layout().rooms) {
    if (index_of(layout().recipe->keep.rooms, room.id) < 0) selection.rooms.push_back(room.id);
  }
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
  if (!changing()) return;
  const Gesture gesture = std::exchange(gesture_, {});
  const bool replaces = gesture.regenerates && document_.previewing() && layout() != document_.committed();
  const std::string dropped = replaces ? unheld_edits(document_.committed()) : "";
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

void Session::cancel() {
  document_.cancel();
  if (std::exchange(gesture_, {}).regenerates) drop_refused_recipe();
}

void Session::keep_step() {
  if (!playback.rewound()) return;
  if (layout().frozen) return say(frozen_message, Notice::Level::warning);
  const std::string label = fmt::format("Keep step {}", playback.position());
  Layout kept = *playback.frame();
  kept.unknown = layout().unknown;
  kept.favourites = layout().favourites;
  kept.no_build = layout().no_build;
  const bool had_edits = (*playback.steps())[playback.steps()->size()].stage == Stage::edits;
  playback.go_to_end();
  edit(label, [&](const Layout&) {
    return Edit{kept, Selection{},
                had_edits ? "Hand edits came after this step, so they are not part of it." : ""};
  });
}

void Session::set_frozen(bool frozen) {
  finish();
  drop_refused_recipe();
  begin(frozen ? "Freeze" : "Unfreeze");
  Layout changed = layout();
  changed.frozen = frozen;
  document_.preview(std::move(changed));
  finish();
}

void Session::set_favourite(const Seed& seed, bool starred) {
  finish();
  begin(fmt::format("{} seed {}", starred ? "Star" : "Unstar", seed.text()));
  Layout changed = layout();
  std::erase(changed.favourites, seed);
  if (starred) changed.favourites.push_back(seed);
  document_.preview(std::move(changed));
  finish();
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
