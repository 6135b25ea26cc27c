#include "core/formats/key/thing_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

// In bytes. A longer note or line of stats is not repeated in every room.
constexpr std::size_t short_note = 48;
constexpr std::size_t short_stats = 60;

/// Properties are stored in lower case, and a game master expects "AC".
std::string stat_name(std::string name) {
  constexpr std::array abbreviations{"str", "dex", "con", "int", "wis",  "cha",
                                     "wil", "atk", "def", "dmg", "thac0"};
  const bool capitals = name.size() <= 2 || has_item(abbreviations, name);
  for (char& c : name) {
    if (c == '_') c = ' ';
    if (capitals && c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return name;
}

std::string property_text(const Field& property) {
  return property.json.starts_with('"') ? JsonTree(property.json).root().string() : property.json;
}

std::string stat_line(const Fields& properties) {
  std::vector<std::string> stats;
  bool has_commas = false;
  for (const Field& property : properties) {
    if (property.name == cost_property || property.name == wave_property) continue;
    const std::string value = property_text(property);
    if (value.empty() || property.json == "false" || property.json == "null") continue;
    stats.push_back(stat_name(property.name) + (property.json == "true" ? "" : ' ' + value));
    has_commas = has_commas || value.find(", ") != std::string::npos;
  }
  return joined(stats, has_commas ? "; " : ", ");
}

/// 0 if the marker has no such number.
double number_property(const Marker& marker, std::string_view name) {
  const int place = place_with(marker.details.properties, name, &Field::name);
  return place < 0 ? 0 : parse_number(property_text(marker.details.properties[place])).value_or(0);
}

std::string wave_in_words(int wave) {
  constexpr std::array ordinals{"first", "second", "third", "fourth", "fifth", "sixth"};
  return wave <= std::ssize(ordinals) ? fmt::format("in the {} wave", ordinals[wave - 1])
                                      : fmt::format("in wave {}", wave);
}

/// A note of one plain line ends like the sentences around it.
std::string with_full_stop(std::string_view typed) {
  std::string note(trimmed(typed));
  const std::size_t last = note.find_last_not_of("*_)\"'");
  if (last == std::string::npos || note.find('\n') != std::string::npos || note[0] == '#' ||
      note.starts_with("- "))
    return note;
  const auto end = static_cast<unsigned char>(note[last]);
  return end < 0x80 && (std::isalnum(end) != 0 || end == '+' || end == '%') ? note + '.' : note;
}

KeyThing thing_of(const Layout& layout, const Marker& marker) {
  const std::string_view like = drawn_as(marker.kind);
  const bool treasure = like == "chest" || (like == item_marker && is_stock(marker));
  KeyThing thing{.sort = !marker.gives.empty() ? KeyThing::opener
                         : like == "enemy"     ? KeyThing::enemy
                         : like == "trap"      ? KeyThing::trap
                         : treasure            ? KeyThing::treasure
                                               : KeyThing::other,
                 .name = marker.details.name,
                 .note = with_full_stop(marker.details.note),
                 .gives = marker.gives};
  if (thing.name.empty()) {
    thing.name =
        gives_by_kind(marker.kind) && !marker.gives.empty() ? marker.gives : capitalized(marker.kind);
  } else {
    thing.stats = stat_line(properties_of(layout, marker));
  }
  const bool needs_kind = thing.sort == KeyThing::trap || marker.kind == lever_marker ||
                          (thing.sort == KeyThing::other && is_stock(marker));
  if (needs_kind && lowercase(thing.name).find(lowercase(marker.kind)) == std::string::npos)
    thing.kind = marker.kind;
  return thing;
}

void add_in_brackets(RichText& words, const std::string& kind, const std::string& stats) {
  if (!kind.empty() || !stats.empty())
    words.add(fmt::format(" ({}{}{})", kind, kind.empty() || stats.empty() ? "" : "; ", stats));
}

}  // namespace

std::vector<ThingGroup> grouped_things(const Layout& layout, const std::vector<const Marker*>& markers) {
  std::map<std::pair<KeyThing, int>, ThingGroup> groups;
  for (const Marker* marker : markers) {
    const KeyThing thing = thing_of(layout, *marker);
    const auto wave = static_cast<int>(std::clamp(number_property(*marker, wave_property), 0.0, 1000.0));
    ++groups.try_emplace({thing, wave}, ThingGroup{thing, wave, number_property(*marker, cost_property)})
          .first->second.count;
  }
  std::vector<ThingGroup> all = transformed(groups, [](const auto& each) { return each.second; });
  std::ranges::stable_sort(
      all, {}, [](const ThingGroup& group) { return std::tuple(group.thing.sort, group.wave, -group.cost); });
  return all;
}

bool belongs_in_bestiary(const KeyThing& thing, std::size_t rooms) {
  // A few words on a trap or a treasure are handier in their rooms.
  constexpr std::size_t few_rooms = 3;
  const bool handy = thing.sort != KeyThing::enemy && thing.note.size() <= short_note && rooms <= few_rooms;
  return rooms > 1 && (thing.stats.size() > short_stats || (!thing.note.empty() && !handy));
}

KeyRemark thing_remark(const ThingGroup& group, bool in_bestiary, const std::string& opens) {
  const KeyThing& thing = group.thing;
  RichText words(thing.name, emphasis::bold);
  if (in_bestiary) words.add(bestiary_sign);
  if (group.count > 1) words.add(fmt::format(" ×{}", group.count));
  add_in_brackets(words, thing.kind, in_bestiary && thing.stats.size() > short_stats ? "" : thing.stats);
  if (group.wave > 0) words.add(", " + wave_in_words(group.wave));
  const bool holds = !thing.gives.empty() && !thing.gives.starts_with(thing.name);
  if (holds) words.add(", with ").add(thing.gives, emphasis::bold);
  if (!opens.empty()) words.add((holds || group.count > 1 ? ", which " : " ") + opens);
  if (!words.text().ends_with('.')) words.add(".");
  return {KeyRemark::thing, words, in_bestiary ? "" : thing.note};
}

KeyRemark bestiary_remark(const KeyThing& thing, const std::vector<std::string>& rooms) {
  constexpr std::size_t most_rooms = 20;
  RichText words(thing.name, emphasis::bold);
  add_in_brackets(words, thing.kind, thing.stats);
  const std::string where =
      rooms.size() > most_rooms ? counted(std::ssize(rooms), "room") : rooms_in_words(rooms);
  return {KeyRemark::thing, words.add("."), thing.note, "Found in " + where + '.'};
}

}  // namespace warren
