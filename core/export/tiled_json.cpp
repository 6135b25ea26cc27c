#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/export/tiled.hpp"
#include "core/io/json.hpp"
#include "core/model/fail.hpp"
#include "core/model/text.hpp"

namespace warren {
namespace {

using namespace tiled;
using Node = nlohmann::json;

template <class Visit>
void for_each_layer(Node& parent, Visit visit) {
  for (Node& layer : parent.at("layers")) {
    if (layer.contains("layers")) {
      for_each_layer(layer, visit);
    } else {
      visit(layer);
    }
  }
}

Node* find_property(Node& owner, const std::string& name) {
  if (!owner.contains("properties")) return nullptr;
  for (Node& property : owner["properties"]) {
    if (property.at("name") == name) return &property;
  }
  return nullptr;
}

Node property_node(const Property& property) {
  return {{"name", property.name},
          {"type", property.type},
          {"value", property.type == "string" ? Node(property.value) : Node::parse(property.value)}};
}

Found survey(Node& map) {
  Found found{.size = {map.value("width", 0), map.value("height", 0)},
              .tile = {map.value("tilewidth", 0), map.value("tileheight", 0)},
              .plain = !map.value("infinite", false) && map.at("orientation") == "orthogonal"};
  const Node* x = find_property(map, origin_x);
  const Node* y = find_property(map, origin_y);
  if (x != nullptr && y != nullptr)
    found.origin = Point{x->at("value").get<int>(), y->at("value").get<int>()};
  for_each_layer(map,
                 [&](Node& layer) { found.foreign_layers |= find_property(layer, layer_tag) == nullptr; });
  for (const Node& tileset : map.at("tilesets")) {
    found.tilesets.push_back({.path = tileset.value("source", tileset.value("image", "")),
                              .first_gid = tileset.at("firstgid").get<std::uint32_t>(),
                              .count = tileset.value("tilecount", 0)});
  }
  return found;
}

Node tileset_node(const Tileset& tileset, int tile) {
  if (tileset.external) return {{"firstgid", tileset.first_gid}, {"source", tileset.path}};
  Node node{{"firstgid", tileset.first_gid},
            {"name", path_text(path_from_utf8(tileset.path).stem())},
            {"image", tileset.path},
            {"imagewidth", tileset.image_size.x},
            {"imageheight", tileset.image_size.y},
            {"tilewidth", tile},
            {"tileheight", tile},
            {"tilecount", tileset.count},
            {"columns", tileset.image_size.x / tile},
            {"margin", 0},
            {"spacing", 0}};
  for (int id = 0; tileset.own && id < tileset.count; ++id)
    node["tiles"].push_back({{"id", id}, {"type", tile_names[id]}});
  return node;
}

Node object_node(const Object& object, std::int64_t id) {
  const Rect box = object.polygon.empty() ? object.pixels : Rect{object.pixels.x, object.pixels.y, 0, 0};
  Node node{{"id", id},       {"name", object.name}, {"type", object.type}, {"x", box.x},     {"y", box.y},
            {"width", box.w}, {"height", box.h},     {"rotation", 0},       {"visible", true}};
  if (object.pixels.empty()) node["point"] = true;
  for (const Point corner : object.polygon) node["polygon"].push_back({{"x", corner.x}, {"y", corner.y}});
  for (const Property& property : object.properties) node["properties"].push_back(property_node(property));
  return node;
}

void set_tiles(Node& layer, const std::vector<std::uint32_t>& gids, Rect box) {
  for (const char* stale : {"encoding", "compression", "chunks", "startx", "starty"}) layer.erase(stale);
  layer.update({{"data", gids}, {"width", box.w}, {"height", box.h}});
}

/// Tiles go to their places on the new grid. Objects move. Whatever else there is gets an offset.
void keep_in_place(Node& layer, const Content& content) {
  if (content.box == content.before) return;
  const auto move = [&](Node& node, const char* x, const char* y) {
    node[x] = node.value(x, 0.0) + content.shift().x;
    node[y] = node.value(y, 0.0) + content.shift().y;
  };
  const bool listed = layer.contains("data") && layer["data"].is_array();
  if (const auto gids =
          listed ? content.regridded(layer["data"].get<std::vector<std::uint32_t>>()) : std::nullopt) {
    set_tiles(layer, *gids, content.box);
  } else if (layer.contains("objects")) {
    for (Node& object : layer["objects"]) move(object, "x", "y");
  } else {
    move(layer, "offsetx", "offsety");
  }
}

void fill(Node& map, const Content& content) {
  map.update({{"width", content.box.w},
              {"height", content.box.h},
              {"tilewidth", content.tile},
              {"tileheight", content.tile},
              {"infinite", false},
              {"orientation", "orthogonal"}});
  if (content.afresh) map["tilesets"] = Node::array();
  if (content.added) map["tilesets"].push_back(tileset_node(*content.added, content.tile));
  for (const Property& property : content.properties) {
    Node* old = find_property(map, property.name);
    (old != nullptr ? *old : map["properties"].emplace_back()) = property_node(property);
  }
  std::int64_t last_object = 0;
  for_each_layer(map, [&](Node& layer) {
    if (find_property(layer, layer_tag) != nullptr) return;
    keep_in_place(layer, content);
    for (const Node& object : layer.value("objects", Node::array()))
      last_object = std::max<std::int64_t>(last_object, object.value("id", 0));
  });
  for (const Layer& layer : content.layers) {
    const char* type = layer.gids.empty() ? "objectgroup" : "tilelayer";
    Node* own = nullptr;
    for_each_layer(map, [&](Node& old) {
      const Node* tag = find_property(old, layer_tag);
      if (own == nullptr && tag != nullptr && tag->at("value") == layer.name && old.at("type") == type)
        own = &old;
    });
    if (own == nullptr) {
      const std::int64_t id = map.value("nextlayerid", 1);
      map["nextlayerid"] = id + 1;
      own = &map["layers"].emplace_back(Node{{"id", id},
                                             {"name", layer.name},
                                             {"type", type},
                                             {"x", 0},
                                             {"y", 0},
                                             {"opacity", 1},
                                             {"visible", true}});
      (*own)["properties"].push_back(property_node({layer_tag, "string", layer.name}));
    }
    if (!layer.gids.empty()) {
      set_tiles(*own, layer.gids, content.box);
      continue;
    }
    own->update({{"draworder", "topdown"}, {"objects", Node::array()}});
    for (const Object& object : layer.objects)
      (*own)["objects"].push_back(object_node(object, ++last_object));
  }
  map["nextobjectid"] = last_object + 1;
}

/// A line for each object, and for each row of tiles.
std::string text_of(const Node& node, const std::string& key, int width) {
  const bool list = node.is_array();
  if (list && key == "data")
    return json_block("[]", {gid_rows(node.get<std::vector<std::uint32_t>>(), std::max(1, width))});
  if (!list && !node.contains("layers") && !node.contains("data") && !node.contains("objects"))
    return node.dump(-1, ' ', false, Node::error_handler_t::replace);
  std::vector<std::string> items;
  for (const auto& [name, child] : node.items()) {
    const std::string text = text_of(child, list ? "" : name, list ? 0 : node.value("width", 0));
    items.push_back(list ? text : json_member(name, text));
  }
  return json_block(list ? "[]" : "{}", items);
}

}  // namespace

Output tiled_json(const Subject& subject, const Path& path) {
  const std::string old = existing_map(path);
  Node map{{"type", "map"},
           {"version", "1.8"},
           {"orientation", "orthogonal"},
           {"renderorder", "right-down"},
           {"backgroundcolor", "#15171c"},
           {"layers", Node::array()},
           {"tilesets", Node::array()}};
  try {
    if (!old.empty()) map = Node::parse(JsonTree(old).root().dump());
  } catch (const std::exception& error) {
    refuse_existing(path, fmt::format("it is not a Tiled map ({})", error.what()));
  }
  try {
    Content content = content_for(subject, path, survey(map));
    fill(map, content);
    content.beside.insert(content.beside.begin(), {path, text_of(map, "", 0) + '\n'});
    return std::move(content.beside);
  } catch (const Node::exception&) {
    refuse_existing(path, "it lacks a field of a Tiled map, or has one of the wrong type");
  }
}

}  // namespace warren
