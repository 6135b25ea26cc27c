#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/element.hpp"
#include "core/io/json.hpp"

namespace warren::tiled {
namespace {

using Node = nlohmann::json;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// The tags of which an element may have several, each with the member that lists them.
const std::map<std::string, std::string> json_lists{
    {"property", "properties"}, {"frame", "animation"},    {"wangcolor", "colors"},
    {"tileset", "tilesets"},    {"tile", "tiles"},         {"object", "objects"},
    {"wangset", "wangsets"},    {"wangtile", "wangtiles"}, {"terrain", "terrains"}};

/// Empty for a tag of which there is at most one.
std::string list_named(const std::string& tag) {
  return json_lists.contains(tag) ? json_lists.at(tag) : "";
}

bool is_figure(std::string_view member) {
  return std::ranges::count(figure_kinds, member) > 0;
}

/// XML has these lists of numbers as one attribute.
bool is_number_list(std::string_view member) {
  return member == "wangid" || member == "terrain";
}

std::string dumped(const Node& node) {
  return node.dump(-1, ' ', false, Node::error_handler_t::replace);
}

/// A whole number keeps every digit, and so stays text if it needs more than 64 bits.
Node number_or_text(const std::string& text) {
  Node number = Node::parse(text, nullptr, false);
  if (number.is_number_integer()) return number;
  const auto real = parse_number(text);
  if (!real || (number.is_number() && text.find_first_of(".eE") == std::string::npos)) return text;
  return *real;
}

/// An attribute as JSON has it.
Node typed(const std::string& name, const std::string& value) {
  if (is_number_list(name)) {
    // XML leaves a corner without terrain empty.
    Node numbers = Node::array();
    for (const auto part : std::views::split(value, ',')) {
      const std::string number(trimmed(std::string(part.begin(), part.end())));
      numbers.push_back(number.empty() ? Node(-1) : number_or_text(number));
    }
    return numbers;
  }
  if (is_one_of(name, {"visible", "locked", "infinite", "hflip", "vflip", "rotate", "preferuntransformed",
                       "wrap", "bold", "italic", "underline", "strikeout", "kerning"}))
    return value == "1" || value == "true";
  if (is_one_of(name, {"name", "type", "class", "version", "tiledversion", "source", "template", "text",
                       "fontfamily"}))
    return value;
  return number_or_text(value);
}

Node property_node(const Property& property);

/// A class's members are bare values, and a list's items have their types.
Node value_node(const Property& property) {
  if (property.type == "bool") return property.value == "1" || property.value == "true";
  if (is_one_of(property.type, {"int", "float", "object"})) return number_or_text(property.value);
  if (property.type != "class" && property.type != "list") return property.value;
  Node parts = property.type == "list" ? Node::array() : Node::object();
  for (const Property& part : property.parts) {
    if (parts.is_array()) {
      parts.push_back(property_node(part));
    } else {
      parts[part.name] = value_node(part);
    }
  }
  return parts;
}

/// The node lacks the property's name.
Node property_node(const Property& property) {
  Node node{{"type", property.type}, {"value", value_node(property)}};
  if (!property.custom_type.empty()) node["propertytype"] = property.custom_type;
  return node;
}

Property property_of_node(const Node& node);

/// With the type that the value's form shows.
Property property_of_value(const Node& value) {
  if (value.is_string()) return {"", "string", value.get<std::string>()};
  if (value.is_null()) return {"", "string"};
  if (value.is_boolean()) return {"", "bool", dumped(value)};
  if (value.is_number()) {
    const bool fits_int = value.is_number_integer() &&
                          std::abs(value.get<double>()) <= std::numeric_limits<std::int32_t>::max();
    return {"", fits_int ? "int" : "float", dumped(value)};
  }
  Property whole{"", value.is_array() ? "list" : "class"};
  for (const auto& [name, part] : value.items()) {
    whole.parts.push_back(value.is_array() && part.contains("value") ? property_of_node(part)
                                                                     : property_of_value(part));
    if (value.is_object()) whole.parts.back().name = name;
  }
  return whole;
}

Property property_of_node(const Node& node) {
  Property property = property_of_value(node.contains("value") ? node["value"] : Node());
  for (const auto& [key, member] : {std::pair("name", &Property::name),
                                    {"type", &Property::type},
                                    {"propertytype", &Property::custom_type}}) {
    if (node.contains(key) && node[key].is_string()) property.*member = node[key].get<std::string>();
  }
  return property;
}

/// A line for each object, and for each row of tiles.
std::string text_of(const Node& node, const std::string& key, int width) {
  const bool list = node.is_array();
  if (list && key == "data" && std::ranges::all_of(node, &Node::is_number_unsigned))
    return json_block("[]", {gid_rows(node.get<std::vector<std::uint32_t>>(), std::max(1, width))});
  if (!list && !node.contains("layers") && !node.contains("data") && !node.contains("objects"))
    return dumped(node);
  const bool has_width = node.contains("width") && node["width"].is_number_integer();
  std::vector<std::string> items;
  for (const auto& [name, child] : node.items()) {
    const std::string text = text_of(child, list ? "" : name, has_width ? node["width"].get<int>() : 0);
    items.push_back(list ? text : json_member(name, text));
  }
  return json_block(list ? "[]" : "{}", items);
}

class JsonElement : public Element {
 public:
  JsonElement(std::shared_ptr<Node> root, Node& node, std::string tag)
      : root_(std::move(root)), fields_(node.get_ptr<Node::object_t*>()), tag_(std::move(tag)) {
    if (fields_ == nullptr) fail("a {} in it is not an object", tag_);
  }

  [[nodiscard]] std::string tag() const override { return tag_; }

  [[nodiscard]] std::optional<std::string> find(const std::string& name) const override {
    const auto found = fields_->find(name);
    if (found == fields_->end()) return std::nullopt;
    const Node& value = found->second;
    if (value.is_string()) return value.get<std::string>();
    if (value.is_boolean() && name != "value") return value.get<bool>() ? "1" : "0";
    const std::string text = dumped(value);
    return value.is_array() ? text.substr(1, text.size() - 2) : text;
  }

  [[nodiscard]] std::vector<std::string> attribute_names() const override {
    std::vector<std::string> names;
    for (const auto& [name, value] : *fields_) {
      const bool of_a_child = is_one_of(name, {"image", "imagewidth", "imageheight", "transparentcolor"}) ||
                              is_figure(name) ||
                              (name == "type" && is_one_of(tag_, {"tileset", "objectgroup"}));
      if (is_number_list(name) || (value.is_primitive() && !of_a_child)) names.push_back(name);
    }
    return names;
  }

  void set(const std::string& name, const std::string& value) override {
    (*fields_)[name] = typed(name, value);
  }

  void erase(const std::string& name) override { fields_->erase(name); }
  void clear() override { fields_->clear(); }

  bool copy_exactly(const Element& other) override {
    const auto* same = dynamic_cast<const JsonElement*>(&other);
    if (same == nullptr) return false;
    fields_->insert(same->fields_->begin(), same->fields_->end());
    // Only a tileset in a file of its own has a type.
    if (tag_ == "tileset") erase("type");
    return true;
  }

  [[nodiscard]] std::vector<std::string> child_tags() const override {
    std::vector<std::string> tags;
    for (const auto& [name, value] : *fields_) {
      if (value.is_primitive() || is_figure(name) || is_number_list(name) || name == "properties") continue;
      tags.push_back(name);
      for (const auto& [tag, member] : json_lists) {
        if (member == name) tags.back() = tag;
      }
    }
    return tags;
  }

  [[nodiscard]] Elements children(const std::string& tag) const override {
    Elements all;
    if (list_named(tag).empty()) {
      if (fields_->contains(tag)) all.push_back(wrap(fields_->at(tag), tag));
    } else if (fields_->contains(list_named(tag))) {
      for (Node& each : list(list_named(tag))) all.push_back(wrap(each, tag));
    }
    return all;
  }

  [[nodiscard]] ElementPtr only_child(const std::string& tag) const override {
    return fields_->contains(tag) ? wrap(fields_->at(tag), tag) : nullptr;
  }

  [[nodiscard]] Elements layers() const override {
    Elements all;
    for (const ElementPtr& layer : top_layers())
      append_all(all, layer->tag() == "group" ? layer->layers() : Elements{layer});
    return all;
  }

  [[nodiscard]] Elements top_layers() const override {
    Elements all;
    for (Node& each : list("layers")) {
      const std::string type = JsonElement(root_, each, "layer").text("type");
      all.push_back(wrap(each, type == "tilelayer" ? "layer" : type));
    }
    return all;
  }

  ElementPtr add(const std::string& tag) override {
    Node fresh = Node::object();
    if (tag == "object")
      fresh = {{"name", ""}, {"type", ""}, {"width", 0}, {"height", 0}, {"rotation", 0}, {"visible", true}};
    const bool layer = tag == "layer" || tag == "objectgroup";
    // Without `visible` and `opacity`, a layer loads invisible.
    if (layer)
      fresh = {{"type", tag == "layer" ? "tilelayer" : tag},
               {"x", 0},
               {"y", 0},
               {"opacity", 1},
               {"visible", true}};
    if (tag == "objectgroup") fresh.update({{"draworder", "topdown"}, {"objects", Node::array()}});
    const std::string member = layer && tag_ == "map" ? "layers" : list_named(tag);
    return wrap(
        member.empty() ? (*fields_)[tag] = std::move(fresh) : list(member).emplace_back(std::move(fresh)),
        tag);
  }

  void put_below(const Element& layer, const Element& above) override {
    auto& all = list("layers");
    const auto find_layer = [&](const Element& wanted) {
      return std::ranges::find(all, dynamic_cast<const JsonElement&>(wanted).fields_,
                               [](Node& each) { return each.get_ptr<Node::object_t*>(); });
    };
    const auto from = find_layer(layer);
    const auto to = find_layer(above);
    if (from == all.end() || to == all.end()) return;
    from < to ? std::rotate(from, from + 1, to) : std::rotate(to, from, from + 1);
  }

  void remove(const std::string& tag, const std::function<bool(const Element&)>& goes) override {
    const std::string member = list_named(tag);
    if (member.empty() && fields_->contains(tag) && goes(*wrap(fields_->at(tag), tag))) erase(tag);
    if (!fields_->contains(member)) return;
    std::erase_if(list(member), [&](Node& each) { return goes(JsonElement(root_, each, tag)); });
    if (tag == "property" && list(member).empty()) erase(member);
  }

  [[nodiscard]] std::vector<Property> properties() const override {
    if (!fields_->contains("properties")) return {};
    return transformed(list("properties"), property_of_node);
  }

  void add_property(const Property& property) override {
    list("properties").emplace_back(property_node(property))["name"] = property.name;
  }

  [[nodiscard]] Picture picture() const override {
    return {text("image"), pair("imagewidth", "imageheight"), without_hash(text("transparentcolor"))};
  }

  void set_picture(const Picture& picture) override {
    (*fields_)["image"] = picture.source;
    if (picture.size.x > 0) set_number("imagewidth", picture.size.x);
    if (picture.size.y > 0) set_number("imageheight", picture.size.y);
    if (!picture.transparent.empty()) (*fields_)["transparentcolor"] = '#' + picture.transparent;
  }

  [[nodiscard]] Figure figure() const override {
    for (const char* kind : figure_kinds) {
      if (text(kind) == "1") return {kind};
      if (!fields_->contains(kind) || !fields_->at(kind).is_array()) continue;
      Figure figure{kind};
      for (Node& each : list(kind)) {
        const JsonElement corner(root_, each, "corner");
        figure.corners.emplace_back(corner.number("x"), corner.number("y"));
      }
      return figure;
    }
    return {};
  }

  void set_figure(const Figure& figure) override {
    for (const char* kind : figure_kinds) erase(kind);
    if (!figure.kind.empty() && figure.corners.empty()) (*fields_)[figure.kind] = true;
    for (const auto& [x, y] : figure.corners) {
      JsonElement corner(root_, list(figure.kind).emplace_back(Node::object()), "corner");
      corner.set_number("x", x);
      corner.set_number("y", y);
    }
  }

  [[nodiscard]] TileData tiles() const override { return tiles_in(*this); }

  [[nodiscard]] std::vector<Chunk> chunks() const override {
    std::vector<Chunk> all;
    if (!fields_->contains("chunks")) return all;
    for (Node& each : list("chunks")) {
      const JsonElement chunk(root_, each, "chunk");
      all.push_back({{chunk.whole("x"), chunk.whole("y"), chunk.whole("width"), chunk.whole("height")},
                     tiles_in(chunk)});
    }
    return all;
  }

  void set_tiles(const TileData& data, int /*width*/) override {
    for (const char* stale : {"chunks", "startx", "starty"}) erase(stale);
    (*fields_)["data"] = data.base64 ? Node(data.text) : Node(data.gids);
  }

  [[nodiscard]] std::string file_text() const override { return text_of(*root_, "", 0) + '\n'; }

 private:
  /// `part` is this layer, or one of its chunks.
  [[nodiscard]] TileData tiles_in(const JsonElement& part) const {
    if (text("encoding") == "base64") return {true, text("compression"), part.text("data")};
    TileData data;
    for (const Node& gid : part.list("data")) {
      // Some programs write a gid with its top flag as a negative number.
      if (!gid.is_number() || std::abs(gid.get<double>()) > std::numeric_limits<std::uint32_t>::max())
        return {};
      data.gids.push_back(static_cast<std::uint32_t>(gid.get<std::int64_t>()));
    }
    return data;
  }

  [[nodiscard]] ElementPtr wrap(Node& node, const std::string& tag) const {
    return std::make_shared<JsonElement>(root_, node, tag);
  }

  /// Makes the list if it is missing.
  [[nodiscard]] Node::array_t& list(const std::string& member) const {
    Node& found = fields_->try_emplace(member, Node::array()).first->second;
    if (!found.is_array()) fail("its {} are not a list", member);
    return found.get_ref<Node::array_t&>();
  }

  std::shared_ptr<Node> root_;
  Node::object_t* fields_;  ///< stays put when the list that holds its object grows
  std::string tag_;
};

}  // namespace

ElementPtr parse_json(std::string_view text) {
  // A map has a value for each tile of each layer, so only its size limits it.
  const std::string plain = text.empty() ? R"({"type": "map"})" : JsonTree(text, text.size()).root().dump();
  const auto root = std::make_shared<Node>(Node::parse(plain, nullptr, false));
  const JsonElement file(root, *root, "file");
  std::string tag = file.text("type");
  // Old versions of Tiled, and other programs, leave the type out.
  if (tag.empty() && file.find("tilewidth")) tag = file.find("layers") ? "map" : "tileset";
  return std::make_shared<JsonElement>(root, *root, tag);
}

}  // namespace warren::tiled
