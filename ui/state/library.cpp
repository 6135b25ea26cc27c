#include "ui/state/library.hpp"

#include <algorithm>
#include <utility>

#include "core/model/fail.hpp"
#include "core/model/templates.hpp"
#include "core/model/text.hpp"
#include "warren/file.hpp"

namespace warren::ui {
namespace {

const std::vector<Template>& used_by(const Session& session) {
  static const std::vector<Template> none;
  return session.recipe() != nullptr ? session.recipe()->templates : none;
}

/// In place of any of its name.
void put_template(std::vector<Template>& templates, const Template& added) {
  const auto old = std::ranges::find(templates, added.name, &Template::name);
  (old != templates.end() ? *old : templates.emplace_back()) = added;
}

}  // namespace

Library::Library(Session& session, Path file) : session_(session), file_(std::move(file)) {
  std::error_code ignored;
  // One that cannot be read is left as it is, for its owner to mend.
  if (std::filesystem::exists(file_, ignored))
    readable_ = session_.attempt([&] { own_ = load_library(file_); });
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
      // It came with the file, and would otherwise be gone from the panel.
      put_template(own_, each);
      stored_ = false;
    }
  }
  if (recipe.templates == session_.recipe()->templates) return;
  const std::string what = templates.size() == 1 ? "the template " + templates[0].name
                                                 : counted(std::ssize(templates), "template");
  session_.set_recipe((used ? "Use " : "Stop using ") + what, std::move(recipe));
}

void Library::add(const std::vector<Template>& templates) {
  for (const Template& each : templates) put_template(own_, each);
  stored_ = false;
  set_in_use(templates, true);
}

void Library::change(const Template& changed) {
  if (is_own(changed.name) || !in_use(changed.name)) {
    put_template(own_, changed);
    stored_ = false;
  }
  if (!in_use(changed.name)) return;
  Recipe recipe = *session_.recipe();
  put_template(recipe.templates, changed);
  session_.preview_recipe("Change the template " + changed.name, std::move(recipe));
}

void Library::remove(const std::string& name) {
  if (const Template* found = named(name)) set_in_use({*found}, false);
  std::erase_if(own_, [&](const Template& each) { return each.name == name; });
  stored_ = false;
}

void Library::load(const Path& file) {
  session_.attempt([&] { add(load_library(file)); });
}

void Library::save(const Path& file) {
  const std::vector<Template>& templates = used_by(session_).empty() ? own_ : used_by(session_);
  if (session_.attempt([&] { save_library(templates, file); })) {
    session_.say(fmt::format("Saved {} to {}", counted(std::ssize(templates), "template"), path_text(file)));
  }
}

void Library::store() {
  if (std::exchange(stored_, true)) return;
  session_.attempt([&] {
    if (!readable_)
      fail("Your templates are not kept for next time, because {} could not be read.", path_text(file_));
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(file_.parent_path(), reported_by_the_write);
    save_library(own_, file_);
  });
}

}  // namespace warren::ui
