#include "core/model/things.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"

namespace warren {

void add_thing(Things& things, std::string name) {
  const auto place = std::ranges::upper_bound(things, name);
  things.insert(place, std::move(name));
}

void remove_thing(Things& things, std::string_view name) {
  if (const auto found = std::ranges::find(things, name); found != things.end()) things.erase(found);
}

void set_listed(Things& names, const std::string& name, bool listed) {
  if (has_item(names, name) != listed) listed ? add_thing(names, name) : remove_thing(names, name);
}

void rename_in(Things& things, const std::string& old, const std::string& name) {
  std::ranges::replace(things, old, name);
  std::ranges::sort(things);
}

std::map<std::string, int> counts_of(const Things& things) {
  std::map<std::string, int> counts;
  for (const std::string& name : things) ++counts[name];
  return counts;
}

std::string things_text(const Things& things) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : counts_of(things))
    parts.push_back(count == 1 ? name : fmt::format("{} × {}", count, name));
  if (parts.size() < 2) return joined(parts);
  return joined({parts.begin(), parts.end() - 1}) + " and " + parts.back();
}

Givers givers_of(const Plan& plan) {
  Givers givers;
  for (const Marker& marker : plan.markers) {
    if (!marker.gives.empty()) givers[marker.gives].push_back(&marker);
  }
  return givers;
}

Id sole_key(const Givers& givers, const Door& lock) {
  const auto found = lock.needs.size() == 1 ? givers.find(lock.needs[0]) : givers.end();
  return found != givers.end() && found->second.size() == 1 ? found->second[0]->id : 0;
}

std::set<std::string> things_named(const Plan& plan) {
  std::set<std::string> names;
  for (const Marker& marker : plan.markers) {
    if (!marker.gives.empty()) names.insert(marker.gives);
  }
  for (const Door& door : plan.doors) names.insert(door.needs.begin(), door.needs.end());
  return names;
}

Things things_lacking(const std::vector<Door>& locks, const Plan& plan) {
  std::map<std::string, int> wanted;
  for (const Door& lock : locks) {
    for (const auto& [name, count] : counts_of(lock.needs))
      wanted[name] = has_item(plan.used_up, name) ? wanted[name] + count : std::max(wanted[name], count);
  }
  for (const Marker& marker : plan.markers) {
    if (const auto found = wanted.find(marker.gives); found != wanted.end()) --found->second;
  }
  Things lacking;
  for (const auto& [name, count] : wanted) lacking.insert(lacking.end(), std::max(0, count), name);
  return lacking;
}

void rename_thing(Plan& plan, const std::string& old, const std::string& name) {
  for (Marker& marker : plan.markers) {
    if (marker.gives != old) continue;
    marker.gives = name;
    if (marker.details.name == old) marker.details.name = name;
  }
  for (Door& door : plan.doors) rename_in(door.needs, old, name);
  if (has_item(plan.used_up, old)) set_listed(plan.used_up, name);
  set_listed(plan.used_up, old, false);
}

std::string floor_mark(std::string_view floor_id) {
  if (floor_id == "1") return "";
  auto number = parse_whole(floor_id).value_or(0);
  if (number < 2 || number >= 400 || std::to_string(number) != floor_id) return fmt::format("({})", floor_id);
  std::string mark;
  for (const auto& [value, letters] : {std::pair(100, "C"),
                                       {90, "XC"},
                                       {50, "L"},
                                       {40, "XL"},
                                       {10, "X"},
                                       {9, "IX"},
                                       {5, "V"},
                                       {4, "IV"},
                                       {1, "I"}}) {
    for (; number >= value; number -= value) mark += letters;
  }
  return mark;
}

std::string mark_of(const Layout& layout) {
  return layout.recipe ? layout.recipe->place.mark : "";
}

std::string marked(std::string_view name, std::string_view mark) {
  return mark.empty() ? std::string(name) : fmt::format("{} {}", name, mark);
}

std::string unmarked(const std::string& name, std::string_view mark) {
  const std::string ending = marked("", mark);
  return name.ends_with(ending) ? name.substr(0, name.size() - ending.size()) : name;
}

std::string key_name(int number, std::string_view mark) {
  const auto materials = static_cast<int>(key_materials.size());
  return marked(fmt::format("{} key{}", key_materials[number % materials],
                            number < materials ? "" : fmt::format(" {}", number / materials + 1)),
                mark);
}

namespace {

std::string_view without_any_mark(std::string_view name) {
  if (name.ends_with(')')) return trimmed(name.substr(0, name.find('(')));
  return name.substr(0, name.find_last_not_of(" IVXLC") + 1);
}

}  // namespace

int key_number(std::string_view name) {
  name = without_any_mark(name);
  const int material = place_with(key_materials, name.substr(0, name.find(' ')));
  if (material < 0) return -1;
  const auto round =
      std::clamp<std::int64_t>(parse_whole(name.substr(name.rfind(' ') + 1)).value_or(1), 1, 1'000'000);
  const auto number = static_cast<int>(material + (round - 1) * std::ssize(key_materials));
  return key_name(number, "") == name ? number : -1;
}

bool has_mark(std::string_view name, std::string_view mark) {
  return name == marked(without_any_mark(name), mark);
}

bool is_generated_name(std::string_view name) {
  return key_number(name) >= 0 || without_any_mark(name) == small_key;
}

std::string KeyNames::next() {
  for (;;) {
    if (std::string name = key_name(number_++, mark_); !taken_.contains(name)) return name;
  }
}

}  // namespace warren
