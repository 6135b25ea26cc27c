#include "ui/state/files/library.hpp"

#include <algorithm>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/furnishing.hpp"
#include "core/edit/patterns.hpp"
#include "core/floors/tilesets.hpp"
#include "core/furnish/catalog.hpp"
#include "core/io/format.hpp"
#include "core/io/layout_file.hpp"
#include "core/templates/templates.hpp"
#include "warren/file.hpp"

namespace warren::ui {
namespace {

const std::vector<Template>& used_by(const Session& session) {
  static const std::vector<Template> none;
  return session.recipe() != nullptr ? session.recipe()->templates : none;
}

/// Adds a template, in place of any namesake.
void put_template(std::vector<Template>& templates, const Template& added) {
  const auto old = std::ranges::find(templates, added.name, &Template::name);
  (old != templates.end() ? *old : templates.emplace_back()) = added;
}

}  // namespace

Library::Library(Session& session, Path file) : session_(session), file_(std::move(file)) {
  keep_in_step();
}

std::vector<const Template*> Library::all() const {
  std::vector<const Template*> list;
  const auto add = [&](const Template& each) {
    if (std::ranges::count(list, each.name, &Template::name) == 0) list.push_back(named(each.name));
  };
  std::ranges::for_each(own_, add);
  for (const Template& each : used_by(session_)) {
    if (find_named(built_in_templates(), each.name) == nullptr) add(each);
  }
  std::ranges::for_each(built_in_templates(), add);
  return list;
}

const Template* Library::named(const std::string& name) const {
  for (const std::vector<Template>* list : {&used_by(session_), &own_, &built_in_templates()}) {
    if (const Template* found = find_named(*list, name)) return found;
  }
  return nullptr;
}

bool Library::in_use(const std::string& name) const {
  return find_named(used_by(session_), name) != nullptr;
}

bool Library::is_own(const std::string& name) const {
  return find_named(own_, name) != nullptr;
}

void Library::set_in_use(const std::vector<Template>& templates, bool used) {
  if (session_.recipe() == nullptr) return;
  Recipe recipe = *session_.recipe();
  for (const Template& each : templates) {
    if (used) {
      put_template(recipe.templates, each);
    } else if (std::erase_if(recipe.templates, [&](const Template& t) { return t.name == each.name; }) > 0 &&
               !is_own(each.name) && find_named(built_in_templates(), each.name) == nullptr) {
      // The template came with the file, and would otherwise be gone from the panel.
      add(each);
    }
  }
  if (recipe.templates == session_.recipe()->templates) return;
  const std::string what = templates.size() == 1 ? "the template " + templates[0].name
                                                 : counted(std::ssize(templates), "template");
  session_.recipes.set((used ? "Use " : "Stop using ") + what, std::move(recipe));
}

void Library::use_only(const std::vector<Template>& templates) {
  if (session_.recipe() == nullptr) return;
  Recipe recipe = *session_.recipe();
  for (const Template& each : std::exchange(recipe.templates, templates)) {
    if (!is_own(each.name) && find_named(built_in_templates(), each.name) == nullptr) add(each);
  }
  session_.recipes.set("Use " + counted(std::ssize(templates), "template"), std::move(recipe));
}

void Library::add(const Template& added) {
  put_template(own_, added);
  changed_ = true;
}

void Library::revise(const std::vector<Revision>& revisions) {
  session_.changes.settle();
  const std::vector<Revision> used = filtered(revisions, [&](const Revision& each) {
    const std::string& name = each.old.name;
    return in_use(name) || std::ranges::any_of(session_.project().floors, [&](const Floor& floor) {
             const Layout& level = *floor.layout;
             return (level.recipe && find_named(level.recipe->templates, name) != nullptr) ||
                    has_item(level.rooms, name, &Room::made_from);
           });
  });
  if (!used.empty()) {
    session_.playback.go_to_end();
    const Project before = session_.project();
    const std::string what =
        used.size() == 1 ? "the template " + used[0].changed.name : counted(std::ssize(used), "template");
    session_.changes.edit_project("Edit " + what, [&](Project project, int floor) {
      std::vector<std::string> caveats;
      for (const auto& [old, changed] : used) {
        TemplateUpdate made = update_template_everywhere(std::move(project), old, changed);
        project = std::move(made.project);
        if (!made.caveat.empty()) caveats.push_back(std::move(made.caveat));
      }
      return Outcome{std::move(project), floor, {}, joined(caveats, "\n")};
    });
    session_.recipes.note_template_change(before);
  }
  for (const auto& [old, changed] : revisions) {
    const auto own = std::ranges::find(own_, old.name, &Template::name);
    // A level may hold an older copy of the designer's template, or a namesake. Then only that copy changes.
    if (own != own_.end() && *own != old && has_item(used, old, &Revision::old)) continue;
    if (own != own_.end()) own->name = changed.name;
    add(changed);
  }
}

void Library::duplicate(const Template& original) {
  Template copy = original;
  copy.name = unused_name(original.name);
  add(copy);
  session_.notices.say("Added the template " + copy.name);
}

const Template* Library::other_version(const std::string& name) const {
  const Template* copy = find_named(used_by(session_), name);
  const Template* own = find_named(own_, name);
  return copy != nullptr && own != nullptr && *copy != *own ? own : nullptr;
}

std::string Library::first_differing() const {
  const auto found =
      std::ranges::find_if(own_, [&](const Template& each) { return other_version(each.name) != nullptr; });
  return found != own_.end() ? found->name : "";
}

void Library::choose_version(const std::string& name, Winner winner) {
  if (other_version(name) == nullptr) return;
  const Template own = *other_version(name);
  const Template copy = *named(name);
  if (winner == Winner::library) return revise({{copy, own}});
  if (winner == Winner::both) duplicate(own);
  add(copy);
}

void Library::change(const Template& changed, unsigned slider) {
  // A level may hold an older copy of the designer's template, or a namesake. Then only that copy changes.
  const Template* own = find_named(own_, changed.name);
  if (own != nullptr ? *own == *named(changed.name) : !in_use(changed.name)) add(changed);
  if (!in_use(changed.name)) return;
  Recipe recipe = *session_.recipe();
  put_template(recipe.templates, changed);
  session_.recipes.preview({"Change the template " + changed.name, slider}, std::move(recipe));
}

void Library::remove(const std::string& name) {
  if (const Template* found = named(name)) set_in_use({*found}, false);
  std::erase_if(own_, [&](const Template& each) { return each.name == name; });
  changed_ = true;
}

std::string Library::unused_name(const std::string& name, const std::vector<Template>& others) const {
  for (int number = 1;; ++number) {
    std::string numbered = number == 1 ? name : fmt::format("{} {}", name, number);
    if (named(numbered) == nullptr && find_named(others, numbered) == nullptr) return numbered;
  }
}

void Library::keep_pattern(const Flow& pattern, const std::vector<Flow>& source) {
  if (!session_.notices.attempt([&] { put_pattern(patterns_, pattern, source); })) return;
  pattern_changes_.emplace_back(
      [pattern, source](std::vector<Flow>& patterns) { put_pattern(patterns, pattern, source); });
  changed_ = true;
}

void Library::forget_pattern(const std::string& name) {
  pattern_changes_.emplace_back([name](std::vector<Flow>& patterns) {
    std::erase_if(patterns, [&](const Flow& pattern) { return same_word(pattern.name, name); });
  })(patterns_);
  changed_ = true;
}

bool Library::change_furnishing(std::function<void(Furnishing&)> change) {
  Furnishing changed = furnishing_;
  change(changed);
  if (!session_.notices.attempt([&] { require_valid(changed); })) return false;
  furnishing_ = std::move(changed);
  furnishing_changes_.push_back(std::move(change));
  changed_ = true;
  return true;
}

std::vector<std::string> Library::load_furnishing_of(const Path& file) {
  Furnishing loaded = load_furnishing(file);
  loaded.stock.clear();  // tables belong to a level
  std::vector<std::string> clashes;
  const auto drop_namesakes = [&](auto& theirs, const auto& mine) {
    std::erase_if(theirs, [&](const auto& item) {
      const auto* own = with_name(mine, item.name);
      if (own != nullptr && *own != item) clashes.push_back(in_quotes(item.name));
      return own != nullptr;
    });
  };
  drop_namesakes(loaded.purposes, furnishing_.purposes);
  drop_namesakes(loaded.themes, furnishing_.themes);
  if (loaded == Furnishing{}) return clashes;
  if (!change_furnishing([loaded](Furnishing& own) { put_all(own, loaded); })) return clashes;
  session_.notices.say(fmt::format("The Furnish tab has {} and {} more",
                                   counted(std::ssize(loaded.purposes), "purpose"),
                                   counted(std::ssize(loaded.themes), "theme")));
  return clashes;
}

void Library::load(const Path& file) {
  session_.notices.attempt([&] {
    std::vector<std::string> warnings;
    std::vector<Template> loaded = load_library(file, &warnings);
    std::vector<std::string> renamed;
    for (Template& each : loaded) {
      const Template* built_in = find_named(built_in_templates(), each.name);
      const auto clashes = [&](const std::vector<Template>& here) {
        const Template* namesake = find_named(here, each.name);
        return namesake != nullptr && *namesake != each && (built_in == nullptr || *namesake != *built_in);
      };
      if (!clashes(own_) && !clashes(used_by(session_))) continue;
      // Loading the same file again finds the copy that the first time made.
      const auto same = std::ranges::find_if(own_, [&](Template other) {
        return std::exchange(other.name, each.name).starts_with(each.name + ' ') && other == each;
      });
      const std::string name = same != own_.end() ? same->name : unused_name(each.name, loaded);
      renamed.push_back(in_quotes(std::exchange(each.name, name)) + " as " + in_quotes(name));
    }
    for (const Template& each : loaded) add(each);
    set_in_use(loaded, true);
    if (const std::vector<std::string> clashes = load_furnishing_of(file); !clashes.empty()) {
      warnings.push_back(fmt::format("Your library keeps its own {}. To load the file's, remove yours first.",
                                     joined(clashes)));
    }
    if (!renamed.empty())
      warnings.push_back(fmt::format(
          "You have {}, so this loaded {}.",
          renamed.size() == 1 ? "another template of the same name" : "other templates of the same names",
          joined(renamed)));
    session_.changes.remark(joined(warnings, "\n"));
  });
}

void Library::save(const Path& file) {
  const std::vector<Template>& templates = used_by(session_).empty() ? own_ : used_by(session_);
  Furnishing own = furnishing_;
  put_all(own, furnishing_of(session_.project()));
  own.stock.clear();
  if (session_.notices.attempt([&] { save_library(templates, own, file); })) {
    const std::string more = own == Furnishing{} ? "" : ", with your purposes and themes,";
    session_.notices.say(
        fmt::format("Saved {}{} to {}", counted(std::ssize(templates), "template"), more, path_text(file)));
  }
}

void Library::merge_with(const std::vector<Template>& theirs) {
  const auto same = [](const Template* a, const Template* b) {
    return a == nullptr || b == nullptr ? a == b : *a == *b;
  };
  std::vector<Template> merged;
  for (const Template& other : theirs) {
    const Template* mine = find_named(own_, other.name);
    const bool untouched = same(&other, find_named(stored_, other.name));
    if (!untouched || mine != nullptr) merged.push_back(untouched ? *mine : other);
  }
  for (const Template& mine : own_) {
    if (same(&mine, find_named(stored_, mine.name)) || same(&mine, find_named(merged, mine.name))) continue;
    const bool taken = find_named(merged, mine.name) != nullptr;
    const std::string name = taken ? unused_name(mine.name, merged) : mine.name;
    merged.emplace_back(mine).name = name;
    if (taken)
      trouble = fmt::format("Another Warren has saved a different template {}, so yours is kept as {}.",
                            in_quotes(mine.name), in_quotes(name));
  }
  own_ = std::move(merged);
}

void Library::keep_in_step() {
  if (!watch_.changed(file_) && !changed_) return;
  std::error_code ignored;
  if (!std::exchange(changed_, false) && !std::filesystem::exists(file_, ignored)) return;
  trouble.clear();
  try {
    take_turn_with(file_, [&] {
      // A file that cannot be read is left as it is, for its owner to mend.
      Fields unknown;
      const bool there = std::filesystem::exists(file_, ignored);
      const std::vector<Template> theirs =
          there ? read_from(parse_library(read_file(file_), &unknown), file_) : stored_;
      merge_with(theirs);
      stored_ = theirs;
      if (there) patterns_ = patterns_in(unknown);
      for (const auto& change : pattern_changes_) change(patterns_);
      put_patterns_in(unknown, patterns_);
      if (there) furnishing_ = read_from(furnishing_in(unknown), file_);
      for (const auto& change : furnishing_changes_) change(furnishing_);
      put_furnishing_in(unknown, bound_for(furnishing_, file_));
      if (own_ != theirs || !there || !pattern_changes_.empty() || !furnishing_changes_.empty())
        write_unless_newer(file_, format_library(bound_for(own_, file_), unknown));
      pattern_changes_.clear();
      furnishing_changes_.clear();
      stored_ = own_;
      watch_.changed(file_);
    });
  } catch (const Error& error) {
    trouble = fmt::format(
        "Your library of templates, {}, cannot be used, and new templates are not kept for next time. {}",
        path_text(file_), capitalized(error.what()));
  }
}

}  // namespace warren::ui
