#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "warren/layout.hpp"

namespace warren {

/// A layout with its history. A gesture shows previews and then commits one entry, or none.
class Document {
 public:
  /// Bytes of history, roughly, past which the oldest entries are forgotten.
  static constexpr std::size_t default_memory = std::size_t{512} << 20U;

  /// It counts as saved.
  explicit Document(Layout layout = {}, std::string label = "New", std::size_t memory = default_memory);

  /// The preview if there is one, else the committed layout.
  [[nodiscard]] const Layout& layout() const { return *shared(); }
  [[nodiscard]] const std::shared_ptr<const Layout>& shared() const {
    return preview_ ? preview_ : shared_committed();
  }
  [[nodiscard]] const std::shared_ptr<const Layout>& shared_committed() const {
    return history_[position_].layout;
  }
  [[nodiscard]] const Layout& committed() const { return *shared_committed(); }

  void preview(Layout layout);
  void preview(std::shared_ptr<const Layout> layout) { preview_ = std::move(layout); }
  [[nodiscard]] bool previewing() const { return preview_ != nullptr; }
  void cancel() { preview_.reset(); }
  /// Makes the preview an entry. False, with no entry, if there is none or it changes nothing.
  bool commit(std::string label);
  bool apply(std::string label, Layout layout);

  [[nodiscard]] int entries() const { return static_cast<int>(history_.size()); }
  [[nodiscard]] int position() const { return position_; }
  [[nodiscard]] const std::string& label(int entry) const { return history_[entry].label; }
  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < entries(); }

  /// These drop any preview.
  void go_to(int entry);
  void undo() { go_to(position_ - 1); }
  void redo() { go_to(position_ + 1); }

  [[nodiscard]] bool unsaved() const { return history_[position_].serial != saved_; }
  void mark_saved() { saved_ = history_[position_].serial; }
  void mark_unsaved() { saved_.reset(); }

 private:
  struct Entry {
    std::string label;
    std::shared_ptr<const Layout> layout;
    std::uint64_t serial = 0;
  };

  std::deque<Entry> history_;
  int position_ = 0;
  std::shared_ptr<const Layout> preview_;
  std::optional<std::uint64_t> saved_ = 0;
  std::uint64_t last_serial_ = 0;
  std::size_t memory_;
};

}  // namespace warren
