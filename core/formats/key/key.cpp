#include "core/formats/key/key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/key/door_words.hpp"
#include "core/formats/key/scene_words.hpp"
#include "core/formats/key/thing_words.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

/// In bytes. The bestiary leaves a longer note on a creature of one room to that room.
constexpr std::size_t longest_repeated_note = 160;

/// A room, and all that its entry tells of.
struct RoomMatter {
  const Room* room = nullptr;
  std::vector<const Marker*> unnamed;
  std::vector<ThingGroup> things;
  std::vector<DoorMention> doors;
};

bool is_entrance_passage(const Room& room) {
  return room.kind != RoomKind::room && room.role == role::start;
}

/// A heading for a room that has no name, purpose or role.
std::string shape_in_words(const Room& room) {
  constexpr int small_room = 12;  // tiles
  constexpr int hall = 60;
  if (room.kind != RoomKind::room) return "Corridor";
  if (room.shape == RoomShape::cave) return "Cave";
  if (room.shape == RoomShape::round) return "Round chamber";
  const Rect box = bounds(room.rects);
  if (std::max(box.w, box.h) >= 3 * std::min(box.w, box.h)) return "Long room";
  return box.w * box.h <= small_room ? "Small room" : box.w * box.h < hall ? "Chamber" : "Hall";
}

/// In the order of the key: rooms by number, and then corridors. A corridor in which players start comes
/// first.
std::vector<RoomMatter> matter_of(const ExportInput& input, const RoomWays& ways, bool brief) {
  std::map<Id, RoomMatter> rooms;
  std::map<Id, std::vector<const Marker*>> named;
  for (const Marker& marker : input.layout.markers) {
    const Id home = input.tile_grid.owners().room(marker.at);
    // Tables name their markers by the dozen.
    const bool routine = marker.gives.empty() && !marker.rule.empty() &&
                         (marker.rule == stock_rule || marker.details.note.empty());
    if (is_slot(marker) || (brief && routine)) continue;
    (is_named_in_key(marker) ? named[home] : rooms[home].unnamed).push_back(&marker);
  }
  for (const DoorMention& mention : ways.mentions()) rooms[mention.room].doors.push_back(mention);
  std::vector<RoomMatter> all;
  for (const Room& room : input.layout.rooms) {
    if (!ways.has_entry(room.id)) continue;
    RoomMatter& matter = all.emplace_back(std::move(rooms[room.id]));
    matter.room = &room;
    matter.things = grouped_things(input.layout, named[room.id]);
  }
  std::ranges::stable_sort(all, {}, [&](const RoomMatter& matter) {
    const Room& room = *matter.room;
    return std::tuple(!is_entrance_passage(room), room.kind, input.numbers[room.id]);
  });
  return all;
}

void add_heading(KeyEntry& entry, const RoomMatter& matter) {
  const Room& room = *matter.room;
  // Stairs say better than a role where players come and go.
  const bool role_shows = (room.role == role::start || room.role == role::exit) &&
                          std::ranges::any_of(matter.doors, [](const DoorMention& each) {
                            return each.door->flight != Flight::none;
                          });
  std::vector<std::string> words;
  for (const std::string& word : {room.details.name, room.purpose, room.role}) {
    if (!word.empty() &&
        std::ranges::none_of(words, [&](const std::string& said) { return same_word(said, word); }))
      words.push_back(word);
  }
  if (role_shows && words.size() > 1 && words.back() == room.role) words.pop_back();
  if (words.empty()) return;
  if (is_entrance_passage(room) && words[0] == room.role) words[0] = "way in";
  entry.heading = room.details.name.empty() ? capitalized(words[0]) : words[0];
  entry.aside = joined({words.begin() + 1, words.end()});
}

std::string bestiary_heading(const std::set<KeyThing::Sort>& sorts) {
  std::vector<std::string> parts;
  if (sorts.contains(KeyThing::enemy)) parts.emplace_back("bestiary");
  if (sorts.contains(KeyThing::trap)) parts.emplace_back("traps");
  if (sorts.contains(KeyThing::treasure)) parts.emplace_back("treasure");
  if (sorts.contains(KeyThing::other) || sorts.contains(KeyThing::opener))
    parts.emplace_back(parts.empty() ? "things" : "other things");
  return capitalized(listed_in_words(parts));
}

void require_printable(const Key& key) {
  constexpr std::size_t most_text = 1'000'000;
  const auto length_of = [](const std::vector<KeyRemark>& remarks) {
    std::size_t bytes = 0;
    for (const KeyRemark& remark : remarks) bytes += remark.note.size();
    return bytes;
  };
  for (const FloorKey& floor : key.floors) {
    std::size_t bytes = key.introduction.size() + length_of(key.bestiary) + floor.note.size();
    for (const KeyEntry& entry : floor.entries)
      bytes += entry.heading.size() + entry.note.size() + length_of(entry.remarks);
    if (bytes > most_text)
      fail(
          "The names and notes come to more than a million characters, too many for a key. Export the map "
          "only (bare).");
  }
}

class KeyWriter {
 public:
  KeyWriter(std::span<const ExportInput> floors, bool brief)
      : floors_(floors),
        for_players_(floors[0].options.player),
        brief_(brief || for_players_),
        locks_(*floors[0].project) {
    for (const ExportInput& input : floors) {
      stop_if_cancelled(input.progress);
      note_places_of_things(input,
                            matter_.emplace_back(matter_of(input, ways_.emplace_back(input.layout), brief_)));
    }
    for (const auto& [thing, rooms] : places_) {
      if (belongs_in_bestiary(thing, rooms.size())) told_once_.insert(thing);
    }
  }

  [[nodiscard]] Key write() const {
    const Project& project = *floors_[0].project;
    Key key{std::string(trimmed(project.title)), floors_[0].floor <= 1 ? project.introduction : ""};
    for (std::size_t floor = 0; floor < floors_.size(); ++floor) key.floors.push_back(floor_key(floor));
    if (project.size() == 1 && (key.title.empty() || key.title == key.floors[0].heading))
      key.title = std::exchange(key.floors[0].heading, "");
    std::set<KeyThing::Sort> sorts;
    const bool has_creatures = std::ranges::count(told_once_, KeyThing::enemy, &KeyThing::sort) > 0;
    for (const auto& [thing, rooms] : places_) {
      if (!told_once_.contains(thing) && !(has_creatures && thing.sort == KeyThing::enemy)) continue;
      KeyRemark& remark = key.bestiary.emplace_back(bestiary_remark(thing, rooms));
      if (!told_once_.contains(thing) && remark.note.size() > longest_repeated_note) remark.note.clear();
      sorts.insert(thing.sort);
    }
    key.bestiary_heading = bestiary_heading(sorts);
    return key;
  }

 private:
  void note_places_of_things(const ExportInput& input, const std::vector<RoomMatter>& rooms) {
    for (const RoomMatter& matter : rooms) {
      const std::string place =
          (floors_.size() > 1 ? fmt::format("{}-", input.floor) : "") + input.numbers.label(matter.room->id);
      for (const ThingGroup& group : matter.things) {
        std::vector<std::string>& places = places_[group.thing];
        if (places.empty() || places.back() != place) places.push_back(place);
      }
    }
  }

  [[nodiscard]] FloorKey floor_key(std::size_t floor) const {
    const ExportInput& input = floors_[floor];
    FloorKey key{input.layout.name, input.layout.note};
    for (const RoomMatter& matter : matter_[floor]) {
      stop_if_cancelled(input.progress);
      KeyEntry entry = entry_of(input, ways_[floor], matter);
      if (!entry.heading.empty() || !entry.note.empty() || !entry.remarks.empty())
        key.entries.push_back(std::move(entry));
    }
    return key;
  }

  [[nodiscard]] KeyEntry entry_of(const ExportInput& input, const RoomWays& ways,
                                  const RoomMatter& matter) const {
    const Room& room = *matter.room;
    KeyEntry entry{.room = room.id,
                   .number = input.numbers.label(room.id),
                   .note = std::string(trimmed(room.details.note))};
    add_heading(entry, matter);
    std::string scene = brief_ ? "" : scene_in_words(room, matter.unnamed);
    if (!brief_ && entry.heading.empty()) {
      entry.heading = shape_in_words(room);
      entry.bare = scene.empty() && entry.note.empty() && matter.things.empty() && matter.doors.empty();
    }
    if (entry.bare) scene = "Empty.";
    if (!scene.empty()) entry.remarks.push_back({KeyRemark::scene, RichText(scene)});
    std::set<KeyThing> told;
    for (const ThingGroup& group : matter.things) {
      entry.remarks.push_back(thing_remark(group, told_once_.contains(group.thing),
                                           locks_.what_it_opens(input, group.thing.gives)));
      // A later wave of the same thing.
      if (!told.insert(group.thing).second) entry.remarks.back().note.clear();
    }
    for (const DoorMention& mention : matter.doors) {
      if (!for_players_ || !mention.door->details.name.empty())
        entry.remarks.push_back(door_remark(input, ways, mention));
    }
    if (auto exits = brief_ ? std::nullopt : exits_remark(input, ways, room.id, matter.doors))
      entry.remarks.push_back(std::move(*exits));
    return entry;
  }

  std::span<const ExportInput> floors_;
  bool for_players_;
  bool brief_;
  LockFinder locks_;
  std::vector<RoomWays> ways_;                           ///< by floor
  std::vector<std::vector<RoomMatter>> matter_;          ///< by floor
  std::map<KeyThing, std::vector<std::string>> places_;  ///< the rooms that hold each thing
  std::set<KeyThing> told_once_;                         ///< only the bestiary has their notes
};

}  // namespace

Key write_key(std::span<const ExportInput> floors, bool brief) {
  if (floors[0].options.bare) return {.floors = std::vector<FloorKey>(floors.size())};
  Key key = KeyWriter(floors, brief).write();
  require_printable(key);
  return key;
}

}  // namespace warren
