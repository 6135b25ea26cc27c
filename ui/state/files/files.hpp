#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/document/recovery.hpp"
#include "core/io/layout_file.hpp"
#include "ui/state/files/settings.hpp"
#include "ui/state/prompts.hpp"
#include "ui/state/session/session.hpp"

namespace warren::ui {

/// The operating system's own file dialog, for a file or for a folder. It returns once it is closed, with an
/// empty path if it was cancelled, and has asked before a file is replaced. Throws Error.
using SystemDialog = std::function<Path(const FilePrompt&)>;

/// New, open, save and quit, with the questions that guard them and the copy that outlives a crash.
class Files {
 public:
  using Then = std::function<void()>;

  Files(Session& session, Prompts& prompts, Settings& settings, Path recovery_folder, Path documents_folder,
        double patience)
      : session_(session),
        prompts_(prompts),
        settings_(settings),
        recovery_folder_(std::move(recovery_folder)),
        documents_folder_(std::move(documents_folder)),
        autosave_(patience),
        worker_(patience) {}

  [[nodiscard]] std::string name() const;
  /// The file that the document was opened from, saved to or imported from; empty for none.
  [[nodiscard]] Path source() const { return file_ ? file_->path() : imported_; }
  /// For naming what is made from the document.
  [[nodiscard]] std::string stem() const;
  [[nodiscard]] std::string window_title() const;
  /// Changes with the document, and when a document that has a file is saved as another.
  [[nodiscard]] int identity() const { return session_.documents() + copies_; }
  [[nodiscard]] bool quitting() const { return quitting_; }

  void begin_new(Project project, const Then& then = {});
  void browse_and_open(const std::string& title);
  void open(const Path& path);
  /// Opens a file at once, on this thread. Throws Error. Its only question is about two items with one id.
  void load(const Path& path);
  void save(const Then& then = {});
  void save_as(const Then& then = {});
  void quit();
  /// Asks for a file, in the system's dialog if there is one, and else in Warren's.
  void browse(FilePrompt prompt);
  /// Hands a chosen path to its prompt, after a question if a file would be replaced and the system's
  /// dialog has not asked that.
  void take_choice(const FilePrompt& prompt, const Path& path, bool already_asked = false);
  void use_system_dialog(SystemDialog dialog) { system_dialog_ = std::move(dialog); }
  /// Empty if the system has none.
  [[nodiscard]] const Path& documents_folder() const { return documents_folder_; }

  /// Call every frame.
  void poll();
  /// Whether a file is being read or written, or the system's dialog is about to open.
  [[nodiscard]] bool busy() const { return worker_.busy() || for_system_dialog_; }

  /// Asks about work that a crashed editor left. False if there is none.
  bool offer_recovery();
  /// Call every frame. Keeps the recovery copy up to date, a little behind the changes.
  void keep_copy(double now);
  [[nodiscard]] bool copy_pending() const;

 private:
  /// Runs `then` once unsaved work has been saved or given up.
  void guard(const std::string& doing, const Then& then);
  /// `work` may throw Error, which becomes a notice.
  void in_background(const std::string& notice, std::function<Then()> work);
  /// May run on any thread. Throws Error. The function that it gives takes the file into the editor.
  Then read(const Path& path, Twins twins, const Preparer& paint);
  void read_in_background(const Path& path, Twins twins);
  void take(Project project, const LayoutFile& file, Twins twins, std::vector<std::string> warnings);
  void adopt(Project project, std::optional<LayoutFile> file, const std::string& label);
  void write(const LayoutFile& file, const Then& then);
  void recover(RecoverySlot slot);
  void drop_copy();
  [[nodiscard]] bool at_risk() const;
  [[nodiscard]] Path start_folder() const;
  /// The document's own file if the path is that, and else another.
  [[nodiscard]] LayoutFile file_at(const Path& path) const;
  void show_system_dialog(const FilePrompt& prompt);

  Session& session_;
  Prompts& prompts_;
  Settings& settings_;
  Path recovery_folder_;
  Path documents_folder_;
  SystemDialog system_dialog_;
  std::optional<FilePrompt> for_system_dialog_;
  int frames_until_dialog_ = 0;
  std::optional<LayoutFile> file_;
  Path imported_;
  std::optional<RecoverySlot> slot_;
  std::optional<Project> copied_;
  std::optional<double> copy_due_;
  bool copy_failed_ = false;

  int copies_ = 0;
  bool quitting_ = false;
  Worker autosave_;
  Worker worker_;
};

}  // namespace warren::ui
