#include <pugixml.hpp>

#include <algorithm>
#include <map>
#include <sstream>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/element.hpp"

namespace warren::tiled {
namespace {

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

/// The tags that are held in a list, each with that list's tag.
const std::map<std::string, const char*> xml_lists{
    {"property", "properties"}, {"frame", "animation"}, {"wangset", "wangsets"}, {"terrain", "terraintypes"}};

/// The element that holds those of a tag; null if their owner does.
const char* list_of(const std::string& tag) {
  return xml_lists.contains(tag) ? xml_lists.at(tag) : nullptr;
}

/// Numbers between commas or spaces.
template <class Number>
std::vector<Number> numbers_in(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream in(text);
  in.imbue(std::locale::classic());
  std::vector<Number> numbers;
  for (Number each = 0; in >> each;) numbers.push_back(each);
  return numbers;
}

class XmlElement : public Element {
 public:
  XmlElement(std::shared_ptr<pugi::xml_document> document, pugi::xml_node node)
      : document_(std::move(document)), node_(node) {}

  [[nodiscard]] std::string tag() const override { return node_.name(); }

  [[nodiscard]] std::optional<std::string> find(const std::string& name) const override {
    if (const pugi::xml_attribute attribute = node_.attribute(name.c_str())) return attribute.value();
    // Tiled writes a value of several lines as the property's content, and a text object's words too.
    if ((name == "value" || is_content(name)) && !node_.text().empty()) return node_.text().get();
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> attribute_names() const override {
    std::vector<std::string> names;
    for (const pugi::xml_attribute each : node_.attributes()) names.emplace_back(each.name());
    if (is_content("text")) names.emplace_back("text");
    return names;
  }

  void set(const std::string& name, const std::string& value) override {
    if (is_content(name)) {
      node_.text().set(xml_text(value).c_str());
      return;
    }
    pugi::xml_attribute attribute = node_.attribute(name.c_str());
    if (attribute.empty()) attribute = node_.append_attribute(name.c_str());
    attribute.set_value(xml_text(value).c_str());
  }

  void erase(const std::string& name) override { node_.remove_attribute(name.c_str()); }

  void clear() override {
    node_.remove_attributes();
    node_.remove_children();
  }

  bool copy_exactly(const Element& other) override {
    const auto* same = dynamic_cast<const XmlElement*>(&other);
    if (same == nullptr) return false;
    for (const pugi::xml_attribute each : same->node_.attributes()) set(each.name(), each.value());
    for (const pugi::xml_node each : same->node_.children()) node_.append_copy(each);
    return true;
  }

  [[nodiscard]] std::vector<std::string> child_tags() const override {
    std::vector<std::string> tags;
    for (const pugi::xml_node each : node_.children()) {
      std::string tag = each.name();
      if (each.type() != pugi::node_element || tag == "properties" ||
          std::ranges::count(figure_kinds, tag) > 0 || (tag == "image" && !picture().source.empty()))
        continue;
      for (const auto& [inner, list] : xml_lists) {
        if (list == tag) tag = inner;
      }
      if (std::ranges::count(tags, tag) == 0) tags.push_back(tag);
    }
    return tags;
  }

  [[nodiscard]] Elements children(const std::string& tag) const override {
    Elements all;
    for (const pugi::xml_node each : holder(tag).children(tag.c_str())) all.push_back(wrap(each));
    return all;
  }

  [[nodiscard]] ElementPtr only_child(const std::string& tag) const override {
    const pugi::xml_node child = node_.child(tag.c_str());
    return child.empty() ? nullptr : wrap(child);
  }

  [[nodiscard]] Elements layers() const override {
    pugi::xpath_node_set found =
        node_.select_nodes("(. | .//group)/*[self::layer or self::objectgroup or self::imagelayer]");
    found.sort();
    return transformed(found, [&](const pugi::xpath_node& each) { return wrap(each.node()); });
  }

  [[nodiscard]] Elements top_layers() const override {
    pugi::xpath_node_set found = node_.select_nodes("layer | objectgroup | imagelayer | group");
    found.sort();
    return transformed(found, [&](const pugi::xpath_node& each) { return wrap(each.node()); });
  }

  ElementPtr add(const std::string& tag) override {
    if (holder(tag).empty())
      tag == "property" ? node_.prepend_child(list_of(tag)) : node_.append_child(list_of(tag));
    // Tilesets come before the layers that use them.
    const pugi::xml_node layer = tag != "tileset"
                                     ? pugi::xml_node()
                                     : node_.select_node("layer | objectgroup | imagelayer | group").node();
    return wrap(layer.empty() ? holder(tag).append_child(tag.c_str())
                              : node_.insert_child_before("tileset", layer));
  }

  void put_below(const Element& layer, const Element& above) override {
    const pugi::xml_node moved = dynamic_cast<const XmlElement&>(layer).node_;
    if (moved.parent() == node_)
      node_.insert_move_before(moved, dynamic_cast<const XmlElement&>(above).node_);
  }

  void remove(const std::string& tag, const std::function<bool(const Element&)>& goes) override {
    for (pugi::xml_node each = holder(tag).child(tag.c_str()); !each.empty();) {
      const pugi::xml_node here = std::exchange(each, each.next_sibling(tag.c_str()));
      if (goes(XmlElement(document_, here))) here.parent().remove_child(here);
    }
  }

  [[nodiscard]] std::vector<Property> properties() const override {
    std::vector<Property> all;
    for (const pugi::xml_node each : holder("property").children("property"))
      all.push_back(XmlElement(document_, each).as_property(0));
    return all;
  }

  void add_property(const Property& property) override {
    const ElementPtr added = add("property");
    added->set("name", property.name);
    write_value(*added, property);
  }

  [[nodiscard]] Picture picture() const override {
    const XmlElement image(document_, node_.child("image"));
    return {image.text("source"), image.pair("width", "height"), without_hash(image.text("trans"))};
  }

  void set_picture(const Picture& picture) override {
    XmlElement image(document_,
                     node_.child("image").empty() ? node_.append_child("image") : node_.child("image"));
    image.set("source", picture.source);
    if (picture.size.x > 0) image.set_number("width", picture.size.x);
    if (picture.size.y > 0) image.set_number("height", picture.size.y);
    if (!picture.transparent.empty()) image.set("trans", picture.transparent);
  }

  [[nodiscard]] Figure figure() const override {
    Figure figure;
    for (const char* kind : figure_kinds) {
      if (node_.child(kind).empty()) continue;
      figure.kind = kind;
      const auto numbers = numbers_in<double>(node_.child(kind).attribute("points").value());
      for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
        figure.corners.emplace_back(numbers[i], numbers[i + 1]);
    }
    return figure;
  }

  void set_figure(const Figure& figure) override {
    for (const char* kind : figure_kinds) node_.remove_child(kind);
    if (figure.kind.empty()) return;
    const auto corners =
        transformed(figure.corners, [](auto at) { return fmt::format("{},{}", at.first, at.second); });
    const ElementPtr added = add(figure.kind);
    if (!corners.empty()) added->set("points", joined(corners, " "));
  }

  [[nodiscard]] TileData tiles() const override { return tiles_in(node_.child("data")); }

  [[nodiscard]] std::vector<Chunk> chunks() const override {
    std::vector<Chunk> all;
    for (const pugi::xml_node each : node_.child("data").children("chunk")) {
      const XmlElement chunk(document_, each);
      all.push_back({{chunk.whole("x"), chunk.whole("y"), chunk.whole("width"), chunk.whole("height")},
                     tiles_in(each)});
    }
    return all;
  }

  void set_tiles(const TileData& data, int width) override {
    node_.remove_child("data");
    XmlElement added(document_, node_.append_child("data"));
    added.set("encoding", data.base64 ? "base64" : "csv");
    if (!data.compression.empty()) added.set("compression", data.compression);
    added.node_.text().set(('\n' + (data.base64 ? data.text : gid_rows(data.gids, width)) + '\n').c_str());
  }

  [[nodiscard]] std::string file_text() const override {
    if (const pugi::xml_node first = document_->first_child(); first.type() == pugi::node_declaration)
      XmlElement(document_, first).set("encoding", "UTF-8");
    std::ostringstream text;
    document_->save(text, " ");
    return std::move(text).str();
  }

 private:
  [[nodiscard]] bool is_content(const std::string& name) const { return name == "text" && tag() == "text"; }

  /// `part` is this layer's data, or one of its chunks.
  [[nodiscard]] TileData tiles_in(pugi::xml_node part) const {
    const pugi::xml_node data = node_.child("data");
    const std::string encoding = data.attribute("encoding").value();
    if (encoding == "base64") return {true, data.attribute("compression").value(), part.text().get()};
    TileData listed{.gids = numbers_in<std::uint32_t>(part.text().get())};
    for (const pugi::xml_node tile : part.children("tile"))
      listed.gids.push_back(tile.attribute("gid").as_uint());
    return listed;
  }

  [[nodiscard]] Property as_property(std::size_t depth) const {
    if (depth > limits::nesting) fail("its properties are nested more than {} deep", limits::nesting);
    Property property{text("name"), find("type").value_or("string"), text("value"), text("propertytype")};
    for (const pugi::xml_node part :
         property.type == "list" ? node_.children("item") : holder("property").children("property"))
      property.parts.push_back(XmlElement(document_, part).as_property(depth + 1));
    return property;
  }

  static void write_value(Element& element, const Property& property) {
    if (property.type != "string") element.set("type", property.type);
    if (!property.custom_type.empty()) element.set("propertytype", property.custom_type);
    if (property.type != "class" && property.type != "list") element.set("value", property.value);
    for (const Property& part : property.parts)
      property.type == "list" ? write_value(*element.add("item"), part) : element.add_property(part);
  }

  [[nodiscard]] ElementPtr wrap(pugi::xml_node node) const {
    return std::make_shared<XmlElement>(document_, node);
  }
  [[nodiscard]] pugi::xml_node holder(const std::string& tag) const {
    return list_of(tag) != nullptr ? node_.child(list_of(tag)) : node_;
  }

  std::shared_ptr<pugi::xml_document> document_;
  pugi::xml_node node_;
};

}  // namespace

ElementPtr parse_xml(std::string_view text) {
  if (text.empty()) text = R"(<?xml version="1.0" encoding="UTF-8"?><map/>)";
  const auto document = std::make_shared<pugi::xml_document>();
  if (const auto result =
          document->load_buffer(text.data(), text.size(), pugi::parse_full | pugi::parse_ws_pcdata_single);
      !result)
    fail("it is not XML ({})", result.description());
  return std::make_shared<XmlElement>(document, document->document_element());
}

}  // namespace warren::tiled
