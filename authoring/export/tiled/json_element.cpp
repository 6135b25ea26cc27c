#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/export/tiled/element.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"

namespace warren::tiled {
namespace {

using Node = nlohmann::json;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// The member that lists the children of a tag; empty for a tag of which there is at most one.
std::string list_named(const std::string& tag) {
  if (tag == "property") return "properties";
  if (tag == "frame") return "animation";
  if (tag == "wangcolor") return "colors";
  return is_one_of(tag, {"tileset", "tile", "object", "wangset", "wangtile"}) ? tag + 's' : "";
}

/// An attribute as JSON has it. `type` is that of the property which it is the value of, if it is one.
Node typed(const std::string& name, const std::string& value, const std::string& type) {
  if (name == "wangid") return Node::parse('[' + value + ']', nullptr, false);
  if (type == "bool" ||
      is_one_of(name, {"visible", "infinite", "hflip", "vflip", "rotate", "preferuntransformed"}))
    return value == "1" || value == "true";
  const bool text = name == "value"
                        ? !is_one_of(type, {"int", "float", "object"})
                        : is_one_of(name, {"name", "type", "class", "version", "tiledversion", "source"});
  if (const auto whole = text ? std::nullopt : parse_whole(value)) return *whole;
  if (const auto real = text ? std::nullopt : parse_number(value)) return *real;
  return value;
}

/// A line for each object, and for each row of tiles.
std::string text_of(const Node& node, const std::string& key, int width) {
  const bool list = node.is_array();
  if (list && key == "data" && std::ranges::all_of(node, &Node::is_number_unsigned))
    return json_block("[]", {gid_rows(node.get<std::vector<std::uint32_t>>(), std::max(1, width))});
  if (!list && !node.contains("layers") && !node.contains("data") && !node.contains("objects"))
    return node.dump(-1, ' ', false, Node::error_handler_t::replace);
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
    const std::string text = value.dump(-1, ' ', false, Node::error_handler_t::replace);
    return value.is_array() ? text.substr(1, text.size() - 2) : text;
  }

  [[nodiscard]] std::vector<std::string> attribute_names() const override {
    std::vector<std::string> names;
    for (const auto& [name, value] : *fields_) {
      const bool of_a_child =
          is_one_of(name, {"image", "imagewidth", "imageheight", "transparentcolor", "point", "ellipse"}) ||
          (name == "type" && is_one_of(tag_, {"tileset", "objectgroup"}));
      if (name == "wangid" || (value.is_primitive() && !of_a_child)) names.push_back(name);
    }
    return names;
  }

  void set(const std::string& name, const std::string& value) override {
    (*fields_)[name] = typed(name, value, name == "value" ? text("type") : "");
  }

  void erase(const std::string& name) override { fields_->erase(name); }

  [[nodiscard]] Elements children(const std::string& tag) const override {
    Elements all;
    if (list_named(tag).empty()) {
      if (fields_->contains(tag)) all.push_back(wrap(fields_->at(tag), tag));
    } else if (fields_->contains(list_named(tag))) {
      for (Node& each : list(list_named(tag))) all.push_back(wrap(each, tag));
    }
    return all;
  }

  [[nodiscard]] Elements layers() const override {
    Elements all;
    for (Node& each : list("layers")) {
      const std::string type = JsonElement(root_, each, "layer").text("type");
      const ElementPtr layer = wrap(each, type == "tilelayer" ? "layer" : type);
      for (const ElementPtr& inner : type == "group" ? layer->layers() : Elements{layer})
        all.push_back(inner);
    }
    return all;
  }

  ElementPtr add(const std::string& tag) override {
    Node fresh = Node::object();
    if (tag == "property") fresh["type"] = "string";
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

  void remove(const std::string& tag, const std::function<bool(const Element&)>& goes) override {
    const std::string member = list_named(tag);
    if (member.empty() && fields_->contains(tag) && goes(*wrap(fields_->at(tag), tag))) erase(tag);
    if (!fields_->contains(member)) return;
    std::erase_if(list(member), [&](Node& each) { return goes(JsonElement(root_, each, tag)); });
    if (tag == "property" && list(member).empty()) erase(member);
  }

  [[nodiscard]] Picture picture() const override {
    return {text("image"), pair("imagewidth", "imageheight"), without_hash(text("transparentcolor"))};
  }

  void set_picture(const Picture& picture) override {
    (*fields_)["image"] = picture.source;
    set_number("imagewidth", picture.size.x);
    set_number("imageheight", picture.size.y);
    if (!picture.transparent.empty()) (*fields_)["transparentcolor"] = '#' + picture.transparent;
  }

  [[nodiscard]] Figure figure() const override {
    for (const char* kind : {"polygon", "polyline"}) {
      if (!fields_->contains(kind)) continue;
      Figure figure{kind};
      for (Node& each : list(kind)) {
        const JsonElement corner(root_, each, "corner");
        figure.corners.emplace_back(corner.number("x"), corner.number("y"));
      }
      return figure;
    }
    return {text("point") == "1" ? "point" : text("ellipse") == "1" ? "ellipse" : ""};
  }

  void set_figure(const Figure& figure) override {
    for (const char* kind : {"point", "ellipse", "polygon", "polyline"}) erase(kind);
    if (!figure.kind.empty() && figure.corners.empty()) (*fields_)[figure.kind] = true;
    for (const auto& [x, y] : figure.corners) {
      JsonElement corner(root_, list(figure.kind).emplace_back(Node::object()), "corner");
      corner.set_number("x", x);
      corner.set_number("y", y);
    }
  }

  [[nodiscard]] TileData tiles() const override {
    if (text("encoding") == "base64") return {true, text("compression"), text("data")};
    TileData data;
    for (const Node& gid : list("data")) {
      if (!gid.is_number()) return {};
      data.gids.push_back(gid.get<std::uint32_t>());
    }
    return data;
  }

  void set_tiles(const TileData& data, int /*width*/) override {
    for (const char* stale : {"chunks", "startx", "starty"}) erase(stale);
    (*fields_)["data"] = data.base64 ? Node(data.text) : Node(data.gids);
  }

  [[nodiscard]] std::string file_text() const override { return text_of(*root_, "", 0) + '\n'; }

 private:
  [[nodiscard]] ElementPtr wrap(Node& node, const std::string& tag) const {
    return std::make_shared<JsonElement>(root_, node, tag);
  }

  /// One that is missing is made.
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
  const auto root = std::make_shared<Node>(
      Node::parse(text.empty() ? R"({"type": "map"})" : JsonTree(text).root().dump(), nullptr, false));
  const JsonElement file(root, *root, "file");
  std::string tag = file.text("type");
  // Old versions of Tiled, and other programs, leave the type out.
  if (tag.empty() && file.find("tilewidth")) tag = file.find("layers") ? "map" : "tileset";
  return std::make_shared<JsonElement>(root, *root, tag);
}

}  // namespace warren::tiled
