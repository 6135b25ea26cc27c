#include "core/generate/steps.hpp"

#include <algorithm>
#include <array>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/difference.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"

namespace warren {

std::string_view name_of(Stage stage) {
  constexpr std::array<std::string_view, 14> names{"Pins",    "Grow",      "Join",    "Trim",      "Roles",
                                                   "Locks",   "Loops",     "Secrets", "Checks",    "Shapes",
                                                   "Furnish", "Numbering", "Sliders", "Hand edits"};
  return names[static_cast<std::size_t>(stage)];
}

template <class Item>
std::vector<Item> Versions<Item>::at(int step) const {
  std::vector<const Item*> alive;
  for (const Version& version : all_) {
    if (version.from > step) break;
    if (step < version.until) alive.push_back(&version.item);
  }
  std::ranges::sort(alive, {}, &Item::id);
  return transformed(alive, [](const Item* item) { return *item; });
}

template <class Item>
std::optional<int> Versions<Item>::first_put(Id id, int since) const {
  if (!current_.contains(id)) return std::nullopt;
  return std::ranges::find_if(all_, [&](const Version& v) { return v.item.id == id && v.from >= since; })
      ->from;
}

Layout Steps::layout_at(int position) const {
  if (edited_ && position >= size()) return *edited_;
  Layout layout = surroundings_;
  layout.rooms = rooms_.at(position);
  layout.doors = doors_.at(position);
  layout.markers = markers_.at(position);
  if (moved_ != Point{}) shift(layout, moved_);
  return layout;
}

std::optional<int> Steps::step_that_made(Id room) const {
  if (const auto step = rooms_.first_put(room, last_attempt_)) return step;
  if (edited_ && find_item(edited_->rooms, room) != nullptr) return size();
  return std::nullopt;
}

void Steps::go_on(const Plan& before, const Plan& after, Step step) {
  Difference change = difference(before, after);
  shift(change.put, moved_ * -1);
  const auto take = [&](auto& versions, const auto& put, const std::vector<Id>& gone) {
    for (const auto& item : put) versions.put(item, size() + 1);
    for (const Id id : gone) versions.remove(id, size() + 1);
  };
  take(rooms_, change.put.rooms, change.rooms_gone);
  take(doors_, change.put.doors, change.doors_gone);
  take(markers_, change.put.markers, change.markers_gone);
  add(std::move(step));
}

void Steps::end_with(const Layout& document) {
  if (edited_) steps_.pop_back();
  edited_.reset();
  if (const Layout last = layout_at(size());
      last.no_build == document.no_build && difference(last, document).empty())
    return;
  edited_ = document;
  add({.text = "Hand edits", .stage = Stage::edits});
}

void Steps::move(Point by) {
  moved_ = moved_ + by;
  for (Step& step : steps_) {
    step.area = shifted(std::move(step.area), by);
    if (!step.deal) continue;
    DealState deal = *step.deal;
    for (Point& door : deal.open_doors) door = door + by;
    step.deal = std::make_shared<const DealState>(std::move(deal));
  }
}

void Steps::begin_attempt() {
  last_attempt_ = size() + 1;
  rooms_.clear(last_attempt_);
  doors_.clear(last_attempt_);
  markers_.clear(last_attempt_);
}

}  // namespace warren
