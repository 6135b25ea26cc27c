#include "core/generate/nudges/chapter_text.hpp"

#include <vector>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/difference.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

std::string readable(const Value& value) {
  const auto* chance = std::get_if<Chance>(&value);
  return chance != nullptr ? fmt::format("{:g}%", 1.0 * chance->millionths / percent(1).millionths)
                           : value_text(value);
}

std::string what_was_asked(const Recipe& had, const Recipe& wanted) {
  if (had.flow != wanted.flow) return "The flow changes";
  const std::vector<std::string_view> keys = differing_keys(had.params, wanted.params);
  if (keys.size() != 1 || had.params.size() != wanted.params.size()) return "The settings change";
  const std::string key(keys[0]);
  const Param* param = find_param(generator_named(wanted.generator).params, key);
  if (param == nullptr) return "The settings change";
  const std::string_view row = split_key(key).row;
  const std::string from = readable(had.params.at(key));
  const std::string to = readable(wanted.params.at(key));
  if (param->type == ParamType::text && row.empty())
    return to.empty() ? fmt::format("“{}” is cleared", param->label)
                      : fmt::format("“{}” is now {}", param->label, to);
  if (row.empty()) return fmt::format("“{}” goes from {} to {}", param->label, from, to);
  return fmt::format("In the row for {}, “{}” goes from {} to {}", row, param->label, from, to);
}

/// Adds "room 7 is added" or "3 rooms are added". Corridors are named only if no room is.
void tell_of_rooms(std::vector<std::string>& parts, const Plan& plan, std::vector<Id> ids, const char* done) {
  const auto is_corridor = [&](Id id) { return find_item(plan.rooms, id)->kind == RoomKind::corridor; };
  const bool corridors = std::ranges::all_of(ids, is_corridor);
  if (!corridors) std::erase_if(ids, is_corridor);
  if (ids.size() == 1) parts.push_back(fmt::format("{} is {}", mention(plan, ids[0]), done));
  if (ids.size() > 1)
    parts.push_back(
        fmt::format("{} are {}", counted(std::ssize(ids), corridors ? "corridor" : "room"), done));
}

std::string what_was_done(const Plan& before, const Plan& after) {
  const Difference change = difference(before, after);
  std::vector<Id> added;
  std::vector<Id> changed;
  for (const Room& room : change.put.rooms)
    (index_of(before.rooms, room.id) < 0 ? added : changed).push_back(room.id);
  std::vector<std::string> parts;
  tell_of_rooms(parts, after, added, "added");
  tell_of_rooms(parts, before, change.rooms_gone, "removed");
  tell_of_rooms(parts, after, changed, "changed");
  if (!parts.empty()) return joined(parts);
  if (const auto doors = std::ssize(change.put.doors) + std::ssize(change.doors_gone); doors > 0)
    return counted(doors, "door") + (doors == 1 ? " changes" : " change");
  return change.empty() ? "the map stays as it is" : "the rooms' contents change";
}

/// The count of rooms moves by as much as its slider, so after edits by hand the two differ.
std::string count_remark(const Recipe& had, const Recipe& wanted, const Plan& before, const Plan& after) {
  const auto count = [&](const Plan& plan) {
    return count_rooms(plan) - (had.params.contains("secret_rooms")
                                    ? std::ranges::count(plan.rooms, role::secret, &Room::role)
                                    : 0);
  };
  const int was = value_or(had.params, "rooms", 0);
  const int asked = value_or(wanted.params, "rooms", 0);
  const bool edited = std::ranges::any_of(before.rooms, &Room::pinned) && count(before) != was;
  return was == asked || !edited || count(after) == asked
             ? ""
             : fmt::format(" With your own edits, that makes {}.", count(after));
}

}  // namespace

std::string chapter_text(const Recipe& had, const Recipe& wanted, const Plan& before, const Plan& after) {
  return fmt::format("{}: {}.{}", what_was_asked(had, wanted), what_was_done(before, after),
                     count_remark(had, wanted, before, after));
}

}  // namespace warren
