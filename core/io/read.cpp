#include <algorithm>
#include <map>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/format.hpp"
#include "core/io/header.hpp"
#include "core/io/items.hpp"
#include "core/io/json.hpp"
#include "core/io/read_point.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

/// Gives an Error from elsewhere the path of the value that it is about.
template <class Read>
auto at_path(Json json, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    json.refuse(error.what());
  }
}

Id read_id(Json json) {
  return json.whole(1, limits::id);
}

Seed read_seed(Json json) {
  std::string text = json.string();
  if (json.type() == JsonType::number && text.ends_with(".0")) text.resize(text.size() - 2);
  return at_path(json, [&] { return Seed::parse(text); });
}

std::vector<MarkerKind> read_marker_kinds(Json list) {
  std::vector<MarkerKind> kinds;
  for (const Json item : list.items()) {
    JsonObject object(item);
    MarkerKind& kind =
        kinds.emplace_back(MarkerKind{canonical_marker_kind(object.required("name").string())});
    if (const auto color = object.optional("color")) kind.color = color->string();
    if (const auto icon = object.optional("icon")) kind.icon = icon->string();
    if (const auto properties = object.optional("properties"))
      kind.properties = JsonObject(*properties).rest();
    kind.unknown = object.rest();
  }
  return kinds;
}

/// Tables may be nested objects or dotted keys. Values are checked for their type here, and for their
/// limits only when the recipe is used, so that the saved result always opens.
void read_params(Json json, const std::string& prefix, const std::vector<Param>& declared, Recipe& recipe) {
  for (const Json member : json.members()) {
    const std::string key = canonical_key(prefix + std::string(member.key()));
    const Param* param = find_param(declared, key);
    const Param* table = find_param(declared, key.substr(0, key.find('.')));
    const bool above_cells =
        table != nullptr && table->type == ParamType::table && std::ranges::count(key, '.') < 2;
    if (above_cells && param != nullptr && param->short_form != nullptr &&
        member.type() == JsonType::string) {
      at_path(member, [&] { assign(declared, recipe.params, key, member.text()); });
    } else if (above_cells) {
      if (member.type() != JsonType::null) read_params(member, key + '.', declared, recipe);
      if (param == nullptr)
        recipe.params.try_emplace(key + '.' + table->columns[0].key, table->columns[0].initial);
    } else if (param == nullptr) {
      recipe.unknown_params.push_back({key, member.dump()});
    } else if (member.type() != JsonType::null) {
      const std::string text = setting_text(member);
      const Value value = at_path(member, [&] { return parse_value(*param, key, text); });
      if (!recipe.params.try_emplace(key, value).second) member.refuse("this parameter is given twice.");
    }
  }
}

class Reader {
 public:
  explicit Reader(int version, Twins twins = Twins::refuse) : version_(version), twins_(twins) {}
  Layout read(JsonObject& object) {
    Layout layout{read_plan(object, object.required("rooms"))};
    if (const auto recipe = object.optional("recipe")) layout.recipe = read_recipe(*recipe);
    if (const auto lattice = object.optional("lattice")) layout.lattice = read_lattice(*lattice);
    if (const auto bounds = object.optional("bounds")) layout.bounds = read_rect(*bounds);
    if (const auto origin = version_ > 1 ? object.optional("floor_origin") : std::nullopt)
      layout.origin = read_offset(*origin);
    if (layout.lattice) layout.lattice->origin = layout.origin;
    if (const auto frozen = object.optional("frozen")) layout.frozen = frozen->flag();
    if (const auto favourites = object.optional("favourites")) {
      for (const Json seed : favourites->items()) layout.favourites.push_back(read_seed(seed));
    }
    if (const auto name = object.optional("name")) layout.name = name->string();
    if (const auto note = object.optional("note")) layout.note = note->string();
    object.take_unless_own("marker_kinds", version_,
                           [&](Json list) { layout.marker_kinds = read_marker_kinds(list); });
    layout.unknown = object.rest();
    return layout;
  }

  std::vector<Template> read_templates(Json list) {
    std::vector<Template> templates;
    for (const Json item : list.items()) {
      JsonObject object(item);
      Template& read = templates.emplace_back(Template{object.required("name").string()});
      try {
        read_template(object, read);
      } catch (const Error& error) {
        fail("In the template {}: {}", in_quotes(read.name), error.what());
      }
    }
    require_valid(templates);
    return templates;
  }

  Recipe read_recipe(Json json) {
    JsonObject object(json);
    Recipe recipe{std::string(trimmed(object.required("generator").string())), Seed()};
    if (const auto seed = object.optional("seed")) recipe.seed = read_seed(*seed);
    std::vector<Param> declared;
    for (const Generator* generator : generators()) {
      if (generator->name != lowercase(recipe.generator)) continue;
      recipe.generator = generator->name;
      declared = generator->params;
    }
    if (const auto params = object.optional("params")) read_params(*params, "", declared, recipe);
    complete(declared, recipe.params);
    if (const auto keep = object.optional("keep")) recipe.keep = read_keep(*keep);
    if (const auto templates = object.optional("templates")) recipe.templates = read_templates(*templates);
    if (const auto flow = version_ > 1 ? object.optional("flow") : std::nullopt)
      recipe.flow = read_flow(*flow);
    if (const auto place = version_ > 1 ? object.optional("floor_place") : std::nullopt)
      recipe.place = read_place(*place);
    recipe.unknown = object.rest();
    return recipe;
  }

  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }
  [[nodiscard]] const std::string& dropped_field() const { return dropped_field_; }

 private:
  void drop_rest(const JsonObject& object) {
    if (const Fields rest = object.rest(); !rest.empty()) dropped_field_ = rest[0].name;
  }

  Rect read_rect(Json json, int longest = limits::side) {
    JsonObject object(json);
    const Point at = read_point(object);
    const int w = object.required("w").whole(1, longest);
    const int h = object.required("h").whole(1, longest);
    drop_rest(object);
    return {at.x, at.y, w, h};
  }

  std::vector<Point> read_points(Json list) {
    std::vector<Point> points;
    for (const Json item : list.items()) {
      JsonObject point(item);
      points.push_back(read_point(point));
      drop_rest(point);
    }
    return points;
  }

  Room read_room(Json json) {
    JsonObject object(json);
    Room room{read_id(object.required("id")), read_kind<RoomKind>(object.optional("kind"), room_kind_names)};
    const Json rects = object.required("rects");
    for (const Json rect : rects.items()) room.rects.push_back(read_rect(rect));
    if (room.rects.empty()) rects.refuse("a room needs at least one rect.");
    if (const auto role = object.optional("role")) room.role = canonical_role(role->string());
    if (const auto pinned = object.optional("pinned")) room.pinned = pinned->flag();
    object.take_unless_own("keeps_contents", version_, [&](Json flag) {
      room.keeps_contents = flag.flag();
      told_of_contents_.insert(room.id);
    });
    if (const auto name = object.optional("template")) room.made_from = name->string();
    object.take_unless_own("number", version_, [&](Json number) { room.number = read_id(number); });
    object.take_unless_own("spots", version_, [&](Json spots) { room.spots = read_points(spots); });
    object.take_unless_own("node", version_, [&](Json node) {
      if (version_ == 1 && node.type() != JsonType::string) node.expected("text");
      room.node = node.string();
    });
    object.take_unless_own("node_place", version_,
                           [&](Json place) { room.node_place = place.whole(0, limits::flow_rooms); });
    room.shape = read_shape(object, version_);
    object.optional("distance");
    room.details = read_details(object);
    return room;
  }

  static StairsEnd read_stairs_end(JsonObject& end) {
    const auto floor = end.optional("floor");
    const auto door = end.optional("door");
    return {door ? read_id(*door) : 0, floor ? floor->string() : ""};
  }

  Point read_offset(Json json) {
    JsonObject object(json);
    const Point offset = read_point(object);
    drop_rest(object);
    return offset;
  }

  FloorPlace read_place(Json json) {
    JsonObject object(json);
    FloorPlace place;
    for (const auto& [name, end] : {std::pair("up", &place.up), {"down", &place.down}}) {
      const auto stairs = object.optional(name);
      if (!stairs) continue;
      JsonObject to(*stairs);
      *end = read_stairs_end(to);
      drop_rest(to);
    }
    if (const auto at_exit = object.optional("down_at_exit")) place.down_at_exit = at_exit->flag();
    if (const auto apart = object.optional("down_from_up")) place.down_from_up = read_offset(*apart);
    if (const auto origin = object.optional("origin")) place.origin = read_offset(*origin);
    drop_rest(object);
    return place;
  }

  [[nodiscard]] Door read_door(Json json, const Plan& plan) const {
    JsonObject object(json);
    Door door{read_id(object.required("id")), read_kind<DoorKind>(object.optional("kind"), door_kind_names),
              read_point(object)};
    if (const auto variant = object.optional("variant")) {
      const auto kind = read_kind<DoorKind>(variant, door_kind_names);
      if (basic_kind(kind) != basic_kind(door.kind))
        variant->refuse(fmt::format("a {} is of the kind {}.", name_of(kind), name_of(basic_kind(kind))));
      door.kind = kind;
    }
    if (const auto span = object.optional("span")) door.span = span->whole(1, limits::side);
    if (const auto key = object.optional("key")) door.key = read_id(*key);
    const Json list = object.required("rooms");
    const std::vector<Json> rooms = list.items();
    if (rooms.empty() || rooms.size() > 2) list.refuse("a door has one room or two.");
    for (std::size_t i = 0; i < rooms.size(); ++i) {
      door.rooms[i] = read_id(rooms[i]);
      if (index_of(plan.rooms, door.rooms[i]) < 0)
        rooms[i].refuse(fmt::format("there is no room {}.", door.rooms[i]));
    }
    object.take_unless_own("one_way", version_, [&](Json flag) { door.one_way = flag.flag(); });
    object.take_unless_own("to", version_, [&](Json to) {
      JsonObject end(to);
      const StairsEnd read = read_stairs_end(end);
      if (door.kind != DoorKind::exit || read.door == 0 || !end.rest().empty())
        to.expected("the other end of stairs");
      door.to = read;
    });
    if (version_ > 1 && door.kind == DoorKind::exit && door.rooms[1] == 0)
      object.take_unless_own("flight", version_,
                             [&](Json flight) { door.flight = read_kind<Flight>(flight, flight_names); });
    door.details = read_details(object);
    return door;
  }

  Marker read_unnumbered_marker(JsonObject& object) const {
    Marker marker{0, canonical_marker_kind(object.required("kind").string()), read_point(object)};
    if (const auto blocks = object.optional("blocks")) marker.blocks = blocks->flag();
    if (const auto rule = object.optional("rule")) marker.rule = rule->string();
    object.take_unless_own("visible", version_, [&](Json flag) { marker.visible = flag.flag(); });
    object.take_unless_own("offset", version_, [&](Json json) {
      JsonObject offset(json);
      const int x = offset.required("x").whole(-100, 100);
      marker.offset = {x, offset.required("y").whole(-100, 100)};
    });
    marker.details = read_details(object);
    return marker;
  }

  [[nodiscard]] Marker read_marker(Json json) const {
    JsonObject object(json);
    const Id id = read_id(object.required("id"));
    Marker marker = read_unnumbered_marker(object);
    marker.id = id;
    return marker;
  }

  void read_template(JsonObject& object, Template& read) {
    const auto items = [&](std::string_view name) {
      const auto list = object.optional(name);
      return list ? list->items() : std::vector<Json>();
    };
    for (const Json rect : object.required("rects").items())
      read.rects.push_back(read_rect(rect, limits::template_side));
    read.spots = read_points(object.required("spots"));

    for (const Json item : items("markers")) {
      JsonObject marker(item);
      marker.optional("id");
      read.markers.push_back(read_unnumbered_marker(marker));
    }
    for (const Json role : items("roles")) read.roles.push_back(canonical_role(role.string()));
    if (const auto weight = object.optional("weight"))
      read.weight = weight->whole(template_weights.min, template_weights.max);
    if (const auto level = object.optional("difficulty"))
      read.difficulty = level->whole(template_difficulties.min, template_difficulties.max);
    if (const auto most = object.optional("most")) read.most = most->whole(0, limits::digger_rooms);
    if (const auto turns = object.optional("turns")) read.turns = turns->flag();
    if (const auto mirrors = object.optional("mirrors")) read.mirrors = mirrors->flag();
    if (const auto room = version_ > 1 ? object.optional("room") : std::nullopt) {
      JsonObject details(*room);
      read.room = read_details(details);
    }
    read.shape = read_shape(object, version_);
    read.unknown = object.rest();
  }

  /// `renumbered` gets, for each item that was given a new id, the old one and the new.
  template <class Read>
  auto read_list(std::optional<Json> list, Read read_item, std::multimap<Id, Id>* renumbered = nullptr) {
    std::vector<decltype(read_item(*list))> items;
    if (!list) return items;
    const std::vector<Json> written = list->items();
    for (const Json item : written) items.push_back(read_item(item));
    const auto id = [](const auto& item) { return item.id; };
    if (std::ranges::adjacent_find(items, std::greater_equal{}, id) == items.end()) return items;
    Id last = std::ranges::max_element(items, {}, id)->id;
    std::map<Id, int> lines;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto [first, fresh] = lines.try_emplace(items[i].id, written[i].line());
      if (fresh) continue;
      if (twins_ == Twins::refuse) {
        list->refuse(fmt::format("two of them have the id {}. They are on lines {} and {}.", first->first,
                                 first->second, written[i].line()),
                     code::duplicate_id);
      }
      items[i].id = ++last;
      if (renumbered != nullptr) renumbered->emplace(first->first, last);
      remarks_.push_back(
          fmt::format("The id {} on line {} is now {}.", first->first, written[i].line(), last));
    }
    std::ranges::sort(items, {}, id);
    return items;
  }

  /// A door that names a room which had a twin belongs to the one that it is in the wall of.
  static void follow_twins(Plan& plan, const std::multimap<Id, Id>& renumbered) {
    for (Door& door : plan.doors) {
      for (const int end : {1, 0}) {
        Id& room = door.rooms[end];
        const auto beside = [&](Id id) {
          return manhattan(nearest_tile(find_item(plan.rooms, id)->rects, door.at), door.at) == 1;
        };
        for (auto [twin, last] = renumbered.equal_range(room); twin != last; ++twin) {
          if (beside(twin->second) && (!beside(room) || door.rooms[0] == door.rooms[1])) room = twin->second;
        }
      }
    }
  }

  Plan read_plan(JsonObject& object, std::optional<Json> rooms) {
    Plan plan;
    std::multimap<Id, Id> renumbered;
    told_of_contents_.clear();
    plan.rooms = read_list(rooms, [&](Json room) { return read_room(room); }, &renumbered);
    plan.doors = read_list(object.optional("doors"), [&](Json door) { return read_door(door, plan); });
    follow_twins(plan, renumbered);
    plan.markers = read_list(object.optional("markers"), [&](Json marker) { return read_marker(marker); });
    if (const auto areas = object.optional("no_build")) {
      for (const Json area : areas->items()) plan.no_build.push_back(read_rect(area, 2 * limits::coordinate));
    }
    require_within_limits(plan);
    const std::vector<bool> keeps = keep_contents_unless_told(plan);
    for (std::size_t i = 0; i < keeps.size(); ++i) {
      if (keeps[i] && !told_of_contents_.contains(plan.rooms[i].id)) plan.rooms[i].keeps_contents = true;
    }
    return plan;
  }

  std::vector<Approach> read_reach(Json list, const Plan& kept) {
    std::vector<Approach> reach;
    for (const Json item : list.items()) {
      JsonObject object(item);
      Approach& approach = reach.emplace_back(Approach{read_id(object.required("room"))});
      if (index_of(kept.rooms, approach.room) < 0)
        item.refuse(fmt::format("there is no kept room {}.", approach.room));
      if (const auto entrance = object.optional("entrance")) approach.entrance = entrance->flag();
      if (const auto hidden = object.optional("hidden")) approach.hidden = hidden->flag();
      if (const auto spots = object.optional("spots")) approach.spots = read_points(*spots);
      drop_rest(object);
    }
    std::ranges::stable_sort(reach, {}, &Approach::room);
    return reach;
  }

  Keep read_keep(Json json) {
    JsonObject object(json);
    Keep keep{read_plan(object, object.optional("rooms"))};
    if (const auto json_patch = object.optional("patch")) {
      JsonObject patch(*json_patch);
      const Rect area = read_rect(patch.required("area"));
      keep.patch = Patch{area, patch.required("rooms").whole(0, limits::digger_rooms)};
      if (const auto variation = patch.optional("variation"))
        keep.patch->variation = variation->whole(0, limits::id);
      drop_rest(patch);
    }
    if (const auto reach = version_ > 1 ? object.optional("reach") : std::nullopt)
      keep.reach = read_reach(*reach, keep);
    keep.unknown = object.rest();
    return keep;
  }

  static Lattice read_lattice(Json json) {
    JsonObject object(json);
    Lattice lattice{object.required("cell_width").whole(1, limits::side),
                    object.required("cell_height").whole(1, limits::side)};
    if (const auto gap = object.optional("gap_x")) lattice.gap_x = gap->whole(0, limits::side);
    if (const auto gap = object.optional("gap_y")) lattice.gap_y = gap->whole(0, limits::side);
    lattice.unknown = object.rest();
    return lattice;
  }

  int version_;  ///< in version 1, the fields of later features are the designer's own
  Twins twins_;
  std::set<Id> told_of_contents_;  ///< the rooms of the present plan that have the field `keeps_contents`
  std::string dropped_field_;
  std::vector<std::string> remarks_;
};

}  // namespace

std::vector<Template> parse_library(std::string_view text, Fields* unknown,
                                    std::vector<std::string>* warnings) {
  const JsonTree tree(text);
  auto [object, version] = read_header(tree.root(), library_format_name, "library");
  std::vector<Template> templates = Reader(version).read_templates(object.required("templates"));
  if (unknown != nullptr) *unknown = object.rest();
  if (warnings != nullptr) std::ranges::copy(tree.remarks(), std::back_inserter(*warnings));
  return templates;
}

std::vector<bool> keep_contents_unless_told(const Plan& plan) {
  std::vector<bool> keeps(plan.rooms.size());
  if (std::ranges::none_of(plan.rooms, &Room::pinned)) return keeps;
  const std::vector<int> homes = marker_nodes(plan);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] >= 0 && plan.rooms[homes[i]].pinned && !plan.markers[i].rule.empty()) keeps[homes[i]] = true;
  }
  return keeps;
}

std::string setting_text(Json json) {
  if (json.type() == JsonType::object) json.expected("a single value");
  if (json.type() != JsonType::array) return std::string(json.text());
  const std::vector<Json> ends = json.items();
  if (ends.size() != 2) json.expected("a range of two numbers");
  return fmt::format("{}..{}", ends[0].text(), ends[1].text());
}

Recipe read_recipe(Json json) {
  return Reader(format_version).read_recipe(json);
}

Layout read_layout(JsonObject& object, int version, Twins twins, std::vector<std::string>& warnings) {
  Reader reader(version, twins);
  std::optional<Tileset> tileset = read_tileset(object, warnings);
  Layout layout = reader.read(object);
  layout.tileset = std::move(tileset);
  std::ranges::copy(reader.remarks(), std::back_inserter(warnings));
  if (!reader.dropped_field().empty())
    warnings.push_back(
        fmt::format("A rect has the field {}, which a save drops.", in_quotes(reader.dropped_field())));
  return layout;
}

}  // namespace warren
