#include "ui/state/session/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <vector>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"

namespace warren::ui {

namespace {

std::string label_for(const Generator& generator, const std::string& key) {
  const CellKey cell = split_key(key);
  const Param* param = find_param(generator.params, key);
  if (param == nullptr) return cell.table == rules_key ? fmt::format("the {} rule", cell.row) : key;
  // The window never shows the name that a row of contents has in its key.
  if (cell.row.empty() || cell.table == contents_key) return fmt::format("“{}”", param->label);
  return fmt::format("“{}” for {}", param->label, cell.row);
}

/// Lists what `describe` says of each floor, with the floor's number if there are several.
template <class Describe>
std::string floor_by_floor(const Project& project, int shown, Describe describe) {
  std::vector<std::string> parts;
  for (int floor = 0; floor < project.size(); ++floor) {
    const std::string part = describe(project[floor]);
    if (part.empty()) continue;
    parts.push_back(project.size() == 1 ? part
                    : floor == shown    ? part + " on this floor"
                                        : fmt::format("{} on floor {}", part, floor + 1));
  }
  return joined(parts);
}

}  // namespace

std::string with_labels(const Error& error, const std::string& generator) {
  std::string text = error.what();
  const auto known = std::ranges::find(generators(), generator, &Generator::name);
  if (known == generators().end()) return text;
  for (const auto& [key, at] : std::views::reverse(error.params()))
    text.replace(at, key.size(), label_for(**known, key));
  return capitalized(text);
}

std::string how_far(std::string doing, const Progress& progress) {
  const auto& [part, step] = std::tie(progress.part, progress.step);
  if (const char* noun = part.what; noun != nullptr && part.total > 1)
    doing += fmt::format(", {} {} of {}", noun, part.done + 1, part.total.load());
  if (const char* what = step.what) doing += fmt::format(": {}", what);
  if (const std::int64_t total = step.total; total > 1)
    doing += fmt::format(", {}%", std::clamp<std::int64_t>(step.done * std::int64_t{100} / total, 0, 100));
  return doing;
}

std::string selection_text(const Plan& plan, const Selection& selection) {
  if (const std::size_t count = selection.size(); count != selection.rooms.size() && count > 1)
    return counted(static_cast<int>(count), count == selection.markers.size() ? "marker"
                                            : count == selection.doors.size() ? "door"
                                                                              : "item");
  if (selection.size() != 1) {
    const auto corridors = std::ranges::count_if(selection.rooms, [&](Id id) {
      const Room* room = find_item(plan.rooms, id);
      return room != nullptr && room->kind == RoomKind::corridor;
    });
    const auto rooms = std::ssize(selection.rooms) - corridors;
    if (corridors == 0) return counted(rooms, "room");
    return (rooms == 0 ? "" : counted(rooms, "room") + ", ") + counted(corridors, "corridor");
  }
  if (!selection.rooms.empty()) return mention(plan, selection.rooms[0]);
  return selection.doors.empty() ? fmt::format("marker {}", selection.markers[0])
                                 : fmt::format("door {}", selection.doors[0]);
}

std::string whereabouts(const Project& project, int floor, const std::string& thing) {
  const std::string places = floor_by_floor(project, floor, [&](const Layout& layout) -> std::string {
    const auto count = std::ranges::count(layout.markers, thing, &Marker::gives);
    if (count != 1) return count == 0 ? "" : "in " + counted(count, "place");
    const Room* home = room_at(layout, std::ranges::find(layout.markers, thing, &Marker::gives)->at);
    return home != nullptr ? "in " + mention(layout, home->id) : "outside the rooms";
  });
  return places.empty() ? fmt::format("Nothing gives {} yet.", thing)
                        : fmt::format("{} lies {}.", thing, places);
}

std::string locks_text(const Project& project, int floor, const std::string& thing) {
  const std::string locks = floor_by_floor(project, floor, [&](const Layout& layout) -> std::string {
    const auto count =
        std::ranges::count_if(layout.doors, [&](const Door& door) { return has_item(door.needs, thing); });
    return count == 0 ? "" : counted(count, "lock");
  });
  return locks.empty() ? "" : "Needed by " + locks + '.';
}

}  // namespace warren::ui
