#include "core/formats/key/door_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

constexpr std::size_t most_places = 6;

/// "7", or for a room of another floor "2-7". `floor` counts from 0.
std::string room_as_seen_from(const ExportInput& input, int floor, const std::string& room) {
  return input.floor == 0 || floor + 1 == input.floor ? room : fmt::format("{}-{}", floor + 1, room);
}

/// Rooms come in order of number, and before those of other floors.
void sort_places(std::vector<std::string>& rooms) {
  std::ranges::sort(rooms, {}, [](const std::string& room) {
    const std::size_t dash = room.find('-');
    return std::tuple(dash == std::string::npos ? "" : room.substr(0, dash), room.starts_with('C'),
                      room.size(), room);
  });
  rooms.erase(std::unique(rooms.begin(), rooms.end()), rooms.end());
}

/// As in "the lever in 2-4, and Gold key in 7".
std::string needs_in_words(const ExportInput& input, const Things& needs) {
  static const std::vector<ThingPlace> nowhere;
  std::vector<std::string> parts;
  for (const auto& [thing, count] : counts_of(needs)) {
    const bool known = input.things != nullptr && input.things->contains(thing);
    const std::vector<ThingPlace>& places = known ? input.things->at(thing) : nowhere;
    const bool one_lever = places.size() == 1 && places[0].kind == lever_marker;
    std::string& text = parts.emplace_back(one_lever ? "the lever" : things_text(Things(count, thing)));
    if (places.empty() || places.size() > most_places) continue;
    auto rooms = transformed(
        places, [&](const ThingPlace& place) { return room_as_seen_from(input, place.floor, place.room); });
    sort_places(rooms);
    text += " in " + rooms_in_words(rooms, std::cmp_less(count, places.size()) ? "or" : "and");
  }
  return joined(parts, ", and ");
}

/// What follows a direction: " to 3, 5 (locked) and 6", or ", by a secret door, to 3".
std::string way_in_words(const ExportInput& input, WayEnds ends) {
  const bool all_secret = !ends.rooms.empty() && std::ranges::all_of(ends.rooms, &WayEnd::secret);
  std::ranges::stable_sort(ends.rooms, {}, [&](const WayEnd& end) { return input.numbers[end.room]; });
  std::vector<std::string> rooms = transformed(ends.rooms, [&](const WayEnd& end) {
    return input.numbers.label(end.room) + (end.secret && !all_secret ? " (secret)"
                                            : end.locked              ? " (locked)"
                                                                      : "");
  });
  rooms.erase(std::unique(rooms.begin(), rooms.end()), rooms.end());
  if (ends.more) rooms.emplace_back(rooms.empty() ? "long corridors" : "beyond");
  return (all_secret ? ", by a secret door, to " : " to ") +
         (rooms.empty() ? "a dead end" : listed_in_words(rooms));
}

/// What lies behind a door: "room 3", or "a corridor that serves rooms 2, 3 and 6".
std::string far_side_in_words(const ExportInput& input, const WayEnds& ends) {
  if (ends.more) return "long corridors";
  auto rooms = transformed(ends.rooms, [&](const WayEnd& end) { return input.numbers.label(end.room); });
  sort_places(rooms);
  if (rooms.empty()) return "a dead end";
  return (rooms.size() > 1 ? "a corridor that serves " : "") + rooms_in_words(rooms);
}

std::string door_noun(const Door& door) {
  if (is_way_in(door)) return door.secret ? "Secret entrance" : "Entrance";
  if (door.kind == DoorKind::door && door.one_way) return door.shortcut ? "Shortcut" : "One-way door";
  const std::string label = facts_of(door.kind).label;
  return (door.secret ? "Secret " + lowercase(label) : label) + (door.flight == Flight::none ? ""
                                                                 : door.flight == Flight::up ? " up"
                                                                                             : " down");
}

/// Where a door leads, or nothing.
std::string destination(const ExportInput& input, const RoomWays& ways, const DoorMention& mention) {
  const Door& door = *mention.door;
  if (const Door* far = other_end(input.layout, door))
    return "to " + rooms_in_words({input.numbers.label(far->rooms[0])});
  if (input.signs.contains(door.id)) return input.signs.at(door.id).text();
  if (door.rooms[1] == 0) return door.kind == DoorKind::exit && !is_way_in(door) ? "leading out" : "";
  const bool only_in = is_one_way(door) && mention.end == 1;
  const WayEnds ends = ways.ends(door, door.rooms[mention.end]);
  if (only_in && ends.rooms.empty()) return "from a corridor";
  return (only_in ? "from " : is_passage(door) ? "to " : "toward ") + far_side_in_words(input, ends);
}

}  // namespace

KeyRemark door_remark(const ExportInput& input, const RoomWays& ways, const DoorMention& mention) {
  const Door& door = *mention.door;
  const std::string noun = door_noun(door);
  const bool named = !door.details.name.empty();
  RichText words(named ? door.details.name : noun, emphasis::bold | emphasis::italic);
  if (named && noun != facts_of(DoorKind::door).label && !same_word(noun, door.details.name))
    words.add(" (" + lowercase(noun) + ')');
  const auto add = [&](const std::string& clause) { words.add(clause.empty() ? "" : ", " + clause); };
  add(fmt::format("{}{}", direction_names[mention.direction],
                  mention.along_corridor ? " along the corridor" : ""));
  add(destination(input, ways, mention));
  if (!door.needs.empty()) add("opened by " + needs_in_words(input, door.needs));
  if (door.shortcut) add(mention.end == 0 ? "opens from this side" : "opens from the other side");
  if (is_one_way(door) && door.kind != DoorKind::door) add(mention.end == 0 ? "one-way out" : "one-way in");
  if (door.arrival_only) add("no way back");
  return {KeyRemark::door, words.add("."), mention.first ? door.details.note : ""};
}

std::optional<KeyRemark> exits_remark(const ExportInput& input, const RoomWays& ways, Id room,
                                      const std::vector<DoorMention>& told) {
  std::map<int, WayEnds> by_direction;
  for (const Door* door : ways.plain_exits(room)) {
    const WayEnds ends = ways.ends(*door, room);
    const int direction = ways.direction(*door, room);
    const bool lock_is_told = std::ranges::any_of(told, [&](const DoorMention& each) {
      return each.along_corridor && each.direction == direction && is_lock(*each.door);
    });
    if (lock_is_told && ends.rooms.size() == 1 && ends.rooms[0].locked) continue;
    WayEnds& all = by_direction[direction];
    append_all(all.rooms, ends.rooms);
    all.more = all.more || ends.more;
  }
  if (by_direction.empty()) return std::nullopt;
  const auto parts = transformed(by_direction, [&](const auto& exit) {
    return std::string(direction_names[exit.first]) + way_in_words(input, exit.second);
  });
  return KeyRemark{KeyRemark::exits,
                   RichText("Exits:", emphasis::italic).add(' ' + joined(parts, "; ") + '.')};
}

LockFinder::LockFinder(const Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) {
    if (std::ranges::none_of(project[floor].doors, is_lock<Door>)) continue;
    const RoomWays ways(project[floor]);
    const RoomNumbers numbers(project[floor]);
    for (const DoorMention& mention : ways.mentions()) {
      if (!mention.first) continue;
      const Door& door = *mention.door;
      Lock lock{&door, floor, numbers.label(mention.room), mention.direction};
      const WayEnds ends =
          is_lock(door) && is_passage(door) ? ways.ends(door, door.rooms[mention.end]) : WayEnds{};
      if (ends.rooms.size() == 1 && !ends.more) lock.beyond = numbers.label(ends.rooms[0].room);
      for (const auto& [thing, count] : counts_of(door.needs)) locks_[thing].push_back(lock);
    }
  }
}

std::string LockFinder::what_it_opens(const ExportInput& from, const std::string& thing) const {
  const auto found = locks_.find(thing);
  if (found == locks_.end()) return "";
  const std::vector<Lock>& locks = found->second;
  const bool alone =
      std::ranges::any_of(locks, [](const Lock& lock) { return lock.door->needs.size() == 1; });
  const std::string verb = alone ? "opens" : "helps to open";
  const char* which = has_item(from.layout.used_up, thing) ? "one of " : "";
  if (locks.size() > most_places) return fmt::format("{} {}{} locks", verb, which, locks.size());
  auto rooms =
      transformed(locks, [&](const Lock& lock) { return room_as_seen_from(from, lock.floor, lock.room); });
  sort_places(rooms);
  if (locks.size() > 1) return fmt::format("{} {}the locks in {}", verb, which, rooms_in_words(rooms));
  const Lock& lock = locks[0];
  const Door& door = *lock.door;
  const std::string name =
      door.details.name.empty() ? "the " + lowercase(door_noun(door)) : door.details.name;
  if (!lock.beyond.empty())
    return fmt::format("{} {} from {} to {}", verb, name, rooms_in_words(rooms),
                       rooms_in_words({room_as_seen_from(from, lock.floor, lock.beyond)}));
  return fmt::format("{} {} {} {}", verb, name,
                     is_passage(door) ? fmt::format("{} of", direction_names[lock.direction]) : "in",
                     rooms_in_words(rooms));
}

}  // namespace warren
