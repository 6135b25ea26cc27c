#include "authoring/document/document.hpp"

#include <algorithm>
#include <utility>

namespace warren {
namespace {

std::size_t weight(const Plan& plan) {
  return plan.rooms.size() * (sizeof(Room) + 2 * sizeof(Rect)) + plan.doors.size() * sizeof(Door) +
         plan.markers.size() * sizeof(Marker);
}

}  // namespace

Document::Document(Layout layout, std::string label, std::size_t memory) : memory_(memory) {
  history_.push_back({std::move(label), std::make_shared<const Layout>(std::move(layout))});
}

void Document::preview(Layout layout) {
  preview_ = std::make_shared<const Layout>(std::move(layout));
}

bool Document::commit(std::string label) {
  auto layout = std::exchange(preview_, nullptr);
  if (!layout || *layout == committed()) return false;
  history_.resize(static_cast<std::size_t>(position_) + 1);
  history_.push_back({std::move(label), std::move(layout), ++last_serial_});
  std::size_t used = 0;
  std::size_t kept = 0;
  for (auto entry = history_.rbegin(); entry != history_.rend() && (used < memory_ || kept < 2);
       ++entry, ++kept) {
    used += weight(*entry->layout) + (entry->layout->recipe ? weight(entry->layout->recipe->keep) : 0);
  }
  while (history_.size() > kept) history_.pop_front();
  position_ = entries() - 1;
  return true;
}

bool Document::apply(std::string label, Layout layout) {
  preview(std::move(layout));
  return commit(std::move(label));
}

void Document::go_to(int entry) {
  cancel();
  position_ = std::clamp(entry, 0, entries() - 1);
}

}  // namespace warren
