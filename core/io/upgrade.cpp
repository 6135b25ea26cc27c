// Release 0.1 wrote layouts and libraries of version 1. Release 0.2 wrote those of version 1 or 2, and
// projects of version 1, whose floors are layouts of version 2.

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/io/header.hpp"
#include "core/io/items.hpp"
#include "core/io/json.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"

namespace warren {
/// Collects changes to a JsonTree. The tree stays as it is until `apply`, so its values can be read
/// meanwhile.
class JsonEdits {
 public:
  void rename(Json member, std::string key) { keys_[member.index_] = std::move(key); }
  void remove(Json value) { keys_[value.index_] = std::nullopt; }
  /// Gives an object a member, in place of any that has this key and has not been renamed.
  void set(Json object, std::string key, std::string json);

  /// Values keep their line numbers. Every `Json` that was taken from the tree before becomes invalid.
  void apply(JsonTree& tree) const;

 private:
  void copy(Json value, std::string_view key, JsonTree& into) const;

  std::map<std::uint32_t, std::optional<std::string>> keys_;  ///< by node; none for a node that is removed
  std::map<std::uint32_t, Fields> added_;
};

void JsonEdits::set(Json object, std::string key, std::string json) {
  for (const Json member : object.members()) {
    if (member.key() == key) keys_.try_emplace(member.index_, std::nullopt);
  }
  added_[object.index_].push_back({std::move(key), std::move(json)});
}

void JsonEdits::apply(JsonTree& tree) const {
  if (keys_.empty() && added_.empty()) return;
  JsonTree changed;
  // With room for the members that are added, since doubling a large tree takes much memory.
  changed.nodes_.reserve(tree.nodes_.size() + tree.nodes_.size() / 8);
  copy(tree.root(), "", changed);
  tree.nodes_ = std::move(changed.nodes_);
  tree.strings_ = std::move(changed.strings_);
}

void JsonEdits::copy(Json value, std::string_view key, JsonTree& into) const {
  const std::uint32_t node = into.add(key, value.type(), value.text(), value.line());
  for (const Json child : value.children()) {
    const auto edit = keys_.find(child.index_);
    if (edit == keys_.end()) {
      copy(child, child.key(), into);
    } else if (const std::optional<std::string>& new_key = edit->second) {
      copy(child, *new_key, into);
    }
  }
  if (const auto added = added_.find(value.index_); added != added_.end()) {
    for (const Field& field : added->second) JsonEdits().copy(JsonTree(field.json).root(), field.name, into);
  }
  into.close(node);
}

namespace {

constexpr std::array<std::string_view, 3> retired_params{"loops_may_bend", "loops_obey_length",
                                                         "template_keys"};

/// What an old file meant by leaving a parameter out: for all generators, and then for each. A table's
/// cell that is left out gets today's default, which a test holds to the old one.
constexpr std::string_view omitted_params = R"({
  "ALL": {"passage_width": 1, "contents": {}, "contents_seed": 0, "budget": 0, "attempts": 200},
  "digger": {"rooms": 20, "room_width": [3, 8], "room_height": [3, 8], "shaped_room_chance": 0,
    "round_room_chance": 0, "cave_room_chance": 0, "corridor_length": [3, 8], "corridor_width": 1,
    "corridor_after_room": 1, "corridor_after_corridor": 0, "dead_end_corridors": 1, "loops": 0,
    "rooms_at_corridor_ends": false, "symmetry": 0, "planned": false, "width": 300, "height": 400,
    "locks": 0, "rules": {}},
  "walk": {"rooms": 6, "doors": "all", "boss": "last", "cell_width": 9, "cell_height": 7, "gap_x": 0,
    "gap_y": 0, "locks": 0, "rules": {}},
  "floorplan": {"rooms": 8, "extra_room_chance": 0, "big_room_chance": 0, "secret_rooms": 0,
    "grid_width": 9, "grid_height": 8, "cell_width": 13, "cell_height": 7, "gap_x": 0, "gap_y": 0,
    "locks": 0, "rules": {}},
  "deck": {"cards": {}, "piles": {}, "start_doors": 3, "target_rooms": 0, "redeal": false,
    "table_width": 0, "table_height": 0, "next_door": "oldest", "turning": "random", "growth": "any",
    "cell_width": 7, "cell_height": 7, "gap_x": 0, "gap_y": 0, "locks": 0, "rules": {}},
  "flow": {"room_width": [4, 12], "room_height": [4, 11], "round_room_chance": 0, "cave_room_chance": 0,
    "shaped_room_chance": 0, "corridors": 0, "corridor_length": [2, 6]},
  "cave": {"rooms": 12, "chamber_size": [7, 16], "openness": 0.55, "roughness": 0.5, "tunnels": 0.4,
    "loops": 2, "pools": 0.15, "stream": 0, "flood": 0, "width": 0, "height": 0, "locks": 0,
    "rules": {}}
})";

/// The items of a list. There are none if it is no list, which the readers will refuse.
std::vector<Json> listed(Json object, std::string_view name) {
  const auto list = object.find(name);
  return list && list->type() == JsonType::array ? list->items() : std::vector<Json>();
}

/// Whether a value is a shape with a letter missing. That is a typo, and no data of the designer's own.
bool is_misspelt_shape(Json value) {
  return std::ranges::any_of(room_shape_names, [&](std::string_view name) {
    return value.text().size() < name.size() && is_slip_for(value.text(), name);
  });
}

/// Whether a door of the file needs what one of its markers gives. No release wrote those fields, so else
/// they are the designer's own.
bool uses_things(Json root) {
  std::vector<Json> plans = listed(root, "floors");
  plans.push_back(root);
  std::set<std::string_view> given;
  std::vector<Json> needed;
  for (const Json plan : plans) {
    for (const Json marker : listed(plan, "markers")) {
      if (const auto gives = marker.find("gives")) given.insert(gives->text());
    }
    for (const Json door : listed(plan, "doors")) {
      if (const auto needs = door.find("needs"); needs && needs->type() == JsonType::object)
        std::ranges::copy(needs->members(), std::back_inserter(needed));
    }
  }
  return std::ranges::any_of(needed, [&](Json thing) { return given.contains(thing.key()); });
}

/// Collects the edits for one layout, library or project.
class Upgrade {
 public:
  Upgrade(JsonEdits& edits, int version, bool things) : edits_(edits), version_(version), things_(things) {}

  void layout(Json object) {
    requirements(object);
    plan(object);
    tileset(object);
    rename(object, "story");
    rename(object, "labels");
    front_matter(object);
    rename(object, "furnishing");
    rename_in_version_1(object, "floor_origin");
    rename_unless_read(object, "marker_kinds", [](Json list) { read_marker_kinds(list); });
    if (const auto found = object.find("recipe")) {
      recipe(*found);
      edits_.set(*found, "revision", "1");
    }
  }

  void library(Json object) {
    requirements(object);
    rename(object, "patterns");
    rename(object, "furnishing");
    templates(object);
  }

  /// All but the layouts of its floors.
  void project(Json object) {
    requirements(object);
    tileset(object);
    used_up(object);
    front_matter(object);
    if (const auto found = object.find("recipe")) recipe(*found);
    for (const Json floor : listed(object, "floors")) {
      rename(floor, "shares_stock");
      rename(floor, "shares_templates");
      for (const Json key : listed(floor, "own")) {
        if (has_item(retired_params, key.text())) edits_.remove(key);
      }
    }
  }

 private:
  /// Moves a field of the designer's own out of the way of Warren's field of that name.
  void rename(Json object, std::string_view name) {
    const auto field = object.find(name);
    if (!field) return;
    std::string own(name);
    while (object.find(own)) own.insert(0, "own_");
    field->remark(fmt::format("Warren uses this name, so your own field is now {}.", in_quotes(own)));
    edits_.rename(*field, std::move(own));
  }

  /// For a field that no release read from a file of version 1.
  void rename_in_version_1(Json object, std::string_view name) {
    if (version_ == 1) rename(object, name);
  }

  /// For a field that was Warren's if its value made sense, and else the designer's own.
  void rename_unless_read(Json object, std::string_view name, void (*read)(Json)) {
    try {
      if (const auto field = object.find(name)) read(*field);
    } catch (const Error&) {
      rename(object, name);
    }
  }

  /// `requires` listed the features that kept release 0.1 from reading a file.
  void requirements(Json object) {
    if (const auto list = object.find("requires"); list && version_ > 1 && object.find("format"))
      edits_.remove(*list);
  }

  void front_matter(Json object) {
    for (const char* name : {"title", "introduction"}) rename(object, name);
  }

  void tileset(Json object) {
    if (const auto found = object.find("tileset"); found && !found->find("pieces")) rename(object, "tileset");
  }

  void shape(Json object) {
    rename_unless_read(object, "shape", [](Json word) {
      if (!is_misspelt_shape(word)) read_shape(word);
    });
  }

  void room(Json object) {
    for (const char* name : {"intensity", "purpose", "keeps_purpose", "placed"}) rename(object, name);
    shape(object);
    rename_unless_read(object, "keeps_contents", [](Json flag) { std::ignore = flag.flag(); });
    rename_unless_read(object, "number", [](Json number) { read_id(number); });
    rename_unless_read(object, "spots", [](Json spots) { read_points(spots); });
    rename_unless_read(object, "node_place",
                       [](Json place) { std::ignore = place.whole(0, limits::flow_rooms); });
    if (const auto node = object.find("node"); node && node->type() != JsonType::string)
      rename(object, "node");
  }

  /// The import of a One Page Dungeon marked a barred door with the property `barred`, and a flow that was
  /// taken from that map had it on an edge.
  void barred_door(Json object, const char* field) {
    const auto kind = object.find("kind");
    const auto properties = object.find("properties");
    const auto barred = properties ? properties->find("barred") : std::nullopt;
    if (barred && barred->dump() == "true" && (!kind || kind->text() == "door"))
      edits_.set(object, field, json_string(name_of(DoorKind::barred_door)));
  }

  /// `may_lock`: whether a field `needs` that makes sense can be meant as Warren's.
  void needs(Json object, bool may_lock) {
    const auto field = object.find("needs");
    if (!may_lock || (field && field->type() != JsonType::object)) return rename(object, "needs");
    rename_unless_read(object, "needs", [](Json things) { read_needs(things); });
  }

  void used_up(Json object) {
    if (!things_) return rename(object, "used_up");
    rename_unless_read(object, "used_up", [](Json list) {
      std::ignore = list.items();
      read_names(list);
    });
  }

  void door(Json object) {
    rename(object, "variant");
    rename(object, "arrives_from");
    barred_door(object, "variant");
    rename_unless_read(object, "one_way", [](Json flag) { std::ignore = flag.flag(); });
    const auto kind = object.find("kind");
    const bool stairs = kind && same_word(trimmed(kind->text()), "exit");
    if (stairs && !things_) rename(object, "secret");
    if (stairs && things_) rename_unless_read(object, "secret", [](Json flag) { std::ignore = flag.flag(); });
    needs(object,
          (stairs && things_) || (kind && same_word(trimmed(kind->text()), "locked") && !object.find("key")));
    const auto side = object.find("opens_from");
    const std::vector<Json> rooms = listed(object, "rooms");
    if (side && (rooms.size() != 2 || !has_item(rooms, side->text(), &Json::text)))
      rename(object, "opens_from");
    if (stairs && version_ > 1) {
      rename_unless_read(object, "flight", [](Json word) { read_kind<Flight>(word, flight_names); });
    } else {
      rename(object, "flight");
    }
    if (!stairs) return rename(object, "to");
    rename_unless_read(object, "to", [](Json to) {
      const std::size_t known = to.find("floor") ? 2 : 1;
      if (to.members().size() > known || read_stairs_end(to).door == 0)
        to.expected("the other end of stairs");
    });
  }

  void markers(Json object) {
    for (const Json marker : listed(object, "markers")) {
      if (const auto gives = marker.find("gives"); gives && (!things_ || gives->type() != JsonType::string))
        rename(marker, "gives");
      for (const char* name : {"w", "h", "facing"}) rename(marker, name);
      rename_unless_read(marker, "visible", [](Json flag) { std::ignore = flag.flag(); });
      rename_unless_read(marker, "offset", [](Json offset) { read_xy(offset, limits::marker_offset); });
    }
  }

  /// The scattered markers of a pinned room may have been edited, so the room gets `keeps_contents`.
  void pinned_contents(Json object) {
    std::vector<Json> rooms = listed(object, "rooms");
    std::erase_if(rooms, [](Json item) {
      const auto pinned = item.find("pinned");
      return !pinned || !pinned->flag() || item.find("keeps_contents");
    });
    if (rooms.empty()) return;
    Plan pins;
    for (const Json item : rooms)
      pins.rooms.push_back(
          {.id = next_id(pins.rooms), .rects = read_rects(JsonObject(item).required("rects"))});
    for (const Json item : listed(object, "markers")) {
      if (JsonObject marker(item); marker.optional("rule"))
        pins.markers.push_back({.at = read_point(marker)});
    }
    require_within_limits(pins);
    const std::vector<int> homes = marker_nodes(pins);
    for (const int home : std::set(homes.begin(), homes.end())) {
      if (home >= 0) edits_.set(rooms[home], "keeps_contents", "true");
    }
  }

  void plan(Json object) {
    for (const Json item : listed(object, "rooms")) room(item);
    for (const Json item : listed(object, "doors")) door(item);
    markers(object);
    used_up(object);
    pinned_contents(object);
  }

  void templates(Json object) {
    for (const Json item : listed(object, "templates")) {
      rename_in_version_1(item, "room");
      rename(item, "painting");
      shape(item);
      markers(item);
      rename(item, "spot_rules");
    }
  }

  void params(Json recipe) {
    const JsonTree omitted(omitted_params);
    const auto generator = recipe.find("generator");
    const auto its_own =
        generator ? omitted.root().find(lowercase(trimmed(generator->text()))) : std::nullopt;
    if (!its_own) return;
    const auto written = recipe.find("params");
    const auto given = given_params(written);
    JsonLine all;
    for (const Json values : {omitted.root().members()[0], *its_own}) {
      for (const Json value : values.members()) {
        if (!given.contains(value.key())) all.raw(value.key(), value.dump());
      }
    }
    for (const Json value : written ? written->members() : std::vector<Json>()) {
      if (!has_item(retired_params, trimmed(value.key()))) all.raw(value.key(), value.dump());
    }
    edits_.set(recipe, "params", all.str());
  }

  void recipe(Json object) {
    params(object);
    templates(object);
    rename(object, "revision");
    rename(object, "brief_try");
    rename(object, "stock_place");
    rename(object, "depth");
    rename(object, "furnishing");
    rename_in_version_1(object, "flow");
    rename_in_version_1(object, "floor_place");
    if (const auto flow = object.find("flow"); flow && version_ > 1) {
      for (const Json node : listed(*flow, "nodes")) {
        shape(node);
        for (const char* name : {"may_give", "intensity", "last_rooms", "last_chance"}) rename(node, name);
      }
      for (const Json edge : listed(*flow, "edges")) {
        barred_door(edge, "kind");
        for (const char* name :
             {"needs", "shortcut", "secret", "chance", "last_chance", "alternative", "slot"})
          rename(edge, name);
      }
      for (const auto& [name, list] : thing_lists) rename(*flow, name);
      for (const char* name : {"patterns", "depth"}) rename(*flow, name);
    }
    if (const auto keep = object.find("keep")) {
      plan(*keep);
      rename_in_version_1(*keep, "reach");
      rename(*keep, "brought");
    }
  }

  JsonEdits& edits_;
  int version_;  ///< of the layout format
  bool things_;  ///< what `uses_things` says of the file
};

}  // namespace

void upgrade(JsonTree& file) {
  const Json root = file.root();
  const FileFormat* format = file_format_of(root);
  if (format == nullptr) return;
  const int version = version_of(root);
  const bool old = version < format->version;
  const bool things = uses_things(root);
  JsonEdits edits;
  if (old && format == &layout_format) Upgrade(edits, version, things).layout(root);
  if (old && format == &library_format) Upgrade(edits, version, things).library(root);
  if (old && format == &project_format) Upgrade(edits, 2, things).project(root);
  if (format == &project_format && version <= format->version) {
    for (const Json floor : listed(root, "floors")) {
      // A floor may be a layout file that was pasted in whole, with a version of its own.
      const int of_project = old ? 2 : layout_format.version;
      const int of_floor = floor.find("format") ? version_of(floor) : of_project;
      if (of_floor < layout_format.version) Upgrade(edits, of_floor, things).layout(floor);
    }
  }
  edits.apply(file);
}

}  // namespace warren
