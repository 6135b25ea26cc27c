#include "ui/kit/input.hpp"

namespace warren::ui {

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
