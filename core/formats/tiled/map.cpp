// A Tiled map in either format. An existing map is changed in place: Warren's layers get new content, and
// everything else stays where it was on the level.

#include <algorithm>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/hash.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/engines/art_level.hpp"
#include "core/formats/tiled/matching.hpp"
#include "core/formats/tiled/old_map.hpp"
#include "core/formats/tiled/tileset.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/tiles/painted_rooms.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace tiled {
namespace {

constexpr const char* solid_layer = "Solid";
constexpr int largest_side = 2 * limits::side;

/// Does some work, and names the map's file in any Error that the work throws.
template <class Work>
auto in_existing(const Path& path, Work work) try {
  return work();
} catch (const Error& error) {
  fail("Cannot export into {}: {}. Choose another name, or remove that file.", path_text(path),
       as_clause(error));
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
  MapWriter(const ExportInput& input, Rect box, Element& map, Output& output)
      : input_(input), map_(map), output_(output), old_(map), box_(box), before_(box_) {
    for (const ElementPtr& layer : map.layers()) {
      next_layer_ = std::max(next_layer_, layer->whole("id") + 1);
      for (const ElementPtr& object : layer->children("object"))
        next_object_ = std::max(next_object_, object->whole("id") + 1);
    }
  }

  /// Sizes the map, and keeps the designer's work where it was on the level.
  void make_room(Point tile) {
    const Point found = map_.pair("tilewidth", "tileheight");
    if (const auto rooms = old_.own.find("Rooms"); rooms != old_.own.end() && found.x > 0 && found.y > 0) {
      const std::optional<Point> origin = find_origin(map_, old_);
      if (origin && is_laid_out_anew(rooms->second, input_.layout, {*origin, found}))
        rerolled_ = {*origin, found};
    }
    tile_ = tile;
    if (tile_ != found && old_.has_designers_work())
      fail("it has layers of its own, for tiles of {} × {} pixels", found.x, found.y);
    if (old_.has_designers_work()) grow_around_old();
    map_.set("orientation", "orthogonal");
    map_.set("infinite", "0");
    map_.set_pair("tilewidth", "tileheight", tile_);
    map_.set_pair("width", "height", {box_.w, box_.h});
    for (const Property& property : {int_property(record::x, box_.x), int_property(record::y, box_.y),
                                     Property{record::size, "string", point_text({box_.w, box_.h})},
                                     Property{"warren_name", "string", input_.layout.name},
                                     Property{"warren_note", "string", input_.layout.note}})
      map_.set_property(property);
  }

  /// `tilesets` has the map's entry for the level's tileset, and then one for each sheet of `tiles`.
  void fill(const TileLayers& tiles, const Elements& tilesets) {
    std::vector<Cell> to_gid{static_cast<Cell>(tilesets[0]->whole("firstgid") - 1)};
    for (const PaintSheet& sheet : tiles.sheets)
      to_gid.push_back(tilesets[to_gid.size()]->whole("firstgid") - sheet.first);
    for (const auto& [name, layer] : old_.own) {
      if (layer.element->tag() == "layer" && std::ranges::count(tiles.layers, name, &TileLayer::name) == 0)
        put_cells(name, [](Point) { return 0; });
    }
    for (const TileLayer& layer : tiles.layers) {
      put_cells(layer.name, [&](Point p) {
        const Point at = p - corner(tiles.box);
        // The map may reach beyond the level. There it is solid, like the level's first tile.
        const Cell cell = tiles.box.contains(p)
                              ? layer.cells[static_cast<std::size_t>(at.y) * tiles.box.w + at.x]
                          : layer.name == solid_layer ? layer.cells[0]
                                                      : 0;
        return cell == 0 ? 0 : cell + to_gid[sheet_of(tiles.sheets, cell) + 1];
      });
      shift_layer(layer.name, layer.shifted);
      if (layer.name == solid_layer) old_.own[layer.name].element->set("visible", "0");
    }
    arrange_painted(tiles);
    const auto point = [](const Item&) { return Figure{"point"}; };
    put_objects("Rooms", room_items(input_),
                [&](const Item& room) { return room_figure(input_, room, tile_); });
    put_objects("Doorways", door_items(input_), [](const Item&) { return Figure{}; });
    put_objects("Markers", marker_items(input_), point);
    put_objects("Spawn", spawn_items(input_), point);
    map_.set_number("nextlayerid", next_layer_);
    map_.set_number("nextobjectid", next_object_);
    warn_of_removed_objects();
  }

 private:
  /// Painted layers lie below Floor, also those that are new to the map. Layers that are in order stay where
  /// they are.
  void arrange_painted(const TileLayers& tiles) {
    const auto height = [&](const Element& layer) {
      return place_with(map_.layers(), layer.whole("id"),
                        [](const ElementPtr& each) { return each->whole("id"); });
    };
    for (std::size_t above = painted_layer_count(tiles); above > 0; --above) {
      Element& layer = *old_.own[tiles.layers[above - 1].name].element;
      const Element& next = *old_.own[tiles.layers[above].name].element;
      layer.set_number("opacity", tiles.layers[above - 1].opacity / 100.0);
      if (height(layer) > height(next)) map_.put_below(layer, next);
    }
  }

  /// An offset that the designer gave the layer stays.
  void shift_layer(const std::string& name, bool by_half) {
    Element& layer = *old_.own[name].element;
    const Point half{-(tile_.x / 2), -(tile_.y / 2)};
    if (by_half || layer.pair("offsetx", "offsety") == half)
      layer.set_pair("offsetx", "offsety", by_half ? half : Point{});
  }

  /// The map only ever grows, so that nothing that was painted is cut off.
  void grow_around_old() {
    if (map_.whole("infinite") != 0 || map_.text("orientation") != "orthogonal")
      fail("it has layers of its own, and is infinite or not orthogonal");
    const Point origin = find_origin(map_, old_).value_or(corner(box_));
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

  /// Engines read every layer at the map's width, so its tiles go to their places on the new grid.
  void regrid(Element& layer) const {
    const Rect old{before_.x, before_.y, layer.whole("width"), layer.whole("height")};
    if (old == box_) return;
    box_.contains(old) ? move_tiles(layer, old, box_) : move(layer, "offsetx", "offsety");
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

  void put_cells(const std::string& name, const GidAt& gid_at) {
    reach_step(input_.progress, "tiles");
    const OwnLayer& layer = own_layer(name, "layer");
    write_tiles(*layer.element, box_, gid_at);
    record_corner(layer);
  }

  void put_objects(const std::string& name, const std::vector<Item>& items,
                   const std::function<Figure(const Item&)>& figure_of) {
    OwnLayer& layer = own_layer(name, "objectgroup");
    // A level has one spawn point, wherever it lies.
    const Elements old = rerolled_ && name != "Spawn"
                             ? take_objects_after_reroll(layer, items, input_.layout, *rerolled_)
                             : take_objects(layer, items);
    for (const auto& [id, gone] : std::exchange(layer.objects, {})) {
      removed_.insert(gone->text("id"));
      removed_with_properties_ += has_added_properties(*gone) ? 1 : 0;
    }
    for (int done = 0; const Item& item : items) {
      ElementPtr element = old[done];
      reach_step(input_.progress, "objects", done++, std::ssize(items));
      if (!element) {
        element = layer.element->add("object");
        element->set_number("id", next_object_++);
      }
      write_object(*element, item, figure_of(item), box_, tile_);
      layer.objects[item.id] = element;
    }
    layer.element->remove("object", [&](const Element& each) { return removed_.contains(each.text("id")); });
    record_corner(layer);
  }

  void warn_of_removed_objects() {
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
    if (removed_with_properties_ > 0)
      output_.warnings.push_back(fmt::format(
          "The level no longer has {} that you gave properties in Tiled. Those properties are gone too.",
          counted(removed_with_properties_, "object")));
  }

  const ExportInput& input_;
  Element& map_;
  Output& output_;
  OldMap old_;
  Rect box_;
  Rect before_;  ///< where the map lay
  Point tile_;
  // Other objects refer to an object by its id, so no id is ever used again.
  int next_layer_ = std::max(1, map_.whole("nextlayerid"));
  int next_object_ = std::max(1, map_.whole("nextobjectid"));
  std::set<std::string> removed_;
  int removed_with_properties_ = 0;
  std::optional<OldGrid> rerolled_;  ///< set if the old objects are those of another layout
};

struct MapTiles {
  MapTileset tileset;
  TileLayers layers;
  Point tile;                       ///< of the map
  std::vector<MapTileset> painted;  ///< one for each sheet of `layers`
};

MapTiles in_art(const ExportInput& input, Point fixed_tile, const Path& folder, Output& output) {
  ArtLevel level(input, fixed_tile.x);
  output.lacking = level.lacking();
  TileLayer& solid = level.tiles.layers.emplace_back(TileLayer{solid_layer});
  const Cell wall = level.solid_tile() + 1;
  for (const std::uint8_t is_solid : level.tiles.solid) solid.cells.push_back(is_solid * wall);
  append_all(output.warnings, painting_warnings(level.tiles));
  std::vector<MapTileset> painted = transformed(level.tiles.sheets, [&](const PaintSheet& sheet) {
    return painted_tileset(sheet, level.art, folder, output);
  });
  return {art_tileset(level.art, folder, output), std::move(level.tiles), level.art.tileset.tile,
          std::move(painted)};
}

/// The tile size is the one that was asked for; else that of the designer's work, of a .tsx or .tsj, or of
/// the map.
MapTiles in_plain_tiles(const ExportInput& input, const Element& map, Point found, bool has_work,
                        const Path& folder, Output& output) {
  const int asked = input.options.tile_size;
  const bool usable =
      Rect{1, 1, 1024, 1024}.contains(found) && (found.x == found.y || !input.options.tileset.empty());
  const Point wish = asked > 0 ? Point{asked, asked} : usable ? found : own_tileset().tile;
  MapTileset tileset = plain_tileset(input, map, wish, folder, output);
  const Point own = tileset.source.tile;
  const Point tile = asked > 0 || (usable && has_work) ? wish : own;
  if (own != tile)
    output.warnings.push_back(fmt::format("The tileset has tiles of {} × {} pixels, and the map of {} × {}.",
                                          own.x, own.y, tile.x, tile.y));
  return {std::move(tileset), plain_layers(input), tile};
}

/// Whether a map's tileset is one of Warren's sheets, to whose tiles the designer has added nothing.
bool is_untouched_own_tileset(const Element& entry) {
  const std::string name = entry.text("name");
  return (name.starts_with("warren-tiles-") || name.starts_with("warren-art")) &&
         entry.picture().source == name + ".png" &&
         std::ranges::all_of(entry.children("tile"), [](const ElementPtr& tile) {
           return tile->properties().empty() && !has_item(tile->child_tags(), "animation");
         });
}

/// The first lines, by which Warren recognises its own world. Tiled drops this mark when it saves.
std::string world_heading(std::string_view rest) {
  return fmt::format("{{\n  \"warren\": \"{:016x}\",\n", fnv1a(rest));
}

}  // namespace
}  // namespace tiled

Output tiled_map(const ExportInput& input, const Path& path, Point& pixels) {
  using namespace tiled;
  const ElementPtr map = open_map(path, input.options.format);
  const Path folder = path.parent_path();
  Output output{{{path}}};
  const auto [has_work, found] = in_existing(path, [&] {
    upgrade_map(*map, input.layout);
    return std::pair(OldMap(*map).has_designers_work(), map->pair("tilewidth", "tileheight"));
  });
  const MapTiles tiles = uses_art(input) ? in_art(input, has_work ? found : Point{}, folder, output)
                                         : in_plain_tiles(input, *map, found, has_work, folder, output);
  // Games take a map's first tileset, so another of Warren's own goes if nothing can be using it.
  if (!has_work)
    map->remove("tileset", [&](const Element& each) {
      return each.text("name") != tiles.tileset.source.name && is_untouched_own_tileset(each);
    });
  MapWriter writer = in_existing(path, [&] { return MapWriter(input, tiles.layers.box, *map, output); });
  in_existing(path, [&] { writer.make_room(tiles.tile); });
  Elements tilesets{put_tileset(*map, tiles.tileset, input.options, full_path(folder), output)};
  for (MapTileset painted : tiles.painted) {
    // Putting the level's own tileset a second time must not cost its walls their shapes.
    if (same_file(painted.source.image, tiles.tileset.source.image) &&
        painted.source.tile == tiles.tileset.source.tile)
      painted.solid = tiles.tileset.solid;
    tilesets.push_back(put_tileset(*map, painted, input.options, full_path(folder), output));
  }
  in_existing(path, [&] { writer.fill(tiles.layers, tilesets); });
  if (input.options.embed_tileset) embed_tilesets(*map, path.parent_path());

  output.files[0].bytes = map->file_text();
  pixels = {map->whole("width") * map->whole("tilewidth"), map->whole("height") * map->whole("tileheight")};
  return output;
}

OutputFile tiled_world(const std::vector<std::pair<Path, Point>>& maps, const Path& path) {
  constexpr int gap = 64;
  std::vector<std::string> lines;
  std::int64_t y = 0;
  for (const auto& [file, pixels] : maps) {
    lines.push_back(JsonLine()
                        .string("fileName", path_text(file.filename()))
                        .number("x", 0)
                        .number("y", y)
                        .number("width", pixels.x)
                        .number("height", pixels.y)
                        .str());
    y += pixels.y + gap;
  }
  const std::string rest = json_block("{}", {json_member("type", json_string("world")),
                                             json_member("onlyShowAdjacentMaps", "false"),
                                             json_member("maps", json_block("[]", lines))})
                               .substr(2) +
                           '\n';
  return side_file(path, tiled::world_heading(rest) + rest, [](const std::string& old) {
    return old.starts_with(tiled::world_heading(
        std::string_view(old).substr(std::min(old.size(), tiled::world_heading("").size()))));
  });
}

}  // namespace warren
