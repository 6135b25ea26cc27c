#include "ui/state/files/files.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/document/host.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/tilesets.hpp"
#include "core/generate/catalog.hpp"
#include "warren/file.hpp"
#include "warren/tiles.hpp"

namespace warren::ui {
namespace {

constexpr double copy_delay = 1.5;  // seconds

Question replace_question(const Path& path, const Files::Then& rename, const Files::Then& replace,
                          const std::string& kept) {
  return {fmt::format("{} {}?", kept.empty() ? "Replace" : "Update", path_text(path.filename())),
          fmt::format("There is a file of that name in {}. {}", path_text(path.parent_path()), kept),
          {{"Choose another name", rename}, {kept.empty() ? "Replace" : "Update", replace}}};
}

constexpr const char* other_revision_notice =
    "Another version of Warren generated this level. The map is as you saved it, but other seeds, "
    "starred ones too, now give different maps.";

bool has_floor_from_another_revision(const Project& project) {
  return std::ranges::any_of(project.floors,
                             [](const Floor& floor) { return is_from_another_revision(*floor.layout); });
}

std::string age_text(std::filesystem::file_time_type time) {
  const auto minutes =
      std::chrono::duration_cast<std::chrono::minutes>(std::filesystem::file_time_type::clock::now() - time)
          .count();
  if (minutes < 1) return "a moment ago";
  if (minutes < 120) return counted(minutes, "minute") + " ago";
  return (minutes / 60 < 48 ? counted(minutes / 60, "hour") : counted(minutes / 60 / 24, "day")) + " ago";
}

}  // namespace

std::string Files::name() const {
  return file_ ? path_text(file_->path().filename()) : "Untitled";
}

std::string Files::stem() const {
  return source().empty() ? "level" : path_text(source().stem());
}

std::string Files::window_title() const {
  return fmt::format("{}{} - Warren", name(), session_.document().unsaved() ? " (unsaved)" : "");
}

Path Files::start_folder() const {
  std::error_code ignored;
  const std::vector<Path>& recent = settings_.recent_folders;
  for (const Path& folder :
       {file_ ? file_->path().parent_path() : Path(), recent.empty() ? Path() : recent[0], documents_folder_,
        std::filesystem::current_path(ignored)}) {
    if (std::filesystem::is_directory(folder, ignored)) return folder;
  }
  return home_folder();
}

void Files::guard(const std::string& doing, const Then& then) {
  worker_.wait();
  session_.changes.settle();
  if (!session_.document().unsaved()) return then();
  prompts_.question = {fmt::format("Save {} before {}?", name(), doing),
                       "It has changes that will be lost otherwise.",
                       {{"Save", [this, then] { save(then); }}, {"Don't save", then}}};
}

void Files::adopt(Project project, std::optional<LayoutFile> file, const std::string& label) {
  drop_copy();
  session_.replace(std::move(project), label);
  file_ = std::move(file);
  imported_.clear();
}

void Files::begin_new(Project project, const Then& then) {
  guard("starting a new map", [this, then, fresh = std::move(project)] {
    adopt(fresh, std::nullopt, "New");
    if (then) then();
  });
}

void Files::browse_and_open(const std::string& title) {
  browse({title, false, "", [this](const Path& path) { open(path); }});
}

void Files::in_background(const std::string& notice, std::function<Then()> work) {
  worker_.wait();
  worker_.ask([work = std::move(work)](Progress&) { return work(); },
              [this](const Error& error) { session_.notices.complain(error.what()); });
  if (busy()) session_.notices.say(notice);
}

void Files::open(const Path& path) {
  const Then go_on = [this, path] {
    guard("opening another", [this, path] { read_in_background(path, Twins::refuse); });
  };
  if (!session_.document().unsaved()) return go_on();
  // Nobody should be asked to give up their work for a file that then does not open.
  in_background("Reading " + path_text(path), [path, go_on] {
    LayoutFile(path).load(nullptr, Twins::renumber);
    return Then(go_on);
  });
}

void Files::load(const Path& path) {
  read(path, Twins::refuse, {})();
}

void Files::read_in_background(const Path& path, Twins twins) {
  in_background("Opening " + path_text(path),
                [this, path, twins, paint = session_.scenes.preparer] { return read(path, twins, paint); });
}

Files::Then Files::read(const Path& path, Twins twins, const Preparer& paint) {
  try {
    LayoutFile file(full_path(path));
    std::vector<std::string> warnings;
    const Project project = file.load(&warnings, twins);
    return [=, this, scene = prepared_scene(project.floors[0].layout, paint)] {
      session_.scenes.offer(scene);
      take(project, file, twins, warnings);
    };
  } catch (const Error& error) {
    if (error.code() != code::duplicate_id) throw;
    return [this, path, error] {
      prompts_.question = {"Give one of them a new id?",
                           fmt::format("{} The file stays as it is until you save.", error.what()),
                           {{"Give a new id", [this, path] { read_in_background(path, Twins::renumber); }}}};
    };
  }
}

void Files::take(Project project, const LayoutFile& file, Twins twins, std::vector<std::string> warnings) {
  // A save must not turn another program's file into one of Warren's.
  adopt(std::move(project), file.imported() ? std::nullopt : std::optional(file), "Open");
  if (file.imported()) imported_ = file.path();
  if (file.imported() || twins == Twins::renumber) session_.changes.mark_unsaved();
  for (int floor = 0; floor < session_.project().size(); ++floor) {
    const Tileset& tileset = tileset_of(session_.project()[floor]);
    std::error_code ignored;
    if (tileset.floors_own && !tileset.image.empty() &&
        !std::filesystem::exists(file_of(tileset, tileset.image), ignored))
      warnings.push_back(fmt::format("Floor {}'s tileset lacks its image, {}.", floor + 1, tileset.image));
  }
  if (has_floor_from_another_revision(session_.project())) warnings.emplace_back(other_revision_notice);
  settings_.remember(file.path());
  session_.notices.say((file.imported() ? "Imported " : "Opened ") + path_text(file.path()));
  if (!warnings.empty()) session_.notices.warn(joined(warnings, " "));
}

void Files::write(const LayoutFile& file, const Then& then) {
  in_background("Saving " + path_text(file.path()),
                [this, file, then, project = session_.project()]() -> Then {
                  LayoutFile saved = file;
                  saved.save(project);
                  return [this, saved, then, project] {
                    if (is_copy_of(project, session_.project())) session_.changes.mark_saved();
                    session_.notices.say("Saved " + path_text(saved.path()));
                    settings_.remember(saved.path());
                    if (file_ && file_->path() != saved.path()) ++copies_;
                    file_ = saved;
                    if (!autosave_.busy()) drop_copy();
                    if (then) then();
                  };
                });
}

void Files::save(const Then& then) {
  session_.changes.settle();
  if (!file_) return save_as(then);
  if (!file_->would_overwrite_other_work()) return write(*file_, then);
  prompts_.question = {
      fmt::format("{} is different on disk", name()),
      "The file is not what this window last opened or saved. Another program may have changed it.",
      {{"Save as…", [this, then] { save_as(then); }},
       {"Overwrite", [this, then, file = *file_] { write(file, then); }}}};
}

LayoutFile Files::file_at(const Path& path) const {
  return file_ && file_->path() == path ? *file_ : LayoutFile(path);
}

void Files::save_as(const Then& then) {
  session_.changes.settle();
  // A new level goes where the last one is, and not among the rooms or tables that were brought into it.
  Path folder = source().empty() && !settings_.recent.empty() ? settings_.recent[0].parent_path()
                                                              : source().parent_path();
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored)) folder = documents_folder_;
  if (!std::filesystem::is_directory(folder, ignored)) folder = std::filesystem::current_path(ignored);
  browse({.title = "Save as",
          .saving = true,
          .name = file_ ? name() : stem() + (imported_.empty() ? ".json" : "-warren.json"),
          .run = [this, then](const Path& path) { write(file_at(path), then); },
          .folder = folder,
          .for_document = true});
}

void Files::browse(FilePrompt prompt) {
  using Wanted = FilePrompt::Wanted;
  if (prompt.folder.empty()) prompt.folder = start_folder();
  if (!system_dialog_) {
    prompts_.file = std::move(prompt);
  } else if (prompt.wanted == Wanted::file_or_folder) {
    const auto browse_for = [&](Wanted wanted) {
      prompt.wanted = wanted;
      return [this, prompt] { browse(prompt); };
    };
    prompts_.question = {prompt.title,
                         "Choose a whole folder, or one file.",
                         {{"A folder…", browse_for(Wanted::folder)}, {"A file…", browse_for(Wanted::file)}}};
  } else {
    for_system_dialog_ = std::move(prompt);
    // The window stands still behind the dialog, so a frame is drawn first without the menu that led here.
    frames_until_dialog_ = 2;
  }
}

void Files::take_choice(const FilePrompt& prompt, const Path& path, bool already_asked) {
  std::error_code ignored;
  settings_.remember_folder(std::filesystem::is_directory(path, ignored) ? path : path.parent_path());
  const bool asks = prompt.saving && !already_asked &&
                    (prompt.for_document ? file_at(path).would_overwrite_other_work()
                                         : std::filesystem::exists(path, ignored));
  if (!asks) return prompt.run(path);
  prompts_.question = replace_question(
      path, [this, prompt] { browse(prompt); }, [run = prompt.run, path] { run(path); }, prompt.on_replacing);
}

void Files::show_system_dialog(const FilePrompt& prompt) {
  Path chosen;
  try {
    chosen = system_dialog_(prompt);
  } catch (const Error& error) {
    // The designer must still be able to save.
    session_.notices.complain(error.what());
    system_dialog_ = nullptr;
    return browse(prompt);
  }
  if (chosen.empty()) return;
  const Path path = prompt.completed(chosen);
  take_choice(prompt, full_path(path), path == chosen);
}

void Files::poll() {
  worker_.poll();
  if (!for_system_dialog_ || --frames_until_dialog_ > 0) return;
  const FilePrompt prompt = std::move(*for_system_dialog_);
  for_system_dialog_.reset();
  show_system_dialog(prompt);
}

void Files::quit() {
  guard("closing", [this] {
    drop_copy();
    quitting_ = true;
  });
}

bool Files::offer_recovery() {
  std::vector<RecoverySlot> slots = RecoverySlot::claim_abandoned(recovery_folder_);
  if (slots.empty()) return false;
  const auto slot = std::make_shared<RecoverySlot>(std::move(slots[0]));
  const std::optional<LayoutFile> origin = slot->origin();
  const std::string more =
      slots.size() == 1 ? "" : fmt::format(" File > Recover unsaved work has {} more.", slots.size() - 1);
  slots.clear();
  prompts_.question = {
      "Recover unsaved work?",
      fmt::format("Warren ended with unsaved changes to {}, last copied {}. Recovering them changes no file "
                  "until you save.{}",
                  origin ? path_text(origin->path()) : "an untitled map", age_text(slot->stored_at()), more),
      {{"Recover", [this, slot] { guard("recovering", [this, slot] { recover(std::move(*slot)); }); }},
       {"Discard",
        [this, slot] {
          slot->discard();
          offer_recovery();
        }},
       {"Later"}}};
  return true;
}

void Files::recover(RecoverySlot slot) {
  session_.notices.attempt([&] {
    adopt(LayoutFile(slot.copy()).load(nullptr), slot.origin(), "Recover");
    session_.changes.mark_unsaved();
    session_.notices.say("Recovered the unsaved work");
    if (has_floor_from_another_revision(session_.project()))
      session_.notices.say(other_revision_notice, Notice::Level::warning);
    slot_ = std::move(slot);
    copied_ = session_.document().project();
  });
}

bool Files::at_risk() const {
  return !quitting_ && (session_.document().unsaved() || session_.document().previewing());
}

bool Files::copy_pending() const {
  return autosave_.busy() || (at_risk() && !(copied_ && is_copy_of(*copied_, session_.document().project())));
}

void Files::drop_copy() {
  autosave_.wait();
  if (slot_ && copied_) slot_->discard();
  copied_.reset();
  copy_due_.reset();
}

void Files::keep_copy(double now) {
  autosave_.poll();
  if (autosave_.busy()) return;
  if (!at_risk()) return drop_copy();
  if (!copy_pending()) return;
  if (!copy_due_) copy_due_ = now + copy_delay;
  if (now < *copy_due_) return;
  copy_due_.reset();
  copied_ = session_.document().project();
  // The autosave thread owns the recovery file while it writes.
  const auto store = [this, project = *copied_, origin = file_](Progress&) -> Worker::Then {
    if (!slot_) slot_ = RecoverySlot::create(recovery_folder_);
    slot_->store(project, origin);
    return [this] { copy_failed_ = false; };
  };
  autosave_.ask(store, [this](const Error& error) {
    if (!std::exchange(copy_failed_, true))
      session_.notices.warn(fmt::format("Unsaved work is not safe from a crash. {}", error.what()));
  });
}

}  // namespace warren::ui
