#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ui/dialogs/chooser_sheet.hpp"
#include "ui/dialogs/dialog_parts.hpp"
#include "ui/dialogs/file_browser.hpp"
#include "ui/dialogs/manual_sheet.hpp"
#include "ui/dialogs/rooms_sheet.hpp"
#include "ui/dialogs/search_sheet.hpp"
#include "ui/kit/job.hpp"
#include "ui/panel.hpp"
#include "ui/state/files/exporter.hpp"
#include "ui/state/views/map_view.hpp"
#include "ui/state/views/tabs.hpp"

namespace warren::ui {

/// The options, with those that the sheet hides just now set to their defaults.
ExportOptions as_shown(ExportOptions options);

/// The formats, the options of the chosen one, and what it will look like.
class ExportSheet {
 public:
  explicit ExportSheet(Files& files);
  /// Gives true to export, false to cancel, and nothing while it stays open.
  std::optional<bool> draw(const Panel& panel, DialogKeys keys);
  [[nodiscard]] bool busy() const { return preview_.busy(); }

 private:
  struct Request {
    Project project;
    ExportOptions options;
    Point size;
    friend bool operator==(const Request&, const Request&) = default;
  };
  struct Shown {
    std::shared_ptr<const Image> image;
    std::string caption;
    std::string warning;
  };
  void option_row(const Panel& panel, const ExportOption& option);
  void preview(const Panel& panel, ImRect where);

  Files& files_;
  std::string trouble_;
  std::optional<Request> stopped_;
  double idle_at_ = 0;  ///< when no preview was last under way
  Job<Request, Shown> preview_;
};

/// Shows whatever the editor is asking, one thing at a time, in front of everything else.
class Dialogs {
 public:
  explicit Dialogs(Editor& editor);
  void draw(const Panel& panel, DialogKeys keys);
  [[nodiscard]] bool busy() const {
    return showing_ == Kind::sheet && (exports_.busy() || chooser_.busy() || rooms_.busy());
  }

 private:
  /// A kind that comes earlier here is shown over the later kinds.
  enum class Kind { question, text, file, sheet, none };
  Closing fill(const Panel& panel, DialogKeys keys, bool opening);

  Editor& editor_;
  FileBrowser browser_;
  ExportSheet exports_;
  ChooserSheet chooser_;
  Manual manual_;
  ManualSheet manual_sheet_;
  SearchSheet search_;
  RoomsSheet rooms_;
  Kind showing_ = Kind::none;
  Sheet sheet_ = Sheet::none;  ///< as of the last frame
};

void shortcuts_sheet(const std::string& walking_keys);

}  // namespace warren::ui
