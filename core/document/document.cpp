#include "core/document/document.hpp"

#include <algorithm>
#include <utility>

#include "core/edit/floors.hpp"

namespace warren {
namespace {

std::size_t weight(const Plan& plan) {
  return plan.rooms.size() * (sizeof(Room) + 2 * sizeof(Rect)) + plan.doors.size() * sizeof(Door) +
         plan.markers.size() * sizeof(Marker);
}

std::size_t new_bytes(const Project& before, const Project& after) {
  constexpr std::size_t recipe_bytes = 8000;
  std::size_t bytes = 0;
  for (int floor = 0; floor < after.size(); ++floor) {
    const Layout& layout = after[floor];
    if (floor >= before.size() || &before[floor] != &layout)
      bytes += weight(layout) + (layout.recipe ? recipe_bytes + weight(layout.recipe->keep) : 0);
  }
  return bytes;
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
  Project changed = committed_project();
  replace_floor(changed, floor_, std::make_shared<const Layout>(std::move(layout)));
  preview(std::move(changed), floor_);
}

void Document::preview(Project project, int floor) {
  preview_ = std::move(project);
  preview_floor_ = floor;
}

bool Document::commit(std::string label) {
  std::optional<Project> project = std::exchange(preview_, std::nullopt);
  if (!project || *project == committed_project()) return false;
  const std::size_t bytes = new_bytes(committed_project(), *project);
  history_.resize(static_cast<std::size_t>(position_) + 1);
  history_.push_back({std::move(label), std::move(*project), floor_, preview_floor_, ++last_serial_, bytes});
  floor_ = preview_floor_;

  std::size_t used = 0;
  std::size_t kept = 0;
  for (auto entry = history_.rbegin(); entry != history_.rend() && (used < memory_ || kept < 2);
       ++entry, ++kept)
    used += entry->bytes;
  while (history_.size() > kept) history_.pop_front();
  position_ = entries() - 1;
  return true;
}

bool Document::apply(std::string label, Layout layout) {
  preview(std::move(layout));
  return commit(std::move(label));
}

int Document::floor_at(int entry) const {
  if (entry == position_) return floor_;
  const int floor = entry < position_ ? history_[entry + 1].floor_before : history_[entry].floor_after;
  return std::min(floor, history_[entry].project.size() - 1);
}

const std::shared_ptr<const Layout>& Document::shared_at(int entry) const {
  entry = std::clamp(entry, 0, entries() - 1);
  return history_[entry].project.floors[floor_at(entry)].layout;
}

void Document::go_to(int entry) {
  cancel();
  entry = std::clamp(entry, 0, entries() - 1);
  floor_ = floor_at(entry);
  position_ = entry;
}

}  // namespace warren
