#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "warren/layout.hpp"
#include "warren/project.hpp"

namespace warren {

/// A project with its history, and the floor that is being worked on. Entries share the floors that they have
/// in common. A gesture shows previews and then commits one entry, or none.
class Document {
 public:
  /// Bytes of history, roughly, past which the oldest entries are forgotten.
  static constexpr std::size_t default_memory = std::size_t{512} << 20U;

  /// A new document counts as saved.
  explicit Document(Project project = {}, std::string label = "New", std::size_t memory = default_memory);

  /// The preview if there is one, else what is committed.
  [[nodiscard]] const Project& project() const { return preview_ ? *preview_ : committed_project(); }
  [[nodiscard]] const Project& committed_project() const { return history_[position_].project; }
  [[nodiscard]] int floor() const { return preview_ ? preview_floor_ : floor_; }
  [[nodiscard]] int committed_floor() const { return floor_; }
  void set_floor(int floor);

  /// The floor that is being worked on: previewed if there is a preview, or as committed.
  [[nodiscard]] const Layout& layout() const { return *shared(); }
  [[nodiscard]] const Layout& committed() const { return *shared_committed(); }
  [[nodiscard]] const std::shared_ptr<const Layout>& shared() const {
    return project().floors[floor()].layout;
  }
  [[nodiscard]] const std::shared_ptr<const Layout>& shared_committed() const {
    return committed_project().floors[floor_].layout;
  }

  /// Previews a change to the floor that is being worked on.
  void preview(Layout layout);
  /// Previews a change to the whole project, after which `floor` is the one that is worked on.
  void preview(Project project, int floor);
  [[nodiscard]] bool previewing() const { return preview_.has_value(); }
  void cancel() { preview_.reset(); }

  /// Adds the preview to the history. Gives false, and adds nothing, if there is no preview or it changes
  /// nothing.
  bool commit(std::string label);
  bool apply(std::string label, Layout layout);

  [[nodiscard]] int entries() const { return static_cast<int>(history_.size()); }
  [[nodiscard]] int position() const { return position_; }
  [[nodiscard]] const std::string& label(int entry) const { return history_[entry].label; }
  [[nodiscard]] const Project& project_at(int entry) const { return history_[entry].project; }
  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < entries(); }

  /// What `go_to` would show.
  [[nodiscard]] const std::shared_ptr<const Layout>& shared_at(int entry) const;
  /// These drop any preview, and go to the floor that changes.
  void go_to(int entry);
  void undo() { go_to(position_ - 1); }
  void redo() { go_to(position_ + 1); }

  [[nodiscard]] bool unsaved() const { return history_[position_].serial != saved_; }
  void mark_saved() { saved_ = history_[position_].serial; }
  void mark_unsaved() { saved_.reset(); }

 private:
  struct Entry {
    std::string label;
    Project project;
    int floor_before = 0;  ///< the floor that was being worked on before this entry's change
    int floor_after = 0;
    std::uint64_t serial = 0;
    std::size_t bytes = 0;  ///< the size of the floors that are not shared with the previous entry
  };

  [[nodiscard]] int floor_at(int entry) const;

  std::deque<Entry> history_;
  int position_ = 0;
  int floor_ = 0;
  std::optional<Project> preview_;
  int preview_floor_ = 0;
  std::optional<std::uint64_t> saved_ = 0;
  std::uint64_t last_serial_ = 0;
  std::size_t memory_;
};

}  // namespace warren
