// A Tiled map in either format. One that is there already is changed in place: Warren's layers get new
// content, and all else stays where it was on the level.

#include <algorithm>
#include <cmath>
#include <set>

#include "authoring/export/tiled/objects.hpp"
#include "authoring/export/tiled/old_map.hpp"
#include "authoring/export/tiled/tileset.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"

namespace warren {
namespace tiled {
namespace {

constexpr int usual_tile = 16;
constexpr int largest_side = 2 * limits::side;

/// Gives an Error about what is in the file at a path the whole of its message.
template <class Work>
auto in_existing(const Path& path, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    std::string cause = error.what();
    if (cause.ends_with('.')) cause.pop_back();
    fail("Cannot export into {}: {}. Choose another name, or remove that file.", path_text(path), cause);
  }
}

ElementPtr open_map(const Path& path, Format format) {
  std::error_code ignored;
  std::string bytes = std::filesystem::is_regular_file(path, ignored) ? read_file(path) : "";
  if (trimmed(bytes).empty()) bytes.clear();
  return in_existing(path, [&] {
    ElementPtr map = format == Format::tmx ? parse_xml(bytes) : parse_json(bytes);
    if (map->tag() != "map") fail("it is not a Tiled map");
    if (!bytes.empty()) return map;
    map->set("version", "1.8");
    map->set("renderorder", "right-down");
    map->set("backgroundcolor", "#15171c");
    return map;
  });
}

class MapWriter {
 public:
  MapWriter(const ExportInput& input, Element& map, Output& output)
      : input_(input), map_(map), output_(output), old_(map), box_(input.tile_grid.box()), before_(box_) {
    for (const ElementPtr& layer : map.layers()) {
      next_layer_ = std::max(next_layer_, layer->whole("id") + 1);
      for (const ElementPtr& object : layer->children("object"))
        next_object_ = std::max(next_object_, object->whole("id") + 1);
    }
  }

  /// Sizes the map, and keeps the designer's work where it was on the level.
  void make_room(const std::optional<Tileset>& tileset) {
    choose_tile_size(tileset);
    if (old_.has_designers_work()) grow_around_old();
    map_.set("orientation", "orthogonal");
    map_.set("infinite", "0");
    map_.set_number("tilewidth", tile_.x);
    map_.set_number("tileheight", tile_.y);
    set_size(map_);
    for (const Property& property : {int_property(record::x, box_.x), int_property(record::y, box_.y),
                                     Property{record::size, "string", point_text({box_.w, box_.h})},
                                     Property{"warren_name", "string", input_.layout.name},
                                     Property{"warren_note", "string", input_.layout.note}})
      map_.set_property(property);
  }

  /// For each Tile, whether the map needs it.
  [[nodiscard]] std::vector<bool> tiles_used() const {
    std::vector<bool> used(tile_names.size());
    for_each_tile(box_, [&](Point p) {
      used[static_cast<std::size_t>(input_.tile_grid[p])] = true;
      if (is_door(input_.tile_grid[p])) used[static_cast<std::size_t>(Tile::corridor)] = true;
    });
    return used;
  }

  void fill(const Gids& gids) {
    const auto gid = [&](Tile tile) { return gids[static_cast<std::size_t>(tile)]; };
    put_tiles("Floor",
              [&](Tile tile) { return tile == Tile::wall ? 0 : gid(is_door(tile) ? Tile::corridor : tile); });
    put_tiles("Walls", [&](Tile tile) { return tile == Tile::wall ? gid(tile) : 0; });
    put_tiles("Doors", [&](Tile tile) { return is_door(tile) ? gid(tile) : 0; });
    put_objects("Rooms", room_objects(input_, box_, tile_));
    put_objects("Doorways", door_objects(input_, box_, tile_));
    put_objects("Markers", marker_objects(input_, box_, tile_));
    map_.set_number("nextlayerid", next_layer_);
    map_.set_number("nextobjectid", next_object_);
    warn_of_lost_references();
  }

 private:
  void choose_tile_size(const std::optional<Tileset>& tileset) {
    const Point found = map_.pair("tilewidth", "tileheight");
    const bool usable = Rect{1, 1, 1024, 1024}.contains(found) && (found.x == found.y || tileset);
    const int asked = input_.options.tile_size;
    tile_ = usable ? found : Point{usual_tile, usual_tile};
    if (tileset && !tileset->file.empty() && !(usable && old_.has_designers_work())) tile_ = tileset->tile;
    if (asked > 0) tile_ = {asked, asked};
    if (tile_ == found) return;
    if (old_.has_designers_work())
      fail("it has layers of its own, for tiles of {} × {} pixels", found.x, found.y);
    map_.remove("tileset",
                [](const Element& each) { return each.text("name").starts_with("warren-tiles-"); });
  }

  /// The map only ever grows, so that nothing that was painted is cut off.
  void grow_around_old() {
    if (map_.whole("infinite") != 0 || map_.text("orientation") != "orthogonal")
      fail("it has layers of its own, and is infinite or not orthogonal");
    const Point origin = find_origin(map_, old_, input_.layout).value_or(corner(box_));
    const Point size = map_.pair("width", "height");
    const bool near = Rect{0, 0, largest_side, largest_side}.contains(size) &&
                      inflated(box_, largest_side).contains(origin);
    before_ = {origin.x, origin.y, size.x, size.y};
    if (near) box_ = enclosing(box_, before_);
    if (!near || std::max(box_.w, box_.h) > largest_side)
      fail("with its own layers the map would be more than {} tiles across", largest_side);
    for (const ElementPtr& layer : old_.foreign) {
      // A copy of one of Warren's layers is the designer's from now on.
      for (const char* name : {record::layer, record::own_id, record::corner}) layer->remove_property(name);
      if (layer->tag() == "layer") regrid(*layer);
      if (layer->tag() == "imagelayer") move(*layer, "offsetx", "offsety");
      for (const ElementPtr& object : layer->children("object")) move(*object, "x", "y");
    }
    for (const auto& [name, layer] : old_.own) {
      for (const ElementPtr& object : layer.added) move(*object, "x", "y");
    }
  }

  void move(Element& element, const char* x, const char* y) const {
    if (corner(before_) == corner(box_)) return;
    element.set_number(x, element.number(x) + (before_.x - box_.x) * tile_.x);
    element.set_number(y, element.number(y) + (before_.y - box_.y) * tile_.y);
  }

  void set_size(Element& element) const {
    element.set_number("width", box_.w);
    element.set_number("height", box_.h);
  }

  /// Engines read every layer at the map's width, so its tiles go to their places on the new grid.
  void regrid(Element& layer) const {
    Rect old{before_.x, before_.y, layer.whole("width"), layer.whole("height")};
    if (old == box_) return;
    const auto gids = gids_of(layer);
    if (!gids) fail("the tiles of its layer {} cannot be read", in_quotes(layer.text("name")));
    // Release 0.1 left compressed layers at their size, and gave them an offset.
    const Point offset{layer.whole("offsetx") / tile_.x, layer.whole("offsety") / tile_.y};
    if (old != before_ && box_.contains(shifted(old, offset))) {
      old = shifted(old, offset);
      layer.set_number("offsetx", layer.number("offsetx") - offset.x * tile_.x);
      layer.set_number("offsety", layer.number("offsety") - offset.y * tile_.y);
    }
    if (!box_.contains(old)) return move(layer, "offsetx", "offsety");
    write_tiles(layer,
                [&](Point p) { return old.contains(p) ? (*gids)[(p.y - old.y) * old.w + p.x - old.x] : 0; });
  }

  template <class GidAt>
  void write_tiles(Element& layer, GidAt gid_at) const {
    std::vector<std::uint32_t> gids;
    for_each_tile(box_, [&](Point p) { gids.push_back(gid_at(p)); });
    set_size(layer);
    layer.set_tiles(encode(std::move(gids), layer.tiles()), box_.w);
  }

  OwnLayer& own_layer(const std::string& name, const std::string& tag) {
    OwnLayer& layer = old_.own[name];
    if (!layer.element || layer.element->tag() != tag) {
      layer = {map_.add(tag)};
      layer.element->set_number("id", next_layer_++);
      layer.element->set("name", name);
      layer.element->set_property({record::layer, "string", name});
    }
    layer.element->set_property(int_property(record::own_id, layer.element->whole("id")));
    return layer;
  }

  void record_corner(const OwnLayer& layer) const {
    layer.element->remove_property(record::corner);
    if (const auto at = content_corner(layer, tile_))
      layer.element->set_property({record::corner, "string", point_text(*at + corner(box_))});
  }

  template <class GidOf>
  void put_tiles(const std::string& name, GidOf gid_of) {
    const OwnLayer& layer = own_layer(name, "layer");
    write_tiles(*layer.element, [&](Point p) { return gid_of(input_.tile_grid[p]); });
    record_corner(layer);
  }

  void put_objects(const std::string& name, const std::vector<Object>& objects) {
    OwnLayer& layer = own_layer(name, "objectgroup");
    std::map<Id, ElementPtr> before = std::exchange(layer.objects, {});
    for (const Object& object : objects) {
      stop_if_cancelled(input_.progress);
      ElementPtr element = std::exchange(before[object.id], nullptr);
      if (!element) {
        element = layer.element->add("object");
        element->set_number("id", next_object_++);
      }
      write_object(*element, object);
      layer.objects[object.id] = element;
    }
    for (const auto& [id, element] : before) {
      if (element) removed_.insert(element->text("id"));
    }
    layer.element->remove("object", [&](const Element& each) { return removed_.contains(each.text("id")); });
    record_corner(layer);
  }

  /// Properties that were added to it in Tiled stay.
  static void write_object(Element& element, const Object& object) {
    std::vector<std::string> stale = own_property_names();
    stale.emplace_back(record::properties);
    if (const auto names = element.property(record::properties)) {
      const JsonTree list(*names);
      for (const Json name : list.root().items()) stale.push_back(name.string());
    }
    element.remove("property",
                   [&](const Element& each) { return std::ranges::count(stale, each.text("name")) > 0; });
    const bool rectangle = object.figure.kind.empty();
    element.set("name", object.name);
    element.erase("class");
    element.set("type", object.type);
    element.set_number("x", object.pixels.x);
    element.set_number("y", object.pixels.y);
    element.set_number("width", rectangle ? object.pixels.w : 0);
    element.set_number("height", rectangle ? object.pixels.h : 0);
    element.set_figure(object.figure);
    for (const Property& property : object.properties) element.set_property(property);
    element.set_property(int_property(record::own_id, element.whole("id")));
    if (object.designers_properties.empty()) return;
    std::vector<std::string> names(object.designers_properties.size());
    std::ranges::transform(object.designers_properties, names.begin(), json_string);
    element.set_property({record::properties, "string", json_array(names)});
  }

  void warn_of_lost_references() {
    int lost = 0;
    for (const ElementPtr& layer : removed_.empty() ? Elements() : map_.layers()) {
      for (const ElementPtr& object : layer->children("object")) {
        for (const ElementPtr& property : object->children("property"))
          lost += property->text("type") == "object" && removed_.contains(property->text("value")) ? 1 : 0;
      }
    }
    if (lost > 0)
      output_.warnings.push_back(
          fmt::format("The map has {} to a room, door or marker that the level no longer has.",
                      counted(lost, "reference")));
  }

  const ExportInput& input_;
  Element& map_;
  Output& output_;
  OldMap old_;
  Rect box_;
  Rect before_;  ///< where the map lay
  Point tile_;
  // Other objects refer to one by its id, so none is ever used again.
  int next_layer_ = std::max(1, map_.whole("nextlayerid"));
  int next_object_ = std::max(1, map_.whole("nextobjectid"));
  std::set<std::string> removed_;
};

}  // namespace
}  // namespace tiled

Output tiled_map(const ExportInput& input, const Path& path, Point& pixels) {
  using namespace tiled;
  const ExportOptions& options = input.options;
  const auto tileset = options.tileset.empty()
                           ? std::nullopt
                           : std::optional(open_tileset(options.tileset, path.parent_path()));
  const ElementPtr map = open_map(path, options.format);
  Output output{{{path}}};
  MapWriter writer = in_existing(path, [&] { return MapWriter(input, *map, output); });
  in_existing(path, [&] { writer.make_room(tileset); });
  const Gids gids = put_tileset(*map, tileset, writer.tiles_used(), options, path.parent_path(), output);
  if (options.embed_tileset) embed_tilesets(*map, path.parent_path());
  in_existing(path, [&] { writer.fill(gids); });
  output.files[0].bytes = map->file_text();
  pixels = {map->whole("width") * map->whole("tilewidth"), map->whole("height") * map->whole("tileheight")};
  return output;
}

}  // namespace warren
