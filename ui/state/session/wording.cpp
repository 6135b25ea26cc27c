#include "ui/state/session/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/analyze/numbers.hpp"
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

}  // namespace warren::ui
