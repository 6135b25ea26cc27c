#include "ui/state/views/stray_typing.hpp"

#include <utility>

#include "core/base/text.hpp"

namespace warren::ui {
namespace {

constexpr double between_letters = 0.6;  ///< seconds, for a slow typist
constexpr double between_words = 2;

/// Whether a text field has a use for a key.
bool is_for_text(const KeyChange& pressed) {
  // People select all of a field before they type over it.
  if (pressed.modifiers.ctrl) return pressed.key == 'A' && !pressed.modifiers.shift && !pressed.modifiers.alt;
  return !pressed.modifiers.alt && pressed.key <= key::end;
}

}  // namespace

void StrayTyping::begin(Miss miss) {
  if (miss == Miss::none) return;
  forget();
  miss_ = miss;
}

std::vector<KeyChange> StrayTyping::take_key(const KeyChange& pressed, bool mouse_on_map) {
  if (pressed.key == key::none) return {};
  if (!guarding() || pressed.key == key::escape) {
    const bool dismisses = pressed.key == key::escape && (caught_ || waiting_);
    forget();
    return dismisses ? std::vector<KeyChange>() : std::vector{pressed};
  }
  if (!is_for_text(pressed) || (waiting_ && waiting_->key == pressed.key)) {
    std::vector<KeyChange> commands = waiting_ ? end() : std::vector<KeyChange>();
    commands.push_back(pressed);
    return commands;
  }
  const bool was_on_map = std::exchange(on_map_at_last_key_, mouse_on_map);
  const bool in_mid_sentence = std::exchange(since_last_key_, 0) < between_words && caught_ && was_on_map;
  const bool in_doubt = miss_ == Miss::perhaps || (mouse_on_map && !in_mid_sentence);
  if (waiting_ || !in_doubt) {
    catch_key(pressed.key);
    return {};
  }
  // No word begins with a space, and Space has to be held at once to pan.
  if (pressed.key == key::space) {
    forget();
    return {pressed};
  }
  waiting_ = pressed;
  return {};
}

void StrayTyping::catch_key(Key key) {
  waiting_.reset();
  miss_ = Miss::likely;
  caught_ = true;
  if (key == key::backspace && !text_.empty()) text_.resize(first_bytes(text_, text_.size() - 1).size());
  if (key == key::enter && !text_.empty()) text_ += '\n';
}

void StrayTyping::take_character(char32_t character) {
  if (!guarding()) return;
  append_character(text_, character);
  // An input method, or a letter that has no key of Warren's, types with no key going down.
  if (!waiting_ || character >= 128) catch_key(key::none);
}

std::vector<KeyChange> StrayTyping::advance(double seconds, bool queued) {
  if (!waiting_ || !queued) since_last_key_ += seconds;
  return waiting_ && since_last_key_ > between_letters ? end() : std::vector<KeyChange>();
}

std::vector<KeyChange> StrayTyping::end() {
  miss_ = Miss::none;
  if (!waiting_) return {};
  const KeyChange command = *waiting_;
  forget();
  return {command};
}

}  // namespace warren::ui
