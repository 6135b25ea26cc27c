#include "ui/state/views/furnish_editor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/edit/furnishing.hpp"
#include "core/furnish/catalog.hpp"
#include "core/params/values.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// The name, with a number after it if `find` finds that name.
template <class Find>
std::string free_name(const Furnishing& own, const std::string& name, Find find) {
  std::string numbered = name;
  for (int number = 2; find(own, numbered) != nullptr; ++number)
    numbered = fmt::format("{} {}", name, number);
  return numbered;
}

}  // namespace

Furnishing FurnishEditor::at_hand() const {
  Furnishing all = furnishing_of(session_.project());
  for (const Purpose& each : library_.furnishing().purposes) {
    if (find_purpose(all, each.name) == nullptr) all.purposes.push_back(each);
  }
  for (const warren::Theme& each : library_.furnishing().themes) {
    if (find_theme(all, each.name) == nullptr) all.themes.push_back(each);
  }
  return all;
}

std::string FurnishEditor::theme_name() const {
  const Recipe* recipe = session_.recipe();
  const std::string name = recipe != nullptr ? value_or(recipe->params, theme_key, std::string()) : "";
  return same_word(name, no_theme) ? "" : name;
}

bool FurnishEditor::change_level(const std::string& label, const std::function<Project(Project)>& change) {
  session_.changes.settle();
  session_.playback.go_to_end();
  return session_.changes.edit_project(
      label, [&](Project project, int floor) { return Outcome{change(std::move(project)), floor}; });
}

bool FurnishEditor::change_own(const std::string& label, const std::function<void(Furnishing&)>& change) {
  return change_level(label, [&](Project project) {
    Furnishing own = furnishing_of(project);
    change(own);
    return with_furnishing(std::move(project), own);
  });
}

void FurnishEditor::bring_purposes(Furnishing& own, const warren::Theme& theme) const {
  for (const ThemePart& part : theme.parts) {
    if (find_purpose(own, part.purpose) == nullptr) copy_purpose(own, library_.furnishing(), part.purpose);
  }
}

void FurnishEditor::furnish_rooms(const std::vector<Id>& rooms, const std::optional<std::string>& name) {
  const std::string label = "Furnish " + selection_text(session_.layout(), {rooms});
  session_.changes.edit_project(label, [&](Project project, int floor) {
    Furnishing own = furnishing_of(project);
    if (name && find_purpose(own, *name) == nullptr) copy_purpose(own, library_.furnishing(), *name);
    if (own != furnishing_of(project[floor])) project = with_furnishing(std::move(project), own);
    Edit made = furnish_as(project[floor], rooms, name);
    return on_floor(std::move(project), floor, std::move(made));
  });
}

void FurnishEditor::choose_theme(const std::string& name) {
  Recipe recipe = *session_.recipe();
  const Furnishing all = at_hand();
  if (const warren::Theme* theme = find_theme(all, name); theme != nullptr) {
    if (find_theme(recipe.furnishing, name) == nullptr) put_theme(recipe.furnishing, *theme);
    bring_purposes(recipe.furnishing, *theme);
  }
  recipe.params[std::string(theme_key)] = name.empty() ? std::string(no_theme) : name;
  session_.recipes.set("Change theme", std::move(recipe));
}

void FurnishEditor::change(const std::string& label, const Purpose& changed) {
  change_own(label, [&](Furnishing& own) { put_purpose(own, changed); });
}

void FurnishEditor::change(const std::string& label, const warren::Theme& changed) {
  change_own(label, [&](Furnishing& own) {
    put_theme(own, changed);
    bring_purposes(own, changed);
  });
}

void FurnishEditor::add(Purpose added) {
  added.name = free_name(at_hand(), added.name, find_purpose);
  const bool done = change_own("Add the purpose " + added.name, [&](Furnishing& own) {
    put_purpose(own, added);
    if (const warren::Theme* theme = find_theme(own, theme_name())) {
      warren::Theme joined = *theme;
      joined.parts.push_back({added.name});
      put_theme(own, std::move(joined));
    }
  });
  if (done) purpose = added.name;
}

void FurnishEditor::add(warren::Theme added) {
  added.name = free_name(at_hand(), added.name, find_theme);
  Recipe recipe = *session_.recipe();
  recipe.params[std::string(theme_key)] = added.name;
  const std::string label = "Add the theme " + added.name;
  put_theme(recipe.furnishing, std::move(added));
  if (session_.notices.attempt([&] { require_valid(recipe.furnishing); }))
    session_.recipes.set(label, std::move(recipe));
}

void FurnishEditor::rename_purpose(const std::string& old, const std::string& name) {
  const bool done =
      change_level((name.empty() ? "Remove the level's purpose " : "Rename the purpose ") + old,
                   [&](Project project) { return with_purpose_renamed(std::move(project), old, name); });
  if (done && !name.empty()) purpose = name;
}

void FurnishEditor::rename_theme(const std::string& old, const std::string& name) {
  change_level((name.empty() ? "Remove the level's theme " : "Rename the theme ") + old,
               [&](Project project) { return with_theme_renamed(std::move(project), old, name); });
}

void FurnishEditor::give_tileset_to_theme() {
  change_level("Give the tileset to the theme",
               [&](Project project) { return with_tileset_in_theme(std::move(project), session_.floor()); });
}

void FurnishEditor::take_purpose_from_library(const std::string& name) {
  change_own("Take the library's " + name,
             [&](Furnishing& own) { copy_purpose(own, library_.furnishing(), name); });
}

void FurnishEditor::take_theme_from_library(const std::string& name) {
  change_own("Take the library's " + name,
             [&](Furnishing& own) { copy_theme(own, library_.furnishing(), name); });
}

}  // namespace warren::ui
