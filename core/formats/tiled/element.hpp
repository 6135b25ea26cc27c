#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "warren/geometry.hpp"

// Tiled's two formats behind one interface, in the words of its XML. A file is changed in place, so whatever
// Warren does not know stays as it is.

namespace warren::tiled {

struct Property {
  std::string name;
  std::string type;  ///< string, int, float, bool, or another of Tiled's
  std::string value;
  std::string custom_type;      ///< the name of its class or enum
  std::vector<Property> parts;  ///< a class's members, or a list's items, which have no names
};

inline Property int_property(std::string name, std::int64_t value) {
  return {std::move(name), "int", std::to_string(value)};
}

struct Picture {
  std::string source;
  Point size;
  std::string transparent;  ///< a colour that stands for nothing, as `ff00ff`
};

inline constexpr std::array<const char*, 5> figure_kinds{"point", "ellipse", "capsule", "polygon",
                                                         "polyline"};

/// The form of an object.
struct Figure {
  std::string kind;  ///< one of `figure_kinds`; empty for a rectangle
  std::vector<std::pair<double, double>> corners;
};

/// A tile layer as it is stored.
struct TileData {
  bool base64 = false;
  std::string compression;
  std::string text;                 ///< with base64
  std::vector<std::uint32_t> gids;  ///< without
};

/// A part of a layer of an infinite map.
struct Chunk {
  Rect tiles;
  TileData data;
};

class Element;
using ElementPtr = std::shared_ptr<Element>;
using Elements = std::vector<ElementPtr>;

/// A map, or any part of one. Reading a part that has the wrong type throws Error.
class Element {
 public:
  Element() = default;
  Element(const Element&) = delete;
  Element& operator=(const Element&) = delete;
  virtual ~Element() = default;

  /// Such as map, tileset, layer, objectgroup, imagelayer or object.
  [[nodiscard]] virtual std::string tag() const = 0;
  [[nodiscard]] virtual std::optional<std::string> find(const std::string& name) const = 0;
  [[nodiscard]] virtual std::vector<std::string> attribute_names() const = 0;
  virtual void set(const std::string& name, const std::string& value) = 0;
  virtual void erase(const std::string& name) = 0;
  /// Erases all attributes and children.
  virtual void clear() = 0;
  /// Adds all that `other` holds, exactly. Does nothing and gives false if `other` is of the other format.
  virtual bool copy_exactly(const Element& other) = 0;

  /// Lists such as `properties` and `animation` are looked through: ask for `property` or `frame`.
  [[nodiscard]] virtual Elements children(const std::string& tag) const = 0;
  /// The child of which this element has at most one, as a template has one object. Null if it has none.
  [[nodiscard]] virtual ElementPtr only_child(const std::string& tag) const = 0;
  /// The tags of its children, but for its properties, picture and figure.
  [[nodiscard]] virtual std::vector<std::string> child_tags() const = 0;
  /// The layers of every kind, bottom first, with those in groups.
  [[nodiscard]] virtual Elements layers() const = 0;
  /// Only those that lie directly in this map or group, with each group as one.
  [[nodiscard]] virtual Elements top_layers() const = 0;
  virtual ElementPtr add(const std::string& tag) = 0;
  /// Of a map: moves a layer to just below another, unless either is in a group.
  virtual void put_below(const Element& layer, const Element& above) = 0;
  virtual void remove(const std::string& tag, const std::function<bool(const Element&)>& goes) = 0;

  [[nodiscard]] virtual std::vector<Property> properties() const = 0;
  virtual void add_property(const Property& property) = 0;
  [[nodiscard]] virtual Picture picture() const = 0;
  virtual void set_picture(const Picture& picture) = 0;
  [[nodiscard]] virtual Figure figure() const = 0;
  virtual void set_figure(const Figure& figure) = 0;
  [[nodiscard]] virtual TileData tiles() const = 0;
  [[nodiscard]] virtual std::vector<Chunk> chunks() const = 0;
  virtual void set_tiles(const TileData& data, int width) = 0;

  /// The text of the whole file.
  [[nodiscard]] virtual std::string file_text() const = 0;

  [[nodiscard]] std::string text(const std::string& name) const { return find(name).value_or(""); }
  /// 0 if the attribute is missing.
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] int whole(const std::string& name) const;
  [[nodiscard]] Point pair(const std::string& x, const std::string& y) const { return {whole(x), whole(y)}; }
  void set_number(const std::string& name, double value);
  void set_pair(const std::string& x, const std::string& y, Point value);

  [[nodiscard]] std::optional<std::string> property(const std::string& name) const;
  void set_property(const Property& property);
  void remove_property(const std::string& name);
};

inline std::string without_hash(const std::string& color) {
  return color.substr(color.starts_with('#') ? 1 : 0);
}

/// The root of a file's text, or for empty text a new map. These throw Error.
ElementPtr parse_json(std::string_view text);
ElementPtr parse_xml(std::string_view text);
/// Reads XML or JSON, whichever the text is. Throws Error with a clause.
ElementPtr parse_either(std::string_view text);

/// A layer's gids. Nothing unless there are exactly `count`, in a form that Tiled writes.
std::optional<std::vector<std::uint32_t>> decode(const TileData& data, std::size_t count);
/// Uses the encoding and compression of `like`.
TileData encode(std::vector<std::uint32_t> gids, const TileData& like);
/// Numbers with commas between them, and a line for each row.
std::string gid_rows(const std::vector<std::uint32_t>& gids, int width);

}  // namespace warren::tiled
