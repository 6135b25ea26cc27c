#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/kit/input.hpp"
#include "ui/kit/missed_fields.hpp"

namespace warren::ui {

/// Keeps the words that follow a click that missed a text field from running as one-key commands.
///
/// After a likely miss, keys are text until the next click or Escape. If the miss is in doubt, or the mouse
/// has gone onto the map, the first key waits a moment: another key makes words of both, and the same key or
/// none makes it a command.
class StrayTyping {
 public:
  /// Each of these three gives the keys that are to run as commands now.
  [[nodiscard]] std::vector<KeyChange> take_key(const KeyChange& pressed, bool mouse_on_map);
  /// Time counts toward a waiting key only while no input is `queued`, so that a slow frame is no pause.
  [[nodiscard]] std::vector<KeyChange> advance(double seconds, bool queued);
  /// For a button that goes down. Keys are commands again.
  [[nodiscard]] std::vector<KeyChange> end();

  void begin(Miss miss);
  void take_character(char32_t character);
  /// Ends the guard, and drops what was typed.
  void forget() { *this = {}; }

  [[nodiscard]] bool guarding() const { return miss_ != Miss::none; }
  [[nodiscard]] bool key_waits() const { return waiting_.has_value(); }
  /// Whether keys were kept from running, so that the designer has to be told.
  [[nodiscard]] bool caught() const { return caught_; }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void catch_key(Key key);

  Miss miss_ = Miss::none;
  std::optional<KeyChange> waiting_;
  bool caught_ = false;
  std::string text_;
  bool on_map_at_last_key_ = false;
  double since_last_key_ = 0;
};

}  // namespace warren::ui
