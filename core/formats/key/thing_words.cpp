#include "core/formats/key/thing_words.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <tuple>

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

int wave_of(const Marker& marker) {
  const int place = place_with(marker.details.properties, wave_property, &Field::name);
  const auto wave = place < 0 ? std::nullopt : parse_whole(property_text(marker.details.properties[place]));
  return wave && *wave > 0 && *wave < 1000 ? static_cast<int>(*wave) : 0;
}

std::string wave_in_words(int wave) {
  constexpr std::array ordinals{"first", "second", "third", "fourth", "fifth", "sixth"};
  return wave <= std::ssize(ordinals) ? fmt::format("in the {} wave", ordinals[wave - 1])
                                      : fmt::format("in wave {}", wave);
}

KeyThing thing_of(const Layout& layout, const Marker& marker) {
  const std::string_view like = drawn_as(marker.kind);
  KeyThing thing{.sort = !marker.gives.empty() ? KeyThing::opener
                         : like == "enemy"     ? KeyThing::enemy
                         : like == "trap"      ? KeyThing::trap
                         : like == "chest"     ? KeyThing::treasure
                                               : KeyThing::other,
                 .name = marker.details.name,
                 .note = std::string(trimmed(marker.details.note)),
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
  std::map<std::tuple<KeyThing::Sort, int, KeyThing>, int> counts;
  for (const Marker* marker : markers) {
    const KeyThing thing = thing_of(layout, *marker);
    ++counts[{thing.sort, wave_of(*marker), thing}];
  }
  return transformed(counts, [](const auto& each) {
    return ThingGroup{std::get<KeyThing>(each.first), std::get<int>(each.first), each.second};
  });
}

bool is_wordy(const KeyThing& thing) {
  return thing.note.size() > short_note || thing.stats.size() > short_stats;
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
  constexpr std::size_t most_rooms = 12;
  RichText words(thing.name, emphasis::bold);
  add_in_brackets(words, thing.kind, thing.stats);
  words.add(rooms.size() > most_rooms ? "." : ", in " + listed_in_words(rooms) + '.');
  return {KeyRemark::thing, words, thing.note};
}

}  // namespace warren
