#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "core/export/tiled.hpp"
#include "core/model/fail.hpp"
#include "core/model/text.hpp"

namespace warren {
namespace {

using namespace tiled;
using Xml = pugi::xml_node;

/// XML cannot hold most control characters, even escaped.
std::string xml_text(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const char32_t c = take_character(text).value_or(0);
    const bool allowed = c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c != 0xFFFE && c != 0xFFFF);
    append_character(clean, allowed ? c : U'\uFFFD');
  }
  return clean;
}

template <class T>
void set(Xml node, const char* name, const T& value) {
  pugi::xml_attribute attribute = node.attribute(name);
  if (attribute.empty()) attribute = node.append_attribute(name);
  attribute.set_value(xml_text(fmt::format("{}", value)).c_str());
}

std::vector<Xml> layers_of(Xml map) {
  std::vector<Xml> layers;
  for (const pugi::xpath_node& each :
       map.select_nodes("(. | .//group)/*[self::layer or self::objectgroup or self::imagelayer]"))
    layers.push_back(each.node());
  return layers;
}

Xml find_property(Xml owner, const char* name) {
  return owner.child("properties").find_child_by_attribute("property", "name", name);
}

void add_property(Xml owner, const Property& property) {
  Xml list = owner.child("properties");
  if (list.empty()) list = owner.prepend_child("properties");
  const Xml node = list.append_child("property");
  set(node, "name", property.name);
  if (property.type != "string") set(node, "type", property.type);
  set(node, "value", property.value);
}

Found survey(Xml map) {
  const auto number = [&](const char* name) { return map.attribute(name).as_int(); };
  Found found{.size = {number("width"), number("height")},
              .tile = {number("tilewidth"), number("tileheight")},
              .plain = number("infinite") == 0 &&
                       std::string_view(map.attribute("orientation").value()) == "orthogonal"};
  const Xml x = find_property(map, origin_x);
  const Xml y = find_property(map, origin_y);
  if (!x.empty() && !y.empty())
    found.origin = Point{x.attribute("value").as_int(), y.attribute("value").as_int()};
  found.foreign_layers =
      std::ranges::any_of(layers_of(map), [](Xml layer) { return find_property(layer, layer_tag).empty(); });
  for (const Xml tileset : map.children("tileset")) {
    found.tilesets.push_back(
        {.path = tileset.attribute("source").as_string(tileset.child("image").attribute("source").value()),
         .first_gid = tileset.attribute("firstgid").as_uint(),
         .count = tileset.attribute("tilecount").as_int()});
  }
  return found;
}

/// Tilesets come before the layers that use them.
void add_tileset(Xml map, const Tileset& tileset, int tile) {
  Xml after = map.child("properties");
  for (const Xml old : map.children("tileset")) after = old;
  Xml node = map.insert_child_after("tileset", after);
  set(node, "firstgid", tileset.first_gid);
  if (tileset.external) return set(node, "source", tileset.path);
  set(node, "name", path_text(path_from_utf8(tileset.path).stem()));
  set(node, "tilewidth", tile);
  set(node, "tileheight", tile);
  set(node, "tilecount", tileset.count);
  set(node, "columns", tileset.image_size.x / tile);
  const Xml image = node.append_child("image");
  set(image, "source", tileset.path);
  set(image, "width", tileset.image_size.x);
  set(image, "height", tileset.image_size.y);
  for (int id = 0; tileset.own && id < tileset.count; ++id) {
    const Xml each = node.append_child("tile");
    set(each, "id", id);
    set(each, "type", tile_names[id]);
  }
}

void add_object(Xml layer, const Object& object, std::int64_t id) {
  Xml node = layer.append_child("object");
  set(node, "id", id);
  if (!object.name.empty()) set(node, "name", object.name);
  set(node, "type", object.type);
  set(node, "x", object.pixels.x);
  set(node, "y", object.pixels.y);
  for (const Property& property : object.properties) add_property(node, property);
  if (object.pixels.empty()) {
    node.append_child("point");
  } else if (object.polygon.empty()) {
    set(node, "width", object.pixels.w);
    set(node, "height", object.pixels.h);
  } else {
    std::vector<std::string> corners;
    corners.reserve(object.polygon.size());
    for (const Point corner : object.polygon) corners.push_back(fmt::format("{},{}", corner.x, corner.y));
    set(node.append_child("polygon"), "points", joined(corners, " "));
  }
}

void set_tiles(Xml layer, const std::vector<std::uint32_t>& gids, Rect box) {
  set(layer, "width", box.w);
  set(layer, "height", box.h);
  layer.remove_child("data");
  const Xml data = layer.append_child("data");
  set(data, "encoding", "csv");
  data.text().set(('\n' + gid_rows(gids, box.w) + '\n').c_str());
}

/// Empty unless they are written as numbers.
std::vector<std::uint32_t> gids_of(Xml layer) {
  const Xml data = layer.child("data");
  std::vector<std::uint32_t> gids;
  if (std::string_view(data.attribute("encoding").value()) != "csv") return gids;
  std::istringstream text(data.text().get());
  for (std::uint32_t gid = 0; text >> gid; text >> std::ws, text.ignore()) gids.push_back(gid);
  return gids;
}

/// Tiles go to their places on the new grid. Objects move. Whatever else there is gets an offset.
void keep_in_place(Xml layer, const Content& content) {
  if (content.box == content.before) return;
  const auto move = [&](Xml node, const char* x, const char* y) {
    set(node, x, node.attribute(x).as_double() + content.shift().x);
    set(node, y, node.attribute(y).as_double() + content.shift().y);
  };
  if (const auto gids = content.regridded(gids_of(layer))) {
    set_tiles(layer, *gids, content.box);
  } else if (std::string_view(layer.name()) == "objectgroup") {
    for (const Xml object : layer.children("object")) move(object, "x", "y");
  } else {
    move(layer, "offsetx", "offsety");
  }
}

Xml own_layer(Xml map, const Layer& layer) {
  const char* type = layer.gids.empty() ? "objectgroup" : "layer";
  for (const Xml old : layers_of(map)) {
    if (find_property(old, layer_tag).attribute("value").value() == layer.name &&
        std::string_view(old.name()) == type)
      return old;
  }
  const std::int64_t id = map.attribute("nextlayerid").as_int(1);
  set(map, "nextlayerid", id + 1);
  const Xml node = map.append_child(type);
  set(node, "id", id);
  set(node, "name", layer.name);
  add_property(node, {layer_tag, "string", layer.name});
  return node;
}

void fill(Xml map, const Content& content) {
  set(map, "orientation", "orthogonal");
  set(map, "width", content.box.w);
  set(map, "height", content.box.h);
  set(map, "tilewidth", content.tile);
  set(map, "tileheight", content.tile);
  set(map, "infinite", 0);
  for (const Property& property : content.properties) {
    map.child("properties").remove_child(find_property(map, property.name.c_str()));
    add_property(map, property);
  }
  while (content.afresh && map.remove_child("tileset")) {
  }
  if (content.added) add_tileset(map, *content.added, content.tile);
  std::int64_t last_object = 0;
  for (const Xml layer : layers_of(map)) {
    if (!find_property(layer, layer_tag).empty()) continue;
    keep_in_place(layer, content);
    for (const Xml object : layer.children("object"))
      last_object = std::max<std::int64_t>(last_object, object.attribute("id").as_int());
  }
  for (const Layer& layer : content.layers) {
    Xml own = own_layer(map, layer);
    while (own.remove_child("object")) {
    }
    if (!layer.gids.empty()) set_tiles(own, layer.gids, content.box);
    for (const Object& object : layer.objects) add_object(own, object, ++last_object);
  }
  set(map, "nextobjectid", last_object + 1);
}

}  // namespace

Output tiled_xml(const Subject& subject, const Path& path) {
  std::string old = existing_map(path);
  if (old.empty())
    old =
        R"(<?xml version="1.0" encoding="UTF-8"?><map version="1.8" renderorder="right-down" backgroundcolor="#15171c"/>)";
  pugi::xml_document document;
  if (!document.load_buffer(old.data(), old.size(), pugi::parse_full | pugi::parse_ws_pcdata_single) ||
      document.child("map").empty())
    refuse_existing(path, "it is not a Tiled map");
  Content content = content_for(subject, path, survey(document.child("map")));
  fill(document.child("map"), content);
  if (const Xml declaration = document.first_child(); declaration.type() == pugi::node_declaration)
    set(declaration, "encoding", "UTF-8");
  std::ostringstream text;
  document.save(text, " ");
  content.beside.insert(content.beside.begin(), {path, std::move(text).str()});
  return std::move(content.beside);
}

}  // namespace warren
