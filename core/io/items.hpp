// What the readers and writers of a file's items share.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/io/format.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "warren/layout.hpp"

namespace warren {

template <class Kind, class Names>
Kind read_kind(std::optional<Json> json, const Names& names) {
  if (!json) return Kind{};
  const std::string word = lowercase(trimmed(json->string()));
  const auto found = std::ranges::find(names, word);
  if (found == names.end()) {
    json->refuse(
        fmt::format("{} is not a kind. {}", in_quotes(word), suggestion(word, {names.begin(), names.end()})));
  }
  return static_cast<Kind>(found - names.begin());
}

template <class Items, class Write>
std::vector<std::string> each(const Items& items, Write write) {
  std::vector<std::string> lines;
  lines.reserve(items.size());
  for (const auto& item : items) lines.push_back(write(item));
  return lines;
}

inline RoomShape read_shape(JsonObject& object, int version) {
  RoomShape shape = RoomShape::plain;
  // A shape with a letter missing is no data of the designer's own, in any version.
  const auto written = object.peek("shape");
  const bool slip = written && std::ranges::any_of(room_shape_names, [&](std::string_view name) {
                      return written->text().size() < name.size() && is_slip_for(written->text(), name);
                    });
  object.take_unless_own("shape", slip ? format_version : version,
                         [&](Json word) { shape = read_kind<RoomShape>(word, room_shape_names); });
  return shape;
}

inline void add_shape(JsonLine& line, RoomShape shape) {
  if (shape != RoomShape::plain) line.string("shape", name_of(shape));
}

/// Call it last: whatever has not been read counts as unknown.
inline Details read_details(JsonObject& object) {
  Details details;
  if (const auto name = object.optional("name")) details.name = name->string();
  if (const auto note = object.optional("note")) details.note = note->string();
  if (const auto properties = object.optional("properties"))
    details.properties = JsonObject(*properties).rest();
  details.unknown = object.rest();
  return details;
}

inline std::string with_details(JsonLine& line, const Details& details) {
  if (!details.name.empty()) line.string("name", details.name);
  if (!details.note.empty()) line.string("note", details.note);
  if (!details.properties.empty()) line.raw("properties", JsonLine().fields(details.properties).str());
  return line.fields(details.unknown).str();
}

/// For each room, what a file means by leaving `keeps_contents` out: a pinned room keeps the scattered
/// markers that it has, since they may have been edited.
std::vector<bool> keep_contents_unless_told(const Plan& plan);

Flow read_flow(Json json);
std::string flow_json(const Flow& flow);
/// Takes the field `tileset` from a layout or a project.
std::optional<Tileset> read_tileset(JsonObject& owner, std::vector<std::string>& warnings);
std::string tileset_json(const Tileset& tileset);

/// The fields after the header. Anything that a save would not write back is added to `warnings`.
Layout read_layout(JsonObject& object, int version, Twins twins, std::vector<std::string>& warnings);
Recipe read_recipe(Json json);
/// A parameter's value as `--set` would be given it.
std::string setting_text(Json json);

using Members = std::vector<std::string>;
/// As `JsonLine::fields`.
void add_fields(Members& members, const Fields& fields);
void add_layout(Members& members, const Layout& layout, bool with_tileset = true);
std::string recipe_json(const Recipe& recipe);
/// Throws Error past the format's limits.
std::string file_text(const Members& members);

}  // namespace warren
