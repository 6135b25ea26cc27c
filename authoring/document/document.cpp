#include "authoring/document/document.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace warren {
namespace {

std::size_t weight(const Plan& plan) {
  return plan.rooms.size() * (sizeof(Room) + 2 * sizeof(Rect)) + plan.doors.size() * sizeof(Door) +
         plan.markers.size() * sizeof(Marker);
}

}  // namespace

Document::Document(Project project, std::string label, std::size_t memory) : memory_(memory) {
  history_.push_back({std::move(label), std::move(project)});
}

void Document::set_floor(int floor) {
  cancel();
  floor_ = std::clamp(floor, 0, static_cast<int>(project().floors.size()) - 1);
}

void Document::preview(Layout layout) {
  preview(std::make_shared<const Layout>(std::move(layout)));
}

void Document::preview(std::shared_ptr<const Layout> layout) {
  preview_.emplace(committed_project()).floors[floor_].layout = std::move(layout);
}

bool Document::commit(std::string label) {
  std::optional<Project> project = std::exchange(preview_, std::nullopt);
  if (!project || *project == committed_project()) return false;
  history_.resize(static_cast<std::size_t>(position_) + 1);
  history_.push_back({std::move(label), std::move(*project), floor_, ++last_serial_});

  std::set<const Layout*> counted;
  std::size_t used = 0;
  std::size_t kept = 0;
  for (auto entry = history_.rbegin(); entry != history_.rend() && (used < memory_ || kept < 2);
       ++entry, ++kept) {
    for (const auto& [id, layout, own] : entry->project.floors) {
      if (counted.insert(layout.get()).second)
        used += weight(*layout) + (layout->recipe ? weight(layout->recipe->keep) : 0);
    }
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
  const int from = std::exchange(position_, std::clamp(entry, 0, entries() - 1));
  if (position_ != from) set_floor(history_[position_ < from ? position_ + 1 : position_].floor);
}

}  // namespace warren
