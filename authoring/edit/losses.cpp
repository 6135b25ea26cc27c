#include "authoring/edit/losses.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "authoring/edit/reroll.hpp"
#include "core/base/text.hpp"
#include "core/floors/project.hpp"

namespace warren {

std::string Losses::on_floor(const Map& before, const Map& after, Progress* progress) {
  if (!after->recipe || before == after) return "";
  if (const auto gone = std::ssize(pins_of_removed_nodes(*before, *after->recipe)); gone > 0)
    return fmt::format("{} went with {}.", counted(gone, "pinned room"),
                       gone == 1 ? "its node" : "their nodes");
  const bool same_rooms = has_same_rooms(*before, *after);
  const bool generated = !same_rooms || (before->recipe && before->recipe->seed != after->recipe->seed) ||
                         (before->recipe && before->recipe->keep.patch != after->recipe->keep.patch);
  if (std::string notice = generated ? reroll_notice(*after) : ""; !notice.empty()) return notice;
  // A map that lags behind a half-drawn flow has nothing to be compared with.
  if (same_rooms || !before->recipe || before->rooms.empty() || has_broken_flow(*before->recipe)) return "";
  const std::string edits = edits_of(before, progress);
  last_generated_ = after;
  return edits.empty() ? ""
                       : fmt::format("The new layout drops {}. Only pinned rooms keep their edits.", edits);
}

std::string Losses::in_project(const Project& before, const Project& after, Progress* progress) {
  for (int floor = 0; floor < after.size(); ++floor) {
    const int old = floor_index(before, after.floors[floor].id, floor);
    // The last floor that is left gets a new id, and no new map.
    if (old < 0 || (after.size() == 1 && before.size() > 1)) continue;
    const std::string loss = on_floor(before.floors[old].layout, after.floors[floor].layout, progress);
    if (!loss.empty()) return floor_prefix(after, floor) + loss;
  }
  return "";
}

const std::string& Losses::edits_of(const Map& map, Progress* progress) {
  std::erase_if(edits_, [](const auto& entry) { return entry.first.expired(); });
  if (const auto known = edits_.find(map); known != edits_.end()) return known->second;
  std::string edits = unpinned_edits(*map, last_generated_.get(), progress);
  if (edits.empty()) return edits_[map];
  const Layout* now = map.get();
  for (const auto& [before, after] : std::views::reverse(template_changes_)) {
    if (after->recipe != now->recipe) continue;
    edits = unpinned_edits(*now, after.get());
    if (!edits.empty()) return edits_[map] = std::move(edits);
    now = before.get();
  }
  return edits_[map] = now == map.get() ? std::move(edits) : unpinned_edits(*now, nullptr, progress);
}

Losses Losses::after_template_change(const Project& before, const Project& after) const {
  Losses next;
  next.template_changes_ = template_changes_;
  for (int floor = 0; floor < before.size(); ++floor) {
    if (before[floor].recipe != after[floor].recipe)
      next.template_changes_.emplace_back(before.floors[floor].layout, after.floors[floor].layout);
  }
  return next;
}

std::string ramp_notice(const Project& before, const Project& after) {
  if (before.ramps.empty() || std::ranges::equal(before.floors, after.floors, {}, &Floor::id, &Floor::id))
    return "";
  std::vector<std::string> changed;
  for (int floor = 0; floor < after.size(); ++floor) {
    const int old = floor_index(before, after.floors[floor].id, floor);
    if (old >= 0 && !has_same_rooms(before[old], after[floor])) changed.push_back(std::to_string(floor + 1));
  }
  if (changed.empty()) return "";
  return fmt::format("The ramps now give other values, so {} generated anew, around any pins.",
                     changed.size() == 1  ? "floor " + changed[0] + " was"
                     : changed.size() > 6 ? fmt::format("{} floors were", changed.size())
                                          : "floors " + joined(changed, ", ") + " were");
}

}  // namespace warren
