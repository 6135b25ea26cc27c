#include "core/formats/rooms/drawn_map.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/encoding.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/templates/painting_limits.hpp"

namespace warren::rooms {
namespace {

/// What a layer takes over from the groups that hold it.
struct Nesting {
  std::string group;
  bool visible = true;
  double opacity = 1;
  Place shift;  ///< pixels
  bool tinted = false;
  std::size_t depth = 0;
};

class LayerReader {
 public:
  LayerReader(DrawnMap& map, const Path& folder, const std::vector<std::string>& left_out, bool infinite)
      : map_(map), folder_(folder), left_out_(left_out), infinite_(infinite) {}

  void read_all(const tiled::Element& holder, const Nesting& outer) {
    if (outer.depth > limits::nesting) fail("its groups are nested more than {} deep", limits::nesting);
    for (const tiled::ElementPtr& layer : holder.top_layers()) {
      Nesting own = nested(*layer, outer);
      const std::string name = layer->text("name");
      if (layer->tag() == "group") {
        own.group = name;
        read_all(*layer, own);
      } else if (layer->tag() != "imagelayer") {
        if (!has_item(map_.layer_names, name)) map_.layer_names.push_back(name);
        if (!has_item(left_out_, name)) read_layer(*layer, own);
      } else if (own.visible) {
        map_.note(fmt::format("The image layer {} is not drawn, since Warren draws only tile layers.",
                              in_quotes(name)));
      }
    }
  }

  /// Around all tiles.
  [[nodiscard]] Rect painted() const { return painted_; }

 private:
  static Nesting nested(const tiled::Element& layer, Nesting nesting) {
    nesting.visible = nesting.visible && layer.text("visible") != "0";
    if (layer.find("opacity")) nesting.opacity *= std::clamp(layer.number("opacity"), 0.0, 1.0);
    nesting.shift = {nesting.shift.x + layer.whole("offsetx"), nesting.shift.y + layer.whole("offsety")};
    const std::string tint = lowercase(layer.text("tintcolor"));
    nesting.tinted = nesting.tinted || tint.find_first_not_of("#f") != std::string::npos;
    ++nesting.depth;
    return nesting;
  }

  void read_layer(const tiled::Element& element, const Nesting& nesting) {
    if (std::ssize(map_.layers) == limits::painted_layers)
      fail("it has more than {} layers, which is the limit", limits::painted_layers);
    DrawnLayer layer{element.text("name"),
                     element.text("name") + ' ' + element.text("class"),
                     nesting.group,
                     element.properties(),
                     nesting.visible,
                     nesting.opacity,
                     element.tag() == "objectgroup"};
    if (!layer.of_objects) read_cells(element, nesting, layer);
    for (const tiled::ElementPtr& object : element.children("object")) {
      if (++objects_ > limits::map_objects)
        fail("it has more than {} objects, which is the limit", limits::map_objects);
      layer.objects.push_back(drawn_object(*object, nesting.shift, folder_, map_));
    }
    map_.layers.push_back(std::move(layer));
  }

  /// A layer's offset in whole tiles.
  Point whole_shift(const Nesting& nesting, const std::string& name) {
    const auto tiles = [](double pixels, int tile) {
      return static_cast<int>(
          std::clamp<double>(std::round(pixels / tile), -limits::coordinate, limits::coordinate));
    };
    const Point shift{tiles(nesting.shift.x, map_.tile.x), tiles(nesting.shift.y, map_.tile.y)};
    if (nesting.visible &&
        (shift.x * map_.tile.x != nesting.shift.x || shift.y * map_.tile.y != nesting.shift.y))
      map_.note(fmt::format("The offset of the layer {} is rounded to whole tiles.", in_quotes(name)));
    return shift;
  }

  void read_cells(const tiled::Element& element, const Nesting& nesting, DrawnLayer& layer) {
    std::vector<tiled::Chunk> chunks = element.chunks();
    if (chunks.empty() && !infinite_)
      chunks.push_back({{0, 0, element.whole("width"), element.whole("height")}, element.tiles()});
    const Point shift = whole_shift(nesting, layer.name);
    std::vector<std::pair<Point, std::uint32_t>> found;
    Rect box;
    for (const tiled::Chunk& chunk : chunks) {
      const std::vector<std::uint32_t> cells = decoded(chunk, layer.name);
      auto cell = cells.begin();
      for_each_tile(shifted(chunk.tiles, shift), [&](Point at) {
        if (const std::uint32_t here = *cell++; tile_number(here) != 0) {
          found.emplace_back(at, here);
          box = enclosing(box, tile_rect(at));
        }
      });
    }
    painted_ = enclosing(painted_, box);
    if (std::max(painted_.w, painted_.h) > limits::painting_side)
      fail("it is {} by {} tiles, and the limit for a room is {} a side", painted_.w, painted_.h,
           limits::painting_side);
    layer.cells = Grid(box);
    for (const auto& [at, cell] : found) layer.cells.set(at, static_cast<int>(cell));
    if (nesting.visible && nesting.tinted && !found.empty())
      map_.note(fmt::format("The layer {} is drawn without its tint.", in_quotes(layer.name)));
  }

  std::vector<std::uint32_t> decoded(const tiled::Chunk& chunk, const std::string& name) {
    const Rect tiles = chunk.tiles;
    if (tiles.empty()) fail("its layer {} has no width or no height", in_quotes(name));
    const std::size_t count = static_cast<std::size_t>(tiles.w) * static_cast<std::size_t>(tiles.h);
    cells_ += count;
    if (std::max(tiles.w, tiles.h) > limits::side / 2)
      fail("its layer {} is {} by {} tiles, and the limit for a room is {} a side", in_quotes(name), tiles.w,
           tiles.h, limits::painting_side);
    if (cells_ > limits::painted_cells)
      fail("its layers have more than {} tiles together, which is the limit", limits::painted_cells);
    if (std::max(std::abs(tiles.x), std::abs(tiles.y)) > limits::coordinate)
      fail("its layer {} has tiles more than {} from the origin", in_quotes(name), limits::coordinate);
    auto cells = tiled::decode(chunk.data, count);
    if (!cells)
      fail("its layer {} is damaged, and does not hold {} by {} tiles", in_quotes(name), tiles.w, tiles.h);
    return std::move(*cells);
  }

  DrawnMap& map_;
  const Path& folder_;
  const std::vector<std::string>& left_out_;
  bool infinite_;
  Rect painted_;
  int objects_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace

const tiled::Property* property_named(const Properties& properties,
                                      std::initializer_list<std::string_view> names) {
  const auto found = std::find_if(properties.rbegin(), properties.rend(), [&](const tiled::Property& each) {
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return same_word(trimmed(each.name), name); });
  });
  return found == properties.rend() ? nullptr : &*found;
}

std::optional<bool> flag_of(const tiled::Property* property) {
  const std::string word = property != nullptr ? lowercase(trimmed(property->value)) : "";
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

bool says_solid(const Properties& properties) {
  const auto* solid =
      property_named(properties, {"solid", "issolid", "is_solid", "collides", "collide", "collision",
                                  "collidable", "collider", "blocked", "blocks", "blocking", "wall", "iswall",
                                  "is_wall", "obstacle", "impassable"});
  return flag_of(solid).value_or(false) ||
         !flag_of(property_named(properties, {"walkable", "passable"})).value_or(true);
}

std::string whole_characters(std::string_view text) {
  std::string clean;
  while (!text.empty()) append_character(clean, take_character(text).value_or(U'\uFFFD'));
  return clean;
}

std::string class_of(const tiled::Element& element) {
  return std::string(trimmed(element.find("class") ? element.text("class") : element.text("type")));
}

const DrawnTileset* DrawnMap::tileset_of(std::uint32_t cell) const {
  const auto next = std::ranges::upper_bound(tilesets, tile_number(cell), {}, &DrawnTileset::first);
  return next == tilesets.begin() ? nullptr : &*std::prev(next);
}

const TileFacts* DrawnMap::facts_of(std::uint32_t cell) const {
  const DrawnTileset* tileset = tileset_of(cell);
  if (tileset == nullptr) return nullptr;
  const auto found = tileset->tiles.find(static_cast<int>(tile_number(cell) - tileset->first));
  return found == tileset->tiles.end() ? nullptr : &found->second;
}

void DrawnMap::note(std::string sentence) {
  if (!has_item(notes, sentence)) notes.push_back(std::move(sentence));
}

DrawnMap drawn_map(std::string_view text, const Path& folder, const std::vector<std::string>& left_out) {
  const tiled::ElementPtr root = tiled::parse_either(text);
  if (root->tag() != "map")
    fail("it is {}", root->tag() == "tileset" ? "a tileset, and not a map" : "not a map of Tiled's");
  if (const std::string view = root->text("orientation"); !view.empty() && view != "orthogonal")
    fail("its orientation is {}, and a room must be orthogonal", in_quotes(view));
  DrawnMap map{.tile = root->pair("tilewidth", "tileheight"),
               .kind = root->text("class"),
               .properties = root->properties()};
  if (!Rect{1, 1, limits::tile_side, limits::tile_side}.contains(map.tile))
    fail("its tiles are not from 1 to {} pixels a side", limits::tile_side);
  const tiled::Elements tilesets = root->children("tileset");
  if (std::ssize(tilesets) > limits::map_tilesets)
    fail("it has more than {} tilesets, which is the limit", limits::map_tilesets);
  for (const tiled::ElementPtr& entry : tilesets) map.tilesets.push_back(drawn_tileset(entry, folder));
  std::ranges::stable_sort(map.tilesets, {}, &DrawnTileset::first);

  const bool infinite = root->text("infinite") == "1";
  LayerReader reader(map, folder, left_out, infinite);
  reader.read_all(*root, {});
  const Rect whole{0, 0, std::min(root->whole("width"), limits::painting_side),
                   std::min(root->whole("height"), limits::painting_side)};
  map.box = reader.painted();
  if (map.box.empty()) map.box = whole;
  if (!infinite && whole.contains(map.box)) map.box = intersection(inflated(map.box, 1), whole);
  if (map.box.empty() || map.layers.empty()) fail("nothing is drawn in it");
  return map;
}

}  // namespace warren::rooms
