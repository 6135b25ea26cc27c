// What the readers and writers of a file's items share.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.hpp"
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

inline RoomShape read_shape(std::optional<Json> word) {
  return read_kind<RoomShape>(word, room_shape_names);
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

/// The tile in an object's `x` and `y`.
inline Point read_point(JsonObject& object, int farthest = limits::coordinate) {
  const int x = object.required("x").whole(-farthest, farthest);
  return {x, object.required("y").whole(-farthest, farthest)};
}

/// The items of a list that may be absent.
inline std::vector<Json> items_of(std::optional<Json> list) {
  return list ? list->items() : std::vector<Json>();
}

/// Calls `read`, and puts the path of `json` before the message of any Error.
template <class Read>
auto at_path(Json json, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    json.refuse(error.what());
  }
}

// These readers throw Error with the path of a fault, and leave their warnings as remarks on the tree.

Id read_id(Json json);
Seed read_seed(Json json);
Point read_xy(Json json, int farthest = limits::coordinate);
std::vector<Point> read_points(Json list);
Rect read_rect(Json json, int longest = limits::side);
Shape read_rects(Json list, int longest = limits::side);
StairsEnd read_stairs_end(Json json);
/// Every field of a marker but its id.
Marker read_marker(JsonObject& object);
/// A list of names, or one name, or an object with a count for each name.
Things read_things(std::optional<Json> json);
/// The same, for one lock.
Things read_needs(std::optional<Json> json);
/// The same, with each name once.
Things read_names(std::optional<Json> json);
/// Takes the doors, markers, no-build areas and `used_up` from `object`. A key that does not say what it
/// gives gets a name that ends in the floor's `mark`. `pins`: the plan is what a recipe keeps.
Plan read_plan(JsonObject& object, std::optional<Json> rooms, Twins twins, std::string_view mark,
               bool pins = false);
/// Takes rooms, doors and markers from `object`. They are only part of a plan, so a door's rooms may be
/// absent.
Plan read_items(JsonObject& object);
Story read_story(Json json, const Plan& map);
std::vector<MarkerKind> read_marker_kinds(Json list);
std::vector<Label> read_labels(Json list);
std::vector<Template> read_templates(Json list);
SharedPainting read_painting(Json json);
Flow read_flow(Json json);
std::vector<Flow> read_patterns(Json list);
std::string patterns_json(const std::vector<Flow>& patterns);
std::optional<Tileset> read_tileset(std::optional<Json> json);
Furnishing read_furnishing(std::optional<Json> json);
std::vector<StockTable> read_stock(Json list);
StockPlace read_stock_place(Json json);
Recipe read_recipe(Json json, Twins twins = Twins::refuse, std::string_view mark = {});
/// Takes all the fields that follow the header. `shared`, if given, holds the stock tables and templates that
/// the layout's recipe leaves to its project.
Layout read_layout(JsonObject& object, Twins twins, std::string_view mark = {},
                   const Recipe* shared = nullptr);
/// The keys of the parameters and tables to which a recipe's `params` give a value.
std::set<std::string, std::less<>> given_params(std::optional<Json> params);
/// A parameter's value as `--set` would be given it.
std::string setting_text(Json json);

std::string names_json(const std::vector<std::string>& names);
std::string flow_json(const Flow& flow);
std::string labels_json(const std::vector<Label>& labels);
std::string painting_json(const Painting& painting);
std::string story_json(const Story& story, const Plan& map);
std::string tileset_json(const Tileset& tileset);
std::string stock_json(const std::vector<StockTable>& tables);
std::string stock_place_json(const StockPlace& place);

using Members = std::vector<std::string>;
inline void add_member(Members& members, std::string_view name, std::string_view json) {
  members.push_back(json_member(name, json));
}
/// Adds nothing for an empty list.
inline void add_names(Members& members, std::string_view name, const Things& names) {
  if (!names.empty()) add_member(members, name, names_json(names));
}
/// A field whose name is among the members already is written with `own_` before its name.
void add_fields(Members& members, const Fields& fields);
/// Those lists of rooms, doors and markers that are not empty.
void add_items(Members& members, const Plan& items);
/// Adds nothing if there are no purposes, themes or stock tables.
void add_furnishing(Members& members, const Furnishing& own);
/// A `shortened` recipe is written in place of the layout's own.
void add_layout(Members& members, const Layout& layout, bool with_tileset = true,
                const Recipe* shortened = nullptr);
std::string recipe_json(const Recipe& recipe);
/// Throws Error past the format's limits.
std::string file_text(const Members& members);

}  // namespace warren
