#pragma once

#include <deque>
#include <vector>

#include "ui/kit/input.hpp"

namespace warren::ui {

/// Hands out events so that a frame never sees a press and its release, or a move and a click, together.
class EventQueue {
 public:
  /// Shift+Insert and Ctrl+Insert come out as Ctrl+V and Ctrl+C.
  void push(Event event);
  [[nodiscard]] bool empty() const { return waiting_.empty(); }
  /// Whether the next events only move the pointer or the wheel.
  [[nodiscard]] bool only_looks() const;
  std::vector<Event> take_frame();

 private:
  std::deque<Event> waiting_;
};

}  // namespace warren::ui
