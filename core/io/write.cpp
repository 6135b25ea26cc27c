#include "core/analyze/graph.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/format.hpp"
#include "core/io/header.hpp"
#include "core/io/items.hpp"
#include "core/io/json.hpp"
#include "core/io/own_words.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "core/templates/placed.hpp"
#include "core/templates/templates.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

std::string rect_json(Rect r) {
  return fmt::format(R"({{"x": {}, "y": {}, "w": {}, "h": {}}})", r.x, r.y, r.w, r.h);
}

std::string point_json(Point p) {
  return JsonLine().number("x", p.x).number("y", p.y).str();
}

std::string points_json(const std::vector<Point>& points) {
  return json_array(transformed(points, point_json));
}

std::string stairs_end_json(const StairsEnd& end) {
  JsonLine line;
  if (!end.floor.empty()) line.string("floor", end.floor);
  if (end.door != 0) line.number("door", end.door);
  return line.str();
}

std::string place_json(const FloorPlace& place) {
  JsonLine line;
  if (place.up) line.raw("up", stairs_end_json(*place.up));
  if (place.down) line.raw("down", stairs_end_json(*place.down));
  if (place.down_at_exit) line.raw("down_at_exit", "true");
  if (place.down_from_up) line.raw("down_from_up", point_json(*place.down_from_up));
  if (place.origin != Point{}) line.raw("origin", point_json(place.origin));
  if (!place.mark.empty()) line.string("mark", place.mark);
  return line.str();
}

std::string room_json(const Room& room, std::optional<Orientation> placed, int distance, bool has_own_words) {
  JsonLine line;
  line.number("id", room.id).string("kind", name_of(room.kind));
  if (!room.role.empty()) line.string("role", room.role);
  add_shape(line, room.shape);
  if (room.pinned || has_own_words) line.raw("pinned", room.pinned ? "true" : "false");
  if (room.keeps_contents) line.raw("keeps_contents", "true");
  if (!room.purpose.empty()) line.string("purpose", room.purpose);
  if (room.keeps_purpose) line.raw("keeps_purpose", "true");
  if (!room.made_from.empty()) line.string("template", room.made_from);
  if (placed) line.raw("placed", json_placed(room, *placed));
  if (!room.node.empty()) line.string("node", room.node);
  if (room.node_place > 0) line.number("node_place", room.node_place);
  if (room.number > 0) line.number("number", room.number);
  if (!room.spots.empty()) line.raw("spots", points_json(room.spots));
  if (room.intensity) line.number("intensity", *room.intensity);
  if (distance >= 0) line.number("distance", distance);
  return with_details(line.raw("rects", json_array(transformed(room.rects, rect_json))), room.details);
}

std::string door_json(const Door& door, Id key) {
  JsonLine line;
  line.number("id", door.id).string("kind", name_of(basic_kind(door.kind)));
  if (!variant_name(door.kind).empty()) line.string("variant", variant_name(door.kind));
  line.number("x", door.at.x).number("y", door.at.y);
  if (door.span != 1) line.number("span", door.span);
  line.raw("rooms", door.rooms[1] == 0 ? fmt::format("[{}]", door.rooms[0])
                                       : fmt::format("[{}, {}]", door.rooms[0], door.rooms[1]));
  if (key != 0) line.number("key", key);
  if (!door.needs.empty()) line.raw("needs", json_counts(door.needs));
  if (is_one_way(door)) line.raw("one_way", "true");
  if (door.shortcut) line.number("opens_from", door.rooms[0]);
  if (door.kind == DoorKind::exit) {
    if (door.secret) line.raw("secret", "true");
    if (door.flight != Flight::none)
      line.string("flight", flight_names[static_cast<std::size_t>(door.flight)]);
    if (door.to.door != 0) line.raw(door.arrival_only ? "arrives_from" : "to", stairs_end_json(door.to));
  }
  return with_details(line, door.details);
}

std::string marker_json(const Marker& marker) {
  JsonLine line;
  if (marker.id != 0) line.number("id", marker.id);
  line.string("kind", marker.kind).number("x", marker.at.x).number("y", marker.at.y);
  if (marker.size != Point{1, 1}) line.number("w", marker.size.x).number("h", marker.size.y);
  if (marker.facing != Facing::none)
    line.string("facing", facing_names[static_cast<std::size_t>(marker.facing)]);
  if (!marker.gives.empty() || (marker.kind == key_marker && marker.id != 0))
    line.string("gives", marker.gives);
  if (marker.blocks) line.raw("blocks", "true");
  if (marker.visible) line.raw("visible", *marker.visible ? "true" : "false");
  if (marker.offset != Point{}) line.raw("offset", point_json(marker.offset));
  if (!marker.rule.empty()) line.string("rule", marker.rule);
  return with_details(line, marker.details);
}

std::string marker_kind_json(const MarkerKind& kind) {
  JsonLine line;
  line.string("name", kind.name);
  if (!kind.color.empty()) line.string("color", kind.color);
  if (!kind.icon.empty()) line.string("icon", kind.icon);
  return with_details(line, {.properties = kind.properties, .unknown = kind.unknown});
}

std::string spot_rule_json(const SpotRule& rule) {
  JsonLine line;
  line.number("x", rule.at.x).number("y", rule.at.y);
  if (rule.way != SpotWay::any) line.string("way", spot_way_names[static_cast<std::size_t>(rule.way)]);
  if (!rule.type.empty()) line.string("type", rule.type);
  return line.str();
}

std::string template_json(const Template& t) {
  JsonLine line;
  line.string("name", t.name)
      .raw("roles", names_json(t.roles))
      .number("weight", t.weight)
      .number("difficulty", t.difficulty)
      .number("most", t.most)
      .raw("turns", json_value(t.turns))
      .raw("mirrors", json_value(t.mirrors))
      .raw("rects", json_array(transformed(t.rects, rect_json)))
      .raw("spots", points_json(t.spots))
      .raw("markers", json_array(transformed(t.markers, marker_json)));
  add_shape(line, t.shape);
  if (!t.spot_rules.empty()) line.raw("spot_rules", json_array(transformed(t.spot_rules, spot_rule_json)));
  if (JsonLine room; t.room != Details{}) line.raw("room", with_details(room, t.room));
  if (t.painting) line.raw("painting", painting_json(*t.painting));
  return line.fields(t.unknown).str();
}

std::string templates_json(const std::vector<Template>& templates) {
  require_valid(templates);
  return json_member("templates", json_block("[]", transformed(templates, template_json)));
}

/// `distances` is empty, or has one for each room. `whole` is the layout, if the plan is not just a part of
/// it.
void add_plan(Members& members, const Plan& plan, const std::vector<int>& distances,
              const std::vector<Id>& with_own_words = {}, const Layout* whole = nullptr) {
  require_within_limits(plan);
  const auto add_list = [&](std::string_view name, const std::vector<std::string>& lines) {
    add_member(members, name, json_block("[]", lines));
  };
  add_list("rooms", transformed(plan.rooms, [&](const Room& room) {
             return room_json(room, whole != nullptr ? placement_of(*whole, room) : room.placed,
                              distances.empty() ? -1 : distances[&room - plan.rooms.data()],
                              std::ranges::binary_search(with_own_words, room.id));
           }));
  const Givers givers = givers_of(plan);
  add_list("doors", transformed(plan.doors,
                                [&](const Door& door) { return door_json(door, sole_key(givers, door)); }));
  add_list("markers", transformed(plan.markers, marker_json));
  if (!plan.no_build.empty()) add_list("no_build", transformed(plan.no_build, rect_json));
  add_names(members, "used_up", plan.used_up);
}

std::string table_json(const Param& table, const Params& params) {
  return json_block("{}", transformed(table_rows(params, table.key), [&](const std::string& row) {
                      JsonLine line;
                      for (const Param& column : table.columns)
                        line.raw(column.key, json_value(params.at(cell_key(table.key, row, column.key))));
                      return json_member(row, line.str());
                    }));
}

std::string params_json(const Recipe& recipe) {
  Members members;
  if (const Generator* generator = find_generator(recipe.generator)) {
    Params params = recipe.params;
    complete(generator->params, params);
    for (const Param& param : generator->params) {
      if (param.type == ParamType::text && params.at(param.key) == param.initial) continue;
      const bool table = param.type == ParamType::table;
      add_member(members, param.key, table ? table_json(param, params) : json_value(params.at(param.key)));
    }
  }
  add_fields(members, recipe.unknown_params);
  return json_block("{}", members);
}

std::string access_json(const PinAccess& access) {
  JsonLine line;
  line.number("room", access.room);
  if (access.entrance) line.raw("entrance", "true");
  if (access.hidden) line.raw("hidden", "true");
  if (!access.spots.empty()) line.raw("spots", points_json(access.spots));
  return line.str();
}

std::string keep_json(const Pins& keep) {
  Members members;
  if (keep.patch) {
    JsonLine line;
    line.raw("area", rect_json(keep.patch->area)).number("rooms", keep.patch->rooms);
    add_member(members, "patch", line.number("variation", keep.patch->variation).str());
  }
  if (!keep.reach.empty())
    add_member(members, "reach", json_block("[]", transformed(keep.reach, access_json)));
  add_plan(members, keep, {});
  add_names(members, "brought", keep.brought);
  add_fields(members, keep.unknown);
  return json_block("{}", members);
}

std::string lattice_json(const Lattice& lattice) {
  JsonLine line;
  line.number("cell_width", lattice.cell_width).number("cell_height", lattice.cell_height);
  if (lattice.gap_x != 0) line.number("gap_x", lattice.gap_x);
  if (lattice.gap_y != 0) line.number("gap_y", lattice.gap_y);
  return line.fields(lattice.unknown).str();
}

/// Throws Error for JSON that is past the reader's limits. A designer's field can be written deeper and more
/// often than it was read, since a pinned room is also written inside the recipe.
void require_readable(std::string_view json) {
  std::size_t depth = 0;
  std::size_t values = 1;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    const bool opens = c == '[' || c == '{';
    if (opens && ++depth > limits::nesting)
      fail("The layout's own data is nested more than {} deep, which is the limit.", limits::nesting);
    if (c == ']' || c == '}') --depth;
    if ((opens || c == ',') && ++values > JsonTree::most_values)
      fail("The layout has more than {} values, which is the limit of a file.", JsonTree::most_values);
  }
}

}  // namespace

std::string names_json(const std::vector<std::string>& names) {
  return json_array(transformed(names, json_string));
}

std::string json_placed(const Room& room, Orientation placed) {
  const Rect box = bounds(room.rects);
  JsonLine line;
  line.number("x", box.x).number("y", box.y).number("turns", placed.turns);
  return line.raw("mirrored", placed.mirrored ? "true" : "false").str();
}

std::string json_counts(const Things& things) {
  JsonLine line;
  for (const auto& [name, count] : counts_of(things)) line.number(name, count);
  return line.str();
}

void add_fields(Members& members, const Fields& fields) {
  const auto known = std::ssize(members);
  for (const Field& field : fields) {
    const auto named = [start = json_member(field.name, "")](const std::string& member) {
      return member.starts_with(start);
    };
    add_member(members,
               (std::any_of(members.begin(), members.begin() + known, named) ? "own_" : "") + field.name,
               field.json);
  }
}

void add_items(Members& members, const Plan& items) {
  const auto add_list = [&](std::string_view name, const auto& list, auto json) {
    if (!list.empty()) add_member(members, name, json_block("[]", transformed(list, json)));
  };
  add_list("rooms", items.rooms, [](const Room& room) { return room_json(room, room.placed, -1, false); });
  add_list("doors", items.doors, [](const Door& door) { return door_json(door, 0); });
  add_list("markers", items.markers, marker_json);
}

std::string recipe_json(const Recipe& recipe) {
  Members members{json_member("generator", json_string(recipe.generator))};
  if (recipe.revision != 0) add_member(members, "revision", std::to_string(recipe.revision));
  add_member(members, "seed", json_string(recipe.seed.text()));
  if (recipe.brief_try != 0) add_member(members, "brief_try", std::to_string(recipe.brief_try));
  add_member(members, "params", params_json(recipe));
  if (recipe.flow != Flow{}) add_member(members, "flow", flow_json(recipe.flow));
  if (!recipe.templates.empty()) members.push_back(templates_json(recipe.templates));
  add_furnishing(members, recipe.furnishing);
  if (recipe.stock_place != StockPlace{})
    add_member(members, "stock_place", stock_place_json(recipe.stock_place));
  if (recipe.depth) add_member(members, "depth", std::to_string(recipe.depth->millionths));
  if (recipe.place != FloorPlace{}) add_member(members, "floor_place", place_json(recipe.place));
  if (recipe.keep != Pins{}) add_member(members, "keep", keep_json(recipe.keep));
  add_fields(members, recipe.unknown);
  return json_block("{}", members);
}

std::string file_text(const Members& members) {
  std::string text = json_block("{}", members) + '\n';
  if (text.size() > limits::file_bytes) {
    fail("The layout would take {} MB as a file; the limit is {} MB.", (text.size() >> 20U) + 1,
         limits::file_bytes >> 20U);
  }
  require_readable(text);
  return text;
}

std::string format_library(const std::vector<Template>& templates, const Fields& unknown) {
  Members members = header_members(library_format);
  members.push_back(templates_json(templates));
  add_fields(members, unknown);
  return file_text(members);
}

void add_layout(Members& members, const Layout& layout, bool with_tileset, const Recipe* shortened) {
  if (!layout.name.empty()) add_member(members, "name", json_string(layout.name));
  if (!layout.note.empty()) add_member(members, "note", json_string(layout.note));
  if (layout.recipe)
    add_member(members, "recipe", recipe_json(shortened != nullptr ? *shortened : *layout.recipe));
  if (layout.lattice) add_member(members, "lattice", lattice_json(*layout.lattice));
  if (layout.bounds) add_member(members, "bounds", rect_json(*layout.bounds));
  if (layout.origin != Point{}) add_member(members, "floor_origin", point_json(layout.origin));
  if (layout.frozen) add_member(members, "frozen", "true");
  const auto seed_json = [](const Seed& seed) { return json_string(seed.text()); };
  if (!layout.favourites.empty())
    add_member(members, "favourites", json_array(transformed(layout.favourites, seed_json)));
  if (!layout.marker_kinds.empty())
    add_member(members, "marker_kinds", json_block("[]", transformed(layout.marker_kinds, marker_kind_json)));
  if (layout.tileset && with_tileset) add_member(members, "tileset", tileset_json(*layout.tileset));
  add_furnishing(members, layout.furnishing);
  const RoomGraph graph(layout);
  add_plan(members, layout, graph.doors_away(graph.start()), rooms_with_own_words(layout), &layout);
  if (!layout.labels.empty()) add_member(members, "labels", labels_json(layout.labels));
  if (layout.story) add_member(members, "story", story_json(*layout.story, layout));
  add_fields(members, layout.unknown);
}

std::string format_layout(const Layout& layout) {
  Members members = header_members(layout_format);
  add_layout(members, layout);
  return file_text(members);
}

}  // namespace warren
