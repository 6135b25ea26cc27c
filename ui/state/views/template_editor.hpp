#pragma once

#include <optional>
#include <string>

#include "ui/state/files/library.hpp"
#include "ui/state/session/session.hpp"
#include "ui/state/views/map_view.hpp"

namespace warren::ui {

/// A template that is open for editing, as a document of one room with its own history.
class TemplateEditor {
 public:
  TemplateEditor(Session& level, Library& library) : session({}), level_(level), library_(library) {
    view.of_template = true;
  }

  [[nodiscard]] bool is_open() const { return opened_.has_value(); }
  void open(const Template& original);
  /// Opens a plain room that the library does not have yet.
  void open_new();
  /// The template as it now is. Throws Error if it cannot be used.
  [[nodiscard]] Template result() const;
  [[nodiscard]] bool changed() const;
  /// From the drawing's tiles to the template's, whose floor keeps its corner.
  [[nodiscard]] Point offset() const;
  /// The art, where it would lie on the drawing if that were saved.
  [[nodiscard]] Backdrop backdrop();
  /// Stores the template in the library and closes. False, with a notice, if it cannot be used.
  bool save();
  void close() { opened_.reset(); }

  Session session;
  MapView view;
  Template settings;  ///< the parts of the template that are not drawn

 private:
  Session& level_;
  Library& library_;
  std::optional<Template> opened_;
  bool fresh_ = false;
};

}  // namespace warren::ui
