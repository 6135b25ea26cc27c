#include "ui/kit/event_queue.hpp"

namespace warren::ui {

void EventQueue::push(Event event) {
  const auto* change = std::get_if<KeyChange>(&event);
  if (change == nullptr || change->key != key::insert) return waiting_.push_back(event);
  const bool pastes = change->modifiers == Modifiers{.shift = true};
  if (!change->down || !(pastes || change->modifiers == Modifiers{.ctrl = true})) return;
  const Key letter = pastes ? Key{'V'} : Key{'C'};
  // The letter comes up at once, since the modifier may come up before Insert does.
  waiting_.emplace_back(KeyChange{letter, true, {.ctrl = true}, change->repeat});
  waiting_.emplace_back(KeyChange{letter, false, change->modifiers});
}

bool EventQueue::only_looks() const {
  return empty() || std::holds_alternative<MouseMoved>(waiting_.front()) ||
         std::holds_alternative<Wheel>(waiting_.front());
}

std::vector<Event> EventQueue::take_frame() {
  const auto goes_with = [](const Event& first, const Event& next) {
    if (std::holds_alternative<Typed>(next))
      return std::holds_alternative<KeyChange>(first) || first.index() == next.index();
    return first.index() == next.index() &&
           (std::holds_alternative<MouseMoved>(next) || std::holds_alternative<Wheel>(next));
  };
  std::vector<Event> frame;
  while (!waiting_.empty() && (frame.empty() || goes_with(frame[0], waiting_.front()))) {
    frame.push_back(waiting_.front());
    waiting_.pop_front();
  }
  return frame;
}

}  // namespace warren::ui
