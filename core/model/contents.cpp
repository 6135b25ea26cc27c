#include "core/model/contents.hpp"

#include "core/base/text.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// A choice that takes any word.
Param word_column(const char* key, const char* label, const char* help, std::vector<std::string> choices) {
  Param param = choice_param(key, label, help, std::move(choices));
  param.any_word = true;
  return param;
}

}  // namespace

std::string_view ContentsRule::role() const {
  return same_word(rooms, "any") || same_word(rooms, "plain") ? std::string_view() : rooms;
}

bool ContentsRule::applies_to(std::string_view room_role) const {
  return same_word(rooms, "any") || same_word(room_role, role());
}

std::vector<Param> contents_params() {
  std::vector<std::string> kinds;
  for (const MarkerFacts& kind : built_in_markers) {
    if (kind.offer == MarkerFacts::basic && kind.name != key_marker) kinds.emplace_back(kind.name);
  }
  std::vector<std::string> rooms{"plain", "any"};
  rooms.insert(rooms.end(), role::built_in.begin(), role::built_in.end());
  const NumberSpec few{.limits = {0, most_markers}, .slider_max = 12};
  Param table = table_param(
      contents_key, "Contents",
      "Markers that are scattered in rooms, by role, distance from the start and floor area. They never move "
      "a room or block its way.",
      {word_column("kind", "Marker", "What is scattered.", std::move(kinds)),
       word_column("rooms", "In rooms", "plain: those with no role. any: all of them. Or one role.",
                   std::move(rooms)),
       toggle_param("dead_end", "Dead ends only", "Only rooms with one way in get any.", false),
       number_param("near", "Near the start", "How many a room at the start gets.", 1, few),
       number_param("far", "Farthest away",
                    "How many the farthest room gets. Those between get a number between. A mission's rooms "
                    "go by their intensity.",
                    1, few),
       number_param("area", "Per tiles",
                    "The counts are for this many tiles of floor, so that large rooms get more. With 0 they "
                    "are for a room.",
                    0, {.limits = few.limits, .slider_max = 200}),
       toggle_param("blocks", "Blocks the way",
                    "Whether they cannot be walked over. Rocks and pits never can.", false)});
  table.effect = Effect::contents;
  for (Param& column : table.columns) column.effect = Effect::contents;
  table.columns.push_back(name_column("What the row is called in the editor."));
  Param seed = number_param(contents_seed_key, "Contents seed",
                            "Another number gives the same rooms other purposes, furniture and contents.", 0,
                            {.limits = {0, 999'999}, .slider_max = 50});
  seed.effect = Effect::contents;
  return {table, seed};
}

Params contents_of(const Params& params) {
  Params cells;
  for (const auto& [key, value] : params) {
    if (key == theme_key ? value != Value(std::string(no_theme)) : split_key(key).table == contents_key)
      cells.emplace(key, value);
  }
  if (const auto seed = params.find(contents_seed_key); !cells.empty() && seed != params.end())
    cells.insert(*seed);
  return cells;
}

std::vector<ContentsRule> contents_rules(const Params& params) {
  std::vector<ContentsRule> rules;
  for (const std::string& row : table_rows(params, contents_key)) {
    const auto cell = [&](std::string_view name, const auto& fallback) {
      return value_or(params, cell_key(contents_key, row, name), fallback);
    };
    rules.push_back({row, canonical_marker_kind(cell("kind", std::string())), cell("rooms", std::string()),
                     cell("dead_end", false), cell("near", 0), cell("far", 0), cell("area", 0),
                     cell("blocks", false), cell("name", std::string())});
  }
  return rules;
}

}  // namespace warren
