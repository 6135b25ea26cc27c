#include "core/generate/steps.hpp"

#include <algorithm>
#include <array>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/difference.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"

namespace warren {
namespace {

/// Stands on both sides of a room's id.
constexpr char id_mark = '\x1f';

}  // namespace

std::string_view name_of(Stage stage) {
  constexpr std::array<std::string_view, 16> names{
      "Pins",    "Mission", "Grow",   "Join",   "Trim",    "Roles",     "Locks",   "Loops",
      "Secrets", "Keys",    "Checks", "Shapes", "Furnish", "Numbering", "Changes", "Hand edits"};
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

std::string Steps::number_to_come(Id room) {
  return id_mark + std::to_string(room) + id_mark;
}

void Steps::settle_numbers(const Plan& end) {
  const RoomNumbers numbers(end);
  int highest = 0;
  for (const Room& room : end.rooms) {
    if (room.kind == RoomKind::room) highest = std::max(highest, numbers[room.id]);
  }
  std::map<Id, int> gone;
  rooms_.change_since(last_attempt_, [&](Room& room) {
    if (room.kind != RoomKind::room) return;
    const Room* last = find_item(end.rooms, room.id);
    room.number = last != nullptr ? last->number
                                  : gone.try_emplace(room.id, highest + 1 + std::ssize(gone)).first->second;
  });
  for (int step = last_attempt_; step <= size(); ++step) {
    std::string& text = steps_[step - 1].text;
    for (std::size_t from = text.find(id_mark); from != std::string::npos;
         from = text.find(id_mark, from + 1)) {
      const std::size_t to = text.find(id_mark, from + 1);
      const auto tagged = parse_whole(std::string_view(text).substr(from + 1, to - from - 1));
      if (to == std::string::npos || !tagged) continue;
      const auto id = static_cast<Id>(*tagged);
      text.replace(from, to + 1 - from, std::to_string(gone.contains(id) ? gone.at(id) : numbers[id]));
    }
  }
}

void Steps::begin_attempt() {
  last_attempt_ = size() + 1;
  rooms_.clear(last_attempt_);
  doors_.clear(last_attempt_);
  markers_.clear(last_attempt_);
}

}  // namespace warren
